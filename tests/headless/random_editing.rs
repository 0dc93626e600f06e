//! Seeded random Unicode under random editing. `EDITING_SEEDS=FIRST..END` runs other seeds.

use fastrand::Rng;
use tilepane::prelude::*;
use tilepane::testing::Harness;
use unicode_segmentation::UnicodeSegmentation;

use crate::screen_reader::ScreenReader;
use crate::support::{assert_fresh, seeds, window, with_world_fonts};

#[rustfmt::skip]
const PIECES: [&str; 28] = [
    "a", "word ", " ", "fi", "->", "12", "(", "\n", "\r\n", "\r", "\t", "\u{301}", "é", "سلام", "لا", "שלום ", "中文", "한",
    "\u{1112}\u{1161}", "क्षि", "👨‍👩‍👧", "\u{200d}", "🇧", "\u{fe0f}", "\u{202e}", "\u{2067}", "\u{2029}", "\u{1c}",
];

fn random_text(rng: &mut Rng, most: usize) -> String {
    let piece = |rng: &mut Rng| {
        if rng.u8(..8) == 0 { rng.char(..).to_string() } else { PIECES[rng.usize(..PIECES.len())].into() }
    };
    (0..rng.usize(..=most)).map(|_| piece(rng)).collect()
}

fn step(app: &mut Harness<String>, rng: &mut Rng) {
    use Key::*;
    const KEYS: [Key; 13] =
        [Left, Left, Right, Right, Up, Down, Home, End, PageUp, PageDown, Backspace, Delete, Enter];
    let mods = [Mods::NONE, Mods::NONE, Mods::SHIFT, Mods::CTRL, Mods::CTRL | Mods::SHIFT][rng.usize(..5)];
    match rng.u8(..16) {
        0..=6 => app.press(mods + KEYS[rng.usize(..KEYS.len())]),
        7 | 8 => app.type_text(&random_text(rng, 2).replace('\t', "")),
        9 => {
            app.set_clipboard(&random_text(rng, 30));
            app.press(Mods::COMMAND + Char('v'));
        }
        10 => app.press(Mods::COMMAND + Char(['x', 'c', 'z', 'z', 'y', 'a'][rng.usize(..6)])),
        11 => app.compose(&random_text(rng, 3)),
        12 => app.commit(&random_text(rng, 3)),
        13 => app.get("Input").double_click(),
        14 => app.get("Input").drag_by(rng.i32(-200..200), rng.i32(-90..90)),
        _ => app.hold(mods, |app| app.click_at(rng.i32(14..146), rng.i32(2..70))),
    }
}

#[test]
fn no_edit_panics_or_splits_a_character_and_undo_restores_the_start() {
    for seed in seeds("EDITING_SEEDS", 48) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let start = random_text(rng, 60);
        let mut app = with_world_fonts(window(start.clone(), |text, ui| {
            let input = match seed % 4 {
                0 => text_input(text),
                1 => password_input(text),
                kind => text_area(text).text_wrap(kind == 2),
            };
            input.name("Input").size(160, 80).right_to_left(seed % 3 == 0).show(ui);
        }))
        .size(160, 80);
        app.press(Key::Tab);
        let mut reader = ScreenReader::connect(&mut app);
        for _ in 0..80 {
            step(&mut app, rng);
            reader.listen(&mut app);
            let (value, selection) = (app.get("Input").value(), app.get("Input").selection().unwrap());
            let edges: Vec<usize> =
                value.grapheme_indices(true).map(|(at, _)| at).chain([value.len()]).collect();
            assert!(
                edges.contains(&selection.start) && edges.contains(&selection.end),
                "{selection:?} of {value:?}"
            );
            assert_eq!(reader.get("Input").document_range().text(), value);
        }
        assert_fresh(&mut app);
        app.compose("");
        app.send(
            (0..400)
                .map(|_| tilepane::InputEvent::Key(tilepane::KeyPress::new(Mods::COMMAND + Key::Char('z')))),
        );
        assert_eq!(*app.state(), start);
        assert_eq!(app.warnings(), [] as [String; 0]);
    }
}
