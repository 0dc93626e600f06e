//! Where a window is, and how that is brought onto the monitors that there are.

use glam::{DVec2, IVec2, UVec2, Vec2};

use super::LONGEST_SIDE;
use crate::Scalar;

const USUAL_SIZE: Vec2 = Vec2::new(800.0, 600.0);
/// How far a window may reach off the screen, in logical pixels. On Windows its invisible border does.
const SLACK: f64 = 12.0;
/// What is left free beside a window that has to be moved, and above and below it, in logical pixels. The frame, a
/// task bar or a menu bar may need it, and no monitor says where those are.
const MARGIN: DVec2 = DVec2::new(16.0, 64.0);

/// Where a window is on the desktop, and how large.
///
/// The position and the size are those that it has when it is neither maximised nor full screen. With the feature
/// `serde` it can be saved.
///
/// ```
/// # use tilepane_core::desktop::{Monitor, WindowPlacement};
/// let on_a_second_monitor = WindowPlacement::new(800, 600).at(2500, 100);
/// let laptop = [Monitor::new((0, 0), (1920, 1080), 1)];
/// assert_eq!(on_a_second_monitor.fitted(&laptop), WindowPlacement::new(800, 600).at(560, 240));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowPlacement {
    /// The top left corner of its frame, in the desktop's units: device pixels, or points on macOS. With `None` the
    /// system chooses, as Wayland always does.
    pub position: Option<IVec2>,
    /// The size inside the frame, in logical pixels before any zoom.
    pub size: Vec2,
    /// Whether it is maximised.
    pub maximized: bool,
    /// Whether it fills its monitor.
    pub fullscreen: bool,
}

/// One screen of the desktop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Monitor {
    /// Its top left corner, in the desktop's units.
    pub position: IVec2,
    /// Its size, in those units.
    pub size: UVec2,
    /// How many of them make a logical pixel.
    pub scale: f32,
}

#[derive(Clone, Copy)]
struct Area {
    min: DVec2,
    max: DVec2,
}

impl Area {
    fn new(min: DVec2, size: DVec2) -> Self {
        Self { min, max: min + size }
    }

    fn common(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    fn extent(self) -> f64 {
        (self.max - self.min).max(DVec2::ZERO).element_product()
    }

    /// Whether no part of it lies outside all of `others`.
    fn is_covered(self, others: &[Self]) -> bool {
        let [first, rest @ ..] = others else { return self.extent() == 0.0 };
        let (Self { min, max }, hole) = (self, self.common(*first));
        if hole.extent() == 0.0 {
            return self.is_covered(rest);
        }
        let around = [
            (min, max.with_y(hole.min.y)),
            (min.with_y(hole.max.y), max),
            (min.with_y(hole.min.y), hole.max.with_x(hole.min.x)),
            (hole.min.with_x(hole.max.x), max.with_y(hole.max.y)),
        ];
        around.into_iter().all(|(min, max)| Self { min, max }.is_covered(rest))
    }
}

impl Monitor {
    /// A monitor with this corner, size and scale.
    pub fn new(position: impl Into<IVec2>, size: impl Into<UVec2>, scale: impl Scalar) -> Self {
        Self { position: position.into(), size: size.into(), scale: scale.to_f32() }
    }

    fn is_usable(&self) -> bool {
        self.size.min_element() > 0 && self.scale.is_finite() && self.scale > 0.0
    }

    fn area(&self) -> Area {
        Area::new(self.position.as_dvec2(), self.size.as_dvec2())
    }

    /// The size of a window on it, in the desktop's units.
    fn measure(&self, size: Vec2) -> DVec2 {
        (size.as_dvec2() * f64::from(self.scale)).round()
    }

