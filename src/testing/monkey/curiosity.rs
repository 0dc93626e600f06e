//! How much the monkey wants each widget: most those that it has not tried, or not in this state of the program.

use std::hash::{BuildHasher, Hash};
use std::panic::Location;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::semantics::Semantics;
use tilepane_core::style::Role;

use super::screen::Screen;
use crate::script::Step;

/// The tables have this size, so that a long run takes no more memory. A clash only dulls a widget.
const SLOTS: usize = 1 << 16;
/// Widgets of one kind are told apart up to this place.
const MOST_PLACES: usize = 40;
const QUIT: &str = "quit";

#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub(super) widget: &'a Semantics,
    /// Whether it takes presses or the focus.
    pub(super) is_control: bool,
    pub(super) is_in_popup: bool,
    /// Whether it is known to lead back to a far commoner layout, as Cancel does.
    pub(super) is_way_out: bool,
    /// What its tries are counted under: by itself, and in this state.
    keys: [u64; 2],
    appeal: f32,
}

pub(super) struct Curiosity {
    /// The tries of each widget, and the visits to each layout: a set of kinds of widget that can be used.
    counts: Vec<u16>,
    /// The layout that a widget last led to, or 0.
    leads: Vec<u16>,
    layout: u16,
    /// The key of the widget that was chosen last.
    last: Option<u64>,
    /// Numbered as they are met, so that moving code does not change a run.
    sites: FxHashMap<&'static Location<'static>, usize>,
    /// The widgets that were there at the last look.
    known: FxHashSet<u64>,
    /// Decides which widgets this life of the program neglects. A list only grows long while Clear is left alone.
    bias: Option<u64>,
}

/// Well mixed in all its bits.
fn hash(value: impl Hash) -> u64 {
    Rng::with_seed(rustc_hash::FxBuildHasher.hash_one(value)).u64(..)
}

/// Picks with odds in proportion to the weights.
pub(super) fn weighted<T>(rng: &mut Rng, options: impl IntoIterator<Item = (f32, T)>) -> Option<T> {
    let (mut total, mut chosen) = (0.0, None);
    for (weight, option) in options.into_iter().filter(|(weight, _)| *weight > 0.0) {
        total += weight;
        if rng.f32() * total <= weight {
            chosen = Some(option);
        }
    }
    chosen
}

fn slot(key: u64) -> usize {
    key as usize % SLOTS
}

impl Curiosity {
    pub(super) fn new() -> Self {
        let (sites, known) = Default::default();
        Self {
            counts: vec![0; SLOTS],
            leads: vec![0; SLOTS],
            layout: 0,
            last: None,
            sites,
            known,
            bias: None,
        }
    }

    pub(super) fn restart(&mut self, bias: Option<u64>) {
        self.known.clear();
        (self.bias, self.last) = (bias, None);
    }

    /// Counts one more, and returns how many there were before.
    fn count(&mut self, slot: usize) -> usize {
        let count = self.counts[slot];
        self.counts[slot] = count.saturating_add(1);
        count.into()
    }

    /// Counts a try of something with the widget that was chosen last, and returns how many there were before.
    pub(super) fn try_with_last(&mut self, what: &str) -> usize {
        self.count(slot(hash((self.last, what))))
    }

    /// Notes that what was chosen last has ended the program. Chosen as often as others, it would keep every life short.
    pub(super) fn regret_last(&mut self) {
        self.try_with_last(QUIT);
    }

    fn has_quit(&self, key: u64) -> bool {
        self.counts[slot(hash((Some(key), QUIT)))] > 0
    }

    /// How much it wants a shortcut or a command of the system's menus.
    pub(super) fn appeal_of(&self, command: &Step) -> f32 {
        let key = hash(command.to_string());
        if self.has_quit(key) { 0.02 } else { 1.0 + 6.0 / (1.0 + f32::from(self.counts[slot(key)])) }
    }

    pub(super) fn try_command(&mut self, command: &Step) {
        let key = *self.last.insert(hash(command.to_string()));
        self.count(slot(key));
    }

    /// Whether this life of the program neglects something.
    pub(super) fn neglects(&self, what: impl Hash) -> bool {
        self.bias.is_some_and(|bias| hash((what, bias)).is_multiple_of(3))
    }

