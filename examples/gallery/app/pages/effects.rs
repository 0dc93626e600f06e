use super::super::parts::{
    AMBER, INDIGO, NIGHT, PEACH, ROSE, TEAL, VIOLET, app_icon, captioned, card, cards, setting, well,
};
use super::super::prelude::*;

const MINT: Color = Color::hex(0x5eead4);

pub(super) struct Effects {
    frost: i32,
    cell: i32,
    glow: i32,
}

impl Default for Effects {
    fn default() -> Self {
        Self { frost: 10, cell: 8, glow: 6 }
    }
}

impl Effects {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Backdrop filter", "The panel blurs whatever lies behind it.", |ui| self.frosted(ui));
            card(ui, "Blend modes", "One orange bar, mixed in sixteen ways.", blend_modes);
            card(ui, "Filters", "Each treats a subtree as one picture.", |ui| filters(ui, &theme));
            card(ui, "Mosaic and bloom", "Cells take their mean colour, and what is bright glows.", |ui| {
                self.mosaic_and_bloom(ui)
            });
            card(ui, "Masks and reflections", "A gradient fades the row, and its mirror image.", |ui| {
                mask_and_reflection(ui, &theme)
            });
            card(ui, "Gradients", "Any number of stops, soft or hard.", gradients);
            card(ui, "Borders and shadows", "Every side and corner can differ.", |ui| boxes(ui, &theme));
        });
    }

    fn frosted(&mut self, ui: &mut Ui) {
        let glass = row()
            .backdrop_filter([Filter::blur(self.frost), Filter::saturate(1.4)])
            .background(NIGHT.with_alpha(0.45))
            .border(1, Color::WHITE.with_alpha(0.3))
            .radius(14)
            .color(Color::WHITE);
        sunset().grow(1).min_height(160).radius(8).padding(20).justify_content(Justify::End).show(ui, |ui| {
            sun_and_hills(ui);
            // Positioned, so that it is painted over the absolute hills.
            glass.relative().padding_x(16).padding_y(12).gap(12).align_items(Align::Center).show(ui, |ui| {
                icon(Icon::Sun).font_size(26).show(ui);
                column().grow(1).show(ui, |ui| {
                    label("Lisbon").font_size(15).font_weight(600).show(ui);
                    label("Sunset at 20:41").font_size(12).show(ui)
                });
                label("23°").font_size(28).show(ui)
            })
        });
        setting(ui, "Blur", &mut self.frost, 0..=24, " px");
    }

    fn mosaic_and_bloom(&mut self, ui: &mut Ui) {
        grid().grow(1).min_height(112).columns([minmax(0, fr(1)); 2]).gap(8).show(ui, |ui| {
            column()
                .radius(8)
                .clip()
                .show(ui, |ui| sunset().grow(1).filter([Filter::mosaic(self.cell)]).show(ui, sun_and_hills));
            column().radius(8).clip().background(NIGHT).center().show(ui, |ui| {
                let neon = Filter::bloom(self.glow, 0.5, 1.6);
                row().gap(8).align_items(Align::Center).font_size(26).filter([neon]).show(ui, |ui| {
                    icon(Icon::Music).color(Color::hex(0xff5fa2)).show(ui);
                    label("Live").font_weight(600).color(MINT).show(ui)
                })
            });
        });
        setting(ui, "Cell", &mut self.cell, 1..=24, " px");
        setting(ui, "Glow", &mut self.glow, 0..=16, " px");
    }
}

fn sunset() -> Element {
    let sky = [(0.0, Color::hex(0x3b3f9e)), (0.5, Color::hex(0xf0708c)), (0.8, PEACH)];
    column().relative().clip().gradient(Gradient::linear(180, sky))
}

/// Sized in percentages, so that it fills a [`sunset`] of any size.
fn sun_and_hills(ui: &mut Ui) {
    let shape = |left, top, color| {
        column().absolute().left(percent(left)).top(percent(top)).radius(percent(50)).background(color)
    };
    shape(50, 24, Color::hex(0xfff3d6)).width(percent(24)).aspect_ratio(1).show(ui, |_| ());
    for (left, top, color) in [(-30, 58, 0xa4569c), (35, 68, 0x6a3d8f), (-15, 84, 0x2c2260)] {
        shape(left, top, Color::hex(color)).size(percent(100), percent(100)).show(ui, |_| ());
    }
}

fn blend_modes(ui: &mut Ui) {
    let backdrop = [(0.15, Color::hex(0x27309c)), (0.5, Color::hex(0x3f8fd8)), (0.85, Color::hex(0xa5ecdc))];
    grid().columns([minmax(0, fr(1)); 4]).gap(8).show(ui, |ui| {
        for mode in Blend::ALL {
            captioned(ui, format_args!("{mode:?}"), |ui| {
                let tile = column().isolate().height(32).radius(6).center();
                tile.gradient(Gradient::linear(90, backdrop)).show(ui, |ui| {
                    let pill = column().size(percent(66), 16).radius(8).background(Color::hex(0xf58a3c));
                    pill.blend(mode).show(ui, |_| ())
                });
            });
        }
    });
}

