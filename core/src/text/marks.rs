use std::ops::Range;

use crate::Color;

/// A place between two characters.
///
/// Where a line wraps or the direction changes, one offset is two places on screen: after the character
/// before it, and before the character after it. The affinity says which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caret {
    /// The number of bytes before it.
    pub offset: usize,
    /// Whether it clings to the character before it.
    pub upstream: bool,
}

impl Caret {
    /// Beside the character that starts at `offset`.
    pub fn before(offset: usize) -> Self {
        Self { offset, upstream: false }
    }

    /// Beside the character that ends at `offset`.
    pub fn after(offset: usize) -> Self {
        Self { offset, upstream: true }
    }
}

/// What an editor draws with its text. Offsets are bytes of that text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextMarks {
    /// Where the caret blinks.
    pub caret: Option<Caret>,
    /// The selected bytes. Ending past the text shows that the line break after it is selected.
    pub selection: Range<usize>,
    /// The colour behind them.
    pub selection_color: Color,
    /// The bytes that an input method is composing, which are underlined.
    pub composing: Range<usize>,
    /// Replaces the text's colour but not the caret's, as for a hint.
    pub text_color: Option<Color>,
    /// Whether line breaks show as spaces, and the text scrolls sideways to keep the caret in view.
    pub one_line: bool,
    /// Where this text starts in the widget's [`Passage`](crate::semantics::Passage).
    pub start_in_passage: usize,
}
