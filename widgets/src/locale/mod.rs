//! The language of widgets' own words, and the way that numbers and dates are written.

mod choice;
#[cfg_attr(not(feature = "locales"), path = "no_data.rs")]
mod data;
mod dates;
mod keys;
mod names;
mod notation;
mod numbers;
mod pattern;
mod phrase;
mod system;
mod tag;
mod words;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

use jiff::civil::{Date, Time, Weekday};
use tilepane_core::TextBuffer;

pub use choice::{LocaleChoice, Localized, LocalizedBox, localized};
pub(crate) use choice::{follow_locale, speaking};
use data::Plurals;
use dates::Dates;
use names::Names;
pub use notation::DateStyle;
pub(crate) use notation::{DateNotation, Order};
pub(crate) use numbers::{Marks, ZEROS};
pub use pattern::PatternError;
pub use phrase::{Argument, Phrase};
use tag::Tag;
pub use words::Word;

type Translator = Rc<dyn Fn(&Phrase) -> Option<String>>;

/// A language for widgets' own [words](Word), and a way to write numbers and dates. It is cheap to clone, and builds
/// each formatter once, when that is first used.
///
/// The default is the same everywhere, and is that of tests and exports: English, `1234.5`, `2026-03-15`, `14:30`, and
/// weeks from Monday.
///
/// ```
/// # use tilepane_widgets::{Locale, Word, jiff::civil::date};
/// let german = Locale::new("de-DE").unwrap();
/// assert_eq!(&*german.say(Word::Matches.with("count", 12)), "12 Treffer");
/// # #[cfg(feature = "locales")] {
/// assert_eq!(&*german.number(1234.5), "1.234,5");
/// assert_eq!(&*german.date(date(2027, 4, 3)), "03.04.2027");
/// # }
/// ```
#[derive(Clone)]
pub struct Locale(Rc<Inner>);

impl Default for Locale {
    fn default() -> Self {
        // Widgets hold one until they are shown, and declaring a widget allocates nothing.
        thread_local!(static DEFAULT: Locale = Locale(Rc::default()));
        DEFAULT.with(Self::clone)
    }
}

#[derive(Default)]
struct Inner {
    choices: Choices,
    marks: OnceCell<Marks>,
    dates: OnceCell<Dates>,
    names: OnceCell<Names>,
    plurals: OnceCell<Plurals>,
}

#[derive(Clone, Default)]
struct Choices {
    language: Tag,
    /// `None` is the default's way, as for `dates`.
    numbers: Option<Tag>,
    dates: Option<Tag>,
    patterns: BTreeMap<Word, String>,
    translator: Option<Translator>,
}

impl Locale {
    /// Reads a BCP 47 tag such as `de`, `pt-BR` or `ar-u-nu-arab`, or the name of a POSIX locale. `C` and `POSIX` are
    /// the default. Words are English unless the language is German or Arabic, or they are [replaced](Self::with_words).
    pub fn new(tag: &str) -> Option<Self> {
        let known = Tag::parse(tag);
        (known.is_some() || tag::is_neutral(tag))
            .then(|| Self::of(known.clone().unwrap_or_default(), known.clone(), known))
    }

    fn of(language: Tag, numbers: Option<Tag>, dates: Option<Tag>) -> Self {
        Self::default().changed(|own| (own.language, own.numbers, own.dates) = (language, numbers, dates))
    }

    /// The user's language, numbers and dates, whatever languages the program has.
    pub fn system() -> Self {
        let system::Settings { languages, numbers, dates } = system::settings().clone();
        Self::of(languages.into_iter().next().unwrap_or_default(), numbers, dates)
    }

    /// The user's numbers and dates, in the one of the program's `languages` that the user likes best, or else in the
    /// first. A program starts with `Locale::preferred(&["en"])`.
    pub fn preferred(languages: &[&str]) -> Self {
        let system = system::settings();
        Self::of(tag::negotiate(&system.languages, languages), system.numbers.clone(), system.dates.clone())
    }

