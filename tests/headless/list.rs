//! `list` and `list_of`.

use std::cell::RefCell;

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::screen_reader::ScreenReader;
use crate::support::{assert_calm, assert_final, assert_fresh, bounds, top, window};

/// Rows called by their indices, in a list that fills the window.
fn numbers(count: usize, height: fn(usize) -> usize) -> Harness<'static, Option<usize>> {
    let mut app = window(None, move |target, ui| {
        let rows = list(count).name("Rows").scroll_to(*target).grow(1);
        rows.show(ui, |ui, index| label(index).height(height(index)).show(ui));
    });
    app.move_pointer(100, 100);
    app
}

fn uneven(index: usize) -> usize {
    20 + index.wrapping_mul(2_654_435_761) / 7 % 281
}

fn row_at<S>(app: &mut Harness<S>, y: i32) -> usize {
    app.widget_at(5, y).unwrap().name().parse().unwrap()
}

#[test]
fn the_first_frame_is_full_at_any_row_height() {
    for height in [(|_| 2) as fn(usize) -> usize, |_| 20, |_| 900, uneven] {
        let mut app = numbers(1_000_000, height);
        let last = row_at(&mut app, 299);
        assert_eq!(top(&mut app, last), (0..last).map(height).sum::<usize>() as f32);
        assert!(app.find((last + 200 / height(last) + 12).to_string()).is_none());
        assert!(app.is_asleep());
        assert_calm(&mut app);
    }
}

#[test]
fn rows_that_show_nothing_do_not_hang() {
    let mut app = window((), |(), ui| _ = list(usize::MAX).grow(1).show(ui, |_, _| ()));
    assert_calm(&mut app);
}

#[test]
fn gap_and_padding_apply_and_a_growing_list_scrolls_at_any_depth() {
    let mut app = window((), |(), ui| {
        column().grow(1).show(ui, |ui| {
            column().grow(1).show(ui, |ui| {
                list(500).grow(1).gap(6).padding(10).show(ui, |ui, index| label(index).height(20).show(ui));
                label("Footer").height(40).show(ui)
            })
        });
    });
    assert_eq!(bounds(&mut app, "1"), [10.0, 36.0, 380.0, 20.0]);
    assert_eq!(top(&mut app, "Footer"), 260.0);
    app.press(Key::Tab);
    assert!(app.get(role(Role::List)).is_focused());
    app.press(Key::End);
    assert_eq!(top(&mut app, 499), 230.0);
    assert_calm(&mut app);
}

#[test]
fn a_short_list_is_as_tall_as_its_rows_and_an_empty_one_shows_its_note() {
    let mut app = window(3, |count, ui| {
        list(*count).name("Rows").empty("Nothing").show(ui, |ui, index| label(index).height(20).show(ui));
    });
    assert_eq!(bounds(&mut app, "Rows")[3], 60.0);
    for count in [100_000, 0, 2] {
        *app.state_mut() = count;
        app.press(Key::End);
        assert_eq!(app.find("Nothing").is_some(), count == 0);
        assert_calm(&mut app);
    }
    assert_eq!(top(&mut app, 0), 0.0);
}

#[test]
fn scroll_to_shows_a_row_once_and_then_lets_the_user_scroll() {
    let mut app = numbers(100_000, uneven);
    for target in [70_000, 70_002, 3, 12, usize::MAX, 0] {
        *app.state_mut() = Some(target);
        let rect = app.get(target.min(99_999).to_string()).rect();
        assert!(rect.min.y >= 0.0 && rect.max.y <= 300.0, "{target}: {rect:?}");
    }
    app.scroll_by(0, 2000);
    assert!(app.find("0").is_none());
    assert_calm(&mut app);
}

#[test]
fn a_wish_that_is_taken_back_scrolls_every_time() {
    let mut app = window(None, |jump: &mut Option<usize>, ui| {
        let target = button("Go").show(ui).clicked().then_some(500).or(jump.take());
        list(1000).scroll_to(target).grow(1).show(ui, |ui, index| label(index).height(20).show(ui));
    });
    for is_by_button in [false, false, false, true, true, false] {
        if is_by_button {
            app.get("Go").click()
        } else {
            *app.state_mut() = Some(500)
        }
        assert_eq!(top(&mut app, 500), 280.0);
        app.move_pointer(50, 150);
        // So short a way does not run the view.
        app.scroll_by(0, -60);
    }
    assert_calm(&mut app);
}

