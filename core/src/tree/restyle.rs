//! The style pass: declarations, states, inheritance and transitions become used values.

use std::rc::Rc;
use std::time::Duration;

use super::node::{InheritedStyle, Timing};
use super::resolutions::Resolution;
use super::{Content, Dirty, Highlight, Node, NodeId, Signals, Tree};
use crate::Color;
use crate::style::{
    Animated, Behavior, BehaviorFlags, Interest, Keyframes, LayoutStyle, PaintStyle, Position, Resolved,
    Ring, States, resolve,
};

/// A selection's colour, or a shade if it would be lost on `background`, as on a bubble in the accent colour.
#[inline]
fn standing_out(selection: Color, background: Color) -> Color {
    const LEAST_DIFFERENCE: u32 = 10;
    let ([own @ .., strength], [below @ .., cover]) = (selection.to_array(), background.to_array());
    let differs = |(a, b): (u8, u8)| u32::from(a.abs_diff(b)) * u32::from(strength) >= LEAST_DIFFERENCE * 255;
    if cover < u8::MAX || !selection.is_visible() || own.into_iter().zip(below).any(differs) {
        return selection;
    }
    // It moves the background away from the colour that text on it is likely to have.
    let is_dark = background.contrast(Color::WHITE) > background.contrast(Color::BLACK);
    if is_dark { Color::BLACK.with_alpha(0.4) } else { Color::WHITE.with_alpha(0.55) }
}

impl Node {
    fn resolve(&self, states: States, inherited: &InheritedStyle) -> Resolved {
        resolve(self.declarations.all(), states, inherited.text, inherited.target_color)
    }

    /// Whether it has the keyboard's focus, and no style of its own to show that.
    fn needs_focus_ring(&self, style: &Resolved) -> bool {
        let Behavior { lends_states, tab_index, traps_focus, .. } = style.behavior;
        let is_styled =
            self.declares.states.intersects(States::FOCUSED | States::KEYBOARD_FOCUSED) || lends_states;
        self.states.contains(States::KEYBOARD_FOCUSED) && !is_styled && tab_index >= 0 && !traps_focus
    }

    fn resolve_highlight(&self, states: States, inherited: &InheritedStyle) -> Option<Box<Highlight>> {
        if !(states.contains(States::HOVER) && self.declares.states.contains(States::HIGHLIGHT)) {
            return None;
        }
        let own: Vec<_> =
            self.declarations.all().iter().filter(|d| d.condition == States::HIGHLIGHT).cloned().collect();
        let Resolved { opacity, transform, .. } =
            resolve(&own, States::HIGHLIGHT, inherited.text, inherited.color);
        Some(Box::new(Highlight {
            paint_style: self.resolve(states | States::HIGHLIGHT, inherited).paint_style,
            opacity,
            transform,
        }))
    }
}

impl Tree {
    /// Puts a node in or out of a state, and queues it if its style can depend on that.
    pub(crate) fn set_state(&mut self, id: NodeId, state: States, on: bool) {
        if let Some(real) = &mut self.staging.real_states {
            return real.entry(id).or_default().set(state, on);
        }
        let Some(node) = self.nodes.get_mut(id).filter(|node| node.states.contains(state) != on) else {
            return;
        };
        node.states.set(state, on);
        let shows =
            node.declares.states.intersects(state | States::HIGHLIGHT) || state == States::KEYBOARD_FOCUSED;
        let is_tracked = state == States::HOVER && node.behavior.interest.contains(Interest::HOVER);
        if shows || node.behavior.lends_states || node.is_shape() {
            self.mark(id, Dirty::STYLE);
        }
        if is_tracked {
            self.signal(id, Signals::POINTER_MOVED);
        }
    }

