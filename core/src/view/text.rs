//! How a widget shows text, and finds out where its characters are.

use std::panic::Location;

use super::ui::Ui;
use crate::text::{Fonts, TextBlock, TextChange, TextMarks, TextSpan, Translation};
use crate::tree::{Content, Dirty, NodeId};

impl Ui<'_> {
    /// Shows text in the enclosing box, which is sized to fit it.
    ///
    /// The text names a box that takes input or has a role. In any other it is decoration, which tests and
    /// screen readers pass over: give that box [`Role::Label`](crate::style::Role::Label).
    #[inline]
    pub fn set_text(&mut self, text: &str) {
        self.set_rich_text(text, &[], None);
    }

    /// Like [`set_text`](Self::set_text), with parts in other styles, and a caret and a selection.
    pub fn set_rich_text(&mut self, text: &str, spans: &[TextSpan], marks: Option<TextMarks>) {
        let id = self.tree.claim_content();
        if let Some(originals) = &mut self.tree.staging.originals {
            // An editor's text is the user's own, unless it is a hint.
            if marks.as_ref().is_none_or(|marks| marks.text_color.is_some()) {
                originals.insert(id, text.into());
                let translation = Translation::of(text);
                return self.show_text(id, &translation.text, &translation.spans(spans), marks);
            }
            originals.remove(id);
        }
        self.show_text(id, text, spans, marks);
    }

    #[inline]
    fn show_text(&mut self, id: NodeId, text: &str, spans: &[TextSpan], marks: Option<TextMarks>) {
        if !matches!(self.tree.nodes[id].content, Content::Text(_)) {
            self.tree.replace_content(id, Content::Text(TextBlock::default()));
        }
        self.tree.carry_selection_over(id, text);
        let Content::Text(block) = &mut self.tree.nodes[id].content else { return };
        let one_line = marks.as_ref().is_some_and(|marks| marks.one_line);
        let change = block.set(text, spans, one_line);
        if change == TextChange::None && block.marks() == marks.as_ref() {
            return;
        }
        let paint_styles =
            |marks: Option<&TextMarks>| marks.map(|marks| TextMarks { start_in_passage: 0, ..marks.clone() });
        let looks_different =
            change != TextChange::None || paint_styles(block.marks()) != paint_styles(marks.as_ref());
        let has_caret = marks.as_ref().is_some_and(|marks| marks.caret.is_some());
        block.marks = marks.map(Box::new);
        let mut dirty = Dirty::empty();
        if let TextChange::Glyphs(bytes) = change {
            self.tree.stats.bytes_reshaped += bytes;
            self.tree.changes.note(id);
            dirty |= Dirty::MEASURE;
        }
        dirty.set(Dirty::PAINT, looks_different);
        self.tree.mark(id, dirty);
        if has_caret && looks_different {
            self.tree.restart_caret(id);
        }
    }

    /// The enclosing box's text as it was last laid out. If any character then moves, the view runs again
    /// before anything is shown.
    #[track_caller]
    pub fn text_layout(&mut self) -> Option<&TextBlock> {
        let id = self.enclosing_box();
        self.tree.read(Location::caller()).text_revision =
            Some(self.tree.nodes[id].text().map(|block| block.revision));
        self.tree.nodes[id].text()
    }

    /// Lays `text` out at once as the enclosing box would, from the corner of its content box, without
    /// showing it. It uses the box's last style and width, so it is for answering input. Lines that
    /// neither wrap nor scroll widen it, away from where a row starts.
    pub fn lay_out_text(&mut self, text: &str, one_line: bool) -> TextBlock {
        let node = &self.tree.nodes[self.enclosing_box()];
        self.tree.stats.texts_shaped += 1;
        let (marks, style) = (TextMarks { one_line, ..TextMarks::default() }, &node.text_style);
        TextBlock::laid_out(text, marks, style, node.layout_box.content.width(), &self.tree.fonts)
    }

    /// The fonts that the window's text is shaped with.
    pub fn fonts(&self) -> &Fonts {
        &self.tree.fonts
    }

    /// Scrolls whatever contains the enclosing box just enough to show its caret.
    pub fn scroll_to_caret(&mut self) {
        self.tree.reveal_caret(self.enclosing_box());
    }
}