    /// Shrinks a size that is too large for it.
    fn limit(&self, size: Vec2) -> Vec2 {
        let whole = self.size.as_dvec2() / f64::from(self.scale);
        let room = (whole - 2.0 * MARGIN).max(whole / 2.0).floor().max(DVec2::ONE);
        Vec2::select(self.measure(size).cmpgt(self.size.as_dvec2()), room.as_vec2(), size)
    }
}

impl Default for WindowPlacement {
    /// 800 by 600, wherever the system puts it.
    fn default() -> Self {
        Self::new(USUAL_SIZE.x, USUAL_SIZE.y)
    }
}

impl WindowPlacement {
    /// A window of this size, wherever the system puts it.
    pub fn new(width: impl Scalar, height: impl Scalar) -> Self {
        let size = Vec2::new(width.to_f32(), height.to_f32());
        Self { position: None, size, maximized: false, fullscreen: false }
    }

    /// The same with this [position](Self::position).
    #[must_use]
    pub fn at(self, x: i32, y: i32) -> Self {
        Self { position: Some(IVec2::new(x, y)), ..self }
    }

    pub(crate) fn with_usable_size(self) -> Self {
        let capped = self.size.min(Vec2::splat(LONGEST_SIDE));
        Self { size: Vec2::select(self.size.cmpge(Vec2::ONE), capped, USUAL_SIZE), ..self }
    }

    /// The monitor that would show the most of the window, if any shows some.
    pub fn monitor(&self, monitors: &[Monitor]) -> Option<Monitor> {
        let corner = self.position?.as_dvec2();
        let share = |monitor: &Monitor| {
            let window = Area::new(corner, monitor.measure(self.size));
            window.common(monitor.area()).extent() / window.extent()
        };
        let showing = monitors.iter().filter(|monitor| monitor.is_usable() && share(monitor) > 0.0);
        showing.rev().max_by(|a, b| share(a).total_cmp(&share(b))).copied()
    }

    /// The nearest placement that is all on screen. Windows do this themselves with any that they are given.
    ///
    /// A window that the monitors show whole is left as it is, also across two of them. Any other moves onto the one
    /// that shows the most of it, or else to the middle of the first, and shrinks if it has to.
    #[must_use]
    pub fn fitted(self, monitors: &[Monitor]) -> Self {
        let this @ Self { size, .. } = self.with_usable_size();
        let monitors: Vec<_> = monitors.iter().copied().filter(Monitor::is_usable).collect();
        let Some(&first) = monitors.first() else { return Self { position: None, ..this } };
        let Some(corner) = this.position.map(|position| position.as_dvec2()) else {
            let sizes = monitors.iter().map(|monitor| monitor.limit(size));
            let largest = sizes.max_by(|a, b| a.element_product().total_cmp(&b.element_product()));
            return Self { size: largest.unwrap_or(size), ..this };
        };
        let home = this.monitor(&monitors);
        if let Some(home) = home {
            let extent = home.measure(size);
            let slack = (extent / 4.0).min(DVec2::splat(SLACK * f64::from(home.scale)));
            let screens: Vec<_> = monitors.iter().map(Monitor::area).collect();
            if Area::new(corner + slack, extent - 2.0 * slack).is_covered(&screens) {
                return this;
            }
        }
        let monitor = home.unwrap_or(first);
        let (size, screen) = (monitor.limit(size), monitor.area());
        let spare = (monitor.size.as_dvec2() - monitor.measure(size)).max(DVec2::ZERO);
        let margin = (MARGIN * f64::from(monitor.scale)).min(spare / 2.0);
        let offset = if home.is_some() {
            let wanted = corner - screen.min;
            let is_inside = wanted.cmpge(DVec2::ZERO) & wanted.cmple(spare);
            DVec2::select(is_inside, wanted, wanted.max(margin).min(spare - margin))
        } else {
            spare / 2.0
        };
        Self { position: Some((screen.min + offset).floor().as_ivec2()), size, ..this }
    }

    /// The same in the middle of `owner`, and on screen. It has no position if the owner has none.
    #[must_use]
    pub fn centered_on(self, owner: &Self, monitors: &[Monitor]) -> Self {
        let scale = owner.monitor(monitors).map_or(1.0, |monitor| monitor.scale);
        let offset = ((owner.size - self.size) * scale / 2.0).round().as_ivec2();
        Self { position: owner.position.map(|corner| corner.saturating_add(offset)), ..self }.fitted(monitors)
    }
}
