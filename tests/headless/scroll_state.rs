//! `ScrollState`, with the same tests for every widget that takes one.

#[cfg(feature = "serde")]
mod saving;
mod tables;

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{assert_calm, assert_final, top, window};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    List,
    Scroll,
    /// Any box with `overflow_scroll`.
    Box,
    Table,
    Tree,
}

const KINDS: [Kind; 5] = [Kind::List, Kind::Scroll, Kind::Box, Kind::Table, Kind::Tree];

#[derive(Default)]
struct Feed {
    items: Vec<u32>,
    scroll: ScrollState<u32>,
    is_away: bool,
    sticks: bool,
}

impl Feed {
    fn of(count: u32) -> Self {
        Self { items: (0..count).collect(), ..Self::default() }
    }

    /// Rows of 20 pixels.
    fn show(&mut self, ui: &mut Ui, kind: Kind) {
        let show = |ui: &mut Ui, item: &u32| _ = label(item).key(item).height(20).shrink(0).show(ui);
        let Self { items, scroll: state, is_away: false, sticks } = self else { return };
        match kind {
            Kind::List => {
                let rows =
                    list_of(items, |item| *item).scroll_state(state).when(*sticks, |it| it.stick_to_end());
                rows.grow(1).show(ui, |ui, item| show(ui, item))
            }
            Kind::Scroll => {
                let rows = scroll().scroll_state(state).when(*sticks, |it| it.stick_to_end());
                rows.grow(1).show(ui, |ui| items.iter().for_each(|item| show(ui, item)))
            }
            Kind::Box => column().height(300).overflow_scroll().show(ui, |ui| {
                state.attach(ui);
                items.iter().for_each(|item| show(ui, item));
            }),
            Kind::Table => {
                let rows = table_of(items, |item| *item, ["Item"]).scroll_state(state).row_height(20);
                let rows = rows.when(*sticks, |it| it.stick_to_end()).border(0, Color::TRANSPARENT);
                // Its header lies above the window, so that its rows are where the others' are.
                let rows = rows.absolute().top(-20).size(400, 320).max_height(320);
                rows.show(ui, |ui, row, item| row.text(ui, item))
            }
            Kind::Tree => {
                let mut nodes = ui.state::<TreeState<u32>>();
                nodes.reload();
                let rows =
                    tree(&mut nodes, |_, _| Some(items.iter().map(|&id| TreeNode::leaf(id, id)).collect()));
                let rows = rows.scroll_state(state).row_style(|row, _| row.min_height(20).height(20));
                rows.border(0, Color::TRANSPARENT).padding(0).grow(1).show(ui)
            }
        };
    }
}

fn open(kind: Kind, feed: Feed) -> Harness<'static, Feed> {
    let mut app = window(feed, move |feed, ui| feed.show(ui, kind));
    app.move_pointer(100, 100);
    app
}

fn change<S>(app: &mut Harness<S>, edit: impl FnOnce(&mut S)) {
    edit(app.state_mut());
    app.advance(ms(16));
}

#[test]
fn the_state_is_current_after_scrolling_that_runs_no_view() {
    for kind in KINDS {
        let mut app = open(kind, Feed::of(500));
        app.scroll_by(0, 50);
        assert_eq!(app.stats().view_runs, 0, "{kind:?}");
        let read = |app: &Harness<Feed>| {
            let scroll = &app.state().scroll;
            (
                scroll.offset().y,
                scroll.distance_to_end(),
                scroll.visible_range(),
                scroll.is_at_start(),
                scroll.is_at_end(),
            )
        };
        assert_eq!(read(&app), (50.0, 9650.0, 2..18, false, false), "{kind:?}");
        app.scroll_by(0, 100_000);
        assert_eq!(read(&app), (9700.0, 0.0, 485..500, false, true), "{kind:?}");
        change(&mut app, |feed| feed.items.truncate(3));
        assert_eq!(read(&app), (0.0, 0.0, 0..3, true, true), "{kind:?}");
        change(&mut app, |feed| feed.items.clear());
        assert_eq!(read(&app), (0.0, 0.0, 0..0, true, true), "{kind:?}");
        assert_calm(&mut app);
    }
}

