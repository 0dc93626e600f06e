use tilepane_core::style::Role;
use tilepane_core::{Element, Image, ImageFit, Interactive, Response, Ui};

/// A picture. Made by [`image`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct ImageView {
    element: Element,
    image: Image,
    fit: ImageFit,
}

crate::styled!(ImageView);

/// A picture at its own size. Setting one side, or stretching it, keeps its
/// proportions. Give it a `name` that says what it shows.
pub fn image(image: &Image) -> ImageView {
    ImageView { element: Element::new(), image: image.clone(), fit: ImageFit::default() }
}

impl ImageView {
    /// Sets how the picture fills a box of other proportions.
    pub fn fit(self, fit: ImageFit) -> Self {
        Self { fit, ..self }
    }

    /// Declares the picture.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        self.element.defaults(|e| e.role(Role::Image)).show(ui, |ui| ui.set_image(&self.image, self.fit))
    }
}
