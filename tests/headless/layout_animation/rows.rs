//! Virtual lists, tables and trees, whose rows come and go for other reasons than their items do.

use super::*;
use crate::support::assert_final;

const ROW: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    List,
    Choice,
    Sideways,
    Grid,
    Table,
    Tree,
}

const KINDS: [Kind; 6] = [Kind::List, Kind::Choice, Kind::Sideways, Kind::Grid, Kind::Table, Kind::Tree];
/// Those whose rows are in one column.
const COLUMNS: [Kind; 4] = [Kind::List, Kind::Choice, Kind::Table, Kind::Tree];

#[derive(Default)]
struct Data {
    ids: Vec<i32>,
    jump: Option<usize>,
    sticks: bool,
    chosen: Option<i32>,
    tree: TreeState<i32>,
}

/// A red box that is blue while it enters and green as it exits.
fn chip(id: i32) -> Element {
    let chip = block(&format!("chip {id}"), 30, 30, Color::RED).role(Role::Button).clickable();
    let chip = chip.transition(ms(100));
    chip.enter(|s| s.background(Color::BLUE)).exit(|s| s.background(Color::GREEN))
}

fn show(kind: Kind, data: &mut Data, ui: &mut Ui) {
    let Data { ids, jump, sticks, chosen, tree: state } = data;
    let style = |row: Element, _: &i32| sliding(row).when(COLUMNS.contains(&kind), |row| row.height(ROW));
    match kind {
        Kind::Table => {
            let rows = table_of(ids, |id| *id, ["Chip"]).row_height(ROW).row_style(style).grow(1);
            rows.scroll_to(jump.take()).show(ui, |ui, row, id| row.bare_cell(ui, |ui| chip(*id).empty(ui)))
        }
        Kind::Tree => {
            jump.take().inspect(|&index| state.reveal([ids[index]]));
            let nodes = tree(state, |_, _| Some(ids.iter().map(|&id| TreeNode::leaf(id, "")).collect()));
            nodes.row_style(style).grow(1).show_rows(ui, |ui, id| chip(*id).empty(ui))
        }
        _ => list_of(ids, |id| *id)
            .row_style(style)
            .when(kind == Kind::Choice, |list| list.selection(chosen))
            .when(kind == Kind::Sideways, |list| list.horizontal())
            .when(kind == Kind::Grid, |list| list.grid(90))
            .when(*sticks, |list| list.stick_to_end())
            .scroll_to(jump.take())
            .empty("Nothing")
            .grow(1)
            .show(ui, |ui, id| chip(*id).empty(ui)),
    };
}

fn open(kind: Kind, count: i32) -> Harness<'static, Data> {
    open_with(kind, Data { ids: (0..count).collect(), ..Data::default() })
}

fn open_with(kind: Kind, data: Data) -> Harness<'static, Data> {
    let mut app = window(data, move |data, ui| show(kind, data, ui));
    app.image();
    app.advance(ms(300));
    app.move_pointer(380, 150);
    app.advance(ms(300));
    app
}

fn edit(app: &mut Harness<Data>, change: impl FnOnce(&mut Vec<i32>)) {
    let data = app.state_mut();
    change(&mut data.ids);
    data.tree.reload();
    app.state();
}

fn scroll(app: &mut Harness<Data>, kind: Kind, distance: i32) {
    if kind == Kind::Sideways { app.scroll_by(distance, 0) } else { app.scroll_by(0, distance) }
}

fn chip_at(app: &mut Harness<Data>, id: i32) -> Vec2 {
    app.get(format!("chip {id}")).rect().min
}

/// How many whole chips' worth of pixels have a colour.
fn chips_in(app: &mut Harness<Data>, color: Color) -> usize {
    let pixels = app.image().pixels().filter(|it| it.0 == [color.r, color.g, color.b, 255]).count();
    pixels.div_ceil(900)
}

/// No chip in view has just started to enter, and nothing is about to change.
#[track_caller]
fn assert_still(app: &mut Harness<Data>, kind: Kind) {
    assert!(chips_in(app, Color::RED) > 0, "{kind:?}");
    let before = app.image();
    app.advance(ms(50));
    assert!(app.image() == before, "{kind:?} animates");
    assert_calm(app);
}