#[test]
fn it_goes_to_an_index_a_key_an_offset_and_the_ends() {
    use ScrollAlign::{Center, End, Nearest, Start};
    for kind in KINDS {
        let mut app = open(kind, Feed { items: (1000..1500).collect(), ..Feed::default() });
        let aims =
            [(200, Start, 0), (300, Center, 140), (100, End, 280), (95, Nearest, 180), (400, Nearest, 280)];
        for (index, align, place) in
            aims.into_iter().chain([(50, Nearest, 0), (1, End, 20), (498, Start, 260)])
        {
            app.state_mut().scroll.scroll_to_index(index as usize, align);
            assert_eq!(top(&mut app, 1000 + index), place as f32, "{kind:?} {index}");
        }
        for (index, align, place) in aims {
            app.state_mut().scroll.scroll_to_key(1000 + index, align);
            assert_eq!(top(&mut app, 1000 + index), place as f32, "{kind:?} {index}");
        }
        app.state_mut().scroll.scroll_to_offset(vec2(0.0, 2005.0));
        assert_eq!(top(&mut app, 1100), -5.0);
        app.state_mut().scroll.scroll_to_index(usize::MAX, Start);
        assert_eq!(top(&mut app, 1499), 280.0);
        app.state_mut().scroll.scroll_to_start();
        assert_eq!(top(&mut app, 1000), 0.0);
        app.state_mut().scroll.scroll_to_offset(Vec2::INFINITY);
        assert_eq!(top(&mut app, 1499), 280.0);
        app.turn_wheel(0, -500);
        app.advance(ms(30));
        change(&mut app, |feed| feed.scroll.scroll_to_end());
        app.advance(ms(500));
        assert_eq!(top(&mut app, 1499), 280.0, "{kind:?}");
        assert_final(&mut app);
        assert_calm(&mut app);
        app.state_mut().scroll.scroll_to_offset(Vec2::NAN);
        assert_eq!((top(&mut app, 1499), app.warnings().len()), (280.0, 1));
    }
}

#[test]
fn requests_wait_for_the_first_frame_and_for_the_data() {
    type Ask = fn(&mut ScrollState<u32>);
    let asks: [(Ask, u32, f32); 4] = [
        (|scroll| scroll.scroll_to_index(300, ScrollAlign::Center), 300, 140.0),
        (|scroll| scroll.scroll_to_key(300, ScrollAlign::End), 300, 280.0),
        (|scroll| scroll.scroll_to_offset(vec2(0.0, 6005.0)), 300, -5.0),
        (|scroll| scroll.scroll_to_end(), 499, 280.0),
    ];
    for (kind, (ask, item, place)) in KINDS.into_iter().flat_map(|kind| asks.map(|ask| (kind, ask))) {
        for batches in
            [&[500][..], &[0, 500], &[0, 100, 500]].into_iter().take(if item == 499 { 2 } else { 3 })
        {
            let mut feed = Feed::of(batches[0]);
            ask(&mut feed.scroll);
            let mut app = open(kind, feed);
            batches[1..].iter().for_each(|&count| change(&mut app, |feed| feed.items = (0..count).collect()));
            assert_eq!(top(&mut app, item), place, "{kind:?} {batches:?}");
            assert_calm(&mut app);
        }
    }
}

#[test]
fn a_request_finds_its_key_in_a_page_that_replaces_placeholders() {
    let mut app = open(Kind::List, Feed::of(50_000));
    change(&mut app, |feed| feed.scroll.scroll_to_key(70_010, ScrollAlign::Start));
    app.state_mut().items.splice(20_000..20_050, 70_000..70_050);
    assert_eq!(top(&mut app, 70_010), 0.0);
}

