//! `pan_zoom`: steering it, using what is in it, and what that costs.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{
    DOWN, ShowEmpty, UP, assert_calm, assert_fresh, block, bounds, inked, largest_difference, window,
};

#[derive(Default)]
struct Board {
    camera: Camera,
    wheel_pans: bool,
    clicks: u32,
    text: String,
    choice: u8,
    dragged: Vec2,
}

fn board(camera: Camera) -> Harness<'static, Board> {
    window(Board { camera, ..Board::default() }, |board, ui| {
        let view = pan_zoom().camera(&mut board.camera).when(board.wheel_pans, |view| view.wheel_pans());
        view.name("Board").grow(1).show(ui, |ui| {
            column().name("Sheet").size(1000, 800).padding(10).gap(4).align_items(Align::Start).show(
                ui,
                |ui| {
                    row().gap(4).show(ui, |ui| {
                        board.clicks += u32::from(button("Add").tooltip("Adds one").show(ui).clicked());
                        select(&mut board.choice, [(0, "One"), (1, "Two")]).name("Number").show(ui)
                    });
                    text_input(&mut board.text).name("Text").width(120).show(ui);
                    board.dragged += block("Grip", 20, 20, Color::RED).draggable().empty(ui).drag_delta();
                    scroll()
                        .name("Inner")
                        .size(80, 30)
                        .show(ui, |ui| block("Tall", 60, 300, Color::BLUE).empty(ui));
                    label("A note").show(ui);
                    button("Far").absolute().left(900).top(700).show(ui)
                },
            )
        });
    })
}

fn view(app: &Harness<Board>) -> (Vec2, f32) {
    (app.state().camera.offset(), app.state().camera.zoom())
}

#[test]
fn dragging_the_background_pans_and_only_moves_a_layer() {
    for zoom in [1.0, 1.7] {
        let mut app = board(Camera::new(Vec2::ZERO, zoom));
        app.move_pointer(380, 280);
        app.pointer_down();
        assert_eq!(app.cursor(), Cursor::Grabbing);
        for step in 1..=8 {
            app.move_pointer(380.0 + step as f32 * 1.3, 280 + step);
            let stats = app.stats();
            assert_eq!(
                (stats.nodes_laid_out, stats.nodes_painted, stats.tiles_rastered),
                (0, 0, 0),
                "{step}"
            );
        }
        app.pointer_up();
        assert!(view(&app).0.abs_diff_eq(vec2(10.4, 8.0), 0.01) && app.is_asleep());
        assert_calm(&mut app);
    }
}

#[test]
fn a_long_pan_rasters_only_the_tiles_that_it_exposes() {
    let mut app = window((), |_, ui| {
        pan_zoom().wheel_pans().grow(1).show(ui, |ui| (0..200).for_each(|line| _ = label(line).show(ui)));
        label("Below").show(ui);
    });
    app.move_pointer(200, 100);
    let step = |_| {
        app.scroll_by(0, 64);
        assert_eq!((app.stats().nodes_laid_out, app.stats().nodes_painted), (0, 0));
        app.stats().tiles_rastered
    };
    let tiles: usize = (0..16).map(step).sum();
    assert!((1..=5).contains(&tiles), "{tiles}");
    assert_calm(&mut app);
}

#[test]
fn the_wheel_zooms_about_the_pointer_within_the_limits_or_pans() {
    let mut app = board(Camera::default());
    app.move_pointer(300, 200);
    app.scroll_by(0, -240);
    assert_eq!(view(&app), (vec2(-300.0, -200.0), 2.0));
    app.hold(Mods::SHIFT, |app| app.scroll_by(0, 30));
    assert_eq!(view(&app), (vec2(-330.0, -200.0), 2.0));
    app.state_mut().wheel_pans = true;
    app.scroll_by(0, 50);
    assert_eq!(view(&app), (vec2(-330.0, -250.0), 2.0));
    for (turn, limit) in [(-1e6, 8.0), (1e6, 0.1)] {
        app.hold(Mods::COMMAND, |app| app.scroll_by(0, turn));
        assert_eq!(view(&app).1, limit);
        assert_calm(&mut app);
    }
}

