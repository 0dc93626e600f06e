//! What is far out of a scroller's view costs next to nothing, and still shows, exports and reads as it should.

use image::imageops::crop_imm;
use tilepane::FrameStats;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::screen_reader::ScreenReader;
use crate::support::{ShowEmpty, assert_fresh, block, inked, largest_difference, pixel, top, window};

const ROW: f32 = 30.0;

fn entry(ui: &mut Ui, id: usize) {
    row().key(id).height(ROW).show(ui, |ui| {
        label(format_args!("Entry {id}")).grow(1).show(ui);
        button(format_args!("Remove {id}")).show(ui);
    });
}

fn entries(count: usize) -> Harness<'static, Vec<usize>> {
    window(Vec::from_iter(0..count), |ids, ui| {
        scroll().grow(1).show(ui, |ui| ids.iter().for_each(|&id| entry(ui, id)));
    })
}

/// The counters of the passes after style.
fn work(stats: FrameStats) -> [usize; 6] {
    let FrameStats { nodes_laid_out, layout_queries, nodes_placed, nodes_ordered, nodes_painted, .. } = stats;
    [nodes_laid_out, layout_queries, nodes_placed, nodes_ordered, nodes_painted, stats.items_layered]
}

#[test]
fn changes_to_a_long_column_cost_the_same_with_ten_times_the_rows() {
    type Change = fn(&mut Harness<Vec<usize>>);
    let changes: [Change; 7] = [
        |app| app.state_mut().insert(0, 50_000),
        |app| app.state_mut().push(50_001),
        |app| _ = app.state_mut().remove(3),
        |app| app.state_mut().swap(2, 7),
        |app| app.resize(400, 280),
        |app| app.scroll_by(0, 900),
        |app| app.rescale(1.25),
    ];
    let [few, many] = [200, 2000].map(|count| {
        let mut app = entries(count);
        app.move_pointer(100, 100);
        changes.map(|change| {
            change(&mut app);
            let work = work(app.stats());
            assert_fresh(&mut app);
            work
        })
    });
    assert_eq!(few, many);
    assert!(few.iter().all(|[_, queries, ..]| *queries < 60), "{few:?}");
}

#[test]
fn a_first_frame_paints_only_what_is_near() {
    let [few, many] = [200, 2000].map(|count| entries(count).stats());
    assert_eq!((few.nodes_painted, few.nodes_ordered), (many.nodes_painted, many.nodes_ordered));
    assert!(few.nodes_painted < 200, "{few:?}");
}

#[test]
fn a_label_that_grows_asks_none_of_its_siblings() {
    let queries = [20, 500].map(|count| {
        let mut app = window("Saving", move |text, ui| {
            scroll().grow(1).align_items(Align::Start).show(ui, |ui| {
                column().show(ui, |ui| {
                    label(*text).show(ui);
                    (0..count).for_each(|index| {
                        _ = label(format_args!("A longer sibling {}", index % 10)).show(ui)
                    });
                })
            });
        });
        app.state();
        *app.state_mut() = "Saved it all";
        app.stats().layout_queries
    });
    assert!(queries[0] == queries[1] && queries[0] < 30, "{queries:?}");
}

#[test]
fn a_page_that_is_shown_again_keeps_its_layout() {
    let mut app = window((false, "One"), |(is_hidden, text), ui| {
        scroll().grow(1).hidden(*is_hidden).show(ui, |ui| {
            label(*text).name("Title").align_self(Align::Start).show(ui);
            (0..100).for_each(|index| _ = button(index).show(ui));
        });
    });
    let width = app.get("Title").rect().width();
    for state in [(true, "One"), (true, "One and more")] {
        *app.state_mut() = state;
        app.state();
    }
    app.state_mut().0 = false;
    assert!(app.stats().nodes_laid_out <= 4, "{:?}", app.stats());
    assert!(app.get("Title").rect().width() > 2.0 * width);
    assert_fresh(&mut app);
}

#[test]
fn what_reaches_into_view_from_far_away_is_drawn() {
    fn red() -> Element {
        block("Red", 50, 50, Color::RED)
    }
    let reachers: [fn(&mut Ui) -> Response; 8] = [
        |ui| red().translate(0, -5000).empty(ui),
        |ui| red().shadow(0, -5000, 0, Color::RED).empty(ui),
        |ui| red().relative().top(-5000).empty(ui),
        |ui| red().fixed().left(0).top(0).empty(ui),
        |ui| column().clip().height(9).show(ui, |ui| red().absolute().left(0).top(0).empty(ui)),
        |ui| column().relative().show(ui, |ui| red().absolute().left(0).top(-5000).empty(ui)),
        |ui| column().height(0).justify_content(Justify::End).show(ui, |ui| red().height(5000).empty(ui)),
        |ui| popup(&red().empty(ui)).show(ui, |_| ()),
    ];
    for (index, reacher) in reachers.into_iter().enumerate() {
        let mut app = window(false, move |is_there, ui| {
            scroll().grow(1).show(ui, |ui| {
                column().height(5000).empty(ui);
                column().show(ui, |ui| column().show(ui, |ui| _ = is_there.then(|| reacher(ui))));
            });
        });
        assert_eq!(pixel(&mut app, 25, 25), Color::WHITE);
        *app.state_mut() = true;
        // The popup hides with its anchor.
        assert_eq!(pixel(&mut app, 25, 25), if index < 7 { Color::RED } else { Color::WHITE }, "{index}");
        assert_fresh(&mut app);
    }
}