    /// Brings the used values of every queued node, and of what inherits from them, up to date.
    pub fn restyle(&mut self) {
        // A new theme takes effect at once. Widgets that faded to it would lag behind the rest.
        let instantly =
            std::mem::replace(&mut self.styled_shared_version, self.shared_version) != self.shared_version;
        while self.changes.any(Dirty::STYLE) {
            let queued = self.take_dirty(Dirty::STYLE);
            // The bit stays on until a node's turn, so that one reached through its parent is styled once.
            queued.iter().for_each(|(id, _)| self.nodes[*id].dirty |= Dirty::STYLE);
            for (id, _) in queued {
                if self.nodes[id].dirty.contains(Dirty::STYLE) {
                    self.restyle_subtree(id, instantly);
                }
            }
        }
        self.release_finished_exits();
        // What a fold does to the gap beside it depends on its siblings, which are only now known.
        for id in self.folding_boxes() {
            self.restyle_subtree(id, instantly);
        }
        self.resolutions.clear();
        let nodes = &self.nodes;
        self.animating.retain(|&id| nodes.get(id).is_some_and(Node::is_animating));
        self.animating.sort_unstable();
        self.animating.dedup();
    }

    pub(super) fn restyle_subtree(&mut self, id: NodeId, instantly: bool) {
        self.stats.nodes_styled += 1;
        let mut inherited =
            self.nodes[id].parent.map(|parent| *self.nodes[parent].passed_down).unwrap_or_default();
        let may_fold = self.nodes[id].declares.folds || self.nodes[id].is_folding();
        let is_folding = may_fold && self.update_fold(id, !inherited.hidden);
        let node = &mut self.nodes[id];
        node.dirty -= Dirty::STYLE;
        inherited.leaving |= node.leaving;
        inherited.closed |= node.declares.hidden;
        // A popup does not fold with the box that it is declared in.
        inherited.hidden |=
            (node.declares.hidden && !is_folding) || (inherited.closed && node.anchor().is_some());
        inherited.inert |= node.leaving || inherited.closed;
        inherited.disabled = (inherited.disabled && !node.floats_free()) || node.declares.disabled;
        inherited.unseen = (inherited.unseen || node.declares.unseen) && node.anchor().is_none();
        let tracked_wheel = node.tracks_wheel();
        let passed_down = if node.is_box() { self.restyle_box(id, inherited, instantly) } else { inherited };
        let node = &mut self.nodes[id];
        let was_hidden = node.is_hidden();
        let selected_look = |node: &Node| node.is_selectable().then_some(node.passed_down.selection_color);
        let old_selected_look = selected_look(node);
        let passes_news = self.sharing.inherited.update(&mut node.passed_down, passed_down);
        let may_look_selected =
            passes_news && selected_look(node) != old_selected_look && node.text().is_some();
        if node.tracks_wheel() != tracked_wheel {
            self.mark(id, Dirty::PLACE);
        }
        if may_look_selected && self.selection_ends().is_some() {
            self.mark(id, Dirty::PAINT);
        }
        if was_hidden != passed_down.hidden {
            self.update_hiding(id);
        }
        if passes_news {
            self.changes.touch(id);
            for index in 0..self.nodes[id].children.len() {
                self.restyle_subtree(self.nodes[id].children[index], instantly);
            }
        }
    }

