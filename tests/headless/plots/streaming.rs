//! Data that grows while it is shown.

use std::collections::VecDeque;

use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::ranges;
use crate::support::{assert_calm, largest_difference, window};

fn following() -> Harness<'static, (PlotData, PlotState)> {
    window((PlotData::new(0..=100), PlotState::new()), |(data, state), ui| {
        plot().line("Up", &*data).follow(10).state(state).grow(1).show(ui);
    })
}

#[test]
fn a_plot_follows_its_data_until_it_is_dragged_and_again_after_a_reset() {
    let mut app = following();
    assert_eq!(ranges(&mut app), [90.0, 100.0, 89.5, 100.5]);
    app.state_mut().0.extend(101..=105);
    assert_eq!(ranges(&mut app), [95.0, 105.0, 94.5, 105.5]);

    app.get("Plot").drag_by(150, 0);
    let held = ranges(&mut app);
    app.state_mut().0.push(106);
    app.state_mut().0.keep_last(50);
    assert!(ranges(&mut app) == held && held[1] < 102.0 && !app.state().1.is_following());

    app.press(Key::Home);
    app.press(Key::Char('-'));
    app.state_mut().0.push(107);
    assert_eq!(app.state().1.x_range(), Some(92.0..107.0), "the keys zoom without letting go");
    app.state_mut().1.follow(4.0);
    app.state_mut().0.extend([f64::NAN; 2]);
    assert_eq!(app.state().1.x_range(), Some(105.0..109.0), "time goes on in a gap");
    assert_calm(&mut app);
}

#[test]
fn the_tooltip_under_a_still_pointer_reads_the_data_that_passes() {
    let mut app = following();
    app.move_pointer(215, 40);
    assert_eq!(app.get("Plot").value(), "95, Up: 95");
    app.state_mut().0.push(101);
    assert_eq!(app.get("Plot").value(), "96, Up: 96");
    app.state_mut().0.clear();
    assert_eq!(app.state().1.crosshair(), None);
    assert_calm(&mut app);
}

#[test]
fn a_clone_keeps_its_points_when_the_original_changes() {
    let mut data = PlotData::new([(0, 1), (1, 2), (2, 3)]);
    let (clone, revision) = (data.clone(), data.revision());
    data.drop_before(1.5);
    data.push((3, 4));
    assert!(data != clone && data.revision() != revision && clone.revision() == revision);
    assert_eq!(
        (clone.len(), Vec::from_iter(data.as_slice().iter().map(|point| point.y))),
        (3, vec![3.0, 4.0])
    );
}

fn sample(index: usize) -> (f64, f64) {
    (1.8e9 + index as f64 / 10.0, fastrand::Rng::with_seed(index as u64).f64())
}

#[test]
fn appended_data_and_a_queue_draw_the_same_at_a_cost_that_follows_the_pixels() {
    for is_stacked in [false, true] {
        let work = [3600, 36_000].map(|count| {
            let show = move |[a, b]: [Series; 2], ui: &mut Ui| {
                plot().series(a).series(b).when(is_stacked, |plot| plot.stacked()).grow(1).show(ui);
            };
            let mut appended = window(PlotData::new((0..count).map(sample)), move |data, ui| {
                show(["A", "B"].map(|name| Series::area(name, &*data)), ui);
            });
            let mut queued = window(VecDeque::from_iter((0..count).map(sample)), move |data, ui| {
                show(["A", "B"].map(|name| Series::area(name, &*data)), ui);
            });
            for point in (count..count + 3).map(sample) {
                assert_eq!(largest_difference(&appended.image(), &queued.image()), 0);
                let (data, queue) = (appended.state_mut(), queued.state_mut());
                data.push(point);
                data.keep_last(count);
                queue.pop_front();
                queue.push_back(point);
            }
            let stats = [appended.stats(), queued.stats()];
            for stats in stats {
                assert_eq!((stats.view_runs, stats.nodes_laid_out, stats.paths_tessellated), (1, 0, 0));
            }
            assert_calm(&mut queued);
            stats[0].bulk_items_drawn.max(stats[1].bulk_items_drawn)
        });
        assert!(work.iter().all(|items| (1..400 * 10).contains(items)), "{work:?}");
    }
}

#[test]
fn a_slice_that_is_edited_in_the_middle_is_drawn_anew() {
    let open = |points| window(points, |points: &mut Vec<_>, ui| _ = plot().line("A", &*points).show(ui));
    let mut app = open(Vec::from_iter((0..5000).map(sample)));
    let before = app.image();
    app.state_mut()[2500].1 = 3.0;
    assert!(app.image() != before && app.image() == open(app.state().clone()).image());
}

#[test]
fn linked_plots_that_stream_run_the_view_once_a_frame() {
    let mut app = window([0, 1].map(|_| PlotData::new((0..500).map(sample))), |all, ui| {
        linked_plots().show(ui, |ui| {
            all.iter().for_each(|data| _ = plot().area("A", data).follow(30).height(150).show(ui));
        });
    });
    for index in 500..503 {
        app.state();
        for data in app.state_mut() {
            data.push(sample(index));
            data.keep_last(500);
        }
        assert_eq!(app.stats().view_runs, 1);
    }
    assert_calm(&mut app);
}
