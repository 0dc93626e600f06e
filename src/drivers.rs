//! The drivers of all a program's windows, as the window, the harness and an embedded UI hold them.

use std::panic::Location;
use std::time::Duration;

use tilepane_core::host::{FileRequest, SharedClipboard};
use tilepane_core::input::{Clipboard, InputEvent};
use tilepane_core::tree::{Tree, WindowId};
use tilepane_render::TileSettings;

use crate::driver::{Driver, Listener};
use crate::host::Host;
pub(crate) use crate::host::View;
use crate::native_menus::MenuEvent;
use crate::update::{find, update};

const LONGEST_LOAD: Duration = Duration::from_secs(60);
/// Pictures that have come can bring others into view, but not this often in a row.
pub(crate) const MOST_ROUNDS_OF_LOADS: usize = 100;

/// A second program with windows of its own, which watches the first between its updates. The inspector is one.
pub(crate) trait Companion {
    /// Sees the program's windows as they were last drawn.
    fn before_update(&mut self, program: &mut [Driver], own: &mut [Driver], host: &mut Host);

    /// Sees each event of the program's, and its window as it is before that.
    fn before_event(&mut self, driver: &Driver, event: &InputEvent);

    /// Opens, updates or closes its own windows, once the program's have settled.
    fn after_update(&mut self, program: &mut [Driver], own: &mut Vec<Driver>, host: &mut Host, now: Duration);
}

pub(crate) struct Drivers {
    /// The program's, from the main window's on, and then the companion's. Hosts show them all alike.
    all: Vec<Driver>,
    /// How many are the companion's.
    companion_windows: usize,
    pub(crate) companion: Option<Box<dyn Companion>>,
    /// The call that was given the program's state and view.
    pub(crate) start: Option<&'static Location<'static>>,
    pub(crate) host: Host,
}

impl Drivers {
    /// Each driver starts with a back end that draws off screen, for the host to replace.
    pub(crate) fn new(main: Tree, tiles: TileSettings) -> Self {
        Self {
            all: vec![Driver::new(main, tiles)],
            companion_windows: 0,
            companion: None,
            start: None,
            host: Host::new(tiles),
        }
    }

    /// Replaces the clipboard, which starts as one that no other program sees.
    pub(crate) fn set_clipboard(&mut self, clipboard: impl Clipboard + 'static) {
        self.host.input.clipboard = SharedClipboard::new(clipboard);
    }

    /// Has menu bars hand their menus to the system, after an application menu of this name.
    pub(crate) fn use_native_menu_bar(&mut self, name: &str) {
        (self.host.menus.app_name, self.host.input.has_native_menu_bar) = (Some(name.into()), true);
        self.main_mut().tree.request_run();
    }

    /// Takes what the system's menus report for the next update, or gives the key press that it stands for.
    pub(crate) fn hear_menus(&mut self, event: MenuEvent) -> Option<(WindowId, InputEvent)> {
        self.host.menus.hear(event, &self.all)
    }

    /// The file dialogs to show, each with the window that asked.
    pub(crate) fn take_file_requests(&mut self) -> impl Iterator<Item = (WindowId, FileRequest)> {
        self.host.output.file_dialogs.drain(..).filter(|(_, request)| request.reply.is_wanted())
    }

    /// Whether a window has drawn a frame that the companion has yet to show.
    pub(crate) fn is_companion_behind(&self) -> bool {
        self.all.iter().any(|driver| driver.probe.has_news)
    }

    pub(crate) fn main(&self) -> &Driver {
        &self.all[0]
    }

    pub(crate) fn main_mut(&mut self) -> &mut Driver {
        &mut self.all[0]
    }

    pub(crate) fn all(&self) -> &[Driver] {
        &self.all
    }

    pub(crate) fn all_mut(&mut self) -> &mut [Driver] {
        &mut self.all
    }

    pub(crate) fn index_of(&self, id: WindowId) -> Option<usize> {
        self.all.iter().position(|driver| driver.id() == id)
    }

    pub(crate) fn get_mut(&mut self, id: WindowId) -> Option<&mut Driver> {
        find(&mut self.all, id)
    }

    /// Brings every tree up to the time `now`, and through the queued input one event at a time.
    pub(crate) fn update(&mut self, now: Duration, view: &mut View) {
        let Self { all, companion_windows, companion, host, .. } = self;
        let update = |all: &mut Vec<Driver>, host: &mut Host, view: &mut View, listener: &mut Listener| {
            update(all, host, now, view, listener);
            if host.menus.describe(all, &mut host.input.has_tray) {
                update(all, host, now, view, listener);
                host.menus.describe(all, &mut host.input.has_tray);
            }
        };
        let Some(companion) = companion else { return update(all, host, view, &mut |_, _| ()) };
        let mut own = all.split_off(all.len() - std::mem::take(companion_windows));
        companion.before_update(all, &mut own, host);
        update(all, host, view, &mut |driver, event| companion.before_event(driver, event));
        companion.after_update(all, &mut own, host, now);
        *companion_windows = own.len();
        all.append(&mut own);
    }

    /// Blocks until some window's work on other threads has ended. Says whether there was any.
    pub(crate) fn wait_for_loads(&self) -> bool {
        self.all.iter().any(|driver| driver.tree.wait_for_loads(LONGEST_LOAD))
    }
}
