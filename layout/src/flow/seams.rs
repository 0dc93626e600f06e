//! Hairlines: thin boxes and gaps, which are equally thick wherever they lie.
//!
//! Rounding both edges of a line would make it one pixel thick here and two there. So only one edge is rounded,
//! and the other is a border's thickness away. What touches that edge moves with it, and so no gap opens.

use tilepane_core::geometry::{line_pixels, snap};
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::tree::LayoutBox;

/// In logical pixels: the thickest box, and the widest gap between boxes, that is a line.
const THICKEST_LINE: f32 = 3.0;
const WIDEST_GAP: f32 = 1.0;
/// Edges that are nearer than this are one.
const TOLERANCE: f32 = 0.01;

fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() <= TOLERANCE
}

fn is_thin(length: f32) -> bool {
    length > 2.0 * TOLERANCE && length <= THICKEST_LINE + TOLERANCE
}

fn span(layout_box: &LayoutBox, axis: usize) -> [f32; 2] {
    [layout_box.offset[axis], layout_box.offset[axis] + layout_box.size[axis]]
}

/// An edge that lies a line's thickness from a rounded one.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Edge {
    /// In the containing block.
    from: f32,
    /// Negative towards the top or the left.
    thickness: f32,
}

/// The edges of one box that lines decide: for each axis, the near and the far one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Seams {
    edges: [[Option<Edge>; 2]; 2],
    pub(crate) is_line: bool,
}

/// Places along an axis, each with a value.
struct Places<T>(Vec<(f32, T)>);

impl<T: Copy> Places<T> {
    fn new(places: impl Iterator<Item = (f32, T)>) -> Self {
        let mut places: Vec<_> = places.collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(places)
    }

    fn at(&self, place: f32) -> Option<T> {
        let &(found, value) = self.0.get(self.0.partition_point(|(other, _)| *other < place - TOLERANCE))?;
        is_near(found, place).then_some(value)
    }
}

impl Seams {
    pub(crate) fn is_thin(size: Vec2) -> bool {
        is_thin(size.x) || is_thin(size.y)
    }

    /// Whether a box is all of the thickness of a thin one of this size.
    pub(crate) fn fills(layout_box: &LayoutBox, size: Vec2) -> bool {
        (0..2).any(|axis| is_thin(size[axis]) && is_near(layout_box.size[axis], size[axis]))
    }

    pub(crate) fn is_line_gap(gap: f32) -> bool {
        is_thin(gap) && gap <= WIDEST_GAP
    }

    /// Those of all the boxes in a containing block of this size.
    pub(crate) fn find(layout_boxes: &[LayoutBox], size: Vec2, gaps: [f32; 2]) -> Vec<Self> {
        let mut all = vec![Self::default(); layout_boxes.len()];
        for axis in 0..2 {
            let edges = |thin: bool, side: usize| {
                let lengths =
                    layout_boxes.iter().filter(|layout_box| layout_box.size[axis] > 2.0 * TOLERANCE);
                let boxes = lengths.filter(|layout_box| is_thin(layout_box.size[axis]) == thin);
                let own = (!thin).then_some([0.0, size[axis]][side]);
                Places::new(
                    boxes
                        .map(|layout_box| span(layout_box, axis)[side])
                        .chain(own)
                        .map(|place| (place, place)),
                )
            };
            let [thin, thick] = [true, false].map(|thin| [0, 1].map(|side| edges(thin, side)));
            // The edges that moved, for the near and for the far side of the boxes that touch them.
            let mut moved = [Vec::new(), Vec::new()];
            for (layout_box, seams) in
                layout_boxes.iter().zip(&mut all).filter(|(layout_box, _)| is_thin(layout_box.size[axis]))
            {
                let [start, end] = span(layout_box, axis);
                // Thin boxes side by side are a picture, and one that fills its container follows that.
                let is_in_run = thin[0].at(end).or(thin[1].at(start)).is_some();
                if is_in_run || (is_near(start, 0.0) && is_near(end, size[axis])) {
                    continue;
                }
                // It stays level with whatever it is lined up with.
                let (side, edge) = if thick[1].at(end).is_some() && thick[0].at(start).is_none() {
                    (0, Edge { from: end, thickness: -layout_box.size[axis] })
                } else {
                    (1, Edge { from: start, thickness: layout_box.size[axis] })
                };
                (seams.edges[axis][side], seams.is_line) = (Some(edge), true);
                moved[1 - side].push(([start, end][side], edge));
            }
            let moved = moved.map(|edges| Places::new(edges.into_iter()));
            for (layout_box, seams) in
                layout_boxes.iter().zip(&mut all).filter(|(layout_box, _)| !is_thin(layout_box.size[axis]))
            {
                let ([start, end], gap) = (span(layout_box, axis), gaps[axis]);
                let before_gap = thick[1].at(start - gap).filter(|_| Self::is_line_gap(gap));
                let near = moved[0].at(start).or(before_gap.map(|from| Edge { from, thickness: gap }));
                seams.edges[axis] = [near, moved[1].at(end)];
            }
        }
        all
    }
}

/// By how many pixels lines have moved the edges of a box, and so those of what lies flush inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Nudges([[i8; 2]; 2]);

impl Nudges {
    /// Those of a box inside this one, which has this `size` and whose interior starts at the unrounded pixel `origin`.
    pub(crate) fn of_child(
        self,
        size: Vec2,
        layout_box: &LayoutBox,
        seams: Seams,
        origin: DVec2,
        scale: f32,
    ) -> Self {
        Self([0, 1].map(|axis| {
            let rounded = |place: f32| snap(origin + f64::from(place) * f64::from(scale))[axis];
            let inherited = |place: f32| {
                let side = [0.0, size[axis]].into_iter().position(|edge| is_near(edge, place));
                side.map_or(0.0, |side| f64::from(self.0[axis][side]))
            };
            [0, 1].map(|side| {
                let place = span(layout_box, axis)[side];
                let nudge = seams.edges[axis][side].map_or(inherited(place), |Edge { from, thickness }| {
                    let line = f64::from(line_pixels(thickness.abs() * scale)).copysign(thickness.into());
                    rounded(from) + inherited(from) + line - rounded(place)
                });
                nudge as i8
            })
        }))
    }

    /// Of the top left corner, and of the bottom right one.
    pub(crate) fn corners(self) -> [DVec2; 2] {
        [0, 1].map(|side| DVec2::new(self.0[0][side].into(), self.0[1][side].into()))
    }
}
