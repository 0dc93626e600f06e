//! Fonts, shaping, line breaking and caret geometry, on HarfRust, swash and cosmic-text.

mod bidi;
mod block;
mod boundaries;
mod bundled;
mod caret;
mod clusters;
mod dictionary;
mod edit;
mod face;
mod families;
mod features;
mod file;
mod font;
mod fonts;
mod glyphs;
mod installed;
mod language;
mod lines;
mod marks;
mod paragraph;
mod pseudo;
mod rules;
mod scripts;
mod shaped;
mod shaper;
mod shorten;
mod soundness;
mod spreadsheet;
mod style;
#[cfg(test)]
mod tests;
mod words;
mod wrap;

pub use block::TextBlock;
pub(crate) use block::TextChange;
pub use boundaries::{
    backspace_start, next_boundary, paragraph_at, previous_boundary, word_at, word_edge_after,
    word_start_before,
};
pub use caret::Stretch;
pub use face::Face;
pub use features::{FontFeature, FontFeatures};
pub use fonts::{FontError, Fonts};
pub use glyphs::{GlyphBitmap, GlyphId, GlyphKey};
pub use language::Language;
pub use lines::{Cell, Glyph, GlyphRun};
pub use marks::{Caret, TextMarks};
pub(crate) use pseudo::Translation;
pub use shaped::ShapedText;
pub use spreadsheet::spreadsheet_field;
pub(crate) use style::LARGEST_FONT;
pub use style::{EllipsisAt, InlineBox, MONOSPACE, SpanStyle, TextAlign, TextDirection, TextSpan, TextStyle};
