pub(crate) mod area;
mod buffer;
mod command;
pub(crate) mod compare;
mod display;
mod document;
mod editor;
mod field;
mod follow;
mod history;
mod indent;
mod kinship;
mod long_lines;
mod navigate;
mod pasted;
mod pointer;
mod respond;
mod rows;
mod search;
mod segments;
mod text_state;
mod wording;

use std::fmt::Display;

use tilepane_core::geometry::Axis;
use tilepane_core::host::HAS_PRIMARY_SELECTION;
use tilepane_core::input::PointerButton;
use tilepane_core::route::Platform;
use tilepane_core::style::{Align, BehaviorFlags, Cursor, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use crate::{Theme, Themed};
pub(crate) use buffer::Buffer;
pub use document::{Document, EditorBar};
pub(crate) use editor::Editor;
pub(crate) use follow::Rewrite;
pub use indent::Indent;
use navigate::Form;
pub use pasted::Paste;
pub(crate) use respond::{Input, Rules};
pub(crate) use rows::Decor;
pub use search::Search;
pub use text_state::TextState;

/// Edits text. Made by [`text_input`], [`text_area`] or [`password_input`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct TextInput<'a, P = fn(&mut Paste)> {
    element: Element,
    text: &'a mut String,
    hint: Option<TextBuffer>,
    rules: Rules,
    state: Option<&'a mut TextState>,
    on_paste: P,
}
crate::styled!(TextInput<'_, P>, P);

fn input(text: &mut String, form: Form) -> TextInput<'_> {
    TextInput {
        element: Element::new(),
        text,
        hint: None,
        rules: Rules::new(form),
        state: None,
        on_paste: |_| (),
    }
}

/// A field that edits one line of `text` in place. The program may change the string at any time.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn chat(draft: &mut String, sent: &mut Vec<String>, ui: &mut Ui) {
///     if text_input(draft).name("Message").hint("Say something").show(ui).submitted() {
///         sent.push(std::mem::take(draft));
///     }
/// }
/// ```
pub fn text_input(text: &mut String) -> TextInput<'_> {
    input(text, Form::Line)
}

/// Like a [`text_input`], for any number of lines. Only those in view are shaped, so `text` can be
/// megabytes long.
///
/// It grows with its text while there is room, up to the window's height unless `max_height` says
/// otherwise, and then scrolls. With `text_wrap(false)` it scrolls sideways too.
///
/// ```
/// # use tilepane_core::{Styled, Typeset, Ui};
/// # use tilepane_widgets::text_area;
/// fn source(code: &mut String, ui: &mut Ui) {
///     text_area(code).hint("Source").monospace().text_wrap(false).takes_tab().grow(1).show(ui);
/// }
/// ```
pub fn text_area(text: &mut String) -> TextInput<'_> {
    input(text, Form::Paragraphs)
}

/// Like a [`text_input`], for a secret. It shows bullets, and neither the clipboard, a screen reader nor a test's
/// dump is given the text. The input method is off, but on macOS, whose dead keys need it.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn password(secret: &mut String, is_shown: &mut bool, ui: &mut Ui) {
///     field("Password").show(ui, |ui| password_input(secret).revealed(*is_shown).show(ui));
///     checkbox(is_shown, "Show it").show(ui);
/// }
/// ```
pub fn password_input(text: &mut String) -> TextInput<'_> {
    input(text, Form::Secret)
}

impl<'a, P: FnMut(&mut Paste)> TextInput<'a, P> {
    /// Shows faint text while the input is empty. It is also the input's name, unless it has one.
    pub fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(TextBuffer::new(hint)), ..self }
    }

    /// Lets the user select and copy the text, but not change it.
    pub fn read_only(mut self, read_only: bool) -> Self {
        self.rules.is_read_only = read_only;
        self
    }

    /// Makes Tab type a tab in a [`text_area`]. Shift+Tab and Control+Tab still leave it.
    pub fn takes_tab(mut self) -> Self {
        self.rules.takes_tab = self.rules.form == Form::Paragraphs;
        self
    }

    /// Makes Enter submit a [`text_area`], as in a chat. Shift+Enter still breaks the line.
    pub fn submit_on_enter(mut self) -> Self {
        self.rules.submits_on_enter = true;
        self
    }

    /// Keeps the selection and the undo history in `state`, where the program can read and change them.
    pub fn state(self, state: &'a mut TextState) -> Self {
        Self { state: Some(state), ..self }
    }

    /// Shows `handler` each paste before it is made, by a key, a menu or the middle button. It may change the text or
    /// take it.
    ///
    /// ```
    /// # use tilepane_core::{Image, Ui};
    /// # use tilepane_widgets::prelude::*;
    /// fn composer(draft: &mut String, attached: &mut Vec<Image>, ui: &mut Ui) {
    ///     let input = text_area(draft).hint("Message").on_paste(|paste| {
    ///         attached.extend(paste.image());
    ///         paste.text = paste.text.trim().into();
    ///     });
    ///     input.show(ui);
    /// }
    /// ```
    pub fn on_paste<Q: FnMut(&mut Paste)>(self, handler: Q) -> TextInput<'a, Q> {
        let Self { element, text, hint, rules, state, .. } = self;
        TextInput { element, text, hint, rules, state, on_paste: handler }
    }

    /// Shows a password's characters on screen. It is still given to nothing else.
    pub fn revealed(mut self, revealed: bool) -> Self {
        if self.rules.is_secret {
            self.rules.form = if revealed { Form::Line } else { Form::Secret };
        }
        self
    }

    /// Declares the input. Its response says whether the text [`changed`](Response::changed), and whether it
    /// was [`submitted`](Response::submitted): with Enter, or in a [`text_area`] with Control or Command too.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, text, hint, rules, state, mut on_paste } = self;
        let (theme, hint) = (ui.theme(), hint.as_deref());
        let tallest = (rules.form == Form::Paragraphs).then(|| ui.window_size().y);
        let element = element.defaults(|e| {
            let e = editable(e, &theme);
            let e = e.when(rules.is_read_only, |e| e.background(theme.sunken));
            let e = e.when(hint.is_some(), |e| e.name(hint.unwrap_or_default()));
            let e = e.when(rules.composes(Platform::HOST), Interactive::takes_composition);
            let e = e.when(!rules.is_read_only, takes_middle_click);
            match tallest {
                Some(tallest) => e
                    .role(Role::TextArea)
                    .scrolling(&Axis::BOTH)
                    .yielding()
                    .min_height(72)
                    .max_height(tallest),
                None => {
                    let role = if rules.is_secret { Role::PasswordInput } else { Role::TextInput };
                    one_line(e).role(role)
                }
            }
        });
        element.show(ui, |ui| {
            let (mut own, is_driven) = (ui.state::<Editor>(), state.is_some());
            let editor = state.map_or(&mut *own, |state| &mut state.0.editor);
            let is_multiline = rules.form == Form::Paragraphs;
            editor.show_as(is_multiline, rules.is_read_only);
            editor.catch_up(text);
            let mut input = Input { editor, rules, hint, on_paste: &mut on_paste, is_driven };
            if is_multiline {
                area::show(ui, &mut input, &mut (), &theme);
            } else {
                field::show(ui, &mut input, &theme);
            }
            input.editor.write_to(text);
        })
    }
}

