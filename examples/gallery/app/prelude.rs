//! tilepane's prelude, with widgets that translate the text that they are made with. Other texts need [`tr`].

use std::fmt::Display;

pub(super) use tilepane::prelude::*;
use tilepane::widgets::{self as w, Choice, Toggle};

pub(super) use super::translation::tr;

macro_rules! with_text {
    ($($name:ident -> $widget:ty),*) => {$(
        pub(super) fn $name(text: impl Display) -> $widget {
            w::$name(tr(text))
        }
    )*};
}
with_text!(
    badge -> w::Badge, button -> w::Button, dialog -> w::Dialog, field -> w::Field, file_dialog -> w::FileDialog,
    heading -> w::Label, label -> w::Label, link -> w::Link, menu -> w::Menu, menu_item -> w::MenuItem<'static>,
    toast -> w::Toast, window -> w::Window
);

macro_rules! with_flag {
    ($($name:ident -> $widget:ty),*) => {$(
        pub(super) fn $name(value: &mut bool, text: impl Display) -> $widget {
            w::$name(value, tr(text))
        }
    )*};
}
with_flag!(checkbox -> Toggle<'_>, switch -> Toggle<'_>, menu_checkbox -> w::MenuItem<'_>);

macro_rules! with_options {
    ($($name:ident -> $widget:ty),*) => {$(
        pub(super) fn $name<T: PartialEq>(value: &mut T, options: impl IntoIterator<Item = (T, impl Display)>) -> $widget {
            w::$name(value, options.into_iter().map(|(value, text)| (value, tr(text).to_string())))
        }
    )*};
}
with_options!(
    radio_group -> Choice<'_, T>, segmented -> Choice<'_, T>, select -> w::Select<'_, T, String>, tabs -> w::Tabs<'_, T>
);

pub(super) fn collapsible<'a>(title: impl Display) -> w::Collapsible<'a> {
    w::collapsible(tr(title))
}

/// The letter that the translation of `marked` has after its `&`.
pub(super) fn letter(marked: &str) -> tilepane::Mnemonic {
    (&MarkedText::new(tr(marked))).into()
}
