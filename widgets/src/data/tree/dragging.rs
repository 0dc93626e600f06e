//! Moving a tree's nodes by pointer and by key.

use std::hash::Hash;
use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::{Key, Mods};
use tilepane_core::tree::NodeId;
use tilepane_core::{Dropping, Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use super::super::table::PINNED_Z;
use super::line::{Line, LineKind, lineage};
use super::moves::{Cargo, Drag, Nudge, Spot, TreeMove, spot_at};
use crate::structure::drag::parts::{landing_area, preview_card};
use crate::{Localized, Theme, badge, label, row};

/// How long a drag rests on a closed node before that opens.
const DWELL: Duration = Duration::from_millis(700);

/// The payload of a drag in the tree with this node. The ids need not be `'static`, so they stay in its state.
struct Lifted(NodeId);

/// Says whether the program allows a move.
pub(super) type Veto<'a, Id> = Box<dyn FnMut(&TreeMove<Id>) -> bool + 'a>;

/// Where a tree's names start in its rows, and how far each level indents them.
#[derive(Clone, Copy)]
pub(super) struct Indent {
    pub(super) start: f32,
    pub(super) step: f32,
}

impl Indent {
    pub(super) fn of(self, level: usize) -> f32 {
        self.start + (self.step * level as f32).round()
    }
}

/// One run's moving.
pub(super) struct Mover<'a, Id> {
    tree: NodeId,
    lines: &'a [Line<Id>],
    drag: &'a mut Drag<Id>,
    allows: Veto<'a, Id>,
    theme: &'a Theme,
    was_resting: Option<(Id, Duration)>,
    last_row: Option<Response>,
    pub(super) made: Option<TreeMove<Id>>,
    pub(super) opened: Option<Id>,
}

impl<'a, Id: Clone + Eq + Hash> Mover<'a, Id> {
    /// The enclosing box is the tree.
    pub(super) fn new(
        ui: &mut Ui,
        lines: &'a [Line<Id>],
        drag: &'a mut Drag<Id>,
        allows: Veto<'a, Id>,
        theme: &'a Theme,
    ) -> Self {
        let (tree, was_resting) = (ui.response().id(), drag.resting.take());
        Self { tree, lines, drag, allows, theme, was_resting, last_row: None, made: None, opened: None }
    }

    pub(super) fn is_lifted(&self, id: &Id) -> bool {
        self.drag.cargo.as_ref().is_some_and(|cargo| cargo.ids.contains(id))
    }

    /// Answers the input of the enclosing row. A line that is `selected` takes the others along.
    pub(super) fn respond(
        &mut self,
        ui: &mut Ui,
        index: usize,
        indent: Indent,
        selected: &dyn Fn(usize) -> bool,
    ) {
        let (lines, response) = (self.lines, ui.response());
        let (line, id) = (&lines[index], &lines[index].node().id);
        let cargo = || Cargo::of(lines, |other| other == index || (selected(index) && selected(other)));
        if line.kind != LineKind::Loading {
            if response.drag_started() {
                ui.start_drag(Lifted(self.tree));
                self.drag.cargo = Some(cargo());
            }
            if let Some(nudge) = response.is_focused().then(|| take_nudge(ui)).flatten() {
                let cargo = cargo();
                let wanted = cargo.spot_for(lines, nudge).and_then(|spot| cargo.move_to(lines, spot));
                self.made = wanted.filter(&mut self.allows);
            }
        }
        if response.is_dragging() {
            self.show_preview(ui);
        }
        if index + 1 == lines.len() {
            self.last_row = Some(response);
        }
        let Some((point, is_dropped)) = self.pointer(ui) else { return };
        let size = ui.size();
        let along = if ui.is_right_to_left() { size.x - point.x } else { point.x };
        let spot = spot_at(lines, index, point.y / size.y, ((along - indent.start) / indent.step) as usize);
        if self.offer(spot, is_dropped) {
            self.show_mark(ui, spot, indent);
        }
        // A node that refuses the cargo may still hold one that takes it.
        if line.kind == LineKind::Closed && spot == Spot::Into(index) && !is_dropped && !self.is_lifted(id) {
            let since =
                self.was_resting.take().filter(|(other, _)| other == id).map_or(ui.now(), |(_, since)| since);
            match (since + DWELL).checked_sub(ui.now()).filter(|left| !left.is_zero()) {
                Some(left) => ui.wake_after(left),
                None => self.opened = Some(id.clone()),
            }
            self.drag.resting = Some((id.clone(), since));
        }
    }

