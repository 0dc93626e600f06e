//! Hover, clicks and drags. An event bubbles from the topmost box to the first that asked for it, and
//! a press captures the pointer until its release.

use glam::Vec2;

use super::dismissal::dismiss_popups_outside;
use super::drag_session::DropTracker;
use super::focusing::move_focus;
use super::scrollbar::{self, Thumb};
use super::selecting::{self, Sweep};
use super::{Hit, HitTest};
use crate::geometry::Axis;
use crate::input::PointerButton;
use crate::style::{BehaviorFlags, Cursor, Interest, States};
use crate::tree::{ContextMenuRequest, Dirty, NodeId, Signals, Tree};

/// A press that could be a click becomes a drag after this many logical pixels.
const DRAG_THRESHOLD: f32 = 4.0;

enum Capture {
    Widget(Press),
    Thumb(Thumb),
}

struct Press {
    button: PointerButton,
    count: u8,
    /// The node that looks pressed.
    target: NodeId,
    /// The target, while a release can still be a click.
    click: Option<NodeId>,
    drag: Option<NodeId>,
    dragging: bool,
    is_released: bool,
    /// Where the pointer was when the drag was last reported, or at the press.
    reported: Vec2,
}

#[derive(Default)]
pub(super) struct Pointer {
    position: Option<Vec2>,
    /// Whether the pointer has left the window since.
    outside: bool,
    /// Whether it is a mouse that has lain still since a finger came down, and so hovers over nothing.
    is_parked: bool,
    capture: Option<Capture>,
    /// A press on selectable text, which may be a click on a widget too until it selects something.
    sweep: Option<Sweep>,
    drop_tracker: DropTracker,
    /// The node whose context menu the release of the secondary button will ask for.
    menu_owner: Option<NodeId>,
    /// The nodes that have been told the pointer's position.
    informed: Vec<NodeId>,
    active_bar: Option<(NodeId, Axis)>,
    /// Memory for the next path, since every run of the view is followed by a look at the hover.
    spare_path: Vec<NodeId>,
}

pub(super) fn wants(tree: &Tree, id: NodeId, interest: Interest) -> bool {
    tree.nodes.get(id).is_some_and(|node| node.behavior.interest.intersects(interest) && node.is_enabled())
}

impl Pointer {
    fn hit(&self, tree: &Tree, screen: &dyn HitTest) -> Option<Hit> {
        screen.hit(tree, self.position.filter(|_| !self.outside && !self.is_parked)?)
    }

    pub(super) fn is_at(&self, position: Vec2) -> bool {
        self.position == Some(position) && !self.outside
    }

    /// Whether a widget, a scrollbar, a selection or a context menu waits for the release.
    pub(super) fn is_held(&self) -> bool {
        self.capture.is_some() || self.sweep.is_some() || self.menu_owner.is_some()
    }

    pub(super) fn position(&self) -> Option<Vec2> {
        self.position
    }

    /// Puts it somewhere, with none of the effects of a move.
    pub(super) fn place(&mut self, position: Vec2) {
        self.position = Some(position);
    }

    pub(super) fn set_parked(&mut self, tree: &mut Tree, screen: &dyn HitTest, is_parked: bool) {
        if !self.is_held() && std::mem::replace(&mut self.is_parked, is_parked) != is_parked {
            self.update_hover(tree, screen);
        }
    }

    /// Whether it is this pointer that drags a payload.
    pub(super) fn carries(&self, tree: &Tree) -> bool {
        tree.has_drag_session() && self.dragged_node() == Some(tree.drag_session.source)
    }

    /// Starts the drag that the press may lead to, without waiting for a move.
    pub(super) fn start_dragging(&mut self, tree: &mut Tree, screen: &dyn HitTest) {
        if let (Some(Capture::Widget(press)), Some(position)) = (&mut self.capture, self.position) {
            drag(tree, screen, press, position, &[Vec2::INFINITY]);
        }
        self.update_hover(tree, screen);
    }

    fn held_button(&self) -> PointerButton {
        match &self.capture {
            Some(Capture::Widget(press)) => press.button,
            _ => PointerButton::Primary,
        }
    }

