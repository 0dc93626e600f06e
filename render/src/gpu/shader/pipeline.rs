//! A user's program on the device.

use tilepane_core::style::Program;
use wgpu::BindingType;

use super::inputs::block_count;
use crate::gpu::device::Gpu;
use crate::gpu::pipelines::{describe, layout, target, texture_type};

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24Plus;

/// `None`, with a warning, if the device refuses what naga accepted.
pub(super) fn create(gpu: &Gpu, program: &Program) -> Option<wgpu::RenderPipeline> {
    let device = &gpu.device;
    // Uncaptured, an error would count as the device's failure.
    let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
        .map(|filter| device.push_error_scope(filter));
    let block = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let mut types = vec![block, block, texture_type(true), sampler, sampler];
    types.extend((2..block_count(program)).map(|_| block));
    types.extend(program.textures.iter().map(|_| texture_type(true)));
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&layout(device, &types))],
        ..Default::default()
    });
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("effect"),
        source: wgpu::ShaderSource::Wgsl(program.wgsl.as_str().into()),
    });
    let targets = target(gpu.format, Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING));
    let mut descriptor = describe("tilepane_fragment", &module, &[], &targets);
    descriptor.layout = Some(&layout);
    descriptor.vertex.entry_point = Some("tilepane_vertex");
    descriptor.depth_stencil = program.has_vertex.then(|| wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::LessEqual),
        stencil: Default::default(),
        bias: Default::default(),
    });
    let pipeline = device.create_render_pipeline(&descriptor);
    let errors: Vec<_> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    if let Some(error) = errors.first() {
        tilepane_core::warn(format_args!(
            "the graphics device cannot run an effect, so it is left out: {error}"
        ));
    }
    errors.is_empty().then_some(pipeline)
}
