//! The compact density, beside the usual one.

use tilepane::prelude::*;
use tilepane::testing::{Snapshot, role};

use crate::gallery::app::{Gallery, PAGES};
use crate::support::{assert_calm, window};

fn densities() -> [Theme; 2] {
    [Theme::light(), Theme::light().compact()]
}

const OPTIONS: [(u8, &str); 2] = [(1, "One"), (2, "Two")];

type Control = fn(&mut Ui) -> Response;

const ONE_LINE: [(&str, Control); 13] = [
    ("button", |ui| button("Save").show(ui)),
    ("button with an icon", |ui| button("Save").icon(Icon::Save).show(ui)),
    ("icon button", |ui| button("").icon(Icon::Save).show(ui)),
    ("text input", |ui| text_input(&mut String::from("Text")).show(ui)),
    ("number input", |ui| number_input(&mut 1.5).suffix("kg").show(ui)),
    ("select", |ui| select(&mut 1, OPTIONS).show(ui)),
    ("select of icons", |ui| select(&mut 1, OPTIONS).show_custom(ui, |ui, _| icon(Icon::List).show(ui))),
    ("combo box", |ui| combo_box(&mut 1, OPTIONS).show(ui)),
    ("segments", |ui| segmented(&mut 1, OPTIONS).show(ui)),
    ("segments of icons", |ui| segmented(&mut 1, OPTIONS).show_custom(ui, |ui, _| icon(Icon::List).show(ui))),
    ("date picker", |ui| date_picker(&mut Some(Date::constant(2026, 9, 15))).show(ui)),
    ("colour picker", |ui| color_picker(&mut Color::hex(0x30a46c)).show(ui)),
    ("section", |ui| collapsible("More").show(ui, |_| ())),
];

#[test]
fn controls_of_one_line_are_equally_high() {
    for theme in densities() {
        let mut app = window((), |(), ui| {
            for (name, control) in ONE_LINE {
                column().key(name).name(format_args!("Around the {name}")).shrink(0).show(ui, control);
            }
        })
        .theme(theme.clone());
        let height = |(name, _)| (name, app.get(format!("Around the {name}")).rect().height());
        assert_eq!(ONE_LINE.map(height), ONE_LINE.map(|(name, _)| (name, theme.size.control)));
    }
}

#[test]
fn a_thumb_of_any_size_stays_under_the_pointer() {
    for theme in densities() {
        let thumb = theme.size.mark;
        let app =
            window(0, |value, ui| _ = slider(value, 0..=100).width(100.0 + thumb).name("Level").show(ui));
        let mut app = app.theme(theme);
        let track = app.get("Level").rect();
        for value in [90, 10, 100] {
            app.click_at(track.min.x + thumb / 2.0 + value as f32, track.center().y);
            assert_eq!(*app.state(), value);
        }
    }
}

#[test]
fn a_docks_panels_start_where_its_tabs_end() {
    for theme in densities() {
        let height = theme.size.control + 4.0;
        let app = window(DockLayout::tabs(["Files"]), |layout, ui| {
            dock(layout, |panel| *panel).show(ui, |_, _| ());
        });
        let mut app = app.theme(theme);
        let [tab, panel] = [Role::Tab, Role::TabPanel].map(|it| app.get(role(it)).rect());
        assert_eq!([tab.height(), tab.max.y], [height, panel.min.y]);
    }
}

#[test]
fn every_page_of_the_gallery_is_calm_when_compact() {
    for page in PAGES {
        let mut gallery = Gallery::new(page.name, true);
        gallery.themes = Some([Theme::light(), Theme::dark()].map(Theme::compact));
        assert_calm(&mut gallery.harness());
    }
}

#[test]
fn snapshots() {
    let mut app = window((), |(), ui| {
        let theme = Theme::clone(&ui.theme()).with_accent(Color::hex(0x0f766e)).compact();
        themed(theme).grow(1).padding(8).gap(8).show(ui, |ui| {
            row().wrap().gap(6).align_items(Align::Center).show(ui, |ui| {
                for (name, control) in ONE_LINE {
                    ui.keyed(name, control);
                }
                checkbox(&mut true, "Check").show(ui);
                switch(&mut true, "Switch").show(ui);
                radio_group(&mut 1, OPTIONS).horizontal().show(ui);
                slider(&mut 4, 0..=10).show(ui);
                badge("New").accent().show(ui);
            });
            row().gap(16).align_items(Align::Start).show(ui, |ui| {
                calendar(&mut Date::constant(2020, 9, 15)).show(ui);
                tabs(&mut 1, OPTIONS).grow(1).show(ui)
            })
        });
    })
    .size(560, 360);
    app.snapshot(Snapshot::matrix("widgets/compact"));
}

#[test]
fn snapshots_of_overlays() {
    for name in ["menu", "select", "palette", "dialog"] {
        let mut app = window(
            (tilepane::widgets::Document::from("One and two"), true),
            move |(document, is_open), ui| {
                let theme = Theme::clone(&ui.theme()).with_accent(Color::hex(0x8e4ec6)).compact();
                themed(theme).grow(1).padding(8).gap(8).show(ui, |ui| {
                    row().gap(6).show(ui, |ui| {
                        menu("menu").show(ui, |ui| {
                            menu_item("Save").icon(Icon::Save).show(ui);
                            menu_separator().show(ui);
                            menu_item("Quit").show(ui)
                        });
                        select(&mut 1, OPTIONS).group_by(|_| "Numbers").name("select").show(ui)
                    });
                    code_editor(document).grow(1).show(ui);
                    if name == "palette" {
                        command_palette(is_open, OPTIONS).icons(|_| Some(Icon::Hash)).width(300).show(ui);
                    } else if name == "dialog" {
                        dialog("Delete it?").width(260).show(ui, |ui| button("Delete").danger().show(ui));
                    }
                });
            },
        )
        .size(480, 200);
        match name {
            "menu" => app.state_mut().0.open_bar(tilepane::widgets::EditorBar::Replace),
            "palette" => app.type_text("o"),
            _ => {}
        }
        if ["menu", "select"].contains(&name) {
            app.get(name).click();
        }
        app.snapshot(Snapshot::matrix(format!("widgets/compact_{name}")));
    }
}
