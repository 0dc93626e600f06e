//! COLRv1 glyphs: graphs of clips, gradients, transforms and composites.
//!
//! skrifa walks the graph and zeno gives each outline's coverage. Colours are worked out here, with only the float
//! operations that IEEE 754 defines exactly, so that every processor gives the same bytes.

mod blend;
mod raster;
mod record;
mod shade;
mod weigh;

use glam::{Affine2, Vec2};
use skrifa::color::ColorGlyphFormat;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use crate::Color;
use crate::text::file::FaceFile;
pub(super) use record::Drawing;
use record::Recorder;

/// Whether the face has a graph of paints for the glyph.
pub(super) fn has(face: &FaceFile, index: u16) -> bool {
    let table = FontRef::from_index(face.data(), face.index).ok().and_then(|font| font.colr().ok());
    table.is_some_and(|table| table.v1_base_glyph(index.into()).is_some())
}

/// The glyph at `size` pixels to the em, moved right by `shift`. `None` if it is damaged, endless or too intricate.
pub(super) fn record(
    face: &FaceFile,
    (index, weight): (u16, u16),
    (size, shift): (f32, f32),
    foreground: Color,
) -> Option<Drawing> {
    let (font, id) = (FontRef::from_index(face.data(), face.index).ok()?, GlyphId::from(index));
    weigh::check(&font.colr().ok()?, id)?;
    let glyph = font.color_glyphs().get_with_format(id, ColorGlyphFormat::ColrV1)?;
    let location = font.axes().location([(Tag::new(b"wght"), f32::from(weight))]);
    let scale = size / f32::from(font.head().ok()?.units_per_em().max(1));
    let to_pixels = Affine2::from_cols(Vec2::X * scale, Vec2::NEG_Y * scale, Vec2::X * shift);
    let palettes = font.color_palettes();
    let palette = palettes.get(0);
    let colors = palette.as_ref().map_or(&[][..], |palette| palette.colors());
    let mut recorder = Recorder::new(font.outline_glyphs(), &location, (colors, foreground), to_pixels);
    glyph.paint(&location, &mut recorder).ok()?;
    recorder.finish(size)
}
