//! The menu bar, submenus and menus on buttons.

use tilepane::Action;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::support::{assert_fresh, window};

#[derive(Default)]
pub(crate) struct Editor {
    text: String,
    chosen: Vec<&'static str>,
    wraps: bool,
    is_locked: bool,
    is_asking: bool,
    pub(crate) right_to_left: bool,
}

impl Editor {
    fn note(
        &mut self,
        ui: &mut Ui,
        name: &'static str,
        item: fn(&'static str) -> tilepane::widgets::MenuItem<'static>,
    ) {
        if item(name).show(ui).clicked() {
            self.chosen.push(name);
        }
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        self.note(ui, "New", |name| {
            menu_item(name).icon(Icon::FilePlus).shortcut(Mods::COMMAND + Key::Char('n'))
        });
        menu("Recent").show(ui, |ui| {
            self.note(ui, "a.txt", |name| menu_item(name).shortcut(Mods::COMMAND + Key::Char('1')));
            self.note(ui, "b.txt", menu_item);
            menu("Older").show(ui, |ui| self.note(ui, "z.txt", menu_item));
        });
        self.note(ui, "Save", menu_item);
        self.note(ui, "Print", |name| {
            menu_item(name).shortcut(Mods::COMMAND + Key::Char('p')).disabled(true)
        });
        menu_separator().show(ui);
        self.note(ui, "Share", menu_item);
        self.is_asking |= menu_item("Quit").danger().show(ui).clicked();
    }

    pub(crate) fn view(&mut self, ui: &mut Ui) {
        column().right_to_left(self.right_to_left).show(ui, |ui| {
            menu_bar().show(ui, |ui| {
                menu("File").show(ui, |ui| self.file_menu(ui));
                menu("Edit").disabled(self.is_locked).show(ui, |ui| {
                    self.note(ui, "Find", |name| menu_item(name).shortcut(Mods::COMMAND + Key::Char('f')))
                });
                menu("View")
                    .show(ui, |ui| menu_checkbox(&mut self.wraps, "Wrap").shortcut(Key::F(4)).show(ui))
            });
            text_input(&mut self.text).name("Text").margin_top(220).show(ui);
        });
        if self.is_asking {
            self.is_asking = !dialog("Really?").show(ui, |ui| button("Yes").show(ui)).dismissed();
        }
    }
}

fn editor() -> Harness<'static, Editor> {
    let mut app = window(Editor::default(), Editor::view).size(640, 300);
    app.get("Text").click();
    app
}

pub(crate) fn open_menus<S>(app: &mut Harness<S>) -> usize {
    (0..).take_while(|&index| app.find(role(Role::Menu).nth(index)).is_some()).count()
}

/// Presses each key, and checks what then has the focus.
#[track_caller]
pub(crate) fn walk<S>(app: &mut Harness<S>, steps: &[(Key, &str)]) {
    for &(key, name) in steps {
        app.press(key);
        assert!(app.get(name).is_focused(), "{key:?} should lead to {name}:\n{}", app.dump());
    }
}

#[test]
fn choosing_an_item_closes_the_chain_and_gives_the_focus_back() {
    let mut app = editor();
    app.get("File").click();
    assert!(app.get("File").is_expanded());
    app.get("Recent").hover();
    app.get("Older").hover();
    assert_eq!(open_menus(&mut app), 3);
    app.assert_all_named();
    assert_fresh(&mut app);
    app.get("z.txt").click();
    assert_eq!((open_menus(&mut app), &app.state().chosen[..]), (0, &["z.txt"][..]));
    assert!(app.get("Text").is_focused() && app.warnings().is_empty());
    assert_fresh(&mut app);
}

#[test]
fn shortcuts_fire_once_whether_the_menu_is_open_or_closed() {
    let mut app = editor();
    for letter in ['n', '1', 'p', 'f'] {
        app.press(Mods::COMMAND + Key::Char(letter));
    }
    assert_eq!(app.state().chosen, ["New", "a.txt", "Find"]);
    assert_eq!((app.stats().nodes_laid_out, app.stats().tiles_rastered), (0, 0));
    app.state_mut().is_locked = true;
    app.press(Mods::COMMAND + Key::Char('f'));
    app.get("File").click();
    assert_eq!(app.get("New").description(), (Mods::COMMAND + Key::Char('n')).to_string());
    app.press(Mods::COMMAND + Key::Char('n'));
    assert_eq!((open_menus(&mut app), app.state().chosen.len()), (0, 4));
    app.press(Key::F(4));
    app.get("View").click();
    assert_eq!((app.state().wraps, app.get("Wrap").value()), (true, "true".into()));
    app.get("Wrap").click();
    assert!(!app.state().wraps);
}

