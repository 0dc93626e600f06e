//! Between offsets in a text and places in its box.

use std::ops::Range;

use glam::Vec2;

use super::block::TextBlock;
use super::lines::{Cell, Line};
use super::marks::Caret;
use crate::geometry::Rect;

/// The width of a selected line break, as a share of the line's height.
const SELECTED_BREAK: f32 = 0.25;

/// Neighbouring graphemes of one line and one direction.
pub struct Stretch {
    /// The graphemes, in the order of the text.
    pub cells: Vec<Cell>,
    /// Their box.
    pub bounds: Rect,
    /// The bytes of their whole line.
    pub line: Range<usize>,
}

impl Cell {
    /// The caret at its right or left edge.
    fn edge(&self, right: bool) -> Caret {
        if right == self.right_to_left {
            Caret::before(self.bytes.start)
        } else {
            Caret::after(self.bytes.end)
        }
    }
}

/// How many of a line's cells are left of the caret.
fn cells_left_of(cells: &[Cell], caret: Caret) -> usize {
    let beside = |caret: Caret| {
        let edges = cells
            .iter()
            .enumerate()
            .flat_map(|(index, cell)| [(index, cell.edge(false)), (index + 1, cell.edge(true))]);
        edges.into_iter().find(|(_, edge)| *edge == caret).map(|(count, _)| count)
    };
    let nearest = || (0..cells.len()).min_by_key(|&index| cells[index].bytes.start.abs_diff(caret.offset));
    beside(caret)
        .or_else(|| beside(Caret { upstream: !caret.upstream, ..caret }))
        .or_else(nearest)
        .unwrap_or(0)
}

impl TextBlock {
    fn line_index(&self, caret: Caret) -> usize {
        let lines = self.lines();
        let index = lines.partition_point(|line| line.bytes.start <= caret.offset).saturating_sub(1);
        index - usize::from(caret.upstream && index > 0 && lines[index - 1].bytes.end == caret.offset)
    }

    fn line_of(&self, caret: Caret) -> Option<&Line> {
        self.lines().get(self.line_index(caret))
    }

    /// The height of all the lines.
    pub fn height(&self) -> f32 {
        self.lines().last().map_or(0.0, |line| line.y.end)
    }

    /// The bytes of the line that a caret is on, without the break that ends it.
    pub fn line_around(&self, caret: Caret) -> Range<usize> {
        self.line_of(caret).map_or(0..0, |line| line.bytes.clone())
    }

    /// Whether the paragraph that a caret is in runs from right to left.
    pub fn is_right_to_left(&self, caret: Caret) -> bool {
        self.line_of(caret).is_some_and(Line::is_right_to_left)
    }

    /// Where a caret is drawn, as a box of no width.
    pub fn caret_box(&self, caret: Caret) -> Rect {
        let Some(line) = self.line_of(caret) else { return self.area };
        let (bounds, cells) = (self.line_box(line), self.cells(line, caret.offset..caret.offset));
        let x = match cells_left_of(&cells, caret).checked_sub(1) {
            Some(left) => cells[left].x.end,
            None => cells.first().map_or(bounds.min.x, |first| first.x.start),
        };
        // Among spaces that hang past the end of a line, it stops at the edge.
        let x = if self.wraps() {
            x.min(self.area.max.x.max(bounds.max.x)).max(self.area.min.x.min(bounds.min.x))
        } else {
            x
        };
        Rect::new(bounds.min.with_x(x), bounds.max.with_x(x))
    }

    /// Where the marked caret is drawn.
    pub fn caret(&self) -> Option<Rect> {
        Some(self.caret_box(self.marks()?.caret?))
    }

    /// The caret nearest to a point. It clings to the character that the point is on.
    pub fn caret_at(&self, point: Vec2) -> Caret {
        let lines = self.lines();
        let index = lines.partition_point(|line| self.area.min.y + line.y.end <= point.y);
        let Some(line) = lines.get(index).or(lines.last()) else { return Caret::default() };
        let cells = self.cells(line, line.bytes.clone());
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else {
            return Caret::before(line.bytes.start);
        };
        // Beyond either side is that end of the line, whichever way the word there runs.
        match (point.x < first.x.start, point.x >= last.x.end, line.is_right_to_left()) {
            (true, _, false) | (_, true, true) => Caret::before(line.bytes.start),
            (true, _, true) | (_, true, false) => Caret::after(line.bytes.end),
            _ => {
                let cell = cells.iter().find(|cell| point.x < cell.x.end).unwrap_or(last);
                cell.edge(point.x > cell.x.start.midpoint(cell.x.end))
            }
        }
    }

