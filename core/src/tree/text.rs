//! The tree's part in text: lines for final boxes, late fonts, and the input method.

use std::ops::Range;

use glam::Vec2;

use super::{Content, Dirty, Node, NodeId, Request, Signals, Tree};
use crate::geometry::Rect;
use crate::style::Interest;
use crate::text::{Fonts, ShapedText, TextStyle};

impl Node {
    /// Its text as it is shaped now, unless that has changed or has another style since.
    pub fn shaped_text(&self) -> Option<&ShapedText> {
        self.text()?.shaped_for(&self.text_style)
    }

    /// Shapes its text, for a [`LayoutResult`](super::LayoutResult).
    pub fn shape_text(&self, fonts: &Fonts) -> Option<Box<ShapedText>> {
        Some(self.text()?.shape_anew(&self.text_style, fonts))
    }
}

impl Tree {
    /// The text style of a box, or of the nearest around it that has been styled.
    pub(crate) fn text_style_at(&self, id: NodeId) -> TextStyle {
        let styled = self.ancestry(id).map(|id| &self.nodes[id]).find(|node| node.is_box() && node.is_styled);
        styled.map(|node| node.passed_down.text).unwrap_or_default()
    }

    /// Gives the text that is about to be painted its box, now that that is final.
    pub fn arrange_changed_text(&mut self) {
        for index in 0..self.changes.queued(Dirty::PAINT).len() {
            let id = self.changes.queued(Dirty::PAINT)[index];
            if self.nodes.get(id).is_some_and(|node| !node.is_hidden()) {
                self.arrange_text(id);
            }
        }
    }

    /// Gives a node's text the box that it has now.
    pub(crate) fn arrange_text(&mut self, id: NodeId) {
        if let Some(node) = self.nodes.get_mut(id)
            && let Content::Text(text) = &mut node.content
        {
            self.stats.texts_shaped += usize::from(text.shape(&node.text_style, &self.fonts));
            text.arrange(node.layout_box.content, node.layout.share_above_text());
            let is_clipped = node.layout.clip && !node.layout.scroll[0];
            let padding_box =
                Rect::from_origin_size(Vec2::ZERO, node.layout_box.size).inset(node.layout.border);
            text.set_clip(is_clipped.then_some(padding_box.min.x..padding_box.max.x));
            self.check_families(id);
        }
    }

    /// Says which stretch across a node's box the clips around it leave, if they cut it.
    pub(super) fn set_text_in_view(&mut self, id: NodeId, stretch: Option<Range<f32>>) {
        let Some(node) = self.nodes.get_mut(id) else { return };
        let Content::Text(text) = &mut node.content else { return };
        // The stretch is kept with the shaped text, and layout does not shape that of a box with children.
        self.stats.texts_shaped +=
            usize::from(stretch.is_some() && text.shape(&node.text_style, &self.fonts));
        if text.set_in_view(stretch) {
            self.mark(id, Dirty::PAINT);
        }
    }

    /// Shapes again whatever was waiting for the installed fonts, if more is known of them.
    pub(super) fn catch_up_with_fonts(&mut self) {
        let progress = self.fonts.search_progress();
        if std::mem::replace(&mut self.font_progress, progress) == progress {
            return;
        }
        let (mut waiting, mut canvases) = (Vec::new(), Vec::new());
        for (id, node) in &mut self.nodes {
            canvases.extend(
                node.drawing()
                    .filter(|drawing| drawing.cache.awaits_fonts())
                    .map(|drawing| drawing.declared_in.unwrap_or(id)),
            );
            if let Content::Text(text) = &mut node.content
                && text.awaits_fonts()
            {
                text.invalidate();
                waiting.push(id);
            }
        }
        canvases.into_iter().for_each(|id| self.reopen(id));
        waiting.into_iter().for_each(|id| self.mark(id, Dirty::MEASURE | Dirty::PAINT));
    }

    pub(crate) fn request(&mut self, id: NodeId, request: Request) {
        self.requests.push((id, request));
        self.signal(id, Signals::REQUESTED);
    }

    /// The focused node, if it takes text from an input method.
    pub fn composer(&self) -> Option<NodeId> {
        self.focused().filter(|&id| self.nodes[id].behavior.interest.contains(Interest::COMPOSITION))
    }

    /// The composer's caret: the node that shows it, and its box there.
    pub fn composer_caret(&self) -> Option<(NodeId, Rect)> {
        let composer = self.composer()?;
        let (id, _) = self.caret().filter(|&(id, _)| self.ancestry(id).any(|id| id == composer))?;
        Some((id, self.nodes[id].text()?.caret()?))
    }

    /// Counts the compositions that were cut short, each of which the input method has to be made to forget.
    pub fn interrupted_compositions(&self) -> u64 {
        self.focus.interrupted_compositions
    }

    pub(crate) fn is_composing(&self) -> bool {
        !self.focus.preedit.is_empty() && self.composer().is_some()
    }

    pub(crate) fn compose(&mut self, text: String, selection: Range<usize>) {
        if let Some(id) = self.composer().filter(|_| !(text.is_empty() && self.focus.preedit.is_empty())) {
            let end = text.floor_char_boundary(selection.end);
            let selection = text.floor_char_boundary(selection.start.min(end))..end;
            self.focus.preedit.clone_from(&text);
            self.request(id, Request::Compose { text, selection });
        }
    }

    pub(crate) fn commit_composition(&mut self, text: String) {
        self.focus.preedit.clear();
        // Turning the input method off takes a moment, and what it sends meanwhile is still the user's.
        if let Some(id) = self.focused() {
            self.request(id, Request::Insert(text));
        }
    }

    /// Accepts unfinished text as it stands. A Korean word's last syllable always is.
    pub(crate) fn finish_composition(&mut self) {
        let text = std::mem::take(&mut self.focus.preedit);
        if !text.is_empty() {
            self.focus.interrupted_compositions += 1;
            self.commit_composition(text);
        }
    }
}