#[test]
fn the_keyboard_reaches_everything() {
    use Key::*;
    let mut app = editor();
    walk(&mut app, &[(F(10), "File"), (Left, "View"), (Home, "File"), (Char('e'), "Edit"), (Left, "File")]);
    walk(&mut app, &[(Up, "Quit"), (Down, "New"), (Char('s'), "Save"), (Down, "Share"), (End, "Quit")]);
    walk(&mut app, &[(Home, "New"), (Down, "Recent"), (Right, "a.txt"), (Left, "Recent"), (Enter, "a.txt")]);
    walk(&mut app, &[(Right, "Find"), (Right, "Wrap"), (Right, "New"), (Left, "Wrap"), (Char(' '), "Text")]);
    assert!(app.state().wraps && app.state().text.is_empty());
    walk(&mut app, &[(F(10), "File"), (F(10), "Text"), (F(10), "File"), (Enter, "New"), (Tab, "Text")]);
    walk(
        &mut app,
        &[(Tab, "File"), (Tab, "Text"), (Tab, "File"), (Right, "Edit"), (Down, "Find"), (Enter, "Edit")],
    );
    assert!(app.warnings().is_empty());
}

#[test]
fn each_escape_closes_one_level() {
    use Key::*;
    let mut app = editor();
    walk(&mut app, &[(F(10), "File"), (Down, "New"), (Down, "Recent"), (Right, "a.txt"), (End, "Older")]);
    walk(
        &mut app,
        &[(Right, "z.txt"), (Escape, "Older"), (Escape, "Recent"), (Escape, "File"), (Escape, "Text")],
    );
    app.get("File").click();
    app.get("Recent").hover();
    walk(&mut app, &[(Escape, "Recent"), (Escape, "Text")]);
    assert_eq!(open_menus(&mut app), 0);
}

#[test]
fn the_pointer_moves_between_menus_only_while_one_is_open() {
    let mut app = editor();
    app.get("Edit").hover();
    assert_eq!((app.stats().view_runs, open_menus(&mut app)), (0, 0));
    app.get("File").click();
    app.get("View").hover();
    assert!(app.find("Wrap").is_some() && app.find("New").is_none());
    app.get("Edit").click();
    assert!(app.find("Find").is_some());
    app.get("Edit").click();
    assert!(open_menus(&mut app) == 0 && app.get("Text").is_focused());
    app.get("File").click();
    app.get("Print").click();
    assert_eq!(open_menus(&mut app), 1, "a disabled item does nothing");
    app.click_at(600, 150);
    assert!(open_menus(&mut app) == 0 && app.state().chosen.is_empty() && app.is_asleep());
}

#[test]
fn a_submenu_waits_for_a_pointer_that_is_on_its_way() {
    let mut app = editor();
    app.get("File").click();
    let (recent, save) = (app.get("Recent").rect().center(), app.get("Save").rect().center());
    app.move_pointer(recent.x, recent.y);
    app.move_pointer(save.x + 50.0, save.y);
    app.advance(ms(200));
    app.get("Older").hover();
    app.advance(ms(1000));
    assert_eq!(open_menus(&mut app), 3);

    app.move_pointer(recent.x, recent.y);
    app.move_pointer(save.x + 50.0, save.y);
    app.advance(ms(300));
    assert!(open_menus(&mut app) == 1 && app.get("Save").is_focused(), "it stopped on the way");
    app.move_pointer(recent.x, recent.y);
    app.move_pointer(save.x, save.y);
    assert_eq!(open_menus(&mut app), 1, "it went straight down");
}

#[test]
fn a_dialog_that_an_item_opens_gives_the_focus_back_past_the_menu() {
    let mut app = editor();
    app.get("File").click();
    app.get("Quit").click();
    assert!(app.get("Yes").is_focused());
    app.press(Mods::COMMAND + Key::Char('n'));
    walk(&mut app, &[(Key::F(10), "Yes"), (Key::Escape, "Text")]);
    assert!(app.state().chosen.is_empty());
}

#[test]
fn menus_mirror_and_fit_in_a_tiny_window() {
    let mut app = editor();
    app.state_mut().right_to_left = true;
    walk(&mut app, &[(Key::F(10), "File"), (Key::Down, "New"), (Key::Down, "Recent"), (Key::Left, "a.txt")]);
    let [outer, inner] = [0, 1].map(|index| app.get(role(Role::Menu).nth(index)).rect());
    assert_eq!(outer.max.x.round(), app.get("File").rect().max.x.round());
    assert!(inner.max.x <= outer.min.x + 1.0);
    assert_eq!(app.get("a.txt").rect().min.y, app.get("Recent").rect().min.y);

    app.resize(170, 130);
    for index in 0..2 {
        let menu = app.get(role(Role::Menu).nth(index)).rect();
        assert!(menu.min.min_element() >= 0.0 && menu.max.cmple(vec2(170.0, 130.0)).all(), "{menu:?}");
    }
    assert!(app.get(role(Role::Menu).nth(0)).rect().min.y >= app.get("File").rect().max.y);
    walk(&mut app, &[(Key::Right, "Recent"), (Key::End, "Quit")]);
    assert!(app.get("Quit").rect().max.y <= 130.0);
    assert_fresh(&mut app);
    app.resize(1, 1);
    assert!(app.warnings().is_empty());
}

