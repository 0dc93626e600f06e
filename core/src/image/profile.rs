//! Converts a picture to sRGB from the colour space that its file names. One that cannot be read counts as sRGB.

use std::io::Cursor;
use std::sync::Arc;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageFormat, RgbImage, RgbaImage};
use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout, MatrixCoefficients,
    TransferCharacteristics, Transform8BitExecutor, TransformOptions, curve_from_gamma,
};
use png::ScaledFloat;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::alpha::{premultiply, unpremultiply};
use super::header::MOST_PNG_BUFFERS;

/// Most PNGs that give a gamma give about this one, and mean sRGB.
const USUAL_GAMMAS: std::ops::RangeInclusive<f32> = 2.1..=2.3;

pub(super) struct Profile {
    /// To RGB without alpha.
    transform: Arc<Transform8BitExecutor>,
    space: DataColorSpace,
}

impl Profile {
    /// `None` if the pixels need no conversion.
    pub(super) fn of(bytes: &[u8], format: ImageFormat, decoder: &mut impl ImageDecoder) -> Option<Self> {
        let source = match format {
            ImageFormat::Png => of_png(bytes)?,
            ImageFormat::Bmp => of_bmp(bytes)?,
            _ => ColorProfile::new_from_slice(&decoder.icc_profile().ok()??).ok()?,
        };
        let layout = match source.color_space {
            DataColorSpace::Rgb => Layout::Rgb,
            DataColorSpace::Gray if !decoder.color_type().has_color() => Layout::Gray,
            DataColorSpace::Cmyk if format == ImageFormat::Jpeg => Layout::Rgba,
            _ => return None,
        };
        let options = TransformOptions { allow_use_cicp_transfer: false, ..TransformOptions::default() };
        let transform =
            source.create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgb, options).ok()?;
        Some(Self { transform, space: source.color_space }).filter(|profile| !profile.is_srgb())
    }

    /// The many profiles for sRGB differ in their last digits, which should not change a picture's bytes.
    fn is_srgb(&self) -> bool {
        const LEVELS: [u8; 6] = [0, 16, 64, 128, 192, 255];
        let probe = RgbaImage::from_fn(36, 6, |x, y| {
            [LEVELS[x as usize / 6], LEVELS[x as usize % 6], LEVELS[y as usize], u8::MAX].into()
        });
        let mut converted = probe.clone();
        self.convert(&mut converted);
        self.space == DataColorSpace::Rgb
            && probe.iter().zip(&*converted).all(|(old, new)| old.abs_diff(*new) <= 2)
    }

    /// Converts premultiplied pixels. Inks are converted as they are decoded.
    pub(super) fn convert(&self, pixels: &mut RgbaImage) {
        let channels = match self.space {
            DataColorSpace::Rgb => 3,
            DataColorSpace::Gray => 1,
            _ => return,
        };
        let (mut stored, mut converted) = (Vec::new(), Vec::new());
        for run in pixels.chunks_mut(4 << 12) {
            unpremultiply(run);
            stored.clear();
            run.chunks_exact(4).for_each(|pixel| stored.extend_from_slice(&pixel[..channels]));
            converted.resize(run.len() / 4 * 3, 0);
            if self.transform.transform(&stored, &mut converted).is_ok() {
                let colors = run.chunks_exact_mut(4).zip(converted.chunks_exact(3));
                colors.for_each(|(pixel, color)| pixel[..3].copy_from_slice(color));
            }
            premultiply(run);
        }
    }
}

/// Decodes a JPEG for print by its profile. `image` would mix the inks into RGB without it.
pub(super) fn decode_inks(bytes: &[u8], profile: &Profile, wanted: UVec2) -> Option<RgbaImage> {
    if profile.space != DataColorSpace::Cmyk {
        return None;
    }
    let options = DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::CMYK);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    let (samples, (width, height)) = (decoder.decode().ok()?, decoder.dimensions()?);
    let mut inks = RgbaImage::from_raw(width as u32, height as u32, samples)?;
    if inks.dimensions() != wanted.into() {
        inks = super::shrink::shrink_channels(&inks, wanted, false);
    }
    // A JPEG stores 0 for full ink.
    inks.iter_mut().for_each(|sample| *sample = !*sample);
    let mut colors = RgbImage::new(wanted.x, wanted.y);
    profile.transform.transform(&inks, &mut colors).ok()?;
    Some(DynamicImage::from(colors).into_rgba8())
}

/// A PNG has four ways to say it, which rank in this order.
fn of_png(bytes: &[u8]) -> Option<ColorProfile> {
    let limits = png::Limits { bytes: MOST_PNG_BUFFERS as usize };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_ignore_text_chunk(true);
    let reader = decoder.read_info().ok()?;
    let info = reader.info();
    let by_code = info.coding_independent_code_points.and_then(|codes| {
        let transfer_characteristics = codes.transfer_function.try_into().ok()?;
        let cicp = CicpProfile {
            color_primaries: codes.color_primaries.try_into().ok()?,
            transfer_characteristics,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        };
        // A high dynamic range would come out nearly black. Such a file has a profile for other screens.
        let is_hdr = matches!(
            transfer_characteristics,
            TransferCharacteristics::Smpte2084 | TransferCharacteristics::Hlg
        );
        (!is_hdr).then(|| ColorProfile::new_from_cicp(cicp))
    });
    let by_icc = || ColorProfile::new_from_slice(info.icc_profile.as_ref()?).ok();
    by_code.or_else(by_icc).or_else(|| {
        let gamma = info.gama_chunk.filter(|_| info.srgb.is_none())?.into_value().recip();
        let mut profile = ColorProfile::new_srgb();
        if let Some(png::SourceChromaticities { white, red, green, blue }) = info.chrm_chunk {
            let point =
                |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity::new(x.into_value(), y.into_value());
            let primaries = ColorPrimaries { red: point(red), green: point(green), blue: point(blue) };
            profile.update_rgb_colorimetry(point(white).to_xyyb(), primaries);
        }
        if !USUAL_GAMMAS.contains(&gamma) {
            let curve = Some(curve_from_gamma(gamma));
            (profile.red_trc, profile.green_trc, profile.blue_trc) = (curve.clone(), curve.clone(), curve);
        }
        gamma.is_finite().then_some(profile)
    })
}

/// A header of version 5 can point at a profile, which `image` does not read.
fn of_bmp(bytes: &[u8]) -> Option<ColorProfile> {
    const FILE_HEADER_BYTES: usize = 14;
    const VERSION_5_BYTES: usize = 124;
    let header = bytes.get(FILE_HEADER_BYTES..)?;
    let number = |at: usize| Some(u32::from_le_bytes(*header.get(at..)?.first_chunk()?) as usize);
    let is_embedded = number(0)? >= VERSION_5_BYTES && header.get(56..60)? == b"DEBM";
    let profile = header.get(number(112)?..)?.get(..number(116)?).filter(|_| is_embedded)?;
    ColorProfile::new_from_slice(profile).ok()
}