    pub(super) fn dragged_node(&self) -> Option<NodeId> {
        match &self.capture {
            Some(Capture::Widget(press)) if press.dragging => press.drag,
            _ => None,
        }
    }

    /// Has a press on selectable text select from now on, as when the wheel moves the text under it.
    pub(super) fn start_sweeping(&mut self) {
        self.sweep.iter_mut().for_each(|sweep| sweep.has_moved = true);
    }

    /// Takes the selection to the pointer. Says whether it has just come or gone, which menus and the pressed widget
    /// show: once something is selected, the press is no click.
    pub(super) fn sweep(&mut self, tree: &mut Tree, screen: &dyn HitTest) -> bool {
        let Some((sweep, position)) = self.sweep.as_ref().filter(|sweep| sweep.has_moved).zip(self.position)
        else {
            return false;
        };
        let had_text = tree.has_selected_text();
        sweep.follow(tree, screen, position, self.hit(tree, screen).map(|hit| hit.node));
        let has_text = tree.has_selected_text();
        let ends_click = has_text && self.capture.is_some();
        if ends_click {
            self.end_capture(tree);
            self.update_hover(tree, screen);
        }
        ends_click || has_text != had_text
    }

    pub(super) fn cursor(&self, tree: &Tree) -> Cursor {
        if self.carries(tree) {
            return Cursor::Grabbing;
        }
        let is_free = self.capture.is_none() && self.active_bar.is_none();
        if (is_free && self.sweep.is_some())
            || (self.dragged_node().is_none()
                && self.active_bar.is_none()
                && selecting::shows_text_cursor(tree, &tree.hovered))
        {
            return Cursor::Text;
        }
        let start =
            self.dragged_node().or(tree.hovered.first().copied()).filter(|_| self.active_bar.is_none());
        let mut around = start.into_iter().flat_map(|id| tree.ancestry(id)).map(|id| &tree.nodes[id]);
        let styled = around.find(|node| node.behavior.cursor.is_some() || node.anchor().is_some());
        styled.filter(|node| node.is_enabled()).and_then(|node| node.behavior.cursor).unwrap_or_default()
    }

    /// Brings the hover and pressed states, and what the trackers know, into line with the screen.
    pub(super) fn update_hover(&mut self, tree: &mut Tree, screen: &dyn HitTest) {
        self.end_drag_of_disabled(tree);
        let hit = self.hit(tree, screen);
        if let Some(position) = self.position.filter(|_| self.carries(tree)) {
            self.drop_tracker.update(tree, screen, position, hit);
        }
        let mut path = std::mem::take(&mut self.spare_path);
        path.clear();
        path.extend(hit.iter().flat_map(|hit| tree.path_from(hit.node)));
        let mut bar = hit.and_then(|hit| Some((hit.node, hit.scrollbar?)));
        match self.capture {
            // Nothing else lights up while the pointer is held.
            Some(Capture::Widget(ref press)) => {
                let over_target = path.contains(&press.target);
                if !over_target {
                    path.retain(|&id| tree.ancestry(press.target).any(|ancestor| ancestor == id));
                }
                let held = if press.dragging { press.drag == Some(press.target) } else { over_target };
                tree.set_state(press.target, States::PRESSED, held && press.button == PointerButton::Primary);
                bar = None;
            }
            Some(Capture::Thumb(Thumb { scroller: id, axis, .. })) if tree.nodes.contains_key(id) => {
                (path, bar) = (tree.path_from(id).collect(), Some((id, axis)));
            }
            None if let Some(sweep) = self.sweep.as_ref().filter(|sweep| sweep.has_moved) => {
                sweep.narrow_hover(tree, &mut path);
                bar = None;
            }
            _ => {}
        }

        let old = std::mem::take(&mut tree.hovered);
        old.iter().filter(|id| !path.contains(id)).for_each(|&id| tree.set_state(id, States::HOVER, false));
        path.iter().for_each(|&id| tree.set_state(id, States::HOVER, true));
        tree.hovered = old;
        tree.hovered.clone_from(&path);
        self.spare_path = path;
        tree.retarget_tooltip();
        if self.capture.is_some() || self.sweep.is_some() {
            tree.dismiss_tooltip();
        }
        if bar != self.active_bar {
            std::mem::replace(&mut self.active_bar, bar).inspect(|&(id, _)| tree.set_active_bar(id, None));
            bar.inspect(|&(id, axis)| tree.set_active_bar(id, Some(axis)));
        }
        self.inform_trackers(tree, screen);
    }

