// The commonest quads when nothing clips them. Each gives the same bytes as its kind in quad.wgsl, but
// has no branch and few inputs. `Quad::lean` says what `shape` and `amount` hold.

@group(0) @binding(0) var glyph_masks: texture_2d<f32>;
@group(1) @binding(0) var source: texture_2d<f32>;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
    @location(1) @interpolate(flat, either) shape: vec4f,
    @location(2) @interpolate(flat, either) amount: f32,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) shape: vec4f, @location(2) amount: f32, @location(3) color: vec4f) -> Varyings {
    return Varyings(vec4f(position, 0.0, 1.0), vec4f(color.rgb * color.a, color.a), shape, amount);
}

@fragment
fn solid(@location(0) @interpolate(flat, either) color: vec4f) -> @location(0) vec4f {
    return color;
}

// Without `min`, llvmpipe takes this for its 8-bit rasteriser, which blends it wrongly into a BGRA target.
@fragment
fn tint(in: Varyings) -> @location(0) vec4f {
    return in.color * min(in.amount, 1.0);
}

@fragment
fn glyph(in: Varyings) -> @location(0) vec4f {
    let mask = textureLoad(glyph_masks, vec2i(in.position.xy + in.shape.xy), 0).r;
    return in.color * (mask + in.amount * mask * (1.0 - mask));
}

// `coverage` for the nearest corner alone, which is enough when all four are the same.
@fragment
fn rounded(in: Varyings) -> @location(0) vec4f {
    let p = floor(in.position.xy) + 0.5;
    let depth = min(p - in.shape.xy, in.shape.zw - p);
    let past = in.amount - depth;
    let per = 1.0 / max(in.amount, 1e-3);
    let u = clamp(past * per, vec2f(0.0), vec2f(1e6));
    let level = sqrt(u.x * u.x + u.y * u.y);
    let slope = sqrt(u.x * u.x * per * per + u.y * u.y * per * per);
    let edge = min(depth.x, depth.y);
    let in_corner = min(min(past.x, past.y), in.amount) > 0.0;
    return in.color * saturate(0.5 + min(edge, select(edge, level * (1.0 - level) / max(slope, 1e-20), in_corner)));
}

@fragment
fn tile(in: Varyings) -> @location(0) vec4f {
    return textureLoad(source, vec2i(in.position.xy + in.shape.xy), 0) * in.amount;
}
