// Waves run from the pole at the left, and their slopes catch the light.
var<uniform> wind: f32;

fn phase(uv: vec2f) -> f32 {
    return uv.x * 10.0 + uv.y * 2.5 - frame.time * 3.5;
}

fn vertex(uv: vec2f, mvp: mat4x4f) -> vec4f {
    let wave = sin(phase(uv)) * wind * uv.x;
    return mvp * vec4f(uv * frame.size + vec2f(0.0, wave * 0.5), wave * 2.0, 1.0);
}

fn fragment(uv: vec2f) -> vec4f {
    let color = sample(uv);
    return vec4f(color.rgb * (1.0 + cos(phase(uv)) * wind * uv.x * 0.012), color.a);
}
