use tilepane_core::geometry::{Axis, invert, project};
use tilepane_core::glam::Vec2;
use tilepane_core::route::HitTest;
use tilepane_core::{Color, Interactive, Painted, Styled};

use super::model::after_each_edit;
use super::{Window, block, empty};
use crate::{Entry, Part};

impl Window {
    /// Whether an entry is under a point, by the tree itself.
    fn is_under(&self, entry: Entry, point: Vec2) -> bool {
        let Self { tree, placement, .. } = self;
        let (node, placed, scale) =
            (&tree.nodes[entry.node], &placement.boxes[entry.node], tree.window.scale);
        let inside =
            |space| project(&invert(&placement.space(space).to_window), point.as_dvec2() * f64::from(scale));
        let on_part = match entry.part {
            Part::Scrollbar(axis) => node
                .scrollbar(axis)
                .is_some_and(|bar| bar.track.contains(placement.to_local(tree, entry.node, point))),
            _ => placed.outline(node, scale).contains(inside(placed.space)),
        };
        on_part
            && !(node.behavior.pointer_transparent || placement.is_hidden(entry.node))
            && placement.clips(placed.clip).all(|(_, space, shape)| shape.contains(inside(space)))
    }

    fn name_at(&self, x: f32, y: f32) -> String {
        let hit = self.placement.hit(&self.tree, Vec2::new(x, y)).expect("the root is everywhere");
        self.name(hit.node) + if hit.scrollbar.is_some() { "'s bar" } else { "" }
    }
}

#[test]
fn a_search_finds_what_a_test_of_every_entry_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    after_each_edit(|window, _, step| {
        let entries: Vec<Entry> =
            window.placement.order().regions().iter().map(|region| region.entry).collect();
        for point in (0..10).map(|_| Vec2::new(rng.f32(), rng.f32()) * Window::SIZE) {
            let topmost = entries.iter().rfind(|&&entry| window.is_under(entry, point));
            let hit =
                window.placement.hit(&window.tree, point).map(|hit| (hit.node, hit.scrollbar.is_some()));
            assert_eq!(
                hit,
                topmost.map(|entry| (entry.node, entry.part != Part::Body)),
                "{step}, at {point}"
            );
        }
    });
}

#[test]
fn no_region_goes_stale() {
    after_each_edit(|Window { tree, placement, .. }, _, step| {
        for region in placement.order().regions().iter() {
            let id = region.entry.node;
            assert_eq!(*region, placement.boxes[id].hit_region(tree, region.entry), "{step}");
            let wheel_target = std::iter::successors(Some(id), |&id| tree.nodes[id].layout_box.container)
                .find(|&id| tree.nodes[id].layout.scrolls() || tree.nodes[id].tracks_wheel());
            assert_eq!(region.wheel_target, wheel_target, "{step}");
        }
    });
}

#[test]
fn corners_clips_transforms_and_scrollbars_count() {
    let mut window = Window::new(2.0);
    window.show(|ui| {
        block("round", 100.0, 100.0)
            .absolute()
            .radius(50)
            .clip()
            .show(ui, |ui| empty(block("inner", 200.0, 50.0), ui));
        empty(block("glass", 400.0, 300.0).absolute().ignores_pointer(), ui);
        empty(block("moved", 10.0, 10.0).absolute().translate(300, 200), ui);
        let scroller = block("list", 50.0, 50.0).absolute().top(200).scrolling(&[Axis::Y]);
        scroller.scrollbar_color(Color::GRAY).show(ui, |ui| empty(block("rows", 50.0, 500.0), ui));
    });
    let cases = [
        ((50.0, 25.0), "inner"),
        ((50.0, 75.0), "round"),
        ((2.0, 2.0), ""),
        ((150.0, 25.0), ""),
        ((305.0, 205.0), "moved"),
        ((10.0, 220.0), "rows"),
        ((45.0, 220.0), "list's bar"),
        ((10.0, 260.0), ""),
    ];
    cases.into_iter().for_each(|((x, y), name)| assert_eq!(window.name_at(x, y), name, "at {x}, {y}"));
}
