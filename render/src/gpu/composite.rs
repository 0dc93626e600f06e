//! Tiles and groups into the window image.

use tilepane_core::Color;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::{DMat3, IVec2};
use tilepane_core::style::Blend;

use super::GpuBackend;
use super::device::Gpu;
use super::ground::Ground;
use super::quad::{Quad, ramp_record};
use super::recorder::Pen;
use super::texture::Texture;
use crate::backend::{
    Backdrop, BlurGrid, BoxBlur, ClipShape, CompositeStep, EffectStep, FilterStep, GroupEffect, Sampling,
};

/// The room in a texture for what filters read on each side of the area that they draw.
const FILTER_MARGIN: i32 = 512;
/// Sizes are rounded up to this, so that a moving group can keep its texture.
const SIZE_STEP: i32 = 128;
/// A texture that this many frames have had no use for is freed.
const PATIENCE: u32 = 8;

/// Spare render targets. Commands run in order, so one can be lent again as soon as its last use is recorded.
#[derive(Default)]
pub(super) struct SurfacePool(Vec<(Texture, u32)>);

impl SurfacePool {
    pub(super) fn take(&mut self, gpu: &Gpu, size: IVec2) -> Texture {
        let fitting = (0..self.0.len()).filter(|&index| self.0[index].0.size().cmpge(size).all());
        match fitting.min_by_key(|&index| self.0[index].0.size().element_product()) {
            Some(index) => self.0.swap_remove(index).0,
            None => gpu.render_target(
                "group",
                ((size + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP).min(IVec2::splat(gpu.max_size())),
            ),
        }
    }

    pub(super) fn give_back(&mut self, texture: Texture) {
        self.0.push((texture, 0));
    }

    pub(super) fn trim(&mut self) {
        self.0.iter_mut().for_each(|(_, idle)| *idle += 1);
        self.0.retain(|(_, idle)| *idle <= PATIENCE);
    }
}

/// A texture whose corner holds these pixels of the window.
pub(super) struct Surface {
    pub(super) texture: Texture,
    pub(super) rect: DeviceRect,
}

impl Surface {
    fn as_effect_source(&self) -> Pen {
        Pen::effect(&self.texture, &self.texture)
    }
}

/// Cuts an area into pieces with no side beyond `longest`.
fn pieces(area: DeviceRect, longest: i32) -> impl Iterator<Item = DeviceRect> {
    let starts = move |axis: usize| (area.min[axis]..area.max[axis]).step_by(longest as usize);
    let corners = starts(1).flat_map(move |y| starts(0).map(move |x| IVec2::new(x, y)));
    corners.map(move |corner| DeviceRect::new(corner, (corner + longest).min(area.max)))
}

impl GpuBackend {
    /// Cuts an area of the window into pieces whose groups fit in a texture.
    pub(super) fn pieces(&self) -> impl Fn(DeviceRect) -> Vec<DeviceRect> + use<> {
        let longest = (self.gpu.max_size() - 2 * FILTER_MARGIN).max(FILTER_MARGIN);
        move |area| pieces(area, longest).collect()
    }

    /// Replaces such a piece of the window image with what the steps draw.
    pub(super) fn composite(&mut self, piece: DeviceRect, steps: &[CompositeStep]) {
        let texture = self.window_image.clone();
        let window = Surface { rect: DeviceRect::from_size(texture.size()), texture };
        let mut ground = Ground::default();
        ground.cover(piece, Color::TRANSPARENT);
        self.draw_steps(&window, ground, steps);
    }

    fn draw_on(&mut self, target: &Surface, pen: Pen, area: DeviceRect, quad: Quad, clips: &[ClipShape]) {
        let clips = self.recorder.add_clips(clips.iter().copied());
        self.recorder.set_target(&target.texture, target.rect.min);
        self.recorder.draw(pen, area, quad.clipped(clips));
    }

    fn erase(&mut self, target: &Surface, area: DeviceRect) {
        self.paint(target, [(area, Color::TRANSPARENT)]);
    }

    fn paint(&mut self, target: &Surface, pieces: impl IntoIterator<Item = (DeviceRect, Color)>) {
        self.recorder.set_target(&target.texture, target.rect.min);
        pieces.into_iter().for_each(|(area, color)| self.recorder.replace(area, color));
    }

    fn blank_surface(&mut self, rect: DeviceRect) -> Surface {
        let surface = Surface { texture: self.surfaces.take(&self.gpu, rect.size()), rect };
        self.erase(&surface, rect);
        surface
    }

