//! One of a few options, all of which are in view: radio buttons, and segmented controls.

use std::fmt::Display;

use tilepane_core::input::{Key, KeyPress};
use tilepane_core::style::{Align, Direction, GridFlow, Role};
use tilepane_core::{
    Color, Element, Interactive, Length, Painted, Response, Styled, TextBuffer, Typeset, Ui, minmax, percent,
};

use crate::controls::roving::takes_focus_along;
use crate::controls::toggle::mark;
use crate::{Theme, Themed, column, label, row};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Column,
    Row,
    Segments,
}

/// Chooses one of a few values. Made by [`radio_group`] or [`segmented`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Choice<'a, T> {
    element: Element,
    value: &'a mut T,
    options: Vec<(T, TextBuffer)>,
    form: Form,
}

crate::styled!(Choice<'_, T>, T);

/// A column of radio buttons, of which the one that equals `value` is on. None is if none does.
///
/// It is one Tab stop, and the arrow keys, Home and End choose.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::radio_group;
/// fn shipping(days: &mut u32, ui: &mut Ui) {
///     radio_group(days, [(5, "Standard"), (1, "Next day")]).name("Shipping").show(ui);
/// }
/// ```
pub fn radio_group<T: PartialEq>(
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl Display)>,
) -> Choice<'_, T> {
    let options = options.into_iter().map(|(value, text)| (value, TextBuffer::new(text))).collect();
    Choice { element: Element::new(), value, options, form: Form::Column }
}

/// Like a [`radio_group`], as one bar of buttons.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::segmented;
/// fn period(days: &mut u32, ui: &mut Ui) {
///     segmented(days, [(1, "Day"), (7, "Week"), (30, "Month")]).name("Period").show(ui);
/// }
/// ```
pub fn segmented<T: PartialEq>(
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl Display)>,
) -> Choice<'_, T> {
    Choice { form: Form::Segments, ..radio_group(value, options) }
}

/// The option that has the focus.
#[derive(Default)]
struct Focused(Option<usize>);

impl<T: PartialEq> Choice<'_, T> {
    /// Puts radio buttons side by side, on as many lines as they need.
    pub fn horizontal(self) -> Self {
        Self { form: if self.form == Form::Column { Form::Row } else { self.form }, ..self }
    }

    /// Declares the group. Its response says whether the value [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, value, options, form } = self;
        let theme = ui.theme();
        element.defaults(|e| form.group(e, &theme)).show(ui, |ui| {
            let (mut focused, count) = (ui.state::<Focused>(), options.len());
            let chosen = options.iter().position(|(option, _)| option == value);
            let follows = takes_focus_along(ui, chosen);
            let stop = focused.0.take().filter(|&index| index < count && !follows).or(chosen).unwrap_or(0);
            let right_to_left = ui.is_right_to_left();
            let keyed = ui.take_key(|press| after_key(press, stop, count, 1, right_to_left));
            let (mut picked, is_invalid) = (keyed, ui.response().is_invalid());
            for (index, (_, text)) in options.iter().enumerate() {
                let option = row().role(Role::Radio).clickable().focusable().align_items(Align::Center);
                let option = option.tab_index(if index == stop { 0 } else { -1 }).invalid(is_invalid);
                let response = match form {
                    Form::Segments => segment(ui, option, text, chosen == Some(index), &theme),
                    _ => radio(ui, option, text, chosen == Some(index), &theme),
                };
                if keyed == Some(index) {
                    ui.focus(&response);
                } else if follows && index == stop {
                    ui.rest_focus(Some(response));
                }
                picked = picked.or(response.clicked().then_some(index));
                focused.0 = focused.0.or(response.is_focused().then_some(index));
            }
            picked.inspect(|&index| choose(ui, value, options, index));
        })
    }
}

/// Makes the option at `index` the value of the enclosing control.
pub(crate) fn choose<T: PartialEq, D>(ui: &mut Ui, value: &mut T, mut options: Vec<(T, D)>, index: usize) {
    if options.get(index).is_some_and(|(option, _)| option != value) {
        *value = options.swap_remove(index).0;
        ui.mark_changed();
    }
}

/// Where a key leads among radio buttons. Up and Down pass `row` of them.
pub(crate) fn after_key(
    press: &KeyPress,
    index: usize,
    count: usize,
    row: usize,
    right_to_left: bool,
) -> Option<usize> {
    let last = count.checked_sub(1).filter(|_| press.mods.is_empty())?;
    let (next, previous) = ((index + 1) % count, (index + last) % count);
    match press.key {
        Key::Left | Key::Right if (press.key == Key::Right) != right_to_left => Some(next),
        Key::Left | Key::Right => Some(previous),
        Key::Up => Some((index + count - row) % count),
        Key::Down => Some((index + row) % count),
        Key::Home => Some(0),
        Key::End => Some(last),
        _ => None,
    }
}

impl Form {
    fn group(self, element: Element, theme: &Theme) -> Element {
        let element = element.role(Role::RadioGroup).row_gap(theme.space.small);
        match self {
            Self::Column => element.align_items(Align::Start),
            Self::Row => element.direction(Direction::Row).wrap().column_gap(theme.space.large),
            Self::Segments => element
                // In a grid that is too narrow, only the longest texts are cut.
                .direction(Direction::Grid)
                .auto_flow(GridFlow::Column)
                .auto_columns(minmax(0, Length::Auto))
                .hugging()
                .min_width(0)
                .max_width(percent(100))
                .padding(1)
                .radius(theme.radius.control + 1.0)
                .background(theme.sunken)
                .border(1, theme.border)
                .when_invalid(|s| s.border_color(theme.danger)),
        }
    }
}

fn radio(ui: &mut Ui, option: Element, text: &str, on: bool, theme: &Theme) -> Response {
    let option = option.lend_states().gap(theme.space.small).when_disabled(|s| s.color(theme.disabled_text));
    option.show(ui, |ui| {
        ui.set_value(on);
        let (fill, edge) =
            if on { (theme.accent, Color::TRANSPARENT) } else { (theme.field, theme.strong_border) };
        let ring = mark(theme).size(18, 18).radius(9).center().background(fill).border(1, edge);
        ring.when_disabled(|s| s.background(theme.sunken).border_color(theme.control_border)).show(
            ui,
            |ui| {
                if on {
                    let dot = column().size(8, 8).radius(4).background(theme.on_accent);
                    dot.when_disabled(|s| s.background(theme.disabled_text)).show(ui, |_| ());
                }
            },
        );
        label(text).min_width(0).show(ui)
    })
}

fn segment(ui: &mut Ui, option: Element, text: &str, on: bool, theme: &Theme) -> Response {
    let raised = if theme.is_dark { theme.track } else { theme.control };
    option
        .min_width(0)
        .center()
        .padding_x(theme.space.medium - 1.0)
        .padding_y(theme.space.tiny - 1.0)
        .radius(theme.radius.small)
        .font_weight(500)
        .border(1, if on { theme.strong_border } else { Color::TRANSPARENT })
        .color(if on { theme.text } else { theme.muted_text })
        .when(on, |e| e.background(raised))
        .when(!on, |e| e.hover(|s| s.tint(theme.hover_tint).color(theme.text)))
        .pressed(|s| s.tint(theme.pressed_tint))
        .keyboard_focused(|s| s.outline(2, -1, theme.accent))
        .when_disabled(|s| s.color(theme.disabled_text))
        .when(on, |e| e.when_disabled(|s| s.background(theme.control).border_color(theme.control_border)))
        .show(ui, |ui| {
            ui.set_value(on);
            label(text).min_width(0).ellipsis().show(ui)
        })
}
