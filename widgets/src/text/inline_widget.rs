//! A widget among the words of a rich text. It is laid out by itself, the text leaves a blank of its size, and it
//! is then moved there. The view runs again after each of those steps, before anything is shown.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::style::{Align, BehaviorFlags};
use tilepane_core::text::InlineBox;
use tilepane_core::{Element, Interactive, Response, Styled, Ui};

use crate::{column, row};

/// Widths that differ by less count as equal.
const SLACK: f32 = 0.5;

#[derive(Default)]
struct Measures {
    widget: Response,
    /// The widget's width when it last had all the room that it wanted.
    natural_width: f32,
    /// The width that it is held to, if any.
    limit: Option<f32>,
}

impl Measures {
    fn read(&self, ui: &mut Ui) -> Option<(Vec2, f32)> {
        let (size, baseline) = (ui.size_of(&self.widget), ui.baseline_of(&self.widget));
        size.map(|size| (size, baseline.unwrap_or(size.y)))
    }

    fn fit(&mut self, width: f32, room: f32) -> f32 {
        if self.limit.is_none_or(|limit| width < limit - SLACK) {
            self.natural_width = width;
        }
        self.limit = Some(room).filter(|&room| room > 0.0 && self.natural_width > room + SLACK);
        self.limit.unwrap_or(self.natural_width)
    }
}

/// Declares the widget at `place`: its blank in the text, and the y of the baseline there. Returns what `content`
/// does, the blank that it needs, and its width when there is room.
#[track_caller]
pub(super) fn show<R>(
    ui: &mut Ui,
    place: Option<(Rect, f32)>,
    content: impl FnOnce(&mut Ui) -> R,
) -> (R, InlineBox, f32) {
    let room = ui.size().x;
    let corner = place.map_or(Vec2::ZERO, |(bounds, baseline)| bounds.min.with_y(baseline));
    let anchor = Element::new().absolute().left(corner.x).top(corner.y).size(0, 0);
    // One that an ellipsis cuts off is still laid out, since it may come to fit.
    let anchor = anchor.when(place.is_none(), |anchor| anchor.clip().skips_tab(true));
    let anchor = anchor.behavior(BehaviorFlags::READ_LAST).unselectable();
    let (result, blank, natural_width) = anchor.show_with(ui, |ui| {
        let mut measures = ui.state::<Measures>();
        let last = measures.read(ui);
        let (size, baseline) = last.unwrap_or_default();
        let width = measures.fit(size.x, room);
        let holder = row().absolute().left(0).top(-baseline).width(width).align_items(Align::Start);
        let widget = column().shrink(0).when(measures.limit.is_some(), |widget| widget.max_width(width));
        let result = holder.show_with(ui, |ui| {
            widget.show_with(ui, |ui| {
                measures.widget = ui.response();
                content(ui)
            })
        });
        if last.is_none() {
            measures.read(ui);
        }
        (result, InlineBox { width, height: size.y, baseline }, measures.natural_width)
    });
    if blank.width < natural_width {
        // A box that fits its content has to go on asking for the whole width, or the widget could never grow back.
        Element::new().natural_width(natural_width).height(0).show(ui, |_| ());
    }
    (result, blank, natural_width)
}
