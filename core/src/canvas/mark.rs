//! One shape with everything about it decided.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{Affine2, Vec2};
use smol_str::SmolStr;

use super::bulk::Bulk;
use crate::geometry::{Rect, SpaceRect, stretch};
use crate::shape::{Coverage, Geometry};
use crate::style::{Fill, Gradient, Shadow};
use crate::text::GlyphRun;
use crate::{Color, Image, Scalar};

/// A stroke is at least this wide to the pointer.
const THINNEST_TARGET: f32 = 5.0;

/// What a fill or a stroke is painted with: a [`Color`], or a [`Gradient`] over the bounds of its outline.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    /// One colour.
    Solid(Color),
    /// A gradient. Make one with `Ink::from`.
    Gradient(Arc<Fill>),
}

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl<N: Scalar, Stops: IntoIterator<Item = (N, Color)>> From<Gradient<Stops>> for Ink {
    fn from(gradient: Gradient<Stops>) -> Self {
        let mut fill = Fill { shape: gradient.shape, stops: Vec::new() };
        gradient.stops.into_iter().for_each(|(offset, color)| fill.push(offset.to_f32(), color));
        Self::Gradient(Arc::new(fill))
    }
}

/// Shaped text.
#[derive(Debug)]
pub struct Label {
    /// The text.
    pub text: SmolStr,
    /// Its font's weight.
    pub weight: u16,
    /// Those of its graphemes that no font has.
    pub missing: Vec<SmolStr>,
    /// Each with the left end of its baseline, from the corner of the text.
    pub runs: Vec<(Vec2, Arc<GlyphRun>)>,
    /// The size of its lines.
    pub size: Vec2,
    /// The bounds of its glyphs.
    pub ink: Rect,
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.size, &self.runs, &self.text) == (other.size, &other.runs, &other.text)
    }
}

/// What a [`Mark`] draws, in its own coordinates.
#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// An outline.
    Path {
        /// Its fill, and then its stroke.
        coats: [Option<(Arc<Geometry>, Ink)>; 2],
        /// Where their origin is.
        offset: Vec2,
        /// Whether an upright rectangle or line moves to whole pixels.
        crisp: bool,
    },
    /// Text at a corner, in a colour or else in that of its canvas.
    Text(Arc<Label>, Vec2, Option<Color>),
    /// A picture, stretched over a rectangle.
    Image(Image, Rect),
    /// Points or lines.
    Bulk(Bulk),
}

impl Body {
    /// Contains all that it draws, after a transform.
    pub fn bounds(&self, transform: Affine2) -> Rect {
        let bounds = match self {
            Self::Path { coats, offset, .. } => {
                let bounds = coats.iter().flatten().map(|(geometry, _)| geometry.bounds);
                bounds.fold(Rect::NOTHING, Rect::union).translated(*offset)
            }
            Self::Text(label, corner, _) => {
                label.ink.inflated(1.0).union(Rect::new(Vec2::ZERO, label.size)).translated(*corner)
            }
            Self::Image(_, rect) => *rect,
            // Points keep their form whatever the transform.
            Self::Bulk(bulk) => {
                return bulk
                    .hull()
                    .transformed(transform)
                    .inflated(bulk.size * magnification(transform) / 2.0);
            }
        };
        bounds.transformed(transform)
    }
}

pub(crate) fn magnification(transform: Affine2) -> f32 {
    stretch(transform.matrix2.as_dmat2()) as f32
}

/// Marks that are drawn on a surface of their own, and then faded or cut as one.
#[derive(Debug, PartialEq)]
pub struct Group {
    /// Tells it from its neighbours.
    pub id: u64,
    /// The group around it.
    pub parent: Option<Arc<Group>>,
    /// How many are around it.
    pub depth: usize,
    /// What it is multiplied by.
    pub opacity: f32,
    /// What it is cut to, with the transform from there to the canvas.
    pub clip: Option<(Arc<Geometry>, Affine2)>,
}

/// A shape in a canvas. Marks that are equal draw the same pixels. All its numbers are finite.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// Contains all that it draws, in the canvas.
    pub bounds: Rect,
    /// What it draws.
    pub body: Body,
    /// From its own coordinates to the canvas.
    pub transform: Affine2,
    /// What it is multiplied by.
    pub opacity: f32,
    /// What it casts, in the canvas's pixels.
    pub shadow: Option<Shadow>,
    /// What it is cut to, in the canvas.
    pub clip: Rect,
    /// The innermost group that it is in.
    pub group: Option<Arc<Group>>,
}

