//! The virtual table, and the selection that it shares with lists.

mod columns;
mod copying;
mod dense;
mod saving;

use std::collections::{BTreeSet, HashSet};

use tilepane::accesskit::{Action, SortDirection};
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot, role};

use crate::screen_reader::ScreenReader;
use crate::support::{assert_calm, assert_fresh, bounds, pixel, window};

#[derive(Default)]
struct Grid {
    selection: Selection,
    changes: usize,
    activated: Vec<usize>,
    menus: Vec<usize>,
}

/// Twenty columns of cells that are called `row:column`.
fn grid_of(rows: usize) -> Harness<'static, Grid> {
    let mut app = window(Grid::default(), move |grid, ui| {
        let columns = (0..20).map(|column| Column::new(format_args!("C{column}")).width(100));
        let cells = table(rows, columns).selection(&mut grid.selection).name("Grid").grow(1);
        let response = cells.show(ui, |ui, row| {
            let index = row.index();
            (0..20).for_each(|column| row.text(ui, format_args!("{index}:{column}")));
            grid.activated.extend(row.activated().then_some(index));
            grid.menus.extend(row.response().right_clicked().then_some(index));
        });
        grid.changes += usize::from(response.changed());
    });
    app.move_pointer(100, 100);
    app
}

fn selected(app: &Harness<Grid>) -> Vec<usize> {
    app.state().selection.iter().collect()
}

fn has_focus<S>(app: &mut Harness<S>, cell: &str) -> bool {
    let y = app.get(cell).rect().min.y;
    let rows =
        (0..).map_while(|nth| app.find(role(Role::Row).nth(nth)).map(|row| (row.is_focused(), row.rect())));
    rows.into_iter().any(|(is_focused, rect)| is_focused && rect.min.y == y)
}

#[test]
fn scrolling_a_million_rows_is_the_same_work_as_a_thousand() {
    let work = |rows| {
        let mut app = grid_of(rows);
        let steps = (0..60).map(|step| {
            app.scroll_by(0, 45);
            let stats = app.stats();
            assert!(app.find(role(Role::Cell).nth(24 * 5)).is_none(), "too many cells at step {step}");
            stats
        });
        steps.collect::<Vec<_>>()
    };
    for (step, (mut few, many)) in work(1000).into_iter().zip(work(1_000_000)).enumerate() {
        // The thumb moves further among fewer rows, so the pixels differ a little.
        for (few, many) in [
            (&mut few.pixels_rastered, many.pixels_rastered),
            (&mut few.damaged_pixels, many.damaged_pixels),
            (&mut few.pixels_moved, many.pixels_moved),
        ] {
            assert!(few.abs_diff(many) <= many / 10, "step {step}: {few} and {many} pixels");
            *few = many;
        }
        assert_eq!(few, many, "step {step}");
    }
}

#[test]
fn the_header_sticks_and_scrolls_sideways_with_the_cells() {
    for right_to_left in [false, true] {
        let mut app = window((), move |(), ui| {
            let columns = (0..20).map(|column| Column::new(format_args!("C{column}")).width(100));
            table(1000, columns).right_to_left(right_to_left).grow(1).show(ui, |ui, row| {
                let index = row.index();
                (0..20).for_each(|column| row.text(ui, format_args!("{index}:{column}")));
            });
        });
        app.move_pointer(100, 100);
        assert!(app.find("0:15").is_none());
        app.scroll_by(if right_to_left { -1400 } else { 1400 }, 320);
        let x = if right_to_left { 199.0 } else { 101.0 };
        assert_eq!(bounds(&mut app, "C15"), [x, 1.0, 100.0, 31.0]);
        assert_eq!(bounds(&mut app, "10:15"), [x, 33.0, 100.0, 31.0]);
        assert!(app.find("10:0").is_none());
        app.get("12:15").click();
        app.press(Key::End);
        assert_eq!(bounds(&mut app, "999:15")[..2], [x, 267.0]);
        assert_calm(&mut app);
    }
}

