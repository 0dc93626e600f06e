//! The manual's links lead somewhere, and its code is compiled and run.

use std::fs;
use std::path::{Path, PathBuf};

fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.replace("\r\n", "\n")
}

fn pages() -> Vec<PathBuf> {
    let folders = [".", "docs", "benches/race", "tests/browser"];
    let files = folders
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// What is outside the code blocks.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

fn rust_blocks(page: &str) -> Vec<&str> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|(language, _)| language.starts_with("rust")).map(|(_, code)| code).collect()
}

fn has_heading(page: &str, anchor: &str) -> bool {
    prose(page).lines().filter(|line| line.starts_with('#')).any(|line| {
        let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).eq(anchor.chars())
    })
}

#[test]
fn relative_links_and_their_anchors_resolve() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = prose(&read(&page));
        let links = text.split("](").skip(1).chain(text.split("src=\"").skip(1));
        for link in links.filter_map(|rest| rest.split([')', '"']).next()).filter(|l| !l.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            if !target.exists() || !(anchor.is_empty() || has_heading(&read(&target), anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    let library = read("src/lib.rs");
    for page in pages().iter().filter(|page| !rust_blocks(&read(page)).is_empty()) {
        let path = page.strip_prefix(".").unwrap_or(page).display().to_string().replace('\\', "/");
        assert!(library.contains(&format!("include_str!(\"../{path}\")")), "add {path} to `Manual`");
    }
}

/// A `#[test]` in a doctest does not run, so these listings are also examples, whose tests do.
#[test]
fn the_listings_with_tests_equal_their_examples() {
    let code = |path| read(path).split_once("\n\n").expect("a comment comes first").1.to_owned();
    assert_eq!(rust_blocks(&read("README.md"))[0], code("examples/counter.rs"));

    let tutorial = read("docs/tutorial.md");
    let [.., program, tests] = rust_blocks(&tutorial)[..] else { panic!("the tutorial has no listing") };
    assert_eq!(format!("{program}\n{tests}"), code("examples/tutorial.rs"));
}
