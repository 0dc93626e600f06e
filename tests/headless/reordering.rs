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

fn tracks(is_selectable: bool) -> Harness<'static, (Vec<u32>, Option<u32>)> {
    window(((0..10_000).collect(), None), move |(tracks, chosen): &mut (Vec<u32>, _), ui| {
        let mut order = Reorder::new(ui);
        let rows = list_of(tracks, |track| *track).scroll_to(order.index_to_show()).grow(1);
        rows.when(is_selectable, |rows| rows.selection(chosen))
            .show(ui, |ui, track| order.row(ui, *track, |ui| label(format_args!("Track {track}")).show(ui)));
        order.apply(ui, tracks, |track| *track);
    })
}

#[test]
fn a_row_is_dragged_far_through_a_virtual_list() {
    let mut app = tracks(false);
    lift(&mut app, "Track 1", 100.0, 298.0);
    (0..40).for_each(|_| app.advance(ms(50)));
    assert!(app.find("Track 1").is_none() && app.stats().nodes_declared < 1000);
    let target = app.get("Track 55").rect().center();
    app.move_pointer(target.x, target.y);
    assert_fresh(&mut app);
    app.pointer_up();
    assert_eq!(app.state().0[54..57], [55, 1, 56]);
    assert!(app.get("Track 1").rect().center().distance(target) < 40.0);
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn the_keys_take_a_row_to_the_far_end_of_a_virtual_list() {
    for is_selectable in [false, true] {
        let mut app = tracks(is_selectable);
        app.press(Key::Tab);
        (0..20).for_each(|_| app.press(Key::Down));
        app.press(Mods::ALT + Key::End);
        app.get("Track 20").hover();
        app.press(Mods::ALT + Key::Up);
        assert_eq!(app.state().0[9998..], [20, 9999]);
        assert_fresh(&mut app);
        assert!(app.is_asleep() && app.warnings().is_empty());
    }
}

#[test]
fn a_row_of_a_list_to_choose_from_is_both_clicked_and_dragged() {
    let mut app = tracks(true);
    app.get("Track 1").click();
    app.get("Track 3").drag_to("Track 0");
    assert_eq!((&app.state().0[..4], app.state().1), (&[3, 0, 1, 2][..], Some(1)));
}

#[test]
fn the_row_after_a_removed_one_takes_the_focus() {
    let mut app = window(vec![1, 2, 3, 4, 5], |steps, ui| {
        reorderable(steps, |step| *step).show(ui, |ui, step| label(step).show(ui));
    });
    [Key::Tab, Key::Down, Key::Down].into_iter().for_each(|key| app.press(key));
    app.state_mut().remove(2);
    app.press(Mods::ALT + Key::Down);
    assert_eq!(app.state(), &[1, 2, 5, 4]);
    app.state_mut().pop();
    app.press(Mods::ALT + Key::Up);
    assert_eq!(app.state(), &[1, 5, 2]);
}
