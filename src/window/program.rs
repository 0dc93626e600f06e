//! Keeps a real window for each one that the view declares, and makes their frames.

use std::time::Instant;

use tilepane_core::input::InputEvent;
use tilepane_core::text::Fonts;
use tilepane_core::tree::{Tree, WindowId};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::Theme;

use super::open_window::{OpenWindow, Urgent};
use super::options::{Options, UserEvent, waker};
use super::pacer::Pacer;
use super::platform::{self, MenuCommand};
use super::renderers::Graphics;
use crate::Result;
use crate::driver::Driver;
use crate::drivers::{Drivers, View};
use crate::fonts::load_fonts;
use crate::host::choose_themes;
use crate::system::{FileDialogs, PasteQueue, SystemClipboard};

pub(super) struct Program {
    drivers: Drivers,
    /// A window that is hidden may have none.
    windows: Vec<OpenWindow>,
    graphics: Graphics,
    pastes: PasteQueue,
    dialogs: FileDialogs,
    started: Instant,
    /// Paces the views that have no real window.
    pacer: Pacer,
    woken: bool,
}

/// What a frame needs besides the [`Program`].
pub(super) struct Context<'a, 'view> {
    pub(super) event_loop: &'a ActiveEventLoop,
    pub(super) options: &'a Options,
    pub(super) proxy: &'a EventLoopProxy<UserEvent>,
    pub(super) view: &'a mut View<'view>,
}

impl Program {
    /// Makes the main window, but does not show it.
    pub(super) fn new(context: &Context) -> Result<Self> {
        let options = context.options;
        let fonts = load_fonts(Fonts::with_installed(waker(context.proxy)), &options.fonts)?;
        let mut tree = Tree::new(fonts, waker(context.proxy));
        tree.set_viewport(options.size, 1.0);
        tree.window.settings.clone_from(&options.settings);
        let clipboard = SystemClipboard::new(waker(context.proxy));
        choose_themes(&mut tree, options.themes.clone());
        tree.set_reduced_motion(options.reduced_motion);
        let mut drivers = Drivers::new(tree, options.tiles);
        drivers.set_clipboard(clipboard.clone());
        let now = Instant::now();
        let mut program = Self {
            drivers,
            windows: Vec::new(),
            graphics: Graphics::new(context.event_loop.owned_display_handle(), options.backend),
            pastes: PasteQueue::new(clipboard),
            dialogs: FileDialogs::new(waker(context.proxy)),
            started: now,
            pacer: Pacer::new(now),
            woken: false,
        };
        options.inspector.inspect(|attach| attach(&mut program.drivers));
        program.match_windows(context)?;
        Ok(program)
    }

    /// Starts the clock, and shows the first frame.
    pub(super) fn start(&mut self, context: &mut Context) -> Result<()> {
        self.started = Instant::now();
        self.frame(context)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.drivers.main().tree.window.closing
    }

    pub(super) fn receive(&mut self, event: UserEvent) {
        self.woken = true;
        self.dialogs.release_parents();
        if let UserEvent::Accessibility(event) = event
            && let Some((window, driver, _)) = self.find(event.window_id)
        {
            window.serve_screen_reader(event.window_event, driver);
        }
    }

    fn update(&mut self, now: Instant, view: &mut View) {
        self.drivers.update(now - self.started, view);
    }

    /// Closes and opens real windows to match the declared ones. Says whether the view has to hear of it.
    fn match_windows(&mut self, context: &Context) -> Result<bool> {
        let count = self.windows.len();
        self.windows
            .retain(|window| self.drivers.get_mut(window.id).is_some_and(|driver| window.keep(driver)));
        let mut changed = self.windows.len() != count;
        for driver in self.drivers.all_mut() {
            if driver.tree.window.settings.hidden
                || self.windows.iter().any(|window| window.id == driver.id())
            {
                continue;
            }
            changed = true;
            match OpenWindow::new(
                context.event_loop,
                context.options,
                context.proxy,
                &mut self.graphics,
                driver,
            ) {
                Ok(window) => self.windows.push(window),
                Err(error) if driver.id() == WindowId::MAIN => return Err(error),
                // The user's work in the other windows is worth more than this one.
                Err(error) => {
                    log::error!("{error}");
                    driver.tree.window.settings.hidden = true;
                    driver.push(InputEvent::CloseRequested);
                }
            }
        }
        Ok(changed)
    }

    /// Every window is brought up to date at once, so that none shows older state than another.
    fn frame(&mut self, context: &mut Context) -> Result<()> {
        let (_span, now) = (tracing::debug_span!("frame").entered(), Instant::now());
        self.woken = false;
        self.pacer.framed(now);
        self.update(now, context.view);
        if self.match_windows(context)? {
            self.update(now, context.view);
            // That run may have declared other windows again.
            self.woken = true;
        }
        for window in &mut self.windows {
            if let Some(driver) = self.drivers.get_mut(window.id) {
                window.draw(now, driver, &mut self.graphics)?;
            }
        }
        self.woken |= self.drivers.is_companion_behind();
        for (id, request) in self.drivers.take_file_requests() {
            let parent = self.windows.iter().find(|window| window.id == id).or(self.windows.first());
            self.dialogs.show(request, parent.map(OpenWindow::as_parent));
        }
        Ok(())
    }

