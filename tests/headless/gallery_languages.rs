//! The gallery in German and in Arabic.

use std::collections::{BTreeSet, HashSet};

use tilepane::accesskit::{Action, ActionRequest, Node, NodeId, Role as Part, TreeId};
use tilepane::jiff::civil::date;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot, role};
use tilepane::widgets::{DateStyle, Phrase, Word};

use crate::gallery::app::translation::{LANGUAGES, gaps, lines};
use crate::gallery::app::{Gallery, PAGES, WIDTH};
use crate::support::assert_fresh;

/// The English of buttons that bring up something without saying so.
const OPENERS: [&str; 5] = ["Save", "Send", "Archive 12", "Replace", "Sign up"];

fn open(page: &str, tag: &str) -> Harness<'static, Gallery> {
    let mut gallery = Gallery::new(page, None);
    gallery.locale = Locale::new(tag);
    gallery.harness().reduced_motion(true)
}

/// The Latin words of a text, but for the names that a widget has isolated in it.
fn latin_words(text: &str) -> impl Iterator<Item = String> {
    let own = text.split(['\u{2068}', '\u{2069}']).step_by(2);
    let is_latin = |word: &&str| word.len() > 1 && word.starts_with(|c: char| c.is_ascii_alphabetic());
    own.flat_map(|text| text.split(|c: char| !c.is_alphabetic())).filter(is_latin).map(str::to_lowercase)
}

/// The words that the table's column, the widgets and the calendar have in a language.
fn vocabulary(column: usize) -> HashSet<String> {
    let locale = Locale::new(LANGUAGES[column].0).unwrap();
    let mut texts: Vec<String> = lines().filter_map(|line| Some(line.get(column)?.to_string())).collect();
    for &word in Word::ALL {
        let with = |count: usize| {
            word.arguments().into_iter().fold(Phrase::from(word), |phrase, name| phrase.with(name, count))
        };
        texts.extend([1, 2].map(|count| locale.say(with(count)).to_string()));
    }
    for style in [DateStyle::Month, DateStyle::ShortMonth, DateStyle::Weekday, DateStyle::ShortWeekday] {
        texts.extend((1..=12).map(|month| locale.date_as(date(2026, month, 1), style).to_string()));
    }
    texts.iter().flat_map(|text| latin_words(text)).collect()
}

fn nodes(app: &mut Harness<Gallery>) -> Vec<(NodeId, Node)> {
    app.disconnect_screen_reader();
    app.accessibility_update().map_or(Vec::new(), |update| update.nodes)
}

/// What a node shows and tells a screen reader, but for what the user can edit and prose that is marked as English.
fn texts_of(node: &Node) -> impl Iterator<Item = String> {
    let is_prose =
        node.role() == Part::TextRun || (node.language() == Some("en") && node.role() != Part::Button);
    let is_typed = matches!(node.role(), Part::TextInput | Part::MultilineTextInput | Part::PasswordInput);
    let all = [node.label(), node.value().filter(|_| !is_typed), node.description(), node.placeholder()];
    all.into_iter().flatten().filter(move |_| !is_prose).map(String::from)
}

