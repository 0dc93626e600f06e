//! The describe pass over a placed tree, with nothing painted.

use std::time::Duration;

use accesskit::{Role, TreeUpdate};
use tilepane_core::glam::Vec2;
use tilepane_core::style::{BehaviorFlags, Role as Declared};
use tilepane_core::tree::Tree;
use tilepane_core::{Color, Element, Interactive, Painted, Styled, Ui};
use tilepane_render::TileSettings;

use super::AccessTree;
use crate::drivers::Drivers;
use crate::fonts::BUNDLED_FONTS;

struct Described<S> {
    drivers: Drivers,
    state: S,
    view: fn(&mut S, &mut Ui),
}

impl<S> Described<S> {
    /// With the first update, which has everything.
    fn new(state: S, view: fn(&mut S, &mut Ui)) -> (Self, TreeUpdate) {
        let mut tree = Tree::new(BUNDLED_FONTS.clone(), || ());
        tree.set_viewport(Vec2::splat(400.0), 1.0);
        let mut drivers = Drivers::new(tree, TileSettings::default());
        drivers.main_mut().access_tree = Some(AccessTree::default());
        let mut described = Self { drivers, state, view };
        let first = described.change(|_| ()).expect("the first update has the root");
        (described, first)
    }

    fn change(&mut self, change: impl FnOnce(&mut S)) -> Option<TreeUpdate> {
        change(&mut self.state);
        self.drivers.main_mut().tree.request_run();
        self.drivers.main_mut().tree.stats = Default::default();
        self.drivers.update(Duration::ZERO, &mut |ui| (self.view)(&mut self.state, ui));
        self.drivers.main_mut().accessibility_update()
    }
}

fn button(name: impl std::fmt::Display) -> Element {
    Element::new().role(Declared::Button).name(name).clickable().focusable().size(20, 2).shrink(0)
}

type Names = Vec<String>;

fn buttons(names: &mut Names, ui: &mut Ui) {
    names.iter().for_each(|name| _ = button(name).show(ui, |_| ()));
}

fn numbers(count: usize) -> Vec<String> {
    (0..count).map(|number| number.to_string()).collect()
}

/// The labels of the window's children, if the update has the window.
fn children(update: &TreeUpdate) -> Option<Vec<Option<&str>>> {
    let (_, window) = update.nodes.iter().find(|(_, node)| node.role() == Role::Window)?;
    let label = |child| update.nodes.iter().find(|(id, _)| id == child).and_then(|(_, node)| node.label());
    Some(window.children().iter().map(label).collect())
}

#[test]
fn the_first_update_has_every_widget() {
    let (_, first) = Described::new(numbers(2), buttons);
    assert_eq!((first.nodes.len(), children(&first)), (3, Some(vec![Some("0"), Some("1")])));
    assert!(first.tree.is_some());
}

#[test]
fn a_new_name_describes_and_sends_one_node() {
    let (mut described, _) = Described::new(numbers(100), buttons);
    let update = described.change(|names| names[50] = "Renamed".into()).expect("a name has changed");
    assert_eq!(update.nodes.iter().map(|(_, node)| node.label()).collect::<Vec<_>>(), [Some("Renamed")]);
    assert_eq!(described.drivers.main().tree.stats.nodes_described, 1);
}

#[test]
fn a_change_that_means_nothing_sends_nothing() {
    let (mut described, _) =
        Described::new(Color::RED, |color, ui| _ = button("A").background(*color).show(ui, |_| ()));
    assert!(described.change(|color| *color = Color::BLUE).is_none());
}

#[test]
fn a_removal_sends_only_the_parent() {
    let (mut described, _) = Described::new(numbers(3), buttons);
    let update = described.change(|names| names.truncate(2)).expect("a button has gone");
    assert_eq!((update.nodes.len(), children(&update)), (1, Some(vec![None; 2])));
}

#[test]
fn the_focus_moves_without_any_node_being_sent() {
    let (mut described, first) = Described::new(false, |is_focused, ui| {
        let button = button("A").show(ui, |_| ());
        if *is_focused && !button.is_focused() {
            ui.focus(&button);
        }
    });
    let update = described.change(|is_focused| *is_focused = true).expect("the focus has moved");
    let focused = first.nodes.iter().find(|(id, _)| *id == update.focus).and_then(|(_, node)| node.label());
    assert_eq!((focused, update.nodes.len()), (Some("A"), 0));
}

#[test]
fn a_flag_and_not_a_role_makes_a_node_be_read_last() {
    let (_, first) = Described::new((), |(), ui| {
        button("Flagged").behavior(BehaviorFlags::READ_LAST).show(ui, |_| ());
        button("Link").role(Declared::Link).absolute().show(ui, |_| ());
        button("Plain").show(ui, |_| ());
    });
    assert_eq!(children(&first), Some(vec![Some("Link"), Some("Plain"), Some("Flagged")]));
}
