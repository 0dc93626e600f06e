//! The edge of a title, which resizes its column.

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::semantics::{NumberRange, Request};
use tilepane_core::style::{Align, BehaviorFlags, Cursor, Role, TouchAction};
use tilepane_core::{Element, Interactive, Painted, Styled, Ui};

use super::body::Body;
use super::column::{ColumnPin, NARROWEST, WIDEST};
use crate::controls::cancelled_touch::before_cancelled_touch;
use crate::{Localized, Word};

/// How much a key changes a width by.
const STEP: f32 = 16.0;
const GRIP_WIDTH: f32 = 9.0;

pub(super) enum Resize {
    To(f32),
    /// To the declared width, or from that to the content's.
    Toggle,
}

/// Declares the grip of the enclosing title, and takes the title's keys for it. `dragged` is the width that the pointer
/// asks for, which goes on beyond the limits.
pub(super) fn show(ui: &mut Ui, body: &Body, place: usize, dragged: &mut f32) -> Option<Resize> {
    let Body { arrangement, look, theme, .. } = body;
    let slot = &arrangement.slots[place];
    let (width, forwards) = (ui.size().x, if ui.is_right_to_left() { -1.0 } else { 1.0 });
    let step = |press: &KeyPress| match press.key {
        Key::Right if press.mods == Mods::SHIFT => Some(Resize::To(width + STEP * forwards)),
        Key::Left if press.mods == Mods::SHIFT => Some(Resize::To(width - STEP * forwards)),
        _ => None,
    };
    let by_key = ui.take_key(step);
    let grip = Element::new()
        .role(Role::Separator)
        .name(ui.say(Word::ColumnWidth.with("title", &*slot.column.title)));
    let grip = grip.draggable().cursor(Cursor::EwResize).lend_states().absolute().top(0).bottom(0);
    let grip = grip.touch_action(TouchAction::PanY).behavior(BehaviorFlags::KEYBOARD_EQUIVALENT);
    // The end of a column that is pinned there cannot move, so its start does.
    let is_at_start = slot.pin == Some(ColumnPin::End);
    let is_last = arrangement.slots.get(place + 1).is_none_or(|next| next.pin == Some(ColumnPin::End));
    let is_stuck = arrangement.is_stuck(place);
    let grip = match (is_at_start, is_last || is_stuck) {
        (true, _) => grip.inset_start(0).align_items(Align::Start),
        (false, true) => grip.inset_end(0).align_items(Align::End),
        (false, false) => grip.inset_end(-(GRIP_WIDTH - 1.0) / 2.0).align_items(Align::Center),
    };
    let is_edge =
        is_stuck && (place + 1 == arrangement.scrolling.start || place == arrangement.scrolling.end);
    let is_drawn = !(look.has_column_lines || is_edge || (is_last && !is_at_start));
    grip.width(GRIP_WIDTH).z_index(1).show_with(ui, |ui| {
        let line = Element::new().width(1).grow(1).margin_y(look.header_height / 4.0);
        let line = line.when(is_drawn, |e| e.background(theme.control_border));
        line.hover(|s| s.background(theme.accent)).pressed(|s| s.background(theme.accent)).show(ui, |_| ());
        let [value, min, max, step] = [width, NARROWEST, WIDEST, STEP].map(f64::from);
        ui.set_number_range(NumberRange { value, min, max, step });
        let response = ui.response();
        if response.drag_started() {
            *dragged = width;
        }
        *dragged += response.drag_delta().x * if is_at_start { -forwards } else { forwards };
        let undone = before_cancelled_touch(ui, width).filter(|before| *before != width);
        match ui.take_request() {
            Some(Request::Increment) => Some(Resize::To(width + STEP)),
            Some(Request::Decrement) => Some(Resize::To(width - STEP)),
            Some(Request::SetNumber(width)) if !width.is_nan() => Some(Resize::To(width as f32)),
            _ if response.click_count() == 2 => Some(Resize::Toggle),
            _ if response.drag_delta().x != 0.0 => Some(Resize::To(*dragged)),
            _ => undone.map(Resize::To).or(by_key),
        }
    })
}
