//! Glyph bitmaps on the device. Tiles keep their own pixels, so evicting a glyph changes no picture.

use etagere::{AllocId, AtlasAllocator, size2};
use lru::LruCache;
use rustc_hash::FxBuildHasher;
use tilepane_core::Color;
use tilepane_core::glam::IVec2;
use tilepane_core::text::{Fonts, GlyphKey};
use wgpu::TextureFormat;

use super::device::Gpu;

/// The format of each page, and its first side and the one that it grows to. Every device has textures this large, and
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
    takes_color: bool,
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
    /// By the colour of the text too, where that matters. A glyph without pixels has no slot.
    glyphs: LruCache<(GlyphKey, Option<[u8; 3]>), Option<Slot>, FxBuildHasher>,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu, fonts: Fonts) -> Self {
        let pages = PAGES.map(|(format, side, _)| Page::new(gpu, format, side));
        Self { fonts, pages, glyphs: LruCache::unbounded_with_hasher(FxBuildHasher) }
    }

    pub(super) fn views(&self) -> [&wgpu::TextureView; 2] {
        self.pages.each_ref().map(|page| &page.view)
    }

    /// Where a glyph is, after rastering it if it is new.
    pub(super) fn slot(&mut self, gpu: &Gpu, key: GlyphKey, color: Color) -> Result<Option<Slot>, AtlasFull> {
        let entry = |takes_color: bool| (key, takes_color.then_some([color.r, color.g, color.b]));
        if let Some(slot) = self.glyphs.get(&entry(false)) {
            return Ok(*slot);
        }
        if let Some(slot) = self.glyphs.get(&entry(true)) {
            return Ok(*slot);
        }
        if self.glyphs.len() >= MOST_ENTRIES {
            return Err(AtlasFull { page: None });
        }
        let slot = self.fonts.bitmap_in(key, color).map(|bitmap| {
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
                takes_color: bitmap.takes_color,
                allocation: allocation.id,
            })
        });
        let slot = slot.transpose()?;
        self.glyphs.put(entry(slot.is_some_and(|slot| slot.takes_color)), slot);
        Ok(slot)
    }

    /// Grows a page, or else evicts the older half of the glyphs, as often as it takes for this one to fit.
    pub(super) fn make_room(
        &mut self,
        gpu: &Gpu,
        key: GlyphKey,
        color: Color,
        mut full: AtlasFull,
    ) -> Option<Slot> {
        while full.page.is_some_and(|page| self.grow(gpu, page, PAGES[page].2))
            || self.evict()
            // The glyph is larger than an empty page.
            || full.page.is_some_and(|page| self.grow(gpu, page, gpu.max_size()))
        {
            match self.slot(gpu, key, color) {
                Ok(slot) => return slot,
                Err(still) => full = still,
            }
        }
        log::warn!("a glyph is larger than any texture of the device, and is left out");
        self.glyphs.put((key, None), None);
        None
    }

    /// Replaces a page with an empty one of twice the side, if its side is less than `largest`.
    fn grow(&mut self, gpu: &Gpu, page: usize, largest: i32) -> bool {
        let (format, side) = (PAGES[page].0, self.pages[page].allocator.size().width);
        if side < largest {
            self.pages[page] = Page::new(gpu, format, largest.min(2 * side));
            self.glyphs.retain(|_, slot| slot.is_none_or(|slot| usize::from(slot.colored) != page));
        }
        side < largest
    }

    /// Evicts the older half of the glyphs, if there are any.
    fn evict(&mut self) -> bool {
        let count = self.glyphs.len().div_ceil(2);
        for slot in (0..count).filter_map(|_| self.glyphs.pop_lru()?.1) {
            self.pages[usize::from(slot.colored)].allocator.deallocate(slot.allocation);
        }
        count > 0
    }
}
