/// Where lines sit in a box that is wider than they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextAlign {
    /// Where reading starts: the left, or the right for right-to-left paragraphs.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// Where reading ends.
    End,
}

/// The inherited properties that decide the shape and size of text. Colour applies at paint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// Logical pixels to the em.
    pub size: f32,
    /// From 100 to 900.
    pub weight: u16,
    /// The family's name, or `None` for the bundled Inter.
    pub family: Option<&'static str>,
    /// The distance between baselines, as a multiple of `size`.
    pub line_height: f32,
    /// The horizontal alignment.
    pub align: TextAlign,
    /// Whether lines break to fit.
    pub wrap: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { size: 14.0, weight: 400, family: None, line_height: 1.4, align: TextAlign::Start, wrap: true }
    }
}

impl TextStyle {
    /// The distance between baselines, in whole logical pixels so that boxes around text have whole sizes.
    pub fn line_advance(&self) -> f32 {
        (self.size * self.line_height).round().max(1.0)
    }
}
