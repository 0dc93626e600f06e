//! One of a few options, all of which are in view: radio buttons, and segmented controls.

use std::fmt::Display;

use tilepane_core::style::{Align, Direction, GridFlow, Role};
use tilepane_core::{
    Color, Element, Interactive, Length, Painted, Response, Shown, Styled, TextBuffer, Typeset, Ui, minmax,
    percent,
};

use crate::controls::options::{Custom, Options, show_heading};
use crate::controls::roving::{after_key, enabled_from, takes_focus_along};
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
    options: Options<'a, T, TextBuffer>,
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
    Choice { element: Element::new(), value, options: Options::formatted(options), form: Form::Column }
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

impl<'a, T: PartialEq> Choice<'a, T> {
    /// Puts radio buttons side by side, on as many lines as they need.
    pub fn horizontal(self) -> Self {
        Self { form: if self.form == Form::Column { Form::Row } else { self.form }, ..self }
    }

    /// Says which options the user cannot choose. They are dimmed, and the keys pass over them.
    pub fn disabled_options(self, is_disabled: impl Fn(&T) -> bool + 'a) -> Self {
        Self { options: self.options.disable(is_disabled), ..self }
    }

    /// Gathers the options that have the same `heading` under it. Groups come in the order of their first options.
    /// Groups of segments have only a line between them.
    pub fn group_by<G: Display>(self, heading: impl Fn(&T) -> G + 'a) -> Self {
        Self { options: self.options.group_by(heading), ..self }
    }

    /// Declares the group. Its response says whether the value [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        self.declare(ui, None)
    }

    /// Like [`show`](Self::show), with a row that `content` fills in place of each text. The text still names it.
    ///
    /// ```
    /// # use tilepane_core::{Interactive, Ui};
    /// # use tilepane_widgets::prelude::*;
    /// fn view_mode(is_grid: &mut bool, ui: &mut Ui) {
    ///     segmented(is_grid, [(false, "List"), (true, "Grid")]).name("View").show_custom(ui, |ui, is_grid| {
    ///         icon(if *is_grid { Icon::LayoutGrid } else { Icon::List }).show(ui)
    ///     });
    /// }
    /// ```
    #[track_caller]
    pub fn show_custom<R: Shown>(self, ui: &mut Ui, mut content: impl FnMut(&mut Ui, &T) -> R) -> Response {
        self.declare(ui, Some(&mut |ui, value| _ = content(ui, value)))
    }

    #[track_caller]
    fn declare(self, ui: &mut Ui, mut custom: Custom<T>) -> Response {
        let Self { element, value, mut options, form } = self;
        let (theme, headings) = (ui.theme(), options.gather());
        element.defaults(|e| form.group(e, &theme)).show(ui, |ui| {
            let (mut focused, count) = (ui.state::<Focused>(), options.len());
            let (chosen, is_enabled) = (options.position(value), |index| options.is_enabled(index));
            let follows = takes_focus_along(ui, chosen);
            let stop = focused.0.take().filter(|&index| index < count && !follows).or(chosen).unwrap_or(0);
            let stop = enabled_from(stop, true, count, is_enabled).unwrap_or(stop);
            let right_to_left = ui.is_right_to_left();
            let keyed = ui.take_key(|press| after_key(press, stop, count, 1, right_to_left, is_enabled));
            let (mut picked, is_invalid) = (keyed, ui.response().is_invalid());
            for (index, (value, text)) in options.items.iter().enumerate() {
                let heading = &headings[index];
                let starts_group = heading != index.checked_sub(1).map_or("", |before| &headings[before]);
                let is_parted = starts_group && index > 0 && form == Form::Segments;
                if starts_group && form != Form::Segments {
                    let line = row().width(percent(100)).when(index > 0, |e| e.margin_top(theme.space.tiny));
                    show_heading(ui, &theme, line, heading);
                }
                let option = row().role(Role::Radio).clickable().focusable().align_items(Align::Center);
                let option = option.tab_index(if index == stop { 0 } else { -1 }).invalid(is_invalid);
                let option = option.disabled(!is_enabled(index)).when(custom.is_some(), |e| e.name(text));
                let option = option.when(!heading.is_empty(), |e| e.description(heading));
                let option =
                    option.when(is_parted, |e| e.relative().margin_start(2.0 * theme.space.tiny + 1.0));
                let content = |ui: &mut Ui| {
                    is_parted.then(|| show_parting(ui, &theme));
                    match &mut custom {
                        Some(custom) => custom(ui, value),
                        None => {
                            _ = label(text)
                                .min_width(0)
                                .when(form == Form::Segments, Typeset::ellipsis)
                                .show(ui)
                        }
                    }
                };
                let response = match form {
                    Form::Segments => segment(ui, option, chosen == Some(index), &theme, content),
                    _ => radio(ui, option, chosen == Some(index), &theme, content),
                };
                if keyed == Some(index) {
                    ui.focus(&response);
                } else if follows && index == stop {
                    ui.rest_focus(Some(response));
                }
                picked = picked.or(response.clicked().then_some(index));
                focused.0 = focused.0.or(response.is_focused().then_some(index));
            }
            picked.inspect(|&index| options.choose(ui, value, index));
        })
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

fn radio(ui: &mut Ui, option: Element, on: bool, theme: &Theme, content: impl FnOnce(&mut Ui)) -> Response {
    let option = option.lend_states().gap(theme.space.small).when_disabled(|s| s.color(theme.disabled_text));
    option.show(ui, |ui| {
        ui.set_value(on);
        let (fill, edge) =
            if on { (theme.accent, Color::TRANSPARENT) } else { (theme.field, theme.strong_border) };
        let ring = mark(theme).radius(theme.size.mark / 2.0).center().background(fill).border(1, edge);
        ring.when_disabled(|s| s.background(theme.sunken).border_color(theme.control_border)).show(
            ui,
            |ui| {
                if on {
                    let side = theme.size.mark - 10.0;
                    let dot = column().size(side, side).radius(side / 2.0).background(theme.on_accent);
                    dot.when_disabled(|s| s.background(theme.disabled_text)).show(ui, |_| ());
                }
            },
        );
        content(ui);
    })
}

fn segment(ui: &mut Ui, option: Element, on: bool, theme: &Theme, content: impl FnOnce(&mut Ui)) -> Response {
    let raised = if theme.is_dark { theme.track } else { theme.control };
    option
        .min_width(0)
        // An icon is lower than a line of text.
        .min_height(ui.text_style().line_advance() + 2.0 * theme.space.tiny)
        .center()
        .gap(theme.space.tiny + 2.0)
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
            content(ui);
        })
}

/// The line before the enclosing segment. A column of the grid would take a share of any spare width.
fn show_parting(ui: &mut Ui, theme: &Theme) {
    let line = column().absolute().inset_start(-theme.space.tiny - 2.0).top(3).bottom(3).width(1);
    line.ignores_pointer().background(theme.control_border).show(ui, |_| ());
}
