//! The caret and video frames, which change between commits.

use tilepane_layout::{Entry, Part};

use super::scene::Scene;
use crate::commit::display::DisplayItem;
use crate::commit::{Item, LiveItem, Video};

/// Puts `new` in place of what is live in an item, or takes that away.
fn replace(scene: &mut Scene, live: LiveItem, new: Option<&DisplayItem>) {
    let entry = Entry { node: live.node, part: Part::Body };
    for layer in &mut scene.layers {
        let Some(item) = layer.items.touching(live.near).find(|item| item.entry == entry) else { continue };
        let mut drawing = item.drawing.to_vec();
        let at = drawing.iter().position(|item| item.is_live).unwrap_or(drawing.len());
        drawing.splice(at..drawing.len().min(at + 1), new.cloned());
        if let Some(items) = layer.items.with_replaced(Item { drawing: drawing.into(), ..item.clone() }) {
            layer.items = items;
        }
    }
}

pub(super) fn hide_caret(scene: &mut Scene, caret: LiveItem) {
    replace(scene, caret, None);
}

pub(super) fn show_frame(scene: &mut Scene, video: &Video) {
    let frame = video.playhead.frame().and_then(|frame| video.area.show(frame));
    replace(scene, video.item, frame.map(|frame| DisplayItem { is_live: true, ..frame }).as_ref());
}
