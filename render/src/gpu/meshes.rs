//! Anti-aliased fills and strokes.
//!
//! Meshes are drawn into a multisampled scratch block at twice the resolution, which gives 16 samples
//! a pixel, and the resolved block is blended into the tile. Blocks lie on a fixed grid in the layer,
//! so a pixel is the same whichever part of its tile is being rastered.

use std::ops::Range;

use tilepane_core::Lru;
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::IVec2;
use wgpu::{LoadOp, Operations, StoreOp, TextureUsages};

use super::device::{Gpu, Texture, VertexBuffer};

use super::pipelines::{MESH_DEPTH, MESH_SAMPLES};
use super::quad::MeshInstance;
use super::tessellate::tessellate;
use crate::backend::PlacedShape;

const BLOCK: i32 = 128;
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
    /// The last submission that it was put in the vertex buffer for, and where.
    uploaded: Option<(u64, u32)>,
}

struct Draw {
    vertices: Range<u32>,
    instance: u32,
    scissor: LayerRect,
}

pub(super) struct Meshes {
    /// By geometry and scale.
    cache: Lru<(u64, u32), Mesh>,
    submission: u64,
    vertices: Vec<[f32; 2]>,
    instances: Vec<MeshInstance>,
    /// The draws of each block in this submission. Each resolves into the texture of the same index.
    passes: Vec<Vec<Draw>>,
    resolved: Vec<Texture>,
    /// Multisampled colour and depth.
    scratch: Option<[wgpu::TextureView; 2]>,
    buffers: [VertexBuffer; 2],
}

impl Default for Meshes {
    fn default() -> Self {
        Self {
            cache: Lru::new(CACHE_BYTES),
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

    /// Queues the shapes that touch the `wanted` part of a block.
    /// Returns the texture that will hold it, and the part drawn.
    pub(super) fn draw_block(
        &mut self,
        gpu: &Gpu,
        block: LayerRect,
        wanted: LayerRect,
        shapes: &[PlacedShape],
    ) -> Option<(wgpu::BindGroup, LayerRect)> {
        let (mut draws, mut drawn) = (Vec::new(), LayerRect::EMPTY);
        for shape in shapes.iter().filter(|shape| shape.area.intersects(wanted)) {
            let area = shape.area.intersection(wanted);
            drawn = drawn.union(area);
            let vertices = self.upload(shape);
            let local = area.translated(-block.min);
            let scissor = LayerRect::new(local.min * SUPERSAMPLING, local.max * SUPERSAMPLING);
            draws.push(Draw { vertices, instance: self.instances.len() as u32, scissor });
            self.instances.push(MeshInstance {
                offset: (shape.origin - block.min.as_dvec2()).as_vec2().to_array(),
                // Never the cleared depth of 0.
                depth: (1 + draws.len() % (usize::from(u16::MAX) - 1)) as f32 / f32::from(u16::MAX),
                block_size: BLOCK as f32,
                color: shape.color.to_array(),
            });
        }
        if draws.is_empty() {
            return None;
        }
        self.passes.push(draws);
        if self.resolved.len() < self.passes.len() {
            self.resolved.push(gpu.render_target("path block", IVec2::splat(BLOCK * SUPERSAMPLING)));
        }
        Some((self.resolved[self.passes.len() - 1].binding.clone(), drawn))
    }

    fn upload(&mut self, shape: &PlacedShape) -> Range<u32> {
        let mesh = self.cache.get_or_insert_with((shape.geometry.id, shape.scale.to_bits()), || {
            let triangles = tessellate(&shape.geometry, shape.scale);
            let bytes = size_of_val(triangles.as_slice());
            (Mesh { triangles, uploaded: None }, bytes)
        });
        mesh.uploaded.take_if(|(submission, _)| *submission != self.submission);
        let (_, start) = *mesh.uploaded.get_or_insert_with(|| {
            self.vertices.extend(&mesh.triangles);
            (self.submission, (self.vertices.len() - mesh.triangles.len()) as u32)
        });
        start..start + mesh.triangles.len() as u32
    }

    /// Encodes the queued blocks. It must come before the passes that read them.
    pub(super) fn encode(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        if self.passes.is_empty() {
            return;
        }
        let [color, depth] = &*self.scratch.get_or_insert_with(|| {
            let size = IVec2::splat(BLOCK * SUPERSAMPLING);
            [gpu.format, MESH_DEPTH].map(|format| {
                gpu.texture("path scratch", size, format, TextureUsages::RENDER_ATTACHMENT, MESH_SAMPLES)
            })
        });
        let [vertices, instances] = &mut self.buffers;
        let vertices = vertices.fill(gpu, bytemuck::cast_slice(&self.vertices));
        let instances = instances.fill(gpu, bytemuck::cast_slice(&self.instances));

        for (draws, resolved) in self.passes.drain(..).zip(&self.resolved) {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: color,
                    depth_slice: None,
                    resolve_target: Some(&resolved.view),
                    ops: Operations { load: LoadOp::Clear(wgpu::Color::TRANSPARENT), store: StoreOp::Store },
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: depth,
                    depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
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
