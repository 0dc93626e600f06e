//! What a view needs to set boxes among words, and to size a box for words that it has yet to show.

use std::ops::Range;
use std::panic::Location;

use super::response::Response;
use super::ui::Ui;
use crate::geometry::Rect;
use crate::text::{TextBlock, TextSpan, TextStyle, Translation};

impl Ui<'_> {
    /// Follows where these bytes of the enclosing box's text lie, until the next call. If any of them moves, the view
    /// runs again before anything is shown, and [`tracked_boxes`](Self::tracked_boxes) has their places.
    #[track_caller]
    pub fn track_text(&mut self, parts: &[Range<usize>]) {
        let id = self.enclosing_box();
        let translation = self.tree.original_text(id).map(Translation::of);
        let moved: Option<Vec<_>> = translation.map(|it| parts.iter().map(|part| it.range(part)).collect());
        self.tree.track_text(id, moved.as_deref().unwrap_or(parts), Location::caller());
    }

    /// The [boxes](TextBlock::boxes) of the part at `index` of those that `text` [tracks](Self::track_text), or
    /// `None` before that part's first layout.
    pub fn tracked_boxes(&self, text: &Response, index: usize) -> Option<&[(Rect, f32)]> {
        self.tree.tracked_boxes(text.node, index)
    }

    /// How far below a widget's top the first words in it stand, or `None` if it has none that are laid out. It is
    /// read like [`size`](Self::size).
    #[track_caller]
    pub fn baseline_of(&mut self, widget: &Response) -> Option<f32> {
        let baseline = self.tree.baseline(widget.node);
        self.tree.read(Location::caller()).baselines.push((widget.node, baseline));
        baseline
    }

    /// The widths of a text's longest word and of its longest unwrapped line, or `None` while it waits for the
    /// installed fonts.
    pub fn measure_text(&mut self, text: &str, spans: &[TextSpan], style: &TextStyle) -> Option<[f32; 2]> {
        let mut block = TextBlock::default();
        match self.tree.translate(text) {
            Some(translation) => block.set(&translation.text, &translation.spans(spans), false),
            None => block.set(text, spans, false),
        };
        self.tree.stats.texts_shaped += usize::from(block.shape(style, &self.tree.fonts));
        let shaped = block.shaped_for(style)?;
        let widths = [0.0, f32::INFINITY].map(|room| shaped.fit_width(room));
        (!block.awaits_fonts()).then_some(widths)
    }
}
