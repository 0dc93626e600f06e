//! The harness as the rest of the desktop: its windows, its light or dark setting, and its files.

use std::path::PathBuf;

use tilepane_core::Image;
use tilepane_core::desktop::{Monitor, WindowFrame, WindowPlacement, WindowRelation};
use tilepane_core::glam::Vec2;
use tilepane_core::host::FileRequest;
use tilepane_core::input::{Clipboard, InputEvent};
use tilepane_core::tree::WindowId;
use tilepane_widgets::FileDialog;

use super::harness::Harness;
use super::trace::Detail;

/// What the window system would know of a window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowInfo {
    /// What it is called.
    pub title: String,
    /// Its picture.
    pub icon: Option<Image>,
    /// Its size in logical pixels, which the zoom does not change.
    pub size: Vec2,
    /// The least that it can be resized to.
    pub min_size: Vec2,
    /// Device pixels to the logical pixel.
    pub scale: f32,
    /// How much larger than usual the whole UI is.
    pub zoom: f32,
    /// Whether it fills its monitor. In the harness its size stays.
    pub is_fullscreen: bool,
    /// Whether it is shown.
    pub is_visible: bool,
    /// Where it is on the harness's [monitors](Harness::monitors).
    pub placement: WindowPlacement,
    /// Whether it is minimised.
    pub is_minimized: bool,
    /// Whether the user can resize it.
    pub is_resizable: bool,
    /// Who draws its title bar.
    pub frame: WindowFrame,
    /// How it is tied to the window that declares it.
    pub relation: WindowRelation,
    /// Whether a modal window keeps input from it.
    pub is_blocked: bool,
    /// How often it has asked to come to the front.
    pub raises: u32,
    /// Where the last click asked for the system's menu.
    pub menu: Option<Vec2>,
}

