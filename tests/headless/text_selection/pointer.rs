//! Drags and clicks.

use tilepane::widgets::Pane;

use super::*;
use crate::support::{BACKENDS, assert_fresh, top, with_world_fonts};

#[test]
fn selectable_neighbours_join_either_way_and_others_are_passed_over() {
    let mut app = window((), |(), ui| {
        label("One").selectable().show(ui);
        label("Not this").show(ui);
        heading("Two").selectable().show(ui);
        rich_text().selectable().show(ui, |text| _ = text.add("Thr").add(span("ee").bold()));
    });
    let (first, last) = (start_of(&mut app, "One"), end_of(&mut app, "Three"));
    for (from, to) in [(first, last), (last, first)] {
        drag(&mut app, from, to);
        assert_eq!(copied(&mut app), "One\nTwo\nThree");
        assert_eq!((app.get("Two").selection(), app.get("Not this").selection()), (Some(0..3), None));
    }
}

#[test]
fn a_drag_runs_no_view_and_paints_only_the_texts_that_it_changes() {
    for backend in BACKENDS {
        let mut app = page(&["Alpha", "Beta", "Gamma", "Delta"]).backend(backend);
        let (plain, start) = (app.image(), start_of(&mut app, "Alpha"));
        app.move_pointer(start.x, start.y);
        assert_eq!(app.cursor(), Cursor::Text);
        app.pointer_down();
        assert_eq!((app.stats().view_runs, app.stats().nodes_painted), (0, 0));
        for (name, painted) in [("Gamma", 3), ("Delta", 1), ("Delta", 0), ("Beta", 2)] {
            let end = end_of(&mut app, name);
            app.move_pointer(end.x, end.y);
            assert_eq!((app.stats().view_runs, app.stats().nodes_painted), (0, painted), "to {name}");
            assert_fresh(&mut app);
        }
        app.pointer_up();
        assert_eq!(app.stats().view_runs, 0);
        assert!(app.image() != plain);
        app.click_at(200, 280);
        assert!(app.image() == plain);
    }
}

#[test]
fn two_clicks_select_by_words_and_three_by_paragraphs() {
    let mut app = page(&["first words here\nand more", "second label", "third"]);
    let word = vec2(60.0, top(&mut app, "first words here\nand more") + 8.0);
    let below = start_of(&mut app, "second label") + vec2(10.0, 0.0);
    press_times(&mut app, word, 2);
    assert_eq!((app.stats().view_runs, app.selected_text()), (0, "words".into()));
    app.move_pointer(below.x, below.y);
    assert_eq!(app.selected_text(), "words here\nand more\nsecond");
    app.move_pointer(15, word.y);
    assert_eq!(app.selected_text(), "first words");
    app.pointer_up();

    press_times(&mut app, below, 3);
    assert_eq!(app.selected_text(), "second label");
    app.move_pointer(word.x, word.y + 20.0);
    assert_eq!(app.selected_text(), "and more\nsecond label");
}

#[test]
fn shift_and_a_click_move_the_far_end() {
    let mut app = page(&["Alpha", "Beta", "Gamma"]);
    let start = start_of(&mut app, "Beta");
    app.click_at(start.x, start.y);
    for (point, text) in [(end_of(&mut app, "Gamma"), "Beta\nGamma"), (start_of(&mut app, "Alpha"), "Alpha")]
    {
        app.hold(Mods::SHIFT, |app| app.click_at(point.x, point.y));
        assert_eq!(app.selected_text(), text);
    }
}

#[test]
fn padding_gaps_and_what_is_past_the_end_stand_for_the_nearest_text() {
    let mut app = page(&["Alpha", "Beta", "Gamma"]);
    let gap = top(&mut app, "Gamma") - 5.0;
    drag(&mut app, vec2(30.0, 2.0), vec2(20.0, gap));
    assert_eq!(app.selected_text(), "Alpha\nBeta");
    drag(&mut app, vec2(20.0, gap), vec2(15.0, 900.0));
    assert_eq!(app.selected_text(), "Gamma");
}

#[test]
fn copying_leaves_out_controls_icons_and_what_opts_out() {
    let mut app = window(String::from("typed"), |typed, ui| {
        column().selectable().name("Page").show(ui, |ui| {
            row().gap(8).show(ui, |ui| {
                label("12").unselectable().show(ui);
                icon(Icon::Star).show(ui);
                label("Ada").show(ui);
                button("Reply").show(ui);
                link("wrote").show(ui)
            });
            text_input(typed).name("Note").show(ui);
            label("").show(ui);
            label("hidden").hidden(true).show(ui);
            grid()
                .columns([fr(1), fr(1)])
                .show(ui, |ui| ["a", "b", "c", "d"].into_iter().for_each(|text| _ = label(text).show(ui)));
            label("a\u{fffc} long title that is cut short").width(60).ellipsis().show(ui)
        });
    });
    app.get("Page").select_all_text();
    assert_eq!(copied(&mut app), "Ada wrote\n\na\tb\nc\td\na long title that is cut short");
}

