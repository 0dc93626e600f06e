use tilepane::accesskit;
use tilepane::prelude::*;
use tilepane::testing::{Harness, named, role};
use tilepane::widgets::{Highlighter, Token, TokenKind, markdown, markdown_mut};

use super::{copy_all, outline, page};
use crate::screen_reader::ScreenReader;
use crate::support::{assert_calm, assert_final, top, window};

#[test]
fn paragraphs_are_parted_by_blank_lines() {
    assert_eq!(outline("  one\ntwo\n\n\nthree  "), "Label \"one two\"\nLabel \"three\"");
    assert_eq!(outline(" \n\n"), "");
}

#[test]
fn a_long_paragraph_wraps_and_copies_as_a_label_does() {
    for part in ["some words that go on\n", "some words that go on ", "some\r\nwords\r\n"] {
        let source = part.repeat(40_000 / part.len());
        let words = source.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut app = page(&source);
        let mut plain = window((), |(), ui| _ = scroll().grow(1).show(ui, |ui| label(&words).show(ui)));
        assert_eq!(app.get(role(Role::Label)).rect(), plain.get(role(Role::Label)).rect());
        assert!(copy_all(&mut app) == words, "{part:?}");
    }
    let lines = ["a line", "and *another*"].repeat(400);
    assert!(copy_all(&mut page(&lines.join("\\\n"))) == lines.join("\n").replace('*', ""));
}

#[test]
fn headings_of_both_kinds_have_levels_and_shrink_with_them() {
    let mut app = page("# A\n## B ##\n### C\n#### D\n##### E\n###### F\n####### G\n\nH\n===\nI\n--\n#J");
    let heights =
        ["A", "B", "C", "D", "E", "F"].map(|name| app.get(named(name).role(Role::Heading)).rect().height());
    assert!(heights.is_sorted_by(|a, b| a > b), "{heights:?}");
    assert_eq!([app.get("####### G").role(), app.get("#J").role()], [Role::Label; 2]);
    let reader = ScreenReader::connect(&mut app);
    assert_eq!(["A", "F", "H", "I"].map(|name| reader.get(name).data().level()), [0, 5, 0, 1].map(Some));
}

#[test]
fn a_rule_is_three_marks() {
    assert_eq!(outline("***\n- - -\n___\n\n**"), "Separator\nSeparator\nSeparator\nLabel \"**\"");
}

#[test]
fn quotes_nest_and_go_on_lazily() {
    let mut app = page("plain\n\n> outer\n> > inner\nlazy\n\nafter");
    let [plain, outer, inner, after] =
        ["plain", "outer", "inner lazy", "after"].map(|name| app.get(name).rect().min.x);
    assert!(plain < outer && outer < inner && after == plain);
}

#[test]
fn lists_nest_and_count_from_any_start() {
    let expected = "List\n  ListItem\n    Label \"9.\"\n    Label \"a\"\n    List\n      ListItem\n        Label \"b\"\n  \
        ListItem\n    Label \"10.\"\n    Label \"c\"";
    assert_eq!(outline("9. a\n   - b\n1. c"), expected);
    assert_eq!(outline("- a\n+ b\n\n0) c\n-").lines().filter(|line| *line == "List").count(), 4);
    let mut app = page("999999999. a\n1. b");
    assert_eq!(top(&mut app, "1000000000."), top(&mut app, "b"));
}

#[test]
fn a_blank_line_anywhere_loosens_only_its_own_list() {
    let pitch = |text: &str| {
        let mut app = page(text);
        top(&mut app, "b") - top(&mut app, "a")
    };
    let (tight, loose) = (pitch("- a\n- b\n- c"), pitch("- a\n\n- b"));
    assert!(tight < loose);
    assert_eq!([pitch("- a\n- b\n\n- c"), pitch("- a\n- b\n\n  c"), pitch("> - a\n>\n> - b")], [loose; 3]);
    assert_eq!(
        [pitch("c\n\n- a\n- b\n\nd"), pitch("- a\n- b\n  - c\n\n  - d"), pitch("- c\n\n  - a\n  - b")],
        [tight; 3]
    );
}

