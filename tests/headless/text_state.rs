//! Inputs that the program drives, their pastes and their menus.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::{TextState, code_editor};

use crate::support::{assert_calm, window, with_world_fonts};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Line,
    Area,
    Unwrapped,
    Code,
}

const KINDS: [Kind; 4] = [Kind::Line, Kind::Area, Kind::Unwrapped, Kind::Code];

type Action = fn(&mut String, &mut TextState);

#[derive(Default)]
struct Form {
    text: String,
    state: TextState,
    /// What the buttons before and after the input do.
    action: Option<Action>,
    changes: usize,
    /// As it was read before the input was declared.
    caret: Option<Rect>,
}

fn form(kind: Kind, text: &str) -> Harness<'static, Form> {
    with_world_fonts(window(Form { text: text.into(), ..Form::default() }, move |form, ui| {
        let Form { text, state, action, changes, caret } = form;
        *caret = state.caret_rect();
        if button("Before").show(ui).clicked() {
            action.inspect(|action| action(text, state));
        }
        let response = match kind {
            Kind::Line => text_input(text).state(state).name("Input").width(200).show(ui),
            Kind::Code => code_editor(text).state(state).name("Input").size(200, 100).show(ui),
            _ => text_area(text)
                .state(state)
                .text_wrap(kind == Kind::Area)
                .name("Input")
                .size(200, 100)
                .show(ui),
        };
        *changes += usize::from(response.changed());
        if button("After").show(ui).clicked() {
            action.inspect(|action| action(text, state));
        }
    }))
}

fn act(app: &mut Harness<Form>, button: &str, action: Action) {
    app.state_mut().action = Some(action);
    app.get(button).click();
}

fn command(app: &mut Harness<Form>, letter: char) {
    app.press(Mods::COMMAND + Key::Char(letter));
}

#[test]
fn a_button_selects_and_replaces_in_steps_that_the_user_can_undo() {
    for (kind, button) in KINDS.into_iter().flat_map(|kind| [(kind, "Before"), (kind, "After")]) {
        let mut app = form(kind, "one two three");
        act(&mut app, button, |text, state| state.edit(text).select(4..7));
        assert_eq!(app.get("Input").selection(), Some(4..7), "{kind:?} {button}");
        act(&mut app, button, |text, state| state.edit(text).replace(..3, "1"));
        assert_eq!((&*app.state().text, app.state().state.selected_text()), ("1 two three", "two".into()));
        act(&mut app, button, |text, state| state.edit(text).replace_selection("2"));
        assert_eq!((app.get("Input").value(), app.state().state.selection()), ("1 2 three".into(), 3..3));
        assert_eq!(app.state().changes, 0, "only the user's edits are reported");

        app.get("Input").click();
        command(&mut app, 'z');
        assert_eq!((&*app.state().text, app.state().state.selection()), ("1 two three", 2..5));
        app.type_text("x");
        act(&mut app, button, |text, state| (0..2).for_each(|_| state.edit(text).undo()));
        assert!(app.state().text == "one two three" && !app.state().state.can_undo());
        act(&mut app, button, |text, state| state.edit(text).redo());
        assert!(app.state().text == "1 two three" && app.state().state.can_redo());
        assert_calm(&mut app);
    }
}

#[test]
fn offsets_are_of_the_string_as_it_is_and_any_will_do() {
    for kind in KINDS {
        let mut app = form(kind, "short");
        act(&mut app, "Before", |text, state| {
            *text = "a much longer e\u{301} 字".into();
            state.edit(text).select(7..13);
        });
        assert_eq!(app.state().state.selected_text(), "longer");
        let Form { text, state, .. } = app.state_mut();
        let mut document = state.edit(text);
        for (start, end, selection, caret) in [(15, 15, 17..17, 17), (19, 999, 21..21, 21), (6, 2, 2..6, 2)] {
            document.select(start..end);
            assert_eq!((document.selection(), document.caret()), (selection, caret));
        }
        document.replace(19..20, "!");
        document.replace(usize::MAX..=usize::MAX, "?");
        drop(document);
        assert_eq!(text, "a much longer e\u{301} !?");
        text.clear();
        state.edit(text).replace(5..9, "new");
        assert_eq!(app.get("Input").value(), "new");
        let Form { text, state, .. } = app.state_mut();
        *state.edit(text) = "another".into();
        assert_eq!(app.state().text, "another");
        assert_calm(&mut app);
    }
}

#[test]
fn the_carets_line_and_column_count_breaks_and_graphemes() {
    for kind in [Kind::Area, Kind::Unwrapped, Kind::Code] {
        let mut app = form(kind, &format!("{}\r\ne\u{301}字👩‍💻x\r\n", "word ".repeat(30)));
        app.get("Input").click();
        let mut place = |chord: tilepane::Chord| {
            app.press(chord);
            (app.state().state.caret_line(), app.state().state.caret_column())
        };
        assert_eq!(place(Mods::COMMAND + Key::End), (2, 0));
        assert_eq!(place(Key::Left.into()), (1, 4));
        assert_eq!(place(Key::Home.into()), (1, 0));
        assert_eq!(place(Key::Left.into()), (0, 150));
    }
}

