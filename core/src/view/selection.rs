//! How a view reads and sets the window's selected text, and how virtual rows take part in it.

use std::panic::Location;

use super::response::Response;
use super::ui::Ui;
use crate::tree::{NodeId, Place, Readers, Reads, SelectionEdge};

/// The selection of [selectable](crate::Interactive::selectable) text, of which a window has one. An input has its own.
impl Ui<'_> {
    /// Selects all the selectable text in a widget, built or not.
    pub fn select_all_text(&mut self, within: &Response) {
        self.tree.request_selection(Some(within.node));
    }

    /// Leaves no text selected.
    pub fn clear_text_selection(&mut self) {
        self.tree.request_selection(None);
    }

    /// Whether any text is selected. The view then runs whenever the selection changes.
    pub fn has_selected_text(&mut self) -> bool {
        self.tree.listen().reads |= Reads::SELECTION;
        self.tree.has_selected_text()
    }

    /// Whether the selection has just changed. The view then runs whenever it does.
    pub fn text_selection_changed(&mut self) -> bool {
        self.tree.listen().reads |= Reads::SELECTION;
        self.tree.selection.announcing_run == self.tree.builder.run
    }

    /// Asks for the selected text, as it would be copied. [`take_selected_text`](Self::take_selected_text) gives it
    /// in a later run of the same frame, since rows that are not built have to be read first.
    ///
    /// ```
    /// # use tilepane_core::Ui;
    /// fn follow_selection(quote: &mut String, ui: &mut Ui) {
    ///     if ui.text_selection_changed() {
    ///         ui.request_selected_text();
    ///     }
    ///     if let Some(text) = ui.take_selected_text() {
    ///         *quote = text;
    ///     }
    /// }
    /// ```
    pub fn request_selected_text(&mut self) {
        self.tree.selection.reading.readers |= Readers::VIEW;
    }

    /// The answer to [`request_selected_text`](Self::request_selected_text), once. Call it in every run.
    pub fn take_selected_text(&mut self) -> Option<String> {
        self.tree.listen().reads |= Reads::SELECTED_TEXT;
        self.tree.selection.reading.for_view.take()
    }
}

/// For a scroller that builds only some of its rows.
impl Ui<'_> {
    /// Where the selected text starts and ends, if it reaches into the enclosing box. Call it in every run, and keep
    /// the rows that it names built.
    pub fn selection_edges(&mut self) -> Option<[SelectionEdge; 2]> {
        self.tree.listen().reads |= Reads::ROWS;
        self.tree.selection_edges(self.enclosing_box())
    }

    /// Says that the row `old` has gone for good, and that an end of the selection in it goes to the start of `heir`,
    /// or to its end.
    pub fn pass_selection_on(&mut self, old: NodeId, heir: &Response, to_end: bool) {
        let place = if to_end { Place::end(heir.node) } else { Place::start(heir.node) };
        self.tree.selection.heirs.push((old, place));
    }

    /// Whether this run reads the selected text of the enclosing rows. Each between the
    /// [edges](Self::selection_edges) then has to be built whole, or [read](Self::read_unbuilt_row).
    pub fn is_reading_selection(&self) -> bool {
        self.tree.is_reading_in(self.enclosing_box())
    }

    /// Says that the rows to read are too many for the primary selection. Returns whether they can be left unread,
    /// as they can unless the user or the program has asked for the text.
    pub fn decline_reading_selection(&mut self) -> bool {
        self.tree.decline_reading()
    }

    /// Whether an end of the selection is in the enclosing box.
    pub fn holds_selection_end(&self) -> bool {
        self.tree.holds_selection_end(self.enclosing_box())
    }

    /// Runs `content` as a [`trial`](Self::trial), and returns what it would come to as the text of one cell: the
    /// values of its controls, but never a password, and its selectable text, with spaces between them.
    ///
    /// ```
    /// # use tilepane_core::{Element, Ui};
    /// fn status(ui: &mut Ui) -> String {
    ///     ui.read_text(|ui| _ = Element::new().show_text(ui, "Running"))
    /// }
    /// ```
    #[track_caller]
    pub fn read_text(&mut self, content: impl FnOnce(&mut Ui)) -> String {
        let (before, windows) = (self.tree.begin_trial(Location::caller()), self.output.windows.len());
        let (trial, mut text) = (self.current_node(), String::new());
        content(self);
        self.output.windows.truncate(windows);
        self.tree.leave();
        self.tree.add_cell_text(trial, &mut text);
        self.tree.discard_trial(before);
        text
    }

    /// Runs `row` as a [`trial`](Self::trial), and counts its text as if it were declared here.
    #[track_caller]
    pub fn read_unbuilt_row(&mut self, row: impl FnOnce(&mut Ui)) {
        let is_selectable = self.tree.is_selectable_at(self.enclosing_box());
        let (before, windows) = (self.tree.begin_trial(Location::caller()), self.output.windows.len());
        let (trial, was_in_trial) = (self.current_node(), self.tree.selection.reading.is_in_trial);
        self.tree.selection.reading.is_in_trial = true;
        row(self);
        self.tree.selection.reading.is_in_trial = was_in_trial;
        self.output.windows.truncate(windows);
        self.tree.leave();
        self.tree.keep_unbuilt_row(trial, is_selectable);
        self.tree.discard_trial(before);
    }
}
