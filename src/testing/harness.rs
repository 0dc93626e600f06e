use std::cell::{Cell, OnceCell};
use std::panic::Location;
use std::path::PathBuf;
use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::text::Fonts;
use tilepane_core::tree::Zoom;
use tilepane_core::{Scalar, Ui};
use tilepane_render::{Budget, TileSettings};
use tilepane_widgets::{Theme, Today, jiff};

use super::session::{Session, or_panic};
use super::trace::{Action, Detail, Recording};
use crate::Backend;
use crate::fonts::load_fonts;
use crate::host::choose_themes;

/// A view in a window that is not on any screen.
///
/// It runs the same passes as a real window, with only the bundled fonts and a clock that the test
/// advances. Every call leaves the frame settled. Coordinates are logical pixels.
///
/// The lifetime is that of whatever the view borrows; a function that returns a harness names it
/// `Harness<'static, State>`.
///
/// ```
/// # use tilepane::{prelude::*, testing::Harness};
/// let mut app = Harness::new(String::new(), |name, ui| {
///     text_input(name).name("Name").show(ui);
/// })
/// .size(320, 120);
/// app.get("Name").click();
/// app.type_text("Ada");
/// assert_eq!(app.state(), "Ada");
/// ```
pub struct Harness<'view, S> {
    // The session is in exactly one of these. It waits in the first after setting up and after
    // `state_mut`, so that even a call through `&self` can run the frame that is owed.
    owed_a_frame: Cell<Option<Box<Session<'view, S>>>>,
    settled: OnceCell<Box<Session<'view, S>>>,
}

impl<'view, S> Harness<'view, S> {
    /// An 800 by 600 window at scale 1, in the light theme. The view first runs at the first call that
    /// is not set-up.
    #[track_caller]
    pub fn new(state: S, view: impl FnMut(&mut S, &mut Ui) + 'view) -> Self {
        Self {
            owed_a_frame: Cell::new(Some(Box::new(Session::new(state, Box::new(view))))),
            settled: OnceCell::new(),
        }
    }

