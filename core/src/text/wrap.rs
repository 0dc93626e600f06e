//! Breaks paragraphs into lines, each as full as it can be. Finding a line's end looks at only a few clusters.

use std::ops::Range;

use unicode_bidi::Level;

use super::clusters::{Clusters, Traits, to_steps};
use super::style::{EllipsisAt, TextStyle};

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
    /// Whether it is broken at a soft hyphen, which shows.
    pub(super) has_hyphen: bool,
    pub(super) has_ellipsis: bool,
    /// The clusters that the ellipsis stands for, counted from the line's first. It is empty if that is at the end.
    gap: Range<u32>,
}

impl Wrapped {
    /// The clusters that are left out where the ellipsis is, or else none at the line's end.
    #[inline]
    pub(super) fn gap(&self) -> Range<usize> {
        let Range { start, end } = self.clusters;
        if self.gap.is_empty() {
            end..end
        } else {
            start + self.gap.start as usize..start + self.gap.end as usize
        }
    }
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
            .rfind(|&index| {
                self.list[index].is(Traits::MAY_START_LINE) && self.fits_hyphen(rest.start..index, room)
            })
            .unwrap_or_else(|| self.past_blanks(fitting.max(rest.start + 1)..rest.end))
    }

    /// Whether there is room for any hyphen that a line of these clusters would end in.
    #[inline]
    fn fits_hyphen(&self, Range { start, end }: Range<usize>, room: f32) -> bool {
        self.hyphen_before(end).is_none_or(|hyphen| {
            self.list[start].steps_to(&self.list[end]) <= to_steps(room + WRAP_TOLERANCE - hyphen.width)
        })
    }

    /// The width of the widest stretch that is not split unless it has to be, among some that are whole.
    pub(super) fn longest_word(&self, clusters: Range<usize>) -> f32 {
        let (mut start, mut longest, mut enough) = (clusters.start, 0.0_f32, 0);
        for end in clusters.start + 1..=clusters.end {
            if self.list[end].traits.intersects(Traits::MAY_START_LINE | Traits::END) {
                let hyphen = self.hyphen_width(end);
                if self.list[start].steps_to(&self.list[end]) >= enough || hyphen > 0.0 {
                    longest = longest.max(self.width(self.without_trailing_blanks(start..end)) + hyphen);
                    // Less a margin for how `width` rounds.
                    enough = to_steps(longest * 0.9);
                }
                start = end;
            }
        }
        longest
    }

    /// The lines in a box that is `room` wide. With a limit on their number, what does not fit is cut, to leave
    /// room for an ellipsis of the width that `ellipsis` gives.
    pub(super) fn lines(
        &self,
        room: f32,
        style: &TextStyle,
        ellipsis: impl Fn() -> f32,
    ) -> impl Iterator<Item = Wrapped> {
        let (wraps, max_lines, place) = (style.wrap, usize::from(style.max_lines), style.ellipsis_at);
        let (mut index, mut start, mut count) = (0, 0, 0);
        std::iter::from_fn(move || {
            let paragraph = self.paragraphs.get(index).filter(|_| max_lines == 0 || count < max_lines)?;
            count += 1;
            let (rest, is_last) = (start..paragraph.end as usize, count == max_lines);
            let end = if wraps && !is_last { self.line_end(rest.clone(), room) } else { rest.end };
            let ends_paragraph = end == rest.end;
            let (level, needs_bidi) = (paragraph.level, paragraph.needs_bidi);
            let has_hyphen = self.hyphen_before(end).is_some() && self.fits_hyphen(start..end, room);
            let line = Wrapped {
                clusters: start..end,
                level,
                needs_bidi,
                ends_paragraph,
                has_hyphen,
                has_ellipsis: false,
                gap: 0..0,
            };
            let drops_paragraphs = is_last && index + 1 < self.paragraphs.len();
            (index, start) = if ends_paragraph { (index + 1, end + 1) } else { (index, end) };
            Some(if drops_paragraphs {
                self.with_ellipsis(&line, room - ellipsis(), EllipsisAt::End)
            } else if max_lines > 0 && ends_paragraph && self.fitting_end(rest, room) < end {
                self.with_ellipsis(&line, room - ellipsis(), place)
            } else {
                line
            })
        })
    }

    /// What fits of a line in the `room` that an ellipsis leaves.
    fn with_ellipsis(&self, line: &Wrapped, room: f32, place: EllipsisAt) -> Wrapped {
        let Range { start, end } = self.without_trailing_blanks(line.clusters.clone());
        let head_in = |room: f32, end: usize| self.inked_within(start..end, room).end;
        let tail_after = |head: usize| {
            let room = to_steps(room + WRAP_TOLERANCE - self.width(start..head));
            let too_far =
                self.list[head..end].partition_point(|first| first.steps_to(&self.list[end]) > room);
            self.past_blanks(head + too_far..end)
        };
        let gap = match place {
            EllipsisAt::End => head_in(room, end)..end,
            EllipsisAt::Start => start..tail_after(start),
            EllipsisAt::Middle => {
                let tail = tail_after(head_in(room / 2.0, end));
                head_in(room - self.width(tail..end), tail)..tail
            }
        };
        let (clusters, gap) = match place {
            EllipsisAt::End => (start..gap.start, 0..0),
            _ => (start..end, (gap.start - start) as u32..(gap.end - start) as u32),
        };
        Wrapped { clusters, gap, has_hyphen: false, has_ellipsis: true, ..*line }
    }

    /// Those of some clusters that fit in `room`, less the spaces at their end.
    fn inked_within(&self, clusters: Range<usize>, room: f32) -> Range<usize> {
        self.without_trailing_blanks(clusters.start..self.fitting_end(clusters, room))
    }

    /// The width of a line's own clusters, without the spaces that hang past its end.
    pub(super) fn line_width(&self, line: &Wrapped, room: f32) -> f32 {
        if !line.gap.is_empty() {
            return self.width(line.clusters.start..line.gap().start)
                + self.width(line.gap().end..line.clusters.end);
        }
        let inked = self.without_trailing_blanks(line.clusters.clone());
        let width =
            self.width(inked.clone()) + if line.has_hyphen { self.hyphen_width(inked.end) } else { 0.0 };
        // Spaces that end a paragraph were typed on purpose, and count as far as there is room.
        let has_spaces = line.ends_paragraph && inked != line.clusters;
        if has_spaces && width < room { self.width(line.clusters.clone()).min(room) } else { width }
    }

    /// What fits of a line in `room`, with an ellipsis of this width unless it is whole.
    pub(super) fn shortened(&self, line: &Wrapped, room: f32, ellipsis: f32, place: EllipsisAt) -> Wrapped {
        let all = line.clusters.clone();
        if line.has_ellipsis && line.gap.is_empty() {
            self.with_ellipsis(line, room - ellipsis, EllipsisAt::End)
        } else if line.has_ellipsis {
            self.with_ellipsis(line, (room - ellipsis).min(self.line_width(line, room)), place)
        } else if self.fitting_end(all.clone(), room) < all.end {
            self.with_ellipsis(line, room - ellipsis, place)
        } else {
            let has_hyphen = line.has_hyphen && self.fits_hyphen(all.clone(), room);
            Wrapped { clusters: self.without_trailing_blanks(all), has_hyphen, ..line.clone() }
        }
    }
}
