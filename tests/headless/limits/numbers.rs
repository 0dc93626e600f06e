//! NaN, infinite and negative numbers, in every kind of setter.

use tilepane::prelude::*;
use tilepane::shape::*;
use tilepane::widgets::{Column, Series};

use super::cap::Cap;
use crate::support::{ShowEmpty, assert_fresh, block, pixel, sketch, window};

const CAP: Cap = Cap { mebibytes: 96, seconds: 15 };
const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const INK: Color = Color::BLACK;
const STOPS: [(f32, Color); 2] = [(0.0, Color::RED), (1.0, Color::BLUE)];

/// Pairs each expression with its text, for a failure to name.
macro_rules! cases {
    (|$target:ident, $number:ident| $($body:expr),* $(,)?) => {
        &[$((stringify!($body), |$target, $number| $body)),*]
    };
}

type Setters = &'static [(&'static str, fn(Element, f32) -> Element)];

const UNSIGNED: Setters = cases!(
    |e, n| e.width(n),
    e.height(percent(n)),
    e.min_width(n),
    e.min_height(n),
    e.max_width(n),
    e.max_height(n),
    e.natural_width(n),
    e.natural_height(n),
    e.aspect_ratio(n),
    e.padding(n),
    e.padding_start(n),
    e.gap(n),
    e.grow(n),
    e.shrink(n),
    e.basis(n),
    e.border(n, INK),
    e.border_end(n, INK),
    e.radius(n),
    e.radii([n; 4]),
    e.columns([fr(n)]),
    e.rows([minmax(n, 9)]),
    e.columns_of(n),
    e.auto_rows(n),
    e.perspective(n),
    e.font_size(n),
    e.line_height(n),
    e.font_weight(n),
    e.max_lines(n),
    e.shadow(0, 0, n, INK),
    e.outline(n, 0, INK),
    e.blur(n),
    e.backdrop_filter([Filter::blur(n)]),
    e.filter([Filter::mosaic(n)]),
    e.filter([Filter::bloom(2, n, n)]),
    e.filter([Filter::brightness(n)]),
    e.spring(ms(100), n),
    e.keyframe(n, |s| s.opacity(0)),
    e.hover(|s| s.radius(n)),
);

const SIGNED: Setters = cases!(
    |e, n| e.margin(n),
    e.margin_end(percent(n)),
    e.inset(n),
    e.left(n),
    e.z_index(n),
    e.tab_index(n),
    e.opacity(n),
    e.translate(n, n),
    e.translate_z(n),
    e.rotate(n),
    e.rotate_x(n),
    e.scale(n),
    e.origin(n, n),
    e.perspective_origin(n, 0),
    e.transform([Step::skew(n, 0)]),
    e.reflect(Side::Below, n),
    e.shadows([Shadow::new(0, 0, 2, INK).spread(n)]),
    e.shadow(n, 0, 2, INK),
    e.outline(1, n, INK),
    e.filter([Filter::drop_shadow(n, 0, 2, INK)]),
    e.filter([Filter::hue_rotate(n)]),
    e.highlight(|s| s.scale(n)),
    e.enter(|s| s.opacity(n)),
);

/// These keep their other arguments, so they change the picture.
const IN_PART: Setters = cases!(
    |e, n| e.gradient(Gradient::linear(n, STOPS)),
    e.gradient(Gradient::radial(n, 5, STOPS)),
    e.gradient(Gradient::conic(0, STOPS).at(n, 0)),
    e.mask(Gradient::linear(0, [(n, INK)])),
    e.anchored_in_window(n, 0, n),
    e.anchored_in_window(0, 0, 0).anchor_shift(n),
    e.anchored_in_window(0, 0, 0).anchor_point(Vec2::splat(n)),
);

type Views = &'static [(&'static str, fn(&mut Ui, f32))];