#[test]
fn a_request_that_waits_gives_way_to_the_user() {
    for kind in KINDS {
        let mut app = open(kind, Feed::of(100));
        change(&mut app, |feed| feed.scroll.scroll_to_key(300, ScrollAlign::Start));
        app.scroll_by(0, 40);
        app.state_mut().items.extend(100..500);
        assert_eq!(top(&mut app, 2), 0.0, "{kind:?}");
    }
}

#[test]
fn a_widget_that_comes_back_is_where_it_was_left() {
    for kind in KINDS {
        let mut app = open(kind, Feed::of(500));
        app.scroll_by(0, 2000);
        app.scroll_by(0, 7);
        let mut while_away = |edit: fn(&mut Vec<u32>), item: u32| {
            change(&mut app, |feed| feed.is_away = true);
            change(&mut app, |feed| edit(&mut feed.items));
            app.state_mut().is_away = false;
            assert_eq!(top(&mut app, item), -7.0, "{kind:?} {item}");
            assert_calm(&mut app);
        };
        while_away(|_| (), 100);
        while_away(|items| _ = items.drain(..50), 100);
        while_away(|items| items.retain(|&item| item != 100), 101);
        while_away(|items| items.reverse(), 449);
        while_away(|items| *items = (1000..1500).collect(), 1050);
    }
}

#[test]
fn a_place_is_restored_by_its_items_and_each_state_has_its_own() {
    for kind in KINDS {
        let mut app = open(kind, Feed::of(500));
        app.scroll_by(0, 2007);
        let place = app.state().scroll.place();
        let first = std::mem::take(&mut app.state_mut().scroll);
        assert_eq!(top(&mut app, 0), 0.0, "{kind:?}");
        app.state_mut().scroll = first.clone();
        assert_eq!(top(&mut app, 100), -7.0, "{kind:?}");
        change(&mut app, |feed| feed.items.reverse());
        app.state_mut().scroll.restore(place);
        assert_eq!(top(&mut app, 100), -7.0, "{kind:?}");
        assert_calm(&mut app);
    }
}

#[test]
fn a_chat_that_was_left_at_its_end_comes_back_to_the_new_end() {
    for kind in [Kind::List, Kind::Scroll, Kind::Table] {
        let mut app = open(kind, Feed { sticks: true, ..Feed::of(100) });
        for (distance, end, item) in [(0, 150, 149), (-200, 200, 139)] {
            app.scroll_by(0, distance);
            change(&mut app, |feed| feed.is_away = true);
            change(&mut app, |feed| (feed.items, feed.is_away) = ((0..end).collect(), false));
            assert_eq!(top(&mut app, item), 280.0, "{kind:?}");
        }
    }
}

#[test]
fn jump_to_latest_comes_and_goes_without_further_input() {
    for (kind, is_before) in
        [Kind::List, Kind::Scroll].into_iter().flat_map(|kind| [(kind, false), (kind, true)])
    {
        let mut app = window(Feed { sticks: true, ..Feed::of(100) }, move |feed, ui| {
            is_before.then(|| feed.show(ui, kind));
            if !feed.scroll.is_at_end() && button("Latest").show(ui).clicked() {
                feed.scroll.scroll_to_end();
            }
            (!is_before).then(|| feed.show(ui, kind));
        });
        app.move_pointer(100, 100);
        for _ in 0..2 {
            assert!(app.find("Latest").is_none());
            app.move_pointer(100, 100);
            app.scroll_by(0, -5);
            assert!(app.find("Latest").is_some(), "{kind:?}");
            app.scroll_by(0, -5);
            assert_eq!(app.stats().view_runs, 0, "nothing that it read has changed");
            app.get("Latest").click();
            let next = app.state().items.len() as u32;
            app.state_mut().items.push(next);
            assert_eq!(top(&mut app, next), 280.0, "{kind:?}");
        }
        assert!(app.is_asleep());
        assert_calm(&mut app);
    }
}

