//! Between straight and premultiplied alpha, in RGBA bytes.

fn translucent(pixels: &mut [u8]) -> impl Iterator<Item = &mut [u8; 4]> {
    pixels.as_chunks_mut::<4>().0.iter_mut().filter(|[.., alpha]| *alpha < u8::MAX)
}

pub(super) fn premultiply(pixels: &mut [u8]) {
    for [color @ .., alpha] in translucent(pixels) {
        *color = color.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
    }
}

pub(crate) fn unpremultiply(pixels: &mut [u8]) {
    for [color @ .., alpha] in translucent(pixels) {
        let alpha = u16::from(*alpha).max(1);
        *color = color.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}
