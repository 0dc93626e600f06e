//! Columns that are pinned, moved, hidden, resized and fitted.

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::screen_reader::ScreenReader;
use crate::support::{BACKENDS, assert_calm, assert_final, assert_fresh, bounds, pixel, top, window};

pub(super) struct Wide {
    pub(super) titles: Vec<String>,
    pub(super) columns: TableState,
    pub(super) sort: Sort,
    pub(super) selection: Selection,
    pub(super) right_to_left: bool,
}

/// Columns of 100 pixels, whose titles are letters and whose cells are called `a0` and so on.
pub(super) fn wide(letters: &str, rows: usize) -> Harness<'static, Wide> {
    let (titles, columns, sort, selection) = (
        letters.chars().map(Into::into).collect(),
        TableState::default(),
        Sort::default(),
        Selection::default(),
    );
    window(Wide { titles, columns, sort, selection, right_to_left: false }, move |wide, ui| {
        let cells = table(rows, wide.titles.iter().map(|title| Column::new(title).width(100)));
        let cells = cells.column_state(&mut wide.columns).sort(&mut wide.sort).selection(&mut wide.selection);
        cells.striped().right_to_left(wide.right_to_left).name("Wide").grow(1).show(ui, |ui, row| {
            let index = row.index();
            wide.titles
                .iter()
                .for_each(|title| row.text(ui, format_args!("{}{index}", title.to_lowercase())));
        });
    })
}

pub(super) fn pinned(rows: usize) -> Harness<'static, Wide> {
    let mut app = wide("ABCDEFGHIJKL", rows);
    app.state_mut().columns.set_pin("B", Some(ColumnPin::Start));
    app.state_mut().columns.set_pin("C", Some(ColumnPin::End));
    app.move_pointer(200, 100);
    app
}

/// The titles in the order in which they are read.
pub(super) fn titles<S>(app: &mut Harness<S>) -> String {
    (0..).map_while(|nth| Some(app.find(role(Role::ColumnHeader).nth(nth))?.name())).collect()
}

fn left<S>(app: &mut Harness<S>, name: &str) -> f32 {
    bounds(app, name)[0]
}

fn width<S>(app: &mut Harness<S>, name: &str) -> f32 {
    bounds(app, name)[2]
}

fn choose<S>(app: &mut Harness<S>, title: &str, item: &str) {
    app.get(named(title).role(Role::ColumnHeader)).right_click();
    app.get(item).click();
}

#[test]
fn pinned_columns_stay_put_and_cover_the_rest_in_both_directions() {
    for (right_to_left, backend) in [false, true].into_iter().zip(BACKENDS) {
        let mut app = pinned(100).backend(backend);
        app.state_mut().right_to_left = right_to_left;
        let (start, end, step) = if right_to_left { (299.0, 1.0, -130) } else { (1.0, 299.0, 130) };
        let strip = |app: &mut Harness<Wide>| {
            image::imageops::crop_imm(&app.image(), start as u32, 0, 100, 280).to_image()
        };
        app.move_pointer(200, 100);
        app.scroll_by(step, 0);
        let before = strip(&mut app);
        for _ in 0..6 {
            app.scroll_by(step, 0);
            assert_eq!(["B", "b3", "C", "c3"].map(|name| left(&mut app, name)), [start, start, end, end]);
            assert!(strip(&mut app) == before, "something shows through the pinned column");
        }
        assert_eq!(left(&mut app, "l3"), if right_to_left { 101.0 } else { 199.0 });
        app.click_at(start + 50.0, 140);
        assert_eq!(app.state().selection, Selection::from(3..4));
        assert_calm(&mut app);
    }
}

#[test]
fn a_pinned_cell_is_hovered_with_its_row_but_its_widgets_are_not() {
    let mut app = window((), |(), ui| {
        let columns = [Column::new("A").pinned(ColumnPin::Start), Column::new("B").width(900)];
        table(3, columns).grow(1).show(ui, |ui, row| {
            row.cell(ui, |ui| column().size(20, 20).hover(|s| s.background(Color::RED)).show(ui, |_| ()));
            row.text(ui, "");
        });
    });
    app.move_pointer(300, 48);
    assert_eq!(app.stats().view_runs, 0);
    let hovered = pixel(&mut app, 300, 48);
    assert_eq!([20, 100].map(|x| pixel(&mut app, x, 48)), [hovered; 2]);
    assert_ne!(hovered, Color::WHITE);
    app.move_pointer(20, 48);
    assert_eq!(pixel(&mut app, 20, 48), Color::RED);
}