#[test]
fn the_content_is_live_at_any_zoom() {
    for zoom in [0.5, 2.0] {
        let mut app = board(Camera::new(vec2(7.0, 3.0), zoom));
        app.get("Add").hover();
        app.advance(ms(1000));
        app.get(named("Adds one").role(Role::Tooltip));
        app.get("Add").click();
        app.get("Text").click();
        app.type_text("-0+");
        app.get("Grip").drag_by(20, 10);
        app.get("Number").click();
        app.advance(ms(500));
        let (anchor, option) = (app.get("Number").rect(), app.get(named("Two").role(Role::Option)).rect());
        assert!(option.min.y > anchor.max.y && (option.min.x - anchor.min.x).abs() < 12.0);
        app.get(named("Two").role(Role::Option)).hover();
        app.scroll_by(0, 60);
        app.get(named("Two").role(Role::Option)).drag_by(10, 0);
        let top = app.get("Tall").rect().min.y;
        app.get("Inner").hover();
        app.scroll_by(0, 20);
        assert!(app.get("Tall").rect().min.y < top);
        let Board { clicks, text, choice, dragged, .. } = app.state();
        assert_eq!((*clicks, text.as_str(), *choice, *dragged * zoom), (1, "-0+", 1, vec2(20.0, 10.0)));
        assert_eq!(view(&app), (vec2(7.0, 3.0), zoom));
        app.get("A note");
        app.assert_all_named();
        assert_calm(&mut app);
    }
}

#[test]
fn a_dialog_that_is_declared_inside_steers_nothing() {
    let mut app = window(Camera::default(), |camera, ui| {
        let content = |ui: &mut Ui| dialog("About").show(ui, |ui| label("Words").show(ui));
        pan_zoom().camera(camera).grow(1).show(ui, content);
    });
    app.advance(ms(500));
    app.get("Words").drag_by(20, 10);
    app.scroll_by(0, 60);
    assert_eq!((app.state().offset(), app.state().zoom()), (Vec2::ZERO, 1.0));
}

#[test]
fn keys_pan_zoom_reset_and_fit() {
    let mut app = board(Camera::default());
    app.press(Key::Tab);
    app.press(Key::Right);
    app.press(Mods::SHIFT + Key::Down);
    assert_eq!(view(&app), (vec2(-40.0, -200.0), 1.0));
    app.press(Key::Char('+'));
    assert_eq!(app.get("Board").value(), "125%");
    app.press(Key::Home);
    assert_eq!(bounds(&mut app, "Sheet")[2..], [335.0, 268.0]);
    app.resize(800, 432);
    assert_eq!(bounds(&mut app, "Sheet"), [150.0, 16.0, 500.0, 400.0]);
    app.press(Key::Tab);
    app.press(Key::Left);
    assert_eq!(view(&app).0.x, 150.0);
    app.press(Mods::COMMAND + Key::Char('0'));
    assert_eq!(view(&app), (Vec2::ZERO, 1.0));
    assert_calm(&mut app);
}

#[test]
fn the_focus_and_the_caret_are_panned_into_view() {
    let mut app = board(Camera::new(Vec2::ZERO, 2));
    let is_shown = |app: &mut Harness<Board>, name: &str| {
        let rect = app.get(name).rect();
        rect.intersection(app.get("Board").rect()) == rect
    };
    app.press(Mods::SHIFT + Key::Tab);
    assert!(app.get("Far").is_focused() && is_shown(&mut app, "Far"));
    app.state_mut().camera.reset();
    app.get("Text").click();
    app.state_mut().camera.set_offset(vec2(0.0, -500.0));
    assert!(!is_shown(&mut app, "Text"));
    app.type_text("a");
    assert!(is_shown(&mut app, "Text"));
    assert_calm(&mut app);
}

