//! Reads a number as people write it, in any country, and guesses at nothing.

use crate::controls::draft::{CELL_BREAK, plain_form};
use crate::locale::Marks;

/// Stands for every mark that can only separate groups of digits.
const GROUP: char = '_';
/// No type has a digit further from the point than this.
const FURTHEST_DIGIT: i64 = 400;

/// They come before decimals in some countries, and between groups in others.
const EITHER: [char; 2] = ['.', ','];
const ONLY_DECIMAL: char = '٫';
const ONLY_GROUP: [char; 3] = [' ', '\'', '٬'];

#[derive(Debug, PartialEq)]
pub(super) struct Reading {
    pub(super) number: Decimal,
    /// Whether more digits would make its decimal mark one between groups, as with `1,5`.
    pub(super) may_be_groups: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Unreadable {
    /// More typing can still make it a number, as with `-`.
    Unfinished,
    NotANumber,
    /// It has several cells or lines.
    Several,
    /// Its one mark could separate thousands or decimals.
    Ambiguous {
        grouped: Decimal,
        fractional: Decimal,
    },
}

/// `digits` times ten to the power of `exponent`, exactly.
#[derive(Debug, PartialEq)]
pub(super) struct Decimal {
    is_negative: bool,
    /// With no zero at either end, and so empty for 0.
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn new(is_negative: bool, whole: &str, fraction: &str, exponent: i64) -> Self {
        let all: String = whole.chars().chain(fraction.chars()).filter(char::is_ascii_digit).collect();
        let significant = all.trim_end_matches('0');
        let exponent = exponent - fraction.len() as i64 + (all.len() - significant.len()) as i64;
        match significant.trim_start_matches('0') {
            "" => Self { is_negative: false, digits: String::new(), exponent: 0 },
            digits => Self { is_negative, digits: digits.into(), exponent },
        }
    }

    pub(super) fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    pub(super) fn is_negative(&self) -> bool {
        self.is_negative
    }

    /// How many digits it needs after the point.
    pub(super) fn decimals(&self) -> usize {
        usize::try_from(-self.exponent).unwrap_or(0)
    }

    /// As Rust writes numbers. It has an exponent only if no type could hold it.
    pub(super) fn plain(&self) -> String {
        let (sign, digits, exponent) = (if self.is_negative { "-" } else { "" }, &self.digits, self.exponent);
        match self.decimals() {
            _ if exponent.abs() > FURTHEST_DIGIT => format!("{sign}{digits}e{exponent}"),
            0 => format!("{sign}{digits:0>1}{}", "0".repeat(exponent as usize)),
            decimals => {
                let padded = format!("{digits:0>width$}", width = decimals + 1);
                let (whole, fraction) = padded.split_at(padded.len() - decimals);
                format!("{sign}{whole}.{fraction}")
            }
        }
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with(['-', '–']), text.strip_prefix(['-', '–', '+']).unwrap_or(text))
}

/// Checks that one kind of mark separates threes, or the twos and last three of India.
fn check_groups(whole: &str) -> Result<(), Unreadable> {
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else { return Ok(()) };
    let groups: Vec<&str> = whole.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return Err(Unreadable::NotANumber) };
    let fits = |size| (1..=size).contains(&first.len()) && middle.iter().all(|group| group.len() == size);
    let is_sound = (mark == GROUP || EITHER.contains(&mark))
        && groups.iter().all(|group| is_digits(group))
        && !first.starts_with('0')
        && (fits(3) || fits(2));
    match last.len() {
        3 if is_sound => Ok(()),
        0..3 if is_sound => Err(Unreadable::Unfinished),
        _ => Err(Unreadable::NotANumber),
    }
}

fn read_exponent(text: &str) -> Result<i64, Unreadable> {
    let (is_negative, digits) = split_sign(text);
    match digits {
        "" => Err(Unreadable::Unfinished),
        _ if !is_digits(digits) => Err(Unreadable::NotANumber),
        _ => Ok(i64::from(digits.parse().unwrap_or(u32::MAX)) * if is_negative { -1 } else { 1 }),
    }
}

/// Reads [plain](crate::controls::draft::plain) text for an input that allows this many `decimals`.
///
/// Only a lone mark before three digits can be read in two ways. `1.234` is a fraction where the input itself could
/// have written it. It is over a thousand where the locale groups with that mark and three decimals are too many, and
/// so is `1,234` where there are no fractions and no decimal comma. Anywhere else it is ambiguous.
pub(super) fn read(text: &str, decimals: usize, marks: &Marks) -> Result<Reading, Unreadable> {
    if text.contains(CELL_BREAK) {
        return Err(Unreadable::Several);
    }
    let (is_negative, text) = split_sign(text);
    let text = text.trim_start().replace(ONLY_GROUP, GROUP.encode_utf8(&mut [0; 4]));
    let (mantissa, exponent) = text.split_once(['e', 'E']).map_or((&*text, None), |(a, b)| (a, Some(b)));
    // The last mark is the decimal one, unless it is repeated.
    let point = mantissa.chars().rfind(|c| EITHER.contains(c) || *c == ONLY_DECIMAL);
    let point = point.filter(|&point| mantissa.matches(point).count() == 1);
    let (whole, fraction) = point.and_then(|point| mantissa.split_once(point)).unwrap_or((mantissa, ""));
    if whole.is_empty() && fraction.is_empty() {
        return Err(if exponent.is_some() { Unreadable::NotANumber } else { Unreadable::Unfinished });
    }
    match check_groups(whole) {
        _ if !is_digits(fraction) => return Err(Unreadable::NotANumber),
        Err(_) if point.is_some() => return Err(Unreadable::NotANumber),
        checked => checked?,
    }
    let is_scientific = exponent.is_some();
    let exponent = exponent.map_or(Ok(0), read_exponent)?;
    let fractional = Decimal::new(is_negative, whole, fraction, exponent);
    let grouped = || Decimal::new(is_negative, mantissa, "", exponent);
    let as_groups = check_groups(mantissa);
    // Few keyboards have Arabic's decimal mark, and people type a point for it.
    let decimal = if marks.decimal == ONLY_DECIMAL { '.' } else { marks.decimal };
    let number = match point.filter(|_| as_groups.is_ok()).map(|point| point == decimal) {
        None => fractional,
        Some(is_own) if is_scientific || (is_own && decimals >= 3) => fractional,
        Some(false) if decimals == 0 && point == Some(',') => grouped(),
        Some(false) if decimals < 3 && point == marks.group.and_then(plain_form) => grouped(),
        Some(_) => return Err(Unreadable::Ambiguous { grouped: grouped(), fractional }),
    };
    Ok(Reading { number, may_be_groups: as_groups == Err(Unreadable::Unfinished) })
}