    /// Takes a drop below the last row, which is in the enclosing tree, and ends a drag that is over.
    pub(super) fn finish(&mut self, ui: &mut Ui) {
        let root = lineage(self.lines, self.lines.len().checked_sub(1)).last();
        if let Some((point, is_dropped)) = self.pointer(ui)
            && let Some((root, last)) = root.zip(self.last_row.and_then(|row| ui.bounds_of(&row)))
            && last.min.y >= 0.0
            && point.y + ui.scroll_offset().y >= last.max.y
            && self.offer(Spot::After(root), is_dropped)
        {
            let mark = self.line_mark().inset_start(self.theme.space.small).inset_end(self.theme.space.small);
            mark.top(last.max.y - 2.0).show(ui, |_| ());
        }
        let tree = self.tree;
        if ui.drag_payload().is_none_or(|Lifted(source)| *source != tree) && self.drag.cargo.take().is_some()
        {
            ui.rerun();
        }
    }

    /// Where this tree's payload is over the enclosing box, and whether it has been dropped there.
    fn pointer(&self, ui: &mut Ui) -> Option<(Vec2, bool)> {
        match ui.drop_target(|Lifted(source)| *source == self.tree) {
            Dropping::Over(point) => Some((point, false)),
            Dropping::Dropped(_, point) => Some((point, true)),
            Dropping::Idle | Dropping::Elsewhere => None,
        }
    }

    /// Makes the move to a spot if the cargo is dropped. Otherwise says whether it could be made.
    fn offer(&mut self, spot: Spot, is_dropped: bool) -> bool {
        let wanted = self.drag.cargo.as_ref().and_then(|cargo| cargo.move_to(self.lines, spot));
        let allowed = wanted.filter(&mut self.allows);
        if is_dropped {
            self.made = allowed;
            return false;
        }
        allowed.is_some()
    }

    fn show_preview(&self, ui: &mut Ui) {
        let Some(lines @ [first, ..]) = self.drag.cargo.as_ref().map(|cargo| &cargo.lines[..]) else {
            return;
        };
        let space = self.theme.space;
        ui.drag_preview(preview_card(self.theme).padding_x(space.medium).padding_y(space.tiny), |ui| {
            row().gap(space.small).center().ellipsis().show(ui, |ui| {
                label(&self.lines[*first].node().name).show(ui);
                (lines.len() > 1)
                    .then(|| badge(ui.locale().number(format_args!("+{}", lines.len() - 1))).show(ui));
            })
        });
    }

    fn line_mark(&self) -> Element {
        Element::new()
            .absolute()
            .height(2)
            .radius(1)
            .background(self.theme.accent)
            .z_index(PINNED_Z + 1)
            .ignores_pointer()
    }

    fn show_mark(&self, ui: &mut Ui, spot: Spot, indent: Indent) {
        let line = |level: usize| {
            self.line_mark().inset_start(indent.of(level) + self.theme.space.tiny).inset_end(0)
        };
        let mark = match spot {
            Spot::Into(_) => {
                landing_area(self.theme).inset(0).z_index(PINNED_Z + 1).radius(self.theme.radius.small)
            }
            Spot::Before(at) => line(self.lines[at].level).top(0),
            Spot::After(at) => line(self.lines[at].level).bottom(0),
            Spot::First(at) => line(self.lines[at].level + 1).bottom(0),
        };
        mark.show(ui, |_| ());
    }
}

fn take_nudge(ui: &mut Ui) -> Option<Nudge> {
    let inwards = if ui.is_right_to_left() { Key::Left } else { Key::Right };
    ui.take_key(|press| match press.key {
        _ if press.mods != Mods::ALT => None,
        Key::Up => Some(Nudge::Up),
        Key::Down => Some(Nudge::Down),
        Key::Home => Some(Nudge::ToFirst),
        Key::End => Some(Nudge::ToLast),
        key if key == inwards => Some(Nudge::In),
        Key::Left | Key::Right => Some(Nudge::Out),
        _ => None,
    })
}
