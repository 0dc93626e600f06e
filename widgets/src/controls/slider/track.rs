//! The parts that both kinds of slider are drawn with, and where the pointer is along them.

use tilepane_core::{Element, Painted, Styled, Ui};

use crate::{Theme, column};

pub(super) const THUMB: f32 = 18.0;
pub(super) const NATURAL_LENGTH: f32 = 160.0;

/// The pointer of a drag, in shares of the track.
pub(super) struct Pointed {
    pub(super) share: f64,
    /// From a thumb's centre to its edge.
    reach: f64,
}

impl Pointed {
    /// `None` unless the enclosing slider was dragged in this event.
    pub(super) fn read(ui: &mut Ui) -> Option<Self> {
        let response = ui.response();
        let x = response.pointer().filter(|_| response.dragged())?.x;
        let area = ui.content_box();
        let x = if ui.is_right_to_left() { area.max.x - x } else { x - area.min.x };
        let length = (area.width() - THUMB).max(1.0);
        Some(Self { share: ((x - THUMB / 2.0) / length).into(), reach: (THUMB / 2.0 / length).into() })
    }

    /// From the centre of a thumb at `share` to the pointer, if the pointer is on that thumb.
    pub(super) fn grip(&self, share: f64) -> Option<f64> {
        Some(self.share - share).filter(|grip| grip.abs() <= self.reach)
    }
}

pub(super) fn filled_bar(share: f64, theme: &Theme) -> Element {
    bar(share)
        .background(theme.accent)
        .when_invalid(|s| s.background(theme.danger))
        .when_disabled(|s| s.background(theme.disabled_text))
}

pub(super) fn empty_bar(share: f64, theme: &Theme) -> Element {
    bar(share).background(theme.track).when_disabled(|s| s.background(theme.border))
}

fn bar(share: f64) -> Element {
    column().grow(share).height(4).radius(2)
}

pub(super) fn thumb(theme: &Theme) -> Element {
    column()
        .size(THUMB, THUMB)
        .shrink(0)
        .radius(THUMB)
        .background(theme.surface)
        .border(2, theme.accent)
        .hover(|s| s.outline(4, 0, theme.accent.with_alpha(0.18)))
        .pressed(|s| held(s, theme))
        .keyboard_focused(|s| theme.focus_ring(s))
        .when_invalid(|s| s.border_color(theme.danger))
        .when_disabled(|s| s.border_color(theme.disabled_text))
}

/// The look of a thumb that is being dragged.
pub(super) fn held<T: Painted>(style: T, theme: &Theme) -> T {
    style.background(theme.accent).outline(4, 0, theme.accent.with_alpha(0.28))
}
