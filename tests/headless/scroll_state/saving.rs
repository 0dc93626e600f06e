//! A place outlives its program.

use tilepane::widgets::ScrollPlace;

use super::*;

const VERSION_1: &str = include_str!("../../fixtures/scroll_version_1.json");
/// A plain scroller's has hashes for keys.
const SCROLLER_VERSION_1: &str = include_str!("../../fixtures/scroller_version_1.json");
const FIXTURES: [(Kind, &str); 2] = [(Kind::List, VERSION_1), (Kind::Scroll, SCROLLER_VERSION_1)];

#[test]
fn a_place_is_saved_as_version_1() {
    for (kind, fixture) in FIXTURES {
        let mut app = open(kind, Feed::of(500));
        app.scroll_by(0, 2000);
        app.scroll_by(0, 7);
        let saved = serde_json::to_string_pretty(&app.state().scroll).unwrap();
        assert_eq!(saved, fixture.trim_end().replace('\r', ""));
        assert_eq!(serde_json::from_str::<ScrollPlace<u32>>(&saved).unwrap(), app.state().scroll.place());
    }
}

#[test]
fn version_1_waits_for_its_items_and_finds_them_among_new_ones() {
    for (kind, fixture) in FIXTURES {
        let mut app = open(kind, Feed { scroll: serde_json::from_str(fixture).unwrap(), ..Feed::of(0) });
        for items in [500..700, 300..700] {
            change(&mut app, |feed| feed.items = items.collect());
            let place = app.state().scroll.place();
            assert_eq!(place, serde_json::from_str(fixture).unwrap(), "it is not lost meanwhile");
        }
        app.state_mut().items = (60..700).collect();
        assert_eq!(top(&mut app, 100), -7.0, "{kind:?}");
        assert_calm(&mut app);
    }
}

#[test]
fn every_widget_is_restored_after_a_restart() {
    for kind in KINDS {
        let mut app = open(kind, Feed::of(500));
        app.scroll_by(0, 2007);
        let scroll = serde_json::from_str(&serde_json::to_string(&app.state().scroll).unwrap()).unwrap();
        let mut app = open(kind, Feed { scroll, ..Feed::of(0) });
        [50, 105, 500]
            .into_iter()
            .for_each(|count| change(&mut app, |feed| feed.items = (0..count).collect()));
        assert_eq!(top(&mut app, 100), -7.0, "{kind:?}");
    }
}

#[test]
fn a_damaged_place_is_refused_with_the_cause() {
    let damages = [
        ("\"scroll_version\": 1", "\"scroll_version\": 2", "a newer program saved it"),
        ("\"scroll_version\": 1", "\"scroll_version\": 0", "versions start at 1"),
        ("\"scroll_version\": 1,", "", "missing field `scroll_version`"),
        ("2007.0", "-5", "-5 for `y`"),
        (" 7.0", " 1e99", "out of range"),
        ("\"index\": 100", "\"index\": -1", "invalid value"),
        ("101,", "\"a\",", "invalid type"),
        ("]", "", "expected"),
    ];
    for (good, bad, cause) in damages {
        let error = serde_json::from_str::<ScrollPlace<u32>>(&VERSION_1.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
