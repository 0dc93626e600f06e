//! The rows of a tree, with columns or without.

use std::hash::Hash;

use tilepane_core::style::{BehaviorFlags, Role};
use tilepane_core::{Element, Interactive, Painted, State, Styled, Typeset, Ui};

use super::super::cursor::{self, Cursor};
use super::super::items::{Mark, Model};
use super::super::look;
use super::super::table::{Rows, TableRow};
use super::super::viewport::RowOptions;
use super::dragging::{Indent, Mover};
use super::keys::{self, Step};
use super::line::{Line, LineKind};
use super::model::Lines;
use super::moves::TreeMove;
use crate::overlays::type_ahead::TypeAhead;
use crate::structure::drag::parts::LIFTED;
use crate::{Icon, Localized, Theme, Word, icon};

const CHEVRON_SIZE: f32 = 20.0;

pub(super) type RowStyle<'a, Id> = Box<dyn FnMut(Element, &Id) -> Element + 'a>;

/// What the program adds to each node's name: cells, or without columns widgets.
pub(super) type Rest<'a, Id> = dyn FnMut(&mut Ui, Option<&mut TableRow>, &Id) + 'a;

pub(super) struct TreeRows<'a, Id> {
    pub(super) lines: &'a [Line<Id>],
    pub(super) theme: &'a Theme,
    pub(super) indent: Indent,
    pub(super) loading_note: &'a str,
    pub(super) tracks_hover: bool,
    pub(super) row_style: Option<RowStyle<'a, Id>>,
    pub(super) rest: &'a mut Rest<'a, Id>,
    pub(super) search: State<TypeAhead>,
    pub(super) mover: Option<Mover<'a, Id>>,
    /// The nodes that the user has opened or closed in this run.
    pub(super) opened: Vec<(Id, bool)>,
}

impl<'a, Id: Clone + Eq + Hash> TreeRows<'a, Id> {
    /// Declares rows without columns in the enclosing tree.
    pub(super) fn show_plain(&mut self, ui: &mut Ui, model: &mut Model<Lines<'a, Id>>, options: &RowOptions) {
        cursor::show_rows(ui, model, options, |ui, model, cursor, mark, row| {
            let (line, theme) = (&self.lines[mark.index], self.theme);
            let is_selected = model.is_selected(mark.index) == Some(true);
            let row = look::styled_row(row, is_selected, theme, |e| self.style(e, &model.items, mark.index));
            let row = row.name(self.name(line)).defaults(|e| {
                let e = look::item(e, theme).role(Role::TreeItem).behavior(BehaviorFlags::ROW);
                e.clickable()
                    .focusable()
                    .clip()
                    .padding_start(self.indent.of(line.level))
                    .gap(theme.space.tiny)
            });
            row.show(ui, |ui| {
                self.respond(ui, model, cursor, mark);
                self.show_label(ui, line, Element::new().basis(0));
                if line.kind != LineKind::Loading {
                    (self.rest)(ui, None, &line.node().id);
                }
            })
        });
    }

    /// Returns the nodes that were opened or closed, and the move that was made. The enclosing box is the tree.
    pub(super) fn finish(mut self, ui: &mut Ui) -> (Vec<(Id, bool)>, Option<TreeMove<Id>>) {
        let Some(mut mover) = self.mover else { return (self.opened, None) };
        mover.finish(ui);
        self.opened.extend(mover.opened.map(|id| (id, true)));
        (self.opened, mover.made)
    }

