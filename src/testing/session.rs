//! A driver with its view, its state and a clock that only the test moves.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tilepane_core::Ui;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, Mods};
use tilepane_core::text::Fonts;
use tilepane_core::tree::Tree;
use tilepane_render::gpu::GpuBackend;
use tilepane_render::{Compositor, TileSettings};

use crate::driver::{Driver, load_fonts};

type BoxedView<'view, S> = Box<dyn FnMut(&mut S, &mut Ui) + 'view>;

pub(super) struct Session<'view, S> {
    pub(super) state: S,
    view: BoxedView<'view, S>,
    pub(super) driver: Driver,
    pub(super) now: Duration,
    pub(super) mods: Mods,
    pub(super) tiles: TileSettings,
    /// Gets a message whenever a waker is used.
    pub(super) wakes: Receiver<()>,
}

#[track_caller]
fn compositor(fonts: &Fonts, tiles: TileSettings) -> Compositor {
    let backend = GpuBackend::headless(fonts.clone()).unwrap_or_else(|error| panic!("{error}"));
    Compositor::new(Box::new(backend), fonts.clone(), tiles)
}

impl<'view, S> Session<'view, S> {
    pub(super) fn new(state: S, view: BoxedView<'view, S>) -> Self {
        let fonts = load_fonts(Fonts::bundled(), &[]).expect("the bundled fonts are fonts");
        let (sender, wakes) = channel();
        let tiles = TileSettings::default();
        let mut tree = Tree::new(fonts.clone(), move || _ = sender.send(()));
        tree.set_viewport(Vec2::new(800.0, 600.0), 1.0);
        let driver = Driver::new(tree, compositor(&fonts, tiles));
        Self { state, view, driver, now: Duration::ZERO, mods: Mods::NONE, tiles, wakes }
    }

    /// A compositor like the one in use, with nothing drawn.
    pub(super) fn new_compositor(&self) -> Compositor {
        compositor(&self.driver.tree.fonts, self.tiles)
    }

    /// Changes the size, the scale or both.
    #[track_caller]
    pub(super) fn set_viewport(&mut self, size: Option<Vec2>, scale: Option<f32>) {
        let window = &self.driver.tree.window;
        let (size, scale) = (size.unwrap_or(window.size), scale.unwrap_or(window.scale));
        assert!(size.is_finite() && size.min_element() >= 0.0, "a window cannot have the size {size}");
        assert!(scale.is_finite() && scale > 0.0, "a window cannot have the scale {scale}");
        self.driver.tree.set_viewport(size, scale);
    }

    /// Starts counting the work of a new action.
    pub(super) fn begin_action(&mut self) {
        self.driver.tree.stats = Default::default();
    }

    pub(super) fn update(&mut self) {
        while self.wakes.try_recv().is_ok() {}
        self.driver.update(self.now, &mut |ui| (self.view)(&mut self.state, ui));
    }

    pub(super) fn frame(&mut self) {
        self.update();
        self.driver.draw();
    }

    /// One action: the events, all within one frame.
    pub(super) fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        self.begin_action();
        events.into_iter().for_each(|event| self.driver.push(event));
        self.frame();
    }
}
