//! Browses the history of a Git repository: `cargo run --release --example history DIR`.

mod app;

use std::path::PathBuf;

use clap::Parser;

use app::History;

/// Browses the history of a Git repository. It needs `git`, and changes nothing.
#[derive(Parser)]
#[command(name = "history")]
struct Arguments {
    /// A folder in the repository
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

fn main() -> tilepane::Result<()> {
    let history = History::new(Arguments::parse().folder);
    tilepane::App::new("History").size(1280, 800).min_size(720, 420).run(history, History::view)
}
