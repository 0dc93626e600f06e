//! Fonts, shaping and line breaking, on cosmic-text.

mod block;
mod fonts;
mod lines;
mod style;

pub use block::{TextBlock, TextMarks};
pub use fonts::{FontError, Fonts, GlyphBitmap, GlyphId, GlyphKey};
pub use lines::{Glyph, TextLine};
pub use style::{TextAlign, TextStyle};
