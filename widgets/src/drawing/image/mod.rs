//! Pictures, and decoding them beside the view.

mod cache;
mod decode;
mod flaw;
mod load;
mod loader;
mod pool;
mod sizing;
mod source;
#[cfg(feature = "svg")]
mod svg;

use tilepane_core::style::Role;
use tilepane_core::{Element, ImageFit, Interactive, Response, Styled, Ui};

pub use cache::ImageCache;
use source::Source;
pub use source::{ImageData, ImageSource};

/// A picture. Made by [`image`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct ImageView<'a> {
    element: Element,
    source: Source<'a>,
    fit: ImageFit,
    plays: bool,
}

crate::styled!(ImageView<'_>);

/// A picture at its own size. Setting one side, or stretching it, keeps its proportions. Give it a `name` that
/// says what it shows.
///
/// An [`Image`](tilepane_core::Image) is shown at once. A PNG, JPEG, WebP, GIF, BMP, ICO or SVG file, by its path
/// or its bytes, is decoded on another thread once it is near the viewport, at about the size that it is shown at.
/// A placeholder stands in until then, and the reason if it fails. An animation plays while it is on screen.
///
/// ```
/// # use std::path::Path;
/// # use tilepane_core::{ImageFit, Interactive, Styled, Ui};
/// # use tilepane_widgets::image;
/// fn thumbnail(photo: &Path, ui: &mut Ui) {
///     image(photo).name("Photo").size(64, 64).fit(ImageFit::Cover).show(ui);
/// }
/// ```
pub fn image<'a>(source: impl Into<ImageSource<'a>>) -> ImageView<'a> {
    ImageView { element: Element::new(), source: source.into().0, fit: ImageFit::default(), plays: true }
}

impl ImageView<'_> {
    /// Sets how the picture fills a box of other proportions.
    pub fn fit(self, fit: ImageFit) -> Self {
        Self { fit, ..self }
    }

    /// Sets whether an animation plays, as it does by default, or shows its first frame.
    pub fn playing(self, plays: bool) -> Self {
        Self { plays, ..self }
    }

    /// Declares the picture.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, source, fit, plays } = self;
        let may_fail = matches!(source, Source::Encoded(_));
        element.defaults(|e| e.role(Role::Image).when(may_fail, Styled::clip)).show(ui, |ui| match source {
            Source::Pixels(image) => ui.set_image(image, fit),
            Source::Encoded(source) => loader::show(ui, source, fit, plays),
        })
    }
}
