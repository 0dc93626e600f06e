//! The user's WGSL over live widgets. Every expected colour is worked out here, not copied from a picture.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Embedded, nested};

use crate::support::{
    BACKENDS, ShowEmpty, assert_calm, assert_near, block, largest_difference, pixel, window,
};

const RED: Color = Color::RED;
const BLUE: Color = Color::BLUE;

const UV: &str = "fn fragment(uv: vec2f) -> vec4f { return vec4f(uv, 0.0, 1.0); }";
const SWAP: &str = "fn fragment(uv: vec2f) -> vec4f { return sample(uv).bgra; }";
const FLIP: &str = "fn fragment(uv: vec2f) -> vec4f { return sample(vec2f(1.0 - uv.x, uv.y)); }";
const SHIFT: &str = "var<uniform> by: vec2f;
    fn fragment(uv: vec2f) -> vec4f { return sample(uv - by / frame.size); }";
const GREY: &str = "var<uniform> level: f32;
    fn fragment(uv: vec2f) -> vec4f { return vec4f(vec3f(level), 1.0); }";

/// A box of 100 by 100 at 50, 50, whose left half is red and whose right half is blue.
fn halves<S>(
    state: S,
    backend: Backend,
    style: impl Fn(&S, Element) -> Element + 'static,
) -> Harness<'static, S> {
    let view = move |state: &mut S, ui: &mut Ui| {
        style(state, row().name("box").size(100, 100).margin(50)).show(ui, |ui| {
            block("left", 50, 100, RED).empty(ui);
            block("right", 50, 100, BLUE).empty(ui)
        });
    };
    window(state, view).backend(backend)
}

fn shaded(backend: Backend, effect: Effect) -> Harness<'static, ()> {
    halves((), backend, move |_, element| element.effect(effect.clone()))
}

fn color(red: f32, green: f32, blue: f32) -> Color {
    let [r, g, b] = [red, green, blue].map(|share| (share * 255.0).round() as u8);
    Color::rgba(r, g, b, 255)
}

#[test]
fn uv_follows_the_box_through_scale_scrolling_and_rotation() {
    for backend in BACKENDS {
        let mut app = window((), |_, ui| {
            scroll()
                .size(300, 200)
                .show(ui, |ui| column().size(80, 400).shrink(0).margin(20).effect(wgsl(UV)).empty(ui));
        })
        .scale(1.25)
        .backend(backend);
        assert_near(pixel(&mut app, 49, 124), color(24.5 / 100.0, 99.5 / 500.0, 0.0));
        app.move_pointer(50, 50);
        app.scroll_by(0, 120);
        assert_near(pixel(&mut app, 49, 124), color(24.5 / 100.0, 249.5 / 500.0, 0.0));
        assert_eq!([pixel(&mut app, 24, 124), pixel(&mut app, 49, 250)], [Color::WHITE; 2]);
        assert_calm(&mut app);

        let mut app = halves((), backend, |_, element| element.rotate(90).effect(wgsl(UV)));
        assert_near(pixel(&mut app, 139, 69), color(0.195, 0.105, 0.0));
    }
}

#[test]
fn effects_chain_in_order_with_each_other_and_with_filters() {
    for backend in BACKENDS {
        let grey = || wgsl(GREY).uniform("level", 0.2);
        let mut app = halves((), backend, move |_, e| e.effect(grey()).filter([Filter::invert(1)]));
        assert_near(pixel(&mut app, 60, 60), color(0.8, 0.8, 0.8));
        let mut app = halves((), backend, move |_, e| e.filter([Filter::invert(1)]).effect(grey()));
        assert_near(pixel(&mut app, 60, 60), color(0.2, 0.2, 0.2));
        let shift = || wgsl(SHIFT).uniform("by", vec2(10.0, 0.0)).reach(10);
        let mut app = halves((), backend, move |_, e| e.effect(shift()).effect(wgsl(FLIP).reads_anywhere()));
        assert_eq!([89, 90, 139, 140].map(|x| pixel(&mut app, x, 60)), [BLUE, RED, RED, Color::WHITE]);
    }
}

#[test]
fn a_backdrop_effect_reads_what_is_behind_its_box() {
    for backend in BACKENDS {
        let mut app = window(RED, |behind, ui| {
            block("behind", 100, 100, *behind).empty(ui);
            column().absolute().left(20).top(20).size(40, 40).backdrop_effect(wgsl(SWAP)).empty(ui);
        })
        .backend(backend);
        assert_eq!([19, 20, 59, 60].map(|x| pixel(&mut app, x, 30)), [RED, BLUE, BLUE, RED]);
        *app.state_mut() = BLUE;
        assert_eq!(pixel(&mut app, 30, 30), RED);
        assert_calm(&mut app);
    }
}

