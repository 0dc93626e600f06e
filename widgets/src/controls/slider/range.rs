use std::ops::RangeInclusive;

use tilepane_core::geometry::Axis;
use tilepane_core::semantics::NumberRange;
use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Response, Styled, TextBuffer, Ui};

use super::scale::Scale;
use super::track::{Track, held, thumb};
use crate::controls::cancelled_touch::before_cancelled_touch;
use crate::{Localized, Number, Theme, Themed, Word};

/// Chooses both ends of a range. Made by [`range_slider`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct RangeSlider<'a, T> {
    element: Element,
    value: &'a mut RangeInclusive<T>,
    scale: Scale<T>,
    axis: Axis,
}

crate::styled!(RangeSlider<'_, T>, T);

/// A [`slider`](crate::slider) with two thumbs, which can meet but not cross.
///
/// Each thumb is a Tab stop, and a slider of its own to a screen reader: those of a range slider named `Price` are
/// `Price minimum` and `Price maximum`.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::range_slider;
/// fn filter(price: &mut std::ops::RangeInclusive<u32>, ui: &mut Ui) {
///     range_slider(price, 0..=500).step(10).name("Price").show(ui);
/// }
/// ```
pub fn range_slider<T: Number>(
    value: &mut RangeInclusive<T>,
    limits: RangeInclusive<T>,
) -> RangeSlider<'_, T> {
    let (start, end) = limits.into_inner();
    let scale = if start > end { Scale::new(end, start) } else { Scale::new(start, end) };
    RangeSlider { element: Element::new(), value, scale, axis: Axis::X }
}

#[derive(Default)]
struct Drag {
    /// `None` while two thumbs that are in one place are held, and it is open which will move.
    thumb: Option<usize>,
    /// From the thumb's centre to where it was grabbed, as a share of the track.
    grip: f64,
}

impl Drag {
    /// Which thumb the pointer moves in this event, and where to.
    fn follow(&mut self, ui: &mut Ui, track: Track, shares: [f64; 2]) -> Option<(usize, f64)> {
        let pointed = track.pointed(ui)?;
        let nearest = |share: f64| usize::from(share > shares[0].midpoint(shares[1]));
        if ui.response().drag_started() {
            let index = nearest(pointed.share);
            let grip = pointed.grip(shares[index]);
            let is_open = grip.is_some() && shares[0] == shares[1];
            *self = Self { thumb: (!is_open).then_some(index), grip: grip.unwrap_or(0.0) };
            return Some((index, if grip.is_some() { shares[index] } else { pointed.share }));
        }
        let to = pointed.share - self.grip;
        // The first move chooses the thumb. One past an end of the track does not, since neither thumb can follow it.
        if self.thumb.is_none() && (to.clamp(0.0, 1.0) - shares[0]).abs() > 1e-6 {
            self.thumb = Some(nearest(to));
        }
        Some((self.thumb?, to))
    }
}

/// The two numbers, lower first.
struct Ends<T> {
    values: [T; 2],
    scale: Scale<T>,
    changed: bool,
}

impl<T: Number> Ends<T> {
    fn shares(&self) -> [f64; 2] {
        self.values.map(|value| self.scale.share_of(value))
    }

    fn move_to(&mut self, index: usize, new: T) {
        let other = self.values[1 - index];
        let crosses = if index == 0 { new > other } else { new < other };
        let new = if crosses { other } else { new };
        self.changed |= std::mem::replace(&mut self.values[index], new) != new;
    }

    /// Answers the keys and requests of the enclosing thumb, and says what it holds.
    fn operate(&mut self, ui: &mut Ui, track: Track, index: usize) {
        if let Some(new) = self.scale.asked(ui, track, self.values[index]) {
            self.move_to(index, new);
        }
        let whole = self.scale.describe(self.values[index]);
        let other = self.values[1 - index].to_f64().max(whole.min).min(whole.max);
        let value = ui.locale().plain_number(self.values[index]);
        ui.set_value(value);
        ui.set_number_range(if index == 0 {
            NumberRange { max: other, ..whole }
        } else {
            NumberRange { min: other, ..whole }
        });
    }
}

impl<T: Number> RangeSlider<'_, T> {
    /// Allows only multiples of `step` from the lower limit, and the upper limit.
    pub fn step(self, step: T) -> Self {
        Self { scale: self.scale.with_step(step), ..self }
    }

    /// Stands it upright, with the start of the range at the bottom. Its length is then its height.
    pub fn vertical(self) -> Self {
        Self { axis: Axis::Y, ..self }
    }

    /// Declares the slider. Its response says whether the range [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, value, scale, axis } = self;
        let theme = ui.theme();
        let track = Track { axis, thumb: theme.size.mark };
        let element = element.defaults(|e| track.frame(e, 3.0 * track.thumb));
        element.show(ui, |ui| {
            let mut ends = Ends { values: [*value.start(), *value.end()], scale, changed: false };
            let (response, mut drag) = (ui.response(), ui.state::<Drag>());
            if let Some(values) = before_cancelled_touch(ui, ends.values) {
                ends = Ends { values, changed: values != ends.values, ..ends };
            }
            let dragged = drag.follow(ui, track, ends.shares());
            if let Some((index, share)) = dragged
                && let Some(new) = scale.dragged(ends.values[index], share)
            {
                ends.move_to(index, new);
            }
            let name = ui.given_name().map(TextBuffer::new).unwrap_or_else(|| ui.say(Word::Range));
            track.rail(ui, track.thumb / 2.0).relative().show(ui, |ui| {
                bars(ui, &theme, track, ends.shares());
                for (index, end) in [Word::RangeMinimum, Word::RangeMaximum].into_iter().enumerate() {
                    let is_held = response.is_dragging() && drag.thumb.is_none_or(|held| held == index);
                    let thumb = track
                        .oriented(track.pinned(thumb(&theme), ends.shares()[index]))
                        .when(is_held, |thumb| held(thumb, &theme))
                        .role(Role::Slider)
                        .name(ui.say(end.with("name", &*name)))
                        .invalid(response.is_invalid())
                        .focusable()
                        .show(ui, |ui| ends.operate(ui, track, index));
                    if dragged.is_some_and(|(dragged, _)| dragged == index) {
                        ui.focus(&thumb);
                    }
                }
            });
            if ends.changed {
                *value = ends.values[0]..=ends.values[1];
                ui.mark_changed();
            }
        })
    }
}

fn bars(ui: &mut Ui, theme: &Theme, track: Track, [low, high]: [f64; 2]) {
    let high = high.max(low);
    track.overhanging(track.empty_bar(low, theme), track.thumb / 2.0, 0.0).show(ui, |_| ());
    track.filled_bar(high - low, theme).show(ui, |_| ());
    track.overhanging(track.empty_bar(1.0 - high, theme), 0.0, track.thumb / 2.0).show(ui, |_| ());
}
