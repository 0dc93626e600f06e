//! The Tab order, and scopes that trap the focus.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{InputEvent, KeyPress};

use crate::support::{ShowEmpty, block, pixel, window};

fn focused<S>(app: &Harness<S>) -> String {
    let dump = app.dump();
    dump.lines()
        .find(|line| line.ends_with("focused"))
        .and_then(|line| line.split('"').nth(1))
        .unwrap_or_default()
        .into()
}

fn tabs<S, const N: usize>(app: &mut Harness<S>, mods: Mods) -> [String; N] {
    std::array::from_fn(|_| {
        app.press(mods + Key::Tab);
        focused(app)
    })
}

#[test]
fn tab_index_reorders_and_skips_as_in_html() {
    let mut app = window((), |(), ui| {
        for (name, index) in [("a", 0), ("b", 2), ("c", -1), ("d", 1), ("e", 0)] {
            button(name).tab_index(index).show(ui);
        }
    });
    assert_eq!(tabs(&mut app, Mods::NONE), ["d", "b", "a", "e", "d"]);
    assert_eq!(tabs(&mut app, Mods::SHIFT), ["e", "a", "b"]);
}

/// How many scopes are open, one inside the other, and how often the outer shortcut fired.
fn scopes() -> Harness<'static, (u32, u32)> {
    fn level(depth: u32, open: &mut u32, ui: &mut Ui) {
        *open += u32::from(button(format_args!("Open {depth}")).show(ui).clicked());
        *open -= u32::from(button(format_args!("Close {depth}")).show(ui).clicked());
        if *open > depth {
            column().traps_focus().show(ui, |ui| level(depth + 1, open, ui));
        }
    }
    window((0, 0), |(open, fired), ui| {
        *fired += u32::from(ui.shortcut(Key::F(2)));
        level(0, open, ui);
    })
}

#[test]
fn nested_scopes_take_keep_and_give_back_the_focus() {
    let mut app = scopes();
    app.type_text("\t\n");
    assert_eq!(focused(&app), "Open 1");
    assert_eq!(tabs(&mut app, Mods::NONE), ["Close 1", "Open 1"]);
    app.press(Key::Enter);
    assert_eq!(tabs(&mut app, Mods::SHIFT), ["Close 2", "Open 2", "Close 2"]);
    app.press(Key::F(2));
    app.click_at(390, 290);
    assert_eq!((focused(&app).as_str(), app.state().1), ("Close 2", 0));
    app.press(Key::Enter);
    assert_eq!(focused(&app), "Open 1");
    app.type_text("\t\n");
    app.press(Key::F(2));
    assert_eq!((focused(&app).as_str(), *app.state()), ("Open 0", (0, 1)));
}

#[test]
fn scopes_that_close_together_give_the_focus_to_the_first_opener() {
    let mut app = scopes();
    app.type_text("\t\n\n");
    app.state_mut().0 = 0;
    assert_eq!(focused(&app), "Open 0");
}

#[test]
fn a_widget_with_no_focus_style_gets_a_ring() {
    let mut app =
        window((), |(), ui| _ = block("Knob", 40, 40, Color::WHITE).margin(10).focusable().empty(ui));
    let has_ring = |app: &mut Harness<()>| (5..15).any(|x| pixel(app, x, 30) == Theme::light().accent);
    app.get("Knob").click();
    assert!(!has_ring(&mut app));
    app.press(Key::Tab);
    assert!(has_ring(&mut app));
}

#[test]
fn the_focus_is_not_scrolled_under_a_sticky_header() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            block("Header", 400, 50, Color::BLUE).sticky().top(0).empty(ui);
            (0..20).for_each(|row| _ = button(row).show(ui));
        });
    });
    for row in (0..20).rev() {
        app.press(Mods::SHIFT + Key::Tab);
        let rect = app.get(row.to_string()).rect();
        assert!(rect.min.y >= 50.0 && rect.max.y <= 300.0, "{row}: {rect:?}");
    }
}

