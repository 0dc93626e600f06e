//! The command palette.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! { palette_open 5000, palette_type 5000, palette_key 5000 }

/// Commands in twenty groups, with the state saying whether it is open.
fn palette(n: usize) -> Harness<'static, bool> {
    let groups: Vec<_> = (0..20).map(|i| format!("Group {i}")).collect();
    let commands: Vec<_> = (0..n).map(|i| prose(i, 24)).collect();
    app(true, move |is_open, ui| {
        command_palette(is_open, commands.iter().enumerate()).group_by(|i| &groups[i * 20 / n]).show(ui);
    })
}

/// Commands.
fn palette_open(n: usize) -> Cost {
    time(palette(n), |app, _| *app.state_mut() ^= true)
}

/// Commands. A second letter is typed or deleted, and nearly all match the first.
fn palette_type(n: usize) -> Cost {
    let mut app = palette(n);
    app.type_text("e");
    time(app, |app, i| if i % 2 == 0 { app.type_text("t") } else { app.press(Key::Backspace) })
}

/// Commands. The Down key.
fn palette_key(n: usize) -> Cost {
    time(palette(n), |app, _| app.press(Key::Down))
}
