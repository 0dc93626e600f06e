//! Short runs of the monkey.

use std::time::Duration;

use tilepane::Backend;

use crate::gallery::app::PAGES;
use crate::monkey::Script;

fn script(pages: &[&str], stay: usize, seed: u64, backend: Backend) -> Script {
    let pages = pages.iter().map(|name| PAGES.iter().position(|page| page.name == *name).unwrap()).collect();
    Script { pages, stay, seed, backend, compare_every: 1, inspects: false, shrink_for: Duration::ZERO }
}

/// Works each page in a window of its own, with a seed of its own.
fn loose_the_monkey(pages: &[&str], stay: usize, backend: Backend) {
    let mut redraws = 0;
    for (seed, page) in (0..).zip(pages) {
        let tally = script(&[page], stay, seed, backend).run(stay, |_| ());
        redraws += tally.unwrap_or_else(|report| panic!("{report}")).redraws;
    }
    // A monkey that hits nothing would find nothing.
    assert!(redraws > pages.len() * stay / 5, "only {redraws} events changed the picture");
}

#[test]
fn a_monkey_finds_no_fault_on_any_page() {
    loose_the_monkey(&PAGES.iter().map(|page| page.name).collect::<Vec<_>>(), 70, Backend::Cpu);
}

#[test]
fn a_monkey_finds_no_fault_on_the_gpu_back_end() {
    loose_the_monkey(&["overlays", "editing", "zoom", "plots", "canvas"], 30, Backend::Gpu);
}

#[test]
fn a_monkeys_fault_is_replayed_and_shrunk_to_its_cause() {
    let mut script = Script { compare_every: 10, ..script(&["dock"], 30, 0, Backend::Cpu) };
    // The view panics at a page that does not exist.
    script.pages.push(PAGES.len());
    script.shrink_for = Duration::from_secs(300);
    let report = script.run(60, |_| ()).expect_err("the panic should be noticed");
    let cause = format!("Event::OpenPage({}).apply(&mut app);", PAGES.len());
    for part in
        ["out of bounds", "in 1 step", &cause, "Replay: cargo bench --bench monkey -- --pages dock --stay 30"]
    {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn a_monkey_starts_the_gallery_over_after_each_round_in_one_window() {
    let (script, mut rounds) =
        (Script { compare_every: 20, ..script(&["dock"], 40, 0, Backend::Cpu) }, Vec::new());
    let tally =
        script.run(110, |events| rounds.push(events / 40)).unwrap_or_else(|report| panic!("{report}"));
    assert_eq!((rounds, tally.starts), (vec![1, 2], 1));
}

#[test]
fn a_monkey_finds_no_fault_in_the_inspector() {
    let script =
        Script { compare_every: 5, inspects: true, ..script(&["overlays", "layers"], 100, 2, Backend::Cpu) };
    script.run(200, |_| ()).unwrap_or_else(|report| panic!("{report}"));
}
