use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::testing::{Harness, named};
use tilepane::widgets::{MarkdownPicture, markdown};

use super::page;
use crate::screen_reader::ScreenReader;
use crate::support::{assert_calm, largest_difference, seeds, window};

const PARTS: &[&str] = &[
    "# A heading\n",
    "Words with *emphasis*, `code` and [a reference] that go on for long enough to wrap.\n",
    "\n",
    "\n",
    "===\n",
    "---\n",
    "- item\n",
    "  - [x] task\n",
    "8. step\n",
    "* שלום\n",
    "> quoted **text**\n",
    "```rust\nfn main() {\n    /* a\n    b */ let c = \"d\";\n",
    "```\n",
    "    indented\n",
    "| a | b |\n|:-:|--:|\n",
    "| ![dot](dot) | a longer cell |\n",
    "[a reference]: /to 'Title'\n",
    "<div>\n",
    "![dot](dot) beside https://example.org\n",
];

fn random_text(rng: &mut Rng, parts: usize) -> String {
    (0..parts)
        .map(|_| PARTS[rng.usize(..PARTS.len())].repeat(if rng.u8(..12) == 0 { 18 } else { 1 }))
        .collect()
}

fn with_pictures(text: &str, scale: f32) -> Harness<'static, String> {
    let dot = Image::from_fn(24, 24, |_, _| Color::RED);
    let view = move |text: &mut String, ui: &mut Ui| {
        markdown(text).pictures(|_| Some(MarkdownPicture::Image(dot.clone()))).shrink(0).show(ui);
    };
    window(text.to_owned(), view).size(300, 500).scale(scale)
}

#[test]
fn a_text_that_grows_or_is_edited_looks_as_if_it_had_always_been_so() {
    for seed in seeds("MARKDOWN_SEEDS", 4) {
        let (mut rng, scale) = (Rng::with_seed(seed), [1.0, 1.25][seed as usize % 2]);
        let (whole, mut app) = (random_text(&mut rng, 14), with_pictures("", scale));
        let mut reader = ScreenReader::connect(&mut app);
        for step in 1..=16 {
            let text = app.state_mut();
            if step <= 10 {
                *text = whole
                    [..whole.floor_char_boundary((whole.len() * step / 10).saturating_sub(rng.usize(..8)))]
                    .into();
            } else {
                let start = text.floor_char_boundary(rng.usize(..=text.len()));
                text.replace_range(
                    start..text.floor_char_boundary(start + rng.usize(..30)),
                    &random_text(&mut rng, 1),
                );
            }
            let text = text.clone();
            let mut fresh = with_pictures(&text, scale);
            assert_eq!(app.dump(), fresh.dump(), "seed {seed}: {text:?}");
            assert!(largest_difference(&app.image(), &fresh.image()) <= 1, "seed {seed}: {text:?}");
            reader.listen(&mut app);
            let heard = std::mem::replace(&mut reader, ScreenReader::connect(&mut app));
            assert_eq!(heard.dump(), reader.dump(), "seed {seed}: {text:?}");
        }
        assert_calm(&mut app);
    }
}

#[test]
fn an_unchanged_text_declares_next_to_nothing() {
    let mut app = page(&PARTS.concat().repeat(30));
    app.state();
    app.state_mut();
    let stats = app.stats();
    assert!(stats.view_runs == 1 && stats.nodes_declared < 8 && stats.nodes_laid_out == 0, "{stats:?}");
}

const LONG_TAILS: [(&str, &str); 8] = [
    ("", "Words and [a link](to).\n\n"),
    ("```rust\n", "let a = 1;\n"),
    ("1. ```\n", "   let a = 1;\n"),
    ("", "- an item\n"),
    ("", "> quoted\n>\n"),
    ("a | b\n-|-\n", "a long first cell | 2\n"),
    ("", "a line of one paragraph\n"),
    ("", "a line of its own\\\n"),
];

#[test]
fn an_append_costs_the_same_however_long_the_text() {
    for (head, line) in LONG_TAILS {
        let mut app = page(&format!("{head}{}", line.repeat(2000)));
        for token in line.split_inclusive(' ') {
            app.state();
            app.state_mut().push_str(token);
            let stats = app.stats();
            assert!(stats.view_runs <= 3 && stats.nodes_declared < 450, "{line:?}: {stats:?}");
            assert!(
                stats.nodes_laid_out < 60 && stats.nodes_painted < 30 && stats.texts_shaped < 9,
                "{line:?}: {stats:?}"
            );
        }
    }
}

#[test]
fn an_edit_in_the_middle_costs_little() {
    for (head, line) in &LONG_TAILS[..5] {
        let mut app = page(&format!("{head}{}", line.repeat(1000)));
        app.state();
        app.state_mut().insert_str(head.len() + 100 * line.len(), line);
        let stats = app.stats();
        assert!(stats.nodes_declared < 450 && stats.texts_shaped < 4, "{line:?}: {stats:?}");
    }
}

#[test]
fn a_resize_that_moves_links_costs_about_one_layout() {
    let mut app = page(&"Some words that go on until [a link](to) has to move.\n\n- an item\n\n".repeat(100));
    let queries = (1..30).map(|step| {
        app.state();
        app.resize(400 - 9 * step, 300);
        app.state();
        app.stats().layout_queries
    });
    let queries: Vec<_> = queries.collect();
    let usual = *queries.iter().min().unwrap();
    assert!(usual < 3000 && queries.iter().all(|&count| count < 3 * usual), "{queries:?}");
}

#[test]
fn words_after_a_link_take_one_run() {
    let mut app = page("[A link](to) and");
    app.state();
    app.state_mut().push_str(" more");
    assert_eq!(app.stats().view_runs, 1);
}

#[test]
fn the_selection_and_the_focus_stay_as_text_comes() {
    let mut app = page("First words\n\n[a link](to) and");
    app.click_at(10, 10);
    app.press(Mods::COMMAND + Key::Char('a'));
    for _ in 0..3 {
        app.state_mut().push_str(&"\n\nmore".repeat(20));
        app.press(Mods::COMMAND + Key::Char('c'));
        assert!(app.clipboard().unwrap().starts_with("First words\na link and"));
    }
    app.get(named("a link").role(Role::Link)).click();
    app.state_mut().insert_str(0, "# A title\n\n");
    assert!(app.get(named("a link").role(Role::Link)).is_focused());
}
