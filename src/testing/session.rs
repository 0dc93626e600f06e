//! A driver with its view, its state and a clock that only the test moves.

use std::fmt::Display;
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tilepane_core::Ui;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, Mods};
use tilepane_core::text::Fonts;
use tilepane_core::tree::Tree;
use tilepane_render::cpu::CpuBackend;
use tilepane_render::gpu::{Gpu, GpuBackend};
use tilepane_render::{Compositor, RenderError, TileSettings};

use crate::Backend;
use crate::driver::{Driver, load_fonts};

type BoxedView<'view, S> = Box<dyn FnMut(&mut S, &mut Ui) + 'view>;

pub(super) struct Session<'view, S> {
    pub(super) state: S,
    view: BoxedView<'view, S>,
    pub(super) driver: Driver,
    pub(super) now: Duration,
    pub(super) mods: Mods,
    pub(super) tiles: TileSettings,
    pub(super) own_fonts: Vec<&'static [u8]>,
    /// The test's own choice.
    pub(super) backend: Option<Backend>,
    from_environment: Result<Option<Backend>, String>,
    /// The device, while the back end in use is the gpu one.
    pub(super) gpu: Option<Gpu>,
    /// Gets a message whenever a waker is used.
    pub(super) wakes: Receiver<()>,
}

/// Tests share the bundled fonts, and so their parsed tables and rastered glyphs.
static BUNDLED_FONTS: LazyLock<Fonts> =
    LazyLock::new(|| load_fonts(Fonts::bundled(), &[]).expect("the bundled fonts are fonts"));

#[track_caller]
pub(super) fn or_panic<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl<'view, S> Session<'view, S> {
    #[track_caller]
    pub(super) fn new(state: S, view: BoxedView<'view, S>) -> Self {
        let (fonts, tiles, (sender, wakes)) = (BUNDLED_FONTS.clone(), TileSettings::default(), channel());
        let mut tree = Tree::new(fonts.clone(), move || _ = sender.send(()));
        tree.set_viewport(Vec2::new(800.0, 600.0), 1.0);
        let driver =
            Driver::new(tree, Compositor::new(Box::new(CpuBackend::headless(fonts.clone())), fonts, tiles));

        Self {
            state,
            view,
            driver,
            now: Duration::ZERO,
            mods: Mods::NONE,
            tiles,
            own_fonts: Vec::new(),
            backend: None,
            from_environment: Backend::requested(None).map_err(|error| error.to_string()),
            gpu: None,
            wakes,
        }
    }

    fn new_backend(&self) -> Box<dyn tilepane_render::Backend> {
        let fonts = self.driver.tree.fonts.clone();
        match &self.gpu {
            Some(gpu) => Box::new(GpuBackend::headless(gpu, fonts)),
            None => Box::new(CpuBackend::headless(fonts)),
        }
    }

    /// A compositor like the one in use, with nothing drawn.
    pub(super) fn new_compositor(&self) -> Compositor {
        Compositor::new(self.new_backend(), self.driver.tree.fonts.clone(), self.tiles)
    }

    /// Starts the back end that is wanted if it is not the one in use, and rebuilds a lost device.
    fn prepare_backend(&mut self) {
        let wants_gpu =
            self.backend.or_else(|| or_panic(self.from_environment.clone())) == Some(Backend::Gpu);
        if let Err(failure) = self.driver.pipeline.compositor.check() {
            // Only a loss is recovered from. Any other failure is a fault that the test should show.
            assert!(matches!(failure, RenderError::DeviceLost(_)), "{failure}");
            self.gpu = Gpu::headless().ok().filter(|_| wants_gpu);
            self.backend = if self.gpu.is_some() { self.backend } else { Some(Backend::Cpu) };
        } else if wants_gpu != self.gpu.is_some() {
            self.gpu = wants_gpu.then(|| or_panic(Gpu::headless()));
        } else {
            return;
        }
        self.driver.pipeline.compositor.set_backend(self.new_backend());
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
        self.prepare_backend();
        self.driver.draw();
    }

    /// One action: the events, all within one frame.
    pub(super) fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        self.begin_action();
        events.into_iter().for_each(|event| self.driver.push(event));
        self.frame();
    }
}
