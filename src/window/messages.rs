//! What the view's thread and the event loop's thread tell each other. Neither waits for an answer.

use accesskit::TreeUpdate;
use tilepane_core::desktop::{FrameAction, WindowFrame, WindowPlacement};
use tilepane_core::glam::{UVec2, Vec2};
use tilepane_core::host::{FileRequest, SystemSettings};
use tilepane_core::input::InputEvent;
use tilepane_core::route::Ticket;
use tilepane_core::style::Cursor;
use tilepane_core::text::Fonts;
use tilepane_core::tree::{WindowId, WindowSettings, Zoom};
use tilepane_render::RenderError;

use super::frame_theme::FrameTheme;
use super::ime::ImeUpdate;
use super::managed::Visibility;
use super::menus::SystemMenuEvent;
use super::placing::Standing;
use super::platform::WindowSystem;
use crate::native_menus::{Described, MenuEvent};
use crate::system::Display;
use crate::{Backend, Error};

/// To the event loop.
pub(super) enum Request {
    /// Has it look for news, from its connection or from one of its helper threads.
    Wake,
    /// From AccessKit's threads.
    ScreenReader(accesskit_winit::Event),
    /// Makes a hidden window. The answer is [`WindowReport::Opened`] or [`WindowReport::Gone`].
    Open(Opening),
    Window(WindowId, WindowRequest),
    Close(WindowId),
    FileDialog(WindowId, Box<FileRequest>),
    /// Hides the program on macOS, or the other programs.
    Hide {
        others: bool,
    },
    /// What the system's menu bar and tray are to show.
    Menus(Box<Described>),
    /// From those, on any thread.
    MenuEvent(SystemMenuEvent),
    Quit,
}

impl From<accesskit_winit::Event> for Request {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::ScreenReader(event)
    }
}

pub(super) struct Opening {
    pub(super) id: WindowId,
    pub(super) title: String,
    pub(super) placement: WindowPlacement,
    /// Whether that is to be fitted to the monitors.
    pub(super) is_placed: bool,
    pub(super) frame: WindowFrame,
    /// The window that it stays above.
    pub(super) owner: Option<WindowId>,
    pub(super) is_modal: bool,
    pub(super) fonts: Fonts,
}

pub(super) enum WindowRequest {
    Settings(Box<SettingsChange>),
    /// What differs between the two is changed.
    Place {
        old: Standing,
        new: Standing,
    },
    Frame(FrameAction),
    Cursor(Cursor),
    /// The factor that the window is now drawn with, for the positions of input.
    Zoom(f32),
    FrameTheme(FrameTheme),
    InputMethod(ImeUpdate),
    Describe(Box<TreeUpdate>),
    /// The window has dropped its back end, which failed for this reason or else was too small for it. The answer is
    /// [`WindowReport::Renderer`] or [`Report::Ended`].
    Renderer(Option<RenderError>),
}

/// Only what differs is passed on, so that it cannot undo what the user has done meanwhile.
pub(super) struct SettingsChange {
    pub(super) old: WindowSettings,
    pub(super) new: WindowSettings,
    /// The window's size, in the view's pixels at a zoom of 1.
    pub(super) size: Vec2,
    pub(super) zoom: Zoom,
    /// Whether the zoom has changed what the minimum size comes to.
    pub(super) is_rezoomed: bool,
}

/// From the event loop.
pub(super) enum Report {
    Input(WindowId, Input),
    Surface(WindowId, SurfaceReport),
    Window(WindowId, WindowReport),
    Settings(SystemSettings),
    Menu(MenuEvent),
    /// The connection to the window system, which comes first.
    Display(Display),
    /// No window can go on.
    Ended(Error),
}

pub(super) struct Input {
    pub(super) event: InputEvent,
    /// Present once the compositor has seen it, ahead of a late view.
    pub(super) ticket: Option<Ticket>,
}

impl From<InputEvent> for Input {
    fn from(event: InputEvent) -> Self {
        Self { event, ticket: None }
    }
}

impl std::borrow::Borrow<InputEvent> for Input {
    fn borrow(&self) -> &InputEvent {
        &self.event
    }
}

/// What concerns only presenting, so that the compositor's thread can act on it while the view is late.
#[derive(Clone, Copy)]
pub(super) enum SurfaceReport {
    /// The window system wants pixels: those that it lost, or the frame that was offered to it.
    Redraw,
    Visibility(Visibility),
    /// In millihertz.
    RefreshRate(Option<u32>),
}

pub(super) enum WindowReport {
    Opened(Box<Opened>),
    Renderer(Renderer),
    Resized(WindowSize),
    Fullscreen(bool),
    Placed(Standing),
    /// The input method does not know where the caret is. It is new, or was not told because of a key.
    CaretUnknown,
    ScreenReader(accesskit_winit::WindowEvent),
    /// There is no real window any more, and nothing more is reported of it.
    Gone(Gone),
}

pub(super) enum Gone {
    /// It could not be made.
    Refused(Error),
    /// By another program.
    Destroyed,
    /// Wayland cannot hide a window, so there it goes until it is shown.
    Withdrawn,
}

pub(super) struct Opened {
    pub(super) system: WindowSystem,
    pub(super) renderer: Renderer,
    pub(super) surface: Box<dyn Surface>,
    pub(super) size: WindowSize,
}

pub(super) struct Renderer {
    pub(super) kind: Backend,
    pub(super) backend: Box<dyn tilepane_render::Backend>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct WindowSize {
    pub(super) pixels: UVec2,
    pub(super) scale: f32,
}

impl WindowSize {
    pub(super) fn is_empty(self) -> bool {
        self.pixels.min_element() == 0
    }
}

/// What presenting needs of a window. Any thread may call it, and it never waits for the event loop.
pub(super) trait Surface: Send {
    /// Asks for a [`SurfaceReport::Redraw`] when the window system is ready for a frame.
    fn request_redraw(&self);
    /// The window's size at this moment, if a frame of another size would be stretched to it.
    fn stretches_to(&self) -> Option<WindowSize>;
    fn before_present(&self);
    fn after_present(&self, backend: Backend);
}
