//! The two back ends against each other, and the loss of a device.

use tilepane::prelude::*;
use tilepane::shape::circle;
use tilepane::testing::Harness;

use crate::support::{BACKENDS, assert_fresh, pixels_beyond, window};

/// Each blend may round either way, a few lie on top of each other, and a filter can amplify that.
const ROUNDING: u8 = 4;
/// On the edge of a path the gpu back end takes 16 samples, where the cpu one finds the exact area.
const PATH_EDGE: u8 = 40;
/// The pixels in each thousand that may be such an edge.
const EDGES_PER_THOUSAND: usize = 5;
/// Where an outline crosses itself within a pixel, the cpu back end adds up areas that overlap.
const CROSSINGS: usize = 8;

#[track_caller]
pub(crate) fn assert_backends_agree<'view, S>(what: &str, open: impl Fn() -> Harness<'view, S>) {
    let [cpu, gpu] = BACKENDS.map(|backend| open().backend(backend));
    let has_paths = cpu.dump().lines().any(|line| line.trim_start().starts_with("Canvas"));
    let [cpu, gpu] = [cpu, gpu].map(|mut app| app.image());
    let [edges, crossings] = [ROUNDING, PATH_EDGE].map(|tolerance| pixels_beyond(tolerance, &cpu, &gpu));
    let (most_edges, most_crossings) =
        if has_paths { (EDGES_PER_THOUSAND * cpu.pixels().len() / 1000, CROSSINGS) } else { (0, 0) };
    assert!(
        edges <= most_edges && crossings <= most_crossings,
        "{what}: {edges} pixels differ beyond rounding, and {crossings} by more than an edge"
    );
}

#[test]
fn a_lost_device_is_rebuilt_with_the_same_picture_and_state() {
    let picture = Image::from_fn(8, 8, |x, _| Color::rgb(30 * x as u8, 0, 0));
    let mut app = window(String::new(), |text, ui| {
        text_input(text).name("Field").show(ui);
        image(&picture).width(40).show(ui);
        canvas()
            .height(40)
            .opacity(0.5)
            .show(ui, |painter| painter.fill(circle(vec2(20.0, 20.0), 15), Color::BLUE));
    })
    .backend(Backend::Gpu);
    app.get("Field").click();
    app.type_text("Before");
    let before = app.image();
    for _ in 0..2 {
        app.lose_device();
        let stats = app.stats();
        assert_eq!(
            (stats.view_runs, stats.nodes_laid_out, stats.nodes_painted, stats.damaged_pixels),
            (0, 0, 0, 400 * 300)
        );
        assert!(app.image() == before);
    }
    app.type_text(" and after");
    assert_eq!(app.state(), "Before and after");
    assert_fresh(&mut app);
}

#[test]
fn a_running_app_can_pass_from_the_gpu_to_the_cpu() {
    let open = |backend| {
        let mut app = crate::form::sign_up().backend(backend);
        app.get("Storage").drag_by(50, 0);
        app
    };
    assert!(open(Backend::Gpu).backend(Backend::Cpu).image() == open(Backend::Cpu).image());
}
