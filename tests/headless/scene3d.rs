//! The `scene3d` example, against positions that are worked out here by trigonometry.

#[path = "../../examples/scene3d/app/mod.rs"]
mod app;

use app::Scene3d;
use app::camera::{Orbit, Projection};
use image::RgbaImage;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{BACKENDS, assert_calm, largest_difference};

type App = Harness<'static, Scene3d>;

/// The camera is 12 m from a point 1 m above the floor, and sees 18 degrees up and down.
fn open(pitch: f32, projection: Projection) -> App {
    let mut scene = Scene3d::default();
    scene.settings.camera = Orbit { yaw: 0.0, pitch, distance: 12.0, projection };
    (scene.settings.blur, scene.settings.bloom) = (0.0, 0.0);
    Harness::new(scene, Scene3d::view).size(780, 480)
}

/// The middle of the picture, and the pixels that a metre takes at a distance of one.
fn lens(app: &mut App) -> (Vec2, f32) {
    let stage = app.get("Orbit").rect();
    (stage.center(), stage.height() / 2.0 / 18f32.to_radians().tan())
}

fn brightness(image: &RgbaImage, at: Vec2) -> i32 {
    image.get_pixel(at.x as u32, at.y as u32).0[..3].iter().map(|&channel| i32::from(channel)).sum()
}

#[test]
fn the_globe_casts_its_shadow_where_the_sun_puts_it() {
    for backend in BACKENDS {
        let mut app = open(90.0, Projection::Orthographic).backend(backend);
        let settings = &mut app.state_mut().settings;
        (settings.sun_bearing, settings.sun_height, settings.lamp) = (0.0, 45.0, false);
        let shaded = app.image();
        app.get("Shadows").click();
        let (unshaded, (middle, focal_length)) = (app.image(), lens(&mut app));
        let darkening = |x: f32, z: f32| {
            let at = middle + vec2(x, z) * focal_length / 12.0;
            brightness(&unshaded, at) - brightness(&shaded, at)
        };
        // A ball of radius 1 at a height of 1.5, lit from 45 degrees, shades an ellipse around x = 1.5 whose
        // half axes are √2 and 1.
        let tip = 1.5 + 2f32.sqrt();
        for (x, z) in [(1.5, 0.1), (tip - 0.12, 0.0), (1.5, 0.88), (1.5, -0.88)] {
            assert!(darkening(x, z) > 60, "{x}, {z} is lit");
        }
        for (x, z) in [(tip + 0.12, 0.0), (1.5, 1.12), (1.5, -1.12), (-1.5, 0.0)] {
            assert_eq!(darkening(x, z), 0, "{x}, {z} is shaded");
        }
        assert_calm(&mut app);
    }
}

#[test]
fn a_billboard_stands_on_its_point_in_the_frame_that_moves_the_camera() {
    let mut app = open(30.0, Projection::Perspective);
    let (middle, focal_length) = lens(&mut app);
    // The top of the lamp is at (1.9, 0.7, 2.6).
    let expected = |yaw: f32, has_perspective: bool| {
        let ((sin, cos), (rise, run)) = (yaw.to_radians().sin_cos(), 30f32.to_radians().sin_cos());
        let (right, nearer, up) = (1.9 * cos - 2.6 * sin, 1.9 * sin + 2.6 * cos, 0.7 - 1.0);
        let depth = if has_perspective { 12.0 - nearer * run - up * rise } else { 12.0 };
        middle + vec2(right, nearer * rise - up * run) * focal_length / depth
    };
    let check = |app: &mut App, at: Vec2| {
        let pin = app.get("Lamp pin").rect().center();
        assert!(pin.distance(at) < 1.0, "the pin is at {pin}, not {at}");
        assert!(brightness(&app.image(), at + vec2(0.0, 12.0)) > 600, "the lamp is not under its pin");
    };
    check(&mut app, expected(0.0, true));
    app.get("Orbit").drag_by(-100, 0);
    check(&mut app, expected(35.0, true));
    app.press(Key::Right);
    check(&mut app, expected(40.0, true));
    app.get("Orthographic").click();
    check(&mut app, expected(40.0, false));

    app.get("Lit").click();
    assert!(brightness(&app.image(), expected(40.0, false) + vec2(0.0, 12.0)) < 600);
    assert_calm(&mut app);
}

#[test]
fn bloom_spills_light_and_blur_spares_what_is_in_focus() {
    let mut app = open(30.0, Projection::Perspective);
    let (sharp, lamp) = (app.image(), app.get("Lamp pin").rect().center());
    let globe = app.get("Globe pin").rect().center() + vec2(0.0, 50.0);
    let set_to_most = |app: &mut App, name: &str| {
        app.get(named(name).role(Role::Slider)).click();
        app.press(Key::End);
        app.image()
    };
    let around = |image: &RgbaImage, at: Vec2| {
        image::imageops::crop_imm(image, at.x as u32 - 15, at.y as u32 - 15, 30, 30).to_image()
    };
    let blurred = set_to_most(&mut app, "Blur");
    assert!(largest_difference(&around(&sharp, globe), &around(&blurred, globe)) < 8);
    let edge = lamp + vec2(-25.0, 22.0);
    assert!(largest_difference(&around(&sharp, edge), &around(&blurred, edge)) > 20);

    let beside = lamp + vec2(-34.0, 20.0);
    assert!(brightness(&set_to_most(&mut app, "Bloom"), beside) > brightness(&blurred, beside) + 20);
    app.advance(ms(1000));
    assert!(app.is_asleep());
}

#[test]
fn an_audit_finds_nothing() {
    for theme in [Theme::light(), Theme::dark()] {
        assert_eq!(open(30.0, Projection::Orthographic).theme(theme).audit(), []);
    }
}
