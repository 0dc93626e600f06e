//! What a table's user fills a row through.

use std::fmt::Display;
use std::ops::Range;

use tilepane_core::style::{Align, BehaviorFlags, Direction, GridFlow, Justify, Role};
use tilepane_core::tree::NodeId;
use tilepane_core::{
    Color, Element, Interactive, Painted, Response, Shown, Styled, TextBuffer, Ui, fr, minmax, px,
};

use super::super::cursor::Cursor;
use super::super::items::Mark;
use super::super::look::layered;
use super::body::Body;
use super::column::take_sideways_key;

/// Why a row's closure runs.
pub(super) enum Purpose<'a> {
    Show {
        /// The places whose cells are built, besides those that stick.
        near: Range<usize>,
        /// The row's background. It is opaque if any cell sticks.
        fill: Color,
        /// Present where cells take the focus.
        cursor: Option<&'a mut Cursor>,
    },
    /// For the texts of the places that have a string.
    Read(&'a mut [Option<String>]),
    /// For the cells in these places, as wide as their content.
    Measure(&'a [usize]),
}

/// One row of a [`table`](crate::table). Give it a [`text`](Self::text), a [`cell`](Self::cell) or a
/// [`bare_cell`](Self::bare_cell) for each column, in the order in which those are declared, hidden or not.
pub struct TableRow<'a> {
    body: &'a Body<'a>,
    purpose: Purpose<'a>,
    mark: Mark,
    response: Response,
    is_selected: bool,
    next_column: usize,
    /// What has been said of the next cell.
    style: Option<Element>,
    copied: Option<String>,
    /// The place of each cell so far, where that is needed afterwards.
    pub(super) cells: Option<Vec<(usize, Response)>>,
}

impl<'a> TableRow<'a> {
    /// The enclosing box is the row.
    pub(super) fn new(
        ui: &mut Ui,
        body: &'a Body,
        mark: Mark,
        is_selected: bool,
        purpose: Purpose<'a>,
    ) -> Self {
        let notes_cells = match purpose {
            Purpose::Show { .. } => {
                body.arrangement.is_reordered || body.arrangement.has_stuck() || body.look.has_column_lines
            }
            Purpose::Read(_) => false,
            Purpose::Measure(_) => true,
        };
        let (response, cells) = (ui.response(), notes_cells.then(Vec::new));
        Self { body, purpose, mark, response, is_selected, next_column: 0, style: None, copied: None, cells }
    }

    /// The row's index among the items.
    pub fn index(&self) -> usize {
        self.mark.index
    }

    /// What happened to the row, for a context menu or a popup to go by.
    pub fn response(&self) -> Response {
        self.response
    }

    /// Whether the user has just pressed Enter on the row or double-clicked it.
    pub fn activated(&self) -> bool {
        self.response.submitted()
    }

    /// Whether the row is selected.
    pub fn is_selected(&self) -> bool {
        self.is_selected
    }

    /// Styles the next cell. Its width stays the column's. `style` runs only if the cell is built.
    ///
    /// ```
    /// # use tilepane_core::{Color, Painted, Ui};
    /// # use tilepane_widgets::TableRow;
    /// fn load(percent: f32, row: &mut TableRow, ui: &mut Ui) {
    ///     row.styled(|cell| cell.background(Color::RED.with_alpha(percent / 400.0))).text(ui, percent);
    /// }
    /// ```
    pub fn styled(&mut self, style: impl FnOnce(Element) -> Element) -> &mut Self {
        if self.next_place().is_some() && !matches!(self.purpose, Purpose::Read(_)) {
            self.style = Some(style(self.style.take().unwrap_or_default()));
        }
        self
    }

    /// Says what the next cell is copied as, in place of what it shows. It is formatted only for a copy.
    ///
    /// ```
    /// # use tilepane_core::Ui;
    /// # use tilepane_widgets::TableRow;
    /// fn size(bytes: u64, row: &mut TableRow, ui: &mut Ui) {
    ///     row.copied_as(bytes).text(ui, format_args!("{} kB", bytes / 1000));
    /// }
    /// ```
    pub fn copied_as(&mut self, text: impl Display) -> &mut Self {
        if matches!(self.purpose, Purpose::Read(_)) && self.next_place().is_some() {
            self.copied = Some(text.to_string());
        }
        self
    }

    /// Fills the next cell with one line of text. It is formatted only if the column is in view.
    pub fn text(&mut self, ui: &mut Ui, text: impl Display) {
        let Some(place) = self.take_place() else { return };
        if let Purpose::Read(texts) = &mut self.purpose {
            return texts[place] = Some(self.copied.take().unwrap_or_else(|| text.to_string()));
        }
        let (text, clips) = (TextBuffer::new(text), self.body.look.clips_text);
        let cell = self.cell_box(place, |e| e.when(clips, Styled::clip));
        let response = match self.purpose {
            Purpose::Show { cursor: Some(_), .. } => cell.show(ui, |ui| {
                self.respond(ui, place);
                ui.set_text(&text);
            }),
            _ => cell.show_text(ui, &text),
        };
        self.note(ui, place, response);
    }

    /// Fills the next cell with any widgets, side by side. `content` runs only if the column is in view.
    pub fn cell<R: Shown>(&mut self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
        let Some(place) = self.take_place() else { return };
        let Body { arrangement, look, theme, .. } = self.body;
        let column = arrangement.slots[place].column;
        self.fill(ui, place, |e| column.holding_widgets(e, theme).padding_y(look.cell_padding), content);
    }

