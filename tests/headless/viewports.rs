//! Viewports and frame streams.

use std::cell::Cell;
use std::process::Command;
use std::time::Duration;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{LayerReason, ViewportFrame, wgpu};

use crate::support::{
    BACKENDS, ShowEmpty, assert_calm, assert_near, block, panic_message, pixel, reasons, window,
};

/// Fills the picture with columns of one device pixel, red and blue in turn.
fn stripes(frame: &mut ViewportFrame) {
    let color = |x: u32| if x.is_multiple_of(2) { Color::RED } else { Color::BLUE };
    let row: Vec<u8> = (0..frame.size.x).flat_map(|x| color(x).to_array()).collect();
    let (texture, bytes) = (frame.color.texture(), row.repeat(frame.size.y as usize));
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row.len() as u32), ..Default::default() };
    frame.queue.write_texture(texture.as_image_copy(), &bytes, layout, texture.size());
}

fn plain(color: Color, ui: &mut Ui) -> Response {
    let picture = viewport(color).name("Picture").size(100, 60).background(Color::BLACK);
    picture.show(ui, |_, _| (), |(), frame| _ = frame.pass_with_depth(color))
}

fn frame_of(color: Color) -> Vec<u8> {
    color.to_array().repeat(4)
}

#[test]
fn it_is_drawn_only_when_asked_or_resized_and_rebuilt_after_a_loss() {
    for backend in BACKENDS {
        let (set_ups, draws) = (Cell::new(0), Cell::new(0));
        let mut app = window(Color::RED, |color, ui| {
            memo(*color).show(ui, |ui| {
                viewport(*color).height(100).show(
                    ui,
                    |_, _| set_ups.update(|count| count + 1),
                    |(), frame| {
                        draws.update(|count| count + 1);
                        frame.pass(*color);
                    },
                )
            });
            button("Other").show(ui);
        })
        .backend(backend);
        let counts = || (set_ups.get(), draws.get());
        assert_eq!((pixel(&mut app, 50, 50), counts()), (Color::RED, (1, 1)));
        assert!(reasons(&app).contains(&LayerReason::Viewport));
        app.get("Other").click();
        app.advance(ms(1000));
        assert!(counts() == (1, 1) && app.is_asleep());

        *app.state_mut() = Color::BLUE;
        assert_eq!((pixel(&mut app, 50, 50), counts()), (Color::BLUE, (1, 2)));
        assert_eq!((app.stats().nodes_laid_out, app.stats().damaged_pixels), (0, 400 * 100));
        app.resize(420, 300);
        assert_eq!((pixel(&mut app, 410, 50), counts()), (Color::BLUE, (1, 3)));
        app.lose_device();
        assert_eq!((pixel(&mut app, 50, 50), counts()), (Color::BLUE, (2, 4)));
        assert_calm(&mut app);
    }
}

#[test]
fn each_of_its_pixels_is_one_device_pixel_at_any_scale() {
    for (backend, scale) in
        BACKENDS.into_iter().flat_map(|backend| [1.0, 1.25, 1.5].map(|scale| (backend, scale)))
    {
        let mut app = window((), |(), ui| {
            viewport(()).margin_left(8).size(101, 30).show(ui, |_, _| (), |(), frame| stripes(frame));
        })
        .backend(backend)
        .scale(scale);
        let (image, [start, end]) = (app.image(), [8.0, 109.0].map(|x: f32| (x * scale).round() as u32));
        for x in start..end {
            let expected = if (x - start).is_multiple_of(2) { Color::RED } else { Color::BLUE };
            assert_eq!(image.get_pixel(x, 5).0, expected.to_array(), "{backend:?} at {scale}, column {x}");
        }
        assert_eq!(image.get_pixel(end, 5).0, [255; 4]);
    }
}

