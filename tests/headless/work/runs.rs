//! A long row or column keeps its children's answers, and after any edits lays them out as a flexbox does.

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{ShowEmpty, seeds, window};

const ALIGNS: [Align; 4] = [Align::Start, Align::Center, Align::End, Align::Stretch];
const SIDE: f32 = 256.0;

fn child(ui: &mut Ui, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let mut e = if rng.bool() { row() } else { column() }.key(seed).name(seed);
    for _ in 0..rng.usize(..4) {
        e = match rng.u8(..16) {
            0 | 1 => e.width(rng.i32(0..300)),
            2 | 3 => e.height(rng.i32(0..40)),
            4 => e.margin(rng.f32() * 9.0),
            5 => e.padding(rng.f32() * 9.0).border(1, Color::RED),
            6 => e.align_self(ALIGNS[rng.usize(..4)]),
            7 => e.min_width(rng.i32(0..90)).min_height(rng.i32(0..50)),
            8 => e.max_width(rng.i32(20..90)),
            9 => e.width(percent(rng.i32(10..120))),
            10 => e.shrink(0),
            11 => e.clip(),
            12 => e.overflow_scroll(),
            13 if rng.u8(..4) == 0 => e.grow(1),
            14 if rng.u8(..4) == 0 => e.absolute(),
            _ => e.wrap(),
        };
    }
    e.show(ui, |ui| {
        (0..rng.usize(..3)).for_each(|_| _ = label(["a", "Several words of text"][rng.usize(..2)]).show(ui));
        (rng.u8(..8) == 0).then(|| column().absolute().size(9, 9).name(format_args!("in {seed}")).empty(ui));
    });
}

/// A gap in percent is the same as that in pixels, but keeps a box from having runs.
fn styled<W: Styled>(e: W, rng: &mut Rng, has_runs: bool) -> W {
    let gap = |pixels: f32| if has_runs { px(pixels) } else { percent(pixels * 100.0 / SIDE) };
    let e = match rng.u8(..3) {
        0 => e.size(SIDE, SIDE).gap(gap(4.0)),
        1 => e.size(SIDE, SIDE).padding(5).gap(gap(0.0)),
        _ => e.gap(gap(0.0)),
    };
    let e = if rng.u8(..4) == 0 { e.justify_content(Justify::Center) } else { e };
    e.name("All").align_items(ALIGNS[rng.usize(..4)])
}

fn open(seed: u64, children: Vec<u64>, has_runs: bool) -> Harness<'static, Vec<u64>> {
    window(children, move |children, ui| {
        let (rng, all) =
            (&mut Rng::with_seed(seed), |ui: &mut Ui| children.iter().for_each(|&seed| child(ui, seed)));
        scroll().grow(1).align_items(ALIGNS[rng.usize(..2) * 3]).show(ui, |ui| match seed % 4 {
            0 => styled(scroll(), rng, has_runs).show(ui, all),
            1 => styled(scroll().horizontal(), rng, has_runs).show(ui, all),
            2 => styled(row(), rng, has_runs).show(ui, all),
            _ => styled(column(), rng, has_runs).show(ui, all),
        });
    })
}

#[test]
fn edits_of_a_long_box_give_the_layout_of_a_flexbox() {
    for seed in seeds("ORACLE_SEEDS", 60) {
        let rng = &mut Rng::with_seed(seed);
        let mut app = open(seed, (0..16).map(|_| rng.u64(..)).collect(), true);
        for step in 0..4 {
            app.state();
            let children = app.state_mut();
            let [a, b] = [(); 2].map(|()| rng.usize(..children.len()));
            match rng.u8(..3) {
                0 => children.insert(a, rng.u64(..)),
                1 => _ = children.remove(a),
                _ => children.swap(a, b),
            }
            let children = children.clone();
            let mut plain = open(seed, children.clone(), false);
            for app in [&mut app, &mut plain] {
                app.move_pointer(20, 20);
                // This goes to the end, and so compares the ranges too.
                app.scroll_by(0, 100_000);
            }
            let names = children.iter().flat_map(|seed| [seed.to_string(), format!("in {seed}")]);
            for name in names.chain(["All".into()]) {
                let [a, b] = [&mut app, &mut plain]
                    .map(|app| app.find(&*name).map(|it| it.rect()).unwrap_or_default());
                let is_alike = a.min.abs_diff_eq(b.min, 0.02) && a.max.abs_diff_eq(b.max, 0.02);
                assert!(is_alike, "seed {seed}, step {step}, {name}: {a:?} and {b:?}");
            }
            app.scroll_by(0, -100_000);
            app.advance(ms(2000));
        }
    }
}

#[test]
fn a_cell_that_is_not_the_widest_of_its_column_asks_no_other() {
    let open = |texts: Vec<String>| {
        window(texts, |texts, ui| {
            grid().columns([Length::Auto.into(), fr(1), Length::Auto.into()]).show(ui, |ui| {
                texts.iter().enumerate().for_each(|(index, text)| _ = label(text).name(index).show(ui));
            });
        })
    };
    let mut app = open(vec!["1234".into(); 30]);
    app.state();
    app.state_mut()[0] = "12".into();
    assert_eq!(app.stats().nodes_laid_out, 1);
    let rng = &mut Rng::with_seed(1);
    for step in 0..60 {
        for _ in 0..rng.usize(1..12) {
            app.state_mut()[rng.usize(..30)] = "12 345 6789 1234567"[..rng.usize(1..19)].into();
        }
        assert_eq!(app.dump(), open(app.state().clone()).dump(), "step {step}");
    }
}
