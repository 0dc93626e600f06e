//! Lends font files to code that shapes text by itself, as an SVG's renderer does.

use std::sync::Arc;

use super::families::{DEFAULT_FAMILY, Families, FamilyId};
use super::file::FaceFile;
use super::fonts::Fonts;
use super::installed::Pending;

/// One face in a font file, whose bytes `as_ref` gives.
#[derive(Clone)]
pub struct Face(Arc<FaceFile>);

impl Face {
    /// Its place in a file that is a collection, or else 0.
    pub fn index(&self) -> u32 {
        self.0.index
    }
}

impl AsRef<[u8]> for Face {
    fn as_ref(&self) -> &[u8] {
        self.0.data()
    }
}

impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Fonts {
    /// The nearest face in the first of these families that there is, or else in Inter.
    ///
    /// It waits for the installed fonts to be listed, so call it on another thread than the view's.
    pub fn face(&self, families: &[&str], weight: u16, italic: bool) -> Option<Face> {
        self.choose_face(weight, italic, |known| {
            let found = families.iter().find_map(|name| known.named(name).transpose());
            found.unwrap_or(Ok(DEFAULT_FAMILY))
        })
    }

    /// The face that text falls back on for a character. It waits like [`face`](Self::face).
    pub fn face_with(&self, character: char, weight: u16, italic: bool) -> Option<Face> {
        let text = character.to_string();
        self.choose_face(weight, italic, |known| known.for_grapheme(&text, DEFAULT_FAMILY, DEFAULT_FAMILY))
    }

    fn choose_face(
        &self,
        weight: u16,
        italic: bool,
        choose: impl Fn(&mut Families) -> Result<FamilyId, Pending>,
    ) -> Option<Face> {
        loop {
            let mut store = self.lock();
            let families = &mut store.families;
            let (findings, progress) =
                (families.installed.findings.clone(), families.installed.findings.progress());
            if let Ok(family) = choose(families) {
                let face = families.nearest_face(&families.list[family].name, weight, italic)?;
                return families.file(face).map(Face);
            }
            // The view shapes its text meanwhile.
            drop(store);
            findings.wait_beyond(progress);
        }
    }
}
