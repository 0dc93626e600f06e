//! The monkey finds planted faults with its default settings, and the tests that it prints compile and fail.
//!
//! `printed.rs` is what it prints, with a `#[should_panic]` for the fault added to each test. `UPDATE_SNAPSHOTS=1`
//! writes that file again, and `MONKEY_SEEDS=20` tries that many seeds.

mod programs;

use programs::*;
use tilepane::testing::{Fault, Monkey, Tally};

// As if they were pasted here.
include!("printed.rs");

type Outcome = Result<Tally, Fault>;

fn stale_index(seed: u64) -> Outcome {
    Monkey::new(|| open(Notes::default(), notes)).seed(seed).try_run()
}

fn division_by_zero(seed: u64) -> Outcome {
    let start = || open(Bill::default(), bill);
    Monkey::new(start).seed(seed).try_run()
}

fn cut_character(seed: u64) -> Outcome {
    Monkey::new(|| open(Default::default(), titles)).seed(seed).try_run()
}

fn end_of_a_wizard(seed: u64) -> Outcome {
    Monkey::new(|| open(SignUp::default(), sign_up)).seed(seed).try_run()
}

fn negative_total(seed: u64) -> Outcome {
    let least = 0;
    Monkey::new(|| open(Cart::default(), cart))
        .invariant("the total is never negative", |cart| cart.total() >= least)
        .seed(seed)
        .try_run()
}

fn duplicate_key(seed: u64) -> Outcome {
    Monkey::new(|| open(Default::default(), tags)).seed(seed).try_run()
}

fn forgotten_timer(seed: u64) -> Outcome {
    Monkey::new(|| open((None, None), outbox)).seed(seed).try_run()
}

fn scrolled_away(seed: u64) -> Outcome {
    Monkey::new(|| {
        let flags = [false; 30];
        open(flags, settings)
    })
    .seed(seed)
    .try_run()
}

fn data_changes_under_a_dialog(seed: u64) -> Outcome {
    Monkey::new(|| open(Inbox::default(), inbox))
        .action("a mail is deleted elsewhere", |inbox| inbox.mails.truncate(2))
        .seed(seed)
        .try_run()
}

fn stale_label(seed: u64) -> Outcome {
    Monkey::new(|| open((0, 0), counter))
        .ui_invariant("the label shows the count", |app| {
            app.get("Counted").value() == app.state().0.to_string()
        })
        .seed(seed)
        .try_run()
}

fn dropped_in_place(seed: u64) -> Outcome {
    Monkey::new(|| open([vec!["Paint", "Sand"], vec![]], board)).seed(seed).try_run()
}

fn overflow_in_a_submenu(seed: u64) -> Outcome {
    Monkey::new(|| open(100, zoom)).seed(seed).try_run()
}

fn narrow_window(seed: u64) -> Outcome {
    Monkey::new(|| open((), photos)).seed(seed).try_run()
}

/// A run, a part of its fault's message, and the fewest steps that show the fault.
type Planted = (fn(u64) -> Outcome, &'static str, usize);

const PLANTED: [Planted; 13] = [
    (stale_index, "index out of bounds", 4),
    (division_by_zero, "divide by zero", 3),
    (cut_character, "not a char boundary", 4),
    (end_of_a_wizard, "a plan was chosen", 6),
    (negative_total, "the total is never negative", 6),
    (duplicate_key, "the same key", 5),
    (forgotten_timer, "a message is waiting", 3),
    (scrolled_away, "the options conflict", 3),
    (data_changes_under_a_dialog, "removal index", 3),
    (stale_label, "the label shows the count", 2),
    (dropped_in_place, "the lanes differ", 1),
    (overflow_in_a_submenu, "the zoom fits a byte", 21),
    (narrow_window, "chunk size must be non-zero", 1),
];

/// The test that it prints for a planted fault.
fn printed_test(&(run, message, fewest_steps): &Planted, seed: u64) -> String {
    let fault = run(seed).expect_err(message);
    assert!(fault.message().contains(message), "{fault}");
    assert!(fault.steps().len() <= fewest_steps * 2, "{fault}");
    let test = fault.test().unwrap_or_else(|| panic!("{fault}"));
    test.replacen("#[test]", &format!("#[test]\n#[should_panic(expected = {message:?})]"), 1)
}

#[test]
fn the_monkey_finds_each_and_prints_the_tests_in_this_module() {
    let printed = PLANTED.map(|planted| printed_test(&planted, 0)).join("\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/headless/planted_faults/printed.rs");
    if std::env::var("UPDATE_SNAPSHOTS").is_ok_and(|value| value == "1") {
        std::fs::write(path, &printed).unwrap();
    }
    assert!(
        printed == std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
        "it now prints\n{printed}"
    );
}

#[test]
fn it_finds_them_with_other_seeds() {
    let seeds = std::env::var("MONKEY_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 1..=seeds {
        PLANTED.iter().for_each(|planted| _ = printed_test(planted, seed));
    }
}
