//! What scrolling a table of 20 columns costs, and looking through the rows of a list: `cargo bench --bench table`.

use tilepane::prelude::*;
use tilepane::testing::Harness;

const ROWS: [usize; 2] = [1000, 1_000_000];

/// A table that fills an 800 by 600 window, under the pointer. With pins, two columns are at the start and one at the end.
fn numbers(rows: usize, has_pins: bool) -> Harness<'static, Selection> {
    let mut app = Harness::new(Selection::default(), move |selection, ui| {
        let column = |index| match index {
            0 | 1 if has_pins => Column::new(index).pinned(ColumnPin::Start),
            19 if has_pins => Column::new(index).pinned(ColumnPin::End),
            _ => Column::new(index),
        };
        table(rows, (0..20).map(column)).selection(selection).grow(1).show(ui, |ui, row| {
            let index = row.index();
            (0..20).for_each(|column| row.text(ui, (index * 7919 + column * 104_729) % 100_000));
        });
    });
    app.move_pointer(400, 300);
    app
}

/// From a turn of the wheel by 60 pixels to the composited frame. It goes down 800 rows and back.
#[divan::bench(consts = [false, true], args = ROWS, sample_count = 850, sample_size = 1)]
fn wheel<const PINNED: bool>(bencher: divan::Bencher, rows: usize) {
    let mut app = numbers(rows, PINNED);
    let mut turns = [60, -60].into_iter().flat_map(|turn| std::iter::repeat_n(turn, 425)).cycle();
    bencher.bench_local(|| turns.next().map(|turn| app.scroll_by(0, turn)));
}

/// The same sideways, to the last column and back.
#[divan::bench(consts = [false, true], args = ROWS, sample_count = 500, sample_size = 1)]
fn sideways<const PINNED: bool>(bencher: divan::Bencher, rows: usize) {
    let mut app = numbers(rows, PINNED);
    let mut turns = [60, -60].into_iter().flat_map(|turn| std::iter::repeat_n(turn, 25)).cycle();
    bencher.bench_local(|| turns.next().map(|turn| app.scroll_by(turn, 0)));
}

/// Copying all the rows.
#[divan::bench(args = [1000, 10_000], sample_count = 10, sample_size = 1)]
fn copy(bencher: divan::Bencher, rows: usize) {
    let mut app = numbers(rows, true);
    app.click_at(400, 300);
    app.press(Mods::COMMAND + Key::Char('a'));
    bencher.bench_local(|| app.press(Mods::COMMAND + Key::Char('c')));
}

/// Fitting a column with a double click on its edge, from its declared width.
#[divan::bench(args = ROWS, sample_count = 10, sample_size = 1)]
fn fit(bencher: divan::Bencher, rows: usize) {
    let table = || {
        let mut app = numbers(rows, true);
        app.get("Width of 2").hover();
        app
    };
    bencher.with_inputs(table).bench_local_refs(|app| app.get("Width of 2").double_click());
}

/// A jump from one end to the other, which builds and draws every row in view.
#[divan::bench(consts = [false, true], args = ROWS, sample_count = 100, sample_size = 1)]
fn jump<const PINNED: bool>(bencher: divan::Bencher, rows: usize) {
    let mut app = numbers(rows, PINNED);
    app.click_at(400, 300);
    let mut keys = [Key::End, Key::Home].into_iter().cycle();
    bencher.bench_local(|| keys.next().map(|key| app.press(key)));
}

/// A run of the view in which all the rows lie in view, and ten of them show something.
#[divan::bench(args = [10_000, 1_000_000], sample_count = 10, sample_size = 1)]
fn blank_rows(bencher: divan::Bencher, rows: usize) {
    let mut app = Harness::new((), move |(), ui| {
        list(rows)
            .grow(1)
            .show(ui, |ui, index| _ = (index % (rows / 10) == 0).then(|| label(index).show(ui)));
    });
    app.state();
    bencher.bench_local(|| {
        app.state_mut();
        app.advance(ms(1));
    });
}

/// Tab through a list of labels, which has no stop to find.
#[divan::bench(args = ROWS, sample_count = 10, sample_size = 1)]
fn tab_search(bencher: divan::Bencher, rows: usize) {
    let mut app =
        Harness::new((), move |(), ui| _ = list(rows).grow(1).show(ui, |ui, index| label(index).show(ui)));
    app.state();
    bencher.bench_local(|| app.press(Key::Tab));
}

fn main() {
    divan::main();
}
