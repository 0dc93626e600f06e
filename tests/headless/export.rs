//! Pictures of views, canvases and paths off screen, and of widgets in a running view.

use std::f64::consts::PI;

use image::{RgbaImage, imageops};
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Budget, FrameStats};

use crate::support::{ShowEmpty, assert_calm, assert_near, block, largest_difference, panic_message, window};

const RED: Color = Color::RED;
const BLUE: Color = Color::BLUE;

fn at(picture: &Exported, x: u32, y: u32) -> [u8; 4] {
    picture.pixels().get_pixel(x, y).0
}

fn covered_area(picture: &Exported) -> f64 {
    picture.pixels().pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
}

fn on_screen<S>(app: &mut Harness<S>, name: &str, scale: f32) -> RgbaImage {
    let rect = app.get(name).rect().scaled(scale);
    let (corner, size) = (rect.min.round().as_uvec2(), rect.size().round().as_uvec2());
    imageops::crop_imm(&app.image(), corner.x, corner.y, size.x, size.y).to_image()
}

fn panel(ui: &mut Ui) -> Response {
    block("Panel", 200, 160, Color::hex(0xf0f0f8)).padding(8).gap(4).border(1, BLUE).show(ui, |ui| {
        label("Quarterly figures").show(ui);
        button("Refresh").show(ui);
        block("Tilted", 40, 12, RED).rotate(10).opacity(0.5).empty(ui);
        canvas().size(120, 40).show(ui, |painter| {
            painter.stroke(shape::circle(vec2(20.0, 20.0), 15), 2, BLUE);
            shape::level(1).show(painter, |painter| painter.fill(shape::circle(vec2(60.0, 20.0), 9), RED));
        });
    })
}

#[test]
fn a_circle_is_cropped_to_its_ink_and_has_its_area() {
    let picture = export().scale(4).fill(shape::circle(vec2(-300.0, 70.0), 25), RED).unwrap();
    assert_eq!(picture.size().to_array(), [200, 200]);
    let area = covered_area(&picture);
    assert!((area / (PI * 100.0 * 100.0) - 1.0).abs() < 0.003, "{area}");

    let edge: Vec<_> = picture.pixels().pixels().filter(|pixel| (1..255).contains(&pixel[3])).collect();
    assert!(edge.len() < 900, "an edge of {} pixels is stretched", edge.len());
    assert!(edge.iter().all(|pixel| pixel.0[..3] == [255, 0, 0]), "alpha should be straight");
}

#[test]
fn a_stroke_takes_a_margin_and_a_background() {
    let line = shape::line(vec2(10.0, 10.0), vec2(50.0, 10.0));
    let picture = export().scale(2).margin(3).background(Color::WHITE).stroke(line, 4, BLUE).unwrap();
    assert_eq!(picture.size().to_array(), [80 + 12, 8 + 12]);
    assert_eq!([at(&picture, 5, 6), at(&picture, 6, 6)], [[255; 4], BLUE.to_array()]);
}

#[test]
fn a_view_fits_its_content_on_each_side_that_has_no_size() {
    let view = |ui: &mut Ui| {
        block("A", 30, 10, RED).empty(ui);
        block("B", 50, 20, BLUE).empty(ui)
    };
    let fitted = export().scale(1.5).view(view).unwrap();
    assert_eq!(fitted.size().to_array(), [75, 45]);
    assert_eq!([at(&fitted, 44, 14), at(&fitted, 45, 14)], [RED.to_array(), [0; 4]]);
    assert_eq!(export().width(80).view(view).unwrap().size().to_array(), [80, 30]);
    assert_eq!(export().size(20, 90).view(view).unwrap().size().to_array(), [20, 90]);
}

#[test]
fn a_canvas_knows_its_size() {
    let right_half = |painter: &mut Painter| {
        let size = painter.size();
        painter.fill(Rect::new(vec2(size.x / 2.0, 0.0), size), RED);
    };
    assert_eq!(covered_area(&export().size(40, 10).scale(3).canvas(right_half).unwrap()), 60.0 * 30.0);
    assert_eq!(covered_area(&export().size(400, 200).canvas(right_half).unwrap()), 200.0 * 200.0);
    assert_eq!(export().canvas(right_half).unwrap().size().to_array(), [300, 150]);
}

#[test]
fn a_view_has_its_theme_and_waits_for_its_images() {
    let swatch = |ui: &mut Ui| block("A", 4, 4, ui.theme().background).empty(ui);
    assert_eq!(
        at(&export().theme(Theme::dark()).view(swatch).unwrap(), 1, 1),
        Theme::dark().background.to_array()
    );

    let png = export().fill(Rect::new(Vec2::ZERO, vec2(6.0, 5.0)), BLUE).unwrap().to_png().unwrap();
    let data = tilepane::widgets::ImageData::fetched(move || Ok(png.clone()));
    let picture = export().view(|ui| image(&data).name("Blue").show(ui)).unwrap();
    assert_eq!((picture.size().to_array(), at(&picture, 3, 3)), ([6, 5], BLUE.to_array()));
}

