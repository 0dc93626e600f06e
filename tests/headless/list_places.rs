//! Where lists, tables and trees are after their items change, and following the end.

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{assert_calm, assert_final, top, window};

// A process table that is sorted anew every second must not scroll by itself.
#[test]
fn a_full_re_sort_leaves_a_scrolled_keyed_table_about_where_it_was() {
    let mut app = Harness::new(Vec::from_iter(0..400u32), |pids, ui| {
        table_of(pids, |pid| *pid, [Column::new("Place")]).grow(1).show(ui, |ui, row, _| {
            row.text(ui, format_args!("place {}", row.index()));
        });
    })
    .size(300, 400);
    let place_at_the_middle = |app: &mut Harness<_>| {
        let is_there = |place: &usize| {
            let cell = app.find(named(format_args!("place {place}")).role(Role::Cell));
            cell.is_some_and(|cell| (200.0..400.0).contains(&cell.rect().max.y))
        };
        (0..400).find(is_there).expect("no row is in view")
    };
    app.move_pointer(100, 200);
    app.scroll_by(0, 600);
    let before = place_at_the_middle(&mut app);

    for factor in [173, 59, 311, 97] {
        app.state_mut().sort_by_key(|pid| (pid + 1) * factor % 401);
        app.advance(ms(500));
        let now = place_at_the_middle(&mut app);
        assert!(now.abs_diff(before) <= 10, "the table scrolled from row {before} to row {now}");
    }
}

/// Rows of uneven heights in a list, or else a table, that is scrolled well into them.
fn scrolled(count: u32, is_table: bool) -> Harness<'static, Vec<u32>> {
    let mut app = window(Vec::from_iter(0..count), move |items, ui| {
        let show = |ui: &mut Ui, item: u32| label(item).grow(1).height(30 + item % 3 * 10).show(ui);
        if is_table {
            let rows = table_of(items, |item| *item, ["Item"]).grow(1);
            rows.show(ui, |ui, row, item| row.cell(ui, |ui| show(ui, *item)));
        } else {
            list_of(items, |item| *item).grow(1).show(ui, |ui, item| show(ui, *item));
        }
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 2010);
    app
}

/// The index of the first row that reaches below `edge`, and its top.
fn first_below(app: &mut Harness<Vec<u32>>, edge: f32) -> (usize, f32) {
    let items = app.state().clone();
    let rect = |index: usize| Some((index, app.find(named(items[index]).role(Role::Label))?.rect()));
    let (index, rect) = (0..items.len()).filter_map(rect).find(|(_, rect)| rect.max.y > edge).unwrap();
    (index, rect.min.y)
}

#[test]
fn a_reordering_keeps_the_offset_even_with_insertions_and_removals() {
    for (count, is_table) in [(300, false), (300, true), (20_000, false)] {
        let (mut app, rng) = (scrolled(count, is_table), &mut Rng::with_seed(count.into()));
        let edge = if is_table { 20.0 } else { -10.0 };
        let (index, place) = first_below(&mut app, edge + 13.0);
        for step in 0..18 {
            let items = app.state_mut();
            match step % 6 {
                0 => items.reverse(),
                1 => rng.shuffle(items),
                2 => items.sort(),
                3 => items.sort_by_key(|item| item % 2),
                4 => items.rotate_left(count as usize / 2),
                // A few processes wake up and go to the top.
                _ => (0..5).for_each(|_| items[..=rng.usize(100..200)].rotate_right(1)),
            }
            if step >= 6 {
                items.insert(rng.usize(..30), count + step);
                items.remove(rng.usize(200..250));
            }
            let item = items[index];
            let now = app.get(named(item).role(Role::Label)).rect().min.y;
            assert!((now - place).abs() < 0.01, "{now} for {place} in step {step} of {count}");
        }
        assert_calm(&mut app);
    }
}

