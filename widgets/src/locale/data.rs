//! All that is asked of ICU4X. Only the Gregorian calendar is named, and no time zone, so no other data is linked.

use std::cell::OnceCell;

use icu_calendar::Gregorian;
use icu_calendar::week::WeekInformation;
use icu_datetime::FixedCalendarDateTimeFormatter;
use icu_datetime::fieldsets::enums::{
    CalendarPeriodFieldSet as Period, CompositeDateTimeFieldSet as Fields, DateFieldSet as Day, TimeFieldSet,
};
use icu_datetime::fieldsets::{E, M, MD, T, YM, YMD};
use icu_datetime::input;
use icu_datetime::options::{SubsecondDigits, YearStyle};
use icu_datetime::pattern::{DateTimePattern, FixedCalendarDateTimeNames, WeekdayNameLength};
use icu_decimal::DecimalFormatter;
use icu_locale_core::extensions::unicode::{key, value};
use icu_plurals::{PluralCategory, PluralRules};
use jiff::civil::{Date, DateTime, Time, Weekday, date, time};
use tilepane_core::TextBuffer;
use writeable::TryWriteable;

use super::notation::DateStyle;
use super::tag::Tag;

type Formatter = FixedCalendarDateTimeFormatter<Gregorian, Fields>;

const MONDAY: Date = date(2024, 1, 1);

pub(super) struct Plurals(Option<PluralRules>);

impl Plurals {
    pub(super) const ENGLISH: Self = Self(None);

    pub(super) fn of(language: &Tag) -> Self {
        Self(PluralRules::try_new_cardinal((&language.0).into()).ok())
    }

    pub(super) fn category(&self, count: u64) -> &'static str {
        match self.0.as_ref().map(|rules| rules.category_for(count)) {
            Some(PluralCategory::Zero) => "zero",
            Some(PluralCategory::One) => "one",
            Some(PluralCategory::Two) => "two",
            Some(PluralCategory::Few) => "few",
            Some(PluralCategory::Many) => "many",
            None if count == 1 => "one",
            _ => "other",
        }
    }
}

/// What writes a decimal number as the locale does.
pub(super) fn number_writer(tag: &Tag) -> Option<impl Fn(&str) -> Option<String> + use<>> {
    let formatter = DecimalFormatter::try_new((&tag.0).into(), Default::default()).ok()?;
    Some(move |number: &str| Some(formatter.format(&number.parse().ok()?).to_string()))
}

pub(super) fn first_weekday(region: &Tag) -> Option<Weekday> {
    Weekday::from_monday_one_offset(WeekInformation::try_new((&region.0).into()).ok()?.first_weekday as i8)
        .ok()
}

fn formatter(tag: &Tag, fields: Fields) -> Option<Formatter> {
    Formatter::try_new((&tag.with_keyword(key!("nu"), value!("latn")).0).into(), fields).ok()
}

fn convert(at: DateTime) -> Option<input::DateTime<Gregorian>> {
    let date = input::Date::try_new_gregorian(at.year().into(), at.month() as u8, at.day() as u8).ok()?;
    let [hour, minute, second] = [at.hour(), at.minute(), at.second()].map(|part| part as u8);
    let time = input::Time::try_new(hour, minute, second, at.subsec_nanosecond() as u32).ok()?;
    Some(input::DateTime { date, time })
}

fn write(formatter: &Formatter, at: DateTime) -> Option<TextBuffer> {
    Some(TextBuffer::new(formatter.format(&convert(at)?)))
}

pub(super) fn numeric_date(region: &Tag, date: Date) -> Option<TextBuffer> {
    let fields = Fields::Date(Day::YMD(YMD::short().with_year_style(YearStyle::NoEra)));
    write(&formatter(region, fields)?, date.into())
}

