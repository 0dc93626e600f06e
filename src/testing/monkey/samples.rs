//! The keys, text and sizes that the monkey draws from.

use fastrand::Rng;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{Chord, Key, Mods};

const PLAIN: [&str; 12] = ["a", "b", "e", "s", "M", "x y", " ", "the ", "7", "0", "-", "."];
const NUMBERS: [&str; 20] = [
    "0",
    "0",
    "0",
    "1",
    "1",
    "2",
    "3",
    "-1",
    "-1",
    "10",
    "100",
    "256",
    "1000",
    "65536",
    "2147483648",
    "4294967295",
    "18446744073709551615",
    "0.5",
    "-0.1",
    "007",
];
/// What every input is given first, twice each and in this order, and often later. A cut after an even number of bytes
/// falls inside a character of one, and after an odd number inside one of another.
pub(super) const TELLING: [&str; 8] = [
    "0",
    "",
    "-1",
    "aééééééééééééééééééééééééééééééé日本語",
    "99999999999",
    " ",
    "1",
    "ééééééééééééééééééééééééééééééé日本語",
];
const WORDS: [&str; 6] = ["Ada", "Milk", "notes.txt", "Ada Lovelace", "a/b", "x"];
/// What a form may insist on, by words in an input's name.
const EXPECTED: [(&[&str], &str); 7] = [
    (&["mail"], "ada@example.com"),
    (&["url", "link", "website"], "https://example.com/a"),
    (&["date", "birthday"], "2026-01-31"),
    (&["time"], "12:30"),
    (&["phone", "zip", "postal"], "12345"),
    (&["password", "confirm", "repeat"], "Correct-horse-7"),
    (&["age", "amount", "price", "quantity", "count", "number", "port", "year", "width", "height"], "21"),
];
/// For the inputs that read numbers, dates, colours and WGSL.
const PARSED: [&str; 24] = [
    "1e308",
    "-1e999",
    "1e-320",
    "NaN",
    "inf",
    "-0",
    "99999999999999999999999999999999999999999",
    "-9223372036854775808",
    "1/0",
    "2^9999",
    "((1+",
    "1,5 %",
    "٣٤",
    "2026-02-30",
    "9999-12-31",
    "0000-01-01",
    "-9999-01-01",
    "31.12.99",
    "29 feb",
    "#fff",
    "#12345é",
    "#ff000080",
    "/*",
    "};",
];
const AWKWARD: [&str; 28] = [
    "é",
    "e\u{301}",
    "\u{301}",
    "a\u{300}\u{301}\u{302}\u{303}\u{316}\u{317}\u{318}\u{319}",
    "ß",
    "İ",
    "ﬁ",
    "שלום",
    "مرحبا ",
    "لا",
    "a ב 1 (ג)",
    "\u{202e}",
    "\u{2067}x",
    "\u{200d}",
    "\u{ad}\u{a0}\u{feff}",
    "👩‍💻",
    "👍🏽",
    "🇩🇪🇫",
    "❤\u{fe0f}",
    "한글",
    "\u{1112}\u{1161}",
    "日本語",
    "क्षि",
    "\u{10ffff}\u{fffd}",
    "\n",
    "\r\n\t",
    "\r\u{2028}\u{2029}\u{85}\u{b}\u{1c}",
    "\0\u{1b}\u{7f}",
];

const KEYS: [Key; 20] = {
    use Key::*;
    [
        Tab,
        Tab,
        Tab,
        Enter,
        Enter,
        Char(' '),
        Escape,
        Backspace,
        Backspace,
        Delete,
        Left,
        Right,
        Up,
        Down,
        Down,
        Home,
        End,
        PageUp,
        PageDown,
        Right,
    ]
};
const RARE_KEYS: [Key; 8] =
    [Key::Menu, Key::Insert, Key::Other, Key::F(2), Key::F(4), Key::F(6), Key::F(10), Key::Char('*')];

pub(super) fn pick<T: Clone>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())].clone()
}

pub(super) fn text(rng: &mut Rng) -> String {
    let piece = |rng: &mut Rng| match rng.u8(..8) {
        0..=3 => pick(rng, &PLAIN),
        4 => pick(rng, &PARSED),
        _ => pick(rng, &AWKWARD),
    };
    (0..pick(rng, &[1, 1, 1, 2, 4])).map(|_| piece(rng)).collect()
}

