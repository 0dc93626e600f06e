//! The fonts that every program carries. They are described here, so that those which no text uses are never read.

use std::sync::Arc;

use cosmic_text::fontdb::{FaceInfo, ID, Language, Source, Stretch, Style, Weight};
use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};
use damascene_fonts_jetbrains_mono::{JETBRAINS_MONO_VARIABLE, JETBRAINS_MONO_VARIABLE_ITALIC};

use super::style::MONOSPACE;

/// Each family's name, and its upright and italic files. All have the whole of ASCII, and none has colours.
static FAMILIES: [(&str, [&[u8]; 2]); 2] = [
    ("Inter Variable", [INTER_VARIABLE, INTER_VARIABLE_ITALIC]),
    (MONOSPACE, [JETBRAINS_MONO_VARIABLE, JETBRAINS_MONO_VARIABLE_ITALIC]),
];

/// Each family's name, and its upright and italic faces. The default comes first.
pub(super) fn families() -> impl Iterator<Item = (&'static str, [FaceInfo; 2])> {
    FAMILIES.iter().map(|&(name, [upright, italic])| {
        let face = |bytes: &'static [u8], style| FaceInfo {
            id: ID::dummy(),
            source: Source::Binary(Arc::new(bytes)),
            index: 0,
            families: vec![(name.into(), Language::English_UnitedStates)],
            post_script_name: String::new(),
            style,
            weight: Weight::NORMAL,
            stretch: Stretch::Normal,
            monospaced: name == MONOSPACE,
        };
        (name, [face(upright, Style::Normal), face(italic, Style::Italic)])
    })
}