    pub(super) fn session(&self) -> &Session<'view, S> {
        self.settled.get_or_init(|| {
            let mut session = self.owed_a_frame.take().expect("the view panicked earlier");
            session.begin_action();
            session.frame();
            session
        })
    }

    pub(super) fn session_mut(&mut self) -> &mut Session<'view, S> {
        self.session();
        self.settled.get_mut().expect("the session has just been settled")
    }

    /// The session, with a wake from another thread taken into account.
    pub(super) fn caught_up(&mut self) -> &mut Session<'view, S> {
        let session = self.session_mut();
        if session.wakes.try_recv().is_ok() {
            let action =
                Action { pattern: "Take news from another thread", target: None, detail: Detail::None };
            session.log_action(action, None).frame();
        }
        session
    }

    /// The session, at the start of a step of the trace.
    #[track_caller]
    pub(super) fn act(&mut self, pattern: &'static str, detail: Detail) -> &mut Session<'view, S> {
        self.session_mut().log(pattern, detail)
    }

    /// The session, to be changed in ways that the next call has to catch up with.
    pub(super) fn unsettle(&mut self) -> &mut Session<'view, S> {
        let slot = self.owed_a_frame.get_mut();
        *slot = slot.take().or(self.settled.take());
        let session = slot.as_mut().expect("the view panicked earlier");
        if session.trace.recording.as_ref().is_some_and(Recording::is_settled) {
            session.log_action(
                Action { pattern: "Change the set-up", target: None, detail: Detail::None },
                None,
            );
        }
        session
    }

    /// The same, for an action that the trace describes so.
    #[track_caller]
    pub(super) fn unsettle_for(&mut self, description: &'static str) -> &mut Session<'view, S> {
        if let Some(session) = self.settled.get_mut() {
            session.log(description, Detail::None);
        }
        self.unsettle()
    }

    /// Sets the window's size.
    ///
    /// # Panics
    /// If a side is negative or not finite.
    #[track_caller]
    pub fn size(mut self, width: impl Scalar, height: impl Scalar) -> Self {
        self.unsettle().set_viewport(Some(Vec2::new(width.to_f32(), height.to_f32())), None);
        self
    }

    /// Sets the number of device pixels to the logical pixel.
    ///
    /// # Panics
    /// If the scale is not a positive, finite number.
    #[track_caller]
    pub fn scale(mut self, scale: impl Scalar) -> Self {
        self.unsettle().set_viewport(None, Some(scale.to_f32()));
        self
    }

    /// Sets the [zoom](Ui::zoom) of the whole UI. Positions stay those of the view, and the window keeps its size.
    ///
    /// # Panics
    /// If the factor is not from 0.25 to 5.
    #[track_caller]
    pub fn zoom(mut self, factor: impl Scalar) -> Self {
        let factor = factor.to_f32();
        assert!(Zoom::FACTORS.contains(&factor), "a UI cannot have the zoom {factor}");
        for driver in self.unsettle().drivers.all_mut() {
            driver.tree.set_zoom(Zoom { factor, ..driver.tree.zoom() });
        }
        self
    }

    /// Uses this theme, whatever the system's light or dark setting.
    pub fn theme(self, theme: Theme) -> Self {
        self.themes(theme.clone(), theme)
    }

    /// Follows the [system's setting](Self::set_system_dark) with these themes.
    pub fn themes(mut self, light: Theme, dark: Theme) -> Self {
        choose_themes(&mut self.unsettle().drivers.main_mut().tree, [light, dark]);
        self
    }

    /// Stands for [`App::locale`](crate::App::locale). Otherwise the locale is the default one, on every machine.
    pub fn locale(mut self, locale: tilepane_widgets::Locale) -> Self {
        crate::host::offer_locale(&mut self.unsettle().drivers.main_mut().tree, locale);
        self
    }

    /// Shows text in a pseudo-language, with accents and about a third longer, as a translation may be. What is in an
    /// input stays as it is, and so do names and values, so queries find what they did.
    ///
    /// ```
    /// # use tilepane::{prelude::*, testing::Harness};
    /// let view = |(): &mut (), ui: &mut Ui| _ = row().show(ui, |ui| button("Cancel").show(ui));
    /// let plain = Harness::new((), view).get("Cancel").rect();
    /// let longer = Harness::new((), view).pseudo_language(true).get("Cancel").rect();
    /// assert!(longer.width() > plain.width());
    /// ```
    pub fn pseudo_language(mut self, on: bool) -> Self {
        self.unsettle().drivers.all_mut().iter_mut().for_each(|driver| driver.tree.set_pseudo_language(on));
        self
    }

    /// Sets whether it keeps a trace, which a panic saves as an HTML file in the build folder. It does by default,
    /// unless `TILEPANE_TRACES=0` is in the environment.
    pub fn traced(mut self, on: bool) -> Self {
        let session = self.unsettle();
        if on != session.trace.recording.is_some() {
            session.trace.switch(on);
            session.drivers.all_mut().iter_mut().for_each(|driver| driver.tree.close_journal());
        }
        self
    }

    /// Saves the trace now, and prints and returns its path. That is for a test that fails without a panic.
    ///
    /// ```no_run
    /// # use tilepane::testing::Harness;
    /// # fn check(_: &mut Harness<()>) -> Result<(), String> { Ok(()) }
    /// # let mut app = Harness::new((), |(), _| ());
    /// check(&mut app).inspect_err(|_| _ = app.save_trace())?;
    /// # Ok::<(), String>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be written, or the harness is not [traced](Self::traced).
    pub fn save_trace(&self) -> std::io::Result<PathBuf> {
        self.session().trace.save()
    }

    /// Sets the day that calendars take for today. Otherwise it is 15 January 2026.
    ///
    /// # Panics
    /// If there is no such day.
    #[track_caller]
    pub fn today(mut self, year: i16, month: i8, day: i8) -> Self {
        let today = Today::Fixed(or_panic(jiff::civil::Date::new(year, month, day)));
        self.unsettle().drivers.main_mut().tree.share(std::rc::Rc::new(today));
        self
    }

    /// Adds a TrueType or OpenType font, which `font_family` can then name.
    ///
    /// # Panics
    /// If the bytes are not a font.
    #[track_caller]
    pub fn font(mut self, bytes: &'static [u8]) -> Self {
        let session = self.unsettle();
        session.own_fonts.push(bytes);
        session.replace_pipelines(&or_panic(load_fonts(Fonts::bundled(), &session.own_fonts)));
        self
    }

    /// Draws with this back end, whatever `TILEPANE_BACKEND` says. The default is [`Backend::Cpu`],
    /// which gives the same bytes everywhere.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.unsettle().devices.asked_for = Some(backend);
        self
    }

    /// Makes transitions and scrolling jump to their ends, and stops looping keyframes.
    pub fn reduced_motion(mut self, reduced: impl Into<Option<bool>>) -> Self {
        self.unsettle().drivers.main_mut().tree.set_reduced_motion(reduced);
        self
    }

    /// Lets F12 open the [inspector](crate::App::inspector), as the window called "Inspector". Without this
    /// a harness has none, in any build.
    pub fn with_inspector(mut self) -> Self {
        crate::inspector::attach(&mut self.unsettle().drivers);
        self
    }

    /// Sets whether each frame waits for the images that are loading. Turn it off to see their placeholders.
    pub fn awaits_loads(mut self, awaits: bool) -> Self {
        self.unsettle().awaits_loads = awaits;
        self
    }

    /// Sets what each frame may spend on [progressive](crate::shape::Shape::progressive) drawing. Every action
    /// and every [`advance`](Self::advance) is one frame. The default is [`Budget::Unlimited`].
    pub fn progressive(mut self, budget: Budget) -> Self {
        self.unsettle().budget = budget;
        self
    }

    /// Turns damage tracking off or on. Without it, a frame in which anything changed rasters and composites all
    /// that is in view, which shows what tracking saves. The picture is the same.
    pub fn damage_tracking(mut self, on: bool) -> Self {
        self.unsettle().tracks_damage = on;
        self
    }

    /// Returns once the gpu back end's device has drawn the last frame, so that a benchmark times that too.
    pub fn wait_for_device(&mut self) {
        self.session_mut().driver_mut().compositor().wait();
    }

    /// Sets the size of tiles and their memory budget.
    pub fn tiles(mut self, tiles: TileSettings) -> Self {
        let session = self.unsettle();
        session.drivers.host.tiles = tiles;
        session.replace_pipelines(&session.driver().tree.fonts.clone());
        self
    }

    /// The program's state.
    pub fn state(&self) -> &S {
        &self.session().state
    }

    /// The program's state, to change. The view runs again before the next call.
    #[track_caller]
    pub fn state_mut(&mut self) -> &mut S {
        if let Some(recording) = &mut self.session_mut().trace.recording {
            let action = Action { pattern: "Change the state", target: None, detail: Detail::None };
            recording.begin_or_repeat(action, Location::caller());
        }
        let session = self.unsettle();
        session.drivers.main_mut().tree.request_run();
        &mut session.state
    }

    /// Moves the clock on. Each timer on the way fires at its own time, and one frame is drawn at the end.
    #[track_caller]
    pub fn advance(&mut self, duration: Duration) {
        self.act("Advance the clock by {}", Detail::Duration(duration)).advance(duration);
    }

    /// Resizes the window, to no less than its minimum size.
    ///
    /// # Panics
    /// If a side is negative or not finite.
    #[track_caller]
    pub fn resize(&mut self, width: impl Scalar, height: impl Scalar) {
        let size = Vec2::new(width.to_f32(), height.to_f32());
        let session = self.act("Resize the window to {}", Detail::Vector(size));
        session.set_viewport(Some(size), None);
        session.send([]);
    }

    /// Changes the scale, as when the window moves to another monitor.
    ///
    /// # Panics
    /// If the scale is not a positive, finite number.
    #[track_caller]
    pub fn rescale(&mut self, scale: impl Scalar) {
        let scale = scale.to_f32();
        let session = self.act("Change the scale to {}", Detail::Number(scale));
        session.set_viewport(None, Some(scale));
        session.send([]);
    }

    /// Destroys the graphics device, as a driver reset or a suspend can, and draws the next frame. The cpu
    /// back end has one only for effects and viewports.
    #[track_caller]
    pub fn lose_device(&mut self) {
        let session = self.act("Lose the graphics device", Detail::None);
        session.devices.destroy();
        session.send([]);
    }
}
