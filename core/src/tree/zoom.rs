//! The zoom of the whole UI. It lies between the window as the system has it and the view's logical pixels.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::Tree;
use crate::desktop::{Monitor, WindowPlacement};
use crate::input::{Key, KeyPress, Mods};

/// How a program is zoomed. All its windows have the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    /// How many of the system's logical pixels one of the view's takes.
    pub factor: f32,
    /// Whether the usual keys change it.
    pub has_keys: bool,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { factor: 1.0, has_keys: true }
    }
}

impl Zoom {
    /// The factors that a program may set.
    pub const FACTORS: RangeInclusive<f32> = 0.25..=5.0;
    const STEPS: [f32; 13] = [0.5, 0.67, 0.75, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0];

    /// A view's minimum size as the system should have it. The zoom never takes it past what a monitor can show.
    pub fn least_size(self, min_size: Vec2, monitors: &[Monitor]) -> Vec2 {
        let zoomed = min_size * self.factor;
        if self.factor <= 1.0 {
            return zoomed;
        }
        zoomed.min(WindowPlacement::new(zoomed.x, zoomed.y).fitted(monitors).size.max(min_size))
    }

    /// One step further in, or out. Past the last step it stays.
    pub(crate) fn stepped(self, inwards: bool) -> Self {
        let mut steps = Self::STEPS.into_iter();
        let next = match inwards {
            true => steps.find(|step| *step > self.factor + 0.01),
            false => steps.rfind(|step| *step < self.factor - 0.01),
        };
        Self { factor: next.unwrap_or(self.factor), ..self }
    }

    /// What a press makes of it, if that is one of its keys.
    fn after(self, press: &KeyPress) -> Option<Self> {
        // French layouts need Shift for digits.
        let is = |key| {
            press.is(Mods::COMMAND + Key::Char(key)) || press.is(Mods::COMMAND + Mods::SHIFT + Key::Char(key))
        };
        match () {
            _ if !self.has_keys => None,
            _ if is('+') || is('=') => Some(self.stepped(true)),
            _ if is('-') => Some(self.stepped(false)),
            _ => is('0').then_some(Self { factor: 1.0, ..self }),
        }
    }
}

#[derive(Default)]
pub(super) struct Zooming {
    /// `None` where the host owns the scale.
    zoom: Option<Zoom>,
    /// What this window has asked for, until the host gives it to them all.
    wanted: Option<Zoom>,
    /// The size and the scale as the system has them.
    system: Option<(Vec2, f32)>,
    /// The size at a zoom of 1 of a window that cannot be resized. A monitor may have cut its real one short.
    pub(super) fixed_size: Option<Vec2>,
}

impl Zooming {
    /// Turns the system's size and scale into the view's.
    pub(super) fn apply(&mut self, size: Vec2, scale: f32) -> (Vec2, f32) {
        self.system = Some((size, scale));
        let factor = self.zoom.unwrap_or_default().factor;
        (size / factor, scale * factor)
    }
}

impl Tree {
    /// The zoom that the window is laid out for.
    pub fn zoom(&self) -> Zoom {
        self.zooming.zoom.unwrap_or_default()
    }

    /// Zooms this window, which keeps its size on screen unless the user could not make room. Until a host has called it,
    /// the view cannot zoom.
    pub fn set_zoom(&mut self, zoom: Zoom) {
        let ((size, scale), old, placement) = (self.system_viewport(), self.zoom(), self.window.placement());
        if !self.window.settings.fixed_size {
            self.zooming.fixed_size = None;
        } else if zoom.factor != old.factor {
            let size = *self.zooming.fixed_size.get_or_insert(placement.size / old.factor) * zoom.factor;
            self.set_placement(WindowPlacement { size: size.round(), ..placement });
            self.window.is_placed = true;
        }
        self.zooming.zoom = Some(zoom);
        self.set_viewport(size, scale);
    }

    /// Whether the program or the zoom has had a say in the window's placement, which then may not suit the monitors.
    pub fn needs_fitting(&self) -> bool {
        self.window.is_placed || self.zoom().factor > 1.0
    }

    /// The window's size and scale as the system has them, which the zoom does not change.
    pub fn system_viewport(&self) -> (Vec2, f32) {
        self.zooming.system.unwrap_or((self.window.size, self.window.scale))
    }

    /// The zoom that this window has asked for, for the host to [set](Self::set_zoom) in every window.
    pub fn take_wanted_zoom(&mut self) -> Option<Zoom> {
        self.zooming.wanted.take()
    }

    /// The zoom with what this window has asked for, or `None` if it cannot be zoomed.
    pub(crate) fn next_zoom(&self) -> Option<Zoom> {
        self.zooming.wanted.or(self.zooming.zoom)
    }

    /// Says whether the window can be zoomed.
    pub(crate) fn change_zoom(&mut self, change: impl FnOnce(Zoom) -> Zoom) -> bool {
        let Some(old) = self.next_zoom() else { return false };
        self.zooming.wanted = Some(change(old)).filter(|new| Some(*new) != self.zooming.zoom);
        true
    }

    /// Says whether it is one of the zoom's keys.
    pub(crate) fn zoom_by_key(&mut self, press: &KeyPress) -> bool {
        self.next_zoom().and_then(|zoom| zoom.after(press)).is_some_and(|new| self.change_zoom(|_| new))
    }

    /// Zooms a window that has yet to open. It gets larger on screen, so its content has the room that was asked for.
    pub fn open_with_zoom(&mut self, zoom: Zoom) {
        let (size, (_, scale)) = (self.window.size, self.system_viewport());
        self.zooming.zoom = Some(zoom);
        self.set_viewport(size * zoom.factor, scale);
        if !self.window.is_placed {
            self.set_placement(WindowPlacement { size: size * zoom.factor, ..self.window.placement() });
        }
    }
}
