//! The current row of lists, tables and trees, while the program changes their items and selection.

use std::collections::HashSet;

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{assert_calm, top, window};

#[test]
fn the_focus_returns_to_the_table_after_a_confirmed_delete() {
    let state = (vec!["Ash", "Birch", "Cedar", "Elm"], None, None);
    let mut app = window(state, |(trees, chosen, doomed), ui| {
        button("New").show(ui);
        memo((trees.len(), *chosen)).show(ui, |ui| {
            let table = table_of(trees, |tree| *tree, ["Name"]).selection(chosen).grow(1);
            table.show(ui, |ui, row, tree| row.text(ui, tree))
        });
        if ui.shortcut(Key::Delete) {
            *doomed = *chosen;
        }
        if let Some(name) = *doomed {
            let question = dialog("Remove it?").show(ui, |ui| {
                if button("Remove").show(ui).clicked() {
                    trees.retain(|tree| *tree != name);
                    ui.dismiss();
                }
            });
            doomed.take_if(|_| question.dismissed());
        }
    });
    app.get(named("Birch").role(Role::Cell)).click();
    app.press(Key::Delete);
    app.press(Key::Enter);
    assert_eq!(app.state().0, ["Ash", "Cedar", "Elm"]);
    app.press(Key::Down);
    assert_eq!(app.state().1, Some("Elm"));
    assert_calm(&mut app);
}

fn numbers() -> Harness<'static, (Vec<u32>, HashSet<u32>)> {
    window((Vec::from_iter(0..5000), HashSet::new()), |(items, chosen), ui| {
        let rows = list_of(items, |item| *item).selection(chosen).name("Rows").grow(1);
        rows.show(ui, |ui, item| label(item).show(ui));
    })
}

#[test]
fn the_row_after_a_deleted_range_takes_the_focus() {
    for [first, last] in [["2", "6"], ["6", "2"]] {
        let mut app = numbers();
        app.get(first).click();
        let key = if first < last { Key::Down } else { Key::Up };
        (0..4).for_each(|_| app.press(Mods::SHIFT + key));
        let (items, chosen) = app.state_mut();
        items.retain(|item| !chosen.contains(item));
        assert!(app.get("7").is_focused(), "{}", app.dump());
    }
}

#[test]
fn a_row_that_is_deleted_out_of_view_passes_the_focus_on_and_scrolls_nothing() {
    let mut app = numbers();
    app.get("3").click();
    app.scroll_by(0, 2800);
    let place = top(&mut app, 102);
    app.state_mut().0.remove(3);
    assert!(app.get("4").is_focused());
    assert_eq!(top(&mut app, 102), place);
    app.press(Key::Down);
    assert!(app.get("5").is_selected() && top(&mut app, 5) >= 0.0);
    assert_calm(&mut app);
}

#[test]
fn an_emptied_list_keeps_the_focus_for_its_next_rows() {
    let mut app = numbers();
    app.get("3").click();
    app.state_mut().0.clear();
    assert!(app.get("Rows").is_focused());
    app.state_mut().0.extend([7, 8]);
    assert!(app.get("7").is_focused());
    assert_calm(&mut app);
}

#[test]
fn arrows_go_on_from_the_row_that_the_program_selected() {
    for hit in [7, 150_000_000] {
        let mut app = window(None, move |chosen, ui| {
            if ui.shortcut(Key::F(3)) {
                *chosen = Some(hit);
            }
            list(200_000_000).selection(chosen).grow(1).show(ui, |ui, index| label(index).show(ui));
        });
        app.get("1").click();
        app.press(Key::F(3));
        assert!(app.get(hit.to_string()).is_focused() && top(&mut app, 1) > 0.0);
        app.press(Key::Down);
        assert_eq!(*app.state(), Some(hit + 1));
        assert!((0.0..300.0).contains(&top(&mut app, hit + 1)));
        assert_calm(&mut app);
    }
}

