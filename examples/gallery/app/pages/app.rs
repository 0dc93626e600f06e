use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use tilepane::{Embedded, nested};

use super::super::parts::{AMBER, card, cards, well};
use super::super::prelude::*;

const SEARCHED: u32 = 5_000_000;

#[derive(Default)]
pub(super) struct Desktop {
    note: String,
    note_open: bool,
    note_icon: Option<Image>,
    ask_first: bool,
    asking: bool,
    title: String,
    spinning: bool,
    hidden_until: Duration,
    dropped: Vec<PathBuf>,
    choosing_files: Task<Vec<PathBuf>>,
    choosing_one: Task<PathBuf>,
    chosen: Vec<PathBuf>,
    counting: Task<usize>,
    reached: Arc<AtomicU32>,
    primes: Option<usize>,
}

impl Desktop {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        cards().show(ui, |ui| {
            card(ui, "A second window", "Both edit the same string.", |ui| self.second_window(ui));
            card(ui, "This window", "The view can change it at any time.", |ui| self.this_window(ui));
            card(ui, "File dialogs", "The system's own. Frames go on meanwhile.", |ui| self.file_dialogs(ui));
            card(ui, "Dropped files", "Several arrive as one event.", |ui| self.drop_zone(ui));
            card(ui, "Background work", "A thread wakes the view with its result.", |ui| {
                self.count_primes(ui)
            });
            card(ui, "Light or dark", "A program with no theme of its own follows this.", system_setting);
            card(ui, "A UI inside a UI", "It has its own tree, focus, theme and state.", nested_ui);
        });
    }

    fn second_window(&mut self, ui: &mut Ui) {
        text_input(&mut self.note).name(tr("Note")).hint(tr("Write a note")).show(ui);
        let open = buttons().gap(16).show_with(ui, |ui| {
            let open = button("Open in a window").icon(Icon::AppWindow).show(ui).clicked();
            checkbox(&mut self.ask_first, "Ask before it closes").show(ui);
            open
        });
        self.note_open |= open;
        if self.note_open {
            let picture = self.note_icon.get_or_insert_with(|| Image::from_fn(32, 32, |_, _| AMBER));
            let note = window("Note").size(360, 240).min_size(320, 160).icon(picture).raise(open);
            self.note_open = !note.show(ui, |ui| self.note_window(ui)).dismissed();
        }
    }

    fn note_window(&mut self, ui: &mut Ui) {
        if ui.close_requested() && self.ask_first {
            ui.keep_open();
            self.asking = true;
        }
        column().grow(1).padding(16).gap(12).show(ui, |ui| {
            text_area(&mut self.note).name(tr("Note")).hint(tr("Write a note")).grow(1).show(ui);
            if self.asking {
                buttons().show(ui, |ui| {
                    label("Close the note?").grow(1).show(ui);
                    self.asking = !button("Keep open").show(ui).clicked();
                    if button("Close").primary().show(ui).clicked() {
                        self.asking = false;
                        ui.close();
                    }
                });
            }
        });
    }

    fn this_window(&mut self, ui: &mut Ui) {
        if text_input(&mut self.title).name(tr("Title")).hint(tr("Give it another title")).show(ui).changed()
        {
            ui.set_window_title(if self.title.is_empty() { "tilepane gallery" } else { &self.title });
        }
        buttons().show(ui, |ui| {
            let mut fullscreen = ui.is_fullscreen();
            switch(&mut fullscreen, "Full screen").margin_end(12).show(ui);
            ui.set_fullscreen(fullscreen);
            switch(&mut self.spinning, "Spin").show(ui);
            let spinner = icon(Icon::LoaderCircle).keyframe(1, |s| s.rotate(360));
            spinner.when(self.spinning, |spinner| spinner.looping(ms(1200))).show(ui)
        });
        if button("Hide for two seconds").icon(Icon::EyeOff).align_self(Align::Start).show(ui).clicked() {
            self.hidden_until = ui.now() + ms(2000);
            ui.wake_after(ms(2000));
        }
        ui.set_window_visible(ui.now() >= self.hidden_until);
    }

    fn file_dialogs(&mut self, ui: &mut Ui) {
        buttons().disabled(self.choosing_files.is_running() || self.choosing_one.is_running()).show(
            ui,
            |ui| {
                if button("Pictures…").icon(Icon::Images).show(ui).clicked() {
                    self.choosing_files =
                        file_dialog("Open").filter(tr("Pictures"), ["png", "jpg"]).open_files(ui);
                }
                if button("Folder…").icon(Icon::FolderOpen).show(ui).clicked() {
                    self.choosing_one = file_dialog("Open folder").open_folder(ui);
                }
                if button("Save…").icon(Icon::Save).show(ui).clicked() {
                    self.choosing_one = file_dialog("Save as").file_name("note.txt").save_file(ui);
                }
            },
        );
        if let Some(paths) = self.choosing_files.finished(ui) {
            self.chosen = paths;
        }
        if let Some(path) = self.choosing_one.finished(ui) {
            self.chosen = vec![path];
        }
        well(&ui.theme())
            .grow(1)
            .center()
            .show(ui, |ui| names(ui, &self.chosen, "Nothing is read or written."));
    }

    fn drop_zone(&mut self, ui: &mut Ui) {
        let (theme, hovered, dropped) = (ui.theme(), ui.hovered_files().len(), ui.dropped_files());
        if !dropped.is_empty() {
            self.dropped = dropped;
        }
        let zone = well(&theme).grow(1).min_height(90).center().gap(6);
        zone.when(hovered > 0, |zone| zone.background(theme.chosen).color(theme.accent)).show(ui, |ui| {
            icon(Icon::FileDown).font_size(20).show(ui);
            match hovered {
                0 => names(ui, &self.dropped, "Drop files anywhere in the window."),
                count => label(format_args!("Let go to drop {count}")).show(ui),
            }
        });
    }

    fn count_primes(&mut self, ui: &mut Ui) {
        if let Some(primes) = self.counting.finished(ui) {
            self.primes = Some(primes);
        }
        buttons().gap(12).show(ui, |ui| {
            let running = self.counting.is_running();
            if button(if running { "Cancel" } else { "Count primes" }).show(ui).clicked() {
                self.reached = Arc::default();
                self.counting = if running { Task::default() } else { search(ui, self.reached.clone()) };
            }
            let searched = self.reached.load(Ordering::Relaxed) as f32 / SEARCHED as f32;
            match self.primes {
                _ if running => progress_bar(searched).name(tr("Searched")).grow(1).show(ui),
                Some(primes) => label(format_args!("{primes} below five million")).show(ui),
                None => label("Those below five million").muted().show(ui),
            }
        });
    }
}

