//! The layout pass alone: no widgets, placement or paint.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{Vec2, vec2};
use tilepane_core::host::{HostInput, HostOutput};
use tilepane_core::style::{Direction, Side};
use tilepane_core::text::Fonts;
use tilepane_core::tree::{Dirty, LayoutResult, NodeId, Tree};
use tilepane_core::{Element, FrameStats, Styled, Ui, run_view};

use super::Flow;

struct Pass {
    tree: Tree,
    flow: Flow,
    stats: FrameStats,
}

impl Pass {
    fn new() -> Self {
        let mut tree = Tree::new(Fonts::bundled(), || ());
        tree.set_viewport(vec2(400.0, 300.0), 1.0);
        Self { tree, flow: Flow::default(), stats: FrameStats::default() }
    }

    /// Runs a view in a column that fills the window, and returns what the view does.
    fn declare<R>(&mut self, view: impl FnOnce(&mut Ui) -> R) -> R {
        let mut returned = None;
        let (mut input, mut output) = (HostInput::<()>::default(), HostOutput::<()>::default());
        run_view(&mut self.tree, Vec::new(), &mut input, &mut output, |ui| {
            returned = Some(column().show_with(ui, view))
        });
        self.tree.restyle();
        returned.expect("the view runs")
    }

    fn update(&mut self) -> LayoutResult {
        let queued = self.tree.take_dirty(Dirty::LAYOUT);
        self.stats = FrameStats::default();
        self.flow.update(&self.tree, queued, &mut self.stats)
    }

    fn lay_out<R>(&mut self, view: impl FnOnce(&mut Ui) -> R) -> R {
        let (returned, result) = (self.declare(view), self.update());
        self.tree.accept_layout(result);
        self.tree.accept_run();
        let removed = std::mem::take(&mut self.tree.changes.removed);
        self.flow.forget(&self.tree, &removed);
        returned
    }

    fn rect(&self, id: NodeId) -> [f32; 4] {
        let placed = self.tree.nodes[id].layout_box;
        [placed.offset.x, placed.offset.y, placed.size.x, placed.size.y]
    }
}

fn column() -> Element {
    Element::new().direction(Direction::Column)
}

fn row() -> Element {
    Element::new().direction(Direction::Row)
}

#[track_caller]
fn empty(element: Element, ui: &mut Ui) -> NodeId {
    element.show(ui, |_| ()).id()
}

#[track_caller]
fn text(element: Element, text: &str, ui: &mut Ui) -> NodeId {
    element.show(ui, |ui| ui.set_text(text)).id()
}

#[test]
fn the_tree_changes_only_when_it_accepts_the_result() {
    let mut pass = Pass::new();
    let label = pass.declare(|ui| text(row().margin(10).height(30), "Hello", ui));
    let result = pass.update();
    assert_eq!((pass.stats.nodes_laid_out, pass.stats.texts_shaped, result.boxes.len()), (2, 1, 2));
    assert!(pass.rect(label) == [0.0; 4] && pass.tree.nodes[label].shaped_text().is_none());
    pass.tree.accept_layout(result);
    assert!(pass.rect(label) == [10.0, 10.0, 380.0, 30.0] && pass.tree.nodes[label].shaped_text().is_some());
}

#[test]
fn the_result_names_only_the_boxes_that_changed() {
    let view = |height| move |ui: &mut Ui| [20, height, 20].map(|height| empty(row().height(height), ui));
    let mut pass = Pass::new();
    pass.lay_out(view(20));
    let [_, grown, pushed] = pass.declare(view(50));
    let result = pass.update();
    let changed: Vec<_> = result.boxes.iter().map(|(id, new, _)| (*id, new.offset.y, new.size.y)).collect();
    assert_eq!(changed, [(grown, 20.0, 50.0), (pushed, 70.0, 20.0)]);
}

#[test]
fn work_stops_at_a_box_whose_answers_stay_the_same() {
    let work = |rows: usize| {
        let view = |first: &'static str| {
            move |ui: &mut Ui| {
                text(row().size(100, 20), first, ui);
                (0..rows).for_each(|_| _ = text(row(), "Other", ui));
            }
        };
        let mut pass = Pass::new();
        pass.lay_out(view("One"));
        pass.lay_out(view("Two"));
        (pass.stats.nodes_laid_out, pass.stats.texts_shaped, pass.stats.layout_queries)
    };
    let few = work(3);
    assert_eq!((few.0, few.1, few), (1, 1, work(300)));
}

#[test]
fn text_is_shaped_once_however_often_it_is_measured() {
    let view = |width| {
        move |ui: &mut Ui| {
            row().width(width).show_with(ui, |ui| text(row(), "Words that wrap in a narrow box", ui))
        }
    };
    let mut pass = Pass::new();
    let label = pass.lay_out(view(400));
    let height = pass.rect(label)[3];
    assert_eq!(pass.stats.texts_shaped, 1);
    pass.lay_out(view(90));
    assert!(pass.stats.texts_shaped == 0 && pass.rect(label)[3] >= 3.0 * height);
}

