//! The search for unused baselines, with the real cargo.

use tilepane::prelude::*;

use super::package::{Package, Ran, USER, program, wait_for, window};
use super::subject::EDITS;
use super::workspace::Workspace;

/// A package that builds at once. Its test has this program take the snapshots, and goes wrong as `trouble` says.
fn package() -> Package {
    let package = Package::recorded();
    let write = |name: &str, text: &str| package.write(&format!("../../{name}"), text);
    write("Cargo.toml", "[package]\nname = 'user'\nedition = '2024'\n[workspace]");
    let test = format!(
        "#[test]
        fn snapshots() {{
            match &*std::fs::read_to_string(\"trouble\").unwrap_or_default() {{
                \"panic\" => panic!(),
                \"exit\" => std::process::exit(0),
                \"abort\" => std::process::abort(),
                \"silence\" => return,
                _ => {{}}
            }}
            let mut user = std::process::Command::new({:?});
            user.args({USER:?}).env(\"TILEPANE_TRACES\", \"0\").env({EDITS:?}, std::fs::read_to_string(\"edits\").unwrap_or_default());
            assert!(user.output().unwrap().status.success());
        }}
        #[test]
        #[cfg(any())]
        fn on_another_system() {{
            app.snapshot(Snapshot::matrix(\"ribbon\"));
            app.snapshot(format!(\"jump_list/{{page}}\"));
            app.snapshot(Snapshot::matrix(\"file_menu\"));
        }}",
        std::env::current_exe().unwrap()
    );
    write("tests/views.rs", &test);
    let picture = package.files().remove("plan.png").unwrap();
    for name in ["gone.png", "plan.dark@2x.png", "ribbon.dark@1x.png", "jump_list/a.png", "title_macos.png"] {
        package.write(name, &picture);
    }
    // Its name is also that of a text, which is used here.
    package.write("file_menu.dark@1x.png", &picture);
    package.write("old/menu.txt", "Button");
    package.write("README.txt", "Look at each picture.");
    package
}

fn unused(package: &Package, arguments: &[&str]) -> Ran {
    let mut program = program();
    Ran::of(program.arg("unused").args(arguments).current_dir(package.root()).env_remove("CARGO_TARGET_DIR"))
}

fn listed(ran: &Ran) -> Vec<&str> {
    ran.printed.lines().map(|path| path.split_once("tests/snapshots/").unwrap().1).collect()
}

const UNUSED: [&str; 3] = ["gone.png", "old/menu.txt", "plan.dark@2x.png"];

#[test]
fn they_are_listed_after_a_whole_run_and_after_no_other() {
    let package = package();
    let write = |name: &str, text: &str| package.write(&format!("../../{name}"), text);
    let ran = unused(&package, &[]);
    assert_eq!((ran.code, listed(&ran)), (1, UNUSED.to_vec()), "{ran:#?}");
    ran.expect(1, "ribbon.dark@1x.png: no test used it, but tests/views.rs:17 names it");

    let before = package.files();
    let refuses = |arguments: &[&str], reason: &str| {
        let ran = unused(&package, &[&["--remove"], arguments].concat());
        ran.expect(3, reason);
        assert!(ran.printed.is_empty() && before.keys().all(|name| package.file(name).exists()));
    };
    for filter in ["snapshots", "--test=views", "--lib", "--no-run", "--no-default-features", "--"] {
        refuses(&["--", "--locked", filter], &format!("`{filter}` could leave tests out"));
    }
    refuses(&["--folder", "tests/snapshots"], "has no tests to run");
    for (trouble, reason) in [
        ("panic", "the tests failed"),
        ("abort", "were interrupted"),
        ("exit", "ended before its last test"),
        ("silence", "used any of its baselines"),
    ] {
        write("trouble", trouble);
        refuses(&[], reason);
    }
    write("trouble", "");
    write("edits", "padding");
    refuses(&[], "the tests failed");
    write("edits", "");
    write("tests/more.rs", "does not build");
    refuses(&[], "did not build");

    // It notes a baseline as the harness would, and not by its name.
    let uses_one = r#"fn slow() {
        let file = std::path::Path::new("tests/snapshots").join(["go", "ne.p", "ng"].concat()).canonicalize().unwrap();
        let mut log = std::fs::File::options().append(true).open(std::env::var("TILEPANE_SNAPSHOT_LOG").unwrap());
        std::io::Write::write_all(log.as_mut().unwrap(), format!("{file:?}\n").to_lowercase().as_bytes()).unwrap();
    }"#;
    write("tests/more.rs", &format!("#[test] #[ignore] {uses_one}"));
    refuses(&[], "the run ignored 1 test");
    assert_eq!(listed(&unused(&package, &["--include-ignored"])), UNUSED[1..]);

    write("Cargo.toml", "[package]\nname = 'user'\nedition = '2024'\n[features]\nextra = []\n[workspace]");
    std::fs::remove_file(package.root().join("tests/more.rs")).unwrap();
    write("examples/demo.rs", &format!("fn main() {{}} #[test] #[cfg(feature = \"extra\")] {uses_one}"));
    let ran = unused(&package, &["--remove"]);
    assert_eq!((ran.code, listed(&ran)), (0, UNUSED[1..].to_vec()), "{ran:#?}");
    assert!(package.files().keys().eq(before.keys().filter(|name| !UNUSED[1..].contains(&name.as_str()))));
}

#[test]
fn the_window_removes_them_and_puts_them_back() {
    let package = package();
    let (before, mut app) = (package.files(), window(Workspace::around(package.root()).unwrap()));
    app.get("Unused baselines…").click();
    app.get("Run the tests").click();
    wait_for(&mut app, "Remove 3 baselines");
    app.get("Kept: it may be for macos");
    app.get("Remove 3 baselines").click();
    assert_eq!(package.files().len(), before.len() - 3);
    app.press(Key::Char('u'));
    assert!(package.files() == before);
}
