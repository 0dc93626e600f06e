//! Which edits to the themes a picture shows.
//!
//! Widgets work their styles out from tokens in too many ways to tell by the values which changes are a token's. So
//! the view is drawn again with the old tokens. What that undoes is theirs, and what still differs has another cause.

use std::panic::Location;

use image::RgbaImage;
use tilepane_widgets::Theme;

use super::capture::location;
use super::evidence::{Evidence, Weight};
use super::pairing::pair;
use super::pixels::Pictures;
use super::properties::{ALL, Property};
use super::record::Record;
use super::tokens::{self, TokenChange};
use crate::testing::snapshot::compare::{Tolerance, is_match};

/// With more edits than this, of which several show, it is another theme.
const MOST_EDITS: usize = 8;

type Drawn = (RgbaImage, Record);
/// Edits the theme of a `themed` box.
type Swap = Box<dyn Fn(&Location, &mut Theme)>;
/// Draws the view in a theme.
pub(in crate::testing) type Redraw<'a> = &'a mut dyn FnMut(Theme, Swap) -> Option<Drawn>;

pub(super) struct Edit {
    /// A token, and then those that were worked out from it, or that changed alike in other themes. The first has no
    /// name if they are too many to tell apart.
    pub(super) changes: Vec<TokenChange>,
    /// Whether it changed what the baseline shows.
    pub(super) matters: bool,
}

/// The edits, and the view as it is without them.
pub(super) struct Undone {
    pub(super) edits: Vec<Edit>,
    pub(super) drawn: Option<Drawn>,
}

struct Undoing<'a, 'b> {
    old: &'a Record,
    new: &'a Record,
    pictures: Pictures<'a>,
    redraw: Redraw<'b>,
}

pub(super) fn undo_edits(
    [old, new]: [&Record; 2],
    pictures: Pictures,
    tolerance: Tolerance,
    redraw: Redraw,
) -> Undone {
    let mut undoing = Undoing { old, new, pictures, redraw };
    let mut edits = undoing.edits();
    let drawn = undoing.without(&edits);
    let Some((picture, _)) = drawn.as_ref().filter(|(picture, _)| picture != pictures.new) else {
        return Undone { edits, drawn };
    };
    let (is_settled, count) = (is_match(pictures.old, picture, tolerance), edits.len());

    // A baseline keeps its record while its pixels match, so some of the edits may be long past. One that shows only
    // in what the view has gained since is left as it is.
    let mut is_past = vec![false; count];
    for index in 0..count {
        let alone = if count > 1 { undoing.without(&edits[index..=index]) } else { None };
        let alone = alone.as_ref().or(drawn.as_ref());
        if let Some(alone) = alone.filter(|(picture, _)| picture != pictures.new) {
            edits[index].matters = is_settled || undoing.restores(alone);
            is_past[index] = !edits[index].matters;
        }
        if count > MOST_EDITS && edits.iter().filter(|edit| edit.matters).count() > 1 {
            let all = TokenChange { name: String::new(), ..edits[index].changes[0].clone() };
            let changes = [all].into_iter().chain(edits.into_iter().flat_map(|edit| edit.changes)).collect();
            return Undone { edits: vec![Edit { changes, matters: true }], drawn };
        }
    }
    if is_past.contains(&true) {
        let edits: Vec<_> = edits.into_iter().zip(is_past).filter(|it| !it.1).map(|it| it.0).collect();
        return Undone { drawn: undoing.without(&edits), edits };
    }
    // Two edits may each hide the other, as when the larger of two sizes counts.
    if !edits.iter().any(|edit| edit.matters) {
        edits.iter_mut().for_each(|edit| edit.matters = true);
    }
    Undone { edits, drawn }
}

impl Undoing<'_, '_> {
    fn edits(&mut self) -> Vec<Edit> {
        let (old, edit) = (self.old, |changes| Edit { changes, matters: false });
        let mut edits: Vec<_> =
            tokens::edits(&old.tokens, &self.new.tokens, &None).into_iter().map(edit).collect();
        if old.entries.iter().all(|entry| entry.tokens.is_empty()) {
            return edits;
        }
        // A box's theme that is made from the window's follows that.
        let drawn = self.without(&edits);
        let new = drawn.as_ref().map_or(self.new, |(_, record)| record);
        let partners = new.entries.iter().zip(pair(old, new).old_of);
        for (now, before) in partners.filter_map(|(now, index)| Some((now, &old.entries[index?]))) {
            for changes in tokens::edits(&before.tokens, &now.tokens, &now.location) {
                let key = |it: &TokenChange| [&it.name, &it.old, &it.new].map(String::clone);
                match edits.iter_mut().find(|edit| key(&edit.changes[0]) == key(&changes[0])) {
                    Some(same) => same.changes.extend(changes),
                    None => edits.push(edit(changes)),
                }
            }
        }
        edits
    }

    /// `None` if there are no edits, or the view cannot be drawn.
    fn without(&mut self, edits: &[Edit]) -> Option<Drawn> {
        edits.first()?;
        let changes = edits.iter().flat_map(|edit| edit.changes.iter().cloned());
        let (of_boxes, of_window): (Vec<_>, Vec<_>) = changes.partition(|change| change.location.is_some());
        let swap = move |site: &Location, theme: &mut Theme| {
            let here = Some(location(site));
            *theme = tokens::without(&tokens::of(theme), of_boxes.iter().filter(|it| it.location == here));
        };
        (self.redraw)(tokens::without(&self.new.tokens, of_window.iter()), Box::new(swap))
    }

    /// Whether the view without an edit has a value as the baseline had it. If no value shows the edit, it may have.
    fn restores(&self, (picture, undone): &Drawn) -> bool {
        let Self { old, new, .. } = *self;
        let pictures = Pictures { old: picture, ..self.pictures };
        let evidence = &Evidence { old: undone, new, pairs: pair(undone, new), pictures };
        let old_of = &pair(old, new).old_of;
        let partners = new.subtree(0).filter_map(|index| Some((index, evidence.pairs.old_of[index]?)));
        let are_restored = partners.flat_map(|(index, partner)| {
            let shows = move |it: &&Property| {
                new.entries[index].own(it.name) != undone.entries[partner].own(it.name)
                    && evidence.weigh(index, partner, it) > Weight::None
            };
            let is_restored =
                move |it| old_of[index].is_some_and(|then| old.value(then, it) == undone.value(partner, it));
            ALL.iter().filter(shows).map(is_restored)
        });
        let mut are_restored = are_restored.peekable();
        are_restored.peek().is_none() || are_restored.any(|is_restored| is_restored)
    }
}
