//! Works out the rectangles of a layout. They are measured from the top, and from where a row starts.

use tilepane_core::Styled;
use tilepane_core::geometry::{Axis, Rect};
use tilepane_core::glam::Vec2;

use super::node::{Group, Node};
use crate::structure::splitter::divider::{LINE, REACH, Room};

const SMALLEST_GROUP: Vec2 = Vec2::new(120.0, 80.0);

pub(super) enum Piece<'a, P> {
    Group(&'a mut Group<P>),
    Divider { axis: Axis, room: Room, share: &'a mut f32 },
}

/// The pieces in reading order, each with its rectangle.
pub(super) fn arrange<P>(node: &mut Node<P>, area: Rect) -> Vec<(Rect, Piece<'_, P>)> {
    match node {
        Node::Group(group) => vec![(area, Piece::Group(group))],
        Node::Split(axis, share, parts) => {
            let along = axis.index();
            let least = parts.each_ref().map(|part| least_size(part)[along]);
            let room = Room { length: (area.size()[along] - LINE).max(0.0), least };
            let line = area.min[along] + (room.length * room.limit(*share)).round();
            let between = |min: f32, max: f32| {
                let mut part = area;
                (part.min[along], part.max[along]) = (min, max.max(min));
                part
            };
            let [first, second] = &mut **parts;
            let mut pieces = arrange(first, between(area.min[along], line));
            pieces.push((
                between(line - REACH, line + LINE + REACH),
                Piece::Divider { axis: *axis, room, share },
            ));
            pieces.extend(arrange(second, between(line + LINE, area.max[along])));
            pieces
        }
    }
}

fn least_size<P>(node: &Node<P>) -> Vec2 {
    let Node::Split(axis, _, parts) = node else { return SMALLEST_GROUP };
    let [first, second] = parts.each_ref().map(least_size);
    let mut size = first.max(second);
    size[axis.index()] = (first + second)[axis.index()] + LINE;
    size
}

/// The rectangles of a group's tabs and of its panels.
pub(super) fn strip_and_body(group: Rect, strip_height: f32) -> [Rect; 2] {
    let line = group.max.y.min(group.min.y + strip_height);
    [Rect::new(group.min, group.max.with_y(line)), Rect::new(group.min.with_y(line), group.max)]
}

pub(super) fn placed<W: Styled>(widget: W, rect: Rect) -> W {
    widget.absolute().inset_start(rect.min.x).top(rect.min.y).size(rect.width(), rect.height())
}
