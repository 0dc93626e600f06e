//! Controls that lie on each other, or are too small to hit.

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::canvas::BoxIndex;
use tilepane_core::geometry::Rect;
use tilepane_core::semantics;
use tilepane_core::style::{BehaviorFlags, Role};
use tilepane_core::tree::NodeId;

use super::finding::{Fault, FindingKind, pixels, source_of, title};
use super::subject::{Subject, pans};

/// WCAG 2.2's least target, in logical pixels.
const LEAST_SIZE: f32 = 24.0;
/// Layout is not exact.
const ROUNDING: f32 = 0.1;
/// Neighbours may share a border.
const SHARED_EDGE: f32 = 1.5;

#[derive(Clone, Copy)]
struct Target {
    node: NodeId,
    /// As far as clips leave it.
    rect: Rect,
}

pub(super) fn check(subject: &Subject) -> Vec<Fault> {
    let mut frames = FxHashMap::<NodeId, Vec<Target>>::default();
    for (frame, target) in subject.boxes.iter().filter_map(|&id| target(subject, id)) {
        frames.entry(frame).or_default().push(target);
    }
    let is_rich = |&&id: &&NodeId| subject.tree.nodes[id].text().is_some_and(|text| !text.spans().is_empty());
    let paragraphs =
        subject.boxes.iter().filter(is_rich).filter_map(|&id| subject.tree.parent_box(id)).collect();
    let mut faults = Vec::new();
    for (frame, targets) in frames {
        let index = BoxIndex::of_rects(&targets.iter().map(|target| target.rect).collect::<Vec<_>>());
        let is_zoomed = subject.path(frame).any(pans);
        for (place, &target) in targets.iter().enumerate() {
            let is_in = |inner, outer| subject.tree.path_from(inner).any(|id| id == outer);
            let near = || {
                let near =
                    index.touching(target.rect.inflated(LEAST_SIZE)).map(|other| (other, targets[other]));
                near.filter(|(_, other)| !is_in(target.node, other.node) && !is_in(other.node, target.node))
            };
            // The one that is declared later takes the blame.
            let covered = near().find(|&(other, below)| other < place && overlap(subject, target, below));
            if let Some((_, below)) = covered {
                let shared = target.rect.intersection(below.rect).size();
                let problem = format!(
                    "overlaps {} by {} × {} px",
                    described(subject, below),
                    pixels(shared.x),
                    pixels(shared.y)
                );
                faults.push(Fault::new(FindingKind::Overlap, target.node, problem));
            } else if !is_zoomed && is_small(target) && !may_be_small(subject, &paragraphs, target.node) {
                // What lies on it or under it is a matter of overlap.
                let beside = near().map(|(_, other)| other).filter(|other| !intersect(target, *other));
                faults.extend(crowded(subject, target, beside));
            }
        }
    }
    faults
}

/// A control that takes presses, and the box that it moves with.
fn target(subject: &Subject, id: NodeId) -> Option<(NodeId, Target)> {
    let (tree, node) = (subject.tree, &subject.tree.nodes[id]);
    // The bounds of a shape are not its outline, and a divider's grip lies over its panes on purpose.
    let is_target = node.behavior.interest.takes_presses()
        && !(node.behavior.pointer_transparent || node.is_shape() || node.behavior.role == Role::Separator)
        && semantics::is_exposed(tree, id)
        && subject.is_upright(id)
        && !tree.is_on_its_way(id);
    if !is_target {
        return None;
    }
    let frame = subject.frame_of(id)?;
    let rect = subject.unclipped(id, frame, subject.rect(id));
    (!rect.is_empty()).then_some((frame, Target { node: id, rect }))
}

fn described(subject: &Subject, target: Target) -> String {
    format!("{} ({})", title(subject, target.node), source_of(subject, target.node))
}

fn intersect(a: Target, b: Target) -> bool {
    a.rect.intersection(b.rect).size().min_element() > SHARED_EDGE
}

fn overlap(subject: &Subject, a: Target, b: Target) -> bool {
    let node = |target: Target| &subject.tree.nodes[target.node];
    // A button may stand on a canvas, on a card or in an input without being declared in it.
    let holds = |outer: Target, inner: Target| {
        let role = node(outer).behavior.role;
        (!role.is_atomic() || role.edits_text() || role == Role::Image)
            && !(role.edits_text() && node(inner).behavior.role.edits_text())
            && outer.rect.inflated(SHARED_EDGE).intersection(inner.rect) == inner.rect
            && outer.rect.size().element_product() >= 2.0 * inner.rect.size().element_product()
    };
    // The user put them there, as with the notes on a board or the thumbs of a range.
    let is_placed_by_user = |target| {
        let node = node(target);
        node.layout.is_out_of_flow() && (pans(node) || node.behavior.role == Role::Slider)
    };
    intersect(a, b) && !(holds(a, b) || holds(b, a) || is_placed_by_user(a) || is_placed_by_user(b))
}

fn is_small(target: Target) -> bool {
    target.rect.size().min_element() < LEAST_SIZE - ROUNDING
}

/// Whether it is disabled, is in a line of text, or is in a box that is dense on purpose. The links and widgets of a rich
/// text lie over it, in one of the `paragraphs`.
fn may_be_small(subject: &Subject, paragraphs: &FxHashSet<NodeId>, id: NodeId) -> bool {
    let tree = subject.tree;
    let is_inline = |id| {
        tree.nodes[id].layout.is_out_of_flow()
            && tree.parent_box(id).is_some_and(|id| paragraphs.contains(&id))
    };
    tree.nodes[id].behavior.disabled
        || tree.path_from(id).any(|id| is_inline(id) || tree.nodes[id].behavior.has(BehaviorFlags::DENSE))
}

/// A small target will do if a circle of the least size around its middle meets no other target, nor the circle of
/// another small one.
fn crowded(subject: &Subject, target: Target, beside: impl Iterator<Item = Target>) -> Option<Fault> {
    let (middle, radius) = (target.rect.center(), LEAST_SIZE / 2.0);
    let lack = |other: Target| {
        let to_box = radius - middle.distance(middle.clamp(other.rect.min, other.rect.max));
        if is_small(other) { to_box.max(LEAST_SIZE - middle.distance(other.rect.center())) } else { to_box }
    };
    let (lack, nearest) = beside.map(|other| (lack(other), other)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (lack > ROUNDING).then(|| {
        let [width, height] = target.rect.size().to_array().map(pixels);
        let problem = format!(
            "is {width} × {height} px. It needs {LEAST_SIZE} × {LEAST_SIZE}, or to be {} px further from {}",
            pixels(lack),
            described(subject, nearest)
        );
        Fault::new(FindingKind::SmallTarget, target.node, problem)
    })
}
