
// The entry points of an effect without a vertex function: one triangle that covers the target.

@vertex
fn tilepane_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn tilepane_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    tilepane_pixel = floor(position.xy) + 0.5 + tilepane_place.target_corner;
    let uv = tilepane_project(tilepane_place.to_uv, tilepane_pixel);
    let coverage = tilepane_coverage(uv, tilepane_place.margin);
    return tilepane_valid(fragment(uv)) * coverage;
}
