//! An axis of instants, with ticks by a zone's clock and calendar.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use tilepane_core::TextBuffer;

use super::frame::Span;
use super::point::{Exact, Precision};
use super::ticks::{Tick, Ticks, round_step};
use crate::{DateStyle, Locale};

const MICROSECOND: i128 = 1000;
const MILLISECOND: i128 = 1000 * MICROSECOND;
const SECOND: i128 = 1000 * MILLISECOND;
const MINUTE: i128 = 60 * SECOND;
const HOUR: i128 = 60 * MINUTE;
const DAY: i128 = 24 * HOUR;
/// On average.
const MONTH: i128 = 2_629_746 * SECOND;
const YEAR: i128 = 12 * MONTH;

/// The steps from a second to half a year. Shorter and longer ones are round numbers of nanoseconds and of years.
const STEPS: [(i128, &[i128]); 5] = [
    (SECOND, &[1, 2, 5, 10, 15, 30]),
    (MINUTE, &[1, 2, 5, 10, 15, 30]),
    (HOUR, &[1, 2, 3, 6, 12]),
    (DAY, &[1, 2, 7, 14]),
    (MONTH, &[1, 2, 3, 6]),
];

/// What the numbers of a [time axis](crate::Plot::x_time_in) count, from the start of 1970 in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeUnit {
    /// Seconds, which may have fractions.
    #[default]
    Seconds,
    /// Thousandths of a second.
    Milliseconds,
    /// Millionths of a second.
    Microseconds,
    /// Billionths of a second.
    Nanoseconds,
}

pub(super) struct TimeAxis {
    pub(super) unit: TimeUnit,
    pub(super) zone: TimeZone,
}

/// The least step of so many nanoseconds or more, as a unit and a count.
fn step_of(least: f64) -> (i128, i128) {
    let round = |unit: i128| (unit, round_step((least / unit as f64).max(1.0)).to_f64() as i128);
    let mut steps =
        STEPS.into_iter().flat_map(|(unit, counts)| counts.iter().map(move |count| (unit, *count)));
    if least <= SECOND as f64 / 2.0 {
        return round(1);
    }
    steps.find(|(unit, count)| (unit * count) as f64 >= least).unwrap_or_else(|| round(YEAR))
}

/// How many digits after the second it takes to show a difference of so many nanoseconds.
fn second_digits(resolution: f64) -> usize {
    3 * [1e9, 1e6, 1e3].into_iter().filter(|unit| resolution < *unit).count()
}

impl TimeAxis {
    /// Of one unit.
    fn nanoseconds(&self) -> i128 {
        SECOND / 1000i128.pow(self.unit as u32)
    }

    /// A second in its units.
    pub(super) fn second(&self) -> f64 {
        (SECOND / self.nanoseconds()) as f64
    }

    /// The sum of two numbers of its units, in nanoseconds.
    fn sum(&self, parts: [f64; 2]) -> i128 {
        let unit = self.nanoseconds();
        let exact = |part: f64| part.trunc() as i128 * unit + (part.fract() * unit as f64).round() as i128;
        parts.into_iter().map(|part| exact(part.clamp(-1e27, 1e27))).sum()
    }

    /// Ticks that are about `least` apart or more, unless the range is beyond the calendar.
    pub(super) fn ticks(&self, span: Span, origin: f64, least: f64, locale: &Locale) -> Option<Ticks> {
        let [start, end] =
            [span.min, span.max].map(|end| Timestamp::from_nanosecond(self.sum([origin, end])).ok());
        let (start, end, size) = (start?, end?, self.nanoseconds() as f64);
        let (unit, count) = step_of(least * size);
        let instants = match unit < DAY {
            true => self.by_clock(start, end, unit * count),
            false => self.by_calendar(start, end, unit, count as i32),
        };
        let tick = |instant: Timestamp| {
            let coordinate = (instant.as_nanosecond() - self.sum([origin, 0.0])) as f64 / size;
            Tick {
                coordinate,
                value: origin + coordinate,
                label: self.label(instant, unit * count, locale).to_string(),
            }
        };
        Some(Ticks { all: instants.into_iter().map(tick).collect(), distance: (unit * count) as f64 / size })
    }

