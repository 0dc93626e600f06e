use std::time::Duration;

use glam::{BVec2, Vec2};

use crate::geometry::Axis;
use crate::style::{Easing, Interpolate};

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
    /// It is kept after its end, since a turn of the wheel that came during it may still be waiting.
    glide: Option<Glide>,
    is_gliding: bool,
    /// The axes whose scrollbars the content is kept clear of.
    pub(crate) gutters: [bool; 2],
    /// Where the strips under the other scrollbars began when the content was last checked against them.
    pub(crate) covered_edges: [Option<f32>; 2],
    pub(crate) anchoring: Anchoring,
    /// Whether the view has made up for changes above the viewport itself since the last layout.
    pub(crate) is_shifted: bool,
}

#[derive(Clone, Copy, Debug)]
struct Glide {
    from: Vec2,
    to: Vec2,
    start: Duration,
}

/// A turn of the wheel that moves a scroller.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// How far.
    pub delta: Vec2,
    /// When it came.
    pub time: Duration,
    /// Whether the content glides rather than moves at once.
    pub glides: bool,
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
        self.glide.filter(|_| self.is_gliding).map_or(self.offset, |glide| self.clamped(glide.to))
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
    pub(crate) fn jump_to(&mut self, offset: Vec2) {
        self.stop();
        self.place(offset);
    }

    /// Ends a glide where it is. Says whether one was under way.
    pub(crate) fn stop(&mut self) -> bool {
        self.glide = None;
        std::mem::take(&mut self.is_gliding)
    }

    /// Moves the offset and both ends of any glide, without clamping them.
    pub(crate) fn shift(&mut self, distance: Vec2) {
        self.offset += distance;
        if let Some(glide) = &mut self.glide {
            (glide.from, glide.to) = (glide.from + distance, glide.to + distance);
        }
    }

    /// Starts the content on its way, unless it is already heading there.
    pub(crate) fn glide_to(&mut self, offset: Vec2, start: Duration) {
        let (from, to) = (self.offset, self.clamped(offset));
        if !(self.is_gliding && self.glide.is_some_and(|glide| glide.to == to)) {
            self.glide = (from != to).then_some(Glide { from, to, start });
            self.is_gliding = from != to;
        }
    }

    /// Whether the content is on its way.
    pub fn is_gliding(&self) -> bool {
        self.is_gliding
    }

    /// Takes a glide to the time `now`.
    pub fn advance(&mut self, now: Duration) {
        let Some(Glide { from, to, start }) = self.glide.filter(|_| self.is_gliding) else { return };
        let progress = now.saturating_sub(start).div_duration_f32(GLIDE);
        self.is_gliding = progress < 1.0;
        self.place(if self.is_gliding { from.interpolate(&to, Easing::Out.apply(progress)) } else { to });
    }

    /// Goes back or forth to where the last glide was at `time`.
    pub(crate) fn seek(&mut self, time: Duration) {
        self.is_gliding |= self.glide.is_some_and(|glide| time.saturating_sub(glide.start) < GLIDE);
        self.advance(time);
    }

    /// Applies a turn as of its own time, so that the tree and the compositor get the same result whenever they do.
    /// A glide adds to where the content is heading, so that quick turns lose no distance.
    pub fn turn(&mut self, Turn { delta, time, glides }: Turn) {
        self.seek(time);
        if glides {
            self.glide_to(self.destination() + delta, time)
        } else {
            self.jump_to(self.offset + delta)
        }
    }
}
