use std::ops::RangeBounds;

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};
use tilepane_core::input::Key;
use tilepane_core::style::Align;
use tilepane_core::text::TextAlign;
use tilepane_core::{Element, Interactive, Response, Styled, Typeset, Ui};

use super::grid::{Cursor, Grid};
use super::rules::{DateValue, Rules, Today};
use crate::controls::button::around_icon;
use crate::{DateStyle, Icon, Localized, Themed, Word, button, label, row};

/// A month of days to choose from. Made by [`calendar`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Calendar<'a> {
    element: Element,
    value: &'a mut dyn DateValue,
    rules: Rules,
    takes_focus: bool,
}

crate::styled!(Calendar<'_>);

/// A calendar that edits a `Date` or an `Option<Date>`.
///
/// The arrows move by a day or a week, Home and End within the week, the page keys by a month and with Shift
/// by a year. Enter or Space chooses, and Delete empties an optional date.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn deadline(due: &mut Option<Date>, start: Date, ui: &mut Ui) {
///     calendar(due).range(start..).first_weekday(Weekday::Sunday).show(ui);
/// }
/// ```
pub fn calendar(date: &mut impl DateValue) -> Calendar<'_> {
    Calendar { element: Element::new(), value: date, rules: Rules::ANY_DAY, takes_focus: false }
}

/// The value that the cursor was last brought to.
struct Followed(Option<Date>);

impl<'a> Calendar<'a> {
    /// One that takes the focus when it appears.
    pub(super) fn for_popup(value: &'a mut dyn DateValue, rules: Rules) -> Self {
        Self { element: Element::new(), value, rules, takes_focus: true }
    }

    /// Disables the days outside `range`. A value outside it is left alone.
    pub fn range(self, range: impl RangeBounds<Date>) -> Self {
        Self { rules: self.rules.within(range), ..self }
    }

    /// Sets the day that weeks start on, which is otherwise the locale's.
    pub fn first_weekday(mut self, weekday: Weekday) -> Self {
        self.rules.first_weekday = Some(weekday);
        self
    }

    /// Declares the calendar. Its response says whether the date [`changed`](Response::changed), and is
    /// [`submitted`](Response::submitted) whenever a day is chosen, even the same one.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, value, rules, takes_focus } = self;
        let (theme, today) = (ui.theme(), ui.shared::<Today>().date());
        element.defaults(|e| e.gap(theme.space.tiny).shrink(0)).show(ui, |ui| {
            let chosen = value.date();
            let mut cursor = ui.state_or(|| Cursor {
                date: chosen.unwrap_or(today),
                wants_focus: takes_focus,
                has_focus: false,
            });
            let is_new = std::mem::replace(&mut ui.state_or(|| Followed(chosen)).0, chosen) != chosen;
            let date = rules.nearest(chosen.filter(|_| is_new).unwrap_or(cursor.date));
            cursor.wants_focus |= cursor.has_focus && date != cursor.date;
            cursor.date = date;

            pager(ui, &mut cursor.date, rules);
            let clicked = Grid { rules, chosen, today, locale: ui.locale() }.show(ui, &mut cursor);
            let cleared =
                value.is_optional() && (ui.key_pressed(Key::Delete) || ui.key_pressed(Key::Backspace));
            if let Some(date) = clicked {
                (cursor.date, cursor.wants_focus) = (date, true);
                ui.mark_submitted();
            }
            if (clicked.is_some() || cleared) && clicked != chosen {
                value.set_date(clicked);
                ui.mark_changed();
            }
        })
    }
}

/// The month's name, between the buttons that turn to others.
fn pager(ui: &mut Ui, shown: &mut Date, rules: Rules) {
    let (from, padding) = (*shown, around_icon(ui.theme().size.item));
    row().align_items(Align::Center).show(ui, |ui| {
        let [back, forward] =
            [[Icon::ChevronsLeft, Icon::ChevronLeft], [Icon::ChevronsRight, Icon::ChevronRight]];
        let (back, forward) = if ui.text_style().right_to_left { (forward, back) } else { (back, forward) };
        let mut turn = |ui: &mut Ui, name: Word, icon: Icon, months: i32| {
            let to = rules.nearest(from.saturating_add(months.months()));
            let turner = button("").icon(icon).quiet().name(ui.say(name)).padding(padding).shrink(0);
            if turner.disabled(to.first_of_month() == from.first_of_month()).show(ui).clicked() {
                *shown = to;
            }
        };
        turn(ui, Word::PreviousYear, back[0], -12);
        turn(ui, Word::PreviousMonth, back[1], -1);
        let title = label(ui.locale().date_as(from, DateStyle::MonthAndYear))
            .natural_width(0)
            .grow(1)
            .font_weight(600)
            .ellipsis();
        // It may use the buttons' padding, which the longest month needs in a compact theme.
        let title = title.margin_x(-8).ignores_pointer();
        title.text_align(TextAlign::Center).announced().show(ui);
        turn(ui, Word::NextMonth, forward[1], 1);
        turn(ui, Word::NextYear, forward[0], 12);
    });
}
