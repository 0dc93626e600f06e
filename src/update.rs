//! One update of the windows that share a view: input is routed, and the passes repeat until every window settles.

use std::time::Duration;

use tilepane_core::input::{Clipboard, InputEvent};
use tilepane_core::route::assist;
use tilepane_core::tree::{Tree, WindowId};
use tilepane_widgets::host::ToastBoard;

use crate::app_shortcuts;
use crate::capture::ExportRequest;
use crate::driver::{Driver, Listener};
use crate::host::{Host, View};
use crate::modal::blocked_by;

/// A view may ask for this many runs in a row before it is reported as never settling.
const MOST_RUNS: usize = 16;
/// A hover style can move its widget from under the pointer, which would go back and forth for ever.
const EARLY_ROUNDS: usize = 2;

/// Brings every tree up to the time `now`, and through the queued input one event at a time.
///
/// The main window's driver is first, and each other comes after that of the window that declares it. Drivers are
/// added and removed as the view declares windows and leaves them out.
pub(crate) fn update(
    drivers: &mut Vec<Driver>,
    host: &mut Host,
    now: Duration,
    view: &mut View,
    listener: &mut Listener,
) {
    #[cfg(feature = "gpu")]
    {
        let sources = drivers.iter_mut().filter_map(|driver| Some((driver.id(), driver.check_device()?)));
        host.input.renderer.devices.extend(sources);
    }
    trees(drivers).for_each(|tree| tree.advance_clock(now));
    drivers.iter_mut().for_each(|driver| driver.pipeline.follow_folds(&mut driver.tree));
    let mut update = Update { drivers, host, view, listener };
    update.settle();
    let mut asked = Vec::new();
    while update.deliver_next() || update.ask_to_close(&mut asked) {
        update.settle();
    }
    if !drivers.iter().any(Driver::has_input) {
        trees(drivers).for_each(|tree| tree.window.is_quitting = false);
    }
    trees(drivers).for_each(Tree::end_frame);
    // A device must not outlive the back end that it was lent from.
    #[cfg(feature = "gpu")]
    host.input.renderer.devices.clear();
}

struct Update<'a, 'view, 'listener> {
    drivers: &'a mut Vec<Driver>,
    host: &'a mut Host,
    view: &'a mut View<'view>,
    listener: &'a mut Listener<'listener>,
}

fn trees(drivers: &mut [Driver]) -> impl Iterator<Item = &mut Tree> {
    drivers.iter_mut().map(|driver| &mut driver.tree)
}

pub(crate) fn find(drivers: &mut [Driver], id: WindowId) -> Option<&mut Driver> {
    drivers.iter_mut().find(|driver| driver.id() == id)
}

