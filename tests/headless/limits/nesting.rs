//! Views that nest as deep as they may, and deeper.

use tilepane::prelude::*;
use tilepane::shape::{circle, group, level};
use tilepane::testing::Harness;

use super::cap::Cap;
use crate::support::{ShowEmpty, assert_calm, assert_fresh, block, bounds, pixel, sketch, window};

const CAP: Cap = Cap { mebibytes: 32, seconds: 2 };
const LIMIT: u32 = 256;

/// Declares one level around `inner`.
type Wrapper = fn(&mut Ui, &mut dyn FnMut(&mut Ui));

/// Each takes one level of the 256.
const WRAPPERS: [(&str, Wrapper); 14] = [
    ("columns", |ui, inner| _ = column().show(ui, inner)),
    ("rows", |ui, inner| _ = row().show(ui, inner)),
    ("grids", |ui, inner| _ = grid().show(ui, inner)),
    ("absolute boxes", |ui, inner| _ = column().absolute().show(ui, inner)),
    ("named groups", |ui, inner| _ = column().name("Level").role(Role::Group).show(ui, inner)),
    ("scrollers", |ui, inner| _ = column().size(60, 40).shrink(0).overflow_scroll().show(ui, inner)),
    ("rounded clips", |ui, inner| _ = column().size(60, 40).radius(2).clip().show(ui, inner)),
    ("stacking contexts", |ui, inner| _ = column().z_index(1).own_layer().show(ui, inner)),
    ("3D contexts", |ui, inner| _ = column().preserve_3d().translate_z(1).show(ui, inner)),
    ("filters", |ui, inner| _ = column().size(60, 40).filter([Filter::saturate(1.01)]).show(ui, inner)),
    ("scopes", |ui, inner| ui.scope(inner)),
    ("keyed scopes", |ui, inner| ui.keyed(7, inner)),
    ("memos", |ui, inner| memo(()).show(ui, inner)),
    ("anchored boxes", |ui, inner| _ = column().anchored_in_window(0, 0, 0).show(ui, inner)),
];

/// Each takes several levels.
const WIDGETS: [(&str, Wrapper); 11] = [
    ("sections", |ui, inner| _ = collapsible("More").initially_open().show(ui, inner)),
    ("dialogs", |ui, inner| _ = dialog("Again").size(20, 20).shadows([]).show(ui, inner)),
    ("fields", |ui, inner| _ = field("Again").show(ui, inner)),
    ("tables", |ui, inner| _ = table(1, ["A"]).show(ui, |ui, row| row.cell(ui, &mut *inner))),
    ("boards", |ui, inner| pan_zoom().show_with(ui, inner)),
    ("themes", |ui, inner| _ = themed(Theme::light()).show(ui, inner)),
    ("popups", |ui, inner| {
        let anchor = block("Anchor", 1, 1, Color::BLUE).empty(ui);
        popup(&anchor).show(ui, inner);
    }),
    ("scroll widgets", |ui, inner| _ = scroll().show(ui, inner)),
    ("lists", |ui, inner| _ = list(1).show(ui, |ui, _| inner(ui))),
    ("menus", |ui, inner| _ = menu("More").show(ui, inner)),
    ("windows", |ui, inner| _ = tilepane::widgets::window("Another").size(20, 20).show(ui, inner)),
];

fn nest(ui: &mut Ui, depth: u32, wrap: Wrapper, leaf: &mut dyn FnMut(&mut Ui)) {
    if depth == 0 { leaf(ui) } else { wrap(ui, &mut |ui| nest(ui, depth - 1, wrap, leaf)) }
}

/// A red box that counts its clicks, `depth` levels down, until it has had three.
fn deep(depth: u32, wrap: Wrapper) -> Harness<'static, u32> {
    window(0, move |clicks, ui| {
        if *clicks < 3 {
            nest(ui, depth - 1, wrap, &mut |ui| {
                let leaf = block("Leaf", 30 + *clicks as i32, 20, Color::RED).role(Role::Button);
                *clicks += u32::from(leaf.clickable().focusable().empty(ui).clicked());
            });
        }
    })
    .size(100, 60)
}

