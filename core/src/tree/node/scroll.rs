use std::time::Duration;

use glam::{BVec2, Vec2};

use crate::geometry::Axis;
use crate::style::{Animated, Easing};

const GLIDE: Duration = Duration::from_millis(160);

/// The position of a scroller's content, in logical pixels.
#[derive(Clone, Debug, Default)]
pub struct Scroll {
    /// How far the content is moved up and left.
    pub offset: Vec2,
    /// How far it can move.
    pub range: Vec2,
    /// The axes along which the content reaches up or left from its start, so that offsets are negative.
    pub(crate) reversed: BVec2,
    pub(crate) unbuilt: Option<Unbuilt>,
    /// Where the thumb was dragged to, from 0 to 1. An estimate of unbuilt content would let it slip.
    pub(crate) sought: Option<f64>,
    /// How far down the vertical scrollbar begins.
    pub(crate) bar_top: f32,
    /// The scrollbar that is hovered or dragged.
    pub active_bar: Option<Axis>,
    /// The range before transforms.
    pub(crate) laid_out: Vec2,
    pub(crate) glide: Option<Animated<Vec2>>,
    /// The axes whose scrollbars the content is kept clear of.
    pub(crate) gutters: [bool; 2],
    /// Where the strips under the other scrollbars began when the content was last checked against them.
    pub(crate) covered_edges: [Option<f32>; 2],
    pub(crate) anchoring: Anchoring,
    /// Whether the view has made up for changes above the viewport itself since the last layout.
    pub(crate) is_shifted: bool,
}

/// How a scroller keeps what is being read in place when something above that grows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Anchoring {
    #[default]
    Everywhere,
    /// The view keeps the first row in place, and has yet to hear that the offset moved this far.
    WithinRows(f32),
    /// The view builds its content by the offset, so following that content could go on for ever.
    Off,
}

/// The estimated heights, in logical pixels, of what a scroller would have above and below its content if
/// all of it were built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unbuilt {
    /// Above.
    pub before: f64,
    /// Below.
    pub after: f64,
}

impl Scroll {
    /// The least offset.
    pub fn least(&self) -> Vec2 {
        // Negating no range would give a negative zero.
        Vec2::select(self.reversed, Vec2::ZERO - self.range, Vec2::ZERO)
    }

    pub(crate) fn clamped(&self, offset: Vec2) -> Vec2 {
        offset.max(self.least()).min(self.least() + self.range)
    }

    /// How far along `axis` it is scrolled, and can be, counting what is not built.
    pub(crate) fn progress(&self, axis: Axis) -> (f64, f64) {
        let Unbuilt { before, after } =
            self.unbuilt.filter(|_| axis == Axis::Y).unwrap_or(Unbuilt { before: 0.0, after: 0.0 });
        let (offset, range) = ((self.offset - self.least())[axis.index()], self.range[axis.index()]);
        (before + f64::from(offset), before + f64::from(range) + after)
    }

    /// The offset that it is gliding to, or has.
    pub fn destination(&self) -> Vec2 {
        self.glide.as_ref().map_or(self.offset, |glide| self.clamped(*glide.target()))
    }

    /// Whether scrolling by `delta` would move anything, or build more to move to.
    pub(crate) fn can_scroll(&self, delta: Vec2) -> bool {
        let has_more =
            |Unbuilt { before, after }| delta.y < 0.0 && before > 0.0 || delta.y > 0.0 && after > 0.0;
        self.clamped(self.destination() + delta) != self.destination() || self.unbuilt.is_some_and(has_more)
    }

    pub(crate) fn place(&mut self, offset: Vec2) {
        let offset = self.clamped(offset);
        if std::mem::replace(&mut self.offset, offset) != offset {
            self.sought = None;
        }
    }

    /// Moves the content at once, as far as it goes.
    pub fn jump_to(&mut self, offset: Vec2) {
        self.glide = None;
        self.place(offset);
    }

    /// Starts the content on its way at the time `now`.
    pub fn glide_to(&mut self, offset: Vec2, now: Duration) {
        let target = self.clamped(offset);
        self.glide.get_or_insert(Animated::new(self.offset)).retarget(&target, now, GLIDE, Easing::Out);
        self.advance(now);
    }

    /// Whether the content is on its way.
    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    /// Takes a glide to the time `now`.
    pub fn advance(&mut self, now: Duration) {
        let Some(glide) = &mut self.glide else { return };
        glide.advance(now);
        let offset = glide.value;
        self.glide.take_if(|glide| !glide.is_running());
        self.place(offset);
    }
}