const WIDGETS: Views = cases!(
    |ui, n| _ = label("Text").width(n).show(ui),
    _ = button("Text").width(n).show(ui),
    _ = text_input(&mut String::new()).width(n).show(ui),
    _ = text_area(&mut String::new()).font_size(n).show(ui),
    _ = number_input(&mut 1).width(n).show(ui),
    _ = slider(&mut 1, 0..=2).width(n).show(ui),
    _ = checkbox(&mut true, "Text").width(n).show(ui),
    _ = list(3).gap(n).show(ui, |ui, index| label(index).show(ui)),
    _ = table(3, ["Title"]).width(n).show(ui, |ui, row| row.text(ui, "Cell")),
    _ = table(3, [Column::new("Title").width(n)]).show(ui, |ui, row| row.text(ui, "Cell")),
    _ = table(3, [Column::new("Title").grow(n)]).show(ui, |ui, row| row.text(ui, "Cell")),
    _ = badge("Text").width(n).show(ui),
    _ = link("Text").width(n).show(ui),
    _ = progress_bar(0.5).width(n).show(ui),
    _ = range_slider(&mut (0..=1), 0..=2).width(n).show(ui),
    _ = radio_group(&mut 0, [(0, "Text")]).width(n).show(ui),
    _ = tabs(&mut 0, [(0, "Text")]).width(n).show(ui),
    _ = select(&mut 0, [(0, "Text")]).width(n).show(ui),
    _ = combo_box(&mut 0, [(0, "Text")]).width(n).show(ui),
    _ = color_picker(&mut Color::hex(0)).width(n).show(ui),
    _ = date_picker(&mut None::<Date>).width(n).show(ui),
    _ = calendar(&mut None::<Date>).width(n).show(ui),
    _ = image("lost.png").width(n).show(ui),
    _ = pie([("Text", 1)]).width(n).show(ui),
    _ = field("Text").width(n).show(ui, |_| ()),
    _ = collapsible("Text").width(n).show(ui, |_| ()),
    _ = tab_panel(true).width(n).show(ui, |_| ()),
    _ = scroll().width(n).show(ui, |_| ()),
    _ = pan_zoom().width(n).show(ui, |_| ()),
    _ = drag_source(()).width(n).show(ui, |_| ()),
    _ = menu_bar().width(n).show(ui, |_| ()),
    _ = plot().width(n).show(ui),
    _ = plot().series(Series::line("Line", [1.0, 2.0]).width(n)).show(ui),
    _ = splitter().default_share(n).show(ui, |_, _| ()),
    _ = splitter().min_sizes(n, 5).show(ui, |_, _| ()),
    _ = pan_zoom().zoom_limits(n, 5).show(ui, |_| ()),
    _ = rich_text().show(ui, |text| _ = text.add(span("Text").font_size(n))),
    _ = rich_text().show(ui, |text| _ = text.link(span("Text").font_weight(n))),
    _ = tilepane::widgets::window("Other").size(n, 50).show(ui, |_| ()),
    ui.set_window_min_size(n, 5),
    _ = canvas().show(ui, |p| _ = circle(Vec2::ZERO, 5).fill(INK).hit_margin(n).show(p)),
    _ = canvas().show(ui, |p| p.stroke(circle(Vec2::ZERO, 5), n, INK)),
    _ = canvas().show(ui, |p| _ = text("Text", Vec2::ZERO).font_size(n).show(p)),
    _ = canvas().show(ui, |p| _ = text("Text", Vec2::ZERO).font_weight(n).show(p)),
);

/// Here an infinite or a negative number has a meaning, such as the end of a scroller.
const ONLY_NAN: Views = cases!(
    |ui, n| _ = scroll().show(ui, |ui| ui.scroll_to(Vec2::splat(n))),
    _ = scroll().show(ui, |ui| ui.glide_to(Vec2::splat(n))),
    _ = scroll().show(ui, |ui| ui.shift_scroll(n)),
    _ = scroll().show(ui, |ui| ui.set_scrollbar_top(n)),
    _ = pan_zoom().zoom_limits(0.5, n).show(ui, |_| ()),
    _ = canvas().show(ui, |p| _ = circle(Vec2::ZERO, 5).fill(INK).z_index(n).show(p)),
    _ = canvas().show(ui, |p| _ = text("Text", Vec2::ZERO).max_width(n).show(p)),
);

