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

#[test]
fn a_tooltip_and_a_list_in_a_scrolled_pane_sit_by_their_anchors() {
    let mut app = window(0, |choice, ui| {
        row().grow(1).show(ui, |ui| {
            block("Sidebar", 80, 300, Color::GREEN).empty(ui);
            scroll().name("Pane").size(160, 280).align_items(Align::End).show(ui, |ui| {
                button("Tip").tooltip("A tooltip that is rather wide").margin_top(400).show(ui);
                let options = [(0, "One"), (1, "An option that is wide"), (2, "Three")];
                select(choice, options).name("Choice").width(80).margin_bottom(400).show(ui)
            })
        });
    });
    app.get("Pane").hover();
    app.scroll_by(0, 300);
    app.get("Tip").hover();
    app.advance(ms(500));
    let (tip, anchor) = (app.get(role(Role::Tooltip)).rect(), app.get("Tip").rect());
    assert!((tip.center().x - anchor.center().x).abs() <= 0.5 && tip.min.y == anchor.max.y + 6.0);
    assert!(
        tip.max.x > 260.0 && pixel(&mut app, tip.max.x as u32 - 3, tip.center().y as u32) != Color::WHITE
    );

    app.get("Choice").click();
    let (list, anchor) = (app.get(role(Role::ListBox)).rect(), app.get("Choice").rect());
    assert_eq!(list.min, vec2(anchor.min.x, anchor.max.y + 4.0));
    app.click_at(list.max.x - 20.0, list.center().y);
    assert!(list.max.x > 300.0 && *app.state() == 1, "the part outside the pane takes a click");

    app.get("Pane").hover();
    app.scroll_by(0, -100);
    app.get("Choice").click();
    assert_eq!(app.get(role(Role::ListBox)).rect().max.y, app.get("Choice").rect().min.y - 4.0, "it flips");
}

#[test]
fn a_new_popup_placed_by_its_far_corner_is_in_place_from_its_first_frame() {
    let mut app = window(false, |is_open, ui| {
        let anchor = button("Open").absolute().right(40).bottom(10).show(ui);
        *is_open |= anchor.clicked();
        if *is_open {
            let panel = popup(&anchor).side(Side::Above).right_to_left(true).name("Popup");
            panel.show(ui, |ui| row().show(ui, |ui| button("+").size(30, 30).padding(0).show(ui)));
        }
    });
    app.get("Open").click();
    let (first, corner) = (app.image(), app.get("Open").rect());
    assert!(app.get("Popup").rect().max.distance(vec2(corner.max.x, corner.min.y - 6.0)) < 0.5);
    for _ in 0..2 {
        app.state_mut();
        app.advance(ms(16));
        assert!(app.image() == first);
    }
}

#[test]
fn a_tooltip_shows_for_the_keyboard_too() {
    let mut app = window(0, |copies, ui| {
        button("").icon(Icon::Archive).tooltip("Archive").show(ui);
        number_input(copies).name("Copies").tooltip("How many").show(ui);
        button("Plain").show(ui);
        button("Pointed").tooltip("Under the pointer").show(ui);
    });
    let tooltip = |app: &mut Harness<i32>| {
        app.advance(ms(500));
        app.find(role(Role::Tooltip)).map(|tooltip| tooltip.name())
    };
    app.get("Pointed").hover();
    for text in [Some("Archive"), Some("How many"), None] {
        app.press(Key::Tab);
        assert_eq!(tooltip(&mut app).as_deref(), text);
    }
    app.press(Mods::SHIFT + Key::Tab);
    app.press(Key::Escape);
    assert_eq!(tooltip(&mut app), None);
    let pointed = app.get("Pointed").rect().center();
    app.move_pointer(pointed.x + 1.0, pointed.y);
    assert_eq!(tooltip(&mut app).as_deref(), Some("Under the pointer"));
}
