//! A folder as tiles whose areas are the sizes of what is in it.

use tilepane::prelude::*;
use tilepane::shape::{group, text};

use super::scan::{EntryId, Share, Summary, size};
use super::squarify::squarify;

/// Entries that would get fewer square pixels than this share one tile.
const LEAST_AREA: f64 = 300.0;
/// Half the gap between two tiles.
const SEAM: f32 = 1.0;
const PADDING: f32 = 6.0;
const LINE: f32 = 17.0;
const LEAST_LABEL_WIDTH: f32 = 28.0;

/// What the user did to a tile.
pub(super) enum Pick {
    Open(EntryId),
    Choose(EntryId),
}

/// The map is one Tab stop, in which the arrows go through the tiles by size.
pub(super) fn treemap(ui: &mut Ui, summary: &Summary, chosen: Option<EntryId>) -> Option<Pick> {
    let theme = ui.theme();
    column().grow(1).min_height(0).show_with(ui, |ui| {
        let (mut tiles, mut stop) = (Vec::new(), 0);
        let map = canvas().name("Treemap").focusable().tab_index(-1);
        let map = map.grow(1).min_height(0).font_size(theme.font.caption).show(ui, |painter| {
            // The padding is inside the canvas, which would cut off a focus ring at its edge.
            let room = Rect::from_origin_size(
                Vec2::splat(PADDING),
                (painter.size() - 2.0 * PADDING).max(Vec2::ZERO),
            );
            let (shares, rects) = arrange(summary, room);
            let current = shares.iter().position(|share| Some(share.id) == chosen);
            stop = current.unwrap_or(0);
            for (index, (share, &rect)) in shares.iter().zip(&rects).enumerate() {
                let strength = 0.2 + 0.3 * (share.bytes as f32 / shares[0].bytes as f32).sqrt();
                let tone = if share.is_folder { theme.accent } else { theme.strong_border };
                let words = format!("{}, {}", share.title, size(share.bytes));
                let tile = group().key(share.id).name(&words).tooltip(&words).clickable().focusable();
                let tile =
                    tile.tab_index(if index == stop { 0 } else { -1 }).selected(current == Some(index));
                let tile = tile.when(share.is_folder, |tile| tile.cursor(Cursor::Pointer));
                let color = theme.background.mix(tone, strength);
                tiles.push(
                    tile.show(painter, |painter| {
                        face(painter, rect, color, &share.title, share.bytes, &theme)
                    }),
                );
            }
            if let Some(&rect) = rects.get(shares.len()) {
                let (count, bytes) = summary.beyond(shares.len());
                let title = format!("{count} smaller {}", if count == 1 { "item" } else { "items" });
                let words = format!("{title}, {}", size(bytes));
                let tile = group().name(&words).tooltip(&words);
                tile.show(painter, |painter| face(painter, rect, theme.border, &title, bytes, &theme));
            }
            if summary.bytes == 0 {
                text("Nothing to show", room.center()).anchor(0.5, 0.5).color(theme.muted_text).show(painter);
            }
            if let Some(index) = current {
                let edge = rects[index].inflated(-SEAM - 1.0);
                painter.hover_layer(|painter| painter.stroke(edge, 2, theme.accent));
            }
        });
        // The map holds the focus for as long as it has no tile to give it to.
        if ui.dropped_focus() || map.is_focused() {
            ui.focus(tiles.get(stop).unwrap_or(&map));
        }
        respond(ui, &summary.largest, &tiles)
    })
}

/// The entries that get a tile, and their rectangles. Any further rectangle stands for all the others.
fn arrange(summary: &Summary, room: Rect) -> (&[Share], Vec<Rect>) {
    let area_of_byte = f64::from(room.width() * room.height()) / summary.bytes as f64;
    let count = summary.largest.partition_point(|share| share.bytes as f64 * area_of_byte >= LEAST_AREA);
    let (shares, (_, rest)) = (&summary.largest[..count], summary.beyond(count));
    let sizes = shares.iter().map(|share| share.bytes).chain((rest > 0 && !room.is_empty()).then_some(rest));
    (shares, squarify(&sizes.map(|bytes| bytes as f64).collect::<Vec<_>>(), room))
}

fn face(painter: &mut Painter, rect: Rect, color: Color, title: &str, bytes: u64, theme: &Theme) {
    let rect = rect.inflated(-SEAM.min(rect.size().min_element() / 4.0));
    rect.fill(color).crisp().highlight(|s| s.fill(theme.pressed_tint)).show(painter);
    let room = rect.inflated(-PADDING);
    if room.width() >= LEAST_LABEL_WIDTH && room.height() >= LINE - PADDING {
        let corner = (room.min - vec2(0.0, 2.0)).round();
        text(title, corner).font_weight(600).max_width(room.width()).show(painter);
        let amount = text(size(bytes), corner + vec2(0.0, LINE));
        if room.height() >= 2.0 * LINE - PADDING && amount.measure(painter).x <= room.width() {
            amount.show(painter);
        }
    }
}

fn respond(ui: &mut Ui, shares: &[Share], tiles: &[Response]) -> Option<Pick> {
    let (last, focused) = (tiles.len().checked_sub(1)?, tiles.iter().position(Response::is_focused));
    let moved = ui.take_key(|press| match press.key {
        _ if !press.mods.is_empty() => None,
        Key::Left | Key::Up => Some(focused?.saturating_sub(1)),
        Key::Right | Key::Down => Some(last.min(focused? + 1)),
        Key::Home => Some(0),
        Key::End => Some(last),
        _ => None,
    });
    if let Some(index) = moved {
        ui.focus(&tiles[index]);
        return Some(Pick::Choose(shares[index].id));
    }
    // The second click of a double one lands on a tile of the folder that the first opened.
    let share = &shares[tiles.iter().position(|tile| tile.clicked() && !tile.double_clicked())?];
    Some(if share.is_folder { Pick::Open(share.id) } else { Pick::Choose(share.id) })
}
