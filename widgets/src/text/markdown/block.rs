//! The parsed form of a document.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use pulldown_cmark::Alignment;
use tilepane_core::text::TextStyle;

use super::prose::Prose;

/// How many blocks or groups fill a group.
const GROUP: usize = 16;
/// How deep groups may nest in one block.
pub(super) const MOST_LEVELS: usize = 3;
/// This many last blocks are overwritten rather than moved, since only appending starts new groups.
const TAIL: usize = 2;

#[derive(PartialEq)]
pub(super) enum Kind {
    /// Holds pieces.
    Paragraph,
    /// Holds pieces. The level is from 1.
    Heading(u8),
    /// All the text of a paragraph or a heading, unless that has many hard breaks.
    Piece(Prose),
    Quote,
    /// Holds items. It has the number of the first.
    List(Option<u64>),
    Item(Option<Task>),
    /// Holds lines. It has the name of the language.
    Code(String),
    /// Holds lines.
    Html,
    Line(String),
    /// Holds the rows below the head.
    Table(Vec<Alignment>, Vec<Prose>),
    /// The cells, without empty ones at the end.
    Row(Vec<Prose>),
    Rule,
    /// The source of a quote or a list that is nested too deep.
    TooDeep(String),
    /// Neighbouring blocks, which a view skips together. It has the levels of groups inside it.
    Group(usize),
}

impl Kind {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Task {
    pub(super) is_done: bool,
    /// Of the character between the brackets, from the start of the item.
    pub(super) offset: usize,
}

/// Markdown that opens a block as its source does: so many bytes of that, and then an ending.
pub(super) type Opener = (usize, &'static str);

/// The least and the greatest width of each column.
pub(super) type Widths = Vec<[f32; 2]>;

/// A block starts where its first line does.
pub(super) struct Block {
    pub(super) kind: Kind,
    pub(super) children: Blocks,
    /// Tells it from its siblings, for as long as it lives.
    pub(super) key: u64,
    /// When what it shows last changed.
    pub(super) stamp: Cell<u64>,
    /// Bytes from the start of the sibling before, or of the parent. So an edit moves all that follows at once.
    pub(super) gap: usize,
    /// Whether a block starts here whatever follows its first two lines, so that parsing can too.
    pub(super) is_restart: bool,
    /// Present if parsing can start again inside it.
    pub(super) opener: Option<Opener>,
    pub(super) follows_blank: bool,
    /// Of a table's rows, with the stamp and the style that they were measured at.
    pub(super) widths: RefCell<Option<Box<(u64, TextStyle, Widths)>>>,
}

/// A number above all earlier ones.
pub(super) fn next_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Block {
    pub(super) fn new(kind: Kind) -> Self {
        let key = next_stamp();
        Self {
            kind,
            children: Blocks::default(),
            key,
            stamp: Cell::new(key),
            gap: 0,
            is_restart: false,
            opener: None,
            follows_blank: false,
            widths: RefCell::default(),
        }
    }

    pub(super) fn touch(&self) {
        self.stamp.set(next_stamp());
    }

    pub(super) fn is_group(&self) -> bool {
        matches!(self.kind, Kind::Group(_))
    }

    pub(super) fn totals(&self) -> Totals {
        let holds_blank = matches!(self.kind, Kind::Item(_)) && self.children.totals.has_blank;
        let own = || Totals {
            count: 1,
            gap: self.gap,
            has_blank: (self.follows_blank && self.gap > 0) || holds_blank,
        };
        if self.is_group() { self.children.totals } else { own() }
    }

    fn has_room(&self) -> bool {
        let entries = &self.children.entries;
        self.is_group() && (entries.len() < GROUP || entries.last().is_some_and(Self::has_room))
    }

    fn looks_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.children, &other.children);
        self.kind == other.kind
            && ours.len() == theirs.len()
            && ours
                .slice(0..ours.len())
                .iter()
                .zip(theirs.slice(0..theirs.len()))
                .all(|(a, b)| a.looks_like(b))
    }

