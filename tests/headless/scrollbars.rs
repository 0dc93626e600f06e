//! What a scrollbar lies above, and what it keeps clear of.

use tilepane::prelude::*;

use crate::support::{BACKENDS, ShowEmpty, assert_calm, bounds, pixel, window};

fn cross(ui: &mut Ui, index: usize) -> bool {
    icon(Icon::X).role(Role::Button).name(format_args!("Close {index}")).clickable().show(ui).clicked()
}

fn page(ui: &mut Ui, index: usize) -> bool {
    row().grow(1).align_items(Align::Center).show_with(ui, |ui| {
        label(format_args!("Page {index}")).grow(1).show(ui);
        cross(ui, index)
    })
}

#[test]
fn a_scrollbar_does_not_cover_the_buttons_at_the_end_of_rows() {
    let views: [fn(&mut i32, &mut Ui); 8] = [
        |closed, ui| {
            let rows = scroll().padding(percent(1)).grow(1);
            rows.show(ui, |ui| (0..40).for_each(|index| *closed += i32::from(page(ui, index))));
        },
        |closed, ui| {
            list(40).grow(1).show(ui, |ui, index| {
                row().translate(0, 1).show(ui, |ui| *closed += i32::from(page(ui, index)))
            });
        },
        |closed, ui| _ = list(40).grow(1).show(ui, |ui, index| *closed += i32::from(page(ui, index))),
        |closed, ui| {
            _ = scroll()
                .grow(1)
                .show(ui, |ui| (0..40).for_each(|index| *closed += i32::from(page(ui, index))))
        },
        |closed, ui| {
            let rows = column().height(200).overflow_scroll();
            rows.show(ui, |ui| (0..40).for_each(|index| *closed += i32::from(page(ui, index))));
        },
        |closed, ui| {
            let mut chosen = None;
            let rows = list(40).selection(&mut chosen).padding(0).grow(1);
            rows.show(ui, |ui, index| *closed += i32::from(page(ui, index)));
        },
        |closed, ui| {
            table(40, [Column::new("Page").grow(1)]).grow(1).show(ui, |ui, row| {
                let index = row.index();
                row.cell(ui, |ui| *closed += i32::from(page(ui, index)));
            });
        },
        |closed, ui| {
            let columns = [Column::new("Page").grow(1), Column::new("").width(40).align(TextAlign::End)];
            table(40, columns).grow(1).show(ui, |ui, row| {
                let index = row.index();
                row.text(ui, index);
                row.cell(ui, |ui| *closed += i32::from(cross(ui, index)));
            });
        },
    ];
    for (which, view) in views.into_iter().enumerate() {
        for mirrors in [false, true] {
            let mut app = window(0, move |closed, ui| {
                _ = column().grow(1).right_to_left(mirrors).show(ui, |ui| view(closed, ui))
            });
            let button = app.get("Close 3").rect();
            assert!(button.min.x >= 12.0 && button.max.x <= 388.0, "{which}: {button:?}");
            [button.min.x + 1.0, button.max.x - 1.0]
                .into_iter()
                .for_each(|x| app.click_at(x, button.center().y));
            assert_eq!(*app.state(), 2, "{which}");
            assert_calm(&mut app);
        }
    }
}

#[test]
fn a_sideways_scrollbar_does_not_cover_the_last_row() {
    let mut app = window((), |(), ui| {
        table(40, ["Wide"; 9]).scroll_to(Some(39)).grow(1).show(ui, |ui, row| {
            let index = row.index();
            row.cell(ui, |ui| button(format_args!("Open {index}")).show(ui));
        });
    });
    assert!(app.get("Open 39").rect().max.y <= 288.0);
}

#[test]
fn room_is_taken_only_while_the_bar_would_cover_a_control() {
    let mut app = window((100, 0), |&mut (height, inset), ui| {
        scroll().grow(1).show(ui, |ui| {
            let card = column().name("Content").height(height).padding_x(inset).clickable();
            card.show(ui, |ui| button("Wide").width(percent(100)).show(ui))
        });
    });
    for (state, width) in
        [((100, 0), 400.0), ((900, 0), 388.0), ((300, 0), 400.0), ((900, 12), 400.0), ((900, 4), 388.0)]
    {
        *app.state_mut() = state;
        assert_eq!(bounds(&mut app, "Content")[2], width, "{state:?}");
        assert_calm(&mut app);
    }
}

#[test]
fn a_control_far_down_a_list_is_clear_of_the_bar_when_it_comes_into_view() {
    let mut app = window(None, |target, ui| {
        list(900)
            .scroll_to(*target)
            .grow(1)
            .show(ui, |ui, index| if index == 700 { _ = page(ui, index) } else { _ = label(index).show(ui) });
    });
    *app.state_mut() = Some(700);
    assert_eq!(app.get("Close 700").rect().max, vec2(388.0, 298.0));
}

#[test]
fn content_that_fits_only_beside_the_bar_settles() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            column().name("Content").width(percent(100)).aspect_ratio(1.32).show(ui, |ui| _ = page(ui, 0))
        });
    });
    for _ in 0..2 {
        assert_eq!(bounds(&mut app, "Content")[2], 388.0);
        app.state_mut();
    }
    app.advance(ms(16));
    assert_eq!(app.stats().nodes_laid_out, 0);
}

#[test]
fn a_scrollbar_is_drawn_and_dragged_over_a_sticky_heading() {
    for backend in BACKENDS {
        let mut app = window((), |(), ui| {
            scroll().grow(1).show(ui, |ui| {
                let heading = label("Inbox").height(40).background(Color::YELLOW);
                heading.sticky().top(0).z_index(5).show(ui);
                column().name("Mail").height(5000).empty(ui)
            });
        })
        .backend(backend);
        assert_eq!(pixel(&mut app, 399, 15), Color::YELLOW);
        assert_ne!(pixel(&mut app, 394, 15), Color::YELLOW);
        app.move_pointer(394, 15);
        app.pointer_down();
        app.move_pointer(394, 100);
        assert!(app.get("Mail").rect().min.y < -1000.0);
        assert_calm(&mut app);
    }
}
