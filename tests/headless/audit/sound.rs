//! The built-in widgets, the gallery, the inspector and the examples that have no tests of their own.

#[path = "../../../examples/embed/panel.rs"]
mod panel;
#[path = "../../../examples/race.rs"]
#[expect(dead_code, reason = "its `main` is not run here")]
mod race;

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};
use tilepane::widgets::{Document, EditorBar};

use crate::gallery::app::{Gallery, PAGES};

#[track_caller]
fn assert_gallery_sound(open: impl Fn(&str) -> Harness<'static, Gallery>) {
    let findings: Vec<_> = PAGES.iter().flat_map(|page| open(page.name).audit()).collect();
    assert!(findings.is_empty(), "{findings:#?}");
}

#[test]
fn the_gallery_in_light() {
    assert_gallery_sound(|page| Gallery::new(page, false).harness());
}

#[test]
fn the_gallery_in_dark() {
    assert_gallery_sound(|page| Gallery::new(page, true).harness());
}

#[test]
fn the_gallery_compact_and_right_to_left() {
    assert_gallery_sound(|page| {
        let mut gallery = Gallery::new(page, false);
        (gallery.themes, gallery.locale) =
            (Some([Theme::light(), Theme::dark()].map(Theme::compact)), Locale::new("ar"));
        gallery.harness().scale(1.25)
    });
}

const OPTIONS: [(u8, &str); 3] = [(1, "One"), (2, "Two"), (3, "Three")];