fn filters(ui: &mut Ui, theme: &Theme) {
    grid().columns([minmax(0, fr(1)); 4]).gap(8).show(ui, |ui| {
        for (name, filter) in [
            ("Original", None),
            ("Blur", Some(Filter::blur(2))),
            ("Grayscale", Some(Filter::grayscale(1))),
            ("Sepia", Some(Filter::sepia(1))),
            ("Hue", Some(Filter::hue_rotate(200))),
            ("Contrast", Some(Filter::contrast(1.8))),
            ("Invert", Some(Filter::invert(1))),
        ] {
            captioned(ui, name, |ui| {
                sunset().height(52).radius(6).filter(filter).show(ui, sun_and_hills);
            });
        }
        captioned(ui, "Drop shadow", |ui| {
            well(theme).padding(0).height(52).radius(6).center().show(ui, |ui| {
                let shadow = Filter::drop_shadow(2, 4, 2, ROSE.with_alpha(0.6));
                icon(Icon::Sparkles).font_size(30).color(ROSE).filter([shadow]).show(ui)
            });
        });
    });
}

fn mask_and_reflection(ui: &mut Ui, theme: &Theme) {
    let (clear, solid) = (Color::BLACK.with_alpha(0), Color::BLACK);
    let ends = Gradient::linear(90, [(0.0, clear), (0.3, solid), (0.7, solid), (1.0, clear)]);
    well(theme).grow(1).padding(0).justify_content(Justify::Center).show(ui, |ui| {
        // A mask cuts to the box, so the padding makes room for the reflections.
        row().mask(ends).padding_top(16).padding_bottom(48).gap(12).justify_content(Justify::Center).show(
            ui,
            |ui| {
                for (symbol, color) in [
                    (Icon::Leaf, TEAL),
                    (Icon::Music, ROSE),
                    (Icon::Cloud, INDIGO),
                    (Icon::Flame, AMBER),
                    (Icon::Moon, VIOLET),
                ] {
                    let fade = Gradient::linear(180, [(0.3, clear), (1.0, solid.with_alpha(0.45))]);
                    app_icon(color)
                        .reflect(Side::Below, 3)
                        .reflection_mask(fade)
                        .show(ui, |ui| icon(symbol).font_size(24).decorative().show(ui));
                }
            },
        )
    });
}

fn gradients(ui: &mut Ui) {
    let tile = || column().height(88).radius(8);
    let glow = [(0.0, PEACH), (0.45, ROSE), (1.0, Color::hex(0x3b2f8e))];
    let wheel = [(0.0, INDIGO), (0.25, MINT), (0.5, PEACH), (0.75, ROSE), (1.0, INDIGO)];
    let bands = [(0.33, INDIGO), (0.33, VIOLET), (0.67, VIOLET), (0.67, PEACH)];
    grid().columns([minmax(0, fr(1)); 4]).gap(8).show(ui, |ui| {
        for (name, tile) in [
            ("Linear", tile().gradient(Gradient::linear(150, [(0.0, MINT), (1.0, INDIGO)]))),
            (
                "Radial",
                tile()
                    .gradient(Gradient::radial(percent(100), percent(90), glow).at(percent(30), percent(25))),
            ),
            ("Conic", tile().gradient(Gradient::conic(0, wheel))),
            ("Hard stops", tile().gradient(Gradient::linear(135, bands))),
        ] {
            captioned(ui, name, |ui| {
                tile.show(ui, |_| ());
            });
        }
    });
}

fn boxes(ui: &mut Ui, theme: &Theme) {
    let face = if theme.is_dark { theme.track } else { theme.raised };
    let tile = || column().size(54, 54).radius(14).background(face);
    let sides =
        tile().border_top(2, INDIGO).border_right(4, TEAL).border_bottom(7, AMBER).border_left(4, ROSE);
    let pebble = tile().elliptical_radii([62, 38, 56, 44].map(percent), [44, 60, 40, 56].map(percent));
    let outer =
        [Shadow::new(0, 1, 2, theme.shadow), Shadow::new(0, 8, 14, theme.accent.with_alpha(0.6)).spread(-3)];
    let inset = [Shadow::new(0, 3, 10, theme.accent.with_alpha(0.8)).inset()];
    grid().columns([minmax(0, fr(1)); 4]).gap(8).show(ui, |ui| {
        for (name, tile) in [
            ("Sides", sides),
            ("Elliptical", pebble.border(3, VIOLET)),
            ("Outer", tile().shadows(outer)),
            ("Inset", tile().shadows(inset)),
        ] {
            captioned(ui, name, |ui| {
                well(theme).padding(0).height(88).center().show(ui, |ui| tile.show(ui, |_| ()));
            });
        }
    });
}
