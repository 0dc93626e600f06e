//! The saved form of a layout: a version, and a flat list in which each split comes before its two parts.
//! Being flat, it cannot exhaust the stack of any format's parser.

use std::hash::Hash;

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tilepane_core::geometry::Axis;

use super::layout::DockLayout;
use super::node::{DEEPEST, EVEN, Group, Node};

const VERSION: u64 = 1;

/// The version's name sorts first, so that it is read first even after a tool has sorted the keys.
#[derive(Serialize, Deserialize)]
#[serde(rename = "DockLayout", expecting = "a dock layout")]
struct Saved<P> {
    #[serde(deserialize_with = "known_version")]
    dock_version: u64,
    nodes: Vec<Entry<P>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry<P> {
    Beside {
        #[serde(default, deserialize_with = "any_share")]
        share: Option<f32>,
    },
    Above {
        #[serde(default, deserialize_with = "any_share")]
        share: Option<f32>,
    },
    Tabs {
        #[serde(default = "Vec::new")]
        panels: Vec<P>,
        shown: Option<i64>,
    },
}

/// A parser of text may refuse a number that is too large for an `f32`, and that would lose the whole layout.
fn any_share<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f32>, D::Error> {
    if !deserializer.is_human_readable() {
        return Option::deserialize(deserializer);
    }
    Ok(Option::<f64>::deserialize(deserializer)?.map(|share| share as f32))
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    tilepane_core::check_version(deserializer, "the dock layout", VERSION)
}

/// An id that the program may no longer have, such as a variant that has left its enum.
#[derive(Deserialize)]
#[serde(untagged)]
enum Id<P> {
    Known(P),
    Unknown(IgnoredAny),
}

impl<P> Id<P> {
    fn known(self) -> Option<P> {
        if let Self::Known(panel) = self { Some(panel) } else { None }
    }
}

fn flatten<'a, P>(node: &'a Node<P>, entries: &mut Vec<Entry<&'a P>>) {
    match node {
        Node::Group(Group { panels, shown }) => {
            entries.push(Entry::Tabs { panels: panels.iter().collect(), shown: Some(*shown as i64) });
        }
        Node::Split(axis, share, parts) => {
            let share = Some(*share);
            entries.push(if *axis == Axis::X { Entry::Beside { share } } else { Entry::Above { share } });
            parts.iter().for_each(|part| flatten(part, entries));
        }
    }
}

/// Reads one node with its parts. Those that the list ends without are empty.
fn build<I, P>(
    entries: &mut impl Iterator<Item = Entry<I>>,
    known: fn(I) -> Option<P>,
    depth: usize,
) -> Result<Node<P>, String> {
    let (axis, share) = match entries.next() {
        None => return Ok(Node::default()),
        Some(Entry::Beside { share }) => (Axis::X, share),
        Some(Entry::Above { share }) => (Axis::Y, share),
        Some(Entry::Tabs { panels, shown }) => {
            let panels: Vec<Option<P>> = panels.into_iter().map(known).collect();
            let shown =
                shown.and_then(|shown| panels.get(..usize::try_from(shown).ok()?)).unwrap_or_default();
            let shown = shown.iter().flatten().count();
            return Ok(Node::Group(Group { panels: panels.into_iter().flatten().collect(), shown }));
        }
    };
    if depth == DEEPEST {
        return Err(format!("the dock layout nests more than {DEEPEST} splits, so it is damaged"));
    }
    let parts = [build(entries, known, depth + 1)?, build(entries, known, depth + 1)?];
    Ok(Node::Split(axis, share.unwrap_or(EVEN), Box::new(parts)))
}

fn restore<I, P: Clone + Eq + Hash>(
    saved: Saved<I>,
    known: fn(I) -> Option<P>,
) -> Result<DockLayout<P>, String> {
    let mut entries = saved.nodes.into_iter();
    let mut root = build(&mut entries, known, 0)?;
    // Groups that no split has room for join the last one.
    let spare =
        entries.flat_map(|entry| if let Entry::Tabs { panels, .. } = entry { panels } else { Vec::new() });
    if let Some(last) = root.groups_mut().last() {
        last.panels.extend(spare.filter_map(known));
    }
    Ok(DockLayout::mended(root))
}

impl<P: Serialize> Serialize for DockLayout<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut nodes = Vec::new();
        flatten(&self.root, &mut nodes);
        Saved { dock_version: VERSION, nodes }.serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de> + Clone + Eq + Hash> Deserialize<'de> for DockLayout<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A binary format does not say where a value ends, so it cannot pass over one.
        let restored = if deserializer.is_human_readable() {
            restore(Saved::deserialize(deserializer)?, Id::known)
        } else {
            restore(Saved::deserialize(deserializer)?, Some)
        };
        restored.map_err(D::Error::custom)
    }
}
