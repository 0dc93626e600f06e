//! The style pass: declarations, states, inheritance and transitions become used values.

use std::time::Duration;

use super::{Content, Dirty, Highlight, Node, NodeId, Promotion, Tree};
use crate::Color;
use crate::style::{Animated, Declaration, Position, Property, Resolved, States, Transform, Travel, resolve};
use crate::text::TextStyle;

/// This many nodes keep their layer after fading or sliding back to rest, since they tend to move again.
const MOST_RESTING: usize = 4;

/// What a node's declarations mention in any state.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Declares {
    pub(super) states: States,
    pub(super) paint: bool,
    pub(super) color: bool,
    opacity: bool,
    transform: bool,
    disabled: bool,
}

impl From<&[Declaration]> for Declares {
    fn from(declarations: &[Declaration]) -> Self {
        use Property as P;
        let mut declares = Self::default();
        for declaration in declarations {
            declares.states |= declaration.condition;
            match declaration.property {
                P::Background(_) | P::Tint(_) | P::BorderColor(_) | P::Shadow(_) | P::Outline(_) => {
                    declares.paint = true
                }
                P::Color(_) => declares.color = true,
                // A highlight's opacity and transform belong to the mirror.
                _ if declaration.condition == States::HIGHLIGHT => {}
                P::Opacity(_) => declares.opacity = true,
                P::Translate(_) | P::Rotate(_) | P::Scale(_) => declares.transform = true,
                P::Disabled => declares.disabled = true,
                _ => {}
            }
        }
        declares
    }
}

/// What a node's children inherit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bequest {
    text: TextStyle,
    color: Color,
    /// The colour at the end of any transition.
    target_color: Color,
    scrollbar_color: Color,
    pub(super) disabled: bool,
    pub(super) inert: bool,
    pointer_transparent: bool,
    /// Whether a leaving scope stands for the children.
    leaving: bool,
    lent_states: Option<States>,
}

impl Default for Bequest {
    fn default() -> Self {
        Self {
            text: TextStyle::default(),
            color: Color::BLACK,
            target_color: Color::BLACK,
            scrollbar_color: Color::GRAY,
            disabled: false,
            inert: false,
            pointer_transparent: false,
            leaving: false,
            lent_states: None,
        }
    }
}

impl Node {
    fn resolve(&self, states: States, inherited: &Bequest) -> Resolved {
        resolve(&self.declarations, states, inherited.text, inherited.target_color)
    }

    fn resolve_highlight(&self, states: States, inherited: &Bequest) -> Option<Box<Highlight>> {
        if !(states.contains(States::HOVER) && self.declares.states.contains(States::HIGHLIGHT)) {
            return None;
        }
        let own: Vec<_> =
            self.declarations.iter().filter(|d| d.condition == States::HIGHLIGHT).copied().collect();
        let Resolved { opacity, transform, .. } =
            resolve(&own, States::HIGHLIGHT, inherited.text, inherited.color);
        Some(Box::new(Highlight {
            look: self.resolve(states | States::HIGHLIGHT, inherited).look,
            opacity,
            transform,
        }))
    }

    fn jump_to(&mut self, style: &Resolved) {
        self.look = Animated::new(style.look);
        self.opacity = Animated::new(style.opacity);
        self.transform = Animated::new(style.transform);
    }

    fn head_for(&mut self, style: &Resolved, now: Duration, duration: Duration) {
        self.look.advance(now);
        self.look.retarget(style.look, now, duration);
        self.opacity.advance(now);
        self.opacity.retarget(style.opacity, now, duration);
        self.transform.advance(now);
        self.transform.retarget(style.transform, now, duration);
    }

    fn motion(&self) -> Promotion {
        let mut motion = Promotion::empty();
        motion.set(Promotion::OPACITY, self.opacity.value < 1.0);
        motion.set(Promotion::TRANSFORM, self.transform.value != Transform::IDENTITY);
        motion.set(Promotion::ANIMATION, self.opacity.is_running() || self.transform.is_running());
        motion
    }
}

impl Tree {
    /// Whether a transition is under way, so that the next frame will differ from this one.
    pub fn is_animating(&self) -> bool {
        !self.animating.is_empty()
    }

    pub(super) fn step_transitions(&mut self) {
        for index in 0..self.animating.len() {
            self.mark(self.animating[index], Dirty::STYLE);
        }
    }

