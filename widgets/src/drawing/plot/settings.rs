//! What a view said of a plot, besides its series.

use super::fit::Extent;
use super::heat_map::HeatMap;
use super::scale::Scale;
use crate::Locale;

#[derive(Default)]
pub(super) struct Settings<'a> {
    pub(super) locale: Locale,
    /// x, y and the second y.
    pub(super) scales: [Scale<'a>; 3],
    /// Whether any series, hidden or not, is on the second y axis.
    pub(super) has_second: bool,
    /// The values of x if every series is hidden, so that the axis stays where they are.
    pub(super) hidden_x: Extent,
    pub(super) heat_map: Option<HeatMap<'a>>,
    pub(super) is_stacked: bool,
    pub(super) is_horizontal: bool,
    /// How much of x before the newest point shows at rest.
    pub(super) latest: Option<f64>,
    pub(super) is_free: Option<[bool; 2]>,
    pub(super) always_takes_wheel: bool,
}

impl Settings<'_> {
    /// Whether the user may move each axis.
    pub(super) fn free_axes(&self, is_linked: bool) -> [bool; 3] {
        let has_categories = self.scales.iter().any(|scale| !scale.categories().is_empty());
        let [x, y] = self.is_free.unwrap_or([true, !has_categories && !is_linked && self.latest.is_none()]);
        [x, y, y && self.has_second]
    }
}
