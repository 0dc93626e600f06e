//! Presents only what changed, through buffers that may each be a few frames old.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use tilepane_core::geometry::{DevicePixels, DeviceRect};
use tilepane_core::glam::IVec2;

use super::pixmap::Pixmap;
use crate::Region;
use crate::backend::RenderError;

/// A buffer older than this is written whole.
const OLDEST_BUFFER: usize = 4;

/// Something that shows buffers of `0x00RRGGBB` pixels.
pub trait Screen {
    /// Lends `update` a buffer of `size` with its age, and then shows it.
    ///
    /// The age is 1 if the buffer holds the last frame shown, 2 for the one before, and 0 if its content
    /// is unknown. `update` returns the rectangles that the screen has to take from it.
    fn show(
        &mut self,
        size: IVec2,
        update: &mut dyn FnMut(&mut [u32], u8) -> Vec<DeviceRect>,
    ) -> Result<(), RenderError>;
}

pub(super) struct Presenter {
    screen: Box<dyn Screen>,
    size: IVec2,
    /// The damage of the last few frames at this size, newest first.
    history: VecDeque<Vec<DeviceRect>>,
}

impl Presenter {
    pub(super) fn new(screen: Box<dyn Screen>) -> Self {
        Self { screen, size: IVec2::ZERO, history: VecDeque::new() }
    }

    pub(super) fn present(&mut self, image: &Pixmap, damage: &[DeviceRect]) -> Result<(), RenderError> {
        let (size, all) = (image.size(), DeviceRect::from_size(image.size()));
        // After a resize, Wayland goes on reporting the ages that the buffers had before it.
        if std::mem::replace(&mut self.size, size) != size {
            self.history.clear();
        }
        self.screen.show(size, &mut |buffer, age| {
            let is_known = (1..=self.history.len()).contains(&usize::from(age));
            let mut stale = Region::<DevicePixels>::default();
            if is_known {
                stale.extend(self.history.iter().take(usize::from(age) - 1).flatten().chain(damage).copied());
            } else {
                stale.add(all);
            }
            for rect in stale.rects() {
                for y in rect.min.y..rect.max.y {
                    let source = image.row(rect.min.with_y(y), rect.size().x as usize);
                    let target = &mut buffer[y as usize * size.x as usize + rect.min.x as usize..];
                    target
                        .iter_mut()
                        .zip(source)
                        .for_each(|(target, pixel)| *target = pixel.swap_bytes() >> 8);
                }
            }
            if is_known { damage.to_vec() } else { vec![all] }
        })?;
        self.history.push_front(damage.to_vec());
        self.history.truncate(OLDEST_BUFFER);
        Ok(())
    }
}

/// A window, through softbuffer.
pub struct WindowScreen<W>(softbuffer::Surface<W, W>);

fn refused(error: softbuffer::SoftBufferError) -> RenderError {
    RenderError::Surface(error.to_string())
}

impl<W: HasDisplayHandle + HasWindowHandle + Clone> WindowScreen<W> {
    /// Prepares to show pixels in `window`.
    pub fn new(window: W) -> Result<Self, RenderError> {
        let context = softbuffer::Context::new(window.clone()).map_err(refused)?;
        softbuffer::Surface::new(&context, window).map(Self).map_err(refused)
    }
}

impl<W: HasDisplayHandle + HasWindowHandle> Screen for WindowScreen<W> {
    fn show(
        &mut self,
        size: IVec2,
        update: &mut dyn FnMut(&mut [u32], u8) -> Vec<DeviceRect>,
    ) -> Result<(), RenderError> {
        let side = |pixels: i32| NonZeroU32::new(pixels as u32).unwrap_or(NonZeroU32::MIN);
        self.0.resize(side(size.x), side(size.y)).map_err(refused)?;
        let mut buffer = self.0.buffer_mut().map_err(refused)?;
        let age = buffer.age();
        let rects = update(&mut buffer, age).into_iter().map(|rect| softbuffer::Rect {
            x: rect.min.x as u32,
            y: rect.min.y as u32,
            width: side(rect.size().x),
            height: side(rect.size().y),
        });
        buffer.present_with_damage(&rects.collect::<Vec<_>>()).map_err(refused)
    }
}
