//! What a program reads and sets, and text that changes under the selection.

use super::*;
use crate::support::{assert_calm, assert_fresh};

#[test]
fn a_program_selects_reads_and_clears() {
    let mut app = window((String::new(), false), |(quote, has_any), ui| {
        let text = column().selectable().show(ui, |ui| {
            memo(()).show(ui, |ui| ["a", "b"].into_iter().for_each(|text| _ = label(text).show(ui)))
        });
        button("All").show(ui).clicked().then(|| ui.select_all_text(&text));
        button("None").show(ui).clicked().then(|| ui.clear_text_selection());
        button("Quote").show(ui).clicked().then(|| ui.request_selected_text());
        if let Some(text) = ui.take_selected_text() {
            quote.push_str(&text);
        }
        *has_any = ui.has_selected_text();
    });
    for name in ["All", "Quote"] {
        app.get(name).click();
    }
    assert_eq!(*app.state(), ("a\nb".into(), true));
    assert_fresh(&mut app);
    app.get("None").click();
    assert!(!app.state().1);
    drag_over(&mut app, "b", "b");
    app.get("Quote").click();
    assert_eq!(*app.state(), ("a\nbb".into(), true));
}

#[test]
fn a_program_follows_the_selected_text_of_rows_that_are_not_built() {
    let mut app = window(String::new(), |seen, ui| {
        if ui.text_selection_changed() {
            ui.request_selected_text();
        }
        if let Some(text) = ui.take_selected_text() {
            *seen = text;
        }
        memo(()).show(ui, |ui| {
            list(500).selectable().name("Rows").grow(1).show(ui, |ui, index| label(index).show(ui))
        });
    });
    app.get("Rows").select_all_text();
    assert_eq!(app.state().lines().count(), 500);
    app.clear_text_selection();
    assert_eq!(app.state(), "");
    assert_calm(&mut app);
}

fn messages(texts: &[&str]) -> Harness<'static, Vec<(usize, String)>> {
    window(
        texts.iter().map(|text| text.to_string()).enumerate().collect(),
        |texts: &mut Vec<(usize, String)>, ui| {
            column()
                .selectable()
                .show(ui, |ui| texts.iter().for_each(|(id, text)| _ = label(text).key(id).show(ui)));
        },
    )
}

#[test]
fn the_ends_stay_with_their_characters() {
    let mut app = messages(&["9 left", "A reply"]);
    drag_over(&mut app, "9 left", "A reply");
    for (texts, selected) in [
        (["10 left", "A reply that grows"], "10 left\nA reply"),
        (["10 left", "Ä new reply that grows"], "10 left\nÄ new reply"),
        (["é", ""], "é\n"),
    ] {
        app.state_mut().iter_mut().zip(texts).for_each(|(old, new)| old.1 = new.into());
        assert_eq!(app.selected_text(), selected);
        assert_fresh(&mut app);
    }
}

#[test]
fn texts_come_go_and_change_places_under_it() {
    let mut app = messages(&["a", "b", "c", "d", "e"]);
    drag_over(&mut app, "b", "d");
    let mut check = |change: fn(&mut Vec<(usize, String)>), selected: &str| {
        change(app.state_mut());
        assert_eq!(app.selected_text(), selected);
        assert_fresh(&mut app);
    };
    check(|texts| texts.insert(2, (9, "new".into())), "b\nnew\nc\nd");
    check(|texts| texts.swap(0, 3), "b\nnew\na\nd");
    check(|texts| _ = texts.remove(1), "new\na\nd");
    check(|texts| _ = texts.remove(3), "new\na");
    check(Vec::clear, "");
}
