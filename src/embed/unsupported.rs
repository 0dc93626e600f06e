//! What a view can ask for that only a window of its own could give.

use tilepane_core::input::InputEvent;
use tilepane_core::tree::WindowSettings;

use crate::drivers::Drivers;

/// Warns of each such request, and dismisses new windows. Says whether the view has to hear of that.
pub(super) fn refuse(drivers: &mut Drivers) -> bool {
    let mut owners = Vec::new();
    for driver in drivers.all_mut() {
        let window = &mut driver.tree.window;
        if let Some(owner) = window.owner.filter(|_| !window.settings.hidden) {
            window.settings.hidden = true;
            driver.push(InputEvent::CloseRequested);
            owners.push(owner);
        }
    }
    for &(window, node) in &owners {
        if let Some(owner) = drivers.get_mut(window) {
            let message = "an embedded UI cannot open a window, so this one is dismissed. Use a dialog";
            owner.tree.report_error(node, message);
        }
    }
    let tree = &mut drivers.main_mut().tree;
    let window = &mut tree.window;
    let is_moved = window.frame_action.take().is_some() || window.is_placed || window.is_minimized();
    let has_asked = is_moved || window.placement().maximized || window.settings != WindowSettings::default();
    if let Some(root) = tree.root().filter(|_| has_asked) {
        let message = "the window of an embedded UI is its host's, so the view cannot set its title, icon, minimum size, \
             visibility, frame, placement or full screen, or raise it. Leave the request in your state for the host to act on";
        tree.report_error(root, message);
    }
    !owners.is_empty()
}
