//! The menus that the system shows: its own menu bar, and the tray.

use tilepane::prelude::*;
use tilepane::testing::{Harness, NativeItem, NativeItemKind};
use tilepane::{Chord, InputEvent};

use crate::support::{assert_calm, panic_message};

fn command(letter: char) -> Chord {
    Mods::COMMAND + Key::Char(letter)
}

/// Disabled rows are in brackets, and ticked ones have a star.
fn outline(items: &[NativeItem]) -> String {
    let row = |item: &NativeItem| {
        let text = match item.kind {
            NativeItemKind::Menu => format!("{} {{{}}}", item.label, outline(&item.items)),
            NativeItemKind::Separator => return "-".into(),
            NativeItemKind::Check(true) => format!("*{}", item.label),
            _ => item.marked_label('_'),
        };
        if item.is_enabled { text } else { format!("({text})") }
    };
    items.iter().map(row).collect::<Vec<_>>().join(", ")
}

#[derive(Default)]
struct Editor {
    texts: [String; 2],
    done: Vec<String>,
    recent: Vec<String>,
    wraps: bool,
    is_asking: bool,
    has_own_menu: bool,
}

fn editor(editor: &mut Editor, ui: &mut Ui) {
    let Editor { texts, done, recent, wraps, is_asking, has_own_menu } = editor;
    menu_bar().show(ui, |ui| {
        memo(recent.clone()).show(ui, |ui| {
            menu("File").show(ui, |ui| {
                done.extend(
                    menu_item("Save").shortcut(command('s')).show(ui).clicked().then(|| "save".into()),
                );
                done.extend(
                    menu_item("Mark").shortcut(command('a')).show(ui).clicked().then(|| "mark".into()),
                );
                menu_separator().show(ui);
                menu("Recent").disabled(recent.is_empty()).show(ui, |ui| {
                    for name in &*recent {
                        done.extend(menu_item(name).key(name).show(ui).clicked().then(|| name.clone()));
                    }
                })
            })
        });
        menu("Edit").show(ui, |ui| {
            edit_menu_item(EditCommand::Copy).show(ui);
            edit_menu_item(EditCommand::Paste).show(ui);
            menu_checkbox(wraps, "Wrap").show(ui)
        });
        label("Beta").show(ui)
    });
    text_input(&mut texts[0]).name("Text").show(ui);
    if ui.close_requested() {
        ui.keep_open();
        *is_asking = true;
    }
    if *is_asking {
        dialog("Quit?").show(ui, |ui| text_input(&mut texts[1]).name("Why").show(ui));
    }
    window("Second").show(ui, |ui| {
        if *has_own_menu {
            menu_bar().show(ui, |ui| menu("Tools").show(ui, |ui| menu_item("Count").show(ui)));
        }
        text_input(&mut texts[1]).name("Text").show(ui)
    });
}

fn open() -> Harness<'static, Editor> {
    Harness::new(Editor::default(), editor).native_menu_bar("Notes")
}

#[test]
fn the_bar_gets_the_menus_after_an_application_menu_and_follows_the_view() {
    let mut app = open();
    assert_eq!(
        outline(app.menu_bar()),
        "Notes {Hide Notes, Hide Others, Show All, -, Quit Notes}, File {Save, Mark, -, (Recent {})}, \
         Edit {(Copy), (Paste), Wrap}"
    );
    assert_eq!(app.menu_bar()[1].items[0].shortcut, Some(command('s')));
    assert!(app.find("File").is_none() && app.find("Beta").is_some());
    app.state_mut().recent = vec!["a_b & c".into(), "two\nlines\0".into()];
    app.get("Text").click();
    app.choose_in_menu_bar(&["Edit", "Wrap"]);
    app.choose_in_menu_bar(&["File", "Recent", "a_b & c"]);
    assert_eq!(app.state().done, ["a_b & c"]);
    assert_eq!(
        outline(&app.menu_bar()[1..]),
        "File {Save, Mark, -, Recent {a__b & c, two lines }}, Edit {(Copy), Paste, *Wrap}"
    );
    assert_calm(&mut app);
}