#[test]
fn the_pointer_selects_one_a_range_and_several() {
    let mut app = grid_of(100);
    app.get("1:0").click();
    app.hold(Mods::SHIFT, |app| app.get("4:1").click());
    assert_eq!(selected(&app), [1, 2, 3, 4]);
    app.hold(Mods::SHIFT, |app| app.get("0:1").click());
    assert_eq!(selected(&app), [0, 1]);
    app.hold(Mods::COMMAND, |app| ["0:0", "4:0"].map(|cell| app.get(cell).click()));
    app.hold(Mods::COMMAND + Mods::SHIFT, |app| app.get("6:0").click());
    assert_eq!(selected(&app), [1, 4, 5, 6]);

    app.get("5:0").right_click();
    assert_eq!(selected(&app), [1, 4, 5, 6]);
    app.get("2:0").right_click();
    app.get("2:0").click();
    assert_eq!((selected(&app), app.state().changes, &app.state().menus), (vec![2], 7, &vec![5, 2]));
    app.get("3:0").double_click();
    assert_eq!((selected(&app), &app.state().activated), (vec![3], &vec![3]));
    assert_calm(&mut app);
}

#[test]
fn the_keyboard_selects_and_keeps_the_current_row_under_the_header() {
    let mut app = grid_of(1_000_000);
    app.type_text("\t\t ");
    app.press(Key::Down);
    (0..2).for_each(|_| app.press(Mods::SHIFT + Key::Down));
    (0..2).for_each(|_| app.press(Mods::COMMAND + Key::Down));
    app.type_text(" \n");
    assert_eq!((selected(&app), &app.state().activated), (vec![1, 2, 3, 5], &vec![5]));

    app.press(Mods::SHIFT + Key::End);
    assert_eq!(app.state().selection, Selection::from(5..1_000_000));
    app.press(Mods::COMMAND + Key::Char('a'));
    assert_eq!(app.state().selection, Selection::from(0..1_000_000));
    for row in [999_992, 999_985, 999_978] {
        app.press(Key::PageUp);
        let cell = format!("{row}:0");
        assert!(selected(&app) == [row] && has_focus(&mut app, &cell));
        assert!((33.0..=267.0).contains(&app.get(&cell).rect().min.y));
    }
    app.scroll_by(0, -500_000);
    app.press(Key::Down);
    assert!((33.0..=267.0).contains(&app.get("999979:0").rect().min.y));
    app.press(Key::Home);
    assert_eq!(app.get("0:0").rect().min.y, 33.0);
    assert_calm(&mut app);
}

#[test]
fn a_selection_agrees_with_a_set() {
    let (mut rng, mut selection, mut set) =
        (fastrand::Rng::with_seed(1), Selection::default(), BTreeSet::new());
    for _ in 0..2000 {
        let start = rng.usize(..60);
        let rows = start..(start + rng.usize(..12)).saturating_sub(2);
        if rng.bool() {
            selection.insert(rows.clone());
            set.extend(rows);
        } else {
            selection.remove(rows.clone());
            set.retain(|row| !rows.contains(row));
        }
        assert!(selection.iter().eq(set.iter().copied()) && selection.len() == set.len());
        assert!((0..80).all(|row| selection.contains(row) == set.contains(&row)));
        assert!(selection.ranges().windows(2).all(|pair| pair[0].end < pair[1].start));
    }
}

struct Files {
    files: Vec<(&'static str, u32, bool)>,
    sort: Sort,
    sorts: usize,
    chosen: HashSet<&'static str>,
}

impl Files {
    fn new() -> Self {
        let files = vec![
            ("notes.txt", 12, false),
            ("a report with a name that is far too long.pdf", 3400, true),
            ("photo.jpg", 910, false),
            ("budget.ods", 58, false),
        ];
        Self { files, sort: Sort::ascending(0), sorts: 0, chosen: HashSet::new() }
    }

