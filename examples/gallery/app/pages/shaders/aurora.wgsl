// Curtains of light behind the widgets.
var<uniform> low: vec4f;
var<uniform> high: vec4f;

fn fragment(uv: vec2f) -> vec4f {
    var light = vec3f();
    for (var i = 0.0; i < 3.0; i += 1.0) {
        let t = frame.time * (0.4 + 0.15 * i) + i * 2.1;
        let hem = 0.42 + 0.1 * i + 0.13 * sin(uv.x * 4.0 + t) + 0.04 * sin(uv.x * 11.0 - t * 1.7);
        let height = hem - uv.y;
        let rays = 0.8 + 0.2 * sin(uv.x * 60.0 + 5.0 * sin(uv.x * 9.0 + t));
        let curtain = smoothstep(-0.05, 0.03, height) * exp(-max(height, 0.0) * 5.0) * rays;
        light += mix(low.rgb, high.rgb, saturate(height * 3.5)) * curtain * 0.5;
    }
    // Only what is dark takes the light, so the text stays crisp.
    let color = sample(uv);
    return vec4f(color.rgb + light * (color.a - color.rgb), color.a);
}
