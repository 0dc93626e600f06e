//! One reason why a picture differs from its baseline.

use std::fmt;

use tilepane_core::geometry::{DeviceRect, Rect};

/// The `widget` of a cause that is a token of the theme.
pub(super) const THEME: &str = "Theme";
pub(super) const ADDED: &str = "added";
pub(super) const REMOVED: &str = "removed";
/// The `property` of a widget of which nothing is known but that its pixels differ.
pub(super) const PIXELS: &str = "pixels";

/// How many characters of a value are shown, and how many of them come before the first that differs.
const LONGEST_VALUE: usize = 60;
const CONTEXT: usize = 16;

/// A change that made a snapshot fail. It displays as one line, such as
/// `Button “Save” at src/form.rs:22: radius 6 → 12`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cause {
    /// The widget's kind and name, or `Theme`.
    pub widget: String,
    /// Where the program declares it today, as `file:line`. For a removed widget, that of the box that held it. For a
    /// token, that of its `themed` box, unless it is the window's.
    pub location: Option<String>,
    /// The style, content, state or token that changed. Or else `added`, `removed`, or `pixels` if all that is
    /// known is that the widget lies under pixels that differ.
    pub property: String,
    /// The value in the baseline. For a removed widget, the box that held it.
    pub old: String,
    /// The value now.
    pub new: String,
    /// Where it is, in pixels of the new picture. A removed widget has its place in the baseline.
    pub rect: Rect,
    /// How many widgets from that line changed in the same way.
    pub count: usize,
}

impl Cause {
    pub(super) fn new(widget: String, location: Option<String>, property: &str, rect: DeviceRect) -> Self {
        let (property, old, new) = (property.to_owned(), String::new(), String::new());
        Self { widget, location, property, old, new, rect: rect.to_rect(), count: 1 }
    }

    pub(super) fn with_values(self, old: impl ToString, new: impl ToString) -> Self {
        Self { old: old.to_string(), new: new.to_string(), ..self }
    }

    pub(super) fn is_token(&self) -> bool {
        self.widget == THEME
    }
}

/// Long values are cut down to where they differ.
fn excerpts(values: [&str; 2]) -> [String; 2] {
    let is_long = values.iter().any(|value| value.chars().count() > LONGEST_VALUE);
    let shared = values[0].chars().zip(values[1].chars()).take_while(|(a, b)| a == b).count();
    let skipped = if is_long { shared.saturating_sub(CONTEXT) } else { 0 };
    values.map(|value| {
        let mut rest = value.chars().skip(skipped);
        let shown: String = rest.by_ref().take(LONGEST_VALUE).collect();
        format!("{}{shown}{}", if skipped > 0 { "…" } else { "" }, rest.next().map_or("", |_| "…"))
    })
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { widget, location, property, old, new, count, .. } = self;
        let place = location.as_ref().map(|location| format!(" at {location}")).unwrap_or_default();
        let others = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        match property.as_str() {
            REMOVED => write!(f, "{widget}{others}: removed from {old}{place}"),
            PIXELS => write!(f, "{widget}{others}{place}: under the pixels that differ"),
            _ if old == new => write!(f, "{widget}{others}{place}: {property}"),
            _ => {
                let [old, new] = excerpts([old, new]);
                write!(f, "{widget}{others}{place}: {property} {old} → {new}")
            }
        }
    }
}

/// Makes one cause of those that are the same change to widgets from one line, such as the rows of a list.
pub(super) fn merged(causes: impl IntoIterator<Item = Cause>) -> Vec<Cause> {
    let mut kept: Vec<Cause> = Vec::new();
    let mut places = rustc_hash::FxHashMap::default();
    for cause in causes {
        let kind = cause.widget.split(' ').next().unwrap_or_default();
        let key = [
            kind,
            cause.location.as_deref().unwrap_or(&cause.widget),
            &cause.property,
            &cause.old,
            &cause.new,
        ];
        let place = *places.entry(key.map(str::to_owned)).or_insert(kept.len());
        match kept.get_mut(place) {
            Some(first) => (first.count, first.rect) = (first.count + 1, first.rect.union(cause.rect)),
            None => kept.push(cause),
        }
    }
    kept
}
