//! A title bar of the program's own, and a window's placement.

use tilepane::Monitor;
use tilepane::glam::IVec2;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

#[derive(Default)]
struct Editor {
    query: String,
    clicks: u32,
    is_unsaved: bool,
    asking: bool,
}

fn view(editor: &mut Editor, ui: &mut Ui) {
    title_bar().show(ui, |ui| {
        menu_bar().show(ui, |ui| menu("File").show(ui, |ui| menu_item("New").show(ui)));
        editor.clicks += u32::from(button("Run").quiet().show(ui).clicked());
    });
    ui.set_window_title("Letter");
    text_input(&mut editor.query).name("Query").margin(20).autofocus().show(ui);
    if ui.close_requested() && editor.is_unsaved && !editor.asking {
        ui.keep_open();
        editor.asking = true;
    }
    if editor.asking {
        editor.asking = !dialog("Discard?").width(200).show(ui, |_| ()).dismissed();
    }
}

fn open() -> Harness<'static, Editor> {
    Harness::new(Editor::default(), view).size(600, 300).frame(WindowFrame::Custom)
}

fn at(x: i32, y: i32) -> WindowPlacement {
    WindowPlacement::new(600, 300).at(x, y)
}

fn drag(app: &mut Harness<Editor>, from: Vec2, by: Vec2) {
    app.move_pointer(from.x, from.y);
    app.pointer_down();
    [0.5, 1.0].map(|share| from + by * share).into_iter().for_each(|to| app.move_pointer(to.x, to.y));
    app.pointer_up();
}

#[test]
fn the_bar_moves_the_window_and_its_widgets_keep_their_presses() {
    let mut app = open();
    app.get("Letter").drag_by(50, 30);
    assert_eq!(app.window().placement, at(150, 130));
    drag(&mut app, vec2(400.0, 20.0), vec2(-20.0, 40.0));
    assert_eq!(app.window().placement, at(130, 170));
    assert!(app.get("Query").is_focused());

    app.get("Run").drag_by(8, 0);
    app.get("Run").double_click();
    app.get("File").click();
    app.get("New").click();
    assert_eq!((app.state().clicks, app.window().placement), (3, at(130, 170)));
}

#[test]
fn a_double_click_or_the_button_maximises_and_the_normal_size_is_kept() {
    let mut app = open();
    app.get("Letter").double_click();
    let window = app.window();
    assert_eq!((window.size, window.placement.size), (vec2(1920.0, 1080.0), vec2(600.0, 300.0)));
    assert_eq!(app.get("Letter").rect().center().x.round(), 960.0);
    app.get("Restore window").click();
    assert_eq!((app.window().size, app.window().placement), (vec2(600.0, 300.0), at(100, 100)));
    app.get("Maximise window").click();
    assert!(app.window().placement.maximized);
    app.get("Minimise window").click();
    assert!(app.window().is_minimized && app.get("Query").is_focused());
    app.set_minimized(false);
    assert!(!app.window().is_minimized && app.window().placement.maximized);
}

#[test]
fn a_finger_works_the_buttons_and_moves_nothing() {
    let mut app = open();
    app.get("Letter").drag_by(10, 10);
    app.get("Letter").swipe(60, 60);
    app.get("Maximise window").tap();
    app.get("Letter").double_tap();
    assert_eq!(app.window().placement, at(110, 110));
}

#[test]
fn a_right_click_asks_for_the_systems_menu_there() {
    let mut app = open();
    app.get("Run").right_click();
    assert_eq!(app.window().menu, None);
    app.get("Letter").right_click();
    assert!(app.window().menu.unwrap().distance(app.get("Letter").rect().center()) < 1.0);
}

#[test]
fn each_edge_has_its_cursor_and_resizes_until_the_window_is_maximised() {
    use Cursor::*;
    let cursors = [NResize, EResize, SResize, WResize, NwResize, NeResize, SeResize, SwResize];
    for (edge, cursor) in WindowEdge::ALL.into_iter().zip(cursors) {
        let (mut app, way) = (open(), edge.direction());
        let on_edge = |size: Vec2| size / 2.0 + (size / 2.0 - 2.0) * way.as_vec2();
        let point = on_edge(app.window().size);
        app.move_pointer(point.x, point.y);
        assert_eq!(app.cursor(), cursor);
        drag(&mut app, point, way.as_vec2() * 30.0);
        let mut placement = app.window().placement;
        assert_eq!(app.window().size, vec2(600.0, 300.0) + way.abs().as_vec2() * 30.0, "{edge:?}");
        assert_eq!(placement.position, Some(100 + way.min(IVec2::ZERO) * 30), "{edge:?}");

        placement.maximized = true;
        app.place_window(placement);
        let point = on_edge(app.window().size);
        app.move_pointer(point.x, point.y);
        assert_eq!(app.cursor(), Default, "{edge:?}");
    }
}

