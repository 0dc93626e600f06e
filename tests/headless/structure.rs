//! Tabs, collapsible sections and splitters.

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};
use tilepane::{Action, Request};

use crate::support::{assert_fresh, bounds, window};

#[test]
fn tabs_are_one_stop_in_which_the_arrows_choose() {
    let mut app = window((1, 0), |(page, changes), ui| {
        *changes += u32::from(tabs(page, [(0, "One"), (1, "Two"), (2, "Three")]).show(ui).changed());
        button("After").show(ui);
    });
    app.press(Key::Tab);
    assert!(app.get("Two").is_focused() && app.get("Two").is_selected());
    for (key, page) in [(Key::Right, 2), (Key::Right, 0), (Key::Left, 2), (Key::Home, 0), (Key::End, 2)] {
        app.press(key);
        assert_eq!(app.state().0, page);
    }
    assert!(app.get("Three").is_focused());
    app.get("One").click();
    app.get("One").click();
    assert_eq!(*app.state(), (0, 6));
    app.press(Key::Tab);
    assert!(app.get("After").is_focused());
    app.assert_all_named();
    assert_fresh(&mut app);
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn tabs_leave_an_unknown_value_alone_and_may_be_none() {
    let mut app = window(9, |page, ui| {
        tabs(page, [(0, ""); 0]).show(ui);
        tabs(page, [(0, "One"), (1, "Two")]).right_to_left(true).show(ui);
    });
    app.press(Key::Tab);
    assert!(app.get("One").is_focused() && *app.state() == 9);
    app.press(Key::Left);
    assert_eq!(*app.state(), 1);
}

#[test]
fn too_many_tabs_scroll_and_keep_the_selected_one_in_view() {
    for right_to_left in [false, true] {
        let mut app = window(20, move |page, ui| {
            tabs(page, (0..30).map(|n| (n, format!("Tab {n}")))).right_to_left(right_to_left).show(ui);
        });
        app.get("Tab 20").hover();
        *app.state_mut() = 3;
        app.get("Tab 3").hover();
        let start = bounds(&mut app, "Tab 3")[0];
        app.scroll_by(0, 50);
        assert_eq!(bounds(&mut app, "Tab 3")[0], start + if right_to_left { 50.0 } else { -50.0 });
        app.get(if right_to_left { "Scroll left" } else { "Scroll right" }).click();
        app.advance(ms(300));
        app.get("Tab 9").click();
        assert_eq!(*app.state(), 9);
        assert_fresh(&mut app);
        app.resize(3000, 60);
        assert!(app.find("Scroll left").is_none() && app.warnings().is_empty());
    }
}

#[test]
fn a_tab_panel_is_built_when_first_shown_and_skipped_while_hidden() {
    let mut app = window((0, 0), |(page, builds), ui| {
        tabs(page, [(0, "One"), (1, "Two")]).show(ui);
        tab_panel(*page == 1).show(ui, |ui| {
            *builds += 1;
            let mut clicks = ui.state::<u32>();
            *clicks += u32::from(button(format_args!("Clicked {}", *clicks)).show(ui).clicked());
        });
    });
    assert_eq!(app.state().1, 0);
    app.get("Two").click();
    app.get("Clicked 0").click();
    app.get("One").click();
    let builds = app.state().1;
    app.get("One").click();
    assert_eq!(app.state().1, builds);
    app.get("Two").click();
    assert!(app.find("Clicked 1").is_some());
}

#[test]
fn a_collapsible_remembers_or_follows_a_bool() {
    let mut app = window(true, |open, ui| {
        collapsible("Own").show(ui, |ui| label("Mine").show(ui));
        collapsible("Bound").open(open).show(ui, |ui| label("Yours").show(ui));
    });
    assert!(app.find("Mine").is_none() && app.get("Bound").is_expanded());
    app.get("Own").click();
    app.press(Key::Tab);
    app.press(Key::Enter);
    assert!(app.find("Mine").is_some() && app.find("Yours").is_none() && !*app.state());
    *app.state_mut() = true;
    assert!(app.find("Yours").is_some());
    app.advance(ms(200));
    app.assert_all_named();
    assert_fresh(&mut app);
    assert!(app.is_asleep() && app.warnings().is_empty());
}

fn split(vertical: bool, right_to_left: bool) -> Harness<'static, f32> {
    let view = move |share: &mut f32, ui: &mut Ui| {
        let panes =
            splitter().share(share).default_share(0.25).min_sizes(40, 100).right_to_left(right_to_left);
        panes.when(vertical, |panes| panes.vertical()).grow(1).show(ui, |ui, pane| {
            scroll().name(format_args!("{pane:?}")).grow(1).show(ui, |ui| label("Long\n".repeat(40)).show(ui))
        });
    };
    window(0.5, view).size(401, 401)
}

