//! Where a test's trace goes: `tilepane-traces/BINARY/TEST.html` in the build folder.

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::io;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::page::{self, Chapter};
use super::panics::{self, Panic};
use crate::identify::source;
use crate::testing::runner;

/// With its hash and its folders, a name stays within the 260 characters that Windows allows a path.
const LONGEST_NAME: usize = 100;

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    // A doctest runs from a temporary folder, but in its package.
    let starts = [std::env::current_exe(), std::env::current_dir()].map(Result::unwrap_or_default);
    let around = starts[0].ancestors().skip(1).map(Path::to_owned);
    let beside = starts[1].ancestors().map(|folder| folder.join("target"));
    let build_folder = around.chain(beside).find(|folder| folder.join("CACHEDIR.TAG").is_file());
    build_folder.unwrap_or_else(std::env::temp_dir).join("tilepane-traces").join(file_name(&runner::binary()))
});

/// The traces that earlier runs left. They are listed once, so that a passing test need not touch the disk.
static STALE: LazyLock<Mutex<HashSet<PathBuf>>> = LazyLock::new(|| {
    Mutex::new(
        std::fs::read_dir(&*FOLDER).into_iter().flatten().flatten().map(|entry| entry.path()).collect(),
    )
});

thread_local! {
    /// The file that this thread last wrote, the number of the last panic then, and the harnesses in it.
    static WRITTEN: RefCell<(PathBuf, usize, Vec<Chapter>)> = RefCell::default();
}

fn test_name(origin: &Location) -> String {
    runner::test().unwrap_or_else(|| source::short(origin))
}

/// A name that every system can store, and that no other test shares, even where case is ignored.
fn file_name(test: &str) -> String {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    let dashed = test.replace("::", "-");
    let safe = dashed.chars().map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' });
    let safe: String = safe.collect();
    // Windows keeps such names as `con` and `com1` for devices.
    let may_be_device = test.len() <= 4;
    if test.split("::").all(|part| part.chars().all(is_plain)) && safe.len() <= LONGEST_NAME && !may_be_device
    {
        return safe;
    }
    let hash = rustc_hash::FxBuildHasher.hash_one(test) as u32;
    format!("{}--{hash:08x}", &safe[..safe.floor_char_boundary(LONGEST_NAME)])
}

fn path_of(test: &str) -> PathBuf {
    FOLDER.join(file_name(test) + ".html")
}

/// Removes what an earlier run of this test left.
pub(super) fn remove_stale(origin: &Location) {
    let mut stale = STALE.lock().unwrap_or_else(PoisonError::into_inner);
    if !stale.is_empty() {
        stale.take(&path_of(&test_name(origin))).into_iter().for_each(|path| _ = std::fs::remove_file(path));
    }
}

/// Writes the test's file with this harness in it, beside those that the same panic has dropped. Also says whether
/// this is the first.
pub(super) fn add(
    origin: &Location,
    chapter: Chapter,
    failure: Option<&Panic>,
) -> io::Result<(PathBuf, bool)> {
    let test = test_name(origin);
    let (path, number) =
        (path_of(&test), failure.map_or_else(|| panics::last().number, |panic| panic.number));
    STALE.lock().unwrap_or_else(PoisonError::into_inner).remove(&path);
    let (last_path, last_number, mut chapters) = WRITTEN.try_with(RefCell::take).unwrap_or_default();
    chapters.retain(|_| (&last_path, last_number) == (&path, number));
    let is_new = chapters.is_empty();
    chapters.retain(|other| other.began != chapter.began);
    chapters.insert(chapters.partition_point(|other| other.began < chapter.began), chapter);
    let html = page::whole(&test, &runner::binary(), &chapters, failure);
    _ = WRITTEN.try_with(|written| written.replace((path.clone(), number, chapters)));
    let written = std::fs::create_dir_all(&*FOLDER).and_then(|()| std::fs::write(&path, html));
    written
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))?;
    Ok((path, is_new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_test_has_a_file_name_of_its_own_that_every_system_can_store() {
        assert_eq!(file_name("login::refuses_a_blank_name"), "login-refuses_a_blank_name");
        let long = "é".repeat(300);
        let odd = [
            "../../x",
            "a/b c",
            "a_b_c",
            "A_b_c",
            "a-b_c",
            "a::b_c",
            "con",
            "<b>?",
            &long,
            &(long.clone() + "x"),
        ];
        let names: HashSet<_> = odd.iter().map(|test| file_name(test).to_lowercase()).collect();
        assert_eq!(names.len(), odd.len());
        for name in names {
            assert!(name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)), "{name}");
            assert!(name.len() <= 110 && name != "con", "{name}");
        }
    }
}
