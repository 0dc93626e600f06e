//! What is being read stays in place when something above it changes.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{ShowEmpty, assert_calm, top, window};

/// Posts of 40 pixels under a banner, in sections inside a page that is scrolled by `offset`.
fn feed(offset: i32) -> Harness<'static, (Vec<u32>, i32)> {
    let mut app = window((Vec::from_iter(100..160), 0), |(posts, banner), ui| {
        scroll().grow(1).show(ui, |ui| {
            label("Feed").height(20).sticky().top(0).show(ui);
            column().show(ui, |ui| {
                column().height(*banner).empty(ui);
                column().show(ui, |ui| {
                    posts.iter().for_each(|post| _ = label(post).key(post).height(40).show(ui))
                })
            })
        });
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, offset);
    app
}

#[test]
fn a_scrolled_page_holds_still_when_something_changes_above_the_view() {
    let mut app = feed(1010);
    let before = top(&mut app, 128);
    type Edit = fn(&mut (Vec<u32>, i32));
    let edits: [Edit; 6] = [
        |(posts, _)| _ = posts.splice(0..0, 95..100),
        |(_, banner)| *banner = 333,
        |(posts, _)| posts.retain(|post| !(105..115).contains(post)),
        |(posts, _)| posts.retain(|post| ![124, 125].contains(post)),
        |(posts, _)| posts.rotate_right(1),
        |(_, banner)| *banner = 0,
    ];
    for edit in edits {
        edit(app.state_mut());
        assert_eq!(top(&mut app, 128), before);
        assert_calm(&mut app);
    }
}

#[test]
fn at_the_top_new_content_is_seen() {
    let mut app = feed(0);
    app.state_mut().0.insert(0, 7);
    assert_eq!(top(&mut app, 7), 20.0);
}

#[test]
fn the_view_follows_neither_a_sort_nor_one_item_that_is_sent_away() {
    let mut app = feed(1020);
    app.state_mut().0[..=25].rotate_right(1);
    assert_eq!(top(&mut app, 126), 40.0);
    app.state_mut().0.reverse();
    assert_eq!(top(&mut app, 134), 0.0);
}

#[test]
fn a_sort_leaves_the_offset_alone_even_where_neighbours_stay_together() {
    let sorts: [fn(&mut Vec<u32>); 5] = [
        |posts| posts.sort_by_key(|post| post % 3),
        |posts| posts.sort_by_key(|post| std::cmp::Reverse(post / 20)),
        |posts| posts.rotate_left(10),
        |posts| posts.swap(25, 26),
        |posts| posts.swap(3, 26),
    ];
    for (index, sort) in sorts.into_iter().enumerate() {
        let mut app = feed(1020);
        let before = top(&mut app, 128);
        sort(&mut app.state_mut().0);
        let successor = app.state().0[28];
        assert_eq!(top(&mut app, successor), before, "sort {index}");
    }
}

#[test]
fn a_glide_goes_its_whole_way_while_content_arrives() {
    let mut app = feed(1020);
    app.turn_wheel(0, 120);
    app.advance(ms(40));
    app.state_mut().1 = 500;
    app.advance(ms(500));
    assert_eq!(top(&mut app, 128), 0.0);
}

#[test]
fn a_narrower_window_keeps_the_paragraph_in_view() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).padding(12).show(ui, |ui| {
            (0..50).for_each(|index| _ = label("Some words that wrap. ".repeat(5)).name(index).show(ui));
        });
    });
    app.move_pointer(100, 100);
    let distance = top(&mut app, 30) - 3.0;
    app.scroll_by(0, distance);
    app.resize(220, 300);
    assert_eq!(top(&mut app, 30), 3.0);
    assert_calm(&mut app);
}

#[test]
fn a_section_that_opens_above_the_view_moves_nothing() {
    let mut app = window(true, |is_open, ui| {
        scroll().grow(1).show(ui, |ui| {
            label("Notice").height(900).hidden(!*is_open).show(ui);
            (0..50).for_each(|index| _ = label(index).height(40).show(ui));
        });
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 1100);
    for is_open in [false, true] {
        *app.state_mut() = is_open;
        assert_eq!(top(&mut app, 5), 0.0);
    }
}

/// Each row has a picture above twenty lines, and that of row 3 has the height of the state.
fn thread(sticks: bool) -> Harness<'static, (i32, usize)> {
    let mut app = window((50, if sticks { 4 } else { 100 }), move |&mut (picture, count), ui| {
        list(count).when(sticks, |list| list.stick_to_end()).grow(1).show(ui, |ui, index| {
            column().height(if index == 3 { picture } else { 50 }).empty(ui);
            (0..20).for_each(|line| _ = label(format_args!("{index}.{line}")).height(20).show(ui));
        });
    });
    app.move_pointer(100, 100);
    app
}

#[test]
fn a_list_holds_still_when_something_grows_inside_the_row_being_read() {
    for offset in [1500, 1795] {
        let mut app = thread(false);
        (0..5).for_each(|_| app.scroll_by(0, offset / 5));
        let line = if offset == 1500 { "3.10" } else { "4.1" };
        let before = top(&mut app, line);
        for picture in [400, 10, 2000] {
            app.state_mut().0 = picture;
            assert_eq!(top(&mut app, line), before, "{picture}");
            assert_calm(&mut app);
        }
    }
}

#[test]
fn a_chat_still_follows_its_end_after_that() {
    let mut app = thread(true);
    for picture in [400, 10] {
        app.state_mut().0 = picture;
        assert_eq!(top(&mut app, "3.19"), 280.0);
    }
    app.state_mut().1 = 5;
    assert_eq!(top(&mut app, "4.19"), 280.0);
}

#[test]
fn a_rule_beside_the_text_is_not_what_is_being_read_and_a_long_paragraph_is() {
    let mut app = window((0, 30), |&mut (picture, lines), ui| {
        scroll().grow(1).show(ui, |ui| {
            row().show(ui, |ui| {
                column().width(3).background(Color::GRAY).empty(ui);
                column().show(ui, |ui| {
                    column().height(picture).empty(ui);
                    (0..40).for_each(|line| _ = label(line).height(20).show(ui));
                })
            });
            label("Reply\n".repeat(lines)).name("Reply").show(ui);
            label("Footer").height(200).show(ui)
        });
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 400);
    app.state_mut().0 = 100;
    assert_eq!(top(&mut app, 20), 0.0);
    app.scroll_by(0, 800);
    app.state_mut().1 = 40;
    assert_eq!(top(&mut app, "Reply"), -400.0, "it grows at its end, as a streamed text does");
}

#[test]
fn a_named_box_is_kept_in_place_before_it_has_anything_to_show() {
    let mut app = window(0..60, |slots, ui| {
        scroll().grow(1).show(ui, |ui| {
            slots.clone().for_each(|slot| _ = column().name(slot).key(slot).height(40).empty(ui));
        });
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 1000);
    app.state_mut().start = -7;
    assert_eq!(top(&mut app, 28), 120.0);
}
