//! Walks a folder, and adds up the room that everything in it takes.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use tilepane::Job;

/// An index in [`Survey::entries`].
pub(crate) type EntryId = usize;
pub(crate) const ROOT: EntryId = 0;

pub(crate) struct Entry {
    /// The root's is its whole path.
    pub(crate) name: OsString,
    pub(crate) parent: Option<EntryId>,
    /// The largest first.
    pub(crate) children: Vec<EntryId>,
    pub(crate) is_folder: bool,
    pub(crate) is_unreadable: bool,
    /// These three take in everything inside it.
    pub(crate) bytes: u64,
    pub(crate) items: u64,
    pub(crate) modified: Option<SystemTime>,
}

pub(crate) struct Survey {
    /// Each comes after its parent.
    pub(crate) entries: Vec<Entry>,
    /// What could not be read, and why.
    pub(crate) problems: Vec<(PathBuf, String)>,
    pub(crate) was_stopped: bool,
}

/// What the view and a running scan tell each other.
#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) items: AtomicU64,
    pub(crate) bytes: AtomicU64,
    /// Unlike cancelling the task, this keeps what was found.
    pub(crate) stop: AtomicBool,
}

struct Footprint {
    bytes: u64,
    device: u64,
    /// Present if the file has other names too.
    shared_inode: Option<u64>,
}

#[cfg(unix)]
fn footprint(metadata: &Metadata) -> Footprint {
    use std::os::unix::fs::MetadataExt;
    let shared_inode = (metadata.nlink() > 1 && !metadata.is_dir()).then(|| metadata.ino());
    Footprint { bytes: metadata.blocks() * 512, device: metadata.dev(), shared_inode }
}

#[cfg(not(unix))]
fn footprint(metadata: &Metadata) -> Footprint {
    Footprint { bytes: metadata.len(), device: 0, shared_inode: None }
}

impl Entry {
    /// Its own name, without the root's path.
    pub(crate) fn title(&self) -> impl std::fmt::Display {
        Path::new(&self.name).file_name().unwrap_or(&self.name).display()
    }

    fn new(name: OsString, parent: Option<EntryId>, metadata: &Metadata, bytes: u64) -> Self {
        let (is_folder, modified) = (metadata.is_dir(), metadata.modified().ok());
        Self {
            name,
            parent,
            children: Vec::new(),
            is_folder,
            is_unreadable: false,
            bytes,
            items: 0,
            modified,
        }
    }
}

/// Like `du -x`: links are not followed, other file systems are left out, and hard links count once.
pub(crate) fn scan(root: &Path, progress: &Progress, job: &Job) -> Result<Survey, String> {
    let refusal = |error| format!("Cannot read {}: {error}", root.display());
    fs::read_dir(root).map_err(refusal)?;
    let (path, metadata) =
        (std::path::absolute(root).map_err(refusal)?, fs::metadata(root).map_err(refusal)?);
    let Footprint { bytes, device: home, .. } = footprint(&metadata);
    let entries = vec![Entry::new(path.components().collect::<PathBuf>().into(), None, &metadata, bytes)];
    let mut survey = Survey { entries, problems: Vec::new(), was_stopped: false };
    let (mut pending, mut counted) = (vec![(ROOT, path)], HashSet::new());

    'walk: while let Some((folder, path)) = pending.pop() {
        let listing = fs::read_dir(&path).map_err(|error| survey.report(folder, path.clone(), &error));
        for found in listing.into_iter().flatten() {
            if progress.stop.load(Relaxed) || job.is_cancelled() {
                survey.was_stopped = true;
                break 'walk;
            }
            let Ok(found) = found.map_err(|error| survey.report(folder, path.clone(), &error)) else { break };
            let Ok(metadata) = found.metadata().map_err(|error| survey.report(folder, found.path(), &error))
            else {
                continue;
            };
            let Footprint { bytes, device, shared_inode } = footprint(&metadata);
            let is_mount = metadata.is_dir() && device != home;
            let bytes = if !is_mount && shared_inode.is_none_or(|inode| counted.insert((device, inode))) {
                bytes
            } else {
                0
            };
            if metadata.is_dir() && !is_mount {
                pending.push((survey.entries.len(), found.path()));
            }
            survey.entries.push(Entry::new(found.file_name(), Some(folder), &metadata, bytes));
            progress.items.fetch_add(1, Relaxed);
            progress.bytes.fetch_add(bytes, Relaxed);
            job.wake();
        }
    }
    survey.add_up();
    Ok(survey)
}

impl Survey {
    fn report(&mut self, folder: EntryId, path: PathBuf, error: &std::io::Error) {
        // What was deleted during the scan takes no room.
        if error.kind() != std::io::ErrorKind::NotFound {
            self.entries[folder].is_unreadable = true;
            self.problems.push((path, error.to_string()));
        }
    }

    fn add_up(&mut self) {
        for id in (0..self.entries.len()).rev() {
            let mut children = std::mem::take(&mut self.entries[id].children);
            children.sort_by_key(|&child| {
                (std::cmp::Reverse(self.entries[child].bytes), &self.entries[child].name)
            });
            self.entries[id].children = children;
            let Entry { parent: Some(parent), bytes, items, modified, .. } = self.entries[id] else {
                continue;
            };
            let parent = &mut self.entries[parent];
            parent.children.push(id);
            (parent.bytes, parent.items) = (parent.bytes + bytes, parent.items + items + 1);
            parent.modified = parent.modified.max(modified);
        }
    }

    /// From the root down to the entry.
    pub(crate) fn trail(&self, id: EntryId) -> Vec<EntryId> {
        let mut trail: Vec<_> = std::iter::successors(Some(id), |&id| self.entries[id].parent).collect();
        trail.reverse();
        trail
    }

    pub(crate) fn path(&self, id: EntryId) -> PathBuf {
        self.trail(id).into_iter().map(|id| &self.entries[id].name).collect()
    }

    /// The entry at `path`, or the nearest folder above it.
    pub(crate) fn nearest(&self, path: &Path) -> EntryId {
        let inside = path.strip_prefix(&self.entries[ROOT].name).unwrap_or(Path::new(""));
        let found = inside.iter().try_fold(ROOT, |folder, name| {
            self.entries[folder]
                .children
                .iter()
                .copied()
                .find(|&child| self.entries[child].name == name)
                .ok_or(folder)
        });
        found.unwrap_or_else(|folder| folder)
    }
}
