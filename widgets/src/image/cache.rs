//! The pictures that have been decoded, and those that are being.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::{self, Arc};

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::glam::UVec2;
use tilepane_core::{ImageFit, Lru, Ui};

use super::decode::{Decoded, Version, load};
use super::pool::Pool;
use super::sizing::{Extent, Room};
use super::source::{Encoded, Fetch};
use crate::Task;

const USUAL_BUDGET: usize = 128 << 20;
/// For the sizes of some ten thousand files, which outlast their pixels.
const EXTENTS_BUDGET: usize = 1 << 20;

pub(super) type Outcome = Result<Decoded, String>;

/// A window's decoded pictures, from `ui.shared::<ImageCache>()`. Past its budget of 128 MiB it drops those
/// that were asked for longest ago. A picture that a widget shows stays in memory regardless, and that of an
/// [`ImageData`](crate::ImageData) that has been dropped goes when the next is loaded.
pub struct ImageCache(RefCell<Store>);

struct Store {
    pictures: Lru<(u64, Version, UVec2), Decoded>,
    budget: usize,
    extents: Lru<u64, (Extent, Version)>,
    under_way: FxHashMap<(u64, UVec2, ImageFit, u32), Weak<Load>>,
    /// Tells which pictures came from an `ImageData` that is gone, and so can never be asked for again.
    owners: FxHashMap<u64, sync::Weak<Fetch>>,
    pool: Pool,
    decoded: usize,
}

/// Widgets that want the same share one. It is cancelled when the last of them drops it.
pub(super) struct Load {
    task: RefCell<Task<Outcome>>,
    outcome: OnceCell<Outcome>,
}

impl Default for ImageCache {
    fn default() -> Self {
        Self(RefCell::new(Store {
            pictures: Lru::new(USUAL_BUDGET),
            budget: USUAL_BUDGET,
            extents: Lru::new(EXTENTS_BUDGET),
            under_way: FxHashMap::default(),
            owners: FxHashMap::default(),
            pool: Pool::default(),
            decoded: 0,
        }))
    }
}

impl ImageCache {
    /// Sets how many bytes it may hold. A new budget empties it.
    pub fn set_budget(&self, bytes: usize) {
        let mut store = self.0.borrow_mut();
        if std::mem::replace(&mut store.budget, bytes) != bytes {
            store.pictures = Lru::new(bytes);
        }
    }

    /// How many bytes it holds.
    pub fn bytes(&self) -> usize {
        self.0.borrow().pictures.bytes()
    }

    /// How many times it has been given newly decoded pixels.
    pub fn decoded(&self) -> usize {
        self.0.borrow().decoded
    }

    pub(super) fn extent(&self, id: u64) -> Option<Extent> {
        self.0.borrow_mut().extents.get(id).map(|(extent, _)| *extent)
    }

    pub(super) fn get(&self, id: u64, room: Room) -> Option<Decoded> {
        let mut store = self.0.borrow_mut();
        let (extent, version) = *store.extents.get(id)?;
        store.pictures.get((id, version, room.pixels_for(extent))).cloned()
    }

    pub(super) fn start(&self, ui: &mut Ui, source: Encoded, room: Room) -> Rc<Load> {
        let (origin, cached) = (source.to_origin(), self.get(source.id(), room));
        let mut store = self.0.borrow_mut();
        store.forget_orphans();
        if let Encoded::Data(data) = source {
            store.owners.insert(source.id(), Arc::downgrade(&data.fetch));
        }
        let Store { under_way, pool, .. } = &mut *store;
        let key = (source.id(), room.size, room.fit, room.pixel_scale.to_bits());
        if let Some(load) =
            under_way.get(&key).and_then(Weak::upgrade).filter(|load| load.outcome.get().is_none())
        {
            return load;
        }
        let loading = ui.loading();
        let enqueue = |work: Box<dyn FnOnce() + Send>| {
            pool.run(move || {
                work();
                drop(loading);
            })
        };
        let task = Task::spawn_on(ui, enqueue, move |job| load(&origin, room, cached, job));
        let load = Rc::new(Load { task: task.into(), outcome: OnceCell::new() });
        if under_way.len() == under_way.capacity() {
            under_way.retain(|_, load| load.strong_count() > 0);
        }
        under_way.insert(key, Rc::downgrade(&load));
        load
    }

    /// What came of a load for the picture `id`, once it has ended.
    pub(super) fn poll(&self, ui: &mut Ui, id: u64, load: &Load) -> Option<Outcome> {
        if let Some(outcome) = load.task.borrow_mut().finished(ui) {
            self.0.borrow_mut().remember(id, load.outcome.get_or_init(|| outcome));
        }
        load.outcome.get().cloned()
    }
}

impl Store {
    fn forget_orphans(&mut self) {
        let orphans: FxHashSet<u64> =
            self.owners.extract_if(|_, owner| owner.strong_count() == 0).map(|(id, _)| id).collect();
        if !orphans.is_empty() {
            self.pictures.retain(|(id, ..)| !orphans.contains(id));
            self.extents.retain(|id| !orphans.contains(id));
        }
    }

    fn remember(&mut self, id: u64, outcome: &Outcome) {
        self.extents.remove(id);
        let Ok(decoded @ Decoded { image, extent, version }) = outcome else { return };
        self.extents.get_or_insert_with(id, || ((*extent, *version), 0));
        self.extents.trim();
        let (key, bytes) = ((id, *version, image.size()), image.premultiplied_bytes().len());
        self.decoded += usize::from(self.pictures.get(key).is_none_or(|old| old.image != *image));
        if bytes <= self.budget / 2 {
            self.pictures.get_or_insert_with(key, || (decoded.clone(), bytes));
            self.pictures.trim();
        }
    }
}