#[test]
fn a_scroller_of_plain_text_is_a_stop_and_scrolls_by_key() {
    let mut app = window((), |(), ui| {
        button("Before").show(ui);
        scroll().name("Terms").height(100).show(ui, |ui| label("Words\n".repeat(30)).name("Text").show(ui));
    });
    assert_eq!(tabs(&mut app, Mods::NONE), ["Before", "Terms"]);
    app.press(Key::End);
    assert_eq!(app.get("Text").rect().max.y, 132.0);
}

#[test]
fn shortcuts_and_the_clipboard_work_on_a_cyrillic_layout() {
    let mut app = window((String::from("да"), 0), |(text, saves), ui| {
        *saves += i32::from(ui.shortcut(Mods::COMMAND + Key::Char('s')));
        text_input(text).show(ui);
    });
    let press = |mods, key: char, place| {
        InputEvent::Key(KeyPress { key: Key::Char(key), mods, text: Some(key.into()), place: Some(place) })
    };
    app.press(Key::Tab);
    app.send(
        [('с', 'c'), ('м', 'v'), ('м', 'v'), ('ы', 's')].map(|(key, place)| press(Mods::COMMAND, key, place)),
    );
    app.send([press(Mods::NONE, 'ы', 's')]);
    assert_eq!(*app.state(), ("дадаы".into(), 1));
    // On Dvorak the letter counts, not the place.
    app.send([press(Mods::COMMAND, 'o', 's'), press(Mods::COMMAND, 's', ';')]);
    assert_eq!(app.state().1, 2);
}

#[test]
fn alt_gr_fires_no_shortcut_and_alt_tab_moves_no_focus() {
    let mut app = window((String::new(), 0), |(text, fired), ui| {
        let chord = |key| Mods::CTRL + Mods::ALT + Key::Char(key);
        *fired += i32::from(ui.intercept_key(chord('q')) | ui.intercept_key(chord('@')));
        text_input(text).name("Field").show(ui);
        button("Next").show(ui);
    });
    app.press(Key::Tab);
    app.send([Mods::NONE, Mods::CTRL | Mods::ALT].map(|mods| {
        InputEvent::Key(KeyPress { key: Key::Char('@'), mods, text: Some("@".into()), place: Some('q') })
    }));
    app.send([
        InputEvent::Modifiers(Mods::ALT),
        InputEvent::WindowFocus(false),
        InputEvent::WindowFocus(true),
        InputEvent::Key(KeyPress::new(Mods::ALT + Key::Tab)),
    ]);
    app.type_text("x");
    assert_eq!((focused(&app).as_str(), app.state()), ("Field", &("@@x".into(), 0)));
}

#[test]
fn autofocus_takes_the_focus_once_when_its_widget_appears() {
    let mut app = window((0, false), |(number, asking), ui| {
        *asking |= button("Quit").show(ui).clicked();
        number_input(number).name("Count").autofocus().show(ui);
        if *asking {
            let question = dialog("Save first?").show(ui, |ui| {
                button("Discard").show(ui);
                button("Save").autofocus().show(ui)
            });
            button("Outside").autofocus().show(ui);
            *asking = !question.dismissed();
        }
    });
    assert!(app.get("Count").is_focused());
    app.get("Quit").click();
    assert!(app.get("Save").is_focused());
    app.press(Mods::SHIFT + Key::Tab);
    app.state_mut().0 = 1;
    assert!(app.get("Discard").is_focused());
    app.press(Key::Escape);
    assert!(app.get("Quit").is_focused());
}

#[test]
fn autofocus_waits_while_hidden_and_gives_way_to_a_request() {
    let mut app = window((false, false), |&mut (is_shown, insists), ui| {
        let other = button("Other").show(ui);
        column().hidden(!is_shown).show(ui, |ui| button("Eager").autofocus().show(ui));
        if insists {
            button("Late").autofocus().show(ui);
            ui.focus(&other);
        }
    });
    app.get("Other").click();
    app.state_mut().0 = true;
    assert!(app.get("Eager").is_focused());
    app.state_mut().1 = true;
    assert!(app.get("Other").is_focused());
}
