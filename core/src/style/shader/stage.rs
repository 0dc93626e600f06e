//! Filters and effects in one chain.

use super::effect::Effect;
use crate::style::filter::Filter;
use crate::style::interpolate::ListItem;

/// One link in what is done to a subtree, or to its backdrop.
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// A built-in filter.
    Filter(Filter),
    /// The user's shader.
    Effect(Effect),
}

impl Stage {
    /// Whether it may change any pixel.
    pub fn has_effect(&self) -> bool {
        !matches!(self, Self::Filter(filter) if !filter.has_effect())
    }

    /// How far it can spread a pixel, in logical pixels, before rounding.
    pub(crate) fn spread(&self) -> f32 {
        match self {
            Self::Filter(filter) => filter.spread(),
            Self::Effect(effect) => effect.settings().reach,
        }
    }

    /// Its shader, if it is one.
    pub fn effect(&self) -> Option<&Effect> {
        if let Self::Effect(effect) = self { Some(effect) } else { None }
    }
}

impl ListItem for Stage {
    fn neutral(&self) -> Self {
        match self {
            Self::Filter(filter) => Self::Filter(filter.neutral()),
            Self::Effect(effect) => Self::Effect(effect.neutral()),
        }
    }

    fn towards(&self, to: &Self, t: f32) -> Self {
        match (self, to) {
            (Self::Filter(from), Self::Filter(to)) => Self::Filter(from.towards(to, t)),
            (Self::Effect(from), Self::Effect(to)) => Self::Effect(from.towards(to, t)),
            _ => to.clone(),
        }
    }
}

/// A chain as its declarations build it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stages {
    pub(crate) list: Vec<Stage>,
    next_filter: usize,
}

impl Stages {
    /// New filters take the place of the old ones among the effects.
    pub(crate) fn clear_filters(&mut self) {
        self.next_filter = self.list.iter().take_while(|stage| stage.effect().is_some()).count();
        self.list.retain(|stage| stage.effect().is_some());
    }

    pub(crate) fn add_filter(&mut self, filter: Filter) {
        self.list.insert(self.next_filter, Stage::Filter(filter));
        self.next_filter += 1;
    }

    /// A state's effect takes the place of one with the same shader, so that its uniforms can ease.
    pub(crate) fn add_effect(&mut self, effect: Effect, in_state: bool) {
        let is_same = |old: &Effect| in_state && old.settings().program == effect.settings().program;
        match self.list.iter().position(|stage| stage.effect().is_some_and(is_same)) {
            _ if effect.error().is_some() => {}
            Some(index) => self.list[index] = Stage::Effect(effect),
            None => self.list.push(Stage::Effect(effect)),
        }
    }
}
