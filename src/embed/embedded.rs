//! An embedded UI's settings, input and clock.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::UVec2;
use tilepane_core::host::SharedClipboard;
use tilepane_core::input::{Clipboard, InputEvent};
use tilepane_core::style::Cursor;
use tilepane_core::text::Fonts;
use tilepane_core::tree::{Tree, WindowId};
use tilepane_core::{FrameStats, Scalar, Ui};
use tilepane_render::TileSettings;
#[cfg(feature = "gpu")]
use tilepane_render::gpu::HostPainter;
use tilepane_widgets::{Locale, Theme};

use super::claims::Claims;
use super::unsupported::refuse;
use super::wake::WakeSignal;
use crate::Result;
use crate::driver::Driver;
use crate::drivers::Drivers;
use crate::fonts::load_fonts;
use crate::host::{choose_locale, choose_themes, offer_locale};
use crate::system::{Display, FileDialogs, Parent, PasteQueue, SystemClipboard};

/// Beyond these scales, text is too small to see or too large to raster.
const SCALES: std::ops::RangeInclusive<f32> = 0.05..=64.0;

/// How often the host looks whether a slow paste has come.
const PASTE_POLL: Duration = Duration::from_millis(20);

type View<S> = dyn FnMut(&mut S, &mut Ui);

/// A UI with its own state, tree, focus and theme, which something else shows: a host with its own event
/// loop and wgpu device, or another UI through [`nested`](crate::nested).
///
/// ```
/// use tilepane::prelude::*;
/// use tilepane::{Embedded, InputEvent, PointerButton};
///
/// let mut ui = Embedded::new(0, |count, ui| *count += i32::from(button("Add").size(80, 30).show(ui).clicked()));
/// ui.resize(640, 480, 1);
/// ui.input(InputEvent::PointerMoved(vec2(40.0, 15.0)));
/// assert!(ui.input(InputEvent::PointerDown { button: PointerButton::Primary, count: 1 }));
/// assert!(ui.input(InputEvent::PointerUp(PointerButton::Primary)));
/// assert_eq!(*ui.state(), 1);
/// assert!(!ui.input(InputEvent::PointerMoved(vec2(400.0, 300.0))));
/// ```
pub struct Embedded<S> {
    state: S,
    view: Box<View<S>>,
    pub(super) drivers: Drivers,
    pub(super) wake_signal: Arc<WakeSignal>,
    /// Present once the host has given its device.
    #[cfg(feature = "gpu")]
    pub(super) painter: Option<HostPainter>,
    #[cfg(feature = "gpu")]
    pub(super) texture: Option<tilepane_render::gpu::wgpu::TextureView>,
    /// Whether anything has happened since the last frame was drawn.
    pub(super) is_stale: bool,
    claims: Claims,
    started: Instant,
    given_time: Option<Duration>,
    /// It is used unless the UI is nested, and so has the outer one's.
    clipboard: SharedClipboard,
    /// Absent if the clipboard is the host's own.
    pastes: Option<PasteQueue>,
    dialogs: FileDialogs,
    parent_window: Option<Rc<dyn Parent>>,
}

impl<S> Embedded<S> {
    /// A UI that runs `view` over `state`. It has no background, and no size until it is [resized](Self::resize).
    pub fn new(state: S, view: impl FnMut(&mut S, &mut Ui) + 'static) -> Self {
        let wake_signal = Arc::<WakeSignal>::default();
        let fonts =
            load_fonts(Fonts::with_installed(wake_signal.waker()), &[]).expect("the bundled fonts are fonts");
        let mut tree = Tree::new(fonts, wake_signal.waker());
        tree.window.is_embedded = true;
        offer_locale(&mut tree, Locale::preferred(&["en"]));
        let clipboard = SystemClipboard::new(wake_signal.waker());
        let mut drivers = Drivers::new(tree, TileSettings::default());
        drivers.host.is_transparent = true;
        Self {
            state,
            view: Box::new(view),
            drivers,
            clipboard: SharedClipboard::new(clipboard.clone()),
            pastes: Some(PasteQueue::new(clipboard)),
            dialogs: FileDialogs::new(wake_signal.waker()),
            wake_signal,
            #[cfg(feature = "gpu")]
            painter: None,
            #[cfg(feature = "gpu")]
            texture: None,
            is_stale: true,
            claims: Claims::default(),
            started: Instant::now(),
            given_time: None,
            parent_window: None,
        }
    }

    /// Fills it with the theme's background, as a window is filled.
    pub fn opaque(mut self) -> Self {
        self.drivers.host.is_transparent = false;
        self.tree_mut().request_run();
        self
    }

