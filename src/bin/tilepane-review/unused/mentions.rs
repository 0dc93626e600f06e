//! What no run can show: a test that is compiled only on another system, or that returns early here, uses its
//! baseline elsewhere. Its source still has the name.

use std::collections::HashMap;
use std::path::Path;

use tilepane::testing::review::Baseline;

const SYSTEMS: [&str; 8] = ["windows", "macos", "linux", "unix", "wayland", "x11", "aarch64", "arm"];
const NOTES: [&str; 4] = ["readme", "license", "licence", "notice"];

/// Each text is in lower case, with the `file:line` of its first place.
#[derive(Default)]
pub(super) struct Mentions {
    /// What stands between two quotes.
    strings: HashMap<String, String>,
    /// What stands between a quote and a `{`, as in a call of `format!`.
    starts: HashMap<String, String>,
    /// The names of picture and text files, without their folders.
    files: HashMap<String, String>,
}

impl Mentions {
    /// Reads the Rust and Markdown files of a package.
    pub(super) fn under(package: &Path) -> Result<Self, String> {
        let mut mentions = Self::default();
        let failed = |error| format!("the sources in {} cannot be read: {error}", package.display());
        mentions.read_folder(package, "").map_err(failed)?;
        Ok(mentions)
    }

    fn read_folder(&mut self, folder: &Path, prefix: &str) -> std::io::Result<()> {
        let mut entries = folder.read_dir()?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(std::fs::DirEntry::file_name);
        for entry in entries {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            let is_built = path.join("CACHEDIR.TAG").exists() || (prefix.is_empty() && name == "target");
            if entry.file_type()?.is_dir() && !name.starts_with('.') && !is_built {
                self.read_folder(&path, &format!("{prefix}{name}/"))?;
            } else if path.is_file() && (name.ends_with(".rs") || name.ends_with(".md")) {
                let text = String::from_utf8_lossy(&std::fs::read(&path)?).to_lowercase();
                for (line, number) in text.lines().zip(1..) {
                    self.read_line(line, || format!("{prefix}{name}:{number}"));
                }
            }
        }
        Ok(())
    }

    /// It takes what lies between strings for a string too, which can only keep more.
    fn read_line(&mut self, line: &str, place: impl Fn() -> String) {
        for text in line.split('"').skip(1) {
            match text.split_once('{') {
                Some((start, _)) => self.starts.entry(start.to_owned()).or_insert_with(&place),
                None => self.strings.entry(text.to_owned()).or_insert_with(&place),
            };
        }
        let words = line.split(['"', '/', '(', ')', '`', '<', '>']);
        for file in words.filter(|word| word.ends_with(".png") || word.ends_with(".txt")) {
            self.files.entry(file.to_owned()).or_insert_with(&place);
        }
    }

    /// Why a baseline that the run did not use may be needed, given those that it did.
    pub(super) fn doubt(&self, baseline: &Baseline, used: &[&Baseline]) -> Option<String> {
        let name = baseline.name().to_lowercase();
        let file = baseline.path().file_name()?.to_string_lossy().to_lowercase();
        let stem = if file.ends_with(".txt") { name.strip_suffix(".txt").unwrap_or(&name) } else { &name };
        // A start that the run has used belongs to a test that ran, and that no longer takes this picture. A text
        // says nothing of the pictures that share its name.
        let used = used.iter().filter(|it| it.path().extension() == baseline.path().extension());
        let used: Vec<_> = used.map(|it| it.name().to_lowercase()).collect();
        let is_new = |start: &str| !used.iter().any(|name| name.starts_with(start));
        let by_start = stem.char_indices().skip(1).find_map(|(end, next)| {
            let (start, with_next) = (&stem[..end], &stem[..end + next.len_utf8()]);
            let is_part = |_: &_| {
                !next.is_alphanumeric() && is_new(with_next) && !used.iter().any(|name| name == start)
            };
            self.strings.get(start).filter(is_part).or(self.starts.get(start).filter(|_| is_new(start)))
        });
        let has_word = |words: &[&'static str]| {
            let mut own = stem.split(|c: char| !c.is_alphanumeric());
            own.find_map(|word| words.iter().copied().find(|it| *it == word))
        };
        if let Some(place) = self.strings.get(stem).or(self.files.get(&file)).or(by_start) {
            Some(format!("{place} names it"))
        } else if let Some(system) = has_word(&SYSTEMS) {
            Some(format!("it may be for {system}"))
        } else {
            has_word(&NOTES).filter(|_| file.ends_with(".txt")).map(|_| "it may be a note".into())
        }
    }
}
