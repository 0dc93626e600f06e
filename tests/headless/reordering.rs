//! Rows that the user puts in another order.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::drag_and_drop::lift;
use crate::support::{assert_fresh, window};

fn letters() -> Harness<'static, [Vec<char>; 2]> {
    window(["abcd", "xy"].map(|text| text.chars().collect()), |lists: &mut [Vec<char>; 2], ui| {
        for letters in lists {
            reorderable(letters, |letter| *letter).show(ui, |ui, letter| label(letter).show(ui));
        }
    })
}

fn order(app: &Harness<[Vec<char>; 2]>) -> String {
    app.state().iter().flatten().collect()
}

#[test]
fn a_row_takes_the_place_of_another_or_goes_into_the_nearer_gap() {
    let mut app = letters();
    app.get("a").drag_to("c");
    assert_eq!(order(&app), "bcadxy");
    app.get("d").drag_to("b");
    assert_eq!(order(&app), "dbcaxy");
    lift(&mut app, "d", 100.0, 66.0);
    assert_fresh(&mut app);
    app.pointer_up();
    assert_eq!(order(&app), "bdcaxy");
    app.get("b").drag_to("y");
    assert_eq!(order(&app), "bdcaxy");
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn the_grips_are_one_stop_and_alt_moves_the_row_with_an_announcement() {
    let mut app = letters();
    app.press(Key::Tab);
    app.press(Key::Down);
    app.press(Mods::ALT + Key::Down);
    assert_eq!(order(&app), "acbdxy");
    assert!(app.get(named("Move").within("b")).is_focused());
    assert!(app.find("Moved to position 3 of 4").is_some());
    app.press(Mods::ALT + Key::Home);
    app.press(Mods::ALT + Key::Up);
    assert_eq!(order(&app), "bacdxy");
    app.press(Key::Tab);
    assert!(app.get(named("Move").within("x")).is_focused());
    app.assert_all_named();
    assert_fresh(&mut app);
}

#[test]
fn the_program_may_change_the_items_during_a_drag() {
    let mut app = letters();
    lift(&mut app, "b", 100.0, 80.0);
    app.state_mut()[0].remove(0);
    app.pointer_up();
    assert_eq!(order(&app), "cdbxy");
    lift(&mut app, "c", 100.0, 48.0);
    app.state_mut()[0].remove(0);
    app.pointer_up();
    assert_eq!(order(&app), "dbxy");
}
