//! Selected text as one string, in reading order. Rows that are only tried out have no style, so it goes by what
//! nodes declare.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Place;
use crate::style::{Behavior, BehaviorFlags, Direction, LayoutStyle, Role, States, resolve};
use crate::text::spreadsheet_field;
use crate::tree::{Node, NodeId, Tree};

/// The text of rows that are not built, by their scroller and the child that they follow.
pub(super) type UnbuiltText = FxHashMap<(NodeId, Option<NodeId>), String>;

/// What reading needs of a box's style.
#[derive(Clone, Copy, Default)]
struct Shape {
    selectable: Option<bool>,
    role: Role,
    is_cell: bool,
    /// Whether it is a cell of a table of data, rather than of one in a document.
    is_field: bool,
    direction: Direction,
    columns: usize,
}

impl Shape {
    fn of(node: &Node) -> Self {
        let new = |behavior: &Behavior, layout: &LayoutStyle| Self {
            selectable: behavior.selectability(),
            is_cell: matches!(behavior.role, Role::Cell | Role::ColumnHeader),
            role: behavior.role,
            is_field: behavior.role == Role::Cell && behavior.has(BehaviorFlags::ROW),
            direction: layout.direction,
            columns: layout.tracks[0].len(),
        };
        if node.is_styled {
            return new(&node.behavior, &node.layout);
        }
        let style =
            resolve(node.declarations.all(), States::empty(), *node.text_style, node.passed_down.color);
        new(&style.behavior, &style.layout)
    }
}

/// A box whose children are being read.
#[derive(Default)]
struct Container {
    shape: Shape,
    is_selectable: bool,
    /// How many texts had been written before it.
    written: usize,
    /// How many of its boxes have been passed, and the bottom of the last.
    boxes: usize,
    bottom: f32,
    /// Whether a grid has begun a row since its last text.
    has_new_row: bool,
}

impl Container {
    /// What parts the text of its next box from what is before it.
    fn separator(&mut self, node: &Node, shape: Shape) -> char {
        let layout_box = node.layout_box;
        self.has_new_row |= match layout_box.container {
            Some(_) => layout_box.offset.y >= self.bottom - 0.5,
            None => self.boxes.is_multiple_of(self.shape.columns.max(1)),
        };
        (self.boxes, self.bottom) = (self.boxes + 1, layout_box.offset.y + layout_box.size.y);
        match self.shape.direction {
            Direction::Grid if !self.has_new_row => '\t',
            Direction::Row if shape.is_cell => '\t',
            Direction::Row => ' ',
            _ => '\n',
        }
    }
}

/// An end of the selection, with the way down to it from the node that is being read.
type Limit<'a> = Option<(Place, &'a [NodeId])>;

pub(super) struct Reader<'a> {
    tree: &'a Tree,
    unbuilt: &'a mut UnbuiltText,
    text: &'a mut String,
    /// How many texts have been written, empty ones too.
    written: usize,
    separator: Option<char>,
    /// Present inside a field: where its text starts, once it has any.
    field: Option<Option<usize>>,
}

impl<'a> Reader<'a> {
    /// Stands for an inline widget.
    pub(super) const OBJECT: char = '\u{fffc}';

    pub(super) fn role(node: &Node) -> Role {
        Shape::of(node).role
    }

    /// What a node says of whether its text is selectable.
    pub(super) fn selectability(node: &Node) -> Option<bool> {
        Shape::of(node).selectable
    }

