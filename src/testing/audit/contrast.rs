//! The contrast of text, from pixels.
//!
//! The window is drawn without its text, and again with a solid block of its colour in place of each run. The two
//! pictures give the colours behind and in front of each glyph, whatever is done to them on the way to the screen, and
//! anti-aliasing has no part in either. A glyph has the median contrast of five points, and a text that of its worst
//! glyph.

use std::collections::BTreeMap;
use std::time::Duration;

use image::RgbaImage;
use tilepane_core::canvas::BoxIndex;
use tilepane_core::geometry::{Rect, project, stretch};
use tilepane_core::glam::{DMat2, DMat3, IVec2, Vec2};
use tilepane_core::text::{GlyphId, GlyphKey};
use tilepane_core::tree::NodeId;
use tilepane_core::{Color, FrameStats, semantics};
use tilepane_layout::Placement;
use tilepane_render::{Compositor, Lettering, Proof};

use super::finding::{Fault, FindingKind};
use super::scrolling::{Offsets, Scrollers};
use super::subject::Subject;
use crate::identify::naming::shortened;
use crate::testing::session::or_panic;

/// WCAG's least ratios: for text, and for large text and graphics.
const FOR_TEXT: f32 = 4.5;
const FOR_LARGE: f32 = 3.0;
/// WCAG's large text, in logical pixels: 18 points, or 14 if it is bold.
const LARGE: f32 = 24.0;
const LARGE_IF_BOLD: f32 = 18.66;
const BOLD: u16 = 700;

/// Where a glyph's bounds are sampled.
const POINTS: [[f32; 2]; 5] = [[0.5, 0.5], [0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];
/// Of 255: how much a block's colour has to show in a pixel for its text to be there, and for nothing to veil it.
const SHOWS: u8 = 3;
const UNVEILED: u8 = 250;
/// Of texts in one pile, only so many are told apart.
const MOST_BATCHES: usize = 8;

/// Glyphs of one lettering that come into view together.
struct Patch<'a> {
    lettering: &'a Lettering,
    needed: f32,
    glyphs: Vec<(GlyphId, Rect)>,
}

/// The patches that each position of the scrollers shows.
type Views<'a> = BTreeMap<Offsets, Vec<Patch<'a>>>;

#[derive(Clone, Copy)]
struct Reading {
    ratio: f32,
    text: Color,
    ground: Color,
}

/// A glyph with too little contrast.
struct Failure<'a> {
    lettering: &'a Lettering,
    needed: f32,
    glyph: (GlyphId, Rect),
    reading: Reading,
    is_veiled: bool,
}

#[track_caller]
pub(super) fn check(
    subject: &Subject,
    frame: &Placement,
    new_compositor: impl Fn() -> Compositor,
) -> Vec<Fault> {
    let (tree, roots) = (subject.tree, frame.order().roots());
    let mut worst = BTreeMap::<NodeId, (f32, String)>::new();
    // Each root is drawn without the popups above it, which only pass.
    for (below, &root) in roots.iter().enumerate() {
        if !subject.boxes.iter().any(|&id| is_in(subject, id, root) && !tree.is_behind_modal(id)) {
            continue;
        }
        let lower = (below + 1 < roots.len()).then(|| frame.unculled(tree, below + 1));
        let (proof, mut letterings) = Proof::new(tree, lower.as_ref().unwrap_or(&subject.placement));
        letterings.retain(|lettering| is_in(subject, lettering.node, root) && is_judged(subject, lettering));
        let mut meter = Meter { subject, proof, compositor: new_compositor() };
        for failure in meter.failures(&letterings) {
            let share = failure.reading.ratio / failure.needed;
            if worst.get(&failure.lettering.node).is_none_or(|(least, _)| share < *least) {
                worst.insert(failure.lettering.node, (share, problem(subject, &failure)));
            }
        }
    }
    worst.into_iter().map(|(node, (_, problem))| Fault::new(FindingKind::Contrast, node, problem)).collect()
}

