//! The gallery's pages, through the harness.

#[path = "../../examples/gallery/app/mod.rs"]
mod app;

use app::{Gallery, PAGES, WIDTH};
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};

use crate::backends::assert_backends_agree;
use crate::support::{assert_fresh, pixel};

/// Enough to show the longest page without scrolling.
const TALL: u32 = 1000;

fn open(page: &str) -> Harness<'static, Gallery> {
    Gallery::new(page, false).harness()
}

#[test]
fn the_sidebar_opens_every_page_and_each_is_quiet_and_right() {
    let mut app = open(PAGES[0].name).scale(1.25);
    for page in PAGES {
        app.get(named(page.title).role(Role::Tab)).click();
        app.get(named(page.title).role(Role::Heading).nth(0));
        assert!(app.get(named(page.title).role(Role::Tab)).is_selected());
        app.advance(ms(1000));
        assert_fresh(&mut app);
        assert!(app.is_asleep(), "{}", page.name);
    }
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[test]
fn a_screen_reader_can_name_everything_on_every_page() {
    for page in PAGES {
        open(page.name).size(WIDTH, TALL).assert_all_named();
    }
}

#[test]
fn the_switches_change_the_theme_and_show_damage() {
    let mut app = open("controls");
    app.get("Dark theme").click();
    assert_eq!(pixel(&mut app, WIDTH - 1, 1), Theme::dark().background);
    app.get("Show damage").click();
    assert_ne!(pixel(&mut app, WIDTH - 1, 1), Theme::dark().background);
}

#[test]
fn every_page_matches_its_snapshots() {
    for page in PAGES {
        let name = format!("gallery/{}", page.name);
        let mut whole_page = open(page.name).size(WIDTH, TALL);
        whole_page.snapshot(Snapshot::new(&name).themes([("light", Theme::light())]).scales([1]));
        let mut dark = Gallery::new(page.name, true).harness();
        dark.snapshot(Snapshot::new(&name).themes([("dark", Theme::dark())]).scales([1.25]));
    }
}

#[test]
fn the_back_ends_agree_on_every_page() {
    for page in PAGES {
        for (dark, scale) in [(false, 1.0), (true, 1.25)] {
            assert_backends_agree(page.name, || {
                Gallery::new(page.name, dark).harness().size(WIDTH, TALL).scale(scale)
            });
        }
    }
}
