//! An ICO file holds one picture in several sizes. `image` would take the one with the most colours.

use std::borrow::Cow;

use glam::UVec2;
use image::ImageFormat;

use super::ImageError;

const HEADER_BYTES: usize = 6;
const ENTRY_BYTES: usize = 16;

pub(super) struct Icon<'a> {
    file: &'a [u8],
    entries: &'a [[u8; ENTRY_BYTES]],
}

fn size_of_entry(entry: &[u8; ENTRY_BYTES]) -> UVec2 {
    UVec2::from([entry[0], entry[1]].map(|side| if side == 0 { 256 } else { side.into() }))
}

impl<'a> Icon<'a> {
    pub(super) fn new(file: &'a [u8]) -> Result<Self, ImageError> {
        let (&[.., low, high], rest) =
            file.split_first_chunk::<HEADER_BYTES>().ok_or(ImageError::Truncated)?;
        let entries =
            rest.as_chunks().0.get(..u16::from_le_bytes([low, high]).into()).ok_or(ImageError::Truncated)?;
        Ok(Self { file, entries })
    }

    /// The smallest picture that is at least this large, or else the largest, as a file of its own.
    pub(super) fn covering(&self, wanted: UVec2) -> Result<(Cow<'a, [u8]>, ImageFormat), ImageError> {
        let entry = self.entries.iter().max_by_key(|entry| {
            let (size, bits) = (size_of_entry(entry), entry[6]);
            let (covers, area) = (size.cmpge(wanted).all(), i64::from(size.element_product()));
            (covers, if covers { -area } else { area }, bits)
        });
        let &[description @ .., a, b, c, d] = entry.ok_or(ImageError::UnknownFormat)?;
        let data = self.file.get(u32::from_le_bytes([a, b, c, d]) as usize..).ok_or(ImageError::Truncated)?;
        if data.starts_with(b"\x89PNG") {
            return Ok((data.into(), ImageFormat::Png));
        }
        let start = ((HEADER_BYTES + ENTRY_BYTES) as u32).to_le_bytes();
        Ok(([&[0, 0, 1, 0, 1, 0], &description[..], &start, data].concat().into(), ImageFormat::Ico))
    }
}
