//! Live widgets in perspective.

use tilepane::prelude::*;

use crate::support::{BACKENDS, ShowEmpty, assert_fresh, block, pixel, tile_bytes, window};

#[test]
fn a_field_on_a_tilted_card_takes_clicks_and_typing() {
    for backend in BACKENDS {
        let mut app = window(String::from("tail"), |text, ui| {
            column().size(400, 300).padding(60).perspective(400).show(ui, |ui| {
                block("Card", 280, 180, Color::BLUE).padding(20).rotate_y(45).rotate_x(10).show(ui, |ui| {
                    text_input(text).name("Field").show(ui);
                });
            });
        })
        .backend(backend);
        // Where the field would be if the card lay flat.
        app.click_at(310, 95);
        app.type_text("lost");
        assert_eq!(app.state(), "tail");
        app.get("Field").click();
        app.type_text(" end");
        assert_eq!(app.state(), "tail end");
        assert_fresh(&mut app);
    }
}

#[test]
fn planes_sort_by_depth_for_paint_and_hits_as_they_turn() {
    let mut app = window(0, |angle, ui| {
        column().size(100, 100).preserve_3d().rotate_y(*angle).show(ui, |ui| {
            block("Front", 100, 100, Color::RED).absolute().translate_z(20).empty(ui);
            block("Back", 100, 100, Color::BLUE).absolute().translate_z(-20).empty(ui);
        });
    });
    for (angle, name, color) in [(10, "Front", Color::RED), (170, "Back", Color::BLUE)] {
        *app.state_mut() = angle;
        assert_eq!(pixel(&mut app, 50, 50), color);
        assert_eq!(app.widget_at(50, 50).unwrap().name(), name);
    }
}

#[test]
fn a_plane_that_crosses_behind_the_camera_shows_only_its_near_part() {
    for backend in BACKENDS {
        let mut app = window((), |(), ui| {
            column().size(400, 300).perspective(100).show(ui, |ui| {
                block("Floor", 400, 2000, Color::RED).absolute().top(-800).rotate_x(90).empty(ui);
            });
        })
        .backend(backend);
        assert_eq!([pixel(&mut app, 200, 280), pixel(&mut app, 200, 20)], [Color::RED, Color::WHITE]);
        assert!(tile_bytes(&app) < 32 << 20);
    }
}

#[test]
fn hairlines_survive_foreshortening() {
    for backend in BACKENDS {
        let mut app = window((), |(), ui| {
            column().width(100).gap(12).rotate_x(68).show(ui, |ui| {
                (0..20).for_each(|line| _ = block("Line", 100, 1, Color::BLACK).key(line).empty(ui));
            });
        })
        .backend(backend);
        let image = app.image();
        let is_dark: Vec<bool> = (0..300).map(|y| image.get_pixel(50, y)[0] < 235).collect();
        assert_eq!(is_dark.windows(2).filter(|pair| *pair == [false, true]).count(), 20, "on {backend:?}");
    }
}

#[test]
fn a_drag_past_the_horizon_of_a_plane_keeps_its_direction() {
    let mut app = window(50, |value, ui| {
        column()
            .width(200)
            .perspective(300)
            .show(ui, |ui| slider(value, 0..=100).name("Level").rotate_y(50).show(ui));
    })
    .size(1000, 200);
    app.get("Level").drag_by(800, 0);
    assert_eq!(*app.state(), 100);
}