#[test]
fn a_task_is_ticked_only_if_the_program_allows_it() {
    const TEXT: &str = "\u{feff}é\r\n\r\n> 1. [ ] wash\r\n>    - [X] dry";
    let tick = |name| named(name).role(Role::Checkbox);
    let mut app = page(TEXT);
    assert!(app.get(tick("wash")).is_disabled());
    assert_eq!([app.get(tick("wash")).value(), app.get(tick("dry")).value()], ["false", "true"]);

    let mut app =
        window(None, |heard, ui| _ = markdown(TEXT).on_task(|at, done| *heard = Some((at, done))).show(ui));
    app.get(tick("dry")).click();
    assert_eq!(*app.state(), Some((TEXT.find('X').unwrap(), false)));
    assert_eq!(app.get(tick("dry")).value(), "true");

    let mut app = window((TEXT.to_owned(), 0), |(text, changes), ui| {
        *changes += i32::from(markdown_mut(text).show(ui).changed())
    });
    app.get(tick("wash")).click();
    app.state_mut().0.insert_str(3, "More words.\n\n");
    assert!(app.get(tick("wash")).is_focused());
    app.press(Key::Tab);
    app.press(Key::Char(' '));
    assert_eq!(*app.state(), ("\u{feff}More words.\n\né\r\n\r\n> 1. [x] wash\r\n>    - [ ] dry".into(), 2));
    assert_eq!(app.get(tick("wash")).value(), "true");
}

#[test]
fn code_is_copied_exactly() {
    const CODE: &str = "if a {\n\n\t*b* &amp; <c>  \n}";
    let indented: String = CODE.lines().map(|line| format!("    {line}\n")).collect();
    let quoted: String = format!("~~~\n{CODE}\n~~~").lines().map(|line| format!("> {line}\r\n")).collect();
    for text in [format!("````rust,ignore\n{CODE}\n````"), format!("```\n{CODE}"), indented, quoted] {
        let mut app = page(&text);
        app.get("Copy code").click();
        assert_eq!(app.clipboard().as_deref(), Some(CODE), "{text:?}");
        app.set_clipboard("");
        assert_eq!(copy_all(&mut app), CODE);
        app.advance(ms(2000));
        assert_calm(&mut app);
    }
}

#[test]
fn a_long_line_of_code_scrolls_sideways_and_stays_there_as_more_comes() {
    let line = "word ".repeat(100) + "end";
    let mut app = page(&format!("- ```\n  {line}\n"));
    assert!(app.get("Code").rect().max.x < 400.0 && app.get(&*line).rect().height() < 25.0);
    app.get("Code").hover();
    app.scroll_by(1e4, 0);
    app.advance(ms(500));
    let end = app.get(&*line).rect().max.x;
    assert!((end - app.get("Code").rect().max.x).abs() <= 1.0, "{end}");
    app.state_mut().push_str(&"  more\n".repeat(40));
    assert_eq!(app.get(&*line).rect().max.x, end);
}

fn has_color<S>(app: &mut Harness<S>, color: Color) -> bool {
    app.image().pixels().any(|pixel| Color::rgb(pixel[0], pixel[1], pixel[2]) == color)
}

#[test]
fn code_takes_the_colours_of_its_language() {
    let keyword = TokenKind::Keyword.color(&Theme::light());
    let mut app =
        window(String::from("```rs\nfn a() {}\n```"), |text, ui| _ = markdown(text).font_size(40).show(ui));
    assert!(has_color(&mut app, keyword));
    app.state_mut().insert_str(6, "/*\n");
    assert!(!has_color(&mut app, keyword));
    app.state_mut().replace_range(6..9, "");
    assert!(has_color(&mut app, keyword));
    app.state_mut().replace_range(3..5, "unheard-of");
    assert!(!has_color(&mut app, keyword));
}

#[test]
fn a_program_can_bring_its_own_highlighter() {
    #[derive(PartialEq)]
    struct Loud;
    impl Highlighter for Loud {
        type State = ();
        fn start(&self) {}
        fn highlight(&self, line: &str, (): &mut (), tokens: &mut Vec<Token>) {
            tokens.push(Token { range: 0..line.len(), kind: TokenKind::Deleted });
        }
    }
    for (language, is_loud) in [("loud", true), ("rust", false)] {
        let text = format!("```{language}\nfn\n```");
        let mut app = window((), |(), ui| {
            markdown(&text).highlighter(|name| (name == "loud").then_some(Loud)).font_size(40).show(ui);
        });
        assert_eq!(has_color(&mut app, Theme::light().danger), is_loud);
    }
}

