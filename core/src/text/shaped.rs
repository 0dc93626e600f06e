//! A whole text and its measures. Each stage is made when it is first needed, so a text in a box of a fixed size
//! is not even shaped until it is painted.

use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use smol_str::SmolStr;

use super::clusters::{Clusters, Traits};
use super::families::DEFAULT_FAMILY;
use super::fonts::Fonts;
use super::lines::Line;
use super::paragraph::shape;
use super::shaper::family_of;
use super::style::{TextSpan, TextStyle, span_at};
use super::wrap::{WRAP_TOLERANCE, Wrapped};

pub(super) const UNCUT: Range<f32> = f32::NEG_INFINITY..f32::INFINITY;
const ELLIPSIS: &str = "…";

/// The spans of a text. Most texts have none.
pub(super) type Spans = Option<Arc<Box<[TextSpan]>>>;

#[inline]
pub(super) fn as_slice(spans: &Spans) -> &[TextSpan] {
    spans.as_deref().map_or(&[], |spans| spans)
}

/// What has been measured so far. The rest is NaN.
pub(super) struct Measures {
    /// The size when no line wraps.
    unwrapped: Cell<Vec2>,
    pub(super) longest_word: Cell<f32>,
    /// The last width that needed wrapping, and the height at it.
    wrapped: Cell<Vec2>,
}

impl Default for Measures {
    fn default() -> Self {
        Self { unwrapped: Vec2::NAN.into(), longest_word: f32::NAN.into(), wrapped: Vec2::NAN.into() }
    }
}

/// A text as glyphs, which can be measured at any width.
pub struct ShapedText {
    pub(super) text: SmolStr,
    pub(super) spans: Spans,
    pub(super) style: TextStyle,
    pub(super) fonts: Fonts,
    /// The ascent less the descent of the style's own font. Other fonts never move the baseline.
    rise: f32,
    /// Whether that font may yet be found among the installed ones.
    awaits_own_font: bool,
    /// Whether a span has a size of its own, or is an inline box.
    pub(super) has_sizes: bool,
    pub(super) clusters: OnceCell<Clusters>,
    ellipsis: OnceCell<Box<Clusters>>,
    pub(super) measures: Measures,
    /// The width of the box that it is arranged in, or NaN before it is.
    pub(super) room: f32,
    pub(super) lines: OnceCell<Box<[Line]>>,
    /// Former lines whose clusters have not changed. A new line that has the same clusters takes over their glyphs.
    pub(super) former_lines: Cell<Box<[Line]>>,
    /// The stretch that the clips around its box leave.
    pub(super) in_view: Range<f32>,
    /// The stretch that its own box clips it to.
    pub(super) in_box: Range<f32>,
}

pub(super) fn has_sizes(spans: &Spans) -> bool {
    as_slice(spans).iter().any(|span| span.style.size.is_some() || span.style.inline_box.is_some())
}

impl ShapedText {
    pub(super) fn new(text: SmolStr, spans: Spans, style: TextStyle, fonts: &Fonts) -> Self {
        let mut store = fonts.lock();
        let family = family_of(&style, &mut store);
        let may_need_search = !(store.families.installed.findings.are_complete() || text.is_ascii());
        let shaped = Self {
            text,
            has_sizes: has_sizes(&spans),
            spans,
            style,
            fonts: fonts.clone(),
            rise: store.families.list[family.unwrap_or(DEFAULT_FAMILY)].rise(),
            awaits_own_font: family.is_err(),
            clusters: OnceCell::new(),
            ellipsis: OnceCell::new(),
            measures: Measures::default(),
            room: f32::NAN,
            lines: OnceCell::new(),
            former_lines: Cell::default(),
            in_view: UNCUT,
            in_box: UNCUT,
        };
        drop(store);
        // Shaping starts the search for installed fonts. An export cannot wait for one that it starts itself.
        if may_need_search {
            shaped.clusters();
        }
        shaped
    }

    pub(super) fn clusters(&self) -> &Clusters {
        let Self { text, spans, style, fonts, .. } = self;
        self.clusters.get_or_init(|| shape(text, 0..text.len(), as_slice(spans), *style, &mut fonts.lock()))
    }

    pub(super) fn ellipsis(&self) -> &Clusters {
        let shaped = || shape(ELLIPSIS, 0..ELLIPSIS.len(), &[], self.style, &mut self.fonts.lock());
        self.ellipsis.get_or_init(|| Box::new(shaped()))
    }

    pub(super) fn ellipsis_width(&self) -> f32 {
        self.ellipsis().advance(0)
    }

    /// Whether part of it is blank until the installed fonts are known.
    pub(super) fn is_provisional(&self) -> bool {
        self.awaits_own_font || self.clusters.get().is_some_and(|clusters| clusters.is_provisional)
    }

    /// The graphemes that no font has a glyph for.
    pub(super) fn missing(&self) -> Vec<&str> {
        let clusters = self.clusters();
        let lacks_glyph = |&index: &usize| {
            let mut lacks = false;
            clusters.for_glyphs_of(&clusters.list[index], |glyph, _| lacks |= glyph.index == 0);
            lacks
        };
        let lacking = (0..clusters.list.len().saturating_sub(1)).filter(lacks_glyph);
        lacking.filter_map(|index| self.text.get(clusters.bytes(index..index + 1))).collect()
    }

    fn wrap(&self, width: f32) -> impl Iterator<Item = Wrapped> {
        self.clusters().lines(width, &self.style, || self.ellipsis_width())
    }

    /// Without the spaces that hang past its end.
    pub(super) fn line_width(&self, line: &Wrapped, room: f32) -> f32 {
        self.clusters().line_width(line, room) + if line.has_ellipsis { self.ellipsis_width() } else { 0.0 }
    }