fn go_through_every_pass(open: impl Fn() -> Harness<'static, u32>) {
    let mut app = open();
    assert_eq!(pixel(&mut app, 10, 10), Color::RED);
    assert!(app.accessibility_update().is_some() && app.dump().contains("Leaf"));
    app.get("Leaf").click();
    assert_eq!(bounds(&mut app, "Leaf"), [0.0, 0.0, 31.0, 20.0]);
    app.scroll_by(0, 10);
    app.press(Key::Tab);
    app.get("Leaf").assist(tilepane::Action::Click);
    assert_eq!(app.get("Leaf").export(1).size().to_array(), [32, 20]);
    app.resize(120, 70);
    assert_fresh(&mut app);
    app.get("Leaf").click();
    assert_eq!((*app.state(), pixel(&mut app, 10, 10)), (3, Color::WHITE));
    assert!(app.accessibility_update().is_some());
    assert_calm(&mut app);

    // This one is dropped while it is whole.
    assert!(open().accessibility_update().is_some());
}

#[test]
fn the_greatest_depth_fits_a_default_stack_in_every_pass() {
    CAP.run_each(WRAPPERS, |wrap| go_through_every_pass(|| deep(LIMIT, wrap)));
}

#[test]
fn the_greatest_depth_of_clips_and_effects_is_drawn_on_each_back_end() {
    CAP.on_each_backend(|backend| {
        for (_, wrap) in WRAPPERS.into_iter().filter(|(name, _)| ["rounded clips", "filters"].contains(name))
        {
            assert_eq!(pixel(&mut deep(LIMIT, wrap).backend(backend), 10, 10), Color::RED);
        }
    });
}

#[track_caller]
fn assert_refused<S>(app: &mut Harness<S>) {
    let warnings = app.warnings();
    assert!(
        !warnings.is_empty() && warnings.iter().all(|it| it.contains("more than 256 deep")),
        "{warnings:?}"
    );
    assert_fresh(app);
}

#[test]
fn one_level_more_is_left_out_and_reported_with_its_call_site() {
    CAP.run_each(WRAPPERS, |wrap| {
        let mut app = deep(LIMIT + 1, wrap);
        assert_refused(&mut app);
        assert!(app.find("Leaf").is_none() && app.warnings()[0].starts_with(file!()));
    });
}

/// A view that has `recursion` between two labels.
fn between_labels(recursion: impl Fn(&mut Ui) + 'static) -> Harness<'static, ()> {
    window((), move |(), ui| {
        label("Before").show(ui);
        recursion(ui);
        label("After").show(ui);
    })
    .size(100, 60)
}

#[test]
fn a_widget_inside_itself_without_end_is_left_out_and_the_view_goes_on() {
    Cap { mebibytes: 96, seconds: 6 }.run_each(WIDGETS.into_iter().chain(WRAPPERS), |wrap| {
        let mut app = between_labels(move |ui| nest(ui, u32::MAX, wrap, &mut |_| ()));
        assert_refused(&mut app);
        assert!(app.dump().contains("After"));
        let warnings = app.warnings();
        assert!(warnings.iter().all(|it| it.starts_with(file!())), "{warnings:?}");
    });
}

#[test]
fn a_hundred_nested_sections_are_shown_as_far_as_they_fit() {
    CAP.run(|| {
        let mut app = window(100, |depth, ui| {
            nest(ui, *depth, WIDGETS[0].1, &mut |ui| _ = label("Innermost").show(ui))
        });
        assert_refused(&mut app);
        assert!(app.find("Innermost").is_none());
        *app.state_mut() = 80;
        assert!(app.find("Innermost").is_some());
    });
}

#[test]
fn a_view_that_calls_itself_twice_without_end_still_ends() {
    fn twice(ui: &mut Ui, wrap: Wrapper) {
        (0..2).for_each(|_| wrap(ui, &mut |ui| twice(ui, wrap)));
    }
    Cap { mebibytes: 96, seconds: 6 }.run_each([WRAPPERS[0], WRAPPERS[10], WIDGETS[10]], |wrap| {
        let mut app = between_labels(move |ui| twice(ui, wrap));
        assert_refused(&mut app);
        assert!(app.find("After").is_some());
    });
}

fn count_levels(ui: &mut Ui, left: u32) -> u32 {
    column().show_with(ui, |ui| match left {
        0 => u32::from(button("Innermost").show(ui).clicked()),
        _ => *ui.state_or(|| 1) + count_levels(ui, left - 1),
    })
}

#[test]
fn a_closure_that_is_left_out_still_returns_its_value() {
    CAP.run(|| {
        let mut app = between_labels(|ui| assert_eq!(count_levels(ui, 1000), 1000));
        app.resize(120, 70);
        assert_refused(&mut app);
        assert!(app.find("Innermost").is_none() && app.find("After").is_some());
    });
}

#[test]
fn a_value_that_can_never_be_returned_ends_the_run_and_keeps_what_came_before() {
    CAP.run(|| {
        let mut app = between_labels(|ui| _ = count_levels(ui, u32::MAX));
        app.resize(120, 70);
        assert_refused(&mut app);
        assert!(app.find("Before").is_some() && app.find("After").is_none());
    });
}

type ShapeWrapper = fn(&mut Painter, &mut dyn FnMut(&mut Painter));

const SHAPE_WRAPPERS: [(&str, ShapeWrapper); 5] = [
    ("plain groups", |painter, inner| _ = group().show(painter, inner)),
    ("translucent groups", |painter, inner| _ = group().opacity(0.9999).show(painter, inner)),
    ("clipped groups", |painter, inner| _ = group().clip(circle(Vec2::ZERO, 30)).show(painter, inner)),
    ("levels", |painter, inner| level(1).show(painter, inner)),
    ("hover layers", |painter, inner| painter.hover_layer(inner)),
];

fn deep_canvas(depth: u32, wrap: ShapeWrapper) -> Harness<'static, ()> {
    fn nest(painter: &mut Painter, depth: u32, wrap: ShapeWrapper) {
        match depth {
            0 => painter.fill(circle(vec2(10.0, 10.0), 8), Color::BLUE),
            _ => wrap(painter, &mut |painter| nest(painter, depth - 1, wrap)),
        }
    }
    sketch((), move |(), painter| nest(painter, depth, wrap))
}