#[test]
fn the_thumb_stays_under_the_pointer_over_uneven_rows() {
    let mut app = numbers(10_000, uneven);
    app.move_pointer(394, 15);
    app.pointer_down();
    let mut first = 0;
    for y in (16..300).step_by(3) {
        app.move_pointer(394, y);
        let now = row_at(&mut app, 0);
        assert!(now >= first, "row {now} came after row {first}");
        first = now;
        let image = app.image();
        let thumb: Vec<u32> = (0..300).filter(|&y| image.get_pixel(394, y).0 != [255; 4]).collect();
        assert!(thumb[0].abs_diff((y - 12).min(269)) <= 1, "the thumb is at {} for {y}", thumb[0]);
    }
    assert_eq!(row_at(&mut app, 299), 9999);
    assert_calm(&mut app);
}

#[test]
fn a_wheel_gesture_stays_with_the_scroller_where_it_began() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            label("Above").height(200).show(ui);
            list(40).name("Rows").height(200).show(ui, |ui, index| label(index).height(20).show(ui));
            label("Below").height(900).show(ui)
        });
    });
    app.move_pointer(100, 150);
    (0..6).for_each(|_| app.scroll_by(0, 25));
    assert_eq!([top(&mut app, "Rows"), top(&mut app, 0)], [50.0; 2]);

    app.advance(ms(500));
    (0..12).for_each(|_| app.scroll_by(0, 100));
    assert_eq!([top(&mut app, "Rows"), top(&mut app, 39)], [50.0, 230.0]);
    app.advance(ms(500));
    app.scroll_by(0, 30);
    assert_eq!(top(&mut app, "Rows"), 20.0);
}

#[test]
fn scrolling_within_the_built_rows_does_not_run_the_view() {
    let mut app = numbers(1000, |_| 20);
    app.scroll_by(0, 60);
    assert_eq!((app.stats().view_runs, app.stats().nodes_laid_out), (0, 0));
}

#[test]
fn a_chat_follows_new_rows_only_while_at_the_end() {
    let mut app = window((1000, 20), |&mut (count, last), ui| {
        let chat = list(count).stick_to_end().grow(1).gap(4);
        chat.show(ui, |ui, index| label(index).height(if index + 1 == count { last } else { 20 }).show(ui));
    });
    assert_eq!(top(&mut app, 999), 280.0);
    for (count, last) in [(1001, 20), (1001, 90), (1005, 20), (90_000, 20)] {
        *app.state_mut() = (count, last);
        assert_eq!(top(&mut app, count - 1), 300.0 - last as f32);
    }
    app.resize(400, 200);
    assert_eq!(top(&mut app, 89_999), 180.0);

    app.move_pointer(100, 100);
    app.scroll_by(0, -10);
    app.state_mut().0 += 1;
    assert_eq!(top(&mut app, 89_999), 190.0);
    app.scroll_by(0, 100);
    app.state_mut().0 += 1;
    assert_eq!(top(&mut app, 90_001), 180.0);
    assert_calm(&mut app);
}

/// Each row counts its clicks in its own state.
fn counters() -> Harness<'static, Vec<usize>> {
    let mut app = window((0..1000).collect(), |items: &mut Vec<usize>, ui| {
        list_of(items, |item| *item).grow(1).show(ui, |ui, item| {
            let mut clicks = ui.state::<u32>();
            let row = label(*clicks).name(*item).clickable().height(20 + *item % 3 * 10).show(ui);
            *clicks += u32::from(row.clicked());
        });
    });
    app.move_pointer(100, 100);
    app
}

#[test]
fn list_of_keeps_its_place_and_its_rows_state() {
    let mut app = counters();
    app.scroll_by(0, 9005);
    let first = row_at(&mut app, 0);
    let (name, place) = ((first + 2).to_string(), top(&mut app, first + 2));
    app.get(&name).click();
    type Edit<'a> = &'a dyn Fn(&mut Vec<usize>);
    let edits: [Edit; 4] = [
        &|items| _ = items.splice(0..0, 5000..5100),
        &|items| items.retain(|&item| item >= first || item % 2 == 0),
        &|items| _ = items.drain(..50),
        &|items| items.retain(|&item| item >= first - 30),
    ];
    for edit in edits {
        edit(app.state_mut());
        assert_eq!((top(&mut app, &name), app.get(&name).value()), (place, "1".into()));
    }
    let place = top(&mut app, first);
    app.state_mut().retain(|&item| item != first);
    assert_eq!(top(&mut app, first + 1), place);
    // A reordering keeps the offset, so another item comes to that place.
    let index = app.state().iter().position(|&item| item == first + 1).unwrap();
    app.state_mut().reverse();
    let successor = app.state()[index];
    assert_eq!(top(&mut app, successor), place);
    assert_calm(&mut app);
}

