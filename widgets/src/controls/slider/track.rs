//! The parts that both kinds of slider are drawn with, and where the pointer is along them.

use tilepane_core::geometry::Axis;
use tilepane_core::style::{Align, BehaviorFlags, Direction, Justify, TouchAction};
use tilepane_core::{Element, Interactive, Painted, Styled, Ui, percent};

use crate::{Theme, column, row};

const NATURAL_LENGTH: f32 = 160.0;
const BAR: f32 = 4.0;
/// The room on either side of a thumb.
const CLEARANCE: f32 = 3.0;

/// The way that a slider lies. It starts where a row does, or at the bottom.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub(super) axis: Axis,
    /// The diameter of a thumb.
    pub(super) thumb: f32,
}

/// The pointer of a drag, in shares of the track.
pub(super) struct Pointed {
    pub(super) share: f64,
    /// From a thumb's centre to its edge.
    reach: f64,
}

impl Pointed {
    /// From the centre of a thumb at `share` to the pointer, if the pointer is on that thumb.
    pub(super) fn grip(&self, share: f64) -> Option<f64> {
        Some(self.share - share).filter(|grip| grip.abs() <= self.reach)
    }
}

impl Track {
    /// `None` unless the enclosing slider was dragged in this event.
    pub(super) fn pointed(self, ui: &mut Ui) -> Option<Pointed> {
        let response = ui.response();
        let (point, area) = (response.pointer().filter(|_| response.dragged())?, ui.content_box());
        let (along, length) = match self.axis {
            Axis::Y => (area.max.y - point.y, area.height()),
            _ if self.is_mirrored(ui) => (area.max.x - point.x, area.width()),
            _ => (point.x - area.min.x, area.width()),
        };
        let length = (length - self.thumb).max(1.0);
        Some(Pointed {
            share: ((along - self.thumb / 2.0) / length).into(),
            reach: (self.thumb / 2.0 / length).into(),
        })
    }

    pub(super) fn is_mirrored(self, ui: &Ui) -> bool {
        self.axis == Axis::X && ui.is_right_to_left()
    }

    /// The slider's own box, which is at least `length` long.
    pub(super) fn frame(self, element: Element, length: f32) -> Element {
        let element = element
            .draggable()
            .touch_action(TouchAction::keeping(self.axis))
            .justify_content(Justify::Center);
        match self.axis {
            Axis::X => element.min_width(length),
            Axis::Y => element.direction(Direction::Row).min_height(length).hugging(),
        }
    }

    /// Tells a screen reader which way the box with a slider's role lies.
    pub(super) fn oriented(self, element: Element) -> Element {
        element.when(self.axis == Axis::Y, |e| e.behavior(BehaviorFlags::VERTICAL))
    }

    /// Says how long the slider would like to be, since the bars take their lengths from it. Gives the box for those,
    /// which stops `inset` short of either end.
    pub(super) fn rail(self, ui: &mut Ui, inset: f32) -> Element {
        let breadth = self.thumb + 2.0 * CLEARANCE;
        let (strut, rail) = match self.axis {
            Axis::X => (column().natural_width(NATURAL_LENGTH), row().height(breadth)),
            Axis::Y => (column().natural_height(NATURAL_LENGTH), column().reverse().width(breadth)),
        };
        strut.show(ui, |_| ());
        self.margins(rail, inset, inset).align_items(Align::Center)
    }

    pub(super) fn margins(self, element: Element, before: f32, after: f32) -> Element {
        match self.axis {
            Axis::X => element.margin_start(before).margin_end(after),
            Axis::Y => element.margin_bottom(before).margin_top(after),
        }
    }

    /// Makes a bar longer, beyond the ends of its rail.
    pub(super) fn overhanging(self, bar: Element, before: f32, after: f32) -> Element {
        match self.axis {
            Axis::X => self.margins(bar, -before, -after).padding_start(before).padding_end(after),
            Axis::Y => self.margins(bar, -before, -after).padding_bottom(before).padding_top(after),
        }
    }

    /// Centres a thumb on a share of its rail.
    pub(super) fn pinned(self, thumb: Element, share: f64) -> Element {
        let (thumb, along) = (self.margins(thumb, -self.thumb / 2.0, 0.0).absolute(), percent(100.0 * share));
        match self.axis {
            Axis::X => thumb.top(CLEARANCE).inset_start(along),
            Axis::Y => thumb.left(CLEARANCE).bottom(along),
        }
    }

    pub(super) fn filled_bar(self, share: f64, theme: &Theme) -> Element {
        self.bar(share)
            .background(theme.accent)
            .when_invalid(|s| s.background(theme.danger))
            .when_disabled(|s| s.background(theme.disabled_text))
    }

    pub(super) fn empty_bar(self, share: f64, theme: &Theme) -> Element {
        self.bar(share).background(theme.track).when_disabled(|s| s.background(theme.border))
    }

    fn bar(self, share: f64) -> Element {
        let bar = column().grow(share).radius(BAR / 2.0);
        if self.axis == Axis::Y { bar.width(BAR) } else { bar.height(BAR) }
    }
}

pub(super) fn thumb(theme: &Theme) -> Element {
    column()
        .size(theme.size.mark, theme.size.mark)
        .shrink(0)
        .radius(theme.size.mark)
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
