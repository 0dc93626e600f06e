//! A UI inside a host that has its own device and input.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use tilepane::prelude::*;
use tilepane::wgpu::{self, TextureFormat as Format, TextureUsages as Usages};
use tilepane::{Embedded, InputEvent, KeyPress};

use crate::support::{DOWN, ShowEmpty, UP, block};

const SIDE: u32 = 64;

fn to(x: f32, y: f32) -> InputEvent {
    InputEvent::PointerMoved(vec2(x, y))
}

fn key(key: Key) -> InputEvent {
    InputEvent::Key(KeyPress::new(key))
}

/// A 200 by 150 panel with a button, a slider and a field, each 40 high.
fn panel() -> Embedded<(i32, f32, String)> {
    let mut ui = Embedded::new((0, 0.0, String::new()), |(count, level, text), ui| {
        block("Panel", 200, 150, Color::GRAY).show(ui, |ui| {
            *count += i32::from(button("Add").size(200, 40).tooltip("One more").show(ui).clicked());
            slider(level, 0.0..=1.0).name("Level").size(200, 40).show(ui);
            text_input(text).name("Text").size(200, 40).show(ui)
        });
    });
    ui.resize(800, 600, 2);
    ui.set_time(ms(0));
    ui
}

#[test]
fn clicks_between_frames_count_and_the_host_is_told() {
    let mut ui = panel();
    let events = [to(100.0, 20.0), DOWN, UP, DOWN, UP, to(100.0, 60.0), DOWN, UP];
    assert_eq!(events.map(|event| ui.input(event)), [true; 8]);
    assert!(ui.state().0 == 2 && ui.state().1 > 0.3);
    assert!(ui.wants_pointer() && ui.wants_keyboard());
    assert!(ui.input(key(Key::Right)) && !ui.input(key(Key::F(5))));
    assert_eq!(ui.warnings(), [] as [String; 0]);
}

#[test]
fn a_press_belongs_to_what_it_starts_on() {
    let (mut ui, wheel) = (panel(), InputEvent::Wheel(vec2(0.0, 9.0)));
    let from_panel = [to(100.0, 140.0), wheel.clone(), DOWN, to(300.0, 200.0), UP];
    assert_eq!(from_panel.map(|event| ui.input(event)), [true; 5]);
    assert!(!ui.wants_pointer());
    assert_eq!([wheel, DOWN, to(100.0, 100.0)].map(|event| ui.input(event)), [false; 3]);
    assert!(!ui.wants_pointer() && !ui.wants_keyboard() && ui.cursor() == Cursor::default());
    assert!(!ui.input(UP));
    assert!(ui.wants_pointer() && ui.cursor() == Cursor::Text);
    assert!(ui.input(DOWN) && ui.input(UP) && ui.input(InputEvent::Commit("é".into())));
    assert_eq!(ui.state().2, "é");
    assert!(ui.input_method_area().is_some_and(|caret| caret.min.y >= 80.0 && caret.max.y <= 120.0));
    assert!(!ui.input(key(Key::Tab)) && !ui.wants_keyboard(), "Tab leaves after the last stop");
}

#[test]
fn it_says_when_it_changed_and_when_it_next_will() {
    let mut ui = panel();
    assert!(ui.update() && !ui.update());
    assert_eq!(ui.next_update(), None);
    ui.input(to(100.0, 20.0));
    ui.update();
    ui.set_time(ms(400));
    ui.update();
    assert_eq!(ui.next_update(), Some(ms(100)), "the tooltip is due");
    ui.take_stats();
    ui.set_time(ms(500));
    ui.update();
    ui.set_time(ms(1000));
    ui.update();
    assert!((1..40_000).contains(&ui.take_stats().damaged_pixels));
}

#[test]
fn a_wake_reaches_the_host() {
    let wakes = Arc::new(AtomicUsize::new(0));
    let counter = wakes.clone();
    let mut ui = Embedded::new(None, |waker, ui| *waker = Some(ui.waker()))
        .on_wake(move || _ = counter.fetch_add(1, Ordering::Relaxed));
    ui.resize(10, 10, 1);
    ui.update();
    ui.state().as_ref().unwrap().wake();
    assert_eq!((wakes.load(Ordering::Relaxed), ui.next_update()), (1, Some(ms(0))));
}

