//! Typing dates, and choosing them from a calendar. The harness's today is 15 January 2026.

use tilepane::Action;
use tilepane::jiff::civil::date;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};
use tilepane::widgets::{DateError, DateFormat, DateValue};

use crate::support::assert_fresh;

const START: Date = date(2026, 3, 18);

fn picker<D: DateValue>(value: D, format: DateFormat) -> Harness<'static, D> {
    Harness::new(value, move |value, ui| {
        column().name("Sheet").size(290, 390).padding(12).gap(8).show(ui, |ui| {
            date_picker(value).name("Due").format(format).width(200).show(ui);
            button("Next").align_self(Align::Start).show(ui)
        });
    })
}

fn retype<S>(app: &mut Harness<S>, text: &str) {
    app.get("Due").click();
    app.press(Mods::COMMAND + Key::Char('a'));
    app.press(Key::Backspace);
    app.commit(text);
}

fn enter<S>(app: &mut Harness<S>, text: &str) {
    retype(app, text);
    app.press(Key::Enter);
}

#[test]
fn dates_are_read_as_people_type_them() {
    let mut app = picker(START, DateFormat::Iso);
    let ides = [
        "2026-03-15",
        " 2026/3/15 ",
        "20260315",
        "2026年3月15日",
        "15 March 2026",
        "Mar 15th, 2026",
        "15-MAR-26",
        "Sunday the 15th of March",
        "2026 mar 15",
        "15/3/2026",
        "3/15/26",
        "15.3.",
        "15.03.26",
    ];
    let others = [
        ("3.4.2026", date(2026, 4, 3)),
        ("4/4/2026", date(2026, 4, 4)),
        ("1 Sept 85", date(1985, 9, 1)),
        ("29 feb 2024", date(2024, 2, 29)),
        ("Tomorrow", date(2026, 1, 16)),
    ];
    for (text, meant) in ides.map(|text| (text, date(2026, 3, 15))).into_iter().chain(others) {
        *app.state_mut() = START;
        enter(&mut app, text);
        assert_eq!((*app.state(), app.get("Due").value()), (meant, meant.to_string()), "{text}");
    }
    assert_fresh(&mut app);
}

#[test]
fn a_format_settles_which_number_is_the_day() {
    for (format, meant) in
        [(DateFormat::DayFirst, date(2026, 4, 3)), (DateFormat::MonthFirst, date(2026, 3, 4))]
    {
        let mut app = picker(START, format);
        enter(&mut app, "3/4/26");
        assert_eq!((*app.state(), app.get("Due").value().as_str()), (meant, "03/04/2026"));
    }
}

#[test]
fn what_cannot_be_read_says_why_and_is_kept() {
    let mut app = picker(START, DateFormat::Iso);
    for (text, why) in [
        ("3/4/2026", "Is that 3 April or 4 March? Write the month's name"),
        ("2026-02-29", "February 2026 has days 1 to 28"),
        ("4/31/2026", "April 2026 has days 1 to 30"),
        ("2026-13-01", "There is no month 13"),
        ("26-03-15", "Write the year with four digits"),
        ("Monday 15 March 2026", "15 March 2026 is a Sunday"),
        ("March 2026", "Enter a date as YYYY-MM-DD"),
        ("99999999999-1-1", "Enter a date as YYYY-MM-DD"),
        ("٣ ½ 🙂", "Enter a date as YYYY-MM-DD"),
        ("", "Enter a date"),
    ] {
        enter(&mut app, text);
        app.get(why);
        assert_eq!((app.get("Due").value(), app.get("Due").description()), (text.into(), why.into()));
        assert_eq!(*app.state(), START);
    }
    app.press(Key::Escape);
    assert_eq!((app.get("Due").value(), app.get("Due").description()), ("2026-03-18".into(), String::new()));
    assert_fresh(&mut app);
}

