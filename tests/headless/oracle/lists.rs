//! Columns, sideways lists, grids and plain scrollers whose items change while the user and the program scroll them.

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use super::{SCALES, SEEDS, SIZE, STEPS, fail, tile_settings};
use crate::support::{assert_final, seeds};

const ALIGNS: [ScrollAlign; 4] =
    [ScrollAlign::Start, ScrollAlign::Center, ScrollAlign::End, ScrollAlign::Nearest];

#[derive(Default)]
struct Shelf {
    items: Vec<u32>,
    next: u32,
    chosen: Option<u32>,
    scroll: ScrollState<u32>,
}

fn view(shelf: &mut Shelf, ui: &mut Ui, seed: u64) {
    let (rng, Shelf { items, chosen, scroll: state, .. }) = (&mut Rng::with_seed(seed), shelf);
    let [is_mirrored, sticks, selects] = [(); 3].map(|()| rng.bool());
    let show = |ui: &mut Ui, item: u32| {
        let width = if seed.is_multiple_of(5) && item.is_multiple_of(9) {
            400.0
        } else {
            30.0 + (item % 5) as f32 * 7.3
        };
        let tint = Color::rgba(40, (item * 70) as u8, 200, 90);
        let text = label(item).key(item).background(tint).shrink(0);
        text.min_width(width).height(18.0 + (item % 7) as f32 * 5.1).show(ui)
    };
    label(format_args!("{:?} {}", state.visible_range(), state.is_at_end())).height(20).shrink(0).show(ui);
    if seed % 5 == 4 {
        let page =
            scroll().scroll_state(state).when(sticks, |it| it.stick_to_end()).right_to_left(is_mirrored);
        page.name("Items").gap(2.5).grow(1).show(ui, |ui| items.iter().for_each(|&item| _ = show(ui, item)));
        return;
    }
    let rows = list_of(items, |item| *item).scroll_state(state).right_to_left(is_mirrored).name("Items");
    let rows = match seed % 5 {
        0 => rows.overflow_scroll(),
        1 => rows.horizontal(),
        2 => rows.grid(70),
        _ => rows.grid_columns(2),
    };
    let rows = rows.when(sticks, |it| it.stick_to_end()).when(selects, |it| it.selection(chosen));
    rows.gap(2.5).padding(3).grow(1).show(ui, |ui, item| show(ui, *item));
}

/// Does one thing, and says what. Also returns an item that has to be in view afterwards.
fn step(app: &mut Harness<Shelf>, rng: &mut Rng) -> (&'static str, Option<usize>) {
    let keys = [Key::Tab, Key::Up, Key::Down, Key::Left, Key::Right, Key::PageDown, Key::Home, Key::End];
    let count = app.state().items.len();
    let (name, ()) = match rng.u8(..14) {
        0..=2 => {
            let (shelf, added) = (app.state_mut(), [1, 7, 200][rng.usize(..3)]);
            let at = [0, rng.usize(..=count), count][rng.usize(..3)];
            shelf.items.splice(at..at, shelf.next..shelf.next + added);
            ("insert", shelf.next += added)
        }
        3 => {
            let share = [0.0, 0.5, 0.9, 0.98][rng.usize(..4)];
            ("remove", app.state_mut().items.retain(|_| rng.f32() < share))
        }
        4 => ("reorder", rng.shuffle(&mut app.state_mut().items)),
        5 | 6 if count > 0 => {
            let (shelf, index) = (app.state_mut(), rng.usize(..count));
            shelf.scroll.scroll_to_key(shelf.items[index], ALIGNS[rng.usize(..4)]);
            return ("go to a key", Some(index));
        }
        7 if count > 0 => {
            app.state_mut().scroll.scroll_to_end();
            return ("go to the end", Some(count - 1));
        }
        8 => ("resize", app.resize(SIZE.0 - rng.i32(0..120), SIZE.1 - rng.i32(0..80))),
        9 => ("click", app.click_at(60, 70)),
        10 => ("key", app.press(keys[rng.usize(..keys.len())])),
        11 => {
            app.turn_wheel(rng.i32(-600..600), rng.i32(-600..600));
            ("glide", app.advance(ms(rng.i32(0..200))))
        }
        _ => ("scroll", app.scroll_by(rng.i32(-9..9).pow(3), rng.i32(-9..9).pow(3))),
    };
    (name, None)
}

/// Every item that is well inside the scroller is in the state's range.
fn assert_range_is_whole(app: &mut Harness<Shelf>, when: &str) {
    let (seen, items) = (app.state().scroll.visible_range(), app.state().items.clone());
    let view = app.get("Items").rect();
    let beside = [seen.start.checked_sub(1), Some(seen.end)];
    for item in beside.into_iter().filter_map(|index| items.get(index?)) {
        let rect = app.find(named(item).role(Role::Label)).map(|it| it.rect());
        let shows = |rect: Rect| (rect.max.min(view.max) - rect.min.max(view.min)).min_element() > 2.0;
        assert!(!rect.is_some_and(shows), "{when}: {item} is at {rect:?}, but not in {seen:?}");
    }
    assert_eq!(seen.is_empty(), items.is_empty(), "{when}");
    assert!(app.get(role(Role::Label).nth(0)).name().starts_with(&format!("{seen:?} ")), "{when}");
}

#[test]
fn frames_of_lists_in_every_arrangement_equal_fresh_ones() {
    for seed in seeds(SEEDS, 15) {
        let (rng, backend) =
            (&mut Rng::with_seed(seed), if seed % 15 < 10 { Backend::Cpu } else { Backend::Gpu });
        let shelf = Shelf { items: (0..150).collect(), next: 150, ..Shelf::default() };
        let app = Harness::new(shelf, move |shelf, ui| view(shelf, ui, seed)).size(SIZE.0, SIZE.1);
        let mut app = app.scale(SCALES[seed as usize % 3]).tiles(tile_settings(seed)).backend(backend);
        app.move_pointer(60, 70);
        for index in 0..STEPS {
            let (action, wanted) = step(&mut app, rng);
            let when = format!("seed {seed}, step {index} ({action})");
            let incremental = app.image();
            let seen = app.state().scroll.visible_range();
            assert!(
                wanted.is_none_or(|index| seen.contains(&index)),
                "{when}: {wanted:?} is not in {seen:?}"
            );
            assert_range_is_whole(&mut app, &when);
            let fresh = app.fresh_image();
            if incremental != fresh {
                fail(&when, &incremental, &fresh);
            }
            assert_final(&mut app);
        }
        assert_eq!(app.warnings(), [] as [String; 0], "seed {seed}");
    }
}
