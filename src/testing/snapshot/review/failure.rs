//! One failed snapshot.

use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use super::super::causes::{
    Cause, Explanation, NO_BASELINE, as_baseline, decode_baseline, decode_new, explain,
};
use super::super::compare::{Tolerance, compare};
use super::super::report::{BASELINE, DIFF, NEW};
use super::super::text::{NEW_TEXT, TEXT, normalized};
use super::files::{self, ReviewError, Seen, Stamp};
use super::folder::Folder;
use super::undo::Undo;

/// What sets a failure apart, and decides its group.
#[derive(Debug)]
pub(super) enum Finding {
    Picture(Explanation),
    /// The lines that went and came, each after its sign.
    Text(Vec<String>),
    NoBaseline,
    BadBaseline,
    BadPicture,
}

#[derive(Debug)]
struct Inner {
    folder: Folder,
    name: String,
    is_text: bool,
    baseline: Seen,
    new: Seen,
    stamps: [Stamp; 2],
    summary: String,
    finding: Finding,
}

/// A snapshot that failed, as its files were when they were read. Nothing is done to them once they have changed, so
/// what is accepted is what was shown. Two are equal if their files held the same bytes, and a clone is cheap.
#[derive(Clone, Debug)]
pub struct Failure(Arc<Inner>);

/// What a [`Failure`]'s files hold. A picture is `None` if its file is missing or corrupt.
#[derive(Debug)]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum Contents {
    /// `difference` is the new picture faded, with the pixels that differ in red.
    Pictures { baseline: Option<RgbaImage>, new: Option<RgbaImage>, difference: Option<RgbaImage> },
    /// Their lines end in `\n`.
    Texts { baseline: Option<String>, new: String },
}

fn text_of(bytes: &[u8]) -> String {
    normalized(&String::from_utf8_lossy(bytes))
}

fn examine_texts(baseline: &[u8], new: &[u8]) -> (String, Finding) {
    let (baseline, new) = (text_of(baseline), text_of(new));
    let diff =
        similar::TextDiff::configure().timeout(std::time::Duration::from_secs(1)).diff_lines(&baseline, &new);
    let changes = diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal);
    let lines: Vec<_> = changes.map(|change| format!("{}{}", change.tag(), change.value().trim())).collect();
    let added = lines.iter().filter(|line| line.starts_with('+')).count();
    let noun = if added == 1 { "line" } else { "lines" };
    (format!("{added} {noun} added and {} removed", lines.len() - added), Finding::Text(lines))
}

fn examine(is_text: bool, baseline: Option<&[u8]>, new: &[u8]) -> (String, Finding) {
    if !is_text && let Err(why) = decode_new(new) {
        return (why, Finding::BadPicture);
    }
    let Some(baseline) = baseline else { return (NO_BASELINE.into(), Finding::NoBaseline) };
    if is_text {
        return examine_texts(baseline, new);
    }
    let explanation = explain(Some(baseline), new);
    match explanation.causes.is_empty().then(|| decode_baseline(baseline)) {
        Some(Err(why)) => (why, Finding::BadBaseline),
        _ => (explanation.summary.clone(), Finding::Picture(explanation)),
    }
}

impl Failure {
    /// `None` if the new file has just gone.
    pub(super) fn read(folder: &Folder, new_file: &str) -> Result<Option<Self>, ReviewError> {
        let (name, baseline_file, is_text) = match new_file.strip_suffix(NEW) {
            Some(name) => (name.to_owned(), format!("{name}{BASELINE}"), false),
            None => {
                let file = format!("{}{TEXT}", new_file.strip_suffix(NEW_TEXT).unwrap_or(new_file));
                (file.clone(), file, true)
            }
        };
        let (baseline_path, new_path) = (folder.file(&baseline_file), folder.file(new_file));
        // Before the bytes, so that a change in between counts as a later one.
        let stamps = [&baseline_path, &new_path].map(|path| files::stamp(path));
        let (baseline, Some(new)) = (files::read(&baseline_path)?, files::read(&new_path)?) else {
            return Ok(None);
        };
        let (summary, finding) = examine(is_text, baseline.as_deref(), &new);
        let (baseline, new) =
            (Seen::new(baseline_path, baseline.as_deref()), Seen::new(new_path, Some(&new)));
        let folder = folder.clone();
        Ok(Some(Self(Arc::new(Inner { folder, name, is_text, baseline, new, stamps, summary, finding }))))
    }

    pub(super) fn looks_unchanged(&self) -> bool {
        [self.baseline_path(), self.new_path()].map(files::stamp) == self.0.stamps
    }

