//! What a test did, kept as values and put into words only for a trace.

use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::{Chord, InputEvent, Key, Mods, PointerButton};
use tilepane_core::route;
use tilepane_core::semantics::Request;
use tilepane_core::tree::NodeId;

use super::secrets::MASK;
use crate::decimals::rounded;

/// A text is cut after this many bytes.
const LONGEST_TEXT: usize = 200;

pub(in crate::testing) struct Action {
    /// The description, in which `{widget}` stands for the target and `{}` for the detail.
    pub(in crate::testing) pattern: &'static str,
    pub(in crate::testing) target: Option<NodeId>,
    pub(in crate::testing) detail: Detail,
}

pub(in crate::testing) enum Detail {
    None,
    /// Text that may go into a password.
    Typed(String),
    Name(String),
    Chord(Chord),
    Mods(Mods),
    Button(PointerButton),
    Vector(Vec2),
    Number(f32),
    Duration(Duration),
    Widget(NodeId),
    /// The first of so many.
    Events(InputEvent, usize),
    Assist(route::Action),
}

pub(super) fn start_of(text: &str) -> String {
    let end = text.floor_char_boundary(LONGEST_TEXT);
    if end == text.len() { text.to_owned() } else { format!("{}…", &text[..end]) }
}

impl Detail {
    pub(in crate::testing) fn typed(text: &str) -> Self {
        Self::Typed(start_of(text))
    }

    pub(in crate::testing) fn name(text: &str) -> Self {
        Self::Name(start_of(text))
    }

    /// Whether it can put characters into an input.
    pub(super) fn may_type(&self) -> bool {
        match self {
            Self::Typed(_) | Self::Events(..) => true,
            Self::Assist(route::Action::Request(request)) => {
                matches!(request, Request::Insert(_) | Request::SetText(_) | Request::Compose { .. })
            }
            Self::Chord(Chord { mods, key: Key::Char(_) }) => (*mods - Mods::SHIFT).is_empty(),
            _ => false,
        }
    }
}

impl Action {
    /// `title` names a widget.
    pub(super) fn describe(&self, is_secret: bool, title: impl Fn(NodeId) -> String) -> String {
        let detail = match &self.detail {
            _ if is_secret => MASK.to_owned(),
            Detail::None => String::new(),
            Detail::Typed(text) | Detail::Name(text) => {
                format!("“{}”", text.replace('\n', "\\n").replace('\t', "\\t"))
            }
            Detail::Chord(chord) => chord.to_string(),
            Detail::Mods(mods) => {
                let names: Vec<_> = mods
                    .iter_names()
                    .map(|(name, _)| name[..1].to_owned() + &name[1..].to_lowercase())
                    .collect();
                names.join("+")
            }
            Detail::Button(button) => format!("{button:?}").to_lowercase(),
            Detail::Vector(vector) => format!("{}, {}", rounded(vector.x), rounded(vector.y)),
            Detail::Number(number) => rounded(*number).to_string(),
            Detail::Duration(duration) => format!("{duration:?}"),
            Detail::Widget(node) => title(*node),
            Detail::Events(first, 1) => start_of(&format!("{first:?}")),
            Detail::Events(first, count) => {
                format!("{} and {} more", start_of(&format!("{first:?}")), count - 1)
            }
            Detail::Assist(action) => start_of(&format!("{action:?}")),
        };
        // A name or a detail may itself have braces in it.
        let parts: Vec<_> = self.pattern.split("{widget}").map(|part| part.replace("{}", &detail)).collect();
        parts.join(&self.target.map(title).unwrap_or_default())
    }
}
