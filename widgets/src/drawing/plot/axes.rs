//! The titles, ticks and grid of a plot, and the room that they leave for its data.

use tilepane_core::figures::{Shape, Text, text};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DVec2, Vec2, vec2};
use tilepane_core::shape::line;
use tilepane_core::{Color, Drawable, Painter};

use super::frame::Frame;
use super::scale::Ruler;
use super::ticks::Ticks;
use crate::Theme;

/// The least usual distances between ticks that are side by side, and that are above each other.
const TICK_DISTANCES: [f32; 2] = [48.0, 26.0];
/// The least width at which every category is named. A bar cannot be told from its neighbours' names.
const CATEGORY_WIDTH: f32 = 32.0;
/// The width of a colour bar.
const BAR: f32 = 10.0;

pub(super) struct Axes<'a> {
    pub(super) theme: &'a Theme,
    /// x, y and the second y.
    pub(super) rulers: [Ruler<'a>; 3],
    pub(super) has_second: bool,
    /// That of a heat map's colours.
    pub(super) colors: Option<Ruler<'a>>,
    pub(super) is_horizontal: bool,
}

pub(super) struct Room {
    /// For each y axis.
    pub(super) frames: [Frame; 2],
    pub(super) color_bar: Rect,
}

/// Ticks above each other, and the width that their labels take.
#[derive(Default)]
struct Upright(Ticks, f32);

fn hairline(painter: &mut Painter, from: Vec2, to: Vec2, color: Color) {
    line(from, to).stroke(1, color).crisp().show(painter);
}

