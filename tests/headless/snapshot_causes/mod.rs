//! A failed snapshot names the widgets that changed, and not those that only followed.

mod edits;
mod files;
mod stages;
mod themes;
mod tokens;

use tilepane::prelude::*;
use tilepane::shape::circle;
use tilepane::testing::Snapshot;

use stages::{before_and_after, causes_of, expect, explanation, harness};

#[test]
fn rows_that_cross_an_edge_are_not_added_or_removed() {
    before_and_after("rows_that_cross_an_edge_are_not_added_or_removed", |is_edited| {
        let rows = |header: i32, skipped: Option<usize>, is_virtual: bool| {
            harness((0..200).filter(|&row| Some(row) != skipped).collect::<Vec<_>>(), move |rows, ui| {
                label("Log").height(header).shrink(0).show(ui);
                let row = |ui: &mut Ui, row: &mut usize| label(format_args!("Row {row}")).show(ui);
                if is_virtual {
                    list_of(rows, |row| *row).name("Rows").grow(1).show(ui, row);
                } else {
                    scroll()
                        .name("Rows")
                        .grow(1)
                        .show(ui, |ui| rows.iter_mut().for_each(|it| _ = row(ui, it)));
                }
            })
        };
        for (is_virtual, kind) in [(false, "ScrollView"), (true, "List")] {
            let mut app = rows(if is_edited { 70 } else { 20 }, None, is_virtual);
            expect(is_edited, &mut app, format!("{kind} pushed"), &["Label “Log”: height 20 → 70"]);
            let mut app = rows(if is_edited { 20 } else { 70 }, None, is_virtual);
            expect(is_edited, &mut app, format!("{kind} pulled"), &["Label “Log”: height 70 → 20"]);
            let removed = format!("Label “Row 3”: removed from {kind} “Rows”");
            expect(
                is_edited,
                &mut rows(20, is_edited.then_some(3), is_virtual),
                format!("{kind} less"),
                &[&removed],
            );
            let mut app = rows(20, (!is_edited).then_some(0), is_virtual);
            expect(is_edited, &mut app, format!("{kind} more"), &["Label “Row 0”: added"]);

            for distance in [50, 1000] {
                let mut app = rows(20, None, is_virtual);
                app.get("Rows").hover();
                app.scroll_by(0, if is_edited { distance } else { 0 });
                let name = format!("{kind} scrolled {distance}");
                if !is_edited {
                    app.snapshot(name);
                    continue;
                }
                let causes = causes_of(|| app.snapshot(name));
                assert!(
                    causes.len() == 1 && causes[0].starts_with(&format!("{kind} “Rows”: scrolled")),
                    "{causes:?}"
                );
            }
        }
    });
}

#[test]
fn what_changed_without_changing_a_pixel_is_not_blamed() {
    before_and_after("what_changed_without_changing_a_pixel_is_not_blamed", |is_edited| {
        let stale = if is_edited { Color::RED } else { Color::BLUE };
        let mut app = harness((), |(), ui| {
            column().background(stale).color(stale).gap(i32::from(is_edited)).show(ui, |ui| {
                column().background(Color::WHITE).color(Color::BLACK).show(ui, |ui| {
                    label(if is_edited { "New" } else { "Old" }).min_height(i32::from(is_edited)).show(ui)
                })
            });
            let wrapped = |ui: &mut Ui| _ = button("Same").name(stale).show(ui);
            if is_edited {
                _ = column().show(ui, wrapped)
            } else {
                wrapped(ui)
            }
            label("Faded").opacity(0).background(stale).show(ui);
        });
        expect(is_edited, &mut app, "stale", &["Label “New”: text “Old” → “New”"]);
    });
}

#[test]
fn a_widgets_own_picture_names_what_is_in_it_or_reaches_it() {
    before_and_after("a_widgets_own_picture_names_what_is_in_it_or_reaches_it", |is_edited| {
        let cases = [
            "Button “Send”: text “Save” → “Send”",
            "Column “Card”: font_size 14 → 18",
            "Column “Card”: padding 8 → 20",
        ];
        for (case, cause) in cases.into_iter().enumerate() {
            let is = |edit| is_edited && case == edit;
            let app = harness((), |(), ui| {
                label(if is_edited { "Elsewhere" } else { "Above" })
                    .height(if is_edited { 40 } else { 20 })
                    .show(ui);
                let card = column()
                    .name("Card")
                    .padding(if is(2) { 20 } else { 8 })
                    .when(is(1), |e| e.font_size(18));
                card.show(ui, |ui| {
                    row().name("Bar").show(ui, |ui| button(if is(0) { "Send" } else { "Save" }).show(ui))
                });
            });
            let mut app = app.scale(1.5).zoom(2);
            let mut take = || app.get("Bar").snapshot(case.to_string());
            if is_edited { assert_eq!(causes_of(take), [cause]) } else { take() }
        }
    });
}

