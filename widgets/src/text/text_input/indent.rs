//! Indenting lines of code.

use std::ops::Range;

use super::buffer::Buffer;
use super::editor::{Edit, Editor};
use super::segments::column_of;

/// How much of a text is looked at to tell how it is indented.
const SAMPLE: usize = 1 << 16;
/// How many spaces a tab is as wide as.
const TAB: usize = 4;

/// What a [`code_editor`](crate::code_editor) indents a line with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indent {
    /// This many spaces.
    Spaces(u8),
    /// A tab.
    Tabs,
}

impl Indent {
    /// Tabs if most of the first indented lines start with one, or else the usual step from one line to the next.
    fn of(text: &Buffer) -> Self {
        let (sample, _) = text.around(0, SAMPLE);
        let count = |start| sample.lines().filter(|line| line.starts_with(start)).count();
        if count("\t") > count("  ") {
            return Self::Tabs;
        }
        let (mut steps, mut last) = ([0; 2 * TAB + 1], 0);
        for line in sample.lines().filter(|line| !line.trim().is_empty()) {
            let depth = line.len() - line.trim_start_matches(' ').len();
            let step = depth.saturating_sub(std::mem::replace(&mut last, depth));
            steps.get_mut(step).into_iter().for_each(|count| *count += 1);
        }
        // One step is no habit, and one of a single space lines up the stars of a comment.
        let usual =
            (2..steps.len()).filter(|&step| steps[step] > steps[TAB].max(1)).max_by_key(|&step| steps[step]);
        Self::Spaces(usual.unwrap_or(TAB) as u8)
    }

    fn width(self) -> usize {
        match self {
            Self::Spaces(count) => count.max(1).into(),
            Self::Tabs => TAB,
        }
    }

    /// What leads from a column to the next stop.
    fn after(self, column: usize) -> String {
        if self == Self::Tabs { "\t".into() } else { " ".repeat(self.width() - column % self.width()) }
    }
}

/// The spaces and tabs that some bytes start with.
pub(super) fn indentation(text: &Buffer, bytes: Range<usize>) -> Range<usize> {
    bytes.start..bytes.clone().find(|&at| !matches!(text.byte(at), Some(b' ' | b'\t'))).unwrap_or(bytes.end)
}

impl Editor {
    /// Without their breaks. A selection that ends at the start of a line leaves that line out.
    fn selected_lines(&self) -> Vec<Range<usize>> {
        let (text, selection) = (self.text(), self.selection());
        let first = text.paragraph_at(selection.start, usize::MAX);
        let next =
            |line: &Range<usize>| (line.end < selection.end).then(|| text.paragraph_at(line.end, usize::MAX));
        std::iter::successors(Some(first), next).map(|line| text.without_break(line)).collect()
    }

    fn indent_or_own(&self, indent: Option<Indent>) -> Indent {
        indent.unwrap_or_else(|| Indent::of(&self.text()))
    }

    /// Indents the selected lines, or without a selection types up to the next stop.
    pub(super) fn tab(&mut self, indent: Option<Indent>) {
        if !self.selection().is_empty() {
            return self.indent(indent);
        }
        let column = column_of(&self.text(), self.caret.offset);
        self.replace_selection(&self.indent_or_own(indent).after(column), Edit::Typing);
    }

    pub(super) fn indent(&mut self, indent: Option<Indent>) {
        let (mut lines, before) = (self.selected_lines(), self.selection());
        let (unit, start, is_alone) = (self.indent_or_own(indent).after(0), lines[0].start, lines.len() == 1);
        lines.retain(|line| is_alone || !line.is_empty());
        self.replace_each(lines.iter().map(|line| (line.start..line.start, &*unit)));
        // Whole lines stay selected whole.
        if before.start == start && !before.is_empty() {
            self.select_range(start..self.selection().end);
        }
    }

    pub(super) fn outdent(&mut self, indent: Option<Indent>) {
        let (mut lines, width) = (self.selected_lines(), self.indent_or_own(indent).width());
        for line in &mut lines {
            let text = self.text();
            let blank = indentation(&text, line.start..line.end.min(line.start + width));
            line.end =
                blank.clone().find(|&at| text.byte(at) == Some(b'\t')).map_or(blank.end, |tab| tab + 1);
        }
        self.replace_each(lines.into_iter().map(|blank| (blank, "")));
    }

    /// A line break, and with `keeps_indent` what the line starts with before the selection.
    pub(super) fn break_line(&mut self, keeps_indent: bool) {
        let (mut new, start) = (self.line_break().to_owned(), self.selection().start);
        if keeps_indent {
            let text = self.text();
            new += &text.get(indentation(&text, text.line_at(start).start..start));
        }
        self.replace_selection(&new, Edit::Typing);
    }
}
