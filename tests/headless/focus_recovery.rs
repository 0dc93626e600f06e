//! Where the keyboard goes on from when the focused widget is gone, or a press falls on no widget.

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::support::{ShowEmpty, assert_calm, window};

#[test]
fn an_input_that_is_disabled_while_sending_can_be_typed_in_afterwards() {
    for is_whole_form in [false, true] {
        let mut app = window((String::new(), false), move |(message, is_sending), ui| {
            column().disabled(*is_sending && is_whole_form).show(ui, |ui| {
                let input = text_input(message).name("Message").disabled(*is_sending && !is_whole_form);
                if input.show(ui).submitted() {
                    (*message, *is_sending) = (String::new(), true);
                }
            });
            button("Other").show(ui);
        });
        app.get("Message").click();
        app.type_text("one\n");
        app.state_mut().1 = false;
        app.advance(ms(100));
        app.type_text("two");
        assert_eq!(app.state().0, "two");

        type Move = fn(&mut Harness<(String, bool)>);
        let elsewhere: [Move; 2] = [|app| app.press(Key::Tab), |app| app.click_at(300, 250)];
        for go_elsewhere in elsewhere {
            app.get("Message").click();
            app.press(Key::Enter);
            go_elsewhere(&mut app);
            app.state_mut().1 = false;
            assert!(!app.get("Message").is_focused());
        }
        assert_calm(&mut app);
    }
}

#[test]
fn an_input_in_a_row_gets_the_focus_back_too() {
    let mut app = window((String::new(), [false; 2]), |(text, [is_busy, is_off]), ui| {
        table(3, ["Note"]).disabled(*is_off).grow(1).show(ui, |ui, row| {
            if row.index() == 1 {
                row.cell(ui, |ui| text_input(text).name("Text").disabled(*is_busy).show(ui));
            }
        });
    });
    app.get("Text").click();
    for which in 0..2 {
        app.state_mut().1[which] = true;
        assert!(!app.get("Text").is_focused());
        app.state_mut().1[which] = false;
        app.type_text("a");
    }
    assert_eq!(app.state().0, "aa");
    assert_calm(&mut app);
}

#[test]
fn a_form_that_is_disabled_as_its_dialog_closes_has_the_focus_once_it_is_enabled() {
    let mut app = window((false, false), |(is_asking, is_busy), ui| {
        button("First").show(ui);
        *is_asking |= button("Send").disabled(*is_busy).show(ui).clicked();
        if *is_asking {
            dialog("Sure?").show(ui, |ui| {
                if button("Yes").show(ui).clicked() {
                    (*is_asking, *is_busy) = (false, true);
                }
            });
        }
    });
    app.get("Send").click();
    app.press(Key::Enter);
    app.state_mut().1 = false;
    assert!(app.get("Send").is_focused());
}

#[test]
fn tab_goes_on_from_the_gap_that_a_confirmed_delete_leaves() {
    for (mods, next) in [(Mods::NONE, "6"), (Mods::SHIFT, "2")] {
        let mut app = window((Vec::from_iter(0..8), None), |(items, doomed), ui| {
            for &item in items.iter() {
                *doomed = doomed.or(button(item).key(item).show(ui).clicked().then_some(item));
            }
            if let Some(item) = *doomed {
                dialog("Remove these?").show(ui, |ui| {
                    if button("Remove").show(ui).clicked() {
                        items.retain(|other| ![0, item - 2, item - 1, item].contains(other));
                        *doomed = None;
                    }
                });
            }
        });
        app.get("5").click();
        app.press(Key::Enter);
        app.state_mut().0.splice(0..0, [8, 9]);
        app.press(mods + Key::Tab);
        assert!(app.get(next).is_focused(), "{}", app.dump());
    }
}

fn long_form() -> Harness<'static, Vec<String>> {
    window(vec![String::new(); 30], |answers, ui| {
        scroll().grow(1).gap(10).padding(20).show(ui, |ui| {
            for (index, answer) in answers.iter_mut().enumerate() {
                heading(format_args!("Part {index}")).show(ui);
                text_input(answer).name(format_args!("Answer {index}")).show(ui);
            }
        });
    })
}

