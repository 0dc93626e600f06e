//! The coverage of fills and strokes.
//!
//! A mesh is drawn into one channel of a multisampled scratch block at twice the resolution, which gives 16
//! samples a pixel, and a quad then reads the resolved channel as its stencil. Stencils that do not overlap
//! share a channel. Blocks lie on a fixed grid in the layer, so a pixel is the same whichever part of its tile
//! is being rastered.

use std::ops::Range;

use tilepane_core::Lru;
use tilepane_core::geometry::{LayerRect, transformed_bounds};
use tilepane_core::glam::{DAffine2, DVec2, IVec2, Vec2};
use wgpu::{LoadOp, Operations, StoreOp, TextureUsages};

use super::device::Gpu;
use super::pipelines::MESH_SAMPLES;
use super::quad::MeshInstance;
use super::tessellate::tessellate;
use super::texture::Texture;
use super::vertex_buffer::VertexBuffer;
use crate::backend::Stencil;

const BLOCK: i32 = 128;
/// Room in a channel is given out in squares of this side.
const CELL: i32 = BLOCK / u16::BITS as i32;
const CHANNELS: usize = 4;
/// Triangles are culled this many points at a time.
const RUN: usize = 3 * 32;
/// Reading the block back bilinearly averages exactly this many texels each way.
const SUPERSAMPLING: i32 = 2;
const MOST_BLOCKS: usize = 32;
const MOST_VERTICES: usize = 1 << 22;
const CACHE_BYTES: usize = 32 << 20;

/// The blocks that touch `area`.
pub(super) fn blocks(area: LayerRect) -> impl Iterator<Item = LayerRect> {
    let size = IVec2::splat(BLOCK);
    area.cells(size).map(move |index| LayerRect::from_size(size).translated(index * size))
}

struct Mesh {
    triangles: Vec<[f32; 2]>,
    /// The least and the greatest point of each run.
    runs: Vec<[Vec2; 2]>,
    /// The last submission that it was put in the vertex buffer for, and where.
    uploaded: Option<(u64, u32)>,
}

struct Draw {
    vertices: Range<u32>,
    instance: u32,
    scissor: LayerRect,
}

#[derive(Default)]
struct Pass {
    draws: Vec<Draw>,
    /// For each channel and each row of cells, those that are taken.
    taken: [[u16; u16::BITS as usize]; CHANNELS],
}

impl Pass {
    /// Takes the cells under part of the block, in a channel where they are free.
    fn claim(&mut self, area: LayerRect) -> Option<usize> {
        let (first, end) = (area.min / CELL, (area.max + CELL - 1) / CELL);
        let (columns, rows) = (((1u32 << end.x) - (1 << first.x)) as u16, first.y as usize..end.y as usize);
        let channel =
            self.taken.iter().position(|taken| taken[rows.clone()].iter().all(|row| row & columns == 0))?;
        self.taken[channel][rows].iter_mut().for_each(|row| *row |= columns);
        Some(channel)
    }
}

pub(super) struct Meshes {
    /// By geometry and scale.
    cache: Lru<(u64, u32), Mesh>,
    pub(super) tessellated: usize,
    submission: u64,
    vertices: Vec<[f32; 2]>,
    instances: Vec<MeshInstance>,
    /// Those of this submission. Each resolves into the texture of the same index.
    passes: Vec<Pass>,
    resolved: Vec<Texture>,
    scratch: Option<wgpu::TextureView>,
    buffers: [VertexBuffer; 2],
}

impl Default for Meshes {
    fn default() -> Self {
        Self {
            cache: Lru::new(CACHE_BYTES),
            tessellated: 0,
            submission: 0,
            vertices: Vec::new(),
            instances: Vec::new(),
            passes: Vec::new(),
            resolved: Vec::new(),
            scratch: None,
            buffers: Default::default(),
        }
    }
}

impl Meshes {
    pub(super) fn is_full(&self) -> bool {
        self.passes.len() == MOST_BLOCKS || self.vertices.len() >= MOST_VERTICES
    }