#[test]
fn old_rows_that_are_scrolled_into_view_do_not_play_enter() {
    let mut app = Harness::new(Vec::from_iter(0..1000), |items, ui| {
        list_of(items, |item| *item).grow(1).show(ui, |ui, item| {
            let row = label(*item).height(30).background(Color::hex(0xff0000));
            row.enter(|s| s.opacity(0)).transition(ms(200)).show(ui)
        });
    })
    .size(200, 300);
    app.advance(ms(300));
    app.move_pointer(50, 50);
    assert_eq!(app.image().get_pixel(100, 100).0, [255, 0, 0, 255], "the first rows never came");

    app.scroll_by(0, 900);
    assert_eq!(app.image().get_pixel(100, 100).0, [255, 0, 0, 255], "an old row is fading in");
}

#[test]
fn scrolling_jumping_and_resizing_animate_nothing() {
    for kind in KINDS {
        let mut app = open(kind, 5000);
        app.move_pointer(-1, -1);
        for index in [4000, 3985, 4999, 0, 30] {
            app.state_mut().jump = Some(index);
            assert_still(&mut app, kind);
        }
        app.resize(900, 900);
        assert_still(&mut app, kind);

        let mut app = open(kind, 5000);
        for distance in [120, 300, 900, -450, 20_000, -100] {
            scroll(&mut app, kind, distance);
            assert_eq!(chips_in(&mut app, Color::BLUE), 0, "{kind:?}");
            assert!(!reasons(&app).contains(&LayerReason::Animation), "{kind:?} {distance}");
            app.advance(ms(90));
            assert_calm(&mut app);
        }
    }
}

#[test]
fn what_an_old_row_declares_once_it_knows_its_size_does_not_enter() {
    let mut app = window(Data::default(), |_, ui| {
        list(1000).grow(1).show(ui, |ui, index| {
            row().height(ROW).show(ui, |ui| _ = (ui.size().x > 100.0).then(|| chip(index as i32).empty(ui)))
        });
    });
    assert_eq!(chips_in(&mut app, Color::BLUE), 10);
    app.advance(ms(300));
    app.move_pointer(200, 150);
    app.scroll_by(0, 900);
    assert_eq!([Color::RED, Color::BLUE].map(|color| chips_in(&mut app, color)), [10, 0]);
}

#[test]
fn the_first_rows_and_inserted_ones_enter() {
    for kind in KINDS {
        let mut app =
            window(Data { ids: vec![0, 1], ..Data::default() }, move |data, ui| show(kind, data, ui));
        assert_eq!(chips_in(&mut app, Color::BLUE), 2, "{kind:?}");
        for count in [0, 3, 1000, 200_000] {
            let mut app = open(kind, count);
            edit(&mut app, |ids| ids.insert(ids.len().min(1), -1));
            app.advance(ms(50));
            let corner = chip_at(&mut app, -1) + 2.0;
            let color = pixel(&mut app, corner.x as u32, corner.y as u32);
            // Its neighbour may still be over it.
            app.advance(ms(49));
            let later = pixel(&mut app, corner.x as u32, corner.y as u32);
            assert!(color.b > 0 && color.g < 50 && later.b < color.b, "{kind:?} {count} {color:?}");
        }
    }
}

#[test]
fn a_sort_or_a_move_from_afar_brings_no_new_items() {
    let edits: [fn(&mut Vec<i32>); 4] = [
        |ids| ids.reverse(),
        |ids| ids.sort_by_key(|&id| i64::from(id) * 7919 % 10_007),
        |ids| ids[1..9000].rotate_right(1),
        |ids| _ = ids.drain(1..500),
    ];
    for (kind, count) in KINDS.map(|kind| (kind, 10_000)).into_iter().chain([(Kind::List, 300_000)]) {
        let mut app = open(kind, count);
        for (step, change) in edits.into_iter().enumerate() {
            edit(&mut app, change);
            for _ in 0..2 {
                assert_eq!(chips_in(&mut app, Color::BLUE), 0, "{kind:?} {step}");
                app.advance(ms(100));
            }
            app.advance(ms(300));
            assert_calm(&mut app);
        }
    }
}

