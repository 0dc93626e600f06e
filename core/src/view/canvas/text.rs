//! Text as a shape.

use std::fmt::Display;
use std::panic::Location;
use std::sync::Arc;

use glam::Vec2;

use super::painter::Painter;
use super::shape::{Colored, Drawn, Figure, Shape, Style};
use crate::canvas::{Body, Label};
use crate::shape::is_usable_point;
use crate::style::{Property, Role};
use crate::text::{EllipsisAt, LARGEST_FONT, SpanStyle, TextAlign, TextStyle};
use crate::view::response::Response;
use crate::{Scalar, TextBuffer};

/// The kind of [`Shape`] that [`text`] makes.
pub struct Text {
    content: TextBuffer,
    position: Vec2,
    anchor: Vec2,
    font: SpanStyle,
    max_width: f32,
    ellipsis_at: Option<EllipsisAt>,
}

impl Figure for Text {}
impl Drawn for Text {}
impl Colored for Text {}

/// Text with its top left corner at `position`, in the font and colour of its canvas. It breaks only at newlines.
///
/// ```
/// # use tilepane_core::{Painter, figures::text};
/// fn caption(painter: &mut Painter) {
///     let middle = painter.size() / 2.0;
///     text("No data", middle).anchor(0.5, 0.5).font_size(18).show(painter);
/// }
/// ```
pub fn text(text: impl Display, position: Vec2) -> Shape<Text> {
    Shape::new(Text {
        content: TextBuffer::new(text),
        position,
        anchor: Vec2::ZERO,
        font: SpanStyle::default(),
        max_width: f32::INFINITY,
        ellipsis_at: None,
    })
}

impl Shape<Text> {
    /// Sets which point of the text is at its position: `x` and `y` go from 0 at the left and the top to 1 at the
    /// right and the bottom. Several lines are aligned to match.
    pub fn anchor(mut self, x: impl Scalar, y: impl Scalar) -> Self {
        self.figure.anchor = Vec2::new(x.to_f32(), y.to_f32());
        self
    }

    /// Moves the text to another position, as after [measuring](Self::measure) it.
    pub fn at(mut self, position: Vec2) -> Self {
        self.figure.position = position;
        self
    }

    /// Sets the logical pixels to the em.
    pub fn font_size(mut self, size: impl Scalar) -> Self {
        self.figure.font.size = Some(size.to_f32());
        self
    }

    /// Sets the weight, from 100 to 900.
    pub fn font_weight(mut self, weight: impl Scalar) -> Self {
        if let Some(weight) = self.options.bad.check("font_weight", weight, 0.0..=f32::MAX) {
            self.figure.font.weight = Some(weight as u16);
        }
        self
    }

    /// Sets whether it is italic.
    pub fn italic(mut self, italic: bool) -> Self {
        self.figure.font.italic = Some(italic);
        self
    }

    /// Sets the font by its family's name.
    pub fn font_family(mut self, family: &'static str) -> Self {
        self.figure.font.family = Some(family);
        self
    }

    /// Adds logical pixels after each character, or takes them away.
    pub fn letter_spacing(mut self, pixels: impl Scalar) -> Self {
        let spacing = self.options.bad.check("letter_spacing", pixels, -LARGEST_FONT..=LARGEST_FONT);
        self.figure.font.letter_spacing = spacing.or(self.figure.font.letter_spacing);
        self
    }

    /// Sets whether the font may [join characters](crate::Typeset::ligatures).
    pub fn ligatures(mut self, ligatures: bool) -> Self {
        self.figure.font.ligatures = Some(ligatures);
        self
    }

    /// Sets whether all digits are equally wide.
    pub fn tabular_digits(mut self, tabular: bool) -> Self {
        self.figure.font.tabular_digits = Some(tabular);
        self
    }

    /// Sets an [OpenType feature](crate::Typeset::font_feature).
    pub fn font_feature(mut self, tag: &str, value: u32) -> Self {
        if let Some(feature) = self.options.bad.check_font_feature(tag, value) {
            self.figure.font.features = self.figure.font.features.with(feature);
        }
        self
    }

    /// Names its [language](crate::Typeset::language).
    pub fn language(mut self, tag: &str) -> Self {
        self.figure.font.language = self.options.bad.check_language(tag).or(self.figure.font.language);
        self
    }

    /// Says which part gives way when it is wider than its [`max_width`](Self::max_width).
    pub fn ellipsis_at(mut self, place: EllipsisAt) -> Self {
        self.figure.ellipsis_at = Some(place);
        self
    }

    /// Keeps it to one line, which ends in an ellipsis if it would be wider than this.
    pub fn max_width(mut self, width: impl Scalar) -> Self {
        // A negative width is no mistake: it comes of subtracting padding from a box that is too small.
        if let Some(width) = self.options.bad.check("max_width", width, f32::NEG_INFINITY..=f32::INFINITY) {
            self.figure.max_width = width.max(0.0);
        }
        self
    }

    /// The size of its lines, before any transform.
    pub fn measure(&self, painter: &mut Painter) -> Vec2 {
        self.figure.label(painter).size
    }

    /// Declares the shape. If it takes input, its text is its name unless it is given another.
    #[track_caller]
    pub fn show(mut self, painter: &mut Painter) -> Response {
        let (Text { content, position, anchor, font, .. }, site) = (&self.figure, Location::caller());
        let is_usable = is_usable_point(*position)
            && is_usable_point(*anchor)
            && font.size.is_none_or(|size| Property::FontSize(size).is_valid());
        if !painter.accepts(&self, (!is_usable).then_some("text"), site) {
            return Response::default();
        }
        if let Some(element) = &mut self.options.element {
            element.spec.name.get_or_insert_with(|| TextBuffer::new(content));
        }
        painter.show(self, Role::Label, site, |painter, Shape { figure, style, .. }, over| {
            let label = figure.label(painter);
            let corner = figure.position - figure.anchor * label.size;
            (Body::Text(label, corner, over.and_then(Style::color).or(style.color())), figure.position)
        })
    }
}

impl Text {
    fn label(&self, painter: &mut Painter) -> Arc<Label> {
        let align = match self.anchor.x {
            ..0.25 => TextAlign::Left,
            0.75.. => TextAlign::Right,
            _ => TextAlign::Center,
        };
        let inherited = painter.text_style();
        let style = TextStyle {
            align,
            wrap: false,
            max_lines: self.max_width.is_finite().into(),
            ellipsis_at: self.ellipsis_at.unwrap_or(inherited.ellipsis_at),
            ..inherited.with(&self.font)
        };
        let translation = painter.ui.tree.translate(&self.content);
        let text = translation.as_ref().map_or(&*self.content, |translation| &translation.text);
        let (label, is_new) =
            painter.drawing.cache.label(text, style, self.max_width, &painter.ui.tree.fonts);
        painter.ui.tree.stats.texts_shaped += usize::from(is_new);
        let canvas = painter.ui.enclosing_box();
        painter.ui.tree.check_family(canvas, style.family.filter(|_| is_new));
        label
    }
}
