//! Flexbox, grid, positioning, text measurement and scrolling.

use tilepane::prelude::*;

use crate::support::{ShowEmpty, block, bounds, inked, pixel, window};

fn named_box(name: &str) -> Element {
    column().name(name)
}

#[test]
fn flexbox_grows_shrinks_and_aligns() {
    let mut app = window((), |(), ui| {
        row().height(100).padding(10).gap(10).border(5, Color::BLACK).align_items(Align::Center).show(
            ui,
            |ui| {
                named_box("Fixed").size(px(50), percent(50)).empty(ui);
                named_box("One").grow(1).height(10u32).empty(ui);
                named_box("Three").grow(3usize).height(10.0f32).align_self(Align::End).empty(ui)
            },
        );
        row().show(ui, |ui| {
            named_box("Rigid").width(300).shrink(0).empty(ui);
            named_box("Squeezed").width(300.0).empty(ui)
        });
    });
    assert_eq!(bounds(&mut app, "Fixed"), [15.0, 32.5, 50.0, 35.0]);
    assert_eq!(bounds(&mut app, "One"), [75.0, 45.0, 75.0, 10.0]);
    assert_eq!(bounds(&mut app, "Three"), [160.0, 75.0, 225.0, 10.0]);
    assert_eq!(bounds(&mut app, "Squeezed")[2], 100.0);
}

#[test]
fn grid_has_tracks_spans_and_filling_columns() {
    let mut app = window((), |(), ui| {
        grid().columns([px(80).into(), fr(1), fr(2)]).rows([20, 30]).gap(10).show(ui, |ui| {
            named_box("Span").column_span(2).empty(ui);
            named_box("Last").cell(3, 2).empty(ui)
        });
        grid()
            .columns_of(120)
            .show(ui, |ui| (0..4).for_each(|n| _ = named_box(&n.to_string()).height(10).empty(ui)));
    });
    assert_eq!(bounds(&mut app, "Span"), [0.0, 0.0, 190.0, 20.0]);
    assert_eq!(bounds(&mut app, "Last"), [200.0, 30.0, 200.0, 30.0]);
    assert_eq!(bounds(&mut app, "3"), [0.0, 70.0, 133.33, 10.0]);
}

#[test]
fn text_wraps_and_its_box_follows() {
    let mut app = window(400, |width, ui| {
        column().width(*width).show(ui, |ui| {
            label("one two three four five six").name("Text").show(ui);
            label("a\r\nb\n").name("Breaks").show(ui)
        });
    });
    assert_eq!([bounds(&mut app, "Text")[3], bounds(&mut app, "Breaks")[3]], [20.0, 60.0]);
    *app.state_mut() = 70;
    assert_eq!(bounds(&mut app, "Text"), [0.0, 0.0, 70.0, 60.0]);
    assert!(inked(&app.image()).all(|point| point.x < 71.0));
}

#[test]
fn a_word_too_long_for_its_box_is_broken_and_measured_so() {
    let mut app = window((), |(), ui| {
        _ = column().width(60).show(ui, |ui| label("Donaudampfschifffahrt").name("Word").show(ui))
    });
    let [_, _, width, height] = bounds(&mut app, "Word");
    assert_eq!((width, height), (60.0, 60.0));
    assert!(inked(&app.image()).all(|point| point.x < 61.0 && point.y < height));
}

