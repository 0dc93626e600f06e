//! The snapshot folder. Beside each baseline `NAME.png`, a failure leaves `NAME.new.png` and `NAME.diff.png`.

use std::io::ErrorKind;
use std::panic::Location;
use std::path::{Path, PathBuf};

use image::RgbaImage;

use super::causes::{self, Record, Redraw, Shot, png_file};
use super::claims::{self, Claim};
use super::compare::{Difference, Tolerance, compare};
use super::report::{self, BASELINE, DIFF, NEW};

const LONGEST_PART: usize = 200;

/// Which baselines are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Updates {
    None,
    /// Those that are missing, or whose pixels differ.
    Changed,
    /// Also those whose record is missing or out of date.
    All,
}

pub(super) struct Store {
    pub(super) folder: PathBuf,
    pub(super) updates: Updates,
}

/// A picture that does not match its baseline, and has yet to be [reported](Store::report).
pub(super) struct Mismatch {
    name: String,
    shot: Shot,
    tolerance: Tolerance,
    claim: Claim,
    /// The baseline's file, its pixels and how they differ, or why there is none to compare with.
    baseline: Result<(Vec<u8>, RgbaImage, Difference), String>,
}

fn is_device(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    )
}

/// Refuses a name that could leave the folder, or that some system could not store.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    let forbidden = |c: &char| c.is_control() || r#"\:*?"<>|"#.contains(*c);
    let problem = if let Some(c) = name.chars().find(forbidden) {
        format!("it contains {c:?}, which not every system allows in a file's name")
    } else if name.split('/').any(|part| part.trim_matches(['.', ' ']).is_empty()) {
        "it must stay inside the snapshot folder, so no part of it may be empty, `.` or `..`".into()
    } else if name.split('/').any(is_device) || name.contains("./") || name.contains(" /") {
        "Windows has no files named like `con`, `nul` or `com1`, and no folders that end in a dot or a space"
            .into()
    } else if name.split('/').any(|part| part.len() > LONGEST_PART) {
        format!("it is longer than {LONGEST_PART} bytes")
    } else if [NEW, DIFF].iter().any(|ending| format!("{name}{BASELINE}").to_lowercase().ends_with(ending)) {
        "the endings `.new` and `.diff` are kept for failures".into()
    } else {
        return Ok(());
    };
    Err(format!("this name cannot be used: {problem}"))
}

fn save(png: Result<Vec<u8>, String>, path: &Path) -> Result<(), String> {
    let written = png.and_then(|png| report::write_whole(path, &png).map_err(|error| error.to_string()));
    written.map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// The baseline's file and its pixels, or why there is none to compare with.
fn load(path: &Path) -> Result<(Vec<u8>, RgbaImage), String> {
    let png = std::fs::read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => causes::NO_BASELINE.to_owned(),
        _ => format!("the baseline cannot be read: {error}"),
    })?;
    causes::decode_baseline(&png).map(|picture| (png, picture))
}

impl Store {
    /// `tests/snapshots` in the package being tested.
    pub(super) fn from_environment() -> Result<Self, String> {
        let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
        let value = std::env::var_os("UPDATE_SNAPSHOTS").unwrap_or_default();
        let updates = match value.to_string_lossy().trim().to_ascii_lowercase().as_str() {
            "1" | "true" | "yes" => Updates::Changed,
            "all" => Updates::All,
            "" | "0" | "false" | "no" => Updates::None,
            _ => return Err(format!("UPDATE_SNAPSHOTS must be 1, all or 0, but is {value:?}")),
        };
        Ok(Self { folder: package.join("tests").join("snapshots"), updates })
    }

    fn paths(&self, name: &str) -> [PathBuf; 3] {
        [BASELINE, NEW, DIFF].map(|ending| self.folder.join(format!("{name}{ending}")))
    }

    /// Compares a picture with its baseline, or makes it the baseline. Only a failure or an update asks for its record.
    pub(super) fn check(
        &self,
        name: &str,
        picture: RgbaImage,
        tolerance: Tolerance,
        site: &Location,
        record: impl FnOnce() -> Option<Record>,
    ) -> Result<Option<Mismatch>, String> {
        check_name(name)?;
        if picture.is_empty() {
            return Err(format!(
                "there is nothing to record in {}x{} pixels",
                picture.width(),
                picture.height()
            ));
        }
        let [path, new, diff] = self.paths(name);
        // A test that takes one snapshot twice expects the same picture, even while updating.
        let claim = claims::claim(&path, site)?;
        let updates = if claim == Claim::First { self.updates } else { Updates::None };
        let loaded = load(&path);
        let difference =
            loaded.as_ref().ok().and_then(|(_, baseline)| compare(baseline, &picture, tolerance));
        let shot = |picture| Shot { picture, record: record() };

        let mut mismatch = None;
        let fail = |shot, baseline| {
            mismatch = Some(Mismatch { name: name.to_owned(), shot, tolerance, claim, baseline })
        };
        match (loaded, difference) {
            (Ok(_), None) if updates != Updates::All => {}
            (Ok((png, baseline)), None) => {
                // Within a tolerance, the baseline keeps its own pixels.
                let shot = shot(baseline);
                if !shot.is_recorded_in(&png) {
                    save(shot.to_baseline(), &path)?;
                }
            }
            _ if updates != Updates::None => save(shot(picture).to_baseline(), &path)?,
            (Ok((png, baseline)), Some(difference)) => fail(shot(picture), Ok((png, baseline, difference))),
            (Err(why), _) => fail(shot(picture), Err(why)),
        }

        // Both are tried, so this is not `any`.
        let had_failed = [&new, &diff].map(|stale| std::fs::remove_file(stale).is_ok()) != [false; 2];
        if had_failed && mismatch.is_none() {
            report::write(&self.folder)?;
        }
        Ok(mismatch)
    }

    /// Finds out why a picture differs, leaves the evidence beside its baseline, and returns the failure's message.
    pub(super) fn report(&self, mismatch: Mismatch, redraw: Redraw) -> String {
        let Mismatch { name, shot, tolerance, claim, baseline } = mismatch;
        let [path, new, diff] = self.paths(&name);
        let explained = baseline.map(|(png, picture, Difference { summary, picture: difference })| {
            let explanation = shot.explain((&png, &picture), summary, tolerance, redraw);
            (png, explanation, difference)
        });
        let mut lines = match &explained {
            Ok((_, why, _)) => {
                let remark = Some(why.remark.clone()).filter(|remark| !remark.is_empty());
                [why.summary.clone()].into_iter().chain(why.lines()).chain(remark).collect()
            }
            Err(why) => vec![why.clone()],
        };
        lines.extend([format!("baseline: {}", path.display()), format!("new:      {}", new.display())]);
        let mut keep_evidence = || {
            save(shot.to_new_png(explained.as_ref().ok().map(|(png, why, _)| (&png[..], why))), &new)?;
            if let Ok((.., difference)) = &explained {
                save(png_file::encode(difference, &[], png_file::Packing::Quick), &diff)?;
                lines.push(format!("diff:     {}", diff.display()));
            }
            report::write(&self.folder).map(|report| lines.push(format!("report:   {}", report.display())))
        };
        let unsaved = keep_evidence().err();
        lines.extend(unsaved);
        let advice = claim.advice("picture");
        format!("{}\n{advice}", lines.join("\n  "))
    }
}
