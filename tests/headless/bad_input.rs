//! Numbers, text and sizes that a careless program can pass.

use tilepane::prelude::*;
use tilepane::shape::{circle, polygon, polyline};
use tilepane::{ImageError, InputEvent};

use crate::support::{ShowEmpty, block, inked, pixel, window};

#[test]
fn bad_points_in_a_path_are_skipped() {
    for bad in [f32::NAN, f32::INFINITY, 1e30, 10.0] {
        let points = [vec2(10.0, 10.0), vec2(bad, 10.0), vec2(10.0, 10.0)];
        let mut app = window((), |(), ui| {
            canvas().height(100).show(ui, |painter| {
                painter.fill(polygon(points), Color::BLACK);
                painter.stroke(polyline(points), 2, Color::BLACK);
                painter.stroke(circle(Vec2::ZERO, bad - 10.0), bad - 10.0, Color::BLACK);
                painter.fill(circle(vec2(200.0, 50.0), 20), Color::BLUE);
            });
            block("Next", 50, 50, Color::RED).empty(ui);
        });
        assert_eq!(
            [pixel(&mut app, 200, 50), pixel(&mut app, 5, 105), pixel(&mut app, 50, 10)],
            [Color::BLUE, Color::RED, Color::WHITE]
        );
        assert_eq!(app.warnings().len(), if bad == 10.0 { 0 } else { 3 });
    }
}

#[test]
fn separators_between_scripts_do_not_crash_shaping() {
    for separator in ['\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}', '\r', '\0'] {
        let mut app = window(format!("A{separator}\u{5d0}"), |text, ui| {
            label(&text).show(ui);
            text_input(text).name("Field").show(ui);
        });
        assert!(inked(&app.image()).any(|point| point.y < 20.0));
        let text = app.state().clone();
        app.set_clipboard(&text);
        app.get("Field").click();
        app.press(Mods::COMMAND + Key::Char('v'));
        assert_eq!(app.state().matches('A').count(), 2);
    }
}

#[test]
fn an_empty_window_draws_nothing_and_the_picture_comes_back() {
    let mut app = window((), |(), ui| _ = scroll().grow(1).show(ui, |ui| button("Some text").show(ui)));
    let before = app.image();
    for (width, height) in [(800, 0), (0, 0), (1, 1)] {
        app.resize(width, height);
        app.send([InputEvent::PointerMoved(Vec2::NAN), InputEvent::Wheel(Vec2::INFINITY)]);
        assert_eq!(app.image().dimensions(), (width, height));
    }
    app.resize(400, 300);
    assert!(app.image() == before);
}

#[test]
fn images_decode_and_broken_ones_say_why() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(30, 20).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let png = png.into_inner();
    assert_eq!(Image::decode(&png).unwrap().size().to_array(), [30, 20]);
    assert!(matches!(Image::decode(&png[..png.len() / 2]), Err(ImageError::Truncated)));
    assert!(Image::open("no such file.png").unwrap_err().to_string().contains("no such file.png"));
    assert!(Image::from_rgba(2, 2, vec![0; 17]).unwrap_err().to_string().contains("17 bytes"));
}
