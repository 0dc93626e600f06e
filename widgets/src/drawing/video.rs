use tilepane_core::style::Role;
use tilepane_core::{Element, FrameStream, ImageFit, Interactive, Response, Ui};

use crate::drawing::canvas::usually_sized;

/// A box that shows the newest frame of a stream. Made by [`video`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Video<'a> {
    element: Element,
    stream: &'a FrameStream,
    fit: ImageFit,
}

crate::styled!(Video<'_>);

/// The frames that another thread sends, in a box of 300 by 150 pixels unless it is sized, stretched or grown.
///
/// A frame redraws only the box's own layer, and does not run the view.
///
/// ```
/// # use tilepane_core::{FrameStream, Interactive, Styled, Ui};
/// # use tilepane_widgets::video;
/// fn preview(camera: &FrameStream, ui: &mut Ui) {
///     video(camera).name("Camera").size(320, 180).show(ui);
/// }
/// ```
pub fn video(stream: &FrameStream) -> Video<'_> {
    Video { element: Element::new(), stream, fit: ImageFit::default() }
}

impl Video<'_> {
    /// Sets how a frame fills a box of another shape. The default is [`ImageFit::Contain`].
    pub fn fit(self, fit: ImageFit) -> Self {
        Self { fit, ..self }
    }

    /// Declares the box.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let element = self.element.defaults(|e| usually_sized(e.role(Role::Image)));
        element.show(ui, |ui| ui.set_frames(self.stream, self.fit))
    }
}
