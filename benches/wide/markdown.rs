//! Markdown, as it streams in, is edited and is first shown.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::markdown;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    markdown_reply 2000, markdown_code 2000, markdown_plain_code 2000, markdown_list 2000, markdown_table 2000,
    markdown_quote 2000, markdown_paragraph 2000, markdown_edit 2000, markdown_idle 2000, markdown_first 500,
    markdown_resize 500, markdown_nested 10000,
}

fn code(i: usize) -> String {
    format!("    let value_{i} = compute({i}, \"{}\"); // {}\n", prose(i, 12), prose(i + 1, 20))
}

/// About so many lines of every kind of block.
fn reply(lines: usize) -> String {
    let section = |i| {
        let words = |j, bytes| prose(i * 9 + j, bytes);
        let intro = format!(
            "## {}\n\n{} **bold** and [a link](https://example.org/{i}) {}\n\n",
            words(0, 20),
            words(1, 90),
            words(2, 120)
        );
        let list = format!(
            "- {}\n- `code` {}\n  1. {}\n\n> {}\n\n",
            words(3, 40),
            words(4, 60),
            words(5, 30),
            words(6, 80)
        );
        format!(
            "{intro}{list}```rust\n{}{}{}```\n\n| a | b |\n|-|-:|\n| {} | {i} |\n\n",
            code(i),
            code(i + 1),
            code(i + 2),
            words(7, 20)
        )
    };
    (0..lines / 20).map(section).collect()
}

/// A window that shows the end of its text, as a chat does.
fn page(text: String) -> Harness<'static, String> {
    app(text, |text, ui| {
        scroll().grow(1).padding(16).show(ui, |ui| {
            markdown(text).max_width(760).show(ui);
            ui.scroll_to(vec2(0.0, 1e9));
        });
    })
}

/// Appends `more` a word at a time.
fn stream(text: String, more: &str) -> Cost {
    let mut tokens = more.split_inclusive([' ', '\n']).filter(|token| *token != " ").cycle();
    time(page(text), |app, _| app.state_mut().extend(tokens.next()))
}

fn stream_lines(head: &str, n: usize, line: impl Fn(usize) -> String) -> Cost {
    let lines = |range: std::ops::Range<usize>| range.map(&line).collect::<String>();
    stream(format!("{head}{}", lines(0..n)), &lines(n..n + 200))
}

/// Lines, like the rest. A token is appended.
fn markdown_reply(n: usize) -> Cost {
    stream(reply(n), &reply(200))
}

/// The highlighter's thread and the frame that brings the colours are counted too.
fn markdown_code(n: usize) -> Cost {
    stream_lines("```rust\n", n, code)
}

fn markdown_plain_code(n: usize) -> Cost {
    stream_lines("```\n", n, code)
}

fn markdown_list(n: usize) -> Cost {
    stream_lines("", n, |i| format!("{i}. {}\n", prose(i, 40)))
}

fn markdown_table(n: usize) -> Cost {
    stream_lines("a | b | c\n-|-|-:\n", n, |i| format!("| {} | {} | {i} |\n", prose(i, 12), prose(i + 1, 30)))
}

fn markdown_quote(n: usize) -> Cost {
    stream_lines("", n / 2, |i| format!("> {}\n>\n", prose(i, 60)))
}

/// No line is blank.
fn markdown_paragraph(n: usize) -> Cost {
    stream_lines("", n, |i| prose(i, 60) + "\n")
}

/// A paragraph comes and goes in the middle.
fn markdown_edit(n: usize) -> Cost {
    const NEW: &str = "A new paragraph.\n\n";
    let (text, at) = (reply(n), reply(n / 2).len());
    time(page(text), |app, i| app.state_mut().replace_range(at..at + i % 2 * NEW.len(), [NEW, ""][i % 2]))
}

/// The view runs with the same text.
fn markdown_idle(n: usize) -> Cost {
    time(page(reply(n)), |app, _| _ = app.state_mut())
}

/// The first frame, whose code has no colours yet.
fn markdown_first(n: usize) -> Cost {
    time_first(page(reply(n).replace("```rust", "```")))
}

fn markdown_resize(n: usize) -> Cost {
    time(page(reply(n)), |app, i| app.resize(700 - 7 * (i % 60), 900))
}

/// Quotes and lists in each other. The first frame.
fn markdown_nested(n: usize) -> Cost {
    time_first(page("> - ".repeat(n / 2) + "text"))
}
