//! The pictures that have been decoded, and those that are being.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::{self, Arc};

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::glam::UVec2;
use tilepane_core::{ImageFit, Lru, Ui};

use super::decode::Picture;
use super::flaw::Flaw;
use super::load::{Loaded, Order, Outcome, Version};
use super::pool::Pool;
use super::sizing::{Extent, Palette, Room, Variant};
use super::source::{Bytes, Encoded, Fetch};
use crate::{Task, Word};

const USUAL_BUDGET: usize = 128 << 20;
/// For the sizes of some ten thousand files, which outlast their pixels.
const EXTENTS_BUDGET: usize = 1 << 20;
/// For what was fetched to be measured, and is about to be decoded.
const FETCHED_BUDGET: usize = 32 << 20;

/// A picture and what it is decoded for, if it is not only measured.
type LoadKey = (u64, Option<(UVec2, ImageFit, u32, Palette)>);

/// A window's decoded pictures, from `ui.shared::<ImageCache>()`. Past its budget of 128 MiB it drops those
/// that were asked for longest ago. A picture that a widget near the viewport holds stays in memory regardless, and that of an
/// [`ImageData`](crate::ImageData) that has been dropped goes when the next is loaded.
pub struct ImageCache(RefCell<Store>);

struct Store {
    pictures: Lru<(u64, Version, Variant), Picture>,
    budget: usize,
    extents: Lru<u64, (Extent, Version)>,
    fetched: Lru<u64, Bytes>,
    under_way: FxHashMap<LoadKey, Weak<Load>>,
    /// Tells which pictures came from an `ImageData` that is gone, and so can never be asked for again.
    owners: FxHashMap<u64, sync::Weak<Fetch>>,
    pool: Arc<Pool>,
    decoded: usize,
}

/// Widgets that want the same share one. It is cancelled when the last of them drops it.
pub(super) struct Load {
    task: RefCell<Task<Outcome>>,
    /// The count of wakes when the task was last asked.
    asked_at: Cell<u64>,
    outcome: OnceCell<Outcome>,
}

impl Default for ImageCache {
    fn default() -> Self {
        Self(RefCell::new(Store {
            pictures: Lru::new(USUAL_BUDGET),
            budget: USUAL_BUDGET,
            extents: Lru::new(EXTENTS_BUDGET),
            fetched: Lru::new(FETCHED_BUDGET),
            under_way: FxHashMap::default(),
            owners: FxHashMap::default(),
            pool: Arc::default(),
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

    pub(super) fn get(&self, id: u64, room: Room) -> Option<(Picture, Version)> {
        let mut store = self.0.borrow_mut();
        let (extent, version) = *store.extents.get(id)?;
        Some((store.pictures.get((id, version, room.variant(extent)))?.clone(), version))
    }

    /// Without a `room` the picture is only measured.
    pub(super) fn start(&self, ui: &mut Ui, source: Encoded, room: Option<Room>) -> Rc<Load> {
        let id = source.id();
        let cached = room.and_then(|room| self.get(id, room));
        let mut store = self.0.borrow_mut();
        if let Encoded::Data(data) = source {
            store.owners.insert(id, Arc::downgrade(&data.fetch));
        }
        let key = (id, room.map(|room| (room.size, room.fit, room.pixel_scale.to_bits(), room.palette)));
        if let Some(load) =
            store.under_way.get(&key).and_then(Weak::upgrade).filter(|it| it.outcome.get().is_none())
        {
            return load;
        }
        if room.is_some() {
            store.forget_orphans();
        }
        let Store { under_way, pool, fetched, .. } = &mut *store;
        let (task, outbox) = Task::open(ui);
        let (origin, fonts) = (source.to_origin(), ui.fonts().clone());
        Order { origin, room, cached, fonts, outbox }.start(pool, fetched.remove(id));
        let asked_at = ui.wake_count().into();
        let load = Rc::new(Load { task: task.awaited(ui).into(), asked_at, outcome: OnceCell::new() });
        if under_way.len() == under_way.capacity() {
            under_way.retain(|_, load| load.strong_count() > 0);
        }
        under_way.insert(key, Rc::downgrade(&load));
        load
    }

    /// What came of a load for the picture `id` in `room`, once it has ended.
    pub(super) fn poll(&self, ui: &mut Ui, id: u64, room: Option<Room>, load: &Load) -> Option<Outcome> {
        let mut task = load.task.borrow_mut();
        // Each outcome takes another run, so those that come during a frame wait for the next.
        if load.asked_at.replace(ui.wake_count()) != ui.wake_count()
            && let Some(outcome) = task.finished(ui)
        {
            self.0.borrow_mut().remember(id, room, load.outcome.get_or_init(|| outcome));
        }
        let abandoned = || Err(Flaw::from(Word::ImageWithoutThread).causing(Word::CannotShowImage));
        (!task.is_running()).then(|| load.outcome.get_or_init(abandoned).clone())
    }
}

impl Store {
    fn forget_orphans(&mut self) {
        let orphans: FxHashSet<u64> =
            self.owners.extract_if(|_, owner| owner.strong_count() == 0).map(|(id, _)| id).collect();
        if !orphans.is_empty() {
            self.pictures.retain(|(id, ..)| !orphans.contains(id));
            self.extents.retain(|id| !orphans.contains(id));
            self.fetched.retain(|id| !orphans.contains(id));
        }
    }

    fn remember(&mut self, id: u64, room: Option<Room>, outcome: &Outcome) {
        self.extents.remove(id);
        let Ok((loaded @ (Loaded::Measured(extent, _) | Loaded::Decoded(Picture { extent, .. })), version)) =
            outcome
        else {
            return;
        };
        self.extents.get_or_insert_with(id, || ((*extent, *version), 0));
        self.extents.trim();
        match (loaded, room) {
            (Loaded::Decoded(picture), Some(room)) => {
                self.keep((id, *version, room.variant(*extent)), picture)
            }
            (Loaded::Measured(_, Some(bytes)), _) => {
                self.fetched.get_or_insert_with(id, || (bytes.clone(), (**bytes).as_ref().len()));
                self.fetched.trim();
            }
            _ => {}
        }
    }

    fn keep(&mut self, key: (u64, Version, Variant), picture: &Picture) {
        let bytes = picture.image.premultiplied_bytes().len()
            + picture.animation.as_ref().map_or(0, |(_, file)| *file);
        self.decoded += usize::from(self.pictures.get(key).is_none_or(|old| old.image != picture.image));
        if bytes <= self.budget / 2 {
            self.pictures.get_or_insert_with(key, || (picture.clone(), bytes));
            self.pictures.trim();
        }
    }
}
