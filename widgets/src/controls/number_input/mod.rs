mod drag;
mod reading;
mod rules;
mod steppers;

use std::fmt::Display;
use std::ops::RangeInclusive;

use tilepane_core::input::{Key, KeyPress};
use tilepane_core::semantics::Request;
use tilepane_core::style::{Align, BehaviorFlags, Cursor, Role, TouchAction};
use tilepane_core::{
    BadNumber, Element, Interactive, Painted, Response, Scalar, Styled, TextBuffer, Typeset, Ui,
};

use crate::controls::draft::{Draft, bubble, is_same};
use crate::controls::field::ErrorSlot;
use crate::controls::number::as_written;
use crate::text::text_input::{focused_frame, frame, select_in_place, takes_text};
use crate::{Locale, Localized, Number, NumberValue, Theme, Themed, column, label, row};
use drag::Drag;
use rules::Rules;

const EDITOR_WIDTH: f32 = 72.0;
/// The width of a wide digit, in ems.
const DIGIT: f32 = 0.66;
/// So large that the number gives up no visible part of a pixel while there is any suffix left.
const SUFFIX_SHRINK: f32 = 1e5;

/// Edits a number as text. Made by [`number_input`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct NumberInput<'a, T> {
    element: Element,
    value: &'a mut dyn NumberValue<Number = T>,
    rules: Rules<T>,
    hint: Option<TextBuffer>,
    has_steppers: bool,
    is_draggable: bool,
    drag_speed: Option<f64>,
    bad: BadNumber,
}

crate::styled!(NumberInput<'_, T>, T);

/// An input for a number, which changes `value` as soon as what is typed is a number that it takes.
///
/// It writes the [locale](crate::Locale)'s digits and decimal mark, and no groups. It reads `1,5`, `1 000`, `1.000,5`, `1e3` and the digits of many scripts. Anything else, or out of range, stays
/// as it was typed, and the input says why it is refused: in the [`field`](crate::field) around it, or else in a
/// bubble. Meanwhile `value` is what it was before the typing, which Escape also puts back. If `value` is an
/// `Option`, the input may be left empty, which is `None`.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::number_input;
/// fn parcel(kilograms: &mut f64, days: &mut Option<u32>, ui: &mut Ui) {
///     number_input(kilograms).range(0.0..=30.0).step(0.5).decimals(1).suffix("kg").name("Weight").show(ui);
///     number_input(days).at_least(1).hint("No limit").name("Days on the way").show(ui);
/// }
/// ```
pub fn number_input<V: NumberValue>(value: &mut V) -> NumberInput<'_, V::Number> {
    let rules = Rules {
        min: Number::LOWEST,
        max: Number::HIGHEST,
        step: Number::from_f64(1.0),
        decimals: None,
        suffix: None,
        is_optional: value.is_optional(),
        locale: Locale::default(),
    };
    NumberInput {
        element: row(),
        value,
        rules,
        hint: None,
        has_steppers: true,
        is_draggable: false,
        drag_speed: None,
        bad: BadNumber::default(),
    }
}

/// What a run learns too late to use, and leaves for the one that follows it.
#[derive(Default)]
struct Carried {
    is_focused: bool,
    /// From the stepper buttons.
    step: Option<i8>,
    /// Whether the user has turned to the text of a draggable input, so that drags select in it.
    is_editing: bool,
}