#[test]
fn the_carets_rectangle_is_where_it_is_drawn_as_it_moves_and_scrolls() {
    for kind in KINDS {
        let mut app = form(kind, "");
        app.get("Input").click();
        let check = |app: &mut Harness<Form>| {
            let corner = app.get("Input").rect().min;
            let (told, drawn) =
                (app.state().caret.unwrap().translated(corner), app.input_method_area().unwrap());
            assert!(
                told.min.distance(drawn.min) <= 1.0 && told.height() == drawn.height(),
                "{kind:?} {told:?} {drawn:?}"
            );
        };
        for typed in ["", "a", " few words that are wider than the input", "\n\n\n\n\n\n\nmore"] {
            app.type_text(typed);
            check(&mut app);
        }
        app.press(Key::Up);
        app.press(Key::Up);
        check(&mut app);
        app.scroll_by(0, -10);
        check(&mut app);
        app.scroll_by(0, -500);
        assert_eq!(app.state().caret.is_some(), kind == Kind::Line);
        assert_calm(&mut app);
    }
}

#[test]
fn a_popup_hangs_from_the_caret() {
    let mut app = window((String::new(), TextState::default()), |(text, state), ui| {
        let input = text_area(text).state(state).show(ui);
        if let Some(caret) = state.caret_rect().filter(|_| text.ends_with('@')) {
            popup(&input).beside(caret).name("People").show(ui, |ui| label("Ada").show(ui));
        }
    });
    app.type_text("\tHello\nto @");
    let (caret, popup) = (app.input_method_area().unwrap(), app.get("People").rect());
    assert!(popup.min.distance(vec2(caret.min.x, caret.max.y + 4.0)) <= 1.0, "{caret:?} {popup:?}");
}

#[test]
fn the_program_hears_a_paste_and_may_change_or_take_it() {
    let mut app = window((String::new(), Vec::new(), 0), |(text, heard, pictures), ui| {
        let input = text_area(text).name("Input").on_paste(|paste| {
            *pictures += usize::from(paste.image().is_some());
            heard.push(paste.text.clone());
            paste.text = if paste.text.len() > 8 { String::new() } else { paste.text.to_uppercase() };
        });
        input.show(ui);
    });
    app.press(Key::Tab);
    for text in ["a\r\nb", "far too long"] {
        app.set_clipboard(text);
        app.press(Mods::COMMAND + Key::Char('v'));
    }
    app.press(Mods::COMMAND + Key::Char('a'));
    app.set_clipboard_image(&tilepane::Image::from_rgba(1, 1, vec![255; 4]).unwrap());
    app.get("Input").right_click();
    app.get(named("Paste").role(Role::MenuItem)).click();
    assert_eq!(*app.state(), ("A\nB".into(), vec!["a\r\nb".into(), "far too long".into(), String::new()], 1));
}

#[test]
fn enter_can_submit_a_text_area_but_not_with_shift_or_while_composing() {
    let mut app = window((String::new(), Vec::new()), |(text, sent), ui| {
        if text_area(text).submit_on_enter().show(ui).submitted() {
            sent.push(std::mem::take(text));
        }
    });
    app.type_text("\ta");
    app.press(Mods::SHIFT + Key::Enter);
    app.compose("か");
    app.press(Key::Enter);
    app.commit("か");
    app.press(Key::Enter);
    assert_eq!(*app.state(), (String::new(), vec!["a\nか".to_owned()]));
}

#[test]
fn a_right_click_keeps_the_selection_that_it_is_in_and_otherwise_moves_the_caret() {
    let right_click = |app: &mut Harness<Form>, point: Vec2| {
        let button = tilepane::PointerButton::Secondary;
        app.move_pointer(point.x, point.y);
        app.send([
            tilepane::InputEvent::PointerDown { button, count: 1 },
            tilepane::InputEvent::PointerUp(button),
        ]);
        app.advance(ms(300));
    };
    for kind in KINDS {
        let mut app = form(kind, "copy this");
        act(&mut app, "After", |text, state| state.edit(text).select(..4));
        let end = app.state().caret.unwrap().center() + app.get("Input").rect().min;
        right_click(&mut app, end - vec2(10.0, 0.0));
        app.get(named("Copy").role(Role::MenuItem)).click();
        assert_eq!(app.clipboard().as_deref(), Some("copy"), "{kind:?}");
        right_click(&mut app, end + vec2(90.0, 0.0));
        assert!(app.get(named("Copy").role(Role::MenuItem)).is_disabled());
        app.get(named("Paste").role(Role::MenuItem)).click();
        assert_eq!((&*app.state().text, app.state().changes), ("copy thiscopy", 1));
        assert_calm(&mut app);
    }
}

#[test]
fn a_state_that_is_edited_before_it_is_first_shown_starts_where_it_would_or_is_told_to() {
    for (is_area, selects_end, caret) in [(true, false, 0), (true, true, 400), (false, false, 400)] {
        let (mut text, mut state) = ("x\n".repeat(200), TextState::default());
        state.edit(&mut text).set_search("y");
        if selects_end {
            state.edit(&mut text).select(400..400);
        }
        let mut app = window((text, state), |(text, state), ui| {
            if is_area { text_area(text) } else { text_input(text) }.state(state).autofocus().show(ui);
        });
        app.image();
        assert!(app.state().1.caret() == caret && app.state().1.caret_rect().is_some(), "{is_area}");
    }
}

#[test]
fn unfinished_text_does_not_stay_in_a_record_that_the_program_has_put_away() {
    let records = ["one", "two"].map(|text| (String::from(text), TextState::default()));
    let mut app = window((records, 0), |(records, shown), ui| {
        let (text, state) = &mut records[*shown];
        text_input(text).state(state).autofocus().show(ui);
    });
    let plain = app.image();
    app.compose("xyz");
    app.state_mut().1 = 1;
    app.commit("xyz");
    app.state_mut().1 = 0;
    assert!(app.image() == plain);
}
