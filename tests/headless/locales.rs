//! Widgets' own words, and numbers and dates in each locale.

use tilepane::jiff::ToSpan;
use tilepane::jiff::civil::{date, time};
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot, role};
use tilepane::widgets::{Argument, DateError, DateStyle, Document, EditorBar, Word};
use tilepane::{Embedded, nested};

use crate::support::{assert_fresh, seeds, window, with_world_fonts};

const TODAY: Date = date(2026, 1, 15);
const TAGS: &str = "C af am ar ar-EG ar-MA ar-SA ar-SY ar-u-nu-arab as az be bg bn bo bs ca ccp ckb cs cy da de de-AT \
    de-CH de-LI dz el en en-001 en-CA en-DE en-GB en-IN en-ZA es es-419 es-MX et eu fa ff-Adlm fi fil fo fr fr-CA fr-CH \
    ga gd gl gu ha he hi hi-u-nu-deva hr hu hy id is it ja ka kk km kn ko ks ky lb lo lt lv mk ml mn mr ms mt my nb ne nl \
    nqo or pa pa-Arab pl ps pt pt-PT rm ro ru sat sd si sk sl so sq sr sr-Latn sv sw ta te tg th th-u-nu-thai tk tr tt ug \
    uk ur ur-IN uz vi wo xh xx yo yue zh zh-HK zh-TW zh-u-nu-hanidec zu";

fn locale(tag: &str) -> Locale {
    Locale::new(tag).unwrap_or_else(|| panic!("{tag} should be a locale"))
}

/// What a program that is only in English has on a system with this locale.
fn english_in(tag: &str) -> Locale {
    Locale::default().with_numbers_of(&locale(tag)).with_dates_of(&locale(tag))
}

fn every_locale() -> impl Iterator<Item = Locale> {
    TAGS.split_whitespace().flat_map(|tag| [locale(tag), english_in(tag)])
}

fn enter<S>(app: &mut Harness<S>, name: &str, text: &str) {
    app.get(name).click();
    app.press(Mods::COMMAND + Key::Char('a'));
    app.set_clipboard(text);
    app.press(Mods::COMMAND + Key::Char('v'));
    app.press(Key::Enter);
}

#[test]
fn numbers_dates_and_times_are_written_as_each_locale_does() {
    for (tag, expected) in [
        ("C", "-1234567.5 | 1234 | 2027-04-03 | 3 April 2027 | 14:05 | Monday"),
        ("en-US", "-1,234,567.5 | 1,234 | 04/03/2027 | April 3, 2027 | 2:05\u{202f}PM | Sunday"),
        ("en_IN.UTF-8", "-12,34,567.5 | 1,234 | 03/04/2027 | 3 April 2027 | 2:05\u{202f}PM | Sunday"),
        ("de", "-1.234.567,5 | 1.234 | 03.04.2027 | 3. April 2027 | 14:05 | Monday"),
        ("es", "-1.234.567,5 | 1234 | 03/04/2027 | 3 de abril de 2027 | 14:05 | Monday"),
        ("sv", "−1\u{a0}234\u{a0}567,5 | 1\u{a0}234 | 2027-04-03 | 3 april 2027 | 14:05 | Monday"),
        ("ja", "-1,234,567.5 | 1,234 | 2027/04/03 | 2027年4月3日 | 14:05 | Sunday"),
        ("ar-EG", "\u{61c}-١٬٢٣٤٬٥٦٧٫٥ | ١٬٢٣٤ | ٠٣/٠٤/٢٠٢٧ | ٣ أبريل ٢٠٢٧ | ٢:٠٥ م | Saturday"),
        ("xx", "-1,234,567.5 | 1,234 | 2027-04-03 | 3 April 2027 | 14:05 | Monday"),
    ] {
        assert_eq!(specimen(&locale(tag)), expected, "{tag}");
    }
    let written = |text| locale("de").number(text).to_string();
    assert_eq!(
        ["1.5e-7", "NaN", "-inf", "1.2.3", "+1000", ""].map(written),
        ["1,5e-7", "NaN", "-inf", "1.2.3", "+1.000", ""]
    );
    for junk in ["", "German", "de_", "und", "../de", "d\0e"] {
        assert_eq!(Locale::new(junk), None, "{junk:?}");
    }
}