    /// Like [`cell`](Self::cell), but without padding. Each widget is stretched over the whole cell, unless it has
    /// a size of its own.
    pub fn bare_cell<R: Shown>(&mut self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
        let Some(place) = self.take_place() else { return };
        let bare = |e: Element| {
            let (e, share) = (e.padding(0).direction(Direction::Grid), minmax(px(0), fr(1)));
            let e = e.auto_columns(share).auto_rows(share).auto_flow(GridFlow::Column);
            e.align_items(Align::Stretch).justify_items(Align::Stretch).justify_content(Justify::Start)
        };
        self.fill(ui, place, bare, content);
    }

    fn fill<R>(
        &mut self,
        ui: &mut Ui,
        place: usize,
        layout: impl FnOnce(Element) -> Element,
        content: impl FnOnce(&mut Ui) -> R,
    ) {
        if let Purpose::Read(texts) = &mut self.purpose {
            return texts[place] =
                Some(self.copied.take().unwrap_or_else(|| ui.read_text(|ui| _ = content(ui))));
        }
        let response = self.cell_box(place, |e| layout(e).clip()).show(ui, |ui| {
            self.respond(ui, place);
            content(ui);
        });
        self.note(ui, place, response);
    }

    /// Adds the cells that the closure left out, where a gap would show, and puts them all in the order of the titles.
    pub(super) fn finish(mut self, ui: &mut Ui) {
        while self.cells.is_some() && self.next_column < self.body.arrangement.places.len() {
            self.text(ui, "");
        }
        if let Some(mut cells) = self.cells.filter(|_| self.body.arrangement.is_reordered) {
            cells.sort_unstable_by_key(|(place, _)| *place);
            ui.reorder_children(&cells.iter().map(|(_, cell)| cell.id()).collect::<Vec<NodeId>>());
        }
    }

    /// The place of the next cell, if that is wanted.
    fn next_place(&self) -> Option<usize> {
        let place = (*self.body.arrangement.places.get(self.next_column)?)?;
        let is_wanted = match &self.purpose {
            Purpose::Show { near, .. } => near.contains(&place) || self.body.arrangement.is_stuck(place),
            Purpose::Read(texts) => texts[place].is_some(),
            Purpose::Measure(places) => places.contains(&place),
        };
        is_wanted.then_some(place)
    }

    fn take_place(&mut self) -> Option<usize> {
        let place = self.next_place();
        self.next_column += 1;
        place
    }

    fn note(&mut self, ui: &mut Ui, place: usize, cell: Response) {
        // It is only its column that has come into view.
        if ui.is_new(&cell) && !ui.is_new(&self.response) {
            ui.skip_enter(&cell);
        }
        if let Some(cells) = &mut self.cells {
            cells.push((place, cell));
        }
    }

    fn cell_box(&mut self, place: usize, layout: impl FnOnce(Element) -> Element) -> Element {
        let Body { arrangement, look, theme, .. } = self.body;
        let (slot, cell) = (&arrangement.slots[place], self.style.take().unwrap_or_default());
        let own_fill = cell.declared_background();
        let Purpose::Show { near, fill, cursor } = &self.purpose else {
            return cell.defaults(|e| layout(slot.column.cell(e, slot.key, f32::MAX, theme))).shrink(0);
        };
        let is_stuck = arrangement.is_stuck(place);
        let hover = if self.is_selected { Color::TRANSPARENT } else { theme.hover_tint };
        let cell = cell.defaults(|e| {
            let e = layout(slot.column.cell(e, slot.key, slot.width, theme));
            let e =
                look.column_line(e.role(Role::Cell).behavior(BehaviorFlags::ROW), arrangement, place, theme);
            match cursor {
                Some(cursor) => {
                    let e = e.clickable().focusable().tab_index(-i32::from(place != cursor.column));
                    e.hover(|s| s.tint(hover)).focused(|s| s.outline(2, -2, theme.accent))
                }
                // It covers the row's own tint, and so is lent the row's states.
                None => {
                    e.when(is_stuck, |e| e.hover(|s| s.tint(hover)).pressed(|s| s.tint(theme.pressed_tint)))
                }
            }
        });
        let own_fill = own_fill
            .map(|own| if self.is_selected && own.a == u8::MAX { theme.chosen.over(own) } else { own });
        let cell = match (own_fill, is_stuck) {
            (own, true) => cell.background(layered(own, *fill)),
            (Some(own), false) => cell.background(own),
            (None, false) => cell,
        };
        // The cells that are not built leave their room, which a column that grows would otherwise take.
        let scrolling = &arrangement.scrolling;
        arrangement
            .position(cell, place, theme)
            .when(place == near.start, |e| e.margin_start(arrangement.span(scrolling.start..place)))
            .when(place + 1 == near.end, |e| e.margin_end(arrangement.span(place + 1..scrolling.end)))
    }

    fn respond(&mut self, ui: &mut Ui, place: usize) {
        let Purpose::Show { cursor: Some(cursor), .. } = &mut self.purpose else { return };
        if ui.response().is_focused()
            && let Some(next) = take_sideways_key(ui, place, self.body.arrangement.slots.len())
        {
            cursor.column = next;
            cursor.go(self.mark.index);
        }
        cursor.respond(ui, self.mark, place);
    }
}
