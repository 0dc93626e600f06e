//! A key press is captured from the root down, bubbles from the focus up, and then goes to the top
//! popup, the window's shortcuts, the program's, the mnemonics and the built-in actions. Selected text has turns among those. It stops at the first that takes it.

use glam::Vec2;

use super::selecting::{SelectionKeys, Turn, head_in_text};
use super::{HitTest, mnemonics};
use crate::geometry::Axis;
use crate::input::{Key, KeyPress, Mods};
use crate::style::{BehaviorFlags, Interest};
use crate::tree::{Dismissal, KeyDispatch, NodeId, Phase, Reads, Signals, Tree};

/// How far an arrow key scrolls.
const LINE: f32 = 40.0;
/// The share of the viewport that a page key scrolls, leaving a little to read on from.
pub(super) const PAGE: f32 = 0.875;

/// Says whether anything took it.
pub(super) fn press(
    tree: &mut Tree,
    screen: &dyn HitTest,
    press: KeyPress,
    selection_keys: &mut SelectionKeys,
    run_view: &mut dyn FnMut(&mut Tree),
) -> bool {
    // Some systems also report the keys that the input method has used.
    if tree.is_composing() {
        return true;
    }
    tree.dismiss_tooltip();
    if !matches!(press.key, Key::Other | Key::Alt) && (press.mods - Mods::SHIFT).is_empty() {
        tree.focus.by_keyboard = true;
        tree.set_focus(tree.focused());
    }
    let trap = trap_for(tree, &press);
    let is_in_reach = |tree: &Tree, id: NodeId| tree.is_within(id, trap) && is_drawn(tree, screen, id);
    let start = tree.focused().or(tree.trap()).or(tree.root());
    let path: Vec<NodeId> = start
        .into_iter()
        .flat_map(|id| tree.ancestry(id))
        .filter(|&id| tree.nodes[id].is_box() && is_in_reach(tree, id))
        .collect();
    let offer_shortcut = |tree: &mut Tree, phase, run_view: &mut dyn FnMut(&mut Tree)| {
        let mut owners = shortcut_owners(tree, &path, &press, phase).into_iter();
        owners.any(|id| is_in_reach(tree, id) && key_dispatch(tree, &press, phase, id, run_view))
    };
    if press.key == Key::Alt {
        let is_taken = offer_shortcut(tree, Phase::Shortcut, run_view);
        tree.focus.by_keyboard |= is_taken;
        return is_taken;
    }

    let deselects = press.is(Key::Escape) && deselect(tree);
    let is_taken = path.iter().rev().any(|&id| key_dispatch(tree, &press, Phase::Intercept, id, run_view))
        || mnemonics::press_in_menu(tree, screen, &press, run_view)
        || selection_keys.offer(tree, &press, Turn::First)
        || path.iter().any(|&id| {
            // Escape closes a popup before what the popup is declared in can take it.
            key_dispatch(tree, &press, Phase::Bubble, id, run_view)
                || (!edits_last(tree, id) && tree.edit_by_key(id, &press))
                || activate(tree, id, &press)
                || (tree.nodes[id].anchor().is_some() && dismiss_popup(tree, screen, &press))
        })
        || dismiss_popup(tree, screen, &press)
        || selection_keys.offer(tree, &press, Turn::Second)
        || offer_shortcut(tree, Phase::Shortcut, run_view)
        || offer_shortcut(tree, Phase::AppShortcut, run_view)
        || pass_to_other_windows(tree, &press, run_view)
        || mnemonics::press_with_alt(tree, screen, &press, run_view)
        || selection_keys.offer(tree, &press, Turn::Last)
        || path.iter().any(|&id| edits_last(tree, id) && tree.edit_by_key(id, &press))
        || open_context_menu(tree, &press)
        || move_focus(tree, screen, &press, run_view)
        || scroll(tree, &press)
        || tree.zoom_by_key(&press);
    if is_taken && is_command(&press) {
        tree.let_focus_request_out();
    }
    is_taken || deselects
}

fn is_command(press: &KeyPress) -> bool {
    matches!(press.key, Key::F(_)) || !(press.mods - Mods::SHIFT).is_empty()
}

/// What keeps a press inside itself. Ctrl+S saves while a calendar is open, but Delete deletes nothing behind it.
fn trap_for(tree: &Tree, press: &KeyPress) -> Option<NodeId> {
    if is_command(press) { tree.modal_trap() } else { tree.trap() }
}

