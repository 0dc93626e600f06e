//! Glyph bitmaps on the device. Tiles keep their own pixels, so evicting a glyph changes no picture.

use etagere::{AllocId, AtlasAllocator, size2};
use rustc_hash::FxHashMap;
use tilepane_core::glam::IVec2;
use tilepane_core::text::{Fonts, GlyphKey};
use wgpu::TextureFormat;

use super::device::Gpu;

/// Every device has textures this large.
const MASK_PAGE: i32 = 2048;
/// Coloured glyphs are few, and take four times the memory.
const COLORED_PAGE: i32 = 1024;
/// Glyphs without pixels take no room, so they need a limit of their own.
const MOST_ENTRIES: usize = 1 << 16;

/// The glyph has no room until what was drawn from the atlas is submitted and some of it evicted.
pub(super) struct AtlasFull;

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
        let pages = [(MASK_PAGE, TextureFormat::R8Unorm), (COLORED_PAGE, TextureFormat::Rgba8Unorm)].map(
            |(side, format)| Page {
                view: gpu.upload_target("glyphs", IVec2::splat(side), format),
                allocator: AtlasAllocator::new(size2(side, side)),
            },
        );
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
            return Err(AtlasFull);
        }
        let slot = self.fonts.bitmap(key).map(|bitmap| {
            let (page, size) = (&mut self.pages[usize::from(bitmap.colored)], bitmap.size.as_ivec2());
            let allocation = page.allocator.allocate(size2(size.x, size.y)).ok_or(AtlasFull)?;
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

    /// Evicts the older half of the glyphs, as often as it takes for this one to fit.
    pub(super) fn evict_for(&mut self, gpu: &Gpu, key: GlyphKey) -> Option<Slot> {
        while !self.glyphs.is_empty() {
            let mut ages: Vec<u64> = self.glyphs.values().map(|(_, last_used)| *last_used).collect();
            let median = *ages.select_nth_unstable((self.glyphs.len() - 1) / 2).1;
            for slot in self
                .glyphs
                .extract_if(|_, (_, last_used)| *last_used <= median)
                .filter_map(|(_, (slot, _))| slot)
            {
                self.pages[usize::from(slot.colored)].allocator.deallocate(slot.allocation);
            }
            if let Ok(slot) = self.slot(gpu, key) {
                return slot;
            }
        }
        log::warn!("a glyph is larger than the whole glyph atlas, and is left out");
        self.glyphs.insert(key, (None, self.lookups));
        None
    }
}
