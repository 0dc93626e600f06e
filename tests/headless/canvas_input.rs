//! Shapes that answer the pointer and the keys, have names, and are highlighted.

use tilepane::prelude::*;
use tilepane::shape::*;
use tilepane::{Action, LayerReason};

use crate::screen_reader::ScreenReader;
use crate::support::{
    BACKENDS, ShowEmpty, assert_calm, assert_fresh, block, bounds, inked, pixel, reasons, sketch, window,
};

const CENTER: Vec2 = vec2(100.0, 100.0);

#[test]
fn a_click_goes_to_the_topmost_true_outline_under_it() {
    let mut app = sketch(Vec::new(), |clicks, p| {
        let ink = Color::BLACK;
        let shapes = [
            ("Under", circle(CENTER, 45).fill(ink)),
            ("Ring", ring(CENTER, 30, 60).fill(ink)),
            ("Hair", line(vec2(200.0, 0.0), vec2(300.0, 100.0)).stroke(0.5, ink)),
            ("Bar", line(vec2(200.0, 200.0), vec2(300.0, 200.0)).stroke(20, ink).rotate(90)),
            ("Near", circle(vec2(350.0, 250.0), 2).fill(ink).hit_margin(10)),
        ];
        for (name, shape) in shapes {
            clicks.extend(shape.name(name).clickable().show(p).clicked().then_some(name));
        }
        text("Lets the pointer through", CENTER).show(p);
        group().clip(circle(vec2(50.0, 250.0), 20)).show(p, |p| {
            let cut = Rect::new(vec2(0.0, 200.0), vec2(100.0, 300.0)).fill(ink).clickable().show(p);
            clicks.extend(cut.clicked().then_some("Cut"));
        });
    });
    let aims = [
        ((105, 105), Some("Under")),
        ((140, 100), Some("Ring")),
        ((150, 150), None),
        ((251, 49), Some("Hair")),
        ((260, 40), None),
        ((258, 152), Some("Bar")),
        ((250, 147), None),
        ((210, 200), None),
        ((360, 250), Some("Near")),
        ((360, 260), None),
        ((60, 260), Some("Cut")),
        ((67, 267), None),
    ];
    for ((x, y), expected) in aims {
        app.click_at(x, y);
        assert_eq!(app.state_mut().pop(), expected, "at {x},{y}");
    }
    for name in ["Ring", "Under", "Hair"] {
        app.get(name).click();
        assert_eq!(app.state_mut().pop(), Some(name));
    }
    assert_eq!(bounds(&mut app, "Ring"), [40.0, 40.0, 120.0, 120.0]);
    assert_calm(&mut app);
}

#[test]
fn a_keyed_shape_is_dragged_in_its_groups_coordinates_while_the_order_changes() {
    let mut app = sketch(vec![("A", vec2(10.0, 10.0)), ("B", vec2(50.0, 10.0))], |discs, p| {
        group().translate(100, 40).scale(2).show(p, |p| {
            let mut raised = None;
            for (index, (name, center)) in discs.iter_mut().enumerate() {
                let disc = circle(*center, 8).fill(Color::RED).key(*name).name(*name).draggable().show(p);
                *center += disc.drag_delta();
                raised = raised.or(disc.drag_started().then_some(index));
                assert!(!disc.is_dragging() || disc.pointer().unwrap().distance(*center) < 0.01);
            }
            let raised = raised.map(|index| discs.remove(index));
            discs.extend(raised);
        });
    });
    app.get("A").drag_by(60, 100);
    assert_eq!(app.state()[..], [("B", vec2(50.0, 10.0)), ("A", vec2(40.0, 60.0))]);
    assert_eq!(bounds(&mut app, "A"), [164.0, 144.0, 32.0, 32.0]);
    assert_calm(&mut app);
}

#[test]
fn a_shape_hears_of_hover_only_as_the_pointer_comes_and_goes() {
    let mut app = sketch(false, |hovered, p| {
        *hovered = circle(CENTER, 50)
            .fill(Color::RED)
            .tracks_hover()
            .cursor(Cursor::Grab)
            .tooltip("A disc")
            .show(p)
            .is_hovered();
    });
    app.move_pointer(55, 55);
    assert!(!app.state() && app.stats().view_runs == 0);
    app.move_pointer(90, 90);
    assert!(*app.state() && app.cursor() == Cursor::Grab);
    app.move_pointer(110, 90);
    assert_eq!(app.stats().view_runs, 0);
    app.advance(ms(600));
    assert!(
        app.get(named("A disc").role(Role::Tooltip)).rect().min.y >= 150.0
            || app.get(named("A disc").role(Role::Tooltip)).rect().max.y <= 50.0
    );
    app.move_pointer(145, 145);
    assert!(!app.state());
}

