//! What nodes and layers are called in the inspector and in tests, and which node a point means.

use tilepane_core::glam::Vec2;
use tilepane_core::route::HitTest;
use tilepane_core::semantics;
use tilepane_core::style::{Direction, Role};
use tilepane_core::tree::{Content, Node, NodeId, Tree};
use tilepane_render::LayerReason;

use super::source;
use crate::driver::Driver;

/// A name is cut after this many characters, since a label can hold a book.
const LONGEST_NAME: usize = 60;
/// How many nodes of a box are searched for a name.
const FURTHEST_SEARCH: usize = 16;

/// The innermost box at a point that the program itself declared, so that a button is picked and not its text.
pub(crate) fn widget_at(subject: &Driver, point: Vec2) -> Option<NodeId> {
    let tree = &subject.tree;
    let hit = subject.pipeline.placement.hit(tree, point)?.node;
    let is_programs = |&id: &NodeId| tree.nodes[id].is_box() && source::of(tree, id).is_some();
    tree.ancestry(hit).find(is_programs).or(Some(hit))
}

/// Its role, or else what it shows or how it lays its children out.
fn kind(node: &Node) -> String {
    let kind = match (&node.content, node.layout.direction) {
        _ if node.behavior.role != Role::Group => return format!("{:?}", node.behavior.role),
        _ if node.is_shape() => "Shape",
        (Content::Text(_), _) => "Text",
        (Content::Image(..) | Content::Texture(_) | Content::Frames(..), _) => "Picture",
        (Content::Canvas(_), _) => "Canvas",
        (Content::Empty, _) if node.children.is_empty() => "Box",
        (Content::Empty, Direction::Row) => "Row",
        (Content::Empty, Direction::Column) => "Column",
        (Content::Empty, Direction::Grid) => "Grid",
    };
    kind.to_owned()
}

/// The text on one line, and no longer than a row can show.
pub(crate) fn shortened(text: &str) -> String {
    let mut characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = characters.by_ref().take(LONGEST_NAME).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// Its kind, and its name in quotes. `None` once it has died.
pub(crate) fn title(tree: &Tree, id: NodeId) -> Option<String> {
    let (kind, name) = (kind(tree.nodes.get(id)?), shortened(&semantics::name(tree, id)));
    Some(if name.is_empty() { kind } else { format!("{kind} “{name}”") })
}

/// The same, but one without a name goes by the first that is inside it.
pub(crate) fn outline_title(tree: &Tree, id: NodeId) -> Option<String> {
    let title = title(tree, id)?;
    let mut names = tree.subtree(id).take(FURTHEST_SEARCH).map(|id| (id, semantics::name(tree, id)));
    let inner = names.find(|(_, name)| !name.is_empty());
    match inner.filter(|&(named, _)| named != id && Some(id) != tree.root()) {
        Some((_, name)) => Some(format!("{title} · {}", shortened(&name))),
        None => Some(title),
    }
}

/// The same, but one without a name also says what it is in.
pub(crate) fn full_title(tree: &Tree, id: NodeId) -> Option<String> {
    let is_named = |&id: &NodeId| !semantics::name(tree, id).is_empty();
    match tree.ancestry(id).find(is_named).filter(|&named| named != id) {
        Some(outer) => Some(format!("{} in {}", title(tree, id)?, title(tree, outer)?)),
        None => title(tree, id),
    }
}

/// A layer goes by what it moves with.
pub(crate) fn layer_title(tree: &Tree, owner: Option<NodeId>) -> String {
    owner.and_then(|owner| full_title(tree, owner)).unwrap_or_else(|| "Window".into())
}

pub(crate) fn reason_name(reason: LayerReason) -> String {
    if reason == LayerReason::ThreeD { "3D".into() } else { format!("{reason:?}") }
}
