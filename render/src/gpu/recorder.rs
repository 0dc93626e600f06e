//! Collects quads, and encodes them as a few passes of a few instanced draws.

use std::ops::Range;

use tilepane_core::geometry::PixelRect;
use tilepane_core::glam::{IVec2, Vec2};

use super::atlas::Atlas;
use super::device::{Gpu, Texture, VertexBuffer};
use super::pipelines::Shader;
use super::quad::{Quad, Texel, clip_record};
use crate::backend::ClipShape;

const TABLE_WIDTH: usize = 512;
/// Bounds the memory of one submission.
const MOST_QUADS: usize = 1 << 17;
const MOST_TEXELS: usize = 1 << 18;

/// What a quad is drawn with.
#[derive(PartialEq)]
pub(super) struct Pen {
    shader: Shader,
    /// The source, and then the stencils or what is behind.
    textures: [Option<wgpu::BindGroup>; 2],
    vertices: u32,
}

impl Pen {
    pub(super) const ERASE: Self = Self::plain(Shader::Erase);
    pub(super) const SHAPES: Self = Self::plain(Shader::Shape);

    const fn plain(shader: Shader) -> Self {
        Self { shader, textures: [None, None], vertices: 4 }
    }

    pub(super) fn texture(source: wgpu::BindGroup) -> Self {
        Self { textures: [Some(source), None], ..Self::plain(Shader::Textured) }
    }

    pub(super) fn effect(source: &Texture, behind: &Texture) -> Self {
        Self {
            textures: [source, behind].map(|texture| Some(texture.binding.clone())),
            ..Self::plain(Shader::Effect)
        }
    }

    pub(super) fn swarm(items: usize) -> Self {
        Self { vertices: 6 * items as u32, ..Self::plain(Shader::Swarm) }
    }

    /// This pen through a block of stencils. A plain colour has a shader to itself, since most paths are one.
    pub(super) fn stenciled(self, stencils: wgpu::BindGroup, is_fill: bool) -> Self {
        let [source, _] = self.textures;
        let shader = match source {
            Some(_) => Shader::StenciledTexture,
            None if is_fill => Shader::StenciledFill,
            None => Shader::StenciledShape,
        };
        Self { textures: [source.or_else(|| Some(stencils.clone())), Some(stencils)], ..Self::plain(shader) }
    }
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
    table: Vec<Texel>,
    buffer: VertexBuffer,
    table_texture: wgpu::TextureView,
}

fn table_texture(gpu: &Gpu, rows: usize) -> wgpu::TextureView {
    gpu.upload_target("table", IVec2::new(TABLE_WIDTH as i32, rows as i32), wgpu::TextureFormat::Rgba32Float)
}

impl Recorder {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            target: None,
            passes: Vec::new(),
            quads: Vec::new(),
            table: Vec::new(),
            buffer: VertexBuffer::default(),
            table_texture: table_texture(gpu, 1),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.passes.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.quads.len() >= MOST_QUADS || self.table.len() >= MOST_TEXELS
    }

    pub(super) fn set_target(&mut self, texture: &Texture, origin: IVec2) {
        self.target = Some((texture.clone(), origin));
    }

    /// Adds a record to the table, unless the table already ends with it. Returns where it starts.
    pub(super) fn add_record(&mut self, texels: impl Iterator<Item = Texel>) -> u32 {
        let before = self.table.len();
        self.table.extend(texels);
        let count = self.table.len() - before;
        if self.table[..before].ends_with(&self.table[before..]) {
            self.table.truncate(before);
        }
        (self.table.len() - count) as u32
    }

    /// Returns where their records start, and how many there are.
    pub(super) fn add_clips(&mut self, clips: impl ExactSizeIterator<Item = ClipShape>) -> [u32; 2] {
        let count = clips.len() as u32;
        [self.add_record(clips.flat_map(clip_record)), count]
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
        self.upload_table(gpu);
        let [masks, colored] = atlas.views();
        let tables = gpu.pipelines.bind_tables(&gpu.device, [masks, colored, &self.table_texture]);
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
                pass.set_pipeline(gpu.pipelines.quads(&gpu.device, pen.shader));
                for (group, texture) in (1..).zip(pen.textures.iter().flatten()) {
                    pass.set_bind_group(group, texture, &[]);
                }
                pass.draw(0..pen.vertices, instances);
            }
        }
    }

    fn upload_table(&mut self, gpu: &Gpu) {
        let rows = self.table.len().div_ceil(TABLE_WIDTH);
        if rows == 0 {
            return;
        }
        if rows > self.table_texture.texture().height() as usize {
            self.table_texture = table_texture(gpu, rows.next_power_of_two());
        }
        self.table.resize(rows * TABLE_WIDTH, Default::default());
        gpu.write(
            &self.table_texture,
            IVec2::ZERO,
            IVec2::new(TABLE_WIDTH as i32, rows as i32),
            bytemuck::cast_slice(&self.table),
        );
        self.table.clear();
    }
}