    fn copy(
        &mut self,
        target: &Surface,
        area: DeviceRect,
        source: &Surface,
        opacity: f32,
        clips: &[ClipShape],
    ) {
        self.draw_on(
            target,
            Pen::texture(source.texture.binding.clone()),
            area,
            Quad::tile(Sampling::Aligned(source.rect.min), opacity),
            clips,
        );
    }

    /// A new surface of `rect` that holds an effect of `source`.
    fn derive(&mut self, rect: DeviceRect, source: &Surface, quad: Quad) -> Surface {
        let result = self.blank_surface(rect);
        self.draw_on(&result, source.as_effect_source(), rect, quad, &[]);
        result
    }

    /// Like [`derive`](Self::derive), in place of `source`.
    fn replace(&mut self, source: Surface, quad: Quad) -> Surface {
        let result = self.derive(source.rect, &source, quad);
        self.surfaces.give_back(source.texture);
        result
    }

    /// Draws the steps over `ground`, and whatever of that they leave to be seen.
    fn draw_steps(&mut self, target: &Surface, mut ground: Ground, steps: &[CompositeStep]) {
        for step in steps {
            if self.recorder.is_full() {
                self.flush();
            }
            // A backdrop filter reads outside its own area.
            if ground.is_full() || matches!(step, CompositeStep::Group { .. }) {
                self.paint(target, ground.take(DeviceRect::EVERYTHING));
            }
            match *step {
                CompositeStep::Fill { area, color, opacity: 1.0, clips: [] } if color.a == u8::MAX => {
                    ground.cover(area, color)
                }
                CompositeStep::Tile { tile, area, sampling, opacity, clips } => {
                    if let (Sampling::Aligned(corner), 1.0, []) = (sampling, opacity, clips)
                        && self.tiles[tile].hides(area, corner)
                    {
                        ground.take(area);
                        self.recorder.set_target(&target.texture, target.rect.min);
                        self.recorder.copy(area, &self.tiles[tile].texture, corner);
                        continue;
                    }
                    self.paint(target, ground.take(area));
                    self.draw_on(
                        target,
                        Pen::texture(self.tiles[tile].texture.binding.clone()),
                        area,
                        Quad::tile(sampling, opacity),
                        clips,
                    );
                }
                CompositeStep::Fill { area, color, opacity, clips } => {
                    self.paint(target, ground.take(area));
                    self.draw_on(target, Pen::SHAPES, area, Quad::fill(color, opacity), clips)
                }
                CompositeStep::Group { surface, area, ref steps, group_effect } => {
                    let surface = self.blank_surface(surface);
                    if let Some(backdrop) = &group_effect.backdrop {
                        self.draw_backdrop(&surface, target, backdrop);
                    }
                    self.draw_steps(&surface, Ground::default(), steps);
                    let surface = self.filter(surface, &group_effect.filters);
                    self.blend_group(target, area, &surface, group_effect);
                    self.surfaces.give_back(surface.texture);
                }
            }
        }
        self.paint(target, ground.take(DeviceRect::EVERYTHING));
    }

    fn draw_backdrop(&mut self, target: &Surface, behind: &Surface, backdrop: &Backdrop) {
        let area = target.rect.intersection(backdrop.clip.rect);
        if !area.is_empty() && !backdrop.source.is_empty() {
            let pixels =
                self.derive(backdrop.input_for(area), behind, Quad::mirrored(behind.rect, backdrop.source));
            let pixels = self.filter(pixels, &backdrop.filters);
            self.copy(target, area, &pixels, 1.0, &backdrop.clip.shapes);
            self.surfaces.give_back(pixels.texture);
        }
    }

    fn blur(&mut self, surface: Surface, blur: [BoxBlur; 2]) -> Surface {
        let grid = BlurGrid::new(surface.rect, blur);
        if grid.cell == IVec2::ONE {
            return self.convolve(surface, blur);
        }
        let cells =
            self.derive(DeviceRect::from_size(grid.count), &surface, Quad::reduced(surface.rect, grid));
        let cells = self.convolve(cells, blur);
        self.erase(&surface, surface.rect);
        self.draw_on(&surface, cells.as_effect_source(), surface.rect, Quad::enlarged(grid), &[]);
        self.surfaces.give_back(cells.texture);
        surface
    }

    fn convolve(&mut self, cells: Surface, blur: [BoxBlur; 2]) -> Surface {
        let passes = IVec2::AXES.into_iter().zip(blur).filter(|(_, blur)| blur.taps() > 0);
        passes.fold(cells, |cells, (direction, blur)| {
            let record = self.recorder.add_record(blur.weights().into_iter().map(|weight| [weight; 4]));
            let quad = Quad::blur(cells.rect, direction, blur, record);
            self.replace(cells, quad)
        })
    }

