// Filters, masks and blend modes. This follows quad.wgsl in one module. `rect` holds the corner and the
// size of the source, and `x_radii` each kind's settings.

fn luminosity(color: vec3f) -> f32 {
    return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn least(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn greatest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// The colour at another luminosity, made paler if it would otherwise leave the range.
fn with_luminosity(color: vec3f, wanted: f32) -> vec3f {
    let away = color - luminosity(color);
    return wanted + away * min(1.0, min(wanted / max(-least(away), 1e-6), (1.0 - wanted) / max(greatest(away), 1e-6)));
}

fn with_saturation_of(color: vec3f, other: vec3f) -> vec3f {
    return (color - least(color)) * (greatest(other) - least(other)) / max(greatest(color) - least(color), 1e-6);
}

fn hard_light(back: vec3f, front: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - back) * (1.0 - front), 2.0 * back * front, front <= vec3f(0.5));
}

// The modes are in the order of `Blend`.
fn mixed(mode: i32, back: vec3f, front: vec3f) -> vec3f {
    switch mode {
        case 1: { return back * front; }
        case 2: { return back + front - back * front; }
        case 3: { return hard_light(front, back); }
        case 4: { return min(back, front); }
        case 5: { return max(back, front); }
        case 6: { return back / max(1.0 - front, vec3f(1e-6)); }
        case 7: { return 1.0 - (1.0 - back) / max(front, vec3f(1e-6)); }
        case 8: { return hard_light(back, front); }
        case 9: {
            let lifted = select(sqrt(back), ((16.0 * back - 12.0) * back + 4.0) * back, back <= vec3f(0.25));
            return back + (2.0 * front - 1.0) * select(lifted - back, back * (1.0 - back), front <= vec3f(0.5));
        }
        case 10: { return abs(back - front); }
        case 11: { return back + front - 2.0 * back * front; }
        case 12: { return with_luminosity(with_saturation_of(front, back), luminosity(back)); }
        case 13: { return with_luminosity(with_saturation_of(back, front), luminosity(back)); }
        case 14: { return with_luminosity(front, luminosity(back)); }
        case 15: { return with_luminosity(back, luminosity(front)); }
        default: { return front; }
    }
}

fn straight(color: vec4f) -> vec3f {
    return saturate(color.rgb / max(color.a, 1e-6));
}

// Where the cell around `at` starts and ends along one axis, as in `Cells::around`.
fn cell_around(at: i32, anchor: i32, size: i32, edges: vec2i) -> vec2i {
    // The remainder of a negative number differs between graphics APIs.
    let start = anchor + size * i32(floor((f32(at - anchor) + 0.5) / f32(size)));
    let starts = select(vec2i(start), edges, edges <= vec2i(at));
    let ends = select(vec2i(start + size), edges, edges > vec2i(at));
    return vec2i(max(start, max(starts.x, starts.y)), min(start + size, min(ends.x, ends.y)));
}

@fragment
fn effect(quad: Quad) -> @location(0) vec4f {
    let p = pixel_center(quad);
    let kind = quad.indices.x;
    let at = vec2i(floor(p - quad.rect.xy));
    let size = vec2i(quad.rect.zw);
    let settings = vec4i(quad.x_radii);
    var color = texel_within(at, size);
    if kind == BLUR {
        color *= entry(quad.indices.w).x;
        for (var step = 1; step <= settings.z; step++) {
            let both = texel_within(at + settings.xy * step, size) + texel_within(at - settings.xy * step, size);
            color += both * entry(quad.indices.w + u32(step)).x;
        }
    } else if kind == REDUCED {
        color = vec4f(0.0);
        for (var y = 0; y < settings.w; y++) {
            for (var x = 0; x < settings.z; x++) {
                color += texel_within(settings.xy + at * settings.zw + vec2i(x, y), size);
            }
        }
        color /= f32(settings.z * settings.w);
    } else if kind == ENLARGED {
        // A cell's side is a power of two, so a texel beyond the last has exactly no weight.
        color = tile_at((p - quad.x_radii.xy) / quad.x_radii.zw, vec2f(0.0));
    } else if kind == MOSAIC {
        let along = dot(at, settings.xy);
        let cell = cell_around(along, settings.z, settings.w, vec2i(quad.inner.xy));
        color = vec4f(0.0);
        for (var step = cell.x; step < cell.y; step++) {
            color += texel_within(at + settings.xy * (step - along), size);
        }
        color /= f32(cell.y - cell.x);
    } else if kind == BRIGHT {
        color *= saturate((greatest(straight(color)) - quad.x_radii.x) / (1.0 - quad.x_radii.x));
    } else if kind == GLOW {
        color = saturate(color + textureLoad(second, at, 0) * quad.x_radii.x);
    } else if kind == RECOLOR {
        let recolored = quad.inner.xyz * color.r + quad.inner_x_radii.xyz * color.g + quad.inner_y_radii.xyz * color.b;
        color = vec4f(clamp(recolored + quad.x_radii.x * color.a, vec3f(0.0), vec3f(color.a)), color.a);
    } else if kind == SILHOUETTE {
        color = quad.color * texel_within(at - settings.xy, size).a;
    } else if kind == MIRRORED {
        let period = quad.x_radii.zw * 2.0;
        let local = p - quad.x_radii.xy;
        let folded = local - floor(local / period) * period;
        color = texel_within(vec2i(floor(quad.x_radii.xy + min(folded, period - folded) - quad.rect.xy)), size);
    } else {
        if settings.z != 0 {
            let below = textureLoad(second, vec2i(p - quad.x_radii.xy), 0);
            let front = straight(color);
            color = premultiply(vec4f(mix(front, saturate(mixed(settings.z, straight(below), front)), below.a), color.a));
        }
        if settings.w != 0 {
            let local = project(quad.inner, quad.inner_x_radii, quad.inner_y_radii, p);
            let bounds = vec4f(0.0, 0.0, entry(quad.indices.w + 1u).zw);
            color *= ramp_color(quad.indices.w, local).a * coverage(local, bounds, vec4f(0.0), vec4f(0.0));
        }
    }
    return color * quad.origin_and_amount.z * clip_coverage(p, quad.indices.yz);
}
