//! Faults of drawing, selecting and editing text. Each test asserts the right result.

use tilepane::prelude::*;
use tilepane::testing::{Harness, named};

#[test]
fn backspace_takes_one_thai_mark_and_leaves_its_consonant() {
    // Backspace after a Thai tone mark removes the mark alone, since each mark is a keystroke of its own.
    let mut app = Harness::new(String::new(), |text, ui| _ = text_input(text).name("Word").show(ui));
    app.get("Word").click();
    app.type_text("\u{e1b}\u{e39}\u{e48}");
    app.press(Key::Backspace);
    assert_eq!(app.state(), "\u{e1b}\u{e39}");
}

#[test]
fn a_line_that_breaks_at_a_soft_hyphen_ends_in_a_hyphen() {
    // The first line of a word that is broken at U+00AD is inked as far as one that ends in a real hyphen.
    let inked_width = |text: &'static str| {
        let mut app = Harness::new((), move |(), ui| _ = label(text).width(110).show(ui)).size(140, 60);
        let image = app.image();
        let paper = *image.get_pixel(139, 59);
        (0..140).rfind(|&x| (0..18).any(|y| *image.get_pixel(x, y) != paper)).unwrap()
    };
    let (soft, hard) = (inked_width("Kranken\u{ad}versicherung"), inked_width("Kranken-\nversicherung"));
    assert!(soft.abs_diff(hard) <= 1, "the line ends at {soft}, and with a hyphen at {hard}");
}

// The right click lands on the selection, since the text is wider than half the input.
#[test]
fn a_right_click_on_selected_text_in_an_input_offers_copy() {
    const TEXT: &str = "some text that is worth copying";
    let mut app = Harness::new(String::from(TEXT), |text, ui| _ = text_input(text).name("Note").show(ui))
        .size(300, 400);
    app.get("Note").click();
    app.press(Mods::COMMAND + Key::Char('a'));
    assert_eq!(app.get("Note").selection(), Some(0..TEXT.len()));

    app.get("Note").right_click();
    app.advance(ms(300));
    app.find(named("Copy").role(Role::MenuItem)).expect("no menu with Copy opened").click();
    assert_eq!(app.clipboard().as_deref(), Some(TEXT));
}

// Two paragraphs of one message are copied together.
#[test]
fn a_drag_from_one_selectable_label_into_the_next_selects_both() {
    let mut app = Harness::new((), |(), ui| {
        label("First paragraph").selectable().show(ui);
        label("Second paragraph").selectable().show(ui);
    });
    let (first, second) = (app.get("First paragraph").rect(), app.get("Second paragraph").rect());
    app.move_pointer(1, first.center().y);
    app.pointer_down();
    app.move_pointer(60, first.center().y);
    app.move_pointer(200, second.center().y);
    app.pointer_up();

    app.press(Mods::COMMAND + Key::Char('c'));
    let copied = app.clipboard().unwrap_or_default();
    assert!(copied.contains("First paragraph") && copied.contains("Second paragraph"), "copied {copied:?}");
}

// The pointer rests below the scroller for a second, as it may below a text area.
#[test]
fn a_selecting_drag_that_rests_past_the_edge_scrolls_the_scroller() {
    let mut app = Harness::new((), |(), ui| {
        scroll().height(200).show(ui, |ui| label("line\n".repeat(100)).name("Text").selectable().show(ui));
    })
    .size(300, 300);
    app.move_pointer(1, 10);
    app.pointer_down();
    app.move_pointer(30, 230);
    (0..60).for_each(|_| app.advance(ms(16)));
    assert!(app.get("Text").rect().min.y < -10.0, "the text did not scroll");
}

// A hash that can be copied is still part of its row.
#[test]
fn a_plain_click_on_selectable_text_selects_its_row() {
    let mut app = Harness::new(None::<usize>, |chosen, ui| {
        table(5, [Column::new("Hash").grow(1)]).selection(chosen).grow(1).show(ui, |ui, row| {
            let hash = format!("hash{}", row.index());
            row.cell(ui, |ui| label(hash).selectable().show(ui));
        });
    })
    .size(300, 300);
    let text = app.get(named("hash2").role(Role::Label)).rect();
    app.click_at(text.min.x + 10.0, text.center().y);
    assert_eq!(*app.state(), Some(2));
}

