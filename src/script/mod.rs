//! What a user does, as steps that name widgets and print as a test. The monkey and the inspector write them.

mod spot;
mod step;

use crate::identify::tokens::reindent;
pub(crate) use spot::Spot;
pub(crate) use step::Step;

/// What a test's lines may name, with the path that brings it in.
const IMPORTS: [(&str, &str); 5] = [
    ("Harness::", "testing::Harness"),
    ("role(Role::", "testing::role"),
    ("PointerButton::", "PointerButton"),
    ("InputEvent::", "InputEvent"),
    ("Action::", "Action"),
];

/// A `#[test]` that imports the names of tilepane that it uses, makes `app` from `harness` and then runs `lines`.
pub(crate) fn test(name: &str, harness: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body: Vec<String> = [format!("let mut app = {harness};")].into_iter().chain(lines).collect();
    // A method of the same name needs no import, and nor does what has its path already.
    let names =
        |line: &String, word: &str| line.match_indices(word).any(|(at, _)| !line[..at].ends_with(['.', ':']));
    let used = IMPORTS.iter().filter(|(word, _)| body.iter().any(|line| names(line, word)));
    let mut paths: Vec<&str> = used.map(|(_, path)| *path).chain(["prelude::*"]).collect();
    paths.sort_unstable();
    let imports = if paths.len() == 1 { paths.concat() } else { format!("{{{}}}", paths.join(", ")) };
    test_of(name, [vec![format!("#[allow(unused_imports)]\nuse tilepane::{imports};\n")], body].concat())
}

/// A `#[test]` of just these lines.
pub(crate) fn test_of(name: &str, lines: Vec<String>) -> String {
    format!("#[test]\n{}\n", block(&format!("fn {name}() "), &lines))
}

/// The lines in braces after `head`.
pub(crate) fn block(head: &str, lines: &[String]) -> String {
    format!("{head}{{\n    {}\n}}", reindent(&lines.join("\n"), "", "    "))
}
