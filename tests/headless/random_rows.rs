//! Random edits, scrolling and keys on lists and tables whose rows have uneven heights.

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::support::{assert_final, assert_fresh, seeds, window};

#[derive(Default)]
struct Rows {
    items: Vec<u32>,
    selection: Selection,
    target: Option<usize>,
}

fn view(rows: &mut Rows, ui: &mut Ui, seed: u64) {
    let content = |ui: &mut Ui, item: u32| {
        let height = 5.3 + (item.wrapping_mul(2_654_435_761) >> 26) as f32 * (seed % 5) as f32;
        label(item)
            .height(height)
            .grow(1)
            .clip()
            .when(item.is_multiple_of(3), Interactive::focusable)
            .show(ui)
    };
    if seed.is_multiple_of(2) {
        let list = list_of(&mut rows.items, |item| *item).scroll_to(rows.target).grow(1).gap(2.5).padding(3);
        list.when(seed.is_multiple_of(4), |list| list.stick_to_end()).show(ui, |ui, item| content(ui, *item));
    } else {
        let table = table_of(&mut rows.items, |item| *item, ["A"; 6]).selection(&mut rows.selection);
        table.scroll_to(rows.target).grow(1).show(ui, |ui, row, item| {
            (0..6).for_each(|_| row.cell(ui, |ui| content(ui, *item)));
        });
    }
}

fn act(app: &mut Harness<Rows>, rng: &mut Rng, next: &mut u32) {
    let count = app.state().items.len();
    let keys = [Key::Tab, Key::Up, Key::Down, Key::PageUp, Key::PageDown, Key::Home, Key::End];
    match rng.u8(..12) {
        0 | 1 => {
            let (at, added) = ([0, rng.usize(..=count), count][rng.usize(..3)], [1, 7, 3000][rng.usize(..3)]);
            app.state_mut().items.splice(at..at, *next..*next + added);
            *next += added;
        }
        2 => {
            let share = [0.0, 0.01, 0.5, 0.95][rng.usize(..4)];
            app.state_mut().items.retain(|_| rng.f32() < share);
        }
        3 => rng.shuffle(&mut app.state_mut().items),
        4 => app.state_mut().target = Some(rng.usize(..count + 9)),
        5 => app.resize(rng.i32(200..400), rng.i32(60..300)),
        6 => app.click_at(50, 50),
        7 | 8 => app.press(keys[rng.usize(..keys.len())]),
        9 => {
            app.turn_wheel(0, rng.i32(-3000..3000));
            app.advance(ms(rng.i32(0..200)));
        }
        _ => app.scroll_by(rng.i32(-200..200), rng.i32(-9..9).pow(5)),
    }
}

/// The rows in view are those of consecutive items, and leave no hole but after a list that is too short.
fn assert_covered(app: &mut Harness<Rows>) {
    let (height, items) = (app.get(role(Role::Window)).rect().height(), app.state().items.clone());
    let mut shown: Vec<(usize, Rect)> = Vec::new();
    let is_table = app.find(role(Role::Table)).is_some();
    let rows = role(if is_table { Role::Row } else { Role::ListItem });
    for nth in usize::from(is_table).. {
        let Some(rect) = app.find(rows.clone().nth(nth)).map(|row| row.rect()) else { break };
        if rect.max.y > 0.0 && rect.min.y < height {
            let item: u32 =
                app.get(role(Role::Label).within(rows.clone().nth(nth)).nth(0)).name().parse().unwrap();
            shown.push((items.iter().position(|other| *other == item).unwrap(), rect));
        }
    }
    let (Some(first), Some(last)) = (shown.first(), shown.last()) else { return assert!(items.is_empty()) };
    assert!(
        shown.windows(2).all(|pair| pair[1].0 == pair[0].0 + 1 && pair[1].1.min.y - pair[0].1.max.y < 4.0)
    );
    assert!(first.1.min.y < if is_table { 35.0 } else { 5.0 }, "a hole above {first:?}");
    assert!(
        last.1.max.y > height - if is_table { 17.0 } else { 5.0 } || shown.len() == items.len(),
        "a hole below {last:?}"
    );
}

#[test]
fn the_viewport_is_always_covered_and_the_view_settles() {
    // The last seed scrolls to an offset that lies halfway between two pixels.
    for seed in seeds("ROW_SEEDS", 6).chain([198]) {
        let (rng, mut next) = (&mut Rng::with_seed(seed), 0);
        let mut app =
            window(Rows::default(), move |rows, ui| view(rows, ui, seed)).scale([1.0, 1.25][rng.usize(..2)]);
        println!("seed {seed}");
        app.move_pointer(50, 50);
        for _ in 0..60 {
            act(&mut app, rng, &mut next);
            assert_covered(&mut app);
            assert_final(&mut app);
            assert_eq!(app.warnings(), [] as [String; 0], "seed {seed}");
        }
        assert_fresh(&mut app);
    }
}
