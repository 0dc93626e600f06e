//! A tree's nodes, and the lines that show them.

use std::fmt::Display;
use std::rc::Rc;

use crate::Icon;

/// One node of a [`tree`](crate::tree). Its id is yours, and no other node may have it.
///
/// ```
/// # use tilepane_widgets::prelude::*;
/// let roots = vec![TreeNode::branch(1, "src").icon(Icon::Folder), TreeNode::leaf(2, "README.md")];
/// ```
#[derive(Clone, Debug)]
pub struct TreeNode<Id> {
    pub(super) id: Id,
    pub(super) name: String,
    pub(super) icon: Option<Icon>,
    pub(super) is_branch: bool,
}

impl<Id> TreeNode<Id> {
    /// A node without children.
    pub fn leaf(id: Id, name: impl Display) -> Self {
        Self { id, name: name.to_string(), icon: None, is_branch: false }
    }

    /// A node that can be opened. Its children are asked for then.
    pub fn branch(id: Id, name: impl Display) -> Self {
        Self { is_branch: true, ..Self::leaf(id, name) }
    }

    /// Puts an icon before the name.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Leaf,
    Closed,
    Open,
    /// Stands in for the children of the line's node.
    Loading,
}

#[derive(Clone)]
pub(super) struct Line<Id> {
    pub(super) siblings: Rc<[TreeNode<Id>]>,
    pub(super) position: usize,
    pub(super) level: usize,
    /// The line of the node that it is in.
    pub(super) parent: Option<usize>,
    pub(super) kind: LineKind,
}

impl<Id> Line<Id> {
    pub(super) fn node(&self) -> &TreeNode<Id> {
        &self.siblings[self.position]
    }
}

/// A line, and then those that it is in.
pub(super) fn lineage<Id>(lines: &[Line<Id>], line: Option<usize>) -> impl Iterator<Item = usize> {
    std::iter::successors(line, |&line| lines[line].parent)
}
