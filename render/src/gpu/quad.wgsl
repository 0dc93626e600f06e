// Boxes, shadows, glyphs, images and tiles. The constructors in quad.rs say what each field holds.

const BOX = 0u;
const SHADOW = 1u;
const GLYPH = 2u;
const COLORED_GLYPH = 3u;
const IMAGE = 4u;
const ALIGNED_TILE = 5u;

const SHADOW_BANDS = 8;

@group(0) @binding(0) var glyph_masks: texture_2d<f32>;
@group(0) @binding(1) var colored_glyphs: texture_2d<f32>;
// Four texels for each clip: a 2x2 matrix, a translation, a rectangle and its radii.
@group(0) @binding(2) var clip_table: texture_2d<f32>;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

struct Quad {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) rect: vec4f,
    @location(1) @interpolate(flat, either) radii: vec4f,
    @location(2) @interpolate(flat, either) inner: vec4f,
    @location(3) @interpolate(flat, either) inner_radii: vec4f,
    @location(4) @interpolate(flat, either) origin_and_amount: vec3f,
    @location(5) @interpolate(flat, either) color: vec4f,
    @location(6) @interpolate(flat, either) second_color: vec4f,
    @location(7) @interpolate(flat, either) kind_and_clips: vec3u,
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) corners: vec4f,
    @location(1) rect: vec4f,
    @location(2) radii: vec4f,
    @location(3) inner: vec4f,
    @location(4) inner_radii: vec4f,
    @location(5) origin_and_amount: vec3f,
    @location(6) color: vec4f,
    @location(7) second_color: vec4f,
    @location(8) kind_and_clips: vec3u,
) -> Quad {
    let corner = select(corners.xy, corners.zw, vec2(index % 2u == 1u, index >= 2u));
    return Quad(
        vec4f(corner, 0.0, 1.0), rect, radii, inner, inner_radii, origin_and_amount,
        premultiply(color), premultiply(second_color), kind_and_clips,
    );
}

fn pixel_center(quad: Quad) -> vec2f {
    return floor(quad.position.xy) + 0.5 + quad.origin_and_amount.xy;
}

// How much of the pixel at p a rounded rectangle covers. Distances are taken from the nearest edges,
// where they are exact, so the result does not depend on where the origin is.
fn coverage(p: vec2f, rect: vec4f, radii: vec4f) -> f32 {
    let before = rect.xy - p;
    let after = p - rect.zw;
    let side = select(radii.yz, radii.xw, before.x > after.x);
    let radius = select(side.y, side.x, before.y > after.y);
    let outside = max(before, after);
    let from_center = outside + radius;
    let in_corner = min(from_center.x, from_center.y) > 0.0;
    return saturate(0.5 - select(max(outside.x, outside.y), length(from_center) - radius, in_corner));
}

fn clip_coverage(p: vec2f, first: u32, count: u32) -> f32 {
    var covered = 1.0;
    for (var clip = first; clip < first + count; clip++) {
        let per_row = textureDimensions(clip_table).x / 4u;
        let at = vec2u(clip % per_row * 4u, clip / per_row);
        let matrix = textureLoad(clip_table, at, 0);
        let local = matrix.xy * p.x + matrix.zw * p.y + textureLoad(clip_table, at + vec2u(1u, 0u), 0).xy;
        let rect = textureLoad(clip_table, at + vec2u(2u, 0u), 0);
        covered *= coverage(local, rect, textureLoad(clip_table, at + vec2u(3u, 0u), 0));
    }
    return covered;
}

// The share of a normal distribution that lies below x standard deviations, to within 0.0002. Its tails
// are cut off at 3, so that a blur has no effect at all beyond its stated reach.
fn normal_below(x: vec2f) -> vec2f {
    let t = clamp(x, vec2f(-3.0), vec2f(3.0));
    return 0.5 + (1.0 / (1.0 + exp(-t * (1.5976 + 0.070566 * t * t))) - 0.5) * 1.00247;
}

// How far a corner of this radius cuts in at this distance from the top or bottom.
fn corner_cut(radius: vec2f, depth: f32) -> vec2f {
    let rise = max(radius - depth, vec2f(0.0));
    return radius - sqrt(max(radius * radius - rise * rise, vec2f(0.0)));
}

