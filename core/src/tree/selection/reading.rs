//! Getting the selected text. If virtual rows are selected, that takes a run of the view, in which their scrollers
//! try out those that are not built.

use super::reader::{Reader, UnbuiltText};
use super::{Ends, Place};
use crate::tree::{NodeId, Reads, Tree};

/// Where an end of the selected text lies, as a scroller with virtual rows sees it. See
/// [`Ui::selection_edges`](crate::Ui::selection_edges).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionEdge {
    /// Before the first row.
    Before,
    /// In the child with this [`id`](crate::Response::id).
    In(NodeId),
    /// After the last row.
    After,
}

bitflags::bitflags! {
    /// Who waits for the text.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct Readers: u8 {
        const CLIPBOARD = 1;
        const VIEW = 1 << 1;
        const HOST = 1 << 2;
        const PRIMARY = 1 << 3;
    }
}

#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) readers: Readers,
    /// The run that reads, and the scrollers that take part.
    run: u64,
    scrollers: Vec<NodeId>,
    unbuilt: UnbuiltText,
    /// Whether the code that runs is that of a row which is being read.
    pub(crate) is_in_trial: bool,
    pub(crate) for_view: Option<String>,
    for_clipboard: Option<String>,
    pub(super) for_primary: Option<String>,
    for_host: Option<String>,
}

impl Tree {
    /// The text that the user has just copied, for the host to put on the clipboard.
    pub fn take_copied_text(&mut self) -> Option<String> {
        self.selection.reading.for_clipboard.take()
    }

    /// Asks for the selected text, which [`take_selected_text`](Self::take_selected_text) gives after an update.
    pub fn request_selected_text(&mut self) {
        self.selection.reading.readers |= Readers::HOST;
    }

    /// The answer to [`request_selected_text`](Self::request_selected_text).
    pub fn take_selected_text(&mut self) -> Option<String> {
        self.selection.reading.for_host.take()
    }

    /// The start and the end of the selection, unless they are on the same side of the box.
    pub(crate) fn selection_edges(&self, scroller: NodeId) -> Option<[SelectionEdge; 2]> {
        if self.selection.reading.is_in_trial {
            return Some([SelectionEdge::Before, SelectionEdge::After]);
        }
        let span = self.selected_span().filter(|_| self.root_of(scroller) == Some(self.selection.root))?;
        let edges = span.map(|end| {
            let mut around = self.enclosing_box(end.node).into_iter().flat_map(|id| self.path_from(id));
            match around.find(|&id| self.parent_box(id) == Some(scroller)) {
                Some(child) => SelectionEdge::In(child),
                None if self.reading_order(end, Place::start(scroller)).is_le() => SelectionEdge::Before,
                None => SelectionEdge::After,
            }
        });
        Some(edges).filter(|[start, end]| start != end || matches!(start, SelectionEdge::In(_)))
    }

    /// Whether this run reads the rows of a scroller that is this node or is around it.
    pub(crate) fn is_reading_in(&self, id: NodeId) -> bool {
        let Reading { run, scrollers, is_in_trial, .. } = &self.selection.reading;
        *run == self.builder.run && (*is_in_trial || self.ancestry(id).any(|id| scrollers.contains(&id)))
    }

    /// Whether text is selectable in a node that may have no style yet.
    pub(crate) fn is_selectable_at(&self, id: NodeId) -> bool {
        let mut around = self.ancestry(id).take_while(|&id| !self.nodes[id].is_styled);
        let declared = around.find_map(|id| Reader::selectability(&self.nodes[id]));
        let mut styled = self.ancestry(id).map(|id| &self.nodes[id]).filter(|node| node.is_styled);
        declared.unwrap_or_else(|| styled.next().is_some_and(|node| node.passed_down.selectable))
    }

    /// Keeps the text in a trial's box as that of a row which follows the open node's last child.
    pub(crate) fn keep_unbuilt_row(&mut self, trial: NodeId, is_selectable: bool) {
        let key = (self.builder.current().node, self.builder.last_child());
        let mut unbuilt = std::mem::take(&mut self.selection.reading.unbuilt);
        let earlier = unbuilt.remove(&key);
        let (separator, mut text) = (earlier.is_some().then_some('\n'), earlier.unwrap_or_default());
        let Ends { anchor, head, .. } = Ends::around(trial);
        if Reader::read(self, (trial, is_selectable), [anchor, head], &mut unbuilt, (&mut text, separator))
            || separator.is_some()
        {
            unbuilt.insert(key, text);
        }
        self.selection.reading.unbuilt = unbuilt;
    }

    /// Answers whoever waits, or asks for the run that will. Says whether it did the latter.
    pub(super) fn review_reading(&mut self) -> bool {
        self.selection.reading.for_view = None;
        if self.selection.reading.readers.is_empty() {
            return false;
        }
        let takes_part = |id: NodeId| {
            !self.nodes[id].is_inert()
                && self.selection_edges(id).is_some()
                && (self.nodes[id].is_selectable()
                    || self.texts_from(Place::start(id), true, id).next().is_some())
        };
        let (listeners, scrollers): (Vec<NodeId>, Vec<NodeId>) = self
            .listeners()
            .filter(|(_, owner, subscriptions)| {
                subscriptions.reads.contains(Reads::ROWS) && takes_part(*owner)
            })
            .map(|(listener, owner, _)| (listener, owner))
            .unzip();
        if scrollers.is_empty() {
            self.deliver_selected_text();
            return false;
        }
        listeners.into_iter().for_each(|id| self.reopen(id));
        (self.selection.reading.run, self.selection.reading.scrollers) = (self.builder.run + 1, scrollers);
        true
    }

    /// Ends a run of the view, which may have been the one that reads.
    pub(crate) fn finish_reading(&mut self) {
        if self.selection.reading.run == self.builder.run {
            self.deliver_selected_text();
        }
    }

    fn deliver_selected_text(&mut self) {
        let Reading { readers, mut unbuilt, for_clipboard, for_primary, for_host, .. } =
            std::mem::take(&mut self.selection.reading);
        let (mut text, root) = (String::new(), self.selection.root);
        let rescued = |ends: Ends| Some([self.rescue_place(ends.anchor)?, self.rescue_place(ends.head)?]);
        if let Some(span) = self.selection.ends.and_then(rescued).filter(|_| self.is_present(root)) {
            Reader::read(self, (root, false), self.in_reading_order(span), &mut unbuilt, (&mut text, None));
        }
        let answer = |reader| readers.contains(reader).then(|| text.clone());
        let reading = &mut self.selection.reading;
        reading.for_clipboard = answer(Readers::CLIPBOARD).filter(|text| !text.is_empty()).or(for_clipboard);
        reading.for_primary = answer(Readers::PRIMARY).or(for_primary);
        (reading.for_host, reading.for_view) = (answer(Readers::HOST).or(for_host), answer(Readers::VIEW));
        if readers.contains(Readers::VIEW) {
            self.notify(Reads::SELECTED_TEXT);
        }
    }
}
