//! Lists that run sideways, grids, and lists that are scrolled across their rows.

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::screen_reader::ScreenReader;
use crate::support::{assert_calm, assert_final, bounds, pixel, top, window};

// In a diff, the tint of a long line reaches the right edge however far the list is scrolled.
#[test]
fn a_rows_background_spans_a_list_that_is_scrolled_sideways() {
    let mut app = Harness::new((), |(), ui| {
        list(1000).overflow_scroll().grow(1).show(ui, |ui, i| {
            row().height(30).background(Color::hex(0x00ff00)).show(ui, |ui| {
                let text = if i == 3 { "long ".repeat(60) } else { "short".into() };
                label(text).name(format_args!("line {i}")).text_wrap(false).shrink(0).show(ui)
            })
        });
    })
    .size(400, 200);
    app.move_pointer(100, 50);
    app.scroll_by(150, 0);
    app.advance(ms(500));
    assert_eq!(app.get("line 3").rect().min.x, -150.0, "the list did not scroll sideways");

    // Below the text of line 3, and clear of the scrollbar.
    assert_eq!(app.image().get_pixel(360, 118).0, [0, 255, 0, 255], "the background stops short");
}

#[test]
fn a_selected_row_spans_too_and_the_rows_narrow_again_at_the_start() {
    for (is_mirrored, sign) in [(false, 1), (true, -1)] {
        let mut app = window(Some(1), move |chosen, ui| {
            let lines = list(1000).selection(chosen).overflow_scroll().right_to_left(is_mirrored).grow(1);
            lines.show(ui, |ui, index| {
                label(index).width(if index == 3 { 900 } else { 50 }).shrink(0).show(ui)
            });
        });
        let (chosen, width) = (pixel(&mut app, 200, 45), app.get(role(Role::Option).nth(1)).rect().width());
        app.move_pointer(200, 250);
        app.scroll_by(sign * 450, 0);
        assert_eq!([pixel(&mut app, 30, 45), pixel(&mut app, 370, 45)], [chosen; 2]);
        let left = app.get(role(Role::Option).nth(1)).rect().min.x;
        app.scroll_by(0, 3000);
        assert_eq!(app.get(role(Role::Option).nth(3)).rect().min.x, left, "it holds without the long row");
        app.scroll_by(sign * -450, 0);
        assert_eq!(app.get(role(Role::Option).nth(3)).rect().width(), width);
        assert_calm(&mut app);
    }
}

#[derive(Default)]
struct Shelf {
    items: Vec<u32>,
    scroll: ScrollState<u32>,
}

fn shelf(count: u32) -> Shelf {
    Shelf { items: (0..count).collect(), ..Shelf::default() }
}

/// Items of 50 pixels, 10 apart.
fn strip(is_mirrored: bool) -> Harness<'static, Shelf> {
    let mut app = window(shelf(100_000), move |shelf, ui| {
        let strip = list_of(&mut shelf.items, |item| *item).horizontal().scroll_state(&mut shelf.scroll);
        let strip = strip.right_to_left(is_mirrored).height(80).gap(10).padding_x(5);
        strip.show(ui, |ui, item| label(*item).size(50, 40).show(ui));
    });
    app.move_pointer(100, 20);
    app
}

#[test]
fn a_list_runs_sideways_in_both_directions() {
    for (is_mirrored, sign) in [(false, 1), (true, -1)] {
        let mut app = strip(is_mirrored);
        let start = |app: &mut Harness<Shelf>, item: u32| {
            let rect = app.get(item.to_string()).rect();
            if is_mirrored { 400.0 - rect.max.x } else { rect.min.x }
        };
        assert_eq!((start(&mut app, 2), app.state().scroll.visible_range()), (125.0, 0..7));
        assert!(app.find("20").is_none());
        (0..10).for_each(|_| app.scroll_by(sign * 300, 0));
        assert_eq!((start(&mut app, 50), app.state().scroll.offset()), (5.0, vec2(3000.0, 0.0)));
        app.state_mut().items.drain(..20);
        assert_eq!(start(&mut app, 50), 5.0);
        app.state_mut().scroll.scroll_to_key(70_000, ScrollAlign::Center);
        assert_eq!(start(&mut app, 70_000), 175.0);
        app.turn_wheel(sign * -120, 0);
        app.advance(ms(500));
        assert_eq!(start(&mut app, 70_000), 295.0);
        app.press(Key::Tab);
        app.press(Key::End);
        assert_eq!((start(&mut app, 99_999), app.state().scroll.is_at_end()), (345.0, true));
        app.press(Key::Home);
        assert_eq!((start(&mut app, 20), app.state().scroll.is_at_start()), (5.0, true));

        let (from, to) = if is_mirrored { (385, 0) } else { (15, 400) };
        app.move_pointer(from, 74);
        app.pointer_down();
        app.move_pointer(200, 74);
        assert!((45_000..55_000).contains(&app.state().scroll.visible_range().start));
        app.move_pointer(to, 74);
        app.pointer_up();
        assert_eq!(start(&mut app, 99_999), 345.0);
        assert_final(&mut app);
        assert_calm(&mut app);
    }
}

