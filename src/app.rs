use tilepane_core::glam::Vec2;
use tilepane_core::{Scalar, Ui};
use tilepane_render::TileSettings;
use tilepane_widgets::Theme;

use crate::window::{self, Options};
use crate::{Backend, Result};

/// A program with one window.
///
/// ```no_run
/// use tilepane::prelude::*;
///
/// fn main() -> tilepane::Result<()> {
///     App::new("Counter").size(320, 200).run(0, |count, ui| {
///         if button(format_args!("Clicked {count} times")).show(ui).clicked() {
///             *count += 1;
///         }
///     })
/// }
/// ```
#[must_use = "an app does nothing until `.run(..)`"]
pub struct App(Options);

impl App {
    /// An 800 by 600 window with this title, in the light theme.
    pub fn new(title: impl std::fmt::Display) -> Self {
        Self(Options {
            title: title.to_string(),
            size: Vec2::new(800.0, 600.0),
            scale: None,
            decorations: true,
            reduced_motion: false,
            backend: None,
            theme: Theme::light(),
            fonts: Vec::new(),
            tiles: TileSettings::default(),
        })
    }

    /// Sets the window's first size, in logical pixels.
    pub fn size(mut self, width: impl Scalar, height: impl Scalar) -> Self {
        self.0.size = Vec2::new(width.to_f32(), height.to_f32());
        self
    }

    /// Uses this many device pixels for each logical one, whatever the monitor asks for.
    pub fn scale(mut self, scale: impl Scalar) -> Self {
        self.0.scale = Some(scale.to_f32());
        self
    }

    /// Sets whether the window has a title bar and a frame.
    pub fn decorations(mut self, decorations: bool) -> Self {
        self.0.decorations = decorations;
        self
    }

    /// Draws with this back end, whatever the machine has and `TILEPANE_BACKEND` says.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.0.backend = Some(backend);
        self
    }

    /// Sets the theme that the window starts with.
    pub fn theme(mut self, theme: Theme) -> Self {
        self.0.theme = theme;
        self
    }

    /// Adds a TrueType or OpenType font, which `font_family` can then name.
    pub fn font(mut self, bytes: &'static [u8]) -> Self {
        self.0.fonts.push(bytes);
        self
    }

    /// Makes transitions and scrolling jump to their ends, and stops looping keyframes.
    pub fn reduced_motion(mut self, reduced: bool) -> Self {
        self.0.reduced_motion = reduced;
        self
    }

    /// Sets the size of tiles and their memory budget.
    pub fn tiles(mut self, tiles: TileSettings) -> Self {
        self.0.tiles = tiles;
        self
    }

    /// Opens the window and runs `view` over `state` until it closes. Call it once, on the main thread.
    ///
    /// # Errors
    /// If there is no display, or no adapter when [`Backend::Gpu`] was asked for. The message says which.
    pub fn run<S>(self, mut state: S, mut view: impl FnMut(&mut S, &mut Ui)) -> Result<()> {
        window::run(self.0, &mut |ui| view(&mut state, ui))
    }
}
