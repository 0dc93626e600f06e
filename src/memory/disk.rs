//! Files that are replaced whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Error, ErrorKind, Result, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

const UNFINISHED: &str = ".unfinished";
const RANDOM_LETTERS: usize = 6;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The system's place for the files of the program with this name.
pub(crate) fn usual_folder(name: &str) -> Result<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy().map_err(Error::other)?;
    // macOS keeps its folder of preferences for its own format.
    let base = if cfg!(target_os = "macos") { folders.data_dir() } else { folders.config_dir() };
    let name = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    Ok(base.join(if name.trim_matches(['.', ' ']).is_empty() { "_" } else { &name }))
}

/// The file that links lead to, which need not exist. Replacing a link would cut it.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => fs::read(path).map(Some),
        Ok(_) => Err(Error::other("it is not a file")),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// `state.json` with a mark is `state.mark.json`.
fn marked(path: &Path, mark: &str) -> PathBuf {
    let mut ending = OsString::from(mark);
    ending.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
    path.with_extension(ending)
}

/// Copies a file to one like `state.replaced.json`.
pub(super) fn keep_copy(path: &Path) -> Result<()> {
    read(path)?.map_or(Ok(()), |bytes| replace(&marked(path, "replaced"), &bytes))
}

/// Gives a file the first name like `state.unread-1.json` that is free, and returns that.
pub(super) fn set_aside(path: &Path) -> Result<PathBuf> {
    if !path.is_file() {
        return Err(ErrorKind::InvalidInput.into());
    }
    for number in 1_u64.. {
        let aside = marked(path, &format!("unread-{number}"));
        // A rename replaces what is there, so the name is claimed first.
        match File::create_new(&aside).map(drop) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            claim => claim?,
        }
        return fs::rename(path, &aside).inspect_err(|_| _ = fs::remove_file(&aside)).map(|()| aside);
    }
    Err(ErrorKind::AlreadyExists.into())
}

fn unfinished_prefix(path: &Path) -> OsString {
    OsString::from_iter([".".as_ref(), path.file_name().unwrap_or_default(), ".".as_ref()])
}

/// Returns once the bytes are on the disk. A new file, and the folders made for it, are only the user's to read.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let (folder, mut folders) = (folder_of(path), fs::DirBuilder::new());
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(folder)?;
    let (prefix, mut builder) = (unfinished_prefix(path), tempfile::Builder::new());
    builder.prefix(&prefix).rand_bytes(RANDOM_LETTERS).suffix(UNFINISHED);
    let attempt = || {
        // tempfile's message has the random name, and would be news each time.
        let mut file = builder.tempfile_in(folder).map_err(|error| Error::from(error.kind()))?;
        // It tells another instance that this is no leftover. Not every file system has locks.
        let _ = file.as_file().try_lock();
        file.as_file_mut().write_all(bytes)?;
        // Nor has every one permissions.
        let _ = permissions.clone().map(|old| file.as_file().set_permissions(old));
        file.as_file().sync_all()?;
        file.into_temp_path().persist(path).map_err(|refusal| refusal.error)
    };
    // Another instance can take the file for a leftover just before or after the lock.
    attempt().or_else(|error| if error.kind() == ErrorKind::NotFound { attempt() } else { Err(error) })?;
    // This makes the new name last, where a folder can be opened and synced.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Removes what a program left that was killed while it wrote this file.
pub(super) fn remove_leftovers(path: &Path) {
    let prefix = unfinished_prefix(path);
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let rest = name.as_encoded_bytes().strip_prefix(prefix.as_encoded_bytes());
        let letters = rest.and_then(|rest| rest.strip_suffix(UNFINISHED.as_bytes()));
        let is_abandoned = || File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if letters.is_some_and(|letters| letters.len() == RANDOM_LETTERS) && is_abandoned() {
            let _ = fs::remove_file(entry.path());
        }
    }
}
