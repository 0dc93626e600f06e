//! Short forms of text, pictures and shapes. They hold no address or serial number, so every run gives the same.

use flate2::Crc;
use rustc_hash::FxHashMap;
use tilepane_core::canvas::{Body, Ink, Mark};
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::shape::{Coverage, Segment};
use tilepane_core::style::Stage;
use tilepane_core::tree::Content;
use tilepane_core::{Color, Image};
use tilepane_widgets::Icon;

use super::properties::{Subject, list};

/// A longer text ends in its checksum.
const LONGEST_TEXT: usize = 400;

pub(super) fn checksum(bytes: &[u8]) -> String {
    let mut crc = Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}

pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}… ({})", &text[..end], checksum(text.as_bytes())),
        None => text.to_owned(),
    }
}

pub(super) fn icon(subject: &Subject) -> Option<String> {
    let text = subject.node.text().filter(|_| subject.node.text_style.family == Some("lucide"))?.text();
    Icon::try_from(text.parse::<char>().ok()?).ok().map(|icon| icon.to_string())
}

/// Not even a checksum is kept of a secret, since that would let it be guessed.
pub(super) fn text(subject: &Subject) -> Option<String> {
    let text = subject.node.text().filter(|_| icon(subject).is_none())?.text();
    Some(match subject.is_secret() {
        true => format!("{} hidden characters", text.chars().count()),
        false => format!("“{}”", shortened(text)),
    })
}

pub(super) fn spans(subject: &Subject) -> Option<String> {
    let spans = subject.node.text()?.spans().iter().filter_map(|span| {
        let style = span.style;
        let parts = [
            style.size.map(|size| format!("size {size}")),
            style.weight.map(|weight| format!("weight {weight}")),
            style.family.map(str::to_owned),
            style.letter_spacing.map(|spacing| format!("spacing {spacing}")),
            style.italic.filter(|&is_italic| is_italic).map(|_| "italic".into()),
            style.underline.then(|| "underline".into()),
            style.strikethrough.then(|| "strikethrough".into()),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("{:?} {}", span.range, parts.join(" ")))
    });
    list(spans).map(|spans| shortened(&spans))
}

/// The colours in something, numbered in the order that they come in.
#[derive(Default)]
struct Palette(FxHashMap<Color, u32>);

impl Palette {
    fn number(&mut self, color: Color) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(color).or_insert(next)
    }
}

fn palette(colors: impl Iterator<Item = Color>) -> Option<String> {
    let mut seen = Palette::default();
    let found = colors.filter(|&color| color.is_visible() && seen.0.len() as u32 == seen.number(color));
    list(found).map(|found| shortened(&found))
}

pub(super) fn span_colors(subject: &Subject) -> Option<String> {
    let spans = subject.node.text()?.spans().iter();
    palette(spans.flat_map(|span| span.style.color.into_iter().chain([span.style.background])))
}

pub(super) fn selection(subject: &Subject) -> Option<String> {
    let edited = subject.node.text().filter(|_| !subject.is_secret())?.marks();
    let selected = || Some(subject.tree.selected_bytes(subject.id)?.0);
    let bytes = edited.map(|marks| marks.selection.clone()).or_else(selected)?;
    (!bytes.is_empty()).then(|| format!("{bytes:?}"))
}

pub(super) fn caret(subject: &Subject) -> Option<String> {
    let Subject { tree, id, node, .. } = *subject;
    let is_dark = tree.caret().is_some_and(|(owner, blink)| owner == id && !blink.is_on(tree.now()));
    let caret = node.text()?.marks()?.caret.filter(|_| tree.shows_caret(id) && !is_dark)?;
    Some(if subject.is_secret() { "shown".into() } else { caret.offset.to_string() })
}

/// Each shader's checksum, and its uniforms.
pub(super) fn effects(subject: &Subject) -> Option<String> {
    let compositing = &subject.node.compositing;
    list(compositing.filters.value.iter().chain(&compositing.backdrop.value).filter_map(|stage| {
        let Stage::Effect(effect) = stage else { return None };
        let settings = effect.settings();
        // Git may change the line endings of a shader's file.
        let source = checksum(settings.program.wgsl.replace('\r', "").as_bytes());
        let uniforms = list(settings.values.iter().map(|value| format!("{value:.3}")));
        Some(format!("WGSL ({source}) {}", uniforms.unwrap_or_default()))
    }))
}

fn picture(image: &Image) -> String {
    format!("{}x{} ({})", image.size().x, image.size().y, checksum(image.premultiplied_bytes()))
}