#[test]
fn damage_grows_by_the_reach_and_no_shader_can_read_further() {
    let bend = "fn vertex(uv: vec2f, mvp: mat4x4f) -> vec4f {
        return mvp * vec4f(uv * frame.size, 30.0 * sin(uv.x * 6.0), 1.0);
    }";
    let shift = |by: f32| wgsl(SHIFT).uniform("by", Vec2::splat(by)).reach(5);
    let cases =
        [(shift(4.5), 20), (shift(60.0), 20), (wgsl(FLIP).reads_anywhere(), 100), (wgsl(bend).reach(5), 110)];
    for (backend, (effect, side)) in BACKENDS.into_iter().flat_map(|b| cases.clone().map(|case| (b, case))) {
        let mut app = window(RED, move |dot, ui| {
            let panel = block("panel", 100, 100, Color::BLACK).margin(51).padding(30);
            panel.effect(effect.clone()).show(ui, |ui| block("dot", 10, 10, *dot).empty(ui));
        })
        .backend(backend);
        app.advance(ms(16));
        *app.state_mut() = BLUE;
        assert_eq!(app.stats().damaged_pixels, side * side);
        assert_calm(&mut app);
        assert!(app.is_asleep());
    }
}

#[test]
fn uniforms_ease_on_hover_without_a_run_or_a_raster() {
    for backend in BACKENDS {
        let mut app = halves((), backend, |_, element| {
            let eased = element.transition(ms(100)).easing(Easing::Linear);
            eased
                .effect(wgsl(GREY).uniform("level", 0.2))
                .hover(|s| s.effect(wgsl(GREY).uniform("level", 0.6)))
        });
        app.move_pointer(60, 60);
        app.advance(ms(50));
        let stats = app.stats();
        assert_eq!((stats.view_runs, stats.nodes_painted, stats.tiles_rastered), (0, 0, 0));
        assert_near(pixel(&mut app, 60, 60), color(0.4, 0.4, 0.4));
        app.advance(ms(50));
        assert_near(pixel(&mut app, 60, 60), color(0.6, 0.6, 0.6));
        assert!(app.is_asleep());
    }
}

#[test]
fn time_and_the_pointer_reach_only_an_effect_that_reads_them() {
    let source =
        "fn fragment(uv: vec2f) -> vec4f { return vec4f(frame.pointer * frame.hovered, frame.time, 1.0); }";
    for backend in BACKENDS {
        let mut app = halves(true, backend, |&on, e| e.effect(wgsl(source).reads_time(on).reads_pointer(on)));
        app.advance(ms(400));
        assert_eq!((app.stats().view_runs, app.stats().tiles_rastered, app.is_asleep()), (0, 0, false));
        app.move_pointer(70, 130);
        assert_eq!(app.stats().view_runs, 0);
        assert_near(pixel(&mut app, 60, 60), color(0.2, 0.8, 0.4));
        assert_calm(&mut app);
        app.move_pointer(5, 5);
        assert_near(pixel(&mut app, 60, 60), color(0.0, 0.0, 0.4));

        *app.state_mut() = false;
        app.advance(ms(400));
        app.move_pointer(80, 80);
        assert_eq!((app.stats().damaged_pixels, app.is_asleep()), (0, true));
        assert_near(pixel(&mut app, 60, 60), color(0.0, 0.0, 0.4));
    }
}

#[test]
fn an_effect_that_reads_the_time_sleeps_out_of_view_and_keeps_time() {
    let source = "fn fragment(uv: vec2f) -> vec4f { return vec4f(0.0, 0.0, frame.time, 1.0); }";
    for (backend, is_behind) in BACKENDS.into_iter().flat_map(|backend| [(backend, false), (backend, true)]) {
        let mut app = window((), move |_, ui| {
            let clock = wgsl(source).reads_time(true).reach(4).reads_anywhere();
            scroll().size(200, 100).show(ui, |ui| {
                let face = column().size(50, 50).shrink(0);
                if is_behind { face.backdrop_effect(clock) } else { face.effect(clock) }.empty(ui);
                block("rest", 50, 2000, RED).empty(ui)
            });
        })
        .backend(backend);
        app.move_pointer(100, 50);
        for distance in [70, 1500] {
            assert!(!app.is_asleep());
            app.scroll_by(0, distance);
            assert!(app.is_asleep(), "{distance} pixels away");
            app.advance(ms(200));
            app.scroll_by(0, -distance);
        }
        assert!(!app.is_asleep());
        assert_near(pixel(&mut app, 20, 20), color(0.0, 0.0, 0.4));
        assert_calm(&mut app);
    }
}

