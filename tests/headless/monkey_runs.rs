//! Short runs of the monkey.

use tilepane::Backend;

use crate::gallery::app::PAGES;
use crate::monkey::{Event, Monkey, Script};

fn script(pages: &[&str], stay: usize, seed: u64, backend: Backend) -> Script {
    let pages = pages.iter().map(|name| PAGES.iter().position(|page| page.name == *name).unwrap()).collect();
    Script { pages, stay, seed, backend, compare_every: 1, inspects: false }
}

/// Works each page in a window of its own, with a seed of its own.
fn loose_the_monkey(pages: &[&str], stay: usize, backend: Backend) {
    let mut redraws = 0;
    for (seed, page) in (0..).zip(pages) {
        let mut monkey = Monkey::new(script(&[page], stay, seed, backend));
        monkey.work(stay).unwrap_or_else(|fault| panic!("{fault}"));
        redraws += monkey.tally.redraws;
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
    let fault = Monkey::new(script).work(60).expect_err("the panic should be noticed");
    assert!(fault.step > 30 && fault.symptom.contains("out of bounds"), "{}", fault.symptom);
    let history = fault.history().expect("the same script should fail again");
    assert_eq!(history.len(), fault.step + (fault.step - 1) / 10);
    let cause = fault.script.shrink(history);
    assert!(matches!(cause[..], [Event::OpenPage(page)] if page == PAGES.len()), "{cause:?}");
}

#[test]
fn a_monkey_finds_no_fault_in_the_inspector() {
    let script =
        Script { compare_every: 5, inspects: true, ..script(&["overlays", "layers"], 100, 2, Backend::Cpu) };
    Monkey::new(script).work(200).unwrap_or_else(|fault| panic!("{fault}"));
}