/// Everything on a page, in the popups that it opens, and in the errors of its inputs.
fn walk(page: &str, column: usize) -> BTreeSet<String> {
    let mut app = open(page, LANGUAGES[column].0).size(WIDTH, 1600);
    let mut texts = BTreeSet::new();
    let mut listen = |app: &mut Harness<Gallery>| {
        let nodes = nodes(app);
        texts.extend(nodes.iter().flat_map(|(_, node)| texts_of(node)));
        nodes
    };
    let is_opener = |name: &str| {
        name.ends_with('…')
            || lines().filter(|line| line.len() > 1).any(|line| {
                OPENERS.iter().any(|opener| line[0] == *opener || gaps(line[0], opener).is_some())
                    && (line[column] == name || gaps(line[column], name).is_some())
            })
    };
    for (target_node, node) in listen(&mut app) {
        if node.is_expanded().is_some()
            || (node.role() == Part::Button && node.label().is_some_and(is_opener))
        {
            app.accessibility_action(ActionRequest {
                action: Action::Click,
                target_tree: TreeId::ROOT,
                target_node,
                data: None,
            });
            listen(&mut app);
            app.press(Key::Escape);
        }
    }
    for kind in [Role::TextArea, Role::ColumnHeader, Role::SpinButton, Role::TextInput] {
        let Some(widget) = app.find(role(kind).nth(0)) else { continue };
        widget.scroll_into_view().right_click();
        listen(&mut app);
        app.press(Key::Escape);
        app.type_text("?");
        app.press(Key::Tab);
        listen(&mut app);
    }
    assert_eq!(app.warnings(), [] as [String; 0], "{page}");
    texts
}

fn assert_no_english(column: usize) {
    let (own, english) = (vocabulary(column), vocabulary(0));
    let samples: Vec<&str> = lines().filter(|line| line.len() == 1).map(|line| line[0]).collect();
    let is_sample = |text: &str| samples.iter().any(|sample| *sample == text || gaps(sample, text).is_some());
    // Arabic has no Latin words of its own, so it also shows up the English that the table has never seen.
    let is_english =
        |word: String| !own.contains(&word) && (LANGUAGES[column].0 == "ar" || english.contains(&word));
    let mut left = Vec::new();
    for page in PAGES {
        let texts = walk(page.name, column);
        assert!(texts.len() > PAGES.len(), "{}", page.name);
        let foreign =
            texts.iter().filter(|text| !is_sample(text.trim()) && latin_words(text).any(is_english));
        left.extend(foreign.map(|text| format!("{}: {text}", page.name)));
    }
    assert!(
        left.is_empty(),
        "these are still in English:\n\n{}\n\n\
         For the gallery's own text, add `English | German | Arabic` to examples/gallery/app/translations.txt, or the\n\
         English alone if it is a sample. If the line is there, wrap the text in `tr(..)`, and have the page use\n\
         `super::super::prelude::*`. For a widget's own text, add a `Word` to widgets/src/locale/words.rs, and `ui.say` it.",
        left.join("\n")
    );
}

#[test]
fn nothing_is_left_in_english_in_german() {
    assert_no_english(1);
}

#[test]
fn nothing_is_left_in_english_in_arabic() {
    assert_no_english(2);
}

#[test]
fn each_line_of_the_table_is_whole_and_there_once() {
    let mut seen = HashSet::new();
    for line in lines() {
        let has_gaps_alike =
            line.iter().all(|text| text.matches("{}").count() == line[0].matches("{}").count());
        assert!(
            [1, LANGUAGES.len()].contains(&line.len()) && has_gaps_alike && seen.insert(line[0]),
            "{line:?}"
        );
    }
}

#[test]
fn the_switch_changes_the_language_and_the_direction() {
    let mut app = open("dense", "C");
    for (switch, choice, folder, is_mirrored) in [
        ("Language", "Deutsch", "Zeichnungen", false),
        ("Sprache", "العربية", "الرسومات", true),
        ("اللغة", "English", "Drawings", false),
    ] {
        app.get(switch).click();
        app.get(named(choice).role(Role::Option)).click();
        app.get(named(folder).nth(0));
        assert_eq!(app.get("tilepane").rect().min.x > WIDTH as f32 / 2.0, is_mirrored);
        assert_fresh(&mut app);
    }
}

#[test]
fn some_pages_match_their_snapshots() {
    for (page, tag, theme) in
        [("pickers", "de", ("light", Theme::light())), ("pickers", "ar-EG", ("dark", Theme::dark()))]
    {
        open(page, tag).snapshot(Snapshot::new(format!("locales/{page}-{tag}")).themes([theme]).scales([1]));
    }
}