    /// Puts a node in or out of a state, and queues it if its style can depend on that.
    pub(crate) fn set_state(&mut self, id: NodeId, state: States, on: bool) {
        let Some(node) = self.nodes.get_mut(id).filter(|node| node.states.contains(state) != on) else {
            return;
        };
        node.states.set(state, on);
        if node.declares.states.intersects(state | States::HIGHLIGHT) || node.behavior.lends_states {
            self.mark(id, Dirty::STYLE);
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
        let nodes = &self.nodes;
        self.animating.retain(|&id| nodes.get(id).is_some_and(Node::is_animating));
        self.animating.sort_unstable();
        self.animating.dedup();
        self.release_finished_exits();
    }

    fn restyle_subtree(&mut self, id: NodeId, instantly: bool) {
        self.stats.nodes_styled += 1;
        let mut inherited =
            self.nodes[id].parent.map(|parent| self.nodes[parent].bequest).unwrap_or_default();
        let node = &mut self.nodes[id];
        node.dirty -= Dirty::STYLE;
        inherited.leaving |= node.leaving;
        inherited.inert |= node.leaving;
        inherited.disabled |= node.declares.disabled;
        let bequest = if node.is_box() { self.restyle_box(id, inherited, instantly) } else { inherited };
        if std::mem::replace(&mut self.nodes[id].bequest, bequest) != bequest {
            for index in 0..self.nodes[id].children.len() {
                self.restyle_subtree(self.nodes[id].children[index], instantly);
            }
        }
    }

    fn restyle_box(&mut self, id: NodeId, mut inherited: Bequest, instantly: bool) -> Bequest {
        let node = &mut self.nodes[id];
        inherited.lent_states.take_if(|_| node.anchor().is_some());
        let interaction =
            if inherited.disabled { States::empty() } else { inherited.lent_states.unwrap_or(node.states) };
        let mut states = interaction;
        states.set(States::DISABLED, inherited.disabled);
        states.set(States::EXIT, inherited.leaving);
        let mut style = node.resolve(states, &inherited);

        let (old_look, old_opacity, old_transform) =
            (node.look.value, node.opacity.value, node.transform.value);
        let course = |node: &Node| (node.transform.ends(), node.opacity.is_running());
        let (old_course, was_fading) = (course(node), node.look.is_running());
        let mut duration = if instantly { Duration::ZERO } else { style.transition };
        if node.fresh {
            let entering = node.declares.states.contains(States::ENTER);
            let start = entering.then(|| node.resolve(states | States::ENTER, &inherited));
            node.jump_to(start.as_ref().unwrap_or(&style));
            duration = style.transition;
        }
        node.head_for(&style, self.clock.now, duration);
        if node.inherits_color() {
            node.look.value.color = inherited.color;
        }
        if node.is_animating() {
            self.animating.push(id);
        }
        let highlight = node.resolve_highlight(states, &inherited);
        self.changes.compositing |= node.opacity.value != old_opacity || highlight != node.highlight;
        self.changes.spaces |= node.transform.value != old_transform || course(node) != old_course;
        node.highlight = highlight;

        style.behavior.disabled = inherited.disabled;
        style.behavior.pointer_transparent |= inherited.pointer_transparent || inherited.inert;
        node.behavior = style.behavior;

        let mut dirty = Dirty::empty();
        let scrollbar_color = style.scrollbar_color.unwrap_or(inherited.scrollbar_color);
        let new_bars = std::mem::replace(&mut node.scrollbar_color, scrollbar_color) != scrollbar_color;
        let new_look = node.look.value != old_look || node.look.is_running() != was_fading;
        dirty.set(Dirty::PAINT, new_look || (new_bars && node.scroll.is_some()));
        dirty.set(Dirty::PLACE, style.layout.clips() && node.look.value.radii != old_look.radii);
        if std::mem::replace(&mut node.text_style, style.text) != style.text
            && matches!(node.content, Content::Text(_))
        {
            dirty |= Dirty::MEASURE | Dirty::PAINT;
        }
        let bequest = Bequest {
            text: style.text,
            color: node.look.value.color,
            target_color: style.look.color,
            scrollbar_color,
            pointer_transparent: style.behavior.pointer_transparent,
            leaving: false,
            lent_states: if style.behavior.lends_states { Some(interaction) } else { inherited.lent_states },
            ..inherited
        };
        self.mark(id, dirty);
        self.update_promotion(id, &style);
        self.update_layout_style(id, style);
        bequest
    }

    fn update_promotion(&mut self, id: NodeId, style: &Resolved) {
        let node = &mut self.nodes[id];
        let declares_motion = node.declares.opacity || node.declares.transform;
        let mut promotion = node.motion();
        let was_in_motion = std::mem::replace(&mut node.in_motion, !promotion.is_empty());
        if node.in_motion {
            self.resting.retain(|resting| *resting != id);
        } else if was_in_motion && declares_motion && !node.fresh {
            self.resting.push_back(id);
        }
        if declares_motion && self.resting.contains(&id) {
            promotion |= Promotion::ANIMATION;
        }
        promotion.set(Promotion::FIXED, style.layout.position == Position::Fixed);
        promotion.set(Promotion::EXPLICIT, style.own_layer);
        promotion.set(Promotion::OVERLAY, node.anchor().is_some());

        let (from, to) = node.transform.ends();
        let travel = if node.promotion.is_empty() || node.fresh {
            Travel::between(from, to)
        } else {
            node.travel.including(to)
        };
        self.changes.layering |= std::mem::replace(&mut node.travel, travel) != travel;

        // Declaring an opacity or a transform makes a stacking context whatever its value, so that a
        // transition never changes what is on top.
        let stacking = style.z_index.or((declares_motion || !promotion.is_empty()).then_some(0));
        self.changes.order |= std::mem::replace(&mut node.stacking, stacking) != stacking;
        let old = std::mem::replace(&mut node.promotion, promotion);
        self.changes.compositing |= old != promotion;
        if old.is_empty() != promotion.is_empty() {
            self.changes.order = true;
            self.mark(id, Dirty::PLACE);
        }
        if self.resting.len() > MOST_RESTING
            && let Some(oldest) = self.resting.pop_front()
        {
            self.mark(oldest, Dirty::STYLE);
        }
    }

    fn update_layout_style(&mut self, id: NodeId, mut style: Resolved) {
        let node = &mut self.nodes[id];
        style.layout.transformable = node.declares.transform;
        let (old, new) = (&node.layout, &style.layout);
        if old == new {
            return;
        }
        self.changes.order |= (old.position, old.scroll, old.clip) != (new.position, new.scroll, new.clip);
        node.scroll = new.scrolls().then(|| node.scroll.take().unwrap_or_default());
        node.layout = style.layout;
        self.mark(id, Dirty::LAYOUT_STYLE | Dirty::PLACE | Dirty::PAINT);
    }
}
