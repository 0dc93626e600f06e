//! Walks a folder, and adds up the room that everything in it takes.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime};

use bytesize::ByteSize;
use tilepane::Job;

/// An index in [`Survey::entries`].
pub(crate) type EntryId = usize;
pub(crate) const ROOT: EntryId = 0;
/// A summary names at most this many entries.
const MOST_SHARES: usize = 400;
/// How often a running scan sums up the folder that is watched.
const SUMMARY_PERIOD: Duration = Duration::from_millis(200);

pub(crate) fn size(bytes: u64) -> impl std::fmt::Display {
    ByteSize(bytes).display().si()
}

pub(crate) struct Entry {
    /// The root's is its whole path.
    pub(crate) name: OsString,
    pub(crate) parent: Option<EntryId>,
    /// The largest first, once the scan has ended.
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

pub(crate) struct Share {
    pub(crate) id: EntryId,
    pub(crate) title: String,
    pub(crate) bytes: u64,
    pub(crate) is_folder: bool,
}

/// What takes the room in one folder. It is small, however much is in that.
#[derive(Default)]
pub(crate) struct Summary {
    pub(crate) path: PathBuf,
    pub(crate) parent: Option<EntryId>,
    /// The largest first.
    pub(crate) largest: Vec<Share>,
    /// These two take in the entries that are not among the largest.
    pub(crate) count: usize,
    pub(crate) bytes: u64,
}

impl Summary {
    /// The number and the size of the entries after the first few.
    pub(crate) fn beyond(&self, first: usize) -> (usize, u64) {
        (self.count - first, self.bytes - self.largest[..first].iter().map(|share| share.bytes).sum::<u64>())
    }
}

/// What the view and a running scan tell each other.
#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) items: AtomicU64,
    pub(crate) bytes: AtomicU64,
    /// Unlike cancelling the task, this keeps what was found.
    pub(crate) stop: AtomicBool,
    /// The folder that the view shows meanwhile, and the latest news of it.
    pub(crate) watched: AtomicUsize,
    pub(crate) summary: Mutex<Option<Summary>>,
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
    let mut summed_up = (ROOT, Instant::now());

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
            survey.add(Entry::new(found.file_name(), Some(folder), &metadata, bytes));
            let watched = progress.watched.load(Relaxed);
            if (watched != summed_up.0 || summed_up.1.elapsed() > SUMMARY_PERIOD)
                && let Ok(mut summary) = progress.summary.try_lock()
            {
                *summary = Some(survey.summary(watched));
                summed_up = (watched, Instant::now());
            }
            progress.items.fetch_add(1, Relaxed);
            progress.bytes.fetch_add(bytes, Relaxed);
            job.wake();
        }
    }
    survey.sort();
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

    /// Counts it in every folder above it at once, so that the sizes so far can be shown.
    fn add(&mut self, entry: Entry) {
        let (id, mut above) = (self.entries.len(), entry.parent);
        above.inspect(|&parent| self.entries[parent].children.push(id));
        while let Some(folder) = above.map(|id| &mut self.entries[id]) {
            (folder.bytes, folder.items) = (folder.bytes + entry.bytes, folder.items + 1);
            (folder.modified, above) = (folder.modified.max(entry.modified), folder.parent);
        }
        self.entries.push(entry);
    }

    pub(crate) fn summary(&self, folder: EntryId) -> Summary {
        let Entry { parent, ref children, .. } = self.entries[folder];
        let mut ranked: Vec<_> = children
            .iter()
            .enumerate()
            .map(|(place, &id)| (Reverse(self.entries[id].bytes), place))
            .collect();
        let bytes = ranked.iter().map(|(bytes, _)| bytes.0).sum();
        if ranked.len() > MOST_SHARES {
            ranked.select_nth_unstable(MOST_SHARES);
            ranked.truncate(MOST_SHARES);
        }
        ranked.sort_unstable();
        let share = |(Reverse(bytes), place): (_, usize)| {
            let (id, entry) = (children[place], &self.entries[children[place]]);
            Share { id, title: entry.title().to_string(), bytes, is_folder: entry.is_folder }
        };
        let largest = ranked.into_iter().map(share).collect();
        Summary { path: self.path(folder), parent, largest, count: children.len(), bytes }
    }

    fn sort(&mut self) {
        for id in 0..self.entries.len() {
            let mut children = std::mem::take(&mut self.entries[id].children);
            children.sort_by_key(|&child| (Reverse(self.entries[child].bytes), &self.entries[child].name));
            self.entries[id].children = children;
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
