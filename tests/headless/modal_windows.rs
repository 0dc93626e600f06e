//! Windows that are owned or modal.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Action, InputEvent};

#[derive(Default)]
struct Desk {
    heard: Vec<&'static str>,
    text: String,
    level: f32,
    has_tools: bool,
    has_modal: bool,
    tools_have_modal: bool,
}

fn view(desk: &mut Desk, ui: &mut Ui) {
    let heard = [
        (button("Act").show(ui).clicked(), "click"),
        (ui.app_shortcut(Mods::CTRL + Key::Char('s')), "shortcut"),
        (ui.close_requested(), "close"),
        (!ui.dropped_files().is_empty(), "drop"),
    ];
    desk.heard.extend(heard.into_iter().filter_map(|(is_heard, what)| is_heard.then_some(what)));
    text_input(&mut desk.text).name("Text").autofocus().show(ui);
    slider(&mut desk.level, 0.0..=1.0).name("Level").show(ui);
    desk.has_modal |= button("Ask").show(ui).clicked();
    scroll().height(100).show(ui, |ui| label("Top").height(900).shrink(0).show(ui));
    let ask = |open: &mut bool, ui: &mut Ui| {
        let modal = window("Question").size(200, 100).modal().resizable(false).frame(WindowFrame::Custom);
        *open = *open && !modal.show(ui, |ui| title_bar().show(ui, |_| ())).dismissed();
    };
    ask(&mut desk.has_modal, ui);
    if desk.has_tools {
        window("Tools").size(400, 200).owned().show(ui, |ui| ask(&mut desk.tools_have_modal, ui));
    }
}

fn open() -> Harness<'static, Desk> {
    Harness::new(Desk::default(), view)
}

fn try_everything(app: &mut Harness<Desk>) {
    app.type_text("a");
    app.commit("b");
    app.press(Mods::CTRL + Key::Char('s'));
    app.get("Act").click();
    app.get("Act").assist(Action::Click);
    app.get("Act").tap();
    app.drop_files(["a.png"]);
    app.move_pointer(50, 150);
    app.scroll_by(0, 50);
    app.request_close();
}

#[test]
fn a_modal_window_keeps_every_input_from_its_owner_until_it_closes() {
    let mut app = open();
    app.state_mut().has_modal = true;
    let (top, picture) = (app.get("Top").rect(), app.image());
    try_everything(&mut app);
    assert!(app.window().is_blocked && !app.is_closed());
    assert_eq!(app.get("Top").rect(), top);
    assert_eq!((&app.state().heard[..], &*app.state().text), (&[][..], ""));
    assert!(app.image() == picture);

    app.switch_to("Question");
    assert_eq!(app.window().raises, 3, "for the click, for the tap, and for closing");
    assert!(app.find("Minimise window").is_none() && app.find("Maximise window").is_none());
    app.press(Mods::CTRL + Key::Char('s'));
    app.get("Close window").click();
    try_everything(&mut app);
    assert_eq!(app.state().heard, ["shortcut", "click", "click", "click", "drop", "close"]);
    assert!(app.state().text == "ab" && app.get("Top").rect() != top && app.is_closed());
}

#[test]
fn input_that_waited_behind_the_click_that_opened_it_is_dropped() {
    let mut app = open();
    app.get("Ask").assist(Action::Focus);
    let key = |chord: tilepane::Chord| InputEvent::Key(tilepane::KeyPress::new(chord));
    app.send([key(Key::Enter.into()), key(Mods::CTRL + Key::Char('s'))]);
    assert!(app.state().has_modal && app.state().heard.is_empty());
}

#[test]
fn it_ends_the_owners_drag_and_gives_back_a_focus_that_never_left() {
    let mut app = open();
    app.get("Level").hover();
    app.pointer_down();
    app.state_mut().has_modal = true;
    app.pointer_up();
    app.get("Act").hover();
    app.state_mut().has_modal = false;
    app.pointer_down();
    app.pointer_up();
    app.get("Text").assist(Action::Focus);
    app.type_text("a");
    assert_eq!((&app.state().heard[..], &*app.state().text), (&["click"][..], "a"));
    assert!((app.state().level - 0.5).abs() < 0.01);
}

#[test]
fn an_owned_window_is_centred_and_blocks_nothing_but_its_modal_one_stops_the_program_closing() {
    let mut app = open();
    (app.state_mut().has_tools, app.state_mut().tools_have_modal) = (true, true);
    app.get("Act").click();
    app.request_close();
    assert_eq!((&app.state().heard[..], app.is_closed()), (&["click"][..], false));
    app.switch_to("Tools");
    assert_eq!(
        (app.window().placement, app.window().is_blocked),
        (WindowPlacement::new(400, 200).at(300, 300), true)
    );
    app.switch_to("Question");
    assert_eq!(app.window().placement, WindowPlacement::new(200, 100).at(400, 350));
}

#[test]
fn a_window_opens_again_at_the_placement_that_it_had() {
    let mut app = Harness::new((true, None), |(is_open, place), ui| {
        if *is_open {
            let tools = window("Tools").owned().placement(*place);
            *is_open = !tools.show(ui, |ui| *place = Some(ui.window_placement())).dismissed();
        }
    });
    let moved = WindowPlacement::new(300, 500).at(1200, 20);
    app.switch_to("Tools");
    app.place_window(moved);
    app.request_close();
    app.state_mut().0 = true;
    app.switch_to("Tools");
    assert_eq!((app.window().placement, app.window().size), (moved, moved.size));
}