#[test]
fn what_needs_a_window_is_refused_aloud() {
    let mut ui = Embedded::new(true, |open, ui| {
        ui.set_window_title("Mine");
        *open = *open && !window("Second").show(ui, |_| ()).dismissed();
    });
    ui.resize(100, 100, f32::NAN);
    ui.update();
    assert!(!ui.state());
    let [window, title] = ui.warnings() else { panic!("{:?}", ui.warnings()) };
    assert!(window.contains("cannot open a window") && title.contains("title"));
}

fn device() -> (wgpu::Device, wgpu::Queue) {
    static ADAPTER: LazyLock<wgpu::Adapter> = LazyLock::new(|| {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle().with_env());
        pollster::block_on(instance.request_adapter(&Default::default())).unwrap()
    });
    pollster::block_on(ADAPTER.request_device(&Default::default())).unwrap()
}

fn texture(device: &wgpu::Device, format: Format, usage: Usages) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// Stripes of 16 rows: opaque, half black, half white, and nothing.
fn stripes() -> Embedded<()> {
    let mut ui = Embedded::new((), |_, ui| {
        for color in [Color::hex(0x2060c0), Color::rgba(0, 0, 0, 128), Color::rgba(255, 255, 255, 128)] {
            block("Stripe", 64, 16, color).empty(ui);
        }
    });
    ui.resize(SIDE, SIDE, 1);
    ui
}

/// The stripes' sRGB values over a scene of sRGB 128. `usage` is what the target allows besides drawing.
fn drawn(
    ui: &mut Embedded<()>,
    (device, queue): &(wgpu::Device, wgpu::Queue),
    format: Format,
    usage: Usages,
) -> [[u8; 3]; 4] {
    let is_light = format.has_srgb_suffix() || format == Format::Rgba16Float;
    let target = texture(device, format, Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | usage);
    let (view, mut encoder) =
        (target.create_view(&Default::default()), device.create_command_encoder(&Default::default()));
    let grey = if is_light { 0.21586 } else { 128.0 / 255.0 };
    let load = wgpu::LoadOp::Clear(wgpu::Color { r: grey, g: grey, b: grey, a: 1.0 });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    });
    ui.update();
    ui.draw(&mut encoder, &target).unwrap();

    let bytes_format = if is_light { Format::Rgba8UnormSrgb } else { Format::Rgba8Unorm };
    let bytes = texture(device, bytes_format, Usages::RENDER_ATTACHMENT | Usages::COPY_SRC);
    wgpu::util::TextureBlitter::new(device, bytes_format).copy(
        device,
        &mut encoder,
        &view,
        &bytes.create_view(&Default::default()),
    );
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (SIDE * SIDE * 4).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIDE * 4), ..Default::default() };
    encoder.copy_texture_to_buffer(
        bytes.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        bytes.size(),
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let mapped = buffer.get_mapped_range(..).unwrap();
    [8, 24, 40, 56].map(|y| [0, 1, 2].map(|channel| mapped[y * SIDE as usize * 4 + channel]))
}

const OVER_GREY: [[u8; 3]; 4] = [[0x20, 0x60, 0xc0], [64; 3], [192; 3], [128; 3]];

#[track_caller]
fn assert_stripes(found: [[u8; 3]; 4], tolerances: [u8; 4]) {
    for ((found, expected), tolerance) in found.into_iter().zip(OVER_GREY).zip(tolerances) {
        assert!(
            found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance),
            "{found:?} is not {expected:?}"
        );
    }
}

#[test]
fn it_blends_alike_over_the_hosts_scene_in_every_usual_format() {
    let (mut ui, gpu) = (stripes(), device());
    ui.set_device(&gpu.0, &gpu.1);
    for format in [Format::Rgba8Unorm, Format::Bgra8Unorm, Format::Rgb10a2Unorm] {
        assert_stripes(drawn(&mut ui, &gpu, format, Usages::empty()), [1; 4]);
    }
    for format in [Format::Rgba8UnormSrgb, Format::Bgra8UnormSrgb, Format::Rgba16Float] {
        assert_stripes(drawn(&mut ui, &gpu, format, Usages::COPY_SRC), [1; 4]);
        assert_stripes(drawn(&mut ui, &gpu, format, Usages::empty()), [1, 6, 28, 1]);
    }
}

