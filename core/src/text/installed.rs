//! The system's fonts. Listing them takes tens of milliseconds, so a thread does it, and only once some
//! text needs a font that the program does not carry.

use std::sync::{Arc, OnceLock};

use cosmic_text::fontdb::{Database, FaceInfo, ID, Style};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use rustc_hash::{FxHashMap, FxHashSet};

use super::soundness::{contained, is_colored};

/// The search has yet to find out.
#[derive(Clone, Copy)]
pub(super) struct Pending;

#[derive(Default)]
pub(super) struct Findings {
    faces: OnceLock<Database>,
    /// A face for each character that any has: without colour, and with.
    coverage: OnceLock<[FxHashMap<char, ID>; 2]>,
}

impl Findings {
    /// Grows with each stage of the search that ends.
    pub(super) fn progress(&self) -> u8 {
        u8::from(self.faces.get().is_some()) + u8::from(self.coverage.get().is_some())
    }

    pub(super) fn are_complete(&self) -> bool {
        self.coverage.get().is_some()
    }

    /// Blocks until the search has got further than this.
    pub(super) fn wait_beyond(&self, progress: u8) {
        match progress {
            0 => _ = self.faces.wait(),
            _ => _ = self.coverage.wait(),
        }
    }
}

pub(super) struct Installed {
    pub(super) findings: Arc<Findings>,
    /// Taken when the search starts.
    wake: Option<Box<dyn Fn() + Send>>,
}

impl Installed {
    /// A system without fonts.
    pub(super) fn none() -> Self {
        let findings =
            Findings { faces: Database::new().into(), coverage: OnceLock::from(<[_; 2]>::default()) };
        Self { findings: Arc::new(findings), wake: None }
    }

    /// `wake` is called on the searching thread after each stage.
    pub(super) fn new(wake: impl Fn() + Send + 'static) -> Self {
        Self { findings: Arc::default(), wake: Some(Box::new(wake)) }
    }

    pub(super) fn faces(&mut self) -> Result<&Database, Pending> {
        if let Some(wake) = self.wake.take() {
            let findings = self.findings.clone();
            if let Err(error) =
                std::thread::Builder::new().name("fonts".into()).spawn(move || search(&findings, &wake))
            {
                log::warn!("cannot search the system's fonts: {error}");
                *self = Self::none();
            }
        }
        self.findings.faces.get().ok_or(Pending)
    }

    /// The name of some family that has the character, in colour or not.
    pub(super) fn family_with(&mut self, character: char, colored: bool) -> Result<Option<String>, Pending> {
        self.faces()?;
        let id = self.findings.coverage.get().ok_or(Pending)?[usize::from(colored)].get(&character).copied();
        let faces = self.faces()?;
        Ok(id.and_then(|id| family_of(faces.face(id)?)).map(str::to_owned))
    }
}

pub(super) fn family_of(face: &FaceInfo) -> Option<&str> {
    face.families.first().map(|(name, _)| name.as_str())
}

fn search(findings: &Findings, wake: &dyn Fn()) {
    let database = findings.faces.get_or_init(|| {
        let mut database = Database::new();
        database.load_system_fonts();
        database
    });
    wake();
    findings.coverage.get_or_init(|| coverage(database));
    wake();
}

fn coverage(database: &Database) -> [FxHashMap<char, ID>; 2] {
    let mut faces: Vec<(&str, &FaceInfo)> =
        database.faces().filter_map(|face| Some((family_of(face)?, face))).collect();
    // Those most like the bundled font have the first claim.
    faces.sort_by_key(|&(name, face)| {
        (
            !name.contains("Sans"),
            face.monospaced,
            face.style != Style::Normal,
            face.weight.0.abs_diff(400),
            name,
        )
    });
    let (mut seen, mut coverage) = (FxHashSet::default(), <[FxHashMap<char, ID>; 2]>::default());
    for (_, face) in faces.into_iter().filter(|(name, _)| seen.insert(*name)) {
        let claim = |data: &[u8], index| {
            let font = FontRef::from_index(data, index).ok()?;
            let claims = &mut coverage[usize::from(is_colored(&font).ok()?)];
            for character in font.charmap().mappings().filter_map(|(code, _)| char::from_u32(code)) {
                claims.entry(character).or_insert(face.id);
            }
            Some(())
        };
        contained(|| database.with_face_data(face.id, claim));
    }
    coverage
}
