//! Noticing a fault, saying how to see it again, and finding the few events that cause it.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{App, Event, Monkey, PAGES, Script};

pub(crate) struct Fault {
    pub(crate) script: Script,
    /// Counted from 1.
    pub(crate) step: usize,
    pub(crate) event: Box<Event>,
    pub(crate) symptom: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { script, step, event, symptom } = self;
        let Script { pages, stay, seed, backend, compare_every, inspects } = script;
        let inspector = if *inspects { " --inspector" } else { "" };
        let page = PAGES[script.page_after(step - 1)].name;
        let pages: Vec<_> = pages.iter().map(|&page| PAGES[page].name).collect();
        writeln!(f, "page {page}, seed {seed}, step {step}, {event:?}: {symptom}")?;
        write!(
            f,
            "Replay: cargo bench --bench monkey -- --pages {} --stay {stay} --seed {seed} --events {step} \
             --compare-every {compare_every} --backend {} --shrink{inspector}",
            pages.join(","),
            format!("{backend:?}").to_lowercase()
        )
    }
}

/// Applies an event, and says what went wrong.
pub(super) fn attempt(app: &mut App, event: &Event) -> Result<(), String> {
    match catch_unwind(AssertUnwindSafe(|| event.apply(app))) {
        Ok(()) => app.warnings().first().map_or(Ok(()), |warning| Err(warning.clone())),
        Err(panic) => Err(match panic.downcast::<String>() {
            Ok(message) => *message,
            Err(panic) => panic.downcast_ref::<&str>().unwrap_or(&"a panic").to_string(),
        }),
    }
}

impl Fault {
    /// The events that led to it, found by running its script again. `None` if it does not happen again, as when it
    /// depends on the timing of another thread.
    pub(crate) fn history(&self) -> Option<Vec<Event>> {
        let mut monkey = Monkey { history: Some(Vec::new()), ..Monkey::new(self.script.clone()) };
        monkey.work(self.step).err().and(monkey.history)
    }
}

impl Script {
    /// Leaves out ever shorter stretches of `events`, as long as the rest still end in a fault.
    pub(crate) fn shrink(&self, mut events: Vec<Event>) -> Vec<Event> {
        let fails_at = |events: &[Event]| {
            let mut app = self.open();
            events.iter().position(|event| attempt(&mut app, event).is_err())
        };
        let mut stretch = events.len();
        while stretch > 1 {
            stretch = stretch.min(events.len()).div_ceil(2);
            let mut start = 0;
            // The last event, which shows the fault, always stays.
            while start + 1 < events.len() {
                let end = (start + stretch).min(events.len() - 1);
                let rest = [&events[..start], &events[end..]].concat();
                match fails_at(&rest) {
                    Some(last) => events = rest[..=last].to_vec(),
                    None => start = end,
                }
            }
        }
        events
    }
}