#[test]
fn a_table_lines_its_columns_up_whatever_its_rows_hold() {
    let mut app = page(
        "| Name | Middle | Sum |\n|:--|:-:|--:|\n| a \\| b | `c` | 1 |\n| short |\n| d | | 22 | extra |",
    );
    let mut cell = |name, role| app.get(named(name).role(role)).rect();
    let (head, sum) = (cell("Name", Role::ColumnHeader), cell("Sum", Role::ColumnHeader));
    assert_eq!(cell("a | b", Role::Label).min.x, cell("short", Role::Label).min.x);
    assert_eq!(cell("1", Role::Label).max.x, cell("22", Role::Label).max.x);
    assert!(cell("short", Role::Label).max.x < head.max.x && cell("22", Role::Label).min.x > sum.min.x);
    assert!(app.find("extra").is_none());
    assert_eq!(copy_all(&mut app), "Name\tMiddle\tSum\na | b\tc\t1\nshort\nd\t\t22");
    let reader = ScreenReader::connect(&mut app);
    assert_eq!(reader.get("Sum").role(), accesskit::Role::ColumnHeader);
    assert_eq!(reader.get("Sum").data().column_index(), Some(2));
}

#[test]
fn a_columns_text_goes_where_its_colons_say() {
    let first_ink = |delimiter: &str| {
        let mut app = page(&format!("| A long heading |\n|{delimiter}|\n| W |"));
        let (cell, image) = (app.get(named("W").role(Role::Label)).rect(), app.image());
        (cell.min.x as u32..cell.max.x as u32)
            .find(|&x| image.get_pixel(x, cell.center().y as u32)[0] < 150)
            .unwrap()
    };
    let [plain, left, middle, right] = ["-", ":-", ":-:", "-:"].map(first_ink);
    assert!(plain == left && left + 30 < middle && middle + 30 < right);
}

#[test]
fn a_table_wraps_its_prose_and_scrolls_when_that_is_not_enough() {
    let words = "some words ".repeat(20) + "end";
    let mut app = page(&format!("a | b\n-|-\n1 | {words}"));
    assert_eq!(app.get(role(Role::Table)).rect().width(), 400.0);
    assert!(app.get(named(&words).role(Role::Label)).rect().height() > 60.0);

    let mut app = page(&format!("{}| last |\n{}|", "| heading ".repeat(11), "|-".repeat(12)));
    assert!(app.get("last").rect().min.x > 400.0 && app.get("last").rect().height() < 40.0);
    app.get(named("Table").role(Role::ScrollView)).hover();
    app.scroll_by(1e4, 0);
    app.advance(ms(500));
    assert!(app.get("last").rect().max.x <= 400.0);
}

#[test]
fn a_definition_shows_nothing() {
    assert_eq!(outline("[a]: /b\n  'c'\n\nd"), "Label \"d\"");
}

const SAMPLE: &str = "# Title\n\nSome *words* and [a link](to).\n\n- one\n- two\n\n3. three\n\n> quoted\n\n```\n  code\n```\n\n\
    a | b\n-|-\n1 | 2\n";

#[test]
fn every_ending_of_a_line_and_a_byte_order_mark_change_nothing() {
    let expected = page(SAMPLE).image();
    for text in [SAMPLE.replace('\n', "\r\n"), SAMPLE.replace('\n', "\r"), format!("\u{feff}{SAMPLE}")] {
        assert!(page(&text).image() == expected, "{text:?}");
    }
}

#[test]
fn what_is_copied_reads_well() {
    let expected = "Title\nSome words and a link.\n• one\n• two\n3. three\nquoted\n  code\na\tb\n1\t2";
    assert_eq!(copy_all(&mut page(SAMPLE)), expected);
    assert_eq!(copy_all(&mut window((), |(), ui| _ = markdown(SAMPLE).unselectable().show(ui))), "");
}