fn search(ui: &mut Ui, reached: Arc<AtomicU32>) -> Task<usize> {
    Task::spawn(ui, move |job| {
        let numbers = (2..SEARCHED).take_while(|_| !job.is_cancelled()).inspect(|&number| {
            reached.store(number, Ordering::Relaxed);
            job.wake();
        });
        numbers.filter(|&number| (2..=number.isqrt()).all(|divisor| number % divisor != 0)).count()
    })
}

fn system_setting(ui: &mut Ui) {
    let (theme, symbol, text) = match ui.prefers_dark() {
        true => (Theme::dark(), Icon::Moon, "The system is set to dark."),
        false => (Theme::light(), Icon::Sun, "The system is set to light."),
    };
    let edge = theme.border;
    themed(theme).padding_x(12).padding_y(5).radius(8).border(1, edge).show(ui, |ui| {
        buttons().show(ui, |ui| {
            icon(symbol).show(ui);
            label(text).show(ui)
        })
    });
}

fn buttons() -> Element {
    row().gap(8).align_items(Align::Center).wrap()
}

/// The files' names on one line, or a hint if there are none.
fn names(ui: &mut Ui, paths: &[PathBuf], hint: &str) -> Response {
    let names: Vec<_> =
        paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
    let text = if names.is_empty() { label(hint).muted() } else { label(names.join(", ")) };
    text.max_width(percent(100)).ellipsis().show(ui)
}

fn nested_ui(ui: &mut Ui) {
    let mut inner = ui.state_or(|| {
        let guest = Embedded::new((String::new(), true), |(name, is_dark), ui| {
            ui.set_theme(if *is_dark { Theme::dark() } else { Theme::light() });
            column().grow(1).padding(16).gap(12).justify_content(Justify::Center).show(ui, |ui| {
                text_input(name).name(tr("Guest")).hint(tr("Tab comes in, and goes out again")).show(ui);
                switch(is_dark, "Dark in here").tooltip(tr("The page keeps its own theme")).show(ui)
            });
        });
        guest.opaque().font(rwml_fonts::noto_sans_arabic_subset()).expect("it is a font")
    });
    nested(&mut inner)
        .name(tr("Nested UI"))
        .grow(1)
        .min_height(140)
        .radius(8)
        .border(1, ui.theme().border)
        .show(ui);
}
