//! The gallery's pages, through the harness.

#[path = "../../examples/gallery/app/mod.rs"]
pub(crate) mod app;

use app::{Gallery, PAGES, WIDTH};
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot, role};

use crate::backends::assert_backends_agree;
use crate::support::{assert_calm, assert_fresh, pixel};

/// Enough to show the longest page without scrolling.
const TALL: u32 = 1260;

fn open(page: &str) -> Harness<'static, Gallery> {
    Gallery::new(page, false).harness()
}

#[test]
fn the_sidebar_opens_every_page_and_each_is_quiet_and_right() {
    let mut app = open(PAGES[0].name).scale(1.25);
    for page in PAGES {
        app.get(named(page.title).role(Role::Tab)).scroll_into_view().click();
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

fn lines_of(app: &Harness<Gallery>) -> Vec<String> {
    app.dump().lines().map(|line| line.trim().to_owned()).collect()
}

fn focused_line(app: &Harness<Gallery>) -> String {
    lines_of(app)
        .into_iter()
        .find(|line| line.ends_with(" focused"))
        .expect("something should have the focus")
}

/// The role and the name.
fn identity(line: &str) -> String {
    line.split('"').take(2).collect()
}

/// Tab leads from the sidebar through every control of every page and back, and the focus shows on each.
#[test]
fn the_whole_gallery_works_by_keyboard_alone() {
    const STOPS: [&str; 11] = [
        "Button",
        "Checkbox",
        "Switch",
        "Slider",
        "Link",
        "TextInput",
        "TextArea",
        "PasswordInput",
        "SpinButton",
        "Select",
        "ComboBox",
    ];
    // Parts of other controls, whose own keys do the same.
    const HAVE_KEYS: [&str; 6] = ["Show options", "Scroll", "Close", "Expand", "Collapse", "Breakpoint"];
    let mut app = open(PAGES[0].name).reduced_motion(true);
    app.press(Key::Tab);
    for page in PAGES {
        let home = format!("Tab {}", page.title);
        assert_eq!(identity(&focused_line(&app)), home);
        let is_stop =
            |line: &String| STOPS.contains(&line.split(' ').next().unwrap()) && !line.ends_with("disabled");
        let mut unvisited: Vec<String> =
            lines_of(&app).iter().filter(|line| is_stop(line)).map(|line| identity(line)).collect();
        for step in 0.. {
            let before = app.image();
            // Control also leaves an input that types tabs.
            app.press(Mods::CTRL + Key::Tab);
            let focused = identity(&focused_line(&app));
            assert!(app.image() != before, "the focus does not show on {focused}");
            unvisited.retain(|other| *other != focused);
            if focused == home {
                break;
            }
            assert!(step < 200, "Tab does not leave {focused} on {}", page.name);
        }
        unvisited.retain(|line| !HAVE_KEYS.iter().any(|name| line.starts_with(&format!("Button {name}"))));
        assert!(unvisited.is_empty(), "Tab misses {unvisited:?} on {}", page.name);
        app.press(Key::Down);
    }
}

#[test]
fn every_card_shows_its_own_source() {
    for page in PAGES {
        let mut app = open(page.name).reduced_motion(true);
        let openers = lines_of(&app)
            .into_iter()
            .filter_map(|line| Some(line.split('"').nth(1)?.strip_prefix("Source of ")?.to_owned()));
        let titles: Vec<String> = openers.collect();
        assert!(!titles.is_empty(), "{}", page.name);
        for title in titles {
            app.get(format!("Source of {title}")).assist(tilepane::Action::Click);
            let code = app.get(named("Source").within(role(Role::Dialog))).value();
            let count = |sign| code.matches(sign).count();
            let is_whole =
                count('{') == count('}') && code.contains(".show") && code.contains(&format!("{title:?}"));
            assert!(is_whole && code.matches("card(").count() == 1, "{code}");
            app.press(Key::Escape);
        }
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
fn the_question_keeps_the_focus_and_gives_it_back() {
    let mut app = open("editing");
    app.get("Discard…").click();
    for next in ["Discard", "Keep"] {
        app.press(Key::Tab);
        assert!(app.get(next).is_focused());
    }
    app.press(Key::Escape);
    assert!(app.get("Discard…").is_focused());
    app.get("The draft was kept.");
}

#[test]
fn a_changed_name_is_discarded_only_after_a_second_dialog() {
    let mut app = open("overlays");
    app.get("Rename…").click();
    app.type_text("New ");
    app.press(Key::Escape);
    assert!(app.get("Keep editing").is_focused());
    app.press(Key::Escape);
    app.press(Key::Escape);
    app.get("Discard").click();
    assert!(app.get("Rename…").is_focused() && app.find("Apollo").is_some());
    app.press(Key::Enter);
    app.press(Key::End);
    app.type_text(" 2");
    app.press(Key::Enter);
    assert!(app.find("Apollo 2").is_some() && app.find("Rename the project").is_none());
}

#[test]
fn the_thumb_follows_the_caret_after_a_long_scroll() {
    let mut app = open("editing");
    app.get("Load 1 MB").click();
    let notes = named("Notes").role(Role::TextArea);
    let corner = app.get(notes.clone()).rect().max;
    let end_of_track = |app: &mut Harness<Gallery>| pixel(app, corner.x as u32 - 7, corner.y as u32 - 16);
    app.get(notes).click();
    app.scroll_by(0, 200_000);
    assert_eq!(end_of_track(&mut app), Theme::light().field);
    app.press(Mods::COMMAND + Key::End);
    assert_ne!(end_of_track(&mut app), Theme::light().field);
}

/// A device draws parts of these even on the cpu back end, and drivers round and cover edges differently.
const DRAWN_BY_A_DEVICE: [&str; 2] = ["shaders", "viewports"];

fn assert_matches_snapshots(page: &str, levels: u8, pixels: usize) {
    let name = format!("gallery/{page}");
    let snapshot = || Snapshot::new(&name).tolerance(levels, pixels);
    let mut whole_page = open(page).size(WIDTH, TALL);
    whole_page.snapshot(snapshot().themes([("light", Theme::light())]).scales([1]));
    let mut dark = Gallery::new(page, true).harness();
    dark.snapshot(snapshot().themes([("dark", Theme::dark())]).scales([1.25]));
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "the baselines show shortcuts as other systems write them")]
fn every_page_matches_its_snapshots_exactly() {
    for page in PAGES.iter().filter(|page| !DRAWN_BY_A_DEVICE.contains(&page.name)) {
        assert_matches_snapshots(page.name, 0, 0);
    }
}

#[test]
fn every_page_that_a_device_draws_is_close_to_its_snapshots() {
    for page in DRAWN_BY_A_DEVICE {
        assert_matches_snapshots(page, 4, 400);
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

#[test]
fn counting_primes_can_be_cancelled_and_started_again() {
    let mut app = open("app");
    app.get("Count primes").click();
    app.get("Cancel").click();
    app.get("Count primes").click();
    let start = std::time::Instant::now();
    while app.find("348513 below five million").is_none() {
        assert!(start.elapsed() < ms(60_000), "the count never arrived");
        std::thread::sleep(ms(50));
    }
}

#[test]
fn leaving_the_page_that_hid_the_window_shows_it_again() {
    let mut app = open("app");
    app.get("Hide for two seconds").click();
    assert!(!app.window().is_visible);
    app.state_mut().page = 0;
    assert!(app.window().is_visible);
}

#[test]
fn the_export_card_saves_a_png_where_the_dialog_says() {
    let (folder, mut app) = (tempfile::tempdir().unwrap(), open("images"));
    for (path, told) in [("steps.png", "Saved"), ("missing/steps.png", "cannot write the picture")] {
        app.get("Save as PNG…").scroll_into_view().click();
        app.choose_files([folder.path().join(path)]);
        assert!(app.dump().contains(told), "{}", app.dump());
    }
    let saved = Image::open(folder.path().join("steps.png")).unwrap();
    assert_eq!(saved.size().y, 2 * (56 + 2 * 16));
}

#[test]
fn the_shaders_playground_shows_a_mistake_and_recovers() {
    let mut app = open("shaders");
    app.get("WGSL").click();
    app.press(Mods::CTRL + Key::End);
    app.type_text("?");
    assert!(app.find("No errors").is_none() && app.dump().contains("line 10, column 2"), "{}", app.dump());
    app.press(Key::Backspace);
    assert!(app.find("No errors").is_some());
    app.press(Mods::COMMAND + Key::Char('a'));
    app.type_text("fn fragment(uv: vec2f) -> vec4f { return sample(uv).bgra; }");
    assert!(app.find("No errors").is_some());
    assert_calm(&mut app);
}

#[test]
fn the_live_charts_stream_until_they_are_switched_off() {
    let mut app = open("charts");
    let first = app.get("Health").value();
    app.get("Live").click();
    app.advance(ms(500));
    app.get("Live").click();
    app.advance(ms(1000));
    let latest = app.get("Health").value();
    app.get("Requests").drag_by(100, 0);
    app.get("Back to now").click();
    assert!(latest != first && app.get("Health").value() == latest);
    assert_calm(&mut app);
}

#[test]
fn the_lists_page_reads_and_sets_where_its_lists_are() {
    let mut app = open("lists").size(1080, 1200);
    app.get("Middle").click();
    assert!(app.find("Rows 49999998 to 50000002 are in view").is_some());
    app.get("Messages").hover();
    app.scroll_by(0, -300);
    app.get("Latest").click();
    assert!(app.find("Latest").is_none());
    assert!(app.get("Earlier").is_disabled());
    app.get("Later").click();
    assert!(!app.get("Earlier").is_disabled());
}

#[test]
fn the_layout_animation_page_moves_and_comes_to_rest() {
    let mut app = open("moving").size(WIDTH, TALL);
    app.get("Build").click();
    for name in ["Remove tile 2", "Archive 59", "Move Build", "What folds?", "Receive", "Reverse"] {
        app.get(name).click();
        app.advance(ms(60));
        assert_fresh(&mut app);
    }
    (0..2).for_each(|_| app.advance(ms(1000)));
    assert_eq!(app.get("Build").value(), "true");
    assert!(app.get("Build").rect().min.x > app.get("Ship").rect().max.x);
    assert!(app.find("Archive 61").is_some() && app.find("Archive 59").is_none());
    assert_eq!(app.warnings(), [] as [String; 0]);
}
