use std::cell::LazyCell;
use std::path::PathBuf;
use std::time::Duration;

use tilepane::widgets::ImageData;

use super::super::parts::{card, cards, setting};
use super::super::prelude::*;

pub(super) struct Images {
    landscape: LazyCell<Image>,
    side: i32,
    is_playing: bool,
    download: ImageData,
    export_scale: i32,
    choosing: Task<PathBuf>,
    destination: PathBuf,
    exporting: Task<Result<Exported, ExportError>>,
}

impl Default for Images {
    fn default() -> Self {
        Self {
            landscape: LazyCell::new(|| Image::from_fn(720, 405, |x, y| dusk(vec2(x as f32, y as f32)))),
            side: 96,
            is_playing: false,
            download: slow_download(Duration::ZERO),
            export_scale: 2,
            choosing: Task::default(),
            destination: PathBuf::new(),
            exporting: Task::default(),
        }
    }
}

/// Stands in for a server that takes a while to answer.
fn slow_download(delay: Duration) -> ImageData {
    ImageData::fetched(move || {
        std::thread::sleep(delay);
        Ok(include_bytes!("compass.svg").to_vec())
    })
}

/// The colour at a pixel of a sunset behind hills.
fn dusk(pixel: Vec2) -> Color {
    let inside = |distance: f32| distance.clamp(0.0, 1.0);
    let sky = Color::hex(0x3b3f9e)
        .mix(Color::hex(0xf0708c), inside(pixel.y / 190.0))
        .mix(Color::hex(0xffc58a), inside(pixel.y / 130.0 - 1.1));
    let sun = sky.mix(Color::hex(0xfff3d6), inside(54.0 - pixel.distance(vec2(410.0, 190.0))));
    (0..).zip([0xa4569c, 0x6a3d8f, 0x3a2b6e, 0x1e1a47]).fold(sun, |behind, (index, hill)| {
        let depth = index as f32;
        let ridge = 232.0
            + 42.0 * depth
            + 22.0 * (pixel.x / 83.0 + 2.1 * depth).sin()
            + 8.0 * (pixel.x / 31.0 + depth).sin();
        behind.mix(Color::hex(hill), inside(pixel.y - ridge))
    })
}

impl Images {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        let picture = || image(&*self.landscape).name(tr("A sunset behind hills"));
        card(ui, "Fit", "One picture in three boxes of other proportions.", |ui| {
            grid().columns([minmax(0, fr(1)); 3]).gap(16).show(ui, |ui| {
                for (fit, caption) in
                    [(ImageFit::Contain, "Contain"), (ImageFit::Cover, "Cover"), (ImageFit::Fill, "Fill")]
                {
                    column().gap(8).show(ui, |ui| {
                        picture().fit(fit).height(200).radius(8).background(theme.sunken).show(ui);
                        label(caption).muted().font_size(13).text_align(TextAlign::Center).show(ui)
                    });
                }
            });
        });
        cards().show(ui, |ui| {
            card(ui, "Shapes", "Corners, borders and shadows apply as to any box.", |ui| {
                row().gap(20).align_items(Align::Center).show(ui, |ui| {
                    let square = || picture().fit(ImageFit::Cover).size(88, 88);
                    square().radius(44).show(ui);
                    square().radius(20).shadow(0, 6, 14, theme.shadow).show(ui);
                    square().radii([32, 6, 32, 6]).border(3, theme.accent).show(ui)
                });
            });
            card(ui, "Sizes", "Setting one side keeps the proportions.", |ui| {
                row().gap(12).align_items(Align::End).show(ui, |ui| {
                    for width in [156, 80, 40, 20] {
                        picture().width(width).radius(4).show(ui);
                    }
                });
            });
            card(ui, "SVG", "Drawn for each size and scale, so it stays sharp.", |ui| {
                row().height(96).gap(16).align_items(Align::End).show(ui, |ui| {
                    for side in [self.side, 48, 24, 16] {
                        image(include_bytes!("compass.svg")).name(tr("A compass")).size(side, side).show(ui);
                    }
                });
                setting(ui, "Size", &mut self.side, 16..=96, " px");
            });
            card(ui, "Diagrams", "An SVG's text and colours can follow the theme.", |ui| {
                image(include_bytes!("flow.svg")).name(tr("From draft to review")).height(96).show(ui);
            });
            card(ui, "Animation", "GIF, WebP and PNG play without running the view.", |ui| {
                row().gap(16).align_items(Align::Center).show(ui, |ui| {
                    let orbit = image(include_bytes!("orbit.gif")).name(tr("A planet in orbit"));
                    orbit.size(96, 96).radius(8).playing(self.is_playing).show(ui);
                    switch(&mut self.is_playing, "Play").show(ui)
                });
            });
            card(ui, "Loading and failing", "Other threads decode, and a failure says why.", |ui| {
                grid().columns([minmax(0, fr(1)); 2]).gap(12).show(ui, |ui| {
                    image(&self.download).name(tr("A download")).height(96).radius(8).show(ui);
                    image("holiday.jpg").name(tr("A missing photo")).height(96).radius(8).show(ui)
                });
                if button("Load again, slowly").align_self(Align::Start).show(ui).clicked() {
                    self.download = slow_download(ms(800));
                }
            });
        });
        card(ui, "Export", "Any widget as a PNG, drawn again for the scale that you choose.", |ui| {
            let ticket = row().padding(16).gap(16).radius(12).background(theme.sunken);
            let ticket = ticket.align_self(Align::Start).align_items(Align::Center).show(ui, |ui| {
                canvas().name(tr("Three quarters done")).size(56, 56).show(ui, |painter| {
                    let (center, line) = (vec2(28.0, 28.0), shape::Stroke::round(7));
                    painter.stroke(shape::circle(center, 24), line, theme.accent.with_alpha(0.2));
                    painter.stroke(shape::arc(center, 24, -90, 270), line, theme.accent);
                });
                column().gap(2).show(ui, |ui| {
                    label("7,500 steps").font_size(20).show(ui);
                    label("Three quarters of today's goal").muted().show(ui)
                })
            });
            row().gap(12).align_items(Align::Center).show(ui, |ui| {
                segmented(&mut self.export_scale, [(1, "1×"), (2, "2×"), (4, "4×")])
                    .name(tr("Export scale"))
                    .show(ui);
                if button("Save as PNG…").show(ui).clicked() {
                    let dialog = file_dialog("Save as PNG").filter("PNG", ["png"]);
                    self.choosing = dialog.file_name("steps.png").save_file(ui);
                }
            });
            if let Some(path) = self.choosing.finished(ui) {
                self.destination = path;
                self.exporting = export().scale(self.export_scale).widget(ui, &ticket);
            }
            if let Some(result) = self.exporting.finished(ui) {
                match result.and_then(|picture| picture.save_png(&self.destination)) {
                    Ok(()) => toast(format_args!("Saved {}", self.destination.display())).success().show(ui),
                    Err(error) => toast(error).danger().show(ui),
                }
            }
        });
    }
}
