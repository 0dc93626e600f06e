//! The options of a control that chooses one, and what the program says about them.

use std::fmt::{Display, Write};

use tilepane_core::style::Align;
use tilepane_core::{BadNumber, Element, Interactive, Painted, Scalar, Styled, TextBuffer, Typeset, Ui};

use crate::Theme;

/// Something that the program says of an option. It is asked only when the answer is needed.
pub(crate) type Property<'a, T, R> = Option<Box<dyn Fn(&T) -> R + 'a>>;
type Heading<'a, T> = Box<dyn Fn(&T, &mut String) + 'a>;
/// Declares what stands in place of an option's text.
pub(crate) type Custom<'a, T> = Option<&'a mut dyn FnMut(&mut Ui, &T)>;

pub(crate) struct Options<'a, T, D> {
    pub(crate) items: Vec<(T, D)>,
    is_disabled: Property<'a, T, bool>,
    heading: Option<Heading<'a, T>>,
    /// Of a row in a list.
    pub(crate) height: Option<f32>,
    pub(crate) bad: BadNumber,
}

impl<T> Options<'_, T, TextBuffer> {
    pub(crate) fn formatted(items: impl IntoIterator<Item = (T, impl Display)>) -> Self {
        Self::new(items.into_iter().map(|(value, text)| (value, TextBuffer::new(text))))
    }
}

impl<'a, T, D> Options<'a, T, D> {
    pub(crate) fn new(items: impl IntoIterator<Item = (T, D)>) -> Self {
        let items = items.into_iter().collect();
        Self { items, is_disabled: None, heading: None, height: None, bad: BadNumber::default() }
    }

    pub(crate) fn disable(self, is_disabled: impl Fn(&T) -> bool + 'a) -> Self {
        Self { is_disabled: Some(Box::new(is_disabled)), ..self }
    }

    pub(crate) fn group_by<G: Display>(self, heading: impl Fn(&T) -> G + 'a) -> Self {
        Self { heading: Some(Box::new(move |value, out| _ = write!(out, "{}", heading(value)))), ..self }
    }

    #[track_caller]
    pub(crate) fn with_height(mut self, height: impl Scalar) -> Self {
        self.height = self.bad.check("option_height", height, 1.0..=1e4).or(self.height);
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn is_enabled(&self, index: usize) -> bool {
        let is_disabled = |value| self.is_disabled.as_ref().is_some_and(|test| test(value));
        self.items.get(index).is_some_and(|(value, _)| !is_disabled(value))
    }

    pub(crate) fn has_groups(&self) -> bool {
        self.heading.is_some()
    }

    pub(crate) fn write_heading(&self, value: &T, out: &mut String) {
        self.heading.iter().for_each(|heading| heading(value, out));
    }

    /// Moves each group to where its first option is, and gives every option's heading. It is for a few options.
    pub(crate) fn gather(&mut self) -> Vec<String> {
        let mut headings = vec![String::new(); self.len()];
        if self.has_groups() {
            self.items.iter().zip(&mut headings).for_each(|((value, _), out)| self.write_heading(value, out));
            let mut headed: Vec<_> = headings.iter().cloned().zip(self.items.drain(..)).collect();
            headed.sort_by_cached_key(|(own, _)| headings.iter().position(|heading| heading == own));
            (headings, self.items) = headed.into_iter().unzip();
        }
        headings
    }
}

impl<T: PartialEq, D> Options<'_, T, D> {
    pub(crate) fn position(&self, value: &T) -> Option<usize> {
        self.items.iter().position(|(option, _)| option == value)
    }

    /// Makes the option at `index` the value of the enclosing control.
    pub(crate) fn choose(mut self, ui: &mut Ui, value: &mut T, index: usize) {
        if self.is_enabled(index) && self.items[index].0 != *value {
            *value = self.items.swap_remove(index).0;
            ui.mark_changed();
        }
    }
}

/// Fills a row with a group's heading, or with a line if that is empty. A screen reader hears it with the options.
pub(crate) fn show_heading(ui: &mut Ui, theme: &Theme, row: Element, text: &str) {
    row.decorative().align_items(Align::Center).show(ui, |ui| {
        if text.is_empty() {
            Element::new().grow(1).border_top(1, theme.text.with_alpha(0.1)).show(ui, |_| ())
        } else {
            let text_box = Element::new().color(theme.muted_text).font_size(theme.font.caption - 1.0);
            text_box.font_weight(600).min_width(0).ellipsis().show_text(ui, text)
        }
    });
}
