//! What only tables and trees have: a header, columns, a sort and nodes that open.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{assert_calm, assert_final, bounds, top, window};

/// Ten columns of 120 pixels, of which the first is pinned. Rows start at 33.
fn processes(scroll: ScrollState<u32>) -> Harness<'static, (Vec<u32>, ScrollState<u32>, Sort)> {
    let mut app = window((Vec::from_iter(0..500), scroll, Sort::default()), |(pids, scroll, sort), ui| {
        let columns = ('A'..='J').map(Column::new).enumerate();
        let columns =
            columns.map(|(at, column)| if at == 0 { column.pinned(ColumnPin::Start) } else { column });
        table_of(pids, |pid| *pid, columns).scroll_state(scroll).sort(sort).grow(1).show(
            ui,
            |ui, row, pid| {
                ('a'..='j').for_each(|letter| row.text(ui, format_args!("{letter}{pid}")));
            },
        );
    });
    app.move_pointer(200, 100);
    app
}

#[test]
fn rows_under_the_header_are_not_in_view() {
    let mut app = processes(ScrollState::new());
    assert_eq!(app.state().1.visible_range(), 0..9);
    app.scroll_by(0, 64);
    assert_eq!(app.state().1.visible_range(), 2..11);
    for (align, place) in
        [(ScrollAlign::Start, 33.0), (ScrollAlign::Center, 150.0), (ScrollAlign::End, 267.0)]
    {
        app.state_mut().1.scroll_to_key(300, align);
        assert_eq!(top(&mut app, "a300"), place, "{align:?}");
    }
    app.state_mut().1.scroll_to_key(100, ScrollAlign::Nearest);
    assert_eq!((top(&mut app, "a100"), app.state().1.visible_range()), (33.0, 100..109));
    assert_calm(&mut app);
}

#[test]
fn a_place_is_restored_both_ways_beside_pinned_columns() {
    let mut app = processes(ScrollState::new());
    app.scroll_by(700, 0);
    app.scroll_by(0, 3210);
    let mut next = processes(app.state().1.place().into());
    for cell in ["a101", "h101", "i105"] {
        assert_eq!(bounds(&mut next, cell), bounds(&mut app, cell), "{cell}");
    }
    next.state_mut().1.scroll_to_key(400, ScrollAlign::Start);
    assert_eq!(bounds(&mut next, "h400")[..2], [141.0, 33.0]);
    assert_final(&mut next);
    assert_calm(&mut next);
}

#[test]
fn a_click_on_a_title_goes_to_the_start_unless_the_program_follows_a_row() {
    for follows in [false, true] {
        let state = (Vec::from_iter(0..500u32), ScrollState::new(), Sort::default());
        let mut app = window(state, move |(pids, scroll, sort), ui| {
            if sort.take_change() {
                pids.sort_by(|a, b| sort.direct(a.cmp(b)));
                follows.then(|| scroll.scroll_to_key(200, ScrollAlign::Start));
            }
            let rows = table_of(pids, |pid| *pid, [Column::new("A").descending_first()]);
            rows.scroll_state(scroll).sort(sort).grow(1).show(ui, |ui, row, pid| row.text(ui, pid));
        });
        app.state_mut().1.scroll_to_index(100, ScrollAlign::Start);
        app.get("A").click();
        assert_eq!(top(&mut app, if follows { 200 } else { 499 }), 33.0);
        assert_eq!(app.state().1.is_at_start(), !follows);
        assert_calm(&mut app);
    }
}

#[derive(Default)]
struct Numbers {
    tree: TreeState<u32>,
    scroll: ScrollState<u32>,
    is_slow: bool,
}

/// The roots are 1 to 99, and the children of 7 are 700 to 799.
fn numbers(numbers: Numbers, has_columns: bool) -> Harness<'static, Numbers> {
    window(numbers, move |Numbers { tree: state, scroll, is_slow }, ui| {
        let nodes = tree(state, |_, parent| match parent {
            None => Some((1..100).map(|id| TreeNode::branch(id, id)).collect()),
            Some(_) if *is_slow => None,
            Some(root) => Some((0..100).map(|id| root * 100 + id).map(|id| TreeNode::leaf(id, id)).collect()),
        });
        let nodes = nodes.scroll_state(scroll).grow(1);
        _ = if has_columns { nodes.columns(["Name"]).show(ui, |_, _, _| ()) } else { nodes.show(ui) };
    })
}

#[test]
fn a_tree_goes_to_a_node_that_is_revealed_once_it_has_loaded() {
    for (has_columns, is_slow) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut app = numbers(Numbers { is_slow, ..Numbers::default() }, has_columns);
        assert_eq!(app.state().scroll.visible_range(), 0..if has_columns { 9 } else { 11 });
        let state = app.state_mut();
        state.tree.reveal([70, 7050]);
        state.scroll.scroll_to_key(7050, ScrollAlign::Center);
        app.advance(ms(100));
        app.state_mut().is_slow = false;
        let middle = app.get("7050").rect().center().y;
        assert_eq!(middle, if has_columns { 166.0 } else { 150.0 }, "slow: {is_slow}");
        assert!(app.state().scroll.visible_range().contains(&120));
        assert_calm(&mut app);
    }
}

#[test]
fn a_trees_place_is_restored_among_children_that_load_later_and_outlives_folding_above_it() {
    for has_columns in [false, true] {
        let opened = |scroll, is_slow| {
            let mut tree = TreeState::default();
            [3, 40].into_iter().for_each(|id| tree.set_open(id, true));
            numbers(Numbers { tree, scroll, is_slow }, has_columns)
        };
        let mut app = opened(ScrollState::new(), false);
        app.state_mut().scroll.scroll_to_key(4020, ScrollAlign::Start);
        app.move_pointer(200, 100);
        app.scroll_by(0, 9);
        let place = top(&mut app, 4022);

        let mut next = opened(app.state().scroll.place().into(), true);
        next.advance(ms(100));
        next.state_mut().is_slow = false;
        assert_eq!(top(&mut next, 4022), place);
        next.state_mut().tree.set_open(3, false);
        assert_eq!(top(&mut next, 4022), place);
        assert_calm(&mut next);
    }
}
