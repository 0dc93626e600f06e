//! What a decoder's thread does with one picture.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use tilepane_core::glam::UVec2;
use tilepane_core::{Image, ImageError};

use super::sizing::{Extent, Room};
use super::source::{Bytes, Origin};
use crate::Job;

const LARGEST_FILE: u64 = 512 << 20;

/// Changes when a file does: its length, and when it was written. It is `None` for what is not a file.
pub(super) type Version = Option<(u64, Option<SystemTime>)>;

#[derive(Clone)]
pub(super) struct Decoded {
    pub(super) image: Image,
    pub(super) extent: Extent,
    pub(super) version: Version,
}

/// The picture, or the reason to show in its place. `cached` is given back if its file has not changed.
pub(super) fn load(
    origin: &Origin,
    room: Room,
    cached: Option<Decoded>,
    job: &Job,
) -> Result<Decoded, String> {
    let loaded = || {
        let version = version_of(origin)?;
        if let Some(cached) = cached.filter(|cached| cached.version == version) {
            return Ok(cached);
        }
        let bytes = read(origin).map_err(explain_reading)?;
        if job.is_cancelled() {
            return Err("it is no longer shown".into());
        }
        let (image, is_vector) = decode((*bytes).as_ref(), room)?;
        Ok(Decoded { extent: Extent { natural: image.natural_size(), is_vector }, image, version })
    };
    let loaded = std::panic::catch_unwind(std::panic::AssertUnwindSafe(loaded));
    loaded.unwrap_or_else(|_| Err("loading it panicked".into())).map_err(|cause: String| match origin {
        Origin::File(path) => {
            format!("Cannot show {}: {cause}", path.file_name().map_or(&**path, Path::new).display())
        }
        Origin::Data(_) => format!("Cannot show the image: {cause}"),
    })
}

fn version_of(origin: &Origin) -> Result<Version, String> {
    let Origin::File(path) = origin else { return Ok(None) };
    match path.metadata().map_err(explain_reading)? {
        // Reading a pipe or a device might never end.
        file if !file.is_file() => Err("it is not a file".into()),
        file if file.len() > LARGEST_FILE => Err(format!("it is too large, at {} MiB", file.len() >> 20)),
        file => Ok(Some((file.len(), file.modified().ok()))),
    }
}

fn read(origin: &Origin) -> io::Result<Bytes> {
    match origin {
        Origin::File(path) => Ok(Arc::new(std::fs::read(path)?)),
        Origin::Data(data) => (data.fetch)(),
    }
}

fn explain_reading(error: io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "it does not exist".into(),
        ErrorKind::PermissionDenied => "permission was denied".into(),
        _ => error.to_string(),
    }
}

/// Also says whether the picture is a drawing, which has no pixels of its own.
fn decode(bytes: &[u8], room: Room) -> Result<(Image, bool), String> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    if text.starts_with(b"<") {
        #[cfg(feature = "svg")]
        return Ok((super::svg::raster(text, room)?, true));
        #[cfg(not(feature = "svg"))]
        return Err("this program was built without SVG".into());
    }
    let choose = |size: UVec2| room.pixels_for(Extent { natural: size.as_vec2(), is_vector: false });
    Image::decode_within(bytes, choose).map(|image| (image, false)).map_err(|error| match error {
        _ if bytes.is_empty() => "it is empty".into(),
        ImageError::Truncated => "it is cut short".into(),
        ImageError::TooLarge { width, height } => format!("it is too large, at {width} × {height} pixels"),
        ImageError::UnknownFormat => "it is not a PNG, JPEG or SVG image".into(),
        ImageError::Decode(cause) => format!("it is damaged. {cause}"),
        other => other.to_string(),
    })
}