#[test]
fn absolute_and_fixed_boxes_follow_their_containing_blocks() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).margin(20).show(ui, |ui| {
            column().relative().size(200, 900).margin(10).border(2, Color::BLACK).show(ui, |ui| {
                column().size(20, 20).margin(30).clip().show(ui, |ui| {
                    block("Absolute", 10, 10, Color::RED).absolute().right(0).top(100).empty(ui);
                    block("Fixed", 10, 10, Color::BLUE).fixed().right(5).bottom(5).empty(ui)
                });
                column()
                    .size(50, 50)
                    .translate(7, 0)
                    .show(ui, |ui| block("Trapped", 10, 10, Color::RED).fixed().right(0).empty(ui))
            })
        });
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 50);
    assert_eq!(bounds(&mut app, "Absolute")[..2], [218.0, 82.0]);
    assert_eq!(bounds(&mut app, "Fixed")[..2], [385.0, 285.0]);
    assert_eq!(bounds(&mut app, "Trapped")[..2], [79.0, 62.0]);
    assert_eq!(
        [pixel(&mut app, 220, 85), pixel(&mut app, 390, 290)],
        [Color::RED, Color::BLUE],
        "they escape the clips between"
    );
}

#[test]
fn z_index_orders_boxes_within_their_stacking_context() {
    let mut app = window(false, |isolated, ui| {
        column().height(50).background(Color::GRAY).when(*isolated, |parent| parent.z_index(0)).show(
            ui,
            |ui| {
                block("High", 20, 20, Color::RED).absolute().z_index(9).empty(ui);
                block("Low", 20, 20, Color::GREEN).absolute().left(30).z_index(-1).empty(ui)
            },
        );
        block("Middle", 20, 20, Color::BLUE).absolute().top(0).z_index(1).empty(ui);
    });
    assert_eq!([pixel(&mut app, 5, 5), pixel(&mut app, 35, 5)], [Color::RED, Color::GRAY]);
    *app.state_mut() = true;
    assert_eq!([pixel(&mut app, 5, 5), pixel(&mut app, 35, 5)], [Color::BLUE, Color::GREEN]);
}

#[test]
fn a_growing_scroller_scrolls_at_any_depth_and_squeezes_nothing() {
    fn nest(ui: &mut Ui, depth: u32, wrapper: fn() -> Element) {
        if depth > 0 {
            wrapper().show(ui, |ui| nest(ui, depth - 1, wrapper));
        } else {
            scroll()
                .name("List")
                .grow(1)
                .show(ui, |ui| (0..20).for_each(|n| _ = named_box(&n.to_string()).height(50).empty(ui)));
        }
    }
    let wrappers: [fn() -> Element; 4] = [|| column().grow(1), column, || row().grow(1), || grid().grow(1)];
    for (kind, wrapper) in wrappers.into_iter().enumerate() {
        for depth in [0, 1, 4] {
            let mut app = window((), |(), ui| {
                named_box("Header").height(40).empty(ui);
                nest(ui, depth, wrapper);
                named_box("Footer").height(30).empty(ui);
            });
            assert_eq!(
                bounds(&mut app, "List"),
                [0.0, 40.0, 400.0, 230.0],
                "wrapper {kind} at depth {depth}"
            );
            app.get("List").hover();
            app.scroll_by(0, 5000);
            assert_eq!(bounds(&mut app, "19"), [0.0, 220.0, 400.0, 50.0], "wrapper {kind} at depth {depth}");
        }
    }
}

#[test]
fn the_scroll_range_includes_end_padding_and_follows_the_content() {
    let mut app = window(1000, |height, ui| {
        _ = scroll().grow(1).padding(10).show(ui, |ui| block("Tall", 50, *height, Color::RED).empty(ui))
    });
    app.move_pointer(10, 10);
    app.scroll_by(500, 5000);
    assert_eq!(app.get("Tall").rect().max, vec2(60.0, 290.0));
    *app.state_mut() = 100;
    assert_eq!(bounds(&mut app, "Tall")[1], 10.0);
}

#[test]
fn neighbours_neither_gap_nor_overlap_at_any_scale() {
    for scale in [1.0, 1.1, 1.25, 1.5, 2.0] {
        let mut app = window((), |(), ui| {
            row().grow(1).show(ui, |ui| {
                for n in 0..7 {
                    column()
                        .grow(1)
                        .when(n % 2 == 0, Styled::own_layer)
                        .show(ui, |ui| column().grow(1).background(Color::BLACK.with_alpha(0.5)).empty(ui));
                }
            });
        })
        .scale(scale);
        let image = app.image();
        assert!(image.pixels().all(|pixel| (127..=128).contains(&pixel.0[0])), "at scale {scale}");
    }
}

