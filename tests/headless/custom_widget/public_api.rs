//! The built-in widgets use only what a user of the `tilepane` crate can see and name.

use std::path::{Path, PathBuf};

/// Every Rust file under a folder of the repository, with its code apart from comment lines.
fn sources(path: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| sources(entry.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return Vec::new();
    }
    let text = std::fs::read_to_string(&path).unwrap();
    let code =
        text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    vec![(path, code)]
}

/// The paths in `code` that follow `start`, with their braces expanded.
fn paths_after(start: &str, code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for rest in code.split(start).skip(1) {
        // The length of the path at each open brace.
        let (mut path, mut open) = (String::new(), Vec::new());
        for character in rest.chars() {
            match (character, open.last()) {
                ('a'..='z' | 'A'..='Z' | '0'..='9' | '_' | ':' | '*', _) => path.push(character),
                ('{', _) if path.ends_with("::") => open.push(path.len()),
                (',' | '}', Some(&length)) => {
                    paths.extend((path.len() > length).then(|| path.clone()));
                    open.pop_if(|_| character == '}');
                    let Some(&length) = open.last() else { break };
                    path.truncate(length);
                }
                (_, Some(_)) => {}
                (_, None) => {
                    paths.push(path);
                    break;
                }
            }
        }
    }
    paths
}

/// The paths into core that `code` uses and `tilepane` does not re-export.
fn unnameable(code: &str) -> Vec<String> {
    let exported = paths_after("pub use tilepane_core", &sources("src/lib.rs")[0].1);
    let covers = |export: &String, path: &str| {
        let export = export.trim_end_matches("::*");
        path.strip_prefix(export).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
    };
    let mut paths = paths_after("tilepane_core", code);
    paths.retain(|path| !exported.iter().any(|export| covers(export, path)));
    paths
}

#[test]
fn the_check_finds_what_is_not_exported() {
    let code = "use tilepane_core::{Ui, tree::{NodeId, Tree}, glam::Vec2,\n HostAccess};
                use tilepane_core as all;
                fn f() { tilepane_core::Element::new(); tilepane_core::figures::text; tilepane_core::run_view(); }";
    assert_eq!(unnameable(code), ["::tree::Tree", "::HostAccess", "", "::run_view"]);
}

#[test]
fn widgets_name_only_what_tilepane_exports() {
    let widgets = sources("widgets/src");
    assert!(widgets.iter().any(|(_, code)| code.contains("tilepane_core::")));
    for (file, code) in widgets {
        assert_eq!(unnameable(&code), [""; 0], "{} uses what users cannot name", file.display());
    }
}

#[test]
fn nothing_is_hidden_from_the_reference() {
    for (file, code) in ["core/src", "widgets/src", "src"].into_iter().flat_map(sources) {
        assert!(!code.contains("doc(hidden)"), "{} has a hidden item", file.display());
    }
}
