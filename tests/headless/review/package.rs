//! A user's package in a temporary folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use image::RgbaImage;
use tempfile::TempDir;
use tilepane::testing::Harness;

use super::app::Review;
use super::subject::EDITS;
use super::workspace::Workspace;

type Files = BTreeMap<String, Vec<u8>>;

pub(super) const EVERY_EDIT: &str = "accent padding text new";
/// Those that the accent shows in.
pub(super) const ACCENTED: [&str; 4] = ["account/sign_in", "plan", "sound", "upload"];
pub(super) const USER: [&str; 3] = ["--ignored", "--exact", "review::subject::user"];

/// The snapshot folder when the baselines have been recorded, and after a run with every edit.
static RUNS: LazyLock<[Files; 2]> = LazyLock::new(|| {
    let package = Package::empty();
    package.update("");
    let recorded = package.files();
    assert!(!package.passes(EVERY_EDIT));
    [recorded, package.files()]
});

pub(super) struct Package(TempDir);

impl Package {
    pub(super) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(super) fn recorded() -> Self {
        Self::with(&RUNS[0])
    }

    /// Seven snapshots have failed, for four causes.
    pub(super) fn failed() -> Self {
        Self::with(&RUNS[1])
    }

    fn with(files: &Files) -> Self {
        let package = Self::empty();
        files.iter().for_each(|(name, bytes)| package.write(name, bytes));
        package
    }

    pub(super) fn root(&self) -> &Path {
        self.0.path()
    }

    /// A file of the snapshot folder.
    pub(super) fn file(&self, name: &str) -> PathBuf {
        self.root().join("tests").join("snapshots").join(name)
    }

    /// In one step, as a test does.
    pub(super) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let (path, draft) = (self.file(name), self.root().join("draft"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&draft, bytes).unwrap();
        std::fs::rename(draft, path).unwrap();
    }

    pub(super) fn write_picture(&self, name: &str, picture: &RgbaImage) {
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        self.write(name, png.into_inner());
    }

    pub(super) fn files(&self) -> Files {
        let (mut files, mut folders) = (Files::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            for entry in self.file(&folder).read_dir().unwrap().map(Result::unwrap) {
                let name = format!("{folder}{}", entry.file_name().display());
                match entry.path().is_dir() {
                    true => folders.push(name + "/"),
                    false => _ = files.insert(name, std::fs::read(entry.path()).unwrap()),
                }
            }
        }
        files
    }

    /// The names of the snapshots that have a new picture or text.
    pub(super) fn pending(&self) -> Vec<String> {
        let name = |file: String| Some(file.split_once(".new.")?.0.to_owned());
        self.files().into_keys().filter_map(name).collect()
    }

    fn user(&self, edits: &str) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(USER)
            .env_clear()
            .envs(std::env::var_os("WGPU_BACKEND").map(|api| ("WGPU_BACKEND", api)));
        command.env("CARGO_MANIFEST_DIR", self.root()).env(EDITS, edits).env("TILEPANE_TRACES", "0");
        command
    }

    pub(super) fn update(&self, edits: &str) {
        let output = self.user(edits).env("UPDATE_SNAPSHOTS", "1").output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    pub(super) fn passes(&self, edits: &str) -> bool {
        self.user(edits).output().unwrap().status.success()
    }

    pub(super) fn open(&self) -> Harness<'static, Review> {
        window(Workspace::of_folders(&[self.file("")]).unwrap())
    }

    /// Runs the program on the snapshot folder.
    pub(super) fn review(&self, arguments: &[&str]) -> Ran {
        Ran::of(program().arg("--folder").arg(self.file("")).args(arguments))
    }
}

pub(super) fn window(workspace: Workspace) -> Harness<'static, Review> {
    Harness::new(Review::new(workspace), Review::view).size(1100, 700)
}

/// Waits for the window to hear from the folder.
#[track_caller]
pub(super) fn wait_for(app: &mut Harness<Review>, text: &str) {
    let start = std::time::Instant::now();
    while app.find(text).is_none() {
        assert!(start.elapsed().as_secs() < 30, "no {text:?} in\n{}", app.dump());
        let mut is_first = true;
        app.wait_until(|_| !std::mem::take(&mut is_first));
    }
}

pub(super) fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilepane-review"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

#[derive(Debug)]
pub(super) struct Ran {
    pub(super) code: i32,
    pub(super) printed: String,
    pub(super) errors: String,
}

impl Ran {
    pub(super) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), printed, errors }
    }

    #[track_caller]
    pub(super) fn expect(&self, code: i32, phrase: &str) {
        assert!(
            self.code == code && (self.printed.contains(phrase) || self.errors.contains(phrase)),
            "{self:#?}"
        );
    }
}