impl Axes<'_> {
    fn caption(&self, words: &str) -> Shape<Text> {
        text(words, Vec2::ZERO).font_size(self.theme.font.caption - 1.0).color(self.theme.muted_text)
    }

    /// `side` is 0 for the end that faces left, and 1 for the other.
    fn upright_label(&self, painter: &mut Painter, label: &str, side: f32) -> Shape<Text> {
        let sides = 2 + usize::from(self.has_second) + usize::from(self.colors.is_some());
        self.caption(label).max_width(painter.size().x / sides as f32).anchor(side, 0.5)
    }

    fn upright(&self, painter: &mut Painter, ruler: Option<Ruler>, height: f32, side: f32) -> Upright {
        let Some(ruler) = ruler else { return Upright::default() };
        let line_height = self.caption("0").measure(painter).y.ceil();
        let ticks = ruler.ticks(height, [TICK_DISTANCES[1], line_height - 3.0], |_| line_height);
        let widths =
            ticks.all.iter().map(|tick| self.upright_label(painter, &tick.label, side).measure(painter).x);
        // In coarse steps, so that the area seldom shifts under a drag.
        let width = (widths.fold(0.0, f32::max) / 12.0).ceil().max(2.0) * 12.0 + self.theme.space.small;
        Upright(ticks, width)
    }

    /// The grid line of a tick, if it has one.
    fn grid(&self, ruler: Ruler, value: f64, is_y: bool) -> Option<Color> {
        let color = if is_y && value == 0.0 { self.theme.track } else { self.theme.border };
        (ruler.scale.categories().is_empty() && self.colors.is_none()).then_some(color)
    }

    /// Draws the axes, and gives the room for the data unless there is none. `agree` may widen the margins at the
    /// left and the right.
    pub(super) fn draw(
        &self,
        painter: &mut Painter,
        agree: impl FnOnce([f32; 2]) -> [f32; 2],
    ) -> Option<Room> {
        let (size, gap, [x, y, y2]) = (painter.size(), self.theme.space.small, self.rulers);
        let second = self.has_second.then_some(y2);
        let (left, right, above, below) =
            if self.is_horizontal { (x, None, second, y) } else { (y, second, None, x) };
        let line_height = self.caption("0").measure(painter).y.ceil();
        let row = |is_there: bool| if is_there { line_height + gap / 2.0 } else { 0.0 };
        let has_title = |ruler: &Ruler| !ruler.scale.title.is_empty();
        let titles_above = [Some(left), second, self.colors].iter().flatten().any(has_title);
        let top = (row(titles_above) + row(above.is_some()).max(line_height / 2.0)).round();
        let bottom = (size.y - row(has_title(&below)) - row(true)).floor();

        let [lefts, rights, colors] = [(Some(left), 1.0), (right, 0.0), (self.colors, 0.0)]
            .map(|(ruler, side)| self.upright(painter, ruler, bottom - top, side));
        let bar_width = if self.colors.is_some() { 1.5 * gap + BAR + colors.1 } else { 0.0 };
        let margins = agree([lefts.1, (rights.1 + bar_width).max(gap)]);
        let area = Rect::new(vec2(margins[0], top), vec2((size.x - margins[1]).floor(), bottom));
        if area.size().min_element() < 1.0 {
            return None;
        }
        let frames = [y, y2].map(|y| {
            let is_flipped = self.is_horizontal || !y.scale.categories().is_empty();
            Frame { area, spans: [x.span, y.span], is_horizontal: self.is_horizontal, is_flipped }
        });
        let place = |frame: usize, coordinate: f64| frames[frame].place_near(DVec2::splat(coordinate), 0.0);

        for tick in &lefts.0.all {
            let start = place(0, tick.coordinate).with_x(area.min.x);
            if let Some(color) = self.grid(left, tick.value, !self.is_horizontal) {
                hairline(painter, start, start.with_x(area.max.x), color);
            }
            self.upright_label(painter, &tick.label, 1.0).at(start - Vec2::X * gap).show(painter);
        }
        for tick in &rights.0.all {
            let start = place(1, tick.coordinate).with_x(area.max.x);
            hairline(painter, start, start + Vec2::X * gap / 2.0, self.theme.track);
            self.upright_label(painter, &tick.label, 0.0).at(start + Vec2::X * gap).show(painter);
        }
        let bar_left = (area.max.x + rights.1 + 1.5 * gap).round();
        for (tick, ruler) in colors.0.all.iter().zip(self.colors.iter().cycle()) {
            let share = ((tick.coordinate - ruler.span.min) / ruler.span.length()) as f32;
            let at = vec2(bar_left + BAR + gap * 0.75, bottom - share * area.height());
            self.upright_label(painter, &tick.label, 0.0).at(at).show(painter);
        }
        self.draw_across(painter, below, &frames[0], false);
        above.into_iter().for_each(|ruler| self.draw_across(painter, ruler, &frames[1], true));
        if self.colors.is_none() {
            hairline(painter, vec2(area.min.x, bottom), area.max, self.theme.track);
        }

        let second_end = if self.colors.is_some() { bar_left - gap } else { size.x };
        let titles = [
            (Some(below), vec2(area.center().x, size.y), vec2(0.5, 1.0)),
            (Some(left), Vec2::ZERO, Vec2::ZERO),
            (second, vec2(second_end, 0.0), Vec2::X),
            (self.colors, vec2(size.x, 0.0), Vec2::X),
        ];
        let sharing = titles[1..].iter().filter(|(ruler, ..)| ruler.as_ref().is_some_and(has_title)).count();
        for (index, (ruler, position, anchor)) in titles.into_iter().enumerate() {
            let Some(ruler) = ruler.filter(has_title) else { continue };
            let width = match index {
                0 => area.width(),
                3 if second.as_ref().is_some_and(has_title) => size.x - bar_left,
                _ => area.width() / sharing as f32,
            };
            let title = self.caption(&ruler.scale.title).font_weight(500).max_width(width);
            title.at(position).anchor(anchor.x, anchor.y).show(painter);
        }
        Some(Room { frames, color_bar: Rect::new(vec2(bar_left, top), vec2(bar_left + BAR, bottom)) })
    }

    /// Draws an axis whose ticks are side by side.
    fn draw_across(&self, painter: &mut Painter, ruler: Ruler, frame: &Frame, is_above: bool) {
        let (area, width, gap) = (frame.area, painter.size().x, self.theme.space.small);
        let caption = |label: &str| self.caption(label).anchor(0.5, f32::from(is_above));
        let room = |label: &str| caption(label).measure(painter).x + 2.0 * gap;
        let ticks = ruler.ticks(area.width(), [TICK_DISTANCES[0], CATEGORY_WIDTH], room);
        let distance = (ticks.distance / ruler.span.length()) as f32 * area.width();
        let level = if is_above { area.min.y - gap / 2.0 } else { area.max.y + gap / 2.0 };
        let mut taken = f32::NEG_INFINITY;
        for tick in &ticks.all {
            let start = frame.place_near(DVec2::splat(tick.coordinate), 0.0).with_y(area.min.y);
            let mut label = caption(&tick.label);
            if is_above {
                hairline(painter, start.with_y(level), start, self.theme.track);
            } else if let Some(color) = self.grid(ruler, tick.value, self.is_horizontal) {
                hairline(painter, start, start.with_y(area.max.y), color);
            }
            if !ruler.scale.categories().is_empty()
                && label.measure(painter).x > (distance - gap / 2.0).min(width)
            {
                label = label.max_width((distance - gap).min(width).round());
            }
            // A label at an end moves in to stay whole, unless its neighbour is in the way.
            let half = label.measure(painter).x / 2.0;
            let middle = start.x.min(width - half).max(half);
            if middle - half >= taken {
                label.at(vec2(middle, level)).show(painter);
                taken = middle + half + gap / 2.0;
            }
        }
    }
}
