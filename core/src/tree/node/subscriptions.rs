//! What happens to a node, and what the code declared in it depends on.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::id::NodeId;
use crate::Color;
use crate::diagnostics::Site;
use crate::geometry::Rect;
use crate::host::NativePart;
use crate::input::Chord;
use crate::text::TextStyle;
use crate::tree::scroll_observer::ScrollObserver;

bitflags::bitflags! {
    /// What happened to a node since it was last declared.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Signals: u32 {
        const CLICKED = 1;
        const RIGHT_CLICKED = 1 << 1;
        const DRAG_STARTED = 1 << 2;
        const DRAGGED = 1 << 3;
        const DRAG_ENDED = 1 << 4;
        const POINTER_MOVED = 1 << 5;
        const WHEEL = 1 << 6;
        const GAINED_FOCUS = 1 << 7;
        const LOST_FOCUS = 1 << 8;
        const DISMISSED = 1 << 9;
        const CHANGED = 1 << 10;
        const SUBMITTED = 1 << 11;
        const TABBED_TO = 1 << 12;
        const REQUESTED = 1 << 13;
        const SOUGHT = 1 << 14;
        const WANTED_IN_VIEW = 1 << 15;
        const GIVEN_BACK = 1 << 16;
        /// By the middle, the back or the forward button.
        const AUX_CLICKED = 1 << 20;
        const TOUCHED = 1 << 21;
        const PINCHED = 1 << 22;
        const LONG_PRESSED = 1 << 23;
        const DRAG_CANCELLED = 1 << 24;
    }
}

bitflags::bitflags! {
    /// What the code declared directly in a node depends on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Reads: u32 {
        /// Keys that reach the enclosing box.
        const KEYS = 1;
        /// The signals of the enclosing box, from a scope inside it.
        const SIGNALS = 1 << 1;
        const VIEWPORT = 1 << 2;
        const WAKER = 1 << 3;
        const CLOSE_REQUEST = 1 << 4;
        /// What is to be brought into view in the enclosing box.
        const REVEALS = 1 << 5;
        /// Whether the window is full screen, maximised, minimised or active, and its frame.
        const WINDOW_MODE = 1 << 6;
        const FILES = 1 << 7;
        /// Tab on its way through the enclosing box.
        const TAB = 1 << 8;
        /// Whether the user last pointed with a mouse, a finger or a pen.
        const POINTER_KIND = 1 << 9;
        /// Whether motion is reduced.
        const MOTION = 1 << 12;
        /// Which text is selected.
        const SELECTION = 1 << 13;
        /// The answer to a request for that text.
        const SELECTED_TEXT = 1 << 14;
        /// Whether the enclosing box's virtual rows have to be read for it.
        const ROWS = 1 << 15;
        const TITLE = 1 << 16;
        /// Where the window is on the desktop.
        const PLACEMENT = 1 << 17;
    }
}

/// The stages that a key press goes through until something takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Intercept,
    Bubble,
    Shortcut,
    AppShortcut,
    /// It is with the host, for the other windows.
    Passed,
}

/// Kept on the node where the read was made, so that it lasts while a memo around it is skipped.
#[derive(Default)]
pub(crate) struct Subscriptions {
    pub(crate) reads: Reads,
    pub(crate) dependencies: Dependencies,
    pub(crate) chords: Vec<(Phase, Chord)>,
    /// Whether it looked for a dragged payload, and whether it would take the one that there is.
    pub(crate) watches_drag: bool,
    pub(crate) accepts_drop: bool,
    /// The widget that it offers a context menu for.
    pub(crate) menu_for: Option<NodeId>,
    /// The widgets that it says are expanded or collapsed.
    pub(crate) expands: Vec<NodeId>,
    /// What it has yet to be told to bring into view.
    pub(crate) part_to_reveal: Option<Rect>,
    pub(crate) scroll_observer: Option<ScrollObserver>,
    /// What it is in the menus that the system shows.
    pub(crate) native_part: Option<NativePart>,
}

impl Subscriptions {
    /// The widgets that it says something about.
    pub(crate) fn claimed(&self) -> impl Iterator<Item = NodeId> {
        self.expands.iter().copied().chain(self.menu_for)
    }

    /// Forgets what the last run read, and adds the widgets that it [claimed](Self::claimed) to `claimed`.
    #[inline(never)]
    pub(crate) fn reset(&mut self, claimed: &mut Vec<NodeId>) {
        claimed.extend(self.claimed());
        // A waker that was taken once may be kept and used at any time.
        self.reads &= Reads::WAKER;
        self.dependencies.reset();
        self.chords.clear();
        (self.watches_drag, self.accepts_drop) = (false, false);
        (self.menu_for, self.scroll_observer) = (None, None);
        self.native_part = None;
        self.expands.clear();
    }
}

/// What the code read of style, layout and scrolling. All but the lists are the enclosing box's.
#[derive(Default)]
pub(crate) struct Dependencies {
    /// Of the last read, if there was one.
    pub(crate) site: Option<Site>,
    /// With the content box.
    pub(crate) size: Option<(Vec2, Rect)>,
    pub(crate) bounds: Vec<(NodeId, Option<Rect>)>,
    pub(crate) sizes: Vec<(NodeId, Option<Vec2>)>,
    pub(crate) baselines: Vec<(NodeId, Option<f32>)>,
    pub(crate) extents: Vec<(NodeId, Option<Rect>)>,
    pub(crate) text_style: Option<TextStyle>,
    pub(crate) color: Option<Color>,
    pub(crate) text_revision: Option<Option<u32>>,
    pub(crate) gaps: Option<Vec2>,
    pub(crate) disabled: Option<bool>,
    /// The scroll offsets that the view is content with, along each axis.
    pub(crate) offsets: [Option<RangeInclusive<f32>>; 2],
}

impl Dependencies {
    fn reset(&mut self) {
        if self.site.is_some() {
            self.bounds.clear();
            self.sizes.clear();
            *self = Self {
                bounds: std::mem::take(&mut self.bounds),
                sizes: std::mem::take(&mut self.sizes),
                ..Self::default()
            };
        }
    }
}
