//! Shortens with an ellipsis each line that its own clip, or one around it, would cut. Only what is drawn changes:
//! carets and screen readers still find the whole line.

use std::ops::Range;

use super::block::TextBlock;
use super::lines::{Line, Runs};
use super::marks::TextMarks;
use super::shaped::{ShapedText, UNCUT};
use super::style::TextAlign;
use super::wrap::WRAP_TOLERANCE;

/// Text may spill into its padding until it is this near to a clip.
const CLEARANCE: f32 = 4.0;
/// In ems. An ellipsis would leave too little to read in a narrower box.
const NARROW: f32 = 4.0;

fn shortened(shaped: &ShapedText, line: &Line, room: f32) -> Line {
    let wrapped =
        shaped.clusters().shortened(&line.wrapped, room, shaped.ellipsis_width(), shaped.style.ellipsis_at);
    let width = shaped.line_width(&wrapped, room);
    // Not even the ellipsis fits.
    let runs = if width > room + CLEARANCE { Runs::new().into() } else { Default::default() };
    Line { wrapped, width, bytes: line.bytes.clone(), y: line.y.clone(), baseline: line.baseline, runs }
}

/// A hint has a caret too, but is not what is being edited.
fn is_edited(marks: &TextMarks) -> bool {
    (marks.caret.is_some() && marks.text_color.is_none()) || !marks.selection.is_empty()
}

impl TextBlock {
    /// What is drawn in a line's place and its left end, if a clip would cut it. An excerpt has no clips around it.
    pub(super) fn shortened(
        &self,
        shaped: &ShapedText,
        line: &Line,
        is_excerpt: bool,
    ) -> Option<(Line, f32)> {
        let clip = if self.is_one_line() { self.area.min.x..self.area.max.x } else { shaped.in_box.clone() };
        let seen = if is_excerpt { UNCUT } else { shaped.in_view.clone() };
        if (clip == UNCUT && seen == UNCUT) || self.marks().is_some_and(is_edited) {
            return None;
        }
        let in_box = self.room_if_cut(shaped, line, clip).map(|room| shortened(shaped, line, room));
        let whole = self.line_box(in_box.as_ref().unwrap_or(line));
        if seen.start <= whole.min.x && seen.end >= whole.max.x {
            return in_box.map(|line| (line, whole.min.x));
        }
        let left = if seen.start > whole.min.x { seen.start + CLEARANCE } else { whole.min.x };
        let right = if seen.end < whole.max.x { seen.end - CLEARANCE } else { whole.max.x };
        let line = shortened(shaped, line, right - left);
        let x = if seen.end < whole.max.x { left } else { right - line.width };
        Some((line, x))
    }

    /// The width to shorten a line to, if it has to be.
    fn room_if_cut(&self, shaped: &ShapedText, line: &Line, clip: Range<f32>) -> Option<f32> {
        let (style, whole, area) = (shaped.style, self.line_box(line), self.area);
        let is_narrow = area.width() < NARROW * style.size;
        let paddings = [area.min.x - clip.start, clip.end - area.max.x];
        let clear = paddings.map(|padding| (padding - CLEARANCE).max(0.0));
        let [left, right] = if is_narrow { paddings } else { clear }.map(|spill| spill + WRAP_TOLERANCE);
        let fits = whole.min.x >= area.min.x - left && whole.max.x <= area.max.x + right;
        let spill = if is_narrow && style.align == TextAlign::Center { clear[0].min(clear[1]) } else { 0.0 };
        (!(fits || clip == UNCUT || style.wrap || style.max_lines > 0)).then_some(area.width() + 2.0 * spill)
    }
}
