//! The pictures that an SVG embeds. They are decoded like any other, with the same formats, profiles and bounds,
//! and handed to resvg as plain PNGs of about the size that it draws them at.

use std::sync::Arc;

use resvg::tiny_skia::{IntSize, Pixmap};
use resvg::usvg::ImageKind;
use resvg::usvg::roxmltree::Document;
use rustc_hash::FxHashMap;
use tilepane_core::Image;
use tilepane_core::glam::UVec2;

use super::super::decode::explain;
use super::super::sizing::halved_to_cover;
use super::cost::Zooms;
use crate::Word;
use crate::drawing::image::flaw::Flaw;

/// What all of a file's pictures may have, and what they may be kept at.
const MOST_DECODED_PIXELS: u64 = 16_384 * 16_384;
const MOST_KEPT_PIXELS: u64 = 64 << 20;

type Bytes = Arc<Vec<u8>>;

#[derive(Default)]
pub(super) struct Pictures {
    /// Each file's size, and what resvg gets for it: at first a header that gives only that size.
    known: FxHashMap<Bytes, (UVec2, Bytes)>,
    /// Whether some element takes its size from its picture, so that none may shrink.
    keeps_sizes: bool,
}

pub(super) fn blame(why: Flaw) -> Flaw {
    why.causing(Word::SvgBadPicture)
}

impl Pictures {
    pub(super) fn note_elements(&mut self, document: &Document) {
        let mut elements = document.descendants().filter(|node| node.has_tag_name("image"));
        self.keeps_sizes |= elements.any(|node| {
            ["width", "height"].iter().any(|&side| node.attribute(side).is_none_or(|it| it == "auto"))
        });
    }

    pub(super) fn resolve(&mut self, file: Arc<Vec<u8>>) -> Result<ImageKind, Flaw> {
        if let Some((_, png)) = self.known.get(&file) {
            return Ok(ImageKind::PNG(png.clone()));
        }
        let size = Image::measure(&file).map_err(explain)?;
        let header = Arc::new(encode(size, None)?);
        self.known.insert(file, (size, header.clone()));
        Ok(ImageKind::PNG(header))
    }

    /// Replaces the headers with pictures, and says whether there were any.
    pub(super) fn decode(&mut self, zooms: &Zooms) -> Result<bool, Flaw> {
        let area = |size: UVec2| u64::from(size.x) * u64::from(size.y);
        let wanted = |size: UVec2, header: &Arc<Vec<u8>>| match zooms.get(&Arc::as_ptr(header)) {
            _ if self.keeps_sizes => size,
            zoom => halved_to_cover(size.as_vec2(), size.as_vec2() * zoom.copied().unwrap_or(0.0)),
        };
        if self.known.values().map(|(size, _)| area(*size)).sum::<u64>() > MOST_DECODED_PIXELS
            || self.known.values().map(|(size, header)| area(wanted(*size, header))).sum::<u64>()
                > MOST_KEPT_PIXELS
        {
            return Err(Word::SvgTooManyPixels.into());
        }
        for (file, (size, png)) in &mut self.known {
            let image =
                Image::decode_within(file, |_| wanted(*size, png)).map_err(|error| blame(explain(error)))?;
            let size = IntSize::from_wh(image.size().x, image.size().y);
            let pixmap = size.and_then(|size| Pixmap::from_vec(image.premultiplied_bytes().into(), size));
            *png = Arc::new(encode(
                image.size(),
                Some(&pixmap.ok_or(Word::SvgTooManyPixels)?.take_demultiplied()),
            )?);
        }
        Ok(!self.known.is_empty())
    }
}

fn encode(size: UVec2, pixels: Option<&[u8]>) -> Result<Vec<u8>, Flaw> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::NoCompression);
    let written =
        encoder.write_header().and_then(|mut writer| pixels.map_or(Ok(()), |it| writer.write_image_data(it)));
    written.map(|()| file).map_err(Flaw::damaged)
}