    fn changed(&self, change: impl FnOnce(&mut Choices)) -> Self {
        let mut choices = self.0.choices.clone();
        change(&mut choices);
        Self(Rc::new(Inner { choices, ..Inner::default() }))
    }

    /// Takes the marks of numbers from another locale. Digits other than 0 to 9 come along only within a language.
    pub fn with_numbers_of(&self, other: &Self) -> Self {
        self.changed(|own| own.numbers.clone_from(&other.0.choices.numbers))
    }

    /// Takes the order of dates, the clock and the first weekday from another locale. Names stay in this language.
    pub fn with_dates_of(&self, other: &Self) -> Self {
        self.changed(|own| own.dates.clone_from(&other.0.choices.dates))
    }

    /// Replaces words, each with a [pattern](Word#patterns).
    ///
    /// ```
    /// # use tilepane_widgets::{Locale, Word};
    /// let french = Locale::new("fr").unwrap().with_words([
    ///     (Word::Close, "Fermer"),
    ///     (Word::Matches, "{count, plural, one {# résultat} other {# résultats}}"),
    /// ])?;
    /// assert_eq!(&*french.say(Word::Matches.with("count", 2)), "2 résultats");
    /// # Ok::<(), tilepane_widgets::PatternError>(())
    /// ```
    ///
    /// # Errors
    /// For the first pattern that is malformed, or names an argument that its word lacks.
    pub fn with_words(
        &self,
        words: impl IntoIterator<Item = (Word, impl Into<String>)>,
    ) -> Result<Self, PatternError> {
        let patterns: Vec<_> = words.into_iter().map(|(word, pattern)| (word, pattern.into())).collect();
        patterns.iter().try_for_each(|(word, pattern)| pattern::check(*word, pattern))?;
        Ok(self.changed(|own| own.patterns.extend(patterns)))
    }

    /// Asks `translate` first for everything that widgets say, as to hand it to Fluent. Its text is shown as it is, and
    /// `None` leaves the word to this locale.
    pub fn with_translator(&self, translate: impl Fn(&Phrase) -> Option<String> + 'static) -> Self {
        self.changed(|own| own.translator = Some(Rc::new(translate)))
    }

    /// The tag of its language, such as `de-AT`.
    pub fn language(&self) -> String {
        self.0.choices.language.to_string()
    }

    /// The tag that its numbers follow, or `C`.
    pub fn number_tag(&self) -> String {
        self.0.choices.numbers.as_ref().map_or("C".into(), Tag::to_string)
    }

    /// The tag that its dates and times follow, or `C`.
    pub fn date_tag(&self) -> String {
        self.0.choices.dates.as_ref().map_or("C".into(), Tag::to_string)
    }

    pub(crate) fn is_english(&self) -> bool {
        self.0.choices.language.code() == "en"
    }

