//! A long text keeps its shaping when part of it changes.

use tilepane::FrameStats;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{assert_fresh, window, with_world_fonts};

fn prose(words: usize) -> String {
    (0..words)
        .map(|index| ["office ", "To ", "AVA, ", "well-kept ", "12.5 "][index * index % 7 % 5])
        .collect()
}

/// Every other one of the parts is bold, and every third underlined.
fn article(parts: Vec<String>) -> Harness<'static, Vec<String>> {
    window(parts, |parts, ui| {
        scroll().grow(1).show(ui, |ui| {
            rich_text().show(ui, |text| {
                for (index, part) in parts.iter().enumerate() {
                    let part = if index % 2 == 0 { span(part).bold() } else { span(part) };
                    _ = if index % 3 == 0 { text.add(part.underline()) } else { text.add(part) };
                }
            })
        });
    })
}

#[track_caller]
fn assert_shaped_little(stats: FrameStats) {
    assert!(stats.texts_shaped == 0 && (1..80).contains(&stats.bytes_reshaped), "{stats:?}");
}

#[test]
fn an_edit_of_a_label_shapes_only_the_words_around_it() {
    let view = |text: &mut String, ui: &mut Ui| _ = scroll().grow(1).show(ui, |ui| label(&text).show(ui));
    let [short, long] = [500, 5000].map(|words| {
        let mut app = window(prose(words), view);
        app.stats();
        app.state_mut().push_str("more");
        assert_shaped_little(app.stats());
        app.state_mut().replace_range(40..41, "i");
        let stats = app.stats();
        assert_shaped_little(stats);
        assert_fresh(&mut app);
        stats.bytes_reshaped
    });
    assert_eq!(short, long);
}

#[test]
fn a_span_that_is_added_or_grows_is_shaped_with_only_its_neighbours() {
    let mut app = article(vec![prose(3); 500]);
    app.stats();
    app.state_mut().push(prose(2));
    assert_shaped_little(app.stats());
    assert!(app.stats().damaged_pixels < 20_000, "{:?}", app.stats());
    app.state_mut()[2].push_str("more ");
    assert_shaped_little(app.stats());
    assert_fresh(&mut app);
}

#[test]
fn a_colour_or_a_scale_shapes_nothing() {
    let mut app = window(Color::RED, |color, ui| {
        rich_text().show(ui, |text| _ = text.add("Plain and ").add(span("coloured").color(*color)));
    });
    let red = app.image();
    *app.state_mut() = Color::BLUE;
    let stats = app.stats();
    assert_eq!((stats.texts_shaped, stats.bytes_reshaped, stats.nodes_laid_out), (0, 0, 0));
    assert!(app.image() != red);
    app.rescale(1.25);
    assert_eq!((app.stats().texts_shaped, app.stats().bytes_reshaped), (0, 0));
    assert_fresh(&mut app);
}

#[test]
fn keys_that_are_sent_at_once_into_one_paragraph_each_shape_a_few_words() {
    for is_area in [true, false] {
        let start = prose(100);
        let mut app = window(start.clone(), move |text, ui| {
            _ = if is_area { text_area(text) } else { text_input(text) }.size(300, 200).show(ui)
        });
        app.press(Key::Tab);
        app.press(Mods::COMMAND + Key::End);
        let typed = prose(300);
        app.type_text(&typed);
        let stats = app.stats();
        assert!(stats.texts_shaped < 5 && stats.bytes_reshaped < 30 * typed.len(), "{stats:?}");
        assert_eq!(*app.state(), start + &typed);
        assert_fresh(&mut app);
    }
}

#[test]
fn after_random_edits_a_rich_text_looks_as_if_it_were_new() {
    const PIECES: [&str; 10] = ["", "f", "i", " ", "word ", "\n", "\u{301}", "שלום ", "\t", "한국어"];
    for seed in 0..6 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut app = with_world_fonts(article(vec![prose(6) + ["", "\n"][seed as usize % 2]; 24]));
        for step in 0..24 {
            let part = &mut app.state_mut()[rng.usize(..24)];
            let start = part.floor_char_boundary(rng.usize(..=part.len()));
            let end = part.floor_char_boundary(start + rng.usize(..4));
            part.replace_range(start..end, PIECES[rng.usize(..if seed < 3 { 7 } else { 10 })]);
            app.stats();
            if step % 4 == 3 {
                assert_fresh(&mut app);
            }
        }
    }
}
