//! What `Monkey` promises besides finding faults.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::process::Command;
use std::time::Duration;

use tilepane::prelude::*;
use tilepane::testing::{Harness, Monkey};

use crate::support::{panic_message, window};

fn counter(count: &mut u32, ui: &mut Ui) {
    *count += u32::from(button("Add").show(ui).clicked());
}

#[test]
fn it_works_a_view_that_borrows_and_a_state_with_no_traits_for_exactly_so_many_events() {
    struct Bare<'a>(&'a Cell<u32>);
    let (clicks, title) = (Cell::new(0), String::from("Add"));
    let open = || {
        window(Bare(&clicks), |state, ui| {
            state.0.set(state.0.get() + u32::from(button(&title).show(ui).clicked()));
        })
    };
    let tally = Monkey::new(open).events(450).try_run().unwrap();
    assert!((tally.events, tally.comparisons) == (450, 2) && tally.starts > 1, "{tally:?}");
    let first = clicks.take();
    assert!(first > 100, "{first}");
    Monkey::new(open).events(450).run();
    assert_eq!(clicks.take(), first, "the default seed should be fixed");
    Monkey::new(open).events(450).seed(1).run();
    assert_ne!(clicks.take(), first);
}

#[test]
fn run_panics_with_the_test_and_loops_over_what_repeats() {
    let message = panic_message(|| {
        Monkey::new(|| window(0, counter)).invariant("below {5}", |count| *count < 5).run();
    });
    let test = "fn run_panics_with_the_test_and_loops_over_what_repeats_shrunk() {
    let mut app = window(0, counter);
    for _ in 0..5 {
        app.get(\"Add\").click();
    }
    let count = app.state();
    assert!(*count < 5, \"below {{5}}\");
}
";
    assert!(
        message.starts_with("the monkey found a broken invariant (seed 0, ") && message.ends_with(test),
        "{message}"
    );
}

#[test]
fn a_sliders_end_is_reached_by_a_key() {
    for (end, key) in [(0, "Home"), (100, "End")] {
        let view = |level: &mut u8, ui: &mut Ui| _ = slider(level, 0..=100).name("Level").show(ui);
        let monkey = Monkey::new(|| Harness::new(50, view)).invariant("inside", |level| *level != end);
        let steps = ["app.get(\"Level\").click();".into(), format!("app.press(Key::{key});")];
        assert_eq!(monkey.try_run().unwrap_err().steps(), steps);
    }
}

#[test]
fn a_step_names_the_button_in_the_middle_of_a_dialog() {
    let view = |(): &mut (), ui: &mut Ui| {
        dialog("Tidy").show(ui, |ui| assert!(!button("Remove").height(100).show(ui).clicked()));
    };
    for seed in 0..20 {
        let fault = Monkey::new(|| window((), view)).seed(seed).try_run().unwrap_err();
        assert_eq!(fault.steps(), ["app.get(\"Remove\").click();"]);
    }
}

#[test]
fn text_that_is_cut_after_any_few_bytes_is_soon_found_out() {
    for bytes in 1..=4 {
        let view = |text: &mut String, ui: &mut Ui| {
            text_input(text).show(ui);
            if button("Greet").show(ui).clicked() {
                _ = text.split_at(bytes.min(text.len()));
            }
        };
        Monkey::new(|| window(String::new(), view)).events(1000).try_run().unwrap_err();
    }
}

#[test]
fn the_printed_test_leaves_the_program_its_own_names() {
    enum Role {
        Guest,
    }
    let view = |_: &mut Role, ui: &mut Ui| assert!(!button("").show(ui).clicked());
    let fault = Monkey::new(|| window(Role::Guest, view)).try_run().unwrap_err();
    for line in
        ["use tilepane::testing::role;", "enum Role {", "app.get(role(tilepane::Role::Button)).click();"]
    {
        assert!(fault.test().unwrap().contains(line), "{fault}");
    }
}

#[test]
fn a_fault_at_the_start_needs_no_steps() {
    let fault = Monkey::new(|| window((), |(), _| panic!("at once"))).try_run().unwrap_err();
    assert_eq!((fault.message(), fault.event(), fault.steps().len()), ("at once", 0, 0));
    assert!(fault.test().unwrap().contains("app.send([]);"), "{fault}");
    assert!(fault.to_string().contains("public_monkey.rs:"), "{fault}");
}

#[test]
fn source_that_cannot_be_quoted_leaves_a_gap_that_the_compiler_points_out() {
    #[track_caller]
    fn wrapped() -> Monkey<'static, 'static, u32> {
        Monkey::new(|| window(0, counter)).invariant("nothing", |count| *count == 0)
    }
    let test = wrapped().try_run().unwrap_err().test().unwrap().to_owned();
    assert!(
        test.contains("let mut app = compile_error!(\"put the harness here, from public_monkey.rs:"),
        "{test}"
    );
    assert!(test.contains("assert!(compile_error!(\"put the invariant here"), "{test}");
}

#[test]
fn shrinking_keeps_the_first_fault_although_a_shorter_way_leads_to_another() {
    let view = |count: &mut u32, ui: &mut Ui| {
        counter(count, ui);
        if button("Check").show(ui).clicked() {
            assert!(*count >= 3, "too few");
            panic!("enough");
        }
    };
    let mut is_first = true;
    let monkey = Monkey::new(|| window(0, view)).gestures(|turn| {
        for _ in 0..8 * usize::from(std::mem::take(&mut is_first)) {
            turn.then("app.get(\"Add\").click();", |app| app.get("Add").click());
        }
    });
    let fault = monkey.try_run().unwrap_err();
    assert_eq!((fault.message(), fault.steps().len()), ("enough", 4), "{fault}");
}

#[test]
fn it_says_when_a_fault_does_not_repeat() {
    let is_armed = Cell::new(true);
    let monkey = Monkey::new(|| window(0, counter)).invariant("luck", |count| *count < 2 || !is_armed.take());
    let fault = monkey.try_run().unwrap_err();
    assert!(fault.test().is_none() && fault.to_string().contains("It did not happen again"), "{fault}");
    assert!(fault.to_string().contains("app.get(\"Add\")"), "{fault}");
}

#[test]
fn shrinking_stops_when_its_time_is_up_and_still_gives_a_test() {
    let monkey = || Monkey::new(|| window(0, counter)).invariant("few", |count| *count < 9);
    let fault = monkey().shrink_for(Duration::from_nanos(1)).try_run().unwrap_err();
    assert!(fault.test().is_some() && fault.to_string().contains("ran out"), "{fault}");
    let fault = monkey().shrink_for(Duration::ZERO).try_run().unwrap_err();
    assert!(fault.test().is_none() && fault.steps().len() == 1, "{fault}");
}

#[test]
fn a_program_that_quits_is_started_again_and_then_seldom_made_to() {
    let view = |count: &mut u32, ui: &mut Ui| {
        counter(count, ui);
        button("Quit").show(ui).clicked().then(|| ui.close());
    };
    let monkey = Monkey::new(|| window(0, view)).gestures(|turn| assert!(!turn.app().is_closed()));
    let tally = monkey.restarts(false).events(500).try_run().unwrap();
    assert!(tally.events == 500 && (2..15).contains(&tally.starts), "{tally:?}");
    let message = panic_message(|| Monkey::new(|| window((), |(), ui| ui.close())).run());
    assert!(message.contains("quits as it starts"), "{message}");
}

#[test]
fn what_is_avoided_is_reached_neither_by_pointer_nor_by_key() {
    let used = RefCell::new(BTreeSet::new());
    let view = |(): &mut (), ui: &mut Ui| {
        let note = |name, is_used: bool| used.borrow_mut().extend(is_used.then_some(name));
        menu("File").show(ui, |ui| {
            note("Save", menu_item("Save").show(ui).clicked());
            note("Wipe", menu_item("Wipe").shortcut(Mods::COMMAND + Key::Char('w')).show(ui).clicked());
        });
        note("Keep", button("Keep").show(ui).clicked());
        column().name("Danger").show(ui, |ui| note("Launch", button("Launch").show(ui).clicked()));
        note("F5", ui.shortcut(Key::F(5)));
        note("F7", ui.shortcut(Key::F(7)));
    };
    Monkey::new(|| window((), view)).events(400).run();
    assert_eq!(used.take().len(), 6);
    Monkey::new(|| window((), view)).avoid("Danger").avoid("Wipe").avoid_key(Key::F(5)).events(1500).run();
    assert_eq!(Vec::from_iter(used.take()), ["F7", "Keep", "Save"]);
}

#[test]
fn it_answers_file_dialogs_and_uses_the_systems_menu_bar() {
    let view = |opening: &mut Task<std::path::PathBuf>, ui: &mut Ui| {
        menu_bar().show(ui, |ui| {
            menu("File").show(ui, |ui| {
                if menu_item("Open").show(ui).clicked() {
                    *opening = file_dialog("Open").open_file(ui);
                }
            })
        });
        opening.finished(ui).map(|path| std::fs::read(path).expect("the file is there"));
    };
    let fault = Monkey::new(|| window(Task::default(), view).native_menu_bar("Notes")).try_run().unwrap_err();
    let [choice, answer] = fault.steps() else { panic!("{fault}") };
    assert_eq!(choice, "app.choose_in_menu_bar(&[\"File\", \"Open\"]);");
    assert!(answer.starts_with("app.choose_files("), "{fault}");
}

#[test]
fn a_timer_that_ticks_all_the_time_does_not_make_waits_dear() {
    let runs = Cell::new(0);
    let view = |(): &mut (), ui: &mut Ui| {
        runs.set(runs.get() + 1);
        ui.wake_after(ms(16));
    };
    Monkey::new(|| Harness::new((), view).size(50, 50)).events(600).run();
    assert!(runs.get() < 15_000, "{runs:?}");
}

/// It runs itself in a process of its own, to read what is printed there.
#[test]
fn only_its_own_panics_and_warnings_are_kept_quiet() {
    const NAME: &str = "public_monkey::only_its_own_panics_and_warnings_are_kept_quiet";
    if std::env::var_os("MONKEY_CHILD").is_none() {
        let mut child = Command::new(std::env::current_exe().unwrap());
        let output = child.args([NAME, "--exact", "--nocapture"]).env("MONKEY_CHILD", "1").output().unwrap();
        let printed = String::from_utf8_lossy(&output.stderr);
        let counts =
            ["planted", "ignored", "next door", "afterwards"].map(|text| printed.matches(text).count());
        return assert!(output.status.success() && counts == [0, 0, 1, 1], "{printed}");
    }
    let neighbour = std::sync::Once::new();
    let view = |count: &mut u32, ui: &mut Ui| {
        neighbour.call_once(|| _ = std::thread::spawn(|| panic!("next door")).join());
        counter(count, ui);
        assert!(*count < 3, "planted");
    };
    Monkey::new(|| window(0, view)).try_run().unwrap_err();
    Monkey::new(|| window((), |(), ui| _ = label("A").width(f32::NAN).show(ui))).try_run().unwrap_err();
    panic_message(|| panic!("afterwards"));
}
