//! Where words start and end, and how far Backspace reaches.

use tilepane::text::{backspace_start, word_at, word_edge_after, word_start_before};

/// Checks that each of the functions finds these words, which have nothing between them.
fn assert_words(words: &[&str]) {
    let (text, mut start) = (words.concat(), 0);
    for word in words {
        let end = start + word.len();
        assert_eq!(word_edge_after(&text, start, false), end, "{word} in {text}");
        assert_eq!(word_start_before(&text, end), start, "{word} in {text}");
        assert_eq!([word_at(&text, start, false), word_at(&text, end, true)], [start..end, start..end]);
        start = end;
    }
}

#[test]
fn a_dot_parts_names_but_not_numbers() {
    assert_words(&["self", ".", "first_name", "=", "3.14"]);
    assert_eq!([word_edge_after("a --> b", 1, false), word_start_before("a --> b", 5)], [5, 2]);
}

#[cfg(feature = "dictionaries")]
#[test]
fn dictionaries_find_the_words_of_scripts_without_spaces() {
    assert_words(&["ฉัน", "ชอบ", "ภาษา", "Rust", "มากๆ"]);
    assert_words(&["ພາສາ", "ລາວ"]);
    assert_words(&["ខ្ញុំ", "រៀន"]);
    assert_words(&["我们", "喜欢", "学习", "中文", "。"]);
    assert_words(&["東京", "の", "ホテル", "を", "予約"]);
}

#[cfg(feature = "dictionaries")]
#[test]
fn words_are_found_deep_in_a_long_run() {
    let text = "ภาษา".repeat(10_000);
    assert_eq!(word_at(&text, 60_003, false), 60_000..60_012);
}

#[test]
fn backspace_takes_back_one_keystroke() {
    for keys in [
        &["ป", "\u{e39}", "\u{e48}"][..],
        &["น", "\u{e49}", "ำ"],
        &["क", "\u{94d}", "\u{200d}", "ष", "ि"],
        &["ب", "\u{651}", "\u{64e}"],
        &["ש", "\u{5c1}", "\u{5b8}"],
        &["é", "e", "\u{301}", "\u{323}", "1", "\u{301}"],
        &["👨‍👩‍👧‍👦", "👍🏽", "🇯🇵", "🇧🇷", "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}", "🏳️‍🌈"],
        &["1️⃣", "#\u{20e3}", "❤\u{fe0f}", "☺\u{fe0e}", "葛\u{e0100}", "😀", "\u{301}"],
        &["\n", "\r\n", "한", "\r"],
    ] {
        let mut text = keys.concat();
        for key in keys.iter().rev() {
            assert_eq!(text.split_off(backspace_start(&text, text.len())), *key, "in {keys:?}");
        }
        assert_eq!(backspace_start(&text, 0), 0);
    }
}
