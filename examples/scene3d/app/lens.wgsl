// Bloom, depth of field and tone mapping. Lengths are in heights of the picture, so any size looks the same.

const LARGEST_BLUR = 0.016;
const BLUR_TAPS = 28;
const GOLDEN_ANGLE = 2.39996;

@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var glow: texture_2d<f32>;

struct Screen {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(vec2u(index & 1u, index >> 1u)) * 2.0;
    return Screen(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

fn read(uv: vec2f, offset: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, uv + offset / vec2f(scene.aspect_ratio, 1.0), 0.0);
}

@fragment
fn highlights(screen: Screen) -> @location(0) vec4f {
    let pixel = 1.0 / f32(textureDimensions(source).y);
    var sum = vec3f(0.0);
    for (var tap = 0; tap < 4; tap++) {
        let color = read(screen.uv, (vec2f(vec2i(tap % 2, tap / 2)) * 2.0 - 1.0) * pixel).rgb;
        sum += color * smoothstep(1.4, 3.0, max(color.r, max(color.g, color.b)));
    }
    return vec4f(sum / 4.0, 1.0);
}

// A tight halo inside a wide one.
fn spread(uv: vec2f, direction: vec2f) -> vec4f {
    var sum = vec4f(0.0);
    for (var tap = -16; tap <= 16; tap++) {
        let squared = f32(tap * tap);
        let weight = exp(-squared / 14.0) + 0.5 * exp(-squared / 70.0);
        sum += vec4f(read(uv, direction * f32(tap) * 0.006).rgb, 1.0) * weight;
    }
    return sum / sum.a;
}

@fragment
fn spread_across(screen: Screen) -> @location(0) vec4f {
    return spread(screen.uv, vec2f(1.0, 0.0));
}

@fragment
fn spread_down(screen: Screen) -> @location(0) vec4f {
    return spread(screen.uv, vec2f(0.0, 1.0));
}

// The radius of the disc that a point at this depth becomes.
fn confusion(depth: f32) -> f32 {
    return LARGEST_BLUR * scene.blur * saturate(abs(1.0 - scene.focus / depth) * 2.8 - 0.2);
}

// Gathers, along a spiral, the points whose discs cover this one.
fn defocused(uv: vec2f) -> vec3f {
    let own = read(uv, vec2f(0.0));
    var sum = vec4f(toned(own.rgb), 1.0);
    for (var tap = 0; tap < BLUR_TAPS * i32(scene.blur > 0.0); tap++) {
        let radius = LARGEST_BLUR * scene.blur * sqrt((f32(tap) + 0.5) / f32(BLUR_TAPS));
        let angle = f32(tap) * GOLDEN_ANGLE;
        let other = read(uv, radius * vec2f(cos(angle), sin(angle)));
        // What is behind cannot spill over something sharper.
        let reach = select(confusion(other.a), min(confusion(other.a), confusion(own.a)), other.a > own.a);
        sum += vec4f(toned(other.rgb), 1.0) * smoothstep(0.7, 1.1, reach / radius);
    }
    return sum.rgb / sum.a;
}

// Brings any amount of light under 1.
fn toned(light: vec3f) -> vec3f {
    return 1.0 - exp(-1.15 * light);
}

@fragment
fn develop(screen: Screen) -> @location(0) vec4f {
    let halo = toned(textureSampleLevel(glow, bilinear, screen.uv, 0.0).rgb * scene.bloom * 0.9);
    let color = 1.0 - (1.0 - defocused(screen.uv)) * (1.0 - halo);
    return vec4f(pow(saturate(color), vec3f(1.0 / 2.2)), 1.0);
}
