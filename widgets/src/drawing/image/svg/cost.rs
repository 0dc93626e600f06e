//! Works out the memory and the time that drawing an SVG would take, since resvg cannot be stopped once it has begun.

use std::sync::Arc;

use crate::Word;
use resvg::tiny_skia::{self, Transform};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{Group, Image, ImageKind, LineCap, Node, Opacity, Paint, Path, Stroke, Tree};
use rustc_hash::FxHashMap;
use tilepane_core::glam::{Vec2, vec2};

/// What may be open at once: 256 MiB.
const MOST_OPEN_PIXELS: f32 = (64 << 20) as f32;
/// resvg cuts a filter's region to this many times the picture's sides.
const FILTER_SIDES: f32 = 5.0;
/// tiny-skia leaves out a stroke with more. It counts by the true length, which may be far less than the estimate.
const MOST_DASHES: f32 = 1e6;

// Work is counted in about the nanoseconds that it takes in an optimised build.
const MOST_WORK: f64 = 5e9;
/// However small it is. Patterns that hold patterns multiply nodes.
const NODE: f32 = 1000.0;
const SEGMENT: f32 = 200.0;
/// For each pixel of a path's outline, and each time that it crosses itself.
const EDGE: f32 = 40.0;
const CROSSING: f32 = 4.0;
/// For each pixel.
const OPAQUE: f32 = 0.3;
const TRANSLUCENT: f32 = 1.5;
const GRADIENT: f32 = 8.0;
const SURFACE: f32 = 4.0;
const SAMPLED: f32 = 40.0;
const FILTERED: f32 = 30.0;

/// The most pixels that one of an embedded picture's is drawn over, by the address of its file.
pub(super) type Zooms = FxHashMap<*const Vec<u8>, f32>;

pub(super) fn survey(tree: &Tree, transform: Transform, size: Vec2) -> Result<Zooms, Word> {
    let mut survey = Survey { widest_filter: size * FILTER_SIDES, work: 0.0, zooms: Zooms::default() };
    survey.children(tree.root(), Target { transform, size, open_pixels: 0.0 })?;
    Ok(survey.zooms)
}

/// The surface that is being drawn on.
#[derive(Clone, Copy)]
struct Target {
    transform: Transform,
    size: Vec2,
    /// In it and in those around it, apart from the picture itself.
    open_pixels: f32,
}

impl Target {
    fn zoom(self) -> f32 {
        Vec2::from(self.transform.get_scale()).max_element()
    }

    /// How much of it some bounds can cover.
    fn covered_by(self, bounds: tiny_skia::Rect) -> Vec2 {
        bounds.transform(self.transform).map_or(Vec2::ZERO, |it| vec2(it.width(), it.height()).min(self.size))
    }
}

struct Survey {
    widest_filter: Vec2,
    work: f64,
    zooms: Zooms,
}

impl Survey {
    fn open(&mut self, size: Vec2, around: Target) -> Result<Target, Word> {
        let pixels = size.ceil().element_product();
        let open_pixels = around.open_pixels + pixels;
        let target = (open_pixels <= MOST_OPEN_PIXELS)
            .then_some(Target { size, open_pixels, ..around })
            .ok_or(Word::SvgTooManyLayers)?;
        self.spend(pixels * SURFACE).map(|()| target)
    }

    fn spend(&mut self, work: f32) -> Result<(), Word> {
        // A NaN comes of a shape that is not drawn.
        self.work += f64::from(work.max(0.0));
        (self.work <= MOST_WORK).then_some(()).ok_or(Word::SvgTooSlow)
    }

    fn children(&mut self, parent: &Group, target: Target) -> Result<(), Word> {
        parent.children().iter().try_for_each(|node| {
            self.spend(NODE)?;
            match node {
                Node::Group(group) => self.group(node, group, target),
                Node::Path(path) => self.path(path, target),
                Node::Image(image) => self.image(image, target),
                Node::Text(text) => self.children(text.flattened(), target),
            }
        })
    }

    fn group(&mut self, node: &Node, group: &Group, mut target: Target) -> Result<(), Word> {
        target.transform = target.transform.pre_concat(group.transform());
        if group.should_isolate() {
            let Some(bounds) =
                group.layer_bounding_box().and_then(|bounds| bounds.transform(target.transform))
            else {
                return Ok(());
            };
            let most = if group.filters().is_empty() { target.size } else { self.widest_filter };
            target = self.open(vec2(bounds.width(), bounds.height()).min(most), target)?;
        }
        self.children(group, target)?;
        for step in group.filters().iter().flat_map(|filter| filter.nodes()) {
            let each = match &step.primitive {
                Primitive::ConvolveMatrix(matrix) => FILTERED + 3.0 * matrix.kernel.len() as f32,
                Primitive::Turbulence(noise) => FILTERED * (1 + noise.num_octaves.clamp(0, 12)) as f32,
                _ => FILTERED + SURFACE * step.inputs.len() as f32,
            };
            // A merge holds all its inputs at once.
            if step.inputs.len() > 2 {
                self.open(target.size * vec2(step.inputs.len() as f32, 1.0), target)?;
            }
            self.spend(each * target.size.element_product())?;
        }
        // Its clips, its masks and its filters' pictures.
        let mut outcome = Ok(());
        node.subroots(|root| {
            outcome = outcome
                .and_then(|()| self.open(target.size, target))
                .and_then(|own| self.children(root, own));
        });
        outcome
    }

