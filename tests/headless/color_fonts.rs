//! Glyphs in colour, and bold that a family lacks.
