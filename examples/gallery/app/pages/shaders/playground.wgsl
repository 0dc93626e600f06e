var<uniform> amount: f32;

fn fragment(uv: vec2f) -> vec4f {
    let away = (uv - frame.pointer) * frame.size;
    let wave = sin(length(away) / 7.0 - frame.time * 5.0);
    let push = away / (length(away) + 20.0) * wave * 4.0;
    let color = sample(uv + push * amount / frame.size);
    let light = 1.0 + wave * amount * 0.2;
    return vec4f(color.rgb * light, color.a);
}
