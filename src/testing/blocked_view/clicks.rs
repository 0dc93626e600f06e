use super::*;

#[test]
fn a_click_lands_on_the_row_that_was_on_screen() {
    let mut app = open(Vec::new(), long_list);
    let mut alone = Alone::of(&mut app);
    alone.send(vec![WheelNotch(Vec2::Y * 120.0); 30]);
    let midway = row_at(&alone.after(1), 100.0);
    alone.click(Vec2::new(120.0, 100.0));
    let at_the_end = row_at(&alone.after(500), 100.0);
    alone.click(Vec2::new(120.0, 100.0));
    alone.resume(&mut app, usize::MAX);
    assert!(4 < midway && midway < at_the_end);
    assert_eq!(app.state(), &[midway, at_the_end]);
}

#[derive(Default)]
struct Form {
    has_banner: bool,
    has_dialog: bool,
    pressed: Vec<&'static str>,
    level: f32,
}

fn form(form: &mut Form, ui: &mut Ui) {
    let names = [if form.has_banner { "Delete" } else { "Gone" }, "Save"];
    if form.has_banner {
        column().height(60).show(ui, |_| ());
    }
    for name in names {
        form.pressed.extend(button(name).key(name).show(ui).clicked().then_some(name));
    }
    slider(&mut form.level, 0.0..=1.0)
        .name("Level")
        .width(200)
        .margin_left(if form.has_banner { 80 } else { 0 })
        .show(ui);
    if form.has_dialog {
        form.has_dialog = !dialog("Busy").show(ui, |ui| label("Wait").show(ui)).dismissed();
    }
}

#[test]
fn a_click_lands_on_its_widget_though_the_slow_run_moves_that() {
    let mut app = open(Form::default(), form);
    let points = ["Save", "Gone", "Level"].map(|name| app.get(name).rect().center());
    let mut alone = Alone::of(&mut app);
    points.into_iter().for_each(|point| alone.click(point));
    app.state_mut().has_banner = true;
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state().pressed, ["Save"]);
    assert!((app.state().level - 0.5).abs() < 0.01, "{}", app.state().level);
}

#[test]
fn a_click_reaches_a_button_whose_caption_the_slow_run_replaces() {
    let mut app = open((0, 0), |(version, clicks), ui| {
        let button = column().size(100, 40).clickable();
        *clicks +=
            usize::from(button.show(ui, |ui| label("Send").key(*version).size(100, 40).show(ui)).clicked());
    });
    let mut alone = Alone::of(&mut app);
    alone.click(Vec2::new(20.0, 20.0));
    app.state_mut().0 = 1;
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state().1, 1);
}

#[test]
fn a_slider_that_makes_its_view_slow_stays_with_the_pointer() {
    let [mut app, mut twin] = [(); 2].map(|()| open(Form { level: 0.5, ..Form::default() }, form));
    let (start, mut alone) = (app.get("Level").rect().center(), Alone::of(&mut app));
    [&mut app, &mut twin]
        .into_iter()
        .for_each(|app| app.send([PointerMoved(start), PointerDown { button: Primary, count: 1 }]));
    for step in 1..12 {
        // Each move comes while the one before it waits.
        let event = PointerMoved(start + Vec2::X * 3.0 * step as f32);
        alone.send([event.clone()]);
        alone.resume(&mut app, alone.waiting.len() - 1);
        twin.send([event]);
    }
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state().level, twin.state().level);
}

#[test]
fn a_click_does_not_reach_behind_a_dialog_that_the_slow_run_opens_nor_close_it() {
    let mut app = open(Form::default(), form);
    let (point, mut alone) = (app.get("Save").rect().center(), Alone::of(&mut app));
    alone.click(point);
    app.state_mut().has_dialog = true;
    alone.resume(&mut app, usize::MAX);
    assert!(app.state().pressed.is_empty() && app.state().has_dialog);
}

fn two_buttons(pressed: &mut Vec<&'static str>, ui: &mut Ui) {
    for name in ["Delete", "Save"] {
        pressed.extend(button(name).key(name).show(ui).clicked().then_some(name));
    }
}

#[test]
fn a_move_that_follows_a_late_one_is_followed() {
    let mut app = open(Vec::new(), two_buttons);
    let [delete, save] = ["Delete", "Save"].map(|name| app.get(name).rect().center());
    let mut alone = Alone::of(&mut app);
    alone.send([PointerMoved(delete)]);
    let (event, ticket) = alone.waiting.remove(0);
    app.session_mut().driver_mut().push_intercepted(event, ticket);
    app.send([PointerMoved(save - 1.0)]);
    app.send([PointerMoved(save)]);
    alone.send([PointerDown { button: Primary, count: 1 }, PointerUp(Primary)]);
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state(), &["Save"]);
}

#[test]
fn a_click_on_a_disabled_button_stays_void() {
    let mut app = open((true, 0), |(is_busy, clicks), ui| {
        *clicks += usize::from(button("Pay").disabled(*is_busy).show(ui).clicked());
    });
    let (point, mut alone) = (app.get("Pay").rect().center(), Alone::of(&mut app));
    alone.click(point);
    app.state_mut().0 = false;
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state().1, 0);
}

#[test]
fn a_late_click_chooses_from_an_open_list() {
    let view = |n: &mut i32, ui: &mut Ui| {
        select(n, (0..5).map(|i| (i, format!("Option {i}")))).name("Pick").show(ui);
    };
    let mut app = open(0, view).reduced_motion(true);
    app.get("Pick").click();
    let point = app.get("Option 3").rect().center();
    let mut alone = Alone::of(&mut app);
    alone.click(point);
    alone.resume(&mut app, usize::MAX);
    assert_eq!(*app.state(), 3);
}

#[test]
fn a_tap_lands_on_its_widget_though_the_slow_run_moves_that() {
    use tilepane_core::input::{Touch, TouchPhase};
    let mut app = open(Form::default(), form);
    let points = ["Save", "Gone", "Level"].map(|name| app.get(name).rect().center());
    let mut alone = Alone::of(&mut app);
    for point in points {
        let report = |phase| InputEvent::Touch(Touch::new(0, phase, point, Duration::ZERO));
        alone.send([TouchPhase::Down, TouchPhase::Up].map(report));
    }
    app.state_mut().has_banner = true;
    alone.resume(&mut app, usize::MAX);
    assert_eq!(app.state().pressed, ["Save"]);
    assert!((app.state().level - 0.5).abs() < 0.01, "{}", app.state().level);
}
