// Discs, and bulk points and lines. This follows quad.wgsl in one module, and `cpu/instances/capsule.rs` has the same formulas.
// One instance stands for them all: `rect` is its area, and each item is an entry of its record.

struct Item {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) ends: vec4f,
    @location(1) @interpolate(flat, either) area: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
    // The radius, whether it is a square, the first clip and the number of clips.
    @location(3) @interpolate(flat, either) settings: vec4f,
    // The radius of a ring's inside, if it is positive.
    @location(4) @interpolate(flat, either) hole: f32,
}

@vertex
fn instance_vertex(@builtin(vertex_index) index: u32, in: Instance) -> Item {
    let ends = entry(in.indices.w + index / 6u);
    let corner = index % 6u % 3u + index % 6u / 3u;
    let reach = in.origin_and_amount.z + 1.0;
    let span = ends.zw - ends.xy;
    let along = select(span / max(length(span), 1e-6), vec2f(1.0, 0.0), all(span == vec2f(0.0))) * reach;
    let end = select(ends.xy - along, ends.zw + along, corner >= 2u);
    let point = end + vec2f(-along.y, along.x) * (f32(corner % 2u) * 2.0 - 1.0);
    let position = in.corners.xy + (in.corners.zw - in.corners.xy) * (point - in.rect.xy) / (in.rect.zw - in.rect.xy);
    let settings = vec4f(in.origin_and_amount.z, in.x_radii.x, vec2f(in.indices.yz));
    return Item(vec4f(position, 0.0, 1.0), ends, in.rect, premultiply(in.color), settings, in.x_radii.y);
}

@fragment
fn instances(item: Item) -> @location(0) vec4f {
    let p = floor(item.position.xy) + 0.5;
    let along = item.ends.zw - item.ends.xy;
    let offset = p - item.ends.xy;
    let away = offset - along * saturate(dot(offset, along) / max(dot(along, along), 1e-6));
    let shares = saturate(item.settings.x + 0.5 - vec3f(abs(away), length(away)));
    let is_inside = all(p > item.area.xy) && all(p < item.area.zw);
    let hole = select(0.0, saturate(item.hole + 0.5 - length(away)), item.hole > 0.0);
    let covered = select(0.0, select(shares.z - hole, shares.x * shares.y, item.settings.y > 0.0), is_inside);
    return item.color * covered * clip_coverage(p, vec2u(item.settings.zw));
}