fn specimen(locale: &Locale) -> String {
    let day = date(2027, 4, 3);
    let (large, small) = (locale.number(-1_234_567.5), locale.number(1234));
    let (short, long, clock) =
        (locale.date(day), locale.date_as(day, DateStyle::Long), locale.time(time(14, 5, 0, 0)));
    format!("{large} | {small} | {short} | {long} | {clock} | {:?}", locale.first_weekday())
}

#[test]
fn an_english_program_keeps_its_words_and_digits_and_takes_the_regions_marks() {
    assert_eq!(
        specimen(&english_in("de-DE")),
        "-1.234.567,5 | 1.234 | 03.04.2027 | 3 April 2027 | 14:05 | Monday"
    );
    let egypt = english_in("ar-EG");
    assert_eq!(format!("{} {}", egypt.number(1234.5), egypt.date(TODAY)), "1,234.5 15/01/2026");
    assert_eq!((egypt.is_right_to_left(), &*egypt.say(Word::Close)), (false, "Close"));
    let saved = [egypt.language(), egypt.number_tag(), egypt.date_tag()].map(|tag| locale(&tag));
    assert_eq!(saved[0].with_numbers_of(&saved[1]).with_dates_of(&saved[2]), egypt);
}

#[test]
fn what_is_written_reads_back_in_every_locale() {
    for (locale, seed) in
        every_locale().flat_map(|locale| seeds("LOCALE_SEEDS", 24).map(move |seed| (locale.clone(), seed)))
    {
        let mut random = fastrand::Rng::with_seed(seed);
        let whole = random.i64(..) >> random.u32(40..64) >> (seed % 2 * 8);
        let number = whole as f64 / 10f64.powi(random.i32(0..5));
        assert_eq!(locale.parse_number(&locale.number(whole)), Some(whole), "{locale:?}");
        for text in [locale.number(number), locale.plain_number(number)] {
            assert_eq!(locale.parse_number(&text), Some(number), "{text} in {locale:?}");
        }
        let day = date(random.i16(1900..2100), 1 + (seed % 12) as i8, 1) + random.i32(0..28).days();
        let text = locale.date(day);
        assert_eq!(locale.parse_date(&text, TODAY), Ok(day), "{text} in {locale:?}");
        // A few languages inflect their names beyond what is read, but none is misread.
        let is_common =
            " ar de en es fr it ja ko nl pl pt ru tr zh ".contains(&format!(" {} ", &locale.language()));
        for style in [DateStyle::Long, DateStyle::DayAndMonth, DateStyle::ShortDayAndMonth] {
            let text = locale.date_as(day, style);
            let read = locale.parse_date(&text, day);
            assert!(read == Ok(day) || (read.is_err() && !is_common), "{text} in {locale:?} is {read:?}");
        }
    }
}

#[test]
fn what_an_input_shows_can_be_entered_again_in_every_locale() {
    let mut app = window((Locale::default(), 0.0, 0.0, TODAY), |(locale, free, price, day), ui| {
        ui.set_locale(locale.clone());
        number_input(free).name("Free").show(ui);
        number_input(price).decimals(2).name("Price").show(ui);
        date_picker(day).name("Day").show(ui);
    });
    for (tag, seed) in TAGS.split_whitespace().zip(0..) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (free, price) = (f64::from(random.i32(-9999..9999)) / 1e3, f64::from(random.i32(..)) / 1e2);
        let values = (locale(tag), free, price, TODAY + random.i32(-9999..9999).days());
        *app.state_mut() = values.clone();
        let texts = ["Free", "Price", "Day"].map(|name| (name, app.get(name).value()));
        *app.state_mut() = (locale(tag), 0.5, 0.5, TODAY);
        texts.iter().for_each(|(name, text)| enter(&mut app, name, text));
        assert_eq!(*app.state(), values, "{texts:?}");
    }
}

