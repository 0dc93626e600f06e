
// The entry points of an effect with a vertex function: two triangles for each cell.

struct TilepaneCorner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn tilepane_vertex(@builtin(vertex_index) index: u32) -> TilepaneCorner {
    let cells = tilepane_place.cells;
    // Each mask has a bit for each of the six corners.
    let corner = (vec2u(0x1cu, 0x2au) >> vec2u(index % 6u)) & vec2u(1u);
    let knot = vec2u(index / 6u % cells.x, index / 6u / cells.x) + corner;
    // The outermost knots lie a pixel outside, which leaves room for a smooth edge.
    let rim = (vec2f(knot == cells) - vec2f(knot == vec2u())) / (frame.size * frame.scale);
    let uv = vec2f(knot) / vec2f(cells) + rim;
    return TilepaneCorner(vertex(uv, tilepane_place.mvp), uv);
}

@fragment
fn tilepane_fragment(corner: TilepaneCorner, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    front_facing = is_front;
    let coverage = tilepane_coverage(corner.uv, vec2f());
    let color = tilepane_valid(fragment(corner.uv)) * coverage;
    // What cannot be seen must not hide what is drawn behind it later.
    if color.a == 0.0 {
        discard;
    }
    return color;
}
