//! Canvases, plots and pictures.

use tilepane::prelude::*;
use tilepane::shape::{self, circle, polyline};
use tilepane::testing::Harness;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    canvas_moving 1000, canvas_one_moves 5000, canvas_path 1000, canvas_scribble 1000, canvas_texts 500,
    graph_pan 200, graph_zoom 200, graph_drag 200, plot_stream 2000, plot_noise 2000, thumbs_first 1000,
    photo_resize 2,
    plot_pan 100000, thumbs_scroll 1000, video_frame 2,
}

fn drawn<'v>(mut draw: impl FnMut(usize, &mut Painter) + 'v) -> Harness<'v, usize> {
    framed(move |frame, ui| canvas().grow(1).show(ui, |painter| draw(frame, painter)))
}

/// Discs, which all move.
fn canvas_moving(n: usize) -> Cost {
    time(
        drawn(|frame, painter| {
            (0..n).for_each(|i| painter.fill(circle(spot(i) + (frame % 50) as f32 * 0.7, 6), hue(i)))
        }),
        next_frame,
    )
}

/// Discs, of which one moves.
fn canvas_one_moves(n: usize) -> Cost {
    let draw = |frame: usize, painter: &mut Painter| {
        (0..n).for_each(|i| {
            painter.fill(circle(spot(i) + if i == 9 { (frame % 50) as f32 } else { 0.0 }, 6), hue(i))
        })
    };
    time(drawn(draw), next_frame)
}

/// Points of a moving wave.
fn canvas_path(n: usize) -> Cost {
    let point = move |i: usize, frame: usize| {
        let x = i as f32 * 1600.0 / n as f32;
        vec2(x, 450.0 + 300.0 * ((x + frame as f32 * 5.0) / 40.0).sin())
    };
    time(
        drawn(|frame, painter| painter.stroke(polyline((0..n).map(|i| point(i, frame))), 2, Color::RED)),
        next_frame,
    )
}

/// Points of a pen's stroke, which gains one.
fn canvas_scribble(n: usize) -> Cost {
    let point =
        |i: usize| vec2(800.0 + 700.0 * (i as f32 / 97.0).sin(), 450.0 + 400.0 * (i as f32 / 61.0).cos());
    time(
        drawn(|frame, painter| painter.stroke(polyline((0..n + frame).map(point)), 3, Color::RED)),
        next_frame,
    )
}

/// Texts, which all move.
fn canvas_texts(n: usize) -> Cost {
    time(
        drawn(|frame, painter| {
            (0..n).for_each(|i| _ = shape::text(i, spot(i) + (frame % 50) as f32).show(painter))
        }),
        next_frame,
    )
}

/// Cards with wires between them. The first is moved by `shift`.
fn graph(ui: &mut Ui, n: usize, shift: usize) {
    let across = (n as f32).sqrt() as usize;
    let place = |i: usize| {
        vec2((i % across * 200 + if i == 0 { shift } else { 0 }) as f32, (i / across * 120) as f32)
    };
    column().relative().size(across * 200, (n / across + 1) * 120).show(ui, |ui| {
        canvas().absolute().inset(0).show(ui, |painter| {
            for i in 1..n {
                let (from, to) = (place(i - 1) + vec2(140.0, 30.0), place(i) + vec2(0.0, 50.0));
                painter.stroke(shape::smooth([from, from.midpoint(to) + 12.0, to]), 2, Color::GRAY);
            }
        });
        for i in 0..n {
            let card =
                column().absolute().left(place(i).x).top(place(i).y).size(140, 80).padding(8).radius(8);
            card.background(Color::WHITE)
                .border(1, Color::GRAY)
                .shadow(0, 2, 8, Color::BLACK.with_alpha(0.2))
                .show(ui, |ui| {
                    label(format_args!("Node {i}")).show(ui);
                    button("Run").show(ui);
                });
        }
    });
}