#[test]
fn shapes_reach_the_keyboard_and_a_screen_reader() {
    let mut app = sketch(0, |clicks, p| {
        let mars = circle(CENTER, 20).fill(Color::RED).name("Mars").clickable().focusable();
        *clicks += i32::from(mars.highlight(|s| s.fill(Color::GREEN)).show(p).clicked());
        circle(CENTER * 2.0, 5).fill(Color::GRAY).name("Phobos").show(p);
    });
    let plain = inked(&app.image()).count();
    app.press(Key::Tab);
    assert!(app.get("Mars").is_focused() && pixel(&mut app, 100, 100) == Color::GREEN);
    assert!(inked(&app.image()).count() > plain + 200, "it has a focus ring");
    assert_fresh(&mut app);
    app.press(Key::Enter);
    app.get("Mars").assist(Action::Click);
    assert_eq!(*app.state(), 2);
    let reader = ScreenReader::connect(&mut app);
    assert_eq!(reader.get("Mars").role(), tilepane::accesskit::Role::Button);
    assert_eq!(
        reader.get("Phobos").bounding_box(),
        Some(tilepane::accesskit::Rect::new(195.0, 195.0, 205.0, 205.0))
    );
}

#[test]
fn a_highlight_follows_its_source_and_rasters_nothing_below() {
    for backend in BACKENDS {
        let mut app = window((0, true), |(shift, is_shown), ui| {
            canvas().grow(1).show(ui, |p| {
                (0..40).for_each(|n| p.stroke(circle(CENTER, 5 * n), 1, Color::GRAY));
                group().translate(*shift, 0).clip(Rect::new(Vec2::ZERO, vec2(115.0, 300.0))).show(p, |p| {
                    if *is_shown {
                        circle(CENTER, 10)
                            .fill(Color::RED)
                            .highlight(|s| s.fill(Color::BLUE).scale(2))
                            .show(p);
                    }
                });
            });
            block("Above", 10, 10, Color::GREEN).absolute().left(80).top(95).empty(ui);
        })
        .backend(backend);
        let resting = app.image();
        assert!(!reasons(&app).contains(&LayerReason::Hover));
        app.move_pointer(100, 100);
        let stats = app.stats();
        assert_eq!((stats.view_runs, stats.items_layered, stats.tiles_rastered), (0, 0, 1));
        assert!(stats.pixels_rastered <= 48 * 48 && stats.damaged_pixels <= 42 * 42, "{stats:?}");
        assert_eq!(
            app.layers()
                .iter()
                .filter(|layer| layer.reasons == [LayerReason::Hover] && layer.tiles == 1)
                .count(),
            1
        );
        assert_eq!(
            [(114, 100), (100, 83), (85, 100)].map(|(x, y)| pixel(&mut app, x, y)),
            [Color::BLUE, Color::BLUE, Color::GREEN]
        );
        assert_ne!(pixel(&mut app, 117, 100), Color::BLUE);
        app.move_pointer(300, 280);
        assert!(app.stats().tiles_rastered == 0 && app.image() == resting);
        app.move_pointer(100, 100);
        app.state_mut().0 = 5;
        assert_eq!(pixel(&mut app, 119, 100), Color::BLUE);
        assert_fresh(&mut app);
        app.state_mut().1 = false;
        assert!(
            app.image().pixels().all(|pixel| pixel.0 != Color::BLUE.to_array())
                && !reasons(&app).contains(&LayerReason::Hover)
        );
        assert_calm(&mut app);
    }
}

