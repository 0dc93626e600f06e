//! The `history` example, on repositories that the tests make.
#![cfg(unix)]

#[path = "../../examples/history/app/mod.rs"]
mod app;

use std::fs;
use std::path::Path;
use std::process::Command;

use app::History;
use tempfile::TempDir;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};

use crate::support::assert_fresh;

const OLD: &str = "/// Greets someone.\nfn greeting(name: &str, hour: u8) -> String {\n    \
                   let time = if hour < 12 { \"morning\" } else { \"day\" };\n    format!(\"Good {time}, {name}!\")\n}\n";

fn git(folder: &Path, arguments: &[&str]) {
    let mut git = Command::new("git");
    git.current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null").args(arguments);
    for role in ["AUTHOR", "COMMITTER"] {
        let identity =
            [("NAME", "Test author"), ("EMAIL", "test@example.org"), ("DATE", "2026-03-04T10:30:00Z")];
        git.envs(identity.map(|(part, value)| (format!("GIT_{role}_{part}"), value)));
    }
    let output = git.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn commit(folder: &Path, message: &str, files: &[(&str, &[u8])]) {
    files.iter().for_each(|(path, bytes)| fs::write(folder.join(path), bytes).unwrap());
    git(folder, &["add", "--all"]);
    git(folder, &["commit", "--allow-empty", "-m", message]);
}

fn repository() -> TempDir {
    let repository = tempfile::tempdir().unwrap();
    let folder = repository.path();
    git(folder, &["init", "--initial-branch=main"]);
    commit(folder, "Start", &[("greet.rs", OLD.as_bytes()), ("notes.txt", b"caf\xe9\r\nend")]);
    git(folder, &["mv", "notes.txt", "read me é.txt"]);
    commit(folder, "Add a logo, and rename the notes", &[("logo.bin", b"\0\x01")]);
    let new = OLD.replace("\"day\" };", "\"evening\" };\n    let name = name.trim();");
    let new = new.replace("Greets someone", "Greets someone by name");
    commit(folder, "Wish a good evening\n\nNobody says good day any more.", &[("greet.rs", new.as_bytes())]);
    repository
}

fn open(folder: &Path) -> Harness<'static, History> {
    Harness::new(History::new(folder.into()), History::view).size(1100, 480)
}

fn copy_changes(app: &mut Harness<History>) -> String {
    app.get("Changes").click();
    app.press(Mods::COMMAND + Key::Char('a'));
    app.get("Edit").click();
    app.get("Copy").click();
    app.clipboard().unwrap()
}

#[test]
fn the_newest_commit_shows_with_a_diff_that_copies_as_code() {
    let repository = repository();
    let mut app = open(repository.path());
    app.snapshot(
        Snapshot::new("history").themes([("light", Theme::light()), ("dark", Theme::dark())]).scales([1.25]),
    );
    let copied = copy_changes(&mut app);
    assert!(
        copied.starts_with("@@ -1,5 +1,6 @@\n/// Greets someone.\n/// Greets someone by name.\nfn "),
        "{copied}"
    );
    assert_fresh(&mut app);

    let (title, body) = (
        app.get(named("Wish a good evening").role(Role::Heading)).rect(),
        app.get("Nobody says good day any more.").rect(),
    );
    app.move_pointer(title.min.x, title.center().y);
    app.pointer_down();
    app.move_pointer(body.max.x, body.center().y);
    app.pointer_up();
    app.press(Mods::COMMAND + Key::Char('c'));
    let copied = app.clipboard().unwrap();
    assert!(
        copied.starts_with("Wish a good evening\nTest author")
            && copied.ends_with("\nNobody says good day any more.")
    );
}

#[test]
fn filtering_finds_commits_with_renames_binary_files_and_other_encodings() {
    let repository = repository();
    let mut app = open(repository.path());
    let choose = |app: &mut Harness<History>, filter: &str| {
        app.get("Filter by subject, author or hash").click();
        app.press(Mods::COMMAND + Key::Char('a'));
        app.type_text(filter);
        app.press(Key::Tab);
        app.press(Key::Home);
    };
    choose(&mut app, "LOGO");
    assert!(app.find("A binary file").is_some());
    app.get("read me é.txt").click();
    assert!(app.find("notes.txt → read me é.txt").is_some() && app.find("No line changed").is_some());

    choose(&mut app, "start");
    app.get("notes.txt +2").click();
    assert_eq!(copy_changes(&mut app), "@@ -0,0 +1,2 @@\ncaf\u{fffd}\nend\n\\ No newline at end of file");
}

#[test]
fn a_merge_a_link_and_an_empty_commit_show_and_no_configured_program_runs() {
    let repository = repository();
    let folder = repository.path();
    git(folder, &["switch", "--create", "side", "HEAD~"]);
    fs::remove_file(folder.join("logo.bin")).unwrap();
    std::os::unix::fs::symlink("elsewhere", folder.join("logo.bin")).unwrap();
    commit(folder, "Link the logo", &[("z.txt", b"last\n")]);
    git(folder, &["switch", "main"]);
    git(folder, &["merge", "side", "-m", "Merge"]);
    fs::write(folder.join(".git/info/attributes"), "* diff=trap").unwrap();
    for key in ["diff.external", "diff.trap.textconv", "core.fsmonitor"] {
        git(folder, &["config", key, "touch ran"]);
    }
    let mut app = open(folder);
    app.get("z.txt +1").click();
    assert_eq!(copy_changes(&mut app), "@@ -0,0 +1 @@\nlast");
    assert!(!folder.join("ran").exists());

    git(folder, &["config", "--unset", "core.fsmonitor"]);
    commit(folder, "Nothing", &[]);
    app.press(Key::F(5));
    assert!(app.find("No file changed").is_some());
}

#[test]
fn odd_line_ends_and_a_change_of_mode_keep_each_file_with_its_lines() {
    let repository = repository();
    let folder = repository.path();
    let odd = "a\rb\r\r\nc\u{c}d\u{2028}e\ndiff --git a/x b/x\n\n";
    git(folder, &["config", "diff.suppressBlankEmpty", "true"]);
    fs::set_permissions(folder.join("greet.rs"), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    commit(folder, "Odd", &[("empty", b""), ("odd.txt", odd.as_bytes()), ("z.txt", b"last\n")]);
    let mut app = open(folder);
    app.get("odd.txt +4").click();
    assert!(copy_changes(&mut app).ends_with("e\ndiff --git a/x b/x\n"));
    app.get("z.txt +1").click();
    assert_eq!(copy_changes(&mut app), "@@ -0,0 +1 @@\nlast");
}

#[test]
fn a_folder_that_is_no_repository_says_so() {
    let folder = tempfile::tempdir().unwrap();
    assert!(open(&folder.path().join("missing")).dump().contains("Git says: cannot change to"));
}

#[test]
fn an_audit_finds_nothing() {
    let repository = repository();
    for theme in [Theme::light(), Theme::dark()] {
        assert_eq!(open(repository.path()).theme(theme).audit(), []);
    }
}
