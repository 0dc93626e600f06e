use std::collections::VecDeque;

use tilepane::TouchPhase;
use tilepane::shape::{Stroke, circle, line};

use super::super::parts::{INDIGO, PALETTE, card, cards, sheen, well};
use super::super::prelude::*;

const CHANNELS: [&str; 4] = ["Drums", "Bass", "Keys", "Voice"];
const MOST_DABS: usize = 2000;
const STAGE: f32 = 200.0;

/// A piece of a stroke.
struct Dab {
    ends: [Vec2; 2],
    width: f32,
    color: Color,
}

pub(super) struct Touchables {
    place: Vec2,
    zoom: f32,
    angle: f32,
    dabs: VecDeque<Dab>,
    /// Where each finger that paints last was.
    brushes: Vec<(u64, Vec2)>,
    levels: [i32; 4],
    album: u32,
    favourites: Vec<u32>,
}

impl Default for Touchables {
    fn default() -> Self {
        let (dabs, brushes, place) = Default::default();
        Self {
            place,
            zoom: 1.0,
            angle: -8.0,
            dabs,
            brushes,
            levels: [70, 45, 55, 85],
            album: 1,
            favourites: vec![2],
        }
    }
}

impl Touchables {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "Pinch", "Size and turn it. A double tap puts it back.", |ui| self.photo(ui));
            card(ui, "Paint", "A colour for each finger, and a pen's pressure.", |ui| self.pad(ui));
            card(ui, "Several at once", "Put a finger on each fader.", |ui| self.mixer(ui));
            card(ui, "Competing gestures", "Fling the row, tap to choose, or hold for a menu.", |ui| {
                self.albums(ui)
            });
        });
    }

    fn photo(&mut self, ui: &mut Ui) {
        let stage = well(&ui.theme()).name(tr("Photo")).height(STAGE).center().clip().clickable().draggable();
        let (ring, mut is_put_back) = (ui.theme().accent, false);
        let stage = stage.focusable().keyboard_focused(|s| s.outline(2, 2, ring));
        let stage = stage.pinchable().cursor(Cursor::Grab).show(ui, |ui| {
            is_put_back = ui.key_pressed(Key::Enter);
            let photo =
                column().size(150, 104).radius(10).center().gradient(sheen(INDIGO)).color(Color::WHITE);
            let photo = photo.translate(self.place.x, self.place.y).scale(self.zoom).rotate(self.angle);
            photo.show(ui, |ui| icon(Icon::Mountain).font_size(44).show(ui))
        });
        self.place = (self.place + stage.drag_delta()).clamp_length_max(STAGE / 2.0);
        if let Some(pinch) = stage.pinch() {
            self.place = (self.place + pinch.pan).clamp_length_max(STAGE / 2.0);
            self.zoom = (self.zoom * pinch.scale).clamp(0.4, 3.0);
            self.angle += pinch.rotation;
        }
        if stage.double_clicked() || is_put_back {
            (self.place, self.zoom, self.angle) = (Vec2::ZERO, 1.0, 0.0);
        }
    }

    fn pad(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        column().relative().show(ui, |ui| {
            let pad = canvas()
                .name(tr("Pad"))
                .height(STAGE)
                .radius(8)
                .clip()
                .background(theme.sunken)
                .tracks_touches();
            pad.show(ui, |painter| {
                painter.touch_events().into_iter().for_each(|touch| self.paint(touch));
                for Dab { ends: [from, to], width, color } in &self.dabs {
                    painter.stroke(line(*from, *to), Stroke::round(*width), *color);
                }
                for touch in painter.touches() {
                    painter.stroke(circle(touch.position, 26), 2, color_of(touch.id));
                }
            });
            if self.dabs.is_empty() {
                let hint =
                    column().absolute().inset(0).center().gap(8).color(theme.muted_text).ignores_pointer();
                hint.show(ui, |ui| {
                    icon(Icon::Pointer).font_size(24).show(ui);
                    label("For fingers and pens").show(ui)
                });
            } else if button("Clear").quiet().absolute().inset_end(6).bottom(6).show(ui).clicked() {
                self.dabs.clear();
            }
        });
    }

    fn paint(&mut self, touch: tilepane::Touch) {
        let last = self.brushes.extract_if(.., |(id, _)| *id == touch.id).last();
        if matches!(touch.phase, TouchPhase::Down | TouchPhase::Moved) {
            self.brushes.push((touch.id, touch.position));
            let ends = [last.map_or(touch.position, |(_, from)| from), touch.position];
            let width = 2.0 + 10.0 * touch.pressure.unwrap_or(0.4);
            self.dabs.drain(..self.dabs.len().saturating_sub(MOST_DABS));
            self.dabs.push_back(Dab { ends, width, color: color_of(touch.id) });
        }
    }

    fn mixer(&mut self, ui: &mut Ui) {
        row().justify_content(Justify::SpaceAround).show(ui, |ui| {
            for (level, name) in self.levels.iter_mut().zip(CHANNELS) {
                column().align_items(Align::Center).gap(8).show(ui, |ui| {
                    slider(level, 0..=100).vertical().name(tr(name)).height(130).padding_x(12).show(ui);
                    label(name).muted().font_size(13).decorative().show(ui)
                });
            }
        });
    }

    fn albums(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        scroll().horizontal().name(tr("Albums")).show(ui, |ui| {
            row().gap(12).padding(4).padding_bottom(20).shrink(0).show(ui, |ui| {
                for album in 1..=24 {
                    let (is_chosen, was_favourite) = (self.album == album, self.favourites.contains(&album));
                    let tile = column()
                        .role(Role::Button)
                        .name(tr(format_args!("Album {album}")))
                        .clickable()
                        .focusable();
                    let tile = tile.size(90, 128).shrink(0).radius(10).center().gap(6).color(Color::WHITE);
                    let tile = tile.gradient(sheen(color_of(u64::from(album) - 1))).selected(is_chosen);
                    let tile = tile.when(is_chosen, |tile| tile.outline(2, 2, theme.accent));
                    let tile = tile.pressed(|s| s.opacity(0.7)).show(ui, |ui| {
                        icon(if was_favourite { Icon::Heart } else { Icon::Disc3 }).font_size(30).show(ui);
                        label(album).font_weight(600).show(ui)
                    });
                    if tile.clicked() {
                        self.album = album;
                    }
                    let mut is_favourite = was_favourite;
                    context_menu(&tile).show(ui, |ui| menu_checkbox(&mut is_favourite, "Favourite").show(ui));
                    if is_favourite != was_favourite {
                        self.favourites.retain(|&other| other != album);
                        self.favourites.extend(is_favourite.then_some(album));
                    }
                }
            })
        });
    }
}

fn color_of(number: u64) -> Color {
    PALETTE[(number % PALETTE.len() as u64) as usize]
}
