//! The squarified layout of Bruls, Huizing and van Wijk.

use tilepane::prelude::*;

/// Cuts `room` into a rectangle for each weight, in proportion. Weights are positive, and best given largest first.
pub(super) fn squarify(mut weights: &[f64], mut room: Rect) -> Vec<Rect> {
    let mut rects = Vec::with_capacity(weights.len());
    while !weights.is_empty() {
        // Each strip lies along the shorter side, and takes more for as long as that makes its tiles squarer.
        let (along, across) = if room.width() < room.height() { (0, 1) } else { (1, 0) };
        let (size, total) = (room.size().as_dvec2(), weights.iter().sum::<f64>());
        let worst_ratio = |count: usize| {
            let sum: f64 = weights[..count].iter().sum();
            let ratio = |weight: &f64| size[along] * weight / sum / (size[across] * sum / total);
            weights[..count].iter().map(ratio).map(|ratio| ratio.max(ratio.recip())).fold(1.0, f64::max)
        };
        let count = (1..weights.len()).find(|&count| worst_ratio(count + 1) > worst_ratio(count));
        let (strip, rest) = weights.split_at(count.unwrap_or(weights.len()));
        let (sum, mut rect) = (strip.iter().sum::<f64>(), room);
        rect.max[across] = room.min[across] + (size[across] * sum / total) as f32;
        for weight in strip {
            rect.max[along] = rect.min[along] + (size[along] * weight / sum) as f32;
            rects.push(rect);
            rect.min[along] = rect.max[along];
        }
        (room.min[across], weights) = (rect.max[across], rest);
    }
    rects
}
