//! What shaping and breaking have to know of a character's script.

use unicode_bidi::BidiClass;
use unicode_linebreak::BreakClass;
use unicode_script::{Script, UnicodeScript};

pub(super) const SOFT_HYPHEN: char = '\u{ad}';
pub(super) const JOINER: char = '\u{200d}';

/// Whether it is a letter of a script whose letters join: Arabic, Syriac, N'Ko, Mandaic, Mongolian, Phags-pa, Hanifi
/// Rohingya or Adlam.
#[inline]
pub(super) fn is_cursive(c: char) -> bool {
    matches!(u32::from(c), 0x620..0x780 | 0x7c0..0x800 | 0x840..0x900 | 0x1800..0x18b0 | 0xa840..0xa880
        | 0xfb50..0xfe00 | 0xfe70..0xff00 | 0x10d00..0x10d40 | 0x1e900..0x1e960)
        && c.is_alphabetic()
}

/// Whether the letters on either side of it join as if it were not there.
pub(super) fn is_transparent(c: char) -> bool {
    c == SOFT_HYPHEN || (!c.is_ascii() && unicode_bidi::bidi_class(c) == BidiClass::NSM)
}

/// Whether it makes one emoji of several characters.
pub(super) fn builds_emoji(c: char) -> bool {
    matches!(c, JOINER | '\u{20e3}' | '\u{fe0f}' | '\u{1f1e6}'..='\u{1f1ff}' | '\u{1f3fb}'..='\u{1f3ff}'
        | '\u{e0020}'..='\u{e007f}')
}

/// Whether a word would be misspelt without its font's ligatures and contextual forms.
pub(super) fn needs_ligatures(word: &str) -> bool {
    use Script::*;
    let can_do_without = |c: char| {
        let is_plain = matches!(
            c.script(),
            Common
                | Inherited
                | Unknown
                | Latin
                | Greek
                | Cyrillic
                | Armenian
                | Georgian
                | Han
                | Hiragana
                | Katakana
                | Hangul
        );
        is_plain && !builds_emoji(c)
    };
    !word.chars().all(|c| c < '\u{590}' || can_do_without(c))
}

/// Whether it is of a script that breaks lines between words and writes nothing there, as Thai, Lao, Khmer and
/// Burmese do.
#[inline]
pub(super) fn is_unspaced(c: char) -> bool {
    matches!(u32::from(c), 0xe00..0xf00 | 0x1000..0x10a0 | 0x1780..0x1800 | 0xa9e0..0xaa00 | 0xaa60..0xaa80)
        && unicode_linebreak::break_property(c.into()) == BreakClass::ComplexContext
}

/// Whether only a dictionary can tell its words apart.
pub(super) fn needs_dictionary(c: char) -> bool {
    is_unspaced(c) || (c >= '\u{2e80}' && matches!(c.script(), Script::Han | Script::Hiragana))
}

/// Whether Chinese, Japanese and Korean fonts each draw it in their own way.
pub(super) fn has_regional_forms(c: char) -> bool {
    let scripts = c.script_extension();
    matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ff60}')
        || (c >= '\u{2e80}'
            && !scripts.is_common()
            && !scripts.is_inherited()
            && scripts.contains_script(Script::Han))
}