#[test]
fn a_sideways_list_follows_its_end_and_is_chosen_from_with_left_and_right() {
    for (is_mirrored, back) in [(false, Key::Left), (true, Key::Right)] {
        let mut app = window((500, None), move |(count, chosen), ui| {
            let strip = list(*count).horizontal().selection(chosen).stick_to_end().right_to_left(is_mirrored);
            strip.height(60).show(ui, |ui, index| label(index).width(40).show(ui));
        });
        let option = |index: usize| named(index).role(Role::Option);
        let last = app.get(option(499)).rect();
        app.state_mut().0 = 900;
        assert_eq!(app.get(option(899)).rect(), last);
        app.get(option(899)).click();
        (0..30).for_each(|_| app.press(back));
        app.press(Key::Up);
        let rect = app.get(option(869)).rect();
        assert!(app.state().1 == Some(869) && rect.min.x >= 0.0 && rect.max.x <= 400.0, "{rect:?}");
        app.scroll_by(if is_mirrored { 9000 } else { -9000 }, 0);
        app.press(back);
        assert!((0.0..400.0).contains(&app.get(option(868)).rect().min.x));
        assert_calm(&mut app);
    }
}

/// Square cells of at least 90 pixels, 10 apart, which count their clicks.
fn tiles(count: u32) -> Harness<'static, Shelf> {
    let mut app = window(shelf(count), |shelf, ui| {
        let grid = list_of(&mut shelf.items, |item| *item).grid(90).scroll_state(&mut shelf.scroll);
        grid.gap(10).padding(5).padding_end(15).grow(1).show(ui, |ui, item| {
            let mut clicks = ui.state::<u32>();
            let cell = label(*clicks).name(*item).clickable().aspect_ratio(1).show(ui);
            *clicks += u32::from(cell.clicked());
        });
    })
    .size(410, 300);
    app.move_pointer(100, 100);
    app
}

#[test]
fn a_grid_wraps_its_cells_and_builds_only_those_near_the_view() {
    let mut app = tiles(1_000_001);
    assert_eq!(
        [bounds(&mut app, "0"), bounds(&mut app, "7")],
        [[5.0, 5.0, 90.0, 90.0], [305.0, 105.0, 90.0, 90.0]]
    );
    assert_eq!(app.state().scroll.visible_range(), 0..12);
    assert!(app.find("40").is_none());
    (0..10).for_each(|_| app.scroll_by(0, 150));
    assert_eq!(bounds(&mut app, "61").map(f32::round), [105.0, 5.0, 90.0, 90.0]);
    app.state_mut().scroll.scroll_to_offset(vec2(0.0, 10_020.0));
    assert_eq!(top(&mut app, 400).round(), -15.0);
    app.state_mut().scroll.scroll_to_end();
    assert_eq!(bounds(&mut app, "1000000").map(f32::round), [5.0, 205.0, 90.0, 90.0]);
    assert_final(&mut app);
    assert_calm(&mut app);
}

#[test]
fn a_grid_keeps_its_place_and_its_cells_state_as_columns_and_items_change() {
    let mut app = tiles(10_000);
    app.state_mut().scroll.scroll_to_key(5001, ScrollAlign::Start);
    app.get("5001").click();
    for width in [300, 777, 120, 555, 401, 250, 400] {
        app.resize(width, 300);
        assert_eq!((top(&mut app, 5001), app.get("5001").value()), (5.0, "1".into()), "at {width}");
        assert_calm(&mut app);
    }
    for new in 20_000..20_009 {
        app.state_mut().items.insert(0, new);
        assert_eq!((top(&mut app, 5001), app.get("5001").value()), (5.0, "1".into()));
    }
    let range = app.state().scroll.visible_range();
    app.state_mut().items.reverse();
    app.advance(ms(1));
    assert_eq!(app.state().scroll.visible_range(), range);
    assert_calm(&mut app);
}

