//! A monkey that works any view, and turns what it finds into a test.

mod catch;
mod curiosity;
mod explore;
mod fault;
mod gestures;
mod moves;
mod perform;
mod plan;
mod print;
mod quote;
mod samples;
mod screen;
mod shrink;
mod subject;
mod turn;

use std::panic::Location;
use std::time::Duration;

use tilepane_core::input::Chord;

use super::harness::Harness;
use crate::identify::query::Query;
pub use explore::Tally;
pub use fault::Fault;
use plan::{Action, Invariant, Plan, Rule};
pub use turn::Turn;

/// Works a view at random, as a restless user would, until something goes wrong.
///
/// A fault is a panic, a broken [invariant](Self::invariant), a [warning](Harness::warnings) or a stale pixel. The
/// monkey then looks for the fewest and plainest steps that show the same fault, and prints them as a `#[test]`.
///
/// ```
/// use tilepane::prelude::*;
/// use tilepane::testing::{Harness, Monkey};
///
/// fn view(seats: &mut u8, ui: &mut Ui) {
///     *seats += u8::from(button("Book").disabled(*seats == 4).show(ui).clicked());
///     *seats -= u8::from(button("Cancel").disabled(*seats == 0).show(ui).clicked());
/// }
///
/// Monkey::new(|| Harness::new(0, view).size(200, 100))
///     .invariant("there are four seats", |seats| *seats <= 4)
///     .events(200)
///     .run();
/// ```
///
/// It really presses every button, so give the program a temporary folder and stand-ins for its services, or
/// [`avoid`](Self::avoid) what reaches outside the test.
#[must_use = "a monkey does nothing until it is `run`"]
pub struct Monkey<'test, 'view, S> {
    plan: Plan<'test, 'view, S>,
}

impl<'test, 'view, S> Monkey<'test, 'view, S> {
    /// `open` starts the program. It is called many times, and must start it the same way each time.
    #[track_caller]
    pub fn new(open: impl FnMut() -> Harness<'view, S> + 'test) -> Self {
        Self { plan: Plan::new(Box::new(open), Location::caller()) }
    }

    /// Sets how many events it gives in all. An event is one step of a test, such as a click. The default is 5000.
    pub fn events(mut self, events: usize) -> Self {
        self.plan.events = events;
        self
    }

    /// Sets what decides the events. The default is 0, so a run is the same every time.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// Adds what must be true of the state at the start and after every event. It is broken if it panics too.
    #[track_caller]
    pub fn invariant(mut self, name: &str, holds: impl Fn(&S) -> bool + 'test) -> Self {
        let rule = Rule::State(Box::new(holds));
        self.plan.invariants.push(Invariant { name: name.into(), site: Location::caller(), rule });
        self
    }

    /// The same for what is on screen, in the window that the monkey is in. `holds` should only read.
    #[track_caller]
    pub fn ui_invariant(
        mut self,
        name: &str,
        holds: impl Fn(&mut Harness<'view, S>) -> bool + 'test,
    ) -> Self {
        let rule = Rule::Ui(Box::new(holds));
        self.plan.invariants.push(Invariant { name: name.into(), site: Location::caller(), rule });
        self
    }

    /// Adds something that the program does by itself at any moment, as when a message arrives or a file goes.
    #[track_caller]
    pub fn action(mut self, name: &str, act: impl Fn(&mut S) + 'test) -> Self {
        self.plan.actions.push(Action { name: name.into(), site: Location::caller(), act: Box::new(act) });
        self
    }

    /// Keeps the pointer and the keys from the widgets that match, and from all that is in them.
    ///
    /// A closed menu does not say what is in it, so the monkey then leaves the shortcuts of closed menus alone too.
    pub fn avoid(mut self, widgets: impl Into<Query>) -> Self {
        self.plan.avoided.push(widgets.into());
        self
    }

    /// Never presses this key. The monkey otherwise tries every shortcut that the view listens for.
    pub fn avoid_key(mut self, chord: impl Into<Chord>) -> Self {
        self.plan.avoided_keys.push(chord.into());
        self
    }

    /// Adds gestures of your own. Before each gesture, `plan` may [give steps](Turn::then) in place of the monkey's.
    pub fn gestures(mut self, plan: impl FnMut(&mut Turn<'_, 'view, S>) + 'test) -> Self {
        self.plan.gestures.get_mut().push(Box::new(plan));
        self
    }

    /// Sets how many events pass before the frame is compared with a [fresh one](Harness::fresh_image). The default
    /// is 200, and 0 is never.
    pub fn compare_every(mut self, events: usize) -> Self {
        self.plan.compare_every = events;
        self
    }

    /// Sets whether it starts the program afresh now and then, as it does by default. One that quits always is.
    pub fn restarts(mut self, restarts: bool) -> Self {
        self.plan.restarts = restarts;
        self
    }

    /// Sets how long it may look for fewer steps. The default is 30 seconds. With zero it keeps no steps and
    /// prints no test, so a run of any length takes no more memory than the program does.
    pub fn shrink_for(mut self, time: Duration) -> Self {
        self.plan.shrink_for = time;
        self
    }

    /// Lets it loose.
    ///
    /// # Panics
    /// With the first [`Fault`], and the test that shows it. It also saves the [trace](Harness::save_trace) of that test.
    #[track_caller]
    pub fn run(self) {
        if let Err(finding) = explore::explore(&self.plan) {
            panic!("{}", Fault::investigate(&self.plan, *finding, true));
        }
    }

    /// Lets it loose, and returns the first fault or else what it did.
    pub fn try_run(self) -> Result<Tally, Fault> {
        explore::explore(&self.plan).map_err(|finding| Fault::investigate(&self.plan, *finding, false))
    }
}

#[cfg(test)]
#[cfg(feature = "cpu")]
mod tests {
    use crate::prelude::*;
    use crate::testing::{Harness, Monkey};

    /// No view can cause one, so this scrolls behind the tree's back.
    #[test]
    fn a_stale_pixel_is_a_fault() {
        let tamper = |app: &mut Harness<()>| {
            let node = app.get("List").node;
            let scroll = app.session_mut().driver_mut().tree.nodes[node].scroll.as_mut();
            scroll.unwrap().offset.y = 7.0;
        };
        let view = |(): &mut (), ui: &mut Ui| {
            scroll().name("List").height(30).show(ui, |ui| label("One\nTwo\nThree").show(ui));
        };
        let monkey = Monkey::new(|| Harness::new((), view).size(100, 50)).compare_every(1);
        let fault = monkey.gestures(|turn| turn.then("tamper(&mut app);", tamper)).try_run().unwrap_err();
        assert!(fault.test().unwrap().contains("app.image() == app.fresh_image()"), "{fault}");
        assert!(fault.pictures().is_some_and(|[shown, fresh]| shown != fresh));
    }
}