    /// Adds to `text` what lies between two places in `root`, after `separator`. Says whether there was any.
    pub(super) fn read(
        tree: &'a Tree,
        (root, is_selectable): (NodeId, bool),
        span: [Place; 2],
        unbuilt: &'a mut UnbuiltText,
        (text, separator): (&'a mut String, Option<char>),
    ) -> bool {
        let ways = span.map(|end| tree.ancestry(end.node).take_while(|&id| id != root).collect::<Vec<_>>());
        let mut reader = Self { tree, unbuilt, text, written: 0, separator, field: None };
        let mut around = Container { is_selectable, ..Container::default() };
        reader.visit(root, &mut around, [0, 1].map(|end| Some((span[end], &ways[end][..]))));
        reader.written > 0
    }

    fn write(&mut self, part: &str) {
        let is_apart = || {
            let is_inked = |c: Option<char>| c.is_some_and(|c| !c.is_whitespace());
            !(is_inked(self.text.chars().next_back()) && is_inked(part.chars().next()))
        };
        let separator = self.separator.filter(|&separator| separator != ' ' || !is_apart());
        self.text.extend(separator);
        if let Some(start) = &mut self.field {
            start.get_or_insert(self.text.len());
        }
        self.text.extend(part.split(Self::OBJECT));
        (self.written, self.separator) = (self.written + 1, None);
    }

    fn visit(&mut self, id: NodeId, around: &mut Container, limits: [Limit; 2]) {
        let node = &self.tree.nodes[id];
        if !node.is_box() {
            return self.visit_children(id, around, limits);
        }
        let (shape, written) = (Shape::of(node), self.written);
        let separator = around.separator(node, shape);
        if written > around.written {
            self.separator = Some(separator);
        }
        // Text that is selected within one cell is only text.
        let is_field = shape.is_field && self.field.is_none() && limits.iter().any(Option::is_none);
        if is_field {
            self.field = Some(None);
        }
        let is_selectable = shape.selectable.unwrap_or(around.is_selectable);
        if let Some(text) = node.prose().filter(|_| is_selectable).map(|text| text.text()) {
            let offset = |(place, way): (Place, &[NodeId])| {
                if way.is_empty() { place.offset_in(text) } else { text.len() }
            };
            let part = &text[limits[0].map_or(0, offset)..limits[1].map_or(text.len(), offset)];
            // An end that only touches a text adds no line.
            if !part.is_empty() || text.is_empty() {
                self.write(part);
            }
        }
        self.visit_children(
            id,
            &mut Container { shape, is_selectable, written, ..Container::default() },
            limits,
        );
        let is_whole = limits.iter().all(Option::is_none);
        if shape.is_cell && is_selectable && is_whole && self.written == written && !self.is_opted_out(node) {
            self.write("");
        }
        if let Some(Some(start)) = self.field.take_if(|_| is_field)
            && let Cow::Owned(field) = spreadsheet_field(&self.text[start..])
        {
            self.text.replace_range(start.., &field);
        }
        around.has_new_row &= self.written == written;
    }

    /// Whether a cell holds only what cannot be selected, such as a line number. Its column is then left out.
    fn is_opted_out(&self, cell: &Node) -> bool {
        let is_out = |&id: &NodeId| Self::selectability(&self.tree.nodes[id]) == Some(false);
        !cell.children.is_empty() && cell.children.iter().all(is_out)
    }

    fn visit_children(&mut self, id: NodeId, container: &mut Container, limits: [Limit; 2]) {
        let (tree, children) = (self.tree, &self.tree.nodes[id].children);
        let index = |(place, way): (Place, &[NodeId]), is_past: bool| match way.last() {
            Some(&child) => tree.nodes[child].index as usize + usize::from(is_past),
            None if place.is_end() => children.len(),
            None => 0,
        };
        let first = limits[0].map_or(0, |limit| index(limit, false));
        let range = first..limits[1].map_or(children.len(), |limit| index(limit, true));
        if first == 0 {
            self.write_unbuilt((id, None), container);
        } else if container.shape.direction == Direction::Grid {
            container.boxes += children.iter().take(first).filter(|&&id| tree.nodes[id].is_box()).count();
        }
        for &child in children.get(range).unwrap_or_default() {
            if !tree.nodes[child].is_aside() {
                let inner = limits.map(|limit| {
                    let (place, way) = limit?;
                    Some((place, way.strip_suffix(&[child])?))
                });
                self.visit(child, container, inner);
            }
            self.write_unbuilt((id, Some(child)), container);
        }
    }

    fn write_unbuilt(&mut self, key: (NodeId, Option<NodeId>), container: &Container) {
        if let Some(rows) = (!self.unbuilt.is_empty()).then(|| self.unbuilt.remove(&key)).flatten() {
            if self.written > container.written {
                self.separator = Some('\n');
            }
            self.write(&rows);
        }
    }
}
