//! A node's declarations as text, under the names of the methods that made them.

use std::fmt::Display;

use super::declaration::{Declaration, Edges, FillTarget, Property, States};
use super::gradient::GradientShape;
use crate::Color;
use crate::geometry::Axis;

/// One style of a node.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// The state or the keyframe that it applies in. It is empty if it always does.
    pub state: String,
    /// The method that sets it.
    pub name: String,
    /// Its value, unless the method takes none.
    pub value: String,
    /// The colour in that value, if there is just one.
    pub color: Option<Color>,
    /// Whether the widget set it, and not its caller.
    pub is_default: bool,
}

const STATE_NAMES: [(States, &str); 9] = [
    (States::HOVER, "hover"),
    (States::FOCUSED, "focused"),
    (States::KEYBOARD_FOCUSED, "keyboard_focused"),
    (States::PRESSED, "pressed"),
    (States::INVALID, "when_invalid"),
    (States::DISABLED, "when_disabled"),
    (States::HIGHLIGHT, "highlight"),
    (States::ENTER, "enter"),
    (States::EXIT, "exit"),
];

/// What a property adds to the list.
enum Written {
    /// A style with its value.
    Whole(String, String),
    /// One more part of the value of the last style of this name.
    Part(String, String),
    Nothing,
}

/// The styles that always apply come first, and the caller's before the widget's.
pub(crate) fn list(declarations: &[Declaration]) -> Vec<Listed> {
    let mut styles: Vec<(u8, States, Listed)> = Vec::new();
    let mut keyframe = 0.0;
    for Declaration { level, condition, property } in declarations {
        if let Property::Keyframe(offset) = property {
            keyframe = *offset;
        }
        let state = match STATE_NAMES.iter().find(|(state, _)| state == condition) {
            _ if *condition == States::KEYFRAME => format!("keyframe({keyframe})"),
            found => found.map(|(_, name)| *name).unwrap_or_default().to_owned(),
        };
        let (name, value, is_part) = match write(property) {
            Written::Whole(name, value) => (name, value, false),
            Written::Part(name, value) => (name, value, true),
            Written::Nothing => continue,
        };
        let style = Listed { state, name, value, color: color_of(property), is_default: *level > 0 };
        match styles.iter_mut().find(|(.., old)| (&old.state, &old.name) == (&style.state, &style.name)) {
            Some((stronger, ..)) if *stronger < *level => {}
            Some((same, _, old)) if is_part && same == level && old.value != NONE => {
                (old.value, old.color) = (format!("{}, {}", old.value, style.value), None);
            }
            Some(old) => *old = (*level, *condition, style),
            None => styles.push((*level, *condition, style)),
        }
    }
    styles.sort_by_key(|(_, condition, style)| (condition.bits(), style.state.clone(), style.is_default));
    styles.into_iter().map(|(.., style)| style).collect()
}

/// The value of a list that has been cleared.
const NONE: &str = "none";

fn color_of(property: &Property) -> Option<Color> {
    use Property as P;
    match *property {
        P::Background(color)
        | P::Tint(color)
        | P::BorderColor(_, color)
        | P::OutlineColor(color)
        | P::Color(color)
        | P::ScrollbarColor(color)
        | P::SelectionColor(color)
        | P::FocusColor(color) => Some(color),
        P::Shadow(shadow) => Some(shadow.color),
        P::Outline(ring) => Some(ring.color),
        _ => None,
    }
}

fn whole(name: impl Display, value: impl Display) -> Written {
    Written::Whole(name.to_string(), value.to_string())
}

fn part(name: impl Display, value: impl Display) -> Written {
    Written::Part(name.to_string(), value.to_string())
}

fn flag(name: &str) -> Written {
    whole(name, "")
}

fn variant(name: &str, value: impl std::fmt::Debug) -> Written {
    whole(name, format_args!("{value:?}"))
}

fn along(axis: Axis, [x, y]: [&str; 2]) -> &str {
    if axis == Axis::X { x } else { y }
}

fn on_edges(name: &str, edges: Edges) -> String {
    let suffix = match edges {
        Edges::SIDES => return name.to_owned(),
        _ if edges == Edges::LEFT | Edges::RIGHT => "x".to_owned(),
        _ if edges == Edges::TOP | Edges::BOTTOM => "y".to_owned(),
        _ => edges.iter_names().map(|(edge, _)| edge.to_lowercase()).collect(),
    };
    format!("{name}_{suffix}")
}