#[test]
fn more_is_loaded_near_the_end_one_page_at_a_time() {
    for (kind, is_before) in KINDS.map(|kind| (kind, false)).into_iter().chain([(Kind::List, true)]) {
        let mut app = window(Feed::of(0), move |feed, ui| {
            is_before.then(|| feed.show(ui, kind));
            if feed.scroll.distance_to_end() < 50.0 {
                feed.items.extend((feed.items.len() as u32..).take(10));
            }
            (!is_before).then(|| feed.show(ui, kind));
        });
        app.move_pointer(100, 100);
        assert_eq!(app.state().items.len(), 20, "{kind:?} {is_before}");
        for count in [30, 40] {
            app.scroll_by(0, if count == 30 { 60 } else { 200 });
            assert_eq!(app.state().items.len(), count, "{kind:?} {is_before}");
            assert!(app.find((count - 10).to_string()).is_some());
        }
        assert_calm(&mut app);
    }
}

#[test]
fn older_history_is_loaded_at_the_start_without_moving_what_is_read() {
    for kind in [Kind::List, Kind::Scroll] {
        let feed = Feed { items: (900..1000).collect(), sticks: true, ..Feed::default() };
        let mut app = window(feed, move |feed, ui| {
            if feed.scroll.is_at_start() {
                let oldest = feed.items[0];
                feed.items.splice(0..0, oldest - 50..oldest);
            }
            feed.show(ui, kind);
        });
        app.move_pointer(100, 100);
        for oldest in [900, 850] {
            app.scroll_by(0, -100_000);
            assert_eq!((top(&mut app, oldest), app.state().items[0]), (0.0, oldest - 50), "{kind:?}");
        }
        assert_calm(&mut app);
    }
}

#[test]
fn each_conversation_keeps_its_place_in_one_widget() {
    for kind in [Kind::List, Kind::Scroll] {
        let feeds =
            [0..200, 1000..1300].map(|ids| Feed { items: ids.collect(), sticks: true, ..Feed::default() });
        let mut app = window((feeds, 0), move |(feeds, shown), ui| feeds[*shown].show(ui, kind));
        app.move_pointer(100, 100);
        app.scroll_by(0, -1007);
        let place = top(&mut app, 140);
        for end in [1300, 1340] {
            app.state_mut().0[1].items = (1000..end).collect();
            app.state_mut().1 = 1;
            assert_eq!(top(&mut app, end - 1), 280.0, "{kind:?}");
            app.state_mut().1 = 0;
            assert_eq!(top(&mut app, 140), place, "{kind:?}");
        }
        assert_calm(&mut app);
    }
}

#[test]
fn a_request_is_heard_from_a_row_and_through_a_memo() {
    let mut app = window(ScrollState::new(), |scroll, ui| {
        memo(()).show(ui, |ui| {
            list(9000).scroll_state(scroll).grow(1).show(ui, |ui, index| {
                if label(index).height(20).clickable().show(ui).clicked() {
                    scroll.scroll_to_key(index * 100, ScrollAlign::Start);
                }
            })
        });
    });
    app.get("7").click();
    assert_eq!(top(&mut app, 700), 0.0);
    app.state_mut().scroll_to_end();
    assert_eq!(top(&mut app, 8999), 280.0);
    assert_calm(&mut app);
}