#[test]
fn edit_commands_reach_the_input_of_whichever_window_has_the_keyboard() {
    let mut app = open();
    app.get("Text").click();
    app.type_text("Milk");
    app.press(command('a'));
    app.choose_in_menu_bar(&["Edit", "Copy"]);
    app.switch_to("Second");
    assert_eq!(outline(&app.menu_bar()[2].items), "(Copy), (Paste), Wrap");
    app.get("Text").click();
    app.choose_in_menu_bar(&["Edit", "Paste"]);
    assert_eq!(app.state().texts, ["Milk", "Milk"]);
}

#[test]
fn a_key_that_the_menu_took_still_goes_to_the_focused_widget_first() {
    let mut app = open();
    let by_key =
        |app: &mut Harness<Editor>| app.hold(Mods::COMMAND, |app| app.choose_in_menu_bar(&["File", "Mark"]));
    by_key(&mut app);
    app.get("Text").click();
    app.type_text("Milk");
    by_key(&mut app);
    assert_eq!(app.get("Text").selection(), Some(0..4));
    assert_eq!(app.state().done, ["mark"]);
    app.choose_in_menu_bar(&["File", "Mark"]);
    assert_eq!(app.state().done, ["mark", "mark"]);
}

#[test]
fn a_window_has_its_own_menus_or_else_its_owners_with_their_keys() {
    let mut app = open();
    app.switch_to("Second");
    app.press(command('s'));
    app.state_mut().has_own_menu = true;
    app.press(command('s'));
    assert_eq!(app.state().done, ["save"]);
    assert_eq!(outline(&app.menu_bar()[1..]), "Tools {Count}");
    app.send([InputEvent::WindowFocus(false)]);
    assert_eq!(outline(&app.menu_bar()[1..]), "Tools {Count}", "while another program has the keyboard");
}

#[test]
fn quit_asks_and_a_dialog_leaves_only_the_edit_commands() {
    let mut app = open();
    app.choose_in_menu_bar(&["Notes", "Quit Notes"]);
    assert!(app.state().is_asking && !app.is_closed());
    assert_eq!(
        outline(&app.menu_bar()[1..]),
        "File {(Save), (Mark), -, (Recent {})}, Edit {(Copy), Paste, (Wrap)}"
    );
    assert!(panic_message(|| app.choose_in_menu_bar(&["File", "Save"])).contains("is disabled"));
    app.set_clipboard("Late");
    app.choose_in_menu_bar(&["Edit", "Paste"]);
    assert_eq!(app.state().texts, ["", "Late"]);

    let mut plain = Harness::new((), |_, _| ()).native_menu_bar("Plain");
    plain.press(command('q'));
    assert!(plain.is_closed());
}

#[test]
fn a_modal_window_leaves_only_the_edit_commands_and_the_tray() {
    let icon = Image::from_fn(1, 1, |_, _| Color::RED);
    let mut app = Harness::new((Editor::default(), String::new(), 0), |(state, text, clicks), ui| {
        editor(state, ui);
        *clicks += u32::from(tray_icon(&icon).show(ui, |_| ()).clicked());
        window("Modal").modal().show(ui, |ui| text_input(text).autofocus().show(ui));
    })
    .native_menu_bar("Notes");
    app.switch_to("Modal");
    assert_eq!(
        outline(&app.menu_bar()[1..]),
        "File {(Save), (Mark), -, (Recent {})}, Edit {(Copy), Paste, (Wrap)}"
    );
    app.set_clipboard("Late");
    app.choose_in_menu_bar(&["Edit", "Paste"]);
    app.press(command('s'));
    app.click_tray();
    let (state, text, clicks) = app.state();
    assert_eq!((state.done.len(), &**text, *clicks), (0, "Late", 1));
}

#[test]
fn the_application_menu_speaks_the_programs_language() {
    let app = Harness::new((), |_, ui| ui.set_locale(Locale::new("de").unwrap())).native_menu_bar("Notizen");
    let menu = &app.menu_bar()[0].items;
    assert_eq!(outline(menu), "Notizen ausblenden, Andere ausblenden, Alle einblenden, -, Notizen beenden");
}

#[test]
fn a_bar_can_stay_in_its_window() {
    let view =
        |_: &mut (), ui: &mut Ui| _ = menu_bar().in_window().show(ui, |ui| menu("Pane").show(ui, |_| ()));
    let mut app = Harness::new((), view).native_menu_bar("Notes");
    assert!(app.find("Pane").is_some() && app.menu_bar().len() == 1);
}

