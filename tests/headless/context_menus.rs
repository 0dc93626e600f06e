//! Context menus.

use tilepane::Action;
use tilepane::accesskit;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::menus::{open_menus, walk};
use crate::support::{assert_fresh, window};

fn files() -> Harness<'static, (Vec<&'static str>, String)> {
    window((vec!["a", "b", "c"], String::new()), |(names, text), ui| {
        names.retain(|&name| {
            let file = row().key(name).name(format_args!("Row {name}")).show(ui, |ui| {
                label(name).grow(1).show(ui);
                button(format_args!("Open {name}")).show(ui)
            });
            let mut is_kept = true;
            context_menu(&file).show(ui, |ui| is_kept = !menu_item("Delete").show(ui).clicked());
            is_kept
        });
        let field = text_input(text).name("Text").show(ui);
        memo(field.is_focused()).show(ui, |ui| {
            context_menu(&field).show(ui, |ui| {
                if menu_item("Greet").shortcut(Key::F(2)).show(ui).clicked() {
                    text.push_str("hello");
                }
            })
        });
        let note = label("Note").margin_top(130).show(ui);
        context_menu(&note).show(ui, |ui| button("Copy").show(ui));
    })
}

#[test]
fn it_opens_at_the_pointer_for_the_nearest_widget_that_has_one() {
    let mut app = files();
    let pointer = app.get("b").rect().center();
    app.get("b").right_click();
    assert!(app.get(role(Role::Menu)).rect().min.distance(pointer) < 2.5);
    assert_fresh(&mut app);
    app.get("Open a").right_click();
    assert!(app.get(role(Role::Menu)).rect().max.x <= 400.0);
    app.get("Delete").click();
    assert_eq!((open_menus(&mut app), &app.state().0[..]), (0, &["b", "c"][..]));

    app.get("b").right_click();
    app.click_at(5, 5);
    assert_eq!(open_menus(&mut app), 0, "a press on its own widget closes it");
    app.resize(400, 250);
    app.get("Note").right_click();
    assert!(app.get(role(Role::Menu)).rect().max.y <= app.get("Note").rect().center().y, "it flips");
    app.get("Copy").click();
    assert!(open_menus(&mut app) == 0 && app.warnings().is_empty());
}

#[test]
fn the_keyboard_opens_it_at_the_focus() {
    let mut app = files();
    walk(
        &mut app,
        &[(Key::Tab, "Open a"), (Key::Menu, "Delete"), (Key::Escape, "Open a"), (Key::Tab, "Open b")],
    );
    app.press(Mods::SHIFT + Key::F(10));
    assert_eq!(app.get(role(Role::Menu)).rect().min.y, app.get("Open b").rect().max.y);
    app.press(Key::Enter);
    assert_eq!(app.state().0, ["a", "c"]);
}

#[test]
fn a_text_input_gets_its_focus_back() {
    let mut app = files();
    app.press(Key::F(2));
    app.get("Text").right_click();
    app.get("Greet").click();
    assert!(app.get("Text").is_focused());
    assert_eq!(app.state().1, "hello");
}

#[test]
fn its_shortcuts_work_while_its_widget_has_the_focus() {
    let mut app = window([0; 2], |counts, ui| {
        for (index, count) in counts.iter_mut().enumerate() {
            let owner = button(index).show(ui);
            context_menu(&owner).show(ui, |ui| {
                *count += i32::from(menu_item("Add").shortcut(Key::Insert).show(ui).clicked())
            });
        }
    });
    app.press(Key::Insert);
    app.get("1").click();
    app.press(Key::Insert);
    assert_eq!(*app.state(), [0, 1]);
}

#[test]
fn a_screen_reader_opens_it_on_a_label() {
    let mut app = files();
    let update = app.accessibility_update().unwrap();
    let (_, note) = update
        .nodes
        .iter()
        .find(|(_, node)| node.role() == accesskit::Role::Label && node.value() == Some("Note"))
        .unwrap();
    assert!(note.supports_action(accesskit::Action::ShowContextMenu));
    app.get("Note").assist(Action::RightClick);
    assert!(app.get("Copy").is_focused());
    app.assert_all_named();
}

#[test]
fn a_table_has_one_for_each_row_or_one_for_its_selection() {
    for is_shared in [false, true] {
        let mut app = window((None, Vec::new()), move |(chosen, opened), ui| {
            let rows = table(1000, [Column::new("Name")]).selection(chosen).grow(1).show(ui, |ui, row| {
                let index = row.index();
                row.cell(ui, |ui| button(format_args!("File {index}")).show(ui));
                if !is_shared {
                    context_menu(&row.response())
                        .show(ui, |ui| opened.extend(menu_item("Open").show(ui).clicked().then_some(index)));
                }
            });
            if is_shared {
                context_menu(&rows)
                    .show(ui, |ui| opened.extend(chosen.filter(|_| menu_item("Open").show(ui).clicked())));
            }
        });
        app.get(named("File 2").role(Role::Button)).right_click();
        assert_eq!(app.state().0, Some(2), "the row is selected, although its button was under the pointer");
        app.get("Open").click();
        [Key::Down, Key::Menu, Key::Down, Key::Enter].into_iter().for_each(|key| app.press(key));
        assert_eq!(*app.state(), (Some(3), vec![2, 3]));
        assert!(open_menus(&mut app) == 0 && app.warnings().is_empty());
    }
}

#[test]
fn a_right_press_lets_go_of_the_pointer_when_the_window_loses_the_focus() {
    use tilepane::InputEvent::{PointerDown, WindowFocus};
    let mut app = tilepane::testing::Harness::new((), |(), ui| {
        let file = label("File").show(ui);
        context_menu(&file).show(ui, |ui| menu_item("Open").show(ui));
    });
    app.get("File").hover();
    app.send([PointerDown { button: tilepane::PointerButton::Secondary, count: 1 }, WindowFocus(false)]);
    app.move_pointer(300, 300);
    assert!(!app.used_input());
}