    fn shade(&mut self, surface: Surface, step: &EffectStep) -> Surface {
        let Some(rect) = step.target_for(surface.rect, self.gpu.max_size()) else {
            self.erase(&surface, surface.rect);
            return surface;
        };
        self.flush();
        let shaded = Surface { texture: self.surfaces.take(&self.gpu, rect.size()), rect };
        if self.gpu.effects().run(
            &self.gpu,
            step,
            (&surface.texture.view, surface.rect),
            (&shaded.texture.view, rect),
        ) {
            self.erase(&surface, surface.rect);
            self.copy(&surface, rect.intersection(step.bounds).intersection(surface.rect), &shaded, 1.0, &[]);
        }
        self.surfaces.give_back(shaded.texture);
        surface
    }

    fn reflect(&mut self, surface: Surface, (mirror, group_effect): &(DMat3, GroupEffect)) -> Surface {
        let (rect, area) = (surface.rect, surface.rect.intersection(group_effect.clip.rect));
        let (image, result) = (self.blank_surface(rect), self.blank_surface(rect));
        // The texture goes on beyond the surface, with stale pixels.
        let owned = rect.to_rect().inflated(-0.499);
        let sampling = Sampling::Filtered { to_layer: mirror.as_mat3(), owned, corner: rect.min.as_vec2() };
        if !area.is_empty() {
            self.draw_on(
                &image,
                Pen::texture(surface.texture.binding.clone()),
                area,
                Quad::tile(sampling, 1.0),
                &[],
            );
            self.blend_group(&result, area, &image, group_effect);
        }
        self.copy(&result, rect, &surface, 1.0, &[]);
        [surface, image].into_iter().for_each(|used| self.surfaces.give_back(used.texture));
        result
    }

    pub(super) fn filter(&mut self, surface: Surface, filters: &[FilterStep]) -> Surface {
        let rect = surface.rect;
        filters.iter().fold(surface, |surface, filter| match *filter {
            FilterStep::Effect(ref step) => self.shade(surface, step),
            FilterStep::Blur(blur) => self.blur(surface, blur),
            FilterStep::Reflect(ref step) => self.reflect(surface, step),
            FilterStep::Mosaic(cells) => IVec2::AXES.into_iter().fold(surface, |surface, direction| {
                self.replace(surface, Quad::mosaic(rect, direction, cells))
            }),
            FilterStep::Bloom { blur, threshold, strength } => {
                let bright = self.derive(rect, &surface, Quad::bright(rect, threshold));
                let (glow, result) = (self.blur(bright, blur), self.blank_surface(rect));
                let pen = Pen::effect(&surface.texture, &glow.texture);
                self.draw_on(&result, pen, rect, Quad::glow(rect, strength), &[]);
                [surface, glow].into_iter().for_each(|used| self.surfaces.give_back(used.texture));
                result
            }
            FilterStep::Recolor(matrix, offset) => self.replace(surface, Quad::recolor(rect, matrix, offset)),
            FilterStep::DropShadow(offset, blur, color) => {
                let shadow = self.derive(rect, &surface, Quad::silhouette(rect, offset, color));
                let shadow = self.blur(shadow, blur);
                self.copy(&shadow, rect, &surface, 1.0, &[]);
                self.surfaces.give_back(surface.texture);
                shadow
            }
        })
    }

    fn blend_group(
        &mut self,
        target: &Surface,
        area: DeviceRect,
        surface: &Surface,
        group_effect: &GroupEffect,
    ) {
        if group_effect.mask.is_none() && group_effect.blend == Blend::Normal {
            return self.copy(target, area, surface, group_effect.opacity, &group_effect.clip.shapes);
        }
        // A shader cannot read the texture that it draws to.
        let behind = (group_effect.blend != Blend::Normal).then(|| self.blank_surface(area));
        behind.as_ref().inspect(|behind| self.copy(behind, area, target, 1.0, &[]));
        let mask = group_effect
            .mask
            .as_ref()
            .map(|mask| (mask.to_local, self.recorder.add_record(ramp_record(&mask.ramp))));
        let pen = Pen::effect(&surface.texture, &behind.as_ref().unwrap_or(surface).texture);
        self.draw_on(
            target,
            pen,
            area,
            Quad::finished(surface.rect, area.min, group_effect.blend, mask, group_effect.opacity),
            &group_effect.clip.shapes,
        );
        behind.into_iter().for_each(|behind| self.surfaces.give_back(behind.texture));
    }
}
