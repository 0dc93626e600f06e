use crate::fixture::{Fixture, named};
use crate::style::{Easing, States};
use crate::tree::Dirty;
use crate::{Color, Element, Interactive, Painted, Styled, Typeset, Ui, ms};

const NONE: [&str; 0] = [];

/// `parent` around a text, beside a box of its own.
fn family(parent: Element, ui: &mut Ui) {
    parent.show(ui, |ui| named("text").show(ui, |ui| ui.set_text("Text")));
    named("beside").show(ui, |_| ());
}

/// Changes the state, and runs build and style.
fn restyle<S>(fixture: &mut Fixture<S>, change: impl FnOnce(&mut S)) {
    fixture.build(change);
    fixture.tree.restyle();
}

#[test]
fn a_background_styles_and_repaints_one_node() {
    let mut fixture = Fixture::new(Color::RED, |color, ui| family(named("parent").background(*color), ui));
    restyle(&mut fixture, |color| *color = Color::GREEN);
    assert_eq!(fixture.node("parent").paint_style.value.background, Color::GREEN);
    assert_eq!((fixture.tree.stats.nodes_styled, fixture.dirty(Dirty::PAINT)), (1, vec!["parent".into()]));
    assert_eq!(fixture.dirty(Dirty::LAYOUT), NONE);
}

#[test]
fn a_size_queues_its_node_for_layout() {
    let mut fixture = Fixture::new(10, |width, ui| family(named("parent").width(*width), ui));
    restyle(&mut fixture, |width| *width = 20);
    assert_eq!((fixture.tree.stats.nodes_styled, fixture.dirty(Dirty::LAYOUT)), (1, vec!["parent".into()]));
}

#[test]
fn an_inherited_value_reaches_the_subtree_and_no_sibling() {
    let mut fixture = Fixture::new(10, |size, ui| family(named("parent").font_size(*size), ui));
    restyle(&mut fixture, |size| *size = 20);
    assert_eq!(fixture.node("text").text_style.size, 20.0);
    assert_eq!((fixture.tree.stats.nodes_styled, fixture.dirty(Dirty::MEASURE)), (2, vec!["text".into()]));
}

#[test]
fn a_node_that_changes_with_its_parent_is_styled_once() {
    let mut fixture = Fixture::new(10, |size, ui| {
        named("parent").font_size(*size).show(ui, |ui| named("child").width(*size).show(ui, |_| ()));
    });
    restyle(&mut fixture, |size| *size = 20);
    assert_eq!(fixture.tree.stats.nodes_styled, 2);
}

#[test]
fn a_state_styles_only_the_nodes_that_declare_it() {
    let mut fixture =
        Fixture::new((), |(), ui| family(named("parent").hover(|s| s.background(Color::RED)), ui));
    fixture.forget_work();
    for name in ["root", "parent", "text"] {
        fixture.tree.set_state(fixture.id(name), States::HOVER, true);
    }
    fixture.settle();
    assert_eq!(fixture.node("parent").paint_style.value.background, Color::RED);
    assert_eq!((fixture.tree.stats.nodes_styled, fixture.tree.stats.view_runs), (1, 0));
}

#[test]
fn what_is_in_a_disabled_node_is_disabled_and_ignores_its_hover() {
    let mut fixture = Fixture::new(false, |is_disabled, ui| {
        named("parent").disabled(*is_disabled).show(ui, |ui| {
            named("child").background(Color::BLUE).hover(|s| s.background(Color::RED)).show(ui, |_| ())
        });
    });
    fixture.tree.set_state(fixture.id("child"), States::HOVER, true);
    restyle(&mut fixture, |is_disabled| *is_disabled = true);
    let child = fixture.node("child");
    assert_eq!((child.behavior.disabled, child.paint_style.value.background), (true, Color::BLUE));
}

#[test]
fn what_a_caller_sets_wins_over_a_widgets_defaults() {
    let fixture = Fixture::new((), |(), ui| {
        family(
            named("parent").background(Color::RED).defaults(|e| e.background(Color::BLUE).font_size(9)),
            ui,
        );
    });
    let parent = fixture.node("parent");
    assert_eq!((parent.paint_style.value.background, parent.text_style.size), (Color::RED, 9.0));
}

fn fading(color: &mut Color, ui: &mut Ui) {
    family(named("parent").background(*color).transition(ms(100)).easing(Easing::Linear), ui);
}

#[test]
fn a_transition_follows_the_clock_without_the_view_and_then_rests() {
    let mut fixture = Fixture::new(Color::BLACK, fading);
    restyle(&mut fixture, |color| *color = Color::WHITE);
    let red = |fixture: &Fixture<_>| fixture.node("parent").paint_style.value.background.r;
    assert_eq!(red(&fixture), 0);
    fixture.settle_at(ms(40));
    assert_eq!((red(&fixture), fixture.tree.stats.nodes_styled, fixture.tree.stats.view_runs), (102, 1, 0));
    fixture.settle_at(ms(100));
    assert_eq!(red(&fixture), 255);
    fixture.settle_at(ms(200));
    assert_eq!(fixture.tree.stats.nodes_styled, 0);
}

#[test]
fn reduced_motion_ends_a_transition_at_once() {
    let mut fixture = Fixture::new(Color::BLACK, fading);
    fixture.tree.set_reduced_motion(true);
    restyle(&mut fixture, |color| *color = Color::WHITE);
    assert_eq!(fixture.node("parent").paint_style.value.background, Color::WHITE);
}

#[test]
fn a_node_with_an_exit_stays_until_its_transition_ends() {
    let mut fixture = Fixture::new(true, |is_shown, ui| {
        if *is_shown {
            let note = named("note").background(Color::RED).exit(|s| s.background(Color::BLUE));
            note.transition(ms(100)).show(ui, |_| ());
        }
    });
    restyle(&mut fixture, |is_shown| *is_shown = false);
    fixture.settle_at(ms(50));
    assert!(fixture.node("note").behavior.pointer_transparent);
    fixture.settle_at(ms(100));
    assert_eq!(fixture.find("note"), None);
}

#[test]
fn nodes_that_are_styled_alike_are_resolved_once_and_a_colour_dirties_no_layout() {
    let mut fixture = Fixture::new(Color::RED, |color, ui| {
        for index in 0..100 {
            named(index).width(index % 2).background(*color).show_text(ui, "Text");
        }
    });
    restyle(&mut fixture, |color| *color = Color::BLUE);
    assert_eq!((fixture.tree.stats.nodes_styled, fixture.tree.stats.styles_resolved), (100, 2));
    assert_eq!(fixture.dirty(Dirty::LAYOUT), NONE);
}

#[test]
fn equal_declarations_still_follow_their_own_states_and_parents() {
    // There are more kinds than are kept at once.
    let mut fixture = Fixture::new((), |(), ui| {
        for index in 0..120_u8 {
            let parent =
                Element::new().font_size(10 + u32::from(index % 2)).color(Color::rgb(index % 40 / 2, 0, 0));
            parent
                .disabled(index >= 80)
                .show(ui, |ui| named(index).when_disabled(|s| s.background(Color::GRAY)).show(ui, |_| ()));
        }
    });
    fixture.settle();
    for index in 0..120_u8 {
        let node = fixture.node(&index.to_string());
        let paint = &node.paint_style.value;
        assert_eq!(
            (node.text_style.size, paint.color.r, paint.background.is_visible()),
            (f32::from(10 + index % 2), index % 40 / 2, index >= 80)
        );
    }
}
