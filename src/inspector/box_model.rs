//! A box's margin, border, padding and content, as numbers and as a diagram.

use tilepane_core::geometry::{Rect, Sides};
use tilepane_core::glam::Vec2;
use tilepane_core::style::{Align, Justify, Role};
use tilepane_core::text::TextAlign;
use tilepane_core::tree::{NodeId, Tree};
use tilepane_core::{Color, Interactive, Painted, Styled, Typeset, Ui};
use tilepane_widgets::prelude::*;

use crate::decimals::rounded;

/// Of the margin, the border, the padding and the content, as browsers have them.
pub(super) const COLORS: [Color; 4] =
    [Color::hex(0xf59e42), Color::hex(0xf2cf4a), Color::hex(0x6fbf5f), Color::hex(0x4f9be8)];
const BAND_NAMES: [&str; 3] = ["margin", "border", "padding"];

/// In logical pixels, before any transform.
#[derive(Clone, Copy)]
pub(super) struct BoxModel {
    /// `None` for an automatic one, whose width layout does not keep.
    margin: Sides<Option<f32>>,
    border: Sides<f32>,
    size: Vec2,
    content: Rect,
}

impl BoxModel {
    pub(super) fn of(tree: &Tree, id: NodeId) -> Option<Self> {
        let node = tree.nodes.get(id)?;
        // A percentage is of the containing block's width, on every side.
        let container = node.layout_box.container.and_then(|id| tree.nodes.get(id));
        let base = container.map_or(tree.window.size.x, |container| container.layout_box.content.width());
        let margin = node.layout.margin.map(|margin| margin.resolve(base));
        Some(Self {
            margin,
            border: node.layout.border,
            size: node.layout_box.size,
            content: node.layout_box.content,
        })
    }

    /// The outer edges of the four parts, from the corner of the border box.
    pub(super) fn edges(&self) -> [Rect; 4] {
        let outer = Rect::new(Vec2::ZERO, self.size);
        let margin = self.margin.map(|margin| -margin.unwrap_or(0.0).max(0.0));
        [outer.inset(margin), outer, outer.inset(self.border), self.content]
    }

    fn bands(&self) -> [Sides<Option<f32>>; 3] {
        let [.., inner, content] = self.edges();
        let (before, after) = (content.min - inner.min, inner.max - content.max);
        let padding = Sides { top: before.y, right: after.x, bottom: after.y, left: before.x };
        [self.margin, self.border.map(Some), padding.map(|width| Some(width.max(0.0)))]
    }

    pub(super) fn show(&self, ui: &mut Ui) {
        let diagram = column().align_self(Align::Center).width(360).max_width(tilepane_core::percent(100));
        diagram.margin_top(4).font_size(12).show(ui, |ui| self.show_from(ui, 0));
    }

    /// Shows a band, and inside it the rest.
    fn show_from(&self, ui: &mut Ui, depth: usize) {
        let theme = ui.theme();
        let fill = theme.background.mix(COLORS[depth], if theme.is_dark { 0.19 } else { 0.3 });
        let part = column().background(fill).border(1, theme.background.mix(COLORS[depth], 0.7));
        let part = part.radius(theme.radius.control).grow(1).role(Role::Group);
        let Some(sides) = self.bands().get(depth).copied() else {
            let size = format!("{} × {}", rounded(self.content.width()), rounded(self.content.height()));
            part.name("content").padding_y(6).align_items(Align::Center).show(ui, |ui| {
                ui.set_value(&size);
                label(&size).font_weight(600).text_wrap(false).show(ui)
            });
            return;
        };
        let [top, right, bottom, left] = [sides.top, sides.right, sides.bottom, sides.left]
            .map(|width| width.map_or("auto".to_owned(), |width| rounded(width).to_string()));
        let number = |text: &str| {
            let number = label(text).text_align(TextAlign::Center).text_wrap(false).shrink(0).min_width(34);
            number.padding(2).when(text == "0", |number| number.color(theme.muted_text))
        };
        part.name(BAND_NAMES[depth]).relative().show(ui, |ui| {
            ui.set_value(format_args!("{top} {right} {bottom} {left}"));
            label(BAND_NAMES[depth]).decorative().absolute().left(8).top(2).show(ui);
            number(&top).show(ui);
            row().align_items(Align::Center).justify_content(Justify::SpaceBetween).show(ui, |ui| {
                number(&left).show(ui);
                self.show_from(ui, depth + 1);
                number(&right).show(ui)
            });
            number(&bottom).show(ui)
        });
    }
}