    fn name(&self, line: &'a Line<Id>) -> &'a str {
        if line.kind == LineKind::Loading { self.loading_note } else { &line.node().name }
    }

    fn toggle(&mut self, line: &Line<Id>) {
        if matches!(line.kind, LineKind::Open | LineKind::Closed) {
            self.opened.push((line.node().id.clone(), line.kind == LineKind::Closed));
        }
    }

    /// Declares the chevron, the icon, and the name in the box `text`.
    fn show_label(&mut self, ui: &mut Ui, line: &'a Line<Id>, text: Element) {
        let theme = self.theme;
        let slot = Element::new().size(CHEVRON_SIZE, CHEVRON_SIZE).shrink(0).center().color(theme.muted_text);
        let slot = slot.when_disabled(|s| s.color(theme.disabled_text));
        let (symbol, action) = match line.kind {
            LineKind::Leaf | LineKind::Loading => (None, None),
            LineKind::Open => (Some(Icon::ChevronDown), Some(Word::Collapse)),
            LineKind::Closed if ui.text_style().right_to_left => {
                (Some(Icon::ChevronLeft), Some(Word::Expand))
            }
            LineKind::Closed => (Some(Icon::ChevronRight), Some(Word::Expand)),
        };
        let slot = action.into_iter().fold(slot, |e, action| {
            let e = e.role(Role::Button).name(ui.say(action)).clickable().radius(theme.radius.small);
            let e = e.behavior(BehaviorFlags::KEYBOARD_EQUIVALENT);
            e.hover(|s| s.tint(theme.hover_tint)).pressed(|s| s.tint(theme.pressed_tint))
        });
        let chevron =
            slot.show(ui, |ui| _ = symbol.map(|symbol| icon(symbol).font_size(theme.font.body).show(ui)));
        if let Some(symbol) =
            if line.kind == LineKind::Loading { Some(Icon::LoaderCircle) } else { line.node().icon }
        {
            let mark = icon(symbol).color(theme.muted_text).when_disabled(|s| s.color(theme.disabled_text));
            mark.margin_end(theme.space.tiny / 2.0).show(ui);
        }
        text.grow(1).show_text(ui, self.name(line));
        if chevron.clicked() {
            self.toggle(line);
        }
    }
}

impl<'a, Id: Clone + Eq + Hash> Rows<Lines<'a, Id>> for TreeRows<'a, Id> {
    fn style(&mut self, row: Element, _: &Lines<Id>, index: usize) -> Element {
        let (line, id) = (&self.lines[index], &self.lines[index].node().id);
        let row = row.level(line.level).when(self.tracks_hover, Element::tracks_hover);
        let row = row.defaults(|e| e.when(self.mover.is_some(), Styled::relative));
        if line.kind == LineKind::Loading {
            return row.color(self.theme.muted_text);
        }
        let row = row
            .position_in_set(line.position)
            .size_of_set(line.siblings.len())
            .when(line.kind != LineKind::Leaf, |e| e.expanded(line.kind == LineKind::Open))
            .when(self.mover.is_some(), Interactive::drag_source)
            .when(self.mover.as_ref().is_some_and(|mover| mover.is_lifted(id)), |e| e.opacity(LIFTED));
        self.row_style.iter_mut().fold(row, |row, style| style(row, id))
    }

    fn respond(&mut self, ui: &mut Ui, model: &Model<Lines<'a, Id>>, cursor: &mut Cursor, mark: Mark) {
        let (lines, is_focused) = (self.lines, ui.response().is_focused());
        if let Some(mover) = &mut self.mover {
            mover.respond(ui, mark.index, self.indent, &|index| model.is_selected(index) == Some(true));
        }
        let step = is_focused.then(|| keys::take(ui, &mut self.search, lines, mark.index)).flatten();
        cursor.respond(ui, mark, 0);
        let (line, response) = (&lines[mark.index], ui.response());
        // A screen reader opens and closes with a click that has no pointer.
        if response.submitted() || (response.clicked() && response.pointer().is_none()) {
            self.toggle(line);
        }
        match step {
            Some(Step::Go(index)) => cursor.go(index),
            Some(Step::Toggle) => self.toggle(line),
            Some(Step::OpenSiblings) => {
                let branches = line.siblings.iter().filter(|sibling| sibling.is_branch);
                self.opened.extend(branches.map(|sibling| (sibling.id.clone(), true)));
            }
            None => {}
        }
    }

    fn fill(&mut self, ui: &mut Ui, row: &mut TableRow, _: &mut Lines<Id>) {
        let (line, space) = (&self.lines[row.index()], self.theme.space);
        let indent = space.tiny + self.indent.of(line.level) - self.indent.start;
        let layout = |cell: Element| cell.padding_start(indent).padding_y(0).gap(space.tiny);
        let name = self.name(line);
        row.copied_as(name)
            .styled(layout)
            .cell(ui, |ui| self.show_label(ui, line, Element::new().role(Role::Label)));
        if line.kind != LineKind::Loading {
            (self.rest)(ui, Some(row), &line.node().id);
        }
    }
}
