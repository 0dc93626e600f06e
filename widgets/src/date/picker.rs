use std::ops::RangeBounds;

use jiff::civil::{Date, Weekday};
use tilepane_core::input::{Key, Mods};
use tilepane_core::style::Justify;
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Ui};

use super::calendar::Calendar;
use super::parse::parse;
use super::rules::{DateError, DateFormat, DateValue, Rules, Today};
use crate::draft::{Draft, complaint, refusing};
use crate::field::ErrorSlot;
use crate::{Icon, Themed, button, popup, row, text_input};

/// A field for a date, with a calendar. Made by [`date_picker`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct DatePicker<'a> {
    element: Element,
    value: &'a mut dyn DateValue,
    rules: Rules,
    format: DateFormat,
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
    DatePicker {
        element: Element::new(),
        value: date,
        rules: Rules::ANY_DAY,
        format: DateFormat::Iso,
        error: None,
    }
}

#[derive(Default)]
struct Picking {
    draft: Draft<(Option<Date>, DateFormat)>,
    typing: Option<Typing>,
    is_open: bool,
}

/// What is kept while the text is the user's.
struct Typing {
    /// The date from before they began, which stands in for text that is refused.
    before: Option<Date>,
    /// What the program was last given, and whether that was in the last run.
    given: Option<Date>,
    is_just_given: bool,
}

impl Typing {
    /// Gives the program the date that the text now stands for, if that is news.
    fn give(&mut self, ui: &mut Ui, value: &mut dyn DateValue, read: Result<Option<Date>, DateError>) {
        let meant = read.unwrap_or(self.before);
        if std::mem::replace(&mut self.given, meant) != meant {
            value.set_date(meant);
            self.is_just_given = true;
            ui.rerun();
        }
    }
}

impl<'a> DatePicker<'a> {
    /// Refuses the days outside `range`. A value outside it is left alone, and shown as wrong.
    pub fn range(self, range: impl RangeBounds<Date>) -> Self {
        Self { rules: self.rules.within(range), ..self }
    }

    /// Sets the day that the calendar's weeks start on, which is otherwise Monday.
    pub fn first_weekday(mut self, weekday: Weekday) -> Self {
        self.rules.first_weekday = weekday;
        self
    }

    /// Sets how the date is written, which is otherwise `2026-03-15`.
    pub fn format(self, format: DateFormat) -> Self {
        Self { format, ..self }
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
        let (theme, today) = (ui.theme(), *ui.shared::<Today>());
        let (old, is_optional) = (value.date(), value.is_optional());
        let read = |text: &str| match text.trim() {
            "" if is_optional => Ok(None),
            "" => Err(DateError::Missing),
            text => rules.check(parse(text, format, today.date())?).map(Some),
        };
        element.labels_control().defaults(|e| e.gap(theme.space.tiny).min_width(64)).show_with(ui, |ui| {
            let Picking { draft, typing, is_open } = &mut *ui.state::<Picking>();
            // Whatever the program made of a typed date, the user has yet to finish with the text.
            if typing.as_mut().is_some_and(|typing| std::mem::take(&mut typing.is_just_given)) {
                draft.adopt((old, format));
            }
            draft
                .follow((old, format), || old.map(|date| format.write(date).to_string()).unwrap_or_default());
            typing.take_if(|_| !draft.is_edited());
            let error = if draft.is_edited() {
                read(&draft.text).err()
            } else {
                old.and_then(|old| rules.check(old).err())
            };
            let shown_error = error.filter(|_| !draft.is_unfinished());

            let entry = Entry { format, error: shown_error, is_open: *is_open };
            let (frame, input, opener) = entry.show(ui, &mut draft.text);
            if let Some(error) = shown_error.map(TextBuffer::new).filter(|error| !ErrorSlot::offer(ui, error))
            {
                complaint(ui, &error);
            }
            if draft.is_edited() && !*is_open && ui.key_pressed(Key::Escape) {
                draft.discard();
                value.set_date(typing.take().map_or(old, |typing| typing.before));
            }
            let toggles = opener.clicked() || ui.key_pressed(Mods::ALT + Key::Down);
            let is_finished = draft.hear(&input) || toggles;
            if draft.is_edited() {
                let typing = typing.get_or_insert(Typing { before: old, given: old, is_just_given: false });
                typing.give(ui, value, read(&draft.text));
            }
            if is_finished && let Some(date) = draft.finish(read) {
                value.set_date(date);
            }
            if input.submitted() && error.is_none() {
                ui.mark_submitted();
            }
            *is_open ^= toggles;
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
            if value.date() != old {
                ui.mark_changed();
            }
            if let Some(reported) = reported {
                *reported = error;
            }
            ui.response().through(input)
        })
    }
}

struct Entry {
    format: DateFormat,
    error: Option<DateError>,
    is_open: bool,
}

impl Entry {
    /// Returns the box around both, the input and its button.
    fn show(self, ui: &mut Ui, text: &mut String) -> (Response, Response, Response) {
        let theme = ui.theme();
        row().relative().show_with(ui, |ui| {
            let input = text_input(text).name("Date").hint(self.format.hint());
            let input = input.natural_width(112).padding_end(32).grow(1);
            let input = refusing(input, self.error).show(ui);
            let opener = button("").icon(Icon::Calendar).quiet().name("Choose a date").expanded(self.is_open);
            let opener = opener.absolute().top(3).bottom(3).inset_end(3).padding(4).color(theme.muted_text);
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
    let panel = popup(anchor).name("Calendar").traps_focus().padding(theme.space.small).gap(theme.space.tiny);
    panel.show_with(ui, |ui| {
        let days = Calendar::for_popup(value, rules).show(ui);
        let shortcut = row().justify_content(Justify::SpaceBetween).show_with(ui, |ui| {
            let to_today = button("Today").quiet().disabled(rules.check(today).is_err()).show(ui).clicked();
            let clears = value.is_optional() && button("Clear").quiet().show(ui).clicked();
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