/// A press that its own window has no shortcut for.
pub struct PassedKey {
    /// The press.
    pub press: KeyPress,
    /// Whether a dialog or a modal window keeps it from the program's shortcuts.
    pub is_trapped: bool,
}

/// Only the host has the other windows, so it is asked in place of a run.
fn pass_to_other_windows(tree: &mut Tree, press: &KeyPress, run_view: &mut dyn FnMut(&mut Tree)) -> bool {
    if !tree.window.passes_keys {
        return false;
    }
    tree.key_dispatch =
        Some(KeyDispatch { press: press.clone(), phase: Phase::Passed, target: tree.view_scope });
    run_view(tree);
    tree.key_dispatch.take().is_none()
}

impl Tree {
    /// The press that the host is being asked to offer to the program's other windows, if it is not asked for a run.
    pub fn passed_key(&self) -> Option<PassedKey> {
        let press = &self.key_dispatch.as_ref().filter(|dispatch| dispatch.phase == Phase::Passed)?.press;
        Some(PassedKey {
            press: press.clone(),
            is_trapped: self.is_modal() || trap_for(self, press).is_some(),
        })
    }

    /// Says that the [passed key](Self::passed_key) was taken.
    pub fn take_passed_key(&mut self) {
        self.key_dispatch = None;
    }

    /// Offers another window's press to the program's shortcuts that this one declares. Says whether it was taken.
    pub fn offer_app_shortcut(&mut self, press: &KeyPress, run_view: &mut dyn FnMut(&mut Tree)) -> bool {
        shortcut_owners(self, &[], press, Phase::AppShortcut).into_iter().any(|id| {
            self.is_present(id)
                && self.is_within(id, self.modal_trap())
                && key_dispatch(self, press, Phase::AppShortcut, id, run_view)
        })
    }
}

fn edits_last(tree: &Tree, id: NodeId) -> bool {
    tree.nodes.get(id).is_some_and(|node| node.behavior.has(BehaviorFlags::TAKES_EDIT_KEYS_LAST))
}

/// Clears the selected text, unless Escape is for a menu over it. Says whether there was any.
fn deselect(tree: &mut Tree) -> bool {
    let clears = tree.selection_in_reach().is_some()
        && tree.has_selected_text()
        && !tree.popups().iter().any(|&id| tree.is_menu(id));
    clears.then(|| tree.set_selection(None)).is_some()
}

/// The items of a closed menu have no place of their own, and go by the box around them.
fn is_drawn(tree: &Tree, screen: &dyn HitTest, id: NodeId) -> bool {
    let placed = tree.ancestry(id).find(|&id| tree.nodes[id].is_box() && !tree.nodes[id].is_inert());
    !placed.is_some_and(|id| screen.is_hidden(id))
}

/// The nodes whose code would look at this press, each with its enclosing box.
fn listeners(tree: &Tree, press: &KeyPress, phase: Phase) -> impl Iterator<Item = (NodeId, NodeId)> {
    tree.listeners().filter_map(move |(listener, owner, subscriptions)| {
        let wanted = match phase {
            Phase::Bubble => subscriptions.reads.contains(Reads::KEYS),
            _ => subscriptions.chords.iter().any(|&(wanted, chord)| wanted == phase && press.is(chord)),
        };
        (wanted && tree.nodes[owner].hears_keys()).then_some((listener, owner))
    })
}

/// Runs the view to dispatch the press to `target`, if anything there listens. Says whether it was taken.
fn key_dispatch(
    tree: &mut Tree,
    press: &KeyPress,
    phase: Phase,
    target: NodeId,
    run_view: &mut dyn FnMut(&mut Tree),
) -> bool {
    let inside: Vec<NodeId> =
        listeners(tree, press, phase).filter(|(_, owner)| *owner == target).map(|(id, _)| id).collect();
    if inside.is_empty() {
        return false;
    }
    inside.into_iter().for_each(|listener| tree.reopen(listener));
    tree.key_dispatch = Some(KeyDispatch { press: press.clone(), phase, target });
    run_view(tree);
    tree.key_dispatch.take().is_none()
}

