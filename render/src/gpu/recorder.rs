//! Collects quads, and encodes them as a few passes of a few draws.

use tilepane_core::Color;
use tilepane_core::geometry::{DeviceRect, PixelRect};
use tilepane_core::glam::{IVec2, Vec2};

use super::atlas::Atlas;
use super::batch::{Batch, place};
use super::device::Gpu;
use super::quad::{LeanVertex, Quad, Texel, clip_record};
use super::quad_shader::Shader;
use super::texture::{Texture, copy_texture};
use super::vertex_buffer::VertexBuffer;
use crate::backend::ClipShape;

const TABLE_WIDTH: usize = 512;
/// Bounds the memory of one submission.
const MOST_QUADS: usize = 1 << 11;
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

    pub(super) fn instances(items: usize) -> Self {
        Self { vertices: 6 * items as u32, ..Self::plain(Shader::InstanceBatch) }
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

enum Command {
    /// Each batch holds the bytes of its instances or its vertices.
    Pass {
        target: wgpu::TextureView,
        load: wgpu::LoadOp<wgpu::Color>,
        batches: Vec<Batch<Pen, Vec<u8>>>,
    },
    Copy {
        source: wgpu::TextureView,
        from: IVec2,
        target: wgpu::TextureView,
        area: DeviceRect,
    },
}

pub(super) struct Recorder {
    /// With the coordinates of its corner.
    target: Option<(Texture, IVec2)>,
    commands: Vec<Command>,
    quads: usize,
    table: Vec<Texel>,
    buffer: VertexBuffer,
    table_texture: wgpu::TextureView,
}

fn table_texture(gpu: &Gpu, rows: usize) -> wgpu::TextureView {
    gpu.upload_target("table", IVec2::new(TABLE_WIDTH as i32, rows as i32), wgpu::TextureFormat::Rgba32Float)
}

fn clip_space<S: Copy>(target: &Texture, pixels: PixelRect<S>) -> Texel {
    let [min, max] = [pixels.min, pixels.max]
        .map(|pixel| (pixel.as_vec2() / target.size().as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0));
    [min.x, min.y, max.x, max.y]
}

impl Recorder {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            target: None,
            commands: Vec::new(),
            quads: 0,
            table: Vec::new(),
            buffer: VertexBuffer::default(),
            table_texture: table_texture(gpu, 1),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.quads >= MOST_QUADS || self.table.len() >= MOST_TEXELS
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

    /// The target, and the pixels of it that `area` stands for, unless there are none.
    fn locate<S: Copy>(&self, area: PixelRect<S>) -> Option<(&Texture, IVec2, DeviceRect)> {
        let (target, origin) = self.target.as_ref()?;
        let pixels = DeviceRect::new(area.min - origin, area.max - origin);
        let pixels = pixels.intersection(DeviceRect::from_size(target.size()));
        (!pixels.is_empty()).then_some((target, *origin, pixels))
    }

    pub(super) fn draw<S: Copy>(&mut self, pen: Pen, area: PixelRect<S>, mut quad: Quad) {
        let Some((target, origin, pixels)) = self.locate(area) else { return };
        quad.origin = origin.as_vec2().to_array();
        quad.corners = clip_space(target, area.translated(-origin));
        match quad.lean().filter(|_| matches!(pen.shader, Shader::Shape | Shader::Textured)) {
            Some((shader, vertex)) => {
                self.push(Pen { shader, ..pen }, pixels, bytemuck::bytes_of(&vertex.triangles(quad.corners)))
            }
            None => self.push(pen, pixels, bytemuck::bytes_of(&quad)),
        }
    }

    /// Sets the pixels of `area` to a colour, without blending.
    pub(super) fn replace<S: Copy>(&mut self, area: PixelRect<S>, color: Color) {
        let Some((target, _, pixels)) = self.locate(area) else { return };
        if pixels.size() != target.size() {
            let triangles = LeanVertex::solid(color).triangles(clip_space(target, pixels));
            return self.push(Pen::plain(Shader::Solid), pixels, bytemuck::bytes_of(&triangles));
        }
        let ([r, g, b, a], view) = (color.premultiplied().as_dvec4().to_array(), target.view.clone());
        self.commands.pop_if(|last| matches!(last, Command::Pass { target, .. } if *target == view));
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
        self.commands.push(Command::Pass { target: view, load, batches: Vec::new() });
    }

    /// Sets the pixels of `area` to those of a texture whose corner is at `corner`.
    pub(super) fn copy(&mut self, area: DeviceRect, source: &Texture, corner: IVec2) {
        let Some((target, origin, area)) = self.locate(area) else { return };
        let (source, target) = (source.view.clone(), target.view.clone());
        self.commands.push(Command::Copy { source, from: area.min + origin - corner, target, area });
    }

    fn push(&mut self, pen: Pen, pixels: DeviceRect, bytes: &[u8]) {
        let Some((Texture { view, .. }, _)) = &self.target else { return };
        if !matches!(self.commands.last(), Some(Command::Pass { target, .. }) if target == view) {
            self.commands.push(Command::Pass {
                target: view.clone(),
                load: wgpu::LoadOp::Load,
                batches: Vec::new(),
            });
        }
        if let Some(Command::Pass { batches, .. }) = self.commands.last_mut() {
            place(batches, pen, pixels).extend_from_slice(bytes);
            self.quads += 1;
        }
    }

    pub(super) fn encode(&mut self, gpu: &Gpu, atlas: &Atlas, encoder: &mut wgpu::CommandEncoder) {
        self.upload_table(gpu);
        let [masks, colored] = atlas.views();
        let tables = gpu.pipelines.bind_tables(&gpu.device, [masks, colored, &self.table_texture]);
        let batches = self.commands.iter().flat_map(|command| match command {
            Command::Pass { batches, .. } => batches.as_slice(),
            Command::Copy { .. } => &[],
        });
        let parts: Vec<&[u8]> = batches.map(|batch| batch.items.as_slice()).collect();
        let (buffer, mut offset) = (self.buffer.fill(gpu, &parts), 0);
        self.quads = 0;

        for command in self.commands.drain(..) {
            let (target, load, batches) = match command {
                Command::Pass { target, load, batches } => (target, load, batches),
                Command::Copy { source, from, target, area } => {
                    gpu.work.copy();
                    copy_texture(encoder, (&source, from), (&target, area.min), area.size());
                    continue;
                }
            };
            let attachment = wgpu::RenderPassColorAttachment {
                view: &target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            gpu.work.pass(batches.len());
            pass.set_bind_group(0, &tables, &[]);
            for Batch { pen, items, .. } in batches {
                pass.set_pipeline(gpu.pipelines.quads(&gpu.device, pen.shader));
                pass.set_vertex_buffer(0, buffer.slice(offset..offset + items.len() as u64));
                offset += items.len() as u64;
                for (group, texture) in (1..).zip(pen.textures.iter().flatten()) {
                    pass.set_bind_group(group, texture, &[]);
                }
                if pen.shader.is_lean() {
                    pass.draw(0..(items.len() / size_of::<LeanVertex>()) as u32, 0..1);
                } else {
                    pass.draw(0..pen.vertices, 0..(items.len() / size_of::<Quad>()) as u32);
                }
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
