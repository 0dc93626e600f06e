//! What a snapshot test costs: `cargo bench --bench snapshot`.

#[path = "../tests/headless/form.rs"]
mod form;

use tilepane::Key;

/// Making a 400 by 300 harness, drawing a form, and comparing it with its baseline on disk.
#[divan::bench(sample_count = 200)]
fn harness_and_snapshot() {
    form::sign_up().snapshot("form");
}

/// A short test that passes, with and without its trace.
#[divan::bench(args = [false, true], sample_count = 200)]
fn traced_test(is_traced: bool) {
    let mut app = form::sign_up().traced(is_traced);
    app.get("Email").click();
    app.type_text("ada@example.com");
    app.get("Send me the monthly newsletter").click();
    app.get("Continue").click();
}

/// The cheapest actions that change the picture, with and without a trace: a key, and the one that takes it back.
#[divan::bench(args = [false, true], sample_count = 200, sample_size = 20)]
fn traced_keys(bencher: divan::Bencher, is_traced: bool) {
    let mut app = form::sign_up().traced(is_traced);
    app.get("Email").click();
    bencher.bench_local(|| [Key::Char('a'), Key::Backspace].map(|key| app.press(key)));
}

/// Auditing a scroller of this many buttons, ten to a row. Nearly all are out of view.
#[divan::bench(args = [200, 2_000, 20_000], sample_count = 5)]
fn audit(bencher: divan::Bencher, buttons: usize) {
    use tilepane::prelude::*;
    let mut app = tilepane::testing::Harness::new((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            for first in (0..buttons).step_by(10) {
                row()
                    .shrink(0)
                    .show(ui, |ui| (first..first + 10).for_each(|index| _ = button(index).show(ui)));
            }
        });
    });
    assert_eq!(app.audit(), []);
    bencher.bench_local(|| app.audit());
}

fn main() {
    divan::main();
}
