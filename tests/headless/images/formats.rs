//! The kinds of file that people bring, and their colour profiles.

use image::codecs::ico::{IcoEncoder, IcoFrame};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat};
use moxcms::ColorProfile;
use tilepane::ImageError;
use tilepane::prelude::*;

use super::{assert_middle, halves, shown};

/// One colour, as Display P3 and as sRGB give it.
const IN_P3: [u8; 3] = [185, 71, 50];
const IN_SRGB: [u8; 3] = [200, 60, 40];

fn tagged(mut encoder: impl ImageEncoder, profile: &ColorProfile, pixel: &[u8]) {
    let kind =
        [ExtendedColorType::L8, ExtendedColorType::La8, ExtendedColorType::Rgb8, ExtendedColorType::Rgba8];
    encoder.set_icc_profile(profile.encode().unwrap()).unwrap();
    encoder.write_image(&pixel.repeat(64), 8, 8, kind[pixel.len() - 1]).unwrap();
}

pub(super) fn tagged_png(profile: &ColorProfile, pixel: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    tagged(PngEncoder::new(&mut file), profile, pixel);
    file
}

fn png_with(chunk: [u8; 4], data: &[u8], pixel: [u8; 3]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(png::chunk::ChunkType(chunk), data).unwrap();
    writer.write_image_data(&pixel).unwrap();
    writer.finish().unwrap();
    file
}

fn icon(pictures: &[(Vec<u8>, u32)]) -> Vec<u8> {
    let frame = |(png, side): &(Vec<u8>, u32)| {
        IcoFrame::with_encoded(png.clone(), *side, *side, ExtendedColorType::Rgb8)
    };
    let mut file = Vec::new();
    IcoEncoder::new(&mut file)
        .encode_images(&pictures.iter().map(|it| frame(it).unwrap()).collect::<Vec<_>>())
        .unwrap();
    file
}

#[test]
fn every_format_is_shown_measured_and_decoded() {
    use ImageFormat::*;
    for format in [Png, Jpeg, WebP, Gif, Bmp, Ico] {
        let file = halves(64, 32, format);
        let picture = shown(file.clone()).unwrap();
        assert!(picture.get_pixel(5, 20)[0] > 250 && picture.get_pixel(35, 20)[2] > 250, "{format:?}");
        assert_eq!(
            [Image::measure(&file).unwrap(), Image::decode(&file).unwrap().size()],
            [(64, 32).into(); 2]
        );
    }
    assert_middle("lossy WebP", include_bytes!("../../fixtures/pictures/red.webp"), [255, 0, 0]);
}

#[test]
fn an_icon_has_its_largest_size_and_shows_the_picture_that_suits_its_box() {
    let square = |side: u32, color: [u8; 3]| {
        let mut png = Vec::new();
        let pixels = color.repeat((side * side) as usize);
        PngEncoder::new(&mut png).write_image(&pixels, side, side, ExtendedColorType::Rgb8).unwrap();
        (png, side)
    };
    let file = icon(&[square(16, [0, 0, 255]), square(256, [255, 0, 0]), square(64, [0, 255, 0])]);
    assert_eq!(Image::decode(&file).unwrap().size().to_array(), [256, 256]);
    assert_middle("at 40 pixels", file, [0, 255, 0]);

    // One red pixel as a bitmap, whose height counts its mask too.
    let header = [40, 1, 2, 32 << 16 | 1, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes).concat();
    assert_middle("a bitmap", icon(&[([&header[..], &[0, 0, 255, 255], &[0; 4]].concat(), 1)]), [255, 0, 0]);
}

