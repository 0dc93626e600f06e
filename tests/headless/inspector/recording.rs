//! The inspector's recorder. Each test that it must write is also compiled and run here.

use std::sync::{Arc, Mutex};

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};
use tilepane::{InputEvent, PointerButton};

#[derive(Default)]
struct Notes {
    title: String,
    password: String,
    size: u8,
    files: Vec<(String, bool)>,
    opening: Task<std::path::PathBuf>,
    counting: Task<usize>,
    /// Counting takes as long as this is locked.
    gate: Arc<Mutex<()>>,
    status: String,
    hides_at: Option<std::time::Duration>,
    has_settings: bool,
    wraps: bool,
}

impl Notes {
    fn view(&mut self, ui: &mut Ui) {
        column().padding(12).gap(8).grow(1).show(ui, |ui| {
            if text_input(&mut self.title).hint("Title").show(ui).submitted() {
                self.files.push((std::mem::take(&mut self.title), false));
            }
            password_input(&mut self.password).hint("Password").show(ui);
            slider(&mut self.size, 0..=100).name("Size").show(ui);
            row().gap(8).show(ui, |ui| self.commands(ui));
            label(&self.status).show(ui);
            self.files.retain_mut(|(name, is_done)| {
                row().key(&*name).show_with(ui, |ui| {
                    checkbox(is_done, &*name).grow(1).show(ui);
                    !button("Delete").show(ui).clicked()
                })
            });
            scroll().name("Lines").height(80).show(ui, |ui| {
                for line in 0..40 {
                    if button(format_args!("Line {line}")).shrink(0).show(ui).clicked() {
                        self.status = format!("Chose line {line}");
                    }
                }
            });
        });
        self.has_settings = self.has_settings
            && !window("Settings").show(ui, |ui| checkbox(&mut self.wraps, "Wrap").show(ui)).dismissed();
    }

    fn commands(&mut self, ui: &mut Ui) {
        if button("Open").show(ui).clicked() {
            self.opening = file_dialog("Open").open_file(ui);
        }
        if button("Count").show(ui).clicked() {
            let gate = self.gate.clone();
            self.counting = Task::spawn(ui, move |_| gate.lock().map_or(0, |_| 42));
        }
        if button("Save").show(ui).clicked() {
            (self.status, self.hides_at) = ("Saved".into(), Some(ui.now() + ms(2000)));
        }
        self.has_settings |= button("Settings").show(ui).clicked();
        let opened = self.opening.finished(ui).map(|path| format!("Opened {}", path.display()));
        let counted = self.counting.finished(ui).map(|words| format!("{words} words"));
        let hidden = self.hides_at.take_if(|time| *time <= ui.now()).map(|_| "Ready".into());
        self.hides_at.inspect(|time| ui.wake_after(*time - ui.now()));
        self.status = opened.or(counted).or(hidden).unwrap_or(self.status.clone());
    }
}

type App = Harness<'static, Notes>;

fn start() -> App {
    recording(Harness::new(Notes::default(), Notes::view))
}

