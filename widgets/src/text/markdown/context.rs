//! What the blocks of one run share, and the walk that skips those which have not changed.

use std::rc::Rc;

use tilepane_core::{Element, Styled, Ui, memo};

use super::block::{Block, Blocks};
use super::look::Look;
use super::pictures::{Pictures, Resolver};
use crate::text::highlight::AnyHighlighter;
use crate::{Theme, column};

pub(super) type Highlighters<'a> = dyn FnMut(&str) -> Option<AnyHighlighter> + 'a;

pub(super) struct Context<'a, 'program> {
    pub(super) look: Look,
    pub(super) theme: &'a Theme,
    pub(super) pictures: &'a mut Pictures,
    pub(super) resolver: Resolver<'program>,
    pub(super) highlighters: Option<Box<Highlighters<'program>>>,
    pub(super) clicked_link: Option<Rc<str>>,
    /// The offset of its mark, and whether it is now done.
    pub(super) toggled_task: Option<(usize, bool)>,
}

/// A child of a column that has the height of its content. Saying so saves layout from asking for its least.
pub(super) fn rigid(element: Element) -> Element {
    element.shrink(0).min_height(0)
}

/// Where a block is among its siblings, and in the source.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) index: usize,
    pub(super) start: usize,
}

/// Calls `show` with the blocks of a parent that starts at `start`, each under a memo. `depends_on` gives all that
/// `show` reads besides the block, for a block or a group at an index.
pub(super) fn each_changed<D: PartialEq + 'static>(
    ui: &mut Ui,
    (blocks, start): (&Blocks, usize),
    depends_on: impl Fn(usize) -> D,
    mut show: impl FnMut(&mut Ui, &Block, Place),
) {
    walk(ui, blocks, Place { index: 0, start }, &depends_on, &mut show);
}

/// `place` has the index of the first block, and the start of the one before.
fn walk<D: PartialEq + 'static>(
    ui: &mut Ui,
    blocks: &Blocks,
    mut place: Place,
    depends_on: &dyn Fn(usize) -> D,
    show: &mut dyn FnMut(&mut Ui, &Block, Place),
) {
    for entry in &blocks.entries {
        let totals = entry.totals();
        memo((entry.stamp.get(), depends_on(place.index))).key(entry.key).show(ui, |ui| {
            if entry.is_group() {
                rigid(column()).show(ui, |ui| walk(ui, &entry.children, place, depends_on, show));
            } else {
                show(ui, entry, Place { start: place.start + totals.gap, ..place });
            }
        });
        place = Place { index: place.index + totals.count, start: place.start + totals.gap };
    }
}
