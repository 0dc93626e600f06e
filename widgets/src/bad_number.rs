//! Numbers that a widget's own setters ignore, until `show` can say where they came from.

use std::ops::RangeInclusive;

use tilepane_core::{Scalar, Ui};

pub(crate) const UNSIGNED: RangeInclusive<f32> = 0.0..=f32::MAX;

/// The name of the first method that was given one.
#[derive(Clone, Copy, Default)]
pub(crate) struct BadNumber(Option<&'static str>);

impl BadNumber {
    /// The number, if it is in `range`.
    pub(crate) fn check(
        &mut self,
        method: &'static str,
        number: impl Scalar,
        range: RangeInclusive<f32>,
    ) -> Option<f32> {
        let number = Some(number.to_f32()).filter(|number| range.contains(number));
        self.0 = self.0.or(number.is_none().then_some(method));
        number
    }

    #[track_caller]
    pub(crate) fn report(self, ui: &mut Ui) {
        if let Some(method) = self.0 {
            ui.report_bad_number(method);
        }
    }
}
