//! The days of one month, and the keys that move among them.

use jiff::civil::{Date, Weekday};
use jiff::{Span, ToSpan};
use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{Align, BehaviorFlags, Role};
use tilepane_core::text::TextAlign;
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use super::rules::Rules;
use crate::controls::states::tints;
use crate::{DateStyle, Locale, Theme, Themed, Word, column, row};

/// Enough for any month, so that paging never changes the height.
const WEEKS: i32 = 6;

/// The grid's one Tab stop. Its month is the one that is shown.
pub(super) struct Cursor {
    pub(super) date: Date,
    pub(super) wants_focus: bool,
    pub(super) has_focus: bool,
}

pub(super) struct Grid {
    pub(super) rules: Rules,
    pub(super) chosen: Option<Date>,
    pub(super) today: Date,
    pub(super) locale: Locale,
}

impl Grid {
    /// Returns the day that was clicked.
    pub(super) fn show(&self, ui: &mut Ui, cursor: &mut Cursor) -> Option<Date> {
        let theme = ui.theme();
        column().role(Role::Table).name(self.locale.say(Word::Days)).gap(2).show_with(ui, |ui| {
            let right_to_left = ui.is_right_to_left();
            if let Some(step) = ui.take_key(|press| self.step_for(press, cursor.date, right_to_left)) {
                cursor.date = self.rules.nearest(cursor.date.saturating_add(step));
                cursor.wants_focus = true;
            }
            self.weekdays(ui, &theme);
            let (first, mut clicked) = (cursor.date.first_of_month(), None);
            cursor.has_focus = false;
            for week in 0..WEEKS {
                row().role(Role::Row).gap(2).show(ui, |ui| {
                    for day in 0..7 {
                        let offset = week * 7 + day - self.column_of(first);
                        let Ok(date) = first.checked_add(offset.days()) else {
                            cell(&theme).show(ui, |_| ());
                            continue;
                        };
                        let response = self.day(ui, &theme, date, cursor.date);
                        if date == cursor.date && std::mem::take(&mut cursor.wants_focus) {
                            ui.focus(&response);
                        }
                        cursor.has_focus |= response.is_focused();
                        clicked = clicked.or(response.clicked().then_some(date));
                    }
                });
            }
            clicked
        })
    }

    fn first_weekday(&self) -> Weekday {
        self.rules.first_weekday.unwrap_or_else(|| self.locale.first_weekday())
    }

    /// How many days of its week come before it.
    fn column_of(&self, date: Date) -> i32 {
        self.first_weekday().until(date.weekday()).into()
    }

    fn step_for(&self, press: &KeyPress, from: Date, right_to_left: bool) -> Option<Span> {
        let (column, rightwards) = (self.column_of(from), if right_to_left { -1 } else { 1 });
        Some(match (press.mods, press.key) {
            (Mods::NONE, Key::Left) => (-rightwards).days(),
            (Mods::NONE, Key::Right) => rightwards.days(),
            (Mods::NONE, Key::Up) => (-7).days(),
            (Mods::NONE, Key::Down) => 7.days(),
            (Mods::NONE, Key::Home) => (-column).days(),
            (Mods::NONE, Key::End) => (6 - column).days(),
            (Mods::NONE, Key::PageUp) => (-1).months(),
            (Mods::NONE, Key::PageDown) => 1.months(),
            (Mods::SHIFT, Key::PageUp) => (-1).years(),
            (Mods::SHIFT, Key::PageDown) => 1.years(),
            _ => return None,
        })
    }

    fn weekdays(&self, ui: &mut Ui, theme: &Theme) {
        row().role(Role::Row).gap(2).font_size(theme.font.caption).color(theme.muted_text).show(ui, |ui| {
            for weekday in self.first_weekday().cycle_forward().take(7) {
                let example = Date::ZERO.nth_weekday(1, weekday).unwrap_or(Date::ZERO);
                let (name, initial) =
                    (self.locale.date_as(example, DateStyle::Weekday), self.locale.dates().initial(weekday));
                let header = cell(theme).height(theme.size.mark + 6.0).role(Role::ColumnHeader).name(name);
                header.when_disabled(|s| s.color(theme.disabled_text)).show(ui, |ui| ui.set_text(initial));
            }
        });
    }

    fn day(&self, ui: &mut Ui, theme: &Theme, date: Date, cursor: Date) -> Response {
        let is_chosen = self.chosen == Some(date);
        let day = cell(theme)
            .key(date)
            .role(Role::Cell)
            .behavior(BehaviorFlags::ROW)
            .name(self.locale.date_as(date, DateStyle::Long))
            .selected(is_chosen);
        let day = day.clickable().focusable().tab_index(if date == cursor { 0 } else { -1 });
        let day = day.disabled(self.rules.check(date).is_err()).radius(theme.radius.control);
        let day = day.color(if date.month() == cursor.month() { theme.text } else { theme.muted_text });
        let day = day.when(date == self.today, |day| {
            day.description(self.locale.say(Word::Today))
                .font_weight(600)
                .color(theme.accent)
                .background(theme.chosen)
        });
        let [hover, pressed] = tints(theme, is_chosen);
        day.when(is_chosen, |day| day.font_weight(600).color(theme.on_accent).background(theme.accent))
            .hover(|s| s.tint(hover))
            .pressed(|s| s.tint(pressed))
            .keyboard_focused(
                |s| if is_chosen { theme.focus_ring(s) } else { s.outline(2, -2, theme.accent) },
            )
            .when_disabled(|s| {
                if is_chosen { s.background(theme.sunken) } else { s }.color(theme.disabled_text)
            })
            .show(ui, |ui| ui.set_text(&self.locale.digits(date.day())))
    }
}

fn cell(theme: &Theme) -> Element {
    column()
        .size(theme.size.control, theme.size.control)
        .grow(1)
        .text_wrap(false)
        .text_align(TextAlign::Center)
        .align_items(Align::Center)
}
