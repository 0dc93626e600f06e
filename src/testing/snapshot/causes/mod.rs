//! Says why a snapshot failed.
//!
//! A baseline carries a [`Record`] of the boxes in it. A failure compares that with today's, and the new picture
//! carries the result, so the two files are all that a report or a review needs.

mod blame;
mod capture;
mod cause;
mod content;
mod diagnosis;
mod evidence;
mod explanation;
mod grouping;
mod pairing;
mod pixels;
pub(super) mod png_file;
mod properties;
mod record;
mod tokens;
mod undoing;

use image::RgbaImage;

use super::compare::{Tolerance, compare};
pub(super) use capture::area;
pub use cause::Cause;
pub(crate) use explanation::Explanation;
pub(crate) use grouping::group;
use png_file::Packing;
pub(super) use record::Record;
pub(super) use undoing::Redraw;

/// The keywords of the two texts in a PNG file.
const RECORD: &str = "tilepane record";
const CAUSES: &str = "tilepane causes";

pub(super) const NO_BASELINE: &str = "there is no baseline yet";

/// A picture, with its record if it shows one frame.
pub(super) struct Shot {
    pub(super) picture: RgbaImage,
    pub(super) record: Option<Record>,
}

impl Shot {
    fn texts(&self) -> Vec<(&'static str, String)> {
        self.record.iter().map(|record| (RECORD, record.write())).collect()
    }

    pub(super) fn to_baseline(&self) -> Result<Vec<u8>, String> {
        png_file::encode(&self.picture, &self.texts(), Packing::Small)
    }

    /// The file that a failure leaves, with why it differs from a baseline.
    pub(super) fn to_new_png(&self, explained: Option<(&[u8], &Explanation)>) -> Result<Vec<u8>, String> {
        let causes = explained.map(|(baseline, why)| (CAUSES, why.write(&content::checksum(baseline))));
        png_file::encode(&self.picture, &[self.texts(), Vec::from_iter(causes)].concat(), Packing::Small)
    }

    /// Whether a baseline has this shot's record, if there is one.
    pub(super) fn is_recorded_in(&self, baseline_png: &[u8]) -> bool {
        self.record.as_ref().is_none_or(|record| Some(record.write()) == png_file::text(baseline_png, RECORD))
    }

    /// Why this differs from a baseline, given as its file and its pixels.
    pub(super) fn explain(
        &self,
        (baseline_png, baseline): (&[u8], &RgbaImage),
        summary: String,
        tolerance: Tolerance,
        redraw: Redraw,
    ) -> Explanation {
        let diagnose = |record| {
            diagnosis::diagnose(
                [baseline, &self.picture],
                (record_in(baseline_png), record),
                tolerance,
                redraw,
            )
        };
        Explanation { summary, ..self.record.as_ref().map(diagnose).unwrap_or_default() }
    }
}

fn record_in(png: &[u8]) -> Result<Record, String> {
    Record::read(&png_file::text(png, RECORD).ok_or("has no record of its widgets")?)
}

/// The pixels of a baseline, or why it has none.
pub(super) fn decode_baseline(png: &[u8]) -> Result<RgbaImage, String> {
    png_file::decode(png).map_err(|error| match png.starts_with(b"version https://git-lfs") {
        true => "the baseline is a Git LFS pointer, not a picture. Run `git lfs pull`".into(),
        false => {
            format!("the baseline is corrupt, or not a PNG file ({error}). Restore it from version control")
        }
    })
}

pub(super) fn decode_new(png: &[u8]) -> Result<RgbaImage, String> {
    png_file::decode(png).map_err(|error| format!("the new picture is corrupt ({error}). Run its test again"))
}

/// Why a test failed, from its baseline and the new picture that it left.
pub(crate) fn explain(baseline_png: Option<&[u8]>, new_png: &[u8]) -> Explanation {
    let Some(baseline_png) = baseline_png else {
        return Explanation { summary: NO_BASELINE.into(), is_new: true, ..Explanation::default() };
    };
    let carried = png_file::text(new_png, CAUSES);
    // If the baseline has been replaced since, the records are left to go by, and they have no locations.
    let from_records = || {
        let (baseline, exactly) = (decode_baseline(baseline_png)?, Tolerance::default());
        let shot = Shot { picture: decode_new(new_png)?, record: record_in(new_png).ok() };
        let difference = compare(&baseline, &shot.picture, exactly).ok_or("the pictures are the same")?;
        Ok(shot.explain((baseline_png, &baseline), difference.summary, exactly, &mut |_, _| None))
    };
    carried.and_then(|text| Explanation::read(&text, &content::checksum(baseline_png))).unwrap_or_else(|| {
        from_records().unwrap_or_else(|summary| Explanation { summary, ..Explanation::default() })
    })
}

/// The baseline that accepting a new picture makes. It has the bytes that `UPDATE_SNAPSHOTS=1` writes.
pub(crate) fn as_baseline(new_png: &[u8]) -> Vec<u8> {
    png_file::without_text(new_png, CAUSES)
}