#[test]
fn a_large_export_is_shaded_as_one_picture() {
    let mut app = shaded(Backend::Cpu, wgsl(FLIP).reads_anywhere());
    for scale in [1, 30] {
        let picture = app.get("box").export(scale);
        let last = picture.size().x - 1;
        let corners = [(0, 0), (last, 0), (0, last), (last, last)];
        let found = corners.map(|(x, y)| picture.pixels().get_pixel(x, y).0);
        assert_eq!(found, [BLUE, RED, BLUE, RED].map(Color::to_array), "at {scale}");
    }
}

#[test]
fn effects_are_in_exports_and_in_nested_uis() {
    let swapped = |ui: &mut Ui| block("box", 40, 40, RED).effect(wgsl(SWAP)).empty(ui);
    let picture = export().scale(2).view(|ui| _ = swapped(ui)).unwrap();
    assert_eq!(
        (picture.size().to_array(), picture.pixels().get_pixel(79, 79).0),
        ([80, 80], BLUE.to_array())
    );

    let source = "fn fragment(uv: vec2f) -> vec4f { return vec4f(frame.pointer.x, 0.0, frame.time, 1.0); }";
    for backend in BACKENDS {
        let inner = Embedded::new(true, move |on, ui| {
            column().size(100, 100).effect(wgsl(source).reads_time(*on).reads_pointer(true)).empty(ui);
        });
        let mut app = window(inner, |inner, ui| {
            column().effect(wgsl(SWAP)).show(ui, |ui| nested(inner).name("Inner").size(100, 100).show(ui));
        })
        .backend(backend);
        app.advance(ms(400));
        app.move_pointer(80, 50);
        assert_near(pixel(&mut app, 20, 20), color(0.4, 0.0, 0.8));
        assert!(!app.is_asleep());
        *app.state_mut().state_mut() = false;
        app.advance(ms(100));
        assert_calm(&mut app);
        assert!(app.is_asleep());
    }
}

#[test]
fn textures_and_structs_are_bound_by_name_and_survive_a_lost_device() {
    let source = "var stripes: texture_2d<f32>;
        struct Mix { count: u32, tint: vec4f }
        var<uniform> blend: Mix;
        fn fragment(uv: vec2f) -> vec4f {
            return textureSample(stripes, clamped, uv) + blend.tint * f32(blend.count);
        }";
    let stripes = Image::from_fn(2, 1, |x, _| if x == 0 { BLUE } else { RED });
    let effect = wgsl(source).texture("stripes", &stripes).uniform("blend.count", 3);
    for backend in BACKENDS {
        let mut app = shaded(backend, effect.clone().uniform("blend.tint", Color::hex(0x002000)));
        assert_near(pixel(&mut app, 60, 60), Color::hex(0x0060ff));
        app.lose_device();
        assert_near(pixel(&mut app, 140, 60), Color::hex(0xff6000));
        assert_calm(&mut app);
    }
}

#[test]
fn a_vertex_function_is_seen_in_perspective() {
    let source = "var<uniform> z: f32;
        fn vertex(uv: vec2f, mvp: mat4x4f) -> vec4f { return mvp * vec4f(uv * frame.size, z, 1.0); }
        fn fragment(uv: vec2f) -> vec4f { return sample(uv) * f32(front_facing); }";
    for backend in BACKENDS {
        let plain = halves((), backend, |_, element| element).image();
        assert!(largest_difference(&shaded(backend, wgsl(source)).image(), &plain) <= 1);
        // Twice as far from the eye, it is half as large about its centre.
        let mut app = shaded(backend, wgsl(source).uniform("z", -1000));
        let row = [73, 76, 98, 101, 123, 126].map(|x| pixel(&mut app, x, 100));
        assert_eq!(row, [Color::WHITE, RED, RED, BLUE, BLUE, Color::WHITE]);
        assert_eq!([73, 76].map(|y| pixel(&mut app, 90, y)), [Color::WHITE, RED]);
    }
}