    /// Becomes `new`, but keeps the keys and stamps of what looks the same. Says whether anything does not.
    fn adopt(&mut self, new: Self) -> bool {
        if !self.kind.is_like(&new.kind) {
            *self = new;
            return true;
        }
        (self.gap, self.is_restart, self.opener) = (new.gap, new.is_restart, new.opener);
        self.follows_blank = new.follows_blank;
        let differs = self.kind != new.kind;
        if differs {
            self.kind = new.kind;
        }
        self.children.splice(0..self.children.len(), new.children.into_vec()) | differs
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) count: usize,
    pub(super) gap: usize,
    /// Whether a blank line parts two of the blocks, or two blocks of one item. That makes a list loose.
    pub(super) has_blank: bool,
}

impl Totals {
    fn plus(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            gap: self.gap + other.gap,
            has_blank: self.has_blank | other.has_blank,
        }
    }
}

/// What becomes of a block.
enum Change {
    /// It has been changed in place, and whether it looks different.
    Made(bool),
    Remove,
    PutBefore(Vec<Block>),
}

/// A sequence of blocks. The first few lie in it directly, and later ones in ever deeper groups. No block ever moves
/// to another group, so its widgets keep their state. Indices count blocks, and look through groups.
#[derive(Default)]
pub(super) struct Blocks {
    pub(super) entries: Vec<Block>,
    pub(super) totals: Totals,
    /// How deep its groups may nest.
    pub(super) levels: usize,
}

impl Blocks {
    pub(super) fn len(&self) -> usize {
        self.totals.count
    }

    pub(super) fn push(&mut self, block: Block) {
        self.push_under((self.entries.len() / GROUP).min(self.levels), block);
    }

    /// Adds a block to the last group if that has room, or else inside so many new ones.
    fn push_under(&mut self, levels: usize, block: Block) {
        self.totals = self.totals.plus(block.totals());
        if !self.entries.last().is_some_and(Block::has_room) {
            let Some(inner) = levels.checked_sub(1) else { return self.entries.push(block) };
            self.entries.push(Block::new(Kind::Group(inner)));
        }
        if let Some(group @ &mut Block { kind: Kind::Group(inner), .. }) = self.entries.last_mut() {
            group.children.push_under(inner, block);
            group.touch();
        }
    }

    pub(super) fn into_vec(self) -> Vec<Block> {
        if !self.entries.iter().any(Block::is_group) {
            return self.entries;
        }
        let flatten = |entry: Block| if entry.is_group() { entry.children.into_vec() } else { vec![entry] };
        self.entries.into_iter().flat_map(flatten).collect()
    }

    /// Calls `each` with the blocks at these indices, and with each group before the blocks in it.
    pub(super) fn visit<'a>(&'a self, wanted: Range<usize>, each: &mut impl FnMut(&'a Block)) {
        let mut first = 0;
        for entry in &self.entries {
            let count = entry.totals().count;
            if first.max(wanted.start) < wanted.end.min(first + count) {
                each(entry);
                if entry.is_group() {
                    entry.children.visit(wanted.start.saturating_sub(first)..wanted.end - first, each);
                }
            }
            first += count;
            if first >= wanted.end {
                break;
            }
        }
    }

    pub(super) fn slice(&self, wanted: Range<usize>) -> Vec<&Block> {
        let mut blocks = Vec::new();
        self.visit(wanted, &mut |block| blocks.extend((!block.is_group()).then_some(block)));
        blocks
    }

    /// The first block that starts at `offset` from the parent's start or later, or else the end: its index, and
    /// where the block before it starts.
    pub(super) fn first_from(&self, offset: usize) -> (usize, usize) {
        let mut before = Totals::default();
        for entry in &self.entries {
            let totals = entry.totals();
            if before.gap + totals.gap >= offset {
                let inner = entry.is_group().then(|| entry.children.first_from(offset - before.gap));
                let (index, start) = inner.unwrap_or_default();
                return (before.count + index, before.gap + start);
            }
            before = before.plus(totals);
        }
        (before.count, before.gap)
    }

    pub(super) fn get(&self, index: usize) -> Option<&Block> {
        let mut found = None;
        self.visit(index..index + 1, &mut |block| found = Some(block));
        found
    }

