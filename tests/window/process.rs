//! Starting programs, and waiting for things.

use std::fmt::Debug;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

static GALLERY: LazyLock<PathBuf> = LazyLock::new(|| build("gallery"));

/// Builds an example in the profile that the tests are.
fn build(example: &str) -> PathBuf {
    let test = std::env::current_exe().unwrap();
    let profile_folder = test.parent().and_then(Path::parent).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--example", example]).current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(profile_folder.ends_with("release").then_some("--release"));
    // The variables that cargo sets for a test would make build scripts that watch them run again.
    std::env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG") || name.starts_with("CARGO_MANIFEST"))
        .for_each(|(name, _)| _ = cargo.env_remove(name));
    succeed(&mut cargo);
    profile_folder.join("examples").join(example)
}

pub(crate) fn gallery() -> Command {
    isolated(&GALLERY)
}

pub(crate) fn example(name: &str) -> Command {
    isolated(&build(name))
}

/// A command that knows of no display, input method, screen reader or desktop portal.
pub(crate) fn isolated(program: &Path) -> Command {
    let mut command = Command::new(program);
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "WGPU_BACKEND", "TILEPANE_BACKEND"] {
        command.env_remove(name);
    }
    for name in ["XMODIFIERS", "DBUS_SESSION_BUS_ADDRESS", "AT_SPI_BUS_ADDRESS"] {
        command.env_remove(name);
    }
    // Numbers and dates are then written as in the harness.
    command.env("LC_ALL", "C.UTF-8");
    command.env("WINIT_X11_SCALE_FACTOR", "1").env("XDG_RUNTIME_DIR", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub(crate) const CPU: (&str, &str) = ("TILEPANE_BACKEND", "cpu");
pub(crate) const GPU: (&str, &str) = ("TILEPANE_BACKEND", "gpu");
pub(crate) const NO_VULKAN: (&str, &str) = ("VK_ICD_FILENAMES", "none");
pub(crate) const NO_DRIVERS: [(&str, &str); 2] = [NO_VULKAN, ("__EGL_VENDOR_LIBRARY_FILENAMES", "none")];

#[track_caller]
pub(crate) fn output(command: &mut Command) -> Output {
    command.output().unwrap_or_else(|error| {
        panic!("cannot run {command:?}: {error}. scripts/test installs what is needed")
    })
}

/// Runs a command to its end, and returns what it printed.
#[track_caller]
pub(crate) fn succeed(command: &mut Command) -> Vec<u8> {
    let output = output(command);
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Runs a command that must fail cleanly, and returns its message.
#[track_caller]
pub(crate) fn fail(command: &mut Command) -> String {
    let output = output(command);
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(
        matches!(output.status.code(), Some(1 | 2)),
        "{command:?} ended with {}: {message}",
        output.status
    );
    message
}

/// A program that is ended when this is dropped.
pub(crate) struct Running(pub(crate) Child);

impl Running {
    #[track_caller]
    pub(crate) fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| {
            panic!("cannot run {command:?}: {error}. scripts/test installs what is needed")
        }))
    }

    /// Waits for a line from a program that prints one and then waits.
    pub(crate) fn read_line(&mut self) -> String {
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line.trim().to_owned()
    }

    /// It answers nothing until it is resumed.
    pub(crate) fn stop(&self) {
        kill_process(Pid::from_child(&self.0), Signal::STOP).unwrap();
    }

    pub(crate) fn resume(&self) {
        kill_process(Pid::from_child(&self.0), Signal::CONT).unwrap();
    }

    #[track_caller]
    pub(crate) fn expect_success(&mut self) {
        let status = eventually("the program to end", || self.0.try_wait().unwrap());
        assert!(status.success(), "it ended with {status}");
    }

    pub(crate) fn has_thread(&self, name: &str) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap().flatten();
        let mut names = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("comm")).ok());
        names.any(|found| found.trim_end() == name)
    }

    /// How often its threads have gone to sleep, which is how often they woke.
    pub(crate) fn wake_ups(&self) -> u64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap().flatten();
        let statuses: String =
            threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("status")).ok()).collect();
        statuses
            .lines()
            .filter_map(|line| line.split_once("voluntary_ctxt_switches:"))
            .map(|(_, count)| count.trim().parse::<u64>().unwrap())
            .sum()
    }

    /// The processor time that all its threads have used.
    pub(crate) fn cpu_time(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        let user_and_system = stat.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2);
        Duration::from_millis(10) * user_and_system.map(|ticks| ticks.parse::<u32>().unwrap()).sum()
    }

    /// Waits until a whole second passes without any of its threads running.
    #[track_caller]
    pub(crate) fn expect_asleep(&self) {
        eventually("the program to sleep", || {
            let before = self.wake_ups();
            sleep(Duration::from_secs(1));
            (self.wake_ups() == before).then_some(())
        });
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A program that is ended, with all that it has started, when this is dropped or the tests are killed.
pub(crate) struct Daemon {
    pub(crate) leader: Running,
    /// Kills the process group that they share once its input closes.
    guard: Child,
}

impl Daemon {
    #[track_caller]
    pub(crate) fn start(command: &mut Command) -> Self {
        let leader = Running::start(command.process_group(0).stdin(Stdio::null()));
        let mut guard = Command::new("sh");
        guard.args(["-c", "read -r _; kill -KILL 0"]).process_group(leader.0.id().try_into().unwrap());
        Self { leader, guard: guard.stdin(Stdio::piped()).spawn().unwrap() }
    }

    /// Stops it and all that it has started, but not the guard.
    pub(crate) fn stop(&self) {
        kill_process_group(Pid::from_child(&self.leader.0), Signal::STOP).unwrap();
        kill_process(Pid::from_child(&self.guard), Signal::CONT).unwrap();
    }

    pub(crate) fn resume(&self) {
        kill_process_group(Pid::from_child(&self.leader.0), Signal::CONT).unwrap();
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // Waiting closes its input.
        let _ = self.guard.wait();
    }
}

pub(crate) fn within_patience<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(value) = attempt() {
            return Some(value);
        }
        sleep(Duration::from_millis(40));
    }
    None
}

#[track_caller]
pub(crate) fn eventually<T>(what: &str, attempt: impl FnMut() -> Option<T>) -> T {
    let Some(value) = within_patience(attempt) else { panic!("waited {PATIENCE:?} for {what}") };
    value
}

/// Waits until `read` gives what is expected. A failure shows what it gave instead.
#[track_caller]
pub(crate) fn expect_eventually<T: PartialEq<E> + Debug, E: Debug>(
    what: &str,
    expected: E,
    mut read: impl FnMut() -> T,
) {
    if within_patience(|| (read() == expected).then_some(())).is_none() {
        assert_eq!(read(), expected, "waited {PATIENCE:?} for {what}");
    }
}
