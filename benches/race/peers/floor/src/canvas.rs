//! Plain rectangles in the window's buffer.

use std::num::NonZeroU32;

use race_spec::Rgb;

pub const WIDTH: i32 = race_spec::WIDTH as i32;
pub const HEIGHT: i32 = race_spec::HEIGHT as i32;

/// x, y, width and height.
pub type Rect = [i32; 4];

pub struct Canvas<'a> {
    pub pixels: &'a mut [u32],
    pub damage: Vec<softbuffer::Rect>,
}

impl Canvas<'_> {
    pub fn fill(&mut self, [x, y, width, height]: Rect, [r, g, b]: Rgb) {
        for row in y.max(0)..(y + height).min(HEIGHT) {
            self.pixels[(row * WIDTH + x) as usize..][..width as usize]
                .fill(u32::from_be_bytes([0, r, g, b]));
        }
    }

    /// Fills a rectangle that has to be presented.
    pub fn replace(&mut self, rect: Rect, color: Rgb) {
        self.fill(rect, color);
        self.present(rect);
    }

    pub fn present(&mut self, [x, y, width, height]: Rect) {
        let [width, height] = [width, height].map(|side| NonZeroU32::new(side as u32).unwrap());
        self.damage.push(softbuffer::Rect { x: x as u32, y: y as u32, width, height });
    }

    /// Stands in for a label: two bars whose places, in steps of `unit`, spell the number.
    pub fn label(&mut self, x: i32, y: i32, number: usize, unit: i32) {
        let [across, down] = [number % 25, number / 25 % 9].map(|step| step as i32);
        self.fill([x + across * unit, y + down, 5 * unit, 2], race_spec::TEXT);
        self.fill([x + (number / 225) as i32 % 25 * unit, y + 11, 5 * unit, 1], race_spec::TEXT);
    }
}
