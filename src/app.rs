use tilepane_core::desktop::{WindowFrame, WindowPlacement};
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{WindowSettings, Zoom};
use tilepane_core::{Image, Scalar, Ui};
use tilepane_render::TileSettings;
use tilepane_widgets::{Locale, Theme};

use crate::window::{self, NativeOptions, Options};
use crate::{Backend, Result, inspector};

/// A program, and its main window. The view can declare more with [`window`](crate::widgets::window).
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
pub struct App(pub(crate) Options);

impl App {
    /// An 800 by 600 window with this title, light or dark as the system is.
    pub fn new(title: impl std::fmt::Display) -> Self {
        Self(Options {
            settings: WindowSettings {
                title: title.to_string().replace('\0', ""),
                ..WindowSettings::default()
            },
            native: NativeOptions { id: None, scale: None, backend: None },
            size: Vec2::new(800.0, 600.0),
            zoom: Zoom::default(),
            placement: None,
            reduced_motion: None,
            themes: [Theme::light(), Theme::dark()],
            locale: Locale::preferred(&["en"]),
            fonts: Vec::new(),
            tiles: TileSettings::default(),
            inspector: if cfg!(debug_assertions) { Some(inspector::attach) } else { None },
            start: None,
        })
    }

    /// Sets the name by which Linux desktops know the program's windows: Wayland's app id and X11's class. Give it
    /// the name of your `.desktop` file, without that ending. The default is the executable's name.
    ///
    /// ```
    /// let app = tilepane::App::new("Notes").id("org.example.Notes");
    /// ```
    pub fn id(mut self, id: impl std::fmt::Display) -> Self {
        self.0.native.id = Some(id.to_string().replace('\0', "")).filter(|id| !id.is_empty());
        self
    }

    /// Sets the window's first size, in logical pixels.
    pub fn size(mut self, width: impl Scalar, height: impl Scalar) -> Self {
        self.0.size = Vec2::new(width.to_f32(), height.to_f32());
        self
    }

    /// Sets the least that the user can shrink the window to, in logical pixels.
    pub fn min_size(mut self, width: impl Scalar, height: impl Scalar) -> Self {
        self.0.settings.min_size = Vec2::new(width.to_f32(), height.to_f32());
        self
    }

    /// Sets the picture in the title bar and the task bar, for this window and those that it opens.
    pub fn icon(mut self, icon: Image) -> Self {
        self.0.settings.icon = Some(icon);
        self
    }

    /// Sets whether the window starts by filling its monitor.
    pub fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.0.settings.fullscreen = fullscreen;
        self
    }

    /// Uses this many device pixels for each logical one, whatever the monitor asks for.
    pub fn scale(mut self, scale: impl Scalar) -> Self {
        self.0.native.scale = Some(scale.to_f32());
        self
    }

    /// Sets the [zoom](Ui::zoom) that the whole UI starts with. A factor that is not from 0.25 to 5, as from a damaged
    /// file, is ignored with a warning.
    pub fn zoom(mut self, factor: impl Scalar) -> Self {
        match factor.to_f32() {
            factor if Zoom::FACTORS.contains(&factor) => self.0.zoom.factor = factor,
            factor => tilepane_core::warn(format_args!(
                "the zoom must be within {:?}, so {factor} is ignored",
                Zoom::FACTORS
            )),
        }
        self
    }

    /// Sets whether Ctrl, or Cmd on macOS, zooms with plus, minus and 0. It does by default.
    pub fn zoom_keys(mut self, has_keys: bool) -> Self {
        self.0.zoom.has_keys = has_keys;
        self
    }

    /// Sets where the window opens, in place of its size, [as far as the monitors allow](WindowPlacement::fitted).
    /// `None` changes nothing.
    pub fn placement(mut self, placement: impl Into<Option<WindowPlacement>>) -> Self {
        self.0.placement = placement.into().or(self.0.placement);
        self
    }

    /// Sets whether the user can resize and maximise the window.
    pub fn resizable(mut self, resizable: bool) -> Self {
        self.0.settings.fixed_size = !resizable;
        self
    }

    /// Sets who draws the window's title bar. With a custom frame, show a [`title_bar`](crate::widgets::title_bar).
    ///
    /// ```no_run
    /// # use tilepane::prelude::*;
    /// App::new("Notes").frame(WindowFrame::Custom).run(String::new(), |text, ui| {
    ///     title_bar().show(ui, |_| ());
    ///     text_area(text).name("Note").grow(1).show(ui);
    /// })?;
    /// # Ok::<(), tilepane::Error>(())
    /// ```
    pub fn frame(mut self, frame: WindowFrame) -> Self {
        self.0.settings.frame = frame;
        self
    }

    /// Chooses between the system's [frame](Self::frame) and none.
    pub fn decorations(self, decorations: bool) -> Self {
        self.frame(if decorations { WindowFrame::System } else { WindowFrame::None })
    }

    /// Draws with this back end, whatever the machine has and `TILEPANE_BACKEND` says.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.0.native.backend = Some(backend);
        self
    }

    /// Uses this theme, whatever the system's light or dark setting.
    pub fn theme(self, theme: Theme) -> Self {
        self.themes(theme.clone(), theme)
    }

    /// Follows the system's light or dark setting with these themes.
    pub fn themes(mut self, light: Theme, dark: Theme) -> Self {
        self.0.themes = [light, dark];
        self
    }

    /// Sets the language of widgets' words, and how they write numbers and dates. The default is English, with the
    /// user's numbers and dates.
    pub fn locale(mut self, locale: Locale) -> Self {
        self.0.locale = locale;
        self
    }

    /// Adds a TrueType or OpenType font, which `font_family` can then name.
    pub fn font(mut self, bytes: &'static [u8]) -> Self {
        self.0.fonts.push(bytes);
        self
    }

    /// Makes transitions and scrolling jump to their ends, and stops looping keyframes. Without this call, or with
    /// `None`, the system's setting decides.
    pub fn reduced_motion(mut self, reduced: impl Into<Option<bool>>) -> Self {
        self.0.reduced_motion = reduced.into();
        self
    }

    /// Sets the size of tiles and their memory budget.
    pub fn tiles(mut self, tiles: TileSettings) -> Self {
        self.0.tiles = tiles;
        self
    }

    /// Sets whether F12 opens the inspector, a window that shows the widgets, the layers and what each frame cost.
    /// It is on in debug builds and off in release ones.
    pub fn inspector(mut self, allowed: bool) -> Self {
        self.0.inspector = allowed.then_some(inspector::attach);
        self
    }

    /// Opens the window and runs `view` over `state` until it closes. Call it once, on the main thread.
    ///
    /// The view runs on the calling thread. While it blocks, other threads keep the window scrolling and animating,
    /// except on macOS.
    ///
    /// # Errors
    /// If there is no display, or no adapter when [`Backend::Gpu`] was asked for, or if the display goes away. The
    /// message says which.
    #[track_caller]
    pub fn run<S>(mut self, mut state: S, mut view: impl FnMut(&mut S, &mut Ui)) -> Result<()> {
        self.0.start = Some(std::panic::Location::caller());
        window::run(self.0, &mut |ui| view(&mut state, ui), &mut |_, _, _| None)
    }
}