struct Radio {
    icon: Option<Image>,
    is_muted: bool,
    is_asking: bool,
}

fn radio(radio: &mut Radio, ui: &mut Ui) {
    if ui.close_requested() && ui.hide_to_tray() {
        ui.keep_open();
    }
    memo(()).show(ui, |ui| label(if ui.has_tray() { "Closing hides" } else { "Closing quits" }).show(ui));
    if radio.is_asking {
        dialog("Wait").show(ui, |_| ());
    }
    let Some(icon) = &radio.icon else { return };
    let tray = tray_icon(icon).tooltip(if radio.is_muted { "Muted" } else { "On air" }).show(ui, |ui| {
        label("Channel 4").show(ui);
        menu("Sound").show(ui, |ui| menu_checkbox(&mut radio.is_muted, "Mute").show(ui));
        if menu_item("Quit").mnemonic('q').show(ui).clicked() {
            ui.close();
        }
    });
    if tray.clicked() {
        ui.set_window_visible(true);
    }
}

fn open_radio() -> Harness<'static, Radio> {
    let icon = Some(Image::from_fn(4, 4, |_, _| Color::RED));
    Harness::new(Radio { icon, is_muted: false, is_asking: false }, radio).size(200, 100)
}

#[test]
fn a_tray_icon_has_a_picture_a_tooltip_and_a_menu_that_follow_the_view() {
    let mut app = open_radio();
    assert_eq!(app.tray().map(|tray| &tray.icon), app.state().icon.as_ref());
    app.choose_in_tray(&["Sound", "Mute"]);
    let tray = app.tray().unwrap();
    assert_eq!((&*tray.tooltip, &*outline(&tray.items)), ("Muted", "(Channel 4), Sound {*Mute}, _Quit"));
    assert!(app.find("Quit").is_none() && app.is_asleep());
    assert_calm(&mut app);
    app.choose_in_tray(&["Quit"]);
    assert!(app.is_closed());
}

#[test]
fn a_program_hides_to_the_tray_and_comes_back_even_with_a_dialog_open() {
    let mut app = open_radio();
    app.state_mut().is_asking = true;
    app.request_close();
    assert!(!app.is_closed() && !app.window().is_visible);
    app.choose_in_tray(&["Sound", "Mute"]);
    app.click_tray();
    assert!(app.window().is_visible && app.state().is_muted);
}

#[test]
fn a_program_is_never_left_hidden_without_its_icon() {
    let losses: [fn(&mut Harness<Radio>); 2] =
        [|app| app.set_system_tray(false), |app| app.state_mut().icon = None];
    for lose in losses {
        let mut app = open_radio();
        app.get("Closing hides");
        app.request_close();
        lose(&mut app);
        assert!(app.window().is_visible);
        app.get("Closing quits");
        app.request_close();
        assert!(app.is_closed());
    }
}

#[test]
fn quit_ends_a_program_that_hides_to_the_tray() {
    let ways: [fn(&mut Harness<Radio>); 2] =
        [|app| app.press(command('q')), |app| app.choose_in_menu_bar(&["Radio", "Quit Radio"])];
    for quit in ways {
        let mut app = open_radio().native_menu_bar("Radio");
        quit(&mut app);
        assert!(app.is_closed());
    }
}

#[test]
fn closing_hides_to_the_tray_again_after_a_quit_was_refused() {
    let icon = Image::from_fn(1, 1, |_, _| Color::RED);
    let mut app = Harness::new((), |_, ui| {
        tray_icon(&icon).show(ui, |_| ());
        if ui.close_requested() {
            ui.hide_to_tray();
            ui.keep_open();
        }
    })
    .native_menu_bar("Radio");
    app.press(command('q'));
    assert!(app.window().is_visible);
    app.request_close();
    assert!(!app.window().is_visible);
}

#[test]
fn a_second_icon_is_reported() {
    let icon = Image::from_fn(1, 1, |_, _| Color::RED);
    let app = Harness::new((), |_, ui| {
        for name in ["First", "Second"] {
            tray_icon(&icon).tooltip(name).show(ui, |_| ());
        }
    });
    assert_eq!(app.tray().unwrap().tooltip, "First");
    assert!(app.warnings()[0].contains("one tray icon"));
}
