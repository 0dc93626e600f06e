//! What a view and its host tell each other about a window, and how one window belongs to another.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec2;

use super::preferences::Preferences;
use super::{NodeId, Reads, Tree};
use crate::Image;
use crate::desktop::{FrameAction, WindowFrame, WindowPlacement, WindowRelation};

/// Names a window for as long as it is declared. Later windows compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WindowId(u64);

impl WindowId {
    /// The window that the view starts in.
    pub const MAIN: Self = Self(0);
}

/// What the view asks of the window system. The host passes on what changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WindowSettings {
    /// What the window is called.
    pub title: String,
    /// Its picture in the title bar and the task bar.
    pub icon: Option<Image>,
    /// The least that the user can shrink it to, in logical pixels.
    pub min_size: Vec2,
    /// Whether it fills its monitor.
    pub fullscreen: bool,
    /// Whether it is kept off the screen.
    pub hidden: bool,
    /// Who draws its title bar.
    pub frame: WindowFrame,
    /// Whether the user is kept from resizing and maximising it.
    pub fixed_size: bool,
    /// How it is tied to the window that declares it.
    pub relation: WindowRelation,
    /// How often the view has asked to bring it to the front.
    pub raises: u32,
}

impl WindowSettings {
    /// Asks for the window to come to the front.
    pub fn raise(&mut self) {
        self.raises = self.raises.wrapping_add(1);
    }
}

/// What the view and the host tell each other about the window.
#[derive(Clone, Debug, Default)]
pub struct WindowState {
    /// Which window it is.
    pub id: WindowId,
    /// The window and the node that declare it. The main window has none.
    pub owner: Option<(WindowId, NodeId)>,
    /// What the view asks for.
    pub settings: WindowSettings,
    /// The size in logical pixels.
    pub size: Vec2,
    /// Device pixels to the logical pixel.
    pub scale: f32,
    /// Whether the window has the keyboard.
    pub focused: bool,
    /// Where it is, as the system last said or the view has since asked. Full screen is among the settings.
    placement: WindowPlacement,
    /// Whether the program has chosen its placement, which then has to be fitted to the monitors.
    pub is_placed: bool,
    minimized: bool,
    /// Whether the system's own buttons lie over the top left corner, as on macOS.
    has_traffic_lights: bool,
    /// What the view has asked of the window system's frame, until the host takes it.
    pub frame_action: Option<FrameAction>,
    /// Whether the view wants the window asked to close, until the host does so.
    pub asks_to_close: bool,
    /// Whether the request to close is the system's Quit, which the tray must not hold up.
    pub is_quitting: bool,
    /// Whether a modal window keeps input from it.
    pub is_blocked: bool,
    /// Whether the window is to close after this frame.
    pub closing: bool,
    /// Whether to flash damage and outline layers and tiles.
    pub show_damage: bool,
    /// Whether it is shown among a host's own things, so that Tab leaves it rather than going round.
    pub is_embedded: bool,
    /// Whether the host wants the keys that the window has no shortcut for. See [`Tree::passed_key`].
    pub passes_keys: bool,
    /// How deep the node that declares it lies. Its code runs on the stack of that node's.
    pub(super) outer_depth: u16,
    /// Whether transitions and scrolling end at once.
    pub reduced_motion: bool,
    pub(super) preferences: Preferences,
    pub(crate) close_requested: bool,
    /// Whether the view refused the last request to close.
    pub kept_open: bool,
    pub(crate) hovered_files: Vec<PathBuf>,
    pub(crate) dropped_files: Vec<PathBuf>,
}

impl WindowState {
    pub(super) fn new() -> Self {
        Self { scale: 1.0, focused: true, ..Self::default() }
    }

    /// Where the window is.
    pub fn placement(&self) -> WindowPlacement {
        let size = if self.is_embedded { self.size } else { self.placement.size };
        WindowPlacement { size, fullscreen: self.settings.fullscreen, ..self.placement }
    }

    /// Whether it is minimised.
    pub fn is_minimized(&self) -> bool {
        self.minimized
    }

