//! SVG's path data.

use glam::DVec2;
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use super::path::{COORDINATE_LIMIT, Path};

/// Why some text is not SVG path data.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the SVG path data: {0}")]
pub struct PathError(String);

impl Path {
    /// Reads the `d` attribute of an SVG path.
    ///
    /// ```
    /// # use tilepane_core::shape::Path;
    /// let tick = Path::from_svg("M4 12l5 5L20 6")?;
    /// assert_eq!(tick.segments().len(), 3);
    /// assert!(Path::from_svg("M4 12 ?").is_err());
    /// # Ok::<(), tilepane_core::shape::PathError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not path data, or has a number that is too large to draw.
    pub fn from_svg(data: &str) -> Result<Self, PathError> {
        let too_large = || PathError(format!("it has a number beyond {COORDINATE_LIMIT}"));
        // Turning a huge arc into curves would never end, so the numbers are checked first.
        for segment in PathParser::from(data) {
            let numbers = match segment.map_err(|error| PathError(error.to_string()))? {
                PathSegment::EllipticalArc { rx, ry, x, y, .. } => [rx, ry, x, y],
                PathSegment::MoveTo { x, y, .. }
                | PathSegment::LineTo { x, y, .. }
                | PathSegment::CurveTo { x, y, .. }
                | PathSegment::SmoothCurveTo { x, y, .. }
                | PathSegment::Quadratic { x, y, .. }
                | PathSegment::SmoothQuadratic { x, y, .. } => [x, y, x, y],
                PathSegment::HorizontalLineTo { x: along, .. }
                | PathSegment::VerticalLineTo { y: along, .. } => [along; 4],
                PathSegment::ClosePath { .. } => continue,
            };
            if numbers.iter().any(|number| number.abs() > f64::from(COORDINATE_LIMIT)) {
                return Err(too_large());
            }
        }
        let (mut path, at) = (Path::new(), |x, y| DVec2::new(x, y).as_vec2());
        for segment in SimplifyingPathParser::from(data).flatten() {
            match segment {
                SimplePathSegment::MoveTo { x, y } => path.move_to(at(x, y)),
                SimplePathSegment::LineTo { x, y } => path.line_to(at(x, y)),
                SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to(at(x1, y1), at(x, y)),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    path.cubic_to(at(x1, y1), at(x2, y2), at(x, y))
                }
                SimplePathSegment::ClosePath => path.close(),
            };
        }
        if path.skipped_points() { Err(too_large()) } else { Ok(path) }
    }
}
