//! Waits for the program that owns the clipboard on X11.
//!
//! After some seconds without an answer, arboard asks for the next format, and then takes each late answer for a
//! refusal. It goes with its last request still open, and the error that follows ends an owner such as `xclip`.

use std::error::Error;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, WindowClass, WindowWrapper};

const PAUSE: Duration = Duration::from_millis(1);

/// Whether the owner stays silent for all of `patience`. Where there is no X server to ask, it does not.
pub(super) fn is_silent(patience: Duration) -> bool {
    // A connection could start Xwayland for nothing.
    std::env::var_os("WAYLAND_DISPLAY").is_none() && ask(patience).is_ok_and(|has_answered| !has_answered)
}

/// Asks for the list of formats, which costs the owner nothing.
fn ask(patience: Duration) -> Result<bool, Box<dyn Error>> {
    let (started, (connection, screen)) = (Instant::now(), x11rb::connect(None)?);
    let (root, class) = (connection.setup().roots[screen].root, WindowClass::INPUT_ONLY);
    let window =
        WindowWrapper::create_window(&connection, 0, root, 0, 0, 1, 1, 0, class, 0, &Default::default())?;
    let clipboard = connection.intern_atom(false, b"CLIPBOARD")?.reply()?.atom;
    let targets = connection.intern_atom(false, b"TARGETS")?.reply()?.atom;
    let owner = || connection.get_selection_owner(clipboard)?.reply().map(|reply| reply.owner);
    let asked = owner()?;
    connection.convert_selection(window.window(), clipboard, targets, targets, x11rb::CURRENT_TIME)?;
    while started.elapsed() < patience {
        if owner()? != asked || matches!(connection.poll_for_event()?, Some(Event::SelectionNotify(_))) {
            return Ok(true);
        }
        std::thread::sleep(PAUSE);
    }
    Ok(false)
}
