//! The harness as a window manager: it places windows on its monitors, and moves and resizes them with the pointer.

use tilepane_core::desktop::{FrameAction, Monitor, WindowPlacement, WindowRelation};
use tilepane_core::glam::{IVec2, Vec2};
use tilepane_core::input::{InputEvent, PointerButton};
use tilepane_core::tree::{Tree, WindowId};

use crate::driver::Driver;

/// Where a window opens if nothing else decides.
const FIRST_POSITION: IVec2 = IVec2::splat(100);
/// That of the one monitor, in logical pixels, unless the test has given others.
const USUAL_MONITOR: Vec2 = Vec2::new(1920.0, 1080.0);

#[derive(Default)]
pub(super) struct Manager {
    pub(super) monitors: Option<Vec<Monitor>>,
    /// What it has done with each window.
    placed: Vec<(WindowId, WindowPlacement)>,
    pointer: Vec2,
    pressed_at: Vec2,
    is_pressed: bool,
    /// Whether it has been since the last update. As in a real window, only the mouse's drags are taken.
    was_pressed: bool,
    /// The window that follows the pointer, how, and where it was at the press.
    grab: Option<(WindowId, FrameAction, WindowPlacement)>,
    /// Where the system's menu was asked for, until the next press.
    pub(super) menu: Option<Vec2>,
}

/// A test's monitors or else the usual one. It is no `Vec`, since tests count the allocations of a run.
struct Monitors<'a> {
    given: Option<&'a [Monitor]>,
    usual: [Monitor; 1],
}

impl std::ops::Deref for Monitors<'_> {
    type Target = [Monitor];

    fn deref(&self) -> &[Monitor] {
        self.given.unwrap_or(&self.usual)
    }
}

impl Manager {
    /// Sees an event on its way. Says whether it goes on to the window.
    pub(super) fn passes(&mut self, event: &InputEvent) -> bool {
        match *event {
            InputEvent::PointerMoved(position) => self.pointer = position,
            InputEvent::PointerDown { button, .. } => {
                (self.pressed_at, self.is_pressed, self.menu) =
                    (self.pointer, button == PointerButton::Primary, None);
                self.was_pressed = self.is_pressed;
                return true;
            }
            InputEvent::PointerUp(PointerButton::Primary) => self.is_pressed = false,
            _ => return true,
        }
        self.grab.is_none()
    }

    fn monitors(&self, scale: f32) -> Monitors<'_> {
        let usual = [Monitor::new(IVec2::ZERO, (USUAL_MONITOR * scale).as_uvec2(), scale)];
        Monitors { given: self.monitors.as_deref(), usual }
    }

    pub(super) fn least_size(&self, tree: &Tree) -> Vec2 {
        tree.zoom().least_size(tree.window.settings.min_size, &self.monitors(tree.system_viewport().1))
    }

    fn placement_of(&self, id: WindowId) -> Option<WindowPlacement> {
        self.placed.iter().find(|(placed, _)| *placed == id).map(|(_, placement)| *placement)
    }

    /// The position and size on screen.
    fn bounds(placement: WindowPlacement, monitors: &[Monitor]) -> WindowPlacement {
        let monitor =
            placement.monitor(monitors).or(monitors.first().copied()).filter(|_| placement.maximized);
        monitor.map_or(placement, |Monitor { position, size, scale, .. }| {
            WindowPlacement::new(size.x as f32 / scale, size.y as f32 / scale).at(position.x, position.y)
        })
    }

    /// Gives a window this size, as the user does, who may reach off the screen.
    pub(super) fn resize(&mut self, tree: &mut Tree, size: Vec2) {
        let mut placement = tree.window.placement();
        (placement.size, placement.maximized) = (size, false);
        self.put(tree, placement);
    }

    /// Puts a window exactly there.
    pub(super) fn put(&mut self, tree: &mut Tree, mut placement: WindowPlacement) {
        placement.size = placement.size.max(self.least_size(tree));
        placement.position.get_or_insert(FIRST_POSITION);
        self.placed.retain(|(id, _)| *id != tree.window.id);
        self.placed.push((tree.window.id, placement));
        tree.set_placement(placement);
        let size = Self::bounds(placement, &self.monitors(tree.system_viewport().1)).size;
        tree.set_viewport(size.max(self.least_size(tree)), tree.system_viewport().1);
    }

    /// Does what the views have asked. Says whether any has to hear of it.
    pub(super) fn act(&mut self, drivers: &mut [Driver]) -> bool {
        self.placed.retain(|(id, _)| drivers.iter().any(|driver| driver.id() == *id));
        let mut acted = false;
        for driver in drivers {
            let before = (driver.tree.system_viewport().0, driver.tree.window.placement());
            match driver.tree.window.frame_action.take() {
                Some(FrameAction::Menu(point)) => self.menu = Some(point),
                Some(action) if self.was_pressed => {
                    self.grab = Some((driver.id(), action, before.1));
                    driver.push(InputEvent::PointerUp(PointerButton::Primary));
                    acted = true;
                }
                _ => {}
            }
            let placement = self.dragged(&driver.tree).unwrap_or_else(|| self.granted(&driver.tree));
            self.put(&mut driver.tree, placement);
            acted |= before.0 != driver.tree.system_viewport().0
                || (before.1 != driver.tree.window.placement() && driver.tree.wants_run());
        }
        self.was_pressed = self.is_pressed;
        self.grab.take_if(|_| !self.is_pressed);
        acted
    }

    /// What becomes of the placement that the view wants.
    fn granted(&self, tree: &Tree) -> WindowPlacement {
        let (window, wanted) = (&tree.window, tree.window.placement());
        let (monitors, last) = (self.monitors(tree.system_viewport().1), self.placement_of(window.id));
        let owner = window.owner.filter(|_| window.settings.relation != WindowRelation::Independent);
        match (last, owner.and_then(|(owner, _)| self.placement_of(owner))) {
            (Some(last), _) if (last.position, last.size) == (wanted.position, wanted.size) => wanted,
            (None, Some(owner)) if wanted.position.is_none() => {
                wanted.centered_on(&Self::bounds(owner, &monitors), &monitors)
            }
            (last, _) if tree.needs_fitting() => {
                let mut wanted = wanted;
                wanted.position = wanted.position.or(last.and_then(|last| last.position));
                wanted.fitted(&monitors)
            }
            _ => wanted,
        }
    }

    /// Where the pointer has taken the window. Its positions count from where the window was at the press.
    fn dragged(&self, tree: &Tree) -> Option<WindowPlacement> {
        let (_, action, mut placement) = self.grab.filter(|(id, ..)| *id == tree.window.id)?;
        let mut shift = (self.pointer - self.pressed_at) * tree.zoom().factor;
        if let FrameAction::Resize(edge) = action {
            let (way, old) = (edge.direction().as_vec2(), placement.size);
            placement.size = (old + shift * way).max(self.least_size(tree)).max(Vec2::ONE);
            shift = (placement.size - old) * way.min(Vec2::ZERO);
        }
        placement.position =
            placement.position.map(|corner| corner + (shift * tree.system_viewport().1).round().as_ivec2());
        placement.maximized = false;
        Some(placement)
    }
}
