//! The thread that keeps copies and pastes in order. Each read has a thread besides, so that a stopped owner holds up
//! nothing else.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use tilepane_core::host::Board;

use super::content::{Content, Display, OtherKind, Outcome, Wanted};
#[cfg(not(all(unix, not(target_vendor = "apple"))))]
use super::desktop::{Reader, Writer};
#[cfg(all(unix, not(target_vendor = "apple")))]
use super::unix::{Reader, Writer};

/// How often a copy is tried while another program has the clipboard open, as it can on Windows.
const RETRY: Duration = Duration::from_millis(100);

pub(super) type Wake = Arc<dyn Fn() + Send + Sync>;

pub(super) enum Order {
    UseDisplay(Display),
    Write(Board, Content),
    Read(Board, Wanted, Sender<Option<Content>>),
}

/// Returns where to send orders, and a channel that closes when the thread has ended.
pub(super) fn start(wake: Wake, has_focus: Arc<AtomicBool>) -> (Sender<Order>, Receiver<()>) {
    let ((orders, inbox), (alive, ended)) = (channel(), channel());
    spawn(move || {
        serve(&inbox, Writer::new(has_focus), &wake);
        drop(alive);
    });
    (orders, ended)
}

fn spawn(work: impl FnOnce() + Send + 'static) {
    if let Err(error) = std::thread::Builder::new().name("clipboard".into()).spawn(work) {
        log::warn!("clipboard: {error}");
    }
}

fn serve(orders: &Receiver<Order>, mut writer: Writer, wake: &Wake) {
    // What the system did not take can still be pasted in this program, so a cut loses nothing.
    let (mut unsent, mut is_occupied) = ([None::<Content>, None], false);
    loop {
        let board = match orders.recv_timeout(if is_occupied { RETRY } else { Duration::MAX }) {
            Ok(Order::UseDisplay(display)) => {
                writer.use_display(display);
                continue;
            }
            Ok(Order::Write(board, content)) => {
                unsent[board as usize] = Some(content);
                board
            }
            Ok(Order::Read(board, wanted, reply)) => {
                let (reader, unsent, wake) = (writer.reader(), unsent[board as usize].clone(), wake.clone());
                spawn(move || {
                    let content =
                        if is_occupied { unsent } else { or_unsent(read(reader, board, wanted), unsent) };
                    if reply.send(content).is_ok() {
                        wake();
                    }
                });
                continue;
            }
            Err(RecvTimeoutError::Timeout) => Board::Clipboard,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let unsent = &mut unsent[board as usize];
        let outcome = unsent.as_ref().map_or(Ok(()), |content| writer.write(board, content));
        is_occupied = matches!(outcome, Err(arboard::Error::ClipboardOccupied));
        match outcome {
            Ok(()) => *unsent = None,
            // Nobody asked for a selection to be offered, and some compositors have no place for it.
            Err(_) if is_occupied || board == Board::Primary => {}
            Err(error) => log::warn!("cannot copy to other programs: {error}"),
        }
    }
}

fn read(reader: Reader, board: Board, wanted: Wanted) -> Outcome {
    match wanted {
        Wanted::Text => reader.text(board),
        Wanted::Image => reader.image(),
        Wanted::Either => match reader.text(board) {
            Ok(None) => reader.image(),
            Err(error) if error.is::<OtherKind>() => reader.image()?.map(Some).ok_or(error),
            text => text,
        },
    }
}

fn or_unsent(outcome: Outcome, unsent: Option<Content>) -> Option<Content> {
    match outcome {
        Ok(content) => content.or(unsent),
        Err(error) if error.is::<OtherKind>() => None,
        Err(error) => {
            log::warn!("cannot paste from other programs: {error}");
            unsent
        }
    }
}