/// The boxes with a shortcut for this press: those around the focus from the inside out, then the rest.
fn shortcut_owners(tree: &Tree, path: &[NodeId], press: &KeyPress, phase: Phase) -> Vec<NodeId> {
    let mut owners: Vec<NodeId> = listeners(tree, press, phase).map(|(_, owner)| owner).collect();
    owners.sort_by_key(|owner| path.iter().position(|id| id == owner).unwrap_or(usize::MAX));
    owners
}

fn activate(tree: &mut Tree, id: NodeId, press: &KeyPress) -> bool {
    let clickable = tree.focused() == Some(id) && tree.nodes[id].behavior.interest.contains(Interest::CLICK);
    let activates = clickable && (press.is(Key::Enter) || press.is(Key::Char(' ')));
    if activates {
        tree.gesture.clicks = 1;
        tree.signal(id, Signals::CLICKED);
    }
    activates
}

fn dismiss_popup(tree: &mut Tree, screen: &dyn HitTest, press: &KeyPress) -> bool {
    let open = |id: &NodeId| {
        let node = &tree.nodes[*id];
        !node.behavior.pointer_transparent
            && node.dismissal() != Some(Dismissal::Never)
            && !screen.is_hidden(*id)
    };
    let top = tree.popups().iter().copied().rfind(open).filter(|_| press.is(Key::Escape));
    top.inspect(|&id| tree.signal(id, Signals::DISMISSED)).is_some()
}

fn open_context_menu(tree: &mut Tree, press: &KeyPress) -> bool {
    let asks = press.is(Key::Menu) || press.is(Mods::SHIFT + Key::F(10));
    if !asks {
        return false;
    }
    let active =
        tree.focused().and_then(|id| tree.nodes[id].active_descendant()).filter(|&id| tree.is_present(id));
    let ends = tree.selection_in_reach().filter(|_| tree.has_selected_text());
    let text = ends.and_then(|ends| head_in_text(tree, ends)).map(|place| place.node);
    active.into_iter().chain(tree.focused()).chain(text).any(|id| tree.open_context_menu_beside(id))
}

fn move_focus(
    tree: &mut Tree,
    screen: &dyn HitTest,
    press: &KeyPress,
    run_view: &mut dyn FnMut(&mut Tree),
) -> bool {
    // Control+Tab is the way out of a widget that uses Tab itself.
    let moves = press.key == Key::Tab && (press.mods - Mods::SHIFT - Mods::CTRL).is_empty();
    moves && tree.cycle_focus(press.mods.contains(Mods::SHIFT), &|id| screen.is_hidden(id), run_view)
}

/// Scrolls the nearest scroller around the focus or where it was, or else around the pointer, that can move that way.
/// With no focus, any will do.
fn scroll(tree: &mut Tree, press: &KeyPress) -> bool {
    let distance = |forwards: Vec2, page: f32| match press.key {
        Key::Up => Vec2::NEG_Y * LINE,
        Key::Down => Vec2::Y * LINE,
        Key::Left => Vec2::NEG_X * LINE,
        Key::Right => Vec2::X * LINE,
        Key::PageUp => -forwards * page,
        Key::PageDown => forwards * page,
        Key::Home => -forwards * f32::MAX,
        Key::End => forwards * f32::MAX,
        _ => Vec2::ZERO,
    };
    if distance(Vec2::Y, 1.0) == Vec2::ZERO {
        return false;
    }
    let place = tree.focused().or_else(|| tree.enclosing_box(tree.bookmark()?.node));
    let starts = place.into_iter().chain(tree.hovered.first().copied()).filter(|_| press.mods.is_empty());
    let anywhere = tree.preorder().filter(|_| tree.focused().is_none() && press.mods.is_empty());
    let mut moves = starts.flat_map(|id| tree.containers(id)).chain(anywhere).map(|id| {
        // A strip takes the page keys only while it has the focus itself, and otherwise leaves them to the page.
        let node = &tree.nodes[id];
        let forwards = match node.main_scroll_axis() == Axis::X && tree.focused() == Some(id) {
            true if node.layout.right_to_left => Vec2::NEG_X,
            true => Vec2::X,
            false => Vec2::Y,
        };
        (id, distance(forwards, node.viewport().size().dot(forwards.abs()) * PAGE))
    });
    let found = moves.find(|&(id, delta)| tree.can_scroll(id, delta) && tree.is_within_trap(id));
    drop(moves);
    found.inspect(|&(id, delta)| tree.scroll_by(id, delta)).is_some()
}
