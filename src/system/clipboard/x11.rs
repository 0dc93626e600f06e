//! Reads a selection of X11 as bytes, with the ICCCM's incremental transfers.
//!
//! arboard would give up on an owner that pauses for 10 ms between two parts. After some seconds without an answer it
//! goes with its request still open, and the error that follows ends an owner such as `xclip`.

use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tilepane_core::host::Board;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt, CreateWindowAux, EventMask, GetPropertyReply, Property, Window,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;

use super::content::{Failure, LONGEST_READ};

/// The formats of text, from the best. The last is Latin-1.
pub(super) const TEXT: [&str; 4] = ["UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "STRING"];
/// How often a wait looks whether the owner has gone, of which there is no event.
const LOOK: Duration = Duration::from_millis(50);

pub(super) enum Offer {
    /// Text is in UTF-8.
    Bytes(Vec<u8>),
    /// This program is the owner.
    Own,
    Nothing,
}

struct Transfer {
    connection: RustConnection,
    window: Window,
    selection: Atom,
    owner: Window,
    started: Instant,
}

pub(super) fn owner(board: Board) -> Result<Window, Failure> {
    Ok(Transfer::open(board)?.owner)
}

/// Reads the first of `targets` that the owner has, unless that is `own_window`.
pub(super) fn read(
    board: Board,
    targets: &[&str],
    own_window: Option<Window>,
    most_bytes: usize,
) -> Result<Offer, Failure> {
    let transfer = Transfer::open(board)?;
    match transfer.read(targets, own_window, most_bytes) {
        // As when a clipboard manager takes over.
        Err(_) if transfer.current_owner()? != transfer.owner => {
            Transfer::open(board)?.read(targets, own_window, most_bytes)
        }
        outcome => outcome,
    }
}

impl Transfer {
    fn open(board: Board) -> Result<Self, Failure> {
        let (connection, screen) = RustConnection::connect(None)?;
        let (window, root) = (connection.generate_id()?, connection.setup().roots[screen].root);
        let events = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        connection.create_window(0, window, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &events)?;
        let mut transfer = Self { connection, window, selection: 0, owner: 0, started: Instant::now() };
        transfer.selection = transfer.atom(if board == Board::Primary { "PRIMARY" } else { "CLIPBOARD" })?;
        transfer.owner = transfer.current_owner()?;
        Ok(transfer)
    }

    fn read(
        &self,
        targets: &[&str],
        own_window: Option<Window>,
        most_bytes: usize,
    ) -> Result<Offer, Failure> {
        match self.owner {
            x11rb::NONE => return Ok(Offer::Nothing),
            owner if Some(owner) == own_window => return Ok(Offer::Own),
            _ => {}
        }
        // Some owners give what they have whatever is asked for, so the list is heeded if there is one.
        let list = self.convert(self.atom("TARGETS")?, most_bytes)?;
        let offered: Option<Vec<Atom>> = list.and_then(|list| Some(list.value32()?.collect()));
        for target in targets {
            let target = self.atom(target)?;
            if offered.as_ref().is_none_or(|offered| offered.contains(&target))
                && let Some(reply) = self.convert(target, most_bytes)?
            {
                let is_latin = reply.type_ == Atom::from(AtomEnum::STRING);
                let bytes = if is_latin {
                    reply.value.into_iter().map(char::from).collect::<String>().into()
                } else {
                    reply.value
                };
                return Ok(Offer::Bytes(bytes));
            }
        }
        Ok(Offer::Nothing)
    }

    fn atom(&self, name: &str) -> Result<Atom, Failure> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    fn current_owner(&self) -> Result<Window, Failure> {
        Ok(self.connection.get_selection_owner(self.selection)?.reply()?.owner)
    }

    /// The content in one format, which is passed in the property of the same name. `None` if the owner refuses.
    fn convert(&self, target: Atom, most_bytes: usize) -> Result<Option<GetPropertyReply>, Failure> {
        self.connection.convert_selection(
            self.window,
            self.selection,
            target,
            target,
            x11rb::CURRENT_TIME,
        )?;
        let property =
            self.wait(|event| if let Event::SelectionNotify(it) = event { Some(it.property) } else { None })?;
        if property == x11rb::NONE {
            return Ok(None);
        }
        // Deleting the property is what asks for the next part.
        let take = || {
            self.connection.get_property(true, self.window, property, AtomEnum::ANY, 0, u32::MAX / 4)?.reply()
        };
        let first = take()?;
        if first.type_ != self.atom("INCR")? {
            return Ok(Some(first));
        }
        let mut value = Vec::new();
        while value.len() < most_bytes {
            self.wait(|event| match event {
                Event::PropertyNotify(it) if (it.atom, it.state) == (property, Property::NEW_VALUE) => {
                    Some(())
                }
                _ => None,
            })?;
            let part = take()?;
            if part.value.is_empty() {
                return Ok(Some(GetPropertyReply { value, ..part }));
            }
            value.extend(part.value);
        }
        Err("it is too large".into())
    }

    fn wait<T>(&self, wanted: impl Fn(Event) -> Option<T>) -> Result<T, Failure> {
        while self.started.elapsed() < LONGEST_READ {
            // The round trip also brings in the last answer of an owner that has gone.
            let has_gone = self.current_owner()? != self.owner;
            while let Some(event) = self.connection.poll_for_event()? {
                if let Some(found) = wanted(event) {
                    return Ok(found);
                }
            }
            if has_gone {
                return Err("its owner has gone".into());
            }
            // A signal only ends the wait early.
            let _ = poll(
                &mut [PollFd::new(self.connection.stream(), PollFlags::IN)],
                Some(&Timespec::try_from(LOOK)?),
            );
        }
        Err("its owner does not answer".into())
    }
}