#[test]
fn pins_that_would_fill_the_table_give_way() {
    let mut app = wide("ABCDEFGH", 5);
    "ABCDEF".chars().for_each(|id| app.state_mut().columns.set_pin(&id.to_string(), Some(ColumnPin::Start)));
    app.move_pointer(200, 100);
    app.scroll_by(5000, 0);
    assert_eq!(["c0", "h0"].map(|cell| left(&mut app, cell)), [201.0, 299.0]);
}

#[test]
fn the_cell_cursor_goes_by_the_shown_order_and_stays_clear_of_pins() {
    let mut app = window((), |(), ui| {
        let column = |at| {
            if at == 5 { Column::new(at).pinned(ColumnPin::Start) } else { Column::new(at).hidden(at == 1) }
        };
        table(1, (0..9).map(column)).cell_cursor().grow(1).show(ui, |ui, row| {
            (0..9).for_each(|at| row.text(ui, format_args!("c{at}")));
        });
    });
    app.get("c5").click();
    app.press(Key::End);
    for name in ["c7", "c6", "c4", "c3", "c2", "c0"] {
        app.press(Key::Left);
        assert!(app.get(name).is_focused() && left(&mut app, name) >= 121.0, "{name}");
    }
}

#[test]
fn a_million_rows_with_pinned_columns_are_the_same_work_as_a_thousand() {
    let work = |rows| {
        let mut app = pinned(rows);
        let step = |step| {
            if step % 4 == 3 {
                app.scroll_by(70, 0)
            } else {
                app.scroll_by(0, 45)
            }
            // The thumb moves further among fewer rows, so the pixels differ.
            let mut stats = app.stats();
            (stats.pixels_rastered, stats.damaged_pixels, stats.pixels_moved) = (0, 0, 0);
            assert!(stats.nodes_declared < 800, "{stats:?}");
            stats
        };
        (0..40).map(step).collect::<Vec<_>>()
    };
    for (step, (few, many)) in work(1000).into_iter().zip(work(1_000_000)).enumerate() {
        assert_eq!(few, many, "step {step}");
    }
}

#[test]
fn columns_move_by_drag_and_by_key_and_sort_by_their_declared_index() {
    let mut app = wide("ABC", 100);
    app.move_pointer(200, 100);
    app.scroll_by(0, 320);
    app.move_pointer(50, 16);
    app.pointer_down();
    app.move_pointer(290, 16);
    app.advance(ms(500));
    app.pointer_up();
    assert_eq!((titles(&mut app), app.state().sort), ("BCA".into(), Sort::default()));
    assert_eq!((left(&mut app, "a10"), top(&mut app, "a10")), (201.0, 33.0), "the drag scrolled the rows");

    app.get("A").click();
    assert_eq!((app.state().sort, app.state().columns.sort()), (Sort::ascending(0), Some(("A", false))));
    (0..3).for_each(|_| app.press(Mods::ALT + Key::Left));
    app.press(Key::Right);
    app.press(Mods::ALT + Key::Right);
    assert_eq!(app.state().columns.order(), ["A", "C", "B"]);
    assert!(app.get("B").is_focused() && app.find("Moved to position 3 of 3").is_some());
    let cells: Vec<_> = (0..3).map(|nth| app.get(role(Role::Cell).nth(nth)).name()).collect();
    assert_eq!(cells, ["a0", "c0", "b0"]);
    assert_eq!(ScreenReader::connect(&mut app).get("b0").data().column_index(), Some(2));
    assert!(app.state_mut().columns.take_change() && !app.state_mut().columns.take_change());
    assert_final(&mut app);
    assert_calm(&mut app);
}

#[test]
fn a_dragged_column_keeps_its_identity_while_the_columns_change() {
    let mut app = wide("ABC", 2);
    app.move_pointer(150, 16);
    app.pointer_down();
    app.move_pointer(120, 16);
    app.state_mut().titles.insert(0, "X".into());
    app.move_pointer(10, 16);
    app.pointer_up();
    assert_eq!(titles(&mut app), "BXAC");
}

