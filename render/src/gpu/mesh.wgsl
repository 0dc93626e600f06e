// Tessellated paths, drawn into one multisampled block.

struct Vertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
}

// `placing` holds the mesh's offset, its depth and the side of the block.
@vertex
fn vertex(@location(0) point: vec2f, @location(1) placing: vec4f, @location(2) color: vec4f) -> Vertex {
    let share = (point + placing.xy) / placing.w;
    return Vertex(vec4f(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, placing.z, 1.0), vec4f(color.rgb * color.a, color.a));
}

@fragment
fn mesh(in: Vertex) -> @location(0) vec4f {
    return in.color;
}
