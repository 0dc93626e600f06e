pub(crate) mod divider;

use tilepane_core::geometry::Axis;
use tilepane_core::style::{BehaviorFlags, Direction};
use tilepane_core::{BadNumber, Element, Interactive, Response, Scalar, Shown, Styled, Ui};

use crate::column;
use divider::{LINE, REACH, Room, divider};

/// Flexbox leaves room unused once the factors that can still grow add up to less than 1.
const GROWTH: f32 = 1e6;

/// One of the two parts of a [`splitter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pane {
    /// Where a row starts, or at the top.
    First,
    /// Where a row ends, or at the bottom.
    Second,
}

/// Two panes with a line between them that the user can move. Made by [`splitter`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Splitter<'a> {
    element: Element,
    axis: Axis,
    bound: Option<&'a mut f32>,
    usual: f32,
    least: [f32; 2],
    bad: BadNumber,
}

crate::styled!(Splitter<'_>);

/// Two columns side by side, which clip their content. The line between them is dragged, or moved with the
/// arrows, Home and End. A double click or Enter puts it back.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::{Pane, label, splitter};
/// fn mail(ui: &mut Ui) {
///     splitter().default_share(0.3).min_sizes(120, 200).grow(1).show(ui, |ui, pane| match pane {
///         Pane::First => label("Folders").show(ui),
///         Pane::Second => label("Messages").show(ui),
///     });
/// }
/// ```
pub fn splitter<'a>() -> Splitter<'a> {
    Splitter {
        element: Element::new(),
        axis: Axis::X,
        bound: None,
        usual: 0.5,
        least: [48.0; 2],
        bad: BadNumber::default(),
    }
}

fn in_range(share: f32, otherwise: f32) -> f32 {
    if share.is_nan() { otherwise } else { share.clamp(0.0, 1.0) }
}

struct OwnShare(f32);

impl<'a> Splitter<'a> {
    /// Puts the first pane above the second.
    pub fn vertical(self) -> Self {
        Self { axis: Axis::Y, ..self }
    }

    /// Keeps the first pane's share of the room, from 0 to 1, in your state. One that does not fit is shown
    /// as near as it can be, and left alone until the user moves the line.
    pub fn share(self, share: &'a mut f32) -> Self {
        Self { bound: Some(share), ..self }
    }

    /// Sets the share that it starts with and is put back to. The default is a half.
    pub fn default_share(mut self, share: impl Scalar) -> Self {
        let share = self.bad.check("default_share", share, BadNumber::UNSIGNED);
        Self { usual: share.map_or(self.usual, |share| share.min(1.0)), ..self }
    }

    /// Sets the least size of each pane in logical pixels. The default is 48.
    pub fn min_sizes(mut self, first: impl Scalar, second: impl Scalar) -> Self {
        let sizes = [first.to_f32(), second.to_f32()]
            .map(|size| self.bad.check("min_sizes", size, BadNumber::UNSIGNED));
        Self { least: [0, 1].map(|pane| sizes[pane].unwrap_or(self.least[pane])), ..self }
    }

    /// Declares the splitter, and calls `content` for each pane. Its response says whether the share
    /// [`changed`](Response::changed).
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, Pane) -> R) -> Response {
        let Self { element, axis, bound, usual, least, bad } = self;
        bad.report(ui);
        let direction = if axis == Axis::X { Direction::Row } else { Direction::Column };
        let pane = |share: f32, least: f32| {
            let pane = column()
                .basis(0)
                .grow(share * GROWTH + 1.0)
                .clip()
                .behavior(BehaviorFlags::CONTAINS_SELECTION);
            if axis == Axis::X { pane.min_width(least) } else { pane.min_height(least) }
        };
        element.defaults(|e| e.direction(direction).min_width(0).min_height(0)).show(ui, |ui| {
            let mut own = ui.state_or(|| OwnShare(usual));
            let stored = bound.unwrap_or(&mut own.0);
            let share = in_range(*stored, usual);
            let line = if axis == Axis::X { column().margin_x(-REACH) } else { column().margin_y(-REACH) };

            pane(share, least[0]).show(ui, |ui| content(ui, Pane::First));
            let adjustment = divider(ui, line, axis, share);
            pane(1.0 - share, least[1]).show(ui, |ui| content(ui, Pane::Second));

            if let Some(adjustment) = adjustment {
                let room = Room { length: ui.content_box().size()[axis.index()] - LINE, least };
                let new = room.adjusted(share, adjustment, usual);
                if std::mem::replace(stored, new) != new {
                    ui.mark_changed();
                }
            }
        })
    }
}