#[test]
fn a_scroller_reports_how_far_its_content_reaches() {
    let mut pass = Pass::new();
    let scroller = pass.declare(|ui| {
        column().height(100).overflow_scroll().show(ui, |ui| _ = empty(row().height(250).shrink(0), ui)).id()
    });
    let result = pass.update();
    let ranges = result.scroll_ranges.iter().filter(|(id, ..)| *id == scroller);
    assert_eq!(ranges.map(|(_, range, _)| *range).collect::<Vec<_>>(), [Vec2::Y * 150.0]);
}

#[test]
fn an_absolute_box_is_placed_in_its_containing_block() {
    let mut pass = Pass::new();
    let (outer, inner) = pass.lay_out(|ui| {
        column().relative().size(200, 100).show_with(ui, |ui| {
            let corner = row().absolute().right(0).bottom(0).size(20, 10);
            (ui.response().id(), column().padding(30).show_with(ui, |ui| empty(corner, ui)))
        })
    });
    assert_eq!(pass.tree.nodes[inner].layout_box.container, Some(outer));
    assert_eq!(pass.rect(inner), [180.0, 90.0, 20.0, 10.0]);
}

#[test]
fn the_window_and_each_popup_are_laid_out_apart() {
    let view = |page: i32, popup: i32| {
        move |ui: &mut Ui| {
            let anchor = row().height(page).show(ui, |_| ());
            let floating = column().anchored(&anchor, Side::Below, 0, false);
            floating.show(ui, |ui| _ = empty(row().size(50, popup), ui)).id()
        }
    };
    let mut pass = Pass::new();
    let popup = pass.lay_out(view(20, 20));
    pass.lay_out(view(20, 40));
    assert_eq!((pass.rect(popup), pass.stats.nodes_laid_out), ([0.0, 0.0, 50.0, 40.0], 2));
    pass.lay_out(view(30, 40));
    let mut alone = Pass::new();
    for height in [20, 30] {
        alone.lay_out(|ui| empty(row().height(height), ui));
    }
    assert_eq!(pass.stats.layout_queries, alone.stats.layout_queries);
}

#[test]
fn a_text_is_told_when_a_clip_begins_and_ends_cutting_it() {
    let view = |width| {
        move |ui: &mut Ui| {
            row().width(width).clip().show_with(ui, |ui| text(row().width(150).shrink(0), "Some words", ui))
        }
    };
    let mut pass = Pass::new();
    for (width, seen) in [(100, Some(0.0..100.0)), (200, None)] {
        let (label, result) = (pass.declare(view(width)), pass.update());
        assert_eq!(result.cuts, [(label, seen)]);
        pass.tree.accept_layout(result);
    }
}

#[test]
fn a_grid_that_runs_out_of_tracks_is_an_error() {
    let mut pass = Pass::new();
    let grid = pass.declare(|ui| {
        let grid = Element::new().direction(Direction::Grid);
        grid.show(ui, |ui| _ = empty(row().column_start(20_000), ui)).id()
    });
    let result = pass.update();
    assert!(result.errors.iter().any(|(id, _)| *id == grid) && pass.tree.warnings().is_empty());
    pass.tree.accept_layout(result);
    assert!(pass.tree.warnings()[0].contains("more than 10000 rows or columns"));
}

/// Nested boxes, each of which takes its style from a digit of `state`.
fn nest(state: &[u8], index: usize, ui: &mut Ui) {
    let Some(&choice) = state.get(index) else { return };
    let element = match choice % 8 {
        0 => column().padding(3),
        1 => row().wrap().gap(2),
        2 => row().grow(1).basis(0),
        3 => column().width(70).clip(),
        4 => column().max_height(60).overflow_scroll(),
        5 => row().absolute().right(5),
        6 => row().relative().margin(4),
        _ => column().hidden(index > 0),
    };
    if choice < 8 && 2 * index + 1 < state.len() {
        element.show(ui, |ui| (1..=2).for_each(|child| nest(state, 2 * index + child, ui)));
    } else {
        text(element, ["a", "Several words of text"][usize::from(choice % 2)], ui);
    }
}

#[test]
fn a_series_of_changes_gives_the_boxes_of_one_layout() {
    let boxes = |Pass { tree, .. }: &Pass| -> Vec<(Rect, Vec2)> {
        let nodes = tree.root().into_iter().flat_map(|root| tree.subtree(root)).map(|id| &tree.nodes[id]);
        nodes
            .filter(|node| !node.is_hidden())
            .map(|node| (node.layout_box.content, node.layout_box.offset))
            .collect()
    };
    let (mut random, mut state) = (fastrand::Rng::with_seed(1), [0; 15]);
    let mut pass = Pass::new();
    for step in 0..200 {
        state[random.usize(..state.len())] = random.u8(..10);
        let mut anew = Pass::new();
        anew.lay_out(|ui| nest(&state, 0, ui));
        pass.lay_out(|ui| nest(&state, 0, ui));
        assert_eq!(boxes(&pass), boxes(&anew), "step {step}: {state:?}");
    }
}