#[test]
fn a_splitter_is_dragged_between_its_limits_and_reset() {
    for (vertical, right_to_left, way) in
        [(false, false, Vec2::X), (true, false, Vec2::Y), (false, true, -Vec2::X)]
    {
        let mut app = split(vertical, right_to_left);
        let first = |app: &mut Harness<f32>| app.get("First").rect().size().dot(way.abs()).round();
        let start = app.get("Resize").rect().center();
        app.get("Resize").hover();
        app.pointer_down();
        for (distance, size) in [(2.0, 202.0), (190.0, 300.0), (-190.0, 40.0), (-40.0, 160.0)] {
            app.move_pointer((start + way * distance).x, (start + way * distance).y);
            assert_eq!(first(&mut app), size);
        }
        app.pointer_up();
        assert_eq!(app.get("Resize").value(), "40%");
        app.get("Resize").double_click();
        assert_eq!((*app.state(), first(&mut app)), (0.25, 100.0));
        assert_fresh(&mut app);
    }
}

#[test]
fn a_splitter_answers_keys_and_screen_readers() {
    let mut app = split(false, false);
    app.get("Resize").assist(Action::Focus);
    for (key, value) in [(Key::Right, "52%"), (Key::End, "75%"), (Key::Home, "10%"), (Key::Enter, "25%")] {
        app.press(key);
        assert_eq!(app.get("Resize").value(), value);
    }
    app.get("Resize").assist(Action::Request(Request::SetNumber(60.0)));
    app.get("Resize").assist(Action::Request(Request::Decrement));
    assert_eq!(app.get("Resize").value(), "58%");
    app.assert_all_named();
}

#[test]
fn a_splitter_leaves_an_impossible_share_alone_and_resizes_without_the_view() {
    let mut app = split(false, false);
    for (share, width) in [(f32::NAN, 100.0), (7.0, 300.0), (-1.0, 40.0)] {
        *app.state_mut() = share;
        assert_eq!(app.get("First").rect().width().round(), width);
        assert_eq!(app.state().to_bits(), share.to_bits());
    }
    app.resize(0, 0);
    assert_eq!(app.stats().view_runs, 0);
    assert!(app.warnings().is_empty());
}

#[test]
fn snapshots() {
    let mut app = Harness::new((), |(), ui| {
        column().name("Sheet").width(380).padding(12).gap(12).show(ui, |ui| {
            tabs(&mut 0, [(0, "Focused"), (1, "Hovered"), (2, "At rest")]).show(ui);
            let long = "A title that is much too long for any tab";
            tabs(&mut 1, [(0, "First"), (1, "Second"), (2, long), (3, "Last")]).show(ui);
            tabs(&mut 0, [(0, "Disabled"), (1, "Too")]).disabled(true).show(ui);
            splitter().height(104).show(ui, |ui, pane| match pane {
                Pane::First => {
                    collapsible("Open").initially_open().show(ui, |ui| label("Content").show(ui));
                    collapsible(long).show(ui, |_| ())
                }
                Pane::Second => collapsible("Disabled").disabled(true).show(ui, |_| ()),
            });
        });
    });
    app.press(Key::Tab);
    app.get("Hovered").hover();
    app.get("Sheet").snapshot(Snapshot::matrix("widgets/structure"));
}

#[test]
fn show_with_passes_a_value_out_of_any_container_that_ran_its_content() {
    let app = window([None; 6], |values, ui| {
        let opener = button("Open").show(ui);
        *values = [
            menu_bar().show_with(ui, |ui| menu("File").show_with(ui, |_| 1)),
            menu("Edit").disabled(true).show_with(ui, |_| 2),
            collapsible("Open section").initially_open().show_with(ui, |_| 3),
            collapsible("Closed section").show_with(ui, |_| 4),
            popover(&opener).show_with(ui, |_| 5),
            Some(tilepane::prelude::window("Other").show_with(ui, |_| 6)),
        ];
    });
    assert_eq!(*app.state(), [Some(1), None, Some(3), None, None, Some(6)]);
}