#[test]
fn half_a_date_is_neither_taken_nor_scolded_but_the_program_can_tell() {
    let mut app = Harness::new((START, None, 0), |(day, error, changes), ui| {
        *changes += i32::from(date_picker(day).name("Due").error_into(error).show(ui).changed());
        button("Next").show(ui);
    });
    retype(&mut app, "2027-");
    assert_eq!(*app.state(), (START, Some(DateError::Unreadable(DateFormat::Iso)), 0));
    assert_eq!(app.get("Due").description(), "");
    app.type_text("05-12");
    assert_eq!(*app.state(), (date(2027, 5, 12), None, 2));
    app.get("Next").click();
    assert_eq!(*app.state(), (date(2027, 5, 12), None, 2));

    enter(&mut app, "nonsense");
    app.state_mut().0 = START;
    assert_eq!((app.get("Due").value().as_str(), *app.state()), ("2026-03-18", (START, None, 2)));
}

#[test]
fn a_typed_date_counts_without_enter_until_it_is_spoilt_or_taken_back() {
    let mut app = Harness::new((None, None), |(due, saved): &mut (Option<Date>, _), ui| {
        date_picker(due).name("Due").show(ui);
        if button("Save").disabled(due.is_none()).show(ui).clicked() || ui.shortcut(Key::F(2)) {
            *saved = *due;
        }
    });
    app.type_text("\t3 apr 2027");
    app.press(Key::F(2));
    assert_eq!((app.state().1, app.get("Due").value().as_str()), (Some(date(2027, 4, 3)), "3 apr 2027"));
    app.press(Key::Backspace);
    assert_eq!(app.state().0, None);
    app.type_text("8");
    app.press(Key::Escape);
    assert_eq!((app.state().0, app.get("Due").value().as_str()), (None, ""));
    app.type_text("5 may");
    app.get("Save").click();
    assert_eq!((app.state().1, app.get("Due").value().as_str()), (Some(date(2026, 5, 5)), "2026-05-05"));
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn a_program_that_adjusts_the_date_leaves_the_typing_alone() {
    let mut app = Harness::new(START, |day, ui| {
        date_picker(day).name("Due").show(ui);
        *day = day.first_of_month();
    });
    app.type_text("\t15 may 2027");
    assert_eq!((*app.state(), app.get("Due").value().as_str()), (date(2027, 5, 1), "15 may 2027"));
    app.press(Key::Enter);
    assert_eq!(app.get("Due").value(), "2027-05-01");
}

#[test]
fn a_refused_date_is_taken_once_the_range_allows_it() {
    let mut app = Harness::new((START, START), |(day, first), ui| {
        date_picker(day).name("Due").range(*first..).show(ui);
    });
    enter(&mut app, "2026-03-05");
    app.state_mut().1 = date(2026, 3, 1);
    assert!(!app.get("Due").is_invalid());
    assert_eq!(app.state().0, date(2026, 3, 5));
}

#[test]
fn a_form_field_names_it_and_shows_its_error() {
    let mut app = Harness::new((START, false), |(day, is_invalid), ui| {
        *is_invalid = field("Due").hint("Any day").show_with(ui, |ui| date_picker(day).show(ui)).is_invalid();
    });
    enter(&mut app, "2026-13-01");
    app.get("There is no month 13");
    assert!(app.state().1 && app.find("Any day").is_none());
    enter(&mut app, "2026-12-01");
    assert_eq!(*app.state(), (date(2026, 12, 1), false));
}

#[test]
fn a_range_refuses_days_and_leaves_the_programs_own_alone() {
    let mut app = Harness::new(date(2020, 1, 1), |day, ui| {
        date_picker(day).name("Due").range(date(2026, 3, 10)..date(2026, 4, 1)).show(ui);
    });
    app.get("Choose 10 March 2026 or later");
    enter(&mut app, "1 apr 2026");
    app.get("Choose 31 March 2026 or earlier");
    app.get("Choose a date").click();
    assert!(app.get("10 March 2026").is_focused());
    for name in ["9 March 2026", "1 April 2026", "Previous month", "Next year", "Today"] {
        assert!(app.get(name).is_disabled(), "{name}");
    }
    assert_eq!(*app.state(), date(2020, 1, 1));
    app.press(Key::PageDown);
    app.press(Key::Enter);
    assert_eq!((*app.state(), app.get("Due").description().as_str()), (date(2026, 3, 31), ""));
}

#[test]
fn the_calendar_works_by_keyboard_and_gives_the_focus_back() {
    let mut app = picker(START, DateFormat::Iso);
    app.press(Key::Tab);
    app.press(Mods::ALT + Key::Down);
    app.assert_all_named();
    assert!(app.get("18 March 2026").is_selected() && app.get("18 March 2026").is_focused());
    for (chord, day) in [
        (Key::Right.into(), "19 March 2026"),
        (Key::Home.into(), "16 March 2026"),
        (Key::Up.into(), "9 March 2026"),
        (Key::End.into(), "15 March 2026"),
        (Key::PageUp.into(), "15 February 2026"),
        (Mods::SHIFT + Key::PageDown, "15 February 2027"),
        (Key::Down.into(), "22 February 2027"),
        (Key::Down.into(), "1 March 2027"),
        (Key::Left.into(), "28 February 2027"),
    ] {
        app.press(chord);
        assert!(app.get(day).is_focused(), "{day}");
    }
    assert_fresh(&mut app);
    app.press(Key::Tab);
    assert!(app.get("Today").is_focused());
    app.press(Mods::SHIFT + Key::Tab);
    app.press(Key::Enter);
    assert!(
        *app.state() == date(2027, 2, 28) && app.find("Calendar").is_none() && app.get("Due").is_focused()
    );

    app.press(Mods::ALT + Key::Down);
    app.press(Key::Right);
    app.press(Key::Escape);
    assert!(
        *app.state() == date(2027, 2, 28) && app.find("Calendar").is_none() && app.get("Due").is_focused()
    );
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[test]
fn an_optional_date_is_chosen_and_cleared_with_the_pointer() {
    let mut app = picker(None, DateFormat::Iso);
    for name in ["Choose a date", "Next year", "Previous month", "2 January 2027"] {
        app.get(name).click();
    }
    assert_eq!(*app.state(), Some(date(2027, 1, 2)));
    for (name, meant) in [("Clear", None), ("Today", Some(date(2026, 1, 15)))] {
        app.get("Choose a date").click();
        app.get(name).click();
        assert_eq!(*app.state(), meant);
    }
    for closer in ["Choose a date", "Due"] {
        app.get("Choose a date").click();
        app.get(closer).click();
        assert!(app.find("Calendar").is_none() && app.get(closer).is_focused(), "{closer}");
    }
    enter(&mut app, " ");
    assert_eq!(*app.state(), None);
    assert_fresh(&mut app);
}

#[test]
fn a_calendar_follows_the_program_to_the_ends_of_time_and_mirrors() {
    let mut app = Harness::new(START, |day, ui| {
        calendar(day).first_weekday(Weekday::Sunday).right_to_left(true).align_self(Align::Start).show(ui);
    });
    assert_eq!(app.get("Sunday").rect().min.x, app.get("15 March 2026").rect().min.x);
    app.get("20 March 2026").hover();
    assert_eq!((app.stats().view_runs, app.stats().nodes_laid_out), (0, 0));
    app.get("20 March 2026").assist(Action::Click);
    app.press(Key::Left);
    assert!(app.get("21 March 2026").is_focused());
    assert_eq!((app.stats().nodes_laid_out, app.stats().texts_shaped), (0, 0));
    for (end, key) in [(Date::MAX, Key::PageDown), (Date::MIN, Key::Up)] {
        *app.state_mut() = end;
        app.press(key);
        app.press(Key::Enter);
        assert_eq!(*app.state(), end);
    }
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn snapshots() {
    let mut app = picker(Some(date(2026, 1, 20)), DateFormat::Iso);
    app.press(Key::Tab);
    app.press(Mods::ALT + Key::Down);
    app.press(Key::Right);
    app.get("9 January 2026").hover();
    app.advance(ms(500));
    app.get("Sheet").snapshot(Snapshot::matrix("widgets/date_picker_open"));

    let mut app = Harness::new([None, Some(START), Some(START)], |days, ui| {
        let sheet =
            row().name("Sheet").align_self(Align::Start).align_items(Align::Start).padding(12).gap(12);
        sheet.show(ui, |ui| {
            date_picker(&mut days[0]).show(ui);
            date_picker(&mut days[1]).name("Due").show(ui);
            date_picker(&mut days[2]).disabled(true).show(ui)
        });
    });
    enter(&mut app, "3/4/2026");
    app.get("Sheet").snapshot(Snapshot::matrix("widgets/date_picker"));
}

#[test]
fn the_click_that_closes_a_picker_focuses_what_it_lands_on() {
    let mut app = Harness::new((START, Color::RED, String::new()), |(day, ink, note), ui| {
        text_input(note).name("Note").show(ui);
        date_picker(day).show(ui);
        color_picker(ink).name("Ink").show(ui);
    });
    for opener in ["Choose a date", "Ink"] {
        app.get(opener).click();
        app.get("Note").click();
        app.type_text("x");
    }
    assert_eq!(app.state().2, "xx");
}

/// The date that pasted text is read as, or the reason for refusing it.
fn pasted(app: &mut Harness<Date>, text: &str) -> Result<Date, String> {
    *app.state_mut() = START;
    retype(app, "");
    app.set_clipboard(text);
    app.press(Mods::COMMAND + Key::Char('v'));
    app.press(Key::Enter);
    let (input, date) = (app.get("Due").description(), *app.state());
    assert!(input.is_empty() || date == START, "{text} is refused, and left {date}");
    if app.get("Due").is_invalid() { Err(input) } else { Ok(date) }
}

const FORMATS: [DateFormat; 3] = [DateFormat::Iso, DateFormat::DayFirst, DateFormat::MonthFirst];

#[test]
fn marks_that_name_a_part_count_in_every_format() {
    for mut app in FORMATS.map(|format| picker(START, format)) {
        for text in [
            "3月4日",
            "2026年3月4日",
            "26年3月4日",
            "2026 年 3 月 4 号",
            "2026年3月4日（水）",
            "2026年3月4日星期三",
            "2026년 3월 4일 수요일",
            "2026. 3. 4. (수)",
            "4 Mar ’26",
            "'26 Mar 4",
            "'26-03-04",
            "4th 3 2026",
            "3/4th/26",
            "20260304",
        ] {
            assert_eq!(pasted(&mut app, text), Ok(date(2026, 3, 4)), "{text}");
        }
        for text in [
            "Mar '26",
            "3/'26",
            "26年3月",
            "4日",
            "2026年3月4日(木)",
            "-2026-03-04",
            "4 March -",
            "4 26 March",
        ] {
            assert!(pasted(&mut app, text).is_err(), "{text}");
        }
    }
}

#[test]
fn a_span_of_days_or_several_cells_are_not_one_date() {
    for mut app in FORMATS.map(|format| picker(START, format)) {
        for text in [
            "March 15-17",
            "March 15 – 17",
            "March 15/17",
            "March 15-17, 2026",
            "March 15th, 17th",
            "15 March - 17",
            "15-17 March",
            "15/16 March",
            "15, 16 March",
            "15. 16. March",
            "10, 11, 12",
            "3, 4",
            "15 to 17 March",
            "1.-3.12.",
            "3/4-12",
            "3-4/12",
            "1-3/2026",
            "3–4",
            "3 - 4",
            "3-5th",
            "3-5th 2026",
            "3-5日",
            "2026年3-4月",
            "2026/03-04",
            "10/10 10:00-12/10",
            "3月4-12日",
            "3月4日〜12日",
            "Mon-Sun 15 March",
            "15 March April",
            "today tomorrow",
            "2026-03-15/2026-03-17",
            "2026-03-15 10:00 - 2026-03-17 10:00",
            "4\t3\t2026",
            "4 March\r\n12\r\n",
        ] {
            assert_eq!(pasted(&mut app, text), Err("Enter only one date".into()), "{text}");
        }
    }
}

#[test]
fn dates_are_read_as_they_are_pasted() {
    let mut app = picker(START, DateFormat::DayFirst);
    for text in [
        "２０２６年３月１５日",
        "１５／３／２０２６",
        "١٥/٠٣/٢٠٢٦",
        "\u{200e}15/\u{200e}3/\u{200e}2026",
        "2026‑03‑15",
        "2026–03–15",
        "15032026",
        "150326",
        "15/3-2026",
        "15th-03-2026",
        "15 - 03 - 26",
        "2026 Mar-15",
        "15 March 2026 10:00-11:00",
        "Mar-15-26",
        "March 15, 26",
        "\"2026-03-15\",",
        "'15/03/2026'",
        "2026-03-15\t\r\n",
        "2026-03-15 00:00:00",
        "2026-03-15T23:59:60.123456Z",
        "2026-03-15T10:30-05:00[America/Chicago]",
        "20260315T103000Z",
        "15/03/2026, 9:05",
        "15.03.2026 - 10:30",
        "March 15, 2026 at 3:00\u{202f}PM",
        "15 March 3pm",
        "Sun, 15 Mar 2026 10:30:00 +0000 (UTC)",
        "Sun Mar 15 10:30:00 2026 -0700",
        "Sun Mar 15 10:30:00 CET 2026",
        "[15/Mar/2026:10:30:00 +0000]",
        "2026-03-15 10:30:00,123",
        "2026-03-15 10:30:00 +0000 UTC",
        "2026-03-15 10:30 GMT+5:30",
        "2026:03:15 10:30:00",
        "2026_03_15",
        "Sent: Sunday, March 15, 2026 3:00 PM PT",
        "\"due\": \"2026-03-15\",",
        "2026. 3. 15. 오후 3:00",
        "Sun Mar 15 2026 10:30:00 GMT+0100 (Central European Standard Time)",
    ] {
        assert_eq!(pasted(&mut app, text), Ok(date(2026, 3, 15)), "{text}");
    }
    for text in [
        "10:30",
        "15:03:26",
        "15 March 25:00",
        "2026-03-15 10:61",
        "15 March 10:3",
        "March 15 at 10",
        "March 15, 10-11am",
        "03152026",
    ] {
        assert!(pasted(&mut app, text).is_err(), "{text}");
    }
    assert_eq!(pasted(&mut app, "Mar 15 10:30:00,2025"), Ok(date(2025, 3, 15)));
    assert_eq!(pasted(&mut picker(START, DateFormat::MonthFirst), "03152026"), Ok(date(2026, 3, 15)));
    assert_eq!(
        pasted(&mut app, &"2026-03-15\n".repeat(100_000)),
        Err("This is too long to be a date".into())
    );
    let with_full_stop = pasted(&mut picker(START, DateFormat::Iso), "3/4/2026.");
    assert_eq!(with_full_stop, Err("Is that 3 April or 4 March? Write the month's name".into()));
}

#[test]
fn a_refused_date_is_not_scolded_while_it_is_mended_and_escape_works_from_the_button() {
    let mut app = picker(START, DateFormat::Iso);
    enter(&mut app, "2026-13");
    app.press(Key::Backspace);
    assert!(!app.get("Due").is_invalid());
    app.type_text("-\t");
    assert!(app.get("Due").is_invalid());
    app.press(Key::Escape);
    assert_eq!((app.get("Due").value().as_str(), app.get("Due").is_invalid()), ("2026-03-18", false));
}