    /// Queues the `wanted` part of a stencil in a block. Returns the texture and the channel that will hold it,
    /// and the part that has any triangles.
    pub(super) fn draw(
        &mut self,
        gpu: &Gpu,
        stencil: &Stencil,
        block: LayerRect,
        wanted: LayerRect,
    ) -> Option<(wgpu::BindGroup, usize, LayerRect)> {
        let mesh = self.cache.get_or_insert_with((stencil.geometry.id, stencil.scale.to_bits()), || {
            self.tessellated += 1;
            let triangles = tessellate(&stencil.geometry, stencil.scale);
            let bounds = |run: &[[f32; 2]]| {
                run.iter().fold([Vec2::INFINITY, Vec2::NEG_INFINITY], |[min, max], &point| {
                    [min.min(point.into()), max.max(point.into())]
                })
            };
            let (bytes, runs) =
                (size_of_val(triangles.as_slice()), triangles.chunks(RUN).map(bounds).collect());
            (Mesh { triangles, runs, uploaded: None }, bytes)
        });
        let (mut points, mut area) = (mesh.triangles.len()..0, LayerRect::EMPTY);
        for (index, [min, max]) in mesh.runs.iter().enumerate() {
            let (min, max) = transformed_bounds(&stencil.to_layer.into(), min.as_dvec2(), max.as_dvec2());
            let touched = LayerRect::around(min, max).inflated(1).intersection(wanted);
            if !touched.is_empty() {
                (points, area) = (
                    points.start.min(index * RUN)..mesh.triangles.len().min((index + 1) * RUN),
                    area.union(touched),
                );
            }
        }
        if area.is_empty() {
            return None;
        }
        mesh.uploaded.take_if(|(submission, _)| *submission != self.submission);
        let (_, start) = *mesh.uploaded.get_or_insert_with(|| {
            self.vertices.extend(&mesh.triangles);
            (self.submission, (self.vertices.len() - mesh.triangles.len()) as u32)
        });
        let local = area.translated(-block.min);
        // llvmpipe writes some samples just outside a scissor, which must not be another stencil's.
        let spill = local.inflated(1).intersection(LayerRect::from_size(block.size()));
        let (pass, channel) = self.find_room(gpu, spill);
        let scissor = LayerRect::new(local.min * SUPERSAMPLING, local.max * SUPERSAMPLING);
        let vertices = start + points.start as u32..start + points.end as u32;
        self.passes[pass].draws.push(Draw { vertices, instance: self.instances.len() as u32, scissor });
        let to_block = DAffine2::from_scale(DVec2::splat(1.0 / f64::from(BLOCK)))
            * DAffine2::from_translation(-block.min.as_dvec2())
            * stencil.to_layer;
        self.instances.push(MeshInstance {
            to_block: to_block.as_affine2().to_cols_array(),
            channel: (0xffu32 << (8 * channel)).to_le_bytes(),
        });
        Some((self.resolved[pass].binding.clone(), channel, area))
    }

    /// The pass and the channel for part of a block.
    fn find_room(&mut self, gpu: &Gpu, area: LayerRect) -> (usize, usize) {
        loop {
            if let Some(found) =
                self.passes.iter_mut().enumerate().find_map(|(index, pass)| Some((index, pass.claim(area)?)))
            {
                return found;
            }
            self.passes.push(Pass::default());
            if self.resolved.len() < self.passes.len() {
                self.resolved.push(gpu.render_target("path block", IVec2::splat(BLOCK * SUPERSAMPLING)));
            }
        }
    }

    /// Encodes the queued blocks. It must come before the passes that read them.
    pub(super) fn encode(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        if self.passes.is_empty() {
            return;
        }
        let color = &*self.scratch.get_or_insert_with(|| {
            gpu.texture(
                "path scratch",
                IVec2::splat(BLOCK * SUPERSAMPLING),
                gpu.format,
                TextureUsages::RENDER_ATTACHMENT,
                MESH_SAMPLES,
            )
        });
        let [vertices, instances] = &mut self.buffers;
        let vertices = vertices.fill(gpu, &[bytemuck::cast_slice(&self.vertices)]);
        let instances = instances.fill(gpu, &[bytemuck::cast_slice(&self.instances)]);

        for (Pass { draws, .. }, resolved) in self.passes.drain(..).zip(&self.resolved) {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: color,
                    depth_slice: None,
                    resolve_target: Some(&resolved.view),
                    // Only the resolved image is read.
                    ops: Operations {
                        load: LoadOp::Clear(wgpu::Color::TRANSPARENT),
                        store: StoreOp::Discard,
                    },
                })],
                ..Default::default()
            });
            gpu.work.pass(draws.len());
            pass.set_pipeline(gpu.pipelines.mesh(&gpu.device));
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_vertex_buffer(1, instances.slice(..));
            for Draw { vertices, instance, scissor } in draws {
                let (corner, size) = (scissor.min.as_uvec2(), scissor.size().as_uvec2());
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                pass.draw(vertices, instance..instance + 1);
            }
        }
        self.vertices.clear();
        self.instances.clear();
        self.submission += 1;
        self.cache.trim();
    }
}
