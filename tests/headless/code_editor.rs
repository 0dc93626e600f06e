//! The code editor: its gutter, colours and indenting.

mod colours;
mod finding;
mod long_lines;
mod scripts;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::{Document, Indent, Syntax, code_editor, code_view};

use crate::screen_reader::ScreenReader;
use crate::support::{assert_calm, pixel, window};

const LINE: f32 = 20.0;
/// From the top of the window to the first line.
const TOP: f32 = 7.0;

/// It fills the window, and has the focus.
fn editor(text: &str) -> Harness<'static, Document> {
    let mut app = window(Document::from(text), |document, ui| {
        code_editor(document).name("Code").grow(1).show(ui);
        button("Next").show(ui);
    });
    app.press(Key::Tab);
    app
}

fn command<S>(app: &mut Harness<S>, letter: char) {
    app.press(Mods::COMMAND + Key::Char(letter));
}

fn numbered(lines: usize) -> String {
    (0..lines).map(|line| format!("line {line}\n")).collect()
}

fn has_color<S>(app: &mut Harness<S>, color: Color) -> bool {
    app.image().pixels().any(|pixel| Color::rgb(pixel[0], pixel[1], pixel[2]) == color)
}

#[test]
fn tab_indents_to_the_next_stop_or_the_selected_lines_and_shift_tab_takes_that_back() {
    let mut app = editor("a\n\n  b\nc\n");
    app.type_text("x\t");
    assert_eq!(app.state().to_string(), "x   a\n\n  b\nc\n");
    app.state_mut().select(..11);
    app.press(Key::Tab);
    assert_eq!(app.state().selected_text(), "    x   a\n\n      b\n");
    (0..2).for_each(|_| app.press(Mods::SHIFT + Key::Tab));
    assert_eq!((app.state().to_string(), app.state().selection()), ("x   a\n\nb\nc\n".into(), 0..9));
    (0..3).for_each(|_| command(&mut app, 'z'));
    assert_eq!((app.state().to_string(), app.state().selection()), ("x   a\n\n  b\nc\n".into(), 0..11));
}

#[test]
fn the_indent_is_the_texts_own_unless_it_is_set() {
    for (indent, expected) in
        [(None, "\ta\n\tb"), (Some(Indent::Spaces(2)), "  a\n\tb"), (Some(Indent::Spaces(0)), " a\n\tb")]
    {
        let mut app = window(String::from("a\n\tb"), |text, ui| {
            indent
                .into_iter()
                .fold(code_editor(text), |editor, indent| editor.indent(indent))
                .autofocus()
                .show(ui);
        });
        app.press(Key::Tab);
        assert_eq!(app.state(), expected);
    }
}

#[test]
fn tab_takes_the_step_that_the_text_usually_does() {
    for (text, spaces) in [
        ("a:\n  b:\n\n    c\n  d", 2),
        ("a\r\n   b\r\nc\r\n   d", 3),
        ("/*\n * a\n */\n/*\n */\nb\n    c", 4),
        ("a\n    b\n      c\nd\n    e\n      f", 4),
    ] {
        let mut app = editor(text);
        app.press(Key::Tab);
        assert_eq!(app.state().caret(), spaces, "{text:?}");
    }
}

#[test]
fn enter_keeps_the_indent_and_the_kind_of_line_break() {
    let mut app = editor("\t  ab\r\nc");
    app.state_mut().select(4..4);
    app.press(Key::Enter);
    assert_eq!(app.state().to_string(), "\t  a\r\n\t  b\r\nc");
    command(&mut app, 'a');
    app.type_text("x\ny");
    assert_eq!(app.state().to_string(), "x\r\ny");
}

#[test]
fn home_goes_to_the_text_and_then_to_the_margin() {
    let mut app = editor("    text");
    let carets = [Key::End, Key::Home, Key::Home, Key::Home].map(|key| {
        app.press(key);
        app.state().caret()
    });
    assert_eq!(carets, [8, 4, 0, 4]);
}

#[test]
fn tab_leaves_after_escape_or_with_control_or_if_it_is_read_only() {
    for keys in [&[Key::Escape.into(), Key::Tab.into()][..], &[Mods::CTRL + Key::Tab]] {
        let mut app = editor("a");
        keys.iter().for_each(|&key: &tilepane::Chord| app.press(key));
        assert!(app.get("Next").is_focused());
        app.press(Mods::SHIFT + Key::Tab);
        app.press(Key::Escape);
        app.type_text("b\t");
        assert_eq!(app.state().to_string(), "b   a");
    }
    let mut app = window((), |(), ui| _ = (code_view("a").name("Code").show(ui), button("Next").show(ui)));
    app.type_text("\tx\t");
    assert!(app.get("Next").is_focused() && app.get("Code").value() == "a");
}