    fn view(&mut self, ui: &mut Ui) {
        if self.sort.take_change() {
            self.sorts += 1;
            let by_name = self.sort.column() == Some(0);
            self.files.sort_by(|a, b| self.sort.direct(if by_name { a.0.cmp(b.0) } else { a.1.cmp(&b.1) }));
        }
        let columns = [
            Column::new("Name").grow(1),
            Column::new("Size").width(80).align(TextAlign::End).descending_first(),
            Column::new("Shared").width(90).align(TextAlign::Center).sortable(false),
        ];
        let files = table_of(&mut self.files, |file| file.0, columns).sort(&mut self.sort);
        files.selection(&mut self.chosen).name("Files").empty("No files").grow(1).show(
            ui,
            |ui, row, file| {
                row.text(ui, file.0);
                row.text(ui, file.1);
                row.cell(ui, |ui| checkbox(&mut file.2, "").name("Share").show(ui));
            },
        );
    }
}

fn files() -> Harness<'static, Files> {
    window(Files::new(), Files::view)
}

#[test]
fn a_title_sorts_and_a_selection_by_key_follows() {
    let mut app = files();
    app.get("notes.txt").click();
    app.get("Size").click();
    assert_eq!((app.state().sort, app.get("12").rect().min.y), (Sort::descending(1), 129.0));
    app.press(Key::Enter);
    assert_eq!((app.state().sort, app.get("12").rect().min.y), (Sort::ascending(1), 33.0));
    app.get("Shared").click();
    app.press(Key::Home);
    app.type_text(" \t");
    assert_eq!((app.state().sort, app.state().sorts), (Sort::ascending(0), 4));
    assert!(has_focus(&mut app, "notes.txt"));
    assert_eq!(app.state().chosen, HashSet::from(["notes.txt"]));
    assert_calm(&mut app);
}

#[test]
fn sorting_goes_to_the_first_row() {
    let mut app = files();
    app.state_mut().files = (0..500).map(|size| (&*format!("f{size}").leak(), size, false)).collect();
    // The thumb begins under the header.
    let thumb = pixel(&mut app, 393, 50);
    app.move_pointer(393, 50);
    app.pointer_down();
    app.move_pointer(393, 200);
    app.pointer_up();
    assert!(app.find("f0").is_none() && pixel(&mut app, 393, 50) != thumb);
    app.get("Size").click();
    assert_eq!((app.get("f499").rect().min.y, pixel(&mut app, 393, 50)), (33.0, thumb));
    assert_calm(&mut app);
}

#[test]
fn columns_are_resized_by_pointer_keyboard_and_screen_reader() {
    let mut app = files();
    let widths = |app: &mut Harness<_>| ["budget.ods", "58"].map(|cell| bounds(app, cell)[2]);
    assert_eq!(widths(&mut app), [228.0, 80.0]);
    app.get("Width of Size").drag_by(-20, 0);
    assert_eq!(widths(&mut app), [228.0, 60.0]);
    app.press(Mods::SHIFT + Key::Right);
    assert_eq!(widths(&mut app), [228.0, 76.0]);
    app.get("Width of Name").drag_by(-220, 0);
    ScreenReader::connect(&mut app).ask(&mut app, "Width of Size", Action::Decrement, None);
    assert_eq!(widths(&mut app), [32.0, 60.0]);
    app.get("Width of Name").double_click();
    assert_eq!((widths(&mut app), app.state().sorts), ([248.0, 60.0], 1));
    assert_calm(&mut app);
}

#[test]
fn tab_visits_only_the_widgets_of_the_current_row() {
    let mut app = files();
    app.get("notes.txt").click();
    app.type_text("\t ");
    assert_eq!(app.get(named("Share").within("notes.txt")).value(), "true");
    app.press(Key::Tab);
    assert!(app.get("Name").is_focused());
    app.get(named("Share").within("budget.ods")).click();
    app.press(Key::Up);
    assert_eq!(app.state().chosen, HashSet::from([app.state().files[0].0]));
    app.assert_all_named();
}

