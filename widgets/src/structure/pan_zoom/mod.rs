mod camera;
mod steering;

use tilepane_core::input::PointerButton;
use tilepane_core::style::{Align, Cursor, Role};
use tilepane_core::{BadNumber, Element, Interactive, Painted, Response, Scalar, Shown, Styled, Ui};

use crate::drawing::canvas::usually_sized;
use crate::{Localized, Themed, Word, column, row};
pub use camera::Camera;
use camera::WIDEST_RANGE;
pub(crate) use steering::DOUBLING_TURN;

/// A window onto widgets that the user moves and magnifies. Made by [`pan_zoom`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct PanZoom<'a> {
    element: Element,
    bound: Option<&'a mut Camera>,
    first: Camera,
    limits: [f32; 2],
    wheel_pans: bool,
    bad: BadNumber,
}

crate::styled!(PanZoom<'_>);
crate::shows_with!(PanZoom<'_>, always);

/// Shows a column of any widgets at its natural size, to be panned by dragging and zoomed by the wheel. They stay
/// live and sharp at any zoom. It is 300 by 150 pixels unless it is sized, stretched or grown.
///
/// ```
/// # use tilepane_core::{Interactive, Styled, Ui};
/// # use tilepane_widgets::{Camera, button, label, pan_zoom};
/// fn board(ui: &mut Ui, camera: &mut Camera) {
///     if button("Fit").show(ui).clicked() {
///         camera.fit();
///     }
///     pan_zoom().camera(camera).name("Board").grow(1).show(ui, |ui| label("Look closer").show(ui));
/// }
/// ```
pub fn pan_zoom<'a>() -> PanZoom<'a> {
    let (element, first) = Default::default();
    PanZoom { element, bound: None, first, limits: [0.1, 8.0], wheel_pans: false, bad: BadNumber::default() }
}

struct Own {
    camera: Camera,
    is_dragged: bool,
}

impl<'a> PanZoom<'a> {
    /// Keeps the offset and the zoom in your state, to read and to set.
    pub fn camera(self, camera: &'a mut Camera) -> Self {
        Self { bound: Some(camera), ..self }
    }

    /// Starts with all of the content in view. With a [`camera`](Self::camera), use [`Camera::fitted`].
    pub fn initially_fitted(self) -> Self {
        Self { first: Camera::fitted(), ..self }
    }

    /// Sets the least and the greatest zoom, from 1/64 to 4096. The defaults are 0.1 and 8.
    pub fn zoom_limits(mut self, least: impl Scalar, greatest: impl Scalar) -> Self {
        let [lowest, highest] = WIDEST_RANGE;
        let least = self
            .bad
            .check("zoom_limits", least, BadNumber::UNSIGNED)
            .unwrap_or(self.limits[0])
            .clamp(lowest, highest);
        let greatest = self.bad.check("zoom_limits", greatest, 0.0..=f32::INFINITY).unwrap_or(self.limits[1]);
        Self { limits: [least, greatest.clamp(least, highest)], ..self }
    }

    /// Makes the wheel pan, as in a document. It still zooms with Control, or Command on macOS.
    pub fn wheel_pans(self) -> Self {
        Self { wheel_pans: true, ..self }
    }

    /// Declares it with its content. Its response says whether the user [`changed`](Response::changed) the view.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let Self { element, bound, first, limits, wheel_pans, bad } = self;
        bad.report(ui);
        let theme = ui.theme();
        element.scoped(ui, |ui, element| {
            let mut own = ui.state_or(|| Own { camera: first, is_dragged: false });
            let Own { camera, is_dragged } = &mut *own;
            let camera = bound.unwrap_or(camera);
            let element = element.defaults(|e| {
                let e = e
                    .role(Role::ScrollView)
                    .name(ui.say(Word::PanAndZoom))
                    .focusable()
                    .draggable()
                    .tracks_wheel();
                let e = usually_sized(e.draggable_with(PointerButton::Middle).pinchable().relative().clip())
                    .min_height(0);
                e.when(*is_dragged, |e| e.cursor(Cursor::Grabbing)).keyboard_focused(|s| theme.focus_ring(s))
            });
            element.show(ui, |ui| {
                *is_dragged = ui.response().is_dragging();
                camera.mount(ui.size(), limits);
                let before = *camera;
                steering::steer(ui, camera, wheel_pans);
                if *camera != before {
                    ui.mark_changed();
                }
                let zoom = ui.locale().percent(format_args!("{:.0}", camera.zoom() * 100.0));
                ui.set_value(zoom);
                show_through(ui, camera, content);
            })
        })
    }
}

fn show_through<R: Shown>(ui: &mut Ui, camera: &mut Camera, content: impl FnOnce(&mut Ui) -> R) {
    // The stage has no size, so the content takes its natural one. It extends to the right in either direction.
    let stage = row().absolute().left(0).top(0).size(0, 0).align_items(Align::Start);
    let stage = stage.when(ui.text_style().right_to_left, Styled::reverse).own_layer();
    let (offset, zoom) = (camera.offset(), camera.zoom());
    let stage = stage.translate(offset.x, offset.y).scale(zoom);
    let stage = stage.show(ui, |ui| column().relative().shrink(0).show(ui, content));
    camera.follow_subject(|| ui.extent_of(&stage));
    if (camera.offset(), camera.zoom()) != (offset, zoom) {
        ui.rerun();
    }
}
