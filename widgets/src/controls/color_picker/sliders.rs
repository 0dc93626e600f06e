//! The square and the strips that are dragged. Like a picture, they do not mirror.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{Vec2, vec2};
use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::semantics::{NumberRange, Request};
use tilepane_core::style::{Cursor, Gradient, Role, TouchAction};
use tilepane_core::{Color, Element, Interactive, Painted, Styled, TextBuffer, Ui, percent};

use super::hsv::Hsv;
use crate::controls::cancelled_touch::before_cancelled_touch;
use crate::{Locale, Localized, Themed, Word, column};

const THUMB: f32 = 16.0;
const CHECK: f32 = 4.0;
/// The share of the way that a page key goes.
const PAGE: f32 = 0.1;

fn control(name: &str) -> Element {
    let slider = column().role(Role::Slider).name(name).draggable().focusable().lend_states();
    slider.right_to_left(false).relative().shrink(0).when_disabled(|s| s.opacity(0.4))
}

/// Covers its parent.
pub(super) fn coat(radius: f32) -> Element {
    column().absolute().inset(0).radius(radius)
}

/// The squares that show through a translucent colour.
pub(super) fn checks(ui: &mut Ui, radius: f32) {
    let theme = ui.theme();
    coat(radius).background(theme.surface).show(ui, |ui| {
        ui.draw(|painter| {
            let counts = (painter.size() / CHECK).ceil().as_uvec2();
            for y in 0..counts.y {
                for x in (y % 2..counts.x).step_by(2) {
                    let corner = vec2(x as f32, y as f32) * CHECK;
                    painter.fill(Rect::from_origin_size(corner, Vec2::splat(CHECK)), theme.track);
                }
            }
        })
    });
}

/// A ring around `color`, centred at a share of its parent. It is white on any theme, as it lies on any colour.
fn thumb(ui: &mut Ui, at: Vec2, color: Color) {
    let theme = ui.theme();
    let place =
        column().absolute().left(percent(at.x * 100.0)).top(percent(at.y * 100.0)).margin(-THUMB / 2.0);
    let ring = place.size(THUMB, THUMB).radius(THUMB).background(color).border(2, Color::WHITE);
    ring.outline(1, 0, Color::BLACK.with_alpha(0.35))
        .hover(|s| s.outline(1, 0, Color::BLACK.with_alpha(0.6)))
        .pressed(|s| s.outline(2, 0, Color::BLACK.with_alpha(0.6)))
        // The accent would be lost on a blue.
        .keyboard_focused(|s| s.outline(3, 0, theme.text))
        .show(ui, |_| ());
}

/// Where the enclosing box is being dragged, as a share of its content box.
fn dragged_to(ui: &mut Ui) -> Option<Vec2> {
    let response = ui.response();
    let pointer = response.pointer().filter(|_| response.dragged())?;
    let area = ui.content_box();
    Some((pointer - area.min) / area.size().max(Vec2::ONE))
}

/// How far a key moves right and up, where a small step is `step`.
fn nudge(press: &KeyPress, step: f32) -> Option<Vec2> {
    let step = match press.mods {
        Mods::NONE => step,
        Mods::SHIFT => 10.0 * step,
        _ => return None,
    };
    Some(match press.key {
        Key::Left => vec2(-step, 0.0),
        Key::Right => vec2(step, 0.0),
        Key::Down => vec2(0.0, -step),
        Key::Up => vec2(0.0, step),
        Key::PageDown => vec2(0.0, -PAGE),
        Key::PageUp => vec2(0.0, PAGE),
        Key::Home => Vec2::NEG_X,
        Key::End => Vec2::X,
        _ => return None,
    })
}

/// Tells a screen reader of `share` as a number up to `steps`, and lets it ask for another.
fn assist(ui: &mut Ui, share: &mut f32, steps: f32) {
    let asked = match ui.take_request() {
        Some(Request::SetNumber(number)) if number.is_finite() => number as f32 / steps,
        Some(Request::Increment) => *share + 1.0 / steps,
        Some(Request::Decrement) => *share - 1.0 / steps,
        _ => *share,
    };
    *share = asked.clamp(0.0, 1.0);
    ui.set_number_range(NumberRange {
        value: (*share * steps).round().into(),
        min: 0.0,
        max: steps.into(),
        step: 1.0,
    });
}