fn fill_name(target: FillTarget) -> &'static str {
    match target {
        FillTarget::Background => "gradient",
        FillTarget::Mask => "mask",
        FillTarget::ReflectionMask => "reflection_mask",
    }
}

fn of_backdrop(name: &str, is_backdrop: bool) -> String {
    if is_backdrop { format!("backdrop_{name}") } else { name.to_owned() }
}

fn write(property: &Property) -> Written {
    use Property as P;
    const TRACKS: [&str; 2] = ["columns", "rows"];
    const CORNERS: [&str; 4] = ["top_left", "top_right", "bottom_right", "bottom_left"];
    match *property {
        P::Direction(direction) => variant("direction", direction),
        P::Wrap => flag("wrap"),
        P::Reverse => flag("reverse"),
        P::WrapReverse => flag("wrap_reverse"),
        P::Stacked => flag("stacked"),
        P::AutoTrack(axis, track) => whole(along(axis, ["auto_columns", "auto_rows"]), track),
        P::Flow(flow) => variant("auto_flow", flow),
        P::Position(position) => variant("position", position),
        P::Inset(edges, length) => whole(on_edges("inset", edges), length),
        P::Size(axis, length) => whole(along(axis, ["width", "height"]), length),
        P::MinSize(axis, length) => whole(along(axis, ["min_width", "min_height"]), length),
        P::MaxSize(axis, length) => whole(along(axis, ["max_width", "max_height"]), length),
        P::NaturalSize(axis, size) => whole(along(axis, ["natural_width", "natural_height"]), size),
        P::AspectRatio(ratio) => whole("aspect_ratio", ratio),
        P::Margin(edges, length) => whole(on_edges("margin", edges), length),
        P::Padding(edges, length) => whole(on_edges("padding", edges), length),
        P::Gap(axis, length) => whole(along(axis, ["column_gap", "row_gap"]), length),
        P::Grow(share) => whole("grow", share),
        P::Shrink(share) => whole("shrink", share),
        P::Basis(length) => whole("basis", length),
        P::AlignItems(align) => variant("align_items", align),
        P::AlignSelf(align) => variant("align_self", align),
        P::JustifyItems(align) => variant("justify_items", align),
        P::JustifySelf(align) => variant("justify_self", align),
        P::AlignContent(justify) => variant("align_content", justify),
        P::JustifyContent(justify) => variant("justify_content", justify),
        P::ClearTracks(axis) => whole(along(axis, TRACKS), NONE),
        P::Track(axis, track) => part(along(axis, TRACKS), track),
        P::Repeat(columns) => {
            let most = if columns.drops_empty { "are needed and fit" } else { "fit" };
            part(TRACKS[0], format_args!("as many as {most}, of {}", columns.least))
        }
        P::GridAreas(template) => whole("grid_areas", template),
        P::GridArea(name) => whole("grid_area", name),
        P::CellStart(axis, line) => whole(along(axis, ["column_start", "row_start"]), line),
        P::CellSpan(axis, span) => whole(along(axis, ["column_span", "row_span"]), span),
        P::Clip => flag("clip"),
        P::Scroll([x, y]) => whole("scrolls", ["no", "x", "y", "x, y"][usize::from(x) + 2 * usize::from(y)]),
        P::Hugs => flag("hugging"),
        P::ZIndex(z) => whole("z_index", z),
        P::Layer => flag("own_layer"),
        P::Hidden => flag("hidden"),

        P::Background(color) => whole("background", color),
        P::Tint(color) => whole("tint", color),
        P::BorderWidth(edges, width) => whole(on_edges("border", edges), width),
        P::BorderColor(edges, color) => whole(on_edges("border", edges) + "_color", color),
        P::Radius(corner, [x, y]) => whole(
            corner.map_or("radius".to_owned(), |corner| format!("radius_{}", CORNERS[usize::from(corner)])),
            if x == y { x.to_string() } else { format!("{x} / {y}") },
        ),
        P::ClearShadows => whole("shadow", NONE),
        P::Shadow(s) => {
            let inset = if s.inset { " inset" } else { "" };
            part(
                "shadow",
                format_args!("{} {} {} {} {}{inset}", s.offset.x, s.offset.y, s.blur, s.spread, s.color),
            )
        }
        P::Gradient(target, shape) => whole(
            fill_name(target),
            match shape {
                GradientShape::Linear(angle) => format!("linear {angle}°"),
                GradientShape::Radial([x, y], [wide, high]) => format!("radial {wide} {high} at {x} {y}"),
                GradientShape::Conic([x, y], angle) => format!("conic {angle}° at {x} {y}"),
            },
        ),
        P::Stop(target, offset, color) => part(fill_name(target), format_args!("{color} {offset}")),
        P::Outline(ring) => whole("outline", format_args!("{} {} {}", ring.width, ring.offset, ring.color)),
        P::OutlineColor(color) => whole("outline_color", color),
        P::Color(color) => whole("color", color),
        P::ScrollbarColor(color) => whole("scrollbar_color", color),
        P::FocusColor(color) => whole("focus_color", color),
        P::SelectionColor(color) => whole("selection_color", color),
        P::Opacity(opacity) => whole("opacity", opacity),
        P::Translate(axis, by) => whole(["translate_x", "translate_y", "translate_z"][usize::from(axis)], by),
        P::Rotate(axis, degrees) => whole(["rotate_x", "rotate_y", "rotate"][usize::from(axis)], degrees),
        P::Scale(factor) => whole("scale", factor),
        P::ClearSteps => whole("transform", NONE),
        P::Step(step) => part("transform", step.written()),
        P::Origin([x, y]) => whole("origin", format_args!("{x} {y}")),
        P::ClearFilters(is_backdrop) => whole(of_backdrop("filter", is_backdrop), NONE),
        P::Filter(is_backdrop, filter) => part(of_backdrop("filter", is_backdrop), filter.written()),
        P::Effect(is_backdrop, ref effect) => part(
            of_backdrop("effect", is_backdrop),
            effect.error().map_or("WGSL".to_owned(), |error| format!("WGSL that is left out: {error}")),
        ),
        P::Transition(duration) => variant("transition", duration),
        P::AnimateLayout(duration) => variant("animate_layout", duration),
        P::Fold(duration) => variant("folded", duration),
        P::Easing(easing) => variant("easing", easing),
        P::Loop(period) => variant("looping", period),

        P::Blend(blend) => variant("blend", blend),
        P::Isolate => flag("isolate"),
        P::Reflect(side, gap) => whole("reflect", format_args!("{side:?} {gap}")),
        P::Perspective(distance) => whole("perspective", distance),
        P::PerspectiveOrigin([x, y]) => whole("perspective_origin", format_args!("{x} {y}")),
        P::Preserve3d => flag("preserve_3d"),
        P::BackfaceHidden => flag("backface_hidden"),

        P::FontSize(size) => whole("font_size", size),
        P::FontWeight(weight) => whole("font_weight", weight),
        P::FontFamily(family) => whole("font_family", family),
        P::LineHeight(factor) => whole("line_height", factor),
        P::TextAlign(align) => variant("text_align", align),
        P::TextWrap(wraps) => whole("text_wrap", wraps),
        P::Italic(is_italic) => whole("italic", is_italic),
        P::MaxLines(lines) => whole("max_lines", lines),
        P::EllipsisAt(place) => variant("ellipsis_at", place),
        P::LetterSpacing(spacing) => whole("letter_spacing", spacing),
        P::Ligatures(are_drawn) => whole("ligatures", are_drawn),
        P::TabularDigits(are_tabular) => whole("tabular_digits", are_tabular),
        P::FontFeature(feature) => whole(format_args!("font_feature({})", feature.tag()), feature.value()),
        P::Language(language) => whole("language", language),
        P::RightToLeft(is_reversed) => whole("right_to_left", is_reversed),
        P::TouchAction(action) => variant("touch_action", action),
        P::Cursor(cursor) => variant("cursor", cursor),
        P::PointerTransparent => flag("ignores_pointer"),

        // These are meaning or bookkeeping, not style.
        P::Preset(_)
        | P::Keyframe(_)
        | P::Yields
        | P::Interest(_)
        | P::Role(_)
        | P::Behavior(_)
        | P::Disabled
        | P::LendStates
        | P::TabIndex(_)
        | P::SkipsTab
        | P::Count(..)
        | P::Multiselectable
        | P::Sorted(_)
        | P::TrapsFocus
        | P::Autofocus
        | P::SparesFocus
        | P::Mnemonic(_)
        | P::Unseen
        | P::Selected(_)
        | P::Expanded(_)
        | P::Decorative
        | P::Invalid
        | P::Announced => Written::Nothing,
    }
}