#[test]
fn the_view_does_not_follow_one_item_that_is_sent_away() {
    let mut app = counters();
    app.scroll_by(0, 3000);
    let first = row_at(&mut app, 0);
    let place = top(&mut app, first);
    app.state_mut()[first..].rotate_left(1);
    assert_eq!(top(&mut app, first + 1), place);
}

#[test]
fn at_the_very_top_a_new_first_item_is_seen() {
    let mut app = counters();
    app.state_mut().insert(0, 7000);
    assert_eq!(top(&mut app, 7000), 0.0);
}

fn fields(height: i32) -> Harness<'static, Vec<String>> {
    window(vec![String::new(); 5000], move |texts, ui| {
        list(texts.len()).grow(1).show(ui, |ui, index| {
            column().height(height).show(ui, |ui| text_input(&mut texts[index]).name(index).show(ui))
        });
    })
}

#[test]
fn typing_goes_on_in_a_row_that_was_scrolled_away() {
    let mut app = fields(40);
    app.get("2").click();
    app.type_text("one");
    for (distance, text) in [(50_000, " two"), (700, " three")] {
        app.scroll_by(0, distance);
        assert!(app.get("2").is_focused() && top(&mut app, 2) < -40.0);
        assert_fresh(&mut app);
        app.type_text(text);
        assert!((0.0..260.0).contains(&top(&mut app, 2)));
    }
    assert_eq!(app.state()[2], "one two three");
    assert_calm(&mut app);
}

#[test]
fn tab_goes_on_through_rows_that_are_not_built() {
    for height in [40, 800] {
        let mut app = fields(height);
        let assert_at = |app: &mut Harness<_>, index: usize| {
            assert!(app.get(index.to_string()).is_focused(), "{index}");
            assert!((0.0..=268.0).contains(&top(app, index)), "{index} is at {}", top(app, index));
        };
        for index in 0..30 {
            app.press(Key::Tab);
            assert_at(&mut app, index);
        }
        app.move_pointer(100, 100);
        app.scroll_by(0, 90_000);
        app.press(Key::Tab);
        assert_at(&mut app, 30);
        app.scroll_by(0, -90_000);
        app.press(Mods::SHIFT + Key::Tab);
        assert_at(&mut app, 29);
        assert_calm(&mut app);
    }
}

#[test]
fn a_list_in_a_memo_still_scrolls() {
    let built = RefCell::new(0);
    let mut app = window((), |(), ui| {
        memo(()).show(ui, |ui| {
            list(9000).grow(1).show(ui, |ui, index| {
                *built.borrow_mut() += 1;
                label(index).height(20).show(ui)
            })
        });
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 400);
    assert_eq!(row_at(&mut app, 0), 20);
    built.replace(0);
    app.state_mut();
    assert_calm(&mut app);
    assert_eq!(*built.borrow(), 0);
}

struct Names {
    all: Vec<&'static str>,
    prefix: String,
    chosen: Option<&'static str>,
    opened: usize,
}

fn names() -> Harness<'static, Names> {
    let all = vec!["Emil", "Mustermann", "Meier", "Tisch"];
    window(Names { all, prefix: String::new(), chosen: None, opened: 0 }, |names, ui| {
        text_input(&mut names.prefix).name("Filter").show(ui);
        let mut shown: Vec<_> =
            names.all.iter().copied().filter(|name| name.starts_with(&names.prefix)).collect();
        let choices = list_of(&mut shown, |name| *name).selection(&mut names.chosen).name("Names").grow(1);
        names.opened += usize::from(choices.show(ui, |ui, name| label(name).show(ui)).submitted());
        if ui.shortcut(Key::Delete) {
            names.all.retain(|name| Some(*name) != names.chosen);
        }
        button("After").show(ui);
    })
}

