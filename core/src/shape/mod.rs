//! Outlines that a canvas fills and strokes.

mod dashes;
mod geometry;
mod outlines;
mod path;
mod stroke;
mod svg;

pub use geometry::{Coverage, FillRule, Geometry};
pub use outlines::{
    Outline, arc, circle, ellipse, line, polygon, polyline, ring, rounded_rect, sector, smooth,
};
pub(crate) use path::{COORDINATE_LIMIT, is_usable_point};
pub use path::{Path, Segment};
pub use stroke::{Cap, Join, Stroke};
pub use svg::PathError;
