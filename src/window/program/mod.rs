//! The view's side of the loop: it takes the event loop's reports, runs the view and makes the frames.
//! It holds no real window, so a test can play the event loop.

mod input;
mod menus;
mod windows;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use tilepane_core::desktop::WindowPlacement;
use tilepane_core::text::Fonts;
use tilepane_core::tree::{Tree, WindowId};

use super::messages::{Input, Report, Request, WindowReport};
use super::open_window::{Asked, OpenWindow};
use super::options::{Attendant, Options};
use super::pacer::Pacer;
use super::presenter::Presenter;
use super::shared::{Presenters, Shared};
use crate::Result;
use crate::driver::Driver;
use crate::drivers::{Drivers, View};
use crate::fonts::load_fonts;
use crate::host::choose_themes;
use crate::native_menus::Described;
use crate::system::{PasteQueue, SystemClipboard};

pub(super) struct Program {
    drivers: Drivers,
    /// A window that is hidden may have none.
    windows: Vec<OpenWindow>,
    /// The windows that the event loop has been asked for.
    opening: Vec<(WindowId, Asked)>,
    shared: Arc<Shared>,
    request: Box<dyn Fn(Request)>,
    reports: VecDeque<Report>,
    pastes: PasteQueue<Input>,
    /// What the drivers' clock counts from. The view does not run until the main window is there.
    started: Option<Instant>,
    /// Paces the views that have no real window.
    pacer: Pacer,
    woken: bool,
    /// What the system's menu bar and tray were last asked to show.
    menus: Described,
    /// Why the program has to end, other than by closing.
    outcome: Option<Result<()>>,
}

impl Drop for Program {
    fn drop(&mut self) {
        self.shared.presenters().0.clear();
    }
}

impl Program {
    /// Asks for the main window. `wake` has to bring about a [`step`](Self::step), through the hand-over's own `wake`.
    pub(super) fn new(
        options: &Options,
        shared: Arc<Shared>,
        request: impl Fn(Request) + 'static,
        wake: impl Fn() + Clone + Send + Sync + 'static,
    ) -> Result<Self> {
        let fonts = load_fonts(Fonts::with_installed(wake.clone()), &options.fonts)?;
        let mut tree = Tree::new(fonts, wake.clone());
        tree.set_viewport(options.size, 1.0);
        tree.window.settings.clone_from(&options.settings);
        let mut placement = options.placement.unwrap_or(WindowPlacement::new(options.size.x, options.size.y));
        placement.fullscreen |= options.settings.fullscreen;
        tree.place_window(placement);
        tree.window.is_placed = options.placement.is_some();
        tree.set_zoom(options.zoom);
        tree.set_traffic_lights(cfg!(target_os = "macos"));
        let clipboard = SystemClipboard::new(wake);
        choose_themes(&mut tree, options.themes.clone());
        crate::host::offer_locale(&mut tree, options.locale.clone());
        tree.set_reduced_motion(options.reduced_motion);
        let mut drivers = Drivers::new(tree, options.tiles);
        drivers.set_clipboard(clipboard.clone());
        drivers.host.input.holds_pastes = true;
        if cfg!(all(target_os = "macos", feature = "native-menu")) {
            drivers.use_native_menu_bar(&options.settings.title);
        }
        let mut program = Self {
            drivers,
            windows: Vec::new(),
            opening: Vec::new(),
            shared,
            request: Box::new(request),
            reports: VecDeque::new(),
            pastes: PasteQueue::new(clipboard),
            started: None,
            pacer: Pacer::new(Instant::now()),
            woken: false,
            menus: Described::default(),
            outcome: None,
        };
        program.drivers.start = options.start;
        options.inspector.inspect(|attach| attach(&mut program.drivers));
        program.match_windows();
        Ok(program)
    }

    /// Steps and sleeps on this thread, until the program ends.
    pub(super) fn run(&mut self, view: &mut View, attendant: &mut Attendant) -> Result<()> {
        loop {
            match self.step(view, attendant) {
                ControlFlow::Continue(_) => self.shared.handover.sleep(),
                ControlFlow::Break(outcome) => return outcome,
            }
        }
    }

    /// Acts on the reports that have come, and makes the frame that is due. Says when it next has to be called.
    pub(super) fn step(
        &mut self,
        view: &mut View,
        attendant: &mut Attendant,
    ) -> ControlFlow<Result<()>, Option<Instant>> {
        let shared = self.shared.clone();
        let is_resized = self.receive(view);
        if let Some(outcome) = self.outcome.take() {
            self.end_abruptly(view, attendant);
            return ControlFlow::Break(outcome);
        }
        self.release_pastes(view);
        let is_due = {
            let mut presenters = shared.presenters();
            self.for_each_window(&mut presenters, OpenWindow::catch_up);
            self.next_frame(&mut presenters).is_some_and(|due| due <= Instant::now())
        };
        if is_due || (is_resized && self.is_ready(&shared.presenters())) {
            self.frame(view);
            // The frame may have asked for a paste.
            self.release_pastes(view);
        }
        let attendance = self.attend(attendant, false);
        if self.drivers.main().tree.window.closing {
            return ControlFlow::Break(Ok(()));
        }
        let mut presenters = shared.presenters();
        self.for_each_window(&mut presenters, OpenWindow::catch_up);
        self.send_requests();
        let reports =
            self.windows.iter().filter_map(|window| window.input_method.due()).chain(self.pastes.due());
        let until = reports.chain(attendance).chain(self.next_frame(&mut presenters)).min();
        shared.handover.finish(presenters.next_frame(), until);
        ControlFlow::Continue(until)
    }

    fn attend(&self, attendant: &mut Attendant, is_abrupt: bool) -> Option<Instant> {
        let started = self.started?;
        started.checked_add(attendant(&self.drivers.main().tree, started.elapsed(), is_abrupt)?)
    }

