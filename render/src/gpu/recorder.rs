//! Collects quads, and encodes them as a few passes of a few instanced draws.

use std::ops::Range;

use tilepane_core::geometry::PixelRect;
use tilepane_core::glam::{IVec2, Vec2};

use super::atlas::Atlas;
use super::device::{Gpu, Texture, VertexBuffer};
use super::quad::{Quad, clip_row};
use crate::backend::ClipShape;

const CLIPS_PER_ROW: usize = 64;
/// Bounds the memory of one submission.
const MOST_QUADS: usize = 1 << 17;
const MOST_CLIPS: usize = 1 << 15;

/// The pipeline, and the texture, that a quad is drawn with.
#[derive(PartialEq)]
pub(super) enum Pen {
    Erase,
    Shapes,
    Texture(wgpu::BindGroup),
}

struct Pass {
    target: wgpu::TextureView,
    draws: Vec<(Pen, Range<u32>)>,
}

pub(super) struct Recorder {
    /// With the coordinates of its corner.
    target: Option<(Texture, IVec2)>,
    passes: Vec<Pass>,
    quads: Vec<Quad>,
    clips: Vec<[[f32; 4]; 4]>,
    buffer: VertexBuffer,
    clip_table: wgpu::TextureView,
}

fn clip_table(gpu: &Gpu, rows: usize) -> wgpu::TextureView {
    gpu.upload_target(
        "clips",
        IVec2::new(CLIPS_PER_ROW as i32 * 4, rows as i32),
        wgpu::TextureFormat::Rgba32Float,
    )
}

impl Recorder {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            target: None,
            passes: Vec::new(),
            quads: Vec::new(),
            clips: Vec::new(),
            buffer: VertexBuffer::default(),
            clip_table: clip_table(gpu, 1),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.passes.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.quads.len() >= MOST_QUADS || self.clips.len() >= MOST_CLIPS
    }

    pub(super) fn set_target(&mut self, texture: &Texture, origin: IVec2) {
        self.target = Some((texture.clone(), origin));
    }

    /// Adds rows to the clip table, unless they are its last ones. Returns the first and the count.
    pub(super) fn add_clips(&mut self, clips: impl Iterator<Item = ClipShape>) -> [u32; 2] {
        let before = self.clips.len();
        self.clips.extend(clips.map(clip_row));
        let count = self.clips.len() - before;
        if self.clips[..before].ends_with(&self.clips[before..]) {
            self.clips.truncate(before);
        }
        [(self.clips.len() - count) as u32, count as u32]
    }

    pub(super) fn draw<S: Copy>(&mut self, pen: Pen, area: PixelRect<S>, mut quad: Quad) {
        let Some((target, origin)) = self.target.as_ref().filter(|_| !area.is_empty()) else { return };
        let to_clip_space = |pixel: IVec2| {
            ((pixel - origin).as_vec2() / target.size().as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0)
        };
        let (min, max) = (to_clip_space(area.min), to_clip_space(area.max));
        quad.corners = [min.x, min.y, max.x, max.y];
        quad.origin = origin.as_vec2().to_array();

        if self.passes.last().is_none_or(|pass| pass.target != target.view) {
            self.passes.push(Pass { target: target.view.clone(), draws: Vec::new() });
        }
        let (index, last) = (self.quads.len() as u32, self.passes.len() - 1);
        self.quads.push(quad);
        match self.passes[last].draws.last_mut() {
            Some((same, range)) if *same == pen => range.end += 1,
            _ => self.passes[last].draws.push((pen, index..index + 1)),
        }
    }

    pub(super) fn encode(&mut self, gpu: &Gpu, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        self.upload_clips(gpu);
        let [masks, colored] = atlas.views();
        let tables = gpu.pipelines.bind_tables(&gpu.device, [masks, colored, &self.clip_table]);
        let buffer = self.buffer.fill(gpu, bytemuck::cast_slice(&self.quads));
        self.quads.clear();

        for Pass { target, draws } in self.passes.drain(..) {
            let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
            let attachment = wgpu::RenderPassColorAttachment {
                view: &target,
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.set_bind_group(0, &tables, &[]);
            for (pen, instances) in draws {
                match pen {
                    Pen::Erase => pass.set_pipeline(&gpu.pipelines.erase),
                    Pen::Shapes => pass.set_pipeline(&gpu.pipelines.shapes),
                    Pen::Texture(source) => {
                        pass.set_pipeline(&gpu.pipelines.texture);
                        pass.set_bind_group(1, &source, &[]);
                    }
                }
                pass.draw(0..4, instances);
            }
        }
    }

    fn upload_clips(&mut self, gpu: &Gpu) {
        let rows = self.clips.len().div_ceil(CLIPS_PER_ROW);
        if rows == 0 {
            return;
        }
        if rows > self.clip_table.texture().height() as usize {
            self.clip_table = clip_table(gpu, rows.next_power_of_two());
        }
        self.clips.resize(rows * CLIPS_PER_ROW, Default::default());
        gpu.write(
            &self.clip_table,
            IVec2::ZERO,
            IVec2::new(CLIPS_PER_ROW as i32 * 4, rows as i32),
            bytemuck::cast_slice(&self.clips),
        );
        self.clips.clear();
    }
}
