//! Numbers, text and sizes that a careless program can pass.

use tilepane::prelude::*;
use tilepane::shape::{circle, polygon, polyline};
use tilepane::{ImageError, InputEvent};

use crate::support::{ShowEmpty, assert_fresh, block, bounds, inked, panic_message, pixel, window};

#[test]
fn bad_style_numbers_are_reported_once_and_the_rest_draws() {
    for bad in [f32::NAN, f32::INFINITY, -5.0] {
        let mut app = window((), |(), ui| {
            label("Text")
                .width(bad)
                .padding(bad)
                .grow(bad)
                .font_size(bad)
                .line_height(bad)
                .radius(bad)
                .shadow(0, 0, bad, Color::RED)
                .show(ui);
            block("Next", 50, 50, Color::RED).empty(ui);
        });
        app.state_mut();
        assert_eq!((bounds(&mut app, "Next"), pixel(&mut app, 5, 25)), ([0.0, 20.0, 50.0, 50.0], Color::RED));
        let [warning] = app.warnings() else { panic!("{:?}", app.warnings()) };
        assert!(warning.contains(file!()) && warning.contains("`shadow`"), "{warning}");
    }
}

#[test]
fn extreme_but_finite_styles_neither_panic_nor_hang() {
    let styles: [fn(Element, f32) -> Element; 12] = [
        |e, n| e.size(n, n).shrink(0),
        |e, n| e.margin(-n),
        |e, n| e.padding(n),
        |e, n| e.border(n, Color::BLUE),
        |e, n| e.shadow(n, -n, n, Color::BLUE),
        |e, n| e.outline(n, n, Color::BLUE),
        |e, n| e.translate(n, -n),
        |e, n| e.scale(n),
        |e, n| e.scale(-n).rotate(n).size(n, n).clip(),
        |e, n| e.absolute().left(n).top(n).own_layer(),
        |e, n| e.font_size(n).line_height(n),
        |e, n| e.radius(n).clip().highlight(|s| s.scale(n)),
    ];
    for style in styles {
        let mut app = window(1.0, |number, ui| {
            scroll().grow(1).show(ui, |ui| {
                style(column().background(Color::RED), *number).show(ui, |ui| button("Text").show(ui))
            });
        })
        .scale(2);
        for number in [1e9, 0.0, 1e-9, 1e4, 3e7] {
            *app.state_mut() = number;
            app.click_at(20, 10);
            app.scroll_by(0, number);
            assert_fresh(&mut app);
        }
    }
}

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
fn nesting_is_refused_past_256_with_the_call_site() {
    fn nest(ui: &mut Ui, depth: u32) {
        if depth > 0 {
            column().background(Color::RED).min_height(5).show(ui, |ui| nest(ui, depth - 1));
        }
    }
    assert_eq!(pixel(&mut window((), |(), ui| nest(ui, 256)), 1, 1), Color::RED);
    let message = panic_message(|| _ = window((), |(), ui| nest(ui, u32::MAX)).state());
    assert!(message.contains(file!()) && message.contains("more than 256 deep"), "{message}");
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
