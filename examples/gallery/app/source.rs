//! Finds a card's code in the text of its page, and shows it.

use super::prelude::*;
use tilepane::widgets::Syntax;

/// The text of the page that is being shown.
#[derive(Default, PartialEq)]
pub(super) struct PageSource(pub(super) &'static str);

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The statement or item that starts on the first line. rustfmt indents the rest of it further, but for its end.
fn item(lines: &[&str]) -> String {
    let depth = indent(lines[0]);
    let ends = |line: &&str| indent(line) <= depth && line.ends_with([';', '}']);
    let lines = &lines[..=lines.iter().position(ends).unwrap_or(lines.len() - 1)];
    lines.iter().map(|line| line.get(depth..).unwrap_or_default()).collect::<Vec<_>>().join("\n")
}

fn function_name(line: &str) -> Option<&str> {
    let declaration = line.trim_start().trim_start_matches("pub(super) ").strip_prefix("fn ")?;
    declaration.split(['(', '<']).next().filter(|name| !["view", "default", "new"].contains(name))
}

/// The call on this line, counted from 1, and then the page's functions that it leads to.
fn excerpt(source: &str, line: u32) -> String {
    let lines: Vec<&str> = source.lines().collect();
    let Some(call) = lines.get(line as usize - 1..).filter(|rest| !rest.is_empty()) else {
        return String::new();
    };
    let mut text = item(call);
    let mut functions: Vec<_> =
        lines.iter().enumerate().filter_map(|(index, line)| Some((function_name(line)?, index))).collect();
    let calls = |text: &str, name: &str| {
        text.match_indices(name).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + name.len()..]);
            let is_part = before.ends_with(|c: char| c.is_alphanumeric() || "_.\"".contains(c));
            (!is_part || before.ends_with("self.")) && after.starts_with(['(', ')'])
        })
    };
    while let Some(found) = functions.iter().position(|(name, _)| calls(&text, name)) {
        text = format!("{text}\n\n{}", item(&lines[functions.remove(found).1..]));
    }
    text
}

/// A button that shows the code of the card that is declared on this line.
pub(super) fn viewer(ui: &mut Ui, title: &str, line: u32) {
    let (mut shown, theme) = (ui.state::<Option<String>>(), ui.theme());
    let opener = button("")
        .icon(Icon::CodeXml)
        .quiet()
        .name(tr(format_args!("Source of {title}")))
        .tooltip(tr("Show the source"));
    if opener.color(theme.muted_text).absolute().top(12).inset_end(12).show(ui).clicked() {
        *shown = Some(excerpt(ui.shared::<PageSource>().0, line));
    }
    let Some(code) = &*shown else { return };
    let viewer = dialog(title).width(940).show(ui, |ui| {
        code_view(code).highlighter(Syntax::named("rust")).name(tr("Source")).max_height(460).show(ui);
        if button("Copy").icon(Icon::Copy).align_self(Align::End).show(ui).clicked() {
            ui.clipboard().set_text(code);
            toast("Copied").success().show(ui);
        }
    });
    shown.take_if(|_| viewer.dismissed());
}
