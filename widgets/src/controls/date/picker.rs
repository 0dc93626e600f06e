use std::ops::RangeBounds;

use jiff::civil::{Date, Weekday};
use tilepane_core::input::{Key, Mods};
use tilepane_core::style::Justify;
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Ui};

use super::calendar::Calendar;
use super::parse::parse;
use super::rules::{DateError, DateFormat, DateValue, Rules, Today, hint};
use crate::controls::button::around_icon;
use crate::controls::draft::{Draft, Format, error_below, with_error};
use crate::controls::field::ErrorSlot;
use crate::locale::DateNotation;
use crate::text::text_input::line_box;
use crate::{Icon, Locale, Localized, Themed, Word, button, popup, row};

/// A field for a date, with a calendar. Made by [`date_picker`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct DatePicker<'a> {
    element: Element,
    value: &'a mut dyn DateValue,
    rules: Rules,
    format: Option<DateFormat>,
    error: Option<&'a mut Option<DateError>>,
}

crate::styled!(DatePicker<'_>);

/// A field that edits a `Date` or an `Option<Date>`. Its button, or Alt+Down, opens a
/// [`calendar`](crate::calendar).
///
/// It reads `2026-03-15`, `15 Mar 2026`, `15.3.26`, `tomorrow` and the like as they are typed. Text that is
/// ambiguous, impossible or out of range stays, with the reason under it, and the date is as it was before.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn trip(out: &mut Date, back: &mut Option<Date>, ui: &mut Ui) {
///     date_picker(out).name("Departure").show(ui);
///     let mut error = None;
///     date_picker(back).name("Return").range(*out..).error_into(&mut error).show(ui);
///     button("Book").disabled(error.is_some()).show(ui);
/// }
/// ```
pub fn date_picker(date: &mut impl DateValue) -> DatePicker<'_> {
    DatePicker { element: Element::new(), value: date, rules: Rules::ANY_DAY, format: None, error: None }
}

#[derive(Default)]
struct Picking {
    draft: Draft<Option<Date>>,
    is_open: bool,
}

struct DateText {
    rules: Rules,
    notation: DateNotation,
    locale: Locale,
    today: Today,
    is_optional: bool,
}

impl Format<Option<Date>> for DateText {
    type Error = DateError;

    fn write(&self, date: Option<Date>) -> TextBuffer {
        date.map_or_else(|| TextBuffer::new(""), |date| self.locale.digits(self.notation.write(date)))
    }

    fn read(&self, text: &str) -> Result<Option<Date>, DateError> {
        match parse(text, self.notation, self.today.date(), &self.locale) {
            Err(DateError::Missing) if self.is_optional => Ok(None),
            date => self.check(Some(date?)),
        }
    }

    fn check(&self, date: Option<Date>) -> Result<Option<Date>, DateError> {
        date.map(|date| self.rules.check(date)).transpose()
    }
}

impl<'a> DatePicker<'a> {
    /// Refuses the days outside `range`. A value outside it is left alone, and shown as wrong.
    pub fn range(self, range: impl RangeBounds<Date>) -> Self {
        Self { rules: self.rules.within(range), ..self }
    }

    /// Sets the day that the calendar's weeks start on, which is otherwise the locale's.
    pub fn first_weekday(mut self, weekday: Weekday) -> Self {
        self.rules.first_weekday = Some(weekday);
        self
    }

