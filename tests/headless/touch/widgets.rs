//! The built-in widgets, by finger.

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::support::{ShowEmpty, assert_calm, block, pixel, top, window};

fn steps() -> Harness<'static, Vec<u32>> {
    window((0..40).collect(), |steps: &mut Vec<u32>, ui| {
        scroll().grow(1).show(ui, |ui| {
            reorderable(steps, |step| *step).show(ui, |ui, step| label(format_args!("Step {step}")).show(ui))
        });
    })
}

#[test]
fn a_row_is_moved_by_its_grip_or_after_a_long_press_and_otherwise_scrolls() {
    let mut app = steps();
    app.get(named("Move").nth(0)).touch(0).move_onto("Step 2").up();
    assert_eq!(app.state()[..4], [1, 2, 0, 3]);
    app.get("Step 3").touch(0).hold().move_onto("Step 2");
    app.state_mut().insert(0, 99);
    // Another finger neither drops the row nor takes it.
    app.get("Step 6").tap();
    app.get("Step 7").long_press();
    app.finger(0).move_onto("Step 1").up();
    assert_eq!(app.state()[..5], [99, 3, 1, 2, 0]);

    let (order, before) = (app.state().clone(), top(&mut app, "Step 5"));
    app.get("Step 4").touch(0).hold().move_onto("Step 1").cancel();
    app.get("Step 5").swipe(0, -50);
    assert_eq!((top(&mut app, "Step 5"), app.state()), (before - 50.0, &order));
    assert_calm(&mut app);
}

#[test]
fn a_row_that_is_held_at_the_edge_scrolls_its_list() {
    let mut app = steps();
    app.get("Step 0").touch(0).hold().move_to(100, 295);
    (0..150).for_each(|_| app.advance(ms(16)));
    app.finger(0).up();
    assert_eq!(app.state().last(), Some(&0));
}

#[test]
fn a_table_selects_opens_scrolls_both_ways_and_resizes_by_finger() {
    let mut app = window((Selection::default(), Vec::new()), |(selection, opened), ui| {
        let columns = (0..9).map(|column| Column::new(format_args!("C{column}")).width(100));
        let rows = table(1000, columns).selection(selection).grow(1).show(ui, |ui, row| {
            let index = row.index();
            (0..9).for_each(|column| row.text(ui, format_args!("{index}:{column}")));
            opened.extend(row.activated().then_some(index));
        });
        context_menu(&rows).show(ui, |ui| menu_item("Delete").show(ui));
    });
    app.get("2:0").double_tap();
    app.get("4:0").long_press();
    app.get("Delete").tap();
    assert_eq!((app.state().0.iter().collect::<Vec<_>>(), &app.state().1), (vec![4], &vec![2]));
    let edge = app.get("Width of C0").rect().center();
    app.finger(0).down(edge.x - 11.0, edge.y).move_by(30, 0).up();
    let cell = app.get("5:1").rect().min;
    assert_eq!(cell.x - app.get("5:0").rect().min.x, 130.0);
    app.get("5:1").swipe(-40, -50);
    assert_eq!(app.get("5:1").rect().min, cell - vec2(40.0, 50.0));
}

#[test]
fn a_tree_opens_by_a_double_tap_and_moves_a_node_after_a_long_press() {
    let mut app = window(TreeState::<u64>::default(), |state, ui| {
        let digits = tree(state, |_, parent| {
            let tens = parent.map_or(0, |number| number * 100);
            Some((1..=30).map(|digit| TreeNode::branch(tens + digit, tens + digit)).collect())
        });
        digits.movable_if(|_| true).grow(1).show(ui);
    });
    let node = |name| named(name).role(Role::TreeItem);
    app.get(node("3")).touch(0).hold().move_onto(node("5")).up();
    assert_eq!(app.state_mut().take_move().map(|it| (it.nodes, it.parent)), Some((vec![3], Some(5))));
    app.get(node("4")).swipe(0, -40);
    assert!(app.state_mut().take_move().is_none());
    app.get(node("4")).double_tap();
    assert!(app.get(node("4")).is_expanded());
}