#[test]
fn an_image_keeps_its_proportions() {
    let picture = Image::from_fn(40, 20, |_, _| Color::RED);
    let mut app = window((), |(), ui| {
        row().align_items(Align::Start).show(ui, |ui| {
            image(&picture).name("Natural").show(ui);
            image(&picture).name("Wide").width(100).show(ui);
            image(&picture).name("Tall").height(40).show(ui);
            image(&picture).name("Limited").max_width(20).show(ui)
        });
    });
    let sizes = ["Natural", "Wide", "Tall", "Limited"].map(|name| app.get(name).rect().size().to_array());
    assert_eq!(sizes, [[40.0, 20.0], [100.0, 50.0], [80.0, 40.0], [20.0, 10.0]]);
}

fn lines(ui: &mut Ui, count: usize) {
    (0..count).for_each(|_| _ = label("A line").show(ui));
}

#[test]
fn a_growing_scroller_inside_another_keeps_its_height() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            lines(ui, 30);
            column().name("Section").grow(1).show(ui, |ui| {
                lines(ui, 1);
                scroll().grow(1).max_height(100).show(ui, |ui| lines(ui, 30))
            })
        });
    });
    assert_eq!(bounds(&mut app, "Section")[3], 120.0);
}

#[test]
fn a_box_with_a_scroller_keeps_room_for_its_other_content() {
    let mut app = window((), |(), ui| {
        row().show(ui, |ui| {
            column().name("Pane").grow(1).show(ui, |ui| {
                block("Tool", 120, 30, Color::RED).empty(ui);
                scroll().max_height(100).show(ui, |ui| lines(ui, 30))
            });
            scroll().name("Sidebar").width(90).show(ui, |_| ());
            label("long text ".repeat(9)).grow(1).font_size(4).show(ui)
        });
        column().name("Card").show(ui, |ui| {
            lines(ui, 2);
            scroll().max_height(100).show(ui, |ui| lines(ui, 30))
        });
        lines(ui, 14);
    });
    assert_eq!(
        [bounds(&mut app, "Pane")[2], bounds(&mut app, "Sidebar")[2], bounds(&mut app, "Card")[3]],
        [120.0, 90.0, 40.0]
    );
}

#[test]
fn a_long_word_that_fills_a_row_leaves_its_neighbours_in_reach() {
    let word = "w".repeat(120);
    let mut app = window((), |(), ui| {
        row().show(ui, |ui| {
            checkbox(&mut false, &word).grow(1).show(ui);
            button("First").show(ui)
        });
        row().show(ui, |ui| {
            label(&word).grow(1).show(ui);
            button("Second").show(ui)
        });
    });
    assert_eq!(["First", "Second"].map(|name| app.get(name).rect().max.x.round()), [400.0; 2]);
}

#[test]
fn a_button_too_narrow_for_its_text_shows_the_start_and_cuts_the_rest() {
    let mut app = window((), |(), ui| {
        _ = button("A label that is far too wide").quiet().width(100).margin(50).show(ui)
    });
    let (image, inside) = (app.image(), Rect::new(vec2(62.0, 50.0), vec2(150.0, 82.0)));
    assert!(inked(&image).count() > 100 && inked(&image).all(|point| inside.contains(point)));
}

