//! Turns a node's clips and effects into device pixels.

use tilepane_core::geometry::{
    DeviceRect, Rect, RoundedRect, SpacePixels, SpaceRect, invert, project, snap, transformed_bounds,
};
use tilepane_core::glam::{DMat2, DMat3, DVec2, Mat3, Vec2};
use tilepane_core::style::{Effect, Fill, Filter, FilterAction, Stage};

use crate::backend::{BoxBlur, Cells, Clip, ClipShape, EffectStep, FilterStep, Mask, Ramp};

/// What a box's shaders may read.
#[derive(Clone, Copy)]
pub(super) struct ShaderInputs {
    pub(super) time: f32,
    /// In logical pixels from the box's corner.
    pub(super) pointer: Option<Vec2>,
}

/// A box on screen.
#[derive(Clone, Copy)]
pub(super) struct ScreenBox {
    pub(super) rect: SpaceRect,
    pub(super) to_window: DMat3,
}

impl ScreenBox {
    /// What a step of one pixel at its centre comes to on screen.
    fn stretch(&self) -> DMat2 {
        let center = (self.rect.min.as_dvec2() + self.rect.max.as_dvec2()) / 2.0;
        let (m, at) = (&self.to_window, project(&self.to_window, center));
        let depth = (*m * center.extend(1.0)).z;
        let stretch =
            DMat2::from_cols(m.x_axis.truncate() - at * m.x_axis.z, m.y_axis.truncate() - at * m.y_axis.z)
                / depth;
        if stretch.is_finite() { stretch } else { DMat2::IDENTITY }
    }

    /// A projection from device pixels to the box, whose pixels are made about as large, and that size.
    fn to_local(self) -> (Mat3, f32) {
        let stretch = self.stretch();
        let scale = (stretch.x_axis.length() * stretch.y_axis.length()).sqrt();
        let from_corner =
            DMat3::from_scale(DVec2::splat(scale)) * DMat3::from_translation(-self.rect.min.as_dvec2());
        ((from_corner * invert(&self.to_window)).as_mat3(), scale as f32)
    }

    fn is_upright(&self) -> bool {
        let m = &self.to_window;
        [m.x_axis.y, m.x_axis.z, m.y_axis.x, m.y_axis.z] == [0.0; 4]
    }

    pub(super) fn bounds(&self) -> DeviceRect {
        if !self.is_upright() || self.rect.is_empty() {
            return self.rect.transformed(&self.to_window);
        }
        let (min, max) =
            transformed_bounds(&self.to_window, self.rect.min.as_dvec2(), self.rect.max.as_dvec2());
        DeviceRect::snapped(min, max)
    }

    /// `scale` is the pixels of its space to the logical one.
    pub(super) fn mask(&self, fill: &Fill, scale: f32) -> Mask {
        let (to_local, zoom) = self.to_local();
        Mask { to_local, ramp: Ramp::new(fill, self.rect.size().as_vec2() * zoom, scale * zoom) }
    }

    /// Filters work on the screen's axes, so a blur is stretched along those.
    pub(super) fn filters(&self, inputs: ShaderInputs, stages: &[Stage], scale: f32) -> Vec<FilterStep> {
        let stretch = self.stretch() * f64::from(scale);
        let lengths = Vec2::from([0, 1].map(|axis| stretch.row(axis).length() as f32));
        let blur =
            |sigma: f32| BoxBlur::moved((lengths * sigma).to_array().map(BoxBlur::new), self.bounds().min);
        let step = |filter: &Filter| match filter.action() {
            FilterAction::Blur(sigma) => FilterStep::Blur(blur(sigma)),
            FilterAction::DropShadow(offset, sigma, color) => {
                let offset = snap(stretch * offset.as_dvec2()).clamp(DVec2::splat(-1e6), DVec2::splat(1e6));
                FilterStep::DropShadow(offset.as_ivec2(), blur(sigma), color)
            }
            FilterAction::Mosaic(side) => FilterStep::Mosaic(Cells::new(self.bounds(), lengths * side)),
            FilterAction::Bloom { sigma, threshold, strength } => {
                FilterStep::Bloom { blur: blur(sigma), threshold, strength }
            }
            FilterAction::Recolor(matrix, offset) => FilterStep::Recolor(matrix, offset),
        };
        let steps = stages.iter().filter(|stage| stage.has_effect()).filter_map(|stage| match stage {
            Stage::Filter(filter) => Some(step(filter)),
            Stage::Effect(effect) => {
                self.effect(inputs, effect, scale).map(|step| FilterStep::Effect(step.into()))
            }
        });
        steps.collect()
    }

    /// `None` for a box without area, which has no UV.
    fn effect(&self, inputs: ShaderInputs, effect: &Effect, scale: f32) -> Option<EffectStep> {
        let (settings, pixels) = (effect.settings(), self.rect.size().as_dvec2());
        let (size, margin) = (pixels.as_vec2() / scale, (settings.reach * scale).ceil());
        let reach = [0, 1].map(|axis| (self.stretch().row(axis).length() as f32 * margin).ceil().min(1e6));
        (!self.rect.is_empty()).then(|| EffectStep {
            effect: effect.clone(),
            from_uv: self.to_window
                * DMat3::from_scale_angle_translation(pixels, 0.0, self.rect.min.as_dvec2()),
            bounds: Self { rect: self.rect.inflated(margin as i32), ..*self }.bounds(),
            reach: (!settings.reads_anywhere).then(|| Vec2::from(reach).as_ivec2()),
            size,
            scale,
            time: inputs.time,
            pointer: inputs.pointer.filter(|_| settings.reads_pointer).map(|pointer| pointer / size),
        })
    }
}

impl Clip {
    pub(super) fn within(rect: DeviceRect) -> Self {
        Self { rect, shapes: Vec::new() }
    }

    pub(super) fn cut(&mut self, shape: RoundedRect<SpacePixels>, to_window: DMat3) {
        let shown = ScreenBox { rect: shape.rect, to_window };
        self.rect = self.rect.intersection(shown.bounds());
        if (shape.is_rounded() || !shown.is_upright()) && !self.rect.is_empty() {
            let (to_local, scale) = shown.to_local();
            let rect = Rect::new(Vec2::ZERO, shape.rect.size().as_vec2() * scale);
            self.shapes.push(ClipShape { to_local, rect, radii: shape.radii.map(|radius| radius * scale) });
        }
    }
}