    pub(super) fn finding(&self) -> &Finding {
        &self.0.finding
    }

    /// As `form.dark@1x` for a picture, and `form.txt` for a text.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The folder that it is in.
    pub fn folder(&self) -> &Folder {
        &self.0.folder
    }

    /// Where its baseline is, or would be.
    pub fn baseline_path(&self) -> &Path {
        &self.0.baseline.path
    }

    /// Where its new picture or text is.
    pub fn new_path(&self) -> &Path {
        &self.0.new.path
    }

    /// Whether it is a text rather than a picture.
    pub fn is_text(&self) -> bool {
        self.0.is_text
    }

    /// Whether there is a baseline's file, even a corrupt one.
    pub fn has_baseline(&self) -> bool {
        self.0.baseline.digest.is_some()
    }

    /// How much differs, or why the two cannot be compared.
    pub fn summary(&self) -> &str {
        &self.0.summary
    }

    /// What is wrong with one of its files, if anything is.
    pub fn problem(&self) -> Option<&str> {
        matches!(self.finding(), Finding::BadBaseline | Finding::BadPicture).then_some(self.summary())
    }

    /// The widgets that changed in a picture, with the likeliest cause first.
    pub fn causes(&self) -> &[Cause] {
        match self.finding() {
            Finding::Picture(explanation) => &explanation.causes,
            _ => &[],
        }
    }

    /// A sentence on what its causes leave open, or an empty one.
    pub fn remark(&self) -> &str {
        match self.finding() {
            Finding::Picture(explanation) => &explanation.remark,
            _ => "",
        }
    }

    /// Reads the files again, and decodes them.
    ///
    /// # Errors
    /// If they have changed, or cannot be read.
    pub fn contents(&self) -> Result<Contents, ReviewError> {
        let (baseline, new) = (self.0.baseline.read()?, self.0.new.read()?);
        if self.is_text() {
            let new = text_of(&new.unwrap_or_default());
            return Ok(Contents::Texts { baseline: baseline.as_deref().map(text_of), new });
        }
        let [baseline, new] = [baseline, new].map(|bytes| decode_new(&bytes?).ok());
        let pair = baseline.as_ref().zip(new.as_ref());
        let difference = pair.and_then(|(old, new)| Some(compare(old, new, Tolerance::default())?.picture));
        Ok(Contents::Pictures { baseline, new, difference })
    }

    /// Makes the new picture or text the baseline. Call [`Folder::update_report`] after the last one.
    ///
    /// # Errors
    /// If the files have changed or cannot be written, or the new picture is corrupt.
    pub fn accept(&self) -> Result<Undo, ReviewError> {
        self.decide(true)
    }

    /// Deletes the new picture or text. Call [`Folder::update_report`] after the last one.
    ///
    /// # Errors
    /// If the files have changed, or cannot be deleted.
    pub fn reject(&self) -> Result<Undo, ReviewError> {
        self.decide(false)
    }

    fn decide(&self, accepts: bool) -> Result<Undo, ReviewError> {
        let Inner { folder, name, baseline, new, .. } = &*self.0;
        let (old_bytes, new_bytes) = (baseline.read()?, new.read()?.unwrap_or_default());
        let mut undo =
            Undo { folder: folder.clone(), baseline: baseline.clone(), replaced: None, evidence: vec![] };
        if !self.is_text() {
            let diff = folder.file(&format!("{name}{DIFF}"));
            undo.evidence.push((diff.clone(), files::read(&diff)?));
        }
        if accepts {
            // These are the bytes that were checked, whatever the file holds by now.
            let bytes = match self.finding() {
                _ if self.is_text() => new_bytes.clone(),
                Finding::BadPicture => return Err(ReviewError::Corrupt(new.path.clone())),
                _ => as_baseline(&new_bytes),
            };
            files::write(&baseline.path, Some(&bytes))?;
            (undo.baseline, undo.replaced) =
                (Seen::new(baseline.path.clone(), Some(&bytes)), Some(old_bytes));
        }
        undo.evidence.insert(0, (new.path.clone(), Some(new_bytes)));
        folder.remove_report();
        match undo.evidence.iter().rev().try_for_each(|(path, _)| files::write(path, None)) {
            Ok(()) => Ok(undo),
            Err(error) => {
                // An error means that the baseline is as it was.
                undo.undo()?;
                Err(error)
            }
        }
    }
}

impl PartialEq for Failure {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| (it.0.new.digest, it.0.baseline.digest, it.new_path()));
        own == others
    }
}

impl Eq for Failure {}

impl Hash for Failure {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0.new.digest, self.0.baseline.digest, self.new_path()).hash(hasher);
    }
}
