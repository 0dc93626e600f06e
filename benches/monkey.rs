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
use std::time::{Duration, Instant};

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use tilepane::Backend;

use app::PAGES;
use monkey::Script;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// In a shorter run the caches are still filling, so its memory is shown but not judged.
const FEWEST_JUDGED_EVENTS: usize = 500_000;
const FEWEST_JUDGED_ROUNDS: usize = 32;
/// How far the mean live heap may rise from the second quarter of the rounds to the last, in bytes.
const MOST_GROWTH: usize = 4 << 20;
const LONGEST_SHRINKING: Duration = Duration::from_secs(600);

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

/// Prints the figures of each round, and returns the live heap after each but the last.
fn work(script: &Script, events: usize) -> Result<Vec<usize>, String> {
    let (started, mut heaps) = (Instant::now(), Vec::new());
    let tally = script.run(events, |events| {
        let heap = live_bytes();
        println!("{events} events after {:.0?}, with {} KiB of live heap", started.elapsed(), heap / 1024);
        heaps.push(heap);
    })?;
    println!("{tally:?} after {:.0?}", started.elapsed());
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
        shrink_for: if arguments.shrink { LONGEST_SHRINKING } else { Duration::ZERO },
    };
    let events = arguments.events.unwrap_or(script.events_per_round());
    match work(&script, events) {
        Ok(_) if arguments.shrink => {
            println!("No fault. Memory is not judged while the events are kept");
            return ExitCode::SUCCESS;
        }
        Ok(heaps) if events < FEWEST_JUDGED_EVENTS || heaps.len() + 1 < FEWEST_JUDGED_ROUNDS => {
            println!("No fault. The run was too short to judge its memory");
            return ExitCode::SUCCESS;
        }
        Ok(heaps) if is_flat(&heaps) => {
            println!("No fault, and memory is flat");
            return ExitCode::SUCCESS;
        }
        Ok(_) => println!("Memory grows"),
        Err(report) => println!("{report}"),
    }
    ExitCode::FAILURE
}
