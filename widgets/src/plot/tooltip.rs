//! The box of values beside the pointer.

use std::fmt;

use tilepane_core::figures::{group, text};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{BVec2, Vec2, vec2};
use tilepane_core::shape::{circle, rounded_rect};
use tilepane_core::{Color, Drawable, Painter};

use crate::Theme;

const WIDEST_NAME: f32 = 180.0;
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
        let name = |entry: &Entry| caption(entry.name).max_width(WIDEST_NAME);
        let value = |entry: &Entry| caption(&entry.value).font_weight(600).anchor(1, 0);
        let heading = caption(&self.heading).color(theme.muted_text);
        let (padding, indent) = (vec2(theme.space.small + 2.0, theme.space.small - 2.0), SWATCH + 6.0);
        let heading_size = heading.measure(painter).ceil();
        let line_height = caption("0").measure(painter).y.ceil();
        let widths = self.entries.iter().map(|entry| {
            indent + name(entry).measure(painter).x + theme.space.medium + value(entry).measure(painter).x
        });
        // In coarse steps, so that the box keeps still as digits change.
        let width = (widths.fold(heading_size.x, f32::max) / 8.0).ceil() * 8.0;
        let size = vec2(width, heading_size.y + line_height * self.entries.len() as f32) + 2.0 * padding;

        let (last, gap) = (painter.size() - size - 1.0, theme.space.medium);
        let (before, after) = (pointer - gap - size, pointer + gap);
        let corner = Vec2::select(BVec2::new(after.x <= last.x, before.y < 1.0), after, before);
        let corner = corner.min(last).max(Vec2::ONE).round();
        group().translate(corner.x, corner.y).show(painter, |painter| {
            let panel = rounded_rect(Rect::new(Vec2::ZERO, size).inflated(0.5), theme.radius.control);
            panel.fill(theme.raised).stroke(1, theme.control_border).show(painter);
            heading.at(padding).show(painter);
            for (index, entry) in self.entries.iter().enumerate() {
                let start = padding + Vec2::Y * (heading_size.y + line_height * index as f32);
                painter.fill(
                    circle(start + vec2(SWATCH, line_height) / 2.0, SWATCH / 2.0),
                    entry.color.with_alpha(1),
                );
                name(entry).at(start + Vec2::X * indent).show(painter);
                value(entry).at(start + Vec2::X * width).show(painter);
            }
        });
    }
}