fn graph_in_memo(n: usize) -> Harness<'static, Camera> {
    app(Camera::default(), move |camera, ui| {
        _ = pan_zoom().camera(camera).grow(1).show(ui, |ui| memo(()).show(ui, |ui| graph(ui, n, 0)))
    })
}

/// Nodes.
fn graph_pan(n: usize) -> Cost {
    time(graph_in_memo(n), |app, i| app.state_mut().set_offset(vec2(-13.0, -7.0) * (i % 60) as f32))
}

/// Nodes.
fn graph_zoom(n: usize) -> Cost {
    time(graph_in_memo(n), |app, i| *app.state_mut() = Camera::new(Vec2::ZERO, 0.8 - (i % 20) as f32 * 0.01))
}

/// Nodes, of which one is dragged.
fn graph_drag(n: usize) -> Cost {
    time(framed(|frame, ui| pan_zoom().grow(1).show(ui, |ui| graph(ui, n, frame % 50))), next_frame)
}

/// Points in each of three smooth lines, which move on by one.
fn plot_stream(n: usize) -> Cost {
    let wave = |frame: usize, k: f64| {
        (frame..frame + n).map(move |x| (x as f64, (x as f64 * k * 20.0 / n as f64).sin()))
    };
    time(
        framed(|frame, ui| {
            plot()
                .line("a", wave(frame, 1.0))
                .line("b", wave(frame, 1.7))
                .line("c", wave(frame, 0.4))
                .grow(1)
                .show(ui)
        }),
        next_frame,
    )
}

/// Points of one noisy line, as of a microphone, which moves on by one.
fn plot_noise(n: usize) -> Cost {
    time(
        framed(|frame, ui| {
            plot()
                .line("a", (frame..frame + n).map(|x| (x as f64, (noise(x) % 1000) as f64)))
                .grow(1)
                .show(ui)
        }),
        next_frame,
    )
}

fn picture(width: u32, height: u32, seed: usize) -> Image {
    Image::from_fn(width, height, |x, y| Color::rgb(x as u8, y as u8, seed as u8))
}

fn thumbnails(n: usize) -> Harness<'static, usize> {
    let pictures: Vec<_> = (0..n).map(|i| picture(96, 96, i)).collect();
    still(move |ui| tiles(ui, n, |ui, i| image(&pictures[i]).size(80, 80).radius(6).show(ui)))
}

/// Pictures.
fn thumbs_first(n: usize) -> Cost {
    time_first(thumbnails(n))
}

fn megapixels(n: usize, seed: usize) -> Image {
    let unit = (n as f64 * 1e6 / 144.0).sqrt();
    picture((unit * 16.0) as u32, (unit * 9.0) as u32, seed)
}

/// Megapixels of a photo that fills the window.
fn photo_resize(n: usize) -> Cost {
    let photo = megapixels(n, 0);
    time(still(|ui| image(&photo).size(percent(100), percent(100)).fit(ImageFit::Cover).show(ui)), narrow)
}

/// Points of a jagged line, which is dragged.
fn plot_pan(n: usize) -> Cost {
    let data =
        PlotData::new((0..n).map(|x| (x as f64 * 20.0 / n as f64).sin() + (noise(x) % 100) as f64 / 500.0));
    let mut app = still(|ui| plot().line("a", &data).grow(1).show(ui));
    app.move_pointer(800, 400);
    app.pointer_down();
    time(app, |app, i| app.move_pointer(790 - i % 40 * 5, 400))
}

/// Pictures.
fn thumbs_scroll(n: usize) -> Cost {
    time(thumbnails(n), far_wheel)
}

/// Megapixels of a video that fills the window.
fn video_frame(n: usize) -> Cost {
    let (frames, stream) = ([0, 1, 2].map(|seed| megapixels(n, seed)), FrameStream::new());
    let app = still(|ui| video(&stream).size(percent(100), percent(100)).fit(ImageFit::Cover).show(ui));
    time(app, |app, i| _ = (stream.send_image(frames[i % 3].clone()), tick(app, i)))
}
