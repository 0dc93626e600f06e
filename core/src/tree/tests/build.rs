use crate::fixture::{Fixture, named};
use crate::host::{HostInput, HostOutput};
use crate::text::Fonts;
use crate::tree::{Content, Dirty, Tree};
use crate::{Color, Element, Painted, Styled, Ui, memo, run_view};

const NONE: [&str; 0] = [];

type Items = Vec<u32>;

fn keyed_list(items: &mut Items, ui: &mut Ui) {
    items.iter().for_each(|item| _ = named(item).key(item).show(ui, |_| ()));
}

fn children<S>(fixture: &Fixture<S>) -> Vec<String> {
    fixture.node("root").children.iter().map(|&id| fixture.name(id)).collect()
}

#[test]
fn an_equal_run_marks_nothing() {
    let mut fixture = Fixture::new(vec![1, 2, 3], keyed_list);
    fixture.build(|_| ());
    assert_eq!(fixture.dirty(Dirty::all()), NONE);
    assert_eq!(fixture.tree.stats.nodes_declared, 4);
}

#[test]
fn a_new_declaration_queues_only_its_node_for_style() {
    let mut fixture = Fixture::new(Color::RED, |color, ui| {
        named("changed").background(*color).show(ui, |ui| named("inside").show(ui, |_| ()));
        named("beside").background(Color::RED).show(ui, |_| ());
    });
    fixture.build(|color| *color = Color::BLUE);
    assert_eq!(fixture.dirty(Dirty::STYLE), ["changed"]);
    assert_eq!(fixture.dirty(Dirty::LAYOUT | Dirty::PAINT), NONE);
}

#[test]
fn new_text_is_measured_and_text_that_is_not_declared_again_goes() {
    let mut fixture = Fixture::new(Some("a"), |text, ui| {
        named("label").show(ui, |ui| text.iter().for_each(|text| ui.set_text(text)));
    });
    fixture.build(|text| *text = Some("b"));
    assert_eq!((fixture.dirty(Dirty::MEASURE), fixture.dirty(Dirty::STYLE).len()), (vec!["label".into()], 0));
    fixture.build(|text| *text = None);
    assert!(matches!(fixture.node("label").content, Content::Empty));
}

#[test]
fn keyed_nodes_follow_their_keys_through_any_shuffle() {
    let mut fixture = Fixture::new(Vec::new(), keyed_list);
    let mut seed = 17_u32;
    let mut random = |limit: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % limit
    };
    for _ in 0..200 {
        let before: Vec<_> =
            fixture.state.iter().map(|item| (*item, fixture.id(&item.to_string()))).collect();
        let mut unused: Vec<u32> = (0..8).collect();
        let items: Vec<u32> = (0..random(9)).map(|_| unused.swap_remove(random(unused.len()))).collect();
        fixture.build(|state| state.clone_from(&items));
        fixture.settle();
        assert_eq!(children(&fixture), items.iter().map(u32::to_string).collect::<Vec<_>>());
        for (item, id) in before {
            assert_eq!(fixture.find(&item.to_string()), items.contains(&item).then_some(id));
        }
    }
}

#[test]
fn a_reordering_marks_only_the_parent() {
    let mut fixture = Fixture::new(vec![1, 2, 3], keyed_list);
    fixture.build(|items| items.reverse());
    assert_eq!(fixture.dirty(Dirty::CHILDREN), ["root"]);
    assert_eq!(fixture.dirty(Dirty::STYLE | Dirty::MEASURE), NONE);
}

#[test]
fn a_node_without_a_key_goes_by_its_call_site() {
    let mut fixture = Fixture::new(false, |has_banner, ui| {
        if *has_banner {
            named("banner").show(ui, |_| ());
        }
        named("field").show(ui, |_| ());
    });
    let field = fixture.id("field");
    fixture.build(|has_banner| *has_banner = true);
    assert_eq!((fixture.id("field"), children(&fixture)), (field, vec!["banner".into(), "field".into()]));
}

#[test]
fn a_node_dies_with_its_state_only_when_the_run_is_accepted() {
    let mut fixture = Fixture::new((true, 0), |(is_shown, runs), ui| {
        if *is_shown {
            named("counter").show(ui, |ui| {
                *ui.state::<u32>() += 1;
                *runs = *ui.state::<u32>();
            });
        }
    });
    fixture.build(|state| state.0 = false);
    fixture.build(|state| state.0 = true);
    fixture.settle();
    assert_eq!(fixture.state.1, 2);

    fixture.build(|state| state.0 = false);
    fixture.settle();
    assert_eq!(fixture.find("counter"), None);
    fixture.build(|state| state.0 = true);
    assert_eq!(fixture.state.1, 1);
}

#[test]
fn equal_keys_get_a_node_each_and_one_warning() {
    let mut fixture = Fixture::new(vec![7, 7], keyed_list);
    let nodes = fixture.node("root").children.clone();
    fixture.build(|_| ());
    assert_eq!(fixture.node("root").children, nodes);
    assert_ne!(nodes[0], nodes[1]);
    assert_eq!(fixture.tree.warnings().len(), 1);
}

