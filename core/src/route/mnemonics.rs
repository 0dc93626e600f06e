//! What a mnemonic's key does: with Alt anywhere, and bare while the keyboard is in the menus.

use super::HitTest;
use crate::input::{KeyPress, Mods};
use crate::style::{BehaviorFlags, Interest};
use crate::tree::{NodeId, Signals, Tree};

/// A box with a mnemonic, and the control that it leads to.
type Candidate = (NodeId, NodeId);

/// Those that suit the press best, in the order of declaration.
fn candidates(
    tree: &Tree,
    screen: &dyn HitTest,
    press: &KeyPress,
    is_in_scope: impl Fn(NodeId) -> bool,
) -> Vec<Candidate> {
    let candidate = |owner: NodeId| {
        let distance = tree.nodes[owner].behavior.mnemonic.distance(press).filter(|_| is_in_scope(owner))?;
        let target =
            tree.mnemonic_target(owner).filter(|&id| tree.nodes[id].is_enabled() && !screen.is_hidden(id))?;
        Some((distance, tree.declaration_order(target), (owner, target)))
    };
    let mut found: Vec<_> = tree.mnemonic_owners().filter_map(candidate).collect();
    found.sort();
    found.dedup_by_key(|(.., (_, target))| *target);
    let nearest = found.first().map(|(distance, ..)| *distance);
    found
        .into_iter()
        .filter(|(distance, ..)| Some(*distance) == nearest)
        .map(|(.., candidate)| candidate)
        .collect()
}

fn is_title(tree: &Tree, id: NodeId) -> bool {
    tree.is_in_menu(id) && tree.menu_around(id).is_none()
}

/// Offers a press to the open menu that has the keyboard, or to the bar that has. Says whether it was taken.
pub(super) fn press_in_menu(
    tree: &mut Tree,
    screen: &dyn HitTest,
    press: &KeyPress,
    run_view: &mut dyn FnMut(&mut Tree),
) -> bool {
    let is_steering =
        |&id: &NodeId| tree.is_in_menu(id) && !tree.nodes[id].behavior.has(BehaviorFlags::EDITS_TEXT);
    let Some(focus) = tree.focused().filter(is_steering) else { return false };
    let menu = tree.menu_around(focus);
    let is_letter = press.typed().is_some() || (menu.is_some() && press.mods - Mods::SHIFT == Mods::ALT);
    let found = candidates(tree, screen, press, |id| {
        is_letter && tree.is_in_menu(id) && tree.menu_around(id) == menu
    });
    choose(tree, &found, run_view)
}

/// Offers Alt with a letter to the window. From an open menu it leads only to the bar's other menus.
pub(super) fn press_with_alt(
    tree: &mut Tree,
    screen: &dyn HitTest,
    press: &KeyPress,
    run_view: &mut dyn FnMut(&mut Tree),
) -> bool {
    if press.mods - Mods::SHIFT != Mods::ALT {
        return false;
    }
    let is_menu_open = tree.focused().is_some_and(|id| tree.menu_around(id).is_some());
    let is_in_scope = |id| if is_menu_open { is_title(tree, id) } else { tree.menu_around(id).is_none() };
    let found = candidates(tree, screen, press, is_in_scope);
    choose(tree, &found, run_view)
}

/// Sets off the only candidate. Of several, the next only gets the focus.
fn choose(tree: &mut Tree, found: &[Candidate], run_view: &mut dyn FnMut(&mut Tree)) -> bool {
    let current = found.iter().position(|&(_, target)| tree.holds_focus(target));
    let Some(&(owner, target)) = found.get(current.map_or(0, |index| (index + 1) % found.len())) else {
        return false;
    };
    let behavior = *tree.nodes[target].behavior;
    let is_worked = behavior.has(BehaviorFlags::EDITS_TEXT) || behavior.interest.contains(Interest::DRAG);
    let clicks =
        found.len() == 1 && owner == target && behavior.interest.contains(Interest::CLICK) && !is_worked;
    tree.focus.by_keyboard = true;
    // As a press of the pointer does, it takes the focus first, so that an input accepts what was typed in it.
    if tree.can_focus(target) && !(clicks && behavior.spares_focus) {
        if is_title(tree, target) {
            // The bar notes where the focus comes from, to give it back.
            tree.reopen(target);
            run_view(tree);
        }
        if tree.can_focus(target) {
            tree.visit(target);
        }
        if !clicks && !tree.is_in_menu(target) {
            tree.focus.tabbed_backwards = false;
            tree.signal(target, Signals::TABBED_TO);
        }
    }
    tree.mnemonics.due_click = clicks.then_some(target);
    true
}

/// Gives the click that was waiting for the tree to settle, and says whether it did. Otherwise it sees to the underlines.
pub(super) fn follow_up(tree: &mut Tree) -> bool {
    let due = tree.mnemonics.due_click.take();
    let Some(id) =
        due.filter(|&id| tree.is_present(id) && tree.nodes[id].is_enabled() && tree.is_within_trap(id))
    else {
        tree.review_mnemonics();
        return false;
    };
    tree.gesture.clicks = 1;
    tree.signal(id, Signals::CLICKED);
    true
}
