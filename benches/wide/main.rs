//! Times ordinary operations at a usual size and at ten times it: `cargo bench --bench wide`. See README.md here.

mod code;
mod content;
mod crowds;
mod data;
mod drawing;
mod effects;
mod locales;
mod markdown;
mod measure;
mod motion;
mod options;
mod palette;
mod plots;
mod resources;
mod selecting;
mod steps;
mod structure;
mod text;
mod typography;
mod window;

use std::process::Command;
use std::time::{Duration, Instant};

use measure::{Case, Cost};
use options::OPTIONS;

const SUBJECTS: &[&[Case]] = &[
    window::CASES,
    structure::CASES,
    palette::CASES,
    locales::CASES,
    crowds::CASES,
    motion::CASES,
    data::CASES,
    text::CASES,
    typography::CASES,
    code::CASES,
    markdown::CASES,
    selecting::CASES,
    drawing::CASES,
    plots::CASES,
    effects::CASES,
    resources::CASES,
];
const LONGEST_RUN: Duration = Duration::from_secs(40);

/// Runs one size in a process of its own, so that no cache is shared and a hang ends.
fn run_apart(name: &str, size: usize) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut child = command.args(OPTIONS.flags()).arg(format!("{name}={size}")).spawn().unwrap();
    let start = Instant::now();
    let status = loop {
        match child.try_wait().unwrap() {
            Some(status) => break status,
            None if start.elapsed() > LONGEST_RUN => _ = child.kill(),
            None => std::thread::sleep(Duration::from_millis(5)),
        }
    };
    if !status.success() {
        println!("{name} {size} NaN # {status}");
    }
}

fn main() {
    for argument in &OPTIONS.cases {
        let (wanted, size) =
            argument.split_once('=').map_or((&**argument, None), |(name, size)| (name, size.parse().ok()));
        let chosen: Vec<_> =
            SUBJECTS.concat().into_iter().filter(|case| ["all", "list", case.0].contains(&wanted)).collect();
        assert!(!chosen.is_empty(), "there is no case `{wanted}`; try `list`");
        for (name, usual, case) in chosen {
            match size {
                _ if wanted == "list" => println!("{name}"),
                None => [usual, usual * 10].into_iter().for_each(|size| run_apart(name, size)),
                Some(size) => {
                    let Cost(figure, note) = case(size);
                    println!("{name} {size} {figure:.2} # {note}");
                }
            }
        }
    }
}
