//! The snapshot folders under review, and the packages that they belong to.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tilepane::testing::review::{Failure, Folder, ReviewError, Undo};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Accept,
    Reject,
}

impl Verdict {
    pub(crate) fn carry_out(self, failure: &Failure) -> Result<Undo, ReviewError> {
        match self {
            Self::Accept => failure.accept(),
            Self::Reject => failure.reject(),
        }
    }

    pub(crate) fn participle(self) -> &'static str {
        match self {
            Self::Accept => "accepted",
            Self::Reject => "rejected",
        }
    }
}

#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) folder: Folder,
    /// What `cargo metadata` says of its package. A folder from the command line has none.
    pub(crate) package: Option<Value>,
}

impl Member {
    pub(crate) fn manifest(&self) -> Option<&Path> {
        self.package.as_ref()?["manifest_path"].as_str().map(Path::new)
    }
}

#[derive(Clone)]
pub(crate) struct Workspace {
    pub(crate) members: Vec<Member>,
    /// Whether a snapshot's name needs its package's before it.
    has_several_folders: bool,
}

pub(crate) fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Workspace {
    fn new(members: Vec<Member>) -> Self {
        let has_several_folders = members.iter().filter(|member| member.folder.path().is_dir()).count() > 1;
        Self { members, has_several_folders }
    }

    /// The package of the nearest manifest, and the members of its workspace that lie below it.
    pub(crate) fn around(start: &Path) -> Result<Self, String> {
        const ADVICE: &str = "Run this in a package, or name a snapshot folder with --folder";
        let root = start
            .ancestors()
            .find(|folder| folder.join("Cargo.toml").is_file())
            .ok_or_else(|| format!("there is no Cargo.toml in {} or above it. {ADVICE}", start.display()))?;
        let output = cargo()
            .args(["metadata", "--no-deps", "--format-version", "1"])
            .current_dir(root)
            .output()
            .map_err(|error| format!("cannot run cargo: {error}. {ADVICE}"))?;
        let metadata: Value = serde_json::from_slice(&output.stdout).map_err(|_| {
            format!("cargo cannot read the package:\n{}", String::from_utf8_lossy(&output.stderr).trim())
        })?;
        let root = real(root);
        let is_workspace =
            metadata["workspace_root"].as_str().is_some_and(|path| real(path.as_ref()) == root);
        let member = |package: &Value| {
            let home = Path::new(package["manifest_path"].as_str()?).parent()?;
            (is_workspace || real(home).starts_with(&root)).then_some(Member {
                name: package["name"].as_str()?.to_owned(),
                folder: Folder::of_package(home),
                package: Some(package.clone()),
            })
        };
        Ok(Self::new(metadata["packages"].as_array().into_iter().flatten().filter_map(member).collect()))
    }

    pub(crate) fn of_folders(paths: &[PathBuf]) -> Result<Self, String> {
        let mut members = Vec::<Member>::new();
        for path in paths {
            if !path.is_dir() {
                return Err(format!("{} is not a folder", path.display()));
            }
            if !members.iter().any(|member| real(member.folder.path()) == real(path)) {
                members.push(Member {
                    name: path.display().to_string(),
                    folder: Folder::new(path),
                    package: None,
                });
            }
        }
        Ok(Self::new(members))
    }

    /// The failures of every folder. Those of `known` whose files are as they were are not read again.
    pub(crate) fn failures(&self, known: &[Failure]) -> Result<Vec<Failure>, String> {
        let found = self.members.iter().map(|member| member.folder.failures_since(known));
        Ok(found.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?.concat())
    }

    /// As `form.dark@1x`, or `editor:form.dark@1x` among several packages.
    pub(crate) fn name_of(&self, failure: &Failure) -> String {
        match self.members.iter().find(|member| member.folder == *failure.folder()) {
            Some(member) if self.has_several_folders => format!("{}:{}", member.name, failure.name()),
            _ => failure.name().to_owned(),
        }
    }

    /// The failures that `word` is the name of, with or without the package, or else a file of.
    pub(crate) fn find<'a>(&self, failures: &'a [Failure], word: &str) -> Vec<&'a Failure> {
        let has_name = |failure: &&Failure| failure.name() == word || self.name_of(failure) == word;
        let named: Vec<_> = failures.iter().filter(has_name).collect();
        match Path::new(word).canonicalize() {
            Ok(file) if named.is_empty() => {
                let has_file = |failure: &&Failure| {
                    let files = [failure.new_path(), failure.baseline_path()];
                    files.iter().any(|path| path.file_name() == file.file_name() && real(path) == file)
                };
                failures.iter().filter(has_file).collect()
            }
            _ => named,
        }
    }

    pub(crate) fn update_reports(&self) -> Result<(), String> {
        let updated: Vec<_> = self.members.iter().map(|member| member.folder.update_report()).collect();
        updated.into_iter().collect::<Result<(), _>>().map_err(|error| error.to_string())
    }
}
