//! Small changes among many widgets.

use tilepane::InputEvent;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    label_grows 1000, label_in_grid 1000, click_no_memo 2000, type_no_memo 2000, tab_key 2000,
    hover_tracked 2000, hover_lift 500, scroll_plain 1000, scroll_sticky 100, scroll_faded 300,
    scroll_nested 100, scroll_list_beside 2000, height_animation 300, reader_click 2000, reader_insert 1000,
    hover_faded 300,
}

/// Siblings, in a memo, of a label with no fixed size, in a parent that hugs them.
fn label_grows(n: usize) -> Cost {
    let view = |frame: usize, ui: &mut Ui| {
        scroll().grow(1).align_items(Align::Start).show(ui, |ui| {
            column().show(ui, |ui| {
                label(["Saving", "Saved it all"][frame % 2]).show(ui);
                memo(()).show(ui, |ui| {
                    (0..n).for_each(|i| _ = label(format_args!("A longer sibling {i}")).show(ui))
                });
            })
        });
    };
    time(framed(view), next_frame)
}

/// Cells of a grid with ten columns, all but the changing one in a memo.
fn label_in_grid(n: usize) -> Cost {
    let view = |frame: usize, ui: &mut Ui| {
        scroll().grow(1).show(ui, |ui| {
            grid().columns([fr(1); 10]).show(ui, |ui| {
                label(["1", "22"][frame % 2]).show(ui);
                memo(()).show(ui, |ui| (0..n).for_each(|i| _ = label(i).show(ui)));
            })
        });
    };
    time(framed(view), next_frame)
}

fn counter_over(n: usize) -> Harness<'static, usize> {
    app(0, move |count, ui| {
        *count += usize::from(button(format_args!("Clicked {count}")).show(ui).clicked());
        buttons(ui, 0, n);
    })
}

/// Buttons.
fn click_no_memo(n: usize) -> Cost {
    time_after(counter_over(n), rest, |app, _| app.click_at(20, 12))
}

/// Buttons under the input.
fn type_no_memo(n: usize) -> Cost {
    time(focused(app(String::new(), |text, ui| _ = (text_input(text).show(ui), buttons(ui, 0, n)))), key)
}

/// Buttons in a memo.
fn tab_key(n: usize) -> Cost {
    time(still(|ui| kept_buttons(ui, n)), |app, _| app.press(Key::Tab))
}

fn sweep<S>(app: &mut Harness<S>, i: usize) {
    app.move_pointer(30 + i % 20 * 64, 10);
}

/// Labels that track the hover.
fn hover_tracked(n: usize) -> Cost {
    time(still(|ui| tiles(ui, n, |ui, i| label(i).size(60, 24).tracks_hover().show(ui))), sweep)
}

/// Cards that rise under the pointer, as in the manual. The move and the next frame.
fn hover_lift(n: usize) -> Cost {
    let card = |ui: &mut Ui, i: usize| {
        let card = label(i).size(60, 60).background(Color::WHITE).transition(ms(150));
        card.hover(|s| s.translate(0, -2).shadow(0, 4, 12, Color::BLACK.with_alpha(0.2))).show(ui)
    };
    time(still(|ui| tiles(ui, n, card)), |app, i| _ = (sweep(app, i), tick(app, i)))
}

/// Rows in a plain scroller.
fn scroll_plain(n: usize) -> Cost {
    time(still(|ui| entries(ui, 0..n)), wheel)
}

fn sections(ui: &mut Ui, n: usize, mut section: impl FnMut(&mut Ui, usize)) {
    scroll().grow(1).show(ui, |ui| (0..n).for_each(|i| _ = column().show(ui, |ui| section(ui, i))));
}

/// Sections of five rows, each with a sticky title.
fn scroll_sticky(n: usize) -> Cost {
    let section = |ui: &mut Ui, i: usize| {
        label(i).sticky().top(0).z_index(1).background(Color::WHITE).show(ui);
        (0..5).for_each(|id| entry(ui, id));
    };
    time(still(|ui| sections(ui, n, section)), wheel)
}

/// Translucent rows.
fn scroll_faded(n: usize) -> Cost {
    time(still(|ui| sections(ui, n, |ui, i| _ = column().opacity(0.6).show(ui, |ui| entry(ui, i)))), wheel)
}

/// Rows that each hold a text input, and so a scroller.
fn scroll_nested(n: usize) -> Cost {
    time(still(|ui| sections(ui, n, |ui, i| _ = text_input(&mut prose(i, 300)).show(ui))), wheel)
}

/// Buttons in a memo, beside the virtual list that scrolls.
fn scroll_list_beside(n: usize) -> Cost {
    let view = |ui: &mut Ui| {
        column().height(300).show(ui, |ui| kept_buttons(ui, n));
        list(100_000).grow(1).show(ui, |ui, i| label(i).show(ui));
    };
    time(still(view), |app, _| {
        app.send([InputEvent::PointerMoved(vec2(700.0, 400.0)), InputEvent::Wheel(vec2(0.0, 200.0))])
    })
}

/// Rows below a box whose height changes in each frame.
fn height_animation(n: usize) -> Cost {
    let view = |frame: usize, ui: &mut Ui| {
        scroll().grow(1).show(ui, |ui| {
            column().height(20 + frame % 50 * 4).background(Color::GRAY).show(ui, |_| ());
            memo(()).show(ui, |ui| (0..n).for_each(|id| entry(ui, id)));
        });
    };
    time(framed(view), next_frame)
}

/// Buttons. As `click_no_memo`, with a screen reader.
fn reader_click(n: usize) -> Cost {
    time_after(
        counter_over(n),
        |app, _| _ = app.accessibility_update(),
        |app, _| _ = (app.click_at(20, 12), app.accessibility_update()),
    )
}

/// Rows. As `row_insert`, with a screen reader.
fn reader_insert(n: usize) -> Cost {
    time(framed(|frame, ui| entries(ui, frame % 2..n)), |app, i| {
        _ = (next_frame(app, i), app.accessibility_update())
    })
}

/// Translucent rows. The pointer goes from one's button to the next.
fn hover_faded(n: usize) -> Cost {
    let app = still(|ui| sections(ui, n, |ui, i| _ = column().opacity(0.6).show(ui, |ui| entry(ui, i))));
    time(app, |app, i| _ = (app.move_pointer(1550, 15 + i % 20 * 36), tick(app, i)))
}
