//! What a snapshot test costs: `cargo bench --bench snapshot`.

#[path = "../tests/headless/form.rs"]
mod form;

/// Making a 400 by 300 harness, drawing a form, and comparing it with its baseline on disk.
#[divan::bench(sample_count = 200)]
fn harness_and_snapshot() {
    form::sign_up().snapshot("form");
}

fn main() {
    divan::main();
}