#[test]
fn a_row_that_fits_equal_buttons_holds_their_text() {
    type Fit = fn(Element) -> Element;
    let fits: [Fit; 4] = [
        |e| e.align_self(Align::Center),
        |e| e.hugging().right_to_left(true),
        |e| e.absolute(),
        |e| e.fixed().wrap(),
    ];
    for (kind, fit) in fits.into_iter().enumerate() {
        let [natural, equal] = [false, true].map(|equal| {
            let mut app = window((), |(), ui| {
                fit(row().name("Row").gap(8)).show(ui, |ui| {
                    for text in ["Save", "Cancel changes"] {
                        button(text).when(equal, |button| button.grow(1).basis(0)).show(ui);
                    }
                });
            });
            ["Row", "Save", "Cancel changes"].map(|name| bounds(&mut app, name))
        });
        assert!(natural[0][2] > 150.0);
        assert_eq!(equal, natural, "kind {kind}");
    }
}

#[test]
fn a_box_that_fits_its_content_heeds_the_room_and_the_limits_of_its_items() {
    let mut app = window((), |(), ui| {
        row().name("Long").hugging().show(ui, |ui| label("word ".repeat(16)).show(ui));
        row().name("Limited").hugging().show(ui, |ui| label("word ".repeat(4)).max_width(80).show(ui));
        row().name("Based").hugging().show(ui, |ui| column().basis(70).empty(ui));
        row().align_items(Align::Start).height(100).show(ui, |ui| {
            column()
                .name("Equal")
                .show(ui, |ui| (0..2).for_each(|_| _ = label("A").grow(1).basis(0).show(ui)))
        });
    });
    assert_eq!(bounds(&mut app, "Long")[2..], [400.0, 40.0]);
    assert_eq!(bounds(&mut app, "Limited")[2..], [80.0, 40.0]);
    assert_eq!([bounds(&mut app, "Based")[2], bounds(&mut app, "Equal")[3]], [70.0, 40.0]);
}

#[test]
fn a_column_wraps_at_its_greatest_height_wherever_it_is() {
    type Style = fn(Element) -> Element;
    let cases: [(Style, [f32; 2]); 9] = [
        (|e| e.absolute().max_height(40), [40.0, 0.0]),
        (|e| e.fixed().max_height(59), [40.0, 0.0]),
        (|e| e.absolute().max_height(60), [0.0, 40.0]),
        (|e| e.absolute().max_height(20), [80.0, 0.0]),
        (|e| e.absolute().max_height(20).min_height(40), [40.0, 0.0]),
        (|e| e.absolute().max_height(62).padding(5), [45.0, 5.0]),
        (|e| e.fixed().max_height(percent(15)).left(0).right_to_left(true), [0.0, 0.0]),
        (|e| e.absolute().max_height(70).top(0), [0.0, 40.0]),
        (|e| e.hugging().max_height(40), [40.0, 0.0]),
    ];
    for (index, (style, expected)) in cases.into_iter().enumerate() {
        let mut app = window((), |(), ui| {
            column().relative().max_height(45).show(ui, |ui| {
                style(column().wrap()).show(ui, |ui| {
                    ["a", "b", "c"].into_iter().for_each(|name| _ = block(name, 40, 20, Color::RED).empty(ui))
                })
            });
        });
        assert_eq!(bounds(&mut app, "c")[..2], expected, "case {index}");
    }
}

#[test]
fn an_absolute_box_is_measured_within_its_limits() {
    let mut app = window((), |(), ui| {
        let words = |ui: &mut Ui| label("one two three").show(ui);
        let three = |ui: &mut Ui| (0..3).for_each(|_| _ = block("", 40, 20, Color::RED).empty(ui));
        row().name("Row").absolute().max_width(60).show(ui, words);
        column().name("Column").fixed().max_width(60).show(ui, words);
        row().name("Wide").absolute().left(390).min_width(200).show(ui, words);
        row().name("Wrapped").absolute().wrap().max_width(80).show(ui, three);
        column().name("Short").absolute().inset(0).max_height(30).max_width(50).show(ui, three);
    });
    let sizes =
        ["Row", "Column", "Wide", "Wrapped", "Short"].map(|name| app.get(name).rect().size().to_array());
    assert_eq!(sizes, [[60.0, 40.0], [60.0, 40.0], [200.0, 20.0], [80.0, 40.0], [50.0, 30.0]]);
}

