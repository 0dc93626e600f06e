use std::sync::OnceLock;

use wgpu::{BindingResource, BindingType, BlendState, TextureFormat, TextureSampleType};

use super::quad::{MeshInstance, Quad};

pub(super) const MESH_SAMPLES: u32 = 4;
pub(super) const MESH_DEPTH: TextureFormat = TextureFormat::Depth16Unorm;

pub(super) struct Pipelines {
    pub(super) erase: wgpu::RenderPipeline,
    pub(super) shapes: wgpu::RenderPipeline,
    pub(super) texture: wgpu::RenderPipeline,
    /// Many windows never draw a path or an effect.
    mesh: OnceLock<wgpu::RenderPipeline>,
    effect: OnceLock<wgpu::RenderPipeline>,
    tables_layout: wgpu::BindGroupLayout,
    source_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    format: TextureFormat,
}

fn layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn texture_type(filterable: bool) -> BindingType {
    BindingType::Texture {
        sample_type: TextureSampleType::Float { filterable },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// A pipeline from the shader's `vertex` function and the fragment function named `label`.
fn describe<'a>(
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

fn target(format: TextureFormat, blend: Option<BlendState>) -> [Option<wgpu::ColorTargetState>; 1] {
    [Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })]
}

const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);

fn quad_pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    label: &str,
    targets: [Option<wgpu::ColorTargetState>; 1],
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::RenderPipeline {
    let layout = device
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        layout: Some(&layout),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        ..describe(label, module, &[Some(Quad::LAYOUT)], &targets)
    })
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device, format: TextureFormat) -> Self {
        let tables_layout = layout(device, &[texture_type(false); 3]);
        let source_layout =
            layout(device, &[texture_type(true), BindingType::Sampler(wgpu::SamplerBindingType::Filtering)]);
        let module = device.create_shader_module(wgpu::include_wgsl!("quad.wgsl"));
        let quads =
            |label, blend, groups: &[_]| quad_pipeline(device, &module, label, target(format, blend), groups);
        let linear = wgpu::FilterMode::Linear;
        Self {
            erase: quads("erase", None, &[Some(&tables_layout)]),
            shapes: quads("shape", OVER, &[Some(&tables_layout)]),
            texture: quads("textured", OVER, &[Some(&tables_layout), Some(&source_layout)]),
            mesh: OnceLock::new(),
            effect: OnceLock::new(),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            tables_layout,
            source_layout,
            format,
        }
    }

    pub(super) fn effect(&self, device: &wgpu::Device) -> &wgpu::RenderPipeline {
        self.effect.get_or_init(|| {
            let source = wgpu::ShaderSource::Wgsl(
                concat!(include_str!("quad.wgsl"), include_str!("effects.wgsl")).into(),
            );
            let module =
                device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("effects"), source });
            let groups = [&self.tables_layout, &self.source_layout, &self.source_layout].map(Some);
            quad_pipeline(device, &module, "effect", target(self.format, OVER), &groups)
        })
    }

    pub(super) fn mesh(&self, device: &wgpu::Device) -> &wgpu::RenderPipeline {
        self.mesh.get_or_init(|| {
            let module = device.create_shader_module(wgpu::include_wgsl!("mesh.wgsl"));
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                // Each mesh has a depth of its own, so a stroke that crosses itself is blended once.
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: MESH_DEPTH,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::NotEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: MESH_SAMPLES, ..Default::default() },
                ..describe("mesh", &module, &MeshInstance::LAYOUTS, &target(self.format, OVER))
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
