mod range;
mod scale;
mod stops;
mod track;

use std::ops::RangeInclusive;

use tilepane_core::geometry::Axis;
use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Response, Styled, Ui};

use crate::controls::cancelled_touch::before_cancelled_touch;
use crate::{Localized, Number, Theme, Themed};
pub use range::{RangeSlider, range_slider};
use scale::Scale;
use track::{Track, thumb};

/// Chooses a number in a range. Made by [`slider`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Slider<'a, T> {
    element: Element,
    value: &'a mut T,
    scale: Scale<T>,
    axis: Axis,
}

crate::styled!(Slider<'_, T>, T);

/// A slider that is dragged, clicked, or moved with the arrow, page, Home and End keys.
///
/// A value outside the range is shown at the nearer end, and left alone until the user moves it.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::slider;
/// fn volume(level: &mut f32, ui: &mut Ui) {
///     slider(level, 0.0..=1.0).step(0.05).name("Volume").show(ui);
/// }
/// ```
pub fn slider<T: Number>(value: &mut T, range: RangeInclusive<T>) -> Slider<'_, T> {
    Slider { element: Element::new(), value, scale: Scale::new(*range.start(), *range.end()), axis: Axis::X }
}

/// From the thumb's centre to where it was grabbed, as a share of the track.
#[derive(Default)]
struct Grip(f64);

impl<T: Number> Slider<'_, T> {
    /// Allows only multiples of `step` from the start of the range, and its end.
    pub fn step(self, step: T) -> Self {
        Self { scale: self.scale.with_step(step), ..self }
    }

    /// Stands it upright, with the start of the range at the bottom. Its length is then its height.
    pub fn vertical(self) -> Self {
        Self { axis: Axis::Y, ..self }
    }

    /// Declares the slider. Its response says whether the value [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, value, scale, axis } = self;
        let theme = ui.theme();
        let track = Track { axis, thumb: theme.size.mark };
        let element = element.defaults(|e| {
            track.oriented(track.frame(e, 2.0 * track.thumb)).role(Role::Slider).focusable().lend_states()
        });
        element.show(ui, |ui| {
            let share = scale.share_of(*value);
            let moved_to = before_cancelled_touch(ui, *value)
                .or_else(|| scale.asked(ui, track, *value))
                .or_else(|| scale.dragged(*value, dragged_to(ui, track, share)?));
            if let Some(new) = moved_to.filter(|new| new != value) {
                *value = new;
                ui.mark_changed();
            }
            let written = ui.locale().plain_number(*value);
            ui.set_value(written);
            ui.set_number_range(scale.describe(*value));
            draw(ui, &theme, track, scale.share_of(*value));
        })
    }
}

fn dragged_to(ui: &mut Ui, track: Track, share: f64) -> Option<f64> {
    let (pointed, mut grip) = (track.pointed(ui)?, ui.state::<Grip>());
    if ui.response().drag_started() {
        // Taking hold of the thumb does not move it; pressing the track brings it there.
        let on_thumb = pointed.grip(share);
        grip.0 = on_thumb.unwrap_or(0.0);
        if on_thumb.is_some() {
            return None;
        }
    }
    Some(pointed.share - grip.0)
}

fn draw(ui: &mut Ui, theme: &Theme, track: Track, share: f64) {
    track.rail(ui, 0.0).show(ui, |ui| {
        track.margins(track.filled_bar(share, theme), 0.0, -3.0).show(ui, |_| ());
        thumb(theme).relative().show(ui, |_| ());
        track.margins(track.empty_bar(1.0 - share, theme), -3.0, 0.0).show(ui, |_| ());
    });
}