impl Mark {
    #[inline]
    fn groups(&self) -> impl Iterator<Item = &Group> {
        std::iter::successors(self.group.as_deref(), |group| group.parent.as_deref())
    }

    /// The group that it is in at a depth.
    #[inline]
    pub fn group_at(&self, depth: usize) -> Option<&Group> {
        self.groups().find(|group| group.depth == depth)
    }

    /// The pixels that it can touch, at `scale` of them to the logical one.
    #[inline]
    pub fn pixels(&self, scale: f32) -> SpaceRect {
        let clip = self.clip.scaled(scale);
        SpaceRect::around_rect(self.bounds.scaled(scale).inflated(1.0))
            .intersection(SpaceRect::snapped(clip.min.as_dvec2(), clip.max.as_dvec2()))
    }

    /// Contains every point that can [hit](Self::hit) it.
    pub(crate) fn target(&self, margin: f32) -> Rect {
        self.bounds.inflated(margin.max(THINNEST_TARGET / 2.0)).intersection(self.clip)
    }

    /// The item at a point of the canvas, or within `margin` of it. Any but a bulk mark has only item 0.
    pub(crate) fn hit(&self, point: Vec2, margin: f32) -> Option<usize> {
        let into = |transform: Affine2| transform.inverse().transform_point2(point);
        let is_cut =
            |(geometry, transform): &(Arc<Geometry>, Affine2)| !geometry.contains(into(*transform), 0.0);
        if !self.clip.contains(point) || self.groups().any(|group| group.clip.as_ref().is_some_and(is_cut)) {
            return None;
        }
        let (local, zoom) = (into(self.transform), magnification(self.transform));
        let is_hit = match &self.body {
            Body::Path { coats, offset, .. } => coats.iter().flatten().any(|(geometry, _)| {
                let widening = match geometry.coverage {
                    Coverage::Stroke(stroke) => (THINNEST_TARGET - stroke.width * zoom) / 2.0,
                    Coverage::Fill(_) => 0.0,
                };
                geometry.contains(local - offset, margin.max(widening) / zoom)
            }),
            Body::Text(label, corner, _) => {
                Rect::from_origin_size(*corner, label.size).inflated(margin / zoom).contains(local)
            }
            Body::Image(_, rect) => rect.inflated(margin / zoom).contains(local),
            Body::Bulk(bulk) => {
                let size = bulk.size * zoom;
                return bulk.item_at(
                    point,
                    self.transform.as_daffine2(),
                    size,
                    margin.max((THINNEST_TARGET - size) / 2.0),
                );
            }
        };
        is_hit.then_some(0)
    }
}

/// A mark as a key that stands for its whole value.
#[derive(Clone, Copy, PartialEq)]
pub struct ByValue<'a>(pub &'a Mark);

impl Eq for ByValue<'_> {}

impl Hash for ByValue<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Rect { min, max } = self.0.bounds;
        [min.x, min.y, max.x, max.y, self.0.opacity].map(f32::to_bits).hash(state);
    }
}

/// Marks from back to front. Clones share them, and compare equal only to each other.
#[derive(Clone, Debug)]
pub struct Marks {
    all: Arc<[Mark]>,
    bounds: Rect,
}

impl Marks {
    /// The marks.
    pub fn as_slice(&self) -> &[Mark] {
        &self.all
    }

    /// Contains the [pixels](Mark::pixels) of them all.
    pub fn pixels(&self, scale: f32) -> SpaceRect {
        SpaceRect::around_rect(self.bounds.scaled(scale).inflated(1.0))
    }
}

impl Default for Marks {
    fn default() -> Self {
        Self { all: Arc::default(), bounds: Rect::NOTHING }
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        let all: Arc<[Mark]> = marks.into_iter().collect();
        Self { bounds: all.iter().map(|mark| mark.bounds).fold(Rect::NOTHING, Rect::union), all }
    }
}

impl PartialEq for Marks {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.all, &other.all)
    }
}
