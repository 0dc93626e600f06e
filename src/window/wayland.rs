//! Keeps the making of a Wayland window from hanging.
//!
//! Where the compositor draws no frames, as on GNOME, winit makes one. For its font, colours and buttons it runs
//! `gsettings`, `fc-match` and `dbus-send`, and waits without a limit, as for a bus that has stopped. If one of them
//! gives no answer, it uses its defaults.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

/// A program is ended when it has been seen at both ends of this time.
const PATIENCE: Duration = Duration::from_millis(250);

/// Runs `work`, and ends the programs that it starts if they take too long.
pub(super) fn with_brief_lookups<T>(work: impl FnOnce() -> T) -> T {
    let Ok(thread) = std::fs::canonicalize("/proc/thread-self") else { return work() };
    // These are the application's own.
    let earlier = children(&thread);
    let (working, done) = channel::<()>();
    std::thread::scope(|scope| {
        let watching = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut seen = Vec::new();
            while done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let mut running = children(&thread);
                running.retain(|child| !earlier.contains(child));
                running.iter().filter(|child| seen.contains(*child)).for_each(|&child| end(child));
                seen = running;
            }
        });
        if let Err(error) = watching {
            log::warn!("cannot limit the look-ups for a window's frame: {error}");
        }
        let _working = working;
        work()
    })
}

fn children(thread: &Path) -> Vec<Pid> {
    let list = std::fs::read_to_string(thread.join("children")).unwrap_or_default();
    list.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// With what it has started, as a wrapper script does, since that holds the pipe open too.
fn end(process: Pid) {
    let number = process.as_raw_nonzero();
    let started = children(&PathBuf::from(format!("/proc/{number}/task/{number}")));
    log::info!("a look-up for the window's frame takes too long, so process {number} is ended");
    // It may just have ended by itself.
    let _ = kill_process(process, Signal::KILL);
    started.into_iter().for_each(end);
}
