//! The titles, ticks and grid of a plot, and the room that they leave for its data.

use tilepane_core::figures::{Shape, Text, text};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DVec2, Vec2, vec2};
use tilepane_core::shape::line;
use tilepane_core::{Drawable, Painter};

use super::frame::{Frame, Span};
use super::notation::write_number;
use super::ticks::Step;
use crate::Theme;

/// The least usual distances between the ticks of x and of y.
const TICK_DISTANCES: [f32; 2] = [48.0, 26.0];
/// The least width at which every category is named. A bar cannot be told from its neighbours' names.
const CATEGORY_WIDTH: f32 = 32.0;
/// How many steps are tried for an axis whose labels collide.
const ATTEMPTS: usize = 12;

pub(super) type Format<'a> = Box<dyn Fn(f64) -> String + 'a>;

/// What a view said of one axis.
#[derive(Default)]
pub(super) struct Scale<'a> {
    pub(super) title: String,
    pub(super) ends: [Option<f64>; 2],
    pub(super) format: Option<Format<'a>>,
    /// The names of 0, 1, 2 and so on.
    pub(super) categories: Vec<String>,
}

impl Scale<'_> {
    /// Writes one value of a `span` of the axis.
    pub(super) fn write(&self, value: f64, span: Span) -> String {
        let category = self.categories.get(value as usize).filter(|_| value >= 0.0 && value.fract() == 0.0);
        let written = category.cloned().or_else(|| Some(self.format.as_ref()?(value)));
        written.unwrap_or_else(|| write_number(value, span.length() / 1000.0))
    }

    /// Labelled values about `distance` apart along so many `pixels`, and further if `room` says that a label
    /// needs it.
    fn ticks(&self, span: Span, pixels: f32, distance: f32, mut room: impl FnMut(&str) -> f32) -> Ticks {
        let is_named = !self.categories.is_empty();
        let names_all = is_named && f64::from(pixels / CATEGORY_WIDTH) >= span.length();
        let distance = if names_all { CATEGORY_WIDTH } else { distance };
        let dividing = |parts: f32| Step::dividing(span, parts, if is_named { 1.0 } else { 0.0 });
        // It takes two ticks to give a scale, so a short axis has them closer. Five parts always leave two.
        let mut steps = [pixels / distance, 2.0, 3.0, 4.0].into_iter().map(dividing);
        let mut step = steps.find(|step| step.multiples_in(span).len() > 1).unwrap_or_else(|| dividing(5.0));
        let mut ticks = Ticks::default();
        for _ in 0..ATTEMPTS {
            let mut values = step.multiples_in(span);
            values.retain(|value| !is_named || (0.0..self.categories.len() as f64).contains(value));
            if values.is_empty() {
                ticks.labels.truncate(1);
                break;
            }
            let labels = if is_named || self.format.is_some() {
                values.iter().map(|&value| self.write(value, span)).collect()
            } else {
                step.labels(&values)
            };
            let distance = (step.size() / span.length()) as f32 * pixels;
            // A format that rounds would otherwise give several ticks one label.
            let repeats = labels.windows(2).any(|pair| pair[0] == pair[1] && !pair[0].is_empty());
            let fits = is_named || (!repeats && labels.iter().all(|label| room(label) <= distance));
            ticks = Ticks { labels: values.into_iter().zip(labels).collect(), distance };
            if fits {
                break;
            }
            step = step.next();
        }
        ticks
    }
}

#[derive(Default)]
struct Ticks {
    labels: Vec<(f64, String)>,
    /// In pixels.
    distance: f32,
}

/// Draws the axes, and gives the frame of the data unless there is no room for any.
pub(super) fn draw(
    painter: &mut Painter,
    theme: &Theme,
    [x, y]: &[Scale; 2],
    spans: [Span; 2],
) -> Option<Frame> {
    let (size, gap) = (painter.size(), theme.space.small);
    let caption = |words: &str| -> Shape<Text> {
        text(words, Vec2::ZERO).font_size(theme.font.caption - 1.0).color(theme.muted_text)
    };
    let line_height = caption("0").measure(painter).y.ceil();
    let title_height = |scale: &Scale| if scale.title.is_empty() { 0.0 } else { line_height + gap / 2.0 };
    let top = (title_height(y) + line_height / 2.0).round();
    let bottom = (size.y - title_height(x) - line_height - gap / 2.0).floor();

    let y_ticks = y.ticks(spans[1], bottom - top, TICK_DISTANCES[1], |_| line_height);
    let y_caption = |label: &str| caption(label).max_width(size.x / 2.0).anchor(1, 0.5);
    let widest =
        y_ticks.labels.iter().map(|(_, label)| y_caption(label).measure(painter).x).fold(0.0, f32::max);
    // In coarse steps, so that the area seldom shifts under a drag.
    let left = (widest / 12.0).ceil().max(2.0) * 12.0 + gap;
    let area = Rect::new(vec2(left, top), vec2((size.x - gap).floor(), bottom));
    if area.size().min_element() < 1.0 {
        return None;
    }
    let frame = Frame { area, spans };
    let place = |value: f64| frame.place_near(DVec2::splat(value), 0.0);

    for (value, label) in &y_ticks.labels {
        let (level, color) = (place(*value).y, if *value == 0.0 { theme.track } else { theme.border });
        line(vec2(left, level), vec2(area.max.x, level)).stroke(1, color).crisp().show(painter);
        y_caption(label).at(vec2(left - gap, level)).show(painter);
    }
    let room = |label: &str| caption(label).anchor(0.5, 0).measure(painter).x + 2.0 * gap;
    let x_ticks = x.ticks(spans[0], area.width(), TICK_DISTANCES[0], room);
    let mut taken = f32::NEG_INFINITY;
    for (value, label) in &x_ticks.labels {
        let (along, mut label) = (place(*value).x, caption(label).anchor(0.5, 0));
        if x.categories.is_empty() {
            line(vec2(along, top), vec2(along, bottom)).stroke(1, theme.border).crisp().show(painter);
        } else if label.measure(painter).x > (x_ticks.distance - gap / 2.0).min(size.x) {
            label = label.max_width((x_ticks.distance - gap).min(size.x).round());
        }
        // A label at an end moves in to stay whole, unless its neighbour is in the way.
        let half = label.measure(painter).x / 2.0;
        let middle = along.min(size.x - half).max(half);
        if middle - half >= taken {
            label.at(vec2(middle, bottom + gap / 2.0)).show(painter);
            taken = middle + half + gap / 2.0;
        }
    }
    line(vec2(left, bottom), area.max).stroke(1, theme.track).crisp().show(painter);
    for (scale, position, anchor) in
        [(x, vec2(area.center().x, size.y), vec2(0.5, 1.0)), (y, Vec2::ZERO, Vec2::ZERO)]
    {
        if !scale.title.is_empty() {
            let title = caption(&scale.title).font_weight(500).max_width(area.width());
            title.at(position).anchor(anchor.x, anchor.y).show(painter);
        }
    }
    Some(frame)
}
