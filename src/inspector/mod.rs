//! The inspector: a window with a view of its own, which reads another window's driver between frames.
//!
//! It never runs the program's view, and its marks are laid over the tiles, so looking changes nothing that it
//! measures.

mod box_model;
mod details;
mod frames;
mod history;
mod layers;
mod marks;
mod panel;
mod parts;
mod recorder;
mod test;
mod widgets;

use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::InputEvent;
use tilepane_core::tree::WindowId;
use tilepane_widgets::Theme;

use crate::driver::Driver;
use crate::drivers::{Companion, Drivers};
use crate::host::Host;
use crate::probe::InspectorRequest;
use crate::update::{find, update};
use panel::Panel;
use recorder::Recorder;

const TITLE: &str = "Inspector";
const SIZE: Vec2 = Vec2::new(820.0, 640.0);
const LEAST_SIZE: Vec2 = Vec2::new(560.0, 320.0);

/// Lets F12 open the inspector in these windows.
pub(crate) fn attach(drivers: &mut Drivers) {
    let recorder = Recorder::new(drivers.start);
    drivers.companion =
        Some(Box::new(Inspector { subject: WindowId::MAIN, panel: Panel::default(), recorder }));
}

/// It is open while it has a driver.
struct Inspector {
    /// The window that it looks at.
    subject: WindowId,
    panel: Panel,
    /// It keeps its test while the window is closed.
    recorder: Recorder,
}

impl Companion for Inspector {
    fn before_update(&mut self, program: &mut [Driver], own: &mut [Driver], host: &mut Host) {
        self.recorder.before_update(program, host);
        if let Some(own) = own.first_mut()
            && let Some(subject) = find(program, self.subject)
            && self.panel.record(subject)
        {
            own.tree.request_run();
        }
        program.iter_mut().for_each(|driver| driver.probe.has_inspector = true);
    }

    fn before_event(&mut self, driver: &Driver, event: &InputEvent) {
        self.recorder.before_event(driver, event);
    }

    fn after_update(
        &mut self,
        program: &mut [Driver],
        own: &mut Vec<Driver>,
        host: &mut Host,
        now: Duration,
    ) {
        self.recorder.after_update(program, host);
        for index in 0..program.len() {
            for request in std::mem::take(&mut program[index].probe.requests) {
                self.grant(request, program[index].id(), program, own, host);
            }
        }
        self.update_window(program, own, host, now);
        let is_closed = own.first().is_none_or(|own| own.tree.window.closing);
        self.recorder.is_wanted &= !is_closed;
        if self.recorder.follow(program) && !is_closed {
            own[0].tree.request_run();
            self.update_window(program, own, host, now);
        }
        if is_closed {
            own.clear();
            program.iter_mut().for_each(|driver| driver.probe.release());
        }
    }
}

impl Inspector {
    /// Acts on what the user asked for in `window`.
    fn grant(
        &mut self,
        request: InspectorRequest,
        window: WindowId,
        program: &mut [Driver],
        own: &mut Vec<Driver>,
        host: &Host,
    ) {
        if own.is_empty() {
            let mut tree = program[0].tree.new_independent_window(SIZE);
            (tree.window.settings.title, tree.window.settings.min_size) = (TITLE.into(), LEAST_SIZE);
            self.panel = Panel::default();
            own.push(Driver::new(tree, host.tiles));
        } else if request == InspectorRequest::Toggle && self.subject == window {
            return own.clear();
        }
        let (subject, tree) = (self.look_at(window, program), &mut own[0].tree);
        match request {
            InspectorRequest::Toggle => tree.window.settings.raise(),
            InspectorRequest::StartPicking => subject.probe.is_picking = true,
            InspectorRequest::Pick(point) if self.recorder.is_recording() && self.panel.shows_test() => {
                self.recorder.check(subject, point);
            }
            InspectorRequest::Pick(point) => self.panel.pick(subject, point),
        }
        tree.request_run();
    }

    /// Turns to a window, or to the main one if that has closed.
    fn look_at<'a>(&mut self, window: WindowId, program: &'a mut [Driver]) -> &'a mut Driver {
        let index = program.iter().position(|driver| driver.id() == window).unwrap_or(0);
        if !program[index].probe.is_watched {
            program.iter_mut().for_each(|driver| driver.probe.release());
            let subject = &mut program[index];
            (subject.probe.is_watched, subject.probe.reported) =
                (true, (subject.tree.stats, subject.tree.times));
            (self.subject, self.panel) = (subject.id(), self.panel.for_another_window());
        }
        &mut program[index]
    }

    /// Runs the inspector's own view, if it is open.
    fn update_window(
        &mut self,
        program: &mut [Driver],
        own: &mut Vec<Driver>,
        host: &mut Host,
        now: Duration,
    ) {
        let Some(Driver { tree, .. }) = own.first_mut() else { return };
        let last_subject = self.subject;
        let subject = self.look_at(last_subject, program);
        if self.panel.follow(subject) || self.subject != last_subject {
            tree.request_run();
        }
        tree.set_prefers_dark(subject.tree.shared::<Theme>().is_dark);
        update(own, host, now, &mut |ui| self.panel.view(ui, subject, &mut self.recorder), &mut |_, _| ());
        subject.probe.marks = self.panel.marks(subject);
    }
}
