//! What a user does, as steps that name widgets and print as a test. The monkey and the inspector write them.

mod spot;
mod step;

use crate::identify::tokens::{reindent, words};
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

/// The `use` for the steps' code, but for what the set-up brings in. A glob would hide a program's own `App`.
pub(crate) fn imports(steps: &str, set_up: &[String]) -> Option<String> {
    let steps = words(steps);
    let is_used = |name: &str| steps.windows(2).any(|pair| pair[1] == name && !matches!(pair[0], "." | "::"));
    let is_there = |name: &str| set_up.iter().any(|it| it.starts_with("use ") && words(it).contains(&name));
    let is_needed =
        |path: &&str| path.rsplit("::").next().is_some_and(|name| is_used(name) && !is_there(name));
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
