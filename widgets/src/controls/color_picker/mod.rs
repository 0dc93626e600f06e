//! Choosing a colour.

mod hsv;
mod panel;
mod parse;
mod sliders;
mod swatches;

use tilepane_core::style::{Align, Role};
use tilepane_core::{Color, Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use crate::controls::states::target;
use crate::{Localized, Themed, Word, column, label, popup, row};
use panel::{Memory, Panel};

/// Edits a colour. Made by [`color_picker`] or [`color_panel`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct ColorPicker<'a> {
    element: Element,
    color: &'a mut Color,
    panel: Panel<'a>,
    has_well: bool,
}

crate::styled!(ColorPicker<'_>);

/// A well that shows `color`, and opens a [`color_panel`] for it. The colour changes as the user drags.
///
/// ```
/// # use tilepane_core::{Color, Interactive, Ui};
/// # use tilepane_widgets::color_picker;
/// fn fill(color: &mut Color, ui: &mut Ui) {
///     color_picker(color).name("Fill").alpha().show(ui);
/// }
/// ```
pub fn color_picker(color: &mut Color) -> ColorPicker<'_> {
    ColorPicker { has_well: true, ..color_panel(color) }
}

/// A square for saturation and brightness, a slider for hue, a field that reads hex digits or any colour of
/// CSS, and swatches.
///
/// ```
/// # use tilepane_core::{Color, Ui};
/// # use tilepane_widgets::color_panel;
/// fn brush(color: &mut Color, recent: &[Color], ui: &mut Ui) {
///     color_panel(color).swatches(recent).show(ui);
/// }
/// ```
pub fn color_panel(color: &mut Color) -> ColorPicker<'_> {
    let panel = Panel { has_alpha: false, swatches: swatches::USUAL };
    ColorPicker { element: Element::new(), color, panel, has_well: false }
}

#[derive(Default)]
struct IsOpen(bool);

impl<'a> ColorPicker<'a> {
    /// Adds a slider for opacity. Without it, the colour keeps the alpha that it has.
    pub fn alpha(mut self) -> Self {
        self.panel.has_alpha = true;
        self
    }

    /// Offers these swatches instead of the usual ones, or none.
    pub fn swatches(mut self, colors: &'a [Color]) -> Self {
        self.panel.swatches = colors;
        self
    }

    /// Declares the picker. Its response says whether the colour [`changed`](Response::changed), and whether a
    /// good one was [`submitted`](Response::submitted) with Enter in the field.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, color, panel, has_well } = self;
        let (space, old) = (ui.theme().space, *color);
        let element = match has_well {
            true => element.labels_control().defaults(Styled::hugging),
            false => element.defaults(|e| e.width(panel::WIDTH).gap(space.small)),
        };
        element.show_with(ui, |ui| {
            let (mut memory, mut is_open) = (ui.state::<Memory>(), ui.state::<IsOpen>());
            let well = has_well.then(|| well(ui, old, is_open.0));
            is_open.0 ^= well.is_some_and(|well| well.clicked());
            let input = match well {
                None => Some(panel.show(ui, color, &mut memory)),
                Some(well) if is_open.0 => {
                    let frame =
                        popup(&well).name(ui.say(Word::ColorPicker)).traps_focus().padding(space.medium);
                    let (frame, input) = frame.show_with(ui, |ui| {
                        let controls = column().width(panel::WIDTH).gap(space.small);
                        let input = controls.show_with(ui, |ui| panel.show(ui, color, &mut memory));
                        (ui.response(), input)
                    });
                    is_open.0 = !frame.dismissed();
                    Some(input)
                }
                Some(_) => {
                    memory.close();
                    None
                }
            };
            if *color != old || input.is_some_and(|input| input.changed()) {
                ui.mark_changed();
            }
            if input.is_some_and(|input| input.submitted()) {
                ui.mark_submitted();
            }
            well.map_or(ui.response(), |well| ui.response().through(well))
        })
    }
}

fn well(ui: &mut Ui, color: Color, is_open: bool) -> Response {
    let theme = ui.theme();
    let well = row()
        .role(Role::ColorWell)
        .name(ui.say(Word::Color))
        .expanded(is_open)
        .clickable()
        .focusable()
        .grow(1);
    let well = well
        .align_items(Align::Center)
        .gap(theme.space.small)
        .padding(theme.space.tiny + 1.0)
        .padding_end(theme.space.medium - 2.0)
        .radius(theme.radius.control)
        .background(theme.control)
        .border(1, theme.control_border)
        .color(theme.text);
    target(well, &theme)
        .when_invalid(|s| s.border_color(theme.danger))
        .when_disabled(|s| s.color(theme.disabled_text).background(theme.sunken).border_color(theme.border))
        .show(ui, |ui| {
            ui.set_value(color);
            let side = theme.size.mark + 2.0;
            column().relative().size(side, side).shrink(0).show(ui, |ui| swatches::sample(ui, color, |_| ()));
            label(color).monospace().font_size(theme.font.caption).ellipsis().show(ui)
        })
}
