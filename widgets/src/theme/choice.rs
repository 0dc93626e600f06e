//! Where a window's theme comes from: the program, the window that declares it, or the system's setting.

use std::cell::{Cell, RefCell};

use tilepane_core::host::SystemSettings;
use tilepane_core::{Color, Ui};

use super::Theme;

/// What the program has chosen for one window. It is one of that window's shared values.
#[derive(Default)]
pub struct ThemeChoice {
    /// Whether it set one theme, which then stays.
    is_fixed: Cell<bool>,
    /// The themes for the system's light and dark settings.
    pair: RefCell<Option<[Theme; 2]>>,
    /// The last theme that took the system's accent, that accent, and the result, which is slow to work out.
    accented: RefCell<Option<(Theme, Color, Theme)>>,
}

impl ThemeChoice {
    /// Follows the system with these themes for light and dark, and returns the one that applies now. The same
    /// theme twice is one theme, which stays exactly as it is.
    pub fn set_pair(&self, pair: [Theme; 2], system: SystemSettings) -> Theme {
        self.is_fixed.set(pair[0] == pair[1]);
        if self.is_fixed.get() {
            return pair[0].clone();
        }
        self.accent(&self.pair.borrow_mut().insert(pair)[usize::from(system.dark)], system)
    }

    /// A theme with colours of its own keeps them.
    fn accent(&self, theme: &Theme, system: SystemSettings) -> Theme {
        let Some(accent) = system.accent else { return theme.clone() };
        let mut accented = self.accented.borrow_mut();
        accented.take_if(|(base, color, _)| (&*base, *color) != (theme, accent));
        let (.., result) = accented.get_or_insert_with(|| {
            let result =
                if theme.has_own_colors() { theme.clone() } else { theme.clone().with_accent(accent) };
            (theme.clone(), accent, result)
        });
        result.clone()
    }
}

#[track_caller]
pub(super) fn set_one(ui: &mut Ui, theme: Theme) {
    ui.shared::<ThemeChoice>().is_fixed.set(true);
    ui.set_shared(theme);
}

#[track_caller]
pub(super) fn set_pair(ui: &mut Ui, pair: [Theme; 2]) {
    let theme = ui.shared::<ThemeChoice>().set_pair(pair, ui.system_settings());
    ui.set_shared(theme);
}

/// Brings the window's theme up to date, at the start of a run. `inherited` is that of the code that declares it.
pub(crate) fn follow_theme(ui: &mut Ui, inherited: Option<&Theme>) {
    let (choice, system) = (ui.shared::<ThemeChoice>(), ui.system_settings());
    if choice.is_fixed.get() {
        return;
    }
    let theme = match (&*choice.pair.borrow(), inherited) {
        (Some(pair), _) => choice.accent(&pair[usize::from(system.dark)], system),
        (None, Some(inherited)) => inherited.clone(),
        (None, None) => choice.accent(&Theme::built_in(system.dark), system),
    };
    if *ui.shared::<Theme>() != theme {
        ui.set_shared(theme);
    }
}
