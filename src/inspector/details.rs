//! All that the inspector says of one widget. It is a copy, so it outlasts a menu that closes on losing the focus.

use std::panic::Location;

use tilepane_core::semantics;
use tilepane_core::style::{Align, Interest, Listed};
use tilepane_core::tree::{Node, NodeId, Tree};
use tilepane_core::{Color, Interactive, Painted, Styled, Typeset, Ui};
use tilepane_widgets::prelude::*;

use super::box_model::BoxModel;
use super::parts::{self, entry, fact, section, swatch};
use crate::decimals::rounded;
use crate::driver::Driver;
use crate::identify::{naming, source};

const INPUTS: [(Interest, &str); 17] = [
    (Interest::CLICK, "clicks"),
    (Interest::DRAG, "drags"),
    (Interest::MIDDLE_CLICK, "middle clicks"),
    (Interest::BACK_CLICK, "the back button"),
    (Interest::FORWARD_CLICK, "the forward button"),
    (Interest::SECONDARY_DRAG, "secondary drags"),
    (Interest::MIDDLE_DRAG, "middle drags"),
    (Interest::BACK_DRAG, "back drags"),
    (Interest::FORWARD_DRAG, "forward drags"),
    (Interest::TOUCHES, "touches"),
    (Interest::PINCH, "pinches"),
    (Interest::LONG_PRESS, "long presses"),
    (Interest::FOCUS, "the focus"),
    (Interest::POINTER, "pointer moves"),
    (Interest::HOVER, "hover"),
    (Interest::WHEEL, "the wheel"),
    (Interest::COMPOSITION, "composed text"),
];