#[test]
fn tab_after_a_click_on_plain_text_goes_on_from_there() {
    let mut app = long_form();
    for (mods, next) in [(Mods::NONE, "Answer 20"), (Mods::SHIFT, "Answer 19")] {
        app.get("Answer 21").scroll_into_view().click();
        app.get("Part 20").scroll_into_view().click();
        assert!(!app.get("Answer 21").is_focused());
        app.press(mods + Key::Tab);
        assert!(app.get(next).is_focused());
    }
}

#[test]
fn tab_after_a_click_on_the_blank_part_of_a_page_goes_on_from_there() {
    let mut app = long_form();
    let field = app.get("Answer 20").scroll_into_view().rect();
    app.click_at(5, field.min.y - 4.0);
    app.press(Key::Tab);
    assert!(app.get("Answer 20").is_focused());
}

#[test]
fn tab_goes_on_from_a_clicked_row_that_has_been_scrolled_away() {
    let mut app = window((), |(), ui| {
        list(1000).grow(1).show(ui, |ui, index| {
            label(index).show(ui);
            button(format_args!("Open {index}")).show(ui)
        });
    });
    app.get("2").click();
    app.scroll_by(0, 9000);
    app.press(Key::Tab);
    assert!(app.get("Open 2").is_focused() && app.get("Open 2").rect().min.y >= 0.0);
}

#[test]
fn a_press_on_the_blank_part_of_a_bar_keeps_the_focus() {
    let mut app = window((String::new(), 0), |(text, page), ui| {
        menu_bar().show(ui, |ui| menu("File").show(ui, |ui| menu_item("New").show(ui)));
        row().name("Tools").gap(8).show(ui, |ui| {
            button("Bold").show(ui);
            button("Redo").disabled(true).show(ui);
            column().name("Spacer").width(60).empty(ui);
            label("12 words").show(ui)
        });
        column().role(Role::Toolbar).name("Palette").show(ui, |ui| label("Pens").show(ui));
        tabs(page, [(0, "One")]).show(ui);
        row().name("Prose").show(ui, |ui| label("Plain").show(ui));
        text_input(text).name("Text").show(ui);
    });
    let ends = [role(Role::MenuBar), named("Tools"), named("Spacer"), named("Palette"), role(Role::TabList)];
    let kept = ends.into_iter().chain([named("Redo")]).map(|place| (place, true));
    for (place, keeps) in
        kept.chain([named("12 words"), named("Prose"), role(Role::Window)].map(|place| (place, false)))
    {
        app.get("Text").click();
        let rect = app.get(place.clone()).rect();
        app.click_at(rect.max.x - 3.0, rect.max.y - 3.0);
        assert_eq!(app.get("Text").is_focused(), keeps, "{place:?}");
    }
}

#[test]
fn the_focus_follows_a_choice_that_the_program_makes() {
    let mut app = window([0; 2], |[tab, size], ui| {
        tabs(tab, [(0, "One"), (1, "Two"), (2, "Three")]).show(ui);
        radio_group(size, [(0, "Small"), (1, "Medium"), (2, "Large")]).show(ui);
    });
    for (which, name) in [(0, "Two"), (1, "Medium")] {
        app.press(Key::Tab);
        app.state_mut()[which] = 1;
        assert!(app.get(name).is_focused(), "{name}");
        app.press(Key::Right);
    }
    *app.state_mut() = [0, app.state()[1]];
    assert!(app.get("Large").is_focused());
}

#[test]
fn a_section_that_the_program_folds_takes_the_focus_from_its_content() {
    let mut app = window(true, |is_open, ui| {
        collapsible("Advanced").open(is_open).show(ui, |ui| button("Reset").show(ui));
    });
    app.get("Reset").click();
    *app.state_mut() = false;
    assert!(app.get("Advanced").is_focused());
}