    /// The instants at which the zone's clock shows a multiple of `step`, however it is set forward and back.
    fn by_clock(&self, mut from: Timestamp, end: Timestamp, step: i128) -> Vec<Timestamp> {
        let mut instants = Vec::new();
        loop {
            let change = self.zone.following(from).next().map(|change| change.timestamp());
            let change = change.filter(|change| from < *change && *change <= end);
            let shown = from.as_nanosecond() + i128::from(self.zone.to_offset(from).seconds()) * SECOND;
            let first = from.as_nanosecond() + (-shown).rem_euclid(step);
            let last = change.map_or(end.as_nanosecond(), |change| change.as_nanosecond() - 1);
            let all = (0..).map(|index| first + index * step).take_while(|instant| *instant <= last);
            instants.extend(all.filter_map(|instant| Timestamp::from_nanosecond(instant).ok()));
            let Some(change) = change else { return instants };
            from = change;
        }
    }

    /// The starts of every so many days, months or years.
    fn by_calendar(&self, start: Timestamp, end: Timestamp, unit: i128, count: i32) -> Vec<Timestamp> {
        let [first, last] = [start, end].map(|instant| self.zone.to_datetime(instant).date());
        let dates: Vec<Date> = if unit == DAY {
            // Days count from the first of the month, and none comes just before the next first.
            let is_tick = |date: &Date| {
                let (day, left) = (i32::from(date.day()), i32::from(date.days_in_month() - date.day()));
                (day - 1) % count == 0 && left + 1 >= count
            };
            first.series(1.day()).take_while(|date| *date <= last).filter(is_tick).collect()
        } else {
            let stride = if unit == YEAR { count.saturating_mul(12) } else { count };
            let [first, last] = [first, last]
                .map(|date| (i32::from(date.year()) * 12 + i32::from(date.month()) - 1).div_euclid(stride));
            let months = (first..=last).map(|index| index * stride);
            months
                .filter_map(|month| {
                    Date::new(month.div_euclid(12).try_into().ok()?, month.rem_euclid(12) as i8 + 1, 1).ok()
                })
                .collect()
        };
        let instants = dates.into_iter().filter_map(|date| self.zone.to_timestamp(DateTime::from(date)).ok());
        instants.filter(|instant| (start..=end).contains(instant)).collect()
    }

    /// A tick that starts a day or a year names it, which gives the others their context.
    fn label(&self, instant: Timestamp, step: i128, locale: &Locale) -> TextBuffer {
        let shown = self.zone.to_datetime(instant);
        let starts_day = step >= DAY || (step >= SECOND && shown.time() == Time::MIN);
        match second_digits(step as f64) {
            _ if step >= DAY && shown.day_of_year() == 1 => locale.digits(shown.strftime("%Y")),
            _ if step >= MONTH => locale.date_as(shown.date(), DateStyle::ShortMonth),
            _ if starts_day => locale.date_as(shown.date(), DateStyle::ShortDayAndMonth),
            _ if step >= MINUTE => locale.time(shown.time()),
            digits @ (0 | 3) => locale.precise_time(shown.time(), digits as u8),
            digits => {
                let seconds =
                    locale.plain_number(shown.strftime(if digits == 6 { "%S%.6f" } else { "%S%.9f" }));
                TextBuffer::new(format_args!(":{seconds}"))
            }
        }
    }