// A blurred rounded rectangle, as the sum of horizontal bands that are each blurred exactly.
fn blurred(p: vec2f, rect: vec4f, radii: vec4f, sigma: f32) -> f32 {
    let relative = rect - p.xyxy;
    let top = clamp(relative.y, -3.0 * sigma, 3.0 * sigma);
    let height = (clamp(relative.w, -3.0 * sigma, 3.0 * sigma) - top) / f32(SHADOW_BANDS);
    var sum = 0.0;
    for (var band = 0; band < SHADOW_BANDS; band++) {
        let y = top + height * (f32(band) + 0.5);
        let cut = max(corner_cut(radii.xy, y - relative.y), corner_cut(radii.wz, relative.w - y));
        let across = normal_below(vec2f(relative.x + cut.x, relative.z - cut.y) / sigma);
        let down = normal_below(vec2f(y - height / 2.0, y + height / 2.0) / sigma);
        sum += (across.y - across.x) * (down.y - down.x);
    }
    return sum;
}

@fragment
fn erase() -> @location(0) vec4f {
    return vec4f(0.0);
}

@fragment
fn shape(quad: Quad) -> @location(0) vec4f {
    let p = pixel_center(quad);
    let kind = quad.kind_and_clips.x;
    let amount = quad.origin_and_amount.z;
    var color: vec4f;
    if kind == GLYPH {
        let mask = textureLoad(glyph_masks, vec2i(p + quad.rect.xy), 0).r;
        color = quad.color * (mask + amount * mask * (1.0 - mask));
    } else if kind == COLORED_GLYPH {
        color = premultiply(textureLoad(colored_glyphs, vec2i(p + quad.rect.xy), 0)) * quad.color.a;
    } else {
        var outer = coverage(p, quad.rect, quad.radii);
        let inner = coverage(p, quad.inner, quad.inner_radii);
        if kind == BOX {
            let border = quad.second_color + quad.color * (1.0 - quad.second_color.a);
            color = quad.color * min(inner, outer) + border * max(outer - inner, 0.0);
        } else {
            if amount > 0.0 && inner < 1.0 {
                outer = blurred(p, quad.rect, quad.radii, amount);
            }
            color = quad.color * outer * (1.0 - inner);
        }
    }
    return color * clip_coverage(p, quad.kind_and_clips.y, quad.kind_and_clips.z);
}

fn texel_or_clear(at: vec2i) -> vec4f {
    let inside = all(at >= vec2i(0)) && all(at < vec2i(textureDimensions(source)));
    return select(vec4f(0.0), textureLoad(source, select(vec2i(0), at, inside), 0), inside);
}

@fragment
fn textured(quad: Quad) -> @location(0) vec4f {
    let p = pixel_center(quad);
    let kind = quad.kind_and_clips.x;
    var color = vec4f(0.0);
    if kind == ALIGNED_TILE {
        color = textureLoad(source, vec2i(p - quad.rect.xy), 0);
    } else if kind == IMAGE {
        color = textureSampleLevel(source, bilinear, (p - quad.rect.xy) / quad.rect.zw, 0.0);
    } else {
        // Filtered by hand: a sampler's rounding would depend on the size that the tile is cropped to.
        let at = quad.radii.xy * p.x + quad.radii.zw * p.y + quad.inner.xy;
        if all(at >= quad.rect.xy) && all(at < quad.rect.zw) {
            let first = floor(at - 0.5);
            let weight = at - 0.5 - first;
            let texel = vec2i(first - quad.inner.zw);
            let upper = mix(texel_or_clear(texel), texel_or_clear(texel + vec2i(1, 0)), weight.x);
            let lower = mix(texel_or_clear(texel + vec2i(0, 1)), texel_or_clear(texel + vec2i(1, 1)), weight.x);
            color = mix(upper, lower, weight.y);
        }
    }
    return color * quad.origin_and_amount.z * clip_coverage(p, quad.kind_and_clips.y, quad.kind_and_clips.z);
}
