//! What a test's trace asks of the commits that it keeps.

use rustc_hash::FxHashMap;
use tilepane_core::Image;
use tilepane_core::canvas::Body;
use tilepane_core::geometry::{DeviceRect, Rect};
use tilepane_core::tree::NodeId;
use tilepane_layout::Part;

use super::display::Paint;
use super::{Commit, Item, ItemList};

/// Data of this size is looked for in the earlier commit. Anything smaller counts as new.
const LARGE: usize = 4096;

/// The memory that some items hold.
#[derive(Default)]
struct Held {
    small: usize,
    /// By their addresses.
    large: FxHashMap<usize, usize>,
}

impl Held {
    #[inline]
    fn add<T: ?Sized>(&mut self, data: &T, bytes: usize) {
        match bytes {
            ..LARGE => self.small += bytes,
            _ => _ = self.large.insert(std::ptr::from_ref(data).addr(), bytes),
        }
    }

    fn add_image(&mut self, image: &Image) {
        self.add(image.premultiplied_bytes(), image.premultiplied_bytes().len());
    }

    fn add_item(&mut self, item: &Item) {
        self.small += size_of::<Item>() + size_of_val(&*item.drawing);
        for part in &*item.drawing {
            match &part.paint {
                Paint::Text(run) => self.small += size_of_val(&*run.shaped.glyphs),
                Paint::Image { image, .. } => self.add_image(image),
                Paint::Marks { marks, .. } => {
                    self.add(marks.as_slice(), size_of_val(marks.as_slice()));
                    marks.as_slice().iter().for_each(|mark| self.add_body(&mark.body));
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn add_body(&mut self, body: &Body) {
        match body {
            Body::Path { coats, .. } => {
                for (geometry, _) in coats.iter().flatten() {
                    self.add(&**geometry, size_of_val(&*geometry.segments));
                }
            }
            Body::Image(image, _) => self.add_image(image),
            Body::Bulk(bulk) => self.add(&*bulk.batch, bulk.batch.bytes()),
            Body::Text(..) => {}
        }
    }
}

impl Commit {
    /// About how much memory it holds that `earlier` does not. That costs only what differs.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let (mut old, mut new, none) = (Held::default(), Held::default(), ItemList::default());
        for (index, (key, items)) in self.layers.iter().enumerate() {
            let is_same = |layer: &&(_, ItemList)| layer.0 == *key;
            let before =
                earlier.layers.get(index).filter(is_same).or_else(|| earlier.layers.iter().find(is_same));
            before.map_or(&none, |(_, items)| items).differences(items, |were, are| {
                are.iter().for_each(|item| new.add_item(item));
                if !new.large.is_empty() {
                    were.iter().for_each(|item| old.add_item(item));
                }
            });
        }
        let large = new.large.iter().filter(|(address, _)| !old.large.contains_key(address));
        size_of_val(&*self.layers) + new.small + large.map(|(_, bytes)| bytes).sum::<usize>()
    }

    /// The bounds in the window, in logical pixels, of each box that is placed and takes the pointer.
    pub fn boxes(&self) -> impl Iterator<Item = (NodeId, Rect)> {
        let regions =
            self.hit_regions.iter().filter(|it| it.entry.part == Part::Body && !it.bounds().is_empty());
        regions.map(|region| {
            let bounds: DeviceRect = region.bounds().transformed(&self.spaces.get(region.space).to_window);
            (region.entry.node, bounds.to_rect().scaled(1.0 / self.scale()))
        })
    }

    /// Device pixels to the logical one.
    pub fn scale(&self) -> f32 {
        self.trees.scale
    }

    /// Whether it shows a texture that later frames may have drawn over.
    pub fn has_viewport(&self) -> bool {
        let items =
            self.layers.iter().filter(|(key, _)| key.is_viewport()).flat_map(|(_, items)| items.iter());
        items.flat_map(|item| &*item.drawing).any(|part| matches!(part.paint, Paint::Texture { .. }))
    }
}