/// Shows `subject` above a red box, runs it a few times, and says what is wrong.
fn fault_in(subject: impl Fn(&mut Ui), expected: Option<&image::RgbaImage>) -> Option<String> {
    let mut app = window((), |(), ui| {
        column().height(60).shrink(0).clip().show(ui, &subject);
        block("Next", 50, 20, Color::RED).empty(ui);
    })
    .size(120, 80);
    app.move_pointer(5, 5);
    app.state_mut();
    app.advance(ms(50));
    assert_fresh(&mut app);
    match app.warnings().to_vec().as_slice() {
        _ if pixel(&mut app, 5, 75) != Color::RED => Some("the rest is not drawn".into()),
        _ if expected.is_some_and(|expected| app.image() != *expected) => Some("it is not ignored".into()),
        [warning] if warning.starts_with(file!()) && warning.contains("NaN") => None,
        warnings => Some(format!("it reports {warnings:?}")),
    }
}

fn styled(setter: fn(Element, f32) -> Element, number: f32) -> impl Fn(&mut Ui) {
    move |ui| _ = setter(column().background(Color::GRAY), number).show(ui, |ui| label("Text").show(ui))
}

#[test]
fn a_bad_number_in_a_style_is_ignored_and_reported_once() {
    CAP.run(|| {
        let plain = window((), |(), ui| {
            column().height(60).show(ui, styled(|element, _| element, 0.0));
            block("Next", 50, 20, Color::RED).empty(ui);
        })
        .size(120, 80)
        .image();
        let mut faults = Vec::new();
        for (setters, negative, expected) in
            [(UNSIGNED, Some(-5.0), Some(&plain)), (SIGNED, None, Some(&plain)), (IN_PART, None, None)]
        {
            for &(name, setter) in setters {
                for bad in NOT_FINITE.into_iter().chain(negative) {
                    let fault = fault_in(styled(setter, bad), expected);
                    faults.extend(fault.map(|fault| format!("{name} with {bad}: {fault}")));
                }
            }
        }
        assert!(faults.is_empty(), "{faults:#?}");
    });
}

#[test]
fn a_bad_number_in_a_widget_is_reported_once_where_the_view_gave_it() {
    CAP.run(|| {
        let mut faults = Vec::new();
        for (views, numbers) in [(WIDGETS, &[f32::NAN, f32::INFINITY, -5.0][..]), (ONLY_NAN, &[f32::NAN])] {
            for &(name, view) in views {
                for &bad in numbers {
                    let fault = fault_in(|ui| view(ui, bad), None);
                    faults.extend(fault.map(|fault| format!("{name} with {bad}: {fault}")));
                }
            }
        }
        assert!(faults.is_empty(), "{faults:#?}");
    });
}

#[test]
fn bad_values_and_ranges_leave_controls_working() {
    CAP.run(|| {
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -5.0] {
            let mut app = window([bad, 1.0, bad, 1.0], |[a, b, c, d], ui| {
                slider(a, 0.0..=2.0).name("0").show(ui);
                slider(b, bad..=bad).step(bad).name("1").show(ui);
                number_input(c).name("2").show(ui);
                number_input(d).range(bad..=bad).step(bad).name("3").show(ui);
                progress_bar(bad).show(ui);
                plot().line("Line", [bad, 1.0, 2.0]).x_range(bad..bad).height(60).show(ui);
                pie([("Bad", bad), ("Good", 1.0)]).height(60).show(ui);
                let tint = Color::BLUE.with_alpha(bad).mix(Color::RED, bad);
                block("Next", 50, 20, Color::RED)
                    .absolute()
                    .bottom(0)
                    .color(tint)
                    .transition(ms(bad))
                    .empty(ui);
            });
            for index in 0..4 {
                app.get(index.to_string()).click();
                app.press(Key::Up);
            }
            assert!((0.0..=2.0).contains(&app.state()[0]), "{bad}");
            assert_eq!(pixel(&mut app, 5, 295), Color::RED);
            assert_fresh(&mut app);
        }
    });
}

