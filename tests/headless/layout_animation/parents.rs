use super::*;

struct Board {
    columns: [Vec<i32>; 2],
    note: String,
}

fn card(id: i32, note: &mut String, ui: &mut Ui) -> bool {
    let card = sliding(row().global_key(id).name(format_args!("Card {id}"))).height(40).shrink(0);
    card.background(if id == 0 { Color::RED } else { Color::BLUE }).show_with(ui, |ui| {
        if id != 0 {
            return false;
        }
        let mut runs = ui.state::<u32>();
        *runs += 1;
        ui.set_value(*runs);
        text_input(note).name("Note").width(60).show(ui);
        scroll().width(30).show(ui, |ui| block("Tall", 10, 400, Color::GREEN).empty(ui));
        button("Go").show(ui).clicked()
    })
}

/// Two scrollers side by side, of which the second holds its cards deeper.
fn board() -> Harness<'static, Board> {
    let mut app = window(Board { columns: [vec![0, 1], vec![2]], note: String::new() }, |board, ui| {
        row().grow(1).gap(40).show(ui, |ui| {
            for side in 0..2 {
                let mut cards = |ui: &mut Ui| {
                    for id in board.columns[side].clone() {
                        if card(id, &mut board.note, ui) {
                            board.columns[side].retain(|&other| other != id);
                            board.columns[1 - side].push(id);
                        }
                    }
                };
                sliding(scroll()).width(180).background(Color::GRAY).show(ui, |ui| match side {
                    0 => cards(ui),
                    _ => _ = column().show(ui, |ui| ui.scope(cards)),
                });
            }
        });
    });
    app.image();
    app
}

fn send(app: &mut Harness<Board>, to: usize) {
    let columns = &mut app.state_mut().columns;
    columns[1 - to].retain(|&id| id != 0);
    columns[to].push(0);
}

fn runs(app: &mut Harness<Board>) -> u32 {
    app.get("Card 0").value().parse().unwrap()
}

#[test]
fn a_card_keeps_its_state_focus_caret_and_scroll_offset_both_ways() {
    let mut app = board();
    app.get("Tall").hover();
    app.scroll_by(0, 25);
    app.get("Note").click();
    app.type_text("ad");
    app.press(Key::Left);
    for (to, letter) in [(1, "b"), (0, "c")] {
        let before = runs(&mut app);
        send(&mut app, to);
        assert!(runs(&mut app) > before && app.get("Note").is_focused());
        app.type_text(letter);
        app.advance(ms(200));
        assert_eq!(bounds(&mut app, "Card 0")[..2], [220.0 * to as f32, 40.0]);
        assert_eq!(top(&mut app, "Tall"), 15.0);
        assert_calm(&mut app);
    }
    assert_eq!(app.state().note, "abcd");
}

#[test]
fn a_card_flies_from_its_old_place_above_both_columns() {
    for backend in BACKENDS {
        let mut app = board().backend(backend);
        app.image();
        for (to, from, middle) in [(1, [0.0, 0.0], [110.0, 20.0]), (0, [220.0, 40.0], [110.0, 40.0])] {
            send(&mut app, to);
            assert_eq!(bounds(&mut app, "Card 0")[..2], from);
            app.advance(ms(100));
            assert_eq!(
                [app.stats().view_runs, app.stats().nodes_laid_out, app.stats().nodes_painted],
                [0; 3]
            );
            assert_eq!(bounds(&mut app, "Card 0")[..2], middle);
            let y = middle[1] as u32 + 37;
            assert_eq!([184, 285].map(|x| pixel(&mut app, x, y)), [Color::RED; 2]);
            assert_eq!(app.widget_at(285, y).unwrap().name(), "Card 0");
            assert_calm(&mut app);
            app.advance(ms(100));
            assert!(!reasons(&app).contains(&LayerReason::Animation));
            assert_calm(&mut app);
        }
    }
}

