//! The monkey of the headless tests, for as long as it is asked to work: `cargo bench --bench monkey`.

#[path = "../examples/gallery/app/mod.rs"]
mod app;
#[path = "../tests/headless/monkey/mod.rs"]
mod monkey;

/// Where the monkey finds the gallery in the headless tests.
mod gallery {
    pub(crate) use crate::app;
}

use std::alloc::System;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Instant;

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use tilepane::Backend;

use app::PAGES;
use monkey::{Fault, Monkey, Script};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// In a shorter run the caches are still filling, so its memory is shown but not judged.
const FEWEST_JUDGED_EVENTS: usize = 500_000;
const FEWEST_JUDGED_ROUNDS: usize = 32;
/// How far the mean live heap may rise from the second quarter of the rounds to the last, in bytes.
const MOST_GROWTH: usize = 4 << 20;

/// Works the gallery's pages with random input, and fails on a panic, a warning, a stale pixel or growing memory.
#[derive(Parser)]
struct Arguments {
    /// The pages that one window shows in turn, round after round [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',',
        value_parser = PossibleValuesParser::new(PAGES.iter().map(|page| page.name)))]
    pages: Vec<String>,
    /// The events that a page gets in each round
    #[arg(long, value_name = "EVENTS", default_value = "2000")]
    stay: NonZeroUsize,
    /// The events in all [default: one round]
    #[arg(long)]
    events: Option<usize>,
    /// What decides the events
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The events between two comparisons with a fresh frame
    #[arg(long, value_name = "EVENTS", default_value = "10")]
    compare_every: NonZeroUsize,
    /// What draws the frames
    #[arg(long, default_value = "cpu")]
    backend: BackendName,
    /// Keep the inspector open, and work that too
    #[arg(long)]
    inspector: bool,
    /// After a fault, look for the few events that cause it
    #[arg(long)]
    shrink: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum BackendName {
    Cpu,
    Gpu,
}

fn live_bytes() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated.saturating_sub(stats.bytes_deallocated)
}

/// Prints the figures of each round, and returns the live heap after each whole one.
fn work(script: Script, events: usize) -> Result<Vec<usize>, Fault> {
    let (started, round, mut heaps) = (Instant::now(), script.events_per_round(), Vec::new());
    let mut monkey = Monkey::new(script);
    while monkey.tally.events < events {
        monkey.work(round.min(events - monkey.tally.events))?;
        let heap = live_bytes();
        println!("{:?} after {:.0?}, with {} KiB of live heap", monkey.tally, started.elapsed(), heap / 1024);
        heaps.push(heap);
    }
    heaps.truncate(events / round);
    Ok(heaps)
}

/// Caches fill and are trimmed, so single readings swing. The first quarter is warm-up.
fn is_flat(heaps: &[usize]) -> bool {
    let quarter = heaps.len() / 4;
    let [warm, last] = [quarter, heaps.len() - quarter]
        .map(|start| heaps[start..][..quarter].iter().sum::<usize>() / quarter);
    println!("The mean live heap went from {} KiB after warm-up to {} KiB", warm / 1024, last / 1024);
    last <= warm + MOST_GROWTH
}

fn print_cause(fault: &Fault) {
    // Most of the trials panic.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| ()));
    match fault.history() {
        Some(events) => fault.script.shrink(events).iter().for_each(|event| println!("  {event:?}")),
        None => println!("  It did not happen again."),
    }
    std::panic::set_hook(hook);
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let named = arguments.pages.iter().filter_map(|name| PAGES.iter().position(|page| page.name == name));
    let script = Script {
        pages: if arguments.pages.is_empty() { (0..PAGES.len()).collect() } else { named.collect() },
        stay: arguments.stay.get(),
        seed: arguments.seed,
        backend: if arguments.backend == BackendName::Gpu { Backend::Gpu } else { Backend::Cpu },
        compare_every: arguments.compare_every.get(),
        inspects: arguments.inspector,
    };
    let events = arguments.events.unwrap_or(script.events_per_round());
    match work(script, events) {
        Ok(heaps) if events < FEWEST_JUDGED_EVENTS || heaps.len() < FEWEST_JUDGED_ROUNDS => {
            println!("No fault. The run was too short to judge its memory");
            return ExitCode::SUCCESS;
        }
        Ok(heaps) if is_flat(&heaps) => {
            println!("No fault, and memory is flat");
            return ExitCode::SUCCESS;
        }
        Ok(_) => println!("Memory grows"),
        Err(fault) => {
            println!("{fault}");
            if arguments.shrink {
                print_cause(&fault);
            }
        }
    }
    ExitCode::FAILURE
}
