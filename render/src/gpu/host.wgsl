// Lays the window image, which holds premultiplied sRGB values, over a host's texture.

@group(0) @binding(0) var image: texture_2d<f32>;
// A copy of the target.
@group(0) @binding(1) var scene: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(3.0), vec2(index == 1u, index == 2u)), 0.0, 1.0);
}

fn to_light(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn from_light(light: vec3f) -> vec3f {
    return select(1.055 * pow(max(light, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

@fragment
fn plain(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureLoad(image, vec2i(at.xy), 0);
}

@fragment
fn exact(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let above = textureLoad(image, vec2i(at.xy), 0);
    let below = textureLoad(scene, vec2i(at.xy), 0);
    let blended = above + vec4f(from_light(below.rgb), below.a) * (1.0 - above.a);
    return select(vec4f(to_light(blended.rgb), blended.a), below, above.a == 0.0);
}

// The device blends light, so this takes the alpha with which greys come out right over both black and white.
@fragment
fn fitted(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let above = textureLoad(image, vec2i(at.xy), 0);
    let on_black = to_light(above.rgb);
    let kept = dot(to_light(above.rgb + (1.0 - above.a)) - on_black, vec3f(0.2126, 0.7152, 0.0722));
    return vec4f(on_black, select(1.0 - kept, 0.0, above.a == 0.0));
}