#[test]
fn a_card_turns_back_in_flight() {
    let mut app = board();
    send(&mut app, 1);
    app.advance(ms(0));
    app.advance(ms(100));
    let before = bounds(&mut app, "Card 0");
    send(&mut app, 0);
    assert_eq!(bounds(&mut app, "Card 0"), before);
    assert_calm(&mut app);
}

#[test]
fn a_card_that_moves_itself_in_the_middle_of_a_run_is_no_duplicate() {
    let mut app = board();
    for x in [220.0, 0.0] {
        let before = runs(&mut app);
        app.get("Go").click();
        app.advance(ms(200));
        assert!(runs(&mut app) > before && app.get("Go").is_focused());
        assert_eq!(bounds(&mut app, "Card 0")[0], x);
        assert_calm(&mut app);
    }
}

#[test]
fn equal_global_keys_are_reported_and_both_widgets_work() {
    let mut app = window((), |(), ui| {
        memo(()).show(ui, |ui| label("First").global_key(1).show(ui));
        column().show(ui, |ui| label("Second").global_key(1).show(ui));
    });
    for _ in 0..3 {
        app.state_mut();
        assert!(top(&mut app, "First") < top(&mut app, "Second"));
    }
    assert!(matches!(app.warnings(), [only] if only.contains("same global key")), "{:?}", app.warnings());
}

#[test]
fn a_key_outlives_its_parent_and_plays_neither_exit_nor_enter() {
    let mut app = window(0, |side, ui| {
        column().key(*side).margin_left(*side * 200).show(ui, |ui| {
            let card = block("Card", 50, 50, Color::RED).global_key("card").transition(ms(200));
            card.enter(|s| s.opacity(0)).exit(|s| s.opacity(0)).empty(ui)
        });
    });
    app.advance(ms(0));
    app.advance(ms(200));
    *app.state_mut() = 1;
    assert_eq!([pixel(&mut app, 20, 20), pixel(&mut app, 220, 20)], [Color::WHITE, Color::RED]);
    assert_calm(&mut app);
}

#[test]
fn a_parent_and_its_child_can_change_places() {
    let mut app = window([0, 1], |&mut [outer, inner], ui| {
        let card = |id: i32| sliding(column().global_key(id).name(id).padding(20).background(Color::RED));
        card(outer).show(ui, |ui| card(inner).empty(ui));
    });
    app.image();
    app.state_mut().reverse();
    assert_eq!([top(&mut app, 0), top(&mut app, 1)], [0.0, 20.0]);
    app.advance(ms(200));
    assert_eq!([top(&mut app, 0), top(&mut app, 1)], [20.0, 0.0]);
    assert_calm(&mut app);
}

#[test]
fn previews_and_trials_leave_the_real_widget_its_key() {
    let mut app = window((), |(), ui| {
        let content =
            |ui: &mut Ui| column().global_key(1).size(50, 50).show(ui, |ui| *ui.state::<u32>() += 1);
        ui.trial(|ui| _ = content(ui));
        drag_source(1).name("Source").show(ui, content);
    });
    app.move_pointer(20, 20);
    app.pointer_down();
    app.move_pointer(200, 200);
    assert_eq!(bounds(&mut app, "Source")[3], 50.0);
    assert_calm(&mut app);
}

#[test]
fn a_card_can_leave_a_box_that_has_changed_while_it_was_hidden() {
    let mut app = window(0, |step, ui| {
        let card = |ui: &mut Ui| block("Card", 50, 50, Color::RED).global_key("card").empty(ui);
        column().hidden(*step > 0).show(ui, |ui| {
            (*step == 0).then(|| label("Neighbour").show(ui));
            (*step < 2).then(|| card(ui));
        });
        column().padding(10).show(ui, |ui| _ = (*step == 2).then(|| card(ui)));
    });
    for step in [1, 2] {
        app.image();
        *app.state_mut() = step;
    }
    assert_eq!(top(&mut app, "Card"), 10.0);
    assert_calm(&mut app);
}