    fn image(&mut self, image: &Image, target: Target) -> Result<(), Word> {
        match image.kind() {
            ImageKind::SVG(tree) => {
                self.open(target.size, target).and_then(|own| self.children(tree.root(), own))
            }
            ImageKind::PNG(file) | ImageKind::JPEG(file) | ImageKind::GIF(file) | ImageKind::WEBP(file) => {
                let zoom = self.zooms.entry(Arc::as_ptr(file)).or_default();
                *zoom = zoom.max(target.zoom());
                // resvg decodes the file each time that it draws it.
                self.spend(
                    2.0 * file.len() as f32
                        + SAMPLED * target.covered_by(image.bounding_box()).element_product(),
                )
            }
        }
    }

    fn path(&mut self, path: &Path, target: Target) -> Result<(), Word> {
        let (points, zoom) = (path.data().points(), target.zoom());
        let steps =
            points.windows(2).map(|pair| vec2(pair[1].x - pair[0].x, pair[1].y - pair[0].y).abs() * zoom);
        let (length, travel) = steps.fold((0.0, Vec2::ZERO), |(length, travel), step| {
            (length + step.length(), travel + step.min(target.size))
        });
        let area = target.covered_by(path.data().bounds()).max(Vec2::ONE).element_product();
        // Edges that are strewn over an area cross about this often, and a scan line sorts them again each time.
        let crossings = (travel.element_product() / area).min((points.len() as f32).powi(2));
        let outline = SEGMENT * points.len() as f32 + EDGE * travel.element_sum();
        if let Some(fill) = path.fill() {
            self.spend(outline + CROSSING * crossings)?;
            self.paint(fill.paint(), fill.opacity(), area, target)?;
        }
        let Some(stroke) = path.stroke() else { return Ok(()) };
        let width = stroke.width().get() * zoom;
        let dashes = dashes(stroke, length / zoom);
        let joints = (points.len() as f32 + dashes) * width.min(target.size.max_element());
        // The caps of close dashes reach over their neighbours'.
        let overlaps =
            if stroke.linecap() == LineCap::Butt { 0.0 } else { (width / length).min(1.0) * dashes };
        let crossings = 4.0 * crossings + dashes * overlaps;
        // A hairline is drawn segment by segment. Any other stroke is filled, and has an edge on each side.
        let filled = if width > 1.0 { outline + EDGE * joints + CROSSING * crossings } else { 0.0 };
        self.spend(outline + filled + 4.0 * SEGMENT * dashes)?;
        self.paint(
            stroke.paint(),
            stroke.opacity(),
            ((length + width) * width).min(target.size.element_product()),
            target,
        )
    }

    fn paint(&mut self, paint: &Paint, opacity: Opacity, pixels: f32, target: Target) -> Result<(), Word> {
        let pattern = match paint {
            Paint::Color(_) if opacity == Opacity::ONE => return self.spend(OPAQUE * pixels),
            Paint::Color(_) => return self.spend(TRANSLUCENT * pixels),
            Paint::LinearGradient(linear) => {
                return self.spend((GRADIENT + linear.stops().len() as f32 / 4.0) * pixels);
            }
            Paint::RadialGradient(radial) => {
                return self.spend((GRADIENT + radial.stops().len() as f32 / 4.0) * pixels);
            }
            Paint::Pattern(pattern) => pattern,
        };
        self.spend(SAMPLED * pixels)?;
        let zoom = Vec2::from(target.transform.pre_concat(pattern.transform()).get_scale());
        let tile = self.open(vec2(pattern.rect().width(), pattern.rect().height()) * zoom, target)?;
        self.children(pattern.root(), Target { transform: Transform::from_scale(zoom.x, zoom.y), ..tile })
    }
}

fn dashes(stroke: &Stroke, length: f32) -> f32 {
    let count =
        stroke.dasharray().map_or(0.0, |parts| length * parts.len() as f32 / 2.0 / parts.iter().sum::<f32>());
    count.min(MOST_DASHES)
}
