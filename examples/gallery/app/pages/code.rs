use std::collections::BTreeSet;

use tilepane::widgets::{Document, EditorBar, Syntax, code_editor, code_view};

use super::super::parts::card;
use super::super::prelude::*;

const SOURCE: &str = r#"use std::collections::HashMap;

/// Counts how often each word appears, and gives the commonest first.
fn frequencies(text: &str) -> Vec<(&str, usize)> {
    let mut counts = HashMap::new();
    for word in text.split_whitespace().filter(|word| word.len() >= 3 && *word != "the" && *word != "and") {
        *counts.entry(word).or_insert(0) += 1;
    }
    let mut sorted: Vec<_> = counts.into_iter().collect();
    sorted.sort_by(|a, b| b.1.cmp(&a.1));
    sorted
}
"#;
const LONG_FILE_LINES: usize = 100_000;

/// Each line's numbers before and after the change, and its text.
const DIFF: [(Option<u32>, Option<u32>, &str); 7] = [
    (Some(41), Some(41), "fn greeting(name: &str, hour: u8) -> String {"),
    (Some(42), None, "    let time = if hour < 12 { \"morning\" } else { \"day\" };"),
    (None, Some(42), "    let time = if hour < 12 { \"morning\" } else { \"evening\" };"),
    (None, Some(43), "    let name = name.trim();"),
    (Some(43), Some(44), ""),
    (Some(44), Some(45), "    format!(\"Good {time}, {name}!\")"),
    (Some(45), Some(46), "}"),
];

pub(super) struct Code {
    document: Document,
    breakpoints: BTreeSet<usize>,
    wraps: bool,
}

impl Default for Code {
    fn default() -> Self {
        Self { document: SOURCE.into(), breakpoints: [6].into(), wraps: false }
    }
}

impl Code {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        column().gap(16).show(ui, |ui| {
            card(
                ui,
                "Editor",
                "Tab indents, and Escape and then Tab leaves. A click in the gutter, or F9, sets a breakpoint.",
                |ui| {
                    self.tools(ui);
                    self.editor(ui, &theme);
                },
            );
            card(ui, "Diff", "Read-only, with its own gutter, backgrounds and spans.", |ui| diff(ui, &theme));
        });
    }

    fn tools(&mut self, ui: &mut Ui) {
        let document = &mut self.document;
        row().gap(8).wrap().align_items(Align::Center).show(ui, |ui| {
            if button("Replace").icon(Icon::Search).show(ui).clicked() {
                document.open_bar(EditorBar::Replace);
            }
            if button("Load 100,000 lines").show(ui).clicked() {
                *document = SOURCE.repeat(LONG_FILE_LINES.div_ceil(SOURCE.lines().count())).into();
            }
            if button("Add a line of 1 MB").show(ui).clicked() {
                document.replace(..0, &format!("[{}]\n", "1024, ".repeat(1_000_000 / 6)));
                document.go_to_line(0);
            }
            checkbox(&mut self.wraps, "Wrap").show(ui);
            let (line, column) = (document.caret_line() + 1, document.caret_column() + 1);
            label(format_args!("Line {line}, column {column}"))
                .muted()
                .font_size(13)
                .margin_start(Length::Auto)
                .show(ui)
        });
    }

    fn editor(&mut self, ui: &mut Ui, theme: &Theme) {
        let mut toggled = ui.shortcut(Key::F(9)).then(|| self.document.caret_line());
        let editor = code_editor(&mut self.document).highlighter(Syntax::named("rust"));
        let editor = editor.gutter(12, |ui, line| {
            let is_set = self.breakpoints.contains(&line);
            let dot = Element::new().size(10, 10).radius(5).clickable().cursor(Cursor::Pointer);
            let dot = dot.role(Role::Button).name(tr(format_args!("Breakpoint at line {}", line + 1)));
            // F9 does the same.
            let dot = dot.behavior(tilepane::BehaviorFlags::KEYBOARD_EQUIVALENT);
            let dot = match is_set {
                true => dot.background(theme.danger),
                false => dot.hover(|s| s.background(theme.danger.with_alpha(0.4))),
            };
            if dot.show(ui, |_| ()).clicked() {
                toggled = Some(line);
            }
        });
        editor.name(tr("Source")).text_wrap(self.wraps).height(300).show(ui);
        if let Some(line) = toggled
            && !self.breakpoints.remove(&line)
        {
            self.breakpoints.insert(line);
        }
    }
}

fn diff(ui: &mut Ui, theme: &Theme) {
    let text = DIFF.map(|line| line.2).join("\n");
    let change = |line: usize| match DIFF[line] {
        (None, ..) => Some(("+", theme.success)),
        (_, None, _) => Some(("−", theme.danger)),
        _ => None,
    };
    let view = code_view(&text).highlighter(Syntax::named("rust")).line_numbers(false);
    let view = view.gutter(84, |ui, line| {
        for number in [DIFF[line].0, DIFF[line].1] {
            let number = number.map_or(String::new(), |number| number.to_string());
            label(number).width(32).text_align(TextAlign::End).show(ui);
        }
        if let Some((sign, tone)) = change(line) {
            label(sign).color(tone).grow(1).text_align(TextAlign::End).show(ui);
        }
    });
    let view = view.style_lines(|line| {
        let Some((_, tone)) = change(line.index()) else { return };
        line.background(theme.soft(tone));
        for word in ["day", "evening"] {
            if let Some(start) = line.text().find(word) {
                let word = start..start + word.len();
                line.highlight(word.clone(), tone.with_alpha(0.24)).color(word, theme.text);
            }
        }
    });
    view.name(tr("Changes")).show(ui);
}
