//! Heights, lines, stripes and styles of rows and cells.

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};

use crate::support::{assert_calm, assert_near, bounds, pixel, top, window};

#[test]
fn rows_have_the_given_height_and_a_bare_cell_is_filled() {
    let mut app = window(20.0, |height, ui| {
        table(1000, ["A", "B"]).row_height(*height).grid_lines(GridLines::None).grow(1).show(
            ui,
            |ui, row| {
                let index = row.index();
                row.cell(ui, |ui| button(index).show(ui));
                row.bare_cell(ui, |ui| column().name(format_args!("fill {index}")).show(ui, |_| ()));
            },
        );
    });
    assert_eq!(bounds(&mut app, "fill 2"), [121.0, 61.0, 120.0, 20.0]);
    assert_calm(&mut app);
    *app.state_mut() = f32::NAN;
    assert!(top(&mut app, "fill 1") - top(&mut app, "fill 0") >= 32.0 && app.warnings().len() == 1);
}

#[test]
fn the_compact_theme_makes_rows_lower() {
    let pitches = |theme: Theme| {
        let app = Harness::new((None, TreeState::default()), |(chosen, nodes), ui| {
            table(2, ["A"]).show(ui, |ui, row| row.text(ui, format_args!("table {}", row.index())));
            list(2).selection(chosen).show(ui, |ui, index| label(format_args!("list {index}")).show(ui));
            let leaves = [0, 1].map(|id| TreeNode::leaf(id, format_args!("tree {id}")));
            tree(nodes, |_, _| Some(leaves.to_vec())).show(ui);
        });
        let mut app = app.theme(theme);
        ["table", "list", "tree"]
            .map(|kind| top(&mut app, format!("{kind} 1")) - top(&mut app, format!("{kind} 0")))
    };
    let size = Theme::light().compact().size;
    assert_eq!(pitches(Theme::light()), [32.0, 28.0, 28.0]);
    assert_eq!(pitches(Theme::light().compact()), [size.control, size.item, size.item]);
}

#[test]
fn lines_are_drawn_where_they_are_asked_for() {
    let cases = [
        (GridLines::None, [false, false]),
        (GridLines::Rows, [true, false]),
        (GridLines::Columns, [false, true]),
        (GridLines::Both, [true, true]),
    ];
    for (lines, expected) in cases {
        let mut app =
            window((), move |(), ui| _ = table(3, ["A", "B"]).grid_lines(lines).show(ui, |_, _| ()));
        assert_eq!(
            [(60, 64), (120, 48)].map(|(x, y)| pixel(&mut app, x, y) != Color::WHITE),
            expected,
            "{lines:?}"
        );
    }
}

#[test]
fn stripes_styles_and_the_selection_are_layered_alike_in_pinned_cells_and_others() {
    let (red, blue) = (Color::RED.with_alpha(0.2), Color::hex(0x0000ff).with_alpha(0.2));
    let mut app = window(Some(3), move |chosen, ui| {
        let columns = [Column::new("A").pinned(ColumnPin::Start), Column::new("B").width(900)];
        let rows = table(6, columns).striped().selection(chosen);
        rows.row_style(|row, index| row.when(matches!(index, 2 | 3), |row| row.background(red))).show(
            ui,
            |ui, row| {
                let is_marked = row.index() == 4;
                (0..2).for_each(|_| {
                    row.styled(|cell| cell.when(is_marked, |cell| cell.background(blue))).text(ui, "")
                });
            },
        );
    });
    let colors = [0, 1, 2, 3, 4].map(|row| [60, 300].map(|x| pixel(&mut app, x, 48 + 32 * row)));
    colors.iter().for_each(|[pinned, other]| assert_near(*pinned, *other));
    assert_near(colors[2][0], red.over(Color::WHITE));
    assert_near(colors[3][0], Theme::light().chosen.over(red.over(colors[1][0])));
    assert_near(colors[4][0], blue.over(Color::WHITE));
    assert!(colors[0][0] == Color::WHITE && colors[1][0] != Color::WHITE);
}

#[test]
fn looks() {
    let mut app = Harness::new(Selection::from(2..4), |selection, ui| {
        let (theme, number) = (ui.theme(), |title| Column::new(title).width(80).align(TextAlign::End));
        let columns = ["Id", "Open", "High", "Low", "Close", "Volume"].map(number).into_iter().enumerate();
        let columns =
            columns.map(|(at, column)| if at == 0 { column.pinned(ColumnPin::Start) } else { column });
        let rows = table(100, columns.chain([Column::new("Load").width(70).pinned(ColumnPin::End)]));
        let rows = rows.row_height(22).striped().grid_lines(GridLines::Columns).selection(selection);
        rows.row_style(|row, index| row.when(index == 6, |row| row.color(theme.danger)))
            .margin(12)
            .grow(1)
            .show(ui, |ui, row| {
                let index = row.index();
                (1..7).for_each(|column| row.text(ui, index * 37 * column % 1000));
                let bar = column().width(percent(index * 37 % 100)).background(theme.soft(theme.accent));
                row.bare_cell(ui, |ui| bar.show(ui, |_| ()));
            });
    })
    .size(400, 240);
    app.click_at(200, 90);
    app.press(Mods::SHIFT + Key::Down);
    app.move_pointer(200, 155);
    app.scroll_by(50, 0);
    app.snapshot(Snapshot::matrix("widgets/table_dense"));
}
