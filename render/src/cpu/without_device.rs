//! Takes the place of `effect.rs` in a build without wgpu, in which a program cannot make an effect or a viewport.

use tilepane_core::glam::IVec2;
use tilepane_core::{ExternalTexture, Image};

use super::pixmap::Pixmap;
use crate::backend::{EffectStep, RenderError};

#[derive(Default)]
pub(super) struct SpareGpu {}

impl SpareGpu {
    pub(super) fn draw_error(&self) -> Option<RenderError> {
        None
    }
}

pub(super) fn apply(_: &mut Pixmap, _: IVec2, _: &EffectStep, _: &SpareGpu) {}

pub(super) fn read_back(_: &ExternalTexture) -> Option<&Image> {
    None
}
