//! What is recorded of a box: the values that it is drawn with, under the names of the methods that set them.

use std::fmt::{Debug, Display};

use tilepane_core::Color;
use tilepane_core::geometry::Sides;
use tilepane_core::glam::Vec2;
use tilepane_core::style::{Fill, GridSpan, LayoutStyle, PaintStyle, Role, Transform};
use tilepane_core::text::TextStyle;
use tilepane_core::tree::{self, Node, NodeId, Tree};

use super::content;
use crate::decimals::rounded;

/// What a change of a property does, which says where to look for a sign that it mattered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effect {
    /// What a widget holds. Its parts follow from that.
    Value,
    /// Its colours follow from that.
    State,
    /// What it shows, which can also give it its size.
    Content,
    /// Shapes, which often follow from its size.
    Drawing,
    /// Paints inside it.
    Paint,
    /// Paints around it too.
    Surround,
    /// Paints the text and the shapes in it.
    Ink,
    /// Also gives that text its size.
    Font,
    /// Moves or resizes it, or what is in it.
    Layout,
    /// Gives it a width, 0, or a height, 1.
    Size(usize),
    /// Does so only while it is the size.
    Limit(usize),
    /// Moves or resizes it, or its neighbours.
    Margin,
    /// Moves it, or turns it in its place.
    Transform,
    /// Moves what is in it.
    Scroll,
    /// Follows from what is in it, in the picture or not.
    Extent,
}

impl Effect {
    pub(super) fn only_paints(self) -> bool {
        matches!(self, Self::Paint | Self::Surround | Self::Ink)
    }

    pub(super) fn only_places(self) -> bool {
        use Effect::*;
        matches!(self, Layout | Size(_) | Limit(_) | Margin | Transform | Scroll | Extent)
    }
}

/// A box to read.
pub(super) struct Subject<'a> {
    pub(super) tree: &'a Tree,
    pub(super) id: NodeId,
    pub(super) node: &'a Node,
    layout: &'a LayoutStyle,
    paint: &'a PaintStyle,
    text: &'a TextStyle,
    transform: &'a Transform,
}

impl<'a> Subject<'a> {
    pub(super) fn new(tree: &'a Tree, id: NodeId) -> Self {
        let node = &tree.nodes[id];
        let (paint, transform) = (&node.paint_style.value, &node.compositing.transform.value);
        Self { tree, id, node, layout: &node.layout, paint, text: &node.text_style, transform }
    }

    pub(super) fn is_secret(&self) -> bool {
        self.tree.path_from(self.id).any(|id| self.tree.nodes[id].behavior.role == Role::PasswordInput)
    }

    fn of_window(&self, value: String) -> Option<String> {
        (self.tree.root() == Some(self.id)).then_some(value)
    }

    fn has_border(&self) -> bool {
        self.paint.border != Sides::all(0.0)
    }

    /// Whether its corners can show.
    fn has_edge(&self) -> bool {
        let PaintStyle { background, gradient, shadows, outline, border_colors, .. } = self.paint;
        (background.is_visible() || gradient.is_some() || !shadows.is_empty() || outline.width > 0.0)
            || (self.has_border() && border_colors.to_array().iter().any(|color| color.is_visible()))
            || (self.layout.clips() || !self.node.compositing.backdrop.value.is_empty())
            || !matches!(self.node.content, tree::Content::Empty)
    }

    /// The styles of these names as they were declared, for those whose used values have no short form.
    fn declared(&self, names: &[&str], is_used: bool) -> Option<String> {
        let styles = if is_used { self.node.styles() } else { Vec::new() };
        let styles = styles.into_iter().filter(|style| names.contains(&style.name.as_str()));
        list(styles.map(|style| format!("{} {}", style.state, style.value).trim().to_owned()))
    }
}

#[derive(Debug)]
pub(super) struct Property {
    pub(super) name: &'static str,
    pub(super) effect: Effect,
    pub(super) is_inherited: bool,
    pub(super) default: &'static str,
    /// `None` stands for the default.
    pub(super) read: Read,
}