#[test]
fn a_dock_passes_the_focus_on_when_the_program_hides_or_closes_its_panel() {
    let mut app = window(DockLayout::tabs(["a", "b", "c"]), |layout, ui| {
        dock(layout, |panel| *panel).show(ui, |ui, panel| button(format_args!("In {panel}")).show(ui));
    });
    app.get("In a").click();
    app.state_mut().open("c");
    assert!(app.get(named("c").role(Role::Tab)).is_focused());
    app.get("In c").click();
    app.state_mut().close(&"c");
    assert!(app.get(named("b").role(Role::Tab)).is_focused());
    app.state_mut().open("a");
    assert!(app.get(named("a").role(Role::Tab)).is_focused());
    assert_calm(&mut app);
}

#[test]
fn commands_work_while_a_picker_is_open_but_not_behind_a_dialog() {
    for is_in_dialog in [false, true] {
        let mut app = window((None::<Date>, Color::RED, [0; 3]), move |(day, color, fired), ui| {
            fired[0] += i32::from(ui.shortcut(Mods::COMMAND + Key::Char('s')));
            let mut pickers = |ui: &mut Ui| {
                fired[1] += i32::from(ui.shortcut(Key::F(5)));
                fired[2] += i32::from(ui.shortcut(Key::Insert));
                date_picker(day).name("Day").show(ui);
                color_picker(color).name("Ink").show(ui);
            };
            if is_in_dialog { _ = dialog("Edit").show(ui, pickers) } else { pickers(ui) }
        });
        for (opener, panel) in [(named("Ink"), "Colour picker"), (role(Role::Button).nth(0), "Calendar")] {
            app.get(opener).click();
            app.press(Mods::COMMAND + Key::Char('s'));
            app.press(Key::F(5));
            app.press(Key::Insert);
            assert!(app.find(named(panel).role(Role::Popup)).is_some());
            app.press(Key::Escape);
        }
        assert_eq!(app.state().2, [if is_in_dialog { 0 } else { 2 }, 2, 0]);
    }
}

#[test]
fn a_menu_goes_on_from_an_item_that_is_disabled_or_removed() {
    let cases = [(2, Key::Down, 3), (2, Key::Up, 1), (0, Key::Down, 1), (0, Key::Up, 4), (4, Key::Down, 0)];
    for ((lost, key, next), is_removed) in cases.into_iter().flat_map(|case| [(case, false), (case, true)]) {
        let mut app = window((None, None), move |(gone, chosen), ui| {
            menu("Recent").show(ui, |ui| {
                for index in (0..5).filter(|&index| !(is_removed && *gone == Some(index))) {
                    if menu_item(index).key(index).disabled(*gone == Some(index)).show(ui).clicked() {
                        *chosen = Some(index);
                    }
                }
            });
        });
        app.get("Recent").click();
        (0..=lost).for_each(|_| app.press(Key::Down));
        app.state_mut().0 = Some(lost);
        app.press(Key::Enter);
        assert_eq!(app.state().1, None, "Enter chose an item that the user had not gone to");
        app.press(key);
        app.press(Key::Enter);
        assert_eq!(app.state().1, Some(next));
    }
}

#[test]
fn an_open_list_follows_the_program_until_the_user_moves() {
    for is_typed in [false, true] {
        for (steps, expected) in [(0, 6), (2, 3)] {
            let mut app = window(0, move |value, ui| {
                let options = (0..9).map(|number| (number, number));
                if is_typed {
                    combo_box(value, options).show(ui)
                } else {
                    select(value, options).show(ui)
                };
            });
            app.press(Key::Tab);
            (0..=steps).for_each(|_| app.press(Key::Down));
            *app.state_mut() = 5;
            app.press(Key::Down);
            app.press(Key::Enter);
            assert_eq!(*app.state(), expected, "typed: {is_typed}");
        }
    }
}

