//! What an audit reports.

use std::fmt;

use tilepane_core::geometry::Rect;
use tilepane_core::semantics;
use tilepane_core::style::Role;
use tilepane_core::tree::NodeId;

use super::subject::Subject;
use crate::identify::{naming, source};

/// What an [audit](crate::testing::Harness::audit) looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// Text whose contrast, as it is drawn, is under 4.5, or under 3 if it is large or an icon.
    Contrast,
    /// Text that a box or the window cuts off, where no scrolling reaches it.
    ClippedText,
    /// Characters that none of the fonts has.
    MissingGlyphs,
    /// A control that lies on another, or text that runs out of its box and onto other text.
    Overlap,
    /// A control under 24 pixels wide or high, with another too near.
    SmallTarget,
    /// A control or a picture that a screen reader has nothing to call.
    Unnamed,
    /// A control that can be clicked, but that the keyboard cannot get to.
    Unreachable,
}

/// One fault that an [audit](crate::testing::Harness::audit) found. It prints as one line, with `{}` or `{:?}`:
///
/// ```text
/// src/main.rs:12: Label “Saved” has a contrast of 2.16:1 (#AAAAAA on #F6F7F9), and needs 4.5:1
/// ```
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What kind of fault it is.
    pub kind: FindingKind,
    /// The widget's accessible name, or else its text. It may be empty.
    pub name: String,
    /// The widget's role.
    pub role: Role,
    /// The `file:line` at which the program declared the widget, or the built-in one that it is a part of.
    pub source: String,
    /// The widget's box in the window, in logical pixels. It lies outside if the widget is scrolled out of view.
    pub rect: Rect,
    /// The widget and what is wrong with it, with the figures that were measured.
    pub message: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.source, self.message)
    }
}

/// A failed `assert_eq!` prints this, and should read as well.
impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.kind)
    }
}

/// A finding, before its widget is named.
pub(super) struct Fault {
    kind: FindingKind,
    pub(super) node: NodeId,
    /// What follows the widget's title in a sentence.
    problem: String,
}

impl Fault {
    pub(super) fn new(kind: FindingKind, node: NodeId, problem: String) -> Self {
        Self { kind, node, problem }
    }

    pub(super) fn into_finding(self, subject: &Subject) -> Finding {
        let widget = if self.kind == FindingKind::Unnamed { self.node } else { subject.widget_of(self.node) };
        Finding {
            kind: self.kind,
            name: semantics::spoken_name(subject.tree, widget),
            role: subject.tree.nodes[widget].behavior.role,
            source: source_of(subject, self.node),
            rect: subject.rect(widget),
            message: format!("{} {}", title(subject, widget), self.problem),
        }
    }
}

/// The `file:line` of the innermost box around a node that the program declared.
pub(super) fn source_of(Subject { tree, .. }: &Subject, id: NodeId) -> String {
    let mut boxes = tree.ancestry(id).filter(|&id| tree.nodes[id].is_box());
    let site = boxes.find_map(|id| source::of(tree, id)).unwrap_or(tree.nodes[id].site());
    source::place(site.file(), site.line())
}

pub(super) fn title(Subject { tree, .. }: &Subject, id: NodeId) -> String {
    let (own, spoken) = (naming::title(tree, id).unwrap_or_default(), semantics::spoken_name(tree, id));
    let node = &tree.nodes[id];
    match node.text() {
        _ if !semantics::name(tree, id).is_empty() => own,
        _ if !spoken.is_empty() => format!("{own} “{}”", naming::shortened(&spoken)),
        Some(text)
            if semantics::is_icon(text.text())
                && !(node.is_control() && node.behavior.role != Role::Group) =>
        {
            "Icon".into()
        }
        _ => own,
    }
}

/// A length with at most one decimal.
pub(super) fn pixels(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}