#[test]
fn a_typed_number_is_read_as_the_locale_means_it_or_refused() {
    for (tag, decimals, text, expected) in [
        ("de", None, "1.234,5", Ok(1234.5)),
        ("de", None, "1,234", Ok(1.234)),
        ("de", None, "2.5", Ok(2.5)),
        ("de", Some(2), "1.234", Ok(1234.0)),
        ("de", None, "1.234", Err("Das kann 1234 oder 1,234 sein. Geben Sie eins davon ein")),
        ("de", Some(1), "1,25", Err("Geben Sie höchstens eine Nachkommastelle ein")),
        ("de", None, "9e9", Err("Geben Sie höchstens 5000,5 ein")),
        ("en-US", Some(2), "1,234", Ok(1234.0)),
        ("fr", Some(2), "1\u{202f}234,5", Ok(1234.5)),
        ("fr", Some(2), "1.234", Err("Enter at most 2 decimals, or 1234 with no separator")),
        ("de-CH", None, "1’234.5", Ok(1234.5)),
        ("ar-EG", None, "١٬٢٣٤٫٥", Ok(1234.5)),
        ("ar-EG", None, "1.234", Ok(1.234)),
        ("ar-EG", Some(0), "1.500", Err("أدخل عددًا صحيحًا دون فاصلة عشرية، مثل ١٥٠٠")),
        ("en-ZA", Some(0), "1.500", Err("Enter a whole number without a point, such as 1500")),
        ("de", Some(0), "1.500", Ok(1500.0)),
        ("ar-EG", Some(2), "١٫٢٣٤", Err("أدخل منزلتين عشريتين على الأكثر")),
    ] {
        let mut app = window(7.0, move |value, ui| {
            let input = number_input(value).at_most(5000.5).name("N");
            decimals.into_iter().fold(input, |input, decimals| input.decimals(decimals)).show(ui);
        })
        .locale(locale(tag));
        enter(&mut app, "N", text);
        assert_eq!(
            (*app.state(), &*app.get("N").description()),
            (expected.unwrap_or(7.0), expected.err().unwrap_or("")),
            "{text}"
        );
    }
    assert_eq!(locale("fr").parse_number::<f64>("- 1.234"), None);
}

#[test]
fn a_typed_date_is_read_as_the_locale_means_it_or_refused() {
    let (april, march) = (date(2027, 4, 3), date(2027, 3, 4));
    for (tag, text, expected) in [
        ("de", "3.4.2027", Ok(april)),
        ("de", "3.4.27", Ok(april)),
        ("de", "2027-04-03", Ok(april)),
        ("de", "27-04-03", Err(DateError::ShortYear)),
        ("de", "Do., 4. marz 2027 um 14:30 Uhr", Ok(march)),
        ("de", "4 March 2027 10 am", Ok(march)),
        ("de", "Montag, 3. April 2027", Err(DateError::WrongWeekday(april))),
        ("de", "Morgen", Ok(date(2026, 1, 16))),
        ("de", "3.-5. Mai", Err(DateError::Several)),
        ("en-US", "3/4/2027", Ok(march)),
        ("en-US", "3.4.2027", Err(DateError::Ambiguous(april, march))),
        ("hu", "2027. 04. 03.", Ok(april)),
        ("hu", "3.4.2027", Err(DateError::Ambiguous(april, march))),
        ("ja", "27/04/03", Err(DateError::ShortYear)),
        ("ja", "2027年3-4月", Err(DateError::Several)),
        ("fi", "4. mar 2027", Ok(date(2027, 11, 4))),
        ("ru", "4 марта 2027 г.", Ok(march)),
        ("ar-EG", "٣\u{200f}/٤\u{200f}/٢٠٢٧", Ok(april)),
        ("ar", "3 ابريل 2027", Ok(april)),
        ("ar", "غدا", Ok(date(2026, 1, 16))),
        ("ar-SY", "3 كانون الثاني 2027", Ok(date(2027, 1, 3))),
    ] {
        assert_eq!(locale(tag).parse_date(text, TODAY), expected, "{text} in {tag}");
    }
}

