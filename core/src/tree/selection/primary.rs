//! Makes what the user has selected the primary selection. The text is read once, at the end of the gesture.

use super::Readers;
use crate::host::HAS_PRIMARY_SELECTION;
use crate::tree::{NodeId, Tree};

/// Where the user is selecting.
#[derive(Clone, Copy)]
pub(crate) enum Selector {
    /// In the passage of this box.
    Input(NodeId),
    /// In the window's selectable text.
    Window,
}

impl Tree {
    pub(crate) fn note_selecting(&mut self, selector: Selector) {
        self.selection.selector = HAS_PRIMARY_SELECTION.then_some(selector);
    }

    /// Ends the gesture, if there was one. Says whether the tree has to settle again for the text to be read.
    pub(crate) fn finish_selecting(&mut self) -> bool {
        match self.selection.selector.take() {
            Some(Selector::Input(id)) => {
                let passage = self.nodes.get(id).and_then(|node| node.passage());
                if let Some(passage) = passage.filter(|passage| passage.anchor != passage.caret) {
                    let text = passage.text.borrow();
                    let [a, b] = [passage.anchor, passage.caret].map(|offset| text.char_start(offset));
                    self.selection.reading.for_primary = Some(text.slice(a.min(b)..a.max(b)).into_owned());
                }
                false
            }
            Some(Selector::Window) if self.has_selected_text() => {
                self.selection.reading.readers |= Readers::PRIMARY;
                true
            }
            _ => false,
        }
    }

    /// What the user has just selected, for the host to make the primary selection.
    pub fn take_primary_text(&mut self) -> Option<String> {
        self.selection.reading.for_primary.take()
    }

    /// Ends this run's reading if nobody has asked for the text, and says whether it did. The primary selection is
    /// emptied, or the middle button would paste an older one.
    pub(crate) fn decline_reading(&mut self) -> bool {
        let reading = &mut self.selection.reading;
        let is_unasked = Readers::PRIMARY.contains(reading.readers);
        if is_unasked {
            (reading.readers, reading.for_primary) = (Readers::empty(), Some(String::new()));
        }
        is_unasked
    }
}