impl Update<'_, '_, '_> {
    /// Applies one event or one action of a screen reader. Says whether there was any that need not wait for a paste.
    fn deliver_next(&mut self) -> bool {
        self.follow_modals();
        if self.host.menus.deliver_choice(self.drivers, self.host.input.holds_pastes) {
            return true;
        }
        let Some(driver) = self.drivers.iter().find(|driver| driver.has_input()) else { return false };
        let awaits_paste = self.drivers.iter().any(|driver| driver.tree.awaited_paste().is_some());
        if awaits_paste && !driver.next_event().is_some_and(InputEvent::is_passive) {
            return false;
        }
        let id = driver.id();
        if driver.is_about_to_be_closed() && self.is_held_open(id) {
            find(self.drivers, id).into_iter().for_each(Driver::discard_next_event);
            return true;
        }
        // Asking runs the view, which can close any window.
        let Some(index) = self.drivers.iter().position(|driver| driver.id() == id) else { return true };
        let (before, rest) = self.drivers.split_at_mut(index);
        let Some((driver, after)) = rest.split_first_mut() else { return false };
        driver.tree.window.passes_keys = true;
        let run = &mut |tree: &mut Tree| {
            let (key, all) = (tree.passed_key(), trees(before).chain([tree]).chain(trees(after)));
            match key {
                Some(key) => {
                    app_shortcuts::offer(&key, &mut all.collect::<Vec<_>>(), index, self.host, self.view)
                }
                None => self.host.run_view(all, self.view),
            }
        };
        if !driver.route_next(run, self.listener)
            && let Some((node, action)) = driver.actions.pop_front()
            && !driver.tree.window.is_blocked
        {
            assist(&mut driver.tree, &driver.pipeline.placement, node, action);
        }
        true
    }

    /// Passes on a view's request to close as the user's. Each window is asked once, since its answer may ask again.
    fn ask_to_close(&mut self, asked: &mut Vec<WindowId>) -> bool {
        self.drivers.iter_mut().any(|driver| {
            let is_new =
                std::mem::take(&mut driver.tree.window.asks_to_close) && !asked.contains(&driver.id());
            if is_new {
                asked.push(driver.id());
                driver.push(InputEvent::CloseRequested);
            }
            is_new
        })
    }

    /// Blocks the owners of modal windows, and lets go of the others.
    fn follow_modals(&mut self) {
        let mut has_changed = false;
        for index in 0..self.drivers.len() {
            let id = self.drivers[index].id();
            let is_blocked = self.drivers.iter().any(|other| blocked_by(&other.tree.window) == Some(id));
            let driver = &mut self.drivers[index];
            if driver.tree.window.is_blocked != is_blocked {
                driver.set_blocked(is_blocked);
                has_changed = true;
            }
            if std::mem::take(&mut driver.gate.was_tried) {
                self.raise_modal(&self.family(id));
            }
        }
        if has_changed {
            self.settle();
        }
    }

    /// A window, and those that would close with it.
    fn family(&self, id: WindowId) -> Vec<WindowId> {
        let mut family = vec![id];
        for driver in self.drivers.iter() {
            family.extend(
                driver.tree.window.owner.filter(|(owner, _)| family.contains(owner)).map(|_| driver.id()),
            );
        }
        family
    }

    /// Brings the newest modal window of these owners to the front. Says whether there is one.
    fn raise_modal(&mut self, owners: &[WindowId]) -> bool {
        let modal = trees(self.drivers)
            .filter(|tree| blocked_by(&tree.window).is_some_and(|id| owners.contains(&id)));
        modal.last().map(|tree| tree.window.settings.raise()).is_some()
    }

    /// Asks the windows that would close with this one, in turn. The first that refuses comes to the front.
    fn is_held_open(&mut self, id: WindowId) -> bool {
        let family = self.family(id);
        self.raise_modal(&family)
            || family[1..].iter().any(|&other| {
                find(self.drivers, other).into_iter().for_each(|driver| driver.tree.ask_about_closing());
                self.settle();
                let window = find(self.drivers, other).map(|driver| &mut driver.tree.window);
                window.filter(|window| window.kept_open).map(|window| window.settings.raise()).is_some()
            })
    }

    /// Runs build, style, layout and place until no window has anything left to do.
    fn settle(&mut self) {
        let (mut runs, mut rounds) = (0, 0);
        loop {
            self.take_output();
            while self.wants_run() {
                runs += 1;
                if runs <= MOST_RUNS {
                    self.host.run_view(trees(self.drivers), self.view);
                    self.take_output();
                } else {
                    trees(self.drivers).filter(|tree| tree.wants_run()).for_each(Tree::abandon_reruns);
                }
            }
            let is_abandoned = runs > MOST_RUNS;
            for driver in self.drivers.iter_mut() {
                self.host.run_tooltip(&mut driver.tree);
                driver.lay_out(is_abandoned);
            }
            if self.wants_run() {
                continue;
            }
            self.collect_warnings();
            self.close_undeclared();
            let is_early = rounds < EARLY_ROUNDS;
            rounds += 1;
            let mut is_settled = true;
            for driver in self.drivers.iter_mut() {
                is_settled &= driver.accept(is_abandoned, runs > 0, is_early);
            }
            if is_settled {
                if let Some(text) = trees(self.drivers).find_map(Tree::take_copied_text) {
                    self.host.input.clipboard.set_text(&text);
                }
                if let Some(text) = trees(self.drivers).find_map(Tree::take_primary_text) {
                    self.host.input.clipboard.set_primary_text(&text);
                }
                return self.serve_exports();
            }
        }
    }

    fn wants_run(&self) -> bool {
        self.drivers.iter().any(|driver| driver.tree.wants_run() && self.is_declared(&driver.tree))
    }

    fn is_declared(&self, tree: &Tree) -> bool {
        let declares = |owner: &Driver| owner.tree.declares(&tree.window) && self.is_declared(&owner.tree);
        tree.window.owner.is_none() || self.drivers.iter().any(declares)
    }

    /// Gives each new window a driver, and each driver what the runs left for it.
    fn take_output(&mut self) {
        let (output, tiles) = (&mut self.host.output, self.host.tiles);
        if let Some(zoom) =
            trees(self.drivers).chain(&mut output.windows).filter_map(Tree::take_wanted_zoom).last()
        {
            trees(self.drivers).for_each(|tree| tree.set_zoom(zoom));
            output.windows.iter_mut().for_each(|tree| tree.open_with_zoom(zoom));
        }
        // A window's id is greater than that of the one that declares it.
        output.windows.sort_by_key(|tree| tree.window.id);
        self.drivers.extend(output.windows.drain(..).map(|tree| Driver::new(tree, tiles)));
        for (id, error) in output.renderer.nested_errors.drain(..) {
            if let Some(driver) = find(self.drivers, id) {
                driver.nested_error.get_or_insert(error);
            }
        }
        #[cfg(feature = "gpu")]
        for (id, used) in output.renderer.device_uses.drain(..) {
            if let Some(driver) = find(self.drivers, id) {
                driver.device_use = Some(used);
            }
        }
    }

    /// The main window keeps the warnings, so that they outlive the window that they came from.
    fn collect_warnings(&mut self) {
        if let [main, others @ ..] = &mut self.drivers[..] {
            trees(others).for_each(|tree| main.tree.take_warnings(tree));
        }
    }

    fn close_undeclared(&mut self) {
        while let Some(index) = self.drivers.iter().position(|driver| !self.is_declared(&driver.tree)) {
            let (mut closed, main) = (self.drivers.remove(index).tree, &mut self.drivers[0].tree);
            self.host.output.renderer.exports.retain(|(id, _)| *id != closed.window.id);
            if closed.shared::<ToastBoard>().hand_over(&main.shared()) {
                main.request_run();
            }
        }
    }

    /// Exports wait in the output until the pictures in them have loaded.
    fn serve_exports(&mut self) {
        let exports = &mut self.host.output.renderer.exports;
        for driver in self.drivers.iter_mut() {
            let is_ready = |(id, request): &mut (WindowId, ExportRequest)| {
                *id == driver.id() && request.is_ready(&driver.tree)
            };
            let ready: Vec<_> = exports.extract_if(.., is_ready).collect();
            ready.into_iter().for_each(|(_, request)| request.serve(driver));
        }
    }
}
