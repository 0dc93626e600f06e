//! Runs a test again in a process of its own, which the kernel ends if it takes too much memory or processor time.

use std::process::{Command, Output};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use tilepane::Backend;

use crate::support::BACKENDS;

/// Tells a child which of its test's cases to run.
const CASE: &str = "TILEPANE_CAPPED_CASE";
/// A child that matched no test would succeed too, but not print this.
const FINISHED: &str = "the capped case finished";
/// What `std::thread::spawn` gives.
const STACK_BYTES: usize = 2 << 20;
/// A deadlock uses no processor time. By the clock a case may take this many times its cap, as on a busy machine.
const CLOCK_ALLOWANCE: u32 = 20;
/// What a software driver takes besides, to compile the shaders and to run them.
const DRIVER: Cap = Cap { mebibytes: 320, seconds: 15 };

/// The writable memory of a process, touched or not, and the processor time of all its threads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cap {
    pub(super) mebibytes: u64,
    pub(super) seconds: u32,
}

/// A test calls one of these, once.
impl Cap {
    pub(super) fn run(self, body: impl Fn() + Sync) {
        self.run_each([("the test", ())], |()| body());
    }

    pub(super) fn on_each_backend(self, body: impl Fn(Backend) + Sync) {
        let with_driver =
            Self { mebibytes: self.mebibytes + DRIVER.mebibytes, seconds: self.seconds + DRIVER.seconds };
        let cap_for = |backend| if backend == Backend::Gpu { with_driver } else { self };
        assert_pass(BACKENDS.map(|backend| (format!("{backend:?}"), cap_for(backend), backend)), body);
    }

    /// Gives each named case a process and the whole cap.
    pub(super) fn run_each<T: Send>(
        self,
        cases: impl IntoIterator<Item = (&'static str, T)>,
        body: impl Fn(T) + Sync,
    ) {
        assert_pass(cases.into_iter().map(|(name, case)| (name.to_owned(), self, case)), body);
    }

    /// In the test's own process, gives the child's output. In that child it runs `body` and does not return, and in
    /// the child for another case it does nothing.
    fn attempt(self, name: &str, body: impl FnOnce() + Send) -> Option<Output> {
        match std::env::var(CASE) {
            Ok(wanted) if wanted == name => self.run_here(body),
            Ok(_) => None,
            Err(_) => Some(spawn(name)),
        }
    }

    fn run_here(self, body: impl FnOnce() + Send) -> ! {
        self.impose();
        let (alive, ended) = channel::<()>();
        std::thread::scope(|scope| {
            let work = move || {
                let _alive = alive;
                body();
                println!("{FINISHED}");
            };
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).unwrap();
            let deadline = Duration::from_secs(self.seconds.into()) * CLOCK_ALLOWANCE;
            if ended.recv_timeout(deadline) == Err(RecvTimeoutError::Timeout) {
                eprintln!("it had not ended after {deadline:?}");
            }
            std::process::exit(0)
        })
    }

    #[cfg(target_os = "linux")]
    fn impose(self) {
        use rustix::process::{Resource, Rlimit, setrlimit};
        let limits = [
            (Resource::Data, self.mebibytes << 20),
            (Resource::Cpu, self.seconds.into()),
            (Resource::Core, 0),
        ];
        for (resource, most) in limits {
            // With room above it, the end of the time comes as SIGXCPU, which names the cause.
            setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most + 1) }).unwrap();
        }
    }

    /// Elsewhere only the stack and the clock are capped.
    #[cfg(not(target_os = "linux"))]
    fn impose(self) {}
}

fn spawn(case: &str) -> Output {
    let thread = std::thread::current();
    let test = thread.name().expect("a test's thread should have its name");
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", test, "--nocapture"]).env(CASE, case);
    // The driver's threads would grow with the cores, and printing a backtrace takes much memory.
    child.env("LP_NUM_THREADS", "2").env("RUST_BACKTRACE", "0").env_remove("TILEPANE_BACKEND");
    child.output().unwrap()
}

/// Why a child did not finish.
fn failure(output: &Output) -> Option<String> {
    let has_finished = output.status.success() && String::from_utf8_lossy(&output.stdout).contains(FINISHED);
    (!has_finished).then(|| format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr)))
}

fn assert_pass<T: Send>(cases: impl IntoIterator<Item = (String, Cap, T)>, body: impl Fn(T) + Sync) {
    let failures = cases.into_iter().filter_map(|(name, cap, case)| {
        let why = failure(&cap.attempt(&name, || body(case))?)?;
        Some(format!("{name} failed under {cap:?}, with {why}"))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_cap_ends_what_takes_too_much() {
    use std::hint::black_box;

    fn descend(frames: usize) -> u8 {
        let frame = black_box([1; 1 << 16]);
        if frames == 0 { 0 } else { descend(frames - 1).max(black_box(&frame)[0]) }
    }
    let cases: [(&str, fn(), _); 5] = [
        ("modest", || drop(black_box(vec![1_u8; 32 << 20])), None),
        (
            "memory",
            || drop(black_box(vec![0_u8; 64 << 20])),
            Some("memory allocation of 67108864 bytes failed"),
        ),
        ("time", || while black_box(true) {}, Some("SIGXCPU")),
        ("stack", || _ = descend(40), Some("overflowed its stack")),
        ("assertion", || assert_eq!(black_box(1), 2), Some("left: 1")),
    ];
    for (name, body, expected) in cases {
        let Some(output) = Cap { mebibytes: 64, seconds: 1 }.attempt(name, body) else { continue };
        match (failure(&output), expected) {
            (Some(why), Some(expected)) => assert!(why.contains(expected), "{name}: {why}"),
            (why, expected) => assert_eq!(why.as_deref(), expected, "{name}"),
        }
    }
}