#[test]
fn a_widget_has_the_pixels_of_a_window_at_that_scale() {
    let view = |_: &mut (), ui: &mut Ui| _ = column().padding(20).show(ui, panel);
    let mut app = window((), view).scale(1.25);
    for scale in [1.0, 3.0] {
        let expected = on_screen(&mut window((), view).scale(scale), "Panel", scale);
        assert!(largest_difference(app.get("Panel").export(scale).pixels(), &expected) <= 1, "at {scale}");
        assert!(largest_difference(export().scale(scale).view(panel).unwrap().pixels(), &expected) <= 1);
    }
}

#[test]
fn a_widget_is_whole_whatever_its_surroundings_do() {
    let mut app = window((), |_, ui| {
        scroll().size(90, 50).opacity(0.3).rotate(20).scale(0.5).blur(2).show(ui, |ui| {
            block("Spacer", 10, 5000, BLUE).empty(ui);
            panel(ui);
        });
        block("Cover", 400, 300, BLUE).position(Position::Absolute).empty(ui);
    });
    assert_eq!(app.get("Panel").export(2), export().scale(2).view(panel).unwrap());
    assert_calm(&mut app);
}

#[test]
fn a_widget_keeps_its_scroll_offset_and_boxes_positioned_from_outside_it() {
    let mut app = window((), |_, ui| {
        column().padding(30).show(ui, |ui| {
            block("Outer", 100, 60, Color::WHITE).show(ui, |ui| {
                scroll().name("Scroller").height(40).show(ui, |ui| {
                    block("First", 80, 100, RED).empty(ui);
                    block("Last", 80, 40, BLUE).empty(ui);
                });
                block("Pin", 10, 10, RED).position(Position::Fixed).left(40).top(75).empty(ui);
            })
        });
    })
    .reduced_motion(true);
    app.get("Last").scroll_into_view();
    let picture = app.get("Outer").export(1);
    assert!(largest_difference(picture.pixels(), &on_screen(&mut app, "Outer", 1.0)) <= 1);
    assert_eq!([at(&picture, 5, 20), at(&picture, 10, 45)], [BLUE.to_array(), RED.to_array()]);
}

#[test]
fn highlights_are_left_out_and_the_frame_is_left_alone() {
    let mut app = window((), |_, ui| {
        block("Card", 60, 60, Color::WHITE).highlight(|card| card.background(BLUE)).show(ui, |ui| {
            canvas().size(40, 40).show(ui, |painter| {
                shape::circle(vec2(20.0, 20.0), 15)
                    .fill(RED)
                    .highlight(|dot| dot.fill(BLUE))
                    .name("Dot")
                    .show(painter);
            })
        });
    });
    let at_rest = app.get("Card").export(2);
    app.get("Dot").hover();
    let (frame, stats) = (app.image(), app.stats());
    assert_eq!(frame.get_pixel(20, 20).0, BLUE.to_array());
    assert_eq!(app.get("Card").export(2), at_rest);
    assert_eq!(app.stats(), stats);
    app.send([]);
    assert_eq!((app.stats(), app.image() == frame), (FrameStats::default(), true));
    assert!(panic_message(|| _ = app.get("Dot").export(1)).contains("not a widget"));
}

#[test]
fn a_progressive_bulk_is_drawn_completely() {
    let points =
        shape::Points::new((0..2500).map(|n| (f64::from(n % 50 * 4 + 2), f64::from(n / 50 * 4 + 2))));
    let mut app = window((), |_, ui| {
        canvas().name("Cloud").size(200, 200).show(ui, |painter| {
            shape::points(&points, 2, RED).marker(shape::Marker::Square).progressive().show(painter);
        });
    })
    .progressive(Budget::Items(100));
    assert_eq!(covered_area(&app.get("Cloud").export(2)), 2500.0 * 16.0);
}

#[derive(Default)]
struct Saver {
    is_hidden: bool,
    task: Task<Result<Exported, ExportError>>,
    result: Option<Result<Exported, ExportError>>,
}

#[test]
fn a_running_view_gets_its_picture_without_damage() {
    let mut app = window(Saver::default(), |saver, ui| {
        let shown = if saver.is_hidden { Response::default() } else { panel(ui) };
        if block("Save", 20, 20, RED).clickable().empty(ui).clicked() {
            saver.task = export().scale(2).widget(ui, &shown);
        }
        saver.result = saver.task.finished(ui).or(saver.result.take());
    });
    app.get("Save").click();
    assert_eq!((app.stats().damaged_pixels, app.stats().nodes_painted), (0, 0));
    assert_eq!(app.state_mut().result.take().unwrap().unwrap(), export().scale(2).view(panel).unwrap());

    app.state_mut().is_hidden = true;
    app.get("Save").click();
    assert!(matches!(app.state().result, Some(Err(ExportError::NotShown))));
    assert_calm(&mut app);
}

