//! From a list of declarations to values.

use std::sync::Arc;
use std::time::Duration;

use super::behavior::Behavior;
use super::declaration::{Condition, Declaration, FillTarget, Property, States};
use super::effects::Effects;
use super::gradient::Fill;
use super::layout::{GridSpan, LayoutStyle};
use super::paint_style::PaintStyle;
use super::shader::Stages;
use super::transform::Transform;
use super::transition::Easing;
use crate::Color;
use crate::geometry::Axis;
use crate::text::TextStyle;

/// What a list of declarations comes to in some states.
#[derive(Clone, Debug, Default)]
pub(crate) struct Resolved {
    pub(crate) layout: LayoutStyle,
    pub(crate) text: TextStyle,
    pub(crate) behavior: Behavior,
    pub(crate) paint_style: PaintStyle,
    pub(crate) opacity: f32,
    pub(crate) transform: Transform,
    pub(crate) filters: Stages,
    pub(crate) backdrop: Stages,
    pub(crate) effects: Effects,
    pub(crate) easing: Option<Easing>,
    /// Of its keyframes.
    pub(crate) period: Duration,
    pub(crate) z_index: Option<i32>,
    pub(crate) scrollbar_color: Option<Color>,
    pub(crate) focus_color: Option<Color>,
    pub(crate) selection_color: Option<Color>,
    pub(crate) transition: Duration,
    pub(crate) layout_duration: Duration,
    tint: Color,
}

/// Applies the declarations that hold in `states` over the inherited text style and colour.
///
/// Weaker levels go first, each with its own interaction states, so a user's plain `border` beats a
/// widget's hover border. Being disabled, highlighted, entering or leaving beats every level.
pub(crate) fn resolve(
    declarations: &[Declaration],
    states: States,
    text: TextStyle,
    color: Color,
) -> Resolved {
    let mut resolved = Resolved { text, opacity: 1.0, ..Resolved::default() };
    resolved.paint_style.color = color;
    // It comes first, because it decides which side is the start.
    let directions = declarations.iter().rev().filter_map(|declaration| match declaration.property {
        Property::RightToLeft(right_to_left) => Some((declaration.level, right_to_left)),
        _ => None,
    });
    let right_to_left = directions.min_by_key(|(level, _)| *level).map_or(text.right_to_left, |(_, own)| own);
    (resolved.text.right_to_left, resolved.layout.right_to_left) = (right_to_left, right_to_left);
    let weakest = declarations.iter().map(|declaration| declaration.level).max().unwrap_or(0);
    let overriding = States::DISABLED | States::HIGHLIGHT | States::ENTER | States::EXIT;
    let mut apply = |level: u8, condition: Condition| {
        for declaration in declarations.iter().filter(|d| d.level == level && d.condition == condition) {
            resolved.apply(&declaration.property, !condition.is_empty());
        }
    };
    for level in (0..=weakest).rev() {
        apply(level, Condition::empty());
        (states - overriding).iter().for_each(|state| apply(level, state));
    }
    for state in (states & overriding).iter() {
        (0..=weakest).rev().for_each(|level| apply(level, state));
    }
    resolved.paint_style.background = resolved.tint.over(resolved.paint_style.background);
    resolved
}