fn recording<S>(app: Harness<'static, S>) -> Harness<'static, S> {
    let mut app = app.size(420, 400).with_inspector();
    app.press(Key::F(12));
    app.switch_to("Inspector");
    app.get("Test").click();
    app.get("Record").click();
    app.switch_to_nth(0);
    app
}

fn stop<S>(app: &mut Harness<S>) -> String {
    app.switch_to("Inspector");
    app.get("Stop").click();
    app.get("Copy").click();
    app.clipboard().unwrap()
}

/// Clicks as a hand does: off the middle, after a while, and not quite still.
fn click(app: &mut App, query: impl Into<tilepane::testing::Query>) {
    let point = app.get(query).rect().center().round() + vec2(3.0, 2.0);
    app.move_pointer(point.x - 20.0, point.y - 30.0);
    app.advance(ms(300));
    app.move_pointer(point.x, point.y);
    app.pointer_down();
    app.advance(ms(80));
    app.move_pointer(point.x + 1.0, point.y);
    app.pointer_up();
}

fn write(app: &mut App, text: &str) {
    for letter in text.chars() {
        app.advance(ms(120));
        app.type_text(&letter.to_string());
    }
}

/// Requires that `session` is recorded as the test that follows it, and declares that test.
macro_rules! records {
    ($name:ident, $start:expr, $session:expr, $($test:tt)*) => {
        mod $name {
            use super::*;

            #[test]
            fn is_written() {
                let mut app = $start;
                ($session as fn(&mut Harness<'static, _>))(&mut app);
                let (test, bare) = (stop(&mut app), |code: &str| code.split_whitespace().collect::<String>());
                assert!(bare(&test) == bare(stringify!($($test)*)), "the recorder wrote\n{test}");
            }

            $($test)*
        }
    };
}

records!(
    a_form,
    start(),
    |app| {
        click(app, "Title");
        write(app, "Milk\nSay \"hi\"\n");
        click(app, named("Delete").nth(0));
        click(app, "Say \"hi\"");
        app.get("Size").at(0.1, 0.5).hover();
        app.pointer_down();
        let end = app.get("Size").rect().center();
        (1..=5).for_each(|step| app.move_pointer(end.x * step as f32 / 5.0, end.y));
        app.pointer_up();
    },
    #[test]
    fn recorded() {
        use tilepane::{Key, testing::Harness, testing::named};

        let mut app = Harness::new(Notes::default(), Notes::view).size(420, 400).today(2026, 1, 15);
        app.get("Title").click();
        app.type_text("Milk");
        app.press(Key::Enter);
        app.type_text("Say \"hi\"");
        app.press(Key::Enter);
        app.get(named("Delete").within("Milk")).click();
        app.get("Say \"hi\"").click();
        app.get("Size").at(0.1, 0.5).drag_by(158.4, 0);
        assert!(!app.get("Delete").is_disabled());
        assert_eq!(app.get("Title").value(), "");
        assert_eq!(app.get("Say \"hi\"").value(), "true");
        assert_eq!(app.get("Size").value(), "50");
    }
);

records!(
    timers_threads_and_files,
    start(),
    |app| {
        click(app, "Save");
        app.advance(ms(2500));
        let gate = app.state().gate.clone();
        let closed = gate.lock();
        click(app, "Count");
        drop(closed);
        app.wait_for("42 words");
        click(app, "Open");
        app.choose_files(["a.txt"]);
    },
    #[test]
    fn recorded() {
        use tilepane::{ms, testing::Harness};

        let mut app = Harness::new(Notes::default(), Notes::view).size(420, 400).today(2026, 1, 15);
        app.get("Save").click();
        app.advance(ms(2000));
        app.get("Count").click();
        app.wait_for("42 words");
        app.get("Open").click();
        app.choose_files(["a.txt"]);
        assert!(app.find("Opened a.txt").is_some());
    }
);

records!(
    windows_checks_and_the_clipboard,
    start(),
    |app| {
        click(app, "Title");
        app.set_clipboard("from another program");
        app.press(Mods::COMMAND + Key::Char('v'));
        app.get("Title").at(0.1, 0.5).hover();
        for count in [1, 2] {
            app.send([InputEvent::PointerDown { button: PointerButton::Primary, count }]);
            app.pointer_up();
        }
        app.commit("日本");
        app.press(Mods::SHIFT + Key::F(12));
        app.get("Title").click();
        click(app, "Settings");
        app.switch_to("Settings");
        click(app, "Wrap");
    },
    #[test]
    fn recorded() {
        use tilepane::{Key, Mods, testing::Harness};

        let mut app = Harness::new(Notes::default(), Notes::view).size(420, 400).today(2026, 1, 15);
        app.get("Title").click();
        app.set_clipboard("from another program");
        app.press(Mods::COMMAND + Key::Char('v'));
        app.get("Title").at(0.1, 0.5).double_click();
        app.commit("日本");
        assert_eq!(app.get("Title").value(), "日本 another program");
        app.get("Settings").click();
        app.switch_to("Settings");
        app.get("Wrap").click();
        assert_eq!(app.get("Wrap").value(), "true");
    }
);

records!(
    the_wheel_fingers_and_a_resize,
    start(),
    |app| {
        app.resize(400, 380);
        app.resize(380, 360);
        app.get("Lines").hover();
        for _ in 0..4 {
            app.turn_wheel(0, 60);
            app.advance(ms(50));
        }
        app.advance(ms(1500));
        app.get("Line 8").tap();
    },
    #[test]
    fn recorded() {
        use tilepane::{ms, testing::Harness};

        let mut app = Harness::new(Notes::default(), Notes::view).size(420, 400).today(2026, 1, 15);
        app.resize(380, 360);
        app.get("Line 1").hover();
        app.turn_wheel(0, 240);
        app.advance(ms(1700));
        app.get("Line 8").tap();
        assert!(app.find("Chose line 8").is_some());
    }
);

/// It has the name of a widget, which a test's imports must not hide.
fn calendar((moves, taps): &mut (u32, u32), ui: &mut Ui) {
    let is_maximized = ui.is_maximized();
    if button(if is_maximized { "Restore" } else { "Maximise" }).show(ui).clicked() {
        ui.set_maximized(!is_maximized);
    }
    if button("Widen").show(ui).clicked() {
        ui.set_window_size(500, 300);
    }
    let pad = canvas().name("Pad").size(100, 100).draggable().show(ui, |_| ());
    *moves += u32::from(pad.drag_delta() != Vec2::ZERO && ui.modifiers() == Mods::ALT);
    *taps += u32::from(ui.shortcut(Key::Alt));
    label(format_args!("{moves} moves, {taps} taps")).show(ui);
}

#[rustfmt::skip]
records!(
    only_the_users_own_changes_to_the_window,
    recording(Harness::new((0, 0), calendar).frame(WindowFrame::Custom)),
    |app| {
        app.get("Widen").click();
        app.get("Maximise").click();
        app.get("Restore").click();
        app.set_system_dark(true);
        app.rescale(2);
        let mut placement = app.window().placement;
        placement.maximized = true;
        app.place_window(placement);
        app.get("Restore").click();
    },
    #[test]
    fn recorded() {
        use tilepane::{Monitor, WindowFrame, WindowPlacement, testing::Harness};

        let mut app = Harness::new((0, 0), calendar)
            .size(420, 400)
            .frame(WindowFrame::Custom)
            .today(2026, 1, 15)
            .monitors([Monitor::new([0, 0], [3840, 2160], 2)]);
        app.get("Widen").click();
        app.get("Maximise").click();
        app.get("Restore").click();
        app.set_system_dark(true);
        app.rescale(2);
        app.place_window({ let mut it = WindowPlacement::new(500, 300); it.maximized = true; it });
        app.get("Restore").click();
        assert!(!app.get("Maximise").is_disabled());
    }
);

records!(
    strokes_with_a_key_held,
    recording(Harness::new((0, 0), calendar)),
    |app| {
        app.move_pointer(50, 114);
        app.hold(Mods::ALT, |app| {
            app.pointer_down();
            app.move_pointer(60, 114);
            app.move_pointer(70, 120);
            app.pointer_up();
            app.finger(0).down(50, 114).move_to(80, 114).up();
        });
    },
    #[test]
    fn recorded() {
        use tilepane::{InputEvent, Mods, PointerButton, testing::Harness};

        let mut app = Harness::new((0, 0), calendar).size(420, 400).today(2026, 1, 15);
        app.get("Pad").at(0.5, 0.5).hover();
        app.send([InputEvent::Modifiers(Mods::ALT)]);
        app.button_down(PointerButton::Primary);
        app.move_pointer(60, 114);
        app.move_pointer(70, 120);
        app.button_up(PointerButton::Primary);
        app.send([InputEvent::Modifiers(Mods::NONE)]);
        app.send([InputEvent::Modifiers(Mods::ALT)]);
        app.finger(0).down(50, 114);
        app.finger(0).move_to(80, 114);
        app.finger(0).up();
        app.send([InputEvent::Modifiers(Mods::NONE)]);
        assert!(app.find("3 moves, 0 taps").is_some());
    }
);

#[test]
fn a_password_is_not_written_down() {
    let mut app = start();
    click(&mut app, "Password");
    write(&mut app, "hunter");
    app.set_clipboard("hunter2");
    app.press(Mods::COMMAND + Key::Char('v'));
    app.commit("hunter3");
    let test = stop(&mut app);
    assert!(!test.contains("hunter") && test.matches("app.type_text(&std::env::var(").count() == 1, "{test}");
}

#[test]
fn closing_the_inspector_ends_the_recording_and_keeps_the_test() {
    let mut app = start();
    click(&mut app, "Save");
    app.press(Key::F(12));
    click(&mut app, "Count");
    app.press(Key::F(12));
    app.switch_to("Inspector");
    app.get("Test").click();
    let test = app.get("Recorded test").value();
    assert!(test.contains("\"Save\"") && !test.contains("Count") && !test.contains("//"), "{test}");
    app.get("Record").click();
    assert!(stop(&mut app).contains("// The program had been used before this."));
}

#[test]
fn the_page_shows_the_test_as_it_grows() {
    let mut app = start();
    click(&mut app, "Title");
    write(&mut app, "Milk\nBread\n");
    click(&mut app, "Bread");
    click(&mut app, named("Delete").nth(0));
    app.press(Mods::SHIFT + Key::F(12));
    app.get("Bread").click();
    app.switch_to("Inspector");
    app.resize(720, 460);
    app.snapshot(Snapshot::matrix("inspector/test"));
}

#[test]
fn a_row_without_a_name_goes_by_its_list() {
    let mut app = recording(Harness::new((), |(), ui| {
        list(1000).name("Log").size(400, 200).show(ui, |ui, index| label(index).width(50).show(ui));
    }));
    app.click_at(200, 100);
    let test = stop(&mut app);
    assert!(test.contains(r#"app.get("Log").at(0.5, 0.5).click();"#), "{test}");
}
