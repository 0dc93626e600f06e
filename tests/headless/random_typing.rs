//! Seeded typing, pasting and interrupting in every input that parses. `TYPING_SEEDS=FIRST..END` runs other seeds.
//!
//! After each key the program holds what the text says, or the value from before the typing. The test writes its
//! texts from values that it chose, and judges all others by small readers of its own.

use std::fmt::Debug;

use fastrand::Rng;
use tilepane::jiff::civil::date;
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::DateFormat;

use crate::support::{assert_calm, seeds, window};

/// One kind of input, and what the test knows of its texts.
trait Subject: Copy + PartialEq + Debug + 'static {
    const NAME: &str = "Input";
    /// Whether a good text is the value before it is entered.
    const IS_LIVE: bool = true;

    fn show(&mut self, ui: &mut Ui);
    fn random(rng: &mut Rng) -> Self;
    /// Ways to write it that have to be taken.
    fn spellings(self) -> Vec<String>;
    /// Texts that start like it, and have to be refused.
    fn spoilt(self) -> Vec<String>;
    /// Whether `text` could stand for it. This knows less than the parser, and errs on the side of yes.
    fn could_be(self, text: &str) -> bool;
}

fn full_width(text: &str) -> String {
    let widen = |c: char| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    text.chars().map(widen).collect()
}

fn half_width(text: &str) -> String {
    let narrow =
        |c: char| if ('！'..='～').contains(&c) { char::from_u32(c as u32 - 0xfee0).unwrap() } else { c };
    text.chars().map(narrow).collect()
}

/// Whether the text has the number's digits and no others, and is one cell with nothing but separators between them.
fn has_digits_of(number: impl ToString, text: &str) -> bool {
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "").trim_matches('0').to_owned();
    let is_one_number = text.trim().chars().all(|c| c.is_ascii_digit() || " ,.+-".contains(c));
    is_one_number && digits(text) == digits(&number.to_string())
}

impl Subject for u32 {
    fn show(&mut self, ui: &mut Ui) {
        number_input(self).range(20..=5000).name("Input").show(ui);
    }

    fn random(rng: &mut Rng) -> Self {
        rng.u32(20..=5000)
    }

    fn spellings(self) -> Vec<String> {
        let grouped = |mark| format!("{}{mark}{:03}", self / 1000, self % 1000);
        let groups = [' ', ','].map(grouped).into_iter().filter(|_| self >= 1000);
        [self.to_string(), format!(" +{self} ")].into_iter().chain(groups).collect()
    }

    fn spoilt(self) -> Vec<String> {
        ["000", "x", ".5", "-30", "\t100"].map(|more| format!("{self}{more}")).into()
    }

    fn could_be(self, text: &str) -> bool {
        (20..=5000).contains(&self)
            && text.parse().map_or(has_digits_of(self, text), |said: u32| said == self)
    }
}

impl Subject for Option<u32> {
    fn show(&mut self, ui: &mut Ui) {
        number_input(self).range(20..=5000).hint("None").draggable().name("Input").show(ui);
    }

    fn random(rng: &mut Rng) -> Self {
        (rng.u8(..4) > 0).then(|| u32::random(rng))
    }

    fn spellings(self) -> Vec<String> {
        self.map_or(vec![" ".into()], u32::spellings)
    }

    fn spoilt(self) -> Vec<String> {
        self.map_or(vec!["-".into(), "0".into(), "None".into()], u32::spoilt)
    }

    fn could_be(self, text: &str) -> bool {
        self.map_or(text.trim().is_empty(), |number| number.could_be(text))
    }
}

impl Subject for f64 {
    fn show(&mut self, ui: &mut Ui) {
        field("Input").show(ui, |ui| number_input(self).decimals(2).at_most(999.0).suffix("€").show(ui));
    }

    fn random(rng: &mut Rng) -> Self {
        f64::from(rng.i32(-99_900..=99_900)) / 100.0
    }

    fn spellings(self) -> Vec<String> {
        vec![self.to_string(), format!("{self:.2} €").replace('.', ",")]
    }

    fn spoilt(self) -> Vec<String> {
        ["1", "0", " 5", "\n100"].map(|more| format!("{:.2}{more}", 1.0 + self.abs() / 2.0)).into()
    }

    fn could_be(self, text: &str) -> bool {
        let text = text.trim().trim_end_matches('€').trim();
        self <= 999.0 && text.parse().map_or(has_digits_of(self, text), |said: f64| said == self)
    }
}

impl Subject for Date {
    fn show(&mut self, ui: &mut Ui) {
        date_picker(self).format(DateFormat::DayFirst).range(date(2020, 1, 1)..).name("Input").show(ui);
    }

    fn random(rng: &mut Rng) -> Self {
        date(rng.i16(2020..2040), rng.i8(1..=12), rng.i8(1..=28))
    }