type Read = fn(&Subject) -> Option<String>;

const fn own(name: &'static str, effect: Effect, default: &'static str, read: Read) -> Property {
    Property { name, effect, is_inherited: false, default, read }
}

const fn inherited(name: &'static str, effect: Effect, default: &'static str, read: Read) -> Property {
    Property { name, effect, is_inherited: true, default, read }
}

pub(super) fn named(name: &str) -> Option<&'static Property> {
    ALL.iter().find(|property| property.name == name)
}

fn text(value: impl Display) -> Option<String> {
    Some(value.to_string())
}

fn number(value: f32) -> Option<String> {
    text(rounded(value))
}

fn variant(value: impl Debug) -> String {
    format!("{value:?}")
}

pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> Option<String> {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    (!items.is_empty()).then(|| items.join(", "))
}

fn numbers(values: impl IntoIterator<Item = f32>) -> Option<String> {
    list(values.into_iter().map(rounded))
}

fn size(size: Vec2) -> String {
    format!("{}x{}", rounded(size.x), rounded(size.y))
}

/// Four values, shortened as in CSS.
fn around(values: [impl Display; 4]) -> Option<String> {
    let values = values.map(|value| value.to_string());
    let count = if values[..2] != values[2..] { 4 } else { 1 + usize::from(values[0] != values[1]) };
    Some(values[..count].join(" "))
}

fn color(color: Color) -> Option<String> {
    color.is_visible().then(|| color.to_string())
}

fn fill(fill: &Fill) -> String {
    let stops = list(fill.stops.iter().map(|(offset, color)| format!("{color} {offset}")));
    let shape = variant(fill.shape).replace("Measure ", "").to_lowercase();
    format!("{shape}, {}", stops.unwrap_or_default())
}

fn cell(GridSpan { start, span }: GridSpan) -> Option<String> {
    (start != 0 || span != 0).then(|| format!("{start}, span {}", span.max(1)))
}

