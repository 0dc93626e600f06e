//! Shows what takes the room in a folder: `cargo run --release --example disk_usage DIR`.

mod app;

use std::path::PathBuf;

use clap::Parser;

use app::DiskUsage;

/// Shows what takes the room in a folder. It follows no links, and stays on one file system.
#[derive(Parser)]
#[command(name = "disk_usage")]
struct Arguments {
    /// The folder to measure
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

fn main() -> tilepane::Result<()> {
    let usage = DiskUsage::new(Arguments::parse().folder);
    tilepane::App::new("Disk usage").size(1000, 640).min_size(560, 320).run(usage, DiskUsage::view)
}