#[test]
fn a_new_set_is_followed_and_a_move_without_selecting_is_left_alone() {
    let mut app = numbers();
    app.get("1").click();
    app.press(Mods::COMMAND + Key::Down);
    app.state_mut().0.push(9000);
    assert!(app.get("2").is_focused());
    app.state_mut().1 = HashSet::from([4000, 4001]);
    app.press(Mods::SHIFT + Key::Up);
    assert_eq!(app.state().1, HashSet::from([3999, 4000]));
}

#[test]
fn what_a_menu_or_a_dialog_selects_has_the_focus_afterwards() {
    let mut app = window((None, false), |(chosen, is_finding), ui| {
        menu_bar().show(ui, |ui| {
            menu("Go").show(ui, |ui| {
                *chosen = menu_item("Fourth").show(ui).clicked().then_some(4).or(*chosen);
                *is_finding |= menu_item("Find").show(ui).clicked();
            })
        });
        let mut parent = None;
        table(900, ["Number"]).selection(chosen).grow(1).show(ui, |ui, row| {
            row.text(ui, row.index());
            context_menu(&row.response())
                .show(ui, |ui| parent = menu_item("Parent").show(ui).clicked().then_some(2));
        });
        *chosen = parent.or(*chosen);
        if *is_finding {
            let finder = dialog("Finder")
                .show(ui, |ui| *chosen = button("Next").show(ui).clicked().then_some(6).or(*chosen));
            *is_finding = !finder.dismissed();
        }
    });
    let assert_down_leads_to = |app: &mut Harness<(Option<usize>, bool)>, row| {
        app.press(Key::Down);
        assert_eq!(app.state().0, Some(row));
    };
    app.get(named("1").role(Role::Cell)).click();
    ["Go", "Fourth"].into_iter().for_each(|name| app.get(name).click());
    assert_down_leads_to(&mut app, 5);
    app.get(named("4").role(Role::Cell)).right_click();
    app.get("Parent").click();
    assert_down_leads_to(&mut app, 3);
    ["Go", "Find", "Next", "Close"].into_iter().for_each(|name| app.get(name).click());
    assert_down_leads_to(&mut app, 7);
    assert_calm(&mut app);
}

#[test]
fn select_all_in_a_filtered_table_selects_only_what_is_shown() {
    let mut app = window((String::new(), HashSet::new()), |(wanted, chosen), ui| {
        text_input(wanted).name("Filter").show(ui);
        let mut files = vec!["thesis.doc", "a.tmp", "b.tmp"];
        files.retain(|file| file.contains(&**wanted));
        let table = table_of(&mut files, |file| *file, ["Name"]).selection(chosen).grow(1);
        table.show(ui, |ui, row, file| row.text(ui, file));
    });
    app.get(named("thesis.doc").role(Role::Cell)).click();
    app.get("Filter").click();
    app.type_text("tmp\t\t");
    app.press(Mods::COMMAND + Key::Char('a'));
    assert_eq!(app.state().1, HashSet::from(["a.tmp", "b.tmp"]));
}

#[test]
fn a_tree_goes_on_from_a_folded_parent_and_from_what_the_program_selects() {
    let mut app = window(TreeState::default(), |state, ui| {
        let digits = tree(state, |_, parent: Option<&u32>| {
            Some(
                (1..=9)
                    .map(|digit| parent.unwrap_or(&0) * 10 + digit)
                    .map(|n| TreeNode::branch(n, n))
                    .collect(),
            )
        });
        digits.grow(1).show(ui);
    });
    app.state_mut().reveal([2, 23, 234]);
    app.get("234").click();
    app.state_mut().set_open(2, false);
    assert!(app.get("2").is_focused());
    app.press(Key::Down);
    assert_eq!(app.state().selected(), Some(&3));

    app.state_mut().set_open(2, true);
    app.state_mut().select(Some(8));
    app.press(Key::Down);
    assert_eq!(app.state().selected(), Some(&9));
    assert_calm(&mut app);
}

