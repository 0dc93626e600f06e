//! Numbers and dates in a locale.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::measure::*;
use crate::steps::*;

cases! { locale_run 20, locale_switch 20 }

/// A calendar, and so many number inputs and date pickers.
fn form(n: usize) -> Harness<'static, &'static str> {
    app("de", move |tag, ui| {
        ui.set_locale(Locale::new(tag).unwrap());
        let mut day = Date::constant(2026, 3, 15);
        calendar(&mut day).show(ui);
        for i in 0..n {
            number_input(&mut (i as f64 * 1.25)).show(ui);
            date_picker(&mut day).show(ui);
        }
    })
}

/// Pairs of inputs. The view runs, and nothing changes.
fn locale_run(n: usize) -> Cost {
    time(form(n), |app, _| _ = app.state_mut())
}

/// Pairs of inputs. The locale changes, and its formatters are built anew.
fn locale_switch(n: usize) -> Cost {
    time(form(n), |app, i| *app.state_mut() = ["en-US", "de"][i % 2])
}
