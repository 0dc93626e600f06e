//! Reads the folders in the background, at the start and whenever their files change.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tilepane::prelude::*;
use tilepane::testing::review::Failure;

use super::super::workspace::Workspace;

#[derive(Default)]
pub(super) struct Watch {
    watcher: Option<notify::Result<RecommendedWatcher>>,
    has_warned: bool,
    /// Whether nothing has happened since the last reading began.
    is_current: Arc<AtomicBool>,
    reading: Task<Result<Vec<Failure>, String>>,
    /// Those to read again, whatever the times of their files say.
    suspects: HashSet<Failure>,
    pub(super) has_read: bool,
    pub(super) error: Option<String>,
}

impl Watch {
    /// Drops a reading that is under way, since it may have seen the files as they were.
    pub(super) fn read_again(&mut self, suspects: impl IntoIterator<Item = Failure>) {
        self.suspects.extend(suspects);
        self.reading.cancel();
        self.is_current.store(false, Ordering::Relaxed);
    }

    /// The failures, when they have just been read.
    pub(super) fn poll(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        known: &[Failure],
    ) -> Option<Vec<Failure>> {
        if let Some(read) = self.reading.finished(ui) {
            self.suspects.clear();
            let error = read.as_ref().err().cloned();
            if let Some(error) = error.as_ref().filter(|_| error != self.error && !known.is_empty()) {
                toast(error).danger().show(ui);
            }
            (self.has_read, self.error) = (true, error);
            return read.ok();
        }
        if !self.reading.is_running() && !self.is_current.swap(true, Ordering::Relaxed) {
            if let Err(error) = self.watch(ui, workspace)
                && !std::mem::replace(&mut self.has_warned, true)
            {
                toast(format_args!("New failures will show only after F5: {error}")).warning().show(ui);
            }
            let known: Vec<_> = known.iter().filter(|it| !self.suspects.contains(it)).cloned().collect();
            let workspace = workspace.clone();
            self.reading = Task::spawn(ui, move |_| workspace.failures(&known)).awaited(ui);
        }
        None
    }

    /// It is done before each reading, since a folder may have been replaced. One that is not there yet
    /// is waited for in the nearest that is.
    fn watch(&mut self, ui: &mut Ui, workspace: &Workspace) -> Result<(), String> {
        let (is_current, waker) = (self.is_current.clone(), ui.waker());
        let on_change = move |_| {
            if is_current.swap(false, Ordering::Relaxed) {
                waker.wake();
            }
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = self.watcher.get_or_insert_with(|| RecommendedWatcher::new(on_change, config));
        let watcher = watcher.as_mut().map_err(|error| error.to_string())?;
        for folder in workspace.members.iter().map(|member| member.folder.path()) {
            let Some(nearest) = folder.ancestors().find(|path| path.is_dir()) else { continue };
            let mode = if nearest == folder { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            watcher.watch(nearest, mode).map_err(|error| error.to_string())?;
        }
        Ok(())
    }
}