#[test]
fn the_gutter_stays_put_is_not_copied_and_selects_lines() {
    let mut app = editor(&format!("{}\nsecond\nthird", "wide ".repeat(100)));
    let numbers =
        |app: &mut Harness<Document>| image::imageops::crop_imm(&app.image(), 4, 4, 30, 80).to_image();
    let before = numbers(&mut app);
    app.press(Key::End);
    assert!(crate::support::largest_difference(&numbers(&mut app), &before) <= 1);
    let text_start =
        (0..60).map(|_| (app.press(Mods::CTRL + Key::Left), app.input_method_area().unwrap().min.x).1);
    assert!(text_start.into_iter().all(|x| x >= 44.0), "the caret went under the gutter");
    app.move_pointer(20, TOP + 1.5 * LINE);
    app.pointer_down();
    app.move_pointer(20, TOP + 2.5 * LINE);
    app.pointer_up();
    command(&mut app, 'c');
    assert_eq!(app.clipboard().as_deref(), Some("second\nthird"));
    assert_calm(&mut app);
}

#[test]
fn the_program_is_asked_about_lines_near_the_view_and_its_gutter_takes_clicks() {
    let mut app =
        window((Document::from(numbered(100_000)), Vec::new(), None), |(document, asked, clicked), ui| {
            asked.clear();
            let editor = code_editor(document).style_lines(|line| {
                assert_eq!(line.text(), format!("line {}", line.index()));
                asked.push(line.index());
            });
            let editor = editor.gutter(20, |ui, line| {
                if Element::new()
                    .size(20, 20)
                    .name(format_args!("Mark {line}"))
                    .clickable()
                    .show(ui, |_| ())
                    .clicked()
                {
                    *clicked = Some(line);
                }
            });
            editor.grow(1).show(ui);
        });
    app.state_mut().0.go_to_line(70_000);
    assert!((130.0..150.0).contains(&app.get("Mark 70000").rect().min.y), "it is in the middle");
    app.get("Mark 70002").click();
    let (document, asked, clicked) = app.state();
    assert_eq!((*clicked, document.caret_line()), (Some(70_002), 70_000));
    assert!(asked.len() < 50 && asked.contains(&70_000), "{asked:?}");
    assert_calm(&mut app);
}

#[test]
fn a_lines_background_spans_the_editor_however_it_is_scrolled_or_wrapped() {
    for wraps in [false, true] {
        let text = format!("short\n{}", "wide ".repeat(100));
        let mut app = window((), |(), ui| {
            let view = code_view(&text)
                .style_lines(|line| _ = (line.index() == 0).then(|| line.background(Color::RED)));
            view.text_wrap(wraps).grow(1).show(ui);
        });
        app.move_pointer(200, 100);
        for _ in 0..3 {
            assert_eq!([3, 200, 396].map(|x| pixel(&mut app, x, 9)), [Color::RED; 3], "{wraps}");
            assert_eq!(pixel(&mut app, 3, 29), Color::WHITE);
            app.scroll_by(2000, 0);
        }
        assert_calm(&mut app);
    }
}

#[test]
fn the_programs_spans_lie_over_the_highlighters_which_follow_edits() {
    let mut app = window(String::from("fn main() {}\nlet é = 1;"), |text, ui| {
        let editor = code_editor(text).highlighter(Syntax::named("rust")).style_lines(|line| {
            line.highlight(0..1, Color::hex(0x00ff00)).color(5..999, Color::hex(0xff00ff)).underline(1..6);
        });
        editor.font_size(40).autofocus().grow(1).show(ui);
    });
    let syntax = Theme::light().syntax;
    assert!(
        [syntax.keyword, Color::hex(0x00ff00), Color::hex(0xff00ff)].map(|color| has_color(&mut app, color))
            == [true; 3]
    );
    app.type_text("/*");
    assert!(has_color(&mut app, syntax.comment) && !has_color(&mut app, syntax.keyword));
    app.state_mut().replace_range(..2, "");
    assert!(has_color(&mut app, syntax.keyword));
    assert_calm(&mut app);
}

