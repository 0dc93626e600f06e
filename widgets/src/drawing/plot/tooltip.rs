//! The box of values beside the pointer.

use std::fmt;

use tilepane_core::figures::{group, text};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{BVec2, Vec2, vec2};
use tilepane_core::shape::{circle, rounded_rect};
use tilepane_core::{Color, Drawable, Painter};

use crate::Theme;

const WIDEST_NAME: f32 = 180.0;
/// Its width goes in coarse steps, so that the box keeps still as digits change.
const STEP: f32 = 8.0;
const SWATCH: f32 = 8.0;

pub(super) struct Entry<'a> {
    pub(super) color: Color,
    pub(super) name: &'a str,
    pub(super) value: String,
}

pub(super) struct Tooltip<'a> {
    pub(super) heading: String,
    pub(super) entries: Vec<Entry<'a>>,
}

impl fmt::Display for Tooltip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.heading)?;
        self.entries.iter().try_for_each(|entry| write!(f, ", {}: {}", entry.name, entry.value))
    }
}

impl Tooltip<'_> {
    /// Draws it above and right of the pointer, or on other sides if the canvas has no room there.
    pub(super) fn draw(&self, painter: &mut Painter, theme: &Theme, pointer: Vec2) {
        let caption =
            |words: &str| text(words, Vec2::ZERO).font_size(theme.font.caption - 1.0).color(theme.text);
        let value = |entry: &Entry| caption(&entry.value).font_weight(600).anchor(1, 0);
        let heading = caption(&self.heading).color(theme.muted_text);
        let (padding, indent) = (vec2(theme.space.small + 2.0, theme.space.small - 2.0), SWATCH + 6.0);
        let heading_size = heading.measure(painter).ceil();
        let line_height = caption("0").measure(painter).y.ceil();
        let room = painter.size() - 2.0 * padding - 2.0;
        let widest_value =
            self.entries.iter().map(|entry| value(entry).measure(painter).x).fold(0.0, f32::max);
        let widest_name =
            (room.x - STEP - indent - theme.space.medium - widest_value).clamp(0.0, WIDEST_NAME);
        let name = |entry: &Entry| caption(entry.name).max_width(widest_name);
        let widths = self.entries.iter().map(|entry| {
            indent + name(entry).measure(painter).x + theme.space.medium + value(entry).measure(painter).x
        });
        let width = (widths.fold(heading_size.x, f32::max) / STEP).ceil() * STEP;

        // Entries that are too many for one column go on in the next, and the last line counts any that are left.
        let (count, pitch) = (self.entries.len(), vec2(width + theme.space.large, line_height));
        let [most_columns, most_rows] = (vec2(room.x + theme.space.large, room.y - heading_size.y) / pitch)
            .max(Vec2::ONE)
            .to_array()
            .map(|most| most as usize);
        let columns = count.div_ceil(most_rows).clamp(1, most_columns);
        let rows = count.div_ceil(columns).min(most_rows);
        let shown = if count > rows * columns { (rows * columns - 1).max(1) } else { count };
        let place = |index: usize| {
            padding + Vec2::Y * heading_size.y + vec2((index / rows) as f32, (index % rows) as f32) * pitch
        };
        let size = vec2(columns as f32, rows as f32) * pitch
            + vec2(-theme.space.large, heading_size.y)
            + 2.0 * padding;

        let (last, gap) = (painter.size() - size - 1.0, theme.space.medium);
        let (before, after) = (pointer - gap - size, pointer + gap);
        let corner = Vec2::select(BVec2::new(after.x <= last.x, before.y < 1.0), after, before);
        let corner = corner.min(last).max(Vec2::ONE).round();
        group().translate(corner.x, corner.y).show(painter, |painter| {
            let panel = rounded_rect(Rect::new(Vec2::ZERO, size).inflated(0.5), theme.radius.control);
            panel.fill(theme.raised).stroke(1, theme.control_border).show(painter);
            heading.at(padding).show(painter);
            for (index, entry) in self.entries[..shown].iter().enumerate() {
                let start = place(index);
                painter.fill(
                    circle(start + vec2(SWATCH, line_height) / 2.0, SWATCH / 2.0),
                    entry.color.with_alpha(1),
                );
                name(entry).at(start + Vec2::X * indent).show(painter);
                value(entry).at(start + Vec2::X * width).show(painter);
            }
            if shown < count.min(rows * columns) {
                let rest = caption(&format!("+{}", count - shown)).color(theme.muted_text);
                rest.at(place(shown) + Vec2::X * indent).show(painter);
            }
        });
    }
}