#[test]
fn an_absolute_child_fills_its_cell_and_reaches_the_edge_from_one_line() {
    type Style = fn(Element) -> Element;
    let cases: [(Style, [f32; 4]); 8] = [
        (|e| e.inset(0).cell(1, 1).column_span(1).row_span(1), [0.0, 0.0, 100.0, 70.0]),
        (|e| e.inset(0).cell(2, 2), [100.0, 70.0, 50.0, 30.0]),
        (|e| e.inset(0).cell(-3, -3).column_span(2), [0.0, 0.0, 150.0, 70.0]),
        (|e| e.inset(0).column_start(2), [100.0, 0.0, 300.0, 200.0]),
        (|e| e.inset(0).column_start(2).column_span(1), [100.0, 0.0, 50.0, 200.0]),
        (|e| e.inset(0).row_span(1), [0.0, 0.0, 400.0, 200.0]),
        (|e| e.cell(2, 2).size(percent(50), percent(50)), [100.0, 70.0, 25.0, 15.0]),
        (|e| e.inset(0).cell(1, 1).column_span(u16::MAX), [0.0, 0.0, 400.0, 70.0]),
    ];
    for (index, (style, [x, y, width, height])) in cases.into_iter().enumerate() {
        for right_to_left in [false, true] {
            let mut app = window((), |(), ui| {
                let grid = grid().relative().size(400, 200).columns([100, 50]).rows([70, 30]);
                grid.right_to_left(right_to_left).show(ui, |ui| style(named_box("C").absolute()).empty(ui));
            });
            let x = if right_to_left { 400.0 - x - width } else { x };
            assert_eq!(bounds(&mut app, "C"), [x, y, width, height], "case {index}, {right_to_left}");
        }
    }
}

#[test]
fn a_grid_warns_exactly_when_it_runs_out_of_tracks() {
    type Style = fn(Element) -> Element;
    let cases: [(Style, usize, Style, bool); 11] = [
        (|e| e.columns([fr(1)]), 10_000, |e| e, false),
        (|e| e.columns([fr(1)]), 10_002, |e| e, true),
        (|e| e.columns([fr(1), fr(1)]), 10_002, |e| e, false),
        (|e| e.auto_flow(GridFlow::Column), 10_001, |e| e, true),
        (|e| e.columns([fr(1)]), 2, |e| e.row_span(5000), false),
        (|e| e.columns([fr(1)]), 2, |e| e.row_span(5001), true),
        (|e| e, 1, |e| e.column_span(u16::MAX), true),
        (|e| e, 2, |e| e.cell(1, 10_000), false),
        (|e| e, 1, |e| e.cell(1, 10_001), true),
        (|e| e, 1, |e| e.column_start(i16::MIN), true),
        (|e| e.rows([1; 10_001]), 1, |e| e, true),
    ];
    for (index, (container, count, item, warns)) in cases.into_iter().enumerate() {
        let app = window((), |(), ui| {
            container(grid()).show(ui, |ui| (0..count).for_each(|_| _ = item(column().height(1)).empty(ui)));
        });
        let is_it =
            |warning: &String| warning.starts_with(file!()) && warning.contains("10000 rows or columns");
        assert_eq!(
            app.warnings().iter().map(is_it).collect::<Vec<_>>(),
            vec![true; warns.into()],
            "case {index}"
        );
    }
}

