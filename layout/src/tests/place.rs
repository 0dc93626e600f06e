use tilepane_core::geometry::{Axis, DeviceRect};
use tilepane_core::style::Direction;
use tilepane_core::{Element, Styled, Ui};

use super::model::after_each_edit;
use super::{Window, block, empty};
use crate::SpatialId;

impl Window {
    fn pixels(&self, name: &str) -> DeviceRect {
        let placed = &self.placement.boxes[self.find(name)];
        placed.rect.transformed(&self.placement.space(placed.space).to_window)
    }
}

#[test]
fn boxes_are_where_a_new_tree_puts_them() {
    let rects = |Window { tree, placement, .. }: &Window| -> Vec<_> {
        let boxes = tree.root().into_iter().flat_map(|root| tree.subtree(root));
        let rects =
            boxes.filter_map(|id| Some((placement.window_rect(tree, id)?, placement.visible_rect(tree, id))));
        rects.collect()
    };
    after_each_edit(|window, view, step| {
        let mut fresh = Window::new(window.tree.window.scale);
        fresh.show(view);
        let (old, new) = (rects(window), rects(&fresh));
        assert_eq!(old.len(), new.len(), "{step}");
        for ((a, shows), (b, should_show)) in old.into_iter().zip(new) {
            assert!(a.min.abs_diff_eq(b.min, 0.01) && a.max.abs_diff_eq(b.max, 0.01), "{step}: {a:?} {b:?}");
            assert_eq!(shows.is_some(), should_show.is_some(), "{step}");
        }
    });
}

#[test]
fn neighbours_meet_at_any_scale_and_promotion_moves_no_edge() {
    for scale in [1.0, 1.25, 1.7] {
        let [flat, promoted] = [false, true].map(|promotes| {
            let mut window = Window::new(scale);
            window.show(|ui| {
                Element::new().direction(Direction::Row).margin(3.3).when(promotes, Styled::own_layer).show(
                    ui,
                    |ui| {
                        (0..9).for_each(|index| empty(block(index, 10.4, 7.7), ui));
                    },
                );
            });
            (0..9).map(|index| window.pixels(&index.to_string())).collect::<Vec<_>>()
        });
        assert!(flat.windows(2).all(|pair| pair[0].max.x == pair[1].min.x), "{flat:?}");
        assert_eq!(flat, promoted);
    }
}

#[test]
fn moving_a_scroller_places_nothing_in_it() {
    let view = |left: f32, ui: &mut Ui| {
        let scroller = block("list", 50.0, 50.0).absolute().left(left).scrolling(&[Axis::Y]);
        scroller.show(ui, |ui| (0..100).for_each(|index| empty(block(index, 50.0, 10.0), ui)));
    };
    let mut window = Window::new(1.0);
    window.show(|ui| view(0.0, ui));
    assert_eq!(window.show(|ui| view(70.0, ui)).nodes_placed, 1);
    let (list, row) = (window.find("list"), &window.placement.boxes[window.find("3")]);
    assert_eq!((row.space, row.clip), (SpatialId::Content(list), Some(list)));
    assert_eq!(window.pixels("3").min.to_array(), [70, 30]);
}
