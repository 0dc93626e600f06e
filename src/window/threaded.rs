//! X11, Wayland and Windows: the view stays on the caller's thread, and the event loop and the compositor get their own.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, JoinHandle, current, park, sleep};
use std::time::{Duration, Instant};

use winit::event_loop::{ActiveEventLoop, EventLoopProxy};

use super::event_loop::{self, ViewSide};
use super::messages::{Report, Request};
use super::options::{Attendant, NativeOptions, Options};
use super::platform;
use super::program::Program;
use super::shared::Shared;
use crate::drivers::View;
use crate::{Error, Result};

/// How long the event loop is given to close the windows. A stopped input method can hold it up for ever.
const LONGEST_EXIT: Duration = Duration::from_secs(2);
/// How long the frame that was being drawn when the display went may take.
const LONGEST_FRAME: Duration = Duration::from_secs(5);

pub(super) fn run(options: &Options, view: &mut View, attendant: &mut Attendant) -> Result<()> {
    let shared = Arc::new(Shared::default());
    let mut event_loop = EventLoopThread::start(options.native.clone(), &shared)?;
    let proxy = event_loop.proxy.clone();
    // A send fails only once the event loop has ended, which the program is told.
    let outcome = run_view(options, &shared, move |request| _ = proxy.send_event(request), view, attendant);
    event_loop.is_lost = matches!(outcome, Err(Error::DisplayLost(_)));
    outcome
}

/// Runs the view on this thread and the compositor on another, for whatever serves `request` and posts reports.
pub(super) fn run_view(
    options: &Options,
    shared: &Arc<Shared>,
    request: impl Fn(Request) + 'static,
    view: &mut View,
    attendant: &mut Attendant,
) -> Result<()> {
    let waking = shared.clone();
    let mut program = Program::new(options, shared.clone(), request, move || waking.handover.wake())?;
    let _compositor = CompositorThread::start(shared)?;
    super::stack::with_room(|| program.run(view, attendant))
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>> {
    let thread = Builder::new().name(name.into()).spawn(work);
    thread.map_err(|error| Error::Window(format!("its {name} thread cannot start: {error}")))
}

/// Ends when this is dropped, also by a panic in the view.
struct CompositorThread {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl CompositorThread {
    fn start(shared: &Arc<Shared>) -> Result<Self> {
        let own = shared.clone();
        let thread = spawn("compositor", move || own.composite_while_late())?;
        Ok(Self { shared: shared.clone(), thread: Some(thread) })
    }
}

impl Drop for CompositorThread {
    fn drop(&mut self) {
        self.shared.handover.close();
        // A panic there has been printed, and the view's thread has drawn without it since.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Closes its windows and ends when this is dropped, also by a panic in the view.
struct EventLoopThread {
    proxy: EventLoopProxy<Request>,
    /// Closes when the thread ends.
    alive: Receiver<Result<EventLoopProxy<Request>>>,
    /// Then it may never end.
    is_lost: bool,
}

impl EventLoopThread {
    fn start(options: NativeOptions, shared: &Arc<Shared>) -> Result<Self> {
        let ((sender, alive), shared) = (channel(), shared.clone());
        spawn("window", move || serve(options, &sender, shared))?;
        let proxy = alive.recv().map_err(|_| Error::Window("its thread has panicked".into()))??;
        Ok(Self { proxy, alive, is_lost: false })
    }
}

impl Drop for EventLoopThread {
    fn drop(&mut self) {
        if self.proxy.send_event(Request::Quit).is_ok() && !self.is_lost {
            let _ = self.alive.recv_timeout(LONGEST_EXIT);
        }
    }
}

/// The event loop's thread.
fn serve(options: NativeOptions, started: &Sender<Result<EventLoopProxy<Request>>>, shared: Arc<Shared>) {
    let event_loop = match event_loop::connect() {
        Ok(event_loop) => event_loop,
        Err(error) => return drop(started.send(Err(error))),
    };
    let (lost, own_thread) = (shared.clone(), current().id());
    platform::on_lost_display(&event_loop, move || {
        lost.lose_display("the X server has closed the connection".into());
        if current().id() == own_thread {
            stop_for_good(&lost);
        }
    });
    let _ = started.send(Ok(event_loop.create_proxy()));
    let mut view = OtherThread { shared, cause: "the event loop has ended".into() };
    if let Err(Error::DisplayLost(cause)) = event_loop::run(event_loop, options, &mut view) {
        view.cause = cause;
    }
}

/// Keeps the event loop's thread from returning into Xlib, which would end the process.
fn stop_for_good(shared: &Shared) -> ! {
    let since = Instant::now();
    while shared.is_drawing() {
        // Mesa's software OpenGL loops for ever if it is presenting at that moment. Then `run` cannot return.
        if since.elapsed() > LONGEST_FRAME {
            log::error!("the display was lost, and the graphics driver does not return");
            std::process::exit(1);
        }
        sleep(Duration::from_millis(1));
    }
    loop {
        park();
    }
}

struct OtherThread {
    shared: Arc<Shared>,
    /// What the view's thread is told, unless it has asked the loop to end.
    cause: String,
}

impl ViewSide for OtherThread {
    fn deliver(&mut self, reports: &mut Vec<Report>, patience: Option<Duration>, _: &ActiveEventLoop) {
        if !reports.is_empty() {
            self.shared.handover.post(reports.drain(..));
        }
        patience.into_iter().for_each(|patience| self.shared.handover.wait_for_view(patience));
    }
}

impl Drop for OtherThread {
    /// Also after a panic, which is how winit answers some requests for a window or a display that has just gone.
    fn drop(&mut self) {
        self.shared.lose_display(std::mem::take(&mut self.cause));
    }
}
