//! A seeded monkey that works the gallery's pages. A fault is a panic, a warning or a stale pixel.
//!
//! `monkey_runs.rs` runs it briefly, and `benches/monkey.rs` for as long as it is asked to.

mod event;
mod fault;
mod gestures;
mod samples;
mod targets;

use std::collections::VecDeque;

use fastrand::Rng;
use tilepane::TileSettings;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::gallery::app::{Gallery, PAGES};
pub(crate) use event::Event;
pub(crate) use fault::Fault;
use gestures::Gestures;

/// Wide enough for the sidebar and a card, and no more, since every comparison draws all of it.
const USUAL_SIZE: Vec2 = vec2(720.0, 480.0);

type App = Harness<'static, Gallery>;

/// Everything that decides the events.
#[derive(Clone)]
pub(crate) struct Script {
    /// Places in [`PAGES`]. One window shows them in turn, round after round.
    pub(crate) pages: Vec<usize>,
    /// The events that a page gets in each round.
    pub(crate) stay: usize,
    pub(crate) seed: u64,
    pub(crate) backend: Backend,
    /// The frame is compared with a fresh one each time this many events have passed.
    pub(crate) compare_every: usize,
    /// Whether it keeps the inspector open, and works that too. The times shown there can make a replay differ.
    pub(crate) inspects: bool,
}

impl Script {
    pub(crate) fn events_per_round(&self) -> usize {
        self.pages.len() * self.stay
    }

    /// The page whose turn it is after this many events.
    fn page_after(&self, events: usize) -> usize {
        self.pages[events / self.stay % self.pages.len()]
    }

    fn open(&self) -> App {
        let app = Gallery::new(PAGES[self.pages[0]].name, None).harness().backend(self.backend);
        // Small tiles put many edges through everything, and a small budget evicts at once.
        let tiles = match self.seed % 3 {
            1 => TileSettings { width: 128, height: 96, memory_budget: 1 << 20 },
            _ => TileSettings::default(),
        };
        app.size(USUAL_SIZE.x, USUAL_SIZE.y).tiles(tiles).reduced_motion(self.seed % 5 == 4)
    }
}

/// What a monkey has done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) events: usize,
    /// The events after which some pixel was drawn again.
    pub(crate) redraws: usize,
    pub(crate) comparisons: usize,
}

pub(crate) struct Monkey {
    script: Script,
    app: App,
    gestures: Gestures,
    planned: VecDeque<Event>,
    pub(crate) tally: Tally,
    /// Kept only when asked for, since it would look like a leak.
    history: Option<Vec<Event>>,
}

impl Monkey {
    pub(crate) fn new(script: Script) -> Self {
        let rng = Rng::with_seed(script.seed << 16 | script.pages[0] as u64);
        Self {
            app: script.open(),
            gestures: Gestures::new(rng, script.inspects),
            script,
            planned: VecDeque::new(),
            tally: Tally::default(),
            history: None,
        }
    }

    /// Gives the gallery this many more events. After a fault it is of no more use.
    pub(crate) fn work(&mut self, events: usize) -> Result<(), Fault> {
        for _ in 0..events {
            let event = self.next_event();
            self.tally.events += 1;
            self.perform(&event, &event)?;
            self.tally.redraws += usize::from(self.app.stats().frames > 0);
            if self.tally.events.is_multiple_of(self.script.compare_every) {
                self.perform(&Event::Compare, &event)?;
                self.tally.comparisons += usize::from(self.app.window().is_visible);
            }
            if self.tally.events.is_multiple_of(self.script.events_per_round()) {
                self.perform(&Event::StartOver, &Event::StartOver)?;
            }
        }
        Ok(())
    }

    fn next_event(&mut self) -> Event {
        loop {
            match self.planned.pop_front() {
                Some(event) => return event,
                None => {
                    let page = self.script.page_after(self.tally.events);
                    self.planned = self.gestures.next(&mut self.app, page).into();
                }
            }
        }
    }

    fn perform(&mut self, event: &Event, blamed: &Event) -> Result<(), Fault> {
        self.history.iter_mut().for_each(|history| history.push(event.clone()));
        fault::attempt(&mut self.app, event).map_err(|symptom| Fault {
            script: self.script.clone(),
            step: self.tally.events,
            event: Box::new(blamed.clone()),
            symptom,
        })
    }
}
