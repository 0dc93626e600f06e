//! Sorts points into the columns of device pixels, at a cost that follows the columns rather than the points.
//!
//! All of this is in an upright frame.

use tilepane_core::glam::{DVec2, Vec2, dvec2, vec2};

use super::frame::Frame;
use super::search::height_at;
use super::series::WIDEST;
use super::store::Store;

const MOST_COLUMNS: f64 = (1 << 17) as f64;

/// The columns in and just around a frame. The first and the last also stand for all beyond them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grid {
    pub(super) frame: Frame,
    pub(super) pixel_scale: f32,
    /// The device pixel of the first.
    first: f64,
    count: usize,
}

/// Points that follow each other in one column, on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub(super) number: usize,
    /// Whether a line leads to it from the one before.
    pub(super) is_joined: bool,
    pub(super) first: DVec2,
    pub(super) last: DVec2,
    pub(super) top: f64,
    pub(super) bottom: f64,
}

pub(super) struct Columns {
    pub(super) all: Vec<Column>,
    /// How many points there are to each column of the frame.
    pub(super) density: f32,
}

/// The top and the bottom of what each column holds. Where the top is lower, it holds nothing.
#[derive(Clone)]
pub(super) struct Envelope(pub(super) Vec<[f32; 2]>);

pub(super) const EMPTY: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

pub(super) fn union(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Whether two stretches of a column make one.
pub(super) fn touch(a: [f32; 2], b: [f32; 2]) -> bool {
    a == EMPTY || b == EMPTY || (a[0] <= b[1] && b[0] <= a[1])
}

impl Grid {
    pub(super) fn new(frame: &Frame, pixel_scale: f32) -> Self {
        let frame = frame.upright();
        let outer = frame.area.inflated(WIDEST / 2.0 + 4.0);
        let [first, last] = [outer.min.x, outer.max.x].map(|edge| f64::from(edge * pixel_scale).floor());
        Self { frame, pixel_scale, first, count: (last - first).clamp(3.0, MOST_COLUMNS) as usize }
    }

    pub(super) fn is_inside(&self, number: usize) -> bool {
        (1..self.count - 1).contains(&number)
    }

    pub(super) fn middle(&self, number: usize) -> f64 {
        (self.first + number as f64 + 0.5) / f64::from(self.pixel_scale)
    }

    /// A height that is no further outside the frame than a line is wide.
    #[inline]
    pub(super) fn near(&self, y: f64) -> f32 {
        (y as f32).max(self.frame.area.min.y - WIDEST).min(self.frame.area.max.y + WIDEST)
    }

    pub(super) fn empty(&self) -> Envelope {
        Envelope(vec![EMPTY; self.count])
    }

    /// `shift` is added to each x.
    pub(super) fn columns(&self, points: &Store, shift: f64) -> Columns {
        let (scale, left) =
            (self.frame.scale().x * f64::from(self.pixel_scale), self.frame.spans[0].min - shift);
        let offset = f64::from(self.frame.area.min.x * self.pixel_scale) - self.first;
        let last = (self.count - 1) as u32;
        let number_of = |x: f64| (((x - left) * scale + offset) as u32).min(last);
        // Each has its number, whether it is joined, its first and last index, and its least and greatest y.
        let mut found: Vec<(u32, bool, [usize; 2], [f64; 2])> =
            Vec::with_capacity(self.count.min(points.as_slice().len()));
        let mut is_joined = false;
        points.walk(|indices, block| {
            let (min, max) = (block.bounds.min, block.bounds.max);
            if block.has_gap {
                is_joined &= !block.bounds.is_nothing();
                return !block.bounds.is_nothing();
            }
            let number = number_of(min.x);
            if indices.len() > 1 && number != number_of(max.x) {
                return true;
            }
            match found.last_mut() {
                Some((open, _, ends, [low, high])) if *open == number && is_joined => {
                    ends[1] = indices.end - 1;
                    *low = if min.y < *low { min.y } else { *low };
                    *high = if max.y > *high { max.y } else { *high };
                }
                _ => found.push((number, is_joined, [indices.start, indices.end - 1], [min.y, max.y])),
            }
            is_joined = true;
            false
        });
        let mut inside = 0;
        let place = |(number, is_joined, [first, last], [low, high]): (u32, bool, [usize; 2], [f64; 2])| {
            inside += if self.is_inside(number as usize) { last + 1 - first } else { 0 };
            let [first, last] =
                [first, last].map(|index| self.frame.place(points.as_slice()[index] + DVec2::X * shift));
            let [a, b] = [low, high].map(|y| self.frame.place(dvec2(left, y)).y);
            Column { number: number as usize, is_joined, first, last, top: a.min(b), bottom: a.max(b) }
        };
        let all = found.into_iter().map(place).collect();
        Columns { all, density: inside as f32 / (self.frame.area.width() * self.pixel_scale) }
    }

    /// What the points reach in each column, and if they `are_joined`, the lines in the columns between them.
    pub(super) fn envelope(&self, columns: &[Column], are_joined: bool) -> Envelope {
        let Envelope(mut reach) = self.empty();
        for (index, column) in columns.iter().enumerate() {
            if self.is_inside(column.number) {
                reach[column.number] =
                    union(reach[column.number], [self.near(column.top), self.near(column.bottom)]);
            }
            let Some(before) = index.checked_sub(1).filter(|_| are_joined && column.is_joined) else {
                continue;
            };
            let before = &columns[before];
            let from = before.number.min(column.number) + 1;
            for (number, reach) in
                reach.iter_mut().enumerate().take(before.number.max(column.number)).skip(from)
            {
                *reach =
                    union(*reach, [self.near(height_at(before.last, column.first, self.middle(number))); 2]);
            }
        }
        Envelope(reach)
    }

    /// The middles of the ends of each column that holds something.
    pub(super) fn stretches(&self, envelope: &Envelope) -> impl Iterator<Item = [Vec2; 2]> {
        let filled = envelope
            .0
            .iter()
            .enumerate()
            .filter(|(_, [top, bottom])| (bottom - top) * self.pixel_scale >= 0.25);
        filled.map(|(number, ends)| ends.map(|y| vec2(self.middle(number) as f32, y)))
    }
}

impl Envelope {
    /// Spreads what each column holds over so many columns.
    pub(super) fn widened(self, width: f32) -> Self {
        let (width, mut wide) = (width.round().min(self.0.len() as f32) as usize, self.clone());
        for (number, own) in self.0.iter().enumerate().filter(|(_, own)| width > 1 && **own != EMPTY) {
            for other in
                wide.0.iter_mut().take(number + width / 2 + 1).skip(number.saturating_sub((width - 1) / 2))
            {
                *other = if touch(*other, *own) { union(*other, *own) } else { *other };
            }
        }
        wide
    }

    /// Changes what each column holds, if it holds anything.
    pub(super) fn map(mut self, change: impl Fn(usize, [f32; 2]) -> [f32; 2]) -> Self {
        for (number, ends) in self.0.iter_mut().enumerate().filter(|(_, ends)| **ends != EMPTY) {
            *ends = change(number, *ends);
        }
        self
    }
}
