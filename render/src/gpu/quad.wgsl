// Boxes, shadows, gradients, glyphs, images and tiles. The constructors in quad.rs say what each field holds.

const BOX = 0u;
const SHADOW = 1u;
const INSET_SHADOW = 2u;
const GRADIENT = 3u;
const FILL = 4u;
const GLYPH = 5u;
const COLORED_GLYPH = 6u;
const IMAGE = 7u;
const ALIGNED_TILE = 8u;
const BLUR = 10u;
const RECOLOR = 11u;
const SILHOUETTE = 12u;
const MIRRORED = 13u;
const WARPED = 15u;
const MOSAIC = 17u;
const BRIGHT = 18u;
const GLOW = 19u;
const REDUCED = 20u;
const ENLARGED = 21u;

const SHADOW_BANDS = 8;
const WIDEST_FILTER = 8.0;
const TEXELS_PER_CLIP = 6u;

@group(0) @binding(0) var glyph_masks: texture_2d<f32>;
@group(0) @binding(1) var colored_glyphs: texture_2d<f32>;
@group(0) @binding(2) var table: texture_2d<f32>;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;
// A block of stencils, or what is behind an effect.
@group(2) @binding(0) var second: texture_2d<f32>;

struct Instance {
    @location(0) corners: vec4f,
    @location(1) rect: vec4f,
    @location(2) x_radii: vec4f,
    @location(3) y_radii: vec4f,
    @location(4) inner: vec4f,
    @location(5) inner_x_radii: vec4f,
    @location(6) inner_y_radii: vec4f,
    @location(7) origin_and_amount: vec3f,
    @location(8) color: vec4f,
    @location(9) border: vec4u,
    // The kind, the first clip, the number of clips, and the record.
    @location(10) indices: vec4u,
}

struct Quad {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) rect: vec4f,
    @location(1) @interpolate(flat, either) x_radii: vec4f,
    @location(2) @interpolate(flat, either) y_radii: vec4f,
    @location(3) @interpolate(flat, either) inner: vec4f,
    @location(4) @interpolate(flat, either) inner_x_radii: vec4f,
    @location(5) @interpolate(flat, either) inner_y_radii: vec4f,
    @location(6) @interpolate(flat, either) origin_and_amount: vec3f,
    @location(7) @interpolate(flat, either) color: vec4f,
    @location(8) @interpolate(flat, either) border: vec4u,
    @location(9) @interpolate(flat, either) indices: vec4u,
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, in: Instance) -> Quad {
    let corner = select(in.corners.xy, in.corners.zw, vec2(index % 2u == 1u, index >= 2u));
    return Quad(
        vec4f(corner, 0.0, 1.0), in.rect, in.x_radii, in.y_radii, in.inner, in.inner_x_radii, in.inner_y_radii,
        in.origin_and_amount, premultiply(in.color), in.border, in.indices,
    );
}

fn pixel_center(quad: Quad) -> vec2f {
    return floor(quad.position.xy) + 0.5 + quad.origin_and_amount.xy;
}

fn entry(index: u32) -> vec4f {
    let width = textureDimensions(table).x;
    return textureLoad(table, vec2u(index % width, index / width), 0);
}

// Where a projective matrix takes p. A point behind the eye goes far outside everything.
fn project(x: vec4f, y: vec4f, z: vec4f, p: vec2f) -> vec2f {
    let moved = x.xyz * p.x + y.xyz * p.y + z.xyz;
    return select(vec2f(-1e12), moved.xy / max(moved.z, 1e-30), moved.z > 0.0);
}