pub(super) fn number(rng: &mut Rng) -> String {
    if rng.u8(..4) == 0 { rng.u32(..120).to_string() } else { pick(rng, &NUMBERS).into() }
}

/// What a user who means well would type into an input of this name.
pub(super) fn plausible(rng: &mut Rng, name: &str) -> String {
    let name = name.to_lowercase();
    let has = |part: &&str| name.split(|c: char| !c.is_alphabetic()).any(|word| word.ends_with(part));
    match EXPECTED.iter().find(|(parts, _)| parts.iter().any(has)) {
        Some((_, text)) => (*text).into(),
        None if rng.u8(..3) == 0 => rng.u8(1..20).to_string(),
        None => pick(rng, &WORDS).into(),
    }
}

/// A whole value that a program may not expect.
pub(super) fn surprising(rng: &mut Rng) -> String {
    match rng.u8(..16) {
        0..=2 => String::new(),
        3 => pick(rng, &[" ", " a ", "a  b", "a\nb\n\nc\nd\n"]).into(),
        4..=7 => number(rng),
        8 | 9 => pick(rng, &PARSED).into(),
        10 => pick(rng, &["a", "word "]).repeat(pick(rng, &[20, 70, 300])),
        // Characters of several bytes, so that a cut at any count of bytes may fall inside one.
        11 | 12 => "a".repeat(rng.usize(..3)) + &pick(rng, &["é", "日", "👍"]).repeat(pick(rng, &[1, 8, 40])),
        13 => pick(rng, &["'", "\"", "<b>", "%s", "{}", "\\", "*", "(", "[", "a,b", "a=b", "@", ":"]).into(),
        _ => text(rng),
    }
}

/// Now and then empty, or longer than any input is wide.
pub(super) fn pasted_text(rng: &mut Rng) -> String {
    match rng.u8(..16) {
        0 => String::new(),
        1 => text(rng).repeat(40),
        2..=4 => pick(rng, &PARSED).into(),
        _ => text(rng),
    }
}

pub(super) fn mods(rng: &mut Rng) -> Mods {
    match rng.u8(..8) {
        0..=2 => Mods::SHIFT,
        3..=5 => Mods::COMMAND,
        _ => Mods::from_bits_truncate(rng.u8(..)),
    }
}

pub(super) fn chord(rng: &mut Rng) -> Chord {
    match rng.u8(..20) {
        0..=11 => pick(rng, &KEYS).into(),
        12..=15 => mods(rng) + pick(rng, &KEYS),
        16 => Mods::COMMAND + Key::Char(pick(rng, &['a', 'c', 'z', '0', '+', '-'])),
        17 => mods(rng) + Key::Char(rng.lowercase()),
        18 => Key::Char(rng.lowercase()).into(),
        _ => pick(rng, &[Mods::NONE, Mods::SHIFT]) + pick(rng, &RARE_KEYS),
    }
}

/// A key that keeps the focus in an input.
pub(super) fn editing_chord(rng: &mut Rng) -> Chord {
    use Key::*;
    if rng.u8(..3) == 0 {
        return Mods::COMMAND + Char(pick(rng, &['c', 'x', 'v', 'z', 'z', 'z', 'y']));
    }
    let held = pick(rng, &[Mods::NONE, Mods::NONE, Mods::SHIFT, Mods::COMMAND, Mods::COMMAND + Mods::SHIFT]);
    held + pick(
        rng,
        &[Left, Left, Right, Right, Up, Down, Home, End, PageUp, PageDown, Backspace, Backspace, Delete],
    )
}

pub(super) fn window_size(rng: &mut Rng, usual: Vec2) -> Vec2 {
    let mut side = |usual: f32| match rng.u8(..8) {
        0 => 1.0,
        1..=3 => (usual * rng.f32()).ceil(),
        4..=6 => (usual * (0.6 + rng.f32() * 0.9)).round(),
        _ => usual,
    };
    Vec2::new(side(usual.x), side(usual.y))
}