#[test]
fn a_screen_reader_is_told_indices_counts_and_the_order() {
    let mut app = grid_of(1_000_000);
    app.get("0:0").click();
    app.press(Key::End);
    let reader = ScreenReader::connect(&mut app);
    let (grid, cell) = (reader.get("Grid"), reader.get("999999:2"));
    assert_eq!((grid.data().row_count(), grid.data().column_count()), (Some(1_000_001), Some(20)));
    assert_eq!((cell.data().row_index(), cell.data().column_index()), (Some(1_000_000), Some(2)));
    assert!(grid.data().is_multiselectable());

    let mut app = files();
    let mut reader = ScreenReader::connect(&mut app);
    reader.ask(&mut app, "Size", Action::Click, None);
    let orders = ["Name", "Size"].map(|title| reader.get(title).sort_direction());
    assert_eq!(orders, [None, Some(SortDirection::Descending)]);
}

#[test]
fn odd_columns_and_cells_do_no_harm() {
    for count in [0, 1, 3] {
        let mut app = window(Selection::from(5..usize::MAX), move |selection, ui| {
            let columns = [f32::NAN, -4.0, f32::INFINITY].map(|width| Column::new("").width(width));
            let odd = table(usize::MAX, columns.into_iter().take(count)).selection(selection).grow(1);
            odd.show(ui, |ui, row| (0..2).for_each(|_| row.text(ui, "")));
        });
        app.press(Key::Tab);
        [Key::End, Key::Down, Key::PageDown, Key::Up].into_iter().for_each(|key| app.press(key));
        assert_eq!(app.state().iter().collect::<Vec<_>>(), [usize::MAX - 2]);
        assert_fresh(&mut app);
        assert_eq!(app.warnings().len(), count.min(1), "bad widths are reported once");
    }
}

#[test]
fn the_focus_stays_in_the_table_when_a_menu_deletes_its_row() {
    for is_shared in [false, true] {
        let mut app = window((vec!["a", "b", "c"], None), move |(names, chosen), ui| {
            let mut deletes = false;
            let mut menu = |ui: &mut Ui, owner: Response| {
                context_menu(&owner).show(ui, |ui| deletes |= menu_item("Delete").show(ui).clicked());
            };
            let rows = table_of(names, |name| *name, ["Name"]).selection(chosen).show(ui, |ui, row, name| {
                row.text(ui, name);
                if !is_shared {
                    menu(ui, row.response());
                }
            });
            if is_shared {
                menu(ui, rows);
            }
            names.retain(|name| !(deletes && Some(*name) == *chosen));
        });
        app.get("b").right_click();
        app.get("Delete").click();
        assert_eq!(app.state().0, ["a", "c"]);
        assert!(has_focus(&mut app, "c"), "shared: {is_shared}");
        assert_calm(&mut app);
    }
}

#[test]
fn keys_in_a_popup_of_a_row_do_not_move_the_table() {
    let mut app = window(None, |chosen, ui| {
        table(9, ["Name"]).selection(chosen).show(ui, |ui, row| {
            row.text(ui, row.index());
            if row.is_selected() {
                popup(&row.response()).show(ui, |ui| button("Inside").show(ui));
            }
        });
    });
    app.get("1").click();
    app.get("Inside").click();
    app.press(Key::Down);
    assert_eq!(*app.state(), Some(1));
}

struct Sheet {
    cells: Vec<[String; 26]>,
    editing: Option<(usize, usize)>,
}

fn sheet() -> Harness<'static, Sheet> {
    window(Sheet { cells: vec![Default::default(); 100], editing: None }, |sheet, ui| {
        table(100, ('A'..='Z').map(Column::new)).cell_cursor().grow(1).show(ui, |ui, row| {
            for (column, text) in sheet.cells[row.index()].iter_mut().enumerate() {
                let place = Some((row.index(), column));
                row.cell(ui, |ui| {
                    if ui.response().submitted() {
                        sheet.editing = place;
                    }
                    if sheet.editing != place {
                        return label(text).show(ui);
                    }
                    let input = text_input(text).name("Formula").grow(1).show(ui);
                    if input.submitted() || input.lost_focus() {
                        sheet.editing = None;
                    } else {
                        ui.focus(&input);
                    }
                    input
                });
            }
        });
    })
}

