//! Seeded random work in an editor, by the user and by the program. After each step the frame equals a fresh one,
//! and the string, the editor and the screen reader agree. `CODE_SEEDS=FIRST..END` runs other seeds.

use fastrand::Rng;
use tilepane::Backend;
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::{EditorBar, Syntax, TextState, code_editor};

use crate::screen_reader::ScreenReader;
use crate::support::{assert_fresh, seeds, window, with_world_fonts};

const PIECES: [&str; 14] = [
    "fn a() {",
    "}",
    "\n",
    "\n",
    "\r\n",
    "    ",
    "\t",
    "/*",
    "*/",
    "\"é",
    "let b = 12; ",
    "שלום ",
    "e\u{301}",
    "\r",
];

#[derive(Default)]
struct Model {
    text: String,
    state: TextState,
    wraps: bool,
}

fn random_text(rng: &mut Rng, most: usize) -> String {
    let piece = |rng: &mut Rng| match PIECES[rng.usize(..PIECES.len())] {
        piece if rng.u8(..60) == 0 && !piece.contains('\n') => format!("{piece} ab").repeat(1100),
        piece => piece.into(),
    };
    (0..rng.usize(..=most)).map(|_| piece(rng)).collect()
}

fn drive(Model { text, state, wraps }: &mut Model, rng: &mut Rng) {
    let (start, end) = (rng.usize(..text.len() + 9), rng.usize(..text.len() + 9));
    match rng.u8(..9) {
        0 => state.edit(text).select(start..end),
        1 => state.edit(text).replace(start..start + end % 40, &random_text(rng, 4)),
        2 => state.edit(text).go_to(start % 60, end),
        3 => state.edit(text).scroll_to_line(start % 60),
        4 => state.edit(text).set_search(PIECES[start % PIECES.len()]),
        5 => _ = state.edit(text).replace_all(PIECES[end % PIECES.len()]),
        6 => state.edit(text).open_bar([EditorBar::Find, EditorBar::Replace, EditorBar::GoToLine][start % 3]),
        7 => text.insert_str(text.floor_char_boundary(start), &random_text(rng, 6)),
        _ => *wraps ^= true,
    }
}

fn step(app: &mut Harness<Model>, rng: &mut Rng) {
    use Key::*;
    const KEYS: [Key; 14] =
        [Left, Right, Up, Down, Home, End, End, PageUp, PageDown, Backspace, Delete, Enter, F(3), Escape];
    let mods = [Mods::NONE, Mods::NONE, Mods::SHIFT, Mods::CTRL][rng.usize(..4)];
    match rng.u8(..20) {
        0..=5 => app.press(mods + KEYS[rng.usize(..KEYS.len())]),
        6 => app.press(mods + Tab),
        7 => app.type_text(PIECES[rng.usize(..PIECES.len())]),
        8 => app.press(Mods::COMMAND + Char(['x', 'c', 'v', 'z', 'z', 'y', 'f'][rng.usize(..7)])),
        9 => app.compose(PIECES[rng.usize(..PIECES.len())]),
        10 => app.hold(mods, |app| app.click_at(rng.i32(2..380), rng.i32(2..130))),
        11 => app.get("Code").drag_by(rng.i32(-300..300), rng.i32(-200..200)),
        12 | 13 => app.scroll_by(rng.i32(-9..9).pow(5), rng.i32(-200..200)),
        14 => app.resize(rng.i32(380..420), rng.i32(200..260)),
        _ => drive(app.state_mut(), rng),
    }
}

fn run(backend: Backend, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let app = window(Model { text: random_text(rng, 200), ..Model::default() }, |model, ui| {
            let editor =
                code_editor(&mut model.text).state(&mut model.state).highlighter(Syntax::named("rust"));
            let editor = editor
                .gutter(10, |ui, line| _ = (line % 3 == 0).then(|| label("+").show(ui)))
                .style_lines(|line| {
                    let length = line.range().len();
                    line.highlight(2..length / 2, Color::rgba(255, 0, 0, 40)).bold(1..5);
                    (length % 3 == 0).then(|| line.background(Color::rgba(0, 200, 0, 40)));
                });
            editor.name("Code").text_wrap(model.wraps).autofocus().grow(1).show(ui);
        });
        let mut app = with_world_fonts(app).backend(backend).scale([1.0, 1.25, 2.0][seed as usize % 3]);
        let mut reader = ScreenReader::connect(&mut app);
        for _ in 0..50 {
            step(&mut app, rng);
            reader.listen(&mut app);
            assert!(app.state().text == app.state().state.to_string());
            assert_fresh(&mut app);
            assert_eq!(app.warnings(), [""; 0]);
        }
        let text = app.state().text.clone();
        assert!(text.len() > 60_000 || reader.get("Code").document_range().text() == text);
        assert!(reader.dump() == ScreenReader::connect(&mut app).dump());
    }
}

#[test]
fn incremental_frames_of_an_editor_equal_fresh_ones_on_cpu() {
    run(Backend::Cpu, seeds("CODE_SEEDS", 9));
}

#[test]
fn incremental_frames_of_an_editor_equal_fresh_ones_on_gpu() {
    run(Backend::Gpu, seeds("CODE_SEEDS", 2));
}
