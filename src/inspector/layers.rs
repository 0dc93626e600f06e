//! The page with the layers, their reasons and their memory.

use tilepane_core::style::Align;
use tilepane_core::text::TextAlign;
use tilepane_core::tree::NodeId;
use tilepane_core::{Interactive, Styled, Ui};
use tilepane_render::{Compositor, Layer, LayerReason};
use tilepane_widgets::prelude::*;

use super::marks::{self, Marks};
use super::parts::counted;
use crate::driver::Driver;
use crate::identify::naming::{layer_title, reason_name};

#[derive(Default)]
pub(super) struct LayersPage {
    selected: Option<LayerId>,
}

/// Follows a layer as others come and go. The number counts earlier layers of the same owner.
type LayerId = (Option<NodeId>, usize);

fn layers(compositor: &Compositor) -> Vec<(LayerId, &Layer)> {
    let mut counts = rustc_hash::FxHashMap::<Option<NodeId>, usize>::default();
    let all = compositor.scene().into_iter().flat_map(|scene| &scene.layers);
    all.map(|layer| {
        ((layer.owner, *counts.entry(layer.owner).and_modify(|count| *count += 1).or_default()), layer)
    })
    .collect()
}

fn memory(bytes: usize) -> String {
    match bytes {
        0..1_048_576 => format!("{} KiB", bytes.div_ceil(1024)),
        _ => format!("{:.1} MiB", bytes as f64 / 1_048_576.0),
    }
}

impl LayersPage {
    fn selected<'a>(&self, layers: &[(LayerId, &'a Layer)]) -> Option<&'a Layer> {
        layers.iter().find(|(id, _)| Some(*id) == self.selected).map(|(_, layer)| *layer)
    }

    pub(super) fn marks(&self, subject: &Driver) -> Marks {
        self.selected(&layers(&subject.compositor()))
            .map(|layer| marks::outline(layer.window_bounds()))
            .unwrap_or_default()
    }

    /// Returns the widget that the user asks to see.
    pub(super) fn view(&mut self, ui: &mut Ui, subject: &Driver) -> Option<NodeId> {
        let (space, compositor) = (ui.theme().space, &subject.compositor());
        let (mut layers, mut wanted) = (layers(compositor), None);
        // A reflection shows the tiles of another layer.
        let usage = |layer: &Layer| {
            if layer.is_reflection() { Default::default() } else { compositor.tile_usage(layer) }
        };
        let (tiles, bytes) = layers
            .iter()
            .map(|(_, layer)| usage(layer))
            .fold((0, 0), |sum, used| (sum.0 + used.tiles, sum.1 + used.bytes));
        let total = format!(
            "{}, from back to front, hold {} in {}",
            counted(layers.len(), "layer"),
            counted(tiles, "tile"),
            memory(bytes)
        );
        let columns = [
            Column::new("Layer").grow(3),
            Column::new("Reasons").grow(2),
            Column::new("Pixels").width(110).align(TextAlign::End),
            Column::new("Tiles").width(64).align(TextAlign::End),
            Column::new("Memory").width(96).align(TextAlign::End),
        ];
        column().grow(1).basis(0).padding(space.medium).gap(space.small).show(ui, |ui| {
            label(total).muted().show(ui);
            let table = table_of(&mut layers, |(id, _)| *id, columns).selection(&mut self.selected);
            table.name("Layer table").grow(1).show(ui, |ui, row, (_, layer)| {
                let (size, used) = (layer.window_bounds().size(), usage(layer));
                row.text(ui, layer_title(&subject.tree, layer.owner));
                row.text(ui, layer.reasons.iter().copied().map(reason_name).collect::<Vec<_>>().join(", "));
                row.text(ui, format_args!("{} × {}", size.x.max(0), size.y.max(0)));
                row.text(ui, used.tiles);
                row.text(ui, memory(used.bytes));
                wanted = wanted.or(layer.owner.filter(|_| row.activated()));
            });
            wanted = wanted.or(explain(ui, self.selected(&layers)));
        });
        wanted
    }
}

fn explain(ui: &mut Ui, layer: Option<&Layer>) -> Option<NodeId> {
    row().min_height(32).shrink(0).gap(ui.theme().space.medium).align_items(Align::Center).show_with(
        ui,
        |ui| {
            let Some(layer) = layer else {
                label("Choose a layer to see it outlined in the window.").muted().show(ui);
                return None;
            };
            let reasons: Vec<&str> = layer.reasons.iter().copied().map(explanation).collect();
            label(reasons.join(" ")).grow(1).basis(0).show(ui);
            layer.owner.filter(|_| button("Show the widget").show(ui).clicked())
        },
    )
}

fn explanation(reason: LayerReason) -> &'static str {
    match reason {
        LayerReason::Root => "It holds the window's background.",
        LayerReason::Opacity => "It is translucent as a group.",
        LayerReason::Transform => "It is moved, turned or scaled.",
        LayerReason::Animation => "Its opacity, transform or filters are animating, or were lately.",
        LayerReason::Fixed => "It stays put while the rest scrolls.",
        LayerReason::Sticky => "It sticks to an edge of its scroller.",
        LayerReason::Filter => "It goes through a filter or an effect.",
        LayerReason::Backdrop => "It filters what is behind it.",
        LayerReason::Blend => "It has a blend mode.",
        LayerReason::Isolation => "Something inside blends with it.",
        LayerReason::Mask => "It is masked.",
        LayerReason::Reflection => "It is reflected, or is that reflection.",
        LayerReason::ThreeD => "It is placed in depth.",
        LayerReason::Explicit => "The view asked for it with own_layer.",
        LayerReason::Overlay => "It is a popup or a tooltip.",
        LayerReason::Scroller => "It scrolls without being rastered again.",
        LayerReason::Scrollbar => "It is the thumb of a scrollbar.",
        LayerReason::Level => "It is a level of a canvas.",
        LayerReason::Bulk => "It holds a canvas's bulk points or lines.",
        LayerReason::Viewport => "Its pixels come from a viewport or a video.",
        LayerReason::Hover => "It is a highlight, drawn over tiles that stay as they are.",
        _ => "It is painted after a layer that can overlap it.",
    }
}
