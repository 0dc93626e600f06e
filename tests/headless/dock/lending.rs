//! Panels that get the whole state, and tabs that are hidden.

use std::collections::BTreeMap;

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};

use super::{panel, tab};
use crate::drag_and_drop::lift;
use crate::support::{assert_calm, assert_final};

struct Notes {
    layout: DockLayout<u32>,
    texts: BTreeMap<u32, String>,
    hides: bool,
    changes: u32,
}

impl Notes {
    fn view(&mut self, ui: &mut Ui) {
        let response = dock_in(self, |notes| &mut notes.layout, |notes, id| notes.texts[id].clone())
            .closable(|notes, id| notes.texts[id] != "One")
            .hide_lone_tab(|notes, _| notes.hides)
            .on_close(Self::delete)
            .show(ui, |ui, notes, id| notes.panel(ui, *id));
        self.changes += u32::from(response.changed());
    }

    fn delete(&mut self, id: u32) {
        self.layout.close(&id);
        self.texts.remove(&id);
    }

    fn panel(&mut self, ui: &mut Ui, id: u32) {
        text_input(self.texts.get_mut(&id).unwrap()).name(format_args!("Text {id}")).margin(12).show(ui);
        if button(format_args!("Add beside {id}")).margin_x(12).show(ui).clicked() {
            self.texts.insert(3, "Three".into());
            self.layout.place(3, DockPlace::With(id));
        }
        if button(format_args!("Delete 2 from {id}")).margin(12).show(ui).clicked() {
            self.delete(2);
        }
    }
}

fn notes(hides: bool) -> Harness<'static, Notes> {
    let layout = DockLayout::tabs([1]).beside(0.5, DockLayout::tabs([2]));
    let texts = [(1, "One".into()), (2, "Two".into())].into();
    Harness::new(Notes { layout, texts, hides, changes: 0 }, Notes::view).size(501, 220)
}

#[test]
fn a_panel_changes_titles_and_opens_and_closes_panels() {
    let mut app = notes(false);
    app.get("Text 2").click();
    app.type_text("!");
    app.get(tab("Two!"));
    app.get("Resize One").drag_by(-50, 0);
    let resizes = app.state().changes;
    app.get("Add beside 2").click();
    assert!(app.get(tab("Three")).is_selected() && app.get(panel("One")).rect().width() == 200.0);
    app.get("Close Three").click();
    assert_eq!((app.state().texts.len(), app.state().changes - resizes), (2, 2));
    assert_final(&mut app);
    assert_calm(&mut app);
}

#[test]
fn a_panel_that_has_been_closed_is_not_shown_again() {
    for closer in [1, 2] {
        let mut app = notes(false);
        app.get(format!("Delete 2 from {closer}")).click();
        assert_eq!(app.get(panel("One")).rect().width(), 501.0);
        assert!(app.dump().contains(" focused"), "{}", app.dump());
        assert_calm(&mut app);
    }
}

#[test]
fn a_lone_tab_is_hidden_until_another_joins_it() {
    let mut app = notes(true);
    assert!(app.find(tab("One")).is_none() && app.get(panel("One")).rect().min.y == 0.0);
    app.get("Text 2").click();
    app.press(Key::Home);
    app.get("Add beside 2").click();
    app.get(tab("Two")).click();
    assert_eq!((app.get(panel("Two")).rect().min.y, app.get("Text 2").selection()), (36.0, Some(0..0)));
    lift(&mut app, tab("Three"), 125.0, 30.0);
    assert_calm(&mut app);
    app.pointer_up();
    assert_eq!(app.state().layout.groups(), [[3], [1], [2]], "where the strip would be is part of the panel");
    assert!(app.get("Move Three").is_focused());
    app.assert_all_named();
    assert_calm(&mut app);
}

#[test]
fn a_grip_moves_and_closes_a_panel_that_has_no_tab() {
    let mut app = notes(true);
    app.get("Move Two").drag_to(panel("One"));
    assert_eq!(app.state().layout.groups(), [[1, 2]]);
    app.press(Mods::ALT + Mods::SHIFT + Key::Left);
    assert_eq!(app.state().layout.groups(), [[2], [1]]);
    app.press(Key::Delete);
    assert_eq!(app.state().layout.groups(), [[1]]);
    assert!(app.get("Move One").is_focused());
    assert_calm(&mut app);
}

#[test]
fn snapshots() {
    let mut app = notes(true);
    app.get("Add beside 2").click();
    app.get("Move One").hover();
    app.snapshot(Snapshot::matrix("widgets/dock_lone_tab"));
}
