//! Lists, tables and trees.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    terminal 60, live_table 40, table_sort 10000, table_wide 50, list_remove 100000, combo_closed 10000,
    combo_type 10000, tree_toggle 10000, tree_key 10000,
    terminal_scroll 60, table_page 10000, table_fling 10000,
}

fn columns(n: usize) -> impl Iterator<Item = Column> {
    (0..n).map(|i| Column::new(format!("Column {i}")).width(130))
}

/// `n` lines, of which `step` are new in each frame.
fn terminal_of(n: usize, step: usize) -> Harness<'static, usize> {
    let letter = |seed: usize| if seed % 8 == 7 { ' ' } else { (33 + noise(seed) % 90) as u8 as char };
    let line = move |y: usize| (y * 200..y * 200 + 200).map(letter).collect::<String>();
    let view =
        move |frame: usize, ui: &mut Ui| {
            scroll().grow(1).monospace().font_size(12).line_height(1.2).text_wrap(false).show(ui, |ui| {
                (0..n).for_each(|y| _ = label(line(frame * step + y)).size(1500, 14).show(ui))
            });
        };
    framed(view)
}

/// Lines of 200 characters, all new in each frame.
fn terminal(n: usize) -> Cost {
    time(terminal_of(n, n), next_frame)
}

/// Rows of a table with twelve columns of numbers, all new in each frame.
fn live_table(n: usize) -> Cost {
    let view = |frame: usize, ui: &mut Ui| {
        table(n, columns(12)).grow(1).show(ui, |ui, row| {
            let seed = frame * 99_991 + row.index() * 12;
            (0..12).for_each(|x| {
                row.text(ui, format_args!("{:.2}", (noise(seed + x) % 1_000_000) as f64 / 100.0))
            });
        });
    };
    time(framed(view), next_frame)
}

fn records(ui: &mut Ui, ids: &mut [usize], chosen: &mut Option<usize>) {
    table_of(ids, |id| *id, columns(12))
        .selection(chosen)
        .grow(1)
        .show(ui, |ui, row, id| (0..12).for_each(|x| row.text(ui, *id * 12 + x)));
}

fn record_table(n: usize) -> Harness<'static, (Vec<usize>, Option<usize>)> {
    let mut app = app((Vec::from_iter(0..n), None), |(ids, chosen), ui| records(ui, ids, chosen));
    app.click_at(100, 100);
    app
}

/// Keyed rows, which are reversed.
fn table_sort(n: usize) -> Cost {
    time(record_table(n), |app, _| app.state_mut().0.reverse())
}

/// Columns of a table that scrolls down.
fn table_wide(n: usize) -> Cost {
    time(
        still(|ui| {
            table(10_000, columns(n)).grow(1).show(ui, |ui, row| (0..n).for_each(|x| row.text(ui, x)))
        }),
        wheel,
    )
}

/// Keyed rows. One in view is removed.
fn list_remove(n: usize) -> Cost {
    let view = |ids: &mut Vec<usize>, ui: &mut Ui| {
        _ = list_of(ids, |id| *id).grow(1).show(ui, |ui, id| label(id).show(ui))
    };
    let mut app = app((0..n).collect(), view);
    (0..5).for_each(|i| wheel(&mut app, i));
    time(app, |app, _| _ = app.state_mut().remove(20))
}

fn combo(n: usize) -> Harness<'static, usize> {
    let (options, mut chosen): (Vec<_>, _) = ((0..n).map(|i| prose(i, 24)).collect(), usize::MAX);
    still(move |ui| combo_box(&mut chosen, options.iter().enumerate()).show(ui))
}

/// Options of a closed combo box, in a run that something else causes.
fn combo_closed(n: usize) -> Cost {
    time(combo(n), next_frame)
}

/// Options. A letter is typed or deleted.
fn combo_type(n: usize) -> Cost {
    time(focused(combo(n)), |app, i| if i % 2 == 0 { app.type_text("e") } else { app.press(Key::Backspace) })
}

fn open_tree(n: usize) -> Harness<'static, TreeState<usize>> {
    let mut state = TreeState::default();
    (0..n / 10).for_each(|id| state.set_open(id, true));
    focused(app(state, move |state, ui| {
        let children = |_: &mut Ui, parent: Option<&usize>| match parent {
            None => Some((0..n / 10).map(|id| TreeNode::branch(id, id)).collect()),
            Some(id) => Some((0..9).map(|i| TreeNode::leaf(n + id * 9 + i, i)).collect()),
        };
        tree(state, children).grow(1).show(ui);
    }))
}

/// Open nodes. The first closes and opens.
fn tree_toggle(n: usize) -> Cost {
    time(open_tree(n), |app, i| app.state_mut().set_open(0, i % 2 == 1))
}

/// Open nodes. The Down key.
fn tree_key(n: usize) -> Cost {
    time(open_tree(n), |app, _| app.press(Key::Down))
}

/// Lines of 200 characters, which all move up by one.
fn terminal_scroll(n: usize) -> Cost {
    time(terminal_of(n, 1), next_frame)
}

/// Keyed rows. Page Down.
/// The frames after a finger has lifted, and another flick whenever the table has stopped.
fn table_fling(n: usize) -> Cost {
    let mut app = record_table(n);
    app.finger(0).down(700, 800).fling(0, -8000);
    time(app, |app, _| {
        if app.is_asleep() { app.finger(0).down(700, 800).fling(0, -8000) } else { app.advance(ms(16)) }
    })
}

fn table_page(n: usize) -> Cost {
    time(record_table(n), |app, _| app.press(Key::PageDown))
}