/// Old records lack a new row, so it needs a default that nearly all their boxes have.
#[rustfmt::skip]
pub(super) static ALL: &[Property] = {
    use Effect::*;
    &[
        own("size", Layout, "none", |s| s.of_window(size(s.tree.system_viewport().0))),
        own("scale_factor", Content, "1", |s| s.of_window(s.tree.system_viewport().1.to_string())),
        own("zoom", Content, "1", |s| s.of_window(s.tree.zoom().factor.to_string())),

        own("value", Value, "none", |s| s.node.stated_value().filter(|_| !s.is_secret()).map(content::shortened)),
        inherited("disabled", State, "false", |s| text(s.node.behavior.disabled)),
        own("selected", State, "false", |s| text(s.node.behavior.selected?)),
        own("expanded", State, "false", |s| text(s.node.behavior.expanded?)),
        own("invalid", State, "false", |s| text(s.node.behavior.invalid)),
        own("focused", State, "false", |s| text(s.tree.focused() == Some(s.id))),
        own("highlighted", State, "false", |s| text(s.node.highlight.is_some())),

        own("text", Content, "none", content::text),
        own("icon", Content, "none", content::icon),
        own("spans", Content, "none", content::spans),
        own("span_colors", Paint, "none", content::span_colors),
        own("selection", Paint, "none", content::selection),
        own("caret", Paint, "none", content::caret),
        own("hint_color", Paint, "none", |s| color(s.node.text()?.marks()?.text_color?)),
        own("image", Content, "none", content::image),
        own("fit", Paint, "Contain", content::fit),
        own("drawing", Drawing, "none", content::drawing),
        own("drawing_colors", Paint, "none", content::drawing_colors),
        own("viewport", Content, "false", |s| text(matches!(s.node.content, tree::Content::Texture(_)))),

        inherited("color", Ink, "none", |s| color(s.paint.color)),
        inherited("font_size", Font, "none", |s| number(s.text.size)),
        inherited("font_weight", Font, "400", |s| text(s.text.weight)),
        inherited("font_family", Font, "Inter", |s| text(s.text.family?)),
        inherited("italic", Font, "false", |s| text(s.text.italic)),
        inherited("line_height", Font, "1.4", |s| number(s.text.line_height)),
        inherited("letter_spacing", Font, "0", |s| number(s.text.letter_spacing)),
        inherited("text_align", Ink, "Start", |s| Some(variant(s.text.align))),
        inherited("text_wrap", Font, "true", |s| text(s.text.wrap)),
        inherited("max_lines", Font, "0", |s| text(s.text.max_lines)),
        inherited("ellipsis_at", Ink, "End", |s| Some(variant(s.text.ellipsis_at))),
        inherited("ligatures", Font, "auto", |s| text(s.text.ligatures?)),
        inherited("tabular_digits", Font, "false", |s| text(s.text.tabular_digits)),
        inherited("font_features", Font, "none", |s| (s.text.features != Default::default()).then(|| variant(s.text.features))),
        inherited("language", Font, "none", |s| text(s.text.language?)),
        inherited("right_to_left", Transform, "false", |s| text(s.text.right_to_left)),

        own("background", Paint, "none", |s| color(s.paint.background)),
        own("gradient", Paint, "none", |s| s.paint.gradient.as_deref().map(fill)),
        own("border", Content, "0", |s| around(s.paint.border.to_array())),
        own("border_color", Paint, "none", |s| {
            let colors = s.paint.border_colors.to_array().map(|side| color(side).unwrap_or("none".into()));
            around(colors).filter(|_| s.has_border())
        }),
        own("radius", Paint, "0", |s| {
            let radii = s.paint.radii.map(|[x, y]| if x == y { x.to_string() } else { format!("{x}/{y}") });
            around(radii).filter(|_| s.has_edge())
        }),
        own("shadow", Surround, "none", |s| list(s.paint.shadows.iter().map(|it| {
            let inset = if it.inset { " inset" } else { "" };
            format!("{} {} {} {} {}{inset}", it.offset.x, it.offset.y, it.blur, it.spread, it.color)
        }))),
        own("outline", Surround, "none", |s| {
            let ring = s.paint.outline;
            (ring.width > 0.0).then(|| format!("{} {} {}", ring.width, ring.offset, ring.color))
        }),
        own("scrollbar_color", Paint, "none", |s| s.node.scroll.as_ref().and(color(s.node.scrollbar_color))),
        own("opacity", Surround, "1", |s| number(s.node.compositing.opacity())),
        own("filter", Surround, "none", |s| s.declared(&["filter"], s.node.compositing.is_filtered())),
        own("effect", Surround, "none", content::effects),
        own("backdrop_filter", Paint, "none", |s| {
            s.declared(&["backdrop_filter"], !s.node.compositing.backdrop.value.is_empty())
        }),
        own("blend", Surround, "Normal", |s| Some(variant(s.node.effects().blend))),
        own("mask", Surround, "none", |s| s.node.effects().mask.as_ref().map(fill)),
        own("reflect", Surround, "none", |s| s.declared(&["reflect", "reflection_mask"], s.node.effects().reflection.is_some())),
        own("z_index", Surround, "0", |s| text(s.node.stacking?)),
        own("clip", Surround, "false", |s| text(s.layout.clips())),

        own("translate", Transform, "0, 0", |s| {
            numbers(s.transform.translate.to_array().into_iter().take(if s.transform.translate.z == 0.0 { 2 } else { 3 }))
        }),
        own("rotate", Transform, "0", |s| number(s.transform.rotate.z)),
        own("rotate_x", Transform, "0", |s| number(s.transform.rotate.x)),
        own("rotate_y", Transform, "0", |s| number(s.transform.rotate.y)),
        own("scale", Transform, "1", |s| number(s.transform.scale)),
        own("transform", Transform, "none", |s| s.declared(&["transform"], !s.transform.steps.is_empty())),
        own("origin", Transform, "50%, 50%", |s| list(s.transform.origin)),
        own("perspective", Transform, "none", |s| number(s.node.effects().perspective?)),

        own("direction", Layout, "Column", |s| Some(variant(s.layout.direction))),
        own("wrap", Layout, "false", |s| text(s.layout.wrap)),
        own("reverse", Layout, "false", |s| text(s.layout.reverse[0])),
        own("wrap_reverse", Layout, "false", |s| text(s.layout.reverse[1])),
        own("width", Size(0), "auto", |s| text(s.layout.size[0])),
        own("height", Size(1), "auto", |s| text(s.layout.size[1])),
        own("natural_width", Size(0), "auto", |s| number(s.layout.natural_size[0]?)),
        own("natural_height", Size(1), "auto", |s| number(s.layout.natural_size[1]?)),
        own("min_width", Limit(0), "auto", |s| text(s.layout.min_size[0])),
        own("min_height", Limit(1), "auto", |s| text(s.layout.min_size[1])),
        own("max_width", Limit(0), "auto", |s| text(s.layout.max_size[0])),
        own("max_height", Limit(1), "auto", |s| text(s.layout.max_size[1])),
        own("aspect_ratio", Layout, "none", |s| number(s.layout.aspect_ratio?)),
        own("padding", Layout, "0", |s| around(s.layout.padding.to_array())),
        own("gap", Layout, "0", |s| {
            let [across, down] = s.layout.gap;
            match s.layout.direction.main_axis().filter(|_| !s.layout.wrap) {
                Some(axis) => text(s.layout.gap[axis.index()]),
                None => around([down, across, down, across]),
            }
        }),
        own("margin", Margin, "0", |s| around(s.layout.margin.to_array())),
        own("position", Margin, "Static", |s| Some(variant(s.layout.position))),
        own("inset", Layout, "auto", |s| around(s.layout.inset.to_array())),
        own("grow", Layout, "0", |s| number(s.layout.grow)),
        own("shrink", Layout, "auto", |s| number(s.layout.shrink?)),
        own("basis", Layout, "auto", |s| text(s.layout.basis)),
        own("hugging", Layout, "false", |s| text(s.layout.hugs)),
        own("align_items", Layout, "auto", |s| s.layout.align_items.map(variant)),
        own("align_self", Layout, "auto", |s| s.layout.align_self.map(variant)),
        own("align_content", Layout, "auto", |s| s.layout.align_content.map(variant)),
        own("justify_items", Layout, "auto", |s| s.layout.justify_items.map(variant)),
        own("justify_self", Layout, "auto", |s| s.layout.justify_self.map(variant)),
        own("justify_content", Layout, "auto", |s| s.layout.justify_content.map(variant)),
        own("columns", Layout, "none", |s| {
            list(&s.layout.tracks[0]).or(s.layout.repeated.map(|columns| format!("as many as fit, of {}", columns.least)))
        }),
        own("rows", Layout, "none", |s| list(&s.layout.tracks[1])),
        own("auto_columns", Layout, "auto", |s| text(s.layout.auto_tracks[0]?)),
        own("auto_rows", Layout, "auto", |s| text(s.layout.auto_tracks[1]?)),
        own("auto_flow", Layout, "Row", |s| Some(variant(s.layout.flow))),
        own("grid_areas", Layout, "none", |s| text(s.layout.areas).filter(|areas| !areas.is_empty())),
        own("grid_area", Layout, "none", |s| text(s.layout.area).filter(|area| !area.is_empty())),
        own("column_start", Layout, "auto", |s| cell(s.layout.cell[0])),
        own("row_start", Layout, "auto", |s| cell(s.layout.cell[1])),
        own("anchor", Layout, "none", |s| {
            s.node.anchor().map(|it| format!("{:?}, gap {}{}", it.side, it.gap, if it.centered { ", centered" } else { "" }))
        }),
        own("scrolled", Scroll, "0, 0", |s| numbers(s.node.scroll.as_ref()?.offset.to_array())),
        own("scroll_range", Extent, "0, 0", |s| numbers(s.node.scroll.as_ref()?.range.to_array())),
    ]
};
