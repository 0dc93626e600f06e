//! The page with recent frames: how long each pass took, and why each tile was redrawn.

use std::time::Duration;

use tilepane_core::geometry::DeviceRect;
use tilepane_core::style::Align;
use tilepane_core::text::TextAlign;
use tilepane_core::tree::NodeId;
use tilepane_core::{Color, Element, Interactive, Painted, Styled, Typeset, Ui, percent};
use tilepane_widgets::prelude::*;

use super::history::{COUNTS, Frame, History, PASSES, Tile};
use super::marks::{self, Marks};
use super::parts::{self, counted, entry, fact, panes, section, vacant};
use crate::driver::Driver;

/// More tiles than this in one frame are counted, but not listed.
const MOST_TILES: usize = 200;

#[derive(Default)]
pub(super) struct FramesPage {
    pub(super) history: History,
    /// The area of the tile under the pointer.
    hovered: Option<DeviceRect>,
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1000.0)
}

fn pass_color(pass: usize, theme: &Theme) -> Color {
    // Routing and describing are not drawing, and share the colour that is left.
    pass.checked_sub(1).and_then(|index| theme.series.get(index)).copied().unwrap_or(theme.strong_border)
}

/// A bar that is as much of its row as `time` is of `whole`.
fn bar(time: Duration, whole: Duration, color: Color) -> Element {
    let share = time.div_duration_f32(whole.max(Duration::from_nanos(1)));
    Element::new().width(percent(share * 100.0)).height(8).background(color)
}

impl FramesPage {
    pub(super) fn marks(&self) -> Marks {
        self.hovered.map(marks::outline).unwrap_or_default()
    }

    /// Returns the widget that the user asks to see.
    pub(super) fn view(&mut self, ui: &mut Ui, subject: &Driver) -> Option<NodeId> {
        let mut wanted = None;
        panes(ui, 0.4, |ui, pane| match pane {
            Pane::First => self.show_list(ui),
            Pane::Second => wanted = self.show_frame(ui, subject),
        });
        wanted
    }

    fn show_list(&mut self, ui: &mut Ui) {
        let (theme, History { frames, selected, is_paused, .. }) = (ui.theme(), &mut self.history);
        row().align_items(Align::Center).gap(theme.space.small).padding_start(theme.space.tiny).show(
            ui,
            |ui| {
                switch(is_paused, "Pause").grow(1).show(ui);
                if button("Follow the newest").quiet().disabled(selected.is_none()).show(ui).clicked() {
                    *selected = None;
                }
            },
        );
        let longest = frames.iter().map(Frame::total).max().unwrap_or_default();
        let list = list_of(frames.make_contiguous(), |frame| frame.number).selection(selected);
        list.name("Recent frames").empty("No frames yet").font_size(theme.font.caption).grow(1).show(
            ui,
            |ui, frame| {
                column().grow(1).basis(0).gap(2).padding_y(2).show(ui, |ui| {
                    row().gap(theme.space.small).show(ui, |ui| {
                        label(frame.number).muted().shrink(0).show(ui);
                        label(frame.cause()).ellipsis().grow(1).basis(0).show(ui);
                        label(milliseconds(frame.total())).shrink(0).show(ui)
                    });
                    row().show(ui, |ui| {
                        for (pass, time) in frame.times.into_iter().enumerate() {
                            bar(time, longest, pass_color(pass, &theme)).height(4).show(ui, |_| ());
                        }
                    })
                })
            },
        );
    }

    fn show_frame(&mut self, ui: &mut Ui, subject: &Driver) -> Option<NodeId> {
        let (theme, mut wanted) = (ui.theme(), None);
        self.hovered = None;
        let Some(frame) = self.history.shown() else {
            vacant(ui, Icon::Activity, "The window is at rest. Use it, and its frames appear here.");
            return None;
        };
        parts::title(ui, format_args!("Frame {} took {}", frame.number, milliseconds(frame.total())));
        section(ui, "Passes", |ui| {
            let longest = frame.times.into_iter().max().unwrap_or_default();
            for (pass, ((name, _), time)) in PASSES.into_iter().zip(frame.times).enumerate() {
                entry(ui, label(name).muted(), (name, &milliseconds(time)), |ui| {
                    label(milliseconds(time)).width(64).shrink(0).text_align(TextAlign::End).show(ui);
                    row().grow(1).basis(0).padding_top(5).show(ui, |ui| {
                        bar(time, longest, pass_color(pass, &theme)).radius(2).show(ui, |_| ())
                    })
                });
            }
        });
        section(ui, "Redrawn tiles", |ui| {
            for tile in frame.tiles.iter().take(MOST_TILES) {
                let card =
                    column().tracks_hover().padding(theme.space.small).gap(2).radius(theme.radius.control);
                let card = card.background(theme.sunken).hover(|s| s.tint(theme.hover_tint));
                if card.show(ui, |ui| wanted = wanted.or(show_tile(ui, tile, subject))).is_hovered() {
                    self.hovered = Some(tile.area);
                }
            }
            match frame.tiles.len() {
                0 => _ = label("None. This frame reused every tile.").muted().show(ui),
                1..=MOST_TILES => {}
                count => _ = label(format_args!("And {} more.", count - MOST_TILES)).muted().show(ui),
            }
        });
        section(ui, "Work", |ui| {
            COUNTS.iter().zip(frame.counts).for_each(|((name, _), count)| fact(ui, name, count))
        });
        wanted
    }
}

fn show_tile(ui: &mut Ui, tile: &Tile, subject: &Driver) -> Option<NodeId> {
    row().gap(ui.theme().space.small).show(ui, |ui| {
        label(&tile.title).font_weight(600).ellipsis().grow(1).basis(0).show(ui);
        label(counted(tile.pixels, "pixel")).muted().shrink(0).show(ui)
    });
    let mut wanted = None;
    for (words, node) in &tile.reasons {
        match node.filter(|&node| subject.tree.nodes.contains_key(node)) {
            Some(node) => wanted = wanted.or(link(words).show(ui).clicked().then_some(node)),
            None => _ = label(words).show(ui),
        }
    }
    wanted
}