    fn spellings(self) -> Vec<String> {
        ["%F", "%-d.%-m.%y", "%d%m%Y", "%b %-d, %Y", "%Y年%-m月%-d日", "%F 10:30", "%a %-d %B '%y"]
            .map(|form| self.strftime(form).to_string())
            .into()
    }

    fn spoilt(self) -> Vec<String> {
        ["%Y-%m-%d0", "%B %-d-29", "%-d/%-m/1999", "%-d %b\t%y", "%b '%y", "%F, %F"]
            .map(|form| self.strftime(form).to_string())
            .into()
    }

    fn could_be(self, text: &str) -> bool {
        let numbers: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).collect();
        let has = |part: i8| {
            let is_packed = |number: &str| number.len() >= 6 && number.contains(&format!("{part:02}"));
            numbers.iter().any(|number| number.parse() == Ok(part) || is_packed(number))
        };
        let has_month = has(self.month()) || text.contains(&self.strftime("%b").to_string());
        let has_year = self.year() == 2026 || text.contains(&self.strftime("%y").to_string());
        self.year() >= 2020 && !text.trim().contains('\t') && has(self.day()) && has_month && has_year
    }
}

impl Subject for Color {
    const NAME: &str = "Hex";

    fn show(&mut self, ui: &mut Ui) {
        color_panel(self).alpha().swatches(&[]).show(ui);
    }

    fn random(rng: &mut Rng) -> Self {
        Color::rgb(rng.u8(2..), rng.u8(..), rng.u8(..))
    }

    fn spellings(self) -> Vec<String> {
        let Color { r, g, b, .. } = self;
        let hex = format!("{r:02x}{g:02x}{b:02x}");
        vec![
            format!("#{hex};"),
            format!("0x{hex}"),
            format!("rgb({r} {g} {b})"),
            format!("{r}, {g}, {b}"),
            hex,
        ]
    }

    fn spoilt(self) -> Vec<String> {
        ["0", "g", " #fff", "\n#000"].map(|more| format!("{self}{more}")).into()
    }

    fn could_be(self, text: &str) -> bool {
        let channels = self.to_array();
        let long: String = channels.iter().map(|channel| format!("{channel:02x}")).collect();
        let short: String = channels.iter().map(|channel| format!("{:x}", channel / 17)).collect();
        let bare = text.to_lowercase().replace("0x", "").replace(['#', ';'], "");
        let bare = bare.trim_end_matches([',', ' ']).trim();
        let is_hex = [long, short]
            .iter()
            .any(|form| *form == bare || form.trim_end_matches('f') == bare.trim_end_matches('f'));
        let numbers =
            text.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse::<u8>().ok());
        is_hex || numbers.take(3).eq(channels[..3].iter().copied())
    }
}

const CITIES: [&str; 5] = ["Berlin", "Bern", "Berne", "New Berlin", "Zürich"];

impl Subject for &'static str {
    const IS_LIVE: bool = false;

    fn show(&mut self, ui: &mut Ui) {
        combo_box(self, CITIES.map(|name| (name, name))).name("Input").show(ui);
    }

    fn random(rng: &mut Rng) -> Self {
        CITIES[rng.usize(..CITIES.len())]
    }

    fn spellings(self) -> Vec<String> {
        vec![self.into(), self.to_uppercase(), self.replace('ü', "u")]
    }

    fn spoilt(self) -> Vec<String> {
        vec![format!("{self}x"), format!("{self}\nOslo")]
    }

    fn could_be(self, text: &str) -> bool {
        let fold = |text: &str| text.to_lowercase().replace('ü', "u");
        !text.trim().is_empty() && fold(text).split_whitespace().all(|word| fold(self).contains(word))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Shown,
    Disabled,
    Hidden,
    Removed,
}

struct Form<T> {
    value: T,
    saved: Option<T>,
    presence: Presence,
}

struct Run<T> {
    app: Harness<'static, Form<T>>,
    rng: Rng,
    /// The value from before the typing.
    before: T,
    /// What the text means, if the test wrote all of it. Refused text means nothing.
    meant: Option<Option<T>>,
}