#[test]
fn it_is_clipped_moved_faded_and_covered_without_being_drawn_again() {
    for backend in BACKENDS {
        let draws = Cell::new(0);
        let mut app = window(10, |shift, ui| {
            column().size(100, 100).radius(30).clip().show(ui, |ui| {
                viewport(()).size(200, 200).shrink(0).translate(*shift, 0).opacity(0.5).show(
                    ui,
                    |_, _| (),
                    |(), frame| {
                        draws.update(|count| count + 1);
                        frame.pass(Color::BLACK);
                    },
                )
            });
            block("Over", 10, 10, Color::BLUE).absolute().left(60).top(60).empty(ui);
        })
        .backend(backend);
        assert_near(pixel(&mut app, 20, 50), Color::hex(0x808080));
        *app.state_mut() = 30;
        for (x, y, color) in
            [(20, 50, Color::WHITE), (98, 2, Color::WHITE), (110, 50, Color::WHITE), (65, 65, Color::BLUE)]
        {
            assert_eq!(pixel(&mut app, x, y), color);
        }
        assert_eq!((draws.get(), app.stats().tiles_rastered), (1, 0));
        assert_calm(&mut app);
    }
}

#[test]
fn an_invalid_pass_is_reported_and_the_app_goes_on() {
    for backend in BACKENDS {
        let mut app = window(true, |is_broken, ui| {
            viewport(*is_broken).size(100, 60).background(Color::BLACK).show(
                ui,
                |_, _| (),
                |(), frame| {
                    let mut pass = frame.pass(Color::RED);
                    if *is_broken {
                        pass.draw(0..3, 0..1);
                    }
                },
            );
            let nonsense =
                wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl("fn (".into()) };
            viewport(()).show(ui, |device, _| device.create_shader_module(nonsense), |_, _| unreachable!());
        })
        .backend(backend);
        assert_eq!(pixel(&mut app, 50, 30), Color::BLACK);
        let warnings = app.warnings();
        assert_eq!(warnings.len(), 2);
        assert!(warnings[0].contains("viewports.rs") && warnings[0].contains("pipeline"), "{warnings:?}");
        *app.state_mut() = false;
        assert_eq!(pixel(&mut app, 50, 30), Color::RED);
    }
}

#[test]
fn an_empty_one_is_not_drawn_and_an_endless_one_is_drawn_smaller() {
    let mut app = window((), |(), ui| {
        viewport(()).size(0, 10).show(ui, |_, _| unreachable!(), |(), _| ());
        viewport(()).size(1e6, 500).shrink(0).show(ui, |_, _| (), |(), frame| _ = frame.pass(Color::RED));
    });
    assert_eq!(pixel(&mut app, 50, 50), Color::RED);
    assert_calm(&mut app);
}

#[test]
fn it_is_exported_and_shown_in_a_second_window() {
    let exported = export().view(|ui| plain(Color::RED, ui)).unwrap();
    assert_eq!(exported.pixels().get_pixel(50, 30).0, Color::RED.to_array());
    for backend in BACKENDS {
        let mut app = window((), |(), ui| {
            tilepane::widgets::window("Second").show(ui, |ui| plain(Color::BLUE, ui));
        })
        .backend(backend);
        app.switch_to("Second");
        assert_eq!(pixel(&mut app, 50, 30), Color::BLUE);
        assert!(app.is_asleep());
    }
}

fn player(stream: &FrameStream) -> Harness<'_, ()> {
    window((), |(), ui| {
        label("Before").height(20).show(ui);
        video(stream).size(100, 100).show(ui);
        label("After").show(ui);
    })
}

#[test]
fn a_frame_that_comes_between_a_picture_and_its_fresh_twin_waits() {
    let stream = FrameStream::new();
    let mut app = player(&stream);
    let shown = app.image();
    stream.send(2, 2, frame_of(Color::RED)).unwrap();
    assert!(app.fresh_image() == shown);
    assert_eq!(pixel(&mut app, 50, 50), Color::RED);
}

