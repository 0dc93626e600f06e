//! The first frame, and changes of the whole window.

use tilepane::prelude::*;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    first_frame 1000, resize_wrapped 300, resize_height 1000, theme_switch 1000, rescale 1000,
    drag_splitter 300,
}

/// Buttons.
fn first_frame(n: usize) -> Cost {
    time_first(still(|ui| buttons(ui, 0, n)))
}

/// Paragraphs of 400 bytes, of which about twenty are in view.
fn resize_wrapped(n: usize) -> Cost {
    time(still(|ui| paragraphs(ui, n)), narrow)
}

/// Rows. Only the window's height changes, so no row does.
fn resize_height(n: usize) -> Cost {
    time(still(|ui| entries(ui, 0..n)), |app, i| app.resize(1600, 900 - 5 * (i % 60 + 1)))
}

/// Buttons.
fn theme_switch(n: usize) -> Cost {
    time_after(still(|ui| buttons(ui, 0, n)), rest, |app, i| app.set_system_dark(i % 2 == 0))
}

/// Buttons. The window moves to a monitor with another scale.
fn rescale(n: usize) -> Cost {
    time(still(|ui| buttons(ui, 0, n)), |app, i| app.rescale([1.25, 1.0][i % 2]))
}

/// Paragraphs of 400 bytes in each pane.
fn drag_splitter(n: usize) -> Cost {
    let view = |share: &mut f32, ui: &mut Ui| {
        splitter().share(share).grow(1).show(ui, |ui, _| paragraphs(ui, n));
    };
    time(app(0.5, view), |app, i| *app.state_mut() = 0.45 - (i % 40) as f32 * 0.005)
}