#[test]
fn an_hour_is_not_taken_for_a_year() {
    for (tag, text, expected) in [
        ("de", "3. April um 14:30 Uhr", Some(date(2026, 4, 3))),
        ("de", "14:30 Uhr, 3.4.27", Some(date(2027, 4, 3))),
        ("de", "3. April um 14 Uhr", None),
        ("de", "3.4. 14 Uhr", None),
        ("de", "3. April 14-15:30 Uhr", None),
        ("de", "3. April 14 Uhr 15:30", None),
        ("ar", "3 أبريل في الساعة 10:30 ص", Some(date(2026, 4, 3))),
        ("ar", "3 أبريل الساعة 10", None),
        ("ar", "3 أبريل 10 م", None),
    ] {
        assert_eq!(locale(tag).parse_date(text, TODAY).ok(), expected, "{text}");
    }
}

#[test]
fn a_date_is_not_read_in_an_order_that_its_writer_does_not_use() {
    let (april, march) = (date(2027, 4, 3), date(2027, 3, 4));
    assert_eq!(locale("hu").parse_date("27. ápr. 13.", TODAY), Err(DateError::ShortYear));
    assert_eq!(english_in("hu").parse_date("3-Apr-27", TODAY), Ok(april));
    assert_eq!(locale("en-BR").parse_date("3/4/2027", TODAY), Err(DateError::Ambiguous(april, march)));
    assert_eq!(locale("en").parse_date("3/4/2027", TODAY), Ok(march));
    assert_eq!(locale("vi").parse_date("3 tháng 4, 2027", TODAY), Ok(april));
    for (tag, region) in TAGS.split_whitespace().flat_map(|tag| ["en-US", "en-GB", "C"].map(|to| (tag, to))) {
        let mixed = locale(tag).with_dates_of(&locale(region));
        let text = mixed.date_as(april, DateStyle::Long);
        let read = mixed.parse_date(&text, TODAY);
        assert!(read.is_err() || read == Ok(april), "{text} in {mixed:?} is {read:?}");
    }
}

#[test]
fn a_change_of_locale_keeps_the_meaning_of_what_is_being_typed() {
    let mut app = window((locale("de"), 7.0, TODAY), |(locale, number, day), ui| {
        ui.set_locale(locale.clone());
        number_input(number).name("N").show(ui);
        date_picker(day).name("Day").show(ui);
    });
    app.get("N").click();
    app.press(Mods::COMMAND + Key::Char('a'));
    app.type_text("1,234");
    app.state_mut().0 = locale("en-US");
    assert_eq!((app.get("N").value(), app.state().1), ("1.234".into(), 1.234));
    app.type_text("5");
    assert_eq!(app.state().1, 1.2345);
    app.press(Key::Escape);
    assert_eq!(app.state().1, 7.0);

    app.get("Day").click();
    app.press(Mods::COMMAND + Key::Char('a'));
    app.type_text("3/4/2027");
    app.state_mut().0 = locale("de");
    app.press(Key::Enter);
    assert_eq!((app.get("Day").value(), app.state().2), ("04.03.2027".into(), date(2027, 3, 4)));

    // Refused text stays, and its reason changes language.
    enter(&mut app, "Day", "?");
    assert_eq!(app.get("Day").description(), "Geben Sie das Datum als TT.MM.JJJJ ein");
    app.state_mut().0 = locale("en-US");
    assert_eq!([app.get("Day").value(), app.get("Day").description()], ["?", "Enter a date as MM/DD/YYYY"]);
}

#[test]
fn a_calendar_starts_its_weeks_and_names_its_days_as_the_locale_does() {
    for (locale, first, chosen) in [
        (locale("de"), "Montag", "15. Januar 2026"),
        (english_in("en-US"), "Sunday", "January 15, 2026"),
        (locale("ar-EG"), "السبت", "١٥ يناير ٢٠٢٦"),
    ] {
        let is_mirrored = locale.is_right_to_left();
        let mut app = window(TODAY, |day, ui| _ = calendar(day).show(ui)).locale(locale);
        let [a, b] = [0, 1].map(|index| app.get(role(Role::ColumnHeader).nth(index)).rect().min.x);
        assert_eq!((&*app.get(role(Role::ColumnHeader).nth(0)).name(), a > b), (first, is_mirrored));
        assert!(app.get(chosen).is_selected());
    }
}

