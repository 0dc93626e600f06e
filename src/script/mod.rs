//! What a user does, as steps that name widgets and print as a test. The monkey and the inspector write them.

mod spot;
mod step;

use std::ops::Range;

use crate::identify::tokens::{Token, reindent, tokens};
pub(crate) use spot::Spot;
pub(crate) use step::{Step, mods_code};

/// What a test's steps may name.
const IMPORTS: [&str; 13] = [
    "InputEvent",
    "Key",
    "Mods",
    "Monitor",
    "PointerButton",
    "Role",
    "WindowFrame",
    "WindowPlacement",
    "ms",
    "testing::Harness",
    "testing::named",
    "testing::role",
    "widgets::Locale",
];

/// Each of those in the code: its bytes, and its path. A method is not one, nor is what has a path already.
fn names_in(code: &str) -> Vec<(Range<usize>, &'static str)> {
    let known = |pair: &[Token]| {
        let is_free = !matches!(&code[pair[0].bytes.clone()], "." | "::");
        let name = Some(&code[pair[1].bytes.clone()]).filter(|_| is_free);
        Some((pair[1].bytes.clone(), IMPORTS.into_iter().find(|path| path.rsplit("::").next() == name)?))
    };
    tokens(code).windows(2).filter_map(known).collect()
}

/// Gives the whole path to each name in a step that is `taken`, and so may be the program's own.
pub(crate) fn qualify(step: &mut String, taken: &[&str]) {
    for (bytes, path) in names_in(step).into_iter().rev() {
        if taken.contains(&&step[bytes.clone()]) {
            step.replace_range(bytes, &format!("tilepane::{path}"));
        }
    }
}

/// The `use` for the steps' code. A glob would hide a program's own `App`.
pub(crate) fn imports(steps: &str) -> Option<String> {
    let names = names_in(steps);
    let is_needed = |path: &&str| names.iter().any(|(_, used)| used == path);
    match &IMPORTS.into_iter().filter(is_needed).collect::<Vec<_>>()[..] {
        [] => None,
        [path] => Some(format!("use tilepane::{path};\n")),
        paths => Some(format!("use tilepane::{{{}}};\n", paths.join(", "))),
    }
}

/// A `#[test]` of these lines.
pub(crate) fn test_of(name: &str, lines: Vec<String>) -> String {
    format!("#[test]\n{}\n", block(&format!("fn {name}() "), &lines))
}

/// The lines in braces after `head`.
pub(crate) fn block(head: &str, lines: &[String]) -> String {
    format!("{head}{{\n    {}\n}}", reindent(&lines.join("\n"), "", "    "))
}
