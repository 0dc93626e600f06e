use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};
use tilepane_core::Image;
use tilepane_core::glam::vec2;

use super::sizing::{Extent, Room};

/// Draws an SVG with one pixel for each that it will cover.
pub(super) fn raster(bytes: &[u8], room: Room) -> Result<Image, String> {
    // The default would read any file that an `<image>` names.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    #[allow(clippy::needless_update, reason = "it has another field if another crate turns on resvg's text")]
    let resolvers = Resolvers { image_href, ..Resolvers::default() };
    let tree = Tree::from_data(bytes, &Options::default(), &resolvers).map_err(|error| error.to_string())?;

    let natural = vec2(tree.size().width(), tree.size().height());
    let size = room.pixels_for(Extent { natural, is_vector: true });
    let mut pixmap = Pixmap::new(size.x, size.y).ok_or("it is too large")?;
    let zoom = size.as_vec2() / natural;
    resvg::render(&tree, Transform::from_scale(zoom.x, zoom.y), &mut pixmap.as_mut());
    let image = Image::from_premultiplied_rgba(size.x, size.y, pixmap.take());
    Ok(image.map_err(|error| error.to_string())?.with_natural_size(natural))
}
