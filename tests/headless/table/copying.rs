//! Copying rows and cells to a spreadsheet.

use std::collections::HashSet;

use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::columns::wide;
use crate::support::{assert_calm, window};

fn copy<S>(app: &mut Harness<S>) -> String {
    app.set_clipboard("nothing");
    app.press(Mods::COMMAND + Key::Char('c'));
    app.clipboard().unwrap()
}

#[test]
fn selected_rows_are_copied_in_the_shown_columns_whether_built_or_not() {
    let mut app = wide("ABCDEFGH", usize::MAX);
    app.get("a0").click();
    let wide = app.state_mut();
    wide.columns.set_order(["H"]);
    ["C", "D", "E"].into_iter().for_each(|id| wide.columns.set_hidden(id, true));
    wide.columns.set_pin("A", Some(ColumnPin::End));
    wide.selection.insert(9000..9001);
    assert_eq!(copy(&mut app), "h0\tb0\tf0\tg0\ta0\nh9000\tb9000\tf9000\tg9000\ta9000");
    app.state_mut().selection.clear();
    assert_eq!(copy(&mut app), "nothing");
    assert_calm(&mut app);
}

const FIELDS: [(&str, &str); 23] = [
    ("plain", "plain"),
    ("", ""),
    ("a\tb", "\"a\tb\""),
    ("a\n=b", "\"a\n=b\""),
    ("\"a\" b", "\"\"\"a\"\" b\""),
    ("=1+1", "'=1+1"),
    ("+A1", "'+A1"),
    ("-2+3", "'-2+3"),
    ("@SUM(A1)", "'@SUM(A1)"),
    ("  =1", "'  =1"),
    ("\t=1", "\"'\t=1\""),
    ("\r=1", "\"'\r=1\""),
    ("\u{feff}＝1", "'\u{feff}＝1"),
    ("=\"a\"", "\"'=\"\"a\"\"\""),
    ("-inf", "'-inf"),
    ("-", "-"),
    ("-5", "-5"),
    ("+1.5e-3", "+1.5e-3"),
    ("-1,234.50", "-1,234.50"),
    ("-1,234,567", "-1,234,567"),
    ("-1,2,3", "'-1,2,3"),
    ("-12%", "-12%"),
    ("a=b", "a=b"),
];

#[test]
fn cells_paste_as_themselves_and_never_as_formulas_from_rows_and_from_selected_text() {
    for selects_rows in [true, false] {
        let mut app = window(HashSet::new(), move |chosen, ui| {
            let mut fields = FIELDS;
            let fields = table_of(&mut fields, |field| field.0, ["Text", "Row"]).height(150);
            if selects_rows { fields.selection(chosen) } else { fields.selectable() }.show(
                ui,
                |ui, row, field| {
                    row.text(ui, field.0);
                    row.text(ui, row.index());
                },
            );
        });
        app.get("plain").click();
        app.press(Mods::COMMAND + Key::Char('a'));
        let lines: Vec<_> =
            FIELDS.iter().enumerate().map(|(row, (_, field))| format!("{field}\t{row}")).collect();
        assert_eq!(copy(&mut app), lines.join("\n"), "rows: {selects_rows}");
    }
}

#[test]
fn widgets_are_copied_as_their_values_and_a_password_is_not() {
    let mut app = window((true, "typed".to_owned(), 7, 1), |(on, text, number, kind), ui| {
        menu_bar().show(ui, |ui| menu("Edit").show(ui, edit_menu_items));
        table(1, (0..8).map(Column::new)).show(ui, |ui, row| {
            row.text(ui, "first");
            row.cell(ui, |ui| checkbox(on, "Caption").show(ui));
            row.cell(ui, |ui| text_input(text).name("Text").show(ui));
            row.cell(ui, |ui| password_input(text).name("Secret").show(ui));
            row.cell(ui, |ui| number_input(number).name("Number").show(ui));
            row.cell(ui, |ui| select(kind, [(0, "Nought"), (1, "One")]).name("Kind").show(ui));
            row.bare_cell(ui, |ui| {
                icon(Icon::Star).show(ui);
                label("two").show(ui);
                badge("words").show(ui);
                button("Remove").show(ui);
            });
            row.copied_as(1024).text(ui, "1 KiB");
        });
    });
    app.get("first").click();
    app.get("Edit").click();
    app.get("Copy").click();
    assert_eq!(app.clipboard().as_deref(), Some("first\ttrue\ttyped\t\t7\tOne\ttwo words\t1024"));
    assert_calm(&mut app);
}

#[test]
fn a_cell_cursor_copies_its_cell() {
    let mut app = window((), |(), ui| {
        table(3, ["A", "B"]).cell_cursor().show(ui, |ui, row| {
            row.text(ui, row.index());
            row.text(ui, format_args!("=B{}", row.index()));
        });
    });
    app.get("1").click();
    assert_eq!(copy(&mut app), "1");
    app.press(Key::Right);
    assert_eq!(copy(&mut app), "'=B1");
}

#[test]
fn a_programs_own_key_for_copying_comes_first() {
    let mut app = window((0, true, true), |(copies, has_shortcut, is_copyable), ui| {
        *copies += u32::from(*has_shortcut && ui.shortcut(Mods::COMMAND + Key::Char('c')));
        table(1, ["A"]).copyable(*is_copyable).show(ui, |ui, row| row.text(ui, "a"));
    });
    app.get("a").click();
    assert_eq!((copy(&mut app), app.state().0), ("nothing".into(), 1));
    app.state_mut().1 = false;
    assert_eq!(copy(&mut app), "a");
    app.state_mut().2 = false;
    assert_eq!(copy(&mut app), "nothing");
}

#[test]
fn an_empty_last_cell_is_still_pasted() {
    let mut app = window(Selection::default(), |selection, ui| {
        table(2, ["A"]).selection(selection).show(ui, |ui, row| row.text(ui, ["a", ""][row.index()]));
    });
    app.get("a").click();
    app.press(Mods::SHIFT + Key::Down);
    assert_eq!(copy(&mut app), "a\n\n");
}
