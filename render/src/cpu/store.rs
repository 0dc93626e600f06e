//! The pixels of tiles.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use slotmap::SlotMap;
use tilepane_core::glam::IVec2;

use super::pixmap::Pixmap;
use crate::backend::TileId;

/// Tiles are dropped as others are made, and fresh pages cost more than rastering them does.
const MOST_SPARE: usize = 3;
/// The allocator reuses anything smaller by itself.
const LEAST_SPARE_PIXELS: usize = 32 << 10;

#[derive(Default)]
pub(super) struct TileStore {
    pub(super) tiles: SlotMap<TileId, Pixmap>,
    /// The memory of the last large tiles to be dropped, newest first.
    spare: VecDeque<Vec<u32>>,
}

impl TileStore {
    /// A tile that may still hold another's pixels.
    pub(super) fn create(&mut self, size: IVec2) -> TileId {
        let needed = size.x as usize * size.y as usize;
        let memory = self.take_spare(needed..=needed + needed / 4);
        self.tiles.insert(memory.map_or_else(|| Pixmap::new(size), |memory| Pixmap::reusing(memory, size)))
    }

    /// The same for one that is dropped within the frame. New memory has `room` for the next ones too.
    pub(super) fn create_scratch(&mut self, size: IVec2, room: usize) -> TileId {
        let needed = size.x as usize * size.y as usize;
        let memory =
            self.take_spare(needed..=usize::MAX).unwrap_or_else(|| Vec::with_capacity(needed.max(room)));
        self.tiles.insert(Pixmap::reusing(memory, size))
    }

    fn take_spare(&mut self, pixels: RangeInclusive<usize>) -> Option<Vec<u32>> {
        self.spare.remove(self.spare.iter().position(|memory| pixels.contains(&memory.capacity()))?)
    }

    pub(super) fn remove(&mut self, tile: TileId) {
        let memory = self.tiles.remove(tile).map(Pixmap::into_memory);
        if let Some(memory) = memory.filter(|memory| memory.capacity() >= LEAST_SPARE_PIXELS) {
            self.spare.truncate(MOST_SPARE - 1);
            self.spare.push_front(memory);
        }
    }

    pub(super) fn trim(&mut self) {
        self.spare.clear();
    }
}