#[test]
fn a_far_row_has_its_place_and_can_be_exported_and_scrolled_to() {
    let mut app = entries(1000);
    assert_eq!(top(&mut app, "Entry 900") - top(&mut app, "Entry 0"), 900.0 * ROW);
    let far = app.get("Remove 900").export(1);
    app.get("Remove 900").scroll_into_view();
    assert!(far.pixels() == app.get("Remove 900").export(1).pixels());
    assert!(app.get(role(Role::ScrollView)).rect().contains(app.get("Remove 900").rect().center()));
    assert_fresh(&mut app);
}

#[test]
fn tab_passes_over_far_rows_on_a_hidden_back_face() {
    let mut app = window((), |(), ui| {
        column()
            .rotate_y(180)
            .backface_hidden()
            .show(ui, |ui| scroll().height(200).show(ui, |ui| (0..100).for_each(|id| entry(ui, id))));
        button("Front").show(ui);
    });
    app.press(Key::Tab);
    assert!(app.get("Front").is_focused());
}

#[test]
fn an_export_has_all_of_a_long_column() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            column()
                .name("All")
                .show(ui, |ui| (0..100).for_each(|_| _ = block("", 20, 40, Color::RED).empty(ui)))
        });
    });
    let picture = app.get("All").export(1);
    assert!((0..4000).all(|y| picture.pixels().get_pixel(5, y).0 == Color::RED.to_array()));
}

#[test]
fn a_far_control_under_the_scrollbar_gets_its_gutter_at_once() {
    let mut app = window(0, |indent, ui| {
        scroll().grow(1).show(ui, |ui| {
            column().name("Spacer").height(5000).empty(ui);
            row().show(ui, |ui| {
                column().width(*indent).empty(ui);
                row().show(ui, |ui| button("Far").width(50).show(ui))
            });
        });
    });
    let width = app.get("Spacer").rect().width();
    *app.state_mut() = 350;
    assert!(app.get("Spacer").rect().width() < width);
}

#[test]
fn a_screen_reader_hears_of_few_of_the_rows_that_moved() {
    let mut app = entries(1000);
    let mut reader = ScreenReader::connect(&mut app);
    app.state_mut().insert(0, 50_000);
    assert!(reader.listen(&mut app) < 200);
    assert!(app.stats().nodes_described < 20, "{:?}", app.stats());
    let far = reader.get("Remove 400").bounding_box().unwrap();
    assert_eq!(far.y0 as f32, top(&mut app, "Remove 400"));
    assert_eq!(reader.dump(), ScreenReader::connect(&mut app).dump());
}

/// A fresh frame leaves out the same boxes, but an export leaves out none.
#[test]
fn what_spills_far_beyond_its_box_is_drawn_as_in_an_export() {
    fn lines() -> String {
        "A line\n".repeat(300)
    }
    let spillers: [fn(&mut Ui) -> Response; 10] = [
        |ui| label(lines()).height(20).show(ui),
        |ui| label(lines()).max_height(20).show(ui),
        |ui| label(lines()).size(200, 20).show(ui),
        |ui| row().height(20).show(ui, |ui| label(lines()).show(ui)),
        |ui| grid().height(20).show(ui, |ui| block("", 50, 5000, Color::RED).empty(ui)),
        |ui| block("", 9000, 50, Color::RED).margin_left(-4450).rotate(90).empty(ui),
        |ui| block("", 50, 50, Color::RED).scale(200).empty(ui),
        |ui| block("", 50, 500, Color::RED).reflect(Side::Below, 2000).empty(ui),
        |ui| block("", 50, 50, Color::RED).outline(5000, 0, Color::RED).empty(ui),
        |ui| {
            let tall = Rect::new(Vec2::ZERO, vec2(50.0, 5000.0));
            canvas().height(20).show(ui, |painter| painter.fill(tall, Color::RED))
        },
    ];
    for (index, spiller) in spillers.into_iter().enumerate() {
        let mut app = window((), move |(), ui| {
            scroll().grow(1).background(Color::WHITE).show(ui, |ui| {
                column().show(ui, spiller);
                column().height(9000).empty(ui);
            });
        });
        app.move_pointer(100, 100);
        app.scroll_by(0, 2600);
        let (frame, export) = (app.image(), app.get(role(Role::ScrollView)).export(1));
        let [frame, export] = [&frame, export.pixels()].map(|it| crop_imm(it, 0, 0, 380, 300).to_image());
        assert!(largest_difference(&frame, &export) <= 1, "{index}");
        // A canvas clips.
        assert_eq!(inked(&frame).next().is_some(), index < 9, "{index}");
    }
}

#[test]
fn a_far_row_takes_the_focus_and_keys_and_shows_its_dialog() {
    let mut app = window(String::new(), |text, ui| {
        scroll().grow(1).show(ui, |ui| {
            button("First").show(ui);
            column().height(9000).empty(ui);
            row().show(ui, |ui| {
                text_input(text).name("Far").width(100).show(ui);
                if *text == "ab" {
                    let question = dialog("Sure?").show(ui, |ui| {
                        button("Yes").show(ui).clicked().then(|| ui.dismiss());
                    });
                    question.dismissed().then(|| text.clear());
                }
            });
        });
    });
    app.press(Key::Tab);
    app.press(Key::Tab);
    app.advance(ms(1000));
    assert!(app.get("Far").is_focused() && top(&mut app, "Far") < 300.0);
    app.move_pointer(200, 100);
    app.scroll_by(0, -9000);
    app.type_text("a");
    app.advance(ms(1000));
    assert!(top(&mut app, "Far") < 300.0);
    app.scroll_by(0, -9000);
    app.state_mut().push('b');
    app.advance(ms(1000));
    assert_fresh(&mut app);
    app.get("Yes").click();
    assert_eq!(app.state(), "");
}
