//! Which part of the content is in view.

use tilepane_core::Scalar;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;

/// The zooms at which a layer is still rastered at its size on screen.
pub(super) const WIDEST_RANGE: [f32; 2] = [1.0 / 64.0, 4096.0];
const FURTHEST: f32 = 1e7;
/// The room left around what is fitted or brought into view, in logical pixels.
const MARGIN: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Content,
    Part(Rect),
}

/// Where a [`pan_zoom`](super::pan_zoom) shows its content, and how large. Its methods ignore numbers that are
/// not finite, and zooms that are not positive.
///
/// ```
/// # use tilepane_core::glam::Vec2;
/// # use tilepane_widgets::prelude::*;
/// let camera = Camera::new(Vec2::ZERO, 2);
/// assert_eq!(camera.to_content(Vec2::new(100.0, 40.0)), Vec2::new(50.0, 20.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    offset: Vec2,
    zoom: f32,
    /// What it keeps fitted until it is moved.
    subject: Option<Subject>,
    /// The size and the zoom limits of the widget that last showed it.
    size: Vec2,
    limits: [f32; 2],
}

impl Default for Camera {
    fn default() -> Self {
        Self { offset: Vec2::ZERO, zoom: 1.0, subject: None, size: Vec2::ZERO, limits: WIDEST_RANGE }
    }
}

impl Camera {
    /// One that shows the content's top left corner at `offset`, magnified by `zoom`.
    pub fn new(offset: Vec2, zoom: impl Scalar) -> Self {
        let mut camera = Self::default();
        camera.set_zoom(zoom);
        camera.set_offset(offset);
        camera
    }

    /// One that starts by [fitting](Self::fit) the content.
    pub fn fitted() -> Self {
        Self { subject: Some(Subject::Content), ..Self::default() }
    }

    /// Where the content's top left corner is, in logical pixels from the widget's.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }

    /// The magnification. At 1 the content has its natural size.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Moves the content's top left corner.
    pub fn set_offset(&mut self, offset: Vec2) {
        if offset.is_finite() {
            (self.offset, self.subject) = (offset.clamp(Vec2::splat(-FURTHEST), Vec2::splat(FURTHEST)), None);
        }
    }

    /// Zooms about the middle of the widget, as far as its limits allow.
    pub fn set_zoom(&mut self, zoom: impl Scalar) {
        self.zoom_about(self.size / 2.0, zoom.to_f32());
    }

    /// Multiplies the [zoom](Self::set_zoom).
    pub fn zoom_by(&mut self, factor: impl Scalar) {
        self.set_zoom(self.zoom * factor.to_f32());
    }

    /// Goes back to the content's corner, at its natural size.
    pub fn reset(&mut self) {
        self.set_zoom(1);
        self.set_offset(Vec2::ZERO);
    }

    /// Centres all of the content, as large as fits, with its absolute and transformed boxes. It stays fitted through
    /// changes until it is moved, but holds still while something in it is dragged.
    pub fn fit(&mut self) {
        self.subject = Some(Subject::Content);
    }

    /// Like [`fit`](Self::fit), for a rectangle in the content's coordinates.
    pub fn fit_to(&mut self, part: Rect) {
        if part.size().is_finite() {
            self.subject = Some(Subject::Part(part));
        }
    }

    /// The point of the content that is at a point of the widget.
    pub fn to_content(&self, point: Vec2) -> Vec2 {
        (point - self.offset) / self.zoom
    }

    /// The part of the content that is in view.
    pub fn visible(&self) -> Rect {
        Rect::new(self.to_content(Vec2::ZERO), self.to_content(self.size))
    }

    pub(super) fn pan_by(&mut self, distance: Vec2) {
        if distance != Vec2::ZERO {
            self.set_offset(self.offset + distance);
        }
    }

    pub(super) fn zoom_about(&mut self, point: Vec2, zoom: f32) {
        if zoom > 0.0 && zoom.is_finite() {
            let (held, zoom) = (self.to_content(point), zoom.clamp(self.limits[0], self.limits[1]));
            self.subject = None;
            if std::mem::replace(&mut self.zoom, zoom) != zoom {
                self.set_offset(point - held * zoom);
            }
        }
    }

    /// Tells it of the widget that shows it.
    pub(super) fn mount(&mut self, size: Vec2, limits: [f32; 2]) {
        (self.size, self.limits) = (size, limits);
        self.zoom = self.zoom.clamp(limits[0], limits[1]);
    }

    /// Pans just enough to show a rectangle of the widget. If that is too large, its start is shown.
    pub(super) fn reveal(&mut self, wanted: Rect) {
        let is_cut = wanted.min.cmplt(Vec2::ZERO) | wanted.max.cmpgt(self.size);
        let fills = wanted.min.cmple(Vec2::ZERO) & wanted.max.cmpge(self.size);
        let roomy = wanted.inflated(MARGIN);
        let distance = (self.size - roomy.max).min(Vec2::ZERO).max(-roomy.min);
        self.pan_by(Vec2::select(is_cut & !fills, distance, Vec2::ZERO));
    }

    /// Fits its subject, if it has one. `content` measures the content.
    pub(super) fn follow_subject(&mut self, content: impl FnOnce() -> Option<Rect>) {
        let subject = self.subject;
        let part = match subject {
            Some(Subject::Content) => content(),
            Some(Subject::Part(part)) => Some(part),
            None => None,
        };
        let Some(part) = part.filter(|_| self.size.min_element() > 0.0) else { return };
        let room = (self.size - 2.0 * MARGIN).max(self.size / 2.0);
        self.set_zoom(if part.is_empty() { 1.0 } else { (room / part.size()).min_element() });
        self.set_offset(self.size / 2.0 - part.center() * self.zoom);
        self.subject = subject;
    }
}