    /// Uses this theme.
    pub fn theme(self, theme: Theme) -> Self {
        self.themes(theme.clone(), theme)
    }

    /// Follows [`set_prefers_dark`](Self::set_prefers_dark) with these themes.
    pub fn themes(mut self, light: Theme, dark: Theme) -> Self {
        choose_themes(self.tree_mut(), [light, dark]);
        self
    }

    /// Uses this locale. Otherwise it has that of the UI that it is [nested](crate::nested) in, or an
    /// [`App`](crate::App::locale)'s default.
    pub fn locale(mut self, locale: Locale) -> Self {
        choose_locale(self.tree_mut(), locale);
        self
    }

    /// Adds a TrueType or OpenType font, which `font_family` can then name.
    ///
    /// # Errors
    /// If the bytes are not a font.
    pub fn font(self, bytes: &'static [u8]) -> Result<Self> {
        self.driver().tree.fonts.add(bytes)?;
        Ok(self)
    }

    /// Copies to and pastes from this, in place of the system's clipboard.
    pub fn clipboard(mut self, clipboard: impl Clipboard + 'static) -> Self {
        self.clipboard = SharedClipboard::new(clipboard);
        self.pastes = None;
        self
    }

    /// Has `wake` called, on any thread, when work in the background needs an [`update`](Self::update). A
    /// host that sleeps between frames needs this.
    pub fn on_wake(self, wake: impl Fn() + Send + Sync + 'static) -> Self {
        self.wake_signal.listen(wake);
        self
    }

    /// The state.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// The state, to change. The view runs at the next update.
    pub fn state_mut(&mut self) -> &mut S {
        self.tree_mut().request_run();
        &mut self.state
    }

    /// Sets the size in device pixels, and how many of those make a logical one. An empty size, as of a
    /// minimised window, keeps the last.
    pub fn resize(&mut self, width: u32, height: u32, scale: impl Scalar) {
        let scale = scale.to_f32();
        if !SCALES.contains(&scale) {
            return tilepane_core::warn(format_args!(
                "an embedded UI's scale must be within {SCALES:?}, so {scale} is ignored"
            ));
        }
        let (size, window) = (UVec2::new(width, height).as_vec2() / scale, &self.driver().tree.window);
        if size.min_element() > 0.0 && (size, scale) != (window.size, window.scale) {
            self.tree_mut().set_viewport(size, scale);
        }
    }

    /// Passes on the system's light or dark setting.
    pub fn set_prefers_dark(&mut self, dark: bool) {
        self.tree_mut().set_prefers_dark(dark);
    }

    /// Passes on all the system's settings, for a host that knows them.
    pub fn set_system_settings(&mut self, settings: crate::SystemSettings) {
        self.tree_mut().set_system_settings(settings);
    }

    /// Names the window that file dialogs belong to.
    pub fn set_parent_window(&mut self, window: impl HasWindowHandle + HasDisplayHandle + 'static) {
        self.parent_window = Some(Rc::new(window));
    }

    pub(crate) fn use_display(&self, display: Display) {
        self.pastes.as_ref().inspect(|pastes| pastes.use_display(display));
    }

    /// Puts the host's clock in place of the real one, from now on. The UI's time never goes back.
    pub fn set_time(&mut self, since_start: Duration) {
        self.given_time = Some(since_start);
    }

    /// Applies one event at once, running the view if it has to. Says whether the event was used, so that
    /// the host should ignore it. Positions are logical pixels.
    ///
    /// While the owner of the system's clipboard is slow to answer a paste, that key and the events after it wait
    /// for a later [`update`](Self::update). They count as used if the UI wants the keyboard, or the pointer.
    pub fn input(&mut self, event: InputEvent) -> bool {
        use InputEvent::*;
        self.use_own_clipboard();
        let is_wanted = match event {
            Key(_) | Preedit { .. } | Commit(_) => self.wants_keyboard(),
            PointerMoved(_) | PointerDown { .. } | PointerUp(_) | Wheel(_) | WheelNotch(_) | Touch(_) => {
                self.wants_pointer()
            }
            _ => false,
        };
        let admitted = match &mut self.pastes {
            Some(pastes) => pastes.admit(WindowId::MAIN, event),
            None => Some(event),
        };
        let is_used = admitted.map(|event| self.route(event));
        let is_last_used = self.release_pastes();
        self.show_file_dialogs();
        is_used.or(is_last_used).unwrap_or(is_wanted)
    }

    pub(super) fn use_own_clipboard(&mut self) {
        self.drivers.host.input.clipboard = self.clipboard.clone();
        self.drivers.host.input.holds_pastes = self.pastes.is_some();
    }

