//! Shows failed snapshots, and accepts or rejects them: `cargo install tilepane --features review`.

mod app;
mod commands;
mod unused;
mod wording;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{Choice, Status};
use workspace::{Verdict, Workspace};

const EXIT_CODES: &str = "Exit codes: 0 done or nothing found, 1 failures or unused baselines were found, \
                          2 an error, 3 which baselines are unused cannot be known";

/// Reviews the failed snapshots of the package or workspace that it is run in. With no command, it opens a window.
#[derive(Parser)]
#[command(name = "tilepane-review", version, after_help = EXIT_CODES)]
struct Arguments {
    /// A snapshot folder to review instead, such as one from a CI run. May be repeated
    #[arg(long, global = true, value_name = "DIR")]
    folder: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Lists the failed snapshots, grouped by cause
    List {
        /// Prints only their names, one a line
        #[arg(long)]
        names: bool,
    },
    /// Makes new pictures and texts the baselines
    Accept(Choice),
    /// Deletes new pictures and texts, and keeps the baselines
    Reject(Choice),
    /// Runs all the tests, and lists the baselines that none of them used
    Unused {
        /// Deletes the baselines that it lists
        #[arg(long)]
        remove: bool,
        #[command(flatten)]
        options: unused::Options,
    },
}

fn open_window(workspace: Workspace) -> Result<Status, String> {
    let window =
        tilepane::App::new("Snapshot review").id("tilepane-review").size(1280, 800).min_size(860, 540);
    let ended = window.run(app::Review::new(workspace), app::Review::view);
    ended.map_err(|error| format!("{error}\n`tilepane-review list` needs no window"))?;
    Ok(Status::Done)
}

fn run(Arguments { folder, command }: Arguments) -> Result<Status, String> {
    let workspace = match &folder[..] {
        [] => Workspace::around(&std::env::current_dir().map_err(|error| error.to_string())?)?,
        folders => Workspace::of_folders(folders)?,
    };
    match command {
        None => open_window(workspace),
        Some(Command::List { names }) => commands::list(&workspace, names),
        Some(Command::Accept(choice)) => commands::decide(&workspace, &choice, Verdict::Accept),
        Some(Command::Reject(choice)) => commands::decide(&workspace, &choice, Verdict::Reject),
        Some(Command::Unused { remove, options }) => commands::unused(&workspace, &options, remove),
    }
}

fn main() -> ExitCode {
    let status = run(Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        Status::Error
    });
    ExitCode::from(status as u8)
}
