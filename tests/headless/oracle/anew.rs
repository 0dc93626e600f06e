//! The frame equals that of a new harness, which is given only the present state of the model.
//!
//! A fresh frame is drawn from the live tree, so it shares any fault of reconciling, styling or promotion.
//! A failure also saves the widgets, the layers and the model of each as text.

use fastrand::Rng;
use tilepane::InputEvent::{Modifiers, PointerLeft, PointerMoved};
use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::history::Visit;
use super::model::Model;
use super::{SCALES, SEEDS, SIZE, STEPS, fail, open, step, tile_settings};
use crate::support::{UP, largest_difference, seeds};

const STEPS_BETWEEN: usize = 8;
/// A layer that has come to rest is kept for a while, and blending it rounds once more than drawing in place does.
const ROUNDING: u8 = 2;
/// Any key makes the focus show its ring.
const UNUSED_KEY: Key = Key::F(9);

/// Ends every transition, glide, trail and blink, and the delay of a tooltip.
fn settle(app: &mut Harness<Model>) {
    (0..2).for_each(|_| app.advance(ms(12_000)));
}

/// Runs the view once with `visit`, and lets it settle.
fn visit(app: &mut Harness<Model>, visit: Visit) {
    app.state_mut().set_visit(visit);
    app.state_mut().set_visit(Visit::Show);
    settle(app);
}

/// Starts again whatever cannot be copied. Both windows do, so that it starts in a page that has settled.
fn drop_history(app: &mut Harness<Model>, rng: &mut Rng) {
    settle(app);
    app.state_mut().drop_private_state(rng);
    app.state_mut().restack_popups(rng);
    settle(app);
    app.press(UNUSED_KEY);
}

/// Brings `app` to a state that its model describes, and builds that again.
fn rebuild(app: &mut Harness<'static, Model>, seed: u64, rng: &mut Rng) -> Harness<'static, Model> {
    app.send([UP, PointerLeft, Modifiers(Mods::NONE)]);
    app.state_mut().drop_lasting_styles();
    drop_history(app, rng);
    visit(app, Visit::Record);
    let window = app.window();
    let mut anew = open(app.state().clone(), Backend::Cpu, window.scale, tile_settings(seed))
        .size(window.size.x, window.size.y)
        .zoom(window.zoom);
    drop_history(&mut anew, rng);
    visit(&mut anew, Visit::Restore);
    let pointer = vec2(rng.i32(0..SIZE.0) as f32, rng.i32(0..SIZE.1) as f32);
    let has_popup = app.dump().contains("Popup");
    for app in [app, &mut anew] {
        // A popup stays where its anchor was last in view, until the window is resized.
        if has_popup {
            app.resize(window.size.x - 1.0, window.size.y);
        }
        // Coming from outside ends the dismissal of a tooltip.
        app.send([PointerMoved(Vec2::NEG_ONE)]);
        app.send([PointerMoved(pointer)]);
        settle(app);
    }
    anew
}

#[test]
fn a_tree_with_a_history_equals_one_that_is_built_anew() {
    let (mut compared, mut scrolled) = (0, 0);
    for seed in seeds(SEEDS, 30) {
        let rng = &mut Rng::with_seed(seed);
        let mut app = open(Model::page(rng), Backend::Cpu, SCALES[seed as usize % 3], tile_settings(seed));
        for round in 0..STEPS / STEPS_BETWEEN {
            let actions: Vec<_> = (0..STEPS_BETWEEN).map(|_| step(&mut app, rng)).collect();
            let mut anew = rebuild(&mut app, seed, rng);
            let (live, built) = (app.image(), anew.image());
            if app.dump() != anew.dump() || largest_difference(&live, &built) > ROUNDING {
                for (name, app) in [("incremental", &app), ("fresh", &anew)] {
                    let text = format!("{}{}{:#?}", app.dump(), app.dump_layers(), app.state());
                    std::fs::write(format!("{}/oracle-{name}.txt", env!("CARGO_TARGET_TMPDIR")), text)
                        .unwrap();
                }
                fail(&format!("seed {seed}, round {round} ({actions:?})"), &live, &built);
            }
            compared += 1;
            scrolled += usize::from(app.state().is_scrolled());
        }
    }
    // A single seed need not scroll.
    assert!(scrolled >= compared / 50, "only {scrolled} of {compared} frames had anything scrolled");
}

#[test]
fn what_a_popover_or_a_context_menu_says_of_a_widget_ends_with_it() {
    let view = |has_them: &mut bool, ui: &mut Ui| {
        let (opener, owner) = (button("Open").show(ui), column().size(50, 50).show(ui, |_| ()));
        if *has_them {
            popover(&opener).show(ui, |ui| label("Inside").show(ui));
            context_menu(&owner).show(ui, |ui| menu_item("Copy").show(ui));
        }
    };
    let (mut app, anew) = (Harness::new(true, view), Harness::new(false, view));
    app.get("Open").click();
    assert!(app.get("Open").is_expanded() && app.dump().contains("Group"));
    *app.state_mut() = false;
    assert!(!app.get("Open").is_expanded());
    assert_eq!(app.dump().replace(" focused", ""), anew.dump());
}
