//! Breaks paragraphs into lines, each as full as it can be. Finding a line's end looks at only a few clusters.

use std::ops::Range;

use unicode_bidi::Level;

use super::clusters::{Clusters, Traits, to_steps};

/// Lets text that was measured at some width fit again after rounding errors in layout.
pub(super) const WRAP_TOLERANCE: f32 = 0.05;

/// Which clusters a line has.
#[derive(Clone, PartialEq)]
pub(super) struct Wrapped {
    pub(super) clusters: Range<usize>,
    /// Of its paragraph.
    pub(super) level: Level,
    pub(super) needs_bidi: bool,
    pub(super) ends_paragraph: bool,
    pub(super) has_ellipsis: bool,
}

impl Clusters {
    /// The end of those of some clusters that fit in `room`. Spaces always do.
    fn fitting_end(&self, Range { start, end }: Range<usize>, room: f32) -> usize {
        let (list, room) = (&self.list[start..=end], to_steps(room + WRAP_TOLERANCE));
        let fit = |count: usize| list[0].steps_to(&list[count]) <= room;
        let all = end - start;
        if fit(all) {
            return end;
        }
        // Clusters are much alike, so this is seldom more than a few out.
        let share = room as f32 / list[0].steps_to(&list[all]) as f32;
        let mut count = ((share * all as f32) as usize).min(all);
        while count > 0 && !fit(count) {
            count -= 1;
        }
        while count < all && fit(count + 1) {
            count += 1;
        }
        self.past_blanks(start + count..end)
    }

    fn past_blanks(&self, clusters: Range<usize>) -> usize {
        clusters.start + self.list[clusters].iter().take_while(|cluster| cluster.is(Traits::BLANK)).count()
    }

    /// The end of the line that starts the rest of a paragraph. A word that is longer than a line is split.
    fn line_end(&self, rest: Range<usize>, room: f32) -> usize {
        let fitting = self.fitting_end(rest.clone(), room);
        if fitting == rest.end {
            return fitting;
        }
        (rest.start + 1..=fitting)
            .rfind(|&index| self.list[index].is(Traits::MAY_START_LINE))
            .unwrap_or_else(|| self.past_blanks(fitting.max(rest.start + 1)..rest.end))
    }

    /// The width of the widest stretch that is not split unless it has to be, among some that are whole.
    pub(super) fn longest_word(&self, clusters: Range<usize>) -> f32 {
        let (mut start, mut longest, mut enough) = (clusters.start, 0.0_f32, 0);
        for end in clusters.start + 1..=clusters.end {
            if self.list[end].traits.intersects(Traits::MAY_START_LINE | Traits::END) {
                if self.list[start].steps_to(&self.list[end]) >= enough {
                    longest = longest.max(self.width(self.without_trailing_blanks(start..end)));
                    // Less a margin for how `width` rounds.
                    enough = to_steps(longest * 0.9);
                }
                start = end;
            }
        }
        longest
    }

    /// The lines in a box that is `room` wide. With `max_lines` above zero, what does not fit is cut, to leave
    /// room for an ellipsis of the width that `ellipsis` gives.
    pub(super) fn lines(
        &self,
        room: f32,
        wraps: bool,
        max_lines: usize,
        ellipsis: impl Fn() -> f32,
    ) -> impl Iterator<Item = Wrapped> {
        let (mut index, mut start, mut count) = (0, 0, 0);
        std::iter::from_fn(move || {
            let paragraph = self.paragraphs.get(index).filter(|_| max_lines == 0 || count < max_lines)?;
            count += 1;
            let (rest, is_last) = (start..paragraph.end as usize, count == max_lines);
            let end = if wraps && !is_last { self.line_end(rest.clone(), room) } else { rest.end };
            let ends_paragraph = end == rest.end;
            let has_ellipsis = max_lines > 0
                && ((is_last && index + 1 < self.paragraphs.len())
                    || (ends_paragraph && self.fitting_end(rest.clone(), room) < end));
            let clusters = if has_ellipsis { self.inked_within(rest, room - ellipsis()) } else { start..end };
            (index, start) = if ends_paragraph { (index + 1, end + 1) } else { (index, end) };
            let (level, needs_bidi) = (paragraph.level, paragraph.needs_bidi);
            Some(Wrapped { clusters, level, needs_bidi, ends_paragraph, has_ellipsis })
        })
    }

    /// Those of some clusters that fit in `room`, less the spaces at their end.
    fn inked_within(&self, clusters: Range<usize>, room: f32) -> Range<usize> {
        self.without_trailing_blanks(clusters.start..self.fitting_end(clusters, room))
    }

    /// The width of a line's own clusters, without the spaces that hang past its end.
    pub(super) fn line_width(&self, line: &Wrapped, room: f32) -> f32 {
        let inked = self.without_trailing_blanks(line.clusters.clone());
        let width = self.width(inked.clone());
        // Spaces that end a paragraph were typed on purpose, and count as far as there is room.
        let has_spaces = line.ends_paragraph && inked != line.clusters;
        if has_spaces && width < room { self.width(line.clusters.clone()).min(room) } else { width }
    }

    /// The start of a line in `room`, with an ellipsis of this width unless it is whole.
    pub(super) fn shortened(&self, line: &Wrapped, room: f32, ellipsis: f32) -> Wrapped {
        let all = line.clusters.clone();
        let has_ellipsis = line.has_ellipsis || self.fitting_end(all.clone(), room) < all.end;
        let clusters = self.inked_within(all, if has_ellipsis { room - ellipsis } else { room });
        Wrapped { clusters, has_ellipsis, ..*line }
    }
}
