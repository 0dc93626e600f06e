//! Cut, Copy, Paste and the like: how a widget offers them, and how a program asks for them.

use crate::input::EditCommand;
use crate::tree::Selector;
use crate::view::ui::Ui;

impl Ui<'_> {
    /// Says which commands the enclosing box can carry out now. Say it in each run, also when there are none.
    ///
    /// They come as a [`Request::Edit`](crate::semantics::Request::Edit), from a menu, from [`edit`](Self::edit), or
    /// from their usual keys if nothing nearer takes those. A command goes to the first box that offers it, from the
    /// focus outwards, but never past a text input. So what the top of a view offers is the program's fallback.
    ///
    /// While a menu has taken the keyboard from such a box, it still [has the focus](crate::Response::is_focused).
    ///
    /// ```
    /// # use tilepane_core::{Ui, input::EditCommand, semantics::Request};
    /// fn strokes(drawn: &mut Vec<u32>, ui: &mut Ui) {
    ///     if ui.take_request() == Some(Request::Edit(EditCommand::Undo)) {
    ///         drawn.pop();
    ///     }
    ///     ui.offer_edits(drawn.last().map(|_| EditCommand::Undo));
    /// }
    /// ```
    #[inline]
    pub fn offer_edits(&mut self, commands: impl IntoIterator<Item = EditCommand>) {
        self.tree.offer_edits(commands.into_iter());
    }

    /// Whether [`edit`](Self::edit) would do anything. The view runs again when that changes. It never asks the
    /// clipboard, so Paste is possible wherever text can be typed.
    pub fn can_edit(&mut self, command: EditCommand) -> bool {
        self.tree.watch_edit(command)
    }

    /// Gives a command to the widget that has the focus, or that had it before a menu or a button took it. That
    /// widget gets the focus back. Says whether anything can carry it out. Call it under an event.
    ///
    /// ```
    /// # use tilepane_core::{Response, Ui, input::EditCommand};
    /// fn undo(button: &Response, strokes: &mut Vec<u32>, ui: &mut Ui) {
    ///     if button.clicked() && !ui.edit(EditCommand::Undo) {
    ///         strokes.pop();
    ///     }
    /// }
    /// ```
    pub fn edit(&mut self, command: EditCommand) -> bool {
        self.tree.order_edit(command, command == EditCommand::Paste && self.input.holds_pastes)
    }

    /// Asks for a [`Request::PastePrimary`](crate::semantics::Request::PastePrimary), as after a middle click. It
    /// comes to the enclosing box, which has to offer Paste, once the primary selection has been read. So a slow
    /// owner does not hold up the view.
    ///
    /// ```
    /// # use tilepane_core::{Ui, input::*, semantics::Request};
    /// fn terminal(typed: &mut String, ui: &mut Ui) {
    ///     ui.offer_edits([EditCommand::Paste]);
    ///     if ui.response().clicked_with(PointerButton::Middle) {
    ///         ui.paste_primary();
    ///     }
    ///     typed.extend(match ui.take_request() {
    ///         Some(Request::PastePrimary) => ui.clipboard().primary_text(),
    ///         Some(Request::Edit(EditCommand::Paste)) => ui.clipboard().text(),
    ///         _ => None,
    ///     });
    /// }
    /// ```
    pub fn paste_primary(&mut self) {
        self.tree.order_primary_paste(self.enclosing_box(), self.input.holds_pastes);
    }

    /// Says that the user has just selected in the enclosing box's [passage](Self::set_passage). What is selected
    /// there when they let go of the pointer and of Shift becomes the primary selection.
    pub fn mark_selected(&mut self) {
        self.tree.note_selecting(Selector::Input(self.enclosing_box()));
    }
}
