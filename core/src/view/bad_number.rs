//! Numbers that a widget's or a shape's own setters ignore, until `show` can say where they came from.

use std::ops::RangeInclusive;

use super::ui::Ui;
use crate::Scalar;

/// Remembers the first setter of a widget that was given a number that it cannot use, for `show` to report.
///
/// ```
/// # use tilepane_core::{BadNumber, Scalar, Ui};
/// struct Gauge {
///     thickness: f32,
///     bad: BadNumber,
/// }
///
/// impl Gauge {
///     fn thickness(mut self, thickness: impl Scalar) -> Self {
///         self.thickness = self.bad.check("thickness", thickness, BadNumber::UNSIGNED).unwrap_or(self.thickness);
///         self
///     }
///
///     #[track_caller]
///     fn show(self, ui: &mut Ui) {
///         self.bad.report(ui);
///     }
/// }
/// ```
#[derive(Clone, Copy, Default)]
pub struct BadNumber(pub(super) Option<&'static str>);

impl BadNumber {
    /// Zero, and every finite number above it.
    pub const UNSIGNED: RangeInclusive<f32> = 0.0..=f32::MAX;

    /// The number, if it is in `range`.
    pub fn check(
        &mut self,
        method: &'static str,
        number: impl Scalar,
        range: RangeInclusive<f32>,
    ) -> Option<f32> {
        let number = Some(number.to_f32()).filter(|number| range.contains(number));
        self.0 = self.0.or(number.is_none().then_some(method));
        number
    }

    /// Reports that setter, if there was one, at the caller's line.
    #[track_caller]
    pub fn report(self, ui: &mut Ui) {
        if let Some(method) = self.0 {
            ui.report_bad_number(method);
        }
    }
}
