//! The changes to one file, in a read-only editor.

use tilepane::prelude::*;
use tilepane::widgets::{Document, Highlighter, Syntax, Token};

use super::diff::{Change, FileDiff};
use super::parts::{bare, note};

/// The width of a digit in the gutter.
const DIGIT: usize = 8;

/// Highlights each hunk by itself, since what lies between them is missing.
#[derive(PartialEq)]
struct Hunks(Syntax);

impl Highlighter for Hunks {
    type State = <Syntax as Highlighter>::State;

    fn start(&self) -> Self::State {
        self.0.start()
    }

    fn highlight(&self, line: &str, state: &mut Self::State, tokens: &mut Vec<Token>) {
        if line.starts_with("@@ -") { *state = self.start() } else { self.0.highlight(line, state, tokens) }
    }
}

pub(super) struct Changes {
    document: Document,
    number_width: usize,
}

impl Changes {
    pub(super) fn new(file: &FileDiff) -> Self {
        let highest = file.lines.iter().flat_map(|line| line.numbers).flatten().max().unwrap_or(0);
        Self {
            document: file.text.as_str().into(),
            number_width: (highest.to_string().len().max(2) + 1) * DIGIT,
        }
    }

    pub(super) fn view(&mut self, ui: &mut Ui, file: &FileDiff) {
        let theme = ui.theme();
        let title = match &file.renamed_from {
            Some(old) => format!("{old} → {}", file.path),
            None => file.path.clone(),
        };
        let title = label(title).font_weight(600).ellipsis_at(EllipsisAt::Middle).selectable();
        title.padding_x(12).padding_y(8).shrink(0).show(ui);
        separator().show(ui);
        if file.lines.is_empty() {
            return note(
                ui,
                Icon::File,
                if file.counts.is_some() { "No line changed" } else { "A binary file" },
            );
        }
        let look = |line: usize| match file.lines[line].change {
            Change::Added => Some(("+", theme.success)),
            Change::Removed => Some(("−", theme.danger)),
            Change::Note | Change::None => None,
        };
        let editor = code_editor(&mut self.document).read_only(true).line_numbers(false);
        let editor = editor.gutter(2 * self.number_width + 2 * DIGIT, |ui, line| {
            for number in file.lines[line].numbers {
                let number = number.map(|number| number.to_string()).unwrap_or_default();
                label(number).width(self.number_width).text_align(TextAlign::End).show(ui);
            }
            look(line).inspect(|&(sign, tone)| {
                _ = label(sign).color(tone).grow(1).text_align(TextAlign::End).show(ui)
            });
        });
        let editor = editor.style_lines(|line| {
            let (index, length) = (line.index(), line.range().len());
            if let Some((_, tone)) = look(index) {
                let words = &file.lines[index].differing;
                line.background(theme.soft(tone)).highlight(words.clone(), tone.with_alpha(0.22));
                line.color(words.clone(), theme.text);
            } else if file.lines[index].change == Change::Note {
                line.background(theme.sunken).color(0..length, theme.muted_text);
            }
        });
        let editor = bare(editor.highlighter(Hunks(Syntax::for_path(&file.path)))).background(theme.field);
        editor.name("Changes").grow(1).basis(0).show(ui);
    }
}