    /// Whether its language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.0.choices.language.is_right_to_left()
    }

    /// A word, or one [with its arguments](Word::with), in this language.
    pub fn say<'a>(&self, phrase: impl Into<Phrase<'a>>) -> TextBuffer {
        let (phrase, Choices { language, patterns, translator, .. }) = (phrase.into(), &self.0.choices);
        if let Some(text) = translator.as_ref().and_then(|translate| translate(&phrase)) {
            return TextBuffer::new(text);
        }
        let word = phrase.word();
        let own = patterns.get(&word).map(String::as_str).or_else(|| word.built_in(language.code()));
        let category = |count| match own {
            Some(_) => self.0.plurals.get_or_init(|| Plurals::of(language)).category(count),
            None => Plurals::ENGLISH.category(count),
        };
        let write = |argument: &Argument, f: &mut fmt::Formatter| match argument {
            Argument::Count(count) => f.write_str(&self.number(count)),
            // A Latin name must not take the marks and numbers around it into its own direction.
            Argument::Text(text) if self.is_right_to_left() && text.contains(char::is_alphabetic) => {
                write!(f, "\u{2068}{text}\u{2069}")
            }
            Argument::Text(text) => f.write_str(text),
        };
        let filler = pattern::Filler { phrase: &phrase, category: &category, write: &write };
        TextBuffer::new(fmt::from_fn(|f| filler.fill(own.unwrap_or(word.english()), None, f)))
    }

    pub(crate) fn marks(&self) -> &Marks {
        let Choices { language, numbers, .. } = &self.0.choices;
        self.0.marks.get_or_init(|| {
            let tag = numbers.as_ref().map(|numbers| numbers.for_readers_of(language));
            tag.and_then(|tag| Marks::learn(data::number_writer(&tag)?)).unwrap_or_default()
        })
    }

    /// Rewrites a number from Rust's notation, with groups: `1.234,5`. For a fixed number of decimals, pass
    /// `format_args!("{price:.2}")`. What is not a number stays as it is.
    pub fn number(&self, number: impl Display) -> TextBuffer {
        self.marks().write(&TextBuffer::new(number), true)
    }

    /// Like [`number`](Self::number) without groups, as inputs and plots write it, and as suits a year or a port.
    pub fn plain_number(&self, number: impl Display) -> TextBuffer {
        self.marks().write(&TextBuffer::new(number), false)
    }

    /// A number of hundredths with the sign for them: `42 %`.
    pub fn percent(&self, percent: impl Display) -> TextBuffer {
        self.say(Word::Percent.with("number", &*self.number(percent)))
    }

    /// The text with this locale's digits in place of 0 to 9.
    pub(crate) fn digits(&self, text: impl Display) -> TextBuffer {
        let (text, marks) = (TextBuffer::new(text), self.marks());
        TextBuffer::new(fmt::from_fn(|f| text.chars().try_for_each(|c| f.write_char(marks.digit(c)))))
    }

    pub(crate) fn dates(&self) -> &Dates {
        self.0.dates.get_or_init(|| Dates::new(&self.0.choices.language, self.0.choices.dates.as_ref()))
    }

    pub(crate) fn names(&self) -> &Names {
        self.0.names.get_or_init(|| Names::new(self.dates(), |phrase| self.say(phrase)))
    }

    /// A day in numbers, as a date picker writes it: `03.04.2027`.
    pub fn date(&self, date: Date) -> TextBuffer {
        self.digits(self.dates().notation.write(date))
    }

    /// A day, or a part of one, with names: `3. April 2027`.
    pub fn date_as(&self, date: Date, style: DateStyle) -> TextBuffer {
        self.digits(self.dates().named(date, style))
    }

    /// A time to the minute: `14:30` or `2:30 PM`.
    pub fn time(&self, time: Time) -> TextBuffer {
        self.digits(self.dates().clock(time, None))
    }

    /// A time to the second, with up to nine `decimals`.
    pub fn precise_time(&self, time: Time, decimals: u8) -> TextBuffer {
        self.digits(self.dates().clock(time, Some(decimals.min(9))))
    }

    /// The day that weeks start on.
    pub fn first_weekday(&self) -> Weekday {
        self.dates().first_weekday
    }
}

impl PartialEq for Locale {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0.choices, &other.0.choices);
        // A view may make its translator anew in each run, and must come to rest all the same.
        let translate_alike = || match (&a.translator, &b.translator) {
            (Some(a), Some(b)) => {
                Rc::ptr_eq(a, b)
                    || Word::ALL.iter().map(pattern::sample).all(|phrase| a(&phrase) == b(&phrase))
            }
            (a, b) => a.is_none() && b.is_none(),
        };
        Rc::ptr_eq(&self.0, &other.0)
            || ((&a.language, &a.numbers, &a.dates, &a.patterns)
                == (&b.language, &b.numbers, &b.dates, &b.patterns)
                && translate_alike())
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Locale");
        fields.field("language", &self.language()).field("numbers", &self.number_tag());
        fields.field("dates", &self.date_tag()).finish_non_exhaustive()
    }
}