#[test]
fn values_and_plots_follow_the_locale_when_it_changes() {
    let app = window(Locale::default(), |locale, ui| {
        ui.set_locale(locale.clone());
        memo(()).show(ui, |ui| {
            slider(&mut 0.5, 0.0..=1.0).name("Slider").show(ui);
            progress_bar(0.25).name("Bar").show(ui);
            badge(12).show(ui);
            let lines = plot()
                .name("Lines")
                .height(160)
                .x_time_in(Default::default(), tilepane::jiff::tz::TimeZone::UTC);
            lines.x_range(0.0..86_400.0).y_range(0.5..1.5).line("A", [(0.0, 1.0)]).show(ui);
        })
    });
    let mut app = with_world_fonts(app);
    for (tag, expected) in [
        ("C", ["0.5", "25%", "12", "x 1970-01-01 00:00:00 to 1970-01-02 00:00:00, y 0.5 to 1.5"]),
        ("de", ["0,5", "25\u{a0}%", "12", "x 01.01.1970 00:00:00 bis 02.01.1970 00:00:00, y 0,5 bis 1,5"]),
    ] {
        *app.state_mut() = locale(tag);
        let badge = app.get(expected[2]).name();
        assert_eq!(
            [app.get("Slider").value(), app.get("Bar").value(), badge, app.get("Lines").value()],
            expected
        );
        assert_fresh(&mut app);
    }
    *app.state_mut() = locale("ar-EG");
    assert_eq!(
        [app.get("Slider").value(), app.get("Bar").value(), app.get("١٢").name()],
        ["٠٫٥", "٢٥٪", "١٢"]
    );
    assert_fresh(&mut app);
    assert!(app.is_asleep());
}

#[test]
fn boxes_windows_nested_uis_and_exports_have_the_locale_that_is_theirs() {
    let inner = Embedded::new(String::new(), |seen, ui| *seen = ui.locale().language());
    let mut app = window(inner, |inner, ui| {
        spinner().show(ui);
        localized(locale("ar")).show(ui, |ui| {
            spinner().show(ui);
            nested(inner).size(20, 20).show(ui);
            tilepane::widgets::window("Second").show(ui, |ui| progress_bar(0.0).show(ui))
        });
    })
    .locale(locale("de"));
    assert!(app.get("Wird geladen").rect().min.x < app.get("جارٍ التحميل").rect().min.x - 100.0);
    assert_eq!(app.state().state(), "ar");
    app.switch_to("Second");
    app.get("التقدم");

    let mut seen = Vec::new();
    for export in [export(), export().locale(locale("de"))] {
        export.size(1, 1).view(|ui| seen.push(ui.locale())).unwrap();
    }
    seen.dedup();
    assert_eq!(seen, [Locale::default(), locale("de")]);
}

#[test]
fn patterns_reorder_arguments_and_choose_plurals() {
    let polish = locale("pl").with_words([
        (Word::Matches, "{count, plural, =0 {brak} one {# wynik} few {# wyniki} other {# wyników}}"),
        (Word::LinePosition, "#{count}: l'{ line }"),
    ]);
    let polish = polish.unwrap();
    let matches = [0, 1, 22, 25_000].map(|count| polish.say(Word::Matches.with("count", count)).to_string());
    assert_eq!(matches, ["brak", "1 wynik", "22 wyniki", "25\u{a0}000 wyników"]);
    assert_eq!(&*polish.say(Word::LinePosition.with("line", 3).with("count", 9)), "#9: l'3");
    // What is not translated keeps English's plurals, in which 0 is many, and a user's text is no pattern.
    assert_eq!(&*locale("fr").say(Word::Matches.with("count", 0)), "0 matches");
    assert_eq!(&*polish.say(Word::ClosePanel.with("title", "{title} #")), "Close {title} #");
    assert_eq!(
        &*locale("de").shortcut(Mods::SHIFT + Key::Char(' ')),
        if cfg!(target_os = "macos") { "⇧Leertaste" } else { "Umschalt+Leertaste" }
    );

    for (pattern, cause) in [
        ("{count", "has a brace without its partner"),
        ("count}", "has a brace without its partner"),
        (&"{".repeat(100_000), "has a brace without its partner"),
        ("{cuont}", "names the argument `cuont`, but it has only [\"count\"]"),
        ("{count, select, other {}}", "has something other than `plural,` after `count,`"),
        ("{count, plural, one {#}}", "has a plural without the case `other`"),
        (
            "{count, plural, several {#} other {#}}",
            "has `several` where a plural's case should be, such as `one {..}`",
        ),
    ] {
        let error = Locale::default().with_words([(Word::Matches, pattern)]).unwrap_err();
        assert_eq!(error.to_string(), format!("the pattern for Matches {cause}"));
    }
}

