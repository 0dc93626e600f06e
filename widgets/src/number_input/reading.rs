//! Reads a number as people write it, in any country, and guesses at nothing.

/// The zeros of the scripts whose digits are understood. The other nine follow each.
const ZEROS: [char; 16] = ['0', '０', '٠', '۰', '०', '০', '੦', '૦', '୦', '௦', '౦', '೦', '൦', '๐', '໐', '၀'];
/// Stands for every mark that can only separate groups of digits.
const GROUP: char = '_';
/// Arabic's decimal separator, which never separates groups.
const DECIMAL: char = '٫';
/// No type has a digit further from the point than this.
const FURTHEST_DIGIT: i64 = 400;

#[derive(Debug, PartialEq)]
pub(super) enum Unreadable {
    /// More typing can still make it a number, as with `-`.
    Unfinished,
    NotANumber,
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

/// The plain form of a character, or `None` for one that only steers the direction of text.
fn fold(character: char) -> Option<char> {
    let digit = |zero: char| char::from_digit(u32::from(character).checked_sub(zero.into())?, 10);
    Some(match character {
        '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            return None;
        }
        '−' | '－' | '–' | '‐' | '‑' => '-',
        '＋' => '+',
        '．' | '。' => '.',
        '，' | '،' => ',',
        'E' | 'ｅ' | 'Ｅ' => 'e',
        '\'' | '’' | '٬' => GROUP,
        _ if character.is_whitespace() => ' ',
        _ => ZEROS.into_iter().find_map(digit).unwrap_or(character),
    })
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// Checks that one kind of mark separates threes, or the twos and last three of India.
fn check_groups(whole: &str) -> Result<(), Unreadable> {
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else { return Ok(()) };
    let groups: Vec<&str> = whole.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return Err(Unreadable::NotANumber) };
    let fits = |size| (1..=size).contains(&first.len()) && middle.iter().all(|group| group.len() == size);
    let is_sound = matches!(mark, GROUP | '.' | ',')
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

/// Reads `text` for an input of whole numbers, or of any.
///
/// Only a lone mark before three digits can be read in two ways. With fractions `1.234` is a fraction, since that is how
/// the input itself writes them, and without fractions `1,234` is over a thousand. The other two are ambiguous.
pub(super) fn read(text: &str, is_whole: bool) -> Result<Decimal, Unreadable> {
    let text: String = text.chars().filter_map(fold).collect();
    let (is_negative, text) = split_sign(text.trim());
    let text = text.trim_start().replace(' ', GROUP.encode_utf8(&mut [0; 4]));
    let (mantissa, exponent) = text.split_once('e').map_or((&*text, None), |(a, b)| (a, Some(b)));
    // The last mark is the decimal one, unless it is repeated.
    let point = mantissa.chars().rfind(|c| matches!(*c, '.' | ',' | DECIMAL));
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
    let exponent = exponent.map_or(Ok(0), read_exponent)?;
    let fractional = Decimal::new(is_negative, whole, fraction, exponent);
    let grouped = || Decimal::new(is_negative, mantissa, "", exponent);
    match (point.filter(|_| check_groups(mantissa).is_ok()), is_whole) {
        (Some(','), true) => Ok(grouped()),
        (Some(','), false) | (Some('.'), true) => {
            Err(Unreadable::Ambiguous { grouped: grouped(), fractional })
        }
        _ => Ok(fractional),
    }
}
