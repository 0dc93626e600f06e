//! How much of a progressive bulk one frame may draw.

use std::time::{Duration, Instant};

use tilepane_core::canvas::{Body, Mark};

use crate::Layer;
use crate::backend::Backend;
use crate::commit::display::{DisplayItem, Paint};

/// Small enough that even long lines fit the budget, before their cost is known.
const FIRST_BATCH: usize = 256;
const GROWTH: usize = 8;

/// What a frame may spend on progressive drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// Whatever it takes to finish.
    Unlimited,
    /// This long, from the start of its raster. A frame always draws a few items, and one that has to wait for the
    /// device to finish the last may draw for as long again.
    Time(Duration),
    /// This many items of each bulk, which is the same on every machine.
    Items(usize),
}

impl Budget {
    /// What a window uses. It leaves the rest of a frame at 60 Hz to composite and present.
    pub const WINDOW: Self = Self::Time(Duration::from_millis(5));
}

/// The number of items in a layer that is drawn progressively.
pub(super) fn progressive_items(layer: &Layer) -> Option<usize> {
    let mut items = layer.items.iter();
    let item = items.next().filter(|_| layer.key.is_bulk() && items.next().is_none())?;
    let [DisplayItem { paint: Paint::Marks { marks, .. }, .. }] = &*item.drawing else { return None };
    match marks.as_slice() {
        [Mark { body: Body::Bulk(bulk), .. }] if bulk.progressive => Some(bulk.items.end),
        _ => None,
    }
}

/// Hands out the sizes of one frame's batches.
pub(super) struct Pace {
    budget: Budget,
    started: Instant,
    /// The size of the last batch, and when it began.
    last: Option<(usize, Instant)>,
}

impl Pace {
    pub(super) fn start(budget: Budget) -> Self {
        Self { budget, started: Instant::now(), last: None }
    }

    /// Lets the device catch up, so that the clock measures its work too.
    fn wait(&mut self, backend: &mut dyn Backend) {
        let Budget::Time(time) = &mut self.budget else { return };
        let before = Instant::now();
        backend.wait();
        if self.last.is_none() {
            // Where frames are slow whatever is drawn, small batches would only make many more of them.
            (*time, self.started) = ((*time).max(before.elapsed()), self.started + before.elapsed());
        }
    }

    /// The size of the next batch, or `None` once the budget is spent.
    pub(super) fn next_batch(&mut self, backend: &mut dyn Backend) -> Option<usize> {
        self.wait(backend);
        let now = Instant::now();
        let size = match (self.budget, self.last) {
            (Budget::Unlimited, _) => usize::MAX,
            (Budget::Items(count), last) => last.is_none().then_some(count.max(1))?,
            (Budget::Time(_), None) => FIRST_BATCH,
            (Budget::Time(time), Some((size, began))) => {
                // Only half of what is left is staked, since the next items may cost more than the last.
                let affordable =
                    size as f64 * time.saturating_sub(now - self.started).div_duration_f64(now - began) / 2.0;
                Some((affordable as usize).min(size.saturating_mul(GROWTH)))
                    .filter(|size| *size >= FIRST_BATCH)?
            }
        };
        self.last = Some((size, now));
        Some(size)
    }
}
