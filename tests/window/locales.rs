//! The system's locale, and the gallery's `--locale`, in a real window.

use tilepane::prelude::*;

use crate::display::Display;
use crate::gallery::Gallery;
use crate::process::{CPU, gallery};

#[test]
fn an_english_program_takes_its_numbers_and_dates_from_the_environment() {
    let environment =
        [("LANG", "ar_EG.UTF-8"), ("LC_NUMERIC", "de_DE.UTF-8"), ("LC_TIME", "en_US.UTF-8"), CPU];
    let [numbers, dates] = ["de-DE", "en-US"].map(|tag| Locale::new(tag).unwrap());
    let locale = Locale::default().with_numbers_of(&numbers).with_dates_of(&dates);
    for page in ["forms", "charts"] {
        let (display, mut twin) = (Display::start(), Gallery::new(page, None));
        let window = display.open(gallery().args(["--page", page]).env_remove("LC_ALL").envs(environment));
        twin.locale = Some(locale.clone());
        let twin = &mut twin.harness();
        assert!(twin.image() != crate::twin::twin(page, false).image(), "the locale should show on {page}");
        window.expect(page, twin);
    }
}

#[test]
fn the_gallery_opens_in_arabic_and_switches_to_german() {
    let display = Display::start();
    let window = display.open(gallery().args(["--page", "forms", "--locale", "ar"]).envs([CPU]));
    let mut twin = Gallery::new("forms", None);
    twin.locale = Locale::new("ar");
    let twin = &mut twin.harness();
    window.expect("open", twin);
    window.click(twin, "اللغة");
    window.expect("open the list", twin);
    window.click(twin, "Deutsch");
    assert_eq!(twin.get(named("Gewicht").role(Role::SpinButton)).value(), "2,50");
    window.expect("switch", twin);
}
