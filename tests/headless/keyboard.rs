//! Focus, and the way of a key press: capture, bubbling, shortcuts and the built-in actions.

use tilepane::prelude::*;

use crate::support::{ShowEmpty, block, pixel, window};

#[test]
fn tab_visits_enabled_widgets_in_order_and_scrolls_to_them() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            button("A").show(ui);
            button("Off").disabled(true).show(ui);
            block("Gap", 10, 900, Color::RED).empty(ui);
            button("B").show(ui)
        });
    });
    for (chord, expected) in
        [(Mods::NONE, "A"), (Mods::NONE, "B"), (Mods::NONE, "A"), (Mods::SHIFT, "B"), (Mods::ALT, "B")]
    {
        app.press(chord + Key::Tab);
        let rect = app.get(expected).rect();
        assert!(
            app.get(expected).is_focused() && rect.min.y >= 0.0 && rect.max.y <= 300.0,
            "{expected} at {rect:?}"
        );
    }
}

#[test]
fn enter_and_space_click_the_focused_widget_before_any_shortcut() {
    let mut app = window([0, 0], |counts, ui| {
        counts[1] += i32::from(ui.shortcut(Key::Enter));
        counts[0] += i32::from(button("Go").show(ui).clicked());
    });
    app.type_text("\n\t\n ");
    assert_eq!(*app.state(), [2, 1]);
}

#[test]
fn each_change_of_focus_is_one_loss_and_one_gain() {
    let mut app = window(Vec::new(), |log, ui| {
        for name in ["A", "B"] {
            let field = text_input(&mut String::new()).name(name).show(ui);
            log.extend(field.lost_focus().then(|| format!("-{name}")));
            log.extend(field.gained_focus().then(|| format!("+{name}")));
        }
    });
    for name in ["A", "A", "B", "A"] {
        app.get(name).click();
    }
    app.click_at(200, 280);
    assert_eq!(app.state().concat(), "+A-A+B+A-B-A");
}

#[test]
fn the_focus_ring_shows_only_for_the_keyboard() {
    let mut app = window((), |(), ui| {
        block("A", 50, 50, Color::RED)
            .focusable()
            .focused(|s| s.background(Color::BLUE))
            .keyboard_focused(|s| s.background(Color::GREEN))
            .empty(ui);
    });
    app.get("A").click();
    assert_eq!(pixel(&mut app, 5, 5), Color::BLUE);
    app.press(Key::Tab);
    assert_eq!(pixel(&mut app, 5, 5), Color::GREEN);
}

#[test]
fn the_view_can_give_the_focus_and_disabling_takes_it() {
    let mut app = window((true, false, String::new()), |(first, disabled, text), ui| {
        let field = text_input(text).name("Field").disabled(*disabled).show(ui);
        if std::mem::take(first) {
            ui.focus(&field);
        }
    });
    app.type_text("a");
    app.state_mut().1 = true;
    app.type_text("b");
    assert!(!app.get("Field").is_focused());
    assert_eq!(app.state().2, "a");
}

#[test]
fn a_key_is_captured_downwards_then_bubbles_then_is_a_shortcut() {
    let mut app = window(Vec::new(), |log, ui| {
        for number in 1..=4 {
            log.extend(ui.shortcut(Key::F(number)).then_some(("shortcut", number)));
        }
        column().show(ui, |ui| {
            log.extend(ui.intercept_key(Key::F(1)).then_some(("capture", 1)));
            log.extend(
                (1..=3).filter(|&number| ui.key_pressed(Key::F(number))).map(|number| ("parent", number)),
            );
            block("Target", 50, 50, Color::RED).focusable().show(ui, |ui| {
                log.extend(
                    (1..=2).filter(|&number| ui.key_pressed(Key::F(number))).map(|number| ("target", number)),
                );
            })
        });
    });
    app.get("Target").click();
    (1..=4).for_each(|number| app.press(Key::F(number)));
    assert_eq!(*app.state(), [("capture", 1), ("target", 2), ("parent", 3), ("shortcut", 4)]);
}

#[test]
fn a_focused_field_wins_its_editing_keys_wherever_a_shortcut_is_declared() {
    let undo = Mods::COMMAND + Key::Char('z');
    for declared_first in [true, false] {
        let mut app = window((String::new(), 0), |(text, fired), ui| {
            let mut shortcuts = |ui: &mut Ui| {
                *fired += [undo, Key::Char('a').into(), Mods::COMMAND + Key::Char('s')]
                    .map(|chord| i32::from(ui.shortcut(chord)))
                    .iter()
                    .sum::<i32>()
            };
            if declared_first {
                shortcuts(ui);
            }
            text_input(text).name("Field").show(ui);
            if !declared_first {
                shortcuts(ui);
            }
        });
        app.press(undo);
        app.get("Field").click();
        app.type_text("a");
        app.press(undo);
        assert_eq!(*app.state(), (String::new(), 1));
        app.hold(Mods::COMMAND, |app| app.press(Key::Char('s')));
        assert_eq!(*app.state(), (String::new(), 2));
    }
}

#[test]
fn a_shortcut_that_is_gone_or_disabled_does_not_fire_or_run_the_view() {
    let mut app = window((true, false, 0), |(declared, disabled, fired), ui| {
        column().disabled(*disabled).show(ui, |ui| *fired += i32::from(*declared && ui.shortcut(Key::F(2))));
    });
    for (declared, disabled, runs) in [(true, false, 2), (true, true, 0), (false, false, 0)] {
        (app.state_mut().0, app.state_mut().1) = (declared, disabled);
        app.press(Key::F(2));
        assert_eq!((app.state().2, app.stats().view_runs), (1, runs));
    }
}

#[test]
fn keys_that_nothing_takes_scroll() {
    let mut app = window((), |(), ui| {
        _ = scroll().grow(1).show(ui, |ui| block("Tall", 300, 1000, Color::RED).empty(ui))
    });
    for (key, top) in [(Key::Down, -40.0), (Key::End, -700.0), (Key::Up, -660.0), (Key::Home, 0.0)] {
        app.press(key);
        assert_eq!(app.get("Tall").rect().min.y, top);
    }
}

#[test]
fn tab_goes_on_from_where_a_deleted_widget_was() {
    for (mods, expected) in [(Mods::NONE, "4"), (Mods::SHIFT, "2")] {
        let mut app = window(vec![1, 2, 3, 4, 5], |items, ui| {
            items.retain(|item| !button(item).key(item).show(ui).clicked())
        });
        app.get("3").click();
        app.press(mods + Key::Tab);
        assert!(app.get(expected).is_focused());
    }
}

#[test]
fn a_key_that_passes_from_a_button_to_a_scope_leaves_no_tab_stop() {
    let mut app = window(true, |plain, ui| {
        if *plain {
            button("Go").key(1).show(ui)
        } else {
            ui.keyed(1, |ui| button("Go").show(ui))
        };
    });
    *app.state_mut() = false;
    for _ in 0..3 {
        app.press(Key::Tab);
        assert!(app.get("Go").is_focused());
    }
}

#[test]
fn tabbing_to_a_stuck_widget_does_not_scroll() {
    let mut app = window((), |(), ui| {
        scroll().show(ui, |ui| {
            column().shrink(0).show(ui, |ui| {
                button("Stuck").sticky().top(40).show(ui);
                column().name("Rows").height(2000).show(ui, |_| ());
            })
        });
    });
    app.move_pointer(20, 200);
    app.scroll_by(0, 500);
    let before = app.get("Rows").rect();
    app.press(Key::Tab);
    assert!(app.get("Stuck").is_focused());
    assert_eq!(app.get("Rows").rect(), before);
}
