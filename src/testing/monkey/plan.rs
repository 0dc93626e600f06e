//! What a test has told the monkey.

use std::cell::RefCell;
use std::panic::Location;
use std::time::Duration;

use tilepane_core::input::Chord;

use super::turn::Turn;
use crate::identify::query::Query;
use crate::testing::harness::Harness;

pub(super) type Site = &'static Location<'static>;
type Open<'test, 'view, S> = Box<dyn FnMut() -> Harness<'view, S> + 'test>;
type UiRule<'test, 'view, S> = Box<dyn Fn(&mut Harness<'view, S>) -> bool + 'test>;
type OwnGestures<'test, 'view, S> = Box<dyn FnMut(&mut Turn<'_, 'view, S>) + 'test>;

pub(super) enum Rule<'test, 'view, S> {
    State(Box<dyn Fn(&S) -> bool + 'test>),
    Ui(UiRule<'test, 'view, S>),
}

pub(super) struct Invariant<'test, 'view, S> {
    pub(super) name: String,
    pub(super) site: Site,
    pub(super) rule: Rule<'test, 'view, S>,
}

pub(super) struct Action<'test, S> {
    pub(super) name: String,
    pub(super) site: Site,
    pub(super) act: Box<dyn Fn(&mut S) + 'test>,
}

pub(super) struct Plan<'test, 'view, S> {
    pub(super) open: RefCell<Open<'test, 'view, S>>,
    pub(super) site: Site,
    pub(super) events: usize,
    pub(super) seed: u64,
    pub(super) invariants: Vec<Invariant<'test, 'view, S>>,
    pub(super) actions: Vec<Action<'test, S>>,
    pub(super) avoided: Vec<Query>,
    pub(super) avoided_keys: Vec<Chord>,
    pub(super) gestures: RefCell<Vec<OwnGestures<'test, 'view, S>>>,
    pub(super) compare_every: usize,
    pub(super) restarts: bool,
    pub(super) shrink_for: Duration,
}

impl<'test, 'view, S> Plan<'test, 'view, S> {
    pub(super) fn new(open: Open<'test, 'view, S>, site: Site) -> Self {
        Self {
            open: RefCell::new(open),
            site,
            events: 5000,
            seed: 0,
            invariants: Vec::new(),
            actions: Vec::new(),
            avoided: Vec::new(),
            avoided_keys: Vec::new(),
            gestures: RefCell::default(),
            compare_every: 200,
            restarts: true,
            shrink_for: Duration::from_secs(30),
        }
    }
}