#[test]
fn the_window_is_named_for_its_size_scale_and_zoom() {
    before_and_after("the_window_is_named_for_its_size_scale_and_zoom", |is_edited| {
        let app = || {
            harness((), |(), ui| {
                slider(&mut 3, 0..=10).show(ui);
                text_area(&mut "Notes".into()).show(ui);
                canvas()
                    .grow(1)
                    .show(ui, |painter| _ = circle(painter.size() / 2.0, 9).fill(Color::RED).show(painter));
            })
        };
        let factor = if is_edited { 1.25 } else { 1.0 };
        expect(
            is_edited,
            &mut app().size(320.0 * factor, 200.0 * factor),
            "size",
            &["Window: size 320x200 → 400x250"],
        );
        expect(is_edited, &mut app().scale(factor), "scale", &["Window: scale_factor 1 → 1.25"]);
        expect(is_edited, &mut app().zoom(factor), "zoom", &["Window: zoom 1 → 1.25"]);
        let mut app = harness((), |(), ui| {
            row()
                .right_to_left(is_edited)
                .show(ui, |ui| button("Next").icon(Icon::Plus).margin_start(8).show(ui));
        });
        expect(is_edited, &mut app, "mirrored", &["Row: right_to_left false → true"]);
    });
}

#[test]
fn popups_and_tooltips_are_named() {
    before_and_after("popups_and_tooltips_are_named", |is_edited| {
        let mut app = harness((), |(), ui| {
            let opener =
                button("View").tooltip(if is_edited { "Choices" } else { "Options" }).hugging().show(ui);
            popover(&opener).show(ui, |ui| checkbox(&mut { is_edited }, "Grid").show(ui));
        });
        app.get("View").hover();
        app.advance(ms(2000));
        expect(is_edited, &mut app, "tooltip", &["Tooltip “Choices”: text “Options” → “Choices”"]);
        app.get("View").click();
        app.advance(ms(2000));
        expect(is_edited, &mut app, "popover", &["Checkbox “Grid”: value false → true"]);

        let mut app = harness((), |(), ui| {
            button("Behind").show(ui);
            is_edited.then(|| dialog("Sure?").show(ui, |ui| label("It is final").show(ui)));
        });
        app.advance(ms(2000));
        expect(is_edited, &mut app, "dialog", &["Dialog “Sure?”: added"]);
    });
}

#[test]
fn a_long_list_is_cut_short_and_so_is_a_long_text() {
    before_and_after("a_long_list_is_cut_short_and_so_is_a_long_text", |is_edited| {
        let ending = if is_edited { "new" } else { "old" };
        let mut app = harness((), |(), ui| {
            label(format_args!("{}\t{ending}", "word ".repeat(20))).name("Prose").show(ui);
            (0..14).for_each(|row| _ = label(format_args!("{ending} {row}")).font_size(6).show(ui));
        });
        if !is_edited {
            return app.snapshot(Snapshot::new("many"));
        }
        let lines = explanation(|| app.snapshot("many"));
        assert!(lines[0].ends_with(r"text …ord word word \told” → …ord word word \tnew”"), "{lines:?}");
        assert_eq!(lines[10], "and 5 more");
    });
}

#[test]
fn a_widget_that_is_rebuilt_is_one_cause() {
    before_and_after("a_widget_that_is_rebuilt_is_one_cause", |is_edited| {
        let with_icon = |has_icon| {
            harness((), move |(), ui| {
                _ = button("Add").when(has_icon, |it| it.icon(Icon::Plus)).hugging().show(ui)
            })
        };
        expect(is_edited, &mut with_icon(is_edited), "gains", &["Button “Add”: Icon “plus” added"]);
        expect(is_edited, &mut with_icon(!is_edited), "loses", &["Button “Add”: Icon “plus” removed"]);
        let mut app =
            harness((), |(), ui| _ = if is_edited { button("Go").show(ui) } else { label("Go").show(ui) });
        expect(is_edited, &mut app, "replaced", &["Button “Go”: role Label → Button"]);
        let mut app = harness((), |(), ui| {
            label("Go").when(is_edited, |it| it.role(Role::Heading).font_weight(700)).show(ui);
        });
        expect(is_edited, &mut app, "role", &["Heading “Go”: font_weight 400 → 700"]);
    });
}

#[test]
fn a_box_goes_by_a_name_inside_it_only_where_its_line_has_others() {
    before_and_after("a_box_goes_by_a_name_inside_it_only_where_its_line_has_others", |is_edited| {
        let mut app = harness((), |(), ui| {
            column().gap(if is_edited { 9 } else { 2 }).show(ui, |ui| {
                for (text, padding) in [("One", 2), ("Two", if is_edited { 6 } else { 2 })] {
                    row().padding(padding).show(ui, |ui| label(text).show(ui));
                }
            });
        });
        expect(is_edited, &mut app, "rows", &["Column: gap 2 → 9", "Row with “Two”: padding 2 → 6"]);
    });
}
