//! Text that is cut off where no scrolling reaches it.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::style::Role;
use tilepane_core::text::TextBlock;
use tilepane_core::tree::{Node, NodeId};

use super::finding::{Fault, FindingKind, pixels, source_of, title};
use super::subject::{Subject, pans};
use crate::identify::naming::shortened;

/// In logical pixels. Glyphs overhang their boxes a little, and edges are rounded.
const TOLERANCE: f32 = 1.5;

pub(super) fn check(subject: &Subject) -> impl Iterator<Item = Fault> {
    subject.boxes.iter().filter_map(|&id| {
        let problem = match subject.tree.nodes[id].text() {
            Some(text) => of_text(subject, id, text),
            None => of_canvas(subject, id),
        }?;
        let is_passing =
            subject.tree.is_on_its_way(id) || subject.path(id).any(|node| node.compositing.is_looping());
        (!is_passing && !subject.is_decoration(id)).then(|| Fault::new(FindingKind::ClippedText, id, problem))
    })
}

fn of_text(subject: &Subject, id: NodeId, text: &TextBlock) -> Option<String> {
    let node = &subject.tree.nodes[id];
    let inks = text.runs(false).map(|(origin, run)| run.ink.translated(origin));
    let mut ink = inks.fold(Rect::NOTHING, Rect::union);
    // A box of no size hides its text on purpose, as for a screen reader.
    let is_shut = |id: NodeId| subject.tree.nodes[id].viewport().is_empty();
    let own_clip = (node.layout.clips() || text.is_one_line()).then_some(id);
    if own_clip.into_iter().chain(subject.clips(id)).any(is_shut) {
        return None;
    }
    // An input scrolls to its caret, and a table's columns are as wide as the user makes them.
    let is_edited = text.is_one_line() && text.marks().is_some_and(|marks| marks.text_color.is_none());
    let is_in_column =
        || subject.path(id).any(|node| matches!(node.behavior.role, Role::Cell | Role::ColumnHeader));
    if is_edited || is_in_column() {
        (ink.min.x, ink.max.x) = (node.viewport().center().x, node.viewport().center().x);
    } else if text.shortfall() > 0.0 {
        let lost = pixels(text.shortfall());
        return Some(format!(
            "has no room for its text, and loses {lost} px of it. Widen it, or ask for `.ellipsis()`"
        ));
    }
    cut(subject, id, own_clip, ink).map(|cut| format!("has its text {cut}"))
}

fn of_canvas(subject: &Subject, id: NodeId) -> Option<String> {
    let canvas = subject.tree.nodes[id].viewport();
    subject.labels(id).into_iter().find_map(|(label, mark, corner)| {
        let ink = label.ink.translated(corner).transformed(mark.transform);
        // A drawing may go on beyond its canvas, and may clip its own shapes.
        let is_meant =
            ink.intersection(canvas).is_empty() || mark.clip.intersection(ink) != ink || mark.group.is_some();
        let cut = if is_meant { None } else { cut(subject, id, Some(id), ink) };
        cut.map(|cut| format!("has the text “{}” {cut}", shortened(&label.text)))
    })
}

/// Says by how much and by what some ink of a box is cut, with every scroller around it at its best.
fn cut(subject: &Subject, id: NodeId, own_clip: Option<NodeId>, ink: Rect) -> Option<String> {
    let ink = Some(ink).filter(|ink| ink.height() > 0.0 && subject.is_upright(id))?;
    // Its near edges as far forward as they can be scrolled, and its far edges as far back.
    let mut best = subject.placement.part_in_window(subject.tree, id, ink)?;
    let size = best.size();
    for clip in own_clip.into_iter().chain(subject.clips(id)).map(Some).chain([None]) {
        let node = clip.map(|clip| &subject.tree.nodes[clip]);
        if node.is_some_and(pans) {
            return None;
        }
        let view = clip.map_or(subject.window(), |clip| subject.viewport(clip));
        if let Some((node, scroll)) = node.zip(clip.and_then(|clip| subject.placement.trees().0.scroll(clip)))
        {
            let zoom = view.size() / node.viewport().size().max(Vec2::ONE);
            best.min += (scroll.offset - scroll.least()) * zoom;
            best.max -= (scroll.least() + scroll.range - scroll.offset) * zoom;
        }
        let (before, after) = (view.min - best.min, best.max - view.max);
        let sides = [
            (after.x, size.x, "right"),
            (after.y, size.y, "bottom"),
            (before.x, size.x, "left"),
            (before.y, size.y, "top"),
        ];
        let Some((lost, length, side)) = sides.into_iter().find(|(lost, ..)| *lost > TOLERANCE) else {
            continue;
        };
        let by = match clip {
            None => "the window".into(),
            Some(clip) if clip == id || clip == subject.widget_of(id) => "its own box".into(),
            Some(clip) => format!("{} ({})", title(subject, clip), source_of(subject, clip)),
        };
        // A drawer or the next slide of a carousel waits out of sight.
        let is_moved = |node: &Node| !node.compositing.transform.value.is_identity();
        return match lost >= length {
            true if subject.path(id).any(is_moved) => None,
            true => Some(format!("out of sight, ending {} px past the {side} of {by}", pixels(lost))),
            false => Some(format!("cut by {} px at the {side} of {by}", pixels(lost))),
        };
    }
    None
}