// How much of the pixel at p a rounded rectangle covers. Distances are taken from the nearest edges,
// where they are exact, so the result does not depend on where the origin is.
fn coverage(p: vec2f, rect: vec4f, x_radii: vec4f, y_radii: vec4f) -> f32 {
    let depth = vec4f(p - rect.xy, rect.zw - p);
    let across = x_radii - depth.xzzx;
    let down = y_radii - depth.yyww;
    // The distance to each corner's ellipse to the first order, which is exact for a circle.
    let per_x = 1.0 / max(x_radii, vec4f(1e-3));
    let per_y = 1.0 / max(y_radii, vec4f(1e-3));
    let u = clamp(across * per_x, vec4f(0.0), vec4f(1e6));
    let v = clamp(down * per_y, vec4f(0.0), vec4f(1e6));
    let level = sqrt(u * u + v * v);
    let slope = sqrt(u * u * per_x * per_x + v * v * per_y * per_y);
    let in_corner = min(min(across, down), x_radii) > vec4f(0.0);
    let inside = min(depth, select(depth, level * (1.0 - level) / max(slope, vec4f(1e-20)), in_corner));
    return saturate(0.5 + min(min(inside.x, inside.y), min(inside.z, inside.w)));
}

// `clips` holds where their records start, and how many there are.
fn clip_coverage(p: vec2f, clips: vec2u) -> f32 {
    var covered = 1.0;
    for (var clip = 0u; clip < clips.y; clip++) {
        let at = clips.x + clip * TEXELS_PER_CLIP;
        let local = project(entry(at), entry(at + 1u), entry(at + 2u), p);
        covered *= coverage(local, entry(at + 3u), entry(at + 4u), entry(at + 5u));
    }
    return covered;
}

// The colour of the gradient whose record starts at `at`, at a point in its rectangle.
fn ramp_color(at: u32, p: vec2f) -> vec4f {
    let matrix = entry(at);
    let unit = matrix.xy * p.x + matrix.zw * p.y + entry(at + 1u).xy;
    let kind_and_count = vec2u(entry(at + 2u).xy);
    var offset = unit.x;
    if kind_and_count.x == 1u {
        offset = length(unit);
    } else if kind_and_count.x == 2u {
        offset = fract(atan2(unit.x, 1e-20 - unit.y) / radians(360.0) + 1.0);
    }
    var start = entry(at + 3u).x;
    var color = entry(at + 4u);
    for (var stop = 1u; stop < kind_and_count.y && offset >= start; stop++) {
        let end = entry(at + 3u + 2u * stop).x;
        color = mix(color, entry(at + 4u + 2u * stop), select(1.0, (offset - start) / (end - start), offset < end));
        start = end;
    }
    return color;
}

