//! After every step of a seeded random script, the incremental frame equals a fresh one byte for byte,
//! and so does what a screen reader has been told. `anew` compares with a tree that has no history.
//!
//! `ORACLE_SEEDS=FIRST..END` runs other seeds. A failure saves both pictures.

mod anew;
mod drawing;
mod history;
mod lists;
mod long;
mod model;
mod plots;
mod tables;
mod values;

use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use image::RgbaImage;
use tilepane::InputEvent::{Modifiers, PointerDown, PointerMoved, PointerUp, WindowFocus};
use tilepane::PointerButton::{Primary, Secondary};
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Monitor, TileSettings};

use crate::screen_reader::ScreenReader;
use crate::support::{largest_difference, seeds, with_world_fonts};
use model::{FOLDED, Model, UNFOLDED};
use values::random_text;

const SEEDS: &str = "ORACLE_SEEDS";
const STEPS: usize = 40;
const SCALES: [f32; 3] = [1.0, 1.25, 2.0];
const SIZE: (i32, i32) = (280, 220);

/// Changes the model, and says how.
fn edit(model: &mut Model, rng: &mut Rng) -> &'static str {
    if let Some(canvas) = model.canvas(rng).filter(|_| rng.u8(..4) == 0) {
        let (shapes, seed) = (&mut canvas.shapes, rng.u64(..));
        shapes.insert(rng.usize(..=shapes.len()), seed);
        let [a, b] = [(); 2].map(|()| rng.usize(..shapes.len()));
        match rng.u8(..4) {
            0 => shapes.swap(a, b),
            1 => _ = shapes.remove(a),
            2 => canvas.number = rng.i32(0..=10),
            _ => {}
        }
        return "edit a canvas";
    }
    if rng.u8(..8) == 0 {
        return rearrange(model, rng);
    }
    let node = model.pick(rng);
    let (children, styles) = (node.children.len(), node.styles.len());
    match rng.u8(..10) {
        0 | 1 if node.is_container() => {
            node.children.insert(rng.usize(..=children), Model::random(rng, 2));
            "insert"
        }
        2 if children > 0 => {
            node.children.remove(rng.usize(..children));
            "remove"
        }
        3 | 4 if children > 1 => {
            node.children.swap(rng.usize(..children), rng.usize(..children));
            "reorder"
        }
        3..=5 => {
            node.text = random_text(rng);
            node.shapes.retain(|_| rng.u8(..4) > 0);
            node.shapes.insert(rng.usize(..=node.shapes.len()), rng.u64(..));
            "retext and redraw"
        }
        6 if styles > 0 => {
            node.styles.remove(rng.usize(..styles));
            "unstyle"
        }
        7 if rng.u8(..3) == 0 => {
            node.kind = Model::random(rng, u32::from(children > 0) * 3).kind;
            "change kind"
        }
        _ => {
            node.styles.push(rng.u64(..));
            "restyle"
        }
    }
}

/// Moves a node to another parent, or else folds or unfolds one.
fn rearrange(model: &mut Model, rng: &mut Rng) -> &'static str {
    let node = model.pick(rng);
    if node.children.is_empty() || rng.u8(..4) == 0 {
        let is_folded = node.styles.contains(&FOLDED);
        node.styles.retain(|seed| ![FOLDED, UNFOLDED].contains(seed));
        node.styles.push(if is_folded { UNFOLDED } else { FOLDED });
        return "fold";
    }
    let child = node.children.remove(rng.usize(..node.children.len()));
    let parent = model.pick(rng);
    if parent.is_container() {
        parent.children.insert(rng.usize(..=parent.children.len()), child);
    } else {
        model.children.push(child);
    }
    "reparent"
}

/// Holds or lets go of Alt, presses a mnemonic, or zooms.
fn command(app: &mut Harness<Model>, rng: &mut Rng) -> &'static str {
    let (name, ()) = match rng.u8(..6) {
        0..=2 => ("hold Alt", app.send([Modifiers(Mods::ALT)])),
        3 => ("let go of Alt", app.send([Modifiers(Mods::NONE)])),
        4 => ("mnemonic", app.press(Mods::ALT + Key::Char(['a', 'e', 'o', 'l'][rng.usize(..4)]))),
        _ => ("zoom", app.press(Mods::COMMAND + Key::Char(['+', '-', '0'][rng.usize(..3)]))),
    };
    name
}

/// Does one thing to the app, and says what.
fn step(app: &mut Harness<Model>, rng: &mut Rng) -> &'static str {
    let (x, y) = (rng.i32(0..SIZE.0), rng.i32(0..SIZE.1));
    let point = vec2(x as f32, y as f32);
    if rng.u8(..10) == 0 {
        return command(app, rng);
    }
    let (name, ()) = match rng.u8(..41) {
        37 => ("tap", app.tap_at(x, y)),
        38 | 39 => ("fling", app.finger(0).down(x, y).fling(rng.i32(-300..300), rng.i32(-900..400))),
        40 => ("long press", app.finger(0).down(x, y).hold().move_by(rng.i32(0..30), 0).up()),
        0..=14 => return edit(app.state_mut(), rng),
        15..=18 => ("hover", app.move_pointer(x, y)),
        19 | 20 => ("click", app.click_at(x, y)),
        21 => ("press", app.pointer_down()),
        22 => ("glide", app.turn_wheel(0, rng.i32(-1..3) * 48)),
        23 => ("scroll", app.scroll_by(rng.f32() * 40.0 - 15.0, rng.f32() * 160.0 - 60.0)),
        24..=27 => ("animate", app.advance(ms([10, 40, 40, 90, 600][rng.usize(..5)]))),
        28 => ("type", app.type_text(["\t", "\tw", "x y"][rng.usize(..3)])),
        29 => ("key", app.press([Key::Backspace, Key::Left, Key::Escape, Key::PageDown][rng.usize(..4)])),
        30 => ("resize", app.resize(SIZE.0 - rng.i32(0..120), SIZE.1 - rng.i32(0..80))),
        31 => ("compose", app.compose(["", "ni", "한"][rng.usize(..3)])),
        32 => ("select", app.press(Mods::SHIFT + [Key::Home, Key::Right, Key::Down][rng.usize(..3)])),
        33 | 34 => (
            "right click",
            app.send([
                PointerMoved(point),
                PointerDown { button: Secondary, count: 1 },
                PointerUp(Secondary),
            ]),
        ),
        35 => (
            "drag",
            app.send([
                PointerMoved(point),
                PointerDown { button: Primary, count: 1 },
                PointerMoved(point + 20.0),
            ]),
        ),
        _ => ("rescale", app.rescale(SCALES[rng.usize(..3)])),
    };
    name
}

