//! A picture with texts in it, as the bytes of a PNG file.

use std::io::{Cursor, Write};

use flate2::write::ZlibEncoder;
use image::{ImageFormat, RgbaImage};

/// A text that unpacks to more bytes is taken to be damaged.
const LONGEST_TEXT: usize = 64 << 20;

/// The level that the pixels are deflated at.
#[derive(Clone, Copy)]
pub(in crate::testing) enum Packing {
    /// For a picture that is only looked at.
    Quick = 2,
    /// For one that is or may become a baseline.
    Small = 9,
}

/// Each text goes in a compressed `iTXt` chunk with its keyword, which viewers pass over.
pub(in crate::testing) fn encode(
    picture: &RgbaImage,
    texts: &[(&str, String)],
    packing: Packing,
) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut write = || -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_deflate_compression(png::DeflateCompression::Level(packing as u8));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        for (keyword, text) in texts {
            // The crate's own `iTXt` is packed for speed, and comes out larger.
            let header = [keyword.as_bytes(), &[0, 1, 0, 0, 0]].concat();
            let mut chunk = ZlibEncoder::new(header, flate2::Compression::best());
            chunk.write_all(text.as_bytes())?;
            writer.write_chunk(png::chunk::iTXt, &chunk.finish()?)?;
        }
        writer.write_image_data(picture)?;
        writer.finish()
    };
    write().map_err(|error| error.to_string())?;
    Ok(bytes)
}

pub(in crate::testing) fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let decoded = image::ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png).decode();
    decoded.map(|picture| picture.into_rgba8()).map_err(|error| error.to_string())
}

/// The text with this keyword. It is empty if it cannot be unpacked.
pub(super) fn text(bytes: &[u8], keyword: &str) -> Option<String> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let find = |info: &png::Info| info.utf8_text.iter().find(|chunk| chunk.keyword == keyword).cloned();
    // An optimiser may have moved it behind the pixels.
    let mut chunk = find(reader.info()).or_else(|| reader.finish().ok().and(find(reader.info())))?;
    Some(chunk.decompress_text_with_limit(LONGEST_TEXT).and_then(|()| chunk.get_text()).unwrap_or_default())
}

/// The same file but for the text with this keyword. Packing the pixels again would make accepting a large group slow.
pub(super) fn without_text(bytes: &[u8], keyword: &str) -> Vec<u8> {
    const SIGNATURE: usize = 8;
    /// A chunk's length, kind and checksum.
    const FRAME: usize = 12;
    let start = [b"iTXt", keyword.as_bytes(), &[0]].concat();
    let mut at = SIGNATURE;
    while let Some((length, rest)) = bytes.get(at..).and_then(<[u8]>::split_first_chunk) {
        let end = (at + FRAME).saturating_add(u32::from_be_bytes(*length) as usize);
        if rest.starts_with(&start) {
            return [&bytes[..at], bytes.get(end..).unwrap_or_default()].concat();
        }
        at = end;
    }
    bytes.to_vec()
}
