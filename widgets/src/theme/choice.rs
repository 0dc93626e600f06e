//! Where a window's theme comes from: the program, the window that declares it, or the system's setting.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use tilepane_core::Ui;
use tilepane_core::tree::Tree;

use super::Theme;

/// What the program has chosen for one window.
#[derive(Default)]
struct Choice {
    /// Whether it set one theme, which then stays.
    is_fixed: Cell<bool>,
    /// The themes for the system's light and dark settings.
    pair: RefCell<Option<[Theme; 2]>>,
}

impl Choice {
    /// Returns the one that applies now.
    fn set_pair(&self, pair: [Theme; 2], is_dark: bool) -> Theme {
        self.is_fixed.set(false);
        self.pair.borrow_mut().insert(pair)[usize::from(is_dark)].clone()
    }
}

#[track_caller]
pub(super) fn set_one(ui: &mut Ui, theme: Theme) {
    ui.shared::<Choice>().is_fixed.set(true);
    ui.set_shared(theme);
}

#[track_caller]
pub(super) fn set_pair(ui: &mut Ui, pair: [Theme; 2]) {
    let theme = ui.shared::<Choice>().set_pair(pair, ui.prefers_dark());
    ui.set_shared(theme);
}

/// Gives a window its themes for the system's light and dark settings, from outside the view.
pub fn choose_themes(tree: &mut Tree, pair: [Theme; 2]) {
    let theme = tree.shared::<Choice>().set_pair(pair, tree.prefers_dark());
    tree.share(Rc::new(theme));
}

/// Brings the window's theme up to date, at the start of a run. `inherited` is that of the code that declares it.
pub(crate) fn follow_theme(ui: &mut Ui, inherited: Option<&Theme>) {
    let (choice, is_dark) = (ui.shared::<Choice>(), ui.prefers_dark());
    if choice.is_fixed.get() {
        return;
    }
    let chosen = choice.pair.borrow().as_ref().map(|pair| &pair[usize::from(is_dark)]).or(inherited).cloned();
    let theme = chosen.unwrap_or_else(if is_dark { Theme::dark } else { Theme::light });
    if *ui.shared::<Theme>() != theme {
        ui.set_shared(theme);
    }
}
