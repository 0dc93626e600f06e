//! Stands in for `data.rs` without the feature `locales`, so that every locale writes as the default one does.

use jiff::civil::{Date, Time, Weekday};
use tilepane_core::TextBuffer;

use super::notation::DateStyle;
use super::tag::Tag;

pub(super) struct Plurals;

impl Plurals {
    pub(super) const ENGLISH: Self = Self;

    pub(super) fn of(_: &Tag) -> Self {
        Self
    }

    pub(super) fn category(&self, count: u64) -> &'static str {
        if count == 1 { "one" } else { "other" }
    }
}

pub(super) fn number_writer(_: &Tag) -> Option<fn(&str) -> Option<String>> {
    None
}

pub(super) fn first_weekday(_: &Tag) -> Option<Weekday> {
    None
}

pub(super) fn numeric_date(_: &Tag, _: Date) -> Option<TextBuffer> {
    None
}

pub(super) enum Calendar {}

impl Calendar {
    pub(super) fn new(_: &Tag, _: Option<&Tag>) -> Option<Self> {
        None
    }

    pub(super) fn date(&self, _: Date, _: DateStyle) -> Option<TextBuffer> {
        match *self {}
    }

    pub(super) fn time(&self, _: Time, _: Option<u8>) -> Option<TextBuffer> {
        match *self {}
    }

    pub(super) fn initials(&self) -> Option<[String; 7]> {
        match *self {}
    }
}