impl<T: Number> NumberInput<'_, T> {
    /// Refuses numbers outside `range`. A value that the program puts outside it is marked, and left alone.
    pub fn range(self, range: RangeInclusive<T>) -> Self {
        let (start, end) = range.into_inner();
        if start > end { self.at_least(end).at_most(start) } else { self.at_least(start).at_most(end) }
    }

    /// Refuses numbers below `min`.
    pub fn at_least(mut self, min: T) -> Self {
        self.rules.min = if min.to_f64().is_finite() { min } else { T::LOWEST };
        self
    }

    /// Refuses numbers above `max`.
    pub fn at_most(mut self, max: T) -> Self {
        self.rules.max = if max.to_f64().is_finite() { max } else { T::HIGHEST };
        self
    }

    /// Sets what the buttons and the Up and Down keys add, which is 1 otherwise. Typing is not held to it.
    pub fn step(mut self, step: T) -> Self {
        self.rules.step = if step.to_f64().is_normal() { step } else { self.rules.step };
        self
    }

    /// Shows this many digits after the point, and refuses more. Whole numbers have none.
    pub fn decimals(mut self, decimals: u8) -> Self {
        self.rules.decimals = Some(decimals.into());
        self
    }

    /// Shows a unit after the number. The user may type it too.
    pub fn suffix(mut self, suffix: impl Display) -> Self {
        self.rules.suffix = Some(TextBuffer::new(suffix));
        self
    }

    /// Shows faint text while the input is empty. It is also the input's name, unless it has one.
    pub fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(TextBuffer::new(hint)), ..self }
    }

    /// Lets the user change the number by dragging sideways, by a step for every 4 pixels. That is ten times as fast
    /// with Shift, and a tenth with Alt or the command key. Escape takes the drag back, and its end is
    /// [`submitted`](Response::submitted). A click selects the text to be typed over.
    pub fn draggable(self) -> Self {
        Self { is_draggable: true, ..self }
    }

    /// Makes it [`draggable`](Self::draggable), by this much for each logical pixel.
    pub fn drag_speed(mut self, speed: impl Scalar) -> Self {
        let speed = self.bad.check("drag_speed", speed, f32::MIN_POSITIVE..=f32::MAX);
        Self { drag_speed: speed.map(as_written).or(self.drag_speed), ..self.draggable() }
    }

    /// Leaves out the buttons that step the number. The keys still do.
    pub fn without_steppers(self) -> Self {
        Self { has_steppers: false, ..self }
    }

    /// Declares the input. Its response says whether the value [`changed`](Response::changed), whether it was
    /// [`submitted`](Response::submitted) with Enter, and whether it [is refused](Response::is_invalid).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, value: target, mut rules, hint, has_steppers, is_draggable, drag_speed, bad } =
            self;
        let (theme, hint, value) = (ui.theme(), hint.as_deref(), &mut target.number());
        rules.locale = ui.locale();
        bad.report(ui);
        let response = element.scoped(ui, |ui, element| {
            let (mut draft, mut carried) = (ui.state::<Draft<Option<T>>>(), ui.state::<Carried>());
            let (mut drag, drags) = (ui.state::<Option<Drag<T>>>(), is_draggable && !carried.is_editing);
            draft.follow(*value, &rules);
            draft.follow_locale(&rules.locale, &rules);
            let error = draft.error(&rules).map(|error| error.reason);
            let outer = element.labels_control().invalid(error.is_some()).defaults(|e| {
                let e = frame(e, &theme).padding(0).min_width(64).clickable().cursor(Cursor::Text);
                let e = e
                    .tabular_digits(true)
                    .when(drags, |e| e.draggable().touch_action(TouchAction::PanY).cursor(Cursor::EwResize));
                e.when(carried.is_focused, |e| focused_frame(e, &theme).hover(|s| focused_frame(s, &theme)))
            });
            let mut is_typed_in = false;
            let (outer, editor) = outer.show_with(ui, |ui| {
                let frame = ui.response();
                let dragged = is_draggable.then(|| Drag::follow(&mut drag, ui, *value, &rules, drag_speed));
                let wish = Wish {
                    steps: carried.step.take(),
                    value: dragged.flatten(),
                    selects: drags && frame.clicked(),
                };
                let editor = hint.into_iter().fold(editor_box(&theme), Interactive::name);
                let editor = editor.when(!drags, Interactive::draggable);
                let description = error.as_deref().or(rules.suffix.as_deref());
                let editor = description.into_iter().fold(editor, Interactive::description);
                // The suffix gives way until the number has about the room that it needs.
                let needed = rules.suffix.is_some().then(|| {
                    let shown = hint.filter(|_| draft.text().is_empty()).unwrap_or(draft.text());
                    let digits = shown.chars().count() as f32 * DIGIT * ui.text_style().size;
                    digits.min(EDITOR_WIDTH) + theme.space.medium + theme.space.tiny - 2.0
                });
                let editor = needed.into_iter().fold(editor, Styled::basis);
                let editor =
                    editor.show(ui, |ui| is_typed_in = edit(ui, &mut draft, value, &rules, hint, wish));
                if let Some(suffix) = &rules.suffix {
                    let unit = label(suffix).decorative().muted().text_wrap(false).hugging();
                    let unit = unit.clip().min_width(0).shrink(SUFFIX_SHRINK);
                    let unit =
                        unit.margin_end(if has_steppers { theme.space.tiny } else { theme.space.small });
                    unit.when_disabled(|s| s.color(theme.disabled_text)).show(ui);
                }
                if has_steppers {
                    carried.step = steppers::show(
                        ui,
                        value.map_or([true; 2], |at| [at < rules.max, at > rules.min]),
                        &theme,
                    );
                }
                (ui.response(), editor)
            });
            carried.is_focused = ui.looks_focused(&editor);
            let turns_to_text = outer.clicked() || editor.tabbed_to() || is_typed_in;
            carried.is_editing = drag.is_none()
                && (turns_to_text || carried.is_editing)
                && (outer.clicked() || (editor.is_focused() && !editor.submitted()));
            if outer.clicked() || outer.drag_started() || carried.step.is_some() {
                ui.focus(&editor);
                ui.rerun();
            }
            if let Some(error) = error.filter(|error| !ErrorSlot::offer(ui, error)) {
                bubble(ui, &outer, &error);
            }
            if outer.submitted() { outer.through(editor) } else { editor }
        });
        target.set_number(*value);
        response
    }
}

