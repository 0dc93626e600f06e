//! The geometry and shaped text of a canvas's last run, found by their content wherever they are declared next.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHasher};

use super::mark::Label;
use crate::geometry::Rect;
use crate::shape::{Coverage, Geometry, Path};
use crate::text::{Fonts, TextBlock, TextStyle};

struct Shaped {
    text: Box<str>,
    style: TextStyle,
    max_width: f32,
    label: Arc<Label>,
    awaits_fonts: bool,
}

/// Each value is kept by a hash, with whether this run has used it. One whose hash is taken replaces the other.
#[derive(Default)]
pub(crate) struct Cache {
    geometries: FxHashMap<u64, (Arc<Geometry>, bool)>,
    labels: FxHashMap<u64, (Shaped, bool)>,
}

fn find_or_make<T>(
    map: &mut FxHashMap<u64, (T, bool)>,
    hash: u64,
    is_it: impl Fn(&T) -> bool,
    make: impl Fn() -> T,
) -> &T {
    let entry = map
        .entry(hash)
        .and_modify(|(old, _)| {
            if !is_it(old) {
                *old = make()
            }
        })
        .or_insert_with(|| (make(), true));
    entry.1 = true;
    &entry.0
}

fn hasher_for(coverage: Coverage) -> FxHasher {
    let mut hasher = FxHasher::default();
    match coverage {
        Coverage::Fill(rule) => (rule as u8).hash(&mut hasher),
        Coverage::Stroke(stroke) => (stroke.width.to_bits(), stroke.cap as u8).hash(&mut hasher),
    }
    hasher
}

impl Cache {
    /// Circles of one size share theirs, wherever they are.
    pub(crate) fn circle(&mut self, radius: f32, coverage: Coverage) -> Arc<Geometry> {
        let mut hasher = hasher_for(coverage);
        hasher.write_u32(radius.to_bits());
        let is_it = |old: &Arc<Geometry>| (old.coverage, old.radius) == (coverage, Some(radius));
        find_or_make(&mut self.geometries, hasher.finish(), is_it, || Geometry::circle(radius, coverage))
            .clone()
    }

    pub(crate) fn geometry(&mut self, path: &Path, coverage: Coverage) -> Arc<Geometry> {
        let mut hasher = hasher_for(coverage);
        for point in path.segments().iter().flat_map(|segment| segment.points()) {
            hasher.write_u64(u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits()));
        }
        let is_it = |old: &Arc<Geometry>| {
            (old.coverage, old.radius) == (coverage, None) && *old.segments == *path.segments()
        };
        find_or_make(&mut self.geometries, hasher.finish(), is_it, || Geometry::new(path, coverage)).clone()
    }

    /// Also says whether the text had to be shaped.
    pub(crate) fn label(
        &mut self,
        text: &str,
        style: TextStyle,
        max_width: f32,
        fonts: &Fonts,
    ) -> (Arc<Label>, bool) {
        let mut hasher = FxHasher::default();
        (text, style.size.to_bits(), style.weight, style.family, style.align as u8, max_width.to_bits())
            .hash(&mut hasher);
        (style.italic, style.letter_spacing.to_bits(), style.ligatures, style.tabular_digits)
            .hash(&mut hasher);
        (style.features, style.language, style.ellipsis_at as u8).hash(&mut hasher);
        let is_new = std::cell::Cell::new(false);
        let is_it = |old: &Shaped| {
            (&*old.text, old.style, old.max_width) == (text, style, max_width) && !old.awaits_fonts
        };
        let shaped = find_or_make(&mut self.labels, hasher.finish(), is_it, || {
            is_new.set(true);
            shape(text, style, max_width, fonts)
        });
        (shaped.label.clone(), is_new.get())
    }

    /// Whether some text is blank until the installed fonts are known.
    pub(crate) fn awaits_fonts(&self) -> bool {
        self.labels.values().any(|(shaped, _)| shaped.awaits_fonts)
    }

    /// Drops what this run did not use.
    pub(crate) fn sweep(&mut self) {
        self.geometries.retain(|_, (_, used)| std::mem::take(used));
        self.labels.retain(|_, (_, used)| std::mem::take(used));
    }
}

fn shape(text: &str, style: TextStyle, max_width: f32, fonts: &Fonts) -> Shaped {
    let mut block = TextBlock::default();
    block.text = text.into();
    let shaped = block.set_shaped(block.shape_anew(&style, fonts));
    let width = shaped.fit_width(max_width);
    let size = Vec2::new(width, shaped.height_at(width));
    block.arrange(Rect::new(Vec2::ZERO, Vec2::X * width), 0.0);
    let runs: Vec<_> = block.runs(false).collect();
    let ink = runs.iter().map(|(origin, run)| run.ink.translated(*origin)).fold(Rect::NOTHING, Rect::union);
    let missing = block.missing().into_iter().map(Into::into).collect();
    let label = Arc::new(Label { text: block.text.clone(), weight: style.weight, missing, runs, size, ink });
    Shaped { text: text.into(), style, max_width, label, awaits_fonts: block.awaits_fonts() }
}
