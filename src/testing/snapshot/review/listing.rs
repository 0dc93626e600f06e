//! Finds the failures and the baselines in a folder.

use std::collections::HashMap;
use std::num::NonZero;

use super::super::report::{BASELINE, DIFF, NEW};
use super::super::text::{NEW_TEXT, TEXT};
use super::failure::Failure;
use super::files::ReviewError;
use super::folder::Folder;
use super::usage::Baseline;

/// Each holds two pictures of any size.
const MOST_THREADS: usize = 4;

impl Folder {
    /// The snapshots that have a `NAME.new.png` or a `NAME.new.txt`, in the order of their names.
    ///
    /// # Errors
    /// If the folder or one of those files cannot be read. A corrupt file is a [`problem`](Failure::problem) instead.
    pub fn failures(&self) -> Result<Vec<Failure>, ReviewError> {
        self.failures_since(&[])
    }

    /// Like [`failures`](Self::failures), but takes those from `known` whose files have kept their lengths and times.
    ///
    /// # Errors
    /// As for [`failures`](Self::failures).
    pub fn failures_since(&self, known: &[Failure]) -> Result<Vec<Failure>, ReviewError> {
        let known: HashMap<_, _> = known.iter().map(|failure| (failure.new_path(), failure)).collect();
        let read = |file: &String| match known.get(&*self.file(file)).filter(|it| it.looks_unchanged()) {
            Some(&failure) => Ok(Some(failure.clone())),
            None => Failure::read(self, file),
        };
        let mut files = self.file_names()?;
        files.retain(|name| name.ends_with(NEW) || name.ends_with(NEW_TEXT));
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        std::thread::scope(|scope| {
            let shares = files.chunks(files.len().div_ceil(threads).max(1));
            let threads: Vec<_> =
                shares.map(|share| scope.spawn(|| share.iter().map(read).collect::<Vec<_>>())).collect();
            let joined =
                threads.into_iter().map(|it| it.join().unwrap_or_else(|p| std::panic::resume_unwind(p)));
            joined.flatten().filter_map(Result::transpose).collect()
        })
    }

    /// Its pictures and texts that are not a failure's.
    ///
    /// # Errors
    /// If the folder or one of those files cannot be read.
    pub fn baselines(&self) -> Result<Vec<Baseline>, ReviewError> {
        let is_baseline = |file: &String| {
            let ends_with = |ending: &&str| file.ends_with(ending);
            [BASELINE, TEXT].iter().any(ends_with) && ![NEW, DIFF, NEW_TEXT].iter().any(ends_with)
        };
        self.file_names()?.into_iter().filter(is_baseline).map(|file| Baseline::read(self, &file)).collect()
    }
}
