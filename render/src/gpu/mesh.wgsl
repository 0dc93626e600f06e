// The coverage of tessellated paths, drawn into one channel of a multisampled block.

struct Vertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) channel: vec4f,
}

// `matrix` and `offset` take the mesh to the block, which goes from 0 to 1.
@vertex
fn vertex(@location(0) point: vec2f, @location(1) matrix: vec4f, @location(2) offset: vec2f, @location(3) channel: vec4f) -> Vertex {
    let share = matrix.xy * point.x + matrix.zw * point.y + offset;
    return Vertex(vec4f(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0), channel);
}

@fragment
fn mesh(in: Vertex) -> @location(0) vec4f {
    return in.channel;
}
