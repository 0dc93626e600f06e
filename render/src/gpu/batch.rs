//! Sorts the quads of one pass into a few draws, keeping the order of those that overlap.

use tilepane_core::geometry::DeviceRect;

/// A quad passes at most this many batches to join one like itself.
const FURTHEST: usize = 8;

/// Quads that are drawn with one pen.
pub(super) struct Batch<P, T> {
    pub(super) pen: P,
    pub(super) items: T,
    /// The bounds of the last line of quads, and of all before it. One rectangle would cover the rest of the line.
    bounds: [DeviceRect; 2],
}

/// The items of the batch that a quad over `area` belongs in.
pub(super) fn place<P: PartialEq, T: Default>(
    batches: &mut Vec<Batch<P, T>>,
    pen: P,
    area: DeviceRect,
) -> &mut T {
    let stops =
        |batch: &Batch<P, T>| batch.pen == pen || batch.bounds.iter().any(|rect| rect.intersects(area));
    let found = (0..batches.len()).rev().take(FURTHEST).find(|&index| stops(&batches[index]));
    let index = found.filter(|&index| batches[index].pen == pen).unwrap_or_else(|| {
        batches.push(Batch { pen, items: T::default(), bounds: Default::default() });
        batches.len() - 1
    });
    let Batch { bounds: [line, earlier], items, .. } = &mut batches[index];
    if area.min.y >= line.max.y {
        *earlier = earlier.union(std::mem::take(line));
    }
    *line = line.union(area);
    items
}

#[cfg(test)]
mod tests {
    use tilepane_core::glam::IVec2;

    use super::*;

    fn draws(quads: impl IntoIterator<Item = (char, [i32; 3])>) -> String {
        let mut batches: Vec<Batch<char, ()>> = Vec::new();
        for (pen, [x, y, side]) in quads {
            place(&mut batches, pen, DeviceRect::from_size(IVec2::splat(side)).translated(IVec2::new(x, y)));
        }
        batches.iter().map(|batch| batch.pen).collect()
    }

    #[test]
    fn a_grid_of_labelled_boxes_takes_two_draws() {
        let corners = (0..400).map(|index| (index % 20 * 10, index / 20 * 10));
        assert_eq!(draws(corners.flat_map(|(x, y)| [('b', [x, y, 9]), ('t', [x + 2, y + 2, 5])])), "bt");
    }

    #[test]
    fn a_quad_stays_over_what_it_overlaps() {
        assert_eq!(draws([('b', [0, 0, 9]), ('t', [2, 2, 5]), ('t', [2, 20, 5]), ('b', [6, 6, 9])]), "btb");
    }
}
