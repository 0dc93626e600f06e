//! Shows the machine's processes and load as they change: `cargo run --release --example monitor`.

mod app;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use tilepane::jiff::tz::TimeZone;

use app::{Feed, Monitor, Settings};

/// Shows the machine's processes and load as they change. It changes none of them.
#[derive(Parser)]
#[command(name = "monitor")]
struct Arguments {
    /// A file that keeps the columns, the sort and the plots' choices from one run to the next
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

fn run(path: Option<PathBuf>) -> Result<(), String> {
    let settings = path.as_deref().map_or(Ok(Settings::default()), Settings::load)?;
    let (mut monitor, mut feed) = (Monitor::new(settings, TimeZone::system()), Feed::default());
    let window = tilepane::App::new("Monitor").size(1180, 800).min_size(640, 480);
    let outcome = window.run(&mut monitor, move |monitor, ui| {
        feed.samples(ui).for_each(|sample| monitor.take(sample));
        monitor.view(ui);
    });
    path.map_or(Ok(()), |path| monitor.settings.save(&path))?;
    outcome.map_err(|error| error.to_string())
}

fn main() -> ExitCode {
    run(Arguments::parse().settings).map_or_else(
        |cause| {
            eprintln!("monitor: {cause}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
