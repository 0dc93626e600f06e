use tilepane_core::geometry::Axis;
use tilepane_core::style::Position;
use tilepane_core::tree::NodeId;
use tilepane_core::{Painted, Styled, Ui};

use super::model::after_each_edit;
use super::{Window, block, empty};
use crate::{Entry, Part, Plane, SpatialId, far_to_near};

/// The paint order as CSS describes it, by walking the whole tree.
impl Window {
    fn walk_context(&self, root: NodeId, order: &mut Vec<Entry>) {
        let (start, mut stacked) = (order.len(), self.stacked_in(root));
        stacked.sort_by_key(|(z, _)| *z);
        let (below, above) = stacked.split_at(stacked.partition_point(|(z, _)| *z < 0));
        order.push(Entry { node: root, part: Part::Body });
        below.iter().for_each(|(_, entry)| self.walk_stacked(*entry, order));
        self.walk_flow(root, order);
        above.iter().for_each(|(_, entry)| self.walk_stacked(*entry, order));
        order.extend(self.scrollbars(root));
        self.sort_planes(root, &mut order[start..]);
    }

    fn stacked_in(&self, parent: NodeId) -> Vec<(i32, Entry)> {
        let mut found = Vec::new();
        for &id in self.flow.children(parent) {
            let node = &self.tree.nodes[id];
            if node.stacking.is_some() || node.layout.position != Position::Static {
                found.push((node.stacking.unwrap_or(0), Entry { node: id, part: Part::Body }));
            }
            if node.stacking.is_none() {
                let inside = self.stacked_in(id);
                let is_fixed = |entry: &Entry| self.tree.nodes[entry.node].layout.position == Position::Fixed;
                let top =
                    inside.iter().filter(|(_, entry)| !is_fixed(entry)).fold(0, |top, (z, _)| top.max(*z));
                found.extend(inside.into_iter().chain(self.scrollbars(id).map(|entry| (top, entry))));
            }
        }
        found
    }

    fn walk_stacked(&self, entry: Entry, order: &mut Vec<Entry>) {
        if entry.part == Part::Body && self.tree.nodes[entry.node].stacking.is_some() {
            return self.walk_context(entry.node, order);
        }
        order.push(entry);
        if entry.part == Part::Body {
            self.walk_flow(entry.node, order);
        }
    }

    fn walk_flow(&self, parent: NodeId, order: &mut Vec<Entry>) {
        for &id in self.flow.children(parent) {
            if self.tree.nodes[id].stacking.is_none()
                && self.tree.nodes[id].layout.position == Position::Static
            {
                self.walk_stacked(Entry { node: id, part: Part::Body }, order);
            }
        }
    }

    fn scrollbars(&self, node: NodeId) -> impl Iterator<Item = Entry> {
        let axes =
            Axis::BOTH.into_iter().filter(move |axis| self.tree.nodes[node].layout.scroll[axis.index()]);
        axes.map(move |axis| Entry { node, part: Part::Scrollbar(axis) })
    }

    fn sort_planes(&self, root: NodeId, order: &mut [Entry]) {
        let (placement, tree) = (&self.placement, &self.tree);
        let preserves = |id| placement.promotions.preserves_3d(id);
        if !preserves(root) || tree.parent_box(root).is_some_and(preserves) {
            return;
        }
        let is_plane = |&id: &NodeId| {
            placement.boxes[id].space == SpatialId::Own(id)
                && (id == root || tree.path_from(id).skip(1).take_while(|&id| id != root).all(preserves))
        };
        let bodies = order.iter().filter(|entry| entry.part == Part::Body);
        let ids: Vec<NodeId> = bodies.map(|entry| entry.node).filter(is_plane).collect();
        let plane = |&id: &NodeId| Plane::new(placement.boxes[id].rect, &placement.space(SpatialId::Own(id)));
        let sorted = far_to_near(&ids.iter().map(plane).collect::<Vec<_>>());
        let depth = |id| sorted.iter().position(|&index| ids[index] == id);
        order.sort_by_cached_key(|entry| tree.path_from(entry.node).find_map(depth));
    }

