//! The dock, as its user works it.

mod lending;

use tilepane::prelude::*;
use tilepane::testing::{Harness, Query, Snapshot};

use crate::drag_and_drop::lift;
use crate::support::{assert_fresh, seeds};

struct Workspace {
    layout: DockLayout<&'static str>,
    text: String,
    changes: u32,
    right_to_left: bool,
}

fn workspace() -> Harness<'static, Workspace> {
    let layout = DockLayout::tabs(["Files"]).beside(0.3, DockLayout::tabs(["Editor", "Preview", "Log"]));
    let state = Workspace { layout, text: String::new(), changes: 0, right_to_left: false };
    let view = |state: &mut Workspace, ui: &mut Ui| {
        let panels = dock(&mut state.layout, |panel| *panel).closable(|panel| *panel != "Editor");
        let response = panels.right_to_left(state.right_to_left).show(ui, |ui, panel| match *panel {
            "Editor" => text_input(&mut state.text).name("Text").margin(12).show(ui),
            "Files" => scroll().grow(1).padding(12).show(ui, |ui| {
                (0..40).for_each(|n| _ = label(format_args!("File {n}")).show(ui));
            }),
            other => label(format_args!("In {other}")).padding(12).show(ui),
        });
        state.changes += u32::from(response.changed());
    };
    Harness::new(state, view).size(601, 300)
}

fn tab(name: &str) -> Query {
    named(name).role(Role::Tab)
}

fn panel(name: &str) -> Query {
    named(name).role(Role::TabPanel)
}

fn groups(app: &Harness<Workspace>) -> String {
    app.state().layout.groups().iter().map(|group| group.join(" ")).collect::<Vec<_>>().join(" | ")
}

fn drop_at(app: &mut Harness<Workspace>, name: &str, x: f32, y: f32) -> [f32; 4] {
    lift(app, tab(name), x, y);
    assert_fresh(app);
    app.pointer_up();
    let rect = app.get(panel(name)).rect();
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
}

