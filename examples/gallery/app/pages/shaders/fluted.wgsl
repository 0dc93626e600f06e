// Ribs of glass, each of which squeezes what is behind it.
var<uniform> depth: f32;

fn fragment(uv: vec2f) -> vec4f {
    let across = fract(uv.x * frame.size.x / 14.0) - 0.5;
    let color = sample(uv + vec2f(across * 2.0, across * across * 2.0) * depth / frame.size);
    return vec4f(color.rgb + across * depth * 0.006, color.a);
}