fn owned(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Vec<PathBuf> {
    paths.into_iter().map(Into::into).collect()
}

impl<S> Harness<'_, S> {
    /// The titles of the open windows, in the order that they opened. The main one's is empty until the view sets it.
    pub fn windows(&self) -> Vec<String> {
        self.session().drivers.all().iter().map(|driver| driver.tree.window.settings.title.clone()).collect()
    }

    /// The window that the harness acts on.
    pub fn window(&self) -> WindowInfo {
        let tree = &self.session().driver().tree;
        let (settings, (size, scale), zoom) =
            (tree.window.settings.clone(), tree.system_viewport(), tree.zoom().factor);
        WindowInfo {
            title: settings.title,
            icon: settings.icon,
            size,
            min_size: self.session().manager.least_size(tree),
            scale,
            zoom,
            is_fullscreen: settings.fullscreen,
            is_visible: !settings.hidden,
            placement: tree.window.placement(),
            is_minimized: tree.window.is_minimized(),
            is_resizable: !settings.fixed_size,
            frame: settings.frame,
            relation: settings.relation,
            is_blocked: tree.window.is_blocked,
            raises: settings.raises,
            menu: self.session().manager.menu,
        }
    }

    /// Sets the monitors that windows are fitted to and maximised on. By default there is one of 1920 by 1080 logical
    /// pixels, and windows open at (100, 100).
    #[must_use]
    pub fn monitors(mut self, monitors: impl IntoIterator<Item = Monitor>) -> Self {
        self.unsettle().manager.monitors = Some(monitors.into_iter().collect());
        self
    }

    /// Sets where the main window opens, as [`App::placement`](crate::App::placement) does.
    #[must_use]
    pub fn placement(mut self, placement: WindowPlacement) -> Self {
        self.unsettle().open_at(placement);
        self
    }

    /// Sets who draws the main window's title bar.
    #[must_use]
    pub fn frame(mut self, frame: WindowFrame) -> Self {
        self.unsettle().drivers.main_mut().tree.window.settings.frame = frame;
        self
    }

    /// Gives custom frames macOS's own buttons. Without this they have none, on any system.
    #[must_use]
    pub fn with_traffic_lights(mut self) -> Self {
        self.unsettle().drivers.main_mut().tree.set_traffic_lights(true);
        self
    }

    /// Moves, resizes or maximises the window as the user can by the system's own means, even off the screen.
    #[track_caller]
    pub fn place_window(&mut self, placement: WindowPlacement) {
        let session = self.act("Place the window", Detail::None);
        let (manager, tree) = session.managed();
        manager.put(tree, placement);
        session.send([]);
    }

    /// Minimises the window by the system's own means, or brings it back.
    #[track_caller]
    pub fn set_minimized(&mut self, minimized: bool) {
        let session =
            self.act(if minimized { "Minimise the window" } else { "Restore the window" }, Detail::None);
        session.driver_mut().tree.set_minimized(minimized);
        session.send([]);
    }

    /// Gives the window with this title the keyboard. Input, queries, pictures and counts are then that window's,
    /// until it closes and they are the main one's again.
    ///
    /// # Panics
    /// If no window has the title, or several have.
    #[track_caller]
    pub fn switch_to(&mut self, title: &str) {
        let titled = self.caught_up().drivers.all().iter().filter(|d| d.tree.window.settings.title == title);
        let found: Vec<WindowId> = titled.map(|driver| driver.id()).collect();
        let [id] = found[..] else {
            panic!("{} windows are called {title:?}. The open ones are {:?}", found.len(), self.windows());
        };
        self.act("Switch to the window {}", Detail::name(title)).switch_to(id);
    }

    /// [Switches](Self::switch_to) to the window at this place in [`windows`](Self::windows). The main one is 0.
    ///
    /// # Panics
    /// If there are not that many.
    #[track_caller]
    pub fn switch_to_nth(&mut self, index: usize) {
        let Some(id) = self.caught_up().drivers.all().get(index).map(|driver| driver.id()) else {
            panic!("there is no window {index}. The open ones are {:?}", self.windows());
        };
        self.act("Switch to window {}", Detail::Number(index as f32)).switch_to(id);
    }

    /// Asks the window to close, as its close button does.
    #[track_caller]
    pub fn request_close(&mut self) {
        self.act("Ask the window to close", Detail::None).send([InputEvent::CloseRequested]);
    }

    /// Whether the main window would have closed, and so ended the program.
    pub fn is_closed(&self) -> bool {
        self.session().drivers.main().tree.window.closing
    }

    /// Changes the system's light or dark setting. It starts as light, whatever the machine's is.
    #[track_caller]
    pub fn set_system_dark(&mut self, dark: bool) {
        self.change_system_settings(|settings| settings.dark = dark);
    }

    /// Changes the system's settings. They start as the default, whatever the machine's are.
    ///
    /// ```
    /// # use tilepane::{prelude::*, testing::Harness};
    /// let mut app = Harness::new(false, |is_still, ui| *is_still = ui.reduced_motion());
    /// app.change_system_settings(|settings| settings.reduced_motion = true);
    /// assert!(app.state());
    /// ```
    #[track_caller]
    pub fn change_system_settings(&mut self, change: impl FnOnce(&mut crate::SystemSettings)) {
        let tree = &mut self.unsettle_for("Change the system's settings").drivers.main_mut().tree;
        let mut settings = tree.system_settings();
        change(&mut settings);
        tree.set_system_settings(settings);
    }

    /// The picture on the harness's own [clipboard](Self::clipboard).
    pub fn clipboard_image(&mut self) -> Option<Image> {
        self.session_mut().drivers.host.input.clipboard.image()
    }

    /// Puts a picture on that clipboard, in place of any text.
    pub fn set_clipboard_image(&mut self, image: &Image) {
        self.session_mut().drivers.host.input.clipboard.set_image(image);
    }

    /// Drags files over the window. With none, the drag leaves it.
    #[track_caller]
    pub fn hover_files(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.act("Drag files over the window", Detail::None).send([InputEvent::FilesHovered(owned(paths))]);
    }

    /// Drops files on the window. They need not exist.
    #[track_caller]
    pub fn drop_files(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.act("Drop files on the window", Detail::None).send([InputEvent::FilesDropped(owned(paths))]);
    }

    /// The oldest file dialog that the view is waiting for, in any window. The harness never shows a real one.
    pub fn file_dialog(&self) -> Option<&FileDialog> {
        let mut dialogs = self.session().file_dialogs.iter();
        dialogs.find(|(_, request)| request.reply.is_wanted()).map(|(dialog, _)| dialog)
    }

    /// Chooses these paths in that [dialog](Self::file_dialog).
    ///
    /// # Panics
    /// If none is open.
    #[track_caller]
    pub fn choose_files(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.end_file_dialog(|request| request.answer(owned(paths)));
    }

    #[track_caller]
    fn end_file_dialog(&mut self, end: impl FnOnce(FileRequest)) {
        let session = self.act("Answer the file dialog", Detail::None);
        let requests = &mut session.file_dialogs;
        requests.retain(|(_, request)| request.reply.is_wanted());
        assert!(
            !requests.is_empty(),
            "no file dialog is open. Does the view keep the task that it returned?"
        );
        end(requests.remove(0).1);
        session.send([]);
    }

    /// Has that [dialog](Self::file_dialog) fail for this cause, as it does on a system that cannot show one.
    ///
    /// # Panics
    /// If none is open.
    #[track_caller]
    pub fn fail_file_dialog(&mut self, cause: &str) {
        self.end_file_dialog(|request| request.fail(cause));
    }

    /// Cancels that [dialog](Self::file_dialog).
    ///
    /// # Panics
    /// If none is open.
    #[track_caller]
    pub fn cancel_file_dialog(&mut self) {
        self.choose_files(Vec::<PathBuf>::new());
    }
}
