//! The words and marks that dates are written with, which the parser knows. A locale's own are put into these first.

/// They join the parts of a date, and also the ends of a span.
pub(super) const DASHES: [char; 2] = ['-', '–'];

/// What a number in a date counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Year,
    Month,
    Day,
}

type Words = &'static [&'static str];

/// Words are in lower case. The first three letters or more stand for a month or a weekday, if they fit only one.
pub(super) struct Vocabulary {
    pub(super) months: [Words; 12],
    /// From Monday.
    pub(super) weekdays: [Words; 7],
    /// Each with its distance from today.
    pub(super) near_days: &'static [(&'static str, i32)],
    /// What follows a number to say what it counts.
    pub(super) units: &'static [(&'static str, Unit)],
    /// Words that mean nothing.
    pub(super) fillers: Words,
    pub(super) separators: &'static [char],
    /// The words and marks that only ever join two dates.
    pub(super) joiners: Words,
    /// What can come between a date and its time.
    pub(super) before_time: Words,
    /// What follows an hour from 1 to 12.
    pub(super) halves_of_day: Words,
    pub(super) time_zones: Words,
}

impl Vocabulary {
    /// English, with the marks of Chinese, Japanese and Korean.
    pub(super) const ENGLISH: Self = Self {
        months: [
            &["january"],
            &["february"],
            &["march"],
            &["april"],
            &["may"],
            &["june"],
            &["july"],
            &["august"],
            &["september"],
            &["october"],
            &["november"],
            &["december"],
        ],
        weekdays: [
            &["monday", "月", "月曜日", "星期一", "周一", "월", "월요일"],
            &["tuesday", "火", "火曜日", "星期二", "周二", "화", "화요일"],
            &["wednesday", "水", "水曜日", "星期三", "周三", "수", "수요일"],
            &["thursday", "木", "木曜日", "星期四", "周四", "목", "목요일"],
            &["friday", "金", "金曜日", "星期五", "周五", "금", "금요일"],
            &["saturday", "土", "土曜日", "星期六", "周六", "토", "토요일"],
            &["sunday", "日", "日曜日", "星期日", "周日", "일", "일요일"],
        ],
        near_days: &[("yesterday", -1), ("today", 0), ("tomorrow", 1)],
        units: &[
            ("st", Unit::Day),
            ("nd", Unit::Day),
            ("rd", Unit::Day),
            ("th", Unit::Day),
            ("年", Unit::Year),
            ("月", Unit::Month),
            ("日", Unit::Day),
            ("号", Unit::Day),
            ("년", Unit::Year),
            ("월", Unit::Month),
            ("일", Unit::Day),
        ],
        fillers: &["of", "the", "on"],
        separators: &['-', '–', '/', '.', ',', '\'', '(', ')', '_', '·'],
        joiners: &["to", "until", "till", "through", "and", "or", "&", "+", ";", "~", "〜", "—", "、"],
        before_time: &[" at", " @", "午前", "午後", "上午", "下午", "오전", "오후"],
        halves_of_day: &["am", "pm", "a.m.", "p.m."],
        time_zones: &[
            "z", "utc", "gmt", "bst", "cet", "cest", "eet", "eest", "msk", "ist", "jst", "kst", "aest",
            "aedt", "est", "edt", "cst", "cdt", "mst", "mdt", "pst", "pdt", "et", "ct", "mt", "pt", "ast",
            "adt", "akst", "akdt", "hst", "brt", "wet", "sast", "hkt", "sgt", "awst", "acst", "acdt", "nzst",
            "nzdt",
        ],
    };
}

/// Which of `names` a word is, or is short for.
pub(super) fn position_among(names: &[Words], word: &str) -> Option<usize> {
    let is_short = |name: &&str| word.chars().count() >= 3 && name.starts_with(word);
    let mut fitting = (0..names.len()).filter(|&index| names[index].iter().any(is_short));
    let exact = names.iter().position(|forms| forms.contains(&word));
    exact.or_else(|| fitting.next().filter(|_| fitting.next().is_none()))
}