impl Resolved {
    pub(super) fn apply(&mut self, property: &Property, in_state: bool) {
        use Property as P;
        let Self { layout, text, behavior, paint_style, transform, effects, .. } = self;
        match *property {
            P::Direction(direction) => layout.direction = direction,
            P::Wrap => layout.wrap = true,
            P::Reverse => layout.reverse[0] = true,
            P::Stacked => (layout.wrap, layout.reverse, layout.justify_content) = (false, [false; 2], None),
            P::WrapReverse => (layout.wrap, layout.reverse[1]) = (true, true),
            P::AutoTrack(axis, track) => layout.auto_tracks[axis.index()] = Some(track),
            P::Flow(flow) => layout.flow = flow,
            P::JustifyItems(align) => layout.justify_items = Some(align),
            P::Position(position) => layout.position = position,
            P::Inset(edges, length) => edges.physical(text.right_to_left).set_in(&mut layout.inset, length),
            P::Size(axis, length) => layout.size[axis.index()] = length,
            P::MinSize(axis, length) => layout.min_size[axis.index()] = length,
            P::MaxSize(axis, length) => layout.max_size[axis.index()] = length,
            P::NaturalSize(axis, size) => layout.natural_size[axis.index()] = Some(size),
            P::AspectRatio(ratio) => layout.aspect_ratio = Some(ratio),
            P::Margin(edges, length) => edges.physical(text.right_to_left).set_in(&mut layout.margin, length),
            P::Padding(edges, length) => {
                edges.physical(text.right_to_left).set_in(&mut layout.padding, length)
            }
            P::Gap(axis, length) => layout.gap[axis.index()] = length,
            P::Grow(share) => layout.grow = share,
            P::Shrink(share) => layout.shrink = Some(share),
            P::Basis(length) => layout.basis = length,
            P::AlignItems(align) => layout.align_items = Some(align),
            P::AlignSelf(align) => layout.align_self = Some(align),
            P::JustifySelf(align) => layout.justify_self = Some(align),
            P::AlignContent(justify) => layout.align_content = Some(justify),
            P::JustifyContent(justify) => layout.justify_content = Some(justify),
            P::ClearTracks(axis) => {
                layout.tracks[axis.index()].clear();
                layout.repeated.take_if(|_| axis == Axis::X);
            }
            P::Track(axis, track) => layout.tracks[axis.index()].push(track),
            P::Repeat(columns) => layout.repeated = Some(columns),
            P::GridAreas(template) => layout.areas = template,
            P::GridArea(name) => layout.area = name,
            P::CellStart(axis, start) => {
                layout.cell[axis.index()] = GridSpan { start, ..layout.cell[axis.index()] }
            }
            P::CellSpan(axis, span) => layout.cell[axis.index()].span = span,
            P::Clip => layout.clip = true,
            P::Scroll(axes) => layout.scroll = axes,
            P::Yields => layout.yields = true,
            P::Hugs => layout.hugs = true,
            P::ZIndex(z) => self.z_index = Some(z),
            P::Layer => self.effects.own_layer = true,

            P::Background(color) => {
                paint_style.background = color;
                // A state that names its colour means exactly that colour.
                if in_state {
                    self.tint = Color::TRANSPARENT;
                }
            }
            P::Tint(color) => self.tint = color,
            P::BorderWidth(edges, width) => {
                edges.physical(text.right_to_left).set_in(&mut paint_style.border, width);
                if !in_state {
                    edges.physical(text.right_to_left).set_in(&mut layout.border, width);
                }
            }
            P::BorderColor(edges, color) => {
                edges.physical(text.right_to_left).set_in(&mut paint_style.border_colors, color)
            }
            P::Radius(Some(corner), radius) => paint_style.radii[usize::from(corner)] = radius,
            P::Radius(None, radius) => paint_style.radii = [radius; 4],
            P::ClearShadows => paint_style.shadows.clear(),
            P::Shadow(shadow) => paint_style.shadows.push(shadow),
            P::Gradient(target, shape) => {
                let fill = Fill { shape, stops: Vec::new() };
                match target {
                    FillTarget::Background => paint_style.gradient = Some(Arc::new(fill)),
                    FillTarget::Mask => effects.mask = Some(fill),
                    FillTarget::ReflectionMask => effects.reflection_mask = Some(fill),
                }
            }
            P::Stop(target, offset, color) => {
                let fill = match target {
                    FillTarget::Background => paint_style.gradient.as_mut().map(Arc::make_mut),
                    FillTarget::Mask => effects.mask.as_mut(),
                    FillTarget::ReflectionMask => effects.reflection_mask.as_mut(),
                };
                if let Some(fill) = fill {
                    fill.push(offset, color);
                }
            }
            P::Outline(ring) => paint_style.outline = ring,
            P::OutlineColor(color) => paint_style.outline.color = color,
            P::Color(color) => paint_style.color = color,
            P::ScrollbarColor(color) => self.scrollbar_color = Some(color),
            P::FocusColor(color) => self.focus_color = Some(color),
            P::SelectionColor(color) => self.selection_color = Some(color),
            P::Opacity(opacity) => self.opacity = opacity.clamp(0.0, 1.0),
            P::Translate(axis, offset) => transform.translate[axis.into()] = offset,
            P::Rotate(axis, degrees) => transform.rotate[axis.into()] = degrees,
            P::ClearSteps => transform.steps.clear(),
            P::Step(step) => transform.steps.push(step),
            P::Origin(origin) => transform.origin = origin,
            P::ClearFilters(behind) => {
                if behind { &mut self.backdrop } else { &mut self.filters }.clear_filters()
            }
            P::Filter(behind, filter) => {
                if behind { &mut self.backdrop } else { &mut self.filters }.add_filter(filter)
            }
            P::Effect(behind, ref effect) => if behind { &mut self.backdrop } else { &mut self.filters }
                .add_effect(effect.clone(), in_state),
            P::Easing(easing) => self.easing = Some(easing),
            P::Preset(_) | P::Keyframe(_) | P::RightToLeft(_) | P::Hidden | P::Fold(_) => {}
            P::Loop(period) => self.period = period,
            P::Blend(blend) => effects.blend = blend,
            P::Isolate => effects.isolate = true,
            P::Reflect(side, gap) => effects.reflection = Some((side, gap)),
            P::Perspective(distance) => effects.perspective = Some(distance.max(1.0)),
            P::PerspectiveOrigin(origin) => effects.perspective_origin = origin,
            P::Preserve3d => effects.preserve_3d = true,
            P::BackfaceHidden => effects.backface_hidden = true,
            P::Scale(factor) => transform.scale = factor,
            P::Transition(duration) => self.transition = duration,
            P::AnimateLayout(duration) => self.layout_duration = duration,

            P::FontSize(size) => text.size = size,
            P::FontWeight(weight) => text.weight = weight,
            P::FontFamily(family) => text.family = Some(family),
            P::LineHeight(factor) => text.line_height = factor,
            P::TextAlign(align) => text.align = align,
            P::TextWrap(wrap) => text.wrap = wrap,
            P::Italic(italic) => text.italic = italic,
            P::MaxLines(lines) => text.max_lines = lines,
            P::EllipsisAt(place) => text.ellipsis_at = place,
            P::LetterSpacing(spacing) => text.letter_spacing = spacing,
            P::Ligatures(ligatures) => text.ligatures = Some(ligatures),
            P::TabularDigits(tabular) => text.tabular_digits = tabular,
            P::FontFeature(feature) => text.features = text.features.with(feature),
            P::Language(language) => text.language = Some(language),

            P::Interest(interest) => behavior.interest |= interest,
            P::Role(role) => behavior.role = role,
            P::Behavior(flags) => behavior.declared_flags |= flags,
            P::TouchAction(action) => behavior.touch_action = action,
            P::Cursor(cursor) => behavior.cursor = Some(cursor),
            P::Disabled => behavior.disabled = true,
            P::PointerTransparent => behavior.pointer_transparent = true,
            P::LendStates => behavior.lends_states = true,
            P::TabIndex(index) => behavior.tab_index = index,
            P::SkipsTab => behavior.skips_tab = true,
            P::Count(count, number) => behavior.collection_info.set(count, number),
            P::Multiselectable => behavior.multiselectable = true,
            P::Sorted(descending) => behavior.sorted = Some(descending),
            P::Mnemonic(mnemonic) => behavior.mnemonic = mnemonic,
            P::SparesFocus => behavior.spares_focus = true,
            P::Unseen => {}
            P::TrapsFocus => behavior.traps_focus = true,
            P::Autofocus => behavior.autofocus = true,
            P::Selected(selected) => behavior.selected = Some(selected),
            P::Expanded(expanded) => behavior.expanded = Some(expanded),
            P::Decorative => behavior.decorative = true,
            P::Invalid => behavior.invalid = true,
            P::Announced => behavior.announced = true,
        }
    }
}
