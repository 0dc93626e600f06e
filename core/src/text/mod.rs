//! Fonts, shaping, line breaking and caret geometry, on cosmic-text.

mod block;
mod caret;
mod face;
mod families;
mod fonts;
mod glyphs;
mod installed;
mod lines;
mod marks;
mod paragraph;
mod shaped;
mod soundness;
mod style;
mod words;
mod wrap;

pub use block::TextBlock;
pub use caret::Stretch;
pub use face::Face;
pub use fonts::{FontError, Fonts};
pub use glyphs::{GlyphBitmap, GlyphId, GlyphKey};
pub use lines::{Cell, Glyph, GlyphRun};
pub use marks::{Caret, TextMarks};
pub use shaped::ShapedText;
pub(crate) use style::LARGEST_FONT;
pub use style::{MONOSPACE, SpanStyle, TextAlign, TextSpan, TextStyle};
