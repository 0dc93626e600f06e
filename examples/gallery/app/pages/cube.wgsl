@group(0) @binding(0) var<uniform> to_clip: mat4x4f;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

// Two triangles for each of the six faces.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    var corners = array(vec2f(-1, -1), vec2f(1, -1), vec2f(-1, 1), vec2f(-1, 1), vec2f(1, -1), vec2f(1, 1));
    let face = index / 6u;
    let point = vec3f(corners[index % 6u], f32(face % 2u) * 2.0 - 1.0);
    let turned = array(point.xyz, point.zxy, point.yzx);
    return Point(to_clip * vec4f(turned[face / 2u], 1.0), turned[face / 2u]);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    // Each pixel's distance from the nearest edge of its face, in pixels.
    let gaps = (1.0 - abs(point.position)) / max(fwidth(point.position), vec3f(1e-4));
    let edge = max(min(gaps.x, gaps.y), min(max(gaps.x, gaps.y), gaps.z));
    let face = dot(step(vec3f(0.9999), abs(point.position)), vec3f(0.8, 1.0, 0.9));
    let color = (vec3f(0.58, 0.56, 0.85) + point.position * vec3f(0.36, 0.26, 0.15)) * min(face, 1.0);
    return vec4f(color, 1.0) * smoothstep(0.5, 2.0, edge);
}