#[test]
fn an_item_that_came_out_of_view_is_old_when_it_shows() {
    for kind in KINDS {
        let mut app = open(kind, 500);
        edit(&mut app, |ids| ids.push(-1));
        edit(&mut app, |ids| ids[499] = -2);
        edit(&mut app, |ids| ids.reverse());
        assert_eq!(chips_in(&mut app, Color::BLUE), 0, "{kind:?}");

        // One that is jumped to as it comes is new, unlike its neighbours.
        app.advance(ms(300));
        let data = app.state_mut();
        data.ids.push(-3);
        data.jump = Some(501);
        data.tree.reload();
        assert_eq!(chips_in(&mut app, Color::BLUE), 1, "{kind:?}");
    }
}

#[test]
fn without_keys_only_the_rows_past_the_old_count_enter() {
    let mut app = window(Data { ids: vec![0; 3], ..Data::default() }, |data, ui| {
        list(data.ids.len()).stick_to_end().grow(1).show(ui, |ui, index| chip(index as i32).empty(ui));
    });
    app.image();
    for (count, new) in [(5, 2), (1000, 10), (1003, 3), (500, 0), (501, 1)] {
        app.advance(ms(300));
        edit(&mut app, |ids| ids.resize(count, 0));
        assert_eq!(chips_in(&mut app, Color::BLUE), new, "{count}");
        app.advance(ms(300));
        assert_eq!(chip_at(&mut app, count as i32 - 1).y, (count as f32 * ROW).min(300.0) - ROW);
    }
}

#[test]
fn a_removed_row_plays_exit_and_then_the_rest_close_up_on_the_compositor() {
    for (kind, distance) in COLUMNS.into_iter().flat_map(|kind| [(kind, 0), (kind, 3000)]) {
        let mut app = open(kind, 1000);
        scroll(&mut app, kind, distance);
        // A row that passes under the pointer is painted for its hover.
        app.move_pointer(-1, -1);
        app.advance(ms(2000));
        let id = distance / 30 + 3;
        let [above, gone, below] = [id - 1, id, id + 1].map(|id| chip_at(&mut app, id));
        edit(&mut app, |ids| ids.retain(|&other| other != id));
        app.advance(ms(90));
        assert!(pixel(&mut app, gone.x as u32 + 9, gone.y as u32 + 9).g > 100, "{kind:?}");
        assert_eq!(chip_at(&mut app, id + 1), below, "{kind:?}");
        assert_calm(&mut app);
        app.advance(ms(10));
        for step in 1..=5 {
            app.advance(ms(40));
            let stats = app.stats();
            assert_eq!([stats.view_runs, stats.nodes_laid_out], [0; 2], "{kind:?}");
            assert!(stats.nodes_painted == 0 || step == 5, "{kind:?} {stats:?}");
            assert_eq!(chip_at(&mut app, id + 1).y, below.y - 6.0 * step as f32, "{kind:?}");
            assert_eq!(chip_at(&mut app, id - 1), above);
            assert_calm(&mut app);
        }
    }
}

#[test]
fn cells_close_up_in_a_grid_and_sideways() {
    for kind in [Kind::Grid, Kind::Sideways] {
        let mut app = open(kind, 1000);
        let [to, from] = [3, 4].map(|id| chip_at(&mut app, id));
        edit(&mut app, |ids| _ = ids.remove(1));
        for expected in [from, from.lerp(to, 0.5), to] {
            app.advance(ms(100));
            assert!(chip_at(&mut app, 4).distance(expected) < 0.1, "{kind:?}");
            assert_calm(&mut app);
        }
    }
}

#[test]
fn a_removal_above_the_view_moves_nothing() {
    for kind in COLUMNS {
        let mut app = open(kind, 1000);
        scroll(&mut app, kind, 3000);
        app.advance(ms(2000));
        let before = app.get("chip 103").rect();
        edit(&mut app, |ids| ids.retain(|id| ![5, 97].contains(id)));
        for _ in 0..4 {
            assert_eq!(app.get("chip 103").rect(), before, "{kind:?}");
            app.advance(ms(60));
        }
    }
}

