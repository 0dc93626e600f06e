//! The part of ICU's MessageFormat that words are written in: `{name}` and `{count, plural, one {..} other {..}}`.

use std::fmt;

use super::phrase::{Argument, Phrase};
use super::words::Word;

const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// Of braces.
const DEEPEST: usize = 16;

/// Why a translation was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern for {word:?} {cause}")]
#[non_exhaustive]
pub struct PatternError {
    /// What it was to replace.
    pub word: Word,
    cause: String,
}

/// Splits text around its first pair of braces.
fn split_braces(text: &str) -> Option<[&str; 3]> {
    let (before, rest) = text.split_once('{')?;
    let mut depth = 1;
    let end = rest.find(|character| {
        depth = depth + usize::from(character == '{') - usize::from(character == '}');
        depth == 0 || depth > DEEPEST
    })?;
    (depth == 0).then(|| [before, &rest[..end], &rest[end + 1..]])
}

/// Each pair of braces, with the text before it. `rest` is left with what follows the last.
fn braces<'a>(rest: &mut &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    std::iter::from_fn(move || {
        let [before, inside, after] = split_braces(rest)?;
        *rest = after;
        Some((before, inside))
    })
}

/// The argument's name in a pair of braces, and what follows its comma.
fn split_name(inside: &str) -> (&str, Option<&str>) {
    inside.split_once(',').map_or((inside.trim(), None), |(name, rest)| (name.trim(), Some(rest)))
}

fn cases_of(choice: &str) -> Option<&str> {
    choice.trim_start().strip_prefix("plural")?.trim_start().strip_prefix(',')
}

fn exact_count(selector: &str) -> Option<u64> {
    selector.trim().strip_prefix('=')?.parse().ok()
}

/// Adds the arguments that a pattern names, or says what is wrong with it.
fn list_names<'a>(mut pattern: &'a str, names: &mut Vec<&'a str>) -> Result<(), String> {
    let pairs: Vec<_> = braces(&mut pattern).collect();
    if pairs.iter().map(|(before, _)| before).chain([&pattern]).any(|text| text.contains(['{', '}'])) {
        return Err("has a brace without its partner".into());
    }
    for (name, choice) in pairs.into_iter().map(|(_, inside)| split_name(inside)) {
        names.push(name);
        let Some(choice) = choice else { continue };
        let mut rest =
            cases_of(choice).ok_or(format!("has something other than `plural,` after `{name},`"))?;
        let cases: Vec<_> = braces(&mut rest).map(|(selector, text)| (selector.trim(), text)).collect();
        let is_known = |selector: &&str| CATEGORIES.contains(selector) || exact_count(selector).is_some();
        let unknown = cases.iter().map(|(selector, _)| *selector).find(|selector| !is_known(selector));
        if let Some(selector) = unknown.or(Some(rest.trim()).filter(|rest| !rest.is_empty())) {
            return Err(format!("has `{selector}` where a plural's case should be, such as `one {{..}}`"));
        }
        if cases.iter().all(|(selector, _)| *selector != "other") {
            return Err("has a plural without the case `other`".into());
        }
        cases.into_iter().try_for_each(|(_, text)| list_names(text, names))?;
    }
    Ok(())
}

impl Word {
    /// The names of its arguments.
    pub fn arguments(self) -> Vec<&'static str> {
        let mut names = Vec::new();
        _ = list_names(self.english(), &mut names);
        names.sort_unstable();
        names.dedup();
        names
    }
}

pub(super) fn check(word: Word, pattern: &str) -> Result<(), PatternError> {
    let (mut names, known) = (Vec::new(), word.arguments());
    let checked = list_names(pattern, &mut names).and_then(|()| {
        match names.iter().find(|name| !known.contains(name)) {
            Some(name) => Err(format!("names the argument `{name}`, but it has only {known:?}")),
            None => Ok(()),
        }
    });
    checked.map_err(|cause| PatternError { word, cause })
}

/// The word with some value for each of its arguments.
pub(super) fn sample(word: &Word) -> Phrase<'static> {
    word.arguments().into_iter().fold((*word).into(), |phrase: Phrase, name| phrase.with(name, 2))
}

/// Puts a phrase's arguments into a pattern that has been checked.
pub(super) struct Filler<'a> {
    pub(super) phrase: &'a Phrase<'a>,
    pub(super) category: &'a dyn Fn(u64) -> &'static str,
    pub(super) write: &'a dyn Fn(&Argument, &mut fmt::Formatter) -> fmt::Result,
}

impl Filler<'_> {
    /// `counted` is what `#` stands for.
    pub(super) fn fill(
        &self,
        mut pattern: &str,
        counted: Option<&Argument>,
        f: &mut fmt::Formatter,
    ) -> fmt::Result {
        for (before, inside) in braces(&mut pattern) {
            self.text(before, counted, f)?;
            let (name, choice) = split_name(inside);
            match (self.phrase.get(name), choice.and_then(cases_of)) {
                (Some(argument), Some(cases)) => self.fill(self.case(cases, argument), Some(argument), f)?,
                (Some(argument), None) => (self.write)(argument, f)?,
                (None, _) => write!(f, "{{{name}}}")?,
            }
        }
        self.text(pattern, counted, f)
    }

    fn text(&self, text: &str, counted: Option<&Argument>, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(count) = counted else { return f.write_str(text) };
        text.split_inclusive('#').try_for_each(|part| match part.strip_suffix('#') {
            Some(before) => f.write_str(before).and_then(|()| (self.write)(count, f)),
            None => f.write_str(part),
        })
    }

    fn case<'p>(&self, cases: &'p str, argument: &Argument) -> &'p str {
        let find = |fits: &dyn Fn(&str) -> bool| {
            braces(&mut { cases }).find(|(selector, _)| fits(selector.trim())).map(|(_, text)| text)
        };
        let own = match *argument {
            Argument::Count(count) => find(&|selector| exact_count(selector) == Some(count))
                .or_else(|| find(&|selector| selector == (self.category)(count))),
            Argument::Text(_) => None,
        };
        own.or_else(|| find(&|selector| selector == "other")).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_pattern_is_sound() {
        for &word in Word::ALL {
            assert!(word.arguments().len() <= 4, "{word:?}");
            for pattern in
                ["en", "de", "ar"].map(|language| word.built_in(language).unwrap_or(word.english()))
            {
                assert_eq!(check(word, pattern), Ok(()));
            }
        }
    }
}
