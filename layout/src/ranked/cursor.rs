//! Walks over a list that take it in pieces, and open only those that they have to.

use std::cmp::Ordering;
use std::slice::Iter;

use super::block::{Block, Parts, Rank, Summarize};

enum Kind<'a, T: Summarize> {
    Value(&'a (Rank, T)),
    Block(&'a Block<T>),
}

/// One value of a list, or a stretch of neighbours.
pub struct Piece<'a, T: Summarize>(Kind<'a, T>);

impl<T: Summarize> Copy for Kind<'_, T> {}

impl<T: Summarize> Clone for Kind<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Summarize> Copy for Piece<'_, T> {}

impl<T: Summarize> Clone for Piece<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, T: Summarize> Piece<'a, T> {
    /// The rank of its first value.
    pub fn first(self) -> Rank {
        match self.0 {
            Kind::Value((rank, _)) => *rank,
            Kind::Block(block) => block.first,
        }
    }

    /// The rank of its last value.
    pub fn last(self) -> Rank {
        match self.0 {
            Kind::Value((rank, _)) => *rank,
            Kind::Block(block) => block.last,
        }
    }

    /// The summary of its values.
    pub fn summary(self) -> T::Summary {
        match self.0 {
            Kind::Value((_, value)) => value.summary(),
            Kind::Block(block) => block.summary,
        }
    }

    /// Its value, or `None` if it can be [opened](Cursor::open).
    pub fn value(self) -> Option<&'a T> {
        if let Kind::Value((_, value)) = self.0 { Some(value) } else { None }
    }
}

enum Level<'a, T: Summarize> {
    Values(Iter<'a, (Rank, T)>),
    Blocks(Iter<'a, Block<T>>),
}

/// Gives the pieces of a list in order. Each is passed over whole, unless it is opened.
pub struct Cursor<'a, T: Summarize> {
    /// What is left of the innermost open block, and of those around it.
    level: Level<'a, T>,
    outer: Vec<Level<'a, T>>,
}

impl<'a, T: Summarize> Cursor<'a, T> {
    pub(super) fn new(blocks: &'a [Block<T>]) -> Self {
        Self { level: Level::Blocks(blocks.iter()), outer: Vec::new() }
    }

    /// Makes the parts of the piece that it has just given come next.
    pub fn open(&mut self, piece: Piece<'a, T>) {
        let Kind::Block(block) = piece.0 else { return };
        let inner = match &block.parts {
            Parts::Values(values) => Level::Values(values.iter()),
            Parts::Blocks(blocks) => Level::Blocks(blocks.iter()),
        };
        match std::mem::replace(&mut self.level, inner) {
            // So a walk over a short list allocates nothing.
            Level::Blocks(rest) if rest.len() == 0 => {}
            rest => self.outer.push(rest),
        }
    }
}

impl<'a, T: Summarize> Iterator for Cursor<'a, T> {
    type Item = Piece<'a, T>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let next = match &mut self.level {
                Level::Values(values) => values.next().map(Kind::Value),
                Level::Blocks(blocks) => blocks.next().map(Kind::Block),
            };
            match next {
                Some(kind) => return Some(Piece(kind)),
                None => self.level = self.outer.pop()?,
            }
        }
    }
}

pub(super) fn search_back<'a, T: Summarize>(
    blocks: &'a [Block<T>],
    wanted: &mut impl FnMut(Piece<'a, T>) -> bool,
) -> Option<(Rank, &'a T)> {
    blocks.iter().rev().find_map(|block| match &block.parts {
        _ if !wanted(Piece(Kind::Block(block))) => None,
        Parts::Values(values) => {
            values.iter().rfind(|value| wanted(Piece(Kind::Value(value)))).map(|(rank, value)| (*rank, value))
        }
        Parts::Blocks(blocks) => search_back(blocks, wanted),
    })
}

/// One step from an old list to a new one.
pub enum Difference<'a, T> {
    /// Both have the same block here.
    Shared,
    /// Both have a value at this rank: the old and the new, which may be equal.
    Both(Rank, &'a T, &'a T),
    /// Only the old list has this rank.
    Removed(Rank, &'a T),
    /// Only the new list has it.
    Added(Rank, &'a T),
}

pub(super) fn compare<'a, T: Summarize>(
    mut old: Cursor<'a, T>,
    mut new: Cursor<'a, T>,
    mut report: impl FnMut(Difference<'a, T>),
) {
    let height = |piece: Piece<T>| if let Kind::Block(block) = piece.0 { block.height() } else { 0 };
    let (mut was, mut is) = (old.next(), new.next());
    loop {
        // The piece that starts first, or else is taller, cannot be in what is left of the other list.
        let (a, b) = match (was, is) {
            (None, None) => return,
            // Their heights would have to be read from memory that nothing else needs.
            (Some(Piece(Kind::Block(a))), Some(Piece(Kind::Block(b)))) if a.is_same(b) => (was, is),
            (Some(a), Some(b)) => match a.first().cmp(&b.first()).then_with(|| height(b).cmp(&height(a))) {
                Ordering::Less => (was, None),
                Ordering::Equal => (was, is),
                Ordering::Greater => (None, is),
            },
            one => one,
        };
        match (a.map(|piece| piece.0), b.map(|piece| piece.0)) {
            (Some(Kind::Block(a)), Some(Kind::Block(b))) if a.is_same(b) => report(Difference::Shared),
            (Some(Kind::Value((rank, a))), Some(Kind::Value((_, b)))) => {
                report(Difference::Both(*rank, a, b))
            }
            (Some(Kind::Value((rank, a))), None) => report(Difference::Removed(*rank, a)),
            (None, Some(Kind::Value((rank, b)))) => report(Difference::Added(*rank, b)),
            _ => {
                a.into_iter().for_each(|piece| old.open(piece));
                b.into_iter().for_each(|piece| new.open(piece));
            }
        }
        if a.is_some() {
            was = old.next();
        }
        if b.is_some() {
            is = new.next();
        }
    }
}
