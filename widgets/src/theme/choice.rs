//! Where a window's theme comes from: the program, the window that declares it, or the system's setting.

use std::cell::{Cell, RefCell};

use tilepane_core::Ui;

use super::Theme;

/// What the program has chosen for one window. It is one of that window's shared values.
#[derive(Default)]
pub struct ThemeChoice {
    /// Whether it set one theme, which then stays.
    is_fixed: Cell<bool>,
    /// The themes for the system's light and dark settings.
    pair: RefCell<Option<[Theme; 2]>>,
}

impl ThemeChoice {
    /// Follows the system with these themes for light and dark, and returns the one that applies now.
    pub fn set_pair(&self, pair: [Theme; 2], is_dark: bool) -> Theme {
        self.is_fixed.set(false);
        self.pair.borrow_mut().insert(pair)[usize::from(is_dark)].clone()
    }
}

#[track_caller]
pub(super) fn set_one(ui: &mut Ui, theme: Theme) {
    ui.shared::<ThemeChoice>().is_fixed.set(true);
    ui.set_shared(theme);
}

#[track_caller]
pub(super) fn set_pair(ui: &mut Ui, pair: [Theme; 2]) {
    let theme = ui.shared::<ThemeChoice>().set_pair(pair, ui.prefers_dark());
    ui.set_shared(theme);
}

/// Brings the window's theme up to date, at the start of a run. `inherited` is that of the code that declares it.
pub(crate) fn follow_theme(ui: &mut Ui, inherited: Option<&Theme>) {
    let (choice, is_dark) = (ui.shared::<ThemeChoice>(), ui.prefers_dark());
    if choice.is_fixed.get() {
        return;
    }
    let chosen = choice.pair.borrow().as_ref().map(|pair| &pair[usize::from(is_dark)]).or(inherited).cloned();
    let theme = chosen.unwrap_or_else(if is_dark { Theme::dark } else { Theme::light });
    if *ui.shared::<Theme>() != theme {
        ui.set_shared(theme);
    }
}
