
// What a user's shader can call. It follows their WGSL, so that their lines keep their numbers.

struct Frame {
    // Of the box, in logical pixels.
    size: vec2f,
    // In UV.
    pointer: vec2f,
    time: f32,
    hovered: f32,
    scale: f32,
}

struct TilepanePlace {
    mvp: mat4x4f,
    to_uv: mat4x4f,
    from_uv: mat4x4f,
    // The device pixels that may be read.
    readable: vec4i,
    // The device pixels at the corners of the layer's texture and of the target.
    layer_corner: vec2i,
    target_corner: vec2f,
    // In device pixels, and how far outside the box the result ends in UV.
    reach: vec2f,
    margin: vec2f,
    cells: vec2u,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> tilepane_place: TilepanePlace;
@group(0) @binding(2) var tilepane_layer: texture_2d<f32>;
@group(0) @binding(3) var clamped: sampler;
@group(0) @binding(4) var repeated: sampler;

var<private> front_facing: bool = true;
var<private> tilepane_pixel: vec2f;

fn tilepane_project(projection: mat4x4f, point: vec2f) -> vec2f {
    let projected = projection * vec4f(point, 0.0, 1.0);
    return projected.xy / projected.w;
}

fn tilepane_load(pixel: vec2i) -> vec4f {
    if any(pixel < tilepane_place.readable.xy) || any(pixel >= tilepane_place.readable.zw) {
        return vec4f();
    }
    return textureLoad(tilepane_layer, pixel - tilepane_place.layer_corner, 0);
}

// Filters by hand, so that the result does not depend on where the texture starts. Keeping to the reach
// keeps damage exact whatever the shader asks for.
fn sample(uv: vec2f) -> vec4f {
    let wanted = round(tilepane_project(tilepane_place.from_uv, uv) * 256.0) / 256.0;
    let at = clamp(wanted, tilepane_pixel - tilepane_place.reach, tilepane_pixel + tilepane_place.reach) - 0.5;
    let first = vec2i(floor(at));
    let weight = at - floor(at);
    let upper = mix(tilepane_load(first), tilepane_load(first + vec2i(1, 0)), weight.x);
    let lower = mix(tilepane_load(first + vec2i(0, 1)), tilepane_load(first + vec2i(1, 1)), weight.x);
    return mix(upper, lower, weight.y);
}

// The share of a pixel that is within `margin` of the box.
fn tilepane_coverage(uv: vec2f, margin: vec2f) -> f32 {
    let pixel = max(sqrt(dpdx(uv) * dpdx(uv) + dpdy(uv) * dpdy(uv)), vec2f(1e-9));
    let inside = saturate((min(uv, 1.0 - uv) + margin) / pixel + 0.501);
    return inside.x * inside.y;
}

// Blending needs colours that are no greater than their alpha.
fn tilepane_valid(color: vec4f) -> vec4f {
    let alpha = saturate(color.a);
    return vec4f(clamp(color.rgb, vec3f(), vec3f(alpha)), alpha);
}
