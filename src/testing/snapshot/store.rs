//! The snapshot folder. Beside each baseline `NAME.png`, a failure leaves `NAME.new.png` and `NAME.diff.png`.

use std::io::{Cursor, ErrorKind};
use std::panic::Location;
use std::path::{Path, PathBuf};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageFormat, RgbaImage};

use super::claims::{self, Claim};
use super::compare::{Tolerance, compare};
use super::report::{self, BASELINE, DIFF, NEW};

const LONGEST_PART: usize = 200;

pub(super) struct Store {
    folder: PathBuf,
    updates: bool,
}

fn is_device(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    )
}

/// Refuses a name that could leave the folder, or that some system could not store.
fn check_name(name: &str) -> Result<(), String> {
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

fn save(picture: &RgbaImage, path: &Path) -> Result<(), String> {
    let write = || -> Result<(), Box<dyn std::error::Error>> {
        let mut png = Vec::new();
        picture.write_with_encoder(PngEncoder::new_with_quality(
            &mut png,
            CompressionType::Best,
            FilterType::NoFilter,
        ))?;
        Ok(report::write_whole(path, &png)?)
    };
    write().map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// The baseline, or why there is none to compare with.
fn load(path: &Path) -> Result<RgbaImage, String> {
    let bytes = std::fs::read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => "there is no baseline yet".to_owned(),
        _ => format!("the baseline cannot be read: {error}"),
    })?;
    let decoded = image::ImageReader::with_format(Cursor::new(&bytes), ImageFormat::Png).decode();
    decoded.map(|picture| picture.into_rgba8()).map_err(|error| {
        match bytes.starts_with(b"version https://git-lfs") {
            true => "the baseline is a Git LFS pointer, not a picture. Run `git lfs pull`".into(),
            false => format!(
                "the baseline is corrupt, or not a PNG file ({error}). Restore it from version control"
            ),
        }
    })
}

impl Store {
    /// `tests/snapshots` in the package being tested.
    pub(super) fn from_environment() -> Result<Self, String> {
        let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
        let value = std::env::var_os("UPDATE_SNAPSHOTS").unwrap_or_default();
        let updates = match value.to_string_lossy().trim().to_ascii_lowercase().as_str() {
            "1" | "true" | "yes" => true,
            "" | "0" | "false" | "no" => false,
            _ => return Err(format!("UPDATE_SNAPSHOTS must be 1 or 0, but is {value:?}")),
        };
        Ok(Self { folder: package.join("tests").join("snapshots"), updates })
    }

    /// Compares a picture with its baseline, or makes it the baseline.
    pub(super) fn check(
        &self,
        name: &str,
        picture: &RgbaImage,
        tolerance: Tolerance,
        site: &Location,
    ) -> Result<(), String> {
        check_name(name)?;
        if picture.is_empty() {
            return Err(format!(
                "there is nothing to record in {}x{} pixels",
                picture.width(),
                picture.height()
            ));
        }
        let [baseline, new, diff] =
            [BASELINE, NEW, DIFF].map(|ending| self.folder.join(format!("{name}{ending}")));
        // A test that takes one snapshot twice expects the same picture, even while updating.
        let claim = claims::claim(&baseline, site)?;
        let updates = claim == Claim::First && self.updates;
        let mismatch = match load(&baseline) {
            Ok(expected) => compare(&expected, picture, tolerance)
                .map(|difference| (difference.summary, Some(difference.picture))),
            Err(why) => Some((why, None)),
        };
        if mismatch.is_some() && updates {
            save(picture, &baseline)?;
        }

        // Both are tried, so this is not `any`.
        let had_failed = [&new, &diff].map(|stale| std::fs::remove_file(stale).is_ok()) != [false; 2];
        let Some((why, difference)) = mismatch.filter(|_| !updates) else {
            return if had_failed { report::write(&self.folder).map(drop) } else { Ok(()) };
        };
        let mut message = format!("{why}\n  baseline: {}\n  new:      {}", baseline.display(), new.display());
        let keep_evidence = |message: &mut String| {
            save(picture, &new)?;
            if let Some(difference) = difference {
                save(&difference, &diff)?;
                *message += &format!("\n  diff:     {}", diff.display());
            }
            report::write(&self.folder)
                .map(|report| *message += &format!("\n  report:   {}", report.display()))
        };
        let unsaved =
            keep_evidence(&mut message).err().map(|error| format!("\n  {error}")).unwrap_or_default();
        let advice = match claim {
            Claim::First => "To accept the new picture, run the test again with UPDATE_SNAPSHOTS=1.".into(),
            Claim::Again(first) => {
                format!("This test already took this snapshot, at {first}. Give each picture its own name.")
            }
        };
        Err(format!("{message}{unsaved}\n{advice}"))
    }
}
