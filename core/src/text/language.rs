//! The language of a text, and the forms of Han characters that it asks for.

use std::fmt;

use cosmic_text::skrifa::FontRef;
use cosmic_text::skrifa::raw::TableProvider;

const LONGEST: usize = 7;

/// A language, with the script or region that decides how it is drawn.
///
/// ```
/// # use tilepane_core::text::Language;
/// assert_eq!(Language::new("zh_Hant_TW.UTF-8").unwrap().to_string(), "zh-hant");
/// assert_eq!(Language::new("Japanese"), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Language(std::num::NonZeroU8, [u8; LONGEST - 1]);

impl Language {
    /// Reads a BCP 47 tag such as `ja`, `zh-Hans` or `pt-BR`, or the name of a POSIX locale, in any case. What
    /// follows the second part is dropped.
    pub fn new(tag: &str) -> Option<Self> {
        let mut parts = tag.split(['.', '@']).next()?.split(['-', '_']);
        let is_code =
            |part: &&str| (2..=3).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphabetic());
        let code = parts.next().filter(is_code)?;
        if !parts.clone().all(|part| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphanumeric())) {
            return None;
        }
        let detail = match (parts.next(), parts.next()) {
            // Hong Kong and Macao have traditional forms of their own.
            (Some(script), Some(region))
                if script.eq_ignore_ascii_case("hant")
                    && ["hk", "mo"].iter().any(|own| region.eq_ignore_ascii_case(own)) =>
            {
                Some(region)
            }
            (first, _) => first.filter(|first| first.len() > 1 && code.len() + 1 + first.len() <= LONGEST),
        };
        let detail = detail.into_iter().flat_map(|detail| [b'-'].into_iter().chain(detail.bytes()));
        let mut bytes = [0; LONGEST];
        bytes
            .iter_mut()
            .zip(code.bytes().chain(detail))
            .for_each(|(to, from)| *to = from.to_ascii_lowercase());
        let [first, rest @ ..] = bytes;
        Some(Self(first.try_into().ok()?, rest))
    }

    #[inline]
    pub(super) fn to_bits(self) -> u64 {
        let [a, b, c, d, e, f] = self.1;
        u64::from_le_bytes([self.0.get(), a, b, c, d, e, f, 0])
    }

    pub(super) fn han_forms(self) -> Option<HanForms> {
        let tag = self.to_string();
        Some(match tag.split_once('-').unwrap_or((&tag, "")) {
            ("ja" | "jpn", _) => HanForms::Japanese,
            ("ko" | "kor", _) => HanForms::Korean,
            ("zh" | "zho" | "cmn", "hk" | "mo") | ("yue", _) => HanForms::HongKong,
            ("zh" | "zho" | "cmn", "tw" | "hant") => HanForms::Traditional,
            ("zh" | "zho" | "cmn", _) => HanForms::Simplified,
            _ => return None,
        })
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(str::from_utf8(&self.to_bits().to_le_bytes()).unwrap_or_default().trim_end_matches('\0'))
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One region's way to draw Han characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum HanForms {
    Japanese,
    Korean,
    Simplified,
    Traditional,
    HongKong,
}

impl HanForms {
    /// The locale for which cosmic-text lists fonts with them.
    pub(super) fn locale(self) -> &'static str {
        match self {
            Self::Japanese => "ja",
            Self::Korean => "ko",
            Self::Simplified => "zh-CN",
            Self::Traditional => "zh-TW",
            Self::HongKong => "zh-HK",
        }
    }

    /// Those that a font is made for, if its name says so or it claims the code page of just one region.
    pub(super) fn of_font(name: &str, font: &FontRef) -> Option<Self> {
        let named = name.split([' ', '-']).find_map(|word| match word {
            "JP" => Some(Self::Japanese),
            "KR" => Some(Self::Korean),
            "SC" | "CN" => Some(Self::Simplified),
            "TC" | "TW" => Some(Self::Traditional),
            "HK" | "HC" => Some(Self::HongKong),
            _ => None,
        });
        named.or_else(|| match font.os2().ok()?.ul_code_page_range_1()? >> 17 & 0b1111 {
            0b0001 => Some(Self::Japanese),
            0b0010 => Some(Self::Simplified),
            0b0100 => Some(Self::Korean),
            0b1000 => Some(Self::Traditional),
            _ => None,
        })
    }
}
