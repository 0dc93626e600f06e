//! Background work.

use std::sync::mpsc::{RecvTimeoutError, channel};

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{panic_message, window};

/// Starts a task at each click, and collects results inside a memo.
fn collector<'a>(mut start: impl FnMut(&mut Ui) -> Task<i32> + 'a) -> Harness<'a, (Task<i32>, Vec<i32>)> {
    let mut app = window((Task::default(), Vec::new()), move |(task, results), ui| {
        label(format_args!("{} results", results.len())).show(ui);
        if button("Start").show(ui).clicked() {
            *task = start(ui);
        }
        memo(task.is_running()).show(ui, |ui| results.extend(task.finished(ui)));
    });
    app.get("Start").click();
    app
}

fn on_a_thread(future: impl Future<Output = ()> + Send + 'static) {
    std::thread::spawn(|| pollster::block_on(future));
}

#[test]
fn a_thread_or_a_future_wakes_the_view_with_its_result_once() {
    let starts: [fn(&mut Ui) -> Task<i32>; 2] =
        [|ui| Task::spawn(ui, |_| 7), |ui| Task::spawn_future(ui, on_a_thread, async { 7 })];
    for mut app in starts.map(collector) {
        app.wait_until(|(task, _)| !task.is_running());
        app.get("1 results");
        assert!(app.state().1 == [7] && app.is_asleep());
    }
}

#[test]
fn replacing_a_task_cancels_it_and_drops_its_result() {
    let (mut started, (sender, ended)) = (0, channel());
    let mut app = collector(|ui| {
        started += 1;
        let sender = sender.clone();
        Task::spawn(ui, move |job| {
            sender.send(()).unwrap();
            while started == 1 && !job.is_cancelled() {
                std::thread::yield_now();
            }
            sender.send(()).unwrap();
            started
        })
    });
    ended.recv().unwrap();
    app.get("Start").click();
    (0..3).for_each(|_| ended.recv_timeout(ms(10_000)).unwrap());
    app.wait_until(|(task, _)| !task.is_running());
    assert_eq!(app.state().1, [2]);
}

#[test]
fn cancelling_drops_a_future_that_waits() {
    let (sender, dropped) = channel::<()>();
    let mut sender = Some(sender);
    let mut app = collector(|ui| {
        let held = sender.take();
        Task::spawn_future(ui, on_a_thread, async move {
            let _held = held;
            std::future::pending().await
        })
    });
    app.state_mut().0.cancel();
    assert_eq!(dropped.recv_timeout(ms(10_000)), Err(RecvTimeoutError::Disconnected));
}

#[test]
fn a_future_that_its_executor_drops_ends_the_task_and_a_panic_reaches_the_view() {
    let mut app = collector(|ui| Task::spawn_future(ui, drop, async { 1 }));
    app.wait_until(|(task, _)| !task.is_running());
    assert!(app.state().1.is_empty());
    let failing = || collector(|ui| Task::spawn(ui, |_| panic!("no disk"))).wait_until(|_| false);
    assert_eq!(panic_message(failing), "no disk");
}

#[test]
fn a_test_waits_for_the_result_of_an_awaited_task_however_long_its_work_takes() {
    for pause in [0, 0, 0, 1, 30] {
        let app = collector(|ui| Task::spawn(ui, move |_| (std::thread::sleep(ms(pause)), 7).1).awaited(ui));
        assert_eq!(app.state().1, [7]);
    }
}

#[test]
fn a_test_does_not_wait_for_an_awaited_task_that_was_dropped() {
    let (_release, released) = channel::<()>();
    let mut released = Some(released);
    let app = collector(move |ui| {
        let released = released.take().unwrap();
        drop(Task::spawn(ui, move |_| released.recv()).awaited(ui));
        Task::default()
    });
    assert!(app.state().1.is_empty());
}
