//! Sliders that stand upright.

use tilepane::accesskit::{Action, Orientation};
use tilepane::prelude::*;

use super::after;
use crate::screen_reader::ScreenReader;
use crate::snapshots::sheet;
use crate::support::{assert_calm, bounds, window};

#[test]
fn a_vertical_slider_rises_from_the_bottom_in_either_direction_of_text() {
    for right_to_left in [false, true] {
        let mut app = window(0, move |level, ui| {
            slider(level, 0..=100).vertical().name("Level").height(218).right_to_left(right_to_left).show(ui);
        });
        assert_eq!(bounds(&mut app, "Level")[2..], [24.0, 218.0]);
        let x = app.get("Level").rect().center().x;
        app.click_at(x, 59);
        assert_eq!(*app.state(), 75);
        app.move_pointer(x, 65);
        app.pointer_down();
        app.move_pointer(300, 85);
        app.pointer_up();
        let keys = [Key::Up, Key::Right, Key::Left, Key::PageDown, Key::End, Key::Home];
        assert_eq!(keys.map(|key| after(&mut app, key)), [66, 67, 66, 56, 100, 0]);
        let mut client = ScreenReader::connect(&mut app);
        assert_eq!(client.get("Level").orientation(), Some(Orientation::Vertical));
        client.ask(&mut app, "Level", Action::Increment, None);
        assert_eq!(*app.state(), 1);
        assert_calm(&mut app);
    }
}

#[test]
fn a_vertical_range_has_its_minimum_below() {
    let mut app = window(20..=70, |band, ui| {
        _ = range_slider(band, 0..=100).vertical().name("Band").height(218).show(ui)
    });
    assert_eq!(bounds(&mut app, "Band minimum"), [3.0, 160.0, 18.0, 18.0]);
    app.get("Band maximum").drag_by(0, -40);
    app.press(Key::Down);
    assert_eq!(*app.state(), 20..=89);
    app.get("Band minimum").drag_by(0, -160);
    assert_eq!(*app.state(), 89..=89);
    assert_eq!(
        ScreenReader::connect(&mut app).get("Band maximum").orientation(),
        Some(Orientation::Vertical)
    );
    assert_calm(&mut app);
}

#[test]
fn snapshots() {
    let widgets = |ui: &mut Ui| {
        for (name, mut value) in [("Focused", 6), ("Empty", 0), ("Full", 10), ("Disabled", 3)] {
            slider(&mut value, 0..=10).vertical().name(name).disabled(name == "Disabled").show(ui);
        }
        range_slider(&mut (2..=7), 0..=10).vertical().show(ui);
        range_slider(&mut (0..=10), 0..=10).vertical().right_to_left(true).show(ui);
    };
    sheet("slider_vertical", widgets, |app| app.press(Key::Tab));
}