#[test]
fn a_drag_past_an_ellipsis_takes_what_it_stands_for() {
    const LONG: &str = "a title that is a good deal too long for the room that it has been given";
    for lines in [1, 2] {
        let mut app = window((), |(), ui| _ = label(LONG).selectable().width(90).max_lines(lines).show(ui));
        let bottom = app.get(LONG).rect().max.y;
        drag(&mut app, vec2(1.0, 8.0), vec2(95.0, bottom - 8.0));
        assert_eq!(app.selected_text(), LONG);
    }
}

#[test]
fn links_are_dragged_across_and_from_and_still_click() {
    let mut app = window(0, |clicks, ui| {
        column().selectable().show(ui, |ui| {
            *clicks += i32::from(link("Home").show(ui).clicked());
            rich_text().show(ui, |text| {
                *clicks += i32::from(text.link("Terms").clicked());
                text.add(" apply");
            })
        });
    });
    drag_over(&mut app, "Home", "Terms");
    assert_eq!(app.selected_text(), "Home\nTerms");
    drag_over(&mut app, "Terms", "Terms");
    assert_eq!((app.selected_text(), *app.state()), ("Terms".into(), 0));
    for name in ["Home", "Terms"] {
        app.get(name).click();
        assert_eq!(app.cursor(), Cursor::Pointer);
    }
    assert_eq!((app.selected_text(), *app.state()), (String::new(), 2));
}

#[test]
fn clicks_reach_the_box_around_but_a_drag_that_selects_does_not() {
    let mut app = window(Vec::new(), |heard, ui| {
        let card = column().clickable().show(ui, |ui| label("Some words").selectable().show(ui));
        let events =
            [("click", card.clicked()), ("double", card.double_clicked()), ("right", card.right_clicked())];
        heard.extend(events.into_iter().filter(|event| event.1).map(|event| event.0));
    });
    drag(&mut app, vec2(1.0, 8.0), vec2(200.0, 8.0));
    assert_eq!((app.selected_text(), app.state().len()), ("Some words".into(), 0));
    drag(&mut app, vec2(10.0, 8.0), vec2(13.0, 8.0));
    assert_eq!(app.selected_text(), "", "a hand that slips still clicks");
    app.get("Some words").double_click();
    assert_eq!(app.selected_text(), "words");
    app.get("Some words").right_click();
    assert_eq!(*app.state(), ["click", "click", "click", "double", "right"]);
}

#[test]
fn of_a_selectable_and_a_draggable_box_the_inner_one_takes_the_drag() {
    let mut app = window(0.0, |moved, ui| {
        column().selectable().show(ui, |ui| {
            label("Above").show(ui);
            let card = column().draggable().show(ui, |ui| {
                label("Title").show(ui);
                label("Code").selectable().show(ui)
            });
            *moved += card.drag_delta().x;
        });
    });
    drag_over(&mut app, "Code", "Code");
    assert_eq!((app.selected_text(), *app.state()), ("Code".into(), 0.0));
    drag_over(&mut app, "Above", "Code");
    assert_eq!((app.selected_text(), *app.state()), ("Above\nTitle\nCode".into(), 0.0));
    app.get("Title").drag_by(30, 0);
    assert_eq!((app.selected_text(), *app.state()), (String::new(), 30.0));
}

#[test]
fn a_selection_stays_in_its_pane_and_its_dialog() {
    let mut app = window(false, |is_open, ui| {
        splitter()
            .selectable()
            .grow(1)
            .show(ui, |ui, pane| label(if pane == Pane::First { "Left" } else { "Right" }).show(ui));
        is_open.then(|| dialog("Title").show(ui, |ui| label("Asked").selectable().show(ui)));
    })
    .reduced_motion(true);
    drag_over(&mut app, "Left", "Right");
    app.press(Mods::COMMAND + Key::Char('a'));
    assert_eq!(copied(&mut app), "Left");
    *app.state_mut() = true;
    assert_eq!(copied(&mut app), "", "it is behind the dialog");
    let end = end_of(&mut app, "Asked");
    drag(&mut app, end, vec2(2.0, 2.0));
    assert_eq!(copied(&mut app), "Asked");
    *app.state_mut() = false;
    assert_eq!(app.selected_text(), "");
}