#[test]
fn a_spreadsheet_moves_by_cell_and_edits_in_place() {
    let mut app = sheet();
    app.type_text("\t\t");
    [Key::Down, Key::Right].into_iter().for_each(|key| app.press(key));
    app.type_text("\nb2\n");
    [Key::End, Key::Left].into_iter().for_each(|key| app.press(key));
    app.type_text("\ny2");
    app.press(Key::Down);
    app.type_text("\ny3\n");
    app.press(Mods::COMMAND + Key::End);
    app.type_text("\ny100\n");
    let cells = &app.state().cells;
    assert_eq!([&cells[1][1], &cells[1][24], &cells[2][24], &cells[99][24]], ["b2", "y2", "y3", "y100"]);
    let rect = app.get("y100").rect();
    assert!(rect.min.cmpge(Vec2::ZERO).all() && rect.max.cmple(vec2(400.0, 300.0)).all());
    app.get("y100").double_click();
    assert!(app.get("Formula").is_focused());
    app.click_at(100, 100);
    assert_eq!(app.state().editing, None);
    app.assert_all_named();
    assert_calm(&mut app);
}

#[test]
fn looks() {
    let mut app = Harness::new([Files::new(), Files::new()], |[full, empty], ui| {
        empty.files.clear();
        column().padding(12).gap(12).grow(1).show(ui, |ui| {
            full.view(ui);
            column().disabled(true).show(ui, |ui| empty.view(ui))
        });
    })
    .size(400, 320);
    app.get("budget.ods").click();
    app.press(Mods::SHIFT + Key::Down);
    app.get("photo.jpg").hover();
    app.snapshot(Snapshot::matrix("widgets/table"));
}

#[test]
fn controls_fit_their_cells() {
    let date = tilepane::jiff::civil::date(2030, 4, 4);
    let mut app = window((0, 0.5, date, String::new()), |(kind, share, date, text), ui| {
        table(6, ["Value"]).grow(1).show(ui, |ui, row| {
            let index = row.index();
            row.cell(ui, |ui| match index {
                0 => select(kind, [(0, "A choice that is far too long")]).name(index).show(ui),
                1 => number_input(share).name(index).show(ui),
                2 => slider(share, 0.0..=1.0).name(index).show(ui),
                3 => date_picker(date).name(index).show(ui),
                4 => progress_bar(*share).name(index).show(ui),
                _ => text_input(text).name(index).show(ui),
            });
        });
    });
    for index in 0..6 {
        assert!(app.get(index.to_string()).rect().max.x < 120.0, "row {index}");
    }
}

#[test]
fn a_growing_column_leaves_the_room_of_columns_that_are_out_of_view() {
    let mut app = window((), |_, ui| {
        let columns = (0..8).map(|index| Column::new(index).width(150).grow(u32::from(index == 0)));
        table(3, columns).grow(1).show(ui, |ui, row| {
            (0..8).for_each(|column| row.text(ui, format_args!("{} {column}", row.index())))
        });
    });
    assert_eq!(app.get("2 0").rect().width(), 150.0);
}

#[test]
fn a_column_that_is_not_resizable_has_no_handle() {
    let mut app = window((), |(), ui| {
        let columns = [Column::new("Fixed").resizable(false), Column::new("Free"), Column::new("Last")];
        table(0, columns).grow(1).show(ui, |_, _| ());
    });
    assert!(app.find("Width of Fixed").is_none() && app.find("Width of Free").is_some());
}

#[test]
fn cells_share_their_styles_and_follow_their_rows_index() {
    let mut app = Harness::new(vec![1, 2, 3, 4, 5, 6], |ids, ui| {
        let table = table_of(ids, |id| *id, [Column::new("A"), Column::new("B")]).grow(1);
        table.show(ui, |ui, row, id| {
            ["a", "b"].into_iter().for_each(|column| row.text(ui, format_args!("{column}{id}")))
        });
    });
    let mut reader = ScreenReader::connect(&mut app);
    assert_eq!(reader.get("b1").data().row_index(), Some(1));
    app.state_mut().reverse();
    assert!(app.stats().styles_resolved < 12, "{:?}", app.stats());
    reader.listen(&mut app);
    assert_eq!(reader.get("b1").data().row_index(), Some(6));
}