    fn inform_trackers(&mut self, tree: &mut Tree, screen: &dyn HitTest) {
        let trackers = tree.hovered.iter().copied().filter(|&id| {
            wants(tree, id, Interest::POINTER)
                || tree.nodes.get(id).is_some_and(|node| node.compositing.reads_pointer())
        });
        let old = self.informed.len();
        self.informed.extend(trackers.chain(self.dragged_node()));
        for &id in &self.informed {
            let position =
                self.position.filter(|_| self.informed[old..].contains(&id) && tree.nodes.contains_key(id));
            let local = position.map(|position| screen.to_local(tree, id, position));
            let Some(node) = tree.nodes.get_mut(id) else { continue };
            let has_moved = std::mem::replace(&mut node.pointer, local) != local;
            let is_tracking = node.behavior.interest.contains(Interest::POINTER);
            if has_moved && node.compositing.reads_pointer() {
                tree.mark(id, Dirty::EFFECT);
            }
            if has_moved && is_tracking {
                tree.signal(id, Signals::POINTER_MOVED);
            }
        }
        self.informed.drain(..old);
        self.informed.reserve(self.informed.len());
    }

    /// Tells a node the pointer's position for the event that it is about to get.
    pub(super) fn inform(&mut self, tree: &mut Tree, screen: &dyn HitTest, id: NodeId) {
        if tree.nodes.contains_key(id) {
            tree.nodes[id].pointer = self.position.map(|position| screen.to_local(tree, id, position));
            if tree.nodes[id].compositing.reads_pointer() {
                tree.mark(id, Dirty::EFFECT);
            }
            self.informed.push(id);
        }
    }

    pub(super) fn move_to(
        &mut self,
        tree: &mut Tree,
        screen: &dyn HitTest,
        position: Vec2,
        samples: &[Vec2],
    ) {
        (self.position, self.outside, self.is_parked) = (Some(position), false, false);
        let carries = self.carries(tree);
        if let Some(sweep) = &mut self.sweep {
            let slack = if self.capture.is_some() { DRAG_THRESHOLD } else { f32::MIN_POSITIVE };
            sweep.has_moved |= position.distance(sweep.pressed_at) >= slack;
        }
        match &mut self.capture {
            Some(Capture::Widget(_)) if carries => {}
            Some(Capture::Widget(press)) => drag(tree, screen, press, position, samples),
            Some(Capture::Thumb(thumb)) => thumb.drag(tree, screen, position),
            None => {}
        }
        self.update_hover(tree, screen);
        let mut local = std::mem::take(&mut tree.gesture.pointer_samples);
        // Those of other fingers stay.
        local.retain(|(id, _)| !self.informed.contains(id));
        self.informed.sort_unstable();
        self.informed.dedup();
        for &id in self.informed.iter().filter(|&&id| tree.nodes.contains_key(id)) {
            local.extend(samples.iter().map(|&sample| (id, screen.to_local(tree, id, sample))));
        }
        tree.gesture.pointer_samples = local;
    }

    pub(super) fn leave(&mut self, tree: &mut Tree, screen: &dyn HitTest) {
        self.outside = true;
        self.update_hover(tree, screen);
    }

