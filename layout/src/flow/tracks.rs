//! taffy's limit on the rows and columns of a grid. It pushes what lies beyond into the last track.

use taffy::{DetailedGridInfo, DetailedGridItemsInfo};
use tilepane_core::style::{GridSpan, LayoutStyle};

pub(super) const MOST_TRACKS: usize = 10_000;

fn lines(item: &DetailedGridItemsInfo, axis: usize) -> (usize, usize) {
    let (start, end) = [(item.column_start, item.column_end), (item.row_start, item.row_end)][axis];
    (start.into(), end.into())
}

/// Whether a grid wanted more tracks than it got. `cells` are those that its items asked for.
pub(super) fn ran_out(
    grid: &LayoutStyle,
    cells: impl Iterator<Item = [GridSpan; 2]> + Clone,
    info: &DetailedGridInfo,
) -> bool {
    [&info.columns, &info.rows].into_iter().enumerate().any(|(axis, tracks)| {
        let count = tracks.positions.len();
        if count < MOST_TRACKS {
            return false;
        }
        let (most, explicit) = (MOST_TRACKS as i32, i32::from(tracks.explicit_tracks));
        let is_beyond = |GridSpan { start, span }: GridSpan| {
            let first = if start < 0 { explicit + 1 + i32::from(start) } else { i32::from(start.max(1)) - 1 };
            first < -most || first + i32::from(span.max(1)) > most
        };
        // An item that finds its own place overlaps another, or covers less than it should, only there.
        let wanted: usize = cells.clone().map(|cell| usize::from(cell[axis].span.max(1))).sum();
        let covered: usize =
            info.items.iter().map(|item| lines(item, axis)).map(|(start, end)| end - start).sum();
        let last = info.items.iter().filter(|item| lines(item, axis).1 > count);
        let mut across: Vec<_> = last.map(|item| lines(item, 1 - axis)).collect();
        across.sort_unstable();
        let overlap = across.windows(2).any(|pair| pair[1].0 < pair[0].1);
        grid.tracks[axis].len() > MOST_TRACKS
            || cells.clone().any(|cell| is_beyond(cell[axis]))
            || covered < wanted
            || (overlap && cells.clone().any(|cell| cell[axis].start == 0))
    })
}