fn counts_to_twelve(region: &Tag) -> bool {
    let clock = formatter(region, Fields::Time(TimeFieldSet::T(T::hm())));
    clock
        .and_then(|clock| write(&clock, MONDAY.to_datetime(time(23, 0, 0, 0))))
        .is_some_and(|text| !text.contains("23"))
}

/// Writes dates and times with a language's names.
pub(super) struct Calendar {
    tag: Tag,
    /// By style.
    dates: [OnceCell<Option<Formatter>>; 8],
    /// To the minute, and then by the decimals of the second.
    times: [OnceCell<Option<Formatter>>; 11],
}

impl Calendar {
    /// `None` for a language that there is no data for.
    pub(super) fn new(language: &Tag, region: Option<&Tag>) -> Option<Self> {
        let hours = if region.is_some_and(counts_to_twelve) { value!("h12") } else { value!("h23") };
        let mut tag = if region == Some(language) {
            language.clone()
        } else {
            language.with_keyword(key!("hc"), hours)
        };
        tag.0.id.region = tag.0.id.region.or_else(|| region?.0.id.region);
        let calendar = Self { tag, dates: Default::default(), times: Default::default() };
        (&*calendar.date(MONDAY, DateStyle::Month)? != "M01").then_some(calendar)
    }

    pub(super) fn date(&self, date: Date, style: DateStyle) -> Option<TextBuffer> {
        let fields = || match style {
            DateStyle::Long => Fields::Date(Day::YMD(YMD::long())),
            DateStyle::DayAndMonth => Fields::Date(Day::MD(MD::long())),
            DateStyle::ShortDayAndMonth => Fields::Date(Day::MD(MD::medium())),
            DateStyle::MonthAndYear => Fields::CalendarPeriod(Period::YM(YM::long())),
            DateStyle::Month => Fields::CalendarPeriod(Period::M(M::long())),
            DateStyle::ShortMonth => Fields::CalendarPeriod(Period::M(M::medium())),
            DateStyle::Weekday => Fields::Date(Day::E(E::long())),
            DateStyle::ShortWeekday => Fields::Date(Day::E(E::medium())),
        };
        write(
            self.dates[style as usize].get_or_init(|| formatter(&self.tag, fields())).as_ref()?,
            date.into(),
        )
    }

    pub(super) fn time(&self, time: Time, decimals: Option<u8>) -> Option<TextBuffer> {
        let fields = match decimals.map(SubsecondDigits::try_from_int) {
            None => T::hm(),
            Some(None) => T::hms(),
            Some(Some(digits)) => T::hmss(digits),
        };
        let kept = &self.times[decimals.map_or(0, |decimals| usize::from(decimals) + 1)];
        let formatter = kept.get_or_init(|| formatter(&self.tag, Fields::Time(TimeFieldSet::T(fields))));
        write(formatter.as_ref()?, MONDAY.to_datetime(time))
    }

    /// From Monday: the short names if they have at most three letters, and else the narrow ones.
    pub(super) fn initials(&self) -> Option<[String; 7]> {
        let week = |length, pattern| {
            let mut names = FixedCalendarDateTimeNames::<Gregorian>::try_new((&self.tag.0).into()).ok()?;
            names.include_weekday_names(length).ok()?;
            let pattern = DateTimePattern::try_from_pattern_str(pattern).ok()?;
            let name = |day| {
                let at = convert(date(MONDAY.year(), MONDAY.month(), day).into())?;
                let written = names.with_pattern_unchecked(&pattern).format(&at);
                Some(written.try_write_to_string().ok()?.trim_end_matches('.').to_owned())
            };
            <[String; 7]>::try_from((1..=7).map(name).collect::<Option<Vec<_>>>()?).ok()
        };
        let fits = |names: &[String; 7]| names.iter().all(|name| name.chars().count() <= 3);
        let short = week(WeekdayNameLength::StandaloneShort, "cccccc").filter(fits);
        short.or_else(|| week(WeekdayNameLength::StandaloneNarrow, "ccccc"))
    }
}
