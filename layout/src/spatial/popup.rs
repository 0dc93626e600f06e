//! What a popup is placed beside, and whether it shows.

use tilepane_core::geometry::{SpaceRect, snap, transformed_bounds};
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::tree::{Anchor, Spot};

use super::fit::Fit;
use super::state::{SpatialId, SpatialState};

/// The near and the far corner of something.
pub(crate) type Bounds = (DVec2, DVec2);

/// Says where a space is in this frame.
type States<'a> = dyn FnMut(SpatialId) -> SpatialState + 'a;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Popup {
    pub(crate) anchor: Anchor,
    pub(crate) right_to_left: bool,
    /// Where the pointer is, if this is the preview of a drag.
    pub(crate) pointer: Option<Vec2>,
    /// What it sits beside.
    pub(crate) target: Option<(SpatialId, Bounds)>,
    pub(crate) watched: Watched,
    /// Where the target was when the popup last followed it, in device pixels.
    pub(crate) pin: Option<Bounds>,
    /// Whether it stays where it opened, as a menu does.
    pub(crate) stays: bool,
    /// Whether the keys act on it, so that it is drawn even while its anchor is out of view.
    pub(crate) is_in_use: bool,
}

/// The box whose leaving the view hides or pins a popup.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Watched {
    /// There is none, as for a dialog.
    Nothing,
    Hidden,
    /// The box, and then those that clip it.
    Boxes(Vec<(SpatialId, SpaceRect)>),
}

impl Popup {
    /// What it sits beside, in device pixels.
    pub(crate) fn target_bounds(&self, state: &mut States) -> Bounds {
        self.pin.filter(|_| self.stays || self.is_out_of_view(state)).unwrap_or_else(|| {
            let in_window = |(space, (min, max))| transformed_bounds(&state(space).to_window, min, max);
            self.target.map(in_window).unwrap_or_default()
        })
    }

    pub(super) fn is_hidden(&self, state: &mut States) -> bool {
        self.pointer.is_none() && !self.is_in_use && self.is_out_of_view(state)
    }

    /// Whether the watched box is not drawn, or lies wholly outside one of its clips, as after scrolling.
    fn is_out_of_view(&self, state: &mut States) -> bool {
        let Watched::Boxes(boxes) = &self.watched else { return self.watched == Watched::Hidden };
        let mut boxes = boxes.iter().map(|&(space, rect)| {
            let state = state(space);
            (state.hidden, transformed_bounds(&state.to_window, rect.min.as_dvec2(), rect.max.as_dvec2()))
        });
        boxes.next().is_some_and(|(is_hidden, (min, max))| {
            is_hidden
                || boxes
                    .any(|(_, (clip_min, clip_max))| max.cmplt(clip_min).any() || min.cmpgt(clip_max).any())
        })
    }

    /// Its corner in a window of this logical size, for its own size in device pixels.
    pub(super) fn origin(&self, size: DVec2, (window, scale): (Vec2, f32), state: &mut States) -> DVec2 {
        let (anchor, right_to_left, scale) = (self.anchor, self.right_to_left, f64::from(scale));
        let window = window.as_dvec2() * scale;
        let fit = Fit { anchor, size, window: snap(window), scale, right_to_left };
        match (self.pointer, anchor.spot) {
            // Below the pointer and after it, as far as the window allows.
            (Some(pointer), _) => {
                let (pointer, gap) = (pointer.as_dvec2(), f64::from(anchor.gap));
                let mut origin = (pointer + gap) * scale;
                if right_to_left {
                    origin.x = (pointer.x - gap) * scale - size.x;
                }
                snap(origin.min(window - size).max(DVec2::ZERO))
            }
            (None, Spot::Window(share)) => fit.in_window(share.as_dvec2()),
            (None, _) => {
                let (min, max) = self.target_bounds(state);
                fit.beside(min, max)
            }
        }
    }
}
