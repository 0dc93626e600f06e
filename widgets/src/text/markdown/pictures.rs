//! The pictures that a program allows a document to show.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use percent_encoding::percent_decode_str;
use tilepane_core::Image;

use crate::{ImageData, ImageSource};

/// What a program gives for the address of a picture in [`markdown`](super::markdown).
#[derive(Clone)]
#[non_exhaustive]
pub enum MarkdownPicture {
    /// A file, which is read without any check.
    File(PathBuf),
    /// The bytes of a file, or a way to fetch them. The first that is given for an address is kept.
    Data(ImageData),
    /// Pixels.
    Image(Image),
}

impl MarkdownPicture {
    pub(super) fn source(&self) -> ImageSource<'_> {
        match self {
            Self::File(path) => path.into(),
            Self::Data(data) => data.into(),
            Self::Image(image) => image.into(),
        }
    }
}

fn are_same(old: &Option<MarkdownPicture>, new: &Option<MarkdownPicture>) -> bool {
    use MarkdownPicture::*;
    match (old, new) {
        (Some(File(old)), Some(File(new))) => old == new,
        (Some(Image(old)), Some(Image(new))) => old == new,
        (Some(Data(_)), Some(Data(_))) | (None, None) => true,
        _ => false,
    }
}

type Resolve<'a> = dyn FnMut(&str) -> Option<MarkdownPicture> + 'a;

pub(super) enum Resolver<'a> {
    Nothing,
    Folder(&'a Path),
    Program(Box<Resolve<'a>>),
}

impl Resolver<'_> {
    fn resolve(&mut self, address: &str) -> Option<MarkdownPicture> {
        match self {
            Self::Nothing => None,
            Self::Folder(folder) => file_within(folder, address).map(MarkdownPicture::File),
            Self::Program(resolve) => resolve(address),
        }
    }
}

/// The file that a relative address names, unless it lies outside the folder.
fn file_within(folder: &Path, address: &str) -> Option<PathBuf> {
    let path = percent_decode_str(address.split(['?', '#']).next()?).decode_utf8().ok()?;
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if path.contains([':', '\\']) || !Path::new(&*path).components().all(is_plain) {
        return None;
    }
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    let file = folder.join(&*path).canonicalize().ok()?;
    (file.starts_with(&folder) && file.is_file()).then_some(file)
}

/// The answers so far. A text that shows an address holds its key, which keeps the answer.
#[derive(Default)]
pub(super) struct Pictures {
    answers: HashMap<Rc<str>, Option<MarkdownPicture>>,
    /// Where they came from, if from a folder.
    folder: Option<PathBuf>,
    version: u64,
}

impl Pictures {
    /// Asks for them all again, unless the folder is the same. The number that it returns grows when one differs.
    pub(super) fn review(&mut self, resolver: &mut Resolver) -> u64 {
        self.answers.retain(|address, _| Rc::strong_count(address) > 1);
        let folder = if let Resolver::Folder(folder) = *resolver { Some(folder) } else { None };
        if folder.is_none() || folder != self.folder.as_deref() {
            self.folder = folder.map(Path::to_owned);
            for (address, old) in &mut self.answers {
                let new = resolver.resolve(address);
                if !are_same(old, &new) {
                    (*old, self.version) = (new, self.version + 1);
                }
            }
        }
        self.version
    }

    /// The picture at an address, with the key to hold for as long as it is wanted.
    pub(super) fn get(
        &mut self,
        address: &str,
        resolver: &mut Resolver,
    ) -> (Rc<str>, Option<MarkdownPicture>) {
        if let Some((key, answer)) = self.answers.get_key_value(address) {
            return (key.clone(), answer.clone());
        }
        let (key, answer) = (Rc::<str>::from(address), resolver.resolve(address));
        self.answers.insert(key.clone(), answer.clone());
        (key, answer)
    }
}