#[test]
fn the_menu_hides_pins_and_resets() {
    let mut app = wide("ABC", 2);
    choose(&mut app, "C", "Pin to Start");
    choose(&mut app, "A", "Hide Column");
    assert!(titles(&mut app) == "CB" && app.find("a0").is_none() && app.get("B").is_focused());
    app.press(Mods::SHIFT + Key::F(10));
    app.get("Hide Column").click();
    app.get("C").right_click();
    assert!(app.get("Hide Column").is_disabled());
    app.get("Columns").click();
    app.get(named("A").role(Role::MenuCheckbox)).click();
    let columns = &app.state().columns;
    assert_eq!(
        (columns.pin("C"), columns.is_hidden("A"), columns.is_hidden("B")),
        (Some(ColumnPin::Start), false, true)
    );
    choose(&mut app, "A", "Reset Columns");
    assert_eq!(titles(&mut app), "ABC");
    ["A", "B", "C"].into_iter().for_each(|id| app.state_mut().columns.set_hidden(id, true));
    assert_eq!(titles(&mut app), "A");
    assert_calm(&mut app);
}

#[test]
fn widths_order_and_sort_follow_their_columns() {
    let mut app = wide("ABC", 2);
    app.get("Width of B").drag_by(-40, 0);
    app.get("B").click();
    app.state_mut().columns.set_order(["C"]);
    app.state_mut().titles = ["X", "A", "B", "Y", "C"].map(Into::into).into();
    assert_eq!((titles(&mut app), width(&mut app, "b0")), ("XCABY".into(), 60.0));
    assert_eq!(app.state().sort, Sort::ascending(2));
    let snapshot = app.state().columns.clone();

    app.state_mut().titles[2] = "B (2)".into();
    assert_eq!(width(&mut app, "B (2)"), 60.0);
    app.state_mut().titles[2] = "Z".into();
    assert_eq!(width(&mut app, "Z"), 100.0);
    app.state_mut().titles = ["C", "B", "C"].map(Into::into).into();
    app.state_mut().columns = snapshot;
    assert_eq!((width(&mut app, "B"), app.state().sort), (60.0, Sort::ascending(1)));
    app.state_mut().titles.remove(1);
    assert_eq!((titles(&mut app), app.state().sort), ("CC".into(), Sort::default()));
    assert_calm(&mut app);
}

#[test]
fn a_row_with_too_few_cells_keeps_them_under_their_titles() {
    let mut app = window((), |(), ui| {
        let columns = [Column::new("A"), Column::new("B").pinned(ColumnPin::Start)];
        table(1, columns).show(ui, |ui, row| row.text(ui, "a"));
    });
    assert_eq!(left(&mut app, "a"), left(&mut app, "A"));
}

// Dragging the edge of the one column that grows must not leave a gap that widens with the window.
#[test]
fn a_table_still_fills_its_width_after_its_growing_column_is_resized() {
    let mut app = Harness::new((), |(), ui| {
        table(2, [Column::new("A").grow(1), Column::new("B").width(100)]).grow(1).show(ui, |ui, row| {
            row.text(ui, "a");
            row.text(ui, "b");
        });
    })
    .size(600, 200);
    app.get("Width of A").drag_by(-10, 0);

    app.resize(1000, 200);
    let end = app.get("B").rect().max.x;
    assert!((970.0..=1000.0).contains(&end), "the last column ends at {end} in a table of 1000");
}