/// The widgets that open something. The gallery has all the others.
fn openers((code, open, is_mirrored): &mut (Document, &'static str, bool), ui: &mut Ui) {
    column().grow(1).gap(8).right_to_left(*is_mirrored).show(ui, |ui| {
        title_bar().title("Notes").show(ui, |_| ());
        menu_bar().show(ui, |ui| {
            menu("File").show(ui, |ui| {
                menu_item("Save").icon(Icon::Save).shortcut(Mods::COMMAND + Key::Char('s')).show(ui);
                menu_item("Print").disabled(true).show(ui);
                menu_separator().show(ui);
                menu_checkbox(&mut true, "Wrap").show(ui);
                menu("Recent").show(ui, |ui| menu_item("a.txt").show(ui))
            });
            menu("Edit").show(ui, edit_menu_items)
        });
        row().wrap().gap(8).padding(8).align_items(Align::Center).show(ui, |ui| {
            select(&mut 1, OPTIONS).group_by(|_| "Numbers").name("Select").show(ui);
            combo_box(&mut 1, OPTIONS).name("Combo").show(ui);
            date_picker(&mut Some(Date::constant(2026, 9, 15))).name("Date").show(ui);
            color_picker(&mut Color::hex(0x30a46c)).name("Colour").show(ui);
            number_input(&mut 1.5).suffix("kg").name("Weight").show(ui);
            range_slider(&mut (4..=5), 0..=100).name("Range").show(ui);
            field("Size").show(ui, |ui| radio_group(&mut 1, OPTIONS).show(ui));
            tabs(&mut 1, OPTIONS).width(130).show(ui);
            if button("Tell").tooltip("Shows a toast").show(ui).clicked() {
                toast("Saved").action("Undo", ()).show(ui);
            }
        });
        code_editor(code).highlighter(tilepane::widgets::Syntax::named("rust")).name("Code").grow(1).show(ui);
        match *open {
            "palette" => _ = command_palette(&mut true, OPTIONS).show(ui),
            "dialog" => _ = dialog("Delete it?").show(ui, |ui| button("Delete").danger().show(ui)),
            _ => {}
        }
    });
}

#[test]
fn menus_lists_pickers_and_dialogs_while_they_are_open() {
    let looks = [
        (Theme::light(), 1.0, false),
        (Theme::dark(), 1.25, true),
        (Theme::light().compact(), 2.0, true),
        (Theme::dark().compact(), 1.0, false),
    ];
    let mut findings = Vec::new();
    for (theme, scale, is_mirrored) in looks {
        let state = (
            Document::from("// one\nfn one() -> Option<&str> { return done(NONE, \"one\", n.len()) }"),
            "",
            is_mirrored,
        );
        let mut app = Harness::new(state, openers).size(560, 520).theme(theme).scale(scale);
        let mut look = |app: &mut Harness<_>| {
            app.advance(ms(1000));
            findings.extend(app.audit());
            app.press(Key::Escape);
        };
        for opener in ["Edit", "Select", "Show options", "Choose a date", "Colour", "Tell"] {
            app.get(named(opener).nth(0)).click();
            look(&mut app);
        }
        app.get("File").click();
        app.get("Recent").click();
        look(&mut app);
        app.press(Key::Escape);
        app.get("Code").right_click();
        look(&mut app);
        app.state_mut().0.open_bar(EditorBar::Replace);
        app.type_text("n");
        look(&mut app);
        app.get("Code").click();
        app.press(Mods::COMMAND + Key::Char('a'));
        look(&mut app);
        for open in ["palette", "dialog"] {
            app.state_mut().1 = open;
            look(&mut app);
        }
    }
    assert!(findings.is_empty(), "{findings:#?}");
}

fn mail(ui: &mut Ui) -> Response {
    row().gap(8).align_items(Align::Center).show(ui, |ui| {
        label("Sent").muted().show(ui);
        link("Open").show(ui);
        for (index, badge) in
            [badge(1), badge(2).accent(), badge(3).success(), badge(4).warning(), badge(5).danger()]
                .into_iter()
                .enumerate()
        {
            badge.key(index).show(ui);
        }
    })
}

#[test]
fn what_has_just_been_chosen_and_is_still_under_the_pointer() {
    for theme in [Theme::light(), Theme::dark(), Theme::dark().compact()] {
        let mut app = Harness::new((None, None), |(in_list, in_table), ui| {
            column().padding(8).gap(8).align_items(Align::Start).show(ui, |ui| {
                button("Bold").selected(true).show(ui);
                button("Italic").quiet().selected(true).show(ui);
                list(1).name("List").size(380, 50).selection(in_list).show(ui, |ui, _| mail(ui));
                let mails = table(1, [Column::new("Mail").grow(1)]).size(380, 80).selection(in_table);
                mails.name("Table").show(ui, |ui, row| row.cell(ui, mail));
                // Its legend has two lines.
                pie((1..7).map(|part| (format!("Part {part}"), part))).name("Parts").size(300, 200).show(ui)
            });
        })
        .size(400, 460)
        .theme(theme);
        for query in
            [named("Bold"), named("Italic"), role(Role::Option), role(Role::Cell), named("Open").nth(0)]
        {
            app.get(query).click();
            app.advance(ms(1000));
            assert_eq!(app.audit(), []);
        }
    }
}

#[test]
fn the_embedded_panel() {
    for theme in [Theme::light(), Theme::dark()] {
        assert_eq!(Harness::new(panel::Controls::default(), panel::view).theme(theme).audit(), []);
    }
}

#[test]
fn every_page_of_the_inspector() {
    for is_dark in [false, true] {
        let mut app = Harness::new(panel::Controls::default(), panel::view).with_inspector();
        app.set_system_dark(is_dark);
        let point = app.get("Moving").rect().center();
        app.press(Mods::SHIFT + Key::F(12));
        app.click_at(point.x, point.y);
        app.switch_to("Inspector");
        let mut findings = Vec::new();
        for page in (0..).map(|index| role(Role::Radio).within("Page").nth(index)) {
            let Some(mut page) = app.find(page) else { break };
            page.click();
            app.advance(ms(1000));
            findings.push(app.audit());
        }
        assert!(findings.len() >= 3 && findings.concat().is_empty(), "{findings:#?}");
    }
}

#[test]
fn a_selected_button_in_an_accent_of_ones_own() {
    let app = Harness::new((), |(), ui| _ = button("Bold").selected(true).show(ui));
    assert_eq!(app.theme(Theme::dark().with_accent(Color::hex(0xc01020))).audit(), []);
}
