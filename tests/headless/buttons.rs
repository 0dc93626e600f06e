//! The middle, back and forward buttons, and drags with any.

use tilepane::PointerButton::{Back, Forward, Middle, Primary, Secondary};
use tilepane::prelude::*;
use tilepane::{Embedded, InputEvent, nested};

use crate::support::{ShowEmpty, block, window};

#[test]
fn a_click_passes_through_what_has_not_asked_for_its_button() {
    let mut app = window(Vec::new(), |log, ui| {
        let page = column().clickable_with(Back).clickable_with(Forward).show(ui, |ui| {
            let open = button("Open").clickable_with(Middle).show(ui);
            log.extend([Primary, Middle, Back].into_iter().filter(|&it| open.clicked_with(it)).zip(["open"]));
        });
        log.extend([Middle, Back, Forward].into_iter().filter(|&it| page.clicked_with(it)).zip(["page"]));
    });
    [Middle, Back, Forward].into_iter().for_each(|button| app.get("Open").click_with(button));
    assert!(!app.get("Open").is_focused());
    app.get("Open").click();
    assert_eq!(*app.state(), [(Middle, "open"), (Back, "page"), (Forward, "page"), (Primary, "open")]);
}

#[test]
fn another_button_does_not_disturb_a_drag() {
    let mut app = window(0.0, |moved, ui| {
        let handle = block("Handle", 50, 50, Color::RED).draggable().clickable_with(Middle).empty(ui);
        assert!(!handle.clicked_with(Middle));
        *moved += handle.drag_delta().x;
    });
    app.move_pointer(10, 10);
    app.pointer_down();
    app.button_down(Middle);
    app.button_up(Middle);
    app.move_pointer(30, 10);
    assert_eq!(*app.state(), 20.0);
}

#[test]
fn a_middle_click_closes_only_a_closable_tab() {
    let mut app = window(DockLayout::tabs(["Editor", "Log", "Notes"]), |layout, ui| {
        let panels = dock(layout, |panel| *panel).closable(|panel| *panel != "Editor");
        panels.show(ui, |_, _| ());
    });
    app.get(named("Editor").role(Role::Tab)).click_with(Middle);
    app.get(named("Log").role(Role::Tab)).click_with(Middle);
    assert_eq!(app.state().groups(), [["Editor", "Notes"]]);
    assert!(app.state().is_shown(&"Editor"));
}

#[test]
fn a_middle_drag_pans_from_any_widget() {
    let mut app = window((Camera::default(), 5), |(camera, value), ui| {
        pan_zoom().camera(camera).grow(1).show(ui, |ui| slider(value, 0..=10).name("Level").show(ui));
    });
    app.get("Level").drag_with(Middle, 40, 30);
    assert_eq!((app.state().0.offset(), app.state().1), (vec2(40.0, 30.0), 5));

    let mut app = window((), |(), ui| _ = plot().line("Up", [0, 1]).grow(1).show(ui));
    let before = app.get("Plot").value();
    app.get("Plot").drag_with(Middle, 40, 0);
    app.move_pointer(-1, -1);
    assert_ne!(app.get("Plot").value(), before);
}

#[test]
fn a_secondary_drag_opens_no_menu_and_a_secondary_click_still_does() {
    let mut app = window(Vec::new(), |drags, ui| {
        let scene = block("Scene", 200, 200, Color::RED).draggable_with(Secondary).empty(ui);
        drags.extend(scene.drag_button().filter(|_| scene.drag_started()));
        context_menu(&scene).show(ui, |ui| menu_item("Reset").show(ui));
    });
    app.get("Scene").drag_with(Secondary, 30, 0);
    assert!(app.find("Reset").is_none());
    app.get("Scene").right_click();
    app.get("Reset");
    assert_eq!(*app.state(), [Secondary]);
}

#[test]
fn a_nested_ui_gets_the_buttons_that_it_asks_for_and_the_outer_one_the_rest() {
    let inner = Embedded::new(0, |count, ui| {
        *count += i32::from(column().grow(1).clickable_with(Middle).empty(ui).clicked_with(Middle));
    });
    let mut app = window((inner, 0), |(inner, backs), ui| {
        let page =
            column().clickable_with(Back).show(ui, |ui| nested(inner).name("In").size(99, 99).show(ui));
        *backs += i32::from(page.clicked_with(Back));
    });
    app.get("In").click_with(Middle);
    app.get("In").click_with(Back);
    assert_eq!((*app.state().0.state(), app.state().1), (1, 1));
}

#[test]
fn the_back_button_reaches_a_page_through_its_controls_and_scrollbars() {
    let mut app = window((0, String::new()), |(n, text), ui| {
        let page = column().grow(1).clickable_with(Back).show(ui, |ui| {
            button("A").show(ui);
            button("B").disabled(true).show(ui);
            text_input(text).name("C").show(ui);
            scroll().grow(1).show(ui, |ui| block("Rest", 300, 900, Color::RED).empty(ui));
        });
        *n += u32::from(page.clicked_with(Back));
    });
    for name in ["A", "B", "C"] {
        app.get(name).click_with(Back);
    }
    assert_eq!(app.state().0, 3);
    app.move_pointer(395, 200);
    app.send([InputEvent::PointerDown { button: Back, count: 1 }, InputEvent::PointerUp(Back)]);
    assert_eq!(app.state().0, 4);
}
