//! The faces that text has used. None of a face's bytes is read until it is needed, so an unused font takes no memory.

use std::sync::{Arc, OnceLock};

use cosmic_text::fontdb::{FaceInfo, ID, Style};
use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use swash::CacheKey;
use swash::proxy::CharmapProxy;

use super::rules::Rules;
use super::soundness::contained;

pub(super) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

const WEIGHT_AXIS: [u8; 4] = *b"wght";

/// One face in a font file.
pub(super) struct FaceFile {
    pub(super) id: ID,
    pub(super) bytes: Bytes,
    /// Its place in a file that is a collection, or else 0.
    pub(super) index: u32,
    pub(super) is_upright: bool,
    weight: u16,
    for_shaping: OnceLock<Option<harfrust::Font>>,
    for_scaling: OnceLock<Option<(u32, CacheKey, CharmapProxy)>>,
    rise: OnceLock<f32>,
    rules: OnceLock<Option<Box<Rules>>>,
}

impl FaceFile {
    pub(super) fn new(info: &FaceInfo, bytes: Bytes) -> Self {
        Self {
            id: info.id,
            bytes,
            index: info.index,
            is_upright: info.style == Style::Normal,
            weight: info.weight.0,
            for_shaping: OnceLock::new(),
            for_scaling: OnceLock::new(),
            rise: OnceLock::new(),
            rules: OnceLock::new(),
        }
    }

    pub(super) fn data(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    pub(super) fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.data(), self.index).ok()
    }

    /// The face at a weight. All weights share its parsed lookups.
    pub(super) fn for_shaping(&self, weight: u16) -> Option<harfrust::Font> {
        let font = self.for_shaping.get_or_init(|| harfrust::Font::new(self.bytes.clone(), self.index));
        let axes = [(harfrust::Tag::new(&WEIGHT_AXIS), f32::from(weight))];
        Some(font.as_ref()?.instance_builder().variations(axes).build())
    }

    pub(super) fn for_scaling(&self) -> Option<(swash::FontRef<'_>, &CharmapProxy)> {
        let parse = || {
            let font = swash::FontRef::from_index(self.data(), self.index as usize)?;
            Some((font.offset, font.key, CharmapProxy::from_font(&font)))
        };
        let (offset, key, charmap) = self.for_scaling.get_or_init(parse).as_ref()?;
        Some((swash::FontRef { data: self.data(), offset: *offset, key: *key }, charmap))
    }

    #[inline]
    pub(super) fn rules(&self) -> Option<&Rules> {
        self.rules.get_or_init(|| contained(|| Rules::of(&self.tables()?))).as_deref()
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.for_scaling().is_some_and(|(font, charmap)| charmap.materialize(&font).map(character) != 0)
    }

    /// Whether any of its glyphs may be layers or pictures in colour.
    pub(super) fn has_colors(&self) -> bool {
        let has =
            |tag| self.for_scaling().and_then(|(font, _)| font.table(u32::from_be_bytes(tag))).is_some();
        [*b"COLR", *b"CBDT", *b"sbix"].into_iter().any(has)
    }

    /// The nearest weight that it can be drawn in.
    pub(super) fn nearest_weight(&self, weight: u16) -> u16 {
        let axis = self.tables().and_then(|font| font.axes().get_by_tag(Tag::new(&WEIGHT_AXIS)));
        axis.map_or(self.weight, |axis| f32::from(weight).max(axis.min_value()).min(axis.max_value()) as u16)
    }

    /// The ascent less the descent, in ems.
    pub(super) fn rise(&self) -> f32 {
        let measure = || {
            let font = self.tables()?;
            let location = font.axes().location([(Tag::new(&WEIGHT_AXIS), f32::from(self.weight))]);
            let metrics = font.metrics(Size::unscaled(), &location);
            Some((metrics.ascent + metrics.descent) / f32::from(metrics.units_per_em.max(1)))
        };
        *self.rise.get_or_init(|| contained(measure).unwrap_or_default())
    }
}
