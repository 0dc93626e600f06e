use super::*;

/// A box of two lines that folds, between two others, in a column with gaps.
fn section(adjust: impl Fn(Element) -> Element + 'static) -> Harness<'static, bool> {
    let mut app = window(true, move |is_folded, ui| {
        column().gap(10).show(ui, |ui| {
            block("Above", 100, 20, Color::RED).empty(ui);
            adjust(column().name("Section").padding(8)).folded(*is_folded, ms(200)).show(ui, |ui| {
                for name in ["First", "Second"] {
                    column().name(name).size(100, 30).background(Color::GREEN).empty(ui);
                }
            });
            block("Below", 100, 20, Color::BLUE).empty(ui);
            item(0).empty(ui);
        });
    });
    app.image();
    app
}

/// The top of what is below, in each frame of 10 ms.
fn course(app: &mut Harness<bool>) -> Vec<f32> {
    let mut tops = vec![top(app, "Below")];
    for _ in 0..20 {
        app.advance(ms(10));
        assert_eq!(app.stats().view_runs, 0);
        tops.push(top(app, "Below"));
        assert!((top(app, 0) - top(app, "Below") - 30.0).abs() < 0.01, "an animated box trails behind");
        assert_calm(app);
    }
    tops
}

#[test]
fn what_is_below_follows_a_fold_without_a_jump() {
    let adjustments: [fn(Element) -> Element; 4] =
        [|e| e, |e| e.height(100), |e| e.min_height(90), |e| e.margin(6)];
    for (adjust, open) in adjustments.into_iter().zip([116.0, 140.0, 130.0, 128.0]) {
        let mut app = section(adjust);
        for (is_folded, ends) in [(false, [30.0, open]), (true, [open, 30.0])] {
            *app.state_mut() = is_folded;
            let tops = course(&mut app);
            assert_eq!([tops[0], tops[20]], ends);
            let mut steps = tops.windows(2).map(|pair| (pair[1] - pair[0]) / (ends[1] - ends[0]));
            assert!(steps.clone().all(|step| (0.0..0.2).contains(&step)), "{tops:?}");
            assert!(steps.next_back() < Some(0.01), "{tops:?}");
        }
        app.advance(ms(10));
        assert_eq!(app.stats().frames, 0);
    }
}

#[test]
fn folding_content_is_cut_off_and_keeps_its_size() {
    for backend in BACKENDS {
        let mut app = section(|e| e).backend(backend);
        app.image();
        *app.state_mut() = false;
        app.advance(ms(0));
        app.advance(ms(40));
        assert_eq!([bounds(&mut app, "First")[3], bounds(&mut app, "Second")[3]], [30.0; 2]);
        let end = app.get("Section").rect().max.y as u32;
        assert_eq!(
            [pixel(&mut app, 104, end - 2), pixel(&mut app, 104, end + 2)],
            [Color::GREEN, Color::WHITE]
        );
        assert_calm(&mut app);
    }
}

#[test]
fn a_fold_turns_back_from_where_it_is() {
    let mut app = section(|e| e);
    *app.state_mut() = false;
    app.advance(ms(0));
    app.advance(ms(40));
    let before = top(&mut app, "Below");
    *app.state_mut() = true;
    assert_eq!(top(&mut app, "Below"), before);
    assert!(app.find("First").is_none(), "a closing section still takes input");
    assert!(course(&mut app).is_sorted_by(|a, b| a >= b));
}

fn options() -> Harness<'static, bool> {
    window(false, |verbose, ui| {
        collapsible("Advanced").show(ui, |ui| checkbox(verbose, "Verbose").show(ui));
        label("Below").show(ui);
    })
}

#[test]
fn a_collapsible_unfolds_unless_motion_is_reduced() {
    let mut app = options();
    let closed = top(&mut app, "Below");
    app.get("Advanced").click();
    assert_eq!(top(&mut app, "Below"), closed);
    app.advance(ms(50));
    let on_the_way = top(&mut app, "Below");
    app.advance(ms(200));
    let open = top(&mut app, "Below");
    assert!(closed < on_the_way && on_the_way < open);

    let mut app = options().reduced_motion(true);
    app.get("Advanced").click();
    assert_eq!(top(&mut app, "Below"), open);
}

#[test]
fn a_test_can_click_in_a_section_that_has_just_opened() {
    let mut app = options();
    app.get("Advanced").click();
    app.get("Verbose").click();
    assert!(*app.state());
}

#[test]
fn a_list_in_a_folding_section_builds_no_more_rows_than_fit() {
    let mut app = window(false, |is_open, ui| {
        collapsible("Log")
            .open(is_open)
            .grow(1)
            .show(ui, |ui| list(1_000_000).grow(1).show(ui, |ui, index| label(index).show(ui)));
    });
    for is_open in [true, false, true] {
        app.image();
        *app.state_mut() = is_open;
        for time in [0, 1, 16, 80, 100] {
            app.advance(ms(time));
            assert!(app.stats().nodes_declared < 1000, "{:?}", app.stats());
            assert_calm(&mut app);
        }
    }
}