#[test]
fn the_newest_frame_is_shown_with_no_view_run_and_no_other_raster() {
    for backend in BACKENDS {
        let stream = FrameStream::new();
        let mut app = player(&stream).backend(backend);
        assert_eq!(pixel(&mut app, 50, 50), Color::WHITE);
        for last in [Color::RED, Color::BLUE] {
            let sender = stream.clone();
            let send = move || [Color::BLACK, last].map(|color| sender.send(2, 2, frame_of(color)).unwrap());
            std::thread::spawn(send).join().unwrap();
            app.advance(Duration::ZERO);
            let stats = app.stats();
            assert_eq!((stats.view_runs, stats.nodes_laid_out, stats.tiles_rastered), (0, 0, 1));
            assert_eq!((stats.damaged_pixels, pixel(&mut app, 50, 50)), (100 * 100, last));
        }
        let error = stream.send(2, 2, vec![0; 15]).unwrap_err().to_string();
        assert_eq!(error, "a 2x2 image needs 4 bytes for each pixel, but 15 bytes were given");
        app.lose_device();
        assert!(pixel(&mut app, 50, 50) == Color::BLUE && app.is_asleep());

        stream.send(0, 0, Vec::new()).unwrap();
        assert_eq!(pixel(&mut app, 50, 50), Color::WHITE);
        assert_calm(&mut app);
        assert!(stream.is_watched());
        drop(app);
        assert!(!stream.is_watched());
    }
}

/// Runs the calling test in a process with these variables, and returns its standard error.
#[track_caller]
fn run_again(environment: &[(&str, &str)]) -> String {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]);
    let child = command.env_remove("TILEPANE_BACKEND").envs(environment.iter().copied()).output().unwrap();
    let [printed, said] = [&child.stdout, &child.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    // A child that matched no test would succeed too.
    assert!(child.status.success() && printed.contains(" 1 passed"), "{printed}{said}");
    said.into_owned()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux lets variables hide the graphics drivers")]
fn with_no_adapter_pictures_fail_with_the_reason_and_streams_work() {
    const MARK: &str = "TILEPANE_TEST_WITHOUT_DRIVERS";
    if std::env::var_os(MARK).is_none() {
        let said = run_again(&[
            ("VK_ICD_FILENAMES", "none"),
            ("__EGL_VENDOR_LIBRARY_FILENAMES", "none"),
            ("WGPU_BACKEND", "vulkan,gl"),
            (MARK, "1"),
        ]);
        assert_eq!(
            said.matches("tilepane: effects and viewports are left out: no graphics adapter").count(),
            1
        );
        return;
    }
    let stream = FrameStream::new();
    stream.send(2, 2, frame_of(Color::RED)).unwrap();
    assert_eq!(pixel(&mut player(&stream), 50, 50), Color::RED);

    let mut app = window(0, |clicks, ui| {
        plain(Color::RED, ui);
        *clicks += i32::from(button("Count").show(ui).clicked());
    });
    app.get("Count").click();
    app.advance(ms(1000));
    assert!(*app.state() == 1 && app.is_asleep());
    assert!(panic_message(|| _ = app.image()).contains("no graphics adapter was found"));
    let failure = export().view(|ui| plain(Color::RED, ui)).unwrap_err();
    assert!(failure.to_string().contains("no graphics adapter was found"));

    let inner = tilepane::Embedded::new((), |(), ui| _ = plain(Color::RED, ui));
    let mut outer = window(inner, |inner, ui| _ = tilepane::nested(inner).size(200, 200).show(ui));
    assert!(panic_message(|| _ = outer.image()).contains("no graphics adapter was found"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Mesa's OpenGL")]
fn a_device_on_opengl_outlives_one_that_was_opened_after_it() {
    if std::env::var("WGPU_BACKEND").as_deref() != Ok("gl") {
        run_again(&[("WGPU_BACKEND", "gl")]);
        return;
    }
    let open = || window(Color::RED, |color, ui| _ = plain(*color, ui)).backend(Backend::Gpu);
    let mut first = open();
    assert_eq!(pixel(&mut first, 5, 5), Color::RED);
    assert_eq!(pixel(&mut open(), 5, 5), Color::RED);
    *first.state_mut() = Color::BLUE;
    assert_eq!(pixel(&mut first, 5, 5), Color::BLUE);
}
