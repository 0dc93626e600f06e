//! Markdown, and the widgets in rich text that its pictures are.

mod blocks;
mod inline_widgets;
mod inlines;
mod safety;
mod streaming;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::markdown;

use crate::support::window;

/// A window that scrolls a text, which is its state.
fn page(text: &str) -> Harness<'static, String> {
    window(text.to_owned(), |text, ui| _ = scroll().grow(1).show(ui, |ui| markdown(text).show(ui)))
}

/// The widgets inside the scroller, without their rectangles.
fn outline(text: &str) -> String {
    let dump = page(text).dump();
    let lines = dump.lines().skip(2).map(|line| line[4..].rsplitn(3, ' ').last().unwrap());
    lines.collect::<Vec<_>>().join("\n")
}

/// Selects everything, starting with a press on the first line, and copies it.
fn copy_all<S>(app: &mut Harness<S>) -> String {
    app.click_at(30, 16);
    app.press(Mods::COMMAND + Key::Char('a'));
    app.press(Mods::COMMAND + Key::Char('c'));
    app.clipboard().unwrap_or_default()
}