#[test]
fn the_longest_buttons_of_a_row_give_way_once_nothing_else_can() {
    let long = "Alle Benachrichtigungen stumm schalten";
    let mut app = window((400, false), |(width, grows), ui| {
        row().width(*width).gap(10).justify_content(Justify::End).show(ui, |ui| {
            label("a few short words").show(ui);
            button("Save").show(ui);
            button(long).name("First").when(*grows, |it| it.grow(1)).show(ui);
            button(long).name("Second").icon(Icon::Check).when(*grows, |it| it.grow(1)).show(ui)
        });
    });
    let mut widths = |state| {
        *app.state_mut() = state;
        ["Save", "First", "Second"].map(|name| bounds(&mut app, name)[2])
    };
    let whole = widths((2000, false));
    assert_eq!(widths((780, false)), whole);
    let [save, first, second] = widths((400, false));
    assert!(save == whole[0] && first == second && (130.0..140.0).contains(&first), "{first} and {second}");
    assert_eq!(widths((220, false)), whole, "too little would be left to read");
    assert!(widths((220, true))[1] < 50.0);
}

#[test]
fn a_long_word_is_broken_in_a_box_that_fits_its_content() {
    let mut app = window((), |(), ui| {
        column().width(90).show(ui, |ui| link("Donaudampfschifffahrt").name("Word").show(ui));
    });
    assert_eq!(bounds(&mut app, "Word")[2..], [90.0, 40.0]);
}

#[test]
fn a_fitted_row_is_wide_enough_for_the_equal_share_of_its_longest_text() {
    let items: [fn(&mut Ui, &str) -> Response; 2] = [
        |ui, text| button(text).min_width(80).grow(1).basis(0).show(ui),
        |ui, text| label(text).padding_x(13).font_weight(500).grow(1).basis(percent(0)).show(ui),
    ];
    for (item, outer) in items.into_iter().flat_map(|item| [(item, row as fn() -> Element), (item, column)]) {
        let mut app = window((), |(), ui| {
            outer().show(ui, |ui| {
                row()
                    .hugging()
                    .show(ui, |ui| ["Save", "Cancel changes"].into_iter().for_each(|text| _ = item(ui, text)))
            });
        });
        assert_eq!(["Save", "Cancel changes"].map(|name| bounds(&mut app, name)[2]), [134.0; 2]);
    }
}

#[test]
fn a_limit_on_one_side_of_an_absolute_box_leaves_a_stated_other_side_alone() {
    let mut app = window((), |(), ui| {
        let square = |name| named_box(name).absolute().aspect_ratio(1);
        square("Low").width(100).max_height(50).empty(ui);
        square("Tall").width(100).min_height(150).empty(ui);
        square("Narrow").height(100).max_width(50).empty(ui);
    });
    let sizes = ["Low", "Tall", "Narrow"].map(|name| app.get(name).rect().size().to_array());
    assert_eq!(sizes, [[100.0, 50.0], [100.0, 150.0], [50.0, 100.0]]);
}

#[test]
fn a_growing_button_with_a_long_text_leaves_the_columns_of_a_grid_equal() {
    let mut app = window((), |(), ui| {
        grid().width(200).columns([fr(1), fr(1)]).show(ui, |ui| {
            button("Alle Benachrichtigungen stumm schalten").name("Long").grow(1).show(ui);
            button("OK").grow(1).show(ui)
        });
    });
    assert_eq!(["Long", "OK"].map(|name| bounds(&mut app, name)[2]), [100.0; 2]);
}

#[test]
fn buttons_stay_whole_where_they_can_be_scrolled_into_view() {
    let long = "Alle Benachrichtigungen stumm schalten";
    let mut app = window(true, |scrolls, ui| {
        column().width(200).when(*scrolls, |it| it.overflow_scroll()).show(ui, |ui| {
            column().show(ui, |ui| {
                row().show(ui, |ui| button(long).name("In a row").show(ui));
                button(long).name("Alone").hugging().show(ui)
            })
        });
    });
    for (scrolls, width) in [(true, 300.0), (false, 200.0), (true, 300.0)] {
        *app.state_mut() = scrolls;
        assert_eq!(["In a row", "Alone"].map(|name| bounds(&mut app, name)[2]), [width; 2]);
    }
}