#[test]
fn the_program_fits_a_part_and_bad_numbers_are_ignored() {
    let mut app = board(Camera::fitted());
    assert_eq!(view(&app).1, 0.335);
    app.state_mut().camera.fit_to(Rect::from_origin_size(vec2(100.0, 100.0), vec2(184.0, 50.0)));
    assert_eq!(bounds(&mut app, "Sheet"), [-184.0, -100.0, 2000.0, 1600.0]);
    let (before, camera) = (view(&app), &mut app.state_mut().camera);
    [f32::NAN, f32::INFINITY, 0.0, -1.0].into_iter().for_each(|zoom| camera.set_zoom(zoom));
    camera.set_offset(Vec2::NAN);
    assert_eq!(view(&app), before);
    app.state_mut().camera.set_offset(Vec2::splat(f32::MAX));
    assert_calm(&mut app);
    let mut app =
        window((), |_, ui| _ = pan_zoom().zoom_limits(f32::NAN, -1).initially_fitted().show(ui, |_| ()));
    assert_fresh(&mut app);
    assert!(matches!(app.warnings(), [warning] if warning.contains("`zoom_limits`")));
}

fn words(camera: Camera, right_to_left: bool) -> Harness<'static, Camera> {
    window(camera, move |camera, ui| {
        let view = pan_zoom().camera(camera).zoom_limits(1, 1000).right_to_left(right_to_left).grow(1);
        view.show(ui, |ui| label("Hamburgefonstiv").line_height(2).show(ui));
    })
}

#[test]
fn text_at_zoom_two_is_that_of_a_window_at_scale_two() {
    let mut app = words(Camera::default(), false);
    app.move_pointer(0, 0);
    app.scroll_by(0, -240);
    let mut dense = words(Camera::default(), false).size(200, 150).scale(2);
    assert!(inked(&app.image()).count() > 500);
    assert_eq!(largest_difference(&app.image(), &dense.image()), 0);
}

#[test]
fn content_starts_at_the_left_in_either_direction() {
    assert_eq!(words(Camera::default(), true).get("Hamburgefonstiv").rect().min, Vec2::ZERO);
}

#[test]
fn a_thousandfold_zoom_rasters_about_a_window() {
    let mut app = words(Camera::default(), false);
    let stem = inked(&app.image()).find(|point| point.y > 13.0).unwrap();
    app.move_pointer(stem.x, stem.y);
    app.scroll_by(0, -5000);
    assert_eq!(app.state().zoom(), 1000.0);
    assert!(app.stats().pixels_rastered <= 4 * 2040 * 256, "{:?}", app.stats());
    assert_calm(&mut app);
}

#[test]
fn fitting_takes_in_absolute_and_transformed_boxes_but_not_what_is_clipped() {
    let mut app = window(636, |left, ui| {
        pan_zoom().initially_fitted().grow(1).show(ui, |ui| {
            let moved = block("Moved", 50, 50, Color::RED).translate(-50, 0).hover(|s| s.scale(9));
            moved.relative().clip().show(ui, |ui| block("Cut", 9000, 9, Color::RED).absolute().empty(ui));
            block("Far", 50, 50, Color::BLUE).absolute().left(*left).empty(ui);
            block("Hidden", 50, 50, Color::BLUE).absolute().left(9000).hidden(true).empty(ui);
        });
    });
    assert_eq!(
        [bounds(&mut app, "Moved"), bounds(&mut app, "Far")],
        [[16.0, 138.0, 25.0, 25.0], [359.0, 138.0, 25.0, 25.0]]
    );
    app.get("Moved").hover();
    assert_eq!(bounds(&mut app, "Far")[0], 359.0);
    *app.state_mut() = 268;
    assert_eq!(bounds(&mut app, "Far"), [334.0, 125.0, 50.0, 50.0]);
    assert_calm(&mut app);
}

#[test]
fn a_fitted_view_holds_still_while_a_box_in_it_is_dragged() {
    let mut app = window((Camera::fitted(), 318.0), |(camera, x), ui| {
        pan_zoom().camera(camera).grow(1).show(ui, |ui| {
            block("Still", 50, 50, Color::RED).absolute().empty(ui);
            *x += block("Card", 50, 50, Color::BLUE)
                .absolute()
                .translate(*x, 0)
                .draggable()
                .empty(ui)
                .drag_delta()
                .x;
        });
    });
    app.get("Card").hover();
    app.send([DOWN]);
    app.move_pointer(175, 150);
    assert_eq!((app.state().0.zoom(), app.state().1), (1.0, 134.0));
    app.send([UP]);
    assert_eq!(app.state().0.zoom(), 2.0);
}