#[test]
fn a_command_that_moves_the_focus_closes_a_picker() {
    for (chord, target) in [(Mods::COMMAND + Key::Char('f'), "Find"), (Mods::NONE + Key::F(10), "File")] {
        let mut app = window((String::new(), Color::RED), |(wanted, color), ui| {
            menu_bar().show(ui, |ui| menu("File").show(ui, |ui| menu_item("Quit").show(ui)));
            let find = text_input(wanted).name("Find").show(ui);
            if ui.shortcut(Mods::COMMAND + Key::Char('f')) {
                ui.focus(&find);
            }
            color_picker(color).name("Ink").show(ui);
        });
        app.get("Ink").click();
        app.press(chord);
        assert!(app.get(target).is_focused() && app.find("Colour picker").is_none(), "{}", app.dump());
    }
}

#[test]
fn tab_goes_either_way_from_a_row_that_is_removed_out_of_view() {
    for distance in [0, 3000, -3000] {
        for (mods, next) in [(Mods::NONE, "Open 201"), (Mods::SHIFT, "Open 199")] {
            let mut app = window(Vec::from_iter(0..500), |numbers, ui| {
                button("Before").show(ui);
                let rows = list_of(numbers, |number| *number).scroll_to(Some(200)).grow(1);
                rows.show(ui, |ui, number| button(format_args!("Open {number}")).show(ui));
            });
            app.get("Open 200").click();
            app.scroll_by(0, distance);
            app.state_mut().remove(200);
            app.press(mods + Key::Tab);
            assert!(app.get(next).is_focused(), "{distance}: {}", app.dump());
        }
    }
}

#[test]
fn a_menu_keeps_the_keyboard_when_a_submenu_or_its_item_goes() {
    for (lost, next) in [("Two", "Three"), ("Recent", "Quit"), ("File", "Text")] {
        let mut app = window(("", String::new()), |(gone, text), ui| {
            let item = |ui: &mut Ui, name: &str| (name != *gone).then(|| menu_item(name).key(name).show(ui));
            menu_bar().show(ui, |ui| {
                if *gone != "File" {
                    menu("File").show(ui, |ui| {
                        item(ui, "New");
                        if *gone != "Recent" {
                            menu("Recent").show(ui, |ui| {
                                ["One", "Two", "Three"].into_iter().for_each(|name| _ = item(ui, name))
                            });
                        }
                        item(ui, "Quit");
                    });
                }
            });
            text_input(text).name("Text").autofocus().show(ui);
        });
        app.get("File").click();
        [Key::Down, Key::Down, Key::Right, Key::Down].into_iter().for_each(|key| app.press(key));
        assert!(app.get("Two").is_focused());
        app.state_mut().0 = lost;
        app.press(Key::Down);
        assert!(app.get(next).is_focused(), "without {lost}: {}", app.dump());
    }
}

#[test]
fn a_folded_section_takes_the_focus_from_widgets_that_pass_it_on_themselves() {
    let contents: [fn(&mut Option<usize>, &mut Ui); 3] = [
        |chosen, ui| _ = list(3).selection(chosen).show(ui, |ui, index| label(index).show(ui)),
        |chosen, ui| _ = tabs(chosen, [(None, "One"), (Some(1), "Two")]).show(ui),
        |_, ui| _ = collapsible("Inner").show(ui, |_| ()),
    ];
    for content in contents {
        let mut app = window((true, None), move |(is_open, chosen), ui| {
            collapsible("Outer").open(is_open).show(ui, |ui| content(chosen, ui));
        });
        app.press(Key::Tab);
        app.press(Key::Tab);
        app.state_mut().0 = false;
        app.press(Key::Enter);
        assert!(app.state().0, "{}", app.dump());
    }
}

#[test]
fn panes_side_by_side_are_no_toolbar() {
    let mut app = window(String::new(), |text, ui| {
        row().grow(1).show(ui, |ui| {
            column().grow(1).show(ui, |ui| text_input(text).name("Text").autofocus().show(ui));
            column().grow(1).show(ui, |ui| button("Go").show(ui));
        });
    });
    app.click_at(100, 250);
    assert!(!app.get("Text").is_focused());
}