#[test]
fn a_popup_goes_at_once_with_its_section() {
    let mut app = window(false, |is_folded, ui| {
        column().folded(*is_folded, ms(200)).show(ui, |ui| {
            let anchor = block("Anchor", 100, 50, Color::GREEN).empty(ui);
            popup(&anchor).show(ui, |ui| block("Inside", 60, 60, Color::RED).empty(ui))
        });
    });
    let middle = (app.get("Inside").rect().min + 30.0).as_uvec2();
    app.advance(ms(300));
    assert_eq!(pixel(&mut app, middle.x, middle.y), Color::RED);
    *app.state_mut() = true;
    assert_eq!([pixel(&mut app, 20, 20), pixel(&mut app, middle.x, middle.y)], [Color::GREEN, Color::WHITE]);
    assert_calm(&mut app);
}

#[test]
fn borders_and_heights_from_a_ratio_fold_too() {
    let adjustments: [fn(Element) -> Element; 2] =
        [|e| e.border(6, Color::RED), |e| e.width(120).aspect_ratio(1)];
    for adjust in adjustments {
        let mut app = section(adjust);
        for is_folded in [false, true] {
            *app.state_mut() = is_folded;
            let tops = course(&mut app);
            let mut steps = tops.windows(2).map(|pair| (pair[1] - pair[0]) / (tops[20] - tops[0]));
            assert!(steps.clone().all(|step| (0.0..0.2).contains(&step)), "{tops:?}");
            assert!(steps.next_back() < Some(0.01), "{tops:?}");
        }
    }
}

fn unfold<S>(app: &mut Harness<S>, open: impl FnOnce(&mut S)) {
    app.image();
    open(app.state_mut());
    for _ in 0..20 {
        assert_calm(app);
        app.advance(ms(16));
    }
}

#[test]
fn what_takes_the_focus_as_its_section_unfolds_ends_up_just_in_view() {
    let content = |ui: &mut Ui| {
        block("First", 50, 100, Color::RED).empty(ui);
        text_input(&mut String::new()).name("Input").autofocus().show(ui);
        block("Last", 50, 300, Color::RED).empty(ui)
    };
    let mut app = window(true, move |is_folded, ui| {
        scroll().grow(1).show(ui, |ui| {
            block("Above", 50, 280, Color::BLUE).empty(ui);
            column().shrink(0).folded(*is_folded, ms(200)).show(ui, content)
        });
    });
    unfold(&mut app, |is_folded| *is_folded = false);
    assert!((280.0..=300.0).contains(&app.get("Input").rect().max.y));

    let mut app = window(true, move |is_folded, ui| {
        _ = scroll().height(200).folded(*is_folded, ms(200)).show(ui, content)
    });
    unfold(&mut app, |is_folded| *is_folded = false);
    assert_eq!(top(&mut app, "First"), 0.0);
}

#[test]
fn a_list_that_is_sent_to_a_row_as_it_unfolds_ends_up_as_without_motion() {
    let aligns = [ScrollAlign::Nearest, ScrollAlign::Start, ScrollAlign::Center, ScrollAlign::End];
    for (index, align) in [3, 500, 999].into_iter().flat_map(|index| aligns.map(|align| (index, align))) {
        let tops = [false, true].map(|is_reduced| {
            let mut app = window((false, ScrollState::new()), |(is_open, place), ui| {
                collapsible("Log").open(is_open).grow(1).show(ui, |ui| {
                    list(1000).scroll_state(place).grow(1).show(ui, |ui, row| label(row).height(30).show(ui))
                });
            })
            .reduced_motion(is_reduced);
            let tops = [index, 700].map(|index| {
                unfold(&mut app, |(is_open, _)| *is_open = false);
                unfold(&mut app, |(is_open, place)| {
                    *is_open = true;
                    place.scroll_to_index(index, align);
                });
                top(&mut app, index).round()
            });
            app.move_pointer(200, 200);
            app.scroll_by(0, 30);
            assert_eq!(top(&mut app, 700).round(), tops[1] - 30.0);
            tops
        });
        assert_eq!(tops[0], tops[1], "{index} {align:?}");
    }
}

#[test]
fn folds_take_only_the_gaps_that_there_are_in_that_frame() {
    let mut app = window((false, 0), |&mut (is_folded, others), ui| {
        column().name("Column").gap(20).show(ui, |ui| {
            (0..2).for_each(|_| _ = block("Fold", 50, 30, Color::RED).folded(is_folded, ms(200)).empty(ui));
            (0..others).for_each(|_| _ = block("Other", 50, 30, Color::BLUE).empty(ui));
        });
    });
    app.image();
    app.state_mut().0 = true;
    app.advance(ms(0));
    app.advance(ms(100));
    let share = app.get("Column").rect().height() / 80.0;
    assert!(share > 0.1, "{share}");
    app.state_mut().1 = 1;
    assert!((top(&mut app, "Other") - 100.0 * share).abs() < 0.01);
    assert_calm(&mut app);
}
