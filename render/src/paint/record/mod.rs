//! The paint pass: one node becomes display items.

mod canvas;
mod text;

use tilepane_core::geometry::{Axis, Rect, Sides, SpaceRect, line_pixels, snap};
use tilepane_core::glam::{IVec2, Vec2};
use tilepane_core::style::{PaintStyle, Ring, Shadow};

use tilepane_core::tree::{Content, Node, NodeId, Tree};
use tilepane_core::{Color, ExternalTexture, Image, ImageFit};
use tilepane_layout::{Entry, Part, Placed, Placement};

use crate::backend::BLUR_REACH;
use crate::commit::display::{DisplayItem, Outline, Paint, PictureArea};

/// A scrollbar at rest shows this much of its colour.
const RESTING_THUMB: f32 = 0.6;

/// Records one part of a node, from the corner of its border box.
pub(super) fn paint(
    tree: &Tree,
    placement: &Placement,
    entry: Entry,
    placed: &Placed,
    paint_style: &PaintStyle,
) -> Vec<DisplayItem> {
    let mut recorder = Recorder::new(tree, entry.node, placed, paint_style);
    match entry.part {
        Part::Body => recorder.body(tree, placement, entry.node),
        Part::Scrollbar(axis) => recorder.thumb(axis),
        Part::CanvasLayer(index) => recorder.canvas_layer(tree, entry.node, index.into()),
    }
    recorder.items
}

pub(super) fn picture_area(tree: &Tree, id: NodeId, placed: &Placed, fit: ImageFit) -> PictureArea {
    Recorder::new(tree, id, placed, &tree.nodes[id].paint_style.value).picture_area(fit)
}

struct Recorder<'a> {
    node: &'a Node,
    paint_style: &'a PaintStyle,
    scale: f32,
    text_drop: f32,
    outline: Outline,
    is_line: bool,
    is_excerpt: bool,
    items: Vec<DisplayItem>,
}

impl<'a> Recorder<'a> {
    fn new(tree: &'a Tree, id: NodeId, placed: &Placed, paint_style: &'a PaintStyle) -> Self {
        let scale = tree.window.scale;
        let outline = paint_style.round(SpaceRect::from_size(placed.rect.size()), scale);
        let (node, text_drop) = (&tree.nodes[id], placed.text_drop());
        Recorder {
            node,
            paint_style,
            scale,
            text_drop,
            outline,
            is_line: placed.is_line,
            is_excerpt: placed.is_excerpt,
            items: Vec::new(),
        }
    }

    fn push(&mut self, ink: SpaceRect, clip: Option<Outline>, paint: Paint) {
        self.items.extend(Some(DisplayItem::new(ink, clip, paint)).filter(|item| !item.ink.is_empty()));
    }

    fn snapped(&self, rect: Rect) -> SpaceRect {
        let rect = rect.scaled(self.scale);
        SpaceRect::snapped(rect.min.as_dvec2(), rect.max.as_dvec2())
    }

    fn line_widths(&self, widths: Sides<f32>) -> Sides<i32> {
        widths.map(|width| line_pixels(width * self.scale))
    }

    fn padding_box(&self) -> Outline {
        self.outline.inset(self.line_widths(self.node.layout.border))
    }

    /// Measured in from the snapped border box, so that content without padding fills that exactly.
    fn content_box(&self) -> SpaceRect {
        let layout_box = self.node.layout_box;
        let (near, far) = (layout_box.content.min, layout_box.size - layout_box.content.max);
        let insets = Sides { top: near.y, right: far.x, bottom: far.y, left: near.x };
        self.outline.rect.inset(insets.map(|inset| (inset * self.scale).round() as i32))
    }

    fn framed(&mut self, outline: Outline, fill: Color, border: Sides<i32>, border_colors: Sides<Color>) {
        let has_border = border
            .to_array()
            .into_iter()
            .zip(border_colors.to_array())
            .any(|(width, color)| width > 0 && color.is_visible());
        if fill.is_visible() || has_border {
            self.push(outline.rect, None, Paint::Box { outline, fill, border, border_colors });
        }
    }

    fn fill(&mut self, outline: Outline, clip: Option<Outline>, fill: Color) {
        self.push(
            outline.rect,
            clip,
            Paint::Box { outline, fill, border: Sides::default(), border_colors: Sides::default() },
        );
    }

