//! Counts what a back end asks of its device, which says more about a frame than a software adapter's time does.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tilepane_core::FrameStats;

#[derive(Default)]
pub(super) struct Work {
    passes: AtomicUsize,
    draws: AtomicUsize,
    copies: AtomicUsize,
    uploads: AtomicUsize,
    bytes: AtomicUsize,
}

impl Work {
    pub(super) fn pass(&self, draws: usize) {
        self.passes.fetch_add(1, Relaxed);
        self.draws.fetch_add(draws, Relaxed);
    }

    pub(super) fn copy(&self) {
        self.copies.fetch_add(1, Relaxed);
    }

    pub(super) fn upload(&self, bytes: usize) {
        self.uploads.fetch_add(1, Relaxed);
        self.bytes.fetch_add(bytes, Relaxed);
    }

    pub(super) fn report(&self, stats: &mut FrameStats) {
        stats.gpu_passes += self.passes.swap(0, Relaxed);
        stats.gpu_draws += self.draws.swap(0, Relaxed);
        stats.gpu_copies += self.copies.swap(0, Relaxed);
        stats.gpu_uploads += self.uploads.swap(0, Relaxed);
        stats.gpu_upload_bytes += self.bytes.swap(0, Relaxed);
    }
}
