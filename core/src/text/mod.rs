//! Fonts, shaping, line breaking and caret geometry, on HarfRust, swash and cosmic-text.

mod block;
mod bundled;
mod caret;
mod clusters;
mod edit;
mod face;
mod families;
mod file;
mod font;
mod fonts;
mod glyphs;
mod installed;
mod lines;
mod marks;
mod paragraph;
mod rules;
mod shaped;
mod shorten;
mod soundness;
mod style;
#[cfg(test)]
mod tests;
mod words;
mod wrap;

pub use block::TextBlock;
pub(crate) use block::TextChange;
pub use caret::Stretch;
pub use face::Face;
pub use fonts::{FontError, Fonts};
pub use glyphs::{GlyphBitmap, GlyphId, GlyphKey};
pub use lines::{Cell, Glyph, GlyphRun};
pub use marks::{Caret, TextMarks};
pub use shaped::ShapedText;
pub(crate) use style::LARGEST_FONT;
pub use style::{MONOSPACE, SpanStyle, TextAlign, TextSpan, TextStyle};