#[test]
fn bad_numbers_in_any_shape_leave_the_rest_drawn() {
    let square = |corner, side| Rect::from_origin_size(corner, Vec2::splat(side));
    CAP.on_each_backend(|backend| {
        let photo = Image::from_fn(2, 2, |_, _| Color::BLACK);
        for bad in [f32::NAN, f32::INFINITY, -1e30, 0.0, -3.0, 9e6] {
            let (at, photo) = (Vec2::splat(bad), photo.clone());
            let (dots, rules) = (Points::new([at, Vec2::ONE]), Lines::new([[at, -at], [at, Vec2::ONE]]));
            let mut app = sketch((), move |(), p| {
                let ink = Color::BLACK;
                let disc = || circle(vec2(30.0, 30.0), 9).fill(ink).highlight(|s| s.scale(bad));
                let discs = [
                    disc().opacity(bad),
                    disc().rotate(bad),
                    disc().scale(bad),
                    disc().translate(bad, 0),
                    disc().hit_margin(bad),
                ];
                discs
                    .into_iter()
                    .chain([disc().shadow(bad, 0, 2, ink), disc().shadow(0, 0, bad, ink)])
                    .for_each(|disc| _ = disc.show(p));
                p.fill(rounded_rect(Rect::new(at, Vec2::ONE), bad), Gradient::linear(bad, [(bad, ink)]));
                p.fill(sector(at, bad, bad, bad, bad), ink);
                p.stroke(ellipse(at, bad, 3), Stroke::round(2).dashes([bad, 1.0]).dash_offset(bad), ink);
                p.stroke(smooth([Vec2::ZERO, at, at, Vec2::ONE]), 2, ink);
                text("Text", at).font_size(bad).max_width(bad).anchor(bad, 0).show(p);
                picture(&photo, Rect::new(Vec2::ZERO, at)).rotate(20).show(p);
                points(&dots, bad, ink).show(p);
                lines(&rules, 2, ink).clickable().show(p);
                group()
                    .scale(bad)
                    .opacity(bad)
                    .clip(circle(at, bad))
                    .name("Group")
                    .show(p, |p| p.fill(square(Vec2::ZERO, 9.0), ink));
                p.fill(square(vec2(300.0, 200.0), 20.0), Color::BLUE);
            })
            .backend(backend);
            app.click_at(30, 30);
            assert_eq!(pixel(&mut app, 310, 210), Color::BLUE, "{bad} on {backend:?}");
            assert!(app.stats().damaged_pixels <= 400 * 300 && (bad.is_finite() || app.warnings().len() > 5));
            assert_fresh(&mut app);
        }
    });
}

#[test]
fn extreme_but_finite_styles_neither_panic_nor_hang() {
    CAP.on_each_backend(|backend| {
        let styles: [fn(Element, f32) -> Element; 12] = [
            |e, n| e.size(n, n).shrink(0),
            |e, n| e.margin(-n),
            |e, n| e.padding(n),
            |e, n| e.border(n, Color::BLUE),
            |e, n| e.shadow(n, -n, n, Color::BLUE),
            |e, n| e.outline(n, n, Color::BLUE),
            |e, n| e.translate(n, -n),
            |e, n| e.scale(n),
            |e, n| e.scale(-n).rotate(n).size(n, n).clip(),
            |e, n| e.absolute().left(n).top(n).own_layer(),
            |e, n| e.font_size(n).line_height(n),
            |e, n| e.radius(n).clip().highlight(|s| s.scale(n)),
        ];
        for style in styles {
            let mut app = window(1.0, |number, ui| {
                scroll().grow(1).show(ui, |ui| {
                    style(column().background(Color::RED), *number).show(ui, |ui| button("Text").show(ui))
                });
            })
            .scale(2)
            .backend(backend);
            for number in [1e9, 0.0, 1e-9, 1e4, 3e7] {
                *app.state_mut() = number;
                app.click_at(20, 10);
                app.scroll_by(0, number);
                assert_fresh(&mut app);
            }
        }
    });
}