fn editable(element: Element, theme: &Theme) -> Element {
    takes_typing(frame(element, theme)).min_width(32)
}

/// What a box needs, apart from its look and its role, for text to be edited in it.
pub(crate) fn takes_typing(element: Element) -> Element {
    let element = element.behavior(BehaviorFlags::EDITS_TEXT).draggable().focusable();
    element.cursor(Cursor::Text).max_lines(0).ligatures(false)
}

/// What such a box needs besides, unless it is read-only.
pub(crate) fn takes_text(element: Element) -> Element {
    takes_middle_click(element.takes_composition())
}

fn takes_middle_click(element: Element) -> Element {
    element.when(HAS_PRIMARY_SELECTION, |element| element.clickable_with(PointerButton::Middle))
}

fn one_line(element: Element) -> Element {
    element.natural_width(180).align_items(Align::Center).clip()
}

/// Makes `element` the box of a [`text_input`], to [edit in](edit_in_place).
pub(crate) fn line_box(element: Element, theme: &Theme) -> Element {
    element.defaults(|e| takes_text(one_line(editable(e, theme)).role(Role::TextInput)))
}

/// The look of a box that is typed in.
pub(crate) fn frame(element: Element, theme: &Theme) -> Element {
    element
        .padding_x(theme.space.medium - 2.0)
        .padding_y(theme.space.tiny + 1.0)
        .background(theme.field)
        .border(1, theme.strong_border)
        .radius(theme.radius.control)
        .color(theme.text)
        .hover(|s| s.border_color(theme.muted_text))
        .focused(|s| focused_frame(s, theme))
        .when_invalid(|s| s.border_color(theme.danger).outline_color(theme.danger.with_alpha(0.22)))
        .when_disabled(|s| s.background(theme.sunken).border_color(theme.border).color(theme.disabled_text))
}

/// What the focus adds to that look.
pub(crate) fn focused_frame<T: Painted>(style: T, theme: &Theme) -> T {
    style.border_color(theme.accent).outline(3, 0, theme.accent.with_alpha(0.22))
}

/// What the user did to a text that was [edited in place](edit_in_place).
pub(crate) struct Edited {
    pub(crate) has_changed: bool,
    /// Whether an input method shows more, which is not in the text yet.
    pub(crate) is_composing: bool,
}

/// Edits a draft's text in the enclosing box. `rewrite` says why the draft has changed the text, if it has.
pub(crate) fn edit_in_place(
    ui: &mut Ui,
    text: &mut String,
    hint: Option<&str>,
    rewrite: Option<Rewrite>,
) -> Edited {
    let (rules, theme) = (Rules { is_draft: true, ..Rules::new(Form::Line) }, ui.theme());
    let mut editor = ui.state::<Editor>();
    editor.follow_draft(text, rewrite.unwrap_or(Rewrite::Tidied));
    field::show(
        ui,
        &mut Input { editor: &mut editor, rules, hint, on_paste: &mut |_| (), is_driven: false },
        &theme,
    );
    editor.write_to(text);
    Edited { has_changed: editor.edited, is_composing: !editor.preedit.text.is_empty() }
}

/// Selects all of the text that has just been [edited](edit_in_place), from the next run on.
pub(crate) fn select_in_place(ui: &mut Ui, text: &str) {
    let mut editor = ui.state::<Editor>();
    editor.follow_draft(text, Rewrite::Tidied);
    editor.select_all();
}
