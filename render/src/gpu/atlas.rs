//! Glyph bitmaps on the device. Tiles keep their own pixels, so evicting a glyph changes no picture.

use etagere::{AllocId, AtlasAllocator, size2};
use rustc_hash::FxHashMap;
use tilepane_core::glam::IVec2;
use tilepane_core::text::{Fonts, GlyphKey};
use wgpu::TextureFormat;

use super::device::Gpu;

/// The format of each page, and its first and its largest side. Every device has textures this large, and
/// coloured glyphs are few and take four times the memory.
const PAGES: [(TextureFormat, i32, i32); 2] =
    [(TextureFormat::R8Unorm, 512, 2048), (TextureFormat::Rgba8Unorm, 64, 1024)];
/// Glyphs without pixels take no room, so they need a limit of their own.
const MOST_ENTRIES: usize = 1 << 16;

/// The glyph has no room until what was drawn from the atlas is submitted, and a page has grown or lost
/// some glyphs.
pub(super) struct AtlasFull {
    /// The page that is full, unless there are too many entries.
    page: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// In the atlas.
    pub(super) position: IVec2,
    pub(super) size: IVec2,
    /// From the pen.
    pub(super) offset: IVec2,
    pub(super) colored: bool,
    allocation: AllocId,
}

struct Page {
    view: wgpu::TextureView,
    allocator: AtlasAllocator,
}

impl Page {
    fn new(gpu: &Gpu, format: TextureFormat, side: i32) -> Self {
        Self {
            view: gpu.upload_target("glyphs", IVec2::splat(side), format),
            allocator: AtlasAllocator::new(size2(side, side)),
        }
    }
}

pub(super) struct Atlas {
    fonts: Fonts,
    /// For masks, and for coloured glyphs.
    pages: [Page; 2],
    /// Each with the count of lookups at its last one. A glyph without pixels has no slot.
    glyphs: FxHashMap<GlyphKey, (Option<Slot>, u64)>,
    lookups: u64,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu, fonts: Fonts) -> Self {
        let pages = PAGES.map(|(format, side, _)| Page::new(gpu, format, side));
        Self { fonts, pages, glyphs: FxHashMap::default(), lookups: 0 }
    }

    pub(super) fn views(&self) -> [&wgpu::TextureView; 2] {
        self.pages.each_ref().map(|page| &page.view)
    }

    /// Where a glyph is, after rastering it if it is new.
    pub(super) fn slot(&mut self, gpu: &Gpu, key: GlyphKey) -> Result<Option<Slot>, AtlasFull> {
        self.lookups += 1;
        if let Some((slot, last_used)) = self.glyphs.get_mut(&key) {
            *last_used = self.lookups;
            return Ok(*slot);
        }
        if self.glyphs.len() >= MOST_ENTRIES {
            return Err(AtlasFull { page: None });
        }
        let slot = self.fonts.bitmap(key).map(|bitmap| {
            let index = usize::from(bitmap.colored);
            let (page, size) = (&mut self.pages[index], bitmap.size.as_ivec2());
            let allocation =
                page.allocator.allocate(size2(size.x, size.y)).ok_or(AtlasFull { page: Some(index) })?;
            let position = IVec2::from(allocation.rectangle.min.to_array());
            gpu.write(&page.view, position, size, &bitmap.data);
            Ok(Slot {
                position,
                size,
                offset: bitmap.offset,
                colored: bitmap.colored,
                allocation: allocation.id,
            })
        });
        let slot = slot.transpose()?;
        self.glyphs.insert(key, (slot, self.lookups));
        Ok(slot)
    }

    /// Grows a page, or else evicts the older half of the glyphs, as often as it takes for this one to fit.
    pub(super) fn make_room(&mut self, gpu: &Gpu, key: GlyphKey, mut full: AtlasFull) -> Option<Slot> {
        while full.page.is_some_and(|page| self.grow(gpu, page)) || self.evict() {
            match self.slot(gpu, key) {
                Ok(slot) => return slot,
                Err(still) => full = still,
            }
        }
        log::warn!("a glyph is larger than the whole glyph atlas, and is left out");
        self.glyphs.insert(key, (None, self.lookups));
        None
    }

    /// Replaces a page with an empty one of twice the side, if it is not at its largest.
    fn grow(&mut self, gpu: &Gpu, page: usize) -> bool {
        let ((format, _, largest), side) = (PAGES[page], self.pages[page].allocator.size().width);
        if side < largest {
            self.pages[page] = Page::new(gpu, format, 2 * side);
            self.glyphs.retain(|_, (slot, _)| slot.is_none_or(|slot| usize::from(slot.colored) != page));
        }
        side < largest
    }

    /// Evicts the older half of the glyphs, if there are any.
    fn evict(&mut self) -> bool {
        let mut ages: Vec<u64> = self.glyphs.values().map(|(_, last_used)| *last_used).collect();
        let Some(last) = ages.len().checked_sub(1) else { return false };
        let median = *ages.select_nth_unstable(last / 2).1;
        let evicted = self.glyphs.extract_if(|_, (_, last_used)| *last_used <= median);
        for slot in evicted.filter_map(|(_, (slot, _))| slot) {
            self.pages[usize::from(slot.colored)].allocator.deallocate(slot.allocation);
        }
        true
    }
}
