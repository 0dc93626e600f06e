//! What an X11 window manager says of a window. winit reports neither minimising nor full screen, and knows only of
//! the full screen that it asked for. Its own questions about a window's place panic if the window has just gone.

use std::error::Error;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use tilepane_core::glam::{IVec2, UVec2};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask, MapState, PropMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::window::managed::ManagedState;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_FRAME_EXTENTS,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_HIDDEN,
        _NET_WM_STATE_MAXIMIZED_HORZ,
        _NET_WM_STATE_MAXIMIZED_VERT,
        _NET_WM_STATE_MODAL,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DIALOG,
    }
}

pub(crate) struct WindowManager {
    link: Arc<Link>,
    news: Receiver<ManagedState>,
}

/// A connection of its own, since winit keeps the events of its one to itself.
struct Link {
    connection: RustConnection,
    atoms: Atoms,
    root: u32,
    window: u32,
}

impl WindowManager {
    /// Listens until the window is destroyed, on a thread that calls `wake` when there is news. `None` on Wayland.
    pub(crate) fn watch(window: &Window, wake: impl Fn() + Send + 'static) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let start = || -> Result<_, Box<dyn Error>> {
            let link = Arc::new(Link::new(u32::try_from(handle.window)?)?);
            let ((sender, news), listener) = (channel(), link.clone());
            std::thread::Builder::new().name("window manager".into()).spawn(move || {
                // An error means that the window or the server has gone.
                let _ = listener.listen(|state| _ = sender.send(state).map(|()| wake()));
            })?;
            Ok(Self { link, news })
        };
        start().inspect_err(|error| log::warn!("cannot follow the window manager: {error}")).ok()
    }

    /// The oldest change that has not been taken yet.
    pub(crate) fn change(&self) -> Option<ManagedState> {
        self.news.try_recv().ok()
    }

    /// Ties a window that has yet to be shown to its owner. It waits, since the window is shown on another connection.
    pub(crate) fn set_owner(&self, owner: &Self, is_modal: bool) {
        let Link { connection, atoms, window, .. } = &*self.link;
        let set = |name: u32, kind: AtomEnum, value: u32| -> Result<(), Box<dyn Error>> {
            Ok(connection.change_property32(PropMode::REPLACE, *window, name, kind, &[value])?.check()?)
        };
        let mut told = set(AtomEnum::WM_TRANSIENT_FOR.into(), AtomEnum::WINDOW, owner.link.window);
        if is_modal {
            told = told
                .and(set(atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, atoms._NET_WM_WINDOW_TYPE_DIALOG))
                .and(set(atoms._NET_WM_STATE, AtomEnum::ATOM, atoms._NET_WM_STATE_MODAL));
        }
        if let Err(error) = told {
            log::warn!("cannot give a window its owner: {error}");
        }
    }

    pub(crate) fn request_fullscreen(&self, fullscreen: bool) {
        const FROM_APPLICATION: u32 = 1;
        let Link { connection, atoms, root, window } = &*self.link;
        let request = [fullscreen.into(), atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, *window, atoms._NET_WM_STATE, request);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let sent = connection.send_event(false, *root, to_manager, message).and_then(|_| connection.flush());
        if let Err(error) = sent {
            log::warn!("cannot reach the window manager: {error}");
        }
    }
}

impl Link {
    fn new(window: u32) -> Result<Self, Box<dyn Error>> {
        let (connection, screen) = RustConnection::connect(None)?;
        let events = EventMask::PROPERTY_CHANGE | EventMask::STRUCTURE_NOTIFY;
        connection.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))?;
        let (atoms, root) = (Atoms::new(&connection)?.reply()?, connection.setup().roots[screen].root);
        Ok(Self { connection, atoms, root, window })
    }

    fn listen(&self, report: impl Fn(ManagedState)) -> Result<(), Box<dyn Error>> {
        let Self { connection, atoms, .. } = self;
        let watched = [atoms._NET_WM_STATE, atoms._NET_FRAME_EXTENTS];
        let mut last = ManagedState::default();
        loop {
            match connection.wait_for_event()? {
                Event::DestroyNotify(_) => return Ok(()),
                Event::PropertyNotify(change) if watched.contains(&change.atom) => {}
                Event::ConfigureNotify(_) | Event::MapNotify(_) | Event::UnmapNotify(_) => {}
                _ => continue,
            }
            let state = self.look()?;
            if std::mem::replace(&mut last, state) != state {
                report(state);
            }
        }
    }

    fn look(&self) -> Result<ManagedState, Box<dyn Error>> {
        let Self { connection, atoms, root, window } = self;
        let ask = |name| connection.get_property(false, *window, name, AtomEnum::ANY, 0, 1024);
        let (geometry, corner) =
            (connection.get_geometry(*window)?, connection.translate_coordinates(*window, *root, 0, 0)?);
        let (extents, list) = (ask(atoms._NET_FRAME_EXTENTS)?, ask(atoms._NET_WM_STATE)?);
        let is_mapped = connection.get_window_attributes(*window)?.reply()?.map_state == MapState::VIEWABLE;
        let (geometry, corner, extents, list) =
            (geometry.reply()?, corner.reply()?, extents.reply()?, list.reply()?);
        let has = |wanted| list.value32().into_iter().flatten().any(|atom| atom == wanted);
        // Left, right, top and bottom.
        let extent = |side| {
            extents.value32().and_then(|mut all| all.nth(side)).map_or(0, |width| i32::from(width as u16))
        };
        Ok(ManagedState {
            is_minimized: has(atoms._NET_WM_STATE_HIDDEN),
            is_fullscreen: has(atoms._NET_WM_STATE_FULLSCREEN),
            is_maximized: has(atoms._NET_WM_STATE_MAXIMIZED_HORZ) && has(atoms._NET_WM_STATE_MAXIMIZED_VERT),
            is_mapped,
            position: IVec2::new(i32::from(corner.dst_x) - extent(0), i32::from(corner.dst_y) - extent(2)),
            pixels: UVec2::new(geometry.width.into(), geometry.height.into()),
        })
    }
}
