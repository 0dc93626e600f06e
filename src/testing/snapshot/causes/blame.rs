//! From the differences between two records to the few that caused the rest.

use rustc_hash::FxHashSet;

use super::cause::{ADDED, Cause, PIXELS, REMOVED};
use super::evidence::{Evidence, Weight};
use super::pairing::pair;
use super::pixels::Pictures;
use super::properties::{ALL, Effect, Property};
use super::record::Record;

const FEW_STYLES: usize = 3;

pub(super) struct Finding {
    pub(super) cause: Cause,
    pub(super) effect: Effect,
    pub(super) weight: Weight,
    /// The entry of the new record that it is in.
    index: usize,
    /// Whether it is in a part of a built-in widget.
    is_part: bool,
}

/// What has changed about a box, or about the widget that it is a part of, that other changes follow from.
#[derive(Clone, Copy, Default)]
struct Excuses {
    value: bool,
    state: bool,
}

struct Blame<'a> {
    evidence: Evidence<'a>,
    excuses: Vec<Excuses>,
    findings: Vec<Finding>,
}

/// The changes that explain the pictures, the likeliest first, and how many other widgets they moved or resized.
pub(super) fn blame(old: &Record, new: &Record, pictures: Pictures) -> (Vec<Finding>, usize) {
    let evidence = Evidence { old, new, pairs: pair(old, new), pictures };
    let mut blame = Blame { evidence, excuses: Vec::new(), findings: Vec::new() };
    for index in new.subtree(0) {
        let entry = &new.entries[index];
        let from_parent = entry.parent.filter(|_| !entry.is_widget).map(|parent| blame.excuses[parent]);
        blame.excuses.push(from_parent.unwrap_or_default());
        match blame.evidence.pairs.old_of[index] {
            Some(old_index) => blame.compare(index, old_index),
            None => blame.note_added(index),
        }
    }
    old.subtree(0).for_each(|old_index| blame.note_removed(old_index));
    blame.demote_followers();

    let Blame { evidence, mut findings, .. } = blame;
    let is_firm = |finding: &Finding| finding.weight == Weight::Firm;
    let least = if findings
        .iter()
        .any(|it| is_firm(it) && !it.effect.only_paints() && it.effect != Effect::Drawing)
    {
        Weight::Firm
    } else if findings.iter().any(|it| it.weight >= Weight::Follower) {
        Weight::Follower
    } else {
        Weight::Faint
    };
    findings.retain(|finding| finding.weight >= least);
    if findings.iter().any(|finding| finding.effect != Effect::Extent) {
        findings.retain(|finding| finding.effect != Effect::Extent);
    }
    // A program often shows a value a second time, and a view follows its window.
    findings.sort_by_key(|it| {
        let is_window =
            it.index == 0 && !it.is_part && it.cause.location.is_none() && it.cause.property != REMOVED;
        (!is_window, it.effect != Effect::Value, new.owner(it.index), it.is_part)
    });
    let blamed: FxHashSet<usize> = findings.iter().map(|finding| new.owner(finding.index)).collect();
    let moved = evidence.moved_widgets().filter(|index| !blamed.contains(index)).count();
    (findings, moved)
}