#[test]
fn close_asks_the_view_and_the_frame_works_through_a_dialog() {
    let mut app = open();
    app.state_mut().is_unsaved = true;
    let close = app.get("Close window").rect().center();
    app.get("Close window").click();
    assert!(app.state().asking && !app.is_closed());

    drag(&mut app, vec2(300.0, 20.0), vec2(20.0, 10.0));
    drag(&mut app, vec2(300.0, 298.0), vec2(0.0, 20.0));
    assert_eq!(app.window().placement, WindowPlacement::new(600, 320).at(120, 110));
    let run = app.get("Run").rect().center();
    app.click_at(run.x, run.y);
    assert_eq!(app.state().clicks, 0);
    app.click_at(close.x, close.y);
    assert!(app.is_closed());
}

#[test]
fn a_view_that_answers_a_request_with_another_is_asked_once() {
    let mut app = Harness::new(0, |asked, ui| {
        if button("Quit").show(ui).clicked() || ui.close_requested() {
            *asked += u32::from(ui.close_requested());
            ui.keep_open();
            ui.request_close();
        }
    });
    app.get("Quit").click();
    assert_eq!((*app.state(), app.is_closed()), (1, false));
}

#[test]
fn macos_keeps_its_own_buttons_and_border() {
    let mut app = open().with_traffic_lights();
    assert!(app.find("Close window").is_none() && app.get("File").rect().min.x >= 78.0);
    app.move_pointer(1, 150);
    assert_eq!(app.cursor(), Cursor::Default);
}

#[test]
fn in_a_narrow_window_the_title_gives_way_and_the_buttons_stay() {
    let mut app = open();
    app.assert_all_named();
    for width in [300, 200] {
        app.resize(width, 200);
        assert_eq!(app.get("Close window").rect().max.x, width as f32);
        app.get("Minimise window").hover();
    }
    app.resize(380, 200);
    assert!(app.get("Run").rect().max.x < app.get(role(Role::Heading)).rect().min.x);
    let squeezed = app.get("Letter").rect().size().x;
    app.resize(900, 200);
    assert!((app.get("Letter").rect().size().x - squeezed).abs() <= 1.0, "it is whole while there is room");
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[test]
fn moving_a_window_runs_only_a_view_that_reads_its_placement() {
    let mut app = open();
    app.place_window(at(400, 400));
    assert_eq!((app.stats().view_runs, app.stats().damaged_pixels), (0, 0));
    app.move_pointer(530, 20);
    assert_eq!(app.stats().view_runs, 0);
    assert!((1..4000).contains(&app.stats().damaged_pixels), "{:?}", app.stats());

    let mut app = Harness::new((), |_, ui| {
        memo(()).show(ui, |ui| _ = label(ui.window_placement().position.unwrap_or_default()).show(ui));
    });
    app.get("[100, 100]");
    app.place_window(at(5, 6));
    app.get("[5, 6]");
}

#[test]
fn a_placement_is_fitted_at_the_start_and_when_the_view_sets_it() {
    let monitors = [Monitor::new((0, 0), (1000, 800), 1), Monitor::new((-1000, 0), (1000, 800), 1)];
    let mut app = Harness::new(None, |order: &mut Option<fn(&mut Ui)>, ui| {
        order.take().into_iter().for_each(|order| order(ui))
    })
    .monitors(monitors)
    .placement(at(5000, 0));
    assert_eq!(app.window().placement, at(200, 250));
    *app.state_mut() = Some(|ui| {
        ui.set_window_position(-900, 20);
        ui.set_window_size(5000, 400);
    });
    assert_eq!(app.window().placement, WindowPlacement::new(968, 400).at(16, 20));
    *app.state_mut() = Some(|ui| ui.set_window_size(f32::NAN, 400));
    assert_eq!((app.window().size, app.warnings().len()), (vec2(968.0, 400.0), 1));
}

#[test]
fn a_placement_has_a_version_and_refuses_damage() {
    let fixture = include_str!("../fixtures/placement_version_1.json");
    let mut expected = WindowPlacement::new(640.8, 480).at(-1200, 40);
    expected.maximized = true;
    assert_eq!(serde_json::from_str::<WindowPlacement>(fixture).unwrap(), expected);
    assert_eq!(serde_json::to_string_pretty(&expected).unwrap(), fixture.replace("\r\n", "\n").trim_end());
    for (old, new, cause) in [("\": 1,", "\": 2,", "a newer program"), ("640.8", "-1", "no window can have")]
    {
        let refusal = serde_json::from_str::<WindowPlacement>(&fixture.replace(old, new)).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn in_arabic_the_buttons_are_at_the_left_and_have_arabic_names() {
    let mut app = open().locale(tilepane::widgets::Locale::new("ar").unwrap());
    assert_eq!(app.get("إغلاق النافذة").rect().min.x, 0.0);
    app.state_mut().asking = true;
    app.click_at(20, 20);
    assert!(app.is_closed());
}

#[test]
fn looks() {
    for (name, theme, scale) in [("light", Theme::light(), 1.0), ("dark", Theme::dark(), 1.25)] {
        let mut app = open().size(480, 100).theme(theme).scale(scale);
        app.get("Close window").hover();
        app.snapshot(format!("title_bar/{name}"));
        app.send([tilepane::InputEvent::PointerLeft, tilepane::InputEvent::WindowFocus(false)]);
        app.snapshot(format!("title_bar/{name}_inactive"));
    }
}
