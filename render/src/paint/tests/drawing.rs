//! Trees that are built with `core` alone, painted into layers.

use fastrand::Rng;
use tilepane_core::geometry::{Axis, SpaceRect};
use tilepane_core::glam::Vec2;
use tilepane_core::host::{HostInput, HostOutput};
use tilepane_core::style::Align;
use tilepane_core::text::Fonts;
use tilepane_core::tree::{Dirty, Tree};
use tilepane_core::{Color, Element, FrameStats, Painted, Styled, Ui, run_view};
use tilepane_layout::{Entry, Flow, Placement};

use crate::commit::display::{DisplayItem, Paint};
use crate::commit::{Item, Properties};
use crate::paint::layers::Layers;
use crate::testing::rect;

struct Window {
    tree: Tree,
    flow: Flow,
    placement: Placement,
    layers: Layers,
}

impl Window {
    fn new() -> Self {
        let mut tree = Tree::new(Fonts::bundled(), || {});
        tree.set_viewport(Vec2::new(400.0, 300.0), 1.0);
        Self { tree, flow: Flow::default(), placement: Placement::default(), layers: Layers::default() }
    }

    /// Runs the passes that come before paint.
    fn place(&mut self, view: impl FnOnce(&mut Ui)) {
        let Self { tree, flow, placement, .. } = self;
        let (mut input, mut output) = (HostInput::<()>::default(), HostOutput::<()>::default());
        run_view(tree, Vec::new(), &mut input, &mut output, |ui| _ = Element::new().show(ui, view));
        tree.restyle();
        let queued = tree.take_dirty(Dirty::LAYOUT);
        let layout = tree.run_pass(|tree, stats| flow.update(tree, queued, stats));
        tree.accept_layout(layout);
        tree.accept_run();
        let removed = std::mem::take(&mut tree.changes.removed);
        flow.forget(tree, &removed);
        placement.forget(&removed);
        let changes = tree.take_dirty(Dirty::PLACING);
        let placing = tree.run_pass(|tree, stats| placement.update(tree, flow, changes, stats));
        tree.mark_all(placing.changes);
    }

    fn paint(&mut self) -> FrameStats {
        let (Self { tree, placement, layers, .. }, mut stats) = (self, FrameStats::default());
        let changes = tree.take_dirty(Dirty::DRAWING | Dirty::COMMIT);
        layers.draw(tree, placement, &changes, &mut stats);
        layers.update(placement, &mut stats);
        stats
    }

    fn items(&self) -> Vec<Item> {
        self.layers.iter(&self.placement).flat_map(|(_, items)| items.iter()).cloned().collect()
    }
}

type Content = (Properties, Vec<(Entry, SpaceRect, Vec<DisplayItem>)>);

fn contents(layers: &Layers, placement: &Placement) -> Vec<Content> {
    let content = |item: &Item| (item.entry, item.bounds, item.drawing.to_vec());
    layers.iter(placement).map(|(key, items)| (key.properties, items.iter().map(content).collect())).collect()
}

#[track_caller]
fn block(key: u64, width: i32, height: i32) -> Element {
    Element::new().key(key).size(width, height).shrink(0).background(Color::RED)
}

#[test]
fn a_box_draws_its_shadow_background_and_outline_from_its_own_corner() {
    let mut window = Window::new();
    window.place(|ui| {
        let card = block(0, 40, 20).margin(10).shadow(0, 5, 0, Color::GRAY).outline(2, 0, Color::BLUE);
        card.show(ui, |ui| Element::new().size(5, 5).show(ui, |_| {}));
    });
    window.paint();
    let [item] = &window.items()[..] else { panic!("only the card draws anything") };
    assert_eq!(
        (item.origin.to_array(), item.bounds, item.opaque),
        ([10, 10], rect(8, 8, 44, 27), rect(10, 10, 40, 20))
    );
    let inks: Vec<_> =
        item.drawing.iter().map(|item| (item.ink, matches!(item.paint, Paint::Shadow { .. }))).collect();
    assert_eq!(
        inks,
        [(rect(0, 5, 40, 20), true), (rect(0, 0, 40, 20), false), (rect(-2, -2, 44, 24), false)]
    );
}