type Facts = Vec<(&'static str, String)>;

pub(super) struct Details {
    pub(super) node: NodeId,
    title: String,
    /// Where the program declared it, or the widget that it is a part of.
    site: Option<&'static Location<'static>>,
    is_part: bool,
    code: Option<String>,
    model: BoxModel,
    place: Facts,
    styles: Vec<Listed>,
    text: Facts,
    color: Color,
    meaning: Facts,
}

impl Details {
    /// `None` once the node has died. The source is not read again if `old` has it.
    pub(super) fn of(subject: &Driver, id: NodeId, old: Option<&Self>) -> Option<Self> {
        let tree = &subject.tree;
        let (node, model) = (tree.nodes.get(id)?, BoxModel::of(tree, id)?);
        let site = tree.ancestry(id).find_map(|id| source::of(tree, id));
        let read = old.filter(|old| old.site == site).map(|old| old.code.clone());
        Some(Self {
            node: id,
            title: naming::title(tree, id)?,
            site,
            is_part: source::of(tree, id).is_none(),
            code: read.unwrap_or_else(|| site.and_then(source::line_at)),
            model,
            place: place(subject, id, node),
            styles: node.styles(),
            text: text(node),
            color: node.paint_style.value.color,
            meaning: meaning(tree, id, node),
        })
    }

    pub(super) fn show(&self, ui: &mut Ui, is_gone: bool) {
        let theme = ui.theme();
        row().align_items(Align::Center).gap(theme.space.small).show(ui, |ui| {
            parts::title(ui, &self.title);
            if is_gone {
                badge("No longer shown").warning().shrink(0).show(ui);
            }
        });
        if let Some(site) = self.site {
            section(ui, "Source", |ui| self.show_source(ui, site));
        }
        let is_plain = |style: &Listed| style.state.is_empty() && !style.is_default;
        let (plain, rest) = self.styles.split_at(self.styles.partition_point(is_plain));
        if !plain.is_empty() {
            section(ui, "Style", |ui| plain.iter().for_each(|style| show_style(ui, style)));
        }
        section(ui, "Box model", |ui| {
            self.place.iter().for_each(|(name, value)| fact(ui, name, value));
            self.model.show(ui);
        });
        section(ui, "Semantics", |ui| self.meaning.iter().for_each(|(name, value)| fact(ui, name, value)));
        for styles in rest.chunk_by(|a, b| a.state == b.state) {
            let state = &styles[0].state;
            let name = if state.is_empty() {
                "Style: the widget's defaults".to_owned()
            } else {
                format!("Style: {state}")
            };
            section(ui, &name, |ui| styles.iter().for_each(|style| show_style(ui, style)));
        }
        section(ui, "Text, with what it inherits", |ui| {
            self.text.iter().for_each(|(name, value)| fact(ui, name, value));
            let color = self.color.to_string();
            entry(ui, label("Colour").muted(), ("Colour", &color), |ui| {
                swatch(self.color, &theme).show(ui, |_| ());
                label(&color).show(ui)
            });
        });
    }

    fn show_source(&self, ui: &mut Ui, site: &Location) {
        let theme = ui.theme();
        row().align_items(Align::Center).gap(theme.space.small).show(ui, |ui| {
            label(site).monospace().grow(1).basis(0).min_width(0).show(ui);
            if button("").icon(Icon::Copy).quiet().tooltip("Copy the location").show(ui).clicked() {
                ui.clipboard().set_text(&site.to_string());
            }
        });
        if let Some(code) = &self.code {
            let code = label(code).monospace().selectable().font_size(12).padding(theme.space.small);
            code.radius(theme.radius.control).background(theme.sunken).show(ui);
        }
        if self.is_part {
            label("This is a part of the widget that is declared there.").muted().show(ui);
        }
    }
}

/// What the widget set for itself is fainter than what its caller did.
fn show_style(ui: &mut Ui, style: &Listed) {
    let theme = ui.theme();
    let name = label(&style.name).monospace().font_size(12);
    let name = name.color(if style.is_default { theme.muted_text } else { theme.accent });
    entry(ui, name, (&style.name, &style.value), |ui| {
        if let Some(color) = style.color {
            swatch(color, &theme).show(ui, |_| ());
        }
        label(&style.value).monospace().font_size(12).grow(1).basis(0).show(ui);
        if style.is_default && !style.state.is_empty() {
            label("default").muted().font_size(12).show(ui);
        }
    });
}

fn place(subject: &Driver, id: NodeId, node: &Node) -> Facts {
    let pair =
        |at: tilepane_core::glam::Vec2, between: &str| format!("{}{between}{}", rounded(at.x), rounded(at.y));
    let rect = subject.pipeline.placement.window_rect(&subject.tree, id);
    let mut facts = vec![
        ("Size", pair(node.layout_box.size, " × ")),
        ("In the window", rect.map_or("hidden".into(), |rect| pair(rect.min, ", "))),
    ];
    if let Some(scroll) = &node.scroll {
        facts.push(("Scrolled", format!("{} of {}", pair(scroll.offset, ", "), pair(scroll.range, ", "))));
    }
    facts
}

fn text(node: &Node) -> Facts {
    let style = &node.text_style;
    vec![
        ("Font", style.family.unwrap_or("Inter").to_owned()),
        ("Font size", style.size.to_string()),
        ("Weight", format!("{}{}", style.weight, if style.italic { ", italic" } else { "" })),
        ("Line height", style.line_advance().to_string()),
    ]
}

fn meaning(tree: &Tree, id: NodeId, node: &Node) -> Facts {
    let (said, behavior) = (semantics::describe(tree, id), &node.behavior);
    let states = [
        (tree.focused() == Some(id), "focused"),
        (behavior.disabled, "disabled"),
        (behavior.invalid, "invalid"),
        (behavior.selected == Some(true), "selected"),
        (behavior.expanded == Some(true), "expanded"),
        (behavior.expanded == Some(false), "collapsed"),
        (behavior.autofocus, "takes the focus on appearing"),
        (behavior.traps_focus, "traps the focus"),
    ];
    let inputs = INPUTS.map(|(interest, name)| (behavior.interest.contains(interest), name));
    let those = |names: &[(bool, &str)]| {
        names.iter().filter(|(holds, _)| *holds).map(|(_, name)| *name).collect::<Vec<_>>().join(", ")
    };
    let heard = if semantics::is_exposed(tree, id) { "are told of it" } else { "pass over it" };
    let mut facts = vec![
        ("Role", format!("{:?}", said.role)),
        ("Name", naming::shortened(&semantics::spoken_name(tree, id))),
        ("Value", if said.value == said.name { String::new() } else { naming::shortened(&said.value) }),
        (
            "Range",
            node.number_range().map(|range| format!("{} to {}", range.min, range.max)).unwrap_or_default(),
        ),
        ("Description", naming::shortened(node.description().unwrap_or_default())),
        ("State", those(&states)),
        ("Takes", those(&inputs)),
        ("Screen readers", heard.to_owned()),
    ];
    facts.retain(|(_, value)| !value.is_empty());
    facts
}