#[test]
fn a_memo_keeps_its_nodes_without_declaring_them() {
    let mut fixture = Fixture::new(vec![1, 2, 3], |items, ui| {
        memo(items.len()).show(ui, |ui| keyed_list(items, ui));
    });
    fixture.build(|_| ());
    fixture.settle();
    assert_eq!((fixture.tree.stats.nodes_declared, fixture.find("3").is_some()), (2, true));
    fixture.build(|items| items.push(4));
    assert_eq!(fixture.tree.stats.nodes_declared, 6);
}

#[test]
fn a_new_window_goes_to_the_host_once_and_one_on_trial_never() {
    let mut tree = Tree::new(Fonts::bundled(), || ());
    let (mut input, mut output) = (HostInput::<()>::default(), HostOutput::<()>::default());
    let declare = |ui: &mut Ui| ui.declare_window(glam::Vec2::ONE, |ui| _ = Element::new().show(ui, |_| ()));
    for runs in 1..=2 {
        run_view(&mut tree, Vec::new(), &mut input, &mut output, |ui| {
            Element::new().show(ui, |ui| {
                declare(ui);
                ui.trial(|ui| _ = declare(ui));
            });
        });
        assert_eq!(output.windows.iter().map(|window| window.stats.view_runs).collect::<Vec<_>>(), [runs]);
    }
}

#[test]
fn children_without_keys_are_indexed_only_once_they_differ() {
    let mut fixture = Fixture::new(50, |count, ui| {
        named("still").show(ui, |ui| (0..50).for_each(|_| _ = Element::new().show(ui, |_| ())));
        named("growing").show(ui, |ui| (0..*count).for_each(|_| _ = Element::new().show(ui, |_| ())));
    });
    fixture.build(|_| ());
    assert_eq!(fixture.tree.by_identity.len(), 0);
    for count in [51, 10] {
        fixture.build(|state| *state = count);
        fixture.settle();
        assert_eq!(fixture.tree.by_identity.len(), count);
    }
}

#[test]
fn children_keep_their_nodes_and_know_their_places_through_any_runs() {
    let view = |[plain, keyed]: &mut [Items; 2], ui: &mut Ui| {
        plain.iter().for_each(|item| _ = named(item + 100).show(ui, |_| ()));
        keyed_list(keyed, ui);
    };
    let mut fixture = Fixture::new([vec![], vec![]], view);
    let mut seed = 5_u32;
    let mut random = |limit: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % limit
    };
    let mut keyed: Items = (0..6).collect();
    for _ in 0..300 {
        let before: Vec<_> = children(&fixture).into_iter().map(|name| (fixture.id(&name), name)).collect();
        // What one run leaves out, a later one of the same frame can bring back.
        for _ in 0..=random(3) {
            keyed.swap(random(6), random(6));
            let lists = [(0..random(4) as u32).collect(), keyed[random(2)..6 - random(2)].to_vec()];
            fixture.build(|state| *state = lists);
        }
        fixture.settle();
        let names = children(&fixture);
        for (id, name) in before {
            assert_eq!(fixture.find(&name), names.contains(&name).then_some(id));
        }
        let indices = fixture.node("root").children.iter().map(|&id| fixture.tree.nodes[id].index as usize);
        assert!(indices.eq(0..fixture.state.concat().len()));
    }
}

#[test]
fn the_run_after_a_panic_finds_the_nodes_that_were_declared_before_it() {
    let mut fixture = Fixture::new((false, false), |&mut (is_shown, panics), ui| {
        if is_shown {
            named("outer").show(ui, |ui| {
                named("inner").show(ui, |_| ());
                assert!(!panics);
            });
        }
    });
    let panicking = std::panic::AssertUnwindSafe(|| fixture.build(|state| *state = (true, true)));
    assert!(std::panic::catch_unwind(panicking).is_err());
    let count = fixture.tree.nodes.len();
    fixture.build(|state| state.1 = false);
    assert_eq!((fixture.tree.nodes.len(), fixture.node("outer").children.len()), (count, 1));
}

#[test]
fn a_box_with_only_text_forgets_what_its_closure_had_put_in_it() {
    let extras: [fn(&mut Ui); 3] =
        [|ui| _ = Element::new().show(ui, |_| ()), |ui| ui.set_value(1), |ui| _ = ui.window_size()];
    for extra in extras {
        let mut fixture = Fixture::new((None, extra), |(only, extra), ui| match *only {
            Some(text) => _ = named("box").key(0).show_text(ui, text),
            None => {
                named("box").key(0).show(ui, |ui| {
                    ui.set_text("same");
                    extra(ui);
                });
            }
        });
        fixture.build(|(only, _)| *only = Some("same"));
        fixture.settle();
        let node = fixture.node("box");
        assert!(node.children.is_empty() && node.stated_value().is_none());
        assert!(node.subscriptions.as_ref().is_none_or(|read| read.reads.is_empty()));
        fixture.build(|_| ());
        assert_eq!(fixture.dirty(Dirty::all()), NONE);
        fixture.build(|(only, _)| *only = Some("other"));
        assert_eq!(fixture.node("box").text().map(|block| block.text()), Some("other"));
    }
}

#[test]
fn a_node_stays_small() {
    assert!(size_of::<crate::tree::Node>() <= 368, "{}", size_of::<crate::tree::Node>());
}
