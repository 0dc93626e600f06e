use std::time::Duration;

use glam::{BVec2, Vec2};

use crate::geometry::Axis;
use crate::style::{Easing, Interpolate};

const GLIDE: Duration = Duration::from_millis(160);
/// A scroller within this many logical pixels of its end is there, and is not moved.
pub(crate) const END_SLACK: f32 = 0.5;

/// The position of a scroller's content, in logical pixels.
#[derive(Clone, Debug, Default)]
pub struct Scroll {
    /// How far the content is moved up and left.
    pub offset: Vec2,
    /// How far it can move.
    pub range: Vec2,
    /// The axes along which the content reaches up or left from its start, so that offsets are negative.
    pub(crate) reversed: BVec2,
    pub(crate) unbuilt: Option<(Axis, Unbuilt)>,
    /// The axis along which it stays at its end while that moves.
    pub(crate) sticks: Option<Axis>,
    /// Whether it sticks, and was last left at its end or on its way there.
    pub(crate) follows_end: bool,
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

/// The estimated lengths, in logical pixels, of what a scroller would have on either side of its content if
/// all of it were built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unbuilt {
    /// Above, or to the left.
    pub before: f64,
    /// Below, or to the right.
    pub after: f64,
}

impl Scroll {
    /// The least offset.
    pub fn least(&self) -> Vec2 {
        // Negating no range would give a negative zero.
        Vec2::select(self.reversed, Vec2::ZERO - self.range, Vec2::ZERO)
    }

    /// The offset that is furthest from the start.
    pub(crate) fn end(&self) -> Vec2 {
        Vec2::select(self.reversed, self.least(), self.range)
    }

    pub(crate) fn unbuilt_along(&self, axis: Axis) -> Option<Unbuilt> {
        self.unbuilt.filter(|&(along, _)| along == axis).map(|(_, unbuilt)| unbuilt)
    }

    /// The axis along which an offset lies beyond what is built, if there is one.
    pub(crate) fn outruns_built(&self, offset: Vec2) -> Option<Axis> {
        let (axis, _) = self.unbuilt?;
        (self.clamped(offset)[axis.index()] != offset[axis.index()]).then_some(axis)
    }

    /// Whether it sticks to its end, and is there or on its way there.
    pub(crate) fn heads_for_end(&self) -> bool {
        self.sticks.is_some_and(|axis| {
            let beyond =
                |Unbuilt { before, after }| if self.reversed.test(axis.index()) { before } else { after };
            (self.end() - self.destination())[axis.index()].abs() <= END_SLACK
                && self.unbuilt_along(axis).map_or(0.0, beyond) <= END_SLACK.into()
        })
    }

    /// Brings the offset within a new range, and takes it or its glide to the end if it follows that.
    pub(crate) fn fit_range(&mut self) {
        let (mut offset, end) = (self.offset, self.end());
        if let Some(along) = self.sticks.filter(|_| self.follows_end).map(Axis::index) {
            match self.glide.as_mut().filter(|_| self.is_gliding) {
                Some(glide) => glide.to[along] = end[along],
                None if (end[along] - offset[along]).abs() > END_SLACK => offset[along] = end[along],
                None => {}
            }
        }
        self.place(offset);
        self.follows_end |= self.heads_for_end();
    }

    /// Whether the view builds its content by the offset.
    pub(crate) fn is_partly_built(&self) -> bool {
        self.anchoring != Anchoring::Everywhere
    }

    pub(crate) fn clamped(&self, offset: Vec2) -> Vec2 {
        offset.max(self.least()).min(self.least() + self.range)
    }

    /// How far along `axis` it is scrolled, and can be, counting what is not built.
    pub(crate) fn progress(&self, axis: Axis) -> (f64, f64) {
        let Unbuilt { before, after } =
            self.unbuilt_along(axis).unwrap_or(Unbuilt { before: 0.0, after: 0.0 });
        let (offset, range) = ((self.offset - self.least())[axis.index()], self.range[axis.index()]);
        (before + f64::from(offset), before + f64::from(range) + after)
    }

    /// The offset that it is gliding to, or has.
    pub fn destination(&self) -> Vec2 {
        self.glide.filter(|_| self.is_gliding).map_or(self.offset, |glide| self.clamped(glide.to))
    }

    /// Whether scrolling by `delta` would move anything, or build more to move to.
    pub(crate) fn can_scroll(&self, delta: Vec2) -> bool {
        let has_more = |(axis, Unbuilt { before, after }): (Axis, Unbuilt)| {
            let delta = delta[axis.index()];
            delta < 0.0 && before > 0.0 || delta > 0.0 && after > 0.0
        };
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