#[test]
fn what_is_only_moved_or_reordered_keeps_its_display_items() {
    let view =
        |keys: [u64; 3], ui: &mut Ui| keys.into_iter().for_each(|key| _ = block(key, 9, 9).show(ui, |_| {}));
    let mut window = Window::new();
    window.place(|ui| view([1, 2, 3], ui));
    window.paint();
    let before = window.items();
    window.place(|ui| view([3, 1, 2], ui));
    let stats = window.paint();
    assert_eq!((stats.nodes_painted, stats.items_layered), (0, 1));
    for (item, old) in window.items().iter().zip([2, 0, 1]) {
        assert!(std::sync::Arc::ptr_eq(&item.drawing, &before[old].drawing));
    }
}

#[test]
fn a_tall_text_draws_only_the_lines_near_the_view() {
    let [few, many] = [2000, 20_000].map(|lines| {
        let (mut window, text) = (Window::new(), "line\n".repeat(lines));
        window.place(|ui| {
            let page = Element::new().height(300).scrolling(&[Axis::Y]);
            page.show(ui, |ui| Element::new().shrink(0).align_self(Align::Start).show_text(ui, &text));
        });
        window.tree.arrange_changed_text();
        window.paint();
        window.items().iter().map(|item| item.drawing.len()).max()
    });
    assert!(few == many && (Some(100)..Some(500)).contains(&many), "{few:?} {many:?}");
}

#[test]
fn a_popup_leaves_the_layers_of_the_window_alone() {
    let view = |has_popup: bool, ui: &mut Ui| {
        (0..50).for_each(|key| {
            _ = block(key, 9, 3).relative().when(key % 5 == 1, Styled::own_layer).show(ui, |_| {})
        });
        has_popup.then(|| block(99, 50, 50).anchored_in_window(0, 0, 0).show(ui, |_| {}));
    };
    let mut window = Window::new();
    window.place(|ui| view(false, ui));
    assert!(window.paint().overlap_tests > 0);
    for has_popup in [true, false] {
        window.place(|ui| view(has_popup, ui));
        let stats = window.paint();
        assert_eq!((stats.items_layered, stats.overlap_tests), (usize::from(has_popup), 0));
        assert_eq!(window.items().len(), 50 + usize::from(has_popup));
    }
}

/// Boxes by their keys and the seeds of their styles, in groups that are styled by their first.
fn show_groups(boxes: &[(u64, u64)], ui: &mut Ui) {
    let styled = |(key, seed): (u64, u64)| {
        let mut rng = Rng::with_seed(seed);
        let e = block(key, rng.i32(0..120), rng.i32(0..40)).background(Color::rgb(rng.u8(..), 0, 0));
        match rng.u8(..14) {
            0 => e.own_layer(),
            1 => e.translate(rng.i32(0..300), 0),
            2 => e.absolute().top(rng.i32(0..300)).z_index(rng.i32(-1..2)),
            3 => e.scrolling(&[Axis::Y]).scrollbar_color(Color::GRAY),
            4 => e.clip().radius(8),
            5 => e.opacity(0.5),
            6 => e.anchored_in_window(rng.f32(), 0, 0),
            7 => e.hidden(true),
            8 => e.sticky().top(0),
            _ => e,
        }
    };
    for group in boxes.chunks(4) {
        styled(group[0]).show(ui, |ui| group[1..].iter().for_each(|&spec| _ = styled(spec).show(ui, |_| {})));
    }
}

#[test]
fn layers_that_are_kept_up_equal_those_painted_from_scratch() {
    for seed in 0..40 {
        let (mut rng, mut window) = (Rng::with_seed(seed), Window::new());
        let mut boxes: Vec<(u64, u64)> = (0..40).map(|key| (key, rng.u64(..))).collect();
        for step in 0..40 {
            let [a, b] = [(); 2].map(|()| rng.usize(..boxes.len()));
            match rng.u8(..4) {
                0 => boxes[a] = (100 + step, rng.u64(..)),
                1 => (0..4).for_each(|index| boxes.swap(a / 4 * 4 + index, b / 4 * 4 + index)),
                _ => boxes[a].1 = rng.u64(..),
            }
            window.place(|ui| show_groups(&boxes, ui));
            // The passes before paint can run several times in a frame.
            if rng.bool() {
                window.paint();
                let Window { tree, placement, layers, .. } = &window;
                let fresh = Layers::still(tree, placement);
                assert_eq!(
                    contents(layers, placement),
                    contents(&fresh, placement),
                    "seed {seed}, step {step}"
                );
            }
        }
    }
}