#[test]
fn a_table_fills_its_width_whichever_column_is_resized_fitted_or_hidden() {
    let table = || {
        window(TableState::default(), |state, ui| {
            let columns =
                [Column::new("A").grow(1), Column::new("B").width(100), Column::new("C").width(100)];
            table(1, columns).column_state(state).grow(1).show(ui, |ui, row| {
                ["a", "b", "c"].into_iter().for_each(|text| row.text(ui, text));
            });
        })
    };
    let edits: [fn(&mut Harness<TableState>); 5] = [
        |app| app.get("Width of B").drag_by(-30, 0),
        |app| app.get("Width of C").drag_by(-30, 0),
        |app| app.get("Width of A").double_click(),
        |app| choose(app, "A", "Hide Column"),
        |app| choose(app, "A", "Fit All Columns"),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let mut app = table();
        edit(&mut app);
        for window in [400.0, 900.0, 350.0] {
            app.resize(window, 300);
            assert_eq!(["C", "c"].map(|name| app.get(name).rect().max.x), [window - 1.0; 2], "edit {index}");
        }
    }
    let mut app = table();
    edits[0](&mut app);
    app.resize(900, 300);
    assert_eq!(["a", "b"].map(|cell| width(&mut app, cell)), [698.0, 70.0], "the growing column grows on");
}

#[test]
fn a_resized_growing_column_gives_way_before_the_table_overflows() {
    let table = || {
        let app = window((), |(), ui| {
            let columns =
                [Column::new("A").grow(1), Column::new("B").width(100), Column::new("C").width(100)];
            table(0, columns).grow(1).show(ui, |_, _| ());
        });
        app.size(600, 200)
    };
    let widths_at = |app: &mut Harness<()>, window: i32| {
        app.resize(window, 200);
        ["A", "B", "C"].map(|title| width(app, title))
    };
    let mut app = table();
    app.get("Width of A").drag_by(-10, 0);
    assert_eq!(widths_at(&mut app, 450), [248.0, 100.0, 100.0]);
    assert_eq!(widths_at(&mut app, 200), [120.0, 100.0, 100.0]);
    assert_eq!(widths_at(&mut app, 900), [388.0, 100.0, 410.0]);
    app.resize(450, 200);
    app.get("Width of B").drag_by(-30, 0);
    assert_eq!(widths_at(&mut app, 450), [248.0, 70.0, 130.0], "the grip stays under the pointer");

    let mut app = table();
    app.get("Width of B").drag_by(30, 0);
    assert_eq!(widths_at(&mut app, 600), [398.0, 130.0, 100.0]);
    assert_eq!(widths_at(&mut app, 900), [668.0, 130.0, 100.0], "new room ends the overflow first");
    assert_calm(&mut app);
}

#[test]
fn shares_of_less_than_one_fill_the_table() {
    let mut app = window((), |(), ui| {
        table(0, [Column::new("A").grow(0.25), Column::new("B").grow(0.5)]).grow(1).show(ui, |_, _| ());
    });
    assert!((app.get("B").rect().max.x - 399.0).abs() < 0.01);
    app.get("Width of A").drag_by(-40, 0);
    assert!((app.get("B").rect().max.x - 399.0).abs() < 0.01);
}

#[test]
fn a_column_is_fitted_to_its_title_its_widgets_and_rows_that_are_not_built() {
    const LONG: &str = "A name that is much longer than the others";
    let mut app = window((0, TableState::default()), |(rows, state), ui| {
        label(LONG).name("Ruler").tabular_digits(true).align_self(Align::Start).show(ui);
        table(*rows, ["Name", "Box", "A rather long title indeed"]).column_state(state).grow(1).show(
            ui,
            |ui, row| {
                row.text(ui, if row.index() == 700 { LONG } else { "short" });
                row.cell(ui, |ui| column().size(150, 10).show(ui, |_| ()));
                row.text(ui, 1);
            },
        );
    });
    app.state_mut().1.fit_all();
    assert_eq!(width(&mut app, "Name"), 120.0, "it waits for rows");
    app.state_mut().0 = 1_000_000;
    let needed = width(&mut app, "Ruler") + 24.0;
    assert!((needed..needed + 3.0).contains(&width(&mut app, "Name")));
    assert_eq!(app.state().1.width("Box"), Some(175.0));
    assert!(width(&mut app, "A rather long title indeed") > 170.0);

    app.get("Width of Name").double_click();
    assert_eq!(width(&mut app, "Name"), 120.0);
    app.advance(ms(1000));
    app.get("Width of Name").double_click();
    assert!(width(&mut app, "Name") >= needed);
    assert_final(&mut app);
    assert_calm(&mut app);
}

