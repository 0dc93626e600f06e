//! The part of a canvas that has a layer of its own.
//!
//! A trail is the marks that recent frames showed and the next did not, drawn fainter as they age. It is data
//! rather than old pixels, so an evicted tile or a lost device can draw it again.

use std::collections::VecDeque;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::mark::{ByValue, Mark, Marks};
use crate::Color;

/// How much of a mark is left in the frame after it.
const AFTERGLOW: f32 = 0.6;

/// What a canvas layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CanvasLayerKind {
    /// Shapes, after this many bulk canvas layers of their level.
    Shapes(u32),
    /// One large bulk mark, with its key or else its place among those of its level.
    Bulk(u64),
    /// Highlights, and what the view draws in the hover layer.
    Hover,
}

/// Names a canvas layer from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CanvasLayerId {
    /// `None` outside any level.
    pub level: Option<u32>,
    /// What it holds.
    pub kind: CanvasLayerKind,
}

impl CanvasLayerId {
    pub(crate) const HOVER: Self = Self { level: None, kind: CanvasLayerKind::Hover };
}

/// Marks that share a layer.
pub struct CanvasLayer {
    /// Its name.
    pub id: CanvasLayerId,
    /// What is behind the marks.
    pub clear: Color,
    pub(crate) marks: Marks,
    /// How long a mark takes to fade once it has gone.
    pub(crate) trail: Duration,
    /// What each recent frame lost, oldest first, with its time.
    ghosts: VecDeque<(Duration, Vec<Mark>)>,
    /// The time of the last change, and the marks before any change at that time.
    before: Option<(Duration, Marks)>,
}

impl CanvasLayer {
    pub(crate) fn new(id: CanvasLayerId) -> Self {
        Self {
            id,
            clear: Color::TRANSPARENT,
            marks: Marks::default(),
            trail: Duration::ZERO,
            ghosts: VecDeque::new(),
            before: None,
        }
    }

    pub(crate) fn set_marks<'a>(&mut self, marks: impl Iterator<Item = &'a Mark> + Clone, now: Duration) {
        if self.marks.as_slice().iter().eq(marks.clone()) {
            return;
        }
        let old = std::mem::replace(&mut self.marks, marks.cloned().collect());
        if self.trail.is_zero() {
            self.before = None;
            return;
        }
        // The view can run several times in a frame, and only the last run's marks are ever seen.
        let (_, seen) = self.before.take().filter(|(time, _)| *time == now).unwrap_or((now, old));
        self.ghosts.pop_back_if(|(time, _)| *time == now);
        #[expect(
            clippy::mutable_key_type,
            reason = "the caches in a mark have no part in its hash or equality"
        )]
        let staying: FxHashSet<_> = self.marks.as_slice().iter().map(ByValue).collect();
        let gone: Vec<Mark> =
            seen.as_slice().iter().filter(|mark| !staying.contains(&ByValue(mark))).cloned().collect();
        self.ghosts.extend((!gone.is_empty()).then_some((now, gone)));
        self.before = Some((now, seen));
    }

    pub(crate) fn has_trails(&self) -> bool {
        !self.ghosts.is_empty()
    }

    pub(crate) fn drop_faded_trails(&mut self, now: Duration) {
        self.ghosts.retain(|(time, _)| now.saturating_sub(*time) < self.trail);
    }

    /// The marks over their trails.
    pub(crate) fn marks_at(&self, now: Duration) -> Marks {
        if self.ghosts.is_empty() {
            return self.marks.clone();
        }
        let faded = self.ghosts.iter().flat_map(|(time, marks)| {
            let left = (1.0 - now.saturating_sub(*time).div_duration_f32(self.trail)).max(0.0);
            marks
                .iter()
                .map(move |mark| Mark { opacity: mark.opacity * AFTERGLOW * left * left, ..mark.clone() })
        });
        faded.chain(self.marks.as_slice().iter().cloned()).collect()
    }
}
