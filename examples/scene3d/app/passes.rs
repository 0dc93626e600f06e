//! wgpu's descriptors, reduced to what this renderer varies.

use tilepane::glam::UVec2;
use tilepane::{ViewportFrame, wgpu};

use super::world::Vertex;

const VERTICES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x3, 4 => Uint32],
};

pub(super) fn texture_descriptor(
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

/// A texture to draw into. One with a single sample can be read by a later pass.
pub(super) fn target(
    device: &wgpu::Device,
    size: UVec2,
    format: wgpu::TextureFormat,
    samples: u32,
) -> wgpu::TextureView {
    let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    usage.set(wgpu::TextureUsages::TEXTURE_BINDING, samples == 1);
    let descriptor =
        wgpu::TextureDescriptor { sample_count: samples, ..texture_descriptor(size, format, usage) };
    device.create_texture(&descriptor).create_view(&Default::default())
}

/// What a pipeline draws.
#[derive(Clone, Copy)]
pub(super) enum Geometry {
    /// The world's triangles, against a depth buffer, through this vertex function and with this many samples.
    World(&'static str, u32),
    /// One triangle over the whole target.
    Screen,
}

pub(super) fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    geometry: Geometry,
    fragment: Option<(&str, wgpu::TextureFormat)>,
) -> wgpu::RenderPipeline {
    let (vertex, buffers, count) = match geometry {
        Geometry::World(vertex, samples) => (vertex, &[Some(VERTICES)][..], samples),
        Geometry::Screen => ("cover", &[][..], 1),
    };
    let targets = [fragment.map(|(_, format)| format.into())];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: Default::default(),
        depth_stencil: matches!(geometry, Geometry::World(..)).then(|| wgpu::DepthStencilState {
            format: ViewportFrame::DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count, ..Default::default() },
        fragment: fragment.map(|(function, _)| wgpu::FragmentState {
            module,
            entry_point: Some(function),
            compilation_options: Default::default(),
            targets: &targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// One pass with one pipeline, which clears what it draws into.
pub(super) struct Pass<'a> {
    pub(super) pipeline: &'a wgpu::RenderPipeline,
    /// For the bindings of group 0, in order.
    pub(super) inputs: &'a [wgpu::BindingResource<'a>],
    pub(super) color: Option<wgpu::RenderPassColorAttachment<'a>>,
    /// The world's vertices and a depth buffer, unless the pass covers the screen.
    pub(super) world: Option<(&'a wgpu::Buffer, &'a wgpu::TextureView)>,
}

pub(super) fn cleared(view: &wgpu::TextureView, color: wgpu::Color) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(color), store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

impl Pass<'_> {
    pub(super) fn record(self, frame: &mut ViewportFrame) {
        let entries: Vec<_> = (0..)
            .zip(self.inputs.iter().cloned())
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = &self.pipeline.get_bind_group_layout(0);
        let inputs = frame.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        let colors = [self.color];
        let mut pass = frame.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: if colors[0].is_some() { &colors } else { &[] },
            depth_stencil_attachment: self.world.map(|(_, view)| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(self.pipeline);
        pass.set_bind_group(0, &inputs, &[]);
        let mut count = 3;
        if let Some((vertices, _)) = self.world {
            pass.set_vertex_buffer(0, vertices.slice(..));
            count = (vertices.size() / VERTICES.array_stride) as u32;
        }
        pass.draw(0..count, 0..1);
    }
}
