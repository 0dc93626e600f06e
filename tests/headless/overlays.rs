//! Popups and tooltips.

use tilepane::LayerReason;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::support::{ShowEmpty, block, bounds, pixel, reasons, window};

#[test]
fn a_popup_follows_its_anchor_and_inherits_no_clip_opacity_or_transform() {
    let mut app = window((), |(), ui| {
        scroll().size(100, 100).margin(20).opacity(0.5).translate(30, 0).show(ui, |ui| {
            let anchor = block("Anchor", 50, 20, Color::BLUE).margin_top(60).margin_bottom(500).empty(ui);
            popup(&anchor).name("Popup").size(200, 100).background(Color::RED).show(ui, |_| ())
        });
        block("Later", 400, 100, Color::GREEN).z_index(100).empty(ui);
    });
    assert_eq!(bounds(&mut app, "Popup"), [50.0, 106.0, 200.0, 100.0]);
    assert_eq!(pixel(&mut app, 200, 180), Color::RED);
    assert_eq!(reasons(&app).last(), Some(&LayerReason::Overlay));
    app.get("Anchor").hover();
    app.scroll_by(0, 25);
    assert_eq!(
        (bounds(&mut app, "Popup")[1], app.stats().view_runs, app.stats().tiles_rastered),
        (81.0, 0, 0)
    );
    app.scroll_by(0, 200);
    assert!(app.image().pixels().all(|pixel| pixel.0 != Color::RED.to_array()), "it hides with its anchor");
}

#[test]
fn a_popup_flips_shifts_and_shrinks_to_fit_in_its_first_frame() {
    let mut app = window(100, |height, ui| {
        let anchor = block("Anchor", 20, 20, Color::BLUE).absolute().right(10).bottom(10).empty(ui);
        popup(&anchor)
            .name("Popup")
            .padding(0)
            .border(0, Color::BLACK)
            .show(ui, |ui| block("Content", 150, *height, Color::RED).empty(ui));
    });
    assert_eq!((app.stats().view_runs, bounds(&mut app, "Popup")), (1, [246.0, 164.0, 150.0, 100.0]));
    *app.state_mut() = 1000;
    assert_eq!(bounds(&mut app, "Popup"), [246.0, 0.0, 150.0, 300.0]);
    app.get("Popup").hover();
    app.scroll_by(0, 5000);
    assert_eq!(app.get("Content").rect().max.y, 300.0);
}

fn nested_popups() -> Harness<'static, [bool; 2]> {
    let mut app = window([false; 2], |[outer, inner], ui| {
        let opener = button("Open").width(100).show(ui);
        *outer ^= opener.clicked();
        if *outer {
            let menu = popup(&opener).show(ui, |ui| {
                label("Title").show(ui);
                let more = button("More").show(ui);
                *inner ^= more.clicked();
                if *inner {
                    *inner =
                        !popup(&more).side(Side::Right).show(ui, |ui| button("Deep").show(ui)).dismissed();
                }
            });
            *outer = !menu.dismissed();
        }
    });
    app.get("Open").click();
    app.get("More").click();
    app
}

#[test]
fn escape_dismisses_one_popup_at_a_time() {
    let mut app = nested_popups();
    app.press(Key::Escape);
    assert_eq!(*app.state(), [true, false]);
    app.press(Key::Escape);
    assert_eq!(*app.state(), [false, false]);
    assert!(app.get("Open").is_focused(), "the focus goes back to the anchor");
}

#[test]
fn a_press_dismisses_the_popups_that_it_is_outside() {
    let mut app = nested_popups();
    app.get("Deep").click();
    assert_eq!(*app.state(), [true, true]);
    app.get("Title").click();
    assert_eq!(*app.state(), [true, false]);
    app.get("Open").click();
    assert_eq!(*app.state(), [false, false], "the opener closes it rather than opening it again");
    app.get("Open").click();
    app.click_at(390, 290);
    assert_eq!(*app.state(), [false, false]);
}

#[test]
fn a_tooltip_comes_after_a_rest_without_the_view_and_goes_at_a_press() {
    let mut app = window(true, |shown, ui| {
        column().size(120, 40).margin(100).clip().show(ui, |ui| {
            if *shown {
                button("Save").tooltip("Writes the file to the disk").show(ui);
            }
        });
    });
    app.get("Save").hover();
    app.advance(ms(499));
    assert!(app.find(role(Role::Tooltip)).is_none());
    app.advance(ms(1));
    assert_eq!((app.stats().view_runs, reasons(&app)), (0, vec![LayerReason::Root, LayerReason::Overlay]));
    let (tip, anchor) = (app.get("Writes the file to the disk").rect(), app.get("Save").rect());
    assert!((tip.center().x - anchor.center().x).abs() <= 0.5 && tip.min.y == anchor.max.y + 6.0);
    assert!(app.is_asleep());

    app.get("Save").click();
    app.advance(ms(2000));
    assert!(app.find(role(Role::Tooltip)).is_none());
    app.move_pointer(0, 0);
    app.get("Save").hover();
    app.advance(ms(500));
    app.get(role(Role::Tooltip));
    *app.state_mut() = false;
    assert_eq!(reasons(&app), [LayerReason::Root], "it goes with its widget");
}
