//! Lengths as people read them, in dumps and in the inspector.

/// To two decimals at most, and never `-0`.
pub(crate) fn rounded(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0 + 0.0
}
