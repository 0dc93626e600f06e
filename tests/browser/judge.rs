//! The comparison rule of README.md.

use image::RgbaImage;
use serde_json::Value;

use crate::build::{list, number};

const RECT_TOLERANCE: f32 = 1.5;
const STRONG: i32 = 24;
const FAINT: i32 = 7;
const STRONG_ALLOWED: f32 = 16.0;

/// One number for each pixel.
struct Plane {
    side: i32,
    values: Vec<i32>,
}

impl Plane {
    /// Folds the square of this radius around each pixel, with coordinates clamped to the picture.
    fn window(&self, radius: i32, fold: fn(i32, i32) -> i32) -> Plane {
        let (width, height) = (self.side, self.values.len() as i32 / self.side);
        let pass = |values: &[i32], (dx, dy): (i32, i32)| -> Vec<i32> {
            let at =
                |x: i32, y: i32| values[(y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize];
            let around = |index: i32| {
                (-radius..=radius)
                    .map(|step| at(index % width + step * dx, index / width + step * dy))
                    .reduce(fold)
                    .unwrap()
            };
            (0..width * height).map(around).collect()
        };
        Plane { side: width, values: pass(&pass(&self.values, (1, 0)), (0, 1)) }
    }
}

fn picture_fault(expected: &RgbaImage, actual: &RgbaImage, scale: f32) -> Option<String> {
    if expected.dimensions() != actual.dimensions() {
        return Some(format!("the picture is {:?}, not {:?}", actual.dimensions(), expected.dimensions()));
    }
    let (radius, side) = (scale.ceil() as i32, expected.width() as i32);
    let mut excess = Plane { side, values: vec![i32::MIN; expected.pixels().len()] };
    for channel in 0..3 {
        // Pixels are premultiplied, so adding what alpha lacks puts them on white.
        let on_white = |image: &RgbaImage| {
            image.pixels().map(|pixel| i32::from(pixel[channel]) + 255 - i32::from(pixel[3])).collect()
        };
        let [a, b] = [expected, actual]
            .map(|image| Plane { side, values: on_white(image) }.window(radius, |a, b| a + b));
        for (one, other) in [(&a, &b), (&b, &a)] {
            let (low, high) = (one.window(radius, i32::min), one.window(radius, i32::max));
            for (index, worst) in excess.values.iter_mut().enumerate() {
                *worst = (*worst)
                    .max(low.values[index] - other.values[index])
                    .max(other.values[index] - high.values[index]);
            }
        }
    }
    let count = |plane: &Plane, levels: i32| {
        plane.values.iter().filter(|excess| **excess > levels * (2 * radius + 1).pow(2)).count()
    };
    let (strong, faint) = (count(&excess, STRONG), count(&excess.window(2 * radius, i32::min), FAINT));
    (faint > 0 || strong as f32 > STRONG_ALLOWED * scale * scale)
        .then(|| format!("{strong} strong and {faint} faint pixels"))
}

fn edges(rect: &Value) -> [f32; 4] {
    let [x, y, width, height] = [0, 1, 2, 3].map(|index| number(&rect[index]));
    [x, y, x + width, y + height]
}

/// What is wrong with a result. Nothing means a pass.
pub(crate) fn faults(
    scene: &Value,
    geometry: &Value,
    expected: &RgbaImage,
    actual: &RgbaImage,
) -> Vec<String> {
    let first_wrong = |key: &str, alike: fn(&Value, &Value) -> bool| {
        let (wanted, got) = (list(&scene["expected"][key]), list(&geometry[key]));
        let index = (0..wanted.len().max(got.len()))
            .find(|&index| wanted.get(index).zip(got.get(index)).is_none_or(|(a, b)| !alike(a, b)))?;
        Some(format!("{key}[{index}] is {}, not {}", geometry[key][index], scene["expected"][key][index]))
    };
    let rects = first_wrong("rects", |a, b| {
        edges(a).into_iter().zip(edges(b)).all(|(a, b)| (a - b).abs() <= RECT_TOLERANCE)
    });
    [rects, first_wrong("hits", |a, b| a == b), picture_fault(expected, actual, number(&scene["scale"]))]
        .into_iter()
        .flatten()
        .collect()
}
