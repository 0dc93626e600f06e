//! Lists, tables and trees, most of whose rows are not built.

use std::ops::RangeInclusive;

use tilepane::FrameStats;

use super::*;
use crate::support::{assert_calm, assert_fresh};

fn lines(rows: RangeInclusive<usize>) -> String {
    rows.map(|n| format!("row {n}")).collect::<Vec<_>>().join("\n")
}

/// A list of keyed rows, and the one that it is to show.
fn log(count: usize) -> Harness<'static, (Vec<usize>, Option<usize>)> {
    window(((0..count).collect(), None), |(ids, goal): &mut (Vec<usize>, _), ui| {
        let rows = list_of(ids, |id| *id).selectable().scroll_to(*goal).name("Log").grow(1);
        rows.show(ui, |ui, id| label(format_args!("row {id}")).height(20).show(ui));
    })
}

/// Clicks at the start of one row, and with Shift at the end of another.
fn select_rows(app: &mut Harness<(Vec<usize>, Option<usize>)>, first: usize, last: usize) {
    app.state_mut().1 = Some(first);
    let start = start_of(app, &format!("row {first}"));
    app.click_at(start.x, start.y);
    app.state_mut().1 = Some(last);
    let end = end_of(app, &format!("row {last}")) - vec2(30.0, 0.0);
    app.hold(Mods::SHIFT, |app| app.click_at(end.x, end.y));
}

#[test]
fn rows_that_are_not_built_are_copied_and_show_their_part_when_they_are() {
    let mut app = log(5000);
    select_rows(&mut app, 3, 4000);
    for (goal, bytes) in [(2000, 0..8), (4900, 0..0), (3, 0..5), (2, 0..0)] {
        app.state_mut().1 = Some(goal);
        assert_eq!(app.get(format!("row {goal}")).selection(), Some(bytes));
        assert_eq!(copied(&mut app), lines(3..=4000));
        assert_calm(&mut app);
    }
}

#[test]
fn selecting_across_a_million_rows_costs_what_is_in_view() {
    let work = |count: usize| -> Vec<FrameStats> {
        let mut app = log(count);
        select_rows(&mut app, 3, count - 100);
        let mut work = Vec::new();
        for act in [
            |app: &mut Harness<_>| app.press(Mods::SHIFT + Key::Up),
            |app: &mut Harness<_>| app.scroll_by(0, -600),
            |app: &mut Harness<_>| app.press(Mods::COMMAND + Key::Char('a')),
            |app: &mut Harness<_>| app.press(Key::Escape),
        ] {
            act(&mut app);
            work.push(app.stats());
        }
        work
    };
    for (few, many) in work(1000).into_iter().zip(work(1_000_000)) {
        assert!(many.nodes_declared <= few.nodes_declared + 20 && many.nodes_declared < 400, "{many:?}");
        assert!(many.nodes_painted < 150, "{many:?}");
    }
}

#[test]
fn the_ends_follow_their_items() {
    let mut app = log(3000);
    select_rows(&mut app, 100, 1000);
    app.state_mut().1 = Some(2000);
    let mut check = |change: fn(&mut Vec<usize>), rows| {
        change(&mut app.state_mut().0);
        assert_eq!(app.selected_text(), lines(rows));
        assert_calm(&mut app);
    };
    check(|ids| _ = ids.splice(..0, 5000..5050), 100..=1000);
    check(|ids| ids.retain(|&id| id != 100 && id != 1000), 101..=999);
    check(|ids| _ = ids.drain(..400), 351..=999);
    check(|ids| ids.truncate(50), 351..=400);
    app.state_mut().0 = (7000..9000).collect();
    assert_eq!(app.selected_text(), "");
}

#[test]
fn a_drag_scrolls_a_list_from_a_label_before_it_to_one_after_it() {
    let mut app = window((), |(), ui| {
        label("Head").selectable().show(ui);
        list(120)
            .height(200)
            .shrink(0)
            .show(ui, |ui, n| label(format_args!("row {n}")).selectable().show(ui));
        label("Foot").selectable().show(ui);
    });
    let (head, foot) = (start_of(&mut app, "Head"), end_of(&mut app, "Foot"));
    drag(&mut app, head, foot);
    assert_eq!(copied(&mut app), format!("Head\n{}\nFoot", lines(0..=119)));
    let start = start_of(&mut app, "row 1");
    sweep(&mut app, start, vec2(200.0, 290.0));
    rest(&mut app, 20);
    let so_far = app.selected_text();
    assert!(lines(1..=100).starts_with(&so_far) && so_far.lines().count() > 20, "{so_far:?}");
    rest(&mut app, 120);
    assert_eq!(app.selected_text(), format!("{}\nFoot", lines(1..=119)));
}