    /// Whether the program is in a layout that the monkey has seldom seen.
    pub(super) fn is_somewhere_new(&self) -> bool {
        self.counts[usize::from(self.layout)] < 200
    }

    /// The widgets that a user could get at, in view or not.
    pub(super) fn targets<'a>(&mut self, screen: &'a Screen) -> Vec<Target<'a>> {
        let tree = screen.tree;
        let within_reach = |it: &&Semantics| tree.is_within_trap(it.node) && !screen.is_avoided(it.node);
        let (mut found, mut sizes) = (Vec::new(), FxHashMap::<u64, usize>::default());
        let (mut looks, mut usable) = (FxHashSet::default(), FxHashSet::default());
        for widget in screen.all.iter().filter(within_reach) {
            let (node, count) = (&tree.nodes[widget.node], self.sites.len());
            let kind = hash((*self.sites.entry(node.site()).or_insert(count), widget.role as u8));
            let behavior = &node.behavior;
            let value = ["", "true", "0"].iter().position(|value| *value == widget.value);
            looks.insert(hash((kind, value, behavior.disabled, behavior.selected, behavior.invalid)));
            usable.extend((node.is_control() && !behavior.disabled).then_some(kind));
            let size = sizes.entry(kind).or_default();
            found.push((widget, kind, std::mem::replace(size, *size + 1)));
        }
        let [state, layout] = [looks, usable].map(|set| set.into_iter().fold(0, u64::wrapping_add));
        let layout = layout as u16;
        if let Some(last) = self.last.filter(|_| layout != self.layout) {
            self.leads[slot(last)] = layout;
        }
        self.layout = layout;
        let (visits, known) = (1.0 + self.count(layout.into()) as f32, std::mem::take(&mut self.known));
        let target = |(widget, kind, place): (&'a Semantics, u64, usize)| {
            let (node, size) = (&tree.nodes[widget.node], sizes[&kind]);
            // A counter's button is the same button whatever it counts, and a list's rows whatever they say.
            let words: String =
                widget.name.chars().filter(|c| size < 4 && c.is_alphabetic()).take(20).collect();
            let key = hash((kind, place.min(MOST_PLACES), words));
            let keys = [key, hash((key, state))];
            let [ever, here] = keys.map(|key| 1.0 + f32::from(self.counts[slot(key)]));
            let lead = usize::from(self.leads[slot(key)]);
            let is_in_popup = screen.is_in_popup(widget.node);
            let is_control = node.is_control() && widget.role != Role::Window;
            let factors = [
                (!is_control, 0.05),
                (node.behavior.disabled, 0.03),
                (is_in_popup, 12.0),
                // What has just appeared, or come into use, leads further in.
                (!known.contains(&key), 3.0),
                // So does what led to a layout that is rarer than this one.
                (lead != 0, (visits / (1.0 + f32::from(self.counts[lead]))).sqrt().clamp(0.7, 3.0)),
                (size > 2 && place + 1 == size, 2.0),
                (self.neglects(key), 0.02),
                (self.has_quit(key), 0.01),
            ];
            self.known.extend((!node.behavior.disabled).then_some(key));
            let factor: f32 = factors.iter().filter(|(applies, _)| *applies).map(|(_, by)| by).product();
            // The rows of a list are worth more than one button, but not one each.
            let appeal = (1.0 + 12.0 / ever + 4.0 / (here * here)) * factor / (size as f32).sqrt();
            let is_way_out = lead != 0 && f32::from(self.counts[lead]) > 2.0 * visits;
            Target { widget, is_control, is_in_popup, is_way_out, keys, appeal }
        };
        found.into_iter().map(target).collect()
    }

    /// Picks a target, with its appeal multiplied by how well it `suits`, and counts that as a try.
    pub(super) fn choose<'a>(
        &mut self,
        rng: &mut Rng,
        targets: &[Target<'a>],
        suits: impl Fn(&Target) -> f32,
    ) -> Option<Target<'a>> {
        let chosen = weighted(rng, targets.iter().map(|target| (target.appeal * suits(target), *target)))?;
        for key in chosen.keys {
            self.count(slot(key));
        }
        self.last = Some(chosen.keys[0]);
        Some(chosen)
    }
}