#[test]
fn a_selection_by_key_survives_a_filter_and_the_list_is_one_tab_stop() {
    let mut app = names();
    app.get("Meier").click();
    app.get("Filter").click();
    app.type_text("M\t");
    assert!(app.get("Meier").is_selected() && app.get("Meier").is_focused());
    app.press(Key::Up);
    app.press(Key::Enter);
    assert_eq!((app.state().chosen, app.state().opened), (Some("Mustermann"), 1));
    app.press(Key::Tab);
    assert!(app.get("After").is_focused());
    app.state_mut().chosen = Some("Meier");
    app.press(Mods::SHIFT + Key::Tab);
    assert!(app.get("Meier").is_focused());
    app.assert_all_named();
    assert_calm(&mut app);
}

#[test]
fn the_focus_goes_to_the_next_row_when_its_own_is_deleted() {
    let mut app = names();
    app.get("Meier").click();
    app.press(Key::Delete);
    assert!(app.get("Tisch").is_focused());
    assert_calm(&mut app);
}

#[test]
fn a_screen_reader_is_told_position_and_count() {
    let mut app = names();
    let reader = ScreenReader::connect(&mut app);
    assert_eq!(reader.get("Names").size_of_set(), Some(4));
    assert_eq!(reader.get("Meier").position_in_set(), Some(2));
}

#[test]
fn a_hidden_chat_stays_small_and_comes_back_at_its_end() {
    let mut app = window((100, true), |&mut (count, hidden), ui| {
        let chat = list(count).stick_to_end().hidden(hidden).grow(1);
        chat.show(ui, |ui, index| label(index).height(20).show(ui));
    });
    for _ in 0..2 {
        for _ in 0..200 {
            app.state_mut().0 += 1;
            app.advance(ms(1));
            assert!(app.stats().nodes_declared < 500);
        }
        app.state_mut().1 = false;
        let last = app.state().0 - 1;
        assert_eq!(top(&mut app, last), 280.0);
        assert_calm(&mut app);
        app.state_mut().1 = true;
    }
}

#[test]
fn scroll_to_leaves_the_page_around_the_list_alone() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            label("Above").height(600).show(ui);
            list(900).scroll_to(Some(500)).height(100).show(ui, |ui, index| label(index).height(20).show(ui))
        });
    });
    assert_eq!([top(&mut app, "Above"), top(&mut app, 500)], [0.0, 680.0]);
}

#[test]
fn styles_that_rearrange_children_do_not_keep_a_list_from_settling() {
    type Rows<'a> = tilepane::widgets::List<'a, tilepane::widgets::Numbered>;
    let styles: [fn(Rows) -> Rows; 9] = [
        |rows| rows.reverse(),
        |rows| rows.wrap(),
        |rows| rows.reverse().wrap_reverse(),
        |rows| rows.justify_content(Justify::SpaceAround),
        |rows| rows.center(),
        |rows| rows.align_items(Align::Baseline).overflow_scroll(),
        |rows| rows.height(0),
        |rows| rows.aspect_ratio(1.5),
        |rows| rows.max_height(9).padding(12).gap(7.3),
    ];
    let mut unsettled = Vec::new();
    for (which, style) in styles.into_iter().enumerate() {
        for (count, sticks) in [(3, true), (100_000, false), (100_000, true)] {
            let mut app = window((), move |(), ui| {
                let rows = list(count).when(sticks, Rows::stick_to_end).max_height(90).width(110);
                style(rows).show(ui, |ui, index| label(index).height(index % 4 * 11).show(ui));
            });
            app.move_pointer(5, 5);
            [70, 900, -300].into_iter().for_each(|distance| app.scroll_by(0, distance));
            if !app.warnings().is_empty() || app.stats().nodes_declared > 3000 {
                unsettled.push((which, count, sticks));
            }
        }
    }
    assert_eq!(unsettled, []);
}

#[test]
fn an_idle_run_leaves_a_short_chat_as_it_was_scrolled_to_its_end() {
    let mut app = window((), |(), ui| {
        let chat = list(4).stick_to_end().width(100).height(200);
        chat.show(ui, |ui, index| label(index).height([8, 150, 150, 150][index]).show(ui));
    });
    app.move_pointer(5, 5);
    for distance in [-1000, 1000] {
        app.scroll_by(0, distance);
        assert_final(&mut app);
    }
}
