//! macOS needs the event loop on the main thread, where the view is too. So there they take turns.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::time::Duration;

use winit::event_loop::{ActiveEventLoop, ControlFlow};

use super::event_loop::{self, ViewSide};
use super::messages::Report;
use super::options::{Attendant, Options, waker};
use super::program::Program;
use super::shared::Shared;
use crate::Result;
use crate::drivers::View;

pub(super) fn run(options: &Options, view: &mut View, attendant: &mut Attendant) -> Result<()> {
    let (event_loop, shared) = (event_loop::connect()?, Arc::new(Shared::default()));
    let proxy = event_loop.create_proxy();
    let (waking, wake_loop) = (shared.clone(), waker(&proxy));
    let wake = move || {
        waking.handover.wake();
        wake_loop();
    };
    let program = Program::new(options, shared.clone(), move |request| _ = proxy.send_event(request), wake)?;
    let mut turns = SameThread { program: Some(program), shared, view, attendant, outcome: Ok(()) };
    let ended = event_loop::run(event_loop, options.native.clone(), &mut turns);
    turns.outcome.and(ended)
}

struct SameThread<'a, 'view, 'attendant> {
    program: Option<Program>,
    shared: Arc<Shared>,
    view: &'a mut View<'view>,
    attendant: &'a mut Attendant<'attendant>,
    outcome: Result<()>,
}

impl ViewSide for SameThread<'_, '_, '_> {
    fn deliver(&mut self, reports: &mut Vec<Report>, _: Option<Duration>, event_loop: &ActiveEventLoop) {
        let Some(program) = &mut self.program else { return };
        self.shared.handover.post(reports.drain(..));
        match program.step(self.view, self.attendant) {
            Continue(until) => {
                event_loop.set_control_flow(until.map_or(ControlFlow::Wait, ControlFlow::WaitUntil))
            }
            Break(outcome) => {
                (self.program, self.outcome) = (None, outcome);
                event_loop.exit();
            }
        }
    }

    /// After Quit in the Dock or a logout the program is still there, and AppKit ends the process once this returns.
    fn exiting(&mut self) {
        if let Some(mut program) = self.program.take() {
            program.end_abruptly(self.view, self.attendant);
        }
    }
}
