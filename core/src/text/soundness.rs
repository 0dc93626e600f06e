//! Finds the damage in a font that its readers would answer with a panic or a huge allocation, or not notice.

use std::panic::{AssertUnwindSafe, catch_unwind};

use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::outline::pen::PathElement;
use cosmic_text::skrifa::raw::tables::cmap::CmapSubtable;
use cosmic_text::skrifa::raw::{FileRef, TableProvider};
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};
use swash::scale::outline::Outline;

/// How a font or a collection of them starts.
const SIGNATURES: [&[u8]; 4] = [&[0, 1, 0, 0], b"OTTO", b"true", b"ttcf"];
/// How far from its pen a glyph may reach. The longest real ones are Arabic phrases of about ten ems.
pub(super) const MOST_EMS: f32 = 16.0;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Flaw {
    #[error("not a TrueType or OpenType font")]
    NoFont,
    #[error("not a TrueType or OpenType font, but {0}, which has to be converted to one")]
    Packed(&'static str),
    #[error("a font that is cut short")]
    CutShort,
    #[error("a font that is damaged")]
    Damaged,
    #[error("a font that would be blank: its glyphs are {0}, which cannot be drawn")]
    Undrawable(&'static str),
    #[error(
        "a font that would be blank: its glyphs are in the COLRv1 format, which needs the cargo feature `colr`"
    )]
    NeedsColr,
    #[error("a font that would be blank: it is damaged, or none of its characters has an outline")]
    Blank,
}

/// Checks that a file holds every face and table that it lists, and can be shaped with.
pub(super) fn check_file(bytes: &[u8]) -> Result<(), Flaw> {
    if !SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(match bytes.first_chunk() {
            Some(b"wOFF") => Flaw::Packed("WOFF"),
            Some(b"wOF2") => Flaw::Packed("WOFF2"),
            _ => Flaw::NoFont,
        });
    }
    let (mut is_drawn, mut flaw) = (false, Flaw::Damaged);
    for font in FileRef::new(bytes).map_err(|_| Flaw::CutShort)?.fonts() {
        let font = font.map_err(|_| Flaw::CutShort)?;
        let mut tables = font.table_directory.table_records().iter();
        if tables.any(|table| u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64) {
            return Err(Flaw::CutShort);
        }
        if maps_beyond_last_glyph(&font) {
            return Err(Flaw::Damaged);
        }
        match is_colored(&font) {
            Ok(_) => is_drawn = true,
            Err(why) => flaw = why,
        }
    }
    is_drawn.then_some(()).ok_or(flaw)
}

/// Whether the font's glyphs are in colour, or else why nothing would be drawn for them.
pub(super) fn is_colored(font: &FontRef) -> Result<bool, Flaw> {
    let has_layers = font.colr().map(|table| table.num_base_glyph_records() > 0);
    let paints = font.colr().ok().and_then(|table| table.base_glyph_list()?.ok());
    let has_paints = paints.is_some_and(|list| list.num_base_glyph_paint_records() > 0);
    match has_layers {
        Ok(true) => Ok(true),
        _ if font.cbdt().is_ok() || font.sbix().is_ok() => Ok(true),
        Ok(false) if has_paints => cfg!(feature = "colr").then_some(true).ok_or(Flaw::NeedsColr),
        _ => contained(|| Some(check_outlines(font))).unwrap_or(Err(Flaw::Damaged)).map(|()| false),
    }
}

fn check_outlines(font: &FontRef) -> Result<(), Flaw> {
    let outlines = font.outline_glyphs();
    let has_outline = |glyph| {
        let mut path = Vec::<PathElement>::new();
        outlines.get(glyph).is_some_and(|outline| outline.draw(Size::unscaled(), &mut path).is_ok())
            && !path.is_empty()
    };
    let is_printed = |code| char::from_u32(code).is_some_and(|c| !(c.is_whitespace() || c.is_control()));
    let glyphs = || font.charmap().mappings().filter(|(code, _)| is_printed(*code)).map(|(_, glyph)| glyph);
    // Such a font often has outlines for a few plain characters, or for all as a stand-in.
    if let Ok(drawings) = font.svg() {
        let drawn = glyphs().filter(|glyph| matches!(drawings.glyph_data(*glyph), Ok(Some(_))));
        if drawn.map(|glyph| if has_outline(glyph) { 1 } else { -1 }).sum::<i64>() < 0 {
            return Err(Flaw::Undrawable("in the OpenType-SVG format"));
        }
    }
    match glyphs().any(has_outline) {
        true => Ok(()),
        false if font.ebdt().is_ok() => Err(Flaw::Undrawable("bitmaps in the EBDT format")),
        false => Err(Flaw::Blank),
    }
}

/// Glyphs are numbered in 16 bits, and cosmic-text panics at a character that maps to more.
fn maps_beyond_last_glyph(font: &FontRef) -> bool {
    let Ok(cmap) = font.cmap() else { return false };
    cmap.encoding_records().iter().any(|record| match record.subtable(cmap.offset_data()) {
        Ok(CmapSubtable::Format12(table)) => table.groups().iter().any(|group| {
            let further = group.end_char_code().saturating_sub(group.start_char_code());
            group.start_glyph_id().saturating_add(further) > u16::MAX.into()
        }),
        _ => false,
    })
}

/// Gives nothing if a font's reader panics. No check finds all damage, and installed fonts get none.
pub(super) fn contained<T: Default>(read: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_default()
}

/// Whether the pictures of a glyph, if it has any, have a sane size.
pub(super) fn has_modest_pictures(font: &FontRef, glyph: u16) -> bool {
    font.bitmap_strikes().iter().filter_map(|strike| strike.get(GlyphId::from(glyph))).all(|picture| {
        picture.width.max(picture.height) as f32 <= MOST_EMS * picture.ppem_x.min(picture.ppem_y)
    })
}

/// Whether an outline at `size` pixels to the em would have a bitmap of a sane size. Hinting can move points
/// anywhere, so each size has to be measured by itself.
pub(super) fn is_modest(outline: &Outline, size: f32) -> bool {
    let reach = MOST_EMS * size.max(1.0);
    outline.points().iter().all(|point| point.x.abs() <= reach && point.y.abs() <= reach)
}