fn is_in(subject: &Subject, id: NodeId, root: NodeId) -> bool {
    subject.tree.path_from(id).last() == Some(root)
}

fn is_judged(subject: &Subject, &Lettering { node: id, color, .. }: &Lettering) -> bool {
    let node = &subject.tree.nodes[id];
    let is_exempt = node.behavior.disabled
        || node.is_inert()
        || subject.tree.is_behind_modal(id)
        || subject.is_decoration(id);
    // Colours on their way to others are neither the old ones nor the new.
    color.is_visible() && !is_exempt && !subject.path(id).any(|node| node.paint_style.is_running())
}

/// The words of a lettering, if they are not all of its box's, and their weight.
fn words<'a>(subject: &Subject<'a>, lettering: &'a Lettering) -> (Option<&'a str>, u16) {
    let node = &subject.tree.nodes[lettering.node];
    let span = node.text().and_then(|text| Some((text, text.spans().get(lettering.runs.first()?.1.span?)?)));
    match (&lettering.label, span) {
        (Some(label), _) => (Some(&label.text), label.weight),
        (_, Some((text, span))) => {
            (text.text().get(span.range.clone()), span.style.weight.unwrap_or(node.text_style.weight))
        }
        _ => (None, node.text_style.weight),
    }
}

fn needed(subject: &Subject, lettering: &Lettering, to_window: &DMat3) -> f32 {
    let ((words, weight), node) = (words(subject, lettering), &subject.tree.nodes[lettering.node]);
    let is_icon = words.or(node.text().map(|text| text.text())).is_some_and(semantics::is_icon);
    let zoom = stretch(DMat2::from_mat3(*to_window)) as f32 / subject.tree.window.scale;
    // The margin is for the rounding of the zoom.
    let size = lettering.runs.first().map_or(0.0, |(_, run)| run.font_size) * zoom + 0.005;
    if is_icon || size >= if weight >= BOLD { LARGE_IF_BOLD } else { LARGE } { FOR_LARGE } else { FOR_TEXT }
}

fn problem(subject: &Subject, &Failure { lettering, needed, reading, .. }: &Failure) -> String {
    let Reading { ratio, text, ground } = reading;
    let (id, tree) = (lettering.node, subject.tree);
    let own = tree.nodes[id].text().map(|text| text.text());
    let is_news =
        |words: &&str| !semantics::is_icon(words) && *words != semantics::name(tree, subject.widget_of(id));
    let quoted = words(subject, lettering).0.or(own).filter(is_news).filter(|_| !subject.is_secret(id));
    let part = quoted.map(|words| format!(" in “{}”", shortened(words.trim())));
    // Rounded down, so that it never reads as enough.
    let ratio = (ratio * 100.0).floor() / 100.0;
    format!(
        "has a contrast of {ratio:.2}:1{} ({text} on {ground}), and needs {needed}:1",
        part.unwrap_or_default()
    )
}

/// Draws the pictures of one root, and reads them.
struct Meter<'a> {
    subject: &'a Subject<'a>,
    proof: Proof,
    compositor: Compositor,
}