    pub(super) fn press(&mut self, tree: &mut Tree, screen: &dyn HitTest, button: PointerButton, count: u8) {
        let is_busy = self.capture.is_some() || self.sweep.is_some();
        if is_busy && button != PointerButton::Primary && button != self.held_button() {
            return;
        }
        // A second press of a button means that the window system lost the release.
        self.cancel(tree, screen);
        tree.dismiss_tooltip();
        let (Some(hit), Some(position)) = (self.hit(tree, screen), self.position) else { return };
        dismiss_popups_outside(tree, hit.node);
        let is_navigating = matches!(button, PointerButton::Back | PointerButton::Forward);
        if let Some(axis) = hit.scrollbar.filter(|_| !is_navigating) {
            if button == PointerButton::Primary {
                self.capture = scrollbar::press(tree, screen, hit.node, axis, position).map(Capture::Thumb);
            }
            return;
        }

        let path: Vec<NodeId> = tree.path_from(hit.node).collect();
        let (target, drag_target) = targets(tree, &path, button);
        let is_auxiliary = !matches!(button, PointerButton::Primary | PointerButton::Secondary);
        // Closing a tab or panning leaves the focus and the selection alone, but a paste goes on to typing.
        if !is_auxiliary || target.is_some_and(|id| tree.is_text_input(id)) {
            move_focus(tree, &path, screen.to_local(tree, hit.node, position));
        }
        if !is_auxiliary {
            self.menu_owner =
                tree.context_menu_owner(hit.node).filter(|_| button == PointerButton::Secondary);
            self.sweep = selecting::press(tree, screen, &path, (button, count), position);
        }

        let Some(target) = target else { return };
        let click = Some(target).filter(|&id| wants(tree, id, Interest::clicks(button)));
        let mut press = Press {
            button,
            count,
            target,
            click,
            drag: drag_target,
            dragging: false,
            is_released: false,
            reported: position,
        };
        drag(tree, screen, &mut press, position, &[]);
        tree.gesture.pointer_samples.clear();
        tree.gesture.pointer_samples.push((target, screen.to_local(tree, target, position)));
        (self.capture, tree.gesture.held) = (Some(Capture::Widget(press)), Some(target));
        self.update_hover(tree, screen);
    }

    pub(super) fn release(&mut self, tree: &mut Tree, screen: &dyn HitTest, button: PointerButton) {
        if let Some(owner) = self.menu_owner.take_if(|_| button == PointerButton::Secondary)
            && self.dragged_node().is_none()
            && tree.hovered.contains(&owner)
            && tree.has_context_menu(owner)
        {
            let point = self.position.map(|position| screen.to_local(tree, owner, position));
            tree.request_context_menu(tree.hovered[0], ContextMenuRequest { owner, beside: owner, point });
        }
        if self.held_button() != button {
            return;
        }
        let click = match &mut self.capture {
            Some(Capture::Widget(press)) => {
                press.is_released = true;
                press.click.map(|id| (id, press.count, press.reported))
            }
            _ => None,
        };
        if self.carries(tree) {
            tree.end_drag_session(true);
        }
        self.cancel(tree, screen);
        // An input puts its caret where its menu is asked for.
        let input = tree.focused().filter(|&id| tree.is_text_input(id) && tree.hovered.contains(&id));
        if let Some(id) = input.filter(|_| button == PointerButton::Secondary) {
            tree.signal(id, Signals::RIGHT_CLICKED);
            self.inform(tree, screen, id);
        }
        // The press itself can move its widget, as when it takes the focus from a field that then shows an error.
        let is_still =
            |pressed_at: Vec2| self.position.is_some_and(|now| now.distance(pressed_at) < DRAG_THRESHOLD);
        let is_on_target =
            |id, pressed_at| tree.hovered.contains(&id) || (is_still(pressed_at) && tree.is_within_trap(id));
        if let Some((id, count, _)) = click.filter(|&(id, _, pressed_at)| {
            wants(tree, id, Interest::clicks(button)) && is_on_target(id, pressed_at)
        }) {
            (tree.gesture.clicks, tree.gesture.button) = (count, button);
            let signal = match button {
                PointerButton::Primary => Signals::CLICKED,
                PointerButton::Secondary => Signals::RIGHT_CLICKED,
                _ => Signals::AUX_CLICKED,
            };
            tree.signal(id, signal);
            self.inform(tree, screen, id);
        }
    }

    /// Lets go of the pointer without a click.
    pub(super) fn cancel(&mut self, tree: &mut Tree, screen: &dyn HitTest) {
        let dragged = self.dragged_node();
        self.menu_owner = None;
        if self.sweep.take().is_some() {
            tree.edge_scroll = None;
        }
        self.end_capture(tree);
        self.update_hover(tree, screen);
        if let Some(id) = dragged {
            self.inform(tree, screen, id);
        }
    }