#[test]
fn a_canvas_draws_groups_256_deep_and_refuses_more() {
    CAP.on_each_backend(|backend| {
        for (name, wrap) in SHAPE_WRAPPERS {
            let mut app = deep_canvas(LIMIT, wrap).backend(backend);
            assert_eq!(pixel(&mut app, 10, 10), Color::BLUE, "{name}");
            assert_calm(&mut app);
            assert_refused(&mut deep_canvas(u32::MAX, wrap));
        }
    });
}

#[test]
fn a_canvas_that_draws_itself_twice_without_end_still_ends() {
    fn twice(painter: &mut Painter) {
        (0..2).for_each(|_| _ = group().name("Branch").show(painter, twice));
    }
    CAP.run(|| {
        let mut app = sketch((), |(), painter| {
            twice(painter);
            group().show(painter, |painter| painter.fill(circle(vec2(10.0, 10.0), 8), Color::BLUE));
        });
        assert_refused(&mut app);
        assert_eq!(pixel(&mut app, 10, 10), Color::BLUE);
    });
}

#[test]
fn wrapping_boxes_nested_64_deep_ask_few_questions() {
    type Style = fn(Element) -> Element;
    let styles: [(_, Style); 3] = [
        ("wrapping", |element| element.wrap()),
        ("percentages", |element| element.max_width(percent(100)).max_height(percent(100))),
        ("both", |element| element.wrap().max_width(percent(99)).max_height(percent(99))),
    ];
    fn nest(ui: &mut Ui, depth: u32, style: Style, text: &str) {
        let element = if depth.is_multiple_of(2) { row() } else { column() };
        match depth {
            0 => label(text).name("Deep").show(ui),
            _ => style(element).padding(1).show(ui, |ui| {
                nest(ui, depth - 1, style, text);
                label("A sibling with words").show(ui)
            }),
        };
    }
    CAP.run_each(styles, |style| {
        let [half, full] = [32, 64].map(|depth| {
            let mut app = window("Deep", |text, ui| nest(ui, depth, style, text));
            assert_eq!(bounds(&mut app, "Deep")[..2], [depth as f32; 2]);
            let first = app.stats().layout_queries;
            *app.state_mut() = "Deeper still, and long enough to need a second line down here";
            assert_calm(&mut app);
            first.max(app.stats().layout_queries)
        });
        // Twice the depth is about four times the questions. Exponential growth would not end.
        assert!(full <= 5 * half && full < 60_000, "{half} and {full}");
    });
}

#[test]
fn reflections_nest_as_deep_as_anything_else() {
    CAP.on_each_backend(|backend| {
        let wrap: Wrapper = |ui, inner| _ = column().size(30, 20).reflect(Side::Below, 0).show(ui, inner);
        let mut app = deep(LIMIT, wrap).backend(backend);
        assert_eq!([10, 30, 50].map(|y| pixel(&mut app, 10, y)), [Color::RED, Color::RED, Color::WHITE]);
        assert_eq!(app.warnings(), [] as [String; 0]);
    });
}
