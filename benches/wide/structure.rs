//! Widgets and popups that come and go.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    page_switch 1000, row_insert 1000, row_insert_below 1000, tooltip 2000, menu_open 2000,
    dialog_open 2000, spinner_frame 2000,
    dialog_open_4k 2000, toast_show 2000, select_open 1000, row_swap 1000, tab_panel_switch 1000,
}

/// Buttons on each of two pages, chosen by a `match`.
fn page_switch(n: usize) -> Cost {
    time(framed(|frame, ui| ui.keyed(frame % 2, |ui| buttons(ui, frame % 2 * n, n))), next_frame)
}

/// Keyed rows. The first comes and goes.
fn row_insert(n: usize) -> Cost {
    time(framed(|frame, ui| entries(ui, frame % 2..n)), next_frame)
}

/// Keyed rows in a memo. One more comes and goes after them, out of view.
fn row_insert_below(n: usize) -> Cost {
    let view = |frame: usize, ui: &mut Ui| {
        scroll().grow(1).show(ui, |ui| {
            memo(()).show(ui, |ui| (0..n).for_each(|id| entry(ui, id)));
            (n..n + frame % 2).for_each(|id| entry(ui, id));
        });
    };
    time(framed(view), next_frame)
}

/// Buttons in a memo, beside the widget whose tooltip comes and goes.
fn tooltip(n: usize) -> Cost {
    let view = |ui: &mut Ui| {
        button("Save").width(80).tooltip("Saves the file").show(ui);
        kept_buttons(ui, n);
    };
    time_after(still(view), |app, i| app.move_pointer([20, 800][i % 2], 12), rest)
}

/// Buttons in a memo, under a menu of ten items.
fn menu_open(n: usize) -> Cost {
    let view = |ui: &mut Ui| {
        menu_bar().show(ui, |ui| menu("File").show(ui, |ui| (0..10).for_each(|i| _ = menu_item(i).show(ui))));
        kept_buttons(ui, n);
    };
    time_after(
        still(view),
        rest,
        |app, i| if i % 2 == 0 { app.click_at(20, 12) } else { app.press(Key::Escape) },
    )
}

fn dialog_over(n: usize) -> Harness<'static, usize> {
    framed(move |frame, ui| {
        kept_buttons(ui, n);
        if frame % 2 == 1 {
            dialog("Sure?").width(400).show(ui, |ui| button("Yes").show(ui));
        }
    })
}

/// Buttons in a memo.
fn dialog_open(n: usize) -> Cost {
    time(dialog_over(n), next_frame)
}

/// Buttons beside a spinner.
fn spinner_frame(n: usize) -> Cost {
    time(still(|ui| (spinner().show(ui), kept_buttons(ui, n))), tick)
}

/// Buttons in a memo.
fn dialog_open_4k(n: usize) -> Cost {
    time(at_4k(dialog_over(n)), next_frame)
}

/// Buttons in a memo. The toast's first two frames.
fn toast_show(n: usize) -> Cost {
    let view = |is_due: &mut bool, ui: &mut Ui| {
        kept_buttons(ui, n);
        if std::mem::take(is_due) {
            toast("Saved the file").show(ui);
        }
    };
    let wait = |app: &mut Harness<bool>, i| (0..12).for_each(|_| rest(app, i));
    time_after(app(false, view), wait, |app, i| {
        *app.state_mut() = true;
        app.state();
        tick(app, i);
    })
}

/// Options.
fn select_open(n: usize) -> Cost {
    let (options, mut chosen): (Vec<_>, _) = ((0..n).map(|i| prose(i, 24)).collect(), 0);
    let app = still(|ui| select(&mut chosen, options.iter().enumerate()).width(300).show(ui));
    time_after(app, rest, |app, i| if i % 2 == 0 { app.click_at(20, 12) } else { app.press(Key::Escape) })
}

/// Keyed rows. Two in view change places.
fn row_swap(n: usize) -> Cost {
    let view = |ids: &mut Vec<usize>, ui: &mut Ui| entries(ui, ids.iter().copied());
    time(app((0..n).collect(), view), |app, _| app.state_mut().swap(2, 9))
}

/// Buttons in a memo on each of two pages that are kept.
fn tab_panel_switch(n: usize) -> Cost {
    let view = |frame: usize, ui: &mut Ui| {
        for page in 0..2 {
            tab_panel(frame % 2 == page).grow(1).show(ui, |ui| kept_buttons(ui, n));
        }
    };
    time(framed(view), next_frame)
}
