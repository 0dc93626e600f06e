//! Whether the input method's program answers. Xlib waits for it without a limit whenever it is told something.

use std::error::Error;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{Atom, ConnectionExt, CreateWindowAux, WindowClass};
use x11rb::rust_connection::RustConnection;

/// How long it may take before it counts as silent. From then on nothing waits for it.
const PATIENCE: Duration = Duration::from_millis(300);

pub(crate) struct InputServer {
    connection: RustConnection,
    window: u32,
    /// The selection that it owns, and what every such program can be asked for.
    selection: Atom,
    locales: Atom,
    is_silent: bool,
}

impl InputServer {
    /// The one that Xlib uses, if any.
    pub(crate) fn find() -> Option<Self> {
        let modifiers = std::env::var("XMODIFIERS").ok()?;
        let name = modifiers.split('@').find_map(|modifier| modifier.strip_prefix("im="))?;
        Self::new(name).inspect_err(|error| log::warn!("cannot watch the input method: {error}")).ok()
    }

    fn new(name: &str) -> Result<Self, Box<dyn Error>> {
        let (connection, screen) = RustConnection::connect(None)?;
        let (window, root) = (connection.generate_id()?, connection.setup().roots[screen].root);
        let plain = CreateWindowAux::new();
        connection.create_window(0, window, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)?;
        let selection = connection.intern_atom(false, format!("@server={name}").as_bytes())?.reply()?.atom;
        let locales = connection.intern_atom(false, b"LOCALES")?.reply()?.atom;
        Ok(Self { connection, window, selection, locales, is_silent: false })
    }

    /// Also true if it is not running, since the X server then answers in its place.
    pub(crate) fn answers(&mut self) -> bool {
        self.is_silent = !self.ask().unwrap_or(true);
        !self.is_silent
    }

    fn ask(&self) -> Result<bool, Box<dyn Error>> {
        let Self { connection, window, selection, locales, is_silent } = self;
        let has_answered_late = self.take_answers()?;
        let patience = if *is_silent && !has_answered_late { Duration::ZERO } else { PATIENCE };
        connection.convert_selection(*window, *selection, *locales, *locales, x11rb::CURRENT_TIME)?;
        connection.flush()?;
        let asked = Instant::now();
        while !self.take_answers()? {
            if asked.elapsed() >= patience {
                return Ok(false);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        Ok(true)
    }

    fn take_answers(&self) -> Result<bool, Box<dyn Error>> {
        let mut any = false;
        while let Some(event) = self.connection.poll_for_event()? {
            any |= matches!(event, Event::SelectionNotify(_));
        }
        Ok(any)
    }
}
