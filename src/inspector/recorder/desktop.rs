//! What the user does to a window by the system's means. The same test has the program do its own part again.

use rustc_hash::FxHashMap;
use tilepane_core::desktop::WindowPlacement;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{Tree, WindowId};

use super::transcript::Line;
use crate::script::Step;

/// How a window stood when it was last looked at.
#[derive(Clone, Copy)]
struct Standing {
    placement: WindowPlacement,
    size: Vec2,
    scale: f32,
    is_dark: bool,
    /// What the harness will have made of it by then. The size is that of the window when it is not maximised.
    replayed: (Vec2, bool),
}

impl Standing {
    fn of(tree: &Tree) -> Self {
        let (placement, (size, scale)) = (tree.window.placement(), tree.system_viewport());
        let replayed = (if placement.maximized { placement.size } else { size }, placement.maximized);
        Self { placement, size, scale, is_dark: tree.system_settings().dark, replayed }
    }
}

#[derive(Default)]
pub(super) struct Desktop {
    windows: FxHashMap<WindowId, Standing>,
    /// The size and scale of the last maximised window, which the harness's monitor has to have.
    monitor: Option<(Vec2, f32)>,
}

impl Desktop {
    /// Looks at a window after an update, in which only the program has changed it.
    pub(super) fn follow_program(&mut self, tree: &Tree) {
        let mut new = Standing::of(tree);
        if let Some(old) = self.windows.get(&tree.window.id) {
            let is_resized = old.placement.size != new.placement.size;
            new.replayed.0 = if is_resized { new.placement.size } else { old.replayed.0 };
        } else if new.placement.maximized {
            self.monitor = Some((new.size, new.scale));
        }
        self.windows.insert(tree.window.id, new);
    }

    /// The lines for what has happened to a window since the last update.
    pub(super) fn follow_system(&mut self, tree: &Tree) -> Vec<Line> {
        let (mut new, mut lines) = (Standing::of(tree), Vec::new());
        let Some(old) = self.windows.get_mut(&tree.window.id) else { return lines };
        if new.is_dark != old.is_dark && tree.window.id == WindowId::MAIN {
            lines.push(Step::SetSystemDark(new.is_dark).into());
        }
        if new.scale != old.scale {
            lines.push(Step::Rescale(new.scale).into());
        }
        let (size @ Vec2 { x, y }, is_maximized) = new.replayed;
        if (new.size, is_maximized) == (old.size, old.placement.maximized) {
            new.replayed = old.replayed;
        } else if is_maximized {
            self.monitor = Some((new.size, new.scale));
            let line = || Line::Code(format!("app.place_window({});", maximized(x, y)));
            lines.extend((!old.replayed.1).then(line));
        } else if new.replayed != old.replayed {
            lines.push(Step::Resize(size).into());
        }
        *old = new;
        lines
    }

    /// What the harness has to be told, as a call on a line of its own.
    pub(super) fn setup(&self) -> String {
        let call = |(size, scale): (Vec2, f32)| {
            let [width, height] = (size * scale).round().to_array();
            format!("\n    .monitors([Monitor::new([0, 0], [{width}, {height}], {scale})])")
        };
        self.monitor.map(call).unwrap_or_default()
    }
}

/// The code for a maximised window that has this size when it is restored.
pub(super) fn maximized(width: f32, height: f32) -> String {
    format!("{{ let mut it = WindowPlacement::new({width}, {height}); it.maximized = true; it }}")
}
