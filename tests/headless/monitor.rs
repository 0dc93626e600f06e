//! The `monitor` example, on samples that the tests make.

#[path = "../../examples/monitor/app/mod.rs"]
mod app;

use std::time::{Duration, Instant};

use app::sampler::{Process, Sample};
use app::{Feed, Monitor};
use tilepane::jiff::Timestamp;
use tilepane::jiff::tz::TimeZone;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};

use crate::support::assert_fresh;

const NAMES: [&str; 8] = ["compiler", "browser", "editor", "shell", "database", "player", "mail", "backup"];

/// The loads put the processes in another order each second.
fn sample(second: u32) -> Sample {
    let wave = |period: u32| f64::from((second % period).abs_diff(period / 2)) / f64::from(period / 2);
    let process = |id: u32| {
        let name = format!("{}-{id}", NAMES[id as usize % NAMES.len()]);
        let rank = (id + 1) * (second + 7) % 401;
        Process {
            key: (1000 + id, 0),
            command: format!("/usr/bin/{name} --quiet"),
            name,
            user: if id.is_multiple_of(3) { "root" } else { "guest" }.into(),
            status: if rank < 4 { "Runnable" } else { "Sleeping" }.into(),
            load: 24.0 / rank as f32,
            memory: u64::from(id * 37 % 400 + 1) * 1_730_000,
        }
    };
    Sample {
        time: Timestamp::from_second(1_772_620_200 + i64::from(second)).unwrap(),
        load: (20.0 + 40.0 * wave(34) + 12.0 * wave(6)) as f32,
        memory: (5e9 + 2e9 * wave(90)) as u64,
        swap: 600_000_000,
        received: 2e5 + 2e6 * wave(22) * wave(8),
        sent: 1e5 + 3e5 * wave(14),
        processes: (0..400).map(process).collect(),
    }
}

fn open() -> Harness<'static, Monitor> {
    let mut monitor = Monitor::new(TimeZone::UTC);
    (0..80).for_each(|second| monitor.take(sample(second)));
    Harness::new(monitor, Monitor::view).size(1100, 680)
}

fn stream(app: &mut Harness<Monitor>, seconds: std::ops::Range<u32>) {
    for second in seconds {
        app.state_mut().take(sample(second));
        app.advance(ms(1000));
    }
}

fn busiest(second: u32) -> String {
    sample(second).processes.into_iter().max_by(|a, b| a.load.total_cmp(&b.load)).unwrap().name
}

fn cell(name: &str) -> tilepane::testing::Query {
    named(name).role(Role::Cell)
}

#[test]
fn the_chosen_process_is_plotted_and_found_again_as_the_order_changes() {
    let mut app = open();
    let (chosen, top) = (busiest(79), app.get(cell(&busiest(79))).rect());
    app.get(cell(&chosen)).click();
    stream(&mut app, 80..100);
    assert_eq!(app.get(cell(&busiest(99))).rect(), top, "the table scrolled by itself");
    app.move_pointer(0, 0);
    let themes = [("light", Theme::light()), ("dark", Theme::dark())];
    app.snapshot(Snapshot::new("monitor").themes(themes).scales([1.25]));
    assert_fresh(&mut app);

    app.get(format!("Show {chosen}").as_str()).click();
    app.advance(ms(1000));
    assert!(app.find(format!("Show {chosen}").as_str()).is_none());
    let (row, table) = (app.get(cell(&chosen)).rect(), app.get("Processes").rect());
    assert!((row.center().y - table.center().y).abs() < 30.0, "{row:?} in {table:?}");
}

#[test]
fn a_plot_that_is_moved_stays_with_the_others_until_it_is_sent_back() {
    let mut app = open();
    let times = |app: &mut Harness<Monitor>| {
        app.move_pointer(0, 0);
        let [load, memory] = ["Processor", "Memory"].map(|name| app.get(name).value());
        let x = |value: &str| value.split(", y").next().unwrap().to_owned();
        assert_eq!(x(&load), x(&memory));
        x(&load)
    };
    app.get("Memory").drag_by(60, 0);
    let moved = times(&mut app);
    stream(&mut app, 80..85);
    assert_eq!(times(&mut app), moved);

    app.get("Back to now").click();
    let now = times(&mut app);
    stream(&mut app, 85..90);
    assert!(now != moved && times(&mut app) != now);
}

#[test]
fn held_rows_are_filtered_and_copied_while_samples_arrive() {
    let mut app = open();
    app.get("Hold rows still").click();
    app.get("Filter by name, user, ID or command").click();
    app.type_text(" Editor-39");
    stream(&mut app, 80..82);
    assert!(app.find("1 of 400 processes").is_some());
    app.get(cell("editor-394")).click();
    app.press(Mods::COMMAND + Key::Char('c'));
    let line = "editor-394\t1394\tguest\tSleeping\t0.1%\t309670000\t/usr/bin/editor-394 --quiet";
    assert_eq!(app.clipboard().unwrap().trim_end(), line);
}

#[test]
fn the_settings_bring_back_the_columns_and_the_sort_also_from_a_file_that_has_only_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("monitor.json");
    let start = || open().memory(Monitor::memory().file(&path), folder.path());
    let mut app = start();
    app.get("Width of User").drag_by(40, 0);
    app.get("Resident").click();
    app.get("Sent").click();
    app.get("Memory").drag_by(60, 0);
    app.advance(ms(2000));

    let mut again = start();
    let largest = sample(0).processes.into_iter().max_by_key(|process| process.memory).unwrap().name;
    assert_eq!(again.get(cell(&largest)).rect(), app.get(cell(&largest)).rect());
    assert_eq!(again.get("Status").rect(), app.get("Status").rect());
    assert!(again.state().settings.network.is_hidden("Sent"));
    assert!(app.find("Back to now").is_some() && again.find("Back to now").is_none());

    let bare = serde_json::to_vec_pretty(&app.state().settings).unwrap();
    drop((app, again));
    std::fs::write(&path, bare).unwrap();
    assert!(start().state().settings.network.is_hidden("Sent"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "nothing is set aside");
}

#[test]
fn the_feed_lists_this_process() {
    let mut app = Harness::new((Feed::default(), Vec::new()), |(feed, samples), ui| {
        samples.extend(feed.samples(ui));
    });
    let start = Instant::now();
    while app.state().1.is_empty() {
        assert!(start.elapsed() < Duration::from_secs(30), "no sample came");
        std::thread::sleep(Duration::from_millis(20));
        app.advance(ms(20));
    }
    let sample = &app.state().1[0];
    let own = sample.processes.iter().find(|process| process.key.0 == std::process::id()).unwrap();
    assert!(own.memory > 0 && sample.memory > 0 && (0.0..=100.0).contains(&sample.load));
}

#[test]
fn an_audit_finds_nothing() {
    for theme in [Theme::light(), Theme::dark()] {
        assert_eq!(open().theme(theme).audit(), []);
    }
}