    fn restyle_box(&mut self, id: NodeId, mut inherited: InheritedStyle, instantly: bool) -> InheritedStyle {
        let (enters, exits) =
            (self.enters(id), inherited.leaving || (inherited.inert && self.exits_with_ancestor(id)));
        let node = &mut self.nodes[id];
        inherited.lent_states.take_if(|_| node.anchor().is_some());
        let mut interaction =
            if inherited.disabled { States::empty() } else { inherited.lent_states.unwrap_or(node.states) };
        if node.declares.invalid {
            interaction |= States::INVALID;
        }
        let mut states = interaction;
        states.set(States::DISABLED, inherited.disabled);
        states.set(States::EXIT, exits);
        let Resolution { style, layout, paint_style, has_transform, has_effects } =
            self.resolutions.get(node, (states, &inherited), &mut self.sharing, &mut self.stats);
        inherited.focus_color = style.focus_color.unwrap_or(inherited.focus_color);
        let selectability = style.behavior.selectability();
        inherited.selectable = selectability.unwrap_or(inherited.selectable && node.anchor().is_none());
        inherited.selection_color = match (style.selection_color, selectability) {
            (Some(color), _) => color,
            (None, Some(false)) => inherited.selection_color,
            (None, _) => standing_out(inherited.selection_color, paint_style.background),
        };
        self.selection.is_possible |= inherited.selectable;
        let with_ring = node.needs_focus_ring(style).then(|| {
            let outline = Ring { width: 2.0, offset: -1.0, color: inherited.focus_color };
            Rc::new(PaintStyle { outline, ..PaintStyle::clone(paint_style) })
        });
        let paint_style = with_ring.as_ref().unwrap_or(paint_style);

        let (old_paint_style, could_paint) = (node.paint_style.value.clone(), node.may_paint());
        let (now, reduced) = (self.clock.now, self.window.reduced_motion || inherited.hidden);
        let moves = node.compositing.is_own() || node.declares.motion || *has_transform;
        let old_values = moves.then(|| node.compositing.values());
        if node.fresh || reduced {
            let start = (enters && !reduced).then(|| node.resolve(states | States::ENTER, &inherited));
            if moves {
                node.compositing.to_mut().jump_to(start.as_ref().unwrap_or(style));
            }
            node.paint_style =
                Animated::new(start.map_or_else(|| paint_style.clone(), |start| Rc::new(start.paint_style)));
        }
        let duration = if instantly && !node.fresh { Duration::ZERO } else { style.transition };
        node.paint_style.advance(now);
        if !Rc::ptr_eq(node.paint_style.target(), paint_style) {
            node.paint_style.retarget(paint_style, now, duration, style.easing.unwrap_or_default());
        }
        if moves {
            let loops = node.declares.states.contains(States::KEYFRAME)
                && !(style.period.is_zero() || reduced || exits);
            let keyframes = Keyframes::new(style, if loops { node.declarations.all() } else { &[] });
            node.compositing.to_mut().retarget(style, keyframes, (now, duration), !reduced);
        }
        if node.inherits_color() && node.paint_style.value.color != inherited.color {
            Rc::make_mut(&mut node.paint_style.value).color = inherited.color;
        }
        let trails_faded = match &mut node.content {
            Content::Canvas(drawing) if drawing.has_trails() => {
                drawing.drop_faded_trails(if reduced { Duration::MAX } else { now });
                true
            }
            _ => false,
        };
        if node.is_animating() {
            self.animating.push(id);
        }
        let highlight = node.resolve_highlight(states, &inherited);
        let mut dirty = old_values.map_or(Dirty::empty(), |old| node.compositing.changes_since(&old));
        let resized = dirty & (Dirty::PLACE | Dirty::PAINT);
        // The compositor has to hear of an animation's new course, even if no value has changed yet.
        dirty.set(Dirty::EFFECT, dirty.contains(Dirty::EFFECT) || node.compositing.is_running());
        dirty.set(Dirty::COMPOSITING, highlight != node.highlight);
        if (*has_effects || node.own_effects().is_some()) && node.set_effects(&style.effects) {
            dirty |= Dirty::ORDER;
        }
        node.highlight = highlight;

        let (old_behavior, mut behavior) = (*node.behavior, style.behavior);
        behavior.disabled = inherited.disabled;
        behavior.expanded = behavior.expanded.or_else(|| node.semantics.as_ref()?.expanded);
        behavior.pointer_transparent |= inherited.pointer_transparent || inherited.inert;
        behavior.traps_focus &= !inherited.closed;
        if behavior.traps_focus && !old_behavior.traps_focus {
            self.focus.new_traps.push(id);
        }
        behavior.autofocus &= !inherited.closed;
        if behavior.autofocus && !old_behavior.autofocus {
            self.focus.volunteers.push(id);
        }
        if behavior.mnemonic != old_behavior.mnemonic {
            self.mnemonics.owners.insert(id);
        }
        if self.sharing.behaviors.update(&mut node.behavior, behavior) {
            self.changes.touch(id);
        }

        // Declaring an opacity, a transform or a filter makes a stacking context whatever its value, so
        // that a transition never changes what is on top.
        let is_apart =
            matches!(layout.position, Position::Fixed | Position::Sticky) || node.anchor().is_some();
        let timing = Timing { duration: style.layout_duration, easing: style.easing.unwrap_or_default() };
        let slides = !timing.duration.is_zero();
        let is_context = is_apart
            || slides
            || node.may_move()
            || node.own_effects().is_some()
            || node.compositing.is_running();
        let stacking = style.z_index.or(is_context.then_some(0));
        if std::mem::replace(&mut node.stacking, stacking) != stacking {
            dirty |= Dirty::ORDER;
        }
        let scrollbar_color = style.scrollbar_color.unwrap_or(inherited.scrollbar_color);
        let new_bars = std::mem::replace(&mut node.scrollbar_color, scrollbar_color) != scrollbar_color;
        let may_differ = !Rc::ptr_eq(&node.paint_style.value, &old_paint_style);
        let has_new_paint_style =
            (may_differ && node.paint_style.value != old_paint_style) || node.may_paint() != could_paint;
        dirty.set(Dirty::PAINT, has_new_paint_style || trails_faded || (new_bars && node.scroll.is_some()));
        let new_corners = may_differ && node.paint_style.value.radii != old_paint_style.radii;
        let pointing = |behavior: Behavior| {
            (behavior.pointer_transparent, behavior.interest.takes_presses(), behavior.disabled)
        };
        let has_new_hit_region = new_corners || pointing(old_behavior) != pointing(behavior);
        dirty.set(Dirty::HIT, has_new_hit_region || (new_bars && node.scroll.is_some()));
        dirty.set(Dirty::PLACE, layout.clips() && new_corners);
        // Masks and backdrops are cut to the corners.
        if new_corners && is_context {
            dirty |= Dirty::EFFECT;
        }
        node.is_styled = true;
        if self.sharing.text_styles.update(&mut node.text_style, style.text)
            && matches!(node.content, Content::Text(_))
        {
            dirty |= Dirty::MEASURE | Dirty::PAINT;
        }
        let passed_down = InheritedStyle {
            text: style.text,
            color: node.paint_style.value.color,
            target_color: paint_style.color,
            scrollbar_color,
            pointer_transparent: behavior.pointer_transparent,
            leaving: false,
            lent_states: match behavior.lends_states {
                true => Some(interaction),
                false => inherited.lent_states.filter(|_| !behavior.has(BehaviorFlags::ROW)),
            },
            ..inherited
        };
        let is_adjusted = node.scroll.is_some() || node.declares.folds;
        let new_layout = (!Rc::ptr_eq(layout, &node.layout) || is_adjusted).then(|| layout.clone());
        let (slides, was_shown) =
            (slides && !(reduced || node.is_shape()), !(node.fresh || node.is_hidden()));
        // A shape's highlight and focus ring are its canvas's to draw.
        if let Some(canvas) = node.layout_box.container.filter(|_| node.is_shape()) {
            self.mark(canvas, Dirty::PAINT);
        }
        self.mark_animated(id, dirty | resized);
        if slides {
            self.track_layout(id, timing, was_shown)
        } else {
            self.sliding.forget(id)
        }
        if let Some(layout) = new_layout {
            self.update_layout_style(id, layout);
        }
        passed_down
    }

    fn update_layout_style(&mut self, id: NodeId, mut layout: Rc<LayoutStyle>) {
        self.fold_layout(id, &mut layout);
        let node = &mut self.nodes[id];
        if node.scroll.is_some() {
            let mut widened = LayoutStyle::clone(&layout);
            node.add_gutters(&mut widened);
            self.sharing.layouts.update(&mut layout, widened);
        }
        let (old, new) = (&*node.layout, &*layout);
        if old == new {
            return;
        }
        let mut dirty = Dirty::LAYOUT_STYLE | Dirty::PLACE | Dirty::PAINT;
        dirty.set(Dirty::ORDER, (old.position, old.scroll, old.clip) != (new.position, new.scroll, new.clip));
        dirty.set(Dirty::SPACE, old.right_to_left != new.right_to_left);
        if new.scrolls() != node.scroll.is_some() {
            self.changes.note(id);
        }
        node.scroll = new.scrolls().then(|| node.scroll.take().unwrap_or_default());
        node.layout = layout;
        self.sliding.note_change(id);
        self.mark(id, dirty);
    }
}