    /// Draws the outer shadows, or the inset ones, of `edge`.
    fn shadows(&mut self, edge: Outline, inset: bool) {
        let wanted =
            |shadow: &&Shadow| shadow.inset == inset && shadow.color.is_visible() && !edge.rect.is_empty();
        for shadow in self.paint_style.shadows.iter().rev().filter(wanted) {
            // A sharp shadow of one pixel is a hairline, and as thick as a border.
            let pixels = |length: f32| match length.abs() {
                1.0 if shadow.blur == 0.0 => length * line_pixels(self.scale) as f32,
                _ => length * self.scale,
            };
            let spread = pixels(shadow.spread).round().clamp(-1e8, 1e8) as i32;
            let offset = snap(shadow.offset.map(pixels).as_dvec2()).as_ivec2();
            let outline = edge.inflated(if inset { -spread } else { spread }).translated(offset);
            let sigma = shadow.blur * self.scale / 2.0;
            let ink = if inset || outline.rect.is_empty() {
                edge.rect
            } else {
                SpaceRect::around_rect(outline.rect.to_rect().inflated(sigma * BLUR_REACH))
            };
            self.push(ink, None, Paint::Shadow { outline, sigma, color: shadow.color, hole: edge, inset });
        }
    }

    fn body(&mut self, tree: &Tree, placement: &Placement, id: NodeId) {
        let (paint_style, node, border) =
            (self.paint_style, self.node, self.line_widths(self.paint_style.border));
        self.shadows(self.outline, false);
        let mut background = paint_style.background;
        // These go between the background and the border, which are otherwise drawn as one.
        if paint_style.gradient.is_some() || paint_style.shadows.iter().any(|shadow| shadow.inset) {
            let (outline, padding_box) = (self.outline, self.outline.inset(border));
            self.framed(outline, std::mem::take(&mut background), Sides::default(), Sides::default());
            if let Some(fill) = paint_style.gradient.clone() {
                self.push(
                    outline.rect,
                    None,
                    Paint::Gradient { outline, tile: padding_box.rect, fill, scale: self.scale },
                );
            }
            self.shadows(padding_box, true);
        }
        if self.is_line && border == Sides::default() && !self.outline.is_rounded() {
            // As a clear border that fills it, a hairline keeps one thickness in a layer that is scaled.
            let size = self.outline.rect.size();
            let across = if size.y <= size.x {
                Sides { top: size.y, ..border }
            } else {
                Sides { left: size.x, ..border }
            };
            self.framed(self.outline, background, across, Sides::default());
        } else {
            self.framed(self.outline, background, border, paint_style.border_colors);
        }
        match &node.content {
            Content::Empty => {}
            Content::Text(text) => {
                self.text(text, placement.text_band(id), tree.selected_bytes(id), tree.shows_caret(id));
                tree.underlined_bytes(id).into_iter().for_each(|bytes| self.underline_mnemonic(text, bytes));
            }
            Content::Image(image, fit) => self.image(Some(image), *fit),
            Content::Canvas(drawing) => self.marks(drawing.base().clone()),
            Content::Texture(texture) => texture.iter().for_each(|texture| self.texture(texture)),
            Content::Frames(viewer, fit) => self.live(|this| this.image(viewer.playhead().frame(), *fit)),
        }
        self.ring(self.outline, paint_style.outline);
    }

    fn ring(&mut self, around: Outline, ring: Ring) {
        let width = line_pixels(ring.width * self.scale);
        let reach = ((ring.offset * self.scale).round() as i32).clamp(-(1 << 28), 1 << 28) + width;
        self.framed(around.inflated(reach), Color::TRANSPARENT, Sides::all(width), Sides::all(ring.color));
    }

    fn picture_area(&self, fit: ImageFit) -> PictureArea {
        PictureArea { content_box: self.content_box(), padding_box: self.padding_box(), fit }
    }

    /// Marks what `record` adds as for the compositor to change.
    fn live(&mut self, record: impl FnOnce(&mut Self)) {
        let first = self.items.len();
        record(self);
        self.items[first..].iter_mut().for_each(|item| item.is_live = true);
    }

    fn image(&mut self, image: Option<&Image>, fit: ImageFit) {
        self.items.extend(image.and_then(|image| self.picture_area(fit).show(image)));
    }

    fn texture(&mut self, texture: &ExternalTexture) {
        let (area, own) = (self.content_box(), texture.size().as_ivec2());
        // Snapping can make the box a little smaller than the texture, which is then cut rather than squeezed.
        let is_cut = own.cmpge(area.size()) & (own - area.size()).cmple(IVec2::splat(2));
        let rect = SpaceRect::from_size(IVec2::select(is_cut, own, area.size())).translated(area.min);
        self.push(area, Some(self.padding_box()), Paint::Texture { texture: texture.clone(), rect });
    }

    fn thumb(&mut self, axis: Axis) {
        let (Some(bar), Some(scroll)) = (self.node.scrollbar(axis), &self.node.scroll) else { return };
        let strength = if scroll.active_bar == Some(axis) { 1.0 } else { RESTING_THUMB };
        let color = Color::TRANSPARENT.mix(self.node.scrollbar_color, strength);
        self.fill(Outline::new(self.snapped(bar.thumb), [Vec2::splat(1e6); 4]), None, color);
    }
}
