//! How a widget tells tests and assistive technology what it holds, and hears what they ask of it.

use std::fmt::Display;

use super::response::Response;
use super::ui::Ui;
use crate::TextBuffer;
use crate::semantics::{NumberRange, Passage, PassageText, Request};
use crate::tree::{Stated, update_text};

impl Ui<'_> {
    /// The [`name`](crate::Interactive::name) that the enclosing widget was given, for naming its parts.
    pub fn given_name(&self) -> Option<&str> {
        self.tree.nodes[self.enclosing_box()].semantics.as_ref()?.name.as_deref()
    }

    /// States the enclosing widget's value. A checkbox's, a switch's and a tab's is `true` or `false`.
    pub fn set_value(&mut self, value: impl Display) {
        let value = TextBuffer::new(value);
        self.tree.state(Stated::VALUE, |semantics| update_text(&mut semantics.value, Some(&value)));
    }

    /// States that the enclosing widget holds a number in a range. It should then answer the
    /// [requests](Self::take_request) to change it.
    pub fn set_number_range(&mut self, range: NumberRange) {
        self.tree.state(Stated::RANGE, |semantics| semantics.range.replace(range) != Some(range));
    }

    /// States the enclosing widget's text and selection. The text is also its value.
    pub fn set_passage(&mut self, passage: Passage) {
        let Passage { text, version, anchor, caret, read_only } = passage;
        self.set_long_passage(Passage { text, version, anchor, caret, read_only });
    }

    /// Like [`set_passage`](Self::set_passage), for a text that is not one string, such as a rope.
    pub fn set_long_passage(&mut self, passage: Passage<dyn PassageText>) {
        self.tree.state(Stated::PASSAGE, |semantics| semantics.passage.replace(passage) != semantics.passage);
    }

    /// States which widget inside the enclosing one the keys act on, while the focus stays where it is. A
    /// screen reader follows it as it would the focus.
    pub fn set_active_descendant(&mut self, widget: &Response) {
        let id = widget.node;
        self.tree.state(Stated::ACTIVE_DESCENDANT, |semantics| {
            semantics.active_descendant.replace(id) != Some(id)
        });
    }

    /// Takes what an input method or a screen reader asks of the enclosing widget, if anything.
    pub fn take_request(&mut self) -> Option<Request> {
        self.take_request_if(|_| true)
    }

    /// Whether an input method has unfinished text, in whichever widget has the focus.
    pub fn is_composing(&self) -> bool {
        self.tree.is_composing()
    }

    /// Like [`take_request`](Self::take_request), but leaves those that are not `wanted`.
    pub fn take_request_if(&mut self, wanted: impl Fn(&Request) -> bool) -> Option<Request> {
        let id = self.response().node;
        let index =
            self.tree.requests.iter().position(|(target, request)| *target == id && wanted(request))?;
        Some(self.tree.requests.remove(index).1)
    }
}
