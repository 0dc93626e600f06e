//! The drivers of all a program's windows. They share one view, so they settle together.

use std::time::{Duration, Instant};

use tilepane_core::route::assist;
use tilepane_core::tree::{Tree, WindowId};
use tilepane_core::{Ui, run_view};
use tilepane_render::TileSettings;
use tilepane_widgets::host::{self, FileRequest};

use crate::capture;
use crate::driver::Driver;

/// A view may ask for this many runs in a row before it is reported as never settling.
const MOST_RUNS: usize = 16;
/// A hover style can move its widget from under the pointer, which would go back and forth for ever.
const EARLY_ROUNDS: usize = 2;
const LONGEST_LOAD: Duration = Duration::from_secs(60);
/// Pictures that have come can bring others into view, but not this often in a row.
pub(crate) const MOST_ROUNDS_OF_LOADS: usize = 100;

pub(crate) type View<'a> = dyn FnMut(&mut Ui) + 'a;

/// Takes over each update, to run a window of its own beside the program's. It is how the inspector is attached.
pub(crate) type Companion = Box<dyn FnMut(&mut Drivers, Duration, &mut View)>;

pub(crate) struct Drivers {
    /// The main window's is first, and each other comes after that of the window that declares it.
    all: Vec<Driver>,
    pub(crate) tiles: TileSettings,
    /// The file dialogs that the host has yet to show, each with the window that asked.
    pub(crate) file_requests: Vec<(WindowId, FileRequest)>,
    pub(crate) companion: Option<Companion>,
}

/// Runs the view over these trees, of which the first is the main window's.
fn run<'a>(mut trees: impl Iterator<Item = &'a mut Tree>, view: &mut View) {
    if let Some(main) = trees.next() {
        let (_span, started) = (tracing::debug_span!("build").entered(), Instant::now());
        run_view(main, trees.collect(), |ui| host::main_window(ui, view));
        main.times.build += started.elapsed();
    }
}

fn trees(drivers: &mut [Driver]) -> impl Iterator<Item = &mut Tree> {
    drivers.iter_mut().map(|driver| &mut driver.tree)
}

impl Drivers {
    /// Each driver starts with a back end that draws off screen, for the host to replace.
    pub(crate) fn new(main: Tree, tiles: TileSettings) -> Self {
        Self::of(Driver::new(main, tiles), tiles)
    }

    pub(crate) fn of(main: Driver, tiles: TileSettings) -> Self {
        Self { all: vec![main], tiles, file_requests: Vec::new(), companion: None }
    }

    pub(crate) fn add(&mut self, driver: Driver) {
        self.all.push(driver);
    }

    pub(crate) fn remove(&mut self, id: WindowId) -> Option<Driver> {
        self.index_of(id).map(|index| self.all.remove(index))
    }

    /// Whether a window has drawn a frame that the companion has yet to show.
    pub(crate) fn is_companion_behind(&self) -> bool {
        self.all.iter().any(|driver| driver.probe.has_news)
    }

    pub(crate) fn main(&self) -> &Driver {
        &self.all[0]
    }

    pub(crate) fn main_mut(&mut self) -> &mut Driver {
        &mut self.all[0]
    }

    pub(crate) fn all(&self) -> &[Driver] {
        &self.all
    }

    pub(crate) fn all_mut(&mut self) -> &mut [Driver] {
        &mut self.all
    }

    pub(crate) fn index_of(&self, id: WindowId) -> Option<usize> {
        self.all.iter().position(|driver| driver.id() == id)
    }

    pub(crate) fn get_mut(&mut self, id: WindowId) -> Option<&mut Driver> {
        self.all.iter_mut().find(|driver| driver.id() == id)
    }

    /// Brings every tree up to the time `now`, and through the queued input one event at a time.
    pub(crate) fn update(&mut self, now: Duration, view: &mut View) {
        if let Some(mut companion) = self.companion.take() {
            companion(self, now, view);
            self.companion = Some(companion);
            return;
        }
        self.all.iter_mut().for_each(Driver::lend_device);
        trees(&mut self.all).for_each(|tree| tree.advance_clock(now));
        self.settle(view);
        while self.deliver_next(view) {
            self.settle(view);
        }
    }

