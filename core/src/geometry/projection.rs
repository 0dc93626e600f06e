//! Transforms of the plane, with perspective.

use glam::{DMat2, DMat3, DMat4, DVec2, Vec4Swizzles};

/// What a 3D transform does to the plane z = 0, as seen on the screen.
pub fn flatten(matrix: &DMat4) -> DMat3 {
    DMat3::from_cols(matrix.x_axis.xyw(), matrix.y_axis.xyw(), matrix.w_axis.xyw())
}

/// Where a projective matrix takes a point. It is NaN if that is behind the eye.
pub fn project(matrix: &DMat3, point: DVec2) -> DVec2 {
    let moved = *matrix * point.extend(1.0);
    if moved.z > 0.0 { moved.truncate() / moved.z } else { DVec2::NAN }
}

/// The inverse, or a matrix that puts everything behind the eye if there is none.
pub fn invert(matrix: &DMat3) -> DMat3 {
    if matrix.determinant().abs() > 1e-12 { matrix.inverse() } else { DMat3::ZERO }
}

/// The bounds, after `matrix`, of the part of the box from `min` to `max` that is in front of the eye.
pub fn transformed_bounds(matrix: &DMat3, min: DVec2, max: DVec2) -> (DVec2, DVec2) {
    const NEAREST: f64 = 1e-7;
    let corners = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
        .map(|corner| *matrix * corner.extend(1.0));
    let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % 4];
        let crossing = ((from.z >= NEAREST) != (to.z >= NEAREST))
            .then(|| from.lerp(to, (NEAREST - from.z) / (to.z - from.z)).with_z(NEAREST));
        for point in (from.z >= NEAREST).then_some(from).into_iter().chain(crossing) {
            (low, high) = (low.min(point.truncate() / point.z), high.max(point.truncate() / point.z));
        }
    }
    (low, high)
}

/// The most that a matrix lengthens any vector.
pub fn stretch(matrix: DMat2) -> f64 {
    let [a, b, c, d] = matrix.to_cols_array();
    (DVec2::new(a + d, b - c).length() + DVec2::new(a - d, b + c).length()) / 2.0
}
