//! The image of a window that has no screen.

use std::alloc::{Layout, handle_alloc_error};

use memmap2::MmapMut;
use tilepane_core::glam::IVec2;

const HUGE_PAGE: usize = 2 << 20;

/// Mapped by itself, so that Linux can give it huge pages. Touching small ones for the first time takes longer than
/// drawing most frames does.
#[derive(Default)]
pub(super) struct WindowImage {
    memory: Option<MmapMut>,
    length: usize,
}

impl WindowImage {
    /// Its pixels are then unknown.
    pub(super) fn resize(&mut self, size: IVec2) {
        self.length = size.x as usize * size.y as usize;
        // With room to start on a huge page. What is never touched takes no memory.
        let bytes = (self.length * 4).next_multiple_of(HUGE_PAGE) + HUGE_PAGE;
        if self.memory.as_ref().is_some_and(|memory| (bytes..=2 * bytes).contains(&memory.len())) {
            return;
        }
        let refused = |_| handle_alloc_error(Layout::array::<u8>(bytes).unwrap_or(Layout::new::<u8>()));
        let memory = MmapMut::map_anon(bytes).unwrap_or_else(refused);
        #[cfg(target_os = "linux")]
        if self.length * 4 >= HUGE_PAGE / 4 {
            // It is only a hint, which a kernel without huge pages refuses.
            let _ = memory.advise(memmap2::Advice::HugePage);
        }
        self.memory = Some(memory);
    }

    pub(super) fn pixels(&mut self) -> &mut [u32] {
        let Some(memory) = &mut self.memory else { return &mut [] };
        let start = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        bytemuck::cast_slice_mut(&mut memory[start..start + self.length * 4])
    }
}