fn unpack(bytes: u32) -> vec4f {
    return premultiply(vec4f((vec4u(bytes) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0);
}

// The colour of the border at p. Sides meet on the line from the outer corner to the inner one.
fn border_color(p: vec2f, quad: Quad) -> vec4f {
    let depths = vec4f(p - quad.rect.xy, quad.rect.zw - p);
    let widths = vec4f(quad.inner.xy - quad.rect.xy, quad.rect.zw - quad.inner.zw);
    let is_near = depths.xy * widths.zw < depths.zw * widths.xy;
    let depth = select(depths.zw, depths.xy, is_near);
    let width = select(widths.zw, widths.xy, is_near);
    let past_mitre = (depth.y * width.x - depth.x * width.y) / max(length(width), 1e-6);
    let end = unpack(select(quad.border.z, quad.border.x, is_near.y));
    let side = unpack(select(quad.border.y, quad.border.w, is_near.x));
    return end + (side - end) * saturate(0.5 + past_mitre);
}

// The share of a normal distribution that lies below x standard deviations, to within 0.0002. Its tails
// are cut off at 3, so that a blur has no effect at all beyond its stated reach.
fn normal_below(x: vec2f) -> vec2f {
    let t = clamp(x, vec2f(-3.0), vec2f(3.0));
    return 0.5 + (1.0 / (1.0 + exp(-t * (1.5976 + 0.070566 * t * t))) - 0.5) * 1.00247;
}

// A blurred rounded rectangle, as the sum of horizontal bands that are each blurred exactly.
fn blurred(p: vec2f, quad: Quad, sigma: f32) -> f32 {
    let relative = quad.rect - p.xyxy;
    let top = clamp(relative.y, -3.0 * sigma, 3.0 * sigma);
    let height = (clamp(relative.w, -3.0 * sigma, 3.0 * sigma) - top) / f32(SHADOW_BANDS);
    var sum = 0.0;
    for (var band = 0; band < SHADOW_BANDS; band++) {
        let y = top + height * (f32(band) + 0.5);
        let rise = saturate(1.0 - vec2f(y - relative.y, relative.w - y).xxyy / max(quad.y_radii, vec4f(1e-3)));
        let cut = quad.x_radii * (1.0 - sqrt(1.0 - rise * rise));
        let across = normal_below(vec2f(relative.x + max(cut.x, cut.w), relative.z - max(cut.y, cut.z)) / sigma);
        let down = normal_below(vec2f(y - height / 2.0, y + height / 2.0) / sigma);
        sum += (across.y - across.x) * (down.y - down.x);
    }
    return saturate(sum);
}

fn shape_color(quad: Quad) -> vec4f {
    let p = pixel_center(quad);
    let kind = quad.indices.x;
    let amount = quad.origin_and_amount.z;
    var color: vec4f;
    if kind == GLYPH {
        let mask = textureLoad(glyph_masks, vec2i(p + quad.rect.xy), 0).r;
        color = quad.color * (mask + amount * mask * (1.0 - mask));
    } else if kind == COLORED_GLYPH {
        color = premultiply(textureLoad(colored_glyphs, vec2i(p + quad.rect.xy), 0)) * quad.color.a;
    } else if kind == FILL {
        color = quad.color * amount;
    } else {
        var outer = coverage(p, quad.rect, quad.x_radii, quad.y_radii);
        var inner = coverage(p, quad.inner, quad.inner_x_radii, quad.inner_y_radii);
        if kind == BOX {
            let border = border_color(p, quad);
            color = quad.color * min(inner, outer) + (border + quad.color * (1.0 - border.a)) * max(outer - inner, 0.0);
        } else if kind == GRADIENT {
            let size = entry(quad.indices.w + 1u).zw;
            let local = p - quad.inner.xy;
            color = ramp_color(quad.indices.w, local - floor(local / size) * size) * outer;
        } else {
            inner = select(inner, 1.0 - inner, kind == INSET_SHADOW);
            if amount > 0.0 && inner < 1.0 {
                outer = blurred(p, quad, amount);
            }
            color = quad.color * select(outer, 1.0 - outer, kind == INSET_SHADOW) * (1.0 - inner);
        }
    }
    return color * clip_coverage(p, quad.indices.yz);
}

fn texel_within(at: vec2i, size: vec2i) -> vec4f {
    let inside = all(at >= vec2i(0)) && all(at < size);
    return select(vec4f(0.0), textureLoad(source, select(vec2i(0), at, inside), 0), inside);
}

fn tile_at(at: vec2f, corner: vec2f) -> vec4f {
    let first = floor(at - 0.5);
    let weight = at - 0.5 - first;
    let texel = vec2i(first - corner);
    let size = vec2i(textureDimensions(source));
    let upper = mix(texel_within(texel, size), texel_within(texel + vec2i(1, 0), size), weight.x);
    let lower = mix(texel_within(texel + vec2i(0, 1), size), texel_within(texel + vec2i(1, 1), size), weight.x);
    return mix(upper, lower, weight.y);
}

// An upright picture at p, through the triangle filter of `cpu/pixmap/stretch.rs`. `rect` is its corner and its size.
fn picture_at(p: vec2f, rect: vec4f) -> vec4f {
    let size = vec2f(textureDimensions(source));
    let share = (p - rect.xy) / rect.zw;
    if all(size <= rect.zw) {
        return textureSampleLevel(source, bilinear, share, 0.0);
    }
    let radius = clamp(size / rect.zw, vec2f(1.0), vec2f(WIDEST_FILTER));
    let center = share * size - 0.5;
    let first = floor(center - radius) + 1.0;
    var sum = vec4f(0.0);
    var total = 0.0;
    // One bilinear tap reads two columns of two rows.
    for (var y = 0.0; y < 2.0 * radius.y; y += 2.0) {
        for (var x = 0.0; x < 2.0 * radius.x; x += 2.0) {
            let at = first + vec2f(x, y);
            let next = max(radius - abs(at + 1.0 - center), vec2f(0.0));
            let both = max(radius - abs(at - center), vec2f(1e-6)) + next;
            sum += textureSampleLevel(source, bilinear, (at + 0.5 + next / both) / size, 0.0) * both.x * both.y;
            total += both.x * both.y;
        }
    }
    return sum / total;
}

// How far to each side a shrunken source is read, as in `cpu/pixmap/warp.rs`. x and y are the steps in it for one pixel.
fn tap_spread(x: vec2f, y: vec2f) -> vec2f {
    return clamp((sqrt(x * x + y * y) - 1.1) / 2.0, vec2f(0.0), vec2f(0.5));
}

fn texture_color(quad: Quad) -> vec4f {
    let p = pixel_center(quad);
    let kind = quad.indices.x;
    var color = vec4f(0.0);
    if kind == ALIGNED_TILE {
        color = textureLoad(source, vec2i(p - quad.rect.xy), 0);
    } else if kind == IMAGE {
        color = picture_at(p, quad.rect);
    } else if kind == WARPED {
        let share = project(quad.inner, quad.inner_x_radii, quad.inner_y_radii, p - quad.rect.xy);
        let size = vec2f(textureDimensions(source));
        let spread = tap_spread(quad.inner.xy * size, quad.inner_x_radii.xy * size) / size;
        for (var tap = 0; tap < 4; tap++) {
            let side = vec2f(vec2i(tap % 2, tap / 2)) * 2.0 - 1.0;
            color += textureSampleLevel(source, bilinear, saturate(share) + spread * side, 0.0) / 4.0;
        }
    } else {
        // Filtered by hand: a sampler's rounding would depend on the size that the tile is cropped to.
        let at = project(quad.inner, quad.inner_x_radii, quad.inner_y_radii, p);
        if all(at >= quad.rect.xy) && all(at < quad.rect.zw) {
            // A shrunken layer is read at four points.
            let depth = quad.inner.z * p.x + quad.inner_x_radii.z * p.y + quad.inner_y_radii.z;
            let x = (quad.inner.xy - at * quad.inner.z) / depth;
            let y = (quad.inner_x_radii.xy - at * quad.inner_x_radii.z) / depth;
            let spread = tap_spread(x, y);
            let corner = quad.x_radii.xy;
            color = tile_at(at + spread, corner);
            if any(spread > vec2f(0.0)) {
                let across = vec2f(-spread.x, spread.y);
                color += tile_at(at - spread, corner) + tile_at(at + across, corner) + tile_at(at - across, corner);
                color /= 4.0;
            }
        }
    }
    return color * quad.origin_and_amount.z * clip_coverage(p, quad.indices.yz);
}

// `border` holds the corner of the stencil's block, its channel, and the block's side.
fn stencil_coverage(quad: Quad) -> f32 {
    let share = (pixel_center(quad) - vec2f(bitcast<vec2i>(quad.border.xy))) / f32(quad.border.w);
    let channels = textureSampleLevel(second, bilinear, share, 0.0);
    return dot(channels, vec4f(vec4u(quad.border.z) == vec4u(0u, 1u, 2u, 3u)));
}

@fragment
fn shape(quad: Quad) -> @location(0) vec4f {
    return shape_color(quad);
}

@fragment
fn textured(quad: Quad) -> @location(0) vec4f {
    return texture_color(quad);
}

@fragment
fn stenciled_fill(quad: Quad) -> @location(0) vec4f {
    return quad.color * stencil_coverage(quad) * clip_coverage(pixel_center(quad), quad.indices.yz);
}

@fragment
fn stenciled_shape(quad: Quad) -> @location(0) vec4f {
    return shape_color(quad) * stencil_coverage(quad);
}

@fragment
fn stenciled_texture(quad: Quad) -> @location(0) vec4f {
    return texture_color(quad) * stencil_coverage(quad);
}
