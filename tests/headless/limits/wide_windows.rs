//! Windows that are larger than any texture.

use tilepane::prelude::*;
use tilepane::{Embedded, InputEvent, wgpu};

use super::cap::Cap;
use crate::support::{DOWN, ShowEmpty, UP, assert_calm, block, pixel, window};

/// With room for a driver, which effects need on either back end.
const CAP: Cap = Cap { mebibytes: 512, seconds: 10 };
/// The least that a device may allow, as in WebGL 2.
const SMALLEST_LIMIT: u32 = 2048;

/// A button, and under it bars as wide as the window that each need a texture of another kind.
fn view(clicks: &mut u32, ui: &mut Ui) {
    *clicks += u32::from(button("Wide").size(100, 30).show(ui).clicked());
    let bar = || column().height(10).shrink(0).background(Color::BLUE);
    bar().empty(ui);
    bar().filter([Filter::saturate(1.001)]).empty(ui);
    bar().backdrop_filter([Filter::blur(4)]).empty(ui);
    bar().blend(Blend::Multiply).empty(ui);
    bar().mask(Gradient::linear(0, [(0, Color::BLACK), (1, Color::BLACK)])).empty(ui);
    bar().blur(0.5).empty(ui);
    bar().effect(wgsl("fn fragment(uv: vec2f) -> vec4f { return sample(uv); }")).empty(ui);
    canvas()
        .height(10)
        .shrink(0)
        .show(ui, |painter| painter.fill(shape::circle(Vec2::ZERO, 1e5), Color::BLUE));
    block("Last", 9, 9, Color::RED).empty(ui);
}

#[track_caller]
fn assert_bars_reach(x: u32, mut pixel: impl FnMut(u32, u32) -> Color) {
    let bars: Vec<Color> = (0..8).map(|bar| pixel(x, 35 + 10 * bar)).collect();
    assert_eq!(bars, [Color::BLUE; 8], "at {x}");
}

#[test]
fn a_window_wider_than_any_texture_keeps_running() {
    CAP.on_each_backend(|backend| {
        let mut app = window(0, view).backend(backend);
        let before = app.image();
        for width in [8193, 70_000] {
            app.resize(width, 120);
            app.get("Wide").click();
            let image = app.image();
            assert!((width.min(8192)..=width).contains(&image.width()));
            for x in [50, image.width() - 5] {
                assert_bars_reach(x, |x, y| pixel(&mut app, x, y));
            }
            assert_calm(&mut app);
        }
        app.resize(400, 300);
        app.click_at(300, 250);
        assert!(*app.state() == 2 && app.image() == before);
    });
}

#[test]
fn a_device_that_allows_2048_pixels_draws_that_much_of_a_larger_window() {
    CAP.run(|| {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle().with_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        assert_eq!(required_limits.max_texture_dimension_2d, SMALLEST_LIMIT);
        // The device's own handler makes any validation error a panic.
        let request =
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
        let (device, queue) = pollster::block_on(request).unwrap();

        let mut ui = Embedded::new(0, view).theme(tilepane::Theme::light());
        ui.set_device(&device, &queue);
        for (width, height) in [(2560, 960), (960, 2560), (400, 300)] {
            ui.resize(width, height, 1);
            ui.input(InputEvent::PointerMoved(vec2(50.0, 15.0)));
            ui.input(DOWN);
            ui.input(UP);
            assert!(ui.update());
            let image = ui.image().unwrap();
            let size = image.size();
            assert_eq!(size.to_array(), [width, height].map(|side| side.min(SMALLEST_LIMIT)));
            let pixels = image.premultiplied_bytes().as_chunks().0;
            for x in [50, size.x - 5] {
                assert_bars_reach(x, |x, y| {
                    let [r, g, b, a] = pixels[(y * size.x + x) as usize];
                    Color::rgba(r, g, b, a)
                });
            }
        }
        assert!(*ui.state() == 3 && ui.warnings().is_empty());
    });
}
