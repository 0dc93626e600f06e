// The world as the sun sees it, and then lit, as the camera does.

const MAPPED = 1u;
const GLOWING = 2u;
const FLOOR = 3u;
const FRAMED = 4u;

@group(0) @binding(2) var map: texture_2d<f32>;
@group(0) @binding(3) var nearer: sampler_comparison;
@group(0) @binding(4) var shadow_map: texture_depth_2d;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec3f,
    @location(4) @interpolate(flat, either) material: u32,
}

@vertex
fn from_sun(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return scene.world_to_sun * vec4f(position, 1.0);
}

@vertex
fn from_camera(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec3f,
    @location(4) material: u32,
) -> Point {
    return Point(scene.world_to_clip * vec4f(position, 1.0), position, normal, uv, color, material);
}

// How much of the sun a point sees.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    // Stepping off the surface keeps it from shading itself.
    let seen = (scene.world_to_sun * vec4f(position + normal * 0.045, 1.0)).xyz;
    let texel = 1.0 / vec2f(textureDimensions(shadow_map));
    var sum = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        let uv = seen.xy * vec2f(0.5, -0.5) + 0.5 + (vec2f(vec2i(tap % 2, tap / 2)) - 0.5) * 1.5 * texel;
        sum += textureSampleCompareLevel(shadow_map, nearer, uv, seen.z);
    }
    let is_mapped = all(abs(seen.xy) < vec2f(0.99));
    return mix(1.0, sum / 4.0, scene.sun.w * f32(is_mapped));
}

@fragment
fn light(point: Point) -> @location(0) vec4f {
    let normal = normalize(point.normal);
    let to_camera = scene.camera_pose[3].xyz - point.position;
    let grid = abs(fract(point.position.xz + 0.5) - 0.5) / max(fwidth(point.position.xz), vec2f(1e-4));

    var color = point.color;
    var gloss = 0.6;
    if point.material == MAPPED {
        color = textureSampleLevel(map, bilinear, point.uv, 0.0).rgb;
    } else if point.material == FLOOR {
        color *= 1.0 + 0.45 * saturate(1.0 - min(grid.x, grid.y));
        gloss = 0.0;
    } else if point.material == FRAMED {
        let edge = abs(point.uv - 0.5);
        let slats = 0.5 + 0.22 * smoothstep(0.0, 0.1, abs(fract(point.uv.x * 5.0) - 0.5));
        color *= mix(slats, 1.0, smoothstep(0.375, 0.39, max(edge.x, edge.y)));
        gloss = 0.1;
    }

    let sun = vec3f(1.7, 1.55, 1.35) * saturate(dot(normal, scene.sun.xyz)) * sunlit(point.position, normal);
    let sky = mix(vec3f(0.08, 0.08, 0.12), vec3f(0.2, 0.24, 0.38), normal.y * 0.5 + 0.5);
    let to_lamp = scene.lamp.xyz - point.position;
    let lamp = vec3f(7.0, 2.8, 0.6) * scene.lamp.w * saturate(dot(normal, normalize(to_lamp))) / (0.4 + dot(to_lamp, to_lamp));
    let glint = gloss * pow(saturate(dot(normal, normalize(normalize(to_camera) + scene.sun.xyz))), 60.0);
    var lit = color * (sun + sky + lamp) + glint * sun;
    if point.material == GLOWING {
        lit += point.color * 7.0 * scene.lamp.w;
    }

    let haze = smoothstep(3.5, 15.0, length(point.position.xz));
    return vec4f(mix(lit, scene.sky.rgb, haze), max(dot(to_camera, scene.camera_pose[2].xyz), 0.5));
}