#[test]
fn items_that_go_from_one_end_of_a_long_list_to_the_other_are_a_reordering() {
    let mut app = scrolled(10_000, false);
    app.scroll_by(0, 200_000);
    let place = first_below(&mut app, 0.0);
    for count in [1, 200, 9_999, 9_800] {
        app.state_mut().rotate_left(count);
        let item = app.state()[place.0];
        // A first row that has become too low to reach the view hands over to the next.
        assert!((top(&mut app, item) - place.1).abs() <= 20.0, "by {count}");
    }
}

#[test]
fn insertions_and_removals_keep_the_view_on_its_items_however_many_they_are() {
    for count in [300, 20_000] {
        let mut app = scrolled(count, false);
        // So short a way does not run the view.
        app.scroll_by(0, 90);
        let (first, place) = first_below(&mut app, 0.0);
        let first = first as u32;
        type Edit<'a> = &'a dyn Fn(&mut Vec<u32>);
        let edits: [Edit; 6] = [
            &|items| items.insert(first as usize - 1, 90_000),
            &|items| _ = items.splice(0..0, 100_000..109_000),
            &|items| {
                items.insert(0, 90_001);
                items.pop();
            },
            &|items| items.retain(|&item| item < 100_000),
            &|items| items.retain(|&item| item == first || item % 2 == 0),
            &|items| *items = items.iter().flat_map(|&item| [item + 200_000, item]).collect(),
        ];
        for (step, edit) in edits.into_iter().enumerate().take(5) {
            edit(app.state_mut());
            assert!((top(&mut app, first) - place).abs() < 0.01, "step {step} of {count}");
        }
        edits[5](app.state_mut());
        assert!((-50.0..=0.0).contains(&top(&mut app, first)));
        app.state_mut().retain(|&item| item < 200_000 && !(first..first + 100).contains(&item));
        assert!(
            (-50.0..=0.0).contains(&top(&mut app, (first + 100).next_multiple_of(2))),
            "the next one is shown"
        );
        assert_calm(&mut app);
    }
}

#[test]
fn a_plain_strip_stays_on_its_items_but_not_through_a_sort() {
    for (is_mirrored, sign) in [(false, 1), (true, -1)] {
        let mut app = window(Vec::from_iter(0..90u32), move |items, ui| {
            let strip = scroll().horizontal().right_to_left(is_mirrored);
            strip.show(ui, |ui| items.iter().for_each(|item| _ = label(item).key(item).width(50).show(ui)));
        });
        app.move_pointer(100, 10);
        app.scroll_by(sign * 1010, 0);
        let place = app.get("22").rect();
        app.state_mut().splice(3..5, 100..110);
        assert_eq!(app.get("22").rect(), place);
        app.state_mut().reverse();
        let successor = app.state()[30].to_string();
        assert_eq!(app.get(successor).rect(), place);
        assert_calm(&mut app);
    }
}

