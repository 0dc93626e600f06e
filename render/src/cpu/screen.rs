//! Draws and presents only what changed, through buffers that may each be a few frames old.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;

use super::painter;
use super::pixmap::{Pixmap, Target};
use crate::backend::{RenderError, Update};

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
    /// The last few frames at this size, newest first.
    history: VecDeque<Update>,
}

impl Presenter {
    pub(super) fn new(screen: Box<dyn Screen>) -> Self {
        Self { screen, copy: None, size: IVec2::ZERO, history: VecDeque::new() }
    }

    /// `draw` replaces an area with the frame's pixels, in the screen's order of channels.
    pub(super) fn present(
        &mut self,
        size: IVec2,
        update: &Update,
        is_lost: bool,
        mut draw: impl FnMut(&mut Target, DeviceRect),
    ) -> Result<(), RenderError> {
        let all = DeviceRect::from_size(size);
        // After a resize, Wayland goes on reporting the ages that the buffers had before it.
        if std::mem::replace(&mut self.size, size) != size {
            self.history.clear();
            self.copy = None;
        }
        let mut apply = |pixels: &mut [u32], update: &Update| {
            update.shift.inspect(|shift| painter::shift(pixels, size.x, *shift));
            let mut target = Target::new(pixels, size, IVec2::ZERO);
            update.damage.rects().iter().for_each(|&area| draw(&mut target, area));
        };
        self.screen.show(size, &mut |buffer, age| {
            let is_known = (1..=self.history.len()).contains(&usize::from(age));
            self.copy.take_if(|_| is_known);
            if let Some(copy) = &mut self.copy {
                apply(copy.pixels_mut(), update);
                buffer.copy_from_slice(copy.pixels());
            } else if is_known {
                let mut missed = Update::default();
                let updates = self.history.iter().take(usize::from(age) - 1).rev().chain([update]);
                updates.for_each(|update| missed.append(update));
                apply(buffer, &missed);
            } else {
                apply(buffer, &Update::redraw(all));
                if self.history.len() == OLDEST_BUFFER {
                    self.copy = Some(Pixmap::reusing(buffer.to_vec(), size));
                }
            }
            if is_known && !is_lost { update.changed() } else { vec![all] }
        })?;
        self.history.push_front(update.clone());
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