impl Blame<'_> {
    fn note(&mut self, index: usize, effect: Effect, weight: Weight, is_part: bool, cause: Cause) {
        self.findings.push(Finding { cause, effect, weight, index, is_part });
    }

    /// A cause that names the program's widget, and in its property the part of that.
    fn cause(&self, index: usize, property: &str) -> Cause {
        let new = self.evidence.new;
        let (owner, entry) = (new.owner(index), &new.entries[index]);
        let mut parts = new.ancestry(index).take_while(|&part| part != owner).map(|part| &new.entries[part]);
        let part = parts.find(|part| part.name().is_some() && part.kind() != "Label");
        let property = match part {
            _ if owner == index || ["text", "icon"].contains(&property) => property.to_owned(),
            Some(part) => format!("{property} of {}", part.title),
            None => format!("{property} of a part"),
        };
        // What is in a box comes and goes with it.
        let takes_content = [ADDED, "order", "parent"].contains(&property.as_str());
        let title = if takes_content { new.title(owner) } else { new.distinct_title(owner) };
        Cause::new(title, new.entries[owner].location.clone(), &property, entry.shown)
    }

    fn compare(&mut self, index: usize, old_index: usize) {
        let Evidence { old, new, .. } = self.evidence;
        let (before, now) = (&old.entries[old_index], &new.entries[index]);
        let is_part = !now.is_widget;
        if is_part && self.excuses[index].value {
            return;
        }
        let values = |property: &Property| (old.value(old_index, property), new.value(index, property));
        let differs =
            |name: &str| ALL.iter().filter(|it| it.name == name).map(values).any(|(old, new)| old != new);
        self.excuses[index].state |= differs("disabled");
        let is_mirrored = differs("right_to_left");

        self.compare_place(index, old_index);
        if before.kind() != now.kind() && self.evidence.looks_different(index, 0.0) {
            // A role draws nothing. With parts, or with many other styles, it is another widget.
            let is_replaced = old.parts(old_index).chain(new.parts(index)).next().is_some()
                || ALL.iter().filter(|it| before.own(it.name) != now.own(it.name)).count() > FEW_STYLES;
            let weight = if is_replaced { Weight::Firm } else { Weight::Faint };
            let cause = self.cause(index, "role").with_values(before.kind(), now.kind());
            self.note(index, Effect::Value, weight, is_part, cause);
            if is_replaced {
                self.excuses[index].value = true;
                return;
            }
        }
        if before.values.is_empty() && now.values.is_empty() {
            return;
        }
        if now.own("viewport").is_some() && self.evidence.looks_different(index, 0.0) {
            let weight = if self.evidence.is_resized(index) { Weight::Follower } else { Weight::Firm };
            self.note(index, Effect::Drawing, weight, is_part, self.cause(new.owner(index), PIXELS));
        }
        let gains_or_loses_edge = ["background", "gradient", "border_color", "shadow", "outline", "clip"]
            .iter()
            .any(|name| before.own(name).is_some() != now.own(name).is_some());
        // A button that gains an icon becomes a row, with its text in a part.
        let has_moved_text =
            [(before, new, index), (now, old, old_index)].iter().any(|(entry, other, index)| {
                entry.own("text").is_some()
                    && other.parts(*index).any(|part| part.own("text") == entry.own("text"))
            });
        // One that is in neither entry is the default in both, or inherited in both.
        for property in ALL.iter().filter(|it| before.own(it.name).or(now.own(it.name)).is_some()) {
            let ((old_value, new_value), effect, excuses) =
                (values(property), property.effect, self.excuses[index]);
            let is_excused = match property.name {
                _ if old_value == new_value => true,
                "text" | "direction" | "gap" | "justify_content" | "align_items" if has_moved_text => true,
                "text" | "selected" | "expanded" => excuses.value,
                "spans" | "span_colors" | "selection" | "caret" | "hint_color" if differs("text") => true,
                // These are only recorded where they can show.
                "border_color" if differs("border") && [old_value, new_value].contains(&"none") => true,
                "scrollbar_color" if [old_value, new_value].contains(&"none") => true,
                "radius" if [old_value, new_value].contains(&"0") && gains_or_loses_edge => true,
                "icon" | "rotate" if is_part && excuses.state => true,
                _ => {
                    effect.only_paints()
                        && excuses.state
                        && (is_part
                            || ["caret", "selection"].contains(&property.name)
                            || [old_value, new_value].concat().contains('#'))
                }
            };
            if is_excused {
                continue;
            }
            let mut weight = self.evidence.weigh(index, old_index, property);
            let is_sided = is_part
                || effect.only_places()
                || ["border", "border_color", "radius"].contains(&property.name);
            // A scroller's offset is kept within its range.
            let is_clamped = effect == Effect::Scroll && differs("scroll_range");
            if weight == Weight::Firm
                && ((is_mirrored && is_sided && property.name != "right_to_left") || is_clamped)
            {
                weight = Weight::Follower;
            }
            self.excuses[index].value |= effect == Effect::Value && weight == Weight::Firm;
            self.excuses[index].state |=
                matches!(effect, Effect::Value | Effect::State) && weight == Weight::Firm;
            self.note(
                index,
                effect,
                weight,
                is_part,
                self.cause(index, property.name).with_values(old_value, new_value),
            );
        }
    }

    /// Notes if it has changed places with a sibling, or gone to another box.
    fn compare_place(&mut self, index: usize, old_index: usize) {
        let Evidence { old, new, pairs, .. } = &self.evidence;
        let Some((old_parent, parent)) = old.entries[old_index].parent.zip(new.entries[index].parent) else {
            return;
        };
        let cause = if pairs.reordered.contains(&index) {
            let place = |record: &Record, parent, index| {
                1 + record.children(parent).take_while(|&it| it < index).count()
            };
            self.cause(index, "order")
                .with_values(place(old, old_parent, old_index), place(new, parent, index))
        } else if let Some(former) = pairs.new_of[old_parent].filter(|&it| it != parent)
            && pairs.old_of[parent].is_some()
        {
            let [from, to] = [former, parent].map(|holder| match &new.entries[holder].location {
                Some(place) if new.entries[holder].name().is_none() => {
                    format!("{} at {place}", new.distinct_title(holder))
                }
                _ => new.title(holder),
            });
            self.cause(index, "parent").with_values(from, to)
        } else {
            return;
        };
        let shows = old.entries[old_index].rect != new.entries[index].rect
            || self.evidence.looks_different(index, 0.0);
        let is_part = !new.entries[index].is_widget;
        self.note(index, Effect::Content, if shows { Weight::Firm } else { Weight::None }, is_part, cause);
    }

    /// The entry to name for one that came or went: itself, or if it is a part, the program's widget that it holds.
    fn named_for(record: &Record, index: usize, partners: &[Option<usize>]) -> Option<usize> {
        record.subtree(index).find(|&inner| record.entries[inner].is_widget && partners[inner].is_none())
    }

    fn note_part(&mut self, parent: usize, weight: Weight, change: Cause) {
        let Excuses { value, state } = self.excuses[parent];
        let is_resized = self.evidence.is_resized(0) && !self.evidence.new.entries[0].is_outside;
        let weight = if (state || is_resized) && weight == Weight::Firm { Weight::Follower } else { weight };
        if !value {
            let owner = self.evidence.new.owner(parent);
            let cause = Cause {
                rect: change.rect,
                ..self.cause(owner, &format!("{} {}", change.widget, change.property))
            };
            self.note(parent, Effect::Content, weight, true, cause);
        }
    }

    fn note_added(&mut self, index: usize) {
        let (new, weight) = (self.evidence.new, self.evidence.weigh_unpaired(index, true));
        let Some(parent) = new.entries[index].parent.filter(|_| weight > Weight::None) else { return };
        match Self::named_for(new, index, &self.evidence.pairs.old_of) {
            Some(widget) => self.note(widget, Effect::Content, weight, false, self.cause(widget, ADDED)),
            None => self.note_part(
                parent,
                weight,
                Cause::new(new.title(index), None, ADDED, new.entries[index].shown),
            ),
        }
    }

    fn note_removed(&mut self, old_index: usize) {
        let Evidence { old, new, pairs, .. } = &self.evidence;
        let parent = old.entries[old_index].parent.filter(|_| pairs.new_of[old_index].is_none());
        let Some(parent) = parent.and_then(|parent| pairs.new_of[parent]) else { return };
        let (weight, owner) = (self.evidence.weigh_unpaired(old_index, false), new.owner(parent));
        let named = Self::named_for(old, old_index, &pairs.new_of);
        let (title, location) = (old.title(named.unwrap_or(old_index)), new.entries[owner].location.clone());
        let cause = Cause::new(title, location, REMOVED, old.entries[old_index].shown)
            .with_values(new.bare_title(owner), "");
        match named {
            Some(_) => self.note(parent, Effect::Content, weight, false, cause),
            None => self.note_part(parent, weight, cause),
        }
    }

    /// Built-in widgets place their parts, and programs draw their shapes, from the sizes that layout gave them.
    fn demote_followers(&mut self) {
        let new = self.evidence.new;
        let is_derived =
            |it: &Finding| it.effect == Effect::Drawing || (it.is_part && it.effect.only_places());
        let leaders = self.findings.iter().filter(|it| it.weight >= Weight::Follower && !is_derived(it));
        let leaders = leaders.filter(|it| !it.effect.only_paints() || it.effect == Effect::State);
        let disturbed: FxHashSet<usize> = leaders.flat_map(|it| new.ancestry(it.index)).collect();
        for finding in self.findings.iter_mut().filter(|it| it.weight == Weight::Firm && is_derived(it)) {
            let owner = new.owner(finding.index);
            if finding.effect != Effect::Scroll
                && (self.evidence.is_resized(owner) || disturbed.contains(&owner))
            {
                finding.weight = Weight::Follower;
            }
        }
    }
}
