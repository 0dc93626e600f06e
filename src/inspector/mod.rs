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
mod naming;
mod panel;
mod parts;
mod source;
mod widgets;

use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::tree::WindowId;
use tilepane_widgets::Theme;

use crate::driver::Driver;
use crate::drivers::{Drivers, View};
use crate::probe::InspectorRequest;
use panel::Panel;

const TITLE: &str = "Inspector";
const SIZE: Vec2 = Vec2::new(820.0, 640.0);
const LEAST_SIZE: Vec2 = Vec2::new(560.0, 320.0);

/// Lets F12 open the inspector in these windows.
pub(crate) fn attach(drivers: &mut Drivers) {
    let mut inspector: Option<Inspector> = None;
    drivers.companion = Some(Box::new(move |drivers, now, view| update(&mut inspector, drivers, now, view)));
}

struct Inspector {
    window: WindowId,
    /// The window that it looks at.
    subject: WindowId,
    panel: Panel,
}

/// Between updates the inspector's driver is among the program's, so that hosts treat it as any other window.
fn update(slot: &mut Option<Inspector>, drivers: &mut Drivers, now: Duration, view: &mut View) {
    let mut open = slot.take().and_then(|inspector| Some((drivers.remove(inspector.window)?, inspector)));
    if let Some((own, inspector)) = &mut open
        && let Some(subject) = drivers.get_mut(inspector.subject)
        && inspector.panel.record(subject)
    {
        own.tree.request_run();
    }
    drivers.all_mut().iter_mut().for_each(|driver| driver.probe.is_heard = true);
    drivers.update(now, view);

    let requests: Vec<(WindowId, InspectorRequest)> = (drivers.all_mut().iter_mut())
        .flat_map(|driver| {
            let id = driver.id();
            driver.probe.requests.drain(..).map(move |request| (id, request))
        })
        .collect();
    for (window, request) in requests {
        open = grant(open, request, window, drivers);
    }
    match open.and_then(|(own, inspector)| inspector.run(own, drivers, now)) {
        Some((own, inspector)) => {
            drivers.add(own);
            *slot = Some(inspector);
        }
        None => drivers.all_mut().iter_mut().for_each(|driver| driver.probe.release()),
    }
}

type Open = Option<(Driver, Inspector)>;

fn grant(open: Open, request: InspectorRequest, window: WindowId, drivers: &mut Drivers) -> Open {
    let (mut own, mut inspector) = match open {
        Some((_, inspector)) if request == InspectorRequest::Toggle && inspector.subject == window => {
            return None;
        }
        Some(open) => open,
        None => {
            let mut tree = drivers.main().tree.new_independent_window(SIZE);
            (tree.window.settings.title, tree.window.settings.min_size) = (TITLE.into(), LEAST_SIZE);
            let inspector = Inspector { window: tree.window.id, subject: window, panel: Panel::default() };
            (Driver::new(tree, drivers.tiles), inspector)
        }
    };
    let subject = inspector.look_at(window, drivers);
    match request {
        InspectorRequest::Toggle => own.tree.window.settings.raise(),
        InspectorRequest::StartPicking => subject.probe.is_picking = true,
        InspectorRequest::Pick(point) => inspector.panel.pick(subject, point),
    }
    own.tree.request_run();
    Some((own, inspector))
}

impl Inspector {
    /// Turns to a window, or to the main one if that has closed.
    fn look_at<'a>(&mut self, window: WindowId, drivers: &'a mut Drivers) -> &'a mut Driver {
        let index = drivers.index_of(window).unwrap_or(0);
        if !drivers.all()[index].probe.is_watched {
            drivers.all_mut().iter_mut().for_each(|driver| driver.probe.release());
            let subject = &mut drivers.all_mut()[index];
            (subject.probe.is_watched, subject.probe.reported) =
                (true, (subject.tree.stats, subject.tree.times));
            (self.subject, self.panel) = (subject.id(), self.panel.for_another_window());
        }
        &mut drivers.all_mut()[index]
    }

    /// Brings the inspector's own window up to date. Returns nothing once that has been closed.
    fn run(mut self, mut own: Driver, drivers: &mut Drivers, now: Duration) -> Open {
        let (tiles, last_subject) = (drivers.tiles, self.subject);
        // Only the main window holds the clipboard.
        std::mem::swap(&mut own.tree.clipboard, &mut drivers.main_mut().tree.clipboard);
        let subject = self.look_at(self.subject, drivers);
        if self.panel.follow(subject) || self.subject != last_subject {
            own.tree.request_run();
        }
        own.tree.set_prefers_dark(subject.tree.shared::<Theme>().is_dark);
        let mut alone = Drivers::of(own, tiles);
        alone.update(now, &mut |ui| self.panel.view(ui, subject));
        subject.probe.marks = self.panel.marks(subject);
        let mut own = alone.remove(self.window)?;
        std::mem::swap(&mut own.tree.clipboard, &mut drivers.main_mut().tree.clipboard);
        (!own.tree.window.closing).then_some((own, self))
    }
}
