//! Saved states of a table's columns, as programs wrote them and as people and tools changed them.
#![cfg(feature = "serde")]

use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::columns::titles;
use crate::support::{assert_calm, bounds};

/// Users have files like this one. It must open for ever, so never edit it.
const VERSION_1: &str = include_str!("../../fixtures/table_state_version_1.json");

fn load(text: &str) -> Result<TableState, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

/// The titles are the ids in capitals. It counts the times that the program sorts.
fn files(ids: &'static [&str], state: TableState) -> Harness<'static, (TableState, Sort, u32)> {
    Harness::new((state, Sort::ascending(0), 0), move |(state, sort, sorts), ui| {
        *sorts += u32::from(sort.take_change());
        let columns =
            ids.iter().map(|id| Column::new(id.to_uppercase()).id(id).grow(u32::from(*id == "path")));
        table(1, columns).column_state(state).sort(sort).grow(1).show(ui, |_, _| ());
    })
    .size(600, 200)
}

#[test]
fn version_1_opens_however_it_was_reformatted() {
    let minified = VERSION_1.replace(char::is_whitespace, "");
    let annotated = VERSION_1.replace("\"pin\"", "\"note\": [1], \"pin\"");
    let terse = minified.replace(",\"table_width\":null", "").replace("180.0", "180");
    for text in [VERSION_1, &VERSION_1.replace('\n', "\r\n"), &annotated, &terse] {
        let saved = serde_json::to_string(&load(text).unwrap()).unwrap();
        assert_eq!(saved.replace(",\"resized_at\":null", ""), minified);
    }
    let mut app = files(&["size", "owner", "path", "kind", "name"], load(VERSION_1).unwrap());
    assert_eq!((titles(&mut app), app.state().1), ("NAMEKINDPATHSIZE".into(), Sort::descending(0)));
    assert_eq!(["NAME", "PATH"].map(|title| bounds(&mut app, title)[2]), [180.0, 150.0]);
    assert!(app.state().2 == 2 && !app.state_mut().0.take_change());
    assert_calm(&mut app);
}

#[test]
fn what_the_user_did_comes_back_in_the_next_run() {
    const IDS: &[&str] = &["path", "name", "kind", "size"];
    let mut app = files(IDS, TableState::default());
    app.get("SIZE").drag_to("NAME");
    app.get("Width of NAME").drag_by(-25, 0);
    app.get("KIND").click();
    let saved = serde_json::to_string(&app.state().0).unwrap();
    let mut next = files(IDS, load(&saved).unwrap());
    for title in ["PATH", "NAME", "KIND", "SIZE"] {
        assert_eq!(bounds(&mut next, title), bounds(&mut app, title), "{title}");
    }
    assert_eq!(next.state().1, Sort::ascending(2));

    app.get("Width of PATH").drag_by(-20, 0);
    let mut next = files(IDS, load(&serde_json::to_string(&app.state().0).unwrap()).unwrap());
    next.resize(520, 200);
    assert_eq!(next.get("KIND").rect().max.x, 519.0, "a resized column still gives way");
}

#[test]
fn columns_that_have_gone_are_remembered_and_new_ones_join_their_neighbours() {
    let mut app = files(&["path", "date", "name", "kind"], load(VERSION_1).unwrap());
    assert_eq!((titles(&mut app), app.state().1), ("NAMEKINDPATHDATE".into(), Sort::ascending(0)));
    assert_eq!(app.state().0, load(VERSION_1).unwrap());
}

#[test]
fn newer_and_damaged_files_are_refused_with_the_cause() {
    let refusals = [
        (r#"{"column_state_version": 2, "columns": {}}"#, "version 2, so a newer program saved it"),
        (r#"{"columns": [], "order": []}"#, "missing field `column_state_version`"),
        ("7", "expected a table's state"),
        (&VERSION_1[..120], "EOF while parsing"),
        (&VERSION_1.replace("\"end\"", "\"top\""), "unknown variant `top`"),
        (&VERSION_1.replace("64.0", "-64"), "the column \"size\" a width of -64"),
        (&VERSION_1.replace("64.0", "1e300"), "number out of range"),
        (&VERSION_1.replace("\"id\": \"owner\"", "\"id\": \"name\""), "the column \"name\" twice"),
    ];
    for (text, cause) in refusals {
        let result = load(text);
        assert!(result.as_ref().is_err_and(|error| error.contains(cause)), "{result:?} lacks {cause:?}");
    }
}
