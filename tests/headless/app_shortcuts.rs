//! Shortcuts that work in all of a program's windows.

use tilepane::Chord;
use tilepane::prelude::*;
use tilepane::testing::Harness;

fn command(letter: char) -> Chord {
    Mods::COMMAND + Key::Char(letter)
}

#[derive(Default)]
struct Program {
    heard: Vec<&'static str>,
    text: String,
    /// Whether the main window has a dialog, and whether the second has.
    dialogs: [bool; 2],
    is_disabled: bool,
}

fn view(program: &mut Program, ui: &mut Ui) {
    let Program { heard, text, dialogs, is_disabled } = program;
    ui.set_window_title("Main");
    memo(*is_disabled).show(ui, |ui| {
        menu("File").disabled(*is_disabled).show(ui, |ui| {
            heard.extend(menu_item("New").app_shortcut(command('n')).show(ui).clicked().then_some("new"));
            heard.extend(menu_item("Save").shortcut(command('s')).show(ui).clicked().then_some("save"));
        });
        for (chord, name) in
            [(command('w'), "app w"), (command('a'), "app a"), (Key::PageDown.into(), "next")]
        {
            heard.extend(ui.app_shortcut(chord).then_some(name));
        }
    });
    if dialogs[0] {
        dialog("Wait").show(ui, |ui| heard.extend(ui.app_shortcut(command('d')).then_some("in dialog")));
    }
    window("Second").show(ui, |ui| {
        text_input(text).name("Text").show(ui);
        scroll().height(50).show(ui, |ui| label("Long").height(500).shrink(0).show(ui));
        heard.extend(ui.shortcut(command('w')).then_some("window w"));
        heard.extend(ui.app_shortcut(command('t')).then_some("from second"));
        if dialogs[1] {
            dialog("Wait").show(ui, |ui| button("OK").show(ui));
        }
    });
}

#[track_caller]
fn assert_hears(app: &mut Harness<Program>, chord: impl Into<Chord>, expected: &[&str]) {
    app.press(chord);
    assert_eq!(std::mem::take(&mut app.state_mut().heard), expected);
}

#[test]
fn they_fire_once_whichever_window_has_the_keyboard() {
    let mut app = Harness::new(Program::default(), view);
    for title in ["Main", "Second"] {
        app.switch_to(title);
        assert_hears(&mut app, command('n'), &["new"]);
        assert_hears(&mut app, command('t'), &["from second"]);
    }
    assert_hears(&mut app, command('s'), &[]);
    app.state_mut().is_disabled = true;
    assert_hears(&mut app, command('n'), &[]);
}

#[test]
fn they_come_after_the_widget_and_the_window_and_before_scrolling() {
    let mut app = Harness::new(Program { text: "Milk".into(), ..Program::default() }, view);
    assert_hears(&mut app, command('w'), &["app w"]);
    app.switch_to("Second");
    assert_hears(&mut app, command('w'), &["window w"]);
    let top = app.get("Long").rect().min.y;
    assert_hears(&mut app, Key::PageDown, &["next"]);
    app.advance(ms(500));
    assert_eq!(app.get("Long").rect().min.y, top);
    assert_hears(&mut app, command('a'), &["app a"]);
    app.get("Text").click();
    assert_hears(&mut app, command('a'), &[]);
    assert_eq!(app.get("Text").selection(), Some(0..4));
}

#[test]
fn none_fires_from_behind_a_dialog_in_either_window() {
    let mut app = Harness::new(Program { dialogs: [true, false], ..Program::default() }, view);
    assert_hears(&mut app, command('n'), &[]);
    assert_hears(&mut app, command('t'), &[]);
    app.switch_to("Second");
    assert_hears(&mut app, command('n'), &[]);
    assert_hears(&mut app, command('d'), &["in dialog"]);
    app.state_mut().dialogs = [false, true];
    app.advance(ms(500));
    assert_hears(&mut app, command('n'), &[]);
}

#[test]
fn none_fires_from_a_modal_window_or_from_the_window_that_it_blocks() {
    let mut app = Harness::new(Program::default(), |program, ui| {
        view(program, ui);
        window("Modal").modal().show(ui, |_| ());
    });
    for (title, from_second) in [("Modal", &[][..]), ("Second", &["from second"])] {
        app.switch_to(title);
        assert_hears(&mut app, command('n'), &[]);
        assert_hears(&mut app, command('t'), from_second);
    }
}

#[test]
fn a_key_that_nothing_wants_runs_no_view() {
    let mut app = Harness::new(Program::default(), view);
    app.switch_to("Second");
    app.press(command('j'));
    assert_eq!((app.stats().view_runs, app.used_input()), (0, false));
}
