//! Dropped files and file dialogs.

use std::path::PathBuf;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::FileDialogKind;

use crate::support::panic_message;

const NONE: [&str; 0] = [];

fn drop_zone(drops: &mut Vec<Vec<PathBuf>>, ui: &mut Ui) {
    label(format_args!("{} drops", drops.len())).show(ui);
    memo(()).show(ui, |ui| {
        label(format_args!("{} above", ui.hovered_files().len())).show(ui);
        drops.extend(Some(ui.dropped_files()).filter(|paths| !paths.is_empty()));
    });
}

#[test]
fn files_hover_and_leave_and_several_drop_as_one_event() {
    let mut app = Harness::new(Vec::new(), drop_zone);
    app.hover_files(["a.txt", "b.txt"]);
    app.get("2 above");
    app.hover_files(NONE);
    app.get("0 above");
    app.hover_files(["a.txt", "b.txt"]);
    app.drop_files(["a.txt", "b.txt"]);
    app.get("0 above");
    app.get("1 drops");
    assert_eq!(*app.state(), [["a.txt", "b.txt"].map(PathBuf::from)]);
    assert!(app.is_asleep());
}

#[test]
fn a_drop_reaches_only_its_window_and_never_waits_for_a_listener() {
    let mut app = Harness::new((false, Vec::new(), Vec::new()), |(listening, main, other), ui| {
        if *listening {
            drop_zone(main, ui);
        }
        window("Other").show(ui, |ui| drop_zone(other, ui));
    });
    app.drop_files(["unheard"]);
    assert_eq!(app.stats().view_runs, 0);
    app.state_mut().0 = true;
    app.switch_to("Other");
    app.drop_files(["heard"]);
    assert_eq!((app.state().1.len(), app.state().2.len()), (0, 1));
}

#[test]
fn a_drop_reaches_only_the_tab_that_shows() {
    let mut app = Harness::new((0, [Vec::new(), Vec::new()]), |(chosen, drops), ui| {
        for (index, drops) in drops.iter_mut().enumerate() {
            tab_panel(index == *chosen).show(ui, |ui| drop_zone(drops, ui));
        }
    });
    app.state_mut().0 = 1;
    app.drop_files(["a.txt"]);
    assert_eq!(app.state().1.each_ref().map(Vec::len), [0, 1]);
}

#[derive(Default)]
struct Document {
    saving: Task<PathBuf>,
    saved_as: Option<PathBuf>,
}

fn save_before_close(document: &mut Document, ui: &mut Ui) {
    if ui.close_requested() {
        ui.keep_open();
        let dialog = file_dialog("Save").filter("Text", ["txt", ".md", "*.rs"]).start_in("/notes");
        document.saving = dialog.file_name("a.txt").save_file(ui);
    }
    if let Some(path) = document.saving.finished(ui) {
        document.saved_as = Some(path);
        ui.close();
    }
}

#[test]
fn cancelling_the_save_keeps_the_window_and_answering_closes_it() {
    let mut app = Harness::new(Document::default(), save_before_close);
    assert!(app.file_dialog().is_none());
    app.request_close();
    let dialog = app.file_dialog().unwrap();
    assert_eq!((dialog.kind, &*dialog.title), (FileDialogKind::SaveFile, "Save"));
    assert_eq!(dialog.filters, [("Text".into(), vec!["txt".into(), "md".into(), "rs".into()])]);
    assert_eq!((&dialog.folder, dialog.file_name.as_deref()), (&Some("/notes".into()), Some("a.txt")));
    assert!(app.is_asleep());
    app.cancel_file_dialog();
    assert!(!app.is_closed() && !app.state().saving.is_running() && app.file_dialog().is_none());

    // The second request replaces the first task.
    app.request_close();
    app.request_close();
    app.choose_files(["/notes/b.txt"]);
    assert_eq!(app.state().saved_as, Some("/notes/b.txt".into()));
    assert!(app.is_closed());
    assert!(panic_message(|| app.cancel_file_dialog()).contains("no file dialog is open"));
}

#[test]
fn a_dialog_outlives_the_window_that_opened_it() {
    let mut app = Harness::new((true, Task::default(), Vec::new()), |(open, task, chosen), ui| {
        if *open {
            window("Welcome").show(ui, |ui| {
                if button("Open").show(ui).clicked() {
                    (*task, *open) = (file_dialog("Open").open_files(ui), false);
                }
            });
        }
        chosen.extend(task.finished(ui));
    });
    app.switch_to("Welcome");
    app.get("Open").click();
    assert_eq!(app.file_dialog().unwrap().kind, FileDialogKind::OpenFiles);
    app.choose_files(["a", "b"]);
    assert_eq!(app.state().2, [["a", "b"].map(PathBuf::from)]);
}

#[test]
fn a_dialog_that_cannot_be_shown_is_told_apart_from_a_cancelled_one_by_the_user_and_the_program() {
    const REASON: &str = "Cannot show the file dialog: there is no portal";
    let mut app = Harness::new(Document::default(), save_before_close);
    app.request_close();
    app.cancel_file_dialog();
    assert!(app.state().saving.failure().is_none() && app.find(REASON).is_none());

    app.request_close();
    app.fail_file_dialog("there is no portal");
    app.get(REASON);
    assert!(!app.is_closed() && !app.state().saving.is_running());
    app.advance(ms(60_000));
    assert_eq!(app.state().saving.failure(), Some(REASON));

    app.request_close();
    assert_eq!(app.state().saving.failure(), None);
    app.choose_files(["/notes/b.txt"]);
    assert!(app.is_closed() && app.state().saving.failure().is_none());
}

#[test]
fn a_widget_of_ones_own_can_ask_for_files() {
    use std::sync::mpsc::{Sender, channel};
    use tilepane::{FileReply, FileRequest};

    struct Reply(Sender<Result<Vec<PathBuf>, String>>);
    impl FileReply for Reply {
        fn is_wanted(&self) -> bool {
            true
        }

        fn send(self: Box<Self>, answer: Result<Vec<PathBuf>, String>) {
            self.0.send(answer).unwrap();
        }
    }
    let (sender, answers) = channel();
    let mut app = Harness::new((), |(), ui| {
        if button("Attach").show(ui).clicked() {
            let (kind, title, reply) =
                (FileDialogKind::OpenFiles, "Files".into(), Box::new(Reply(sender.clone())));
            ui.request_files(FileRequest {
                kind,
                title,
                filters: vec![],
                folder: None,
                file_name: None,
                reply,
            });
        }
    });
    app.get("Attach").click();
    assert_eq!(app.file_dialog().unwrap().title, "Files");
    app.choose_files(["a.txt"]);
    app.get("Attach").click();
    app.fail_file_dialog("no portal");
    assert_eq!(answers.try_iter().collect::<Vec<_>>(), [Ok(vec!["a.txt".into()]), Err("no portal".into())]);
}