    fn end_drag_of_disabled(&mut self, tree: &mut Tree) {
        let drags = Interest::drags(self.held_button());
        if !self.carries(tree) && self.dragged_node().is_some_and(|id| !wants(tree, id, drags)) {
            self.end_capture(tree);
        }
    }

    fn end_capture(&mut self, tree: &mut Tree) {
        if self.carries(tree) {
            tree.end_drag_session(false);
        }
        self.drop_tracker = DropTracker::default();
        if let Some(id) = self.dragged_node().filter(|&id| tree.nodes.contains_key(id)) {
            (tree.nodes[id].dragging, tree.gesture.button) = (false, self.held_button());
            let is_released = matches!(&self.capture, Some(Capture::Widget(press)) if press.is_released);
            tree.signal(
                id,
                if is_released { Signals::DRAG_ENDED } else { Signals::DRAG_ENDED | Signals::DRAG_CANCELLED },
            );
        }
        if let Some(Capture::Widget(press)) = self.capture.take() {
            tree.gesture.held = None;
            tree.set_state(press.target, States::PRESSED, false);
        }
    }
}

/// The node that a press on the first box of `path` goes to, and the one that it may drag.
fn targets(tree: &Tree, path: &[NodeId], button: PointerButton) -> (Option<NodeId>, Option<NodeId>) {
    // The path ends at a popup, so a drag in one does not move what it is declared in.
    let first = |test: &dyn Fn(Interest) -> bool| {
        path.iter().copied().find(|&id| test(tree.nodes[id].behavior.interest))
    };
    let (clicks, drags) = (Interest::clicks(button), Interest::drags(button));
    let selects = clicks == Interest::CLICK && selecting::starts_selection(tree, path);
    let draggable = first(&|it| it.contains(drags)).filter(|_| !(selects && drags == Interest::DRAG));
    let target = first(&|it| match button {
        PointerButton::Primary => it.takes_presses(),
        PointerButton::Secondary => it.takes_presses() || it.contains(drags),
        _ => it.intersects(clicks | drags),
    });
    // A disabled control swallows the press rather than passing it to what contains it.
    let target = target.or(draggable).filter(|&id| {
        tree.nodes[id].is_enabled() && (!selects || wants(tree, id, clicks) || Some(id) == draggable)
    });
    let is_meant =
        |id| target == Some(id) || !tree.nodes[id].behavior.has(BehaviorFlags::DRAGS_BY_BACKGROUND);
    (target, draggable.filter(|&id| wants(tree, id, drags) && is_meant(id)))
}

/// Starts or continues the drag that a press may lead to.
fn drag(tree: &mut Tree, screen: &dyn HitTest, press: &mut Press, position: Vec2, samples: &[Vec2]) {
    let Some(id) = press.drag.filter(|&id| wants(tree, id, Interest::drags(press.button))) else { return };
    if !press.dragging {
        // Another finger has it.
        if tree.nodes[id].dragging {
            return;
        }
        let carries = press.button == PointerButton::Primary && wants(tree, id, Interest::CARRY);
        // A secondary press may yet ask for a context menu.
        if (press.click.is_some() || carries || press.button == PointerButton::Secondary)
            && samples.iter().all(|sample| sample.distance(press.reported) < DRAG_THRESHOLD)
        {
            return;
        }
        (press.dragging, press.click) = (true, None);
        tree.nodes[id].dragging = true;
        if carries {
            tree.set_state(std::mem::replace(&mut press.target, id), States::PRESSED, false);
            tree.drag_session.pointer = position;
            // The dragged widget is about to move, so Tab must not go on from its old place.
            tree.focus.bookmark = None;
        }
        tree.gesture.clicks = press.count;
        tree.signal(id, Signals::DRAG_STARTED);
    }
    // The container's coordinates hold still while the widget itself moves or turns.
    let locate = |point| {
        tree.nodes[id].layout_box.container.map_or(point, |frame| screen.to_local(tree, frame, point))
    };
    let delta = locate(position) - locate(press.reported);
    tree.gesture.drag_deltas.push((id, delta));
    (press.reported, tree.gesture.button) = (position, press.button);
    tree.signal(id, Signals::DRAGGED);
}
