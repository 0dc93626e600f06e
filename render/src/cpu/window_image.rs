//! The image of a window that has no screen.

use std::alloc::{Layout, handle_alloc_error};
use std::ops::Range;

use memmap2::MmapMut;
use tilepane_core::glam::IVec2;

const HUGE_PAGE: usize = 2 << 20;

/// Mapped by itself, so that Linux can give it huge pages. Touching small ones for the first time takes longer than
/// drawing most frames does. Only a virtual machine that has given its free pages back to its host is slower for it.
#[derive(Default)]
pub(super) struct WindowImage {
    memory: Option<MmapMut>,
    /// The bytes that hold the pixels.
    used: Range<usize>,
}

impl WindowImage {
    /// Its pixels are then unknown.
    pub(super) fn resize(&mut self, size: IVec2) {
        let length = size.x as usize * size.y as usize * 4;
        let is_large = length >= HUGE_PAGE / 2;
        // With room to start on a huge page. What is never touched takes no memory.
        let bytes = if is_large { length.next_multiple_of(HUGE_PAGE) + HUGE_PAGE } else { length.max(1) };
        self.memory.take_if(|memory| !(bytes..=2 * bytes).contains(&memory.len()));
        let memory = self.memory.get_or_insert_with(|| map(bytes));
        let start = if is_large { memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE } else { 0 };
        self.used = start..start + length;
    }

    pub(super) fn pixels(&mut self) -> &mut [u32] {
        self.memory
            .as_mut()
            .map_or(&mut [], |memory| bytemuck::cast_slice_mut(&mut memory[self.used.clone()]))
    }
}

fn map(bytes: usize) -> MmapMut {
    let refused = |_| handle_alloc_error(Layout::array::<u8>(bytes).unwrap_or(Layout::new::<u8>()));
    let memory = MmapMut::map_anon(bytes).unwrap_or_else(refused);
    // It is only a hint, which a kernel without huge pages refuses.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory
}
