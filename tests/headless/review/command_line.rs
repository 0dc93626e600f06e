//! What the program does with no display.

use super::package::{ACCENTED, EVERY_EDIT, Package, Ran, program};

/// Each group's id and title, and the names in it.
fn groups(package: &Package) -> Vec<(String, String, Vec<String>)> {
    let group = |block: &str| {
        let (id, title) = block.lines().next()?.split_once("  ")?;
        let names =
            block.lines().filter_map(|line| line.strip_prefix("    ")).filter(|it| !it.starts_with(' '));
        Some((id.into(), title.into(), names.map(String::from).collect()))
    };
    package.review(&["list"]).printed.split("\n\n").filter_map(group).collect()
}

#[test]
fn one_theme_token_is_one_group_which_is_accepted_by_its_id() {
    let package = Package::failed();
    let listed = package.review(&["list"]);
    listed.expect(1, "7 failed snapshots in 4 groups.");
    listed.expect(1, "tests/headless/review/subject.rs:");
    let (id, title, names) = groups(&package).remove(0);
    assert!(title.contains("accent") && names == ACCENTED, "{listed:?}");

    package.review(&["accept", "--group", &id]).expect(0, "Accepted account/sign_in");
    assert_eq!(package.pending(), ["export_button", "file_menu", "welcome"]);
    let files = package.files();
    assert_eq!(
        files.keys().filter(|name| name.contains(".diff.")).collect::<Vec<_>>(),
        ["export_button.diff.png"]
    );
    let report = String::from_utf8_lossy(&files["report.html"]);
    assert!(report.contains("export_button") && !report.contains("sign_in"));
    assert!(package.passes("accent"));
}

#[test]
fn accepting_everything_writes_what_updating_would_and_rejecting_leaves_the_baselines() {
    let (accepted, updated, rejected) = (Package::failed(), Package::failed(), Package::failed());
    accepted.review(&["accept", "--all"]).expect(0, "Accepted file_menu.txt");
    updated.update(EVERY_EDIT);
    assert!(accepted.files() == updated.files(), "{:?}", accepted.files().keys());
    accepted.review(&["list"]).expect(0, "No snapshot has failed.");

    rejected.review(&["reject", "--all"]).expect(0, "Rejected welcome");
    assert!(rejected.files() == Package::recorded().files(), "{:?}", rejected.files().keys());
}

#[test]
fn snapshots_are_chosen_by_name_or_path_and_one_wrong_word_changes_nothing() {
    let package = Package::failed();
    let before = package.files();
    package.review(&["accept", "plan", "plam"]).expect(2, "no failed snapshot is named \"plam\"");
    package.review(&["reject", "plan", "--group", "1"]).expect(2, "no group has the id 1");
    package.review(&["accept"]).expect(2, "required");
    package.review(&["accept", "--all", "plan"]).expect(2, "cannot be used with");
    assert!(package.files() == before);

    let path = package.file("sound.new.png");
    package
        .review(&["reject", "plan", "plan", path.to_str().unwrap(), "file_menu.txt"])
        .expect(0, "Rejected sound");
    assert_eq!(
        package.review(&["list", "--names"]).printed,
        "account/sign_in\nexport_button\nupload\nwelcome\n"
    );
}

#[test]
fn a_groups_id_does_not_outlive_its_pictures() {
    let package = Package::failed();
    let (id, ..) = groups(&package).into_iter().find(|(.., names)| names == &["welcome"]).unwrap();
    package.write("welcome.new.png", &package.files()["plan.png"]);
    package.review(&["accept", "--group", &id]).expect(2, "run `list` again");
    assert!(!package.file("welcome.png").exists());
}

#[test]
fn a_corrupt_baseline_can_be_replaced_but_a_corrupt_picture_is_never_accepted() {
    let package = Package::failed();
    let before = package.files();
    package.write("plan.png", "version https://git-lfs.github.com/spec/v1\n");
    package.write("sound.new.png", &before["sound.new.png"][..300]);
    package.review(&["list"]).expect(1, "git lfs pull");
    package.review(&["accept", "--all"]).expect(2, "sound was not accepted");
    assert_eq!(package.pending(), ["sound"]);
    assert!(package.files()["sound.png"] == before["sound.png"]);
    assert!(image::open(package.file("plan.png")).is_ok());
    package.review(&["reject", "sound"]).expect(0, "Rejected sound");
}

#[test]
fn a_missing_folder_or_package_is_an_error_that_says_what_to_do() {
    let package = Package::empty();
    package.review(&["list"]).expect(2, "is not a folder");
    Ran::of(program().arg("list").current_dir(package.root())).expect(2, "--folder");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_points_to_the_command_line() {
    Package::failed().review(&[]).expect(2, "`tilepane-review list` needs no window");
}

#[test]
#[cfg(unix)]
fn it_finds_the_folders_of_the_workspace_or_of_the_member_that_it_is_run_in() {
    let package = Package::empty();
    let write = |name: &str, text: &str| package.write(&format!("../../{name}"), text);
    write("Cargo.toml", "[workspace]\nmembers = ['editor', 'viewer']\nresolver = '3'");
    for name in ["editor", "viewer"] {
        write(&format!("{name}/Cargo.toml"), &format!("[package]\nname = '{name}'\nedition = '2024'"));
        write(&format!("{name}/src/lib.rs"), "");
        write(&format!("{name}/tests/snapshots/menu.new.txt"), name);
    }
    let run =
        |place: &str, words: &[&str]| Ran::of(program().args(words).current_dir(package.root().join(place)));
    assert_eq!(run("", &["list", "--names"]).printed, "editor:menu.txt\nviewer:menu.txt\n");
    assert_eq!(run("viewer/src", &["list", "--names"]).printed, "menu.txt\n");
    run("", &["accept", "menu.txt"]).expect(2, "several failed snapshots are named");
    run("", &["accept", "viewer:menu.txt"]).expect(0, "Accepted viewer:menu.txt");
    assert_eq!(run("", &["list", "--names"]).printed, "editor:menu.txt\n");

    write("Cargo.toml", "[workspace");
    run("", &["list"]).expect(2, "cargo cannot read the package");
}
