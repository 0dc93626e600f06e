//! The wgpu side of the Viewports page.

use tilepane::glam::camera::rh::proj::directx::perspective;
use tilepane::glam::{Mat4, Vec3};
use tilepane::{Color, ViewportFrame, wgpu};

pub(super) struct Cube {
    pipeline: wgpu::RenderPipeline,
    to_clip: wgpu::Buffer,
    bindings: wgpu::BindGroup,
}

impl Cube {
    pub(super) fn new(device: &wgpu::Device, _: &wgpu::Queue) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("cube.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("cube"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: ViewportFrame::DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(ViewportFrame::COLOR_FORMAT.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let to_clip = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Mat4>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: to_clip.as_entire_binding() }],
        });
        Self { pipeline, to_clip, bindings }
    }

    /// The angles are in degrees.
    pub(super) fn draw(&self, frame: &mut ViewportFrame, turn: i32, tilt: i32) {
        let to_clip = perspective(0.6, frame.aspect_ratio(), 1.0, 20.0)
            * Mat4::from_translation(Vec3::NEG_Z * 6.5)
            * Mat4::from_rotation_x((tilt as f32).to_radians())
            * Mat4::from_rotation_y((turn as f32).to_radians());
        frame.queue.write_buffer(&self.to_clip, 0, bytemuck::bytes_of(&to_clip));
        let mut pass = frame.pass_with_depth(Color::TRANSPARENT);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..36, 0..1);
    }
}
