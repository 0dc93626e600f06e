//! The drivers with their view, its state and a clock that only the test moves.

use std::collections::HashMap;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tilepane_core::Ui;
use tilepane_core::desktop::WindowPlacement;
use tilepane_core::glam::Vec2;
use tilepane_core::host::FileRequest;
use tilepane_core::input::{InputEvent, Mods, Touch};
use tilepane_core::text::Fonts;
use tilepane_core::tree::{NodeId, Tree, WindowId, Zoom};
use tilepane_render::{Budget, Compositor, TileSettings};
use tilepane_widgets::jiff::civil::date;
use tilepane_widgets::{FileDialog, Today};

use super::devices::Devices;
use super::manager::Manager;
use super::trace::{Action, Detail, Trace, panics};
use crate::driver::Driver;
use crate::drivers::{Drivers, MOST_ROUNDS_OF_LOADS};
use crate::fonts::BUNDLED_FONTS;
use crate::native_menus::MenuEvent;

const TODAY: Today = Today::Fixed(date(2026, 1, 15));
/// A view that sets a timer for no time at all is run again after this long.
const SHORTEST_TICK: Duration = Duration::from_millis(1);

type BoxedView<'view, S> = Box<dyn FnMut(&mut S, &mut Ui) + 'view>;

pub(super) struct Session<'view, S> {
    /// It is first, so that it is saved before the state's own `drop` can fail.
    pub(super) trace: Trace,
    pub(super) state: S,
    view: BoxedView<'view, S>,
    pub(super) drivers: Drivers,
    /// The window that the test acts on, while it is open.
    current: WindowId,
    /// The newest window that has been given the back end in use.
    equipped: Option<WindowId>,
    pub(super) now: Duration,
    pub(super) mods: Mods,
    /// Whether Alt is held, and nothing has been pressed since.
    pub(super) is_alt_alone: bool,
    /// The zoom that the pointer was last placed for.
    zoom: f32,
    /// The last report of each finger and pen.
    pub(super) touches: HashMap<u64, Touch>,
    pub(super) awaits_loads: bool,
    pub(super) budget: Budget,
    pub(super) tracks_damage: bool,
    pub(super) own_fonts: Vec<&'static [u8]>,
    pub(super) devices: Devices,
    pub(super) manager: Manager,
    #[cfg(feature = "serde")]
    pub(super) keeper: Option<crate::memory::Keeper<'view, S>>,
    /// The file dialogs that the test has yet to answer, oldest first.
    pub(super) file_dialogs: Vec<(FileDialog, FileRequest)>,
    /// Gets a message whenever a waker is used.
    pub(super) wakes: Receiver<()>,
}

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
        let (sender, wakes) = channel();
        let mut tree = Tree::new(BUNDLED_FONTS.clone(), move || _ = sender.send(()));
        tree.set_viewport(Vec2::new(800.0, 600.0), 1.0);
        tree.share(std::rc::Rc::new(TODAY));
        tree.set_zoom(Zoom::default());
        let mut drivers = Drivers::new(tree, TileSettings::default());
        drivers.start = Some(std::panic::Location::caller());
        drivers.hear_menus(MenuEvent::TrayShown(true));
        Self {
            trace: Trace::new(),
            state,
            view,
            drivers,
            zoom: 1.0,
            is_alt_alone: false,
            current: WindowId::MAIN,
            equipped: None,
            now: Duration::ZERO,
            mods: Mods::NONE,
            touches: HashMap::new(),
            awaits_loads: true,
            budget: Budget::Unlimited,
            tracks_damage: true,
            own_fonts: Vec::new(),
            devices: Devices::new(),
            manager: Manager::default(),
            #[cfg(feature = "serde")]
            keeper: None,
            file_dialogs: Vec::new(),
            wakes,
        }
    }

    /// Starts a step of the trace, at the test's own call. In `pattern`, `{}` stands for the detail.
    #[track_caller]
    pub(super) fn log(&mut self, pattern: &'static str, detail: Detail) -> &mut Self {
        self.log_action(Action { pattern, target: None, detail }, Some(Location::caller()))
    }

    pub(super) fn log_action(
        &mut self,
        action: Action,
        site: Option<&'static Location<'static>>,
    ) -> &mut Self {
        if let Some(recording) = &mut self.trace.recording {
            recording.begin(action, site);
        }
        self
    }

    fn current_index(&self) -> usize {
        self.drivers.index_of(self.current).unwrap_or(0)
    }

    /// The driver of the window that the test acts on.
    pub(super) fn driver(&self) -> &Driver {
        &self.drivers.all()[self.current_index()]
    }

    pub(super) fn driver_mut(&mut self) -> &mut Driver {
        let index = self.current_index();
        &mut self.drivers.all_mut()[index]
    }

    pub(super) fn switch_to(&mut self, id: WindowId) {
        if self.driver().id() != id {
            self.driver_mut().push(InputEvent::PointerLeft);
            self.driver_mut().push(InputEvent::WindowFocus(false));
            self.update();
            self.current = id;
            self.send([InputEvent::WindowFocus(true), InputEvent::Modifiers(self.mods)]);
        }
    }

    /// Has every window start again from its bare tree, with these fonts.
    pub(super) fn replace_pipelines(&mut self, fonts: &Fonts) {
        self.drivers.all_mut().iter_mut().for_each(|driver| driver.tree.fonts = fonts.clone());
        self.trace.recording.iter_mut().for_each(|recording| recording.devices = None);
        for index in 0..self.drivers.all().len() {
            let compositor = self.new_compositor();
            self.drivers.all_mut()[index].replace_pipeline(compositor);
        }
    }

    fn new_backend(&self) -> Box<dyn tilepane_render::Backend> {
        self.devices.new_backend(self.driver().tree.fonts.clone())
    }

    /// A compositor like the one in use, with nothing drawn.
    pub(super) fn new_compositor(&self) -> Compositor {
        let mut compositor =
            Compositor::new(self.new_backend(), self.driver().tree.fonts.clone(), self.drivers.host.tiles);
        compositor.budget = Budget::Unlimited;
        compositor
    }

    /// Gives the back end in use to each window that lacks it.
    fn prepare_backends(&mut self) {
        let (is_replaced, equipped) =
            (or_panic(self.devices.prepare(&self.drivers.main().compositor())), self.equipped);
        if let Some(recording) = &mut self.trace.recording
            && (is_replaced || recording.devices.is_none())
        {
            recording.devices = Some((self.devices.clone(), self.drivers.main().tree.fonts.clone()));
        }
        for index in 0..self.drivers.all().len() {
            let id = self.drivers.all()[index].id();
            if is_replaced || Some(id) > equipped {
                let backend = self.new_backend();
                self.drivers.all_mut()[index].compositor().set_backend(backend);
                self.equipped = self.equipped.max(Some(id));
            }
        }
    }

    /// Changes the size, the scale or both.
    #[track_caller]
    pub(super) fn set_viewport(&mut self, size: Option<Vec2>, scale: Option<f32>) {
        let (tree, is_resize) = (&self.driver().tree, size.is_some());
        let (size, scale) =
            (size.unwrap_or(tree.system_viewport().0), scale.unwrap_or(tree.system_viewport().1));
        assert!(size.is_finite() && size.min_element() >= 0.0, "a window cannot have the size {size}");
        assert!(scale.is_finite() && scale > 0.0, "a window cannot have the scale {scale}");
        let (manager, tree) = self.managed();
        let size = size.max(manager.least_size(tree));
        tree.set_viewport(size, scale);
        if is_resize {
            manager.resize(tree, size);
        }
    }

    /// Places the main window before its view runs.
    pub(super) fn open_at(&mut self, placement: WindowPlacement) {
        self.drivers.main_mut().tree.place_window(placement);
        self.manager.act(self.drivers.all_mut());
    }

    /// The window manager, and the window that the test acts on.
    pub(super) fn managed(&mut self) -> (&mut Manager, &mut Tree) {
        let index = self.current_index();
        (&mut self.manager, &mut self.drivers.all_mut()[index].tree)
    }

    /// Lets time pass until the sections around a node are open, as a user would before aiming at it.
    pub(super) fn wait_until_unfolded(&mut self, node: NodeId) {
        if let Some(end) = self.driver().tree.unfolded_at(node) {
            self.now = self.now.max(end);
            self.frame();
        }
    }

    /// Starts counting the work of a new action.
    pub(super) fn begin_action(&mut self) {
        for driver in self.drivers.all_mut() {
            (driver.tree.stats, driver.tree.times, driver.used_input, driver.probe.reported) =
                Default::default();
        }
    }

    pub(super) fn update(&mut self) {
        // The trace is told which panic came from the view, since a test may catch that one and fail at another.
        if let Err(payload) = catch_unwind(AssertUnwindSafe(|| self.update_until_loaded())) {
            if let Some(recording) = &mut self.trace.recording {
                recording.panic_in_view = Some(panics::caught(&*payload).number);
            }
            resume_unwind(payload);
        }
    }

    fn update_until_loaded(&mut self) {
        for _ in 0..MOST_ROUNDS_OF_LOADS {
            self.update_once();
            if !(self.awaits_loads && self.drivers.wait_for_loads()) {
                return;
            }
        }
        panic!(
            "the view never stops loading. Does it make a new `ImageData` in each run, rather than keep one?"
        );
    }

    fn update_drivers(&mut self) {
        self.drivers.update(self.now, &mut |ui| {
            (self.view)(&mut self.state, ui);
            #[cfg(feature = "serde")]
            self.keeper.iter_mut().for_each(|keeper| keeper.follow(&mut self.state, ui));
        });
    }

    fn update_once(&mut self) {
        while self.wakes.try_recv().is_ok() {}
        self.update_drivers();
        if self.act_as_window_manager() {
            self.update_drivers();
        }
        #[cfg(feature = "serde")]
        self.remember();
        let requests = self.drivers.take_file_requests();
        self.file_dialogs.extend(requests.map(|(_, request)| (FileDialog::from(&request), request)));
    }

    /// Places windows, and returns the keyboard from one that closed. Says whether it did.
    fn act_as_window_manager(&mut self) -> bool {
        let mut acted = self.drivers.index_of(self.current).is_none();
        if acted {
            self.current = WindowId::MAIN;
            self.driver_mut().push(InputEvent::WindowFocus(true));
        }
        acted |= self.manager.act(self.drivers.all_mut());
        // The pointer stays where it is on screen.
        let zoom = self.driver().tree.zoom().factor;
        let ratio = std::mem::replace(&mut self.zoom, zoom) / zoom;
        if let Some(pointer) = self.driver().probe.pointer.filter(|_| ratio != 1.0) {
            self.driver_mut().push(InputEvent::PointerMoved(pointer * ratio));
            acted = true;
        }
        acted
    }

    /// When a timer is next due, in any window.
    pub(super) fn next_deadline(&self) -> Option<Duration> {
        let timers = self.drivers.all().iter().filter_map(|driver| driver.tree.next_deadline());
        #[cfg(feature = "serde")]
        let timers = timers.chain(self.keeper.as_ref().and_then(crate::memory::Keeper::due));
        timers.min()
    }

    pub(super) fn frame(&mut self) {
        let _span = tracing::debug_span!("frame").entered();
        self.update_and_draw();
        if self.drivers.is_companion_behind() {
            self.update_and_draw();
        }
        if let Some(recording) = &mut self.trace.recording {
            recording.end_frame(self.drivers.all_mut(), self.now, self.current);
        }
    }

    fn update_and_draw(&mut self) {
        // Viewports draw while the view runs, and the run can open windows.
        self.prepare_backends();
        self.update();
        self.prepare_backends();
        for driver in self.drivers.all_mut().iter_mut().filter(|driver| !driver.tree.window.settings.hidden) {
            let mut compositor = driver.compositor();
            (compositor.budget, compositor.tracks_damage) = (self.budget, self.tracks_damage);
            drop(compositor);
            driver.draw();
        }
    }

    /// One action: time passes, with each timer at its own.
    pub(super) fn advance(&mut self, duration: Duration) {
        self.begin_action();
        let end = self.now.saturating_add(duration);
        while let Some(due) =
            self.next_deadline().map(|due| due.max(self.now + SHORTEST_TICK)).filter(|due| *due < end)
        {
            self.now = due;
            self.update();
        }
        self.now = end;
        self.frame();
    }

    /// One action: the events, all within one frame.
    pub(super) fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        self.begin_action();
        for event in events {
            self.is_alt_alone &= matches!(event, InputEvent::PointerMoved(_));
            if let Some(recording) = &mut self.trace.recording {
                recording.follow(&event);
            }
            if self.manager.passes(&event) {
                self.driver_mut().push(event);
            }
        }
        self.frame();
    }
}
