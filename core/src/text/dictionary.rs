//! Finds the words of scripts that write nothing between them.

/// Where the words of a run of such letters start, but for the first. It is `None` without the dictionaries.
pub(super) fn word_starts(run: &str) -> Option<Vec<usize>> {
    let mut starts = segment(run)?;
    // A word that the dictionary lacks is cut into graphemes, some of which are no syllable by themselves.
    starts.retain(|&at| {
        (1..run.len()).contains(&at) && !run[..at].ends_with(leads) && !run[at..].starts_with(follows)
    });
    Some(starts)
}

/// The Thai and Lao vowels that are written before their consonant.
fn leads(c: char) -> bool {
    matches!(c, '\u{e40}'..='\u{e44}' | '\u{ec0}'..='\u{ec4}')
}

/// Those that are written after it, and the signs that repeat or shorten a word.
fn follows(c: char) -> bool {
    matches!(
        c,
        '\u{e2f}'
            | '\u{e30}'
            | '\u{e32}'
            | '\u{e33}'
            | '\u{e45}'
            | '\u{e46}'
            | '\u{eaf}'
            | '\u{eb0}'
            | '\u{eb2}'
            | '\u{eb3}'
            | '\u{ec6}'
            | '\u{17d7}'
    )
}

#[cfg(feature = "dictionaries")]
fn segment(run: &str) -> Option<Vec<usize>> {
    use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};
    static SEGMENTER: std::sync::LazyLock<WordSegmenterBorrowed> =
        std::sync::LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));
    Some(SEGMENTER.segment_str(run).collect())
}

#[cfg(not(feature = "dictionaries"))]
fn segment(_: &str) -> Option<Vec<usize>> {
    None
}