#[test]
fn random_changes_of_columns_leave_cells_under_their_titles_and_no_stale_pixel() {
    for (seed, scale) in [1.0, 1.25].into_iter().enumerate() {
        let (mut rng, mut app) = (fastrand::Rng::with_seed(seed as u64), wide("ABCDEFGH", 200).scale(scale));
        app.state_mut().right_to_left = seed == 1;
        for step in 0..60 {
            let id = rng.char('A'..='H').to_string();
            app.move_pointer(rng.i32(20..380), rng.i32(40..280));
            match rng.u8(..9) {
                0 | 1 => app
                    .state_mut()
                    .columns
                    .set_pin(&id, [None, Some(ColumnPin::Start), Some(ColumnPin::End)][rng.usize(..3)]),
                2 => app.state_mut().columns.set_hidden(&id, rng.u8(..3) == 0),
                3 => app.state_mut().columns.set_width(&id, rng.u32(..200)),
                4 => app.state_mut().columns.set_order([id]),
                5 => app.state_mut().columns.fit(&id),
                6 => app.click_at(rng.i32(20..380), rng.i32(40..280)),
                7 => app.press(Key::Down),
                _ => app.scroll_by(rng.i32(-300..300), rng.i32(-100..200)),
            }
            assert_fresh(&mut app);
            let cells = (0..24).map_while(|nth| app.find(role(Role::Cell).nth(nth)).map(|cell| cell.name()));
            for cell in cells.collect::<Vec<_>>() {
                let title = cell[..1].to_uppercase();
                assert_eq!(
                    left(&mut app, &cell),
                    left(&mut app, &title),
                    "{cell} at step {step} of seed {seed}"
                );
            }
        }
        assert_calm(&mut app);
    }
}

#[test]
fn an_edit_in_a_cell_goes_on_while_columns_come_move_and_are_retitled() {
    let state = (vec!["A", "B"], TableState::default(), String::new());
    let mut app = window(state, |(titles, columns, text), ui| {
        table(1, titles.iter().copied()).column_state(columns).show(ui, |ui, row| {
            titles[1..].iter().for_each(|_| row.text(ui, ""));
            row.cell(ui, |ui| text_input(text).name("Input").show(ui));
        });
    });
    app.get("Input").click();
    app.type_text("a");
    app.state_mut().0.insert(0, "X");
    app.type_text("b");
    app.state_mut().1.set_pin("B", Some(ColumnPin::Start));
    app.type_text("c");
    app.state_mut().0[2] = "Translated";
    app.type_text("d");
    assert_eq!(app.state().2, "abcd");
    assert_calm(&mut app);
}

#[test]
fn a_resize_stays_with_its_column_while_another_is_inserted() {
    let mut app = wide("ABC", 2);
    app.get("Width of A").hover();
    app.pointer_down();
    app.move_pointer(90, 16);
    app.state_mut().titles.insert(0, "X".into());
    app.move_pointer(70, 16);
    app.pointer_up();
    assert!(app.state().columns.width("X").is_none() && width(&mut app, "A") < 75.0);
}

#[test]
fn a_title_takes_the_pin_of_the_one_that_it_is_dropped_on() {
    let mut app = wide("ABC", 2);
    app.state_mut().columns.set_pin("A", Some(ColumnPin::Start));
    app.get("C").drag_to("A");
    assert_eq!((titles(&mut app), app.state().columns.pin("C")), ("CAB".into(), Some(ColumnPin::Start)));
    app.get("A").drag_to("B");
    assert_eq!((titles(&mut app), app.state().columns.pin("A")), ("CBA".into(), None));
}

#[test]
fn columns_with_one_title_have_their_own_widths() {
    let mut app = wide("AA", 0);
    app.state_mut().columns.set_width("A#2", 70);
    assert_eq!([0, 1].map(|nth| app.get(role(Role::ColumnHeader).nth(nth)).rect().width()), [100.0, 70.0]);
}

#[test]
fn the_menu_can_be_translated() {
    let mut app = window((), |(), ui| {
        ui.set_locale(
            Locale::default().with_words([(tilepane::widgets::Word::HideColumn, "Masquer")]).unwrap(),
        );
        table(1, ["A", "B"]).show(ui, |_, _| ());
    });
    choose(&mut app, "A", "Masquer");
    assert_eq!(titles(&mut app), "B");
}