/// Saturation from left to right, and value from the bottom up.
pub(super) fn square(ui: &mut Ui, hsv: &mut Hsv) {
    let theme = ui.theme();
    control(&ui.say(Word::SaturationAndBrightness)).height(144).cursor(Cursor::Crosshair).show(ui, |ui| {
        let old = vec2(hsv.saturation, hsv.value);
        let old = before_cancelled_touch(ui, old).unwrap_or(old);
        let moved = ui.take_key(|press| nudge(press, 0.01)).map(|nudge| old + nudge);
        let moved = moved.or_else(|| dragged_to(ui).map(|at| vec2(at.x, 1.0 - at.y)));
        [hsv.saturation, hsv.value] = moved.unwrap_or(old).clamp(Vec2::ZERO, Vec2::ONE).to_array();
        assist(ui, &mut hsv.saturation, 100.0);
        let locale = ui.locale();
        let [saturation, brightness] =
            [hsv.saturation, hsv.value].map(|share| locale.percent(format_args!("{:.0}", share * 100.0)));
        let value = Word::SaturationAndBrightnessValue.with("saturation", &*saturation);
        ui.set_value(locale.say(value.with("brightness", &*brightness)));

        let radius = theme.radius.control;
        coat(radius)
            .gradient(Gradient::linear(90, [(0, Color::WHITE), (1, Hsv::pure(hsv.hue))]))
            .show(ui, |_| ());
        let shade =
            coat(radius).gradient(Gradient::linear(180, [(0, Color::TRANSPARENT), (1, Color::BLACK)]));
        shade.show(ui, |_| ());
        coat(radius).border(1, theme.hover_tint).show(ui, |_| ());
        thumb(ui, vec2(hsv.saturation, 1.0 - hsv.value), hsv.color().with_alpha(1));
    });
}

pub(super) fn hue(ui: &mut Ui, hsv: &mut Hsv) {
    let stops = [0, 1, 2, 3, 4, 5, 6].map(|sixth| sixth as f32 / 6.0).map(|hue| (hue, Hsv::pure(hue)));
    strip(ui, Word::Hue, &mut hsv.hue, (360.0, degrees), &stops, Hsv::pure);
}

pub(super) fn opacity(ui: &mut Ui, hsv: &mut Hsv) {
    let (opaque, surface) = (hsv.color().with_alpha(1), ui.theme().surface);
    let stops = [(0.0, opaque.with_alpha(0)), (1.0, opaque)];
    strip(ui, Word::Opacity, &mut hsv.alpha, (100.0, Locale::percent), &stops, |alpha| {
        opaque.with_alpha(alpha).over(surface)
    });
}

fn degrees(locale: &Locale, degrees: f32) -> TextBuffer {
    TextBuffer::new(format_args!("{}°", locale.number(degrees)))
}

fn strip(
    ui: &mut Ui,
    name: Word,
    share: &mut f32,
    (steps, write): (f32, fn(&Locale, f32) -> TextBuffer),
    stops: &[(f32, Color)],
    color_at: impl FnOnce(f32) -> Color,
) {
    let (theme, locale) = (ui.theme(), ui.locale());
    let slider = control(&locale.say(name)).touch_action(TouchAction::PanY);
    slider.height(THUMB + 4.0).padding_x(THUMB / 2.0).show(ui, |ui| {
        *share = before_cancelled_touch(ui, *share).unwrap_or(*share);
        let moved = ui.take_key(|press| nudge(press, 1.0 / steps)).map(|nudge| *share + nudge.element_sum());
        *share = moved.or_else(|| Some(dragged_to(ui)?.x)).unwrap_or(*share);
        assist(ui, share, steps);
        ui.set_value(write(&locale, (*share * steps).round_ties_even()));

        let radius = 1.5 * CHECK;
        coat(radius).top(4).bottom(4).show(ui, |ui| {
            if stops.iter().any(|(_, color)| color.a < u8::MAX) {
                checks(ui, radius);
            }
            coat(radius).gradient(Gradient::linear(90, stops.iter().copied())).show(ui, |_| ());
            coat(radius).border(1, theme.hover_tint).show(ui, |_| ());
        });
        column().relative().grow(1).show(ui, |ui| thumb(ui, vec2(*share, 0.5), color_at(*share)));
    });
}