    /// The height of a line whose largest text has this size, and from its top to its baseline, with the glyphs
    /// centred in that height.
    fn metrics_at(&self, size: f32) -> (f32, f32) {
        let height = TextStyle { size, ..self.style }.line_advance();
        (height, ((height + self.rise * size) * 32.0).round() / 64.0)
    }

    /// The same for a line that grows to hold its largest text and its inline boxes, by whole pixels.
    fn metrics_of(&self, line: &Wrapped) -> (f32, f32) {
        let (list, spans, gap) = (&self.clusters().list, as_slice(&self.spans), line.gap());
        let shown = || list[line.clusters.start..gap.start].iter().chain(&list[gap.end..line.clusters.end]);
        let (height, baseline) =
            self.metrics_at(shown().map(|cluster| cluster.size).fold(self.style.size, f32::max));
        let boxes = shown().filter(|cluster| cluster.is(Traits::BOX));
        let boxes =
            boxes.filter_map(|cluster| spans[span_at(spans, cluster.start as usize).0?].style.inline_box);
        let more = boxes.map(|inline| inline.usable()).fold(Vec2::ZERO, |more, inline| {
            let above = inline.baseline - baseline;
            more.max((Vec2::new(above, inline.height - height - above) - WRAP_TOLERANCE).ceil())
        });
        (height + more.element_sum(), baseline + more.x)
    }

    /// Each line with its height and its baseline.
    fn measured_lines(&self, width: f32) -> impl Iterator<Item = (Wrapped, (f32, f32))> {
        let usual = self.metrics_at(self.style.size);
        self.wrap(width).map(move |line| {
            let metrics = if self.has_sizes { self.metrics_of(&line) } else { usual };
            (line, metrics)
        })
    }

    fn unwrapped(&self) -> Vec2 {
        if self.measures.unwrapped.get().y.is_nan() {
            let size = self.measured_lines(f32::INFINITY).fold(Vec2::ZERO, |size, (line, (height, _))| {
                Vec2::new(size.x.max(self.line_width(&line, f32::INFINITY).ceil()), size.y + height)
            });
            self.measures.unwrapped.set(size);
        }
        self.measures.unwrapped.get()
    }

    /// The width to break or cut lines at in a box this wide; infinite if none need it.
    fn wrap_width(&self, width: f32) -> f32 {
        let yields = self.style.wrap || self.style.max_lines > 0;
        if yields && width + WRAP_TOLERANCE < self.unwrapped().x { width.max(0.0) } else { f32::INFINITY }
    }

    fn narrowest(&self) -> f32 {
        if self.style.max_lines > 0 {
            return self.ellipsis_width().ceil().min(self.unwrapped().x);
        }
        if self.measures.longest_word.get().is_nan() {
            let clusters = self.clusters();
            self.measures.longest_word.set(clusters.longest_word(0..clusters.list.len() - 1));
        }
        self.measures.longest_word.get().ceil()
    }

    /// The width that it takes when `available` is on offer, like CSS's `fit-content`.
    pub fn fit_width(&self, available: f32) -> f32 {
        if self.wrap_width(available).is_infinite() {
            self.unwrapped().x
        } else {
            available.max(self.narrowest())
        }
    }

    /// Its height at this width.
    pub fn height_at(&self, width: f32) -> f32 {
        let width = self.wrap_width(width);
        if width.is_infinite() {
            return self.unwrapped().y;
        }
        if self.measures.wrapped.get().x != width {
            let height = self.measured_lines(width).fold(0.0, |sum, (_, (height, _))| sum + height);
            self.measures.wrapped.set(Vec2::new(width, height));
        }
        self.measures.wrapped.get().y
    }

    /// From its top to its first baseline, at this width.
    pub fn first_baseline(&self, width: f32) -> f32 {
        if !self.has_sizes {
            return self.metrics_at(self.style.size).1;
        }
        self.measured_lines(self.wrap_width(width)).next().map_or(0.0, |(_, (_, baseline))| baseline)
    }

    /// Gives it a box of this width. Says whether it had none.
    pub(super) fn set_room(&mut self, room: f32) -> bool {
        let before = std::mem::replace(&mut self.room, room);
        if self.lines.get().is_some() && self.wrap_width(before) != self.wrap_width(room) {
            self.former_lines.set(self.lines.take().unwrap_or_default());
        }
        before.is_nan()
    }

    /// There are none until it has a box.
    pub(super) fn lines(&self) -> &[Line] {
        if self.room.is_nan() { &[] } else { self.lines.get_or_init(|| self.break_lines()) }
    }

    fn break_lines(&self) -> Box<[Line]> {
        let (room, mut bottom) = (self.wrap_width(self.room), 0.0);
        let mut former = self.former_lines.take().into_iter().peekable();
        let lines = self.measured_lines(room).map(|(wrapped, (height, baseline))| {
            while former.next_if(|line| line.wrapped.clusters.start < wrapped.clusters.start).is_some() {}
            let same = former.next_if(|line| line.wrapped == wrapped);
            // Only the spaces at the end of a paragraph give way to the room.
            let width = match &same {
                Some(line) if !wrapped.ends_paragraph => line.width,
                _ => self.line_width(&wrapped, room),
            };
            let runs = same.filter(|line| line.width == width).map(|line| line.runs).unwrap_or_default();
            let bytes = self.clusters().bytes(wrapped.clusters.clone());
            bottom += height;
            Line { wrapped, width, bytes, y: bottom - height..bottom, baseline, runs }
        });
        // Collecting would make room for four, and most texts have one.
        lines.collect::<smallvec::SmallVec<[Line; 1]>>().into_boxed_slice()
    }
}