#[test]
fn a_picture_survives_png_and_can_be_shown_again() {
    let picture =
        export().scale(2).fill(shape::circle(Vec2::ZERO, 10), Color::rgba(200, 100, 0, 128)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    picture.save_png(folder.path().join("dot.png")).unwrap();
    let decoded = image::open(folder.path().join("dot.png")).unwrap().into_rgba8();
    assert!(&decoded == picture.pixels());
    let [r, g, b, a] = decoded.get_pixel(20, 20).0;
    assert_near(Color::rgba(r, g, b, a), Color::rgba(200, 100, 0, 128));

    let again = picture.to_image();
    assert_eq!(again.natural_size(), vec2(20.0, 20.0));
    let shown = export().scale(2).view(|ui| image(&again).name("Dot").show(ui)).unwrap();
    assert_eq!(covered_area(&shown), covered_area(&picture));

    let error = picture.save_png(folder.path().join("missing/dot.png")).unwrap_err().to_string();
    assert!(error.starts_with("cannot write the picture to") && error.contains("missing"), "{error}");
}

#[test]
fn bad_input_gets_a_clear_error() {
    let refusal = |export: tilepane::Export| export.view(panel).unwrap_err().to_string();
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e9] {
        assert!(refusal(export().scale(scale)).contains("must be from 0.01 to 1000"));
    }
    assert!(refusal(export().scale(500)).starts_with("cannot export 100000x80000 pixels"));
    assert!(refusal(export().size(9000, 9000)).starts_with("cannot export 9000x9000 pixels"));
    assert!(refusal(export().margin(1e30)).contains("the limits are"));
    assert!(refusal(export().width(f32::NAN)).contains("the width NaN"));
    assert!(refusal(export().margin(-1)).contains("the margin -1"));
    assert!(refusal(export().height(0)).contains("nothing to export"));
    assert!(matches!(export().font(b"no font").view(panel), Err(ExportError::Font(_))));
    assert!(matches!(export().view(|_| ()), Err(ExportError::Empty)));
    assert!(matches!(export().fill(&shape::Path::new(), RED), Err(ExportError::Empty)));
    assert!(matches!(export().fill(shape::circle(Vec2::NAN, 5), RED), Err(ExportError::Empty)));
    assert!(matches!(export().fill(shape::circle(Vec2::ZERO, 1e6), RED), Err(ExportError::TooLarge { .. })));
    let endless = export().width(100).view(|ui| list(10_000_000).show(ui, |ui, row| _ = label(row).show(ui)));
    assert!(matches!(endless, Err(ExportError::TooLarge { .. })), "{endless:?}");
}

#[test]
fn a_popup_and_a_plane_of_a_3d_context_are_exported_upright() {
    let mut app = window((), |_, ui| {
        let anchor = column().preserve_3d().rotate_y(40).show(ui, |ui| {
            block("Plane", 30, 20, RED)
                .preserve_3d()
                .rotate(30)
                .show(ui, |ui| block("Face", 10, 20, BLUE).empty(ui));
        });
        popup(&anchor).name("Floating").show(ui, |ui| block("Inside", 40, 40, BLUE).empty(ui));
    })
    .reduced_motion(true);
    let plane = app.get("Plane").export(2);
    assert_eq!(
        (covered_area(&plane), at(&plane, 19, 39), at(&plane, 20, 0)),
        (2400.0, BLUE.to_array(), RED.to_array())
    );
    let floating = app.get("Floating").export(1);
    assert_eq!(at(&floating, floating.size().x / 2, floating.size().y / 2), BLUE.to_array());
}

#[test]
fn a_running_view_can_export_off_screen_and_shadows_show_in_the_margin() {
    let mut app = window(None, |picture: &mut Option<Exported>, ui| {
        if button("Export").show(ui).clicked() {
            let card = |ui: &mut Ui| block("Card", 20, 20, RED).shadow(5, 0, 0, BLUE).empty(ui);
            *picture = export().margin(8).view(card).ok();
        }
    });
    app.get("Export").click();
    let picture = app.state().clone().unwrap();
    assert_eq!((picture.size().to_array(), covered_area(&picture)), ([36, 36], 25.0 * 20.0));
    assert_eq!([at(&picture, 8, 8), at(&picture, 32, 8)], [RED.to_array(), BLUE.to_array()]);
    assert_calm(&mut app);
}

#[test]
fn blend_modes_and_backdrops_see_the_background() {
    let white = || block("Box", 20, 20, Color::WHITE);
    let blended = export().background(RED).view(|ui| white().blend(Blend::Difference).empty(ui)).unwrap();
    let glass = || block("Glass", 20, 20, Color::TRANSPARENT).backdrop_filter([Filter::invert(1)]);
    let inverted = export().background(RED).view(|ui| glass().empty(ui)).unwrap();
    assert_eq!([at(&blended, 10, 10), at(&inverted, 10, 10)], [[0, 255, 255, 255]; 2]);
}