    /// The names of the boxes that have one, from back to front. A scrollbar is a bar.
    fn names_in_order(&self) -> String {
        let entries = self.placement.order().regions().iter().map(|region| region.entry);
        entries
            .map(|entry| if entry.part == Part::Body { self.name(entry.node) } else { "|".into() })
            .collect()
    }
}

#[test]
fn splicing_gives_the_order_of_a_walk_over_the_tree() {
    after_each_edit(|window, _, step| {
        let (order, mut walked) = (window.placement.order(), Vec::new());
        for &root in window.tree.root().iter().chain(window.tree.popups()) {
            window.walk_context(root, &mut walked);
            for (rank, region) in order.list(root).iter() {
                assert_eq!(order.rank(region.entry), Some((root, rank)), "{step}");
            }
        }
        assert_eq!(order.regions().iter().map(|region| region.entry).collect::<Vec<_>>(), walked, "{step}");
        assert_eq!(order.boxes().count(), walked.iter().filter(|entry| entry.part == Part::Body).count());
    });
}

#[test]
fn z_index_then_flow_then_positioned_boxes_and_popups_last() {
    let mut window = Window::new(1.0);
    window.show(|ui| {
        empty(block("h", 9.0, 9.0).anchored_in_window(0, 0, 0), ui);
        block("g", 9.0, 9.0).z_index(2).show(ui, |ui| empty(block("G", 9.0, 9.0).z_index(-5), ui));
        block("d", 9.0, 9.0).relative().show(ui, |ui| {
            empty(block("a", 9.0, 9.0).z_index(-1), ui);
            empty(block("e", 9.0, 9.0), ui);
        });
        block("b", 9.0, 9.0).scrolling(&[Axis::Y]).show(ui, |ui| empty(block("f", 9.0, 9.0).z_index(1), ui));
        empty(block("c", 9.0, 9.0), ui);
    });
    assert_eq!(window.names_in_order(), "abcdef|gGh");
}

#[test]
fn planes_are_sorted_again_when_they_pass_each_other() {
    let mut window = Window::new(1.0);
    for (z, expected) in [(-10, "sba"), (10, "sab"), (-10, "sba")] {
        window.show(|ui| {
            block("s", 50.0, 50.0).preserve_3d().show(ui, |ui| {
                empty(block("a", 50.0, 50.0).absolute().translate_z(30), ui);
                empty(block("b", 50.0, 50.0).absolute().translate_z(30 + z), ui);
            });
        });
        assert_eq!(window.names_in_order(), expected);
    }
}

#[test]
fn only_what_comes_or_moves_is_ordered() {
    let view = |names: &[usize], has_popup: bool, ui: &mut Ui| {
        names.iter().for_each(|name| empty(block(name, 5.0, 5.0), ui));
        has_popup.then(|| empty(block("popup", 5.0, 5.0).anchored_in_window(0, 0, 0), ui));
    };
    let (mut window, mut names) = (Window::new(1.0), (0..1000).collect::<Vec<_>>());
    assert_eq!(window.show(|ui| view(&names, false, ui)).nodes_ordered, 1001);
    let root = window.tree.root().expect("the view has run");
    let before = window.placement.order().list(root);
    assert_eq!(window.show(|ui| view(&names, true, ui)).nodes_ordered, 1);
    assert!(window.placement.order().list(root).is_same(&before), "a popup is a root of its own");

    type Edit = fn(&mut Vec<usize>);
    let edits: [(Edit, usize); 3] = [
        (|names| names.insert(500, 1000), 1),
        (|names| names.swap(3, 900), 2),
        (|names| _ = names.remove(7), 0),
    ];
    for (edit, ordered) in edits {
        edit(&mut names);
        assert_eq!(window.show(|ui| view(&names, true, ui)).nodes_ordered, ordered);
    }
}
