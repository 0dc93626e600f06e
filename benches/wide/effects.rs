//! Blurs, shadows, gradients and transforms.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::content::*;
use crate::measure::*;
use crate::steps::*;

cases! {
    blur_open_4k 12, blur_type_4k 12, scroll_4k 1000, gradient_scroll 300, shadows_first 16,
    shadow_hover 16, rotating_card 1, fade_page 500,
    shadows_scroll 16,
}

fn frosted(sigma: usize) -> Harness<'static, usize> {
    let mut text = String::new();
    at_4k(framed(move |frame, ui| {
        kept_buttons(ui, 600);
        if frame % 2 == 1 {
            column().fixed().inset(0).center().backdrop_filter([Filter::blur(sigma)]).show(ui, |ui| {
                column()
                    .size(400, 200)
                    .padding(16)
                    .radius(12)
                    .background(Color::WHITE)
                    .show(ui, |ui| text_input(&mut text).autofocus().show(ui))
            });
        }
    }))
}

/// The blur's standard deviation.
fn blur_open_4k(n: usize) -> Cost {
    time(frosted(n), next_frame)
}

/// The blur's standard deviation. A key in the dialog over it.
fn blur_type_4k(n: usize) -> Cost {
    let mut app = frosted(n);
    next_frame(&mut app, 0);
    time(app, key)
}

/// Rows.
fn scroll_4k(n: usize) -> Cost {
    time(at_4k(still(|ui| entries(ui, 0..n))), wheel)
}

/// Rows that scroll over a gradient, under a frosted bar.
fn gradient_scroll(n: usize) -> Cost {
    let view = |ui: &mut Ui| {
        column()
            .grow(1)
            .gradient(Gradient::linear(135, [(0.0, Color::YELLOW), (1.0, Color::RED)]))
            .show(ui, |ui| entries(ui, 0..n));
        column().fixed().top(0).size(1600, 64).backdrop_filter([Filter::blur(12)]).show(ui, |_| ());
    };
    time(still(view), wheel)
}

fn shadowed(blur: usize) -> Harness<'static, usize> {
    let shade = Color::BLACK.with_alpha(0.3);
    still(move |ui| {
        tiles(ui, 200, |ui, i| {
            let card =
                label(i).size(280, 180).margin(16).radius(12).background(Color::WHITE).transition(ms(200));
            card.shadow(0, 8, blur, shade).hover(|s| s.shadow(0, 16, blur * 2, shade)).show(ui)
        })
    })
}

/// The blur of the shadows of 200 cards, of which twenty are in view.
fn shadows_first(n: usize) -> Cost {
    time_first(shadowed(n))
}

/// The blur of a shadow. One frame as it grows.
fn shadow_hover(n: usize) -> Cost {
    time_after(
        shadowed(n),
        |app, i| _ = (rest(app, i), app.move_pointer([400, 800][i % 2], 300), tick(app, i)),
        tick,
    )
}

/// Cards of 400x300 that turn in perspective.
fn rotating_card(n: usize) -> Cost {
    let card = |ui: &mut Ui, i: usize| {
        column().perspective(900).show(ui, |ui| {
            let card = label(prose(i, 600)).size(390, 290).padding(16).radius(12).background(hue(i));
            card.keyframe(1, |s| s.rotate_y(360)).looping(ms(6000)).show(ui)
        })
    };
    time(still(|ui| tiles(ui, n, card)), tick)
}

/// Buttons on a page that fades.
fn fade_page(n: usize) -> Cost {
    time(
        still(|ui| {
            column().grow(1).keyframe(1, |s| s.opacity(0)).looping(ms(2000)).show(ui, |ui| buttons(ui, 0, n))
        }),
        tick,
    )
}

/// The blur of the shadows.
fn shadows_scroll(n: usize) -> Cost {
    time(shadowed(n), far_wheel)
}
