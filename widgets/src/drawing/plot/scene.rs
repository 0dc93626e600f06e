//! What one run draws and reads, once the ranges and the frame are decided.

use super::frame::{Frame, Span};
use super::heat::Heat;
use super::scale::Ruler;
use super::series::Plotted;
use crate::Theme;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) theme: &'a Theme,
    pub(super) series: &'a [Plotted<'a>],
    pub(super) heat: Option<&'a Heat<'a>>,
    /// x, y and the second y.
    pub(super) rulers: [Ruler<'a>; 3],
    /// For each y axis.
    pub(super) frames: [Frame; 2],
    /// How much of x a group of bars has.
    pub(super) slot: f64,
    /// The range of x, and what is outside it only by rounding.
    pub(super) readable: Span,
}

impl<'a> Scene<'a> {
    pub(super) fn rulers_of(&self, side: usize) -> [Ruler<'a>; 2] {
        [self.rulers[0], self.rulers[1 + side]]
    }
}
