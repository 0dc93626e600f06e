//! What a widget holds beyond a plain value, and what can be asked of it without a pointer or a key.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::id::NodeId;
use crate::TextBuffer;
use crate::input::EditCommand;

/// What a box says on behalf of the control in it.
pub(crate) struct Labelling {
    pub(crate) name: Option<TextBuffer>,
    pub(crate) description: Option<TextBuffer>,
    pub(crate) invalid: bool,
}

/// A number with its limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberRange {
    /// The number.
    pub value: f64,
    /// The least that it can be.
    pub min: f64,
    /// The most.
    pub max: f64,
    /// How much one step changes it.
    pub step: f64,
}

/// The text of a [`Passage`]. It is read in parts, so it need not be one string.
pub trait PassageText {
    /// The last boundary between characters at or before `offset`. Past the end, that is the length.
    fn char_start(&self, offset: usize) -> usize;

    /// The text between two such boundaries.
    fn slice(&self, bytes: Range<usize>) -> Cow<'_, str>;

    /// All of the text.
    fn whole(&self) -> Cow<'_, str> {
        self.slice(0..self.char_start(usize::MAX))
    }
}

impl PassageText for String {
    fn char_start(&self, offset: usize) -> usize {
        self.floor_char_boundary(offset)
    }

    fn slice(&self, bytes: Range<usize>) -> Cow<'_, str> {
        Cow::Borrowed(&self[bytes])
    }
}

/// Text with a selection. It is shared with its editor, since it can be megabytes long.
#[derive(Clone, Debug)]
pub struct Passage<T: ?Sized = String> {
    /// The text. A secret's is only bullets.
    pub text: Rc<RefCell<T>>,
    /// Changes whenever the text does.
    pub version: u64,
    /// The byte where the selection began.
    pub anchor: usize,
    /// The byte where it ends, which the caret is at.
    pub caret: usize,
    /// Whether the user cannot change the text.
    pub read_only: bool,
}

impl<T: ?Sized> PartialEq for Passage<T> {
    fn eq(&self, other: &Self) -> bool {
        let parts = |passage: &Self| (passage.version, passage.anchor, passage.caret, passage.read_only);
        Rc::ptr_eq(&self.text, &other.text) && parts(self) == parts(other)
    }
}

/// What an input method or a screen reader asks of a widget. Read it with
/// [`Ui::take_request`](crate::Ui::take_request).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Show this unfinished text at the caret, in place of the last. It is not part of the value.
    Compose {
        /// The text, which is empty when there is no more.
        text: String,
        /// Its bytes that are being converted, or the caret's place in it.
        selection: Range<usize>,
    },
    /// Replace the selection, and any unfinished text, with this.
    Insert(String),
    /// Replace the whole value.
    SetText(String),
    /// Select these bytes of the [`Passage`].
    Select {
        /// Where the selection begins.
        anchor: usize,
        /// Where it ends.
        caret: usize,
    },
    /// Show the text at this byte of the [`Passage`], if only a part of it is built. The selection stays.
    Reveal(usize),
    /// Go to this number.
    SetNumber(f64),
    /// Go one step up.
    Increment,
    /// Go one step down.
    Decrement,
    /// Carry out a command that the widget has [offered](crate::Ui::offer_edits).
    Edit(EditCommand),
    /// Paste the primary selection, which the widget has [asked for](crate::Ui::paste_primary) and is now at hand.
    PastePrimary,
}

/// What a node says about itself.
#[derive(Default)]
pub(crate) struct Semantics {
    pub(crate) name: Option<String>,
    pub(crate) tooltip: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) value: Option<String>,
    pub(crate) range: Option<NumberRange>,
    pub(crate) passage: Option<Passage<dyn PassageText>>,
    pub(crate) active_descendant: Option<NodeId>,
    /// Said for it by the popup that it opens.
    pub(crate) expanded: Option<bool>,
    /// The node that last said so.
    pub(crate) expanded_by: Option<NodeId>,
    /// The node that last offered a context menu for it.
    pub(crate) menu_listener: Option<NodeId>,
}
