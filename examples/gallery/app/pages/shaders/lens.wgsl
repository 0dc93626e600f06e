// A drop of glass under the pointer, which bends each colour by a different amount.
var<uniform> radius: f32;

fn fragment(uv: vec2f) -> vec4f {
    let offset = (uv - frame.pointer) * frame.size;
    let edge = length(offset) - radius;
    let plain = sample(uv);
    if edge > 0.5 {
        let shadow = 0.22 * exp(-edge / 5.0);
        return vec4f(plain.rgb * (1.0 - shadow), plain.a);
    }
    let out = length(offset) / radius;
    let bend = offset / frame.size * 0.45 * (1.0 - pow(out, 4.0));
    let split = 0.1 * out * out;
    let seen = vec3f(sample(uv - bend * (1.0 + split)).r, sample(uv - bend).g, sample(uv - bend * (1.0 - split)).b);
    let glint = smoothstep(0.8, 1.0, out) * abs(offset.x + offset.y) / radius * 0.4;
    return vec4f(mix(plain.rgb * 0.78, seen + glint, saturate(0.5 - edge)), plain.a);
}
