//! A box that the program's own wgpu passes draw.

use tilepane_core::glam::UVec2;
use tilepane_core::style::Role;
use tilepane_core::{Element, ExternalTexture, HostAccess, Interactive, Response, Styled, Ui};
use tilepane_render::RenderError;
use tilepane_render::gpu::{Gpu, Stage, ViewportFrame, refused_texture, wgpu};

use crate::devices::DeviceUse;
use crate::host::Renderer;

/// A box that wgpu passes of your own draw. Made by [`viewport`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Viewport<D> {
    element: Element,
    dependencies: D,
}

impl<D> Styled for Viewport<D> {
    fn element(&mut self) -> &mut Element {
        &mut self.element
    }
}

/// A picture from your own wgpu passes, 300 by 150 pixels unless it is sized, stretched or grown.
///
/// It is drawn again only when `dependencies`, its size in device pixels or the device change. It has a layer to
/// itself, which is clipped, transformed and covered like any other.
///
/// ```
/// use tilepane::prelude::*;
///
/// fn view(sky: &mut Color, ui: &mut Ui) {
///     viewport(*sky).name("Sky").radius(8).show(ui, |_device, _queue| (), |(), frame| {
///         let _pass = frame.pass_with_depth(*sky);
///     });
/// }
/// ```
pub fn viewport<D: PartialEq + 'static>(dependencies: D) -> Viewport<D> {
    Viewport { element: Element::new(), dependencies }
}

/// All that a viewport keeps for as long as its device lasts.
struct Kept<D, R> {
    gpu: Gpu,
    /// `None` if setting up failed.
    stage: Option<Stage<R>>,
    drawn_for: Option<(D, UVec2)>,
    picture: Option<ExternalTexture>,
}

impl<D: PartialEq + 'static> Viewport<D> {
    /// Declares the viewport, and runs `draw` at once if its picture is out of date. Both closures may borrow.
    ///
    /// `set_up` makes the pipelines, buffers and textures that `draw` is lent. It runs before the first picture,
    /// and again after the device was lost. If either does something that wgpu finds invalid, that is reported as
    /// a warning and the box shows only its own style.
    #[track_caller]
    pub fn show<R: 'static>(
        self,
        ui: &mut Ui,
        set_up: impl FnOnce(&wgpu::Device, &wgpu::Queue) -> R,
        draw: impl FnOnce(&mut R, &mut ViewportFrame),
    ) -> Response {
        let Self { element, dependencies } = self;
        let element =
            element.defaults(|e| e.role(Role::Canvas).natural_width(300).natural_height(150).min_width(0));
        element.show(ui, |ui| {
            let picture = picture(ui, dependencies, set_up, draw);
            HostAccess::of(ui).set_texture(picture);
        })
    }
}

/// The picture for this run, which is the last one if that is up to date.
fn picture<D: PartialEq + 'static, R: 'static>(
    ui: &mut Ui,
    dependencies: D,
    set_up: impl FnOnce(&wgpu::Device, &wgpu::Queue) -> R,
    draw: impl FnOnce(&mut R, &mut ViewportFrame),
) -> Option<ExternalTexture> {
    // Rounding up covers the box wherever it snaps to, so that the picture never has to be stretched.
    let size = (ui.content_box().size() * ui.pixel_scale() - 1e-3).ceil().as_uvec2();
    if size.min_element() == 0 {
        return None;
    }
    let mut slot = ui.state::<Option<Kept<D, R>>>();
    let gpu = match borrow_device(ui)? {
        Ok(gpu) => gpu,
        Err(reason) => return Some(ui.state_or(|| refused_texture(reason)).clone()),
    };
    // On a lost device everything is invalid, through no fault of the program.
    let mut report = |message: &String| {
        if gpu.check().is_ok() {
            ui.warn(format_args!("this viewport is left out, because of an error from wgpu: {message}"));
        }
    };
    let wanted = Some((dependencies, size));
    slot.take_if(|kept| !kept.gpu.is_same(&gpu) || (kept.stage.is_none() && kept.drawn_for != wanted));
    let kept = slot.get_or_insert_with(|| Kept {
        gpu: gpu.clone(),
        stage: Stage::new(&gpu, set_up).inspect_err(&mut report).ok(),
        drawn_for: None,
        picture: None,
    });
    if kept.drawn_for != wanted {
        kept.picture = kept.stage.as_mut().and_then(|stage| stage.draw(size, draw).inspect_err(report).ok());
        kept.drawn_for = wanted;
    }
    kept.picture.clone()
}

/// `None` in a window that has only just been declared. The view runs again when the answer changes.
fn borrow_device(ui: &mut Ui) -> Option<Result<Gpu, RenderError>> {
    let (waker, Renderer { window, input, output }) = (ui.waker(), Renderer::of(ui)?);
    let device = input.devices.iter().find(|(id, _)| *id == window).map(|(_, source)| source.open());
    output.device_uses.push((window, DeviceUse { device: device.clone(), waker }));
    device
}