    /// Sets how the date is written, which is otherwise the locale's way.
    pub fn format(self, format: DateFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets `error`, in every run, to what is wrong with the text as it stands, even while it is being typed.
    pub fn error_into(self, error: &'a mut Option<DateError>) -> Self {
        Self { error: Some(error), ..self }
    }

    /// Declares the field. Its response says whether the date [`changed`](Response::changed), and whether a
    /// good one was [`submitted`](Response::submitted) with Enter.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, value, rules, format, error: reported } = self;
        let (theme, today, locale) = (ui.theme(), *ui.shared::<Today>(), ui.locale());
        let notation = format.map_or_else(|| locale.dates().notation, DateFormat::notation);
        let (old, text) =
            (value.date(), DateText { rules, notation, locale, today, is_optional: value.is_optional() });
        element.labels_control().defaults(|e| e.gap(theme.space.tiny).min_width(64)).show_with(ui, |ui| {
            let Picking { draft, is_open } = &mut *ui.state::<Picking>();
            draft.follow(old, &text);
            draft.follow_locale(&text.locale, &text);
            let error = draft.error(&text).map(|error| error.advice_for(notation, &text.locale));
            let (hint, mut typed) = (hint(notation, &text.locale), old);
            let entry = Entry { error: error.as_deref(), is_open: *is_open };
            let (frame, input, opener) =
                entry.show(ui, |ui| _ = draft.edit(ui, &mut typed, &text, Some(&hint)));
            if let Some(error) = error.filter(|error| !ErrorSlot::offer(ui, error)) {
                error_below(ui, &error);
            }
            if !*is_open {
                // Escape also reverts the text from the calendar button, where Tab goes when the text is invalid.
                draft.answer_escape(ui, &mut typed);
            }
            if typed != old {
                value.set_date(typed);
            }
            if input.submitted() {
                ui.mark_submitted();
            }
            *is_open ^= opener.clicked() || ui.key_pressed(Mods::ALT + Key::Down);
            if *is_open && input.drag_started() {
                *is_open = false;
                ui.focus(&input);
            }
            if *is_open {
                let outcome = dropdown(ui, &frame, value, rules, today.date());
                *is_open = outcome == Outcome::Open;
                if outcome == Outcome::Chosen {
                    draft.discard();
                }
            }
            if input.changed() || value.date() != old {
                ui.mark_changed();
            }
            if let Some(reported) = reported {
                *reported = draft.fault(&text);
            }
            ui.response().through(input)
        })
    }
}

struct Entry<'a> {
    error: Option<&'a str>,
    is_open: bool,
}

impl Entry<'_> {
    /// Returns the box around both, the input and its button.
    fn show(self, ui: &mut Ui, edit: impl FnOnce(&mut Ui)) -> (Response, Response, Response) {
        let theme = ui.theme();
        row().relative().show_with(ui, |ui| {
            let input = Element::new()
                .name(ui.say(Word::Date))
                .natural_width(112)
                .padding_end(theme.size.control)
                .grow(1);
            let input = with_error(line_box(input, &theme), self.error).show(ui, edit);
            let opener =
                button("").icon(Icon::Calendar).quiet().name(ui.say(Word::ChooseDate)).expanded(self.is_open);
            let opener = opener.absolute().top(3).bottom(3).inset_end(3).color(theme.muted_text);
            let opener = opener.padding(around_icon(theme.size.control - 6.0));
            let opener =
                opener.radius(theme.radius.small).when_disabled(|s| s.color(theme.disabled_text)).show(ui);
            (ui.response(), input, opener)
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Open,
    Chosen,
    Dismissed,
}

fn dropdown(ui: &mut Ui, anchor: &Response, value: &mut dyn DateValue, rules: Rules, today: Date) -> Outcome {
    let theme = ui.theme();
    let panel = popup(anchor)
        .name(ui.say(Word::Calendar))
        .traps_focus()
        .padding(theme.space.small)
        .gap(theme.space.tiny);
    panel.show_with(ui, |ui| {
        let days = Calendar::for_popup(value, rules).show(ui);
        let shortcut = row().justify_content(Justify::SpaceBetween).show_with(ui, |ui| {
            let to_today =
                button(ui.say(Word::Today)).quiet().disabled(rules.check(today).is_err()).show(ui).clicked();
            let clears = value.is_optional() && button(ui.say(Word::Clear)).quiet().show(ui).clicked();
            (to_today || clears).then_some(to_today.then_some(today))
        });
        if let Some(date) = shortcut {
            value.set_date(date);
        }
        match ui.response() {
            _ if days.submitted() || days.changed() || shortcut.is_some() => Outcome::Chosen,
            panel if panel.dismissed() => Outcome::Dismissed,
            _ => Outcome::Open,
        }
    })
}