    /// Takes the reports. Says whether a window has a new size.
    fn receive(&mut self, view: &mut View) -> bool {
        let mut reports = std::mem::take(&mut self.reports);
        self.woken |= self.shared.handover.take(&mut reports);
        self.attend_to_surfaces(&mut reports);
        while self.outcome.is_none()
            && let Some(report) = reports.pop_front()
        {
            match report {
                Report::Input(id, input) => self.admit(id, input, view),
                Report::Surface(id, report) => {
                    self.shared
                        .presenters()
                        .get(id)
                        .into_iter()
                        .for_each(|presenter| presenter.receive(report));
                }
                // A driver queues actions apart from input, so each takes its turn here.
                Report::Window(id, report @ WindowReport::ScreenReader(_)) => {
                    self.apply_input(view);
                    self.follow_window(id, report);
                    self.apply_input(view);
                }
                Report::Window(id, report) => self.follow_window(id, report),
                Report::Settings(settings) => {
                    self.drivers.main_mut().tree.set_system_settings(settings);
                    self.woken = true;
                }
                Report::Menu(event) => self.follow_menu(event, view),
                Report::Display(display) => self.pastes.use_display(display),
                Report::Ended(error) => self.outcome = Some(Err(error)),
            }
        }
        self.reports = reports;
        let is_resized = self.windows.iter().any(|window| window.new_size.is_some());
        if is_resized {
            // The input that has waited was aimed at the old layout.
            self.apply_input(view);
            self.for_each_window(&mut self.shared.clone().presenters(), OpenWindow::resize);
        }
        is_resized
    }

    /// Answers the window system before the view runs, which may take long.
    fn attend_to_surfaces(&mut self, reports: &mut VecDeque<Report>) {
        if !reports.iter().any(|report| matches!(report, Report::Surface(..))) {
            return;
        }
        let shared = self.shared.clone();
        let mut presenters = shared.presenters();
        reports.retain(|report| {
            let &Report::Surface(id, report) = report else { return true };
            presenters.get(id).map(|presenter| presenter.receive(report)).is_none()
        });
        self.for_each_window(&mut presenters, |window, driver, presenter| {
            let is_resize =
                |report: &Report| matches!(report, Report::Window(id, WindowReport::Resized(_)) if *id == window.id);
            if presenter.is_urgent && !reports.iter().any(is_resize) {
                presenter.offer_frame(|| driver.present());
            }
        });
        shared.handover.schedule(presenters.next_frame());
    }

    /// The windows have gone without a question. The view hears one all the same, as its last chance to save.
    pub(super) fn end_abruptly(&mut self, view: &mut View, attendant: &mut Attendant) {
        self.shared.presenters().0.clear();
        self.apply_input(view);
        self.drivers.all_mut().iter_mut().for_each(|driver| driver.tree.ask_about_closing());
        self.update(Instant::now(), view);
        self.attend(attendant, true);
    }

    fn update(&mut self, now: Instant, view: &mut View) {
        if let Some(started) = self.started {
            self.drivers.update(now - started, view);
        }
        // What has come meanwhile was aimed at the last commit, which is about to be replaced.
        if self.shared.handover.is_view_late() {
            self.shared
                .presenters()
                .0
                .iter()
                .for_each(|presenter| presenter.intercept(&self.shared.handover));
        }
    }

    /// Every window is brought up to date at once, so that none shows older state than another.
    fn frame(&mut self, view: &mut View) {
        let (_span, now) = (tracing::debug_span!("frame").entered(), Instant::now());
        self.woken = false;
        self.pacer.framed(now);
        self.update(now, view);
        self.match_windows();
        let shared = self.shared.clone();
        let mut presenters = shared.presenters();
        self.for_each_window(&mut presenters, |window, driver, presenter| {
            window.draw(now, driver, presenter)
        });
        self.for_each_window(&mut presenters, |_, driver, presenter| {
            presenter.offer_frame(|| driver.present())
        });
        self.send_requests();
        self.send_menus();
        self.woken |= self.drivers.is_companion_behind();
        for (id, request) in self.drivers.take_file_requests() {
            (self.request)(Request::FileDialog(id, request.into()));
        }
    }

    fn send_requests(&mut self) {
        for window in &mut self.windows {
            window.requests.drain(..).for_each(|request| (self.request)(Request::Window(window.id, request)));
        }
    }

    /// No frame is made while a back end is on its way, or viewports would draw with the wrong device.
    fn is_ready(&self, presenters: &Presenters) -> bool {
        self.started.is_some() && presenters.0.iter().all(|presenter| presenter.backend.is_some())
    }

    /// When the next frame should be made, if one is needed.
    fn next_frame(&self, presenters: &mut Presenters) -> Option<Instant> {
        let started = self.started.filter(|_| self.is_ready(presenters))?;
        let for_each_driver = self.drivers.all().iter().filter_map(|driver| {
            match self.windows.iter().find(|window| window.id == driver.id()) {
                Some(window) => window.next_frame(driver, presenters.get(window.id)?, self.woken),
                None => {
                    let deadline =
                        if self.woken { Default::default() } else { driver.tree.next_deadline()? };
                    Some(started.checked_add(deadline)?.max(self.pacer.next_tick()))
                }
            }
        });
        for_each_driver.min()
    }

    fn for_each_window(
        &mut self,
        presenters: &mut Presenters,
        mut act: impl FnMut(&mut OpenWindow, &mut Driver, &mut Presenter),
    ) {
        for window in &mut self.windows {
            if let (Some(driver), Some(presenter)) =
                (self.drivers.get_mut(window.id), presenters.get(window.id))
            {
                act(window, driver, presenter);
            }
        }
    }
}
