//! Typed payloads, their previews and their targets.

use tilepane::InputEvent;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};

use crate::support::{ShowEmpty, assert_fresh, block, bounds, pixel, window};

#[derive(Debug, PartialEq)]
struct Fruit(&'static str);

#[derive(Default)]
struct Shop {
    fruit: Vec<Fruit>,
    numbers: Vec<u32>,
    sold_out: bool,
}

fn shop() -> Harness<'static, Shop> {
    window(Shop::default(), |shop, ui| {
        if !shop.sold_out {
            drag_source(Fruit("apple")).width(60).show_with_preview(
                ui,
                |ui| label("Apple").show(ui),
                |ui| block("Preview", 20, 20, Color::RED).empty(ui),
            );
        }
        drag_source(7_u32).width(60).show(ui, |ui| label("Seven").show(ui));
        let fruit = drop_zone().name("Basket").absolute().left(200).size(150, 150).receive(ui, |ui| {
            let odd = |number: &u32| number % 2 == 1;
            shop.numbers.extend(drop_zone().name("Odd").height(40).receive_if(ui, odd, |_| ()));
        });
        shop.fruit.extend(fruit);
    })
}

pub(crate) fn lift<S>(app: &mut Harness<S>, query: impl Into<tilepane::testing::Query>, x: f32, y: f32) {
    app.get(query).hover();
    app.pointer_down();
    app.move_pointer(x, y);
}

#[test]
fn a_payload_goes_to_the_innermost_target_of_its_type_once() {
    let mut app = shop();
    for (source, target) in [("Apple", "Odd"), ("Seven", "Basket"), ("Seven", "Odd"), ("Apple", "Seven")] {
        app.get(source).drag_to(target);
    }
    assert_eq!((&app.state().fruit[..], &app.state().numbers[..]), (&[Fruit("apple")][..], &[7][..]));
    assert_fresh(&mut app);
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn the_preview_follows_the_pointer_without_the_view_and_outlives_its_source() {
    let mut app = shop();
    lift(&mut app, "Apple", 100.0, 200.0);
    assert_eq!((pixel(&mut app, 120, 220), app.cursor()), (Color::RED, Cursor::Grabbing));
    app.move_pointer(50, 150);
    assert_eq!((app.stats().view_runs, app.stats().tiles_rastered), (0, 0));
    assert!(app.is_asleep());

    app.state_mut().sold_out = true;
    app.move_pointer(300, 100);
    assert_eq!(pixel(&mut app, 320, 120), Color::RED);
    assert_fresh(&mut app);
    app.pointer_up();
    assert_eq!((app.state().fruit.len(), pixel(&mut app, 320, 120)), (1, Color::WHITE));
}

#[test]
fn escape_and_losing_the_windows_focus_cancel() {
    let cancels: [fn(&mut Harness<Shop>); 2] =
        [|app| app.press(Key::Escape), |app| app.send([InputEvent::WindowFocus(false)])];
    for cancel in cancels {
        let mut app = shop();
        let at_rest = app.image();
        lift(&mut app, "Apple", 300.0, 100.0);
        cancel(&mut app);
        app.move_pointer(310, 100);
        assert!(app.image() == at_rest);
        app.pointer_up();
        assert!(app.state().fruit.is_empty());
    }
}

#[test]
fn a_source_leaves_clicks_to_what_is_around_it() {
    let mut app = window(0, |clicks, ui| {
        let around = row().clickable().show(ui, |ui| drag_source(()).show(ui, |ui| label("Item").show(ui)));
        *clicks += u32::from(around.clicked());
    });
    app.get("Item").drag_by(2, 0);
    app.get("Item").drag_by(30, 0);
    assert_eq!(*app.state(), 1);
}

#[test]
fn a_target_in_a_memo_is_found_through_scrolling_and_transforms() {
    let mut app = window(None, |dropped, ui| {
        drag_source('a').height(20).show(ui, |ui| label("Source").show(ui));
        scroll().name("Scroller").height(200).show(ui, |ui| {
            memo(()).show(ui, |ui| {
                block("Target", 60, 20, Color::BLUE).margin(200).scale(2).rotate(90).show(ui, |ui| {
                    if let Dropping::Dropped(letter, at) = ui.drop_target(|_: &char| true) {
                        *dropped = Some((letter, at.round()));
                    }
                })
            });
        });
    });
    app.get("Scroller").hover();
    app.scroll_by(0, 110);
    let center = app.get("Target").rect().center();
    lift(&mut app, "Source", center.x, center.y + 40.0);
    app.pointer_up();
    assert_eq!(*app.state(), Some(('a', vec2(50.0, 10.0))));
}

#[test]
fn a_scroller_scrolls_while_a_payload_is_near_its_edge() {
    let mut app = window((), |(), ui| {
        scroll().height(200).show(ui, |ui| {
            for n in 0..30 {
                drag_source(n).height(30).show(ui, |ui| label(n).show(ui));
            }
        });
    });
    lift(&mut app, "2", 50.0, 100.0);
    assert!(app.is_asleep());
    app.move_pointer(50, 190);
    app.advance(ms(50));
    assert!(bounds(&mut app, "0")[1] < -10.0 && !app.is_asleep());
    app.move_pointer(50, 230);
    (0..20).for_each(|_| app.advance(ms(50)));
    assert!(bounds(&mut app, "29")[1] == 170.0 && app.is_asleep());
    app.move_pointer(50, 5);
    app.pointer_up();
    assert!(app.is_asleep());
}

#[test]
fn snapshots() {
    let mut app = Harness::new(vec!["Mix", "Knead", "Bake"], |steps, ui| {
        let theme = ui.theme();
        row().padding(12).gap(12).show(ui, |ui| {
            reorderable(steps, |step| *step).width(160).show(ui, |ui, step| label(step).show(ui));
            drag_source(Fruit("apple"))
                .align_self(Align::Start)
                .show(ui, |ui| label("Apple").padding(6).show(ui));
            for name in ["Over", "Ready"] {
                let zone = drop_zone().size(80, 96).center().background(theme.sunken);
                zone.receive::<Fruit, _>(ui, |ui| label(name).show(ui));
            }
        });
    })
    .size(440, 140);
    lift(&mut app, "Apple", 270.0, 80.0);
    app.snapshot(Snapshot::matrix("widgets/drop_zones"));
    app.pointer_up();
    app.press(Key::Tab);
    lift(&mut app, "Mix", 100.0, 72.0);
    app.snapshot(Snapshot::matrix("widgets/reordering"));
}