/// Does one thing to a window with a title bar of its own, and says what.
fn step_frame(app: &mut Harness<Model>, rng: &mut Rng) -> &'static str {
    let (width, mut placement) = (app.window().size.x, app.window().placement);
    placement.maximized ^= true;
    let (name, ()) = match rng.u8(..3) {
        0 => ("activate", app.send([WindowFocus(rng.bool())])),
        1 => ("maximise", app.place_window(placement)),
        _ => ("hover a window's button", app.move_pointer(width - rng.f32() * 130.0, 20)),
    };
    name
}

fn open(model: Model, backend: Backend, scale: f32, tiles: TileSettings) -> Harness<'static, Model> {
    with_world_fonts(Harness::new(model, Model::root_view))
        .size(SIZE.0, SIZE.1)
        .scale(scale)
        .tiles(tiles)
        .backend(backend)
}

/// Small tiles put many edges through everything, and a small budget evicts at once.
fn tile_settings(seed: u64) -> TileSettings {
    match seed / 3 % 3 {
        0 => TileSettings::default(),
        1 => TileSettings { width: 128, height: 96, ..TileSettings::default() },
        _ => TileSettings { width: 200, height: 150, memory_budget: 0 },
    }
}

/// Saves both pictures, and says how they differ.
fn fail(when: &str, incremental: &RgbaImage, fresh: &RgbaImage) -> ! {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    incremental.save(folder.join("oracle-incremental.png")).unwrap();
    fresh.save(folder.join("oracle-fresh.png")).unwrap();
    let wrong: Vec<_> =
        incremental.enumerate_pixels().filter(|(x, y, pixel)| fresh.get_pixel(*x, *y) != *pixel).collect();
    panic!(
        "{when}: {} pixels differ by up to {}, the first {:?}. See {}",
        wrong.len(),
        largest_difference(incremental, fresh),
        wrong.first(),
        folder.display()
    );
}

#[test]
fn incremental_frames_equal_fresh_ones_on_cpu() {
    run_scripts(Backend::Cpu, seeds(SEEDS, 90));
}

#[test]
fn incremental_frames_equal_fresh_ones_on_gpu() {
    run_scripts(Backend::Gpu, seeds(SEEDS, 18));
}

fn run_scripts(backend: Backend, seeds: Range<u64>) {
    let (mut damaged, mut shown) = (0, 0);
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let mut app = open(Model::page(rng), backend, SCALES[seed as usize % 3], tile_settings(seed));
        let has_frame = seed % 5 == 4;
        if has_frame {
            app = app.frame(WindowFrame::Custom).monitors([Monitor::new((0, 0), (420, 330), 1)]);
        }
        for index in 0..STEPS {
            let action =
                if has_frame && rng.u8(..5) == 0 { step_frame(&mut app, rng) } else { step(&mut app, rng) };
            let (incremental, fresh) = (app.image(), app.fresh_image());
            if incremental != fresh {
                fail(&format!("seed {seed}, step {index} ({action})"), &incremental, &fresh);
            }
            damaged += app.stats().damaged_pixels;
            shown += incremental.pixels().len();
        }
        assert_eq!(app.warnings(), [] as [String; 0], "seed {seed}");
    }
    // Redrawing everything, or nothing that matters, would pass on pixels alone.
    assert!((shown / 50..shown / 3).contains(&damaged), "{damaged} of {shown} pixels were damaged");
}

#[test]
fn incremental_accessibility_updates_add_up_to_a_fresh_tree() {
    for seed in seeds(SEEDS, 30) {
        let rng = &mut Rng::with_seed(seed);
        let mut app =
            open(Model::page(rng), Backend::Cpu, SCALES[seed as usize % 3], TileSettings::default());
        let mut reader = ScreenReader::connect(&mut app);
        for index in 0..STEPS {
            let action = step(&mut app, rng);
            reader.listen(&mut app);
            if rng.bool() {
                let told = reader.dump();
                reader = ScreenReader::connect(&mut app);
                let fresh = reader.dump();
                let wrong = told.lines().zip(fresh.lines()).find(|(a, b)| a != b);
                assert!(told == fresh, "seed {seed}, step {index} ({action}): {wrong:#?}");
            }
        }
    }
}

#[test]
fn the_size_of_tiles_does_not_change_the_picture() {
    for (seed, backend) in seeds(SEEDS, 12).flat_map(|seed| [(seed, Backend::Cpu), (seed, Backend::Gpu)]) {
        let model = Model::page(&mut Rng::with_seed(seed));
        let [whole, cut] = [0, 3].map(|choice| {
            open(model.clone(), backend, SCALES[seed as usize % 3], tile_settings(choice)).image()
        });
        assert_eq!(largest_difference(&whole, &cut), 0, "seed {seed} on {backend:?}");
    }
}