#[test]
fn a_live_table_with_a_selected_row_does_not_drift_as_its_order_jitters() {
    let mut app = window((Vec::from_iter(0..400u32), None), |(pids, chosen), ui| {
        let rows = table_of(pids, |pid| *pid, ["Place"]).selection(chosen).grow(1);
        rows.show(ui, |ui, row, _| row.text(ui, row.index()));
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 3000);
    app.click_at(100, 150);
    let (chosen, rng) = (app.state().1, &mut Rng::with_seed(7));
    let cell = || named(chosen.unwrap()).role(Role::Cell);
    let place = app.get(cell()).rect();
    for step in 0..60 {
        let (pids, noise) = (&mut app.state_mut().0, [2, 5, 40, 400][step % 4]);
        pids.sort_by_cached_key(|pid| *pid + rng.u32(..noise));
        assert_eq!(app.get(cell()).rect(), place, "step {step}");
    }
    assert_eq!(app.state().1, chosen);
    assert_calm(&mut app);
}

#[test]
fn a_live_list_does_not_drift_when_as_many_items_pass_the_view_each_way() {
    let mut app = scrolled(300, false);
    let (index, _) = first_below(&mut app, 0.0);
    app.state_mut().reverse();
    app.advance(ms(500));
    for step in 0..10 {
        let items = app.state_mut();
        items.swap(3, 200 + step);
        items.drain(10..13);
        app.advance(ms(500));
    }
    assert!(first_below(&mut app, 0.0).0.abs_diff(index) <= 1);
}

#[test]
fn a_tree_that_is_reloaded_in_another_order_keeps_the_offset() {
    let mut app = window((TreeState::default(), false), |(state, is_reversed), ui| {
        let node = |place: u32| if *is_reversed { 399 - place } else { place };
        let roots = || (0..400).map(node).map(|id| TreeNode::leaf(id, id)).collect();
        tree(state, |_, _| Some(roots())).grow(1).show(ui);
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 28 * 50);
    let place = top(&mut app, 52);
    app.state_mut().1 = true;
    app.state_mut().0.reload();
    assert_eq!(top(&mut app, 399 - 52), place);
}

// "Jump to latest", where the latest message is taller than the list and still growing.
#[test]
fn scrolling_to_the_last_row_of_a_list_that_sticks_reaches_the_end_and_follows() {
    let mut app = Harness::new((1500.0f32, None), |(last_height, jump), ui| {
        list(100).stick_to_end().scroll_to(jump.take()).grow(1).show(ui, |ui, i| {
            label(format_args!("m{i}")).height(if i == 99 { *last_height } else { 40.0 }).show(ui)
        });
    })
    .size(300, 400);
    app.move_pointer(50, 50);
    app.scroll_by(0, -3000);

    app.state_mut().1 = Some(99);
    app.advance(ms(1000));
    let bottom = app.get("m99").rect().max.y;
    assert!((bottom - 400.0).abs() <= 4.0, "after the jump the last row ends at {bottom}, not at 400");

    app.state_mut().0 += 100.0;
    app.advance(ms(1000));
    let bottom = app.get("m99").rect().max.y;
    assert!((bottom - 400.0).abs() <= 4.0, "after growing the last row ends at {bottom}, not at 400");
}

#[test]
fn the_end_key_reaches_the_end_of_a_table_whose_last_row_is_tall_and_follows() {
    let mut app = window((900, None), |(last_height, chosen), ui| {
        table(100, ["Text"]).selection(chosen).stick_to_end().grow(1).show(ui, |ui, row| {
            let (index, height) = (row.index(), if row.index() == 99 { *last_height } else { 20 });
            row.cell(ui, |ui| label(index).height(height).show(ui));
        });
    });
    let bottom = app.get(named(99).role(Role::Label)).rect().max.y;
    app.click_at(50, 100);
    app.press(Key::Home);
    app.press(Key::End);
    for _ in 0..2 {
        assert_eq!(app.get(named(99).role(Role::Label)).rect().max.y, bottom);
        app.state_mut().0 += 100;
    }
}

#[test]
fn a_tall_last_row_that_takes_the_focus_is_followed_in_a_padded_list() {
    for (by_key, height) in [(true, 900), (false, 900), (true, 290)] {
        let mut app = window((height, None, None), |(last_height, chosen, jump), ui| {
            let rows = list(100).selection(chosen).scroll_to(jump.take()).stick_to_end().padding(12);
            rows.grow(1).show(ui, |ui, i| label(i).height(if i == 99 { *last_height } else { 20 }).show(ui));
        });
        app.click_at(50, 100);
        app.press(Key::Home);
        if by_key {
            app.press(Key::End)
        } else {
            app.state_mut().2 = Some(99)
        }
        for _ in 0..2 {
            let last = app.get(named(99).role(Role::Option));
            assert_eq!((last.rect().max.y, last.is_focused()), (287.0, true), "{by_key} {height}");
            app.state_mut().0 += 100;
        }
    }
}

#[test]
fn the_last_row_that_shows_anything_leads_to_the_end() {
    let mut app = window(None, |jump, ui| {
        list(103).stick_to_end().scroll_to(jump.take()).grow(1).show(ui, |ui, i| {
            (i < 100).then(|| label(i).height(if i == 99 { 900 } else { 40 }).show(ui));
        });
    });
    app.move_pointer(50, 50);
    app.scroll_by(0, -3000);
    *app.state_mut() = Some(99);
    assert_eq!(app.get("99").rect().max.y, 300.0);
}

/// The lines of a log, and how much taller the last is.
type Log = (std::ops::Range<u32>, f32);

/// A log that sticks to its end, in a list, a plain scroller or a grid.
fn log(kind: usize) -> Harness<'static, Log> {
    let mut app = window((0..60, 0.0), move |(lines, extra): &mut Log, ui| {
        let show = |ui: &mut Ui, line: u32| {
            let height =
                20.3 + (line * 7 % 5) as f32 * 9.1 + if line + 1 == lines.end { *extra } else { 0.0 };
            label(line).key(line).height(height).shrink(0).show(ui)
        };
        if kind == 1 {
            scroll()
                .stick_to_end()
                .grow(1)
                .gap(3)
                .show(ui, |ui| lines.clone().for_each(|line| _ = show(ui, line)));
        } else {
            let mut items = Vec::from_iter(lines.clone());
            let rows = list_of(&mut items, |line| *line).stick_to_end().grow(1).gap(3);
            rows.when(kind == 2, |rows| rows.grid(150)).show(ui, |ui, line| show(ui, *line));
        }
    });
    app.move_pointer(50, 50);
    app
}

/// How far the last line ends below the window.
fn overhang(app: &mut Harness<Log>) -> f32 {
    let last = (app.state().0.end - 1).to_string();
    let height = app.get(tilepane::testing::role(Role::Window)).rect().height();
    app.find(last).map_or(f32::INFINITY, |line| line.rect().max.y) - height
}

#[test]
fn the_end_is_followed_through_every_kind_of_change() {
    for (kind, scale) in (0..3).flat_map(|kind| [1.0, 1.25, 1.7].map(|scale| (kind, scale))) {
        let (mut app, rng) = (log(kind), &mut Rng::with_seed(kind as u64 + (scale * 100.0) as u64));
        app.rescale(scale);
        for step in 0..40 {
            let (action, end) = (rng.u8(..9), app.state().0.end);
            match action {
                0 => app.state_mut().0.end += [1, 3, 200][rng.usize(..3)],
                1 => app.state_mut().1 = [40.3, 40.6, 90.0, 1500.0][rng.usize(..4)],
                2 => app.state_mut().0 = end - 50..end + 1,
                3 => app.state_mut().0 = end + 100..end + 160,
                4 => app.resize(rng.i32(200..500), rng.i32(100..300)),
                5 => {
                    app.state_mut().0 = end..end;
                    app.advance(ms(16));
                    app.state_mut().0 = end..end + 70;
                }
                6 => {
                    app.scroll_by(0, -400);
                    app.scroll_by(0, 100_000);
                }
                // Lines arrive while the wheel glides back to the end.
                _ => {
                    app.scroll_by(0, -rng.i32(50..600));
                    app.turn_wheel(0, 5000);
                    for _ in 0..rng.u8(..4) {
                        app.state_mut().0.end += rng.u32(1..30);
                        app.advance(ms(30));
                    }
                    app.advance(ms(300));
                }
            }
            // In a grid the last line may lie beside a taller one.
            let allowed = if kind == 2 { -38.0..=1.0 } else { -1.0..=1.0 };
            let overhang = overhang(&mut app);
            assert!(
                allowed.contains(&overhang),
                "{overhang} after {action} in step {step} of {kind} at {scale}"
            );
        }
        assert_final(&mut app);
        assert_calm(&mut app);
    }
}

#[test]
fn a_glide_away_from_the_end_is_not_pulled_back() {
    for kind in 0..2 {
        let mut app = log(kind);
        let place = top(&mut app, 57);
        app.turn_wheel(0, -60);
        for _ in 0..20 {
            app.state_mut().0.end += 1;
            app.advance(ms(16));
        }
        assert!((top(&mut app, 57) - place - 60.0).abs() <= 1.0, "{kind}");
    }
}