#[test]
fn the_host_hears_of_a_loss_and_hands_over_a_new_device() {
    let (mut ui, old, losses) = (stripes(), device(), Arc::new(AtomicUsize::new(0)));
    let counter = losses.clone();
    old.0.set_device_lost_callback(move |_, _| _ = counter.fetch_add(1, Ordering::Relaxed));
    ui.set_device(&old.0, &old.1);
    ui.update();
    old.0.destroy();
    _ = old.0.poll(wgpu::PollType::wait_indefinitely());
    assert_eq!(losses.load(Ordering::Relaxed), 1);
    ui.resize(SIDE, SIDE + 1, 1);
    ui.update();

    let new = device();
    ui.set_device(&new.0, &new.1);
    assert!(ui.update());
    assert_stripes(drawn(&mut ui, &new, Format::Bgra8Unorm, Usages::empty()), [1; 4]);
}

#[test]
fn a_viewport_draws_with_each_device_that_the_host_hands_over() {
    let mut ui = Embedded::new(Vec::new(), |devices, ui| {
        viewport(()).grow(1).show(
            ui,
            |device, _| devices.push(device.clone()),
            |(), frame| _ = frame.pass(Color::RED),
        );
    });
    ui.resize(SIDE, SIDE, 1);
    for (count, (device, queue)) in (1..).zip([device(), device()]) {
        ui.set_device(&device, &queue);
        ui.update();
        assert!(ui.state().len() == count && ui.state().last() == Some(&device));
        assert_eq!(ui.image().unwrap().premultiplied_bytes()[..4], Color::RED.to_array());
        assert!(!ui.update() && ui.next_update().is_none());
    }
}

#[test]
fn an_effect_runs_on_each_device_that_the_host_hands_over() {
    let swap = wgsl("fn fragment(uv: vec2f) -> vec4f { return sample(uv).bgra; }");
    let mut ui = Embedded::new((), move |_, ui| {
        block("Box", 64, 16, Color::hex(0x2060c0)).effect(swap.clone()).empty(ui);
    });
    ui.resize(SIDE, SIDE, 1);
    for gpu in [device(), device()] {
        ui.set_device(&gpu.0, &gpu.1);
        let [top, below, ..] = drawn(&mut ui, &gpu, Format::Rgba8Unorm, Usages::empty());
        assert_eq!([top, below], [[0xc0, 0x60, 0x20], [128; 3]]);
    }
}

#[test]
fn a_target_that_cannot_be_drawn_on_is_an_error() {
    let (mut ui, (device, queue)) = (stripes(), device());
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut error = |ui: &mut Embedded<()>, format, usage| {
        ui.draw(&mut encoder, &texture(&device, format, usage)).unwrap_err().to_string()
    };
    assert!(error(&mut ui, Format::Rgba8Unorm, Usages::RENDER_ATTACHMENT).contains("set_device"));
    ui.set_device(&device, &queue);
    assert!(error(&mut ui, Format::Rgba8Unorm, Usages::COPY_DST).contains("RENDER_ATTACHMENT"));
    assert!(error(&mut ui, Format::Depth32Float, Usages::RENDER_ATTACHMENT).contains("Depth32Float"));
}

#[test]
fn a_ui_has_the_outer_clipboard_while_it_is_nested_and_its_own_after() {
    struct Own;
    impl tilepane::Clipboard for Own {
        fn text(&mut self) -> Option<String> {
            Some("own".into())
        }

        fn set_text(&mut self, _: &str) {}
    }
    let inner = Embedded::new(None, |pasted, ui| *pasted = ui.clipboard().text()).clipboard(Own);
    let mut app = tilepane::testing::Harness::new(inner, |inner, ui| {
        ui.clipboard().set_text("outer");
        tilepane::nested(inner).size(50, 50).show(ui);
    });
    assert_eq!(app.state().state().as_deref(), Some("outer"));
    let inner = app.state_mut();
    inner.state_mut().take();
    inner.update();
    assert_eq!(inner.state().as_deref(), Some("own"));
}