    /// Whether the system's own buttons lie over its top left corner.
    pub fn has_traffic_lights(&self) -> bool {
        self.has_traffic_lights && self.settings.frame == WindowFrame::Custom && !self.settings.fullscreen
    }
}

impl Tree {
    /// An empty tree for the window that `node` declares, with this one's fonts, clock and waker.
    pub(crate) fn new_window(&self, node: NodeId, size: Vec2) -> Self {
        let outer_depth = self.window.outer_depth + self.nodes[node].depth;
        let mut tree = self.new_independent_window(size);
        self.next_zoom().into_iter().for_each(|zoom| tree.open_with_zoom(zoom));
        tree.window.outer_depth = outer_depth;
        tree.clock.join(&self.clock);
        tree.set_pseudo_language(self.has_pseudo_language());
        tree.window.owner = Some((self.window.id, node));
        tree
    }

    /// An empty tree for a window that has a view of its own, with this one's fonts.
    pub fn new_independent_window(&self, size: Vec2) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let mut tree = Self::new(self.fonts.clone(), || ());
        tree.set_viewport(size, self.system_viewport().1);
        tree.window.id = WindowId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        tree.window.settings.icon.clone_from(&self.window.settings.icon);
        tree.window.focused = false;
        tree.window.placement.size = size;
        tree.window.has_traffic_lights = self.window.has_traffic_lights;
        tree
    }

    /// Whether the last run of this window's code declared `window`.
    pub fn declares(&self, window: &WindowState) -> bool {
        window.owner.is_some_and(|(owner, node)| owner == self.window.id && self.is_present(node))
    }

    /// Notes that the window has entered or left full screen.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if std::mem::replace(&mut self.window.settings.fullscreen, fullscreen) != fullscreen {
            self.notify(Reads::WINDOW_MODE | Reads::PLACEMENT);
        }
    }

    /// Notes where the window is, or is to be.
    pub fn set_placement(&mut self, placement: WindowPlacement) {
        self.set_fullscreen(placement.fullscreen);
        let old = self.window.placement();
        self.window.placement = placement;
        if old.maximized != placement.maximized {
            self.notify(Reads::WINDOW_MODE);
        }
        if old != placement {
            self.notify(Reads::PLACEMENT);
        }
    }

    /// Asks for the window to be put there, as far as the monitors allow.
    pub fn place_window(&mut self, placement: WindowPlacement) {
        (self.window.is_placed, self.zooming.fixed_size) = (true, None);
        self.set_placement(placement.with_usable_size());
    }

    /// Notes that the window has been minimised or restored.
    pub fn set_minimized(&mut self, minimized: bool) {
        if std::mem::replace(&mut self.window.minimized, minimized) != minimized {
            self.notify(Reads::WINDOW_MODE);
        }
    }

    /// Says whether the system keeps its own buttons on a custom frame.
    pub fn set_traffic_lights(&mut self, on: bool) {
        if std::mem::replace(&mut self.window.has_traffic_lights, on) != on {
            self.notify(Reads::WINDOW_MODE);
        }
    }

    /// Has the view hear a request to close, without closing if it agrees. Its answer is
    /// [`kept_open`](WindowState::kept_open).
    pub fn ask_about_closing(&mut self) {
        self.notify(Reads::CLOSE_REQUEST);
        (self.window.close_requested, self.window.kept_open) = (self.wants_run(), false);
    }

    pub(crate) fn request_close(&mut self) {
        self.window.closing = true;
        self.ask_about_closing();
        // Only the code that declares a window can close it.
        if self.window.owner.is_some() {
            self.request_run();
        }
    }

    pub(crate) fn hover_files(&mut self, paths: Vec<PathBuf>) {
        if self.window.hovered_files != paths {
            self.window.hovered_files = paths;
            self.notify(Reads::FILES);
        }
    }

    pub(crate) fn drop_files(&mut self, paths: Vec<PathBuf>) {
        self.window.hovered_files.clear();
        self.notify(Reads::FILES);
        // If no code reads them now, they are dropped: a later run would take them for new.
        if self.wants_run() {
            self.window.dropped_files = paths;
        }
    }
}