#[test]
fn menus_submenus_and_a_dialog_are_tapped_through() {
    let mut app = window((false, 0), |(is_asking, choice), ui| {
        menu_bar().show(ui, |ui| {
            menu("File").show(ui, |ui| menu_item("New").show(ui));
            menu("Edit").show(ui, |ui| {
                menu("Sort").show(ui, |ui| menu_item("By name").show(ui));
                menu("More").show(ui, |ui| *is_asking |= menu_item("Ask").show(ui).clicked());
            })
        });
        if *is_asking {
            let question = dialog("Question").show(ui, |ui| {
                select(choice, (0..40).map(|number| (number, format!("Choice {number}"))))
                    .name("Pick")
                    .show(ui);
                button("Done").show(ui).clicked().then(|| ui.dismiss());
            });
            *is_asking = !question.dismissed();
        }
    });
    app.get("File").tap();
    app.tap_at(390, 290);
    app.advance(ms(500));
    assert!(app.find("New").is_none());
    for name in ["File", "Edit", "Sort", "More", "Ask", "Pick"] {
        app.get(name).tap();
        app.advance(ms(500));
    }
    app.get("Choice 2").swipe(0, -60);
    app.get("Choice 4").tap();
    app.advance(ms(500));
    app.get("Done").tap();
    assert_eq!(*app.state(), (false, 4));
}

#[test]
fn a_dock_s_tabs_and_dividers_are_dragged() {
    let layout = DockLayout::tabs(["Files"]).beside(0.5, DockLayout::tabs(["Code", "Log"]));
    let mut app = window(layout, |layout, ui| {
        dock(layout, |panel| *panel)
            .show(ui, |ui, _| scroll().grow(1).show(ui, |ui| block("Tall", 50, 900, Color::RED).empty(ui)));
    });
    let tab = |name| named(name).role(Role::Tab);
    app.get(tab("Log")).tap();
    assert!(app.state().is_shown(&"Log"));
    let divider = app.get(role(Role::Separator)).rect().center();
    app.finger(0).down(divider.x + 11.0, 200).move_by(-40, 0).up();
    assert_eq!(app.get(role(Role::Separator)).rect().center().x, divider.x - 40.0);
    app.get(tab("Log")).touch(0).move_onto(named("Files").role(Role::TabPanel)).up();
    assert_eq!(app.state().groups(), [&["Files", "Log"][..], &["Code"]]);
}

#[test]
fn a_text_area_scrolls_without_the_focus_and_takes_a_caret_by_a_tap() {
    let text: String = (0..99).map(|line| format!("line {line}\n")).collect();
    let mut app = window(text, |text, ui| _ = text_area(text).name("Notes").height(200).show(ui));
    app.get("Notes").swipe(0, -400);
    assert!(!app.get("Notes").is_focused());
    app.get("Notes").tap();
    let caret = app.get("Notes").selection().unwrap();
    assert!(caret.is_empty() && caret.start > 120, "{caret:?}");
}

#[test]
fn a_stepper_steps_once_for_a_tap_and_repeats_when_held() {
    let mut app = window(0, |number, ui| _ = number_input(number).width(200).show(ui));
    app.tap_at(188, 9);
    assert_eq!(*app.state(), 1);
    app.finger(0).down(188, 9).hold().hold().up();
    assert!(*app.state() > 4, "{}", app.state());
}

#[test]
fn a_scrollbar_s_thumb_is_dragged() {
    let mut app = super::form();
    app.finger(0).down(395, 8).move_by(0, 100).up();
    assert!(top(&mut app, "Top") < -1500.0);
}

#[test]
fn the_grip_of_a_hidden_tab_shows_while_the_user_works_by_finger() {
    let mut app = window(DockLayout::tabs(["Files"]), |layout, ui| {
        memo(()).show(ui, |ui| dock(layout, |panel| *panel).hide_lone_tab(|_| true).show(ui, |_, _| ()));
    });
    let middle = app.get("Move Files").rect().center().as_uvec2();
    let unseen = pixel(&mut app, middle.x, middle.y);
    app.tap_at(200, 200);
    assert_eq!(pixel(&mut app, middle.x, middle.y), Theme::light().strong_border);
    assert_calm(&mut app);
    app.move_pointer(200, 200);
    assert_eq!(pixel(&mut app, middle.x, middle.y), unseen);
}