#[test]
fn invalid_wgsl_is_reported_once_with_its_place_and_the_subtree_is_plain() {
    let source = "fn fragment(uv: vec2f) -> vec4f {\n    /* é */ return smaple(uv);\n}";
    assert_eq!(wgsl(source).error().unwrap().position, Some((2, 20)));
    let mut app = halves(0, Backend::Cpu, |&n, element| element.radius(n).effect(wgsl(source)));
    assert_eq!(pixel(&mut app, 60, 60), RED);
    *app.state_mut() = 1;
    let [warning] = app.warnings() else { panic!("{:?}", app.warnings()) };
    assert!(warning.contains("shaders.rs") && warning.contains("line 2, column 20: "), "{warning}");
}

#[test]
fn each_mistake_says_what_is_wrong() {
    let with_uv = |line: &str| wgsl(&format!("{UV}\n{line}"));
    for (effect, expected) in [
        (wgsl(""), "needs a `fn fragment"),
        (
            wgsl("fn fragment(uv: vec2f) -> vec4f {\n  return vec4f();\n"),
            "line 2, column 18: the shader ends too soon",
        ),
        (wgsl("\nfn fragment() {}"), "line 2, column 1: this must be `fn fragment(uv: vec2f)"),
        (wgsl("fn fragment(uv: vec2f) -> vec4f {\n  return uv * 2.0;\n}"), "line 2, column 10"),
        (with_uv("fn f() -> f32 { return sqrt(vec2i(frame.size)).x; }"), "line 2, column "),
        (with_uv("fn f() { frame.time = 1.0; }"), "line 2, column "),
        (with_uv("var<uniform> m: mat2x2f;"), "line 2, column 1: `m` must be f32"),
        (with_uv("@group(1) @binding(0) var<uniform> m: f32;"), "no @group"),
        (with_uv("var noise: texture_2d<f32>;"), "`noise` was given no image"),
        (wgsl(GREY).uniform("levle", 1), "no uniform `levle`; it declares `level`"),
        (wgsl(GREY).uniform("level", RED), "declared as f32, but was given vec4f"),
        (wgsl(GREY).uniform("level", f32::NAN), "NaN"),
        (wgsl(GREY).reach(-1), "the reach is -1"),
        (wgsl(GREY).mesh(0, 9), "the mesh is 0 by 9"),
    ] {
        let error = effect.error().expect(expected).to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn editing_a_shader_does_not_grow_the_caches_without_end() {
    let mut app = halves(0, Backend::Gpu, |edit, element| element.effect(wgsl(&format!("{SWAP} // {edit}"))));
    let sizes: Vec<usize> = (1..=70)
        .map(|edit| {
            *app.state_mut() = edit;
            app.gpu_image_bytes()
        })
        .collect();
    assert!(sizes[69] < sizes[60], "{sizes:?}");
    assert_eq!(pixel(&mut app, 60, 60), BLUE);
}

#[test]
fn partial_damage_under_chains_and_transforms_equals_a_fresh_frame() {
    let bend = "fn vertex(uv: vec2f, mvp: mat4x4f) -> vec4f {
        return mvp * vec4f(uv * frame.size + 6.0 * sin(uv.yx * 7.0), 50.0 * uv.x, 1.0);
    }";
    let shift = wgsl(SHIFT).uniform("by", vec2(3.3, -7.7)).reach(6);
    let effects = [shift, wgsl(FLIP).reads_anywhere(), wgsl(bend).reach(9)];
    for (backend, case) in BACKENDS.into_iter().flat_map(|backend| (0..12).map(move |case| (backend, case))) {
        let [first, second] = [case % 3, case / 4].map(|index| effects[index].clone());
        let mut app = window(0, move |step: &mut i32, ui| {
            let dot = |at: i32| block("dot", 9, 9, RED).absolute().left(at * 37).top(at * 23);
            scroll().size(200, 150).show(ui, |ui| {
                let panel = block("panel", 150, 170, BLUE).relative().margin(11).rotate(case as i32 % 2 * 20);
                panel.effect(first.clone()).blur(1).effect(second.clone()).show(ui, |ui| dot(*step).empty(ui))
            });
            let pane = column().absolute().left(70).top(41).size(90, 70).rotate_y(case as i32 % 4 * 10);
            pane.backdrop_effect(second.clone()).backdrop_filter([Filter::blur(1)]).empty(ui);
        })
        .size(220, 170)
        .scale(1.25)
        .backend(backend);
        app.move_pointer(20, 20);
        for step in 1..4 {
            app.scroll_by(0, 7);
            *app.state_mut() = step;
            assert_calm(&mut app);
        }
    }
}
