mod search;

use std::fmt::Display;

use tilepane_core::style::{BehaviorFlags, Cursor, Role};
use tilepane_core::{Element, Interactive, Response, Scalar, Shown, Styled, TextBuffer, Typeset, Ui};

use crate::controls::draft::{bubble, with_error};
use crate::controls::field::ErrorSlot;
use crate::controls::options::{Custom, Options};
use crate::text::text_input::{frame, takes_text};
use crate::{Localized, Themed, Word};
use search::Search;

/// Finds one of many options by typing. Made by [`combo_box`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct ComboBox<'a, T, D> {
    element: Element,
    value: &'a mut T,
    options: Options<'a, T, D>,
    hint: Option<TextBuffer>,
    empty_note: Option<TextBuffer>,
}

crate::styled!(ComboBox<'_, T, D>, T, D);

/// Like a [`select`](crate::select), with a field that narrows the list to the options that hold what is typed,
/// whatever their case and accents. The value is always one of the options: other text is dropped.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::combo_box;
/// fn city(chosen: &mut Option<usize>, names: &[String], ui: &mut Ui) {
///     let options = names.iter().enumerate().map(|(index, name)| (Some(index), name));
///     combo_box(chosen, options).hint("City").empty_note("No such city").show(ui);
/// }
/// ```
pub fn combo_box<T: PartialEq, D: Display>(
    value: &mut T,
    options: impl IntoIterator<Item = (T, D)>,
) -> ComboBox<'_, T, D> {
    ComboBox { element: Element::new(), value, options: Options::new(options), hint: None, empty_note: None }
}

impl<'a, T: PartialEq, D: Display> ComboBox<'a, T, D> {
    /// Shows faint text while the field is empty. It is also the control's name, unless it has one.
    pub fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(TextBuffer::new(hint)), ..self }
    }

    /// Sets what the list says when nothing matches, in place of "No matches".
    pub fn empty_note(self, note: impl Display) -> Self {
        Self { empty_note: Some(TextBuffer::new(note)), ..self }
    }

    /// Says which options the user cannot choose. They are dimmed, and the keys pass over them.
    pub fn disabled_options(self, is_disabled: impl Fn(&T) -> bool + 'a) -> Self {
        Self { options: self.options.disable(is_disabled), ..self }
    }

    /// Gathers the options that have the same `heading` under it. Typing finds a group by its heading too.
    pub fn group_by<G: Display>(self, heading: impl Fn(&T) -> G + 'a) -> Self {
        Self { options: self.options.group_by(heading), ..self }
    }

    /// Sets the height of every row of the list, for [custom](Self::show_custom) ones of more than a line.
    #[track_caller]
    pub fn option_height(self, height: impl Scalar) -> Self {
        Self { options: self.options.with_height(height), ..self }
    }

    /// Declares the control. Its response says whether the value [`changed`](Response::changed), which typing
    /// alone does not do.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        self.declare(ui, None)
    }

    /// Like [`show`](Self::show), with a row that `content` fills in place of each text in the list. The field, the
    /// search and screen readers still go by the text.
    #[track_caller]
    pub fn show_custom<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &T) -> R) -> Response {
        self.declare(ui, Some(&mut |ui, value| _ = content(ui, value)))
    }

    #[track_caller]
    fn declare(self, ui: &mut Ui, custom: Custom<T>) -> Response {
        let (Self { element, value, mut options, hint, empty_note }, theme) = (self, ui.theme());
        std::mem::take(&mut options.bad).report(ui);
        let element = element.defaults(|e| {
            let e = takes_text(frame(e, &theme))
                .role(Role::ComboBox)
                .behavior(BehaviorFlags::EDITS_TEXT)
                .draggable()
                .focusable();
            let e = e.when(hint.is_some(), |e| e.name(hint.as_deref().unwrap_or_default()));
            e.cursor(Cursor::Text)
                .relative()
                .clip()
                .max_lines(0)
                .min_width(64)
                .padding_end(theme.size.control)
        });
        element.scoped(ui, |ui, element| {
            let mut search = ui.state::<Search>();
            let chosen = options.position(value);
            search.follow(chosen, &options);
            let is_refused = search.spells_several(&options);
            let error = is_refused.then(|| ui.say(Word::OptionAmbiguous));
            let field = with_error(element, error.as_ref()).show(ui, |ui| {
                let note = empty_note.unwrap_or_else(|| ui.say(Word::NoMatches));
                if let Some(index) = search.show(ui, &options, chosen, hint.as_deref(), &note, custom) {
                    options.choose(ui, value, index);
                }
            });
            if let Some(error) = error.filter(|error| !search.is_open() && !ErrorSlot::offer(ui, error)) {
                bubble(ui, &field, &error);
            }
            field
        })
    }
}
