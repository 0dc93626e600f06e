//! SVG files into pixels, by resvg, within bounds on time and memory.

mod cascade;
mod conic;
mod cost;
mod css;
mod expansion;
mod fonts;
mod labels;
mod markup;
mod pictures;
mod rewrite;
mod values;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Resolvers, Tree};
use tilepane_core::Image;
use tilepane_core::glam::{UVec2, Vec2, vec2};
use tilepane_core::text::Fonts;

use super::sizing::{Extent, Follows, Palette, Room};
use crate::Word;
use crate::drawing::image::flaw::Flaw;
use cost::Zooms;
use expansion::{Allowance, check_references};
use fonts::FontLender;
use pictures::Pictures;

/// How many SVGs may be embedded in one another.
const MOST_LEVELS: usize = 4;
/// A drawing that costs too much is tried at half its size, but not with fewer pixels than this.
const LEAST_REDUCED_PIXELS: u32 = 256 * 256;

/// Reads only as much as tells the size.
pub(super) fn measure(file: &[u8], fonts: &Fonts) -> Result<Extent, Flaw> {
    let reader = Reader::new(fonts, Palette::default());
    reader.parse(file, 0).map(|tree| reader.extent(&tree))
}

/// Draws an SVG with one pixel for each that it will cover.
pub(super) fn raster(file: &[u8], room: Room, fonts: &Fonts) -> Result<(Image, Extent), Flaw> {
    let reader = Reader::new(fonts, room.palette);
    let mut tree = reader.parse(file, 0)?;
    let extent = reader.extent(&tree);
    let (mut size, zooms) = affordable(&tree, room.pixels_for(extent))?;
    // How large an embedded picture is drawn is known only from the parsed tree, which cannot be changed.
    if reader.state().pictures.decode(&zooms)? {
        drop(tree);
        reader.state().allowance = Allowance::default();
        tree = reader.parse(file, 0)?;
        size = affordable(&tree, size)?.0;
    }
    let mut pixmap = Pixmap::new(size.x, size.y).ok_or(Word::ImageTooLarge)?;
    resvg::render(&tree, stretch(&tree, size), &mut pixmap.as_mut());
    let image = Image::from_premultiplied_rgba(size.x, size.y, pixmap.take());
    Ok((image.map_err(super::decode::explain)?.with_natural_size(extent.natural), extent))
}

fn natural_size(tree: &Tree) -> Vec2 {
    vec2(tree.size().width(), tree.size().height())
}

fn stretch(tree: &Tree, size: UVec2) -> Transform {
    let zoom = size.as_vec2() / natural_size(tree);
    Transform::from_scale(zoom.x, zoom.y)
}

/// The largest of `size`, its half and so on that can be drawn within the bounds.
fn affordable(tree: &Tree, mut size: UVec2) -> Result<(UVec2, Zooms), Word> {
    loop {
        match cost::survey(tree, stretch(tree, size), size.as_vec2()) {
            Err(_) if size.element_product() >= 4 * LEAST_REDUCED_PIXELS => size = (size + 1) / 2,
            outcome => return outcome.map(|zooms| (size, zooms)),
        }
    }
}

/// Parses one file and those that are embedded in it.
struct Reader<'a> {
    fonts: FontLender<'a>,
    palette: Palette,
    /// usvg wants callbacks that threads could share.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    allowance: Allowance,
    follows: Follows,
    pictures: Pictures,
    /// Why an embedded file cannot be shown, which a callback has no way to say.
    failure: Option<Flaw>,
}

impl<'a> Reader<'a> {
    fn new(fonts: &'a Fonts, palette: Palette) -> Self {
        Self { fonts: FontLender::new(fonts), palette, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn extent(&self, tree: &Tree) -> Extent {
        Extent { natural: natural_size(tree), is_vector: true, follows: self.state().follows }
    }

    fn parse(&self, file: &[u8], level: usize) -> Result<Tree, Flaw> {
        let plain = self.simplify(file)?;
        let document = markup::parse(&plain)?;
        check_references(&document, &self.state().allowance)?;
        // The default would read any file that an `<image>` names.
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| self.embedded(data, level + 1)),
            resolve_string: Box::new(|_, _, _| None),
        };
        let options = Options { font_family: "Inter".into(), ..Options::default() };
        let tree = Tree::from_xmltree(&document, &options, &Resolvers { image_href, font: &self.fonts });
        let tree = tree.map_err(|error| match error {
            usvg::Error::ParsingFailed(cause) => markup::explain(cause),
            other => Flaw::damaged(other),
        })?;
        self.state().failure.clone().map_or(Ok(tree), Err)
    }

    /// The file as the plain SVG that usvg understands.
    fn simplify(&self, file: &[u8]) -> Result<String, Flaw> {
        let (file, mut state) = (markup::inflate(file)?, self.state());
        let text = markup::decode(&file);
        state.allowance.spend_bytes(text.len() as f64)?;
        let mentions = |word: &str| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some();
        state.follows.color |=
            ["currentColor", "currentcolor", "CurrentColor", "CURRENTCOLOR"].into_iter().any(mentions);
        state.follows.scheme |= mentions("color-scheme");
        let document = markup::parse(&text)?;
        state.pictures.note_elements(&document);
        Ok(rewrite::rewrite(&document, self.palette, &state.allowance)?)
    }

    fn embedded(&self, file: Arc<Vec<u8>>, level: usize) -> Option<ImageKind> {
        let kind = if file.is_empty() || self.state().failure.is_some() {
            return None;
        } else if !super::decode::is_svg(&file) {
            self.state().pictures.resolve(file)
        } else if level > MOST_LEVELS {
            Err(Word::SvgTooDeep.into())
        } else {
            self.parse(&file, level).map(ImageKind::SVG)
        };
        kind.map_err(|why| _ = self.state().failure.get_or_insert_with(|| pictures::blame(why))).ok()
    }
}
