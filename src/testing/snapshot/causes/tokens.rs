//! The fields of a theme by name, and which of them differ between two records.

use tilepane_core::Color;
use tilepane_widgets::Theme;

use crate::testing::snapshot::compare::gap;

/// How far a channel may be from what [`Theme::with_accent`] gives, which rounds on the way.
const DERIVED_WITHIN: u8 = 3;

enum Field<'a> {
    Color(&'a mut Color),
    Length(&'a mut f32),
    Flag(&'a mut bool),
}

fn fields(theme: &mut Theme) -> Vec<(String, Field<'_>)> {
    let mut all = vec![("is_dark".to_owned(), Field::Flag(&mut theme.is_dark))];
    macro_rules! add {
        ($kind:ident: $($($path:ident).+),+) => {
            $(all.push(([$(stringify!($path)),+].join("."), Field::$kind(&mut theme.$($path).+)));)+
        };
    }
    add!(Color: accent, background, surface, raised, control, field, sunken, track, border, control_border);
    add!(Color: strong_border, text, muted_text, disabled_text, danger, success, warning, on_accent, chosen);
    add!(Color: selection, hover_tint, pressed_tint, shadow, backdrop, syntax.comment, syntax.keyword);
    add!(Color: syntax.string, syntax.constant, syntax.function, syntax.type_name, syntax.attribute);
    add!(Length: font.caption, font.body, font.title, font.heading, radius.small, radius.control, radius.panel);
    add!(Length: space.tiny, space.small, space.medium, space.large, space.huge);
    add!(Length: size.mark, size.item, size.control);
    let series = theme.series.iter_mut().enumerate();
    all.extend(series.map(|(index, color)| (format!("series[{index}]"), Field::Color(color))));
    all
}

pub(super) fn read_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 8))?;
    let [r, g, b, a] = u32::from_str_radix(&format!("{digits:F<8}"), 16).ok()?.to_be_bytes();
    Some(Color { r, g, b, a })
}

/// Each token's name and value.
pub(super) fn of(theme: &Theme) -> Vec<(String, String)> {
    let written = |(name, field)| match field {
        Field::Color(color) => (name, color.to_string()),
        Field::Length(length) => (name, length.to_string()),
        Field::Flag(flag) => (name, flag.to_string()),
    };
    fields(&mut theme.clone()).into_iter().map(written).collect()
}

/// The theme with these tokens. Of two with one name, the last counts.
fn theme(tokens: &[(String, String)]) -> Theme {
    let mut theme = Theme::light();
    for (name, field) in fields(&mut theme) {
        let Some((_, value)) = tokens.iter().rfind(|token| token.0 == name) else { continue };
        match field {
            Field::Color(color) => *color = read_color(value).unwrap_or(*color),
            Field::Length(length) => {
                *length = value.parse().ok().filter(|it: &f32| it.is_finite()).unwrap_or(*length)
            }
            Field::Flag(flag) => *flag = value == "true",
        }
    }
    theme
}

#[derive(Clone)]
pub(super) struct TokenChange {
    pub(super) name: String,
    pub(super) old: String,
    pub(super) new: String,
    /// The `file:line` of the `themed` box whose token it is, or `None` for the window's.
    pub(super) location: Option<String>,
}

/// A theme with those of these changes taken back that it has.
pub(super) fn without<'a>(
    tokens: &[(String, String)],
    changes: impl Iterator<Item = &'a TokenChange>,
) -> Theme {
    let made = changes.filter(|it| tokens.iter().any(|(name, value)| (name, value) == (&it.name, &it.new)));
    let undone = made.map(|change| (change.name.clone(), change.old.clone()));
    theme(&tokens.iter().cloned().chain(undone).collect::<Vec<_>>())
}

/// The edits that lead from one theme to another. Each is a token, followed by those that were worked out from it.
pub(super) fn edits(
    old: &[(String, String)],
    new: &[(String, String)],
    location: &Option<String>,
) -> Vec<Vec<TokenChange>> {
    let changed = new.iter().filter_map(|(name, new)| {
        let (_, old) = old.iter().find(|(other, old)| other == name && old != new)?;
        Some(TokenChange {
            name: name.clone(),
            old: old.clone(),
            new: new.clone(),
            location: location.clone(),
        })
    });
    let mut changed: Vec<TokenChange> = changed.collect();
    let mut edits = Vec::new();
    if changed.first().is_some_and(|change| change.name == "is_dark") {
        edits.push(std::mem::take(&mut changed));
    } else if changed.first().is_some_and(|change| change.name == "accent") {
        let (old, accent) = (theme(old), theme(new).accent);
        let built_in = if old.is_dark { Theme::dark() } else { Theme::light() };
        let derived =
            [of(&old.with_accent(accent)), of(&built_in.clone().with_accent(accent)), of(&built_in)];
        let follows = |change: &mut TokenChange| {
            let mut expected = derived.iter().flatten().filter(|(name, _)| *name == change.name);
            change.name == "accent" || expected.any(|(_, value)| is_near(value, &change.new))
        };
        edits.push(changed.extract_if(.., follows).collect());
    }
    edits.extend(changed.into_iter().map(|change| vec![change]));
    edits
}

fn is_near(a: &str, b: &str) -> bool {
    read_color(a).zip(read_color(b)).is_some_and(|(a, b)| gap(a.to_array(), b.to_array()) <= DERIVED_WITHIN)
}

/// The numbers and colours that differ between two values, or `None` if they differ in their form.
pub(super) fn differing_words<'a>(old: &'a str, new: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let [old, new] = [old, new].map(|value| value.split([' ', ',']).collect::<Vec<_>>());
    (old.len() == new.len()).then(|| old.into_iter().zip(new).filter(|(old, new)| old != new).collect())
}

/// A colour without its alpha.
pub(super) fn hue_of(word: &str) -> Option<&str> {
    read_color(word).and(word.get(..7))
}

impl TokenChange {
    /// Whether a value changed just as this token did. Lengths often do by chance, so they count only if asked to.
    pub(super) fn is_like(&self, old: &str, new: &str, counts_lengths: bool) -> bool {
        let step = |old: &str, new: &str| Some(new.parse::<f32>().ok()? - old.parse::<f32>().ok()?);
        let is_like = |&(old, new): &(&str, &str)| match step(&self.old, &self.new) {
            Some(own) => counts_lengths && step(old, new).is_some_and(|step| (step - own).abs() < 0.01),
            None => hue_of(old).is_some() && [old, new].map(hue_of) == [&*self.old, &*self.new].map(hue_of),
        };
        differing_words(old, new).is_some_and(|words| !words.is_empty() && words.iter().all(is_like))
    }

    pub(super) fn is_length(&self) -> bool {
        self.new.parse::<f32>().is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_of_a_theme_is_a_token() {
        let own = Theme::dark().compact().with_accent(Color::RED);
        assert_eq!(theme(&of(&own)), own);
        let debug = format!("{own:?}");
        let leaves = debug.matches("Color {").count() + debug.matches('.').count() + 1;
        assert_eq!(of(&own).len(), leaves);
    }
}
