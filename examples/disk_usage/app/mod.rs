//! The window: its menus, and a scan or what that found.

mod browser;
mod scan;
mod squarify;
mod treemap;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use tilepane::prelude::*;

use browser::Browser;
use scan::{Progress, Summary, Survey, size};
use treemap::{Pick, treemap};

pub(crate) struct DiskUsage {
    folder: PathBuf,
    wants_scan: bool,
    choosing: Task<PathBuf>,
    scan: Task<Result<Survey, String>>,
    progress: Arc<Progress>,
    so_far: Summary,
    found: Option<Result<Browser, String>>,
}

impl DiskUsage {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let (choosing, scan, progress, so_far) = Default::default();
        Self { folder, wants_scan: true, choosing, scan, progress, so_far, found: None }
    }

    pub(crate) fn is_scanning(&self) -> bool {
        self.scan.is_running()
    }

    pub(crate) fn view(&mut self, ui: &mut Ui) {
        self.menus(ui);
        self.follow_work(ui);
        ui.set_window_title(format_args!("{} – Disk usage", self.folder.display()));
        match &mut self.found {
            _ if self.scan.is_running() => self.scanning(ui),
            Some(Ok(browser)) => browser.view(ui),
            Some(Err(reason)) => {
                let reason = reason.clone();
                self.refusal(&reason, ui);
            }
            None => {}
        }
    }

    fn choose_folder(&mut self, ui: &mut Ui) {
        if !self.choosing.is_running() {
            self.choosing = file_dialog("Measure a folder").start_in(&self.folder).open_folder(ui);
        }
    }

    fn follow_work(&mut self, ui: &mut Ui) {
        if let Some(folder) = self.choosing.finished(ui).or(ui.dropped_files().into_iter().next()) {
            (self.folder, self.wants_scan, self.found) = (folder, true, None);
        }
        if std::mem::take(&mut self.wants_scan) {
            self.progress = Arc::default();
            self.so_far = Summary { path: self.folder.clone(), ..Summary::default() };
            let (folder, progress) = (self.folder.clone(), self.progress.clone());
            self.scan = Task::spawn(ui, move |job| scan::scan(&folder, &progress, job));
        }
        if let Some(result) = self.scan.finished(ui) {
            let earlier = self.found.take().and_then(Result::ok);
            let entered = self.progress.watched.load(Relaxed);
            self.found = Some(result.map(|survey| Browser::new(survey, earlier, entered)));
        }
    }

    fn menus(&mut self, ui: &mut Ui) {
        let command = |letter| Mods::COMMAND + Key::Char(letter);
        menu_bar().show(ui, |ui| {
            menu("File").show(ui, |ui| {
                if menu_item("Open folder…").icon(Icon::FolderOpen).shortcut(command('o')).show(ui).clicked()
                {
                    self.choose_folder(ui);
                }
                self.wants_scan |=
                    menu_item("Scan again").icon(Icon::RefreshCw).shortcut(Key::F(5)).show(ui).clicked();
                menu_separator().show(ui);
                if menu_item("Quit").shortcut(command('q')).show(ui).clicked() {
                    ui.close();
                }
            });
            let is_scanning = self.is_scanning();
            let browser = self.found.iter_mut().flatten().find(|_| !is_scanning);
            menu("Go")
                .disabled(browser.is_none())
                .show(ui, |ui| browser.into_iter().for_each(|browser| browser.go_menu(ui)))
        });
    }

    fn scanning(&mut self, ui: &mut Ui) {
        let progress = &self.progress;
        if let Some(summary) = progress.summary.try_lock().ok().and_then(|mut summary| summary.take()) {
            self.so_far = summary;
        }
        let (items, bytes) = (progress.items.load(Relaxed), size(progress.bytes.load(Relaxed)));
        row().padding(8).gap(12).align_items(Align::Center).show(ui, |ui| {
            let parent = self.so_far.parent;
            let up =
                button("").icon(Icon::ArrowUp).tooltip("Up one folder").disabled(parent.is_none()).show(ui);
            if let Some(parent) = parent.filter(|_| up.clicked()) {
                progress.watched.store(parent, Relaxed);
            }
            label(format_args!("Measuring {}", self.so_far.path.display())).ellipsis().grow(1).show(ui);
            label(format_args!("{bytes} in {items} items")).muted().text_wrap(false).shrink(0).show(ui);
            if button("Stop").tooltip("Shows what was found so far").show(ui).clicked()
                | ui.shortcut(Key::Escape)
            {
                progress.stop.store(true, Relaxed);
            }
        });
        progress_bar(0).indeterminate(true).name("Scan").margin_x(8).show(ui);
        if let Some(Pick::Open(folder)) = treemap(ui, &self.so_far, None) {
            progress.watched.store(folder, Relaxed);
        }
    }

    fn refusal(&mut self, reason: &str, ui: &mut Ui) {
        column().grow(1).center().padding(24).gap(12).show(ui, |ui| {
            icon(Icon::FolderX).font_size(40).color(ui.theme().danger).show(ui);
            label(reason).announced().selectable().text_align(TextAlign::Center).show(ui);
            if button("Choose a folder…").primary().show(ui).clicked() {
                self.choose_folder(ui);
            }
        });
    }
}