#[test]
fn a_translator_is_asked_first_and_may_be_made_in_every_run() {
    let mut app = window("Lade", |loading, ui| {
        let loading = *loading;
        ui.set_locale(locale("de").with_translator(move |phrase| {
            match (phrase.word().name(), phrase.get("name")) {
                ("Loading", _) => Some(loading.into()),
                ("RangeMinimum", Some(Argument::Text(name))) => Some(format!("{name} von")),
                _ => None,
            }
        }));
        spinner().show(ui);
        range_slider(&mut (1..=2), 0..=3).show(ui);
    });
    for name in ["Lade", "Bereich von", "Bereich, Maximum"] {
        app.get(name);
    }
    *app.state_mut() = "Moment";
    app.get("Moment");
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[test]
fn a_pictures_failure_is_told_in_the_language_of_the_moment() {
    let mut app = window(Locale::default(), |locale, ui| {
        ui.set_locale(locale.clone());
        image("no such picture.png").name("Photo").size(200, 100).show(ui);
    });
    assert_eq!(app.get("Photo").value(), "Cannot show no such picture.png: it does not exist");
    *app.state_mut() = locale("de");
    assert_eq!(
        app.get("Photo").value(),
        "no such picture.png kann nicht angezeigt werden: die Datei gibt es nicht"
    );
}

#[test]
fn a_nested_ui_is_drawn_in_a_right_to_left_one() {
    let inner = Embedded::new((), |(), ui| _ = column().grow(1).background(Color::RED).show(ui, |_| ()));
    let mut app = window(inner, |inner, ui| _ = nested(inner).grow(1).show(ui)).locale(locale("ar"));
    assert_eq!(crate::support::pixel(&mut app, 5, 5), Color::RED);
}

#[test]
fn a_negative_number_is_copied_to_a_spreadsheet_as_a_number() {
    for locale in every_locale() {
        for text in
            [locale.number(-1_234_567.5), locale.number(-1234)].into_iter().filter(|text| text.contains('1'))
        {
            assert_eq!(tilepane::text::spreadsheet_field(&text), &*text, "{locale:?}");
        }
    }
}

#[test]
fn errors_bars_plots_and_menus_match_their_snapshots() {
    for (tag, theme) in [("de", ("dark", Theme::dark())), ("ar-EG", ("light", Theme::light()))] {
        let mut code = Document::from("let a = a + a;");
        code.open_bar(EditorBar::Replace);
        let app = Harness::new((-1.5, TODAY, code), |(number, day, code), ui| {
            column().padding(16).gap(12).show(ui, |ui| {
                field("1").show(ui, |ui| number_input(number).range(0.5..=9.5).show(ui));
                field("2").show(ui, |ui| date_picker(day).range(date(2026, 9, 30)..).show(ui));
                code_editor(code).height(120).show(ui);
                let times = plot().height(150).x_time(tilepane::jiff::tz::TimeZone::UTC);
                times.line("A", [(0.0, -0.5), (4e5, 0.75)]).show(ui)
            });
        });
        let mut app = with_world_fonts(app).size(520, 510).locale(locale(tag)).reduced_motion(true);
        app.get(role(Role::SpinButton)).right_click();
        app.snapshot(Snapshot::new(format!("locales/widgets-{tag}")).themes([theme]).scales([1.25]));
    }
}
