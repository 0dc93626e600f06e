//! Where in the program's source a node was declared.

use std::panic::Location;
use std::path::Path;

use tilepane_core::tree::{NodeId, Tree};
use unicode_width::UnicodeWidthChar;

use super::tokens::tokens;

/// Where the program declared this box, unless it is a part of one of tilepane's widgets. Some widgets give the
/// program's call to a scope around their box.
pub(crate) fn of(tree: &Tree, id: NodeId) -> Option<&'static Location<'static>> {
    let own = tree.ancestry(id).take_while(|&outer| outer == id || !tree.nodes[outer].is_box());
    own.map(|id| tree.nodes[id].site()).find(|site| !is_tilepanes(site))
}

/// Whether the call is inside one of tilepane's own widgets.
fn is_tilepanes(site: &Location) -> bool {
    let folders =
        [tilepane_core::SOURCE, tilepane_widgets::host::SOURCE].map(|root| Path::new(root).parent());
    let own = Path::new(file!()).ancestors().nth(2);
    folders.into_iter().chain([own]).flatten().any(|folder| Path::new(site.file()).starts_with(folder))
}

/// The text of that file, if it is at hand. The compiler names files from the workspace's root, which is
/// above the folder that the program runs in or above the program itself.
pub(crate) fn read(file: &str) -> Option<String> {
    let starts = [std::env::current_dir(), std::env::current_exe()];
    let mut roots = starts.iter().flatten().flat_map(|start| start.ancestors());
    roots.find_map(|root| std::fs::read_to_string(root.join(file)).ok())
}

/// The text of that line.
pub(crate) fn line_at(site: &Location) -> Option<String> {
    line_in(site.file(), site.line())
}

/// The same for a place that is given by its parts.
pub(crate) fn line_in(file: &str, line: u32) -> Option<String> {
    Some(read(file)?.lines().nth(line.checked_sub(1)? as usize)?.trim().to_owned())
}

/// The byte of a line at which a `Location`'s column is. The compiler counts as a terminal would, with four for a tab.
pub(crate) fn offset_of(line: &str, column: u32) -> Option<usize> {
    let width = |character: char| match character {
        '\t' => 4,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => 1,
        _ => character.width().unwrap_or(1),
    };
    let mut next = 1;
    line.char_indices().find_map(|(offset, character)| {
        let start = next;
        next += width(character);
        (start == column as usize && next > start).then_some(offset)
    })
}

/// The name of the function that is called there, and the text between its parentheses, indented as if the call
/// began a line.
pub(crate) fn call_at(site: &Location) -> Option<(String, String)> {
    let text = read(site.file())?;
    let lines: Vec<&str> = text.lines().skip(site.line().checked_sub(1)? as usize).collect();
    let indent = &lines.first()?[..lines[0].len() - lines[0].trim_start().len()];
    let first = lines[0][offset_of(lines[0], site.column())?..].to_owned();
    let rest = lines[1..].iter().map(|line| line.strip_prefix(indent).unwrap_or(line));
    let call = rest.fold(first, |call, line| call + "\n" + line);
    let (function, after) = call.split_once('(')?;
    Some((function.to_owned(), after[..closing_parenthesis(after)?].trim().trim_end_matches(',').to_owned()))
}

/// The place of the first `)` in Rust code that closes nothing there.
fn closing_parenthesis(code: &str) -> Option<usize> {
    let call = format!("({code}");
    Some(tokens(&call).into_iter().skip(1).find(|token| token.depth == 0)?.bytes.start - 1)
}

/// As `file:line`, with `/` on every system.
pub(crate) fn place(file: &str, line: u32) -> String {
    format!("{}:{line}", file.replace('\\', "/"))
}

/// The file's name and the line.
pub(crate) fn short(site: &Location) -> String {
    format!("{}:{}", Path::new(site.file()).file_name().unwrap_or_default().display(), site.line())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[rustfmt::skip]
    fn a_call_is_found_after_tabs_and_characters_of_any_width() {
		let (_, site) = ("日本語 👍 é",	Location::caller());
        assert_eq!(call_at(site), Some(("Location::caller".into(), String::new())));
    }

    #[test]
    fn a_calls_arguments_end_at_its_own_parenthesis() {
        let hard = [
            r#""\")", "\\""#,
            r##"r#"")"#, r"\""##,
            r"')', '\'', 'é', f::<'a>(1)",
            "/* ) */ a // )\n",
            "r#type",
        ];
        for arguments in hard {
            assert_eq!(
                closing_parenthesis(&format!("{arguments}).run()")),
                Some(arguments.len()),
                "{arguments}"
            );
        }
        assert_eq!(closing_parenthesis("\"never)"), None);
    }
}
