//! What a screen reader is told, and what it can do.

use tilepane::accesskit::{self as ak, Action, ActionData, Point, Toggled};
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::screen_reader::ScreenReader;
use crate::support::{ShowEmpty, block, panic_message, window};

#[derive(Default)]
struct Form {
    name: String,
    secret: String,
    notes: String,
    agreed: bool,
    volume: i32,
    saves: u32,
}

fn form() -> Harness<'static, Form> {
    window(Form::default(), |form, ui| {
        heading("Account").show(ui);
        text_input(&mut form.name).name("Name").description("As on your card").show(ui);
        password_input(&mut form.secret).name("Password").show(ui);
        text_area(&mut form.notes).name("Notes").height(80).show(ui);
        checkbox(&mut form.agreed, "Agree").show(ui);
        slider(&mut form.volume, 0..=10).name("Volume").show(ui);
        form.saves += u32::from(button("Save").disabled(!form.agreed).show(ui).clicked());
        label(format_args!("{} saves", form.saves)).announced().show(ui);
    })
}

fn bounds_of(reader: &ScreenReader, name: &str) -> Rect {
    let ak::Rect { x0, y0, x1, y1 } = reader.get(name).bounding_box().unwrap();
    Rect::new(vec2(x0 as f32, y0 as f32), vec2(x1 as f32, y1 as f32))
}

#[test]
fn roles_names_values_states_and_bounds_come_from_the_tree() {
    let mut app = form().scale(2);
    let reader = ScreenReader::connect(&mut app);
    use ak::Role::*;
    let expected = [
        ("Account", Heading),
        ("Name", TextInput),
        ("Password", PasswordInput),
        ("Notes", MultilineTextInput),
        ("Agree", CheckBox),
        ("Volume", Slider),
        ("Save", Button),
        ("0 saves", Label),
    ];
    for (name, role) in expected {
        assert_eq!(reader.get(name).role(), role);
        assert_eq!(bounds_of(&reader, name), app.get(name).rect().scaled(2.0), "{name}");
    }
    assert_eq!(reader.get("Name").description().as_deref(), Some("As on your card"));
    assert_eq!(reader.get("Agree").toggled(), Some(Toggled::False));
    assert_eq!(reader.get("Volume").max_numeric_value(), Some(10.0));
    assert_eq!(reader.get("0 saves").live(), ak::Live::Polite);
    assert!(reader.get("Save").is_disabled());
}

#[test]
fn a_client_presses_slides_and_types_but_not_in_what_is_disabled() {
    let mut app = form();
    let mut reader = ScreenReader::connect(&mut app);
    for name in ["Save", "Agree", "Save"] {
        reader.ask(&mut app, name, Action::Click, None);
    }
    reader.get("1 saves");
    reader.ask(&mut app, "Volume", Action::SetValue, Some(ActionData::NumericValue(6.2)));
    reader.ask(&mut app, "Volume", Action::Increment, None);
    assert_eq!((app.state().volume, reader.get("Volume").numeric_value()), (7, Some(7.0)));
    reader.ask(&mut app, "Name", Action::Focus, None);
    reader.ask(&mut app, "Name", Action::SetValue, Some(ActionData::Value("Zoë\nLi".into())));
    assert_eq!(app.state().name, "Zoë Li");
    assert!(reader.get("Name").is_focused());
}

#[test]
fn text_is_read_by_line_word_and_selection_and_can_be_selected() {
    let mut app = form();
    app.state_mut().notes = "one twö\r\n\r\nthree\n".into();
    let mut reader = ScreenReader::connect(&mut app);
    let notes = reader.get("Notes");
    assert_eq!(notes.document_range().text(), "one twö\r\n\r\nthree\n");
    assert_eq!(notes.line_range_from_index(2).unwrap().text(), "three\n");
    let mut word = notes.document_start().forward_to_word_start().to_degenerate_range();
    word.set_end(
        word.start().forward_to_character_end().forward_to_character_end().forward_to_character_end(),
    );
    let middle = word.bounding_boxes()[0];
    let (selection, middle) =
        (word.to_text_selection(), Point::new(middle.x0.midpoint(middle.x1), middle.y0.midpoint(middle.y1)));
    reader.ask(&mut app, "Notes", Action::SetTextSelection, Some(ActionData::SetTextSelection(selection)));
    assert_eq!(app.get("Notes").selection(), Some(4..8));
    assert_eq!(reader.get("Notes").text_selection().unwrap().text(), "twö");
    app.click_at(middle.x, middle.y);
    assert!(matches!(app.get("Notes").selection().unwrap().start, 5 | 6));
}

#[test]
fn a_password_is_in_no_update_and_no_dump() {
    for revealed in [false, true] {
        let mut app = window(String::new(), |secret, ui| {
            _ = password_input(secret).name("PIN").revealed(revealed).show(ui)
        });
        app.type_text("\thunter2");
        let told = format!("{:?}{}", app.accessibility_update(), app.dump());
        assert!(!told.contains("hunter") && told.contains("•••••••"), "{told}");
        assert_eq!(app.state(), "hunter2");
    }
}

