//! The box of values beside the pointer.

use std::fmt;

use tilepane_core::figures::{Shape, Text, group, text};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{BVec2, Vec2, vec2};
use tilepane_core::shape::{circle, rounded_rect};
use tilepane_core::style::Side;
use tilepane_core::tree::Dismissal;
use tilepane_core::{Color, Drawable, Element, Interactive, Painter, Response, Styled, Ui};

use crate::Theme;

const WIDEST_NAME: f32 = 180.0;
/// Its width goes in coarse steps, so that the box keeps still as digits change.
const STEP: f32 = 8.0;
const SWATCH: f32 = 8.0;
const INDENT: f32 = SWATCH + 6.0;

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

/// Where the parts of a tooltip go in the room that it has.
pub(super) struct Layout {
    size: Vec2,
    padding: Vec2,
    heading_height: f32,
    /// Of one entry.
    entry: Vec2,
    pitch: Vec2,
    widest_name: f32,
    rows: usize,
    /// How many entries it has room for, and how many of those show.
    places: usize,
    shown: usize,
    /// Whether more room would show no more.
    is_whole: bool,
}

/// A tooltip that needs more room than its plot has, and the point of the canvas that it is beside.
pub(super) struct Floating(Layout, Vec2);

fn caption(theme: &Theme, words: &str) -> Shape<Text> {
    text(words, Vec2::ZERO).font_size(theme.font.caption - 1.0).color(theme.text)
}

impl Entry<'_> {
    fn value(&self, theme: &Theme) -> Shape<Text> {
        caption(theme, &self.value).font_weight(600).anchor(1, 0)
    }
}

impl Tooltip<'_> {
    fn lay_out(&self, painter: &mut Painter, theme: &Theme, room: Vec2) -> Layout {
        let padding = vec2(theme.space.small + 2.0, theme.space.small - 2.0);
        let heading = caption(theme, &self.heading).measure(painter).ceil();
        let line_height = caption(theme, "0").measure(painter).y.ceil();
        let room = room - 2.0 * padding - 2.0;
        // No window has room for more entries than it has lines in its narrowest columns.
        let most = (room.max(Vec2::ONE) / vec2(INDENT, line_height)).ceil().element_product() as usize;
        let entries = &self.entries[..self.entries.len().min(most)];
        let mut measure = |entry: &Entry| {
            vec2(
                caption(theme, entry.name).max_width(WIDEST_NAME).measure(painter).x,
                entry.value(theme).measure(painter).x,
            )
        };
        let widths: Vec<Vec2> = entries.iter().map(&mut measure).collect();
        let widest = widths.iter().copied().fold(Vec2::ZERO, Vec2::max);
        let widest_name = (room.x - STEP - INDENT - theme.space.medium - widest.y).clamp(0.0, WIDEST_NAME);
        let widths =
            widths.iter().map(|width| INDENT + width.x.min(widest_name) + theme.space.medium + width.y);
        let width = (widths.fold(heading.x, f32::max) / STEP).ceil() * STEP;

        // Entries that are too many for one column go on in the next, and the last line counts any that are left.
        let (count, pitch) = (self.entries.len(), vec2(width + theme.space.large, line_height));
        let [most_columns, most_rows] = (vec2(room.x + theme.space.large, room.y - heading.y) / pitch)
            .max(Vec2::ONE)
            .to_array()
            .map(|most| most as usize);
        let columns = count.div_ceil(most_rows).clamp(1, most_columns);
        let rows = count.div_ceil(columns).min(most_rows);
        let shown = if count > rows * columns { (rows * columns - 1).max(1) } else { count };
        let size = vec2(columns as f32, rows as f32) * pitch + vec2(-theme.space.large, heading.y);
        let is_whole = shown == count && widest.x <= widest_name && size.cmple(room).all();
        let (size, entry, places) = (size + 2.0 * padding, vec2(width, line_height), rows * columns);
        Layout {
            size,
            padding,
            heading_height: heading.y,
            entry,
            pitch,
            widest_name,
            rows,
            places,
            shown,
            is_whole,
        }
    }

    /// Draws it above and right of the pointer, or on other sides if the canvas has no room there. If it does not fit
    /// the canvas at all, it is left to [float](Self::float) in the `window`.
    pub(super) fn draw(
        &self,
        painter: &mut Painter,
        theme: &Theme,
        pointer: Vec2,
        window: Vec2,
    ) -> Option<Floating> {
        let room = painter.size();
        let layout = self.lay_out(painter, theme, room);
        if !layout.is_whole {
            return Some(Floating(self.lay_out(painter, theme, window - 2.0 * theme.space.small), pointer));
        }
        let (last, gap) = (room - layout.size - 1.0, theme.space.medium);
        let (before, after) = (pointer - gap - layout.size, pointer + gap);
        let corner = Vec2::select(BVec2::new(after.x <= last.x, before.y < 1.0), after, before);
        self.paint(painter, theme, &layout, corner.min(last).max(Vec2::ONE).round());
        None
    }

    /// Shows it in a popup over whatever is around the `anchor` canvas.
    pub(super) fn float(
        &self,
        ui: &mut Ui,
        theme: &Theme,
        anchor: &Response,
        Floating(layout, pointer): Floating,
    ) {
        let popup =
            Element::new().anchored(anchor, Side::Right, theme.space.medium, true).anchor_point(pointer);
        let popup = popup.dismissal(Dismissal::Never).ignores_pointer().decorative();
        popup
            .size(layout.size.x + 2.0, layout.size.y + 2.0)
            .show(ui, |ui| ui.draw(|painter| self.paint(painter, theme, &layout, Vec2::ONE)));
    }

    fn paint(&self, painter: &mut Painter, theme: &Theme, layout: &Layout, corner: Vec2) {
        let Layout { size, padding, rows, shown, .. } = *layout;
        let place = |index: usize| {
            padding
                + Vec2::Y * layout.heading_height
                + vec2((index / rows) as f32, (index % rows) as f32) * layout.pitch
        };
        group().translate(corner.x, corner.y).show(painter, |painter| {
            let panel = rounded_rect(Rect::new(Vec2::ZERO, size).inflated(0.5), theme.radius.control);
            panel.fill(theme.raised).stroke(1, theme.control_border).show(painter);
            caption(theme, &self.heading).color(theme.muted_text).at(padding).show(painter);
            for (index, entry) in self.entries[..shown].iter().enumerate() {
                let start = place(index);
                if entry.color.is_visible() {
                    painter.fill(
                        circle(start + vec2(SWATCH, layout.entry.y) / 2.0, SWATCH / 2.0),
                        entry.color.with_alpha(1),
                    );
                }
                caption(theme, entry.name)
                    .max_width(layout.widest_name)
                    .at(start + Vec2::X * INDENT)
                    .show(painter);
                entry.value(theme).at(start + Vec2::X * layout.entry.x).show(painter);
            }
            if shown < self.entries.len().min(layout.places) {
                let rest =
                    caption(theme, &format!("+{}", self.entries.len() - shown)).color(theme.muted_text);
                rest.at(place(shown) + Vec2::X * INDENT).show(painter);
            }
        });
    }
}