#[test]
fn a_grid_whose_first_row_is_cut_stays_there_as_it_narrows() {
    let mut app = window((), |(), ui| {
        list(5000).grid(70).grow(1).show(ui, |ui, index| label(index).height(50).show(ui));
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 420);
    for width in [400, 399, 390, 300, 150, 400] {
        app.resize(width, 300);
        assert!((top(&mut app, 40) + 20.0).abs() < 0.01, "at {width}");
    }
    assert_calm(&mut app);
}

#[test]
fn a_row_of_a_grid_is_as_tall_as_its_tallest_cell() {
    let mut app = window((), |(), ui| {
        let grid = list(7).grid_columns(3).name("Grid").gap(4);
        grid.show(ui, |ui, index| label(index).height(if index == 4 { 70 } else { 20 }).show(ui));
    });
    assert_eq!([top(&mut app, 3), top(&mut app, 6), bounds(&mut app, "Grid")[3]], [24.0, 98.0, 118.0]);
    assert_calm(&mut app);
}

#[test]
fn the_keys_move_through_a_grid_in_two_dimensions() {
    for (is_mirrored, [back, on]) in [(false, [Key::Left, Key::Right]), (true, [Key::Right, Key::Left])] {
        let mut app = window(Selection::default(), move |chosen, ui| {
            let grid = list(1002).grid_columns(4).selection(chosen).right_to_left(is_mirrored).name("Grid");
            grid.grow(1).show(ui, |ui, index| label(index).height(40).show(ui));
        });
        let option = |index: usize| named(index).role(Role::Option);
        app.get(option(1)).click();
        let moves = [
            (Key::Up, 1),
            (Key::Down, 5),
            (back, 4),
            (back, 3),
            (on, 4),
            (Key::PageDown, 20),
            (Key::End, 1001),
        ];
        let at_end =
            [(Key::Down, 1001), (on, 1001), (back, 1000), (Key::Down, 1000), (back, 999), (Key::Down, 1001)];
        for (key, index) in moves.into_iter().chain(at_end) {
            app.press(key);
            assert_eq!(*app.state(), Selection::from(index..index + 1), "after {key:?}");
            let cell = app.get(option(index));
            assert!(cell.is_focused() && cell.rect().min.y >= 0.0 && cell.rect().max.y <= 300.0, "{index}");
        }
        app.scroll_by(0, -9000);
        app.press(Mods::SHIFT + Key::Up);
        assert_eq!(*app.state(), Selection::from(997..1002));
        let reader = ScreenReader::connect(&mut app);
        assert_eq!(reader.get("Grid").size_of_set(), Some(1002));
        assert_calm(&mut app);
    }
}

#[test]
fn a_list_keeps_its_item_when_it_becomes_a_grid_or_a_strip() {
    let mut app = window(0, |kind, ui| {
        let items = list(5000).when(*kind == 1, |it| it.grid(90)).when(*kind == 2, |it| it.horizontal());
        items.grow(1).show(ui, |ui, index| label(index).size(50, 20).show(ui));
    });
    app.move_pointer(100, 100);
    (0..10).for_each(|_| app.scroll_by(0, 202));
    for kind in [1, 0, 2, 1, 2, 0] {
        *app.state_mut() = kind;
        assert_eq!(bounds(&mut app, "101")[..2], [if kind == 1 { 100.0 } else { 0.0 }, 0.0], "{kind}");
        assert_calm(&mut app);
    }
}

#[test]
fn a_grid_reports_bad_numbers_and_settles_at_any_size() {
    let app = window((), |(), ui| _ = list(9).grid(f32::NAN).show(ui, |_, _| ()));
    assert!(app.warnings()[0].contains("`grid`"));
    let app = window((), |(), ui| _ = list(9).grid_columns(0).show(ui, |_, _| ()));
    assert!(app.warnings()[0].contains("`grid_columns`"));
    for (count, width) in [(0, 300), (1, 300), (usize::MAX, 300), (usize::MAX, 3), (500, 0)] {
        let mut app = window(None, move |chosen, ui| {
            list(count).grid(40).selection(chosen).width(width).gap(30).show(ui, |_, _| ());
            list(count).grid_columns(3).width(width).gap(30).show(ui, |_, _| ());
        });
        app.move_pointer(1, 20);
        app.scroll_by(0, 100_000);
        assert!(app.stats().nodes_declared < 5000);
        assert_calm(&mut app);
    }
}
