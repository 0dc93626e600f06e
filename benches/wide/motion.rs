//! Layout animation.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::measure::*;
use crate::steps::*;

cases! { slide_start 1000, slide_frame 1000, list_slide_start 100000, list_slide_frame 100000, fold_frame 1000 }

fn moving(row: Element) -> Element {
    row.animate_layout(ms(250)).enter(|s| s.opacity(0)).transition(ms(150))
}

fn cells(ui: &mut Ui, id: usize) {
    label(format_args!("Entry number {id}")).grow(1).show(ui);
    button("Remove").show(ui);
}

fn column_of(n: usize) -> Harness<'static, Vec<usize>> {
    app((0..n).collect(), |ids: &mut Vec<usize>, ui| {
        scroll().grow(1).show(ui, |ui| {
            ids.iter().for_each(|&id| _ = moving(row().key(id).padding(2)).show(ui, |ui| cells(ui, id)))
        });
    })
}

fn virtual_list(n: usize) -> Harness<'static, Vec<usize>> {
    app((0..n).collect(), |ids: &mut Vec<usize>, ui| {
        let entries = list_of(ids, |id| *id).row_style(|row, _| moving(row)).grow(1);
        entries.show(ui, |ui, id| row().padding(2).show(ui, |ui| cells(ui, *id)));
    })
}

/// The second row goes, or a new one comes there.
fn edit(app: &mut Harness<Vec<usize>>, i: usize) {
    if i.is_multiple_of(2) {
        app.state_mut().remove(1);
    } else {
        app.state_mut().insert(1, 10_000_000 + i);
    }
}

fn start(app: &mut Harness<Vec<usize>>, i: usize) {
    rest(app, i);
    edit(app, i);
    app.state();
    tick(app, i);
}

/// Keyed rows. The frame of an edit that sets all those in view sliding.
fn slide_start(n: usize) -> Cost {
    time_after(column_of(n), rest, edit)
}

/// Keyed rows. A frame in which all those in view slide.
fn slide_frame(n: usize) -> Cost {
    time_after(column_of(n), start, tick)
}

/// Items of a virtual list. The frame of an edit that sets all the rows in view sliding.
fn list_slide_start(n: usize) -> Cost {
    time_after(virtual_list(n), rest, edit)
}

/// Items of a virtual list. A frame in which all the rows in view slide.
fn list_slide_frame(n: usize) -> Cost {
    time_after(virtual_list(n), start, tick)
}

/// Rows below a section of ten. A frame in which that folds or unfolds.
fn fold_frame(n: usize) -> Cost {
    let view = move |frame: usize, ui: &mut Ui| {
        let rows = |ui: &mut Ui, n| (0..n).for_each(|id| _ = row().padding(2).show(ui, |ui| cells(ui, id)));
        scroll().grow(1).show(ui, |ui| {
            column().folded(frame % 2 == 1, ms(200)).show(ui, |ui| rows(ui, 10));
            rows(ui, n);
        });
    };
    let start = |app: &mut Harness<usize>, i| {
        rest(app, i);
        next_frame(app, i);
        app.state();
        tick(app, i);
    };
    time_after(framed(view), start, tick)
}