    /// Blocks until some window's work on other threads has ended. Says whether there was any.
    pub(crate) fn wait_for_loads(&self) -> bool {
        self.all.iter().any(|driver| driver.tree.wait_for_loads(LONGEST_LOAD))
    }

    /// Applies one event or one action of a screen reader. Says whether there was any.
    fn deliver_next(&mut self, view: &mut View) -> bool {
        let Some(index) = self.all.iter().position(Driver::has_input) else { return false };
        let id = self.all[index].id();
        if self.all[index].is_about_to_be_closed() && self.is_held_open(id, view) {
            self.get_mut(id).into_iter().for_each(Driver::discard_next_event);
            return true;
        }
        // Asking runs the view, which can close any window.
        let Some(index) = self.index_of(id) else { return true };
        let (before, rest) = self.all.split_at_mut(index);
        let Some((driver, after)) = rest.split_first_mut() else { return false };
        if !driver.route_next(&mut |tree| run(trees(before).chain([tree]).chain(trees(after)), view))
            && let Some((node, action)) = driver.actions.pop_front()
        {
            assist(&mut driver.tree, &driver.pipeline.placement, node, action);
        }
        true
    }

    /// Asks the windows that would close with this one, in turn. The first that refuses comes to the front.
    fn is_held_open(&mut self, id: WindowId, view: &mut View) -> bool {
        let mut family = vec![id];
        for driver in &self.all {
            family.extend(
                driver.tree.window.owner.filter(|(owner, _)| family.contains(owner)).map(|_| driver.id()),
            );
        }
        family[1..].iter().any(|&other| {
            self.get_mut(other).into_iter().for_each(|driver| driver.tree.ask_about_closing());
            self.settle(view);
            let refuser =
                self.get_mut(other).map(|driver| &mut driver.tree.window).filter(|window| window.kept_open);
            refuser.map(|window| window.settings.raise()).is_some()
        })
    }

    /// Runs build, style, layout and place until no window has anything left to do.
    fn settle(&mut self, view: &mut View) {
        let (mut runs, mut rounds) = (0, 0);
        loop {
            self.adopt_opened();
            while self.wants_run() {
                runs += 1;
                if runs <= MOST_RUNS {
                    run(trees(&mut self.all), view);
                    self.adopt_opened();
                } else {
                    trees(&mut self.all).filter(|tree| tree.wants_run()).for_each(Tree::abandon_reruns);
                }
            }
            let is_abandoned = runs > MOST_RUNS;
            self.all.iter_mut().for_each(|driver| driver.lay_out(is_abandoned));
            if self.wants_run() {
                continue;
            }
            self.collect_messages();
            self.close_undeclared();
            let is_early = rounds < EARLY_ROUNDS;
            rounds += 1;
            let mut is_settled = true;
            for driver in &mut self.all {
                is_settled &= driver.accept(is_abandoned, runs > 0, is_early);
            }
            if is_settled {
                self.all.iter_mut().for_each(capture::serve_requests);
                return;
            }
        }
    }

    fn wants_run(&self) -> bool {
        self.all.iter().any(|driver| driver.tree.wants_run() && self.is_declared(&driver.tree))
    }

    fn is_declared(&self, tree: &Tree) -> bool {
        let declares = |owner: &Driver| owner.tree.declares(&tree.window) && self.is_declared(&owner.tree);
        tree.window.owner.is_none() || self.all.iter().any(declares)
    }

    fn adopt_opened(&mut self) {
        let mut index = 0;
        while let Some(driver) = self.all.get_mut(index) {
            let opened = std::mem::take(&mut driver.tree.opened);
            self.all.extend(opened.into_iter().map(|tree| Driver::new(tree, self.tiles)));
            index += 1;
        }
    }

    /// Takes what has to outlive the window that it came from.
    fn collect_messages(&mut self) {
        for tree in trees(&mut self.all) {
            let id = tree.window.id;
            self.file_requests.extend(FileRequest::take_all(tree).into_iter().map(|request| (id, request)));
        }
        if let [main, others @ ..] = &mut self.all[..] {
            trees(others).for_each(|tree| main.tree.take_warnings(tree));
        }
    }

    fn close_undeclared(&mut self) {
        while let Some(index) = self.all.iter().position(|driver| !self.is_declared(&driver.tree)) {
            let mut closed = self.all.remove(index);
            host::hand_over_toasts(&mut closed.tree, &mut self.main_mut().tree);
        }
    }
}