#[test]
fn the_shapes_of_a_group_light_up_with_it_unless_it_is_disabled() {
    let mut app = sketch((false, false), |(disabled, forced), p| {
        group().name("Pair").clickable().disabled(*disabled).show(p, |p| {
            for x in [50.0, 150.0] {
                circle(vec2(x, 50.0), 20)
                    .fill(Color::RED)
                    .highlight(|s| s.fill(Color::BLUE))
                    .highlighted(*forced && x > 99.0)
                    .show(p);
            }
        });
    });
    let colors = |app: &mut tilepane::testing::Harness<_>| [50, 150].map(|x| pixel(app, x, 50));
    app.get("Pair").hover();
    assert_eq!(colors(&mut app), [Color::BLUE; 2]);
    app.state_mut().0 = true;
    assert_eq!(colors(&mut app), [Color::RED; 2]);
    app.state_mut().1 = true;
    assert_eq!(colors(&mut app), [Color::RED, Color::BLUE]);
}

#[test]
fn shapes_are_hit_through_scrolling_and_transforms_among_thousands() {
    let center = |index: i32| vec2((index % 80 * 5 + 2) as f32, (index / 80 * 5 + 2) as f32) + 0.5;
    let mut app = window(None, |clicked, ui| {
        scroll().size(400, 200).translate(0, 30).show(ui, |ui| {
            canvas().height(400).show(ui, |p| {
                for index in 0..6000 {
                    if circle(center(index), 2)
                        .fill(Color::RED)
                        .clickable()
                        .highlight(|s| s.fill(Color::BLUE))
                        .show(p)
                        .clicked()
                    {
                        *clicked = Some(index);
                    }
                }
            })
        });
    });
    app.move_pointer(100, 100);
    app.scroll_by(0, 100);
    for index in [2001, 3333, 4321] {
        let Vec2 { x, y } = center(index) + vec2(0.0, 30.0 - 100.0);
        app.move_pointer(x, y);
        assert!(
            app.stats().view_runs == 0
                && app.stats().nodes_styled <= 2
                && app.stats().damaged_pixels <= 2 * 49
        );
        assert_eq!(pixel(&mut app, x as u32, y as u32), Color::BLUE);
        app.click_at(x, y);
        assert_eq!(*app.state(), Some(index));
    }
    assert_calm(&mut app);
}

#[test]
fn a_crosshair_swept_over_labels_and_a_dense_line_leaves_no_trace() {
    for (backend, in_hover_layer) in
        BACKENDS.into_iter().flat_map(|backend| [(backend, true), (backend, false)])
    {
        let mut app = window((), |(), ui| {
            canvas().height(200).tracks_pointer().show(ui, |p| {
                p.stroke(
                    polyline((0..800).map(|n| vec2(n as f32 / 2.0, 90.0 + (n as f32).sin() * 70.0))),
                    1,
                    Color::BLUE,
                );
                (0..10).for_each(|n| _ = text(n * 100, vec2(n as f32 * 40.0, 170.0)).show(p));
                let crosshair = |p: &mut Painter| {
                    let Some(at) = p.response().pointer() else { return };
                    p.stroke(
                        line(at.with_y(0.0), at.with_y(200.0)),
                        Stroke::new(1).dashes([4, 4]),
                        Color::RED,
                    );
                    text(at.x, at.with_y(172.0)).color(Color::RED).show(p);
                };
                if in_hover_layer { p.hover_layer(crosshair) } else { crosshair(p) }
            });
        })
        .scale(1.25)
        .backend(backend);
        let first = app.image();
        for x in (3..400).step_by(37) {
            app.move_pointer(x, 150);
            assert!(app.stats().damaged_pixels < 500 * 375 / 8 && app.image() != first);
        }
        assert_fresh(&mut app);
        app.move_pointer(200, 280);
        assert!(app.image() == first);
    }
}

#[test]
fn a_keyed_group_carries_its_shapes_and_has_keys_of_its_own() {
    let mut app = sketch(vec![("A", CENTER), ("B", CENTER * 2.0)], |pins, p| {
        for (name, center) in pins {
            group().key(*name).show(p, |p| {
                *center += circle(*center, 20).fill(Color::RED).draggable().show(p).drag_delta();
                text(*name, *center + 30.0).key("caption").clickable().show(p);
            });
        }
    });
    app.move_pointer(100, 100);
    app.pointer_down();
    app.move_pointer(110, 110);
    app.state_mut().reverse();
    app.move_pointer(120, 120);
    app.pointer_up();
    assert_eq!(app.state()[..], [("B", CENTER * 2.0), ("A", CENTER + 20.0)]);
    assert_eq!(bounds(&mut app, "A")[1], 150.0);
    assert_calm(&mut app);
}
