//! A subtree is placed and painted again at the picture's scale, and then rastered on any thread.

use std::mem::replace;
use std::time::Duration;

use image::{RgbaImage, imageops};
use tilepane_core::FrameStats;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::{IVec2, UVec2};
use tilepane_core::text::Fonts;
use tilepane_core::tree::NodeId;
use tilepane_render::{Budget, Commit, CommitBuilder, Compositor, TileSettings, offscreen};

use super::error::ExportError;
use super::exported::Exported;
use super::framing::Framing;
use crate::driver::Driver;

/// All that a picture needs, apart from its tree.
pub(crate) struct Shot {
    commit: Commit,
    fonts: Fonts,
    framing: Framing,
}

impl Shot {
    /// Records a subtree of a settled driver, and leaves the driver as it was.
    pub(crate) fn take(driver: &mut Driver, root: NodeId, framing: Framing) -> Result<Self, ExportError> {
        let (tree, placement) = (&mut driver.tree, &driver.pipeline.placement);
        let node = tree
            .nodes
            .get(root)
            .filter(|node| !node.is_shape() && placement.window_rect(tree, root).is_some());
        let pixels = framing.pixels(node.ok_or(ExportError::NotShown)?.layout_box.size)?;

        // Placing and painting read the viewport from the tree. `set_viewport` would dirty the window's frame.
        let size = replace(&mut tree.window.size, pixels.as_vec2() / framing.scale);
        let scale = replace(&mut tree.window.scale, framing.scale);
        let excerpt = placement.excerpt(tree, root, IVec2::splat(framing.margin_pixels()));
        let commit = CommitBuilder::still(tree, &excerpt);
        (tree.window.size, tree.window.scale) = (size, scale);
        Ok(Self { commit, fonts: tree.fonts.clone(), framing })
    }

    pub(crate) fn develop(self) -> Result<Exported, ExportError> {
        let mut compositor =
            Compositor::new(offscreen::drawing(self.fonts.clone()), self.fonts, TileSettings::default());
        compositor.budget = Budget::Unlimited;
        // Cropping finds the ink by its alpha, and a translucent colour keeps its exact value if it is added later.
        if self.framing.background.a == u8::MAX && !self.framing.crops_to_ink {
            compositor.background = self.framing.background;
        }
        compositor.commit(self.commit);
        compositor.draw(Duration::ZERO, &mut FrameStats::default());
        let mut pixels = compositor.read_pixels()?;
        if self.framing.crops_to_ink {
            pixels = cropped_to_ink(&pixels, self.framing.margin_pixels()).ok_or(ExportError::Empty)?;
        }
        Ok(Exported::new(pixels, self.framing.background, self.framing.scale))
    }
}

fn cropped_to_ink(pixels: &RgbaImage, margin: i32) -> Option<RgbaImage> {
    let inked = pixels.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    let cells =
        inked.map(|(x, y, _)| DeviceRect::from_size(IVec2::ONE).translated(UVec2::new(x, y).as_ivec2()));
    let kept = cells.reduce(DeviceRect::union)?.inflated(margin);
    let (corner, size) = (kept.min.max(IVec2::ZERO).as_uvec2(), kept.size().as_uvec2());
    Some(imageops::crop_imm(pixels, corner.x, corner.y, size.x, size.y).to_image())
}
