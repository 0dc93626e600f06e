//! How a widget gives its box a picture to show.

use super::ui::Ui;
use crate::tree::Content;
use crate::{Image, ImageFit};

impl Ui<'_> {
    /// Shows a picture in the enclosing box, which takes its [natural size](Image::natural_size).
    pub fn set_image(&mut self, image: &Image, fit: ImageFit) {
        let id = self.tree.claim_content();
        if !matches!(&self.tree.nodes[id].content, Content::Image(old, old_fit) if old == image && *old_fit == fit)
        {
            self.tree.replace_content(id, Content::Image(image.clone(), fit));
        }
    }
}
