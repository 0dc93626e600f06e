//! The passes of one picture: the shadow map, the lit scene, its glow, and the lens.

use tilepane::glam::camera::rh::{proj::directx, view::look_at_mat4};
use tilepane::glam::{Mat4, UVec2, Vec3, Vec4, vec4};
use tilepane::wgpu::BindingResource::{Sampler, TextureView};
use tilepane::wgpu::util::{BufferInitDescriptor, DeviceExt};
use tilepane::{ViewportFrame, wgpu};

use super::passes::{Geometry, Pass, cleared, pipeline, target, texture_descriptor};
use super::settings::Settings;
use super::world::{self, LAMP, MAP_SIZE};

/// Linear light, with the distance from the camera in place of alpha.
const LIGHT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const DEPTH: wgpu::TextureFormat = ViewportFrame::DEPTH_FORMAT;
const SAMPLES: u32 = 4;
const SKY: Vec4 = vec4(0.012, 0.016, 0.042, 60.0);
/// The shadow map covers this far around the middle of the scene.
const SUN_REACH: f32 = 9.0;

/// `uniforms.wgsl` describes the fields.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Uniforms {
    world_to_clip: Mat4,
    world_to_sun: Mat4,
    camera_pose: Mat4,
    sky: Vec4,
    sun: Vec4,
    lamp: Vec4,
    lens: Vec4,
}

impl Uniforms {
    fn new(settings: &Settings, aspect_ratio: f32) -> Self {
        let (camera, sun) = (settings.camera, settings.towards_sun());
        let sun_lens = directx::orthographic(-SUN_REACH, SUN_REACH, -SUN_REACH, SUN_REACH, -40.0, 40.0);
        Self {
            world_to_clip: camera.world_to_clip(aspect_ratio),
            world_to_sun: sun_lens * look_at_mat4(sun, Vec3::ZERO, Vec3::Y),
            camera_pose: camera.pose(),
            sky: SKY,
            sun: sun.extend(settings.shadows.into()),
            lamp: LAMP.extend(settings.lamp.into()),
            lens: vec4(
                camera.depth_of(settings.focus),
                settings.blur / 100.0,
                settings.bloom / 100.0,
                aspect_ratio,
            ),
        }
    }
}

/// The textures whose size follows the viewport's.
struct Targets {
    size: UVec2,
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    scene: wgpu::TextureView,
    glow: [wgpu::TextureView; 2],
}

impl Targets {
    fn new(device: &wgpu::Device, size: UVec2) -> Self {
        Self {
            size,
            samples: target(device, size, LIGHT, SAMPLES),
            depth: target(device, size, DEPTH, SAMPLES),
            scene: target(device, size, LIGHT, 1),
            glow: std::array::from_fn(|_| target(device, (size + 3) / 4, LIGHT, 1)),
        }
    }
}

pub(super) struct Renderer {
    vertices: wgpu::Buffer,
    uniforms: wgpu::Buffer,
    map: wgpu::TextureView,
    shadow_map: wgpu::TextureView,
    smooth: wgpu::Sampler,
    nearer: wgpu::Sampler,
    cast_shadows: wgpu::RenderPipeline,
    light: wgpu::RenderPipeline,
    /// Picks out what is bright, and spreads it across and then down.
    glow: [wgpu::RenderPipeline; 3],
    develop: wgpu::RenderPipeline,
    targets: Option<Targets>,
}

impl Renderer {
    pub(super) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let module = |source: &str| {
            let source = wgpu::ShaderSource::Wgsl([source, include_str!("uniforms.wgsl")].concat().into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        };
        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        let sampler = |compare| {
            let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                compare,
                ..Default::default()
            })
        };
        let (scene, lens) = (module(include_str!("scene.wgsl")), module(include_str!("lens.wgsl")));
        let over_screen =
            |function, format| pipeline(device, &lens, Geometry::Screen, Some((function, format)));
        let map = texture_descriptor(
            MAP_SIZE,
            wgpu::TextureFormat::Rgba8UnormSrgb,
            wgpu::TextureUsages::TEXTURE_BINDING,
        );
        let map = device.create_texture_with_data(queue, &map, Default::default(), &world::map());
        Self {
            vertices: buffer(bytemuck::cast_slice(&world::triangles()), wgpu::BufferUsages::VERTEX),
            uniforms: buffer(
                &[0; size_of::<Uniforms>()],
                wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            ),
            map: map.create_view(&Default::default()),
            shadow_map: target(device, UVec2::splat(1024), DEPTH, 1),
            smooth: sampler(None),
            nearer: sampler(Some(wgpu::CompareFunction::LessEqual)),
            cast_shadows: pipeline(device, &scene, Geometry::World("from_sun", 1), None),
            light: pipeline(device, &scene, Geometry::World("from_camera", SAMPLES), Some(("light", LIGHT))),
            glow: ["highlights", "spread_across", "spread_down"].map(|function| over_screen(function, LIGHT)),
            develop: over_screen("develop", ViewportFrame::COLOR_FORMAT),
            targets: None,
        }
    }

    pub(super) fn draw(&mut self, settings: &Settings, frame: &mut ViewportFrame) {
        self.targets.take_if(|targets| targets.size != frame.size);
        let Targets { samples, depth, scene, glow, .. } =
            &*self.targets.get_or_insert_with(|| Targets::new(frame.device, frame.size));
        frame.queue.write_buffer(
            &self.uniforms,
            0,
            bytemuck::bytes_of(&Uniforms::new(settings, frame.aspect_ratio())),
        );
        let (uniforms, smooth) = (|| self.uniforms.as_entire_binding(), || Sampler(&self.smooth));

        let world = Some((&self.vertices, &self.shadow_map));
        Pass { pipeline: &self.cast_shadows, inputs: &[uniforms()], color: None, world }.record(frame);

        let [r, g, b, a] = SKY.as_dvec4().to_array();
        let sky = cleared(samples, wgpu::Color { r, g, b, a });
        Pass {
            pipeline: &self.light,
            inputs: &[
                uniforms(),
                smooth(),
                TextureView(&self.map),
                Sampler(&self.nearer),
                TextureView(&self.shadow_map),
            ],
            color: Some(wgpu::RenderPassColorAttachment { resolve_target: Some(scene), ..sky }),
            world: Some((&self.vertices, depth)),
        }
        .record(frame);

        let route = [(scene, &glow[0]), (&glow[0], &glow[1]), (&glow[1], &glow[0])];
        for (pipeline, (from, to)) in self.glow.iter().zip(route) {
            let color = Some(cleared(to, wgpu::Color::BLACK));
            Pass { pipeline, inputs: &[uniforms(), smooth(), TextureView(from)], color, world: None }
                .record(frame);
        }

        Pass {
            pipeline: &self.develop,
            inputs: &[uniforms(), smooth(), TextureView(scene), TextureView(&glow[0])],
            color: Some(cleared(frame.color, wgpu::Color::BLACK)),
            world: None,
        }
        .record(frame);
    }
}