#[test]
fn a_format_that_is_not_read_is_refused_by_its_name() {
    for (start, name) in [
        (&b"\0\0\0\x1cftypavif\0\0\0\0avifmif1"[..], "AVIF"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b"II*\0\x08\0\0\0", "TIFF"),
        (b"MM\0*\0\0\0\x08", "TIFF"),
        (b"\xff\x0a\xfa\x7f", "JPEG XL"),
        (b"\0\0\0\x0cJXL \r\n\x87\n", "JPEG XL"),
        (b"%PDF-1.7\n", "PDF"),
        (b"8BPS\0\x01", "PSD"),
        (b"qoif\0\0\0\x01", "QOI"),
        (b"P6\n1 1\n255\n", "PPM"),
        (b"<!DOCTYPE html><title>Not found</title>", "HTML"),
        (b"<!doctype html>\n<html lang=en>", "HTML"),
    ] {
        let file = [start, &[0; 64]].concat();
        let reason = shown(file.clone()).unwrap_err();
        assert!(
            reason.contains(name) && reason.ends_with("a format that is not supported"),
            "{name}: {reason}"
        );
        assert!(
            matches!(Image::decode(&file), Err(ImageError::Unsupported(format)) if format.contains(name))
        );
    }
}

#[test]
fn a_profile_is_applied_in_every_format() {
    let (p3, mut jpeg, mut webp) = (ColorProfile::new_display_p3(), Vec::new(), Vec::new());
    tagged(JpegEncoder::new_with_quality(&mut jpeg, 100), &p3, &IN_P3);
    tagged(WebPEncoder::new_lossless(&mut webp), &p3, &IN_P3);
    let (icc, [red, green, blue]) = (p3.encode().unwrap(), IN_P3);

    let blocks: Vec<u8> = icc.chunks(255).flat_map(|block| [&[block.len() as u8], block].concat()).collect();
    let screen = [b"GIF89a\x01\0\x01\0\x80\0\0", &IN_P3[..], &[0; 3]].concat();
    let gif =
        [&screen, &b"!\xff\x0bICCRGBG1012"[..], &blocks, b"\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;"]
            .concat();

    let mut header = [0; 31];
    header[..4].copy_from_slice(&[124, 1, 1, 24 << 16 | 1]);
    (header[14], header[28], header[29]) = (u32::from_be_bytes(*b"MBED"), 128, icc.len() as u32);
    let header = header.map(u32::to_le_bytes).concat();
    let bmp = [&b"BM\0\0\0\0\0\0\0\0\x8a\0\0\0"[..], &header, &[blue, green, red, 0], &icc].concat();

    for (what, file) in [
        ("a phone's JPEG", include_bytes!("../../fixtures/pictures/display_p3.jpg").into()),
        ("JPEG", jpeg),
        ("WebP", webp),
        ("GIF", gif),
        ("BMP", bmp),
        ("PNG", tagged_png(&p3, &IN_P3)),
        ("PNG with code points", png_with(*b"cICP", &[12, 13, 0, 1], IN_P3)),
        ("ICO", icon(&[(tagged_png(&p3, &IN_P3), 8)])),
    ] {
        assert_middle(what, file, IN_SRGB);
    }
    let half = tagged_png(&p3, &[red, green, blue, 128]);
    assert_middle("translucent", half, IN_SRGB.map(|channel| channel.midpoint(255)));
}

#[test]
fn greys_gammas_and_inks_are_converted() {
    assert_middle("linear grey", tagged_png(&ColorProfile::new_gray_with_gamma(1.0), &[128]), [188; 3]);
    assert_middle("linear PNG", png_with(*b"gAMA", &100_000_u32.to_be_bytes(), [128; 3]), [188; 3]);
    assert_middle("CMYK", include_bytes!("../../fixtures/pictures/cyan_that_prints_grey.jpg"), [119; 3]);
}

#[test]
fn srgb_and_profiles_that_cannot_be_read_change_no_byte() {
    for file in [
        tagged_png(&ColorProfile::new_srgb(), &[3, 130, 251]),
        png_with(*b"gAMA", &45_455_u32.to_be_bytes(), [3, 130, 251]),
        png_with(*b"gAMA", &[0; 4], [3, 130, 251]),
        png_with(*b"iCCP", b"name\0\0rubbish", [3, 130, 251]),
        tagged_png(&ColorProfile::new_gray_with_gamma(1.0), &[3, 130, 251]),
    ] {
        assert_eq!(Image::decode(&file).unwrap().premultiplied_bytes()[..4], [3, 130, 251, 255]);
    }
}