#[test]
fn any_button_has_a_menu_also_inside_memos() {
    let mut app = window(0, |count, ui| {
        memo(()).show(ui, |ui| {
            let more = button("More").width(80).show(ui);
            dropdown_menu(&more).show(ui, |ui| {
                memo(()).show(ui, |ui| {
                    menu("Numbers").show(ui, |ui| {
                        *count += i32::from(menu_item("Add").shortcut(Key::F(2)).show(ui).clicked())
                    })
                });
                *count += 10 * i32::from(button("Plain").show(ui).clicked());
            });
            menu("Empty").width(90).show(ui, |_| ())
        });
    });
    assert!(app.find("Plain").is_none());
    app.press(Key::F(2));
    walk(&mut app, &[(Key::Tab, "More"), (Key::Enter, "Numbers"), (Key::Right, "Add"), (Key::Enter, "More")]);
    app.get("More").assist(Action::Click);
    assert!(app.get("More").is_expanded());
    app.get("Plain").click();
    assert_eq!((*app.state(), open_menus(&mut app)), (12, 0));
    app.get("More").click();
    app.get("More").click();
    walk(&mut app, &[(Key::Tab, "Empty")]);
    app.press(Key::Enter);
    app.press(Key::Down);
    assert_eq!(open_menus(&mut app), 1);
    walk(&mut app, &[(Key::Escape, "Empty")]);
    assert!(app.warnings().is_empty() && app.is_asleep());
}

#[test]
fn a_closed_bar_costs_no_layout_and_an_open_menu_survives_changes() {
    let mut app = window((3, true), |(count, is_enabled), ui| {
        menu_bar().show(ui, |ui| {
            menu("List").disabled(!*is_enabled).show(ui, |ui| {
                (0..*count).for_each(|index| _ = menu_item(index).show(ui));
                menu("More").show(ui, |ui| text_input(&mut String::new()).name("Field").show(ui))
            })
        });
        button("Other").show(ui);
    });
    app.state_mut();
    app.advance(ms(16));
    assert_eq!((app.stats().nodes_laid_out, app.stats().nodes_styled, app.stats().damaged_pixels), (0, 0, 0));
    app.get("Other").click();
    app.get("List").click();
    app.get("2").hover();
    app.state_mut().0 = 2;
    assert_eq!(open_menus(&mut app), 1, "the lit item has gone");
    walk(&mut app, &[(Key::End, "More"), (Key::Right, "Field"), (Key::Escape, "More")]);
    app.state_mut().1 = false;
    assert!(open_menus(&mut app) == 0 && app.get("Other").is_focused());
    assert!(app.warnings().is_empty());
    assert_fresh(&mut app);
}

#[test]
fn any_series_of_keys_and_clicks_settles_and_escape_closes_everything() {
    use Key::*;
    let keys = [F(10), Up, Down, Left, Right, Enter, Escape, Tab, Home, End, Char('s'), Char(' '), F(4)];
    for seed in crate::support::seeds("MENU_SEEDS", 8) {
        let (mut app, mut random) = (editor(), fastrand::Rng::with_seed(seed));
        let mut client = crate::screen_reader::ScreenReader::connect(&mut app);
        for _ in 0..80 {
            let (x, y) = (random.u32(0..320), random.u32(0..160).saturating_sub(random.u32(0..100)));
            match random.u32(0..8) {
                0 | 1 => app.click_at(x / 2, y),
                2 | 3 => app.move_pointer(x, y),
                4 => app.advance(ms(200)),
                _ => app.press(keys[random.usize(..keys.len())]),
            }
            client.listen(&mut app);
        }
        assert_fresh(&mut app);
        for left in (0..open_menus(&mut app)).rev() {
            app.press(Escape);
            assert_eq!(open_menus(&mut app), left, "seed {seed}");
        }
        assert!(app.warnings().is_empty(), "seed {seed}: {:?}", app.warnings());
    }
}

#[test]
fn menus_close_when_the_window_loses_the_focus() {
    let mut app = editor();
    for name in ["File", "Recent", "Older"] {
        app.get(name).click();
    }
    app.send([false, true].map(tilepane::InputEvent::WindowFocus));
    assert!(open_menus(&mut app) == 0 && app.get("Text").is_focused());
}

#[test]
fn the_pointer_leaves_a_field_or_an_open_list_in_a_menu_alone() {
    let mut app = Harness::new((String::new(), 0, None::<Date>), |(text, size, day), ui| {
        menu("Filter").width(100).show(ui, |ui| {
            text_input(text).name("Text").show(ui);
            select(size, [(0, "Small"), (1, "Large")]).name("Size").show(ui);
            date_picker(day).show(ui)
        });
    });
    app.get("Filter").click();
    app.get("Text").click();
    app.move_pointer(700, 500);
    app.type_text("a");
    for name in ["Size", "Large", "Choose a date", "Next month", "10 February 2026"] {
        app.get(name).click();
    }
    assert_eq!(*app.state(), ("a".into(), 1, Some(Date::constant(2026, 2, 10))));
    assert!(open_menus(&mut app) == 1 && app.warnings().is_empty());
}