    /// Applies the input that need no longer wait for a paste. If that was all, says whether the last was used.
    pub(super) fn release_pastes(&mut self) -> Option<bool> {
        let mut is_used = None;
        loop {
            let pastes = self.pastes.as_mut()?;
            if pastes.release_command(&mut self.drivers) {
                self.catch_up();
            } else if let Some((_, event)) = pastes.release(&self.drivers) {
                is_used = Some(self.route(event));
            } else {
                break;
            }
        }
        is_used.filter(|_| self.pastes.as_ref().is_some_and(PasteQueue::is_empty))
    }

    /// Whether the pointer is on something that the UI shows, or is held by a press that was.
    pub fn wants_pointer(&self) -> bool {
        self.claims.holder().unwrap_or_else(|| self.driver().tree.is_pointer_on_something())
    }

    /// Whether a widget has the focus. A press on the bare background takes it away.
    pub fn wants_keyboard(&self) -> bool {
        self.driver().tree.focused().is_some()
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self) -> Cursor {
        self.driver().cursor()
    }

    /// The caret that an input method should put its candidates at, in logical pixels. `None` while no widget
    /// takes composed text.
    pub fn input_method_area(&self) -> Option<Rect> {
        self.driver().input_method_area()
    }

    /// How long the host may wait before the next [`update`](Self::update). It is zero after input and during
    /// a transition, and `None` while the UI is asleep.
    pub fn next_update(&self) -> Option<Duration> {
        let driver = self.driver();
        if self.is_stale || self.wake_signal.is_raised() || driver.is_animating() {
            return Some(Duration::ZERO);
        }
        // A host may have no `on_wake`, or the wake may have come in the middle of an update.
        let is_pasting = driver.tree.awaited_paste().is_some()
            || self.pastes.as_ref().is_some_and(|pastes| !pastes.is_empty());
        let paste = is_pasting.then_some(PASTE_POLL);
        driver.next_deadline().map(|due| due.saturating_sub(self.now())).into_iter().chain(paste).min()
    }

    /// Whether the view has called [`close`](Ui::close), or agreed to [`InputEvent::CloseRequested`], since the
    /// last call. What closing means is up to the host.
    pub fn take_close(&mut self) -> bool {
        std::mem::take(&mut self.drivers.main_mut().tree.window.closing)
    }

    /// The work that was done since the last call.
    pub fn take_stats(&mut self) -> FrameStats {
        std::mem::take(&mut self.drivers.main_mut().tree.stats)
    }

    /// The view's mistakes, and its requests that an embedded UI cannot serve. Each is also logged.
    pub fn warnings(&self) -> &[String] {
        self.driver().tree.warnings()
    }

    pub(crate) fn driver(&self) -> &Driver {
        self.drivers.main()
    }

    pub(crate) fn driver_mut(&mut self) -> &mut Driver {
        self.drivers.main_mut()
    }

    pub(super) fn tree_mut(&mut self) -> &mut Tree {
        self.is_stale = true;
        &mut self.drivers.main_mut().tree
    }

    fn now(&self) -> Duration {
        self.given_time.unwrap_or_else(|| self.started.elapsed())
    }

    /// Brings the tree up to the present, and through the queued input.
    pub(super) fn catch_up(&mut self) {
        let now = self.now();
        self.wake_signal.clear();
        self.is_stale = true;
        let view = &mut |ui: &mut Ui| (self.view)(&mut self.state, ui);
        self.drivers.update(now, view);
        if refuse(&mut self.drivers) {
            self.drivers.update(now, view);
        }
    }

    pub(super) fn route(&mut self, event: InputEvent) -> bool {
        // What a press is on is judged before the press can take it away.
        if let Some(position) = self.claims.recover(&event) {
            self.driver_mut().push(position);
        }
        self.catch_up();
        let was_on_ui = self.driver().tree.is_pointer_on_something();
        self.driver_mut().used_input = false;
        if let Some(admitted) = self.claims.admit(&event) {
            self.driver_mut().push(admitted);
            self.catch_up();
        }
        let driver = self.drivers.main();
        let is_move = matches!(event, InputEvent::PointerMoved(_));
        let is_on_ui = if is_move { driver.tree.is_pointer_on_something() } else { was_on_ui };
        self.claims.settle(&event, is_on_ui, driver.used_input)
    }

    pub(super) fn show_file_dialogs(&mut self) {
        self.dialogs.release_parents();
        for (_, request) in self.drivers.take_file_requests() {
            self.dialogs.show(request, self.parent_window.clone());
        }
    }
}
