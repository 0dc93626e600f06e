//! The lines in which a text differs from its baseline.

use std::ops::Range;
use std::time::Duration;

use similar::{ChangeTag, DiffOp, TextDiff};
use tilepane::prelude::*;
use tilepane::widgets::Document;

use super::parts::frameless;

/// How many lines are in view above the first change.
const CONTEXT: usize = 5;

struct Line {
    tag: ChangeTag,
    old: Option<usize>,
    new: Option<usize>,
    /// The bytes in which it differs from its counterpart.
    changed: Vec<Range<usize>>,
}

/// Both texts in one, without signs, so that what is copied is the text.
pub(super) struct Lines {
    text: String,
    lines: Vec<Line>,
}

impl Lines {
    pub(super) fn new(old: &str, new: &str) -> Self {
        let mut config = TextDiff::configure();
        let diff = config.timeout(Duration::from_secs(1)).diff_lines(old, new);
        let (mut texts, mut lines) = (Vec::new(), Vec::new());
        for op in diff.ops() {
            let start = lines.len();
            for change in diff.iter_changes(op) {
                texts.push(change.value().trim_end_matches(['\r', '\n']));
                let (old, new) = (change.old_index(), change.new_index());
                lines.push(Line { tag: change.tag(), old, new, changed: Vec::new() });
            }
            let DiffOp::Replace { old_len, new_len, .. } = *op else { continue };
            for pair in (start..start + old_len.min(new_len)).map(|old| [old, old + old_len]) {
                let (words, mut ends) = (config.diff_words(texts[pair[0]], texts[pair[1]]), [0, 0]);
                for word in words.iter_all_changes() {
                    let sides = [word.old_index(), word.new_index()];
                    for side in (0..2).filter(|&side| sides[side].is_some()) {
                        let range = ends[side]..ends[side] + word.value().len();
                        ends[side] = range.end;
                        lines[pair[side]].changed.extend((word.tag() != ChangeTag::Equal).then_some(range));
                    }
                }
            }
        }
        Self { text: texts.join("\n"), lines }
    }

    pub(super) fn show(&self, ui: &mut Ui) {
        let theme = ui.theme();
        let mut document = ui.state_or(|| self.open());
        let number_width = 8 * (self.lines.len().to_string().len().max(2) + 1);
        let tone = |line: &Line| match line.tag {
            ChangeTag::Equal => None,
            ChangeTag::Delete => Some((theme.danger, "−")),
            ChangeTag::Insert => Some((theme.success, "+")),
        };
        let editor = code_editor(&mut *document).read_only(true).line_numbers(false);
        let editor = editor.gutter(2 * number_width + 20, |ui, index| {
            let Some(line) = self.lines.get(index) else { return };
            for (side, number) in [line.old, line.new].into_iter().enumerate() {
                let number = number.map_or(String::new(), |index| (index + 1).to_string());
                label(number).key(side).text_align(TextAlign::End).width(number_width).show(ui);
            }
            if let Some((color, sign)) = tone(line) {
                label(sign).grow(1).text_align(TextAlign::End).color(color).show(ui);
            }
        });
        let editor = editor.style_lines(|shown| {
            let Some((line, (color, _))) = self.lines.get(shown.index()).and_then(|it| Some((it, tone(it)?)))
            else {
                return;
            };
            shown.background(theme.soft(color));
            line.changed.iter().for_each(|range| _ = shown.highlight(range.clone(), color.with_alpha(0.2)));
        });
        frameless(editor).background(theme.field).name("Changed lines").grow(1).basis(0).show(ui);
    }

    fn open(&self) -> Document {
        let mut document = Document::from(self.text.as_str());
        let first_change = self.lines.iter().position(|line| line.tag != ChangeTag::Equal).unwrap_or(0);
        document.scroll_to_line(first_change.saturating_sub(CONTEXT));
        document
    }
}
