//! Text that runs out of a box too small for it, and onto other text.

use tilepane_core::canvas::BoxIndex;
use tilepane_core::geometry::Rect;
use tilepane_core::tree::NodeId;

use super::finding::{Fault, FindingKind, source_of, title};
use super::subject::Subject;

/// In logical pixels: how far glyphs overhang their boxes, and how far they reach between those of a neighbour.
const OVERHANG: f32 = 3.0;
const TOUCH: f32 = 1.0;

/// A run of text in the window, as far as clips leave it.
struct Run {
    node: NodeId,
    frame: NodeId,
    ink: Rect,
}

pub(super) fn check(subject: &Subject) -> Vec<Fault> {
    let runs: Vec<Run> = subject.boxes.iter().filter_map(|&id| runs_of(subject, id)).flatten().collect();
    let index = BoxIndex::of_rects(&runs.iter().map(|run| run.ink).collect::<Vec<_>>());
    let covered_by = |run: &Run| {
        let own_box = subject.rect(run.node).inflated(OVERHANG);
        let is_covered = |other: &&Run| {
            let shared = other.ink.intersection(run.ink);
            (other.node != run.node && other.frame == run.frame)
                && shared.size().min_element() > TOUCH
                && own_box.intersection(shared) != shared
        };
        index.touching(run.ink).map(|other| &runs[other]).find(is_covered)
    };
    let fault = |text: &[Run]| {
        let other = subject.widget_of(text.iter().find_map(covered_by)?.node);
        let (other, source) = (title(subject, other), source_of(subject, other));
        let problem = format!("has text that runs out of its box and onto {other} ({source})");
        Some(Fault::new(FindingKind::Overlap, text[0].node, problem))
    };
    runs.chunk_by(|a, b| a.node == b.node).filter_map(fault).collect()
}

fn runs_of(subject: &Subject, id: NodeId) -> Option<impl Iterator<Item = Run>> {
    let node = &subject.tree.nodes[id];
    let text = node.text().filter(|_| {
        let is_unseen = subject.path(id).any(|node| node.compositing.opacity() <= 0.0);
        subject.is_upright(id) && !(is_unseen || subject.tree.is_on_its_way(id) || subject.is_decoration(id))
    })?;
    let own_clip = if node.layout.clips() || text.is_one_line() { node.viewport() } else { Rect::EVERYTHING };
    let frame = subject.frame_of(id)?;
    Some(text.runs(false).filter_map(move |(origin, run)| {
        let ink = Some(run.ink.translated(origin).intersection(own_clip)).filter(|ink| !ink.is_empty())?;
        let ink = subject.unclipped(id, frame, subject.placement.part_in_window(subject.tree, id, ink)?);
        (!ink.is_empty()).then_some(Run { node: id, frame, ink })
    }))
}
