//! A layer's content: its items in paint order.

use std::sync::Arc;

use tilepane_core::geometry::SpaceRect;

use super::item::{Item, largest};

const BLOCK_LENGTH: usize = 32;

/// The bounds of some items, and the largest rectangle that one of them hides.
#[derive(Clone, Copy, Default, PartialEq)]
struct Extent {
    bounds: SpaceRect,
    opaque: SpaceRect,
}

trait Bounded: Clone {
    fn extent(&self) -> Extent;
}

impl Bounded for Item {
    fn extent(&self) -> Extent {
        Extent { bounds: self.bounds, opaque: self.opaque }
    }
}

impl<T: Bounded> Bounded for Block<T> {
    fn extent(&self) -> Extent {
        self.extent
    }
}

impl Extent {
    fn of_all(parts: &[impl Bounded]) -> Self {
        Self {
            bounds: parts.iter().map(|part| part.extent().bounds).fold(SpaceRect::EMPTY, SpaceRect::union),
            opaque: largest(parts.iter().map(|part| part.extent().opaque)),
        }
    }
}

#[derive(Clone)]
struct Block<T> {
    extent: Extent,
    parts: Arc<[T]>,
}

impl<T: Bounded> Block<T> {
    fn new(parts: Arc<[T]>) -> Self {
        Self { extent: Extent::of_all(&parts), parts }
    }

    fn split(parts: Vec<T>) -> Vec<Self> {
        let mut rest = parts.into_iter();
        let next = || (rest.len() > 0).then(|| Self::new(rest.by_ref().take(BLOCK_LENGTH).collect()));
        std::iter::from_fn(next).collect()
    }

    fn touching(&self, area: SpaceRect) -> impl Iterator<Item = &T> {
        self.parts.iter().filter(move |part| part.extent().bounds.intersects(area))
    }

    fn change<R>(&mut self, index: usize, change: impl FnOnce(&mut T) -> R) -> R {
        let part = &mut Arc::make_mut(&mut self.parts)[index];
        let (old, result) = (part.extent(), change(part));
        if part.extent() != old {
            self.extent = Extent::of_all(&self.parts);
        }
        result
    }
}

/// Items in blocks of blocks. A search skips whole blocks by their bounds, and a change copies only the
/// blocks around it, leaving the rest shared with earlier scenes.
#[derive(Clone)]
pub(crate) struct ItemList(Block<Block<Block<Item>>>);

impl Default for ItemList {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl ItemList {
    pub(crate) fn new(items: Vec<Item>) -> Self {
        Self(Block::new(Block::split(Block::split(items)).into()))
    }

    pub(crate) fn bounds(&self) -> SpaceRect {
        self.0.extent.bounds
    }

    pub(crate) fn opaque(&self) -> SpaceRect {
        self.0.extent.opaque
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Item> {
        self.0.parts.iter().flat_map(|outer| outer.parts.iter()).flat_map(|inner| inner.parts.iter())
    }

    pub(crate) fn touching(&self, area: SpaceRect) -> impl Iterator<Item = &Item> {
        self.0
            .touching(area)
            .flat_map(move |outer| outer.touching(area))
            .flat_map(move |inner| inner.touching(area))
    }

    /// Swaps the item at `index`, and returns the old one.
    pub(crate) fn replace(&mut self, index: usize, item: Item) -> Item {
        let block = index / BLOCK_LENGTH;
        self.0.change(block / BLOCK_LENGTH, |outer| {
            outer.change(block % BLOCK_LENGTH, |inner| {
                inner.change(index % BLOCK_LENGTH, |old| std::mem::replace(old, item))
            })
        })
    }
}
