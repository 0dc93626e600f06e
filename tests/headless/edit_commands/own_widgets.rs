//! A program's own part in the commands, and pictures on the clipboard.

use EditCommand::{Copy, Delete, Paste, Undo};
use tilepane::Request;
use tilepane::prelude::*;

use super::{bar, choose, command, enabled_in_bar, select_end};
use crate::support::{assert_calm, assert_final, block, window};

/// Offers commands for the enclosing box, and notes those that it is given.
fn answer(ui: &mut Ui, name: &str, commands: &[EditCommand], heard: &mut Vec<String>) {
    if let Some(Request::Edit(command)) = ui.take_request() {
        heard.push(format!("{name} {command:?}"));
    }
    ui.offer_edits(commands.iter().copied());
}

#[test]
fn a_command_goes_to_the_nearest_box_that_offers_it_but_not_past_an_input_or_a_dialog() {
    let mut app = window((String::new(), Vec::new(), false), |(text, heard, is_asking), ui| {
        bar(ui);
        text_input(text).name("Note").show(ui);
        let board = block("Board", 99, 40, Color::RED).focusable().align_self(Align::End);
        board.show(ui, |ui| answer(ui, "board", &[Copy], heard));
        is_asking.then(|| dialog("Sure?").show(ui, |ui| button("Yes").show(ui)));
        memo(()).show(ui, |ui| answer(ui, "program", &[Undo, Copy, Delete], heard));
    });
    assert_eq!(enabled_in_bar(&mut app), ["Undo", "Copy", "Delete"]);
    choose(&mut app, &["Edit", "Copy"]);
    app.press(command('z'));
    app.get("Board").click();
    choose(&mut app, &["Edit", "Copy"]);
    app.press(command('c'));
    choose(&mut app, &["Edit", "Undo"]);
    app.press(Key::Delete);
    let expected =
        ["program Copy", "program Undo", "board Copy", "board Copy", "program Undo", "program Delete"];
    assert_eq!(app.state().1, expected);
    assert!(app.get("Board").is_focused());

    app.get("Note").click();
    assert_eq!(enabled_in_bar(&mut app), ["Paste"]);
    app.type_text("a");
    choose(&mut app, &["Edit", "Undo"]);
    app.state_mut().2 = true;
    app.press(command('z'));
    assert_eq!((app.state().0.as_str(), app.state().1.len()), ("", expected.len()));
    assert_calm(&mut app);
}

#[test]
fn an_offer_that_is_no_longer_made_lapses() {
    let mut app = window(true, |offers, ui| {
        memo(()).show(ui, |ui| button("Undo").disabled(!ui.can_edit(Undo)).show(ui));
        offers.then(|| ui.offer_edits([Undo]));
    });
    for offers in [true, false, true] {
        *app.state_mut() = offers;
        assert_eq!(app.get("Undo").is_disabled(), !offers);
        assert_final(&mut app);
    }
    assert_calm(&mut app);
}

#[test]
fn a_programs_own_items_keep_their_shortcuts_and_can_fall_back_on_their_own_undo() {
    let mut app = window((String::new(), Vec::new()), |(text, heard), ui| {
        menu_bar().show(ui, |ui| {
            menu("Edit").show(ui, |ui| {
                if menu_item("Undo").shortcut(command('z')).show(ui).clicked() && !ui.edit(Undo) {
                    heard.push("undo");
                }
                heard.extend(menu_item("Copy").shortcut(command('c')).show(ui).clicked().then_some("copy"));
            })
        });
        text_input(text).name("Note").show(ui);
    });
    ['z', 'c'].into_iter().for_each(|letter| app.press(command(letter)));
    app.get("Note").click();
    app.type_text("ab");
    select_end(&mut app, 1);
    app.press(command('c'));
    choose(&mut app, &["Edit", "Undo"]);
    assert_eq!(
        (app.clipboard().as_deref(), app.state()),
        (Some("b"), &(String::new(), vec!["undo", "copy"]))
    );
}

#[test]
fn a_picture_is_copied_and_pasted_and_replaces_text() {
    let mut app = window(None::<Image>, |picture, ui| {
        bar(ui);
        match ui.take_request() {
            Some(Request::Edit(Paste)) => *picture = ui.clipboard().image(),
            Some(Request::Edit(Copy)) => picture.iter().for_each(|picture| ui.clipboard().set_image(picture)),
            _ => {}
        }
        ui.offer_edits([Paste, Copy]);
    });
    let picture = Image::from_fn(3, 2, |_, _| Color::RED);
    app.set_clipboard("text");
    app.set_clipboard_image(&picture);
    choose(&mut app, &["Edit", "Paste"]);
    assert_eq!((app.clipboard(), app.state().as_ref()), (None, Some(&picture)));
    app.set_clipboard("text");
    assert_eq!(app.clipboard_image(), None);
    app.press(command('c'));
    assert_eq!(app.clipboard_image(), Some(picture));
}
