//! Draws and presents only what changed, through buffers that may each be a few frames old.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use tilepane_core::geometry::{DevicePixels, DeviceRect};
use tilepane_core::glam::IVec2;

use super::pixmap::{Pixmap, Target, row_starts};
use crate::Region;
use crate::backend::RenderError;

/// A buffer older than this is written whole.
const OLDEST_BUFFER: usize = 4;

/// Something that shows buffers of `0x00RRGGBB` pixels.
pub trait Screen: Send {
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
    /// The last frame, for a screen that has turned out not to keep its buffers.
    copy: Option<Pixmap>,
    size: IVec2,
    /// The damage of the last few frames at this size, newest first.
    history: VecDeque<Vec<DeviceRect>>,
}

impl Presenter {
    pub(super) fn new(screen: Box<dyn Screen>) -> Self {
        Self { screen, copy: None, size: IVec2::ZERO, history: VecDeque::new() }
    }

    /// `draw` replaces an area with the frame's pixels, in the screen's order of channels.
    pub(super) fn present(
        &mut self,
        size: IVec2,
        damage: &[DeviceRect],
        draw: impl Fn(&mut Target, DeviceRect),
    ) -> Result<(), RenderError> {
        let all = DeviceRect::from_size(size);
        // After a resize, Wayland goes on reporting the ages that the buffers had before it.
        if std::mem::replace(&mut self.size, size) != size {
            self.history.clear();
            self.copy = None;
        }
        self.screen.show(size, &mut |buffer, age| {
            let is_known = (1..=self.history.len()).contains(&usize::from(age));
            let mut stale = Region::<DevicePixels>::default();
            if is_known {
                stale.extend(self.history.iter().take(usize::from(age) - 1).flatten().chain(damage).copied());
            } else {
                stale.add(all);
            }
            if let Some(copy) = &mut self.copy {
                damage.iter().for_each(|&rect| draw(&mut copy.at(IVec2::ZERO), rect));
            } else if !is_known && self.history.len() == OLDEST_BUFFER {
                draw(&mut self.copy.insert(Pixmap::new(size)).at(IVec2::ZERO), all);
            }
            let mut target = Target::new(buffer, size, IVec2::ZERO);
            for &rect in stale.rects() {
                let width = rect.size().x as usize;
                match &self.copy {
                    Some(copy) => row_starts(rect).for_each(|start| {
                        target.row_mut(start, width).copy_from_slice(copy.row(start, width))
                    }),
                    None => draw(&mut target, rect),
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
pub struct WindowScreen<D, W>(softbuffer::Surface<D, W>);

fn refused(error: softbuffer::SoftBufferError) -> RenderError {
    RenderError::Surface(error.to_string())
}

impl<D: HasDisplayHandle, W: HasWindowHandle> WindowScreen<D, W> {
    /// Prepares to show pixels in `window`, through this connection to its display.
    pub fn new(display: D, window: W) -> Result<Self, RenderError> {
        let context = softbuffer::Context::new(display).map_err(refused)?;
        softbuffer::Surface::new(&context, window).map(Self).map_err(refused)
    }
}

impl<D: Send + Sync + HasDisplayHandle, W: Send + Sync + HasWindowHandle> Screen for WindowScreen<D, W> {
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
