use std::fmt;
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{Rgba, RgbaImage};
use tilepane_core::glam::UVec2;
use tilepane_core::{Color, Image};

use super::error::ExportError;

/// The picture that an [`export`](crate::export()) gives: sRGB, with straight alpha.
#[derive(Clone, PartialEq)]
pub struct Exported {
    pixels: RgbaImage,
    scale: f32,
}

impl Exported {
    /// Takes premultiplied pixels, and puts `background` behind them.
    pub(super) fn new(mut pixels: RgbaImage, background: Color, scale: f32) -> Self {
        for Rgba(pixel) in pixels.pixels_mut() {
            *pixel = match pixel[3] {
                u8::MAX => continue,
                0 => background.to_array(),
                _ => straightened(*pixel).over(background).to_array(),
            };
        }
        Self { pixels, scale }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.pixels.dimensions().into()
    }

    /// Rows of red, green, blue and straight alpha bytes.
    pub fn pixels(&self) -> &RgbaImage {
        &self.pixels
    }

    /// A copy to show with [`image`](crate::widgets::image()). Its natural size is the logical size of what was exported.
    pub fn to_image(&self) -> Image {
        Image::from(self.pixels.clone()).with_natural_size(self.size().as_vec2() / self.scale)
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    /// If the encoder fails.
    pub fn to_png(&self) -> Result<Vec<u8>, ExportError> {
        let mut bytes = Vec::new();
        // `write_to` would link the encoders of every format.
        self.pixels.write_with_encoder(PngEncoder::new(&mut bytes))?;
        Ok(bytes)
    }

    /// Writes a PNG file, whatever the path's extension, in place of any that is there.
    ///
    /// # Errors
    /// If the encoder fails, or the file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), ExportError> {
        let path = path.as_ref();
        std::fs::write(path, self.to_png()?)
            .map_err(|source| ExportError::Write { path: path.into(), source })
    }
}

fn straightened([r, g, b, a]: [u8; 4]) -> Color {
    let alpha = u32::from(a);
    let [r, g, b] = [r, g, b].map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    Color::rgba(r, g, b, a)
}

impl fmt::Debug for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Exported({}x{})", self.size().x, self.size().y)
    }
}