    /// The caret one grapheme to the right or left on screen, or `None` at that end of its line.
    pub fn beside(&self, caret: Caret, rightwards: bool) -> Option<Caret> {
        let cells = self.cells(self.line_of(caret)?, caret.offset..caret.offset);
        let passed = cells_left_of(&cells, caret).checked_sub(usize::from(!rightwards))?;
        Some(cells.get(passed)?.edge(rightwards))
    }

    /// The boxes that some bytes cover, each with the y of its baseline. There are several where the bytes
    /// wrap or change direction.
    pub fn boxes(&self, bytes: Range<usize>) -> Vec<(Rect, f32)> {
        let lines = &self.lines()[self.line_index(Caret::before(bytes.start))..];
        let mut boxes = Vec::new();
        for line in lines.iter().take_while(|line| line.bytes.start < bytes.end && !bytes.is_empty()) {
            let (bounds, cells) = (self.line_box(line), self.cells(line, bytes.clone()));
            let is_inside = |cell: &Cell| bytes.contains(&cell.bytes.start);
            for cells in
                cells.chunk_by(|a, b| is_inside(a) == is_inside(b)).filter(|cells| is_inside(&cells[0]))
            {
                let (left, right) =
                    (cells[0].x.start.max(bounds.min.x), cells[cells.len() - 1].x.end.min(bounds.max.x));
                let covered = Rect::new(bounds.min.with_x(left), bounds.max.with_x(right));
                boxes.extend((left < right).then_some((covered, bounds.min.y + line.baseline)));
            }
        }
        boxes
    }

    /// The boxes behind the marked selection.
    pub fn selection(&self) -> Vec<Rect> {
        self.marks().map(|marks| self.selection_boxes(marks.selection.clone())).unwrap_or_default()
    }

    /// The boxes behind some selected bytes, with a sliver for each break or wrap among them.
    pub fn selection_boxes(&self, bytes: Range<usize>) -> Vec<Rect> {
        let mut boxes = Vec::new();
        let lines = self.lines()[self.line_index(Caret::before(bytes.start))..].iter();
        for line in lines.take_while(|line| line.bytes.start < bytes.end && !bytes.is_empty()) {
            let (bounds, part) =
                (self.line_box(line), bytes.start.max(line.bytes.start)..bytes.end.min(line.bytes.end));
            if part == line.bytes {
                boxes.extend((bounds.width() > 0.0).then_some(bounds));
            } else {
                boxes.extend(self.boxes(part).into_iter().map(|(covered, _)| covered));
            }
            if !bytes.contains(&line.bytes.end) || self.is_one_line() {
                continue;
            }
            let (edge, onwards) =
                if line.is_right_to_left() { (bounds.min.x, -1.0) } else { (bounds.max.x, 1.0) };
            // An ellipsis is selected with what it stands for.
            let other = match line.wrapped.has_ellipsis && line.wrapped.gap().is_empty() {
                true if bytes.start <= line.bytes.start => continue,
                true => self.caret_box(Caret::after(line.bytes.end)).min.x,
                false => edge + onwards * SELECTED_BREAK * bounds.height(),
            };
            boxes.push(Rect::new(bounds.min.with_x(edge.min(other)), bounds.max.with_x(edge.max(other))));
        }
        boxes
    }

    /// Every stretch, in the order of the text. An empty line is one stretch without cells.
    pub fn stretches(&self) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for line in self.lines() {
            let (bounds, mut cells) = (self.line_box(line), self.cells(line, line.bytes.clone()));
            if cells.is_empty() {
                stretches.push(Stretch { cells: Vec::new(), bounds, line: line.bytes.clone() });
            }
            cells.sort_by_key(|cell| cell.bytes.start);
            let adjoin = |a: &Cell, b: &Cell| {
                let gap = if a.right_to_left { a.x.start - b.x.end } else { b.x.start - a.x.end };
                a.right_to_left == b.right_to_left && gap.abs() < 0.1
            };
            stretches.extend(cells.chunk_by(adjoin).map(|cells| {
                let (first, last) = (&cells[0].x, &cells[cells.len() - 1].x);
                let bounds = Rect::new(
                    bounds.min.with_x(first.start.min(last.start)),
                    bounds.max.with_x(first.end.max(last.end)),
                );
                Stretch { cells: cells.to_vec(), bounds, line: line.bytes.clone() }
            }));
        }
        stretches
    }
}
