//! What a user does, as steps that name widgets and print as a test. The monkey and the inspector write them.

mod spot;
mod step;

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
    let body: String =
        body.iter().flat_map(|line| line.lines()).map(|line| format!("    {line}\n")).collect();
    let imports = if paths.len() == 1 { paths.concat() } else { format!("{{{}}}", paths.join(", ")) };
    format!(
        "#[test]\nfn {name}() {{\n    #[allow(unused_imports)]\n    use tilepane::{imports};\n\n{body}}}\n"
    )
}