#[test]
fn a_list_that_sticks_slides_up_for_a_new_row_and_down_after_an_exit() {
    let mut app = open_with(Kind::List, Data { ids: (0..1000).collect(), sticks: true, ..Data::default() });
    let course = |app: &mut Harness<Data>| {
        [0, 100, 100, 100].map(|time| {
            app.advance(ms(time));
            assert_calm(app);
            [996, 999].map(|id| chip_at(app, id).y)
        })
    };
    edit(&mut app, |ids| ids.push(1000));
    assert_eq!(course(&mut app), [[180.0, 270.0], [165.0, 255.0], [150.0, 240.0], [150.0, 240.0]]);
    edit(&mut app, |ids| _ = ids.remove(998));
    assert_eq!(course(&mut app), [[150.0, 240.0], [150.0, 240.0], [165.0, 240.0], [180.0, 240.0]]);
    edit(&mut app, |ids| _ = ids.pop());
    assert_eq!(course(&mut app), [[180.0, 240.0], [180.0, 240.0], [195.0, 255.0], [210.0, 270.0]]);
}

#[test]
fn scrolling_or_jumping_during_an_exit_keeps_the_rows_in_place() {
    let mut app = open(Kind::List, 1000);
    edit(&mut app, |ids| _ = ids.remove(2));
    app.scroll_by(0, 450);
    for _ in 0..4 {
        assert_eq!(chip_at(&mut app, 20).y, 150.0);
        app.advance(ms(60));
    }
    edit(&mut app, |ids| _ = ids.remove(20));
    app.state_mut().jump = Some(900);
    app.state();
    app.state_mut().jump = Some(0);
    assert_eq!(chip_at(&mut app, 0).y, 0.0);
    app.advance(ms(90));
    assert_still(&mut app, Kind::List);
}

#[test]
fn the_last_row_exits_before_the_note_shows_and_an_undo_brings_a_row_back() {
    let mut app = open(Kind::List, 1);
    edit(&mut app, Vec::clear);
    app.advance(ms(50));
    assert!(pixel(&mut app, 9, 9).g > 50 && app.find("Nothing").is_none());
    edit(&mut app, |ids| ids.push(0));
    app.advance(ms(200));
    assert_eq!(chips_in(&mut app, Color::RED), 1);
    edit(&mut app, Vec::clear);
    app.advance(ms(100));
    assert!(app.find("Nothing").is_some());
    assert_calm(&mut app);
}

#[test]
fn the_rows_of_an_opened_node_enter_and_push_the_rest_down() {
    let mut app = window(Data::default(), |data, ui| {
        let children = |_: &mut Ui, parent: Option<&i32>| match parent {
            None => Some(vec![TreeNode::branch(0, ""), TreeNode::leaf(1, "")]),
            Some(_) => Some(vec![TreeNode::leaf(2, ""), TreeNode::leaf(3, "")]),
        };
        let nodes = tree(&mut data.tree, children).row_style(|row, _| sliding(row)).grow(1);
        nodes.show_rows(ui, |ui, id| chip(*id).empty(ui));
    });
    app.image();
    app.advance(ms(300));
    let closed = chip_at(&mut app, 1).y;
    app.state_mut().tree.set_open(0, true);
    // The first of the two new rows is under the one that has yet to make way.
    assert_eq!((chip_at(&mut app, 1).y, chips_in(&mut app, Color::BLUE)), (closed, 1));
    app.advance(ms(100));
    assert_eq!(chip_at(&mut app, 1).y, closed + ROW);
}

#[test]
fn cells_that_are_scrolled_into_view_sideways_do_not_enter() {
    let mut app = window(Data::default(), |_, ui| {
        let columns = (0..60).map(|column| Column::new(column).width(100));
        table(3, columns)
            .grow(1)
            .show(ui, |ui, row| (0..60).for_each(|id| row.cell(ui, |ui| chip(id).empty(ui))));
    });
    app.image();
    app.advance(ms(300));
    app.move_pointer(200, 250);
    app.scroll_by(2500, 0);
    assert!(chips_in(&mut app, Color::RED) > 0);
    assert_eq!(chips_in(&mut app, Color::BLUE), 0);
}

