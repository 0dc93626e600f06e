//! The public monkey on the gallery's pages, with raw gestures besides that no step of a user's test would make.
//!
//! `monkey_runs.rs` runs it briefly, and `benches/monkey.rs` for as long as it is asked to.

mod event;
mod gestures;

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use tilepane::TileSettings;
use tilepane::prelude::*;
use tilepane::testing::{Fault, Harness, Monkey, Tally, Turn};

use crate::gallery::app::{Gallery, PAGES};
use event::Event;
use gestures::Gestures;

/// Wide enough for the sidebar and a card, and no more, since every comparison draws all of it.
const USUAL_SIZE: Vec2 = vec2(720.0, 480.0);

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
    /// How long a fault may be shrunk. Any time at all keeps every event, which looks like a leak.
    pub(crate) shrink_for: Duration,
}

impl Script {
    pub(crate) fn events_per_round(&self) -> usize {
        self.pages.len() * self.stay
    }

    /// The page whose turn it is after this many events.
    fn page_after(&self, events: usize) -> usize {
        self.pages[events / self.stay % self.pages.len()]
    }

    fn open(&self) -> Harness<'static, Gallery> {
        let app = Gallery::new(PAGES[self.pages[0]].name, None).harness().backend(self.backend);
        // Small tiles put many edges through everything, and a small budget evicts at once.
        let tiles = match self.seed % 3 {
            1 => TileSettings { width: 128, height: 96, memory_budget: 1 << 20 },
            _ => TileSettings::default(),
        };
        app.size(USUAL_SIZE.x, USUAL_SIZE.y).tiles(tiles).reduced_motion(self.seed % 5 == 4)
    }

    /// Gives the gallery this many events. `after_round` is told how many have passed, each time that the gallery has
    /// started over. An error is the report of a fault.
    pub(crate) fn run(&self, events: usize, mut after_round: impl FnMut(usize)) -> Result<Tally, String> {
        let (mut rounds, mut has_started_over, mut pointer) = (0, false, USUAL_SIZE / 2.0);
        let gestures = |turn: &mut Turn<Gallery>| {
            if std::mem::take(&mut has_started_over) {
                after_round(turn.events());
            }
            let (round, page) = (turn.events() / self.events_per_round(), self.page_after(turn.events()));
            has_started_over = std::mem::replace(&mut rounds, round) < round;
            let events = match has_started_over {
                true => vec![Event::StartOver],
                false => Gestures::new(turn, &mut pointer).next(page, self.inspects),
            };
            for event in events {
                turn.then(format!("Event::{event:?}.apply(&mut app);"), move |app| event.apply(app));
            }
        };
        let monkey = Monkey::new(|| self.open()).gestures(gestures).avoid("Pages").restarts(false);
        let monkey = monkey.seed(self.seed << 16 | self.pages[0] as u64).compare_every(self.compare_every);
        monkey.shrink_for(self.shrink_for).events(events).try_run().map_err(|fault| self.report(&fault))
    }

    fn report(&self, fault: &Fault) -> String {
        let Self { pages, stay, seed, backend, compare_every, inspects, .. } = self;
        let page = PAGES.get(self.page_after(fault.event().saturating_sub(1))).map_or("?", |page| page.name);
        let mut report = format!("On the page {page}, {fault}\n");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        for (picture, name) in fault.pictures().into_iter().flatten().zip(["shown", "fresh"]) {
            let path = folder.join(format!("monkey-{name}.png"));
            picture.save(&path).unwrap();
            writeln!(report, "See {}", path.display()).unwrap();
        }
        let pages: Vec<_> = pages.iter().filter_map(|&page| Some(PAGES.get(page)?.name)).collect();
        format!(
            "{report}Replay: cargo bench --bench monkey -- --pages {} --stay {stay} --seed {seed} --events {} \
             --compare-every {compare_every} --backend {} --shrink{}",
            pages.join(","),
            fault.event(),
            format!("{backend:?}").to_lowercase(),
            if *inspects { " --inspector" } else { "" }
        )
    }
}
