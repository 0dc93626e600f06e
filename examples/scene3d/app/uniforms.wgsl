struct Uniforms {
    world_to_clip: mat4x4f,
    world_to_sun: mat4x4f,
    camera_pose: mat4x4f,
    sky: vec4f,
    // The way to the sun, and 1 if it casts shadows.
    sun: vec4f,
    // The lamp's place, and 1 if it is lit.
    lamp: vec4f,
    focus: f32,
    blur: f32,
    bloom: f32,
    aspect_ratio: f32,
}

@group(0) @binding(0) var<uniform> scene: Uniforms;
@group(0) @binding(1) var bilinear: sampler;