#[test]
fn the_keys_go_on_from_a_row_that_has_been_scrolled_away() {
    let mut app = log(2000);
    select_rows(&mut app, 1, 2);
    app.state_mut().1 = Some(1500);
    for _ in 0..40 {
        app.press(Mods::SHIFT + Key::Down);
    }
    app.press(Mods::SHIFT + Key::End);
    assert_eq!(app.selected_text(), lines(1..=42));
    assert!((0.0..300.0).contains(&app.get("row 42").rect().min.y));
    app.press(Mods::SHIFT + Key::PageDown);
    assert_eq!(app.selected_text(), lines(1..=55));
    app.press(Mods::SHIFT + Mods::CTRL + Key::End);
    app.press(Mods::SHIFT + Key::Home);
    assert_eq!(app.selected_text(), lines(1..=1998));
    assert_calm(&mut app);
}

#[test]
fn a_table_is_copied_with_tabs_and_all_its_columns() {
    let mut app = window((), |(), ui| {
        let columns = (0..30).map(|n| Column::new(format!("c{n}")).width(100));
        table(200, columns).selectable().name("Table").grow(1).show(ui, |ui, row| {
            let y = row.index();
            row.cell(ui, |ui| label(y).unselectable().show(ui));
            row.cell(ui, |_| ());
            (2..30).for_each(|x| row.text(ui, format_args!("{y}.{x}")));
        });
    });
    let line = |y: usize| (2..30).map(|x| format!("\t{y}.{x}")).collect::<String>();
    app.get("Table").select_all_text();
    assert_eq!(copied(&mut app), (0..200).map(line).collect::<Vec<_>>().join("\n"));

    app.clear_text_selection();
    drag(&mut app, vec2(205.0, 48.0), vec2(290.0, 112.0));
    app.scroll_by(2000, 0);
    assert_eq!(copied(&mut app), format!("{}\n{}\n\t2.2", line(0).trim_start(), line(1)));
    assert_fresh(&mut app);
}

#[test]
fn a_tree_and_a_list_in_a_row_are_copied_whole() {
    let mut app = window(TreeState::<usize>::default(), |state, ui| {
        column().selectable().name("All").show(ui, |ui| {
            tree(state, |_, _| {
                Some((0..300).map(|n| TreeNode::branch(n, format_args!("row {n}"))).collect())
            })
            .height(100)
            .show(ui);
            list(40).height(100).show(ui, |ui, outer| {
                list(50)
                    .height(60)
                    .show(ui, |ui, inner| label(format_args!("row {}", 300 + outer * 50 + inner)).show(ui))
            })
        });
    });
    app.get("All").select_all_text();
    assert_eq!(copied(&mut app), lines(0..=2299));
}

#[test]
fn a_row_keeps_its_clicks_and_keys() {
    let mut app = window((Selection::default(), 0), |(chosen, opened), ui| {
        let rows = table(5, [Column::new("Hash").grow(1)]).selection(chosen).grow(1).show(ui, |ui, row| {
            let hash = format!("hash{}", row.index());
            row.cell(ui, |ui| label(hash).selectable().show(ui));
        });
        *opened += usize::from(rows.submitted());
    });
    let chosen = |app: &Harness<(Selection, usize)>| {
        (0..5).filter(|&row| app.state().0.contains(row)).collect::<Vec<_>>()
    };
    app.get("hash1").click();
    app.hold(Mods::SHIFT, |app| app.get("hash2").click());
    app.press(Mods::SHIFT + Key::Down);
    app.hold(Mods::COMMAND, |app| app.get("hash1").click());
    assert_eq!((chosen(&app), app.selected_text()), (vec![2, 3], String::new()));

    drag_over(&mut app, "hash0", "hash1");
    assert_eq!((chosen(&app), copied(&mut app)), (vec![2, 3], "hash0\nhash1".into()));
    app.press(Key::Down);
    assert_eq!((chosen(&app), copied(&mut app)), (vec![1], "hash0\nhash1".into()));
    app.get("hash4").double_click();
    assert_eq!((chosen(&app), app.state().1, app.selected_text()), (vec![4], 1, "hash4".into()));
}

#[test]
fn a_selectable_text_is_found_in_a_row_to_choose_from_and_names_it() {
    let mut app = window(None, |chosen: &mut Option<usize>, ui| {
        list(3).selection(chosen).show(ui, |ui, n| label(format_args!("row {n}")).selectable().show(ui));
    });
    app.get("row 1").click();
    assert_eq!(*app.state(), Some(1));
    app.assert_all_named();
}