#[test]
fn a_card_flies_from_one_list_to_another() {
    let mut app = window([vec![0, 1, 2], vec![3]], |lanes, ui| {
        row().grow(1).show(ui, |ui| {
            for ids in lanes {
                let lane = list_of(ids, |id| *id).width(200);
                lane.show(ui, |ui, id| sliding(chip(*id)).global_key(*id).empty(ui));
            }
        });
    });
    app.image();
    for (from, middle) in [(0, [100.0, 15.0]), (1, [100.0, 45.0])] {
        app.advance(ms(300));
        app.state_mut()[from].retain(|&id| id != 0);
        app.state_mut()[1 - from].push(0);
        app.advance(ms(0));
        app.advance(ms(100));
        assert_eq!(bounds(&mut app, "chip 0")[..2], middle);
        assert_eq!(pixel(&mut app, 110, middle[1] as u32 + 9), Color::RED);
        assert_eq!(top(&mut app, "chip 1"), if from == 0 { 15.0 } else { 0.0 });
        assert_calm(&mut app);
    }
}

#[test]
fn a_list_whose_last_card_goes_to_another_shows_its_note() {
    let mut app = window([vec![0], vec![]], |lanes, ui| {
        for (side, ids) in lanes.iter_mut().enumerate() {
            let lane = list_of(ids, |id| *id).empty(format!("Nothing in {side}")).height(100);
            lane.show(ui, |ui, id| chip(*id).global_key(*id).empty(ui));
        }
    });
    for side in [0, 1] {
        app.image();
        app.state_mut().reverse();
        assert!(app.find(format!("Nothing in {side}")).is_some());
        assert_final(&mut app);
    }
}

#[test]
fn with_reduced_motion_rows_are_in_place_at_once() {
    let data = Data { ids: (0..100).collect(), ..Data::default() };
    let mut app = window(data, |data, ui| show(Kind::List, data, ui)).reduced_motion(true);
    app.image();
    edit(&mut app, |ids| _ = ids.splice(1..3, [-1]));
    assert_eq!([-1, 3].map(|id| chip_at(&mut app, id).y), [30.0, 60.0]);
    assert_still(&mut app, Kind::List);
}

#[test]
fn a_lists_selection_shows_over_the_background_of_its_row_style() {
    let mut app = window(Some(1), |chosen, ui| {
        let rows = list(3).selection(chosen).row_style(|row, _| row.height(40).background(Color::GREEN));
        rows.show(ui, |ui, index| label(index).show(ui));
    });
    let [first, second, third] = [25, 65, 105].map(|y| pixel(&mut app, 200, y));
    assert!(first == Color::GREEN && third == Color::GREEN && second != Color::GREEN);
}

#[test]
fn random_edits_and_scrolling_leave_no_stale_pixel_and_no_gap() {
    for seed in crate::support::seeds("ORACLE_SEEDS", 24) {
        let (rng, kind) = (&mut fastrand::Rng::with_seed(seed), KINDS[seed as usize % KINDS.len()]);
        let data = Data { ids: (0..rng.i32(1..200)).collect(), sticks: rng.bool(), ..Data::default() };
        let mut app = open_with(kind, data);
        for new in 1000..1060 {
            let (count, near) = (app.state().ids.len(), rng.usize(..12));
            let at = if rng.bool() { near.min(count - 1) } else { count.saturating_sub(near + 1) };
            match rng.u8(..10) {
                0 | 1 => edit(&mut app, |ids| ids.insert(at, new)),
                2..=4 if count > 3 => edit(&mut app, |ids| _ = ids.drain(at..count.min(at + 3))),
                5 => edit(&mut app, |ids| ids.swap(at, count / 2)),
                6 => app.state_mut().jump = Some(at),
                7 => scroll(&mut app, kind, rng.i32(-400..400)),
                _ => app.advance(ms(rng.i32(10..120))),
            }
            assert_calm(&mut app);
        }
        (0..2).for_each(|_| app.advance(ms(2000)));
        assert_eq!([Color::GREEN, Color::BLUE].map(|color| chips_in(&mut app, color)), [0; 2], "seed {seed}");
        if COLUMNS.contains(&kind) {
            let ids = app.state().ids.clone();
            let rect = |id: &i32| Some(app.find(format!("chip {id}"))?.rect().min.y);
            let tops: Vec<f32> =
                ids.iter().filter_map(rect).filter(|top| (-60.0..330.0).contains(top)).collect();
            assert!(tops.len() >= ids.len().min(9), "seed {seed}: {tops:?}");
            assert!(tops.windows(2).all(|pair| pair[1] - pair[0] == ROW), "seed {seed}: {tops:?}");
        }
    }
}
