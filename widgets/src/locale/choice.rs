//! Where a window's locale comes from, and a box with its own.

use std::cell::Cell;

use tilepane_core::{Element, Response, Shown, Styled, TextBuffer, Typeset, Ui};

use super::{Locale, Phrase};

/// What the program has chosen for one window. It is one of that window's shared values.
#[derive(Default)]
pub struct LocaleChoice {
    /// Whether it set a locale, which then stays.
    pub is_fixed: Cell<bool>,
    /// The direction that a test wants to see, whatever the locale's is.
    pub right_to_left: Cell<Option<bool>>,
}

/// Reads and sets the [`Locale`].
pub trait Localized {
    /// The locale of the window, or of the nearest [`localized`] box.
    fn locale(&mut self) -> Locale;

    /// Gives this locale to the window and to those that it declares, with its language's direction. Setting an equal
    /// one again costs only the comparison.
    fn set_locale(&mut self, locale: Locale);

    /// Short for `ui.locale().say(phrase)`.
    fn say<'a>(&mut self, phrase: impl Into<Phrase<'a>>) -> TextBuffer {
        self.locale().say(phrase)
    }
}

impl Localized for Ui<'_> {
    fn locale(&mut self) -> Locale {
        Locale::clone(&self.shared())
    }

    #[track_caller]
    fn set_locale(&mut self, locale: Locale) {
        self.shared::<LocaleChoice>().is_fixed.set(true);
        self.set_shared(locale);
    }
}

/// Gives a window the locale of the code that declares it, at the start of a run.
pub(crate) fn follow_locale(ui: &mut Ui, inherited: Locale) {
    if !ui.shared::<LocaleChoice>().is_fixed.get() {
        ui.set_shared(inherited);
    }
}

/// Sets the direction and the language of text, which boxes inherit.
pub(crate) fn speaking(element: Element, locale: &Locale) -> Element {
    let language = TextBuffer::new(&locale.0.choices.language);
    element.right_to_left(locale.is_right_to_left()).language(&language)
}

/// A box with a locale of its own. Made by [`localized`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct LocalizedBox {
    element: Element,
    locale: Locale,
}

crate::styled!(LocalizedBox);
crate::shows_with!(LocalizedBox, always);

/// A column in which `ui.locale()` is `locale`, and text has its language and direction. So it is for the popups and
/// dialogs that are declared inside.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn invoice(customer: &Locale, due: &mut Date, ui: &mut Ui) {
///     localized(customer.clone()).show(ui, |ui| date_picker(due).show(ui));
/// }
/// ```
pub fn localized(locale: Locale) -> LocalizedBox {
    LocalizedBox { element: Element::new(), locale }
}

impl LocalizedBox {
    /// Declares the box with its content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let element = self.element.defaults(|e| speaking(e, &self.locale));
        element.show(ui, |ui| ui.with_shared(self.locale, content))
    }
}
