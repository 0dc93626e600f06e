//! Shows the machine's processes and load as they change: `cargo run --release --example monitor`.

mod app;

use std::path::PathBuf;

use clap::Parser;
use tilepane::jiff::tz::TimeZone;

use app::{Feed, Monitor};

/// Shows the machine's processes and load as they change. It changes none of them.
#[derive(Parser)]
#[command(name = "monitor")]
struct Arguments {
    /// The file that keeps the columns, the plots' choices and the window's place, in place of the usual one
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

fn main() -> tilepane::Result<()> {
    let (memory, mut feed) = (Monitor::memory(), Feed::default());
    let memory = match Arguments::parse().settings {
        Some(path) => memory.file(path),
        None => memory,
    };
    let window = tilepane::App::new("Monitor").id("tilepane-monitor").size(1180, 800).min_size(640, 480);
    window.run_with_memory(memory, Monitor::new(TimeZone::system()), |monitor, ui| {
        feed.samples(ui).for_each(|sample| monitor.take(sample));
        monitor.view(ui);
    })
}
