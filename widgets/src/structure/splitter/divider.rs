//! The line between two panes, which the splitter and the dock share.

use tilepane_core::geometry::Axis;
use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::semantics::{NumberRange, Request};
use tilepane_core::style::{Cursor, Direction, Justify, Role, TouchAction};
use tilepane_core::{Element, Interactive, Painted, Styled, Ui};

use crate::controls::cancelled_touch::before_cancelled_touch;
use crate::{Localized, Themed, Word, column};

/// The room that the line takes between the panes, in logical pixels.
pub(crate) const LINE: f32 = 1.0;
/// How far over each pane it can still be grabbed.
pub(crate) const REACH: f32 = 3.0;
/// The share that an arrow key moves it by, and with Shift.
const STEP: f32 = 0.02;
const LEAP: f32 = 0.1;

/// What the user asked of a divider.
#[derive(Clone, Copy)]
pub(crate) enum Adjustment {
    /// From a share, by a distance in logical pixels.
    Drag(f32, f32),
    By(f32),
    To(f32),
    Reset,
}

/// The room that two panes share, and the least that each needs.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub(crate) length: f32,
    pub(crate) least: [f32; 2],
}

impl Room {
    /// The nearest share that leaves both panes enough. If none does, they go short alike.
    pub(crate) fn limit(self, share: f32) -> f32 {
        let [first, second] = self.least;
        let length = self.length.max(first + second).max(1.0);
        share.min(1.0 - second / length).max(first / length)
    }

    pub(crate) fn adjusted(self, share: f32, adjustment: Adjustment, usual: f32) -> f32 {
        match adjustment {
            Adjustment::Reset => usual,
            _ if self.length <= self.least[0] + self.least[1] => share,
            Adjustment::Drag(from, distance) => self.limit(self.limit(from) + distance / self.length),
            Adjustment::By(step) => self.limit(self.limit(share) + step),
            Adjustment::To(share) => self.limit(share),
        }
    }
}

/// The share where the drag began and the distance since, so that the line stays under the pointer after
/// that has been past a limit.
#[derive(Default)]
struct Drag(Option<(f32, f32)>);

/// Shows a divider between panes that lie along `axis`. `element` places it.
#[track_caller]
pub(crate) fn divider(ui: &mut Ui, element: Element, axis: Axis, share: f32) -> Option<Adjustment> {
    let (theme, locale) = (ui.theme(), ui.locale());
    let element = element.defaults(|e| {
        let e = e.role(Role::Separator).name(locale.say(Word::Resize)).draggable().focusable().lend_states();
        let e =
            e.touch_action(TouchAction::keeping(axis)).z_index(1).shrink(0).justify_content(Justify::Center);
        match axis {
            Axis::X => e.direction(Direction::Row).width(LINE + 2.0 * REACH).cursor(Cursor::EwResize),
            Axis::Y => e.height(LINE + 2.0 * REACH).cursor(Cursor::NsResize),
        }
    });
    element.show_with(ui, |ui| {
        let percent = (f64::from(share) * 100.0).round();
        ui.set_value(locale.percent(percent));
        ui.set_number_range(NumberRange {
            value: percent,
            min: 0.0,
            max: 100.0,
            step: (STEP * 100.0).into(),
        });
        let (line, faint) =
            (column().basis(LINE).background(theme.control_border), theme.accent.with_alpha(0.3));
        line.hover(|s| s.background(theme.accent).outline(1, 0, faint))
            .pressed(|s| s.background(theme.accent).outline(1, 0, theme.accent))
            .keyboard_focused(|s| s.background(theme.accent).outline(1, 0, theme.accent))
            .when_disabled(|s| s.background(theme.border))
            .show(ui, |_| ());

        let forwards = if axis == Axis::X && ui.is_right_to_left() { -1.0 } else { 1.0 };
        before_cancelled_touch(ui, share)
            .map(Adjustment::To)
            .or_else(|| ui.take_key(|press| after_key(press, axis, forwards)))
            .or_else(|| after_request(ui.take_request()?))
            .or_else(|| after_drag(ui, axis, forwards, share))
    })
}

fn after_key(press: &KeyPress, axis: Axis, forwards: f32) -> Option<Adjustment> {
    let step = forwards * if press.mods == Mods::SHIFT { LEAP } else { STEP };
    match (press.key, axis) {
        _ if !(press.mods - Mods::SHIFT).is_empty() => None,
        (Key::Left, Axis::X) | (Key::Up, Axis::Y) => Some(Adjustment::By(-step)),
        (Key::Right, Axis::X) | (Key::Down, Axis::Y) => Some(Adjustment::By(step)),
        (Key::Home, _) => Some(Adjustment::To(0.0)),
        (Key::End, _) => Some(Adjustment::To(1.0)),
        (Key::Enter, _) => Some(Adjustment::Reset),
        _ => None,
    }
}

fn after_request(request: Request) -> Option<Adjustment> {
    match request {
        Request::SetNumber(percent) if percent.is_finite() => Some(Adjustment::To(percent as f32 / 100.0)),
        Request::Increment => Some(Adjustment::By(STEP)),
        Request::Decrement => Some(Adjustment::By(-STEP)),
        _ => None,
    }
}

fn after_drag(ui: &mut Ui, axis: Axis, forwards: f32, share: f32) -> Option<Adjustment> {
    let response = Some(ui.response()).filter(|response| response.dragged())?;
    let mut drag = ui.state::<Drag>();
    if response.drag_started() {
        let resets = response.click_count() == 2;
        drag.0 = (!resets).then_some((share, 0.0));
        return resets.then_some(Adjustment::Reset);
    }
    let (from, distance) = drag.0.as_mut()?;
    *distance += response.drag_delta()[axis.index()] * forwards;
    Some(Adjustment::Drag(*from, *distance))
}
