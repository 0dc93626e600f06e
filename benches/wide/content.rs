//! The text, colours and widgets that several cases show.

use tilepane::prelude::*;

pub(crate) fn noise(seed: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 33) as usize
}

/// `bytes` of words from a vocabulary of 2,000.
pub(crate) fn prose(seed: usize, bytes: usize) -> String {
    let mut text = String::new();
    for word in (0..).map(|i| noise(seed * 7919 + i) % 2000) {
        text.extend((0..2 + word % 7).map(|i| (b'a' + (noise(word * 9 + i) % 26) as u8) as char));
        text.push(' ');
        if text.len() >= bytes {
            break;
        }
    }
    text.truncate(bytes);
    text
}

pub(crate) fn lines(bytes: usize) -> String {
    (0..bytes / 80).map(|i| prose(i, 79) + "\n").collect()
}

pub(crate) fn hue(seed: usize) -> Color {
    Color::hex(noise(seed) as u32 & 0xff_ffff)
}

pub(crate) fn spot(seed: usize) -> Vec2 {
    vec2((noise(seed) % 1500) as f32, (noise(seed + 77_777) % 850) as f32)
}

/// `n` buttons, twenty to a row, in a scroller.
pub(crate) fn buttons(ui: &mut Ui, from: usize, n: usize) {
    scroll().grow(1).gap(2).show(ui, |ui| {
        for first in (from..from + n).step_by(20) {
            row().gap(2).show(ui, |ui| (first..first + 20).for_each(|i| _ = button(i).width(76).show(ui)));
        }
    });
}

pub(crate) fn kept_buttons(ui: &mut Ui, n: usize) {
    memo(()).show(ui, |ui| buttons(ui, 0, n));
}

pub(crate) fn entry(ui: &mut Ui, id: usize) {
    row().key(id).gap(8).padding(2).show(ui, |ui| {
        label(format_args!("Entry number {id}")).grow(1).show(ui);
        button("Remove").show(ui);
    });
}

pub(crate) fn entries(ui: &mut Ui, ids: impl Iterator<Item = usize>) {
    scroll().grow(1).show(ui, |ui| ids.for_each(|id| entry(ui, id)));
}

pub(crate) fn paragraphs(ui: &mut Ui, n: usize) {
    memo(()).show(ui, |ui| {
        scroll().grow(1).gap(8).show(ui, |ui| (0..n).for_each(|i| _ = label(prose(i, 400)).show(ui)))
    });
}

pub(crate) fn tiles(ui: &mut Ui, n: usize, mut tile: impl FnMut(&mut Ui, usize) -> Response) {
    scroll().grow(1).show(ui, |ui| row().wrap().gap(4).show(ui, |ui| (0..n).for_each(|i| _ = tile(ui, i))));
}
