use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{self, Document, ParsingOptions};
use resvg::usvg::{self, ImageHrefResolver, Options, Resolvers, Tree};
use tilepane_core::Image;
use tilepane_core::glam::vec2;

use super::sizing::{Extent, Room};
use super::svg_expansion::{check_entities, check_references};
use super::svg_surfaces::check_surfaces;

/// Room for usvg's own limit of a million elements, with the text between them.
const MOST_XML_NODES: u32 = 4_000_000;

/// Draws an SVG with one pixel for each that it will cover.
pub(super) fn raster(bytes: &[u8], room: Room) -> Result<Image, String> {
    // The default would read any file that an `<image>` names.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    #[allow(clippy::needless_update, reason = "it has another field if another crate turns on resvg's text")]
    let resolvers = Resolvers { image_href, ..Resolvers::default() };
    let text = std::str::from_utf8(bytes).map_err(|_| "it is not in UTF-8")?;
    check_entities(text)?;
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MOST_XML_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(explain)?;
    check_references(&document)?;
    let tree =
        Tree::from_xmltree(&document, &Options::default(), &resolvers).map_err(|error| match error {
            usvg::Error::ParsingFailed(cause) => explain(cause),
            other => format!("it is damaged. {other}"),
        })?;

    let natural = vec2(tree.size().width(), tree.size().height());
    let size = room.pixels_for(Extent { natural, is_vector: true });
    let mut pixmap = Pixmap::new(size.x, size.y).ok_or("it is too large")?;
    let zoom = size.as_vec2() / natural;
    let transform = Transform::from_scale(zoom.x, zoom.y);
    check_surfaces(&tree, transform, size.as_vec2())?;
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    let image = Image::from_premultiplied_rgba(size.x, size.y, pixmap.take());
    Ok(image.map_err(|error| error.to_string())?.with_natural_size(natural))
}

fn explain(error: roxmltree::Error) -> String {
    use roxmltree::Error::*;
    match error {
        UnexpectedEndOfStream | UnclosedRootNode => "it is cut short".into(),
        NodesLimitReached => {
            "it is too complex: it has too many elements, or they are nested too deep".into()
        }
        other => format!("it is damaged. {other}"),
    }
}
