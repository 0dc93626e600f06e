//! The names of locales, and choosing among them.

use std::fmt;

use icu_locale_core::extensions::unicode::{Key, Value, key, value};
use icu_locale_core::subtags::script;
use icu_locale_core::{Locale, locale};

const RIGHT_TO_LEFT_SCRIPTS: [&str; 7] = ["Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"];
/// Those that are written in one of these scripts unless their tag names another.
const RIGHT_TO_LEFT_LANGUAGES: [&str; 19] = [
    "ar", "ars", "arz", "bal", "ckb", "dv", "fa", "he", "iw", "ks", "lrc", "mzn", "nqo", "ps", "sd", "syr",
    "ug", "ur", "yi",
];

/// Where English is written with the month before the day.
const MONTH_FIRST_REGIONS: [&str; 10] = ["AS", "CA", "GU", "MH", "MP", "PH", "PR", "UM", "US", "VI"];

/// A BCP 47 tag with a language.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tag(pub(super) Locale);

impl Default for Tag {
    fn default() -> Self {
        Self(locale!("en"))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whether it is POSIX's name for no locale.
pub(super) fn is_neutral(name: &str) -> bool {
    matches!(name.trim().split('.').next(), Some("C" | "POSIX"))
}

impl Tag {
    /// Also reads POSIX's `sr_RS.UTF-8@latin`.
    pub(super) fn parse(name: &str) -> Option<Self> {
        let (name, modifier) = name.trim().split_once('@').unwrap_or((name.trim(), ""));
        let mut tag = Locale::try_from_str(&name.split('.').next()?.replace('_', "-")).ok()?;
        let is_traditional = tag.id.language.as_str() == "zh"
            && tag.id.region.is_some_and(|region| ["TW", "HK", "MO"].contains(&region.as_str()));
        tag.id.script = tag.id.script.or(match modifier {
            "latin" => Some(script!("Latn")),
            "cyrillic" => Some(script!("Cyrl")),
            _ => is_traditional.then_some(script!("Hant")),
        });
        (!tag.id.language.is_unknown()).then_some(Self(tag))
    }

    /// The language alone, such as `de`.
    pub(super) fn code(&self) -> &str {
        self.0.id.language.as_str()
    }

    pub(super) fn is_right_to_left(&self) -> bool {
        match self.0.id.script {
            Some(script) => RIGHT_TO_LEFT_SCRIPTS.contains(&script.as_str()),
            None => RIGHT_TO_LEFT_LANGUAGES.contains(&self.code()),
        }
    }

    /// English in a region that has no data, such as `en-BR`, falls back on America's, whose order is not read there.
    pub(super) fn may_put_month_first(&self) -> bool {
        self.code() != "en"
            || self.0.id.region.is_none_or(|region| MONTH_FIRST_REGIONS.contains(&region.as_str()))
    }

    pub(super) fn with_keyword(&self, key: Key, value: Value) -> Self {
        let mut tag = self.clone();
        tag.0.extensions.unicode.keywords.set(key, value);
        tag
    }

    /// Another script's digits would stand out among the words of `language`, unless the tag asks for them.
    pub(super) fn for_readers_of(&self, language: &Self) -> Self {
        match self.code() == language.code() || self.0.extensions.unicode.keywords.contains_key(&key!("nu")) {
            true => self.clone(),
            false => self.with_keyword(key!("nu"), value!("latn")),
        }
    }
}

/// The best of the `offered` languages for the first of the `wanted` ones that has any, or else the first offered.
pub(super) fn negotiate(wanted: &[Tag], offered: &[&str]) -> Tag {
    let offered: Vec<_> = offered.iter().filter_map(|name| Tag::parse(name)).collect();
    let best = wanted.iter().find_map(|wanted| {
        let id = &wanted.0.id;
        let candidates = offered.iter().filter(|tag| tag.code() == wanted.code());
        let mut best = candidates
            .min_by_key(|tag| (tag.0.id.script != id.script, tag.0.id.region != id.region))?
            .clone();
        best.0.id.region = best.0.id.region.or(id.region);
        Some(best)
    });
    best.or_else(|| offered.first().cloned()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_first_language_that_the_program_has_wins() {
        let choose = |wanted: &str, offered: &[&str]| {
            negotiate(&wanted.split(':').filter_map(Tag::parse).collect::<Vec<_>>(), offered).to_string()
        };
        assert_eq!(choose("fr_FR:de_AT:en", &["en", "de"]), "de-AT");
        assert_eq!(choose("ar_EG", &["en", "de"]), "en");
        assert_eq!(choose("zh_TW", &["en", "zh-Hans", "zh-Hant"]), "zh-Hant-TW");
        assert_eq!(choose("zh_CN", &["en", "zh-Hans", "zh-Hant"]), "zh-Hans-CN");
        assert_eq!(choose("pt_BR", &["pt-PT", "pt-BR"]), "pt-BR");
        assert_eq!(choose("", &[]), "en");
    }
}