pub(super) fn image(subject: &Subject) -> Option<String> {
    match &subject.node.content {
        Content::Image(image, _) => Some(picture(image)),
        Content::Frames(viewer, _) => viewer.playhead().frame().map(picture),
        _ => None,
    }
}

pub(super) fn fit(subject: &Subject) -> Option<String> {
    let (Content::Image(_, fit) | Content::Frames(_, fit)) = &subject.node.content else { return None };
    Some(format!("{fit:?}"))
}

fn for_each_mark(subject: &Subject, mut visit: impl FnMut(&Mark)) -> Option<()> {
    let drawing = subject.node.drawing()?;
    drawing.base().as_slice().iter().for_each(&mut visit);
    for layer in drawing.canvas_layers() {
        subject.tree.canvas_layer_marks(drawing, layer).as_slice().iter().for_each(&mut visit);
    }
    Some(())
}

/// A checksum of places. They are rounded, since the last bits of a program's sines vary with the system.
#[derive(Default)]
struct Outline(Crc);

impl Outline {
    fn add(&mut self, point: Vec2) {
        let steps = (point * 16.0).round().as_ivec2();
        steps.to_array().iter().for_each(|number| self.0.update(&number.to_le_bytes()));
    }

    fn add_mark(&mut self, mark: &Mark) {
        let at = |point: Vec2| mark.transform.transform_point2(point);
        let fade = mark.opacity * mark.group.as_ref().map_or(1.0, |group| group.opacity);
        [mark.bounds.min, mark.bounds.max, Vec2::X * fade * 16.0].into_iter().for_each(|it| self.add(it));
        match &mark.body {
            Body::Path { coats, offset, .. } => {
                for (geometry, _) in coats.iter().flatten() {
                    if let Coverage::Stroke(stroke) = geometry.coverage {
                        self.0.update(format!("{stroke:?}").as_bytes());
                    }
                    for segment in &geometry.segments {
                        match *segment {
                            Segment::Move(to) | Segment::Line(to) => self.add(at(to + offset)),
                            Segment::Cubic(a, b, to) => {
                                [a, b, to].iter().for_each(|it| self.add(at(it + offset)))
                            }
                            Segment::Close => {}
                        }
                    }
                }
            }
            // A glyph's number depends on the order that fonts were loaded in, but its ink does not.
            Body::Text(label, ..) => {
                let glyphs = label.runs.iter().flat_map(|(_, run)| &run.glyphs);
                glyphs.flat_map(|glyph| [glyph.ink.min, glyph.ink.max]).for_each(|it| self.add(it));
            }
            Body::Image(image, _) => self.0.update(image.premultiplied_bytes()),
            Body::Bulk(bulk) => {
                self.add(Vec2::new(bulk.size, bulk.marker as u8 as f32));
                // A sum is quick enough for a million points.
                let (mut sum, everywhere) = (DVec2::ZERO, (DVec2::MIN, DVec2::MAX));
                bulk.batch.visit(bulk.items.clone(), &bulk.mapping, everywhere, |[from, to]| {
                    sum += (from * 16.0).round() + (to * 48.0).round();
                });
                sum.to_array().iter().for_each(|number| self.0.update(&number.to_le_bytes()));
            }
        }
    }
}

fn colors_of(mark: &Mark) -> Vec<Color> {
    let of_ink = |(_, ink): &(_, Ink)| match ink {
        Ink::Solid(color) => vec![*color],
        Ink::Gradient(fill) => fill.stops.iter().map(|stop| stop.1).collect(),
    };
    let mut colors = match &mark.body {
        Body::Path { coats, .. } => coats.iter().flatten().flat_map(of_ink).collect(),
        Body::Text(.., color) => Vec::from_iter(*color),
        Body::Bulk(bulk) => vec![bulk.color],
        Body::Image(..) => Vec::new(),
    };
    colors.extend(mark.shadow.map(|shadow| shadow.color));
    colors
}

/// The shapes, and which of them share a colour.
pub(super) fn drawing(subject: &Subject) -> Option<String> {
    let (mut count, mut outline, mut palette) = (0, Outline::default(), Palette::default());
    for_each_mark(subject, |mark| {
        count += 1;
        outline.add_mark(mark);
        colors_of(mark).into_iter().for_each(|color| outline.0.update(&palette.number(color).to_le_bytes()));
    })?;
    Some(format!("{count} shape{} ({:08x})", if count == 1 { "" } else { "s" }, outline.0.sum()))
}

pub(super) fn drawing_colors(subject: &Subject) -> Option<String> {
    let mut colors = Vec::new();
    for_each_mark(subject, |mark| colors.extend(colors_of(mark)))?;
    palette(colors.into_iter())
}