#[test]
fn a_drag_that_strays_over_the_next_page_stays_in_its_own() {
    let mut app = window((), |(), ui| {
        row().grow(1).show(ui, |ui| {
            for texts in [["a", "b"], ["c", "d"]] {
                scroll()
                    .grow(1)
                    .basis(0)
                    .show(ui, |ui| texts.into_iter().for_each(|text| _ = label(text).selectable().show(ui)));
            }
        });
    });
    let (from, to) = (end_of(&mut app, "d"), start_of(&mut app, "a"));
    drag(&mut app, from, to);
    assert_eq!(app.selected_text(), "c\nd");
}

#[test]
fn right_to_left_text_is_selected_from_the_right() {
    let mut app = with_world_fonts(window((), |(), ui| {
        row()
            .selectable()
            .right_to_left(true)
            .gap(20)
            .show(ui, |ui| ["אחד", "שניים"].into_iter().for_each(|text| _ = label(text).show(ui)));
    }));
    drag(&mut app, vec2(399.0, 8.0), vec2(20.0, 8.0));
    assert_eq!(app.selected_text(), "אחד שניים");
    app.press(Mods::SHIFT + Key::Right);
    assert_eq!(app.selected_text(), "אחד שניי");
}

#[test]
fn a_drag_that_rests_at_or_past_an_edge_scrolls_and_goes_on_selecting() {
    for y in [197, 230] {
        let mut app = window((), |(), ui| {
            scroll()
                .height(200)
                .shrink(0)
                .show(ui, |ui| label("line\n".repeat(500)).name("Text").selectable().show(ui));
            label("Footer").selectable().show(ui);
        });
        sweep(&mut app, vec2(1.0, 10.0), vec2(60.0, y as f32));
        let before = app.selected_text().len();
        rest(&mut app, 30);
        assert_eq!(app.stats().view_runs, 0);
        let text = app.selected_text();
        assert!(top(&mut app, "Text") < -50.0 && text.len() > before && !text.contains("Footer"), "{text:?}");
        app.pointer_up();
        let stopped = top(&mut app, "Text");
        app.advance(ms(3000));
        assert!(top(&mut app, "Text") == stopped && app.is_asleep());
    }
}

#[test]
fn nested_scrollers_scroll_in_turn_and_sideways() {
    let mut app = window((), |(), ui| {
        scroll().selectable().height(200).show(ui, |ui| {
            scroll()
                .horizontal()
                .width(200)
                .padding_bottom(20)
                .shrink(0)
                .text_wrap(false)
                .show(ui, |ui| label("wide ".repeat(20)).name("Wide").show(ui));
            scroll()
                .height(100)
                .shrink(0)
                .show(ui, |ui| (0..10).for_each(|n| _ = label(format!("in{n}")).show(ui)));
            (0..20).for_each(|n| _ = label(format!("out{n}")).show(ui));
        });
    });
    sweep(&mut app, vec2(1.0, 8.0), vec2(260.0, 8.0));
    rest(&mut app, 40);
    assert_eq!(app.selected_text(), "wide ".repeat(20));
    app.pointer_up();

    let start = start_of(&mut app, "in0");
    sweep(&mut app, start, vec2(100.0, 260.0));
    rest(&mut app, 60);
    let text = app.selected_text();
    assert!(text.starts_with("in0\n") && text.contains("in9\nout0") && text.ends_with("out19"), "{text:?}");
    assert_fresh(&mut app);
}

#[test]
fn the_wheel_extends_a_drag() {
    let mut app = window((), |(), ui| {
        scroll().selectable().grow(1).show(ui, |ui| (0..200).for_each(|n| _ = label(n).height(20).show(ui)));
    });
    app.move_pointer(100, 10);
    app.pointer_down();
    app.scroll_by(0, 2000);
    assert_eq!(app.selected_text().lines().last(), Some("100"));
    app.scroll_by(0, -1000);
    assert_fresh(&mut app);
}

#[test]
fn a_selection_shows_on_the_accent_colour_and_over_an_ellipsis() {
    for theme in [Theme::light(), Theme::dark()] {
        let mut app = window((), |(), ui| {
            let bubble = column().selectable().name("Bubble").width(100).background(ui.theme().accent);
            bubble.show(ui, |ui| {
                label("a message that is cut short").color(ui.theme().on_accent).ellipsis().show(ui)
            });
        })
        .theme(theme);
        let plain = app.image();
        app.get("Bubble").select_all_text();
        let selected = app.image();
        let is_marked = |x: &u32| (0..3).any(|c| plain[(*x, 1)][c].abs_diff(selected[(*x, 1)][c]) > 30);
        let marked: Vec<u32> = (0..120).filter(is_marked).collect();
        assert!(marked.len() > 85 && marked.last() == Some(&(marked.len() as u32 - 1)), "{marked:?}");
    }
}