#[test]
fn each_document_keeps_its_selection_history_and_place_in_one_editor() {
    let documents = [1000, 30].map(|lines| Document::from(numbered(lines)));
    let mut app = window((documents, 0), |(documents, shown), ui| {
        code_editor(&mut documents[*shown]).name("Code").autofocus().grow(1).show(ui);
    });
    app.state_mut().0[0].go_to_line(500);
    app.type_text("first ");
    let top = app.state().0[0].top_line();
    assert!((490..500).contains(&top));
    app.state_mut().1 = 1;
    app.type_text("second ");
    assert_eq!((app.state().0[1].text(..11), app.state().0[1].top_line()), ("second line".into(), 0));
    app.state_mut().1 = 0;
    assert_eq!((app.state().0[0].top_line(), app.state().0[0].caret_line()), (top, 500));
    (0..2).for_each(|_| command(&mut app, 'z'));
    assert!(app.get("Code").value() == numbered(1000));
    app.state_mut().0[0].scroll_to_line(77);
    app.click_at(200, TOP + LINE / 2.0);
    assert_eq!(app.state().0[0].caret_line(), 77);
    assert_calm(&mut app);
}

#[test]
fn two_editors_of_one_document_scroll_apart() {
    let mut app = window(Document::from(numbered(1000)), |document, ui| {
        for name in ["Upper", "Lower"] {
            code_editor(document).key(name).name(name).height(150).show(ui);
        }
    });
    app.move_pointer(200, 200);
    app.scroll_by(0, 40.0 * LINE);
    app.click_at(200, TOP + LINE / 2.0);
    app.type_text("\n\n");
    assert_eq!(app.state().caret_line(), 2);
    app.click_at(200, 150.0 + TOP + LINE / 2.0);
    assert_eq!(app.state().caret_line(), 42);
    assert_calm(&mut app);
}

#[test]
fn a_key_does_the_same_work_in_a_file_of_any_length() {
    let [short, long] = [100_000, 900_000].map(|lines| {
        let mut app = editor(&numbered(lines));
        app.type_text("a");
        app.type_text("b");
        app.stats()
    });
    assert_eq!(short, long);
    assert!(long.nodes_painted <= 2 && long.damaged_pixels < 400 * 40, "{long:?}");
}

#[test]
fn a_screen_reader_gets_the_text_without_the_numbers() {
    let mut app = editor("1\n22\n");
    app.press(Mods::SHIFT + Key::Down);
    let reader = ScreenReader::connect(&mut app);
    let code = reader.get("Code");
    assert_eq!(
        (code.document_range().text(), code.text_selection().unwrap().text()),
        ("1\n22\n".into(), "1\n".into())
    );
    assert_eq!(code.role(), tilepane::accesskit::Role::MultilineTextInput);
    command(&mut app, 'h');
    app.assert_all_named();
}

#[test]
fn an_editor_fits_its_text_and_short_lines_do_not_scroll_sideways() {
    for (scale, wraps) in [(1.0, false), (1.25, false), (1.25, true)] {
        let mut app = window(numbered(5), move |text, ui| {
            row()
                .align_items(Align::Start)
                .show(ui, |ui| code_editor(text).name("Code").text_wrap(wraps).show(ui));
        })
        .scale(scale);
        let size = app.get("Code").rect().size();
        assert!((260.0..340.0).contains(&size.x) && (size.y - 6.0 * LINE - 12.0).abs() < 1.0, "{size}");
        app.move_pointer(100, 50);
        let before = app.image();
        app.scroll_by(50, 0);
        assert!(app.image() == before, "{scale} {wraps}");
        assert_calm(&mut app);
    }
}

#[test]
fn an_editor_takes_a_fields_label_and_works_in_a_dialog() {
    let mut app = window((String::from("a"), true), |(text, is_open), ui| {
        *is_open = *is_open
            && !dialog("Run")
                .show(ui, |ui| field("Query").show(ui, |ui| code_editor(text).autofocus().show(ui)))
                .dismissed();
    });
    app.advance(ms(500));
    assert!(app.get(named("Query").role(Role::TextArea)).is_focused());
    command(&mut app, 'f');
    app.type_text("a");
    app.press(Key::Escape);
    app.type_text("b");
    assert_eq!(*app.state(), ("b".into(), true), "the first Escape closes only the bar");
    app.press(Key::Escape);
    assert!(!app.state().1);
}

#[test]
fn a_drag_goes_on_while_the_program_changes_the_text() {
    let mut app = editor(&numbered(1000));
    app.move_pointer(47, TOP + 1.5 * LINE);
    app.pointer_down();
    app.move_pointer(390, TOP + 2.5 * LINE);
    app.state_mut().replace(..4, "first");
    app.move_pointer(390, TOP + 3.5 * LINE);
    assert_eq!(app.state().selected_text(), "line 1\nline 2\nline 3");
    app.move_pointer(390, 400);
    app.advance(ms(1000));
    *app.state_mut() = "other".into();
    app.advance(ms(1000));
    app.pointer_up();
    assert_eq!(app.state().selected_text(), "other");
    assert_calm(&mut app);
}