#[test]
fn only_changes_are_sent_and_nothing_is_done_without_a_client() {
    let mut app = window(0, |count, ui| {
        label(format_args!("Count {count}")).show(ui);
        scroll().name("Rows").grow(1).show(ui, |ui| (0..500).for_each(|row| _ = button(row).show(ui)));
    });
    *app.state_mut() += 1;
    assert_eq!(app.stats().nodes_described, 0);
    let mut reader = ScreenReader::connect(&mut app);
    *app.state_mut() += 1;
    assert_eq!(
        (reader.listen(&mut app), app.stats().nodes_described),
        (2, 1),
        "the label and its run of text"
    );
    app.get("3").hover();
    assert_eq!(reader.listen(&mut app), 0);
    app.scroll_by(0, 700);
    assert_eq!(reader.listen(&mut app), 2, "the scroller and its content");
    assert_eq!(bounds_of(&reader, "25"), app.get("25").rect());
    reader.ask(&mut app, "499", Action::ScrollIntoView, None);
    assert_eq!(bounds_of(&reader, "499").max.y, 300.0);
}

#[test]
fn bounds_follow_transforms_and_a_request_for_a_dead_node_is_dropped() {
    let mut app = window(true, |shown, ui| {
        column().translate(30, 40).scale(0.5).show(ui, |ui| {
            if *shown && button("Go").show(ui).clicked() {
                *shown = false;
            }
        });
    });
    let mut reader = ScreenReader::connect(&mut app);
    assert_eq!(bounds_of(&reader, "Go"), app.get("Go").rect());
    app.get("Go").click();
    reader.ask(&mut app, "Go", Action::Click, None);
    assert!(!reader.dump().contains("Go"));
}

#[test]
fn typing_in_a_huge_document_sends_little() {
    let mut app = form();
    app.state_mut().notes = "A line of an ordinary length, in a long document.\n".repeat(40_000);
    app.get("Notes").click();
    let mut reader = ScreenReader::connect(&mut app);
    app.type_text("x");
    assert!(reader.listen(&mut app) <= 4);
    assert_eq!(reader.dump(), ScreenReader::connect(&mut app).dump());
}

#[test]
fn controls_without_names_are_listed_with_their_call_sites() {
    form().assert_all_named();
    let mut app = window(0.0, |level, ui| {
        button("").icon(Icon::X).show(ui);
        button("").icon(Icon::X).tooltip("Close").show(ui);
        slider(level, 0.0..=1.0).show(ui);
        row().clickable().show(ui, |ui| label("Named by its text").show(ui));
        block("", 9, 9, Color::BLUE).empty(ui);
    });
    let message = panic_message(|| app.assert_all_named());
    let culprits: Vec<&str> =
        message.lines().skip(1).filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(culprits, ["Button", "Slider"]);
    assert!(message.contains("tests/headless/accessibility.rs:"), "{message}");
}

/// Asks for a line as a screen reader that reads on does, and checks that it then shows in `frame`.
#[track_caller]
fn read_to<S>(app: &mut Harness<S>, reader: &mut ScreenReader, widget: &str, line: &str, frame: &str) {
    let (action, target_node) = (Action::ScrollIntoView, reader.run(widget, line).locate().0);
    app.accessibility_action(ak::ActionRequest {
        action,
        target_tree: ak::TreeId::ROOT,
        target_node,
        data: None,
    });
    reader.listen(app);
    let (run, frame) = (reader.run(widget, line).bounding_box().expect(line), app.get(frame).rect());
    assert!(
        frame.min.y <= run.y0 as f32 && run.y1 as f32 <= frame.max.y,
        "{line} is at {run:?}, not in {frame:?}"
    );
}

fn numbered_lines(count: usize, separator: &str) -> String {
    (0..count).map(|number| format!("Paragraph{number}:of:the:text")).collect::<Vec<_>>().join(separator)
}

#[test]
fn reading_on_in_a_text_area_scrolls_to_each_line_and_leaves_the_caret() {
    // Lines of their own, and the wrapped lines of one paragraph.
    for (count, separator, lines) in
        [(1000, "\n", [7, 900, 901, 999, 450, 0]), (60, " ", [7, 40, 41, 59, 20, 0])]
    {
        let text = numbered_lines(count, separator);
        let mut app = window(text.clone(), |text, ui| {
            scroll().name("Page").grow(1).show(ui, |ui| {
                block("Above", 10, 500, Color::RED).empty(ui);
                text_area(text).name("Notes").size(240, 100).shrink(0).show(ui);
            });
        });
        app.get("Notes").assist(tilepane::Action::Focus);
        app.press(Mods::COMMAND + Key::Home);
        app.get("Above").assist(tilepane::Action::ScrollIntoView);
        let mut reader = ScreenReader::connect(&mut app);
        for line in lines.map(|number| format!("Paragraph{number}:")) {
            read_to(&mut app, &mut reader, "Notes", &line, "Notes");
            read_to(&mut app, &mut reader, "Notes", &line, "Page");
        }
        read_to(&mut app, &mut reader, "Notes", "Paragraph50:", "Notes");
        app.type_text(">");
        assert_eq!(*app.state(), format!(">{text}"));
    }
}

#[test]
fn reading_on_in_a_long_label_scrolls_to_each_line() {
    let text = numbered_lines(100, "\n");
    for is_selectable in [false, true] {
        let mut app = window((), |(), ui| {
            let label = if is_selectable { label(&text).selectable() } else { label(&text) };
            scroll().name("Page").grow(1).show(ui, |ui| label.show(ui));
        });
        let mut reader = ScreenReader::connect(&mut app);
        for line in ["Paragraph60:", "Paragraph99:", "Paragraph3:"] {
            read_to(&mut app, &mut reader, &text, line, "Page");
        }
    }
}