#[test]
fn going_to_a_tall_last_child_of_a_scroller_that_sticks_reaches_the_end_and_follows() {
    let mut app = window((ScrollState::<u32>::new(), 900), |(state, height), ui| {
        scroll().scroll_state(state).stick_to_end().grow(1).show(ui, |ui| {
            label("First").height(900).shrink(0).show(ui);
            label("Last").key(7u32).height(*height).shrink(0).show(ui);
        });
    });
    let routes: [fn(&mut ScrollState<u32>); 2] = [
        |state| state.scroll_to_key(7, ScrollAlign::Nearest),
        |state| state.scroll_to_index(1, ScrollAlign::Nearest),
    ];
    for route in routes {
        change(&mut app, |(state, _)| state.scroll_to_start());
        change(&mut app, |(state, _)| route(state));
        change(&mut app, |(_, height)| *height += 100);
        assert_eq!(app.get("Last").rect().max.y, 300.0);
    }
}

#[test]
fn a_view_that_asks_in_every_run_settles() {
    for kind in KINDS {
        let mut app = window(Feed::of(100), move |feed, ui| {
            feed.show(ui, kind);
            feed.scroll.scroll_to_end();
        });
        assert_eq!(top(&mut app, 99), 280.0);
        assert!(app.is_asleep());
        assert_calm(&mut app);
    }
}

#[test]
fn a_scroller_finds_a_key_at_any_depth_clear_of_a_sticky_header() {
    let mut app = window(ScrollState::new(), |state, ui| {
        scroll().scroll_state(state).grow(1).show(ui, |ui| {
            label("Header").height(30).sticky().top(0).show(ui);
            column().show(ui, |ui| (0..90).for_each(|n| _ = ui.keyed(n, |ui| label(n).height(20).show(ui))))
        });
    });
    app.state_mut().scroll_to_key(40, ScrollAlign::Start);
    assert_eq!(top(&mut app, 40), 30.0);
}

#[test]
fn a_strip_from_the_right_counts_from_its_start() {
    let mut app = window(ScrollState::<usize>::new(), |state, ui| {
        let strip = scroll().horizontal().right_to_left(true).scroll_state(state);
        strip.show(ui, |ui| (0..90).for_each(|n| _ = label(n).width(50).show(ui)));
    });
    app.state_mut().scroll_to_index(20, ScrollAlign::Start);
    assert_eq!(app.get("20").rect().max.x, 400.0);
    assert_eq!((app.state().offset(), app.state().visible_range()), (vec2(1000.0, 0.0), 20..28));
}

#[test]
fn a_place_includes_how_far_a_list_is_scrolled_across_its_rows() {
    let open = |state: ScrollState| {
        window(state, |state, ui| {
            let lines = list(500).scroll_state(state).overflow_scroll().grow(1);
            lines.show(ui, |ui, index| label(index).size(900, 20).show(ui));
        })
    };
    let mut app = open(ScrollState::new());
    app.state_mut().scroll_to_offset(vec2(5000.0, 2000.0));
    assert_eq!(app.get("100").rect().min, vec2(-500.0, 0.0));
    let mut restarted = open(app.state().place().into());
    assert_eq!(restarted.get("100").rect().min, vec2(-500.0, 0.0));
    assert_calm(&mut app);
    assert_calm(&mut restarted);
}

#[test]
fn uneven_rows_are_aligned_exactly_at_a_fractional_scale() {
    let mut app = window(ScrollState::new(), |state, ui| {
        let rows = list(100_000_000).scroll_state(state).gap(3).padding(10).grow(1);
        rows.show(ui, |ui, index| label(index).height(20 + index * 37 % 11 * 40).show(ui));
    })
    .scale(1.25);
    for index in [77_000_003, 900, 905, 5_000_000] {
        for (align, share) in [(ScrollAlign::Start, 0.0), (ScrollAlign::Center, 0.5), (ScrollAlign::End, 1.0)]
        {
            app.state_mut().scroll_to_index(index, align);
            let rect = app.get(index.to_string()).rect();
            assert!(
                (rect.min.y + share * rect.height() - (10.0 + share * 280.0)).abs() < 1.0,
                "{index} {rect:?}"
            );
            assert!(app.state().visible_range().contains(&index));
        }
    }
    assert_calm(&mut app);
}