    /// Writes an instant in full, finely enough to show a difference of `resolution`, unless it is beyond the calendar.
    pub(super) fn write(&self, instant: Exact, resolution: f64, locale: &Locale) -> Option<String> {
        let resolution = resolution * self.nanoseconds() as f64;
        let digits = if instant.precision == Precision::Whole { 9 } else { second_digits(resolution) };
        let grain = 10i128.pow(9 - digits as u32);
        // Only what an `f64` gets wrong is rounded. A clock cuts off the rest, or 23:59:59.6 would be the next day.
        let error = grain.min(MICROSECOND);
        let meant =
            (self.sum([instant.value, instant.remainder.into()]) + error / 2).div_euclid(error) * error;
        let cut = if meant % MILLISECOND == 0 { 0 } else { meant.rem_euclid(grain) };
        let instant = Timestamp::from_nanosecond(meant - cut).ok()?;
        let shown = self.zone.to_datetime(instant);
        let decimals =
            (0..9).find(|&count| shown.subsec_nanosecond() % 10i32.pow(9 - count) == 0).unwrap_or(9);
        let written = match shown.time() {
            Time::MIN if resolution >= 4.0 * MINUTE as f64 => locale.date(shown.date()).to_string(),
            time => format!("{} {}", locale.date(shown.date()), locale.precise_time(time, decimals as u8)),
        };
        // The hour that a clock repeats is told apart by its name.
        Some(match self.zone.to_ambiguous_timestamp(shown).is_ambiguous() {
            true => format!("{written} {}", self.zone.to_offset_info(instant).abbreviation()),
            false => written,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The labels between two instants, each with the hours since the tick before it.
    fn ticks(
        zone: &str,
        [from, to]: [&str; 2],
        least_hours: f64,
    ) -> Result<String, Box<dyn std::error::Error>> {
        let axis = TimeAxis { unit: TimeUnit::Seconds, zone: TimeZone::posix(zone)? };
        let [from, to] = [from.parse::<Timestamp>()?, to.parse()?].map(|end| end.as_second() as f64);
        let all = axis
            .ticks(Span::new(from, to), 0.0, least_hours * 3600.0, &Locale::default())
            .ok_or("no ticks")?
            .all;
        let rest = all
            .windows(2)
            .map(|pair| format!(" +{} {}", (pair[1].value - pair[0].value) / 3600.0, pair[1].label));
        Ok(all[0].label.clone() + &rest.collect::<String>())
    }

    #[test]
    fn ticks_follow_the_clock_and_the_calendar_of_the_zone() -> Result<(), Box<dyn std::error::Error>> {
        let berlin = "CET-1CEST,M3.5.0,M10.5.0/3";
        for (zone, range, hours, labels) in [
            (berlin, ["2026-03-28T23:00Z", "2026-03-29T02:00Z"], 1.0, "29 Mar +1 01:00 +1 03:00 +1 04:00"),
            (berlin, ["2026-10-24T23:00Z", "2026-10-25T02:00Z"], 1.0, "01:00 +1 02:00 +1 02:00 +1 03:00"),
            (berlin, ["2026-03-28T16:00Z", "2026-03-29T10:00Z"], 6.0, "18:00 +6 29 Mar +5 06:00 +6 12:00"),
            (berlin, ["2026-10-23T12:00Z", "2026-10-26T12:00Z"], 24.0, "24 Oct +24 25 Oct +25 26 Oct"),
            (berlin, ["2027-11-20T00:00Z", "2028-03-02T00:00Z"], 700.0, "Dec +744 2028 +744 Feb +696 Mar"),
            ("<+0545>-5:45", ["2026-01-01T00:00Z", "2026-01-01T02:00Z"], 1.0, "06:00 +1 07:00"),
            // Here the clock skips midnight.
            (
                "<-04>4<-03>,M9.1.6/24,M4.1.6/24",
                ["2026-09-05T00:00Z", "2026-09-07T12:00Z"],
                24.0,
                "5 Sep +24 6 Sep +23 7 Sep",
            ),
            ("UTC0", ["1959-06-01T00:00Z", "1971-01-01T00:00Z"], 8e4, "1960 +87672 1970"),
        ] {
            assert_eq!(ticks(zone, range, hours)?, labels);
        }
        Ok(())
    }
}