    /// The real window that winit means, with its driver.
    fn find(
        &mut self,
        native: winit::window::WindowId,
    ) -> Option<(&mut OpenWindow, &mut Driver, &mut Graphics)> {
        let window = self.windows.iter_mut().find(|window| window.native().id() == native)?;
        let driver = self.drivers.get_mut(window.id)?;
        Some((window, driver, &mut self.graphics))
    }

    pub(super) fn handle(
        &mut self,
        native: winit::window::WindowId,
        event: WindowEvent,
        context: &mut Context,
    ) -> Result<()> {
        if let WindowEvent::ThemeChanged(theme) = event {
            self.set_prefers_dark(theme == Theme::Dark);
        }
        let urgent = self.find(native).and_then(|(window, driver, _)| window.handle(event, driver));
        self.collect_input(context);
        let Some(urgent) = urgent else { return Ok(()) };
        if urgent == Urgent::Frame {
            self.frame(context)?;
        }
        self.find(native).map_or(Ok(()), |(window, driver, graphics)| window.present(driver, graphics))
    }

    /// Passes the windows' new input on to their drivers, but for what has to wait for a paste.
    fn collect_input(&mut self, context: &mut Context) {
        while let Some((id, event)) =
            self.windows.iter_mut().find_map(|window| Some((window.id, window.take_input()?)))
        {
            if let Some(event) = self.pastes.admit(id, event) {
                self.deliver(id, event, context);
            }
        }
    }

    fn release_pastes(&mut self, context: &mut Context) {
        if !self.pastes.is_empty() {
            self.apply_input(context.view);
        }
        while let Some((id, event)) = self.pastes.release(&self.drivers) {
            self.deliver(id, event, context);
            self.apply_input(context.view);
        }
    }

    fn deliver(&mut self, id: WindowId, event: InputEvent, context: &mut Context) {
        let command = MenuCommand::for_key(&event, cfg!(target_os = "macos"));
        // Each window has its own queue, but the view has to get their input in the order that it came.
        if command.is_some() || self.drivers.all().iter().any(|other| other.id() != id && other.has_input()) {
            self.apply_input(context.view);
        }
        let Some(driver) = self.drivers.get_mut(id) else { return };
        driver.used_input = false;
        driver.push(event);
        let Some(command) = command else { return };
        self.apply_input(context.view);
        match command {
            _ if self.drivers.get_mut(id).is_some_and(|driver| driver.used_input) => {}
            MenuCommand::Quit => self.drivers.main_mut().push(InputEvent::CloseRequested),
            hide => platform::hide(context.event_loop, hide == MenuCommand::HideOthers),
        }
    }

    /// Runs the view for the queued input now. The next frame draws the result.
    fn apply_input(&mut self, view: &mut View) {
        if self.drivers.all().iter().any(Driver::has_input) {
            self.update(Instant::now(), view);
            self.windows.iter_mut().for_each(OpenWindow::want_frame);
            self.woken = true;
        }
    }

    pub(super) fn set_prefers_dark(&mut self, dark: bool) {
        self.drivers.main_mut().tree.set_prefers_dark(dark);
        self.woken = true;
    }

    /// When the next frame should be made, if one is needed.
    fn next_frame(&self) -> Option<Instant> {
        let for_each_driver = self.drivers.all().iter().filter_map(|driver| {
            match self.windows.iter().find(|window| window.id == driver.id()) {
                Some(window) => window.next_frame(driver, self.started, self.woken),
                None => {
                    let deadline =
                        if self.woken { Default::default() } else { driver.tree.next_deadline()? };
                    Some(self.started.checked_add(deadline)?.max(self.pacer.next_tick()))
                }
            }
        });
        for_each_driver.min()
    }

    /// Makes the frame that is due, if one is, and says how long to sleep.
    pub(super) fn before_sleep(&mut self, context: &mut Context) -> Result<ControlFlow> {
        self.for_each_window(|window, driver, _| {
            window.catch_up(driver);
            Ok(())
        })?;
        self.collect_input(context);
        self.release_pastes(context);
        if self.next_frame().is_some_and(|due| due <= Instant::now()) {
            self.frame(context)?;
            self.for_each_window(OpenWindow::offer_frame)?;
        }
        let reports = self.windows.iter().filter_map(OpenWindow::input_method_due).chain(self.pastes.due());
        Ok(reports.chain(self.next_frame()).min().map_or(ControlFlow::Wait, ControlFlow::WaitUntil))
    }

    fn for_each_window(
        &mut self,
        act: impl Fn(&mut OpenWindow, &mut Driver, &mut Graphics) -> Result<()>,
    ) -> Result<()> {
        self.windows.iter_mut().try_for_each(|window| {
            self.drivers.get_mut(window.id).map_or(Ok(()), |driver| act(window, driver, &mut self.graphics))
        })
    }
}
