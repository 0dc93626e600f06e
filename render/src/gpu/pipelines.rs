use std::sync::OnceLock;

use wgpu::{BindingResource, BindingType, BlendState, TextureFormat, TextureSampleType};

use super::quad::{LeanVertex, MeshInstance, Quad};
use super::quad_shader::Shader;

pub(super) const MESH_SAMPLES: u32 = 4;

/// Each pipeline is made at its first use, since many windows never draw a path or an effect.
pub(super) struct Pipelines {
    lean: OnceLock<wgpu::ShaderModule>,
    general: OnceLock<wgpu::ShaderModule>,
    quads: [OnceLock<wgpu::RenderPipeline>; Shader::COUNT],
    mesh: OnceLock<wgpu::RenderPipeline>,
    tables_layout: wgpu::BindGroupLayout,
    source_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    format: TextureFormat,
}

pub(super) fn layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

pub(super) fn texture_type(filterable: bool) -> BindingType {
    BindingType::Texture {
        sample_type: TextureSampleType::Float { filterable },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

pub(super) fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// A pipeline from the shader's `vertex` function and the fragment function named `label`.
pub(super) fn describe<'a>(
    label: &'a str,
    module: &'a wgpu::ShaderModule,
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    targets: &'a [Option<wgpu::ColorTargetState>],
) -> wgpu::RenderPipelineDescriptor<'a> {
    wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(label),
            compilation_options: Default::default(),
            targets,
        }),
        multiview_mask: None,
        cache: None,
    }
}

pub(super) fn target(
    format: TextureFormat,
    blend: Option<BlendState>,
) -> [Option<wgpu::ColorTargetState>; 1] {
    [Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })]
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device, format: TextureFormat) -> Self {
        let linear = wgpu::FilterMode::Linear;
        Self {
            lean: OnceLock::new(),
            general: OnceLock::new(),
            quads: Default::default(),
            mesh: OnceLock::new(),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            tables_layout: layout(device, &[texture_type(false); 3]),
            source_layout: layout(
                device,
                &[texture_type(true), BindingType::Sampler(wgpu::SamplerBindingType::Filtering)],
            ),
            format,
        }
    }

    fn module(&self, device: &wgpu::Device, shader: Shader) -> &wgpu::ShaderModule {
        const GENERAL: &str =
            concat!(include_str!("quad.wgsl"), include_str!("effects.wgsl"), include_str!("instances.wgsl"));
        let (module, source) =
            if shader.is_lean() { (&self.lean, include_str!("lean.wgsl")) } else { (&self.general, GENERAL) };
        module.get_or_init(|| {
            device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("quads"),
                source: wgpu::ShaderSource::Wgsl(source.into()),
            })
        })
    }

    pub(super) fn quads(&self, device: &wgpu::Device, shader: Shader) -> &wgpu::RenderPipeline {
        self.quads[shader as usize].get_or_init(|| {
            let (function, textures) = shader.signature();
            let groups = [&self.tables_layout, &self.source_layout, &self.source_layout].map(Some);
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups[..=textures],
                ..Default::default()
            });
            let targets = target(
                self.format,
                (shader != Shader::Solid).then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            );
            let buffers = [Some(if shader.is_lean() { LeanVertex::LAYOUT } else { Quad::LAYOUT })];
            let mut descriptor = describe(function, self.module(device, shader), &buffers, &targets);
            descriptor.layout = Some(&layout);
            match shader {
                Shader::InstanceBatch => descriptor.vertex.entry_point = Some("instance_vertex"),
                _ if shader.is_lean() => {}
                _ => descriptor.primitive.topology = wgpu::PrimitiveTopology::TriangleStrip,
            }
            device.create_render_pipeline(&descriptor)
        })
    }

    pub(super) fn mesh(&self, device: &wgpu::Device) -> &wgpu::RenderPipeline {
        self.mesh.get_or_init(|| {
            let module = device.create_shader_module(wgpu::include_wgsl!("mesh.wgsl"));
            // A sample that is covered twice, as where a stroke crosses itself, counts once.
            let one = wgpu::BlendFactor::One;
            let most = wgpu::BlendComponent {
                src_factor: one,
                dst_factor: one,
                operation: wgpu::BlendOperation::Max,
            };
            let targets = target(self.format, Some(BlendState { color: most, alpha: most }));
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                multisample: wgpu::MultisampleState { count: MESH_SAMPLES, ..Default::default() },
                ..describe("mesh", &module, &MeshInstance::LAYOUTS, &targets)
            })
        })
    }

    /// Binds the glyph masks, the coloured glyphs and the table.
    pub(super) fn bind_tables(
        &self,
        device: &wgpu::Device,
        tables: [&wgpu::TextureView; 3],
    ) -> wgpu::BindGroup {
        bind(device, &self.tables_layout, tables.map(BindingResource::TextureView))
    }

    pub(super) fn bind_source(&self, device: &wgpu::Device, view: &wgpu::TextureView) -> wgpu::BindGroup {
        bind(
            device,
            &self.source_layout,
            [BindingResource::TextureView(view), BindingResource::Sampler(&self.sampler)],
        )
    }
}
