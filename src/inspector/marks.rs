//! What the inspector lays over the window that it looks at.

use tilepane_core::Color;
use tilepane_core::geometry::{DeviceRect, Rect, Sides};
use tilepane_core::tree::NodeId;

use super::box_model::{BoxModel, COLORS};
use crate::driver::Driver;

const WASH: f32 = 0.4;
const OUTLINE: Color = Color::hex(0xd6409f);
const OUTLINE_PIXELS: i32 = 2;

pub(super) type Marks = Vec<(DeviceRect, Color)>;

/// The bounds in the window of part of a box.
fn in_window(subject: &Driver, id: NodeId, part: Rect) -> Option<DeviceRect> {
    let rect = subject.pipeline.placement.part_in_window(&subject.tree, id, part)?;
    let rect = rect.scaled(subject.tree.window.scale);
    Some(DeviceRect::snapped(rect.min.as_dvec2(), rect.max.as_dvec2()))
}

fn ring(outer: DeviceRect, inner: DeviceRect, color: Color) -> impl Iterator<Item = (DeviceRect, Color)> {
    outer.without(inner).into_iter().filter(|strip| !strip.is_empty()).map(move |strip| (strip, color))
}

/// A wash of the diagram's colours over a widget's margin, border, padding and content.
pub(super) fn box_model(subject: &Driver, id: Option<NodeId>) -> Marks {
    let Some((id, model)) = id.and_then(|id| Some((id, BoxModel::of(&subject.tree, id)?))) else {
        return Marks::new();
    };
    let edges = model.edges().map(|edge| in_window(subject, id, edge).unwrap_or(DeviceRect::EMPTY));
    let inner = |index: usize| edges.get(index + 1).copied().unwrap_or(DeviceRect::EMPTY);
    (0..edges.len())
        .flat_map(|index| ring(edges[index], inner(index), COLORS[index].with_alpha(WASH)))
        .collect()
}

/// A line just inside an area.
pub(super) fn outline(area: DeviceRect) -> Marks {
    ring(area, area.inset(Sides::all(OUTLINE_PIXELS)), OUTLINE).collect()
}

pub(super) fn widget_outline(subject: &Driver, id: Option<NodeId>) -> Marks {
    let area = id.and_then(|id| in_window(subject, id, BoxModel::of(&subject.tree, id)?.edges()[1]));
    area.map(outline).unwrap_or_default()
}