impl<T: Subject> Run<T> {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let before = T::random(&mut rng);
        let app = window(Form { value: before, saved: None, presence: Presence::Shown }, |form, ui| {
            if ui.shortcut(Mods::COMMAND + Key::Char('s')) {
                form.saved = Some(form.value);
            }
            button("Elsewhere").show(ui);
            if form.presence != Presence::Removed {
                let holder = column().disabled(form.presence == Presence::Disabled);
                holder.hidden(form.presence == Presence::Hidden).show(ui, |ui| form.value.show(ui));
            }
        });
        Self { app: app.size(260, 320), rng, before, meant: None }
    }

    fn text(&mut self) -> String {
        half_width(&self.app.get(T::NAME).value())
    }

    #[track_caller]
    fn assert_value_fits(&self, value: T, text: &str) {
        assert!(
            value == self.before || value.could_be(text),
            "{value:?} for {text:?} after {:?}",
            self.before
        );
    }

    /// Holds while the typing goes on.
    fn check(&mut self) {
        let (text, value) = (self.text(), self.app.state().value);
        match self.meant {
            _ if !T::IS_LIVE => assert_eq!(value, self.before, "{text:?}"),
            Some(meant) => assert_eq!(value, meant.unwrap_or(self.before), "{text:?}"),
            None => self.assert_value_fits(value, &text),
        }
    }

    fn write(&mut self) {
        let (value, is_good) = (T::random(&mut self.rng), self.rng.bool());
        let text = self.rng.choice(if is_good { value.spellings() } else { value.spoilt() }).unwrap();
        self.app.press(Mods::COMMAND + Key::Char('a'));
        self.app.press(Key::Backspace);
        self.meant = None;
        match self.rng.u8(..3) {
            0 if !text.contains(['\t', '\n']) => {
                for key in text.chars() {
                    self.app.type_text(&key.to_string());
                    self.check();
                    assert!(!(is_good && self.app.get(T::NAME).is_invalid()), "{text} is scolded at {key}");
                }
            }
            1 => {
                let wide = if T::IS_LIVE { full_width(&text) } else { text };
                self.app.compose(&wide);
                self.check();
                self.app.commit(&wide);
            }
            _ => {
                self.app.set_clipboard(&text);
                self.app.press(Mods::COMMAND + Key::Char('v'));
            }
        }
        self.meant = Some(is_good.then_some(value));
    }

    fn fidget(&mut self) {
        let keys = [Key::Backspace, Key::Backspace, Key::Delete, Key::Left, Key::Left, Key::Home, Key::End];
        match self.rng.u8(..4) {
            0 => self.app.press(Key::Char(self.rng.choice("0159 ,.-x".chars().collect::<Vec<_>>()).unwrap())),
            1 => self.app.press(Mods::COMMAND + Mods::SHIFT + Key::Char('z')),
            _ => self.app.press(self.rng.choice(keys).unwrap()),
        }
        self.meant = None;
    }

    fn set_presence(&mut self, presence: Presence) {
        self.app.state_mut().presence = presence;
        self.app.advance(ms(16));
    }

    /// Ends the typing in any of the ways that it can end.
    fn interrupt(&mut self) {
        let text = self.text();
        let way = self.rng.u8(..9);
        match way {
            0 => self.app.press(Key::Enter),
            1 => self.app.press(Key::Tab),
            2 => self.app.get("Elsewhere").click(),
            3 => self.set_presence(Presence::Disabled),
            4 => self.set_presence(Presence::Hidden),
            5 => self.set_presence(Presence::Removed),
            6 => self.app.press(Key::Escape),
            _ => {
                self.before = std::iter::repeat_with(|| T::random(&mut self.rng))
                    .find(|value| *value != self.app.state().value)
                    .unwrap();
                self.app.state_mut().value = self.before;
            }
        }
        self.set_presence(Presence::Shown);
        let value = self.app.state().value;
        match self.meant.take() {
            _ if way >= 6 => assert_eq!(value, self.before, "{text:?} by way {way}"),
            Some(meant) if T::IS_LIVE || way <= 2 => {
                assert_eq!(value, meant.unwrap_or(self.before), "{text:?}")
            }
            _ => self.assert_value_fits(value, &text),
        }
        self.app.get("Elsewhere").click();
        let text = self.text();
        if self.app.get(T::NAME).is_invalid() {
            assert!(value == self.before && !self.app.get(T::NAME).description().is_empty(), "{text:?}");
        } else {
            assert!(value.could_be(&text), "{text:?} is shown for {value:?}");
        }
        assert_eq!(self.app.state().value, value, "leaving again changes nothing");
        self.before = value;
    }

    fn edit(&mut self) {
        self.app.get(T::NAME).click();
        self.write();
        self.check();
        for _ in 0..self.rng.u8(..6).saturating_sub(2) {
            match self.rng.u8(..6) {
                0 => self.write(),
                1 => {
                    self.app.press(Mods::COMMAND + Key::Char('z'));
                    self.meant = None;
                }
                _ => self.fidget(),
            }
            self.check();
        }
        self.app.press(Mods::COMMAND + Key::Char('s'));
        assert_eq!(self.app.state().saved, Some(self.app.state().value));
        self.interrupt();
    }
}

fn holds_the_rule<T: Subject>() {
    for seed in seeds("TYPING_SEEDS", 4) {
        println!("seed {seed}");
        let mut run = Run::<T>::new(seed);
        (0..30).for_each(|_| run.edit());
        assert_calm(&mut run.app);
    }
}

#[test]
fn whole_numbers() {
    holds_the_rule::<u32>();
}

#[test]
fn numbers_that_may_be_empty_and_dragged() {
    holds_the_rule::<Option<u32>>();
}

#[test]
fn fractions() {
    holds_the_rule::<f64>();
}

#[test]
fn dates() {
    holds_the_rule::<Date>();
}

#[test]
fn colours() {
    holds_the_rule::<Color>();
}

#[test]
fn options() {
    holds_the_rule::<&str>();
}
