mod reading;
mod rules;
mod steppers;

use std::fmt::Display;
use std::ops::RangeInclusive;

use tilepane_core::input::{Key, KeyPress};
use tilepane_core::semantics::Request;
use tilepane_core::style::{Align, BehaviorFlags, Cursor, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use crate::controls::draft::{Draft, bubble, is_same};
use crate::controls::field::ErrorSlot;
use crate::text::text_input::{focused_frame, frame};
use crate::{Number, Theme, Themed, column, label, row};
use reading::Separators;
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
    value: &'a mut T,
    rules: Rules<T>,
    has_steppers: bool,
}

crate::styled!(NumberInput<'_, T>, T);

/// An input for a number, which changes `value` as soon as what is typed is a number that it takes.
///
/// It reads `1,5`, `1 000`, `1.000,5`, `1e3` and the digits of many scripts. Anything else, or out of range, stays
/// as it was typed, and the input says why it is refused: in the [`field`](crate::field) around it, or else in a
/// bubble. Meanwhile `value` is what it was before the typing, which Escape also puts back.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::number_input;
/// fn weight(kilograms: &mut f64, ui: &mut Ui) {
///     number_input(kilograms).range(0.0..=30.0).step(0.5).decimals(1).suffix("kg").name("Weight").show(ui);
/// }
/// ```
pub fn number_input<T: Number>(value: &mut T) -> NumberInput<'_, T> {
    let rules = Rules {
        min: T::LOWEST,
        max: T::HIGHEST,
        step: T::from_f64(1.0),
        decimals: None,
        suffix: None,
        separators: &Separators::ENGLISH,
    };
    NumberInput { element: row(), value, rules, has_steppers: true }
}

/// What a run learns too late to use, and leaves for the one that follows it.
#[derive(Default)]
struct Carried {
    is_focused: bool,
    /// From the stepper buttons.
    step: Option<i8>,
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

    /// Leaves out the buttons that step the number. The keys still do.
    pub fn without_steppers(self) -> Self {
        Self { has_steppers: false, ..self }
    }

    /// Declares the input. Its response says whether the value [`changed`](Response::changed), whether it was
    /// [`submitted`](Response::submitted) with Enter, and whether it [is refused](Response::is_invalid).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, value, rules, has_steppers } = self;
        let theme = ui.theme();
        element.scoped(ui, |ui, element| {
            let (mut draft, mut carried) = (ui.state::<Draft<T>>(), ui.state::<Carried>());
            draft.follow(*value, &rules);
            let error = draft.error(&rules).map(|error| error.reason);
            let outer = element.labels_control().invalid(error.is_some()).defaults(|e| {
                let e = frame(e, &theme).padding(0).min_width(64).clickable().cursor(Cursor::Text);
                let e = e.tabular_digits(true);
                e.when(carried.is_focused, |e| focused_frame(e, &theme).hover(|s| focused_frame(s, &theme)))
            });
            let (outer, editor) = outer.show_with(ui, |ui| {
                let description = error.as_deref().or(rules.suffix.as_deref());
                let editor = description.into_iter().fold(editor_box(&theme), Interactive::description);
                // The suffix gives way until the number has about the room that it needs.
                let needed = rules.suffix.is_some().then(|| {
                    let digits = draft.text().chars().count() as f32 * DIGIT * ui.text_style().size;
                    digits.min(EDITOR_WIDTH) + theme.space.medium + theme.space.tiny - 2.0
                });
                let editor = needed.into_iter().fold(editor, Styled::basis);
                let editor = editor.show(ui, |ui| edit(ui, &mut draft, value, &rules, carried.step.take()));
                if let Some(suffix) = &rules.suffix {
                    let unit = label(suffix).decorative().muted().text_wrap(false).hugging();
                    let unit = unit.clip().min_width(0).shrink(SUFFIX_SHRINK);
                    let unit =
                        unit.margin_end(if has_steppers { theme.space.tiny } else { theme.space.small });
                    unit.when_disabled(|s| s.color(theme.disabled_text)).show(ui);
                }
                if has_steppers {
                    carried.step = steppers::show(ui, [*value < rules.max, *value > rules.min], &theme);
                }
                (ui.response(), editor)
            });
            carried.is_focused = editor.is_focused();
            if outer.clicked() || carried.step.is_some() {
                ui.focus(&editor);
                ui.rerun();
            }
            if let Some(error) = error.filter(|error| !ErrorSlot::offer(ui, error)) {
                bubble(ui, &outer, &error);
            }
            editor
        })
    }
}

fn editor_box(theme: &Theme) -> Element {
    column()
        .role(Role::SpinButton)
        .behavior(BehaviorFlags::EDITS_TEXT)
        .draggable()
        .focusable()
        .takes_composition()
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

/// Answers the input of the enclosing editor, and shows its text.
fn edit<T: Number>(
    ui: &mut Ui,
    draft: &mut Draft<T>,
    value: &mut T,
    rules: &Rules<T>,
    mut steps: Option<i8>,
) {
    let before = *value;
    match ui.take_request_if(|r| matches!(r, Request::Increment | Request::Decrement | Request::SetNumber(_)))
    {
        Some(Request::SetNumber(number)) => draft.enter(before, number.to_string()),
        Some(request) => steps = Some(if request == Request::Increment { 1 } else { -1 }),
        None => {}
    }
    if let Some(count) = steps.or_else(|| ui.take_key(steps_for_key)) {
        *value = rules.stepped(*value, count);
        draft.discard();
        ui.rerun();
    }
    draft.edit(ui, value, rules, None);
    if let Some(range) = rules.describe(*value) {
        ui.set_number_range(range);
    }
    if !is_same(before, *value) {
        ui.mark_changed();
    }
}