#[test]
fn a_row_that_goes_while_the_menu_bar_has_the_focus_leaves_it_to_the_next() {
    let mut app = window((Vec::from_iter(0..9), None), |(items, chosen), ui| {
        menu_bar().show(ui, |ui| menu("File").show(ui, |ui| menu_item("New").show(ui)));
        list_of(items, |item| *item).selection(chosen).grow(1).show(ui, |ui, item| label(item).show(ui));
    });
    app.get("3").click();
    app.get("File").click();
    app.state_mut().0.remove(3);
    app.press(Key::Escape);
    assert!(app.get("4").is_focused());
}

#[test]
fn a_list_that_is_emptied_and_filled_again_goes_on_from_its_selection() {
    let mut app = numbers_with_one_chosen();
    app.press(Key::End);
    let rows = std::mem::take(&mut app.state_mut().0);
    app.advance(ms(100));
    app.state_mut().0 = rows;
    app.press(Key::Up);
    assert_eq!(app.state().1, Some(498));
}

#[test]
fn a_row_that_is_selected_before_it_comes_is_followed() {
    let mut app = numbers_with_one_chosen();
    app.state_mut().1 = Some(500);
    app.advance(ms(100));
    app.state_mut().0.push(500);
    app.press(Key::Up);
    assert_eq!(app.state().1, Some(499));
}

fn numbers_with_one_chosen() -> Harness<'static, (Vec<u32>, Option<u32>)> {
    let mut app = window((Vec::from_iter(0..500), Some(3)), |(numbers, chosen), ui| {
        let rows = list_of(numbers, |number| *number).selection(chosen).grow(1);
        rows.show(ui, |ui, number| label(number).show(ui));
    });
    app.press(Key::Tab);
    app
}

#[test]
fn arrows_go_on_from_what_a_button_in_another_row_selected() {
    let mut app = window(Selection::default(), |chosen, ui| {
        let mut reply = None;
        list(500).selection(chosen).grow(1).show(ui, |ui, index| {
            if button(format_args!("Reply to {index}")).show(ui).clicked() {
                reply = Some(index + 100);
            }
        });
        reply.inspect(|&row| *chosen = Selection::from(row..row + 1));
    });
    app.get(named("Reply to 1").role(Role::Button)).click();
    app.press(Mods::SHIFT + Key::Down);
    assert_eq!(*app.state(), Selection::from(101..103));
}

#[test]
fn the_tooltip_of_the_text_in_the_current_row_shows_for_the_keyboard() {
    let mut app = window(None, |chosen, ui| {
        list(9).selection(chosen).show(ui, |ui, index| {
            button("Open").tooltip("Opens it").show(ui);
            label(index).tooltip(format_args!("About {index}")).show(ui)
        });
    });
    app.press(Key::Tab);
    app.press(Key::Down);
    app.advance(ms(1000));
    assert_eq!(app.get(tilepane::testing::role(Role::Tooltip)).name(), "About 1");
}

#[test]
fn a_row_leaves_the_keyboard_to_its_dialog_or_popover_when_a_button_there_is_disabled() {
    for is_modal in [false, true] {
        let mut app = window((None, false, false), move |(chosen, is_open, is_busy), ui| {
            list(1).selection(chosen).show(ui, |ui, _| {
                let opener = button("Edit").show(ui);
                *is_open |= opener.clicked();
                let form = |ui: &mut Ui| {
                    button("Reset").show(ui);
                    *is_busy |= button("Send").disabled(*is_busy).show(ui).clicked();
                    button("Help").show(ui)
                };
                match is_modal {
                    true if *is_open => _ = dialog("Form").show(ui, form),
                    true => {}
                    false => _ = popover(&opener).show(ui, form),
                }
            });
        });
        app.get(named("Edit").role(Role::Button)).click();
        app.get("Send").click();
        app.state_mut().2 = false;
        assert!(app.get("Send").is_focused());
        app.press(Key::Enter);
        app.press(Key::Tab);
        assert!(app.get("Help").is_focused());
    }
}
