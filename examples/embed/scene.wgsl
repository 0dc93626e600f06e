// Rings that spread from two points.

struct Camera {
    center: vec2f,
    zoom: f32,
    time: f32,
    hue: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(3.0), vec2(index == 1u, index == 2u)), 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = (pixel.xy - camera.center) / camera.zoom;
    let apart = 90.0 * vec2f(cos(camera.time * 0.2), sin(camera.time * 0.2));
    let wave = sin(distance(at, apart) / 14.0 - camera.time * 2.0) + sin(distance(at, -apart) / 14.0 - camera.time * 2.0);
    let tint = 0.5 + 0.5 * cos(radians(360.0) * (camera.hue + wave * 0.03 - vec3f(0.0, 1.0, 2.0) / 3.0));
    return vec4f(tint * tint * (0.3 + 0.12 * wave), 1.0);
}