#[test]
fn a_copy_has_the_ticks_of_tasks_and_the_indents_of_lists() {
    let mut app = page("Plan\n- [x] wash\n  - [ ] rinse\n    1. [X] once\n    2. twice\n  - wring\n- dry");
    let expected = "Plan\n[x] wash\n    [ ] rinse\n        1. [x] once\n        2. twice\n    ◦ wring\n• dry";
    assert_eq!(copy_all(&mut app), expected);

    let [first, last] = ["wash", "rinse"].map(|name| app.get(named(name).role(Role::Label)).rect());
    app.click_at(300, 250);
    app.move_pointer(first.min.x + 1.0, first.center().y);
    app.pointer_down();
    app.move_pointer(last.max.x - 1.0, last.center().y);
    app.pointer_up();
    assert_eq!(app.selected_text(), "wash\n    [ ] rinse");
}

#[test]
fn it_follows_the_font_size_and_the_theme_around_it() {
    let view = |(size, is_dark): &mut (i32, bool), ui: &mut Ui| {
        ui.set_theme(if *is_dark { Theme::dark() } else { Theme::light() });
        column().font_size(*size).show(ui, |ui| markdown(SAMPLE).show(ui));
    };
    let mut app = Harness::new((14, false), view);
    let small = app.get("Title").rect().height();
    *app.state_mut() = (21, true);
    assert!(app.get("Title").rect().height() > small * 1.4);
    assert!(app.image() == Harness::new((21, true), view).image());
    assert_final(&mut app);
}

#[test]
fn right_to_left_mirrors_all_but_code() {
    let mut app = window((), |(), ui| _ = markdown(SAMPLE).right_to_left(true).show(ui)).size(400, 500);
    assert!(app.get("3.").rect().min.x >= app.get("three").rect().max.x);
    assert!(app.get("quoted").rect().max.x < 390.0 && app.get("quoted").rect().min.x == 0.0);
    assert!(app.get("a").rect().min.x > app.get("b").rect().min.x && app.get("a").rect().max.x > 390.0);
    assert!(app.get("  code").rect().min.x < 20.0);
}

#[test]
fn lists_quotes_and_tables_turn_with_their_first_words() {
    let mut app = page("7. `f` שלום\n8. two\n\n> ציטוט\n\n| 1 | שם |\n|-|-|\n\n3) three");
    let mut rect = |name| app.get(name).rect();
    assert!(rect("7.").min.x >= rect("f שלום").max.x && rect("8.").min.x >= rect("two").max.x);
    assert!(rect("ציטוט").min.x == 0.0 && rect("ציטוט").max.x < 390.0);
    assert!(rect("1").min.x > rect("שם").min.x && rect("1").min.x > 300.0);
    assert!(rect("3.").max.x <= rect("three").min.x);
    *app.state_mut() = app.state().replace("שלום", "one");
    assert!(app.get("8.").rect().max.x <= app.get("two").rect().min.x);
}

#[test]
fn a_bubble_shrinks_to_its_text_and_holds_what_is_wider() {
    let long = "word ".repeat(60);
    let wide = [
        format!("- {long}"),
        format!("```\n{long}"),
        format!("{}\n{}", "|heading".repeat(9), "|-".repeat(9)),
    ];
    let short = ["Hello", "- Hello", "```\nHello", "|Hello|\n|-|", "> Hello"].map(String::from);
    for (text, is_wide) in wide.map(|text| (text, true)).into_iter().chain(short.map(|text| (text, false))) {
        let mut app = window((), |(), ui| {
            list(3).grow(1).show(ui, |ui, index| {
                let bubble = column().name(index).align_self(Align::End).max_width(300).padding(8);
                column().grow(1).show(ui, |ui| bubble.show(ui, |ui| markdown(&text).show(ui)))
            });
        });
        let [first, second] = ["0", "1"].map(|name| app.get(name).rect());
        assert!(if is_wide { first.width() == 300.0 } else { first.width() < 150.0 }, "{text}: {first:?}");
        assert!(first.height() > 30.0 && second.min.y >= first.max.y);
        assert_calm(&mut app);
    }
}