// The lines that follow lift the area above its least height, so that each extra row shows.
#[test]
fn a_line_of_17_kb_is_one_line_when_wrapping_is_off() {
    let height = |bytes: usize| {
        let text = "word ".repeat(bytes / 5) + "\n2\n3\n4\n5";
        let mut app =
            Harness::new(text, |text, ui| _ = text_area(text).name("Text").text_wrap(false).show(ui));
        app.get("Text").rect().height()
    };
    assert_eq!(height(17_000), height(1_000), "the long line takes several rows");
}

// U+200C has no width and parts these two pairs. It does not part the font's `<=` or `=>`.
#[test]
fn monospace_text_draws_no_ligatures_by_default() {
    let draw = |text: String| {
        Harness::new((), |(), ui| _ = label(&text).monospace().font_size(20).show(ui)).size(120, 40).image()
    };
    for [left, right] in [["!", "="], ["-", ">"]] {
        let is_same = draw(format!("a {left}{right} b")) == draw(format!("a {left}\u{200c}{right} b"));
        assert!(is_same, "{left}{right} is drawn as a ligature");
    }
}

// What was typed is what is shown. U+200C has no width, and keeps its neighbours from joining.
#[test]
fn text_inputs_draw_no_ligatures_by_default() {
    let draw = |text: &str, is_area: bool| {
        let view = |text: &mut String, ui: &mut Ui| {
            _ = if is_area { text_area(text).show(ui) } else { text_input(text).show(ui) };
        };
        Harness::new(text.to_owned(), view).size(160, 100).image()
    };
    for (is_area, kind) in [(false, "a one-line input"), (true, "a text area")] {
        assert!(draw("a -> b", is_area) == draw("a -\u{200c}> b", is_area), "{kind} draws -> as an arrow");
    }
}

// Each half of what the font would join has a colour of its own, as in a diff of characters.
#[test]
fn a_spans_colour_is_never_lost_to_a_ligature() {
    for (left, right, is_monospace) in [("-", ">", false), ("-", ">", true), ("<", "=", true)] {
        let mut app = Harness::new((), |(), ui| {
            rich_text().font_size(40).when(is_monospace, |text| text.monospace()).show(ui, |text| {
                text.add(span(left).color(Color::hex(0xff0000)));
                text.add(span(right).color(Color::hex(0x0000ff)));
            });
        })
        .size(120, 70);
        let picture = app.image();
        let has_red = picture.pixels().any(|p| p[0] > 200 && p[2] < 100);
        let has_blue = picture.pixels().any(|p| p[2] > 200 && p[0] < 100);
        assert!(
            has_red && has_blue,
            "{left}{right}, monospace {is_monospace}: red {has_red}, blue {has_blue}"
        );
    }
}

#[cfg(feature = "colr")]
#[test]
fn font_colr1() {
    let app = Harness::new((), |(), ui| _ = label("😊").font_size(20).show(ui)).size(60, 40);
    let image = app.font(include_bytes!("../../fixtures/fonts/emoji_colr1.ttf")).image();
    assert!(image.pixels().any(|p| p[0] > 200 && p[1] < 60));
}

#[cfg(feature = "dictionaries")]
#[test]
fn thai_wraps_between_words() {
    let word = "ภาษา";
    for room in [100, 110, 120, 130] {
        let app = Harness::new(0, |end: &mut usize, ui| {
            column().width(room).show(ui, |ui| {
                ui.set_text(&word.repeat(12));
                *end =
                    ui.text_layout().map_or(0, |text| text.line_around(tilepane::text::Caret::before(0)).end);
            });
        });
        assert_eq!(app.state() % word.len(), 0, "split inside a word at width {room}");
    }
}