    /// How many blocks at the start, or at the end, have not changed since `stamp`.
    pub(super) fn kept_since(&self, stamp: u64, from_end: bool) -> usize {
        let mut kept = 0;
        for step in 0..self.entries.len() {
            let entry = &self.entries[if from_end { self.entries.len() - 1 - step } else { step }];
            let count = entry.totals().count;
            let alike = match entry.stamp.get() <= stamp {
                true => count,
                false if entry.is_group() => entry.children.kept_since(stamp, from_end),
                false => 0,
            };
            kept += alike;
            if alike < count {
                break;
            }
        }
        kept
    }

    /// Calls `change` with the blocks at these indices, and says whether the sequence now looks different.
    fn change(&mut self, wanted: Range<usize>, change: &mut impl FnMut(&mut Block) -> Change) -> bool {
        let (mut first, mut kept, mut differs, mut added) = (0, 0, false, None);
        self.entries.retain_mut(|entry| {
            let own = first..first + entry.totals().count;
            first = own.end;
            let result = if own.start.max(wanted.start) >= own.end.min(wanted.end) {
                Change::Made(false)
            } else if entry.is_group() {
                let inner = wanted.start.saturating_sub(own.start)..wanted.end - own.start;
                let differs = entry.children.change(inner, change);
                if entry.children.len() == 0 { Change::Remove } else { Change::Made(differs) }
            } else {
                change(entry)
            };
            differs |= !matches!(result, Change::Made(false));
            match result {
                Change::Made(false) => {}
                Change::Made(true) => entry.touch(),
                Change::Remove => return false,
                Change::PutBefore(blocks) => added = Some((kept, blocks)),
            }
            kept += 1;
            true
        });
        if let Some((at, blocks)) = added {
            self.entries.splice(at..at, blocks);
        }
        let totals = self.entries.iter().map(Block::totals).fold(Totals::default(), Totals::plus);
        differs | (std::mem::replace(&mut self.totals, totals).has_blank != totals.has_blank)
    }

    /// Changes the block at `index`, if there is one. `edit` says whether it now looks different, and so does this.
    pub(super) fn edit(&mut self, index: usize, edit: impl FnOnce(&mut Block) -> bool) -> bool {
        let mut edit = Some(edit);
        self.change(index..index + 1, &mut |block| Change::Made(edit.take().is_some_and(|edit| edit(block))))
    }

    /// Replaces some blocks, and says whether the new ones look different.
    pub(super) fn splice(&mut self, old: Range<usize>, mut new: Vec<Block>) -> bool {
        // How many at the end are the same ones, further up or down.
        let mut moved = 0;
        if old.len() != new.len() && !old.is_empty() {
            let blocks = self.slice(old.clone());
            let head = blocks.iter().zip(&new).take_while(|(a, b)| a.looks_like(b)).count();
            let tails = blocks[head..].iter().rev().zip(new[head..].iter().rev());
            moved = tails.take_while(|(a, b)| a.looks_like(b)).count();
        }
        if new.len() > old.len() && moved <= TAIL && old.end == self.len() && self.len() >= GROUP {
            moved = 0;
        }
        let (end, moved) = (old.end - moved, new.split_off(new.len() - moved));
        let mut added = new.split_off(new.len().min(end - old.start));
        let (kept_end, is_at_end) = (old.start + new.len(), end == self.len());
        let removed = std::iter::repeat_with(|| None).take(end - kept_end);
        let mut successors = new.into_iter().map(Some).chain(removed).chain(moved.into_iter().map(Some));
        let mut differs = !added.is_empty();
        differs |= self.change(old, &mut |block| {
            successors.next().flatten().map_or(Change::Remove, |new| Change::Made(block.adopt(new)))
        });
        if kept_end < end {
            // Nothing else would show where they were.
            self.edit(kept_end, |_| true);
        } else if is_at_end {
            added.into_iter().for_each(|block| self.push(block));
        } else if !added.is_empty() {
            self.change(end..end + 1, &mut |_| Change::PutBefore(std::mem::take(&mut added)));
        }
        differs
    }
}