fn editor_box(theme: &Theme) -> Element {
    takes_text(column())
        .role(Role::SpinButton)
        .behavior(BehaviorFlags::EDITS_TEXT)
        .focusable()
        // The frame shows the focus, so this needs no ring of its own.
        .lend_states()
        .grow(1)
        .min_width(0)
        .natural_width(EDITOR_WIDTH)
        .padding_start(theme.space.medium - 2.0)
        .padding_end(theme.space.tiny)
        .padding_y(theme.space.tiny + 1.0)
        .align_items(Align::Center)
        .max_lines(0)
        .clip()
}

fn steps_for_key(press: &KeyPress) -> Option<i8> {
    let keys = [(Key::Up, 1), (Key::Down, -1), (Key::PageUp, 10), (Key::PageDown, -10)];
    keys.into_iter().find(|(key, _)| press.is(*key)).map(|(_, count)| count)
}

/// What the frame around the editor asks of it.
struct Wish<T> {
    steps: Option<i8>,
    /// From a drag.
    value: Option<Option<T>>,
    selects: bool,
}

/// Answers the input of the enclosing editor, and shows its text. Says whether the user changed that.
fn edit<T: Number>(
    ui: &mut Ui,
    draft: &mut Draft<Option<T>>,
    value: &mut Option<T>,
    rules: &Rules<T>,
    hint: Option<&str>,
    Wish { mut steps, value: dragged, selects }: Wish<T>,
) -> bool {
    let before = *value;
    match ui.take_request_if(|r| matches!(r, Request::Increment | Request::Decrement | Request::SetNumber(_)))
    {
        Some(Request::SetNumber(number)) => {
            draft.enter(before, rules.locale.plain_number(number).to_string());
        }
        Some(request) => steps = Some(if request == Request::Increment { 1 } else { -1 }),
        None => {}
    }
    let stepped =
        steps.or_else(|| ui.take_key(steps_for_key)).map(|count| Some(rules.stepped(*value, count)));
    if let Some(new) = dragged.or(stepped) {
        *value = new;
        draft.discard();
        ui.rerun();
    }
    let is_typed_in = draft.edit(ui, value, rules, hint);
    if selects {
        select_in_place(ui, draft.text());
    }
    if let Some(range) = value.and_then(|number| rules.describe(number)) {
        ui.set_number_range(range);
    }
    if !is_same(before, *value) {
        ui.mark_changed();
    }
    is_typed_in
}