#[test]
fn tabs_are_dragged_along_a_strip_and_into_another_group() {
    let mut app = workspace();
    app.get(tab("Editor")).drag_to(tab("Log"));
    assert_eq!(groups(&app), "Files | Preview Log Editor");
    app.get(tab("Log")).drag_to(tab("Files"));
    assert_eq!(groups(&app), "Log Files | Preview Editor");
    app.get(tab("Preview")).drag_to(panel("Log"));
    app.get(tab("Editor")).drag_to(panel("Preview"));
    assert_eq!((groups(&app), app.state().changes), ("Log Files Preview Editor".into(), 4));
    assert!(app.get(tab("Editor")).is_focused() && app.get(tab("Editor")).is_selected());
    app.assert_all_named();
    assert_fresh(&mut app);
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn a_tab_splits_a_panel_at_its_edge_and_the_dock_at_its_rim() {
    let mut app = workspace();
    assert_eq!(drop_at(&mut app, "Preview", 560.0, 160.0), [392.0, 36.0, 601.0, 300.0]);
    assert_eq!(drop_at(&mut app, "Log", 280.0, 295.0), [0.0, 256.0, 601.0, 300.0]);
    assert_eq!(groups(&app), "Files | Editor | Preview | Log");

    let mut app = workspace();
    app.state_mut().right_to_left = true;
    assert_eq!(drop_at(&mut app, "Preview", 40.0, 160.0), [0.0, 36.0, 209.0, 300.0]);
}

#[test]
fn a_panel_keeps_its_scroll_caret_and_undo_when_moved_and_hidden() {
    let mut app = workspace();
    app.get("File 1").hover();
    app.scroll_by(0, 100);
    let scrolled = app.get("File 8").rect().min.y;
    app.get("Text").click();
    app.type_text("hello");
    app.press(Key::Left);

    app.get(tab("Editor")).drag_to(panel("Files"));
    assert!(app.find("File 8").is_none());
    assert_eq!(app.get("Text").selection(), Some(4..4));
    app.get(tab("Files")).drag_to(panel("Preview"));
    assert_eq!(app.get("File 8").rect().min.y, scrolled);
    app.get("Text").click();
    app.press(Mods::COMMAND + Key::Char('z'));
    assert_eq!(app.state().text, "");
    assert_fresh(&mut app);
}

#[test]
fn a_virtual_list_keeps_its_place_behind_another_tab() {
    let mut app = Harness::new(DockLayout::tabs(["Rows", "Other"]), |layout, ui| {
        dock(layout, |panel| *panel).show(ui, |ui, panel| {
            list(100_000).grow(1).show(ui, |ui, index| label(format_args!("{panel} {index}")).show(ui))
        });
    });
    app.get("Rows 1").hover();
    app.scroll_by(0, 50_000);
    app.get(tab("Rows")).click();
    let before = app.image();
    app.get(tab("Other")).click();
    assert_fresh(&mut app);
    app.get(tab("Rows")).click();
    assert!(app.image() == before && app.warnings().is_empty());
}

#[test]
fn the_keyboard_shows_moves_splits_resizes_and_closes() {
    let mut app = workspace();
    (0..4).for_each(|_| app.press(Key::Tab));
    assert!(app.get(tab("Editor")).is_focused());
    app.press(Key::Delete);
    app.press(Key::Right);
    let steps = [
        (Mods::ALT + Key::Right, "Files | Editor Log Preview"),
        (Mods::ALT + Key::Up, "Files Preview | Editor Log"),
        (Mods::ALT + Mods::SHIFT + Key::Down, "Files | Preview | Editor Log"),
        (Mods::ALT + Mods::SHIFT + Key::Right, "Files | Editor Log | Preview"),
    ];
    for (chord, expected) in steps {
        app.press(chord);
        assert_eq!(groups(&app), expected);
        assert!(app.get(tab("Preview")).is_focused());
    }
    assert!(app.find("Moved to tab 1 of 1, in group 3 of 3").is_some());
    app.press(Key::Delete);
    assert!(groups(&app) == "Files | Editor Log" && app.get(tab("Log")).is_focused());
    app.press(Mods::SHIFT + Key::Tab);
    app.press(Key::Home);
    assert_eq!(app.get(panel("Files")).rect().width(), 120.0);
}

#[test]
fn splits_are_dragged_and_tabs_closed_with_the_pointer() {
    let mut app = workspace();
    app.get("Resize Files").drag_by(60, 0);
    assert_eq!(app.get(panel("Files")).rect().width(), 240.0);
    app.get("Close Log").click();
    app.get("Close Files").click();
    assert_eq!((groups(&app), app.state().changes), ("Editor Preview".into(), 3));
    assert!(app.find("Close Editor").is_none());
}

#[test]
fn closing_can_wait_for_the_program() {
    let mut app = Harness::new((DockLayout::tabs(["Draft"]), None), |(layout, closing), ui| {
        dock(layout, |panel| *panel).closable(|_| true).ask_to_close(closing).show(ui, |_, _| ());
    });
    app.get("Close Draft").click();
    assert!(app.state().0.contains(&"Draft") && app.state().1 == Some("Draft"));
    app.state_mut().0.close(&"Draft");
    assert!(app.find(tab("Draft")).is_none());
}

#[test]
fn a_panel_that_the_program_closes_mid_drag_stays_closed_and_no_size_is_too_small() {
    let mut app = workspace();
    lift(&mut app, tab("Log"), 90.0, 160.0);
    app.state_mut().layout.close(&"Log");
    app.pointer_up();
    let before = app.state().layout.clone();
    for size in [0, 1, 50, 600] {
        app.resize(size, size);
    }
    assert!(groups(&app) == "Files | Editor Preview" && app.state().layout == before);
    assert_eq!(app.warnings(), [""; 0]);
}

#[test]
fn no_series_of_moves_loses_or_repeats_a_panel() {
    for seed in seeds("DOCK_SEEDS", 20) {
        let (mut rng, mut layout) = (fastrand::Rng::with_seed(seed), DockLayout::tabs(0..6));
        for _ in 0..100 {
            let (panel, other) = (rng.u8(..6), rng.u8(..7));
            let side = [Side::Left, Side::Right, Side::Above, Side::Below][rng.usize(..4)];
            let place = match rng.u8(..5) {
                0 => DockPlace::With(other),
                1 => DockPlace::Before(other),
                2 => DockPlace::After(other),
                3 => DockPlace::Beside(other, side),
                _ => DockPlace::Edge(side),
            };
            layout.place(panel, place);
            assert!(layout.is_shown(&panel) && layout.panels().count() == 6);
            assert!((0..6).all(|panel| layout.contains(&panel)));
        }
    }
}

#[test]
fn snapshots() {
    let mut app = workspace().size(480, 200);
    lift(&mut app, tab("Preview"), 380.0, 170.0);
    app.snapshot(Snapshot::matrix("widgets/dock"));
}
