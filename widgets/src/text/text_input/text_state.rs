//! What a program holds to drive an input whose text is a `String`.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use tilepane_core::semantics::PassageText;

use super::buffer::Buffer;
use super::document::Document;

/// The selection and the undo history of an input whose text is a `String`, for the program to read and change.
///
/// Give it to the input with [`state`](crate::TextInput::state). It reads as a [`Document`], which is the string as
/// it was last shown or edited. [`edit`](Self::edit) changes both.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{TextState, prelude::*};
/// fn note(text: &mut String, state: &mut TextState, ui: &mut Ui) {
///     let input = text_area(text).state(state).hint("Note").show(ui);
///     if button("Bold").show(ui).clicked() {
///         let bold = format!("**{}**", state.selected_text());
///         state.edit(text).replace_selection(&bold);
///         ui.focus(&input);
///     }
///     label(format_args!("Line {}", state.caret_line() + 1)).show(ui);
/// }
/// ```
#[derive(Debug, Default)]
pub struct TextState(pub(crate) Document);

impl Deref for TextState {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.0
    }
}

impl TextState {
    /// Takes in any change that the program has made to `text`, and lends the [`Document`]. Its edits are made in
    /// `text` too, when the loan ends.
    pub fn edit<'a>(&'a mut self, text: &'a mut String) -> impl DerefMut<Target = Document> + 'a {
        self.0.editor.catch_up(text);
        Loan { lent: self.0.editor.text.clone(), document: &mut self.0, text }
    }
}

struct Loan<'a> {
    document: &'a mut Document,
    lent: Rc<RefCell<Buffer>>,
    text: &'a mut String,
}

impl Deref for Loan<'_> {
    type Target = Document;

    fn deref(&self) -> &Document {
        self.document
    }
}

impl DerefMut for Loan<'_> {
    fn deref_mut(&mut self) -> &mut Document {
        self.document
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let editor = &mut self.document.editor;
        // The program may have put another document in its place, whose edits were not made to this string.
        if !Rc::ptr_eq(&self.lent, &editor.text) {
            *self.text = editor.text().whole().into_owned();
            editor.mirrored = editor.version();
        }
        editor.write_to(self.text);
    }
}