impl Meter<'_> {
    #[track_caller]
    fn failures<'a>(&mut self, letterings: &'a [Lettering]) -> Vec<Failure<'a>> {
        let mut views = Views::new();
        for lettering in letterings {
            let runs = lettering.runs.iter();
            let glyphs = runs.flat_map(|(origin, run)| {
                run.glyphs.iter().map(|glyph| (glyph.id, glyph.ink.translated(*origin)))
            });
            self.plan(&mut views, lettering, glyphs.filter(|(_, ink)| !ink.is_empty()), false);
        }
        let (veiled, mut failures): (Vec<_>, Vec<_>) =
            self.read_all(views).into_iter().partition(|it| it.is_veiled);

        // What a fading edge or a translucent bar veils gets another chance in the middle of its scroller.
        let mut views = Views::new();
        self.proof.scroll(std::iter::empty());
        for same in veiled.chunk_by(|a, b| std::ptr::eq(a.lettering, b.lettering)) {
            self.plan(&mut views, same[0].lettering, same.iter().map(|failure| failure.glyph), true);
        }
        failures.extend(self.read_all(views));
        failures
    }

    /// Adds each glyph to a view that shows it.
    fn plan<'a>(
        &self,
        views: &mut Views<'a>,
        lettering: &'a Lettering,
        glyphs: impl Iterator<Item = (GlyphId, Rect)>,
        in_middle: bool,
    ) {
        let Some(to_window) = self.proof.to_window(lettering) else { return };
        let (scrollers, needed) =
            (Scrollers::around(self.subject, lettering.node), needed(self.subject, lettering, &to_window));
        for glyph in glyphs {
            let middle =
                project(&to_window, glyph.1.center().as_dvec2()).as_vec2() / self.subject.tree.window.scale;
            let patches = views.entry(scrollers.showing(middle, in_middle)).or_default();
            match patches.last_mut().filter(|patch| std::ptr::eq(patch.lettering, lettering)) {
                Some(patch) => patch.glyphs.push(glyph),
                None => patches.push(Patch { lettering, needed, glyphs: vec![glyph] }),
            }
        }
    }

    #[track_caller]
    fn read_all<'a>(&mut self, views: Views<'a>) -> Vec<Failure<'a>> {
        let mut failures = Vec::new();
        for (offsets, patches) in views {
            self.proof.scroll(offsets.into_iter().map(|(id, offset)| (id, IVec2::from(offset).as_vec2())));
            let ground = self.draw(&[], None);
            for batch in self.batches(patches) {
                failures.extend(self.read(&batch, &ground));
            }
        }
        failures
    }

    /// Parts patches into batches in which no block lies on another's glyphs.
    fn batches<'a>(&self, patches: Vec<Patch<'a>>) -> Vec<Vec<Patch<'a>>> {
        let block = |Patch { lettering, .. }: &Patch| {
            let inks = lettering.runs.iter().map(|(origin, run)| run.ink.translated(*origin));
            let Rect { min, max } = inks.fold(Rect::NOTHING, Rect::union);
            let to_window = self.proof.to_window(lettering).unwrap_or(DMat3::IDENTITY);
            let (min, max) =
                tilepane_core::geometry::transformed_bounds(&to_window, min.as_dvec2(), max.as_dvec2());
            Rect::new(min.as_vec2(), max.as_vec2()).inflated(1.0).intersection(Rect::EVERYTHING)
        };
        let blocks: Vec<Rect> = patches.iter().map(block).collect();
        let (index, mut batch_of, mut batches) =
            (BoxIndex::of_rects(&blocks), Vec::new(), Vec::<Vec<Patch>>::new());
        for (place, patch) in patches.into_iter().enumerate() {
            let mut taken = [false; MOST_BATCHES];
            let earlier = index
                .touching(blocks[place])
                .take(MOST_BATCHES * MOST_BATCHES)
                .filter(|&other| other < place);
            earlier.for_each(|other| taken[batch_of[other]] = true);
            let batch = taken.iter().position(|is_taken| !is_taken).unwrap_or(0);
            batch_of.push(batch);
            batches.resize_with(batches.len().max(batch + 1), Vec::new);
            batches[batch].push(patch);
        }
        batches
    }

    /// The window with a block for each patch, in its own colour or else in this one.
    #[track_caller]
    fn draw(&mut self, patches: &[Patch], color: Option<Color>) -> RgbaImage {
        let blocks = patches.iter().map(|patch| (patch.lettering, color.unwrap_or(patch.lettering.color)));
        self.compositor.commit(self.proof.commit(blocks));
        self.compositor.draw(Duration::ZERO, &mut FrameStats::default());
        or_panic(self.compositor.read_what_is_drawn())
    }

    #[track_caller]
    fn read<'a>(&mut self, batch: &[Patch<'a>], ground: &RgbaImage) -> Vec<Failure<'a>> {
        let (text, mut failures) = (self.draw(batch, None), Vec::new());
        let mut last: Option<([[u8; 4]; 2], Reading)> = None;
        // Most points have the colours of the one before.
        let mut read = |(x, y): (u32, u32)| {
            let pair = [text.get_pixel(x, y).0, ground.get_pixel(x, y).0];
            last.take_if(|(known, _)| *known != pair);
            last.get_or_insert_with(|| (pair, reading(pair))).1
        };
        let mut extremes = None;
        for &Patch { lettering, needed, ref glyphs } in batch {
            let Some(to_window) = self.proof.to_window(lettering) else { continue };
            for &glyph in glyphs {
                let points = || points(glyph.1, &to_window, text.dimensions());
                if points().all(|point| read(point).ratio >= needed) || self.is_colored(glyph.0) {
                    continue;
                }
                // Text that is covered or clipped looks like text in the colour of its ground, until its colour changes.
                if extremes.is_none() {
                    extremes =
                        Some([self.draw(batch, Some(Color::BLACK)), self.draw(batch, Some(Color::WHITE))]);
                }
                let Some([black, white]) = &extremes else { continue };
                let effect = |(x, y)| {
                    let channels = black.get_pixel(x, y).0.into_iter().zip(white.get_pixel(x, y).0);
                    channels.map(|(black, white)| black.abs_diff(white)).max().unwrap_or(0)
                };
                // A shader can move a block from under its points, which then fall on its edge.
                let least = if self.is_shaded(lettering.node) { UNVEILED } else { SHOWS };
                let mut readings: Vec<_> = points()
                    .filter(|&point| effect(point) >= least)
                    .map(|point| (read(point), effect(point)))
                    .collect();
                readings.sort_by(|a, b| a.0.ratio.total_cmp(&b.0.ratio));
                let median = readings.get(readings.len() / 2).filter(|_| readings.len() > POINTS.len() / 2);
                if let Some(&(reading, effect)) = median.filter(|(reading, _)| reading.ratio < needed) {
                    failures.push(Failure {
                        lettering,
                        needed,
                        glyph,
                        reading,
                        is_veiled: effect < UNVEILED,
                    });
                }
            }
        }
        failures
    }

    fn is_shaded(&self, id: NodeId) -> bool {
        self.subject
            .path(id)
            .any(|node| node.compositing.filters.value.iter().any(|stage| stage.effect().is_some()))
    }

    /// Whether a glyph has colours of its own, as an emoji has.
    fn is_colored(&self, glyph: GlyphId) -> bool {
        self.subject.tree.fonts.bitmap(GlyphKey::new(glyph, 16.0, 0)).is_some_and(|bitmap| bitmap.colored)
    }
}

/// The pixels at which a glyph is sampled, as far as they are in a picture of this size.
fn points(ink: Rect, to_window: &DMat3, (width, height): (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    POINTS.into_iter().filter_map(move |share| {
        let at = project(to_window, (ink.min + ink.size() * Vec2::from(share)).as_dvec2());
        let is_inside = at.x >= 0.0 && at.y >= 0.0 && at.x < width.into() && at.y < height.into();
        is_inside.then_some((at.x as u32, at.y as u32))
    })
}

/// What is behind a transparent window is not known, so it is taken to be whichever of white and black suits the text.
fn reading(pair: [[u8; 4]; 2]) -> Reading {
    let [on_white, on_black] = [Color::WHITE, Color::BLACK].map(|behind| {
        let [text, ground] = pair.map(|[r, g, b, a]| Color::rgba(r, g, b, a).over(behind));
        Reading { ratio: text.contrast(ground), text, ground }
    });
    if on_white.ratio >= on_black.ratio { on_white } else { on_black }
}
