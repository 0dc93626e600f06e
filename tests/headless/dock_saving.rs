//! Saved layouts of the dock, as programs wrote them and as people and tools changed them.
#![cfg(feature = "serde")]

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tilepane::prelude::*;

use Panel::*;

/// Users have files like this one. It must open for ever, so never edit it.
const VERSION_1: &str = include_str!("../fixtures/dock_version_1.json");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Panel {
    Files,
    Editor,
    Preview,
    Console,
}

fn usual() -> DockLayout<Panel> {
    let work = DockLayout::tabs([Editor, Preview]).above(0.7, DockLayout::tabs([Console]));
    let mut layout = DockLayout::tabs([Files]).beside(0.25, work);
    layout.open(Preview);
    layout
}

fn load(text: &str) -> Result<DockLayout<Panel>, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

fn load_nodes(nodes: Value) -> Result<DockLayout<Panel>, String> {
    load(&json!({ "dock_version": 1, "nodes": nodes }).to_string())
}

#[test]
fn version_1_opens_however_it_was_reformatted() {
    let annotated = VERSION_1.replace("\"shown\"", "\"note\": [1], \"shown\"");
    let minified = VERSION_1.replace(char::is_whitespace, "");
    let saved_again = serde_json::to_string(&usual()).unwrap();
    for text in [VERSION_1, &VERSION_1.replace('\n', "\r\n"), &annotated, &minified, &saved_again] {
        assert_eq!(load(text), Ok(usual()));
    }
    assert_eq!(saved_again, minified);
}

#[test]
fn newer_broken_and_absurdly_deep_files_are_refused_with_the_cause() {
    let refusals = [
        (load(r#"{"dock_version": 2, "nodes": {"windows": []}}"#), "version 2, so a newer program saved it"),
        (load(r#"{"nodes": []}"#), "missing field `dock_version`"),
        (load("7"), "expected a dock layout"),
        (load(&VERSION_1[..120]), "EOF while parsing"),
        (load_nodes(json!([{ "grid": {} }])), "unknown variant `grid`"),
        (load_nodes(vec![json!({ "above": {} }); 20_000].into()), "nests more than 32 splits"),
    ];
    for (result, cause) in refusals {
        assert!(result.as_ref().is_err_and(|error| error.contains(cause)), "{result:?} lacks {cause:?}");
    }
}

#[test]
fn a_damaged_layout_is_mended_without_losing_a_panel() {
    let tabs = |panels: &[&str], shown: i64| json!({ "tabs": { "panels": panels, "shown": shown } });
    let split = |share: Value| json!({ "beside": { "share": share } });
    let pair = DockLayout::tabs([Files]).beside(0.5, DockLayout::tabs([Editor]));
    for share in [json!(25), json!(-0.1), json!(null), json!(1e300)] {
        let nodes = json!([split(share), tabs(&["Files"], 9), tabs(&["Editor", "Files"], -1)]);
        assert_eq!(load_nodes(nodes), Ok(pair.clone()));
    }
    let empty_group = json!([split(json!(0.2)), tabs(&[], 0), tabs(&["Files", "Editor"], 0)]);
    let part_missing = json!([split(json!(0.2)), tabs(&["Files", "Editor"], 0)]);
    let split_missing = json!([tabs(&["Files"], 0), tabs(&["Editor"], 0)]);
    for nodes in [empty_group, part_missing, split_missing] {
        assert_eq!(load_nodes(nodes), Ok(DockLayout::tabs([Files, Editor])));
    }
}

#[test]
fn panels_that_the_program_no_longer_has_go_and_new_ones_join() {
    let mut layout = load(&VERSION_1.replace("Editor", "Minimap").replace("Console", "Chat")).unwrap();
    assert_eq!(layout.groups(), [[Files], [Preview]]);
    layout.add_missing(&usual());
    assert_eq!(layout.groups(), [[Files, Console], [Preview, Editor]]);
    assert!(layout.is_shown(&Files) && layout.is_shown(&Preview));
}

#[test]
fn the_deepest_layout_that_a_user_can_make_opens_again() {
    let mut layout = DockLayout::tabs([0]);
    (1..50).for_each(|panel| layout.place(panel, DockPlace::Beside(panel - 1, Side::Below)));
    let loaded: DockLayout<u32> = serde_json::from_str(&serde_json::to_string(&layout).unwrap()).unwrap();
    assert!(loaded == layout && loaded.panels().count() == 50);
}
