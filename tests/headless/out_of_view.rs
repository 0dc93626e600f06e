//! Overlays whose anchors move or leave the view: what takes input is drawn, and a menu stays where it opened.

use tilepane::Action;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::support::{ShowEmpty, assert_calm, window};

fn shows_red<S>(app: &mut Harness<S>) -> bool {
    app.image().pixels().any(|pixel| pixel.0 == Color::RED.to_array())
}

#[test]
fn a_menu_stays_where_it_opened_while_its_row_is_sorted_away() {
    type Opener = fn(&mut Harness<(Vec<u32>, Option<u32>)>);
    let openers: [Opener; 2] =
        [|app| app.get(named("p4").role(Role::Cell)).right_click(), |app| app.get("More 4").click()];
    for open in openers {
        let mut app = window((Vec::from_iter(0..400), None), |(pids, killed), ui| {
            table_of(pids, |pid| *pid, ["Pid", "Actions"]).grow(1).show(ui, |ui, row, pid| {
                let mut kill = |ui: &mut Ui| {
                    *killed = killed.or(menu_item("Kill")
                        .background(Color::RED)
                        .show(ui)
                        .clicked()
                        .then_some(*pid));
                };
                row.text(ui, format_args!("p{pid}"));
                row.cell(ui, |ui| {
                    dropdown_menu(&button(format_args!("More {pid}")).show(ui)).show(ui, &mut kill)
                });
                context_menu(&row.response()).show(ui, kill);
            });
        });
        open(&mut app);
        let place = app.get(role(Role::Menu)).rect();
        for (from, to) in [(4, 1), (1, 200)] {
            app.state_mut().0.swap(from, to);
            assert_eq!(app.get(role(Role::Menu)).rect(), place);
            assert!(shows_red(&mut app));
            assert_calm(&mut app);
        }
        app.press(Key::Down);
        app.press(Key::Enter);
        assert_eq!(app.state().1, Some(4));
    }
}

/// A page with one control, which the state pushes down.
fn page<S: 'static>(
    state: S,
    mut control: impl FnMut(&mut S, &mut Ui) + 'static,
) -> Harness<'static, (S, i32)> {
    window((state, 0), move |(state, above), ui| {
        scroll().grow(1).align_items(Align::Start).show(ui, |ui| {
            column().height(*above).empty(ui);
            control(state, ui);
            column().size(9, 2000).empty(ui)
        });
    })
}

fn cities(is_typed: bool) -> Harness<'static, (usize, i32)> {
    page(0, move |city, ui| {
        let options = [(0, "Accra"), (1, "Lima")];
        if is_typed {
            combo_box(city, options).name("City").show(ui)
        } else {
            select(city, options).name("City").show(ui)
        };
    })
}

fn draws_list(app: &mut Harness<(usize, i32)>) -> bool {
    let middle = app.get(named("Lima").role(Role::Option)).rect().center();
    app.widget_at(middle.x, middle.y).is_some_and(|widget| widget.name() == "Lima")
}

#[test]
fn the_list_of_a_select_or_a_combo_box_shows_for_as_long_as_it_takes_keys() {
    for is_typed in [false, true] {
        let mut app = cities(is_typed);
        app.press(Key::Tab);
        app.press(Key::Down);
        app.state_mut().1 = 900;
        assert!(draws_list(&mut app));
        assert_calm(&mut app);
    }
}

#[test]
fn scrolling_the_page_closes_a_select_and_a_key_that_opens_it_scrolls_back() {
    let mut app = cities(false);
    app.get("City").click();
    app.move_pointer(350, 250);
    app.scroll_by(0, 900);
    assert!(app.find(role(Role::ListBox)).is_none());
    app.press(Key::Enter);
    assert!(app.get("City").rect().min.y >= 0.0 && draws_list(&mut app));
    assert!(app.get(role(Role::ListBox)).rect().min.y >= app.get("City").rect().max.y);
}

#[test]
fn a_popover_with_the_focus_shows_though_its_opener_is_scrolled_away() {
    let mut app = page((), |(), ui| {
        popover(&button("Open").show(ui)).background(Color::RED).show(ui, |ui| button("Erase").show(ui));
    });
    app.get("Open").click();
    app.move_pointer(350, 250);
    app.scroll_by(0, 900);
    assert!(shows_red(&mut app));
    assert_calm(&mut app);
}

#[test]
fn a_hidden_popup_takes_no_shortcut_escape_or_action() {
    let mut app = page(0, |heard, ui| {
        let panel = popup(&label("Anchor").show(ui)).background(Color::RED).show(ui, |ui| {
            *heard += i32::from(button("Erase").show(ui).clicked() | ui.shortcut(Key::Delete));
        });
        *heard += i32::from(panel.dismissed());
    });
    for (above, heard) in [(900, 0), (0, 3)] {
        app.state_mut().1 = above;
        assert_eq!(shows_red(&mut app), heard > 0);
        app.press(Key::Delete);
        app.press(Key::Escape);
        app.get("Erase").assist(Action::Click);
        assert_eq!(app.state().0, heard);
    }
}

#[test]
fn a_button_on_a_hidden_back_face_takes_no_key() {
    let mut app = window((0, 0), |(clicks, turn), ui| {
        let face = column().rotate_y(*turn).backface_hidden();
        face.show(ui, |ui| *clicks += i32::from(button("Front").show(ui).clicked()));
    });
    app.press(Key::Tab);
    for turn in [180, 0] {
        app.state_mut().1 = turn;
        app.press(Key::Enter);
    }
    assert_eq!(app.state().0, 1);
}

#[test]
fn a_list_that_opens_while_its_panel_slides_in_ends_up_beside_its_select() {
    let mut app = window((false, 0), |(is_shown, size), ui| {
        *is_shown |= button("Options").show(ui).clicked();
        if *is_shown {
            column()
                .enter(|s| s.translate(0, 100))
                .transition(ms(200))
                .show(ui, |ui| select(size, [(0, "Small"), (1, "Large")]).name("Size").autofocus().show(ui));
        }
    });
    [Key::Tab, Key::Enter, Key::Down].into_iter().for_each(|key| app.press(key));
    app.advance(ms(500));
    let list = app.get(tilepane::testing::role(Role::ListBox)).rect();
    assert_eq!(list.min.y, app.get("Size").rect().max.y + 4.0);
}
