//! What one node says about another: that it has a context menu, or opens something. That ends when the node dies, or
//! runs again without saying it.

use super::{Dirty, NodeId, Tree};

impl Tree {
    /// Has the open node say whether `widget` is expanded.
    pub(crate) fn claim_expanded(&mut self, widget: NodeId, expanded: bool) {
        let Some(node) = self.nodes.get_mut(widget) else { return };
        let semantics = node.semantics.get_or_insert_default();
        semantics.expanded_by = Some(self.builder.current().node);
        if semantics.expanded.replace(expanded) != Some(expanded) {
            self.mark(widget, Dirty::STYLE);
        }
        self.listen().expands.push(widget);
    }

    /// Takes back what is no longer said of the widgets whose speakers have died or run again.
    pub(super) fn end_lapsed_claims(&mut self) {
        while let Some(widget) = self.builder.claimed.pop() {
            let has_menu = self.has_context_menu(widget);
            let speaker = self.nodes.get(widget).and_then(|node| node.semantics.as_ref()?.expanded_by);
            let said = speaker.and_then(|speaker| self.nodes.get(speaker)?.subscriptions.as_ref());
            let expands = said.is_some_and(|said| said.expands.contains(&widget));
            let Some(semantics) = self.nodes.get_mut(widget).and_then(|node| node.semantics.as_mut()) else {
                continue;
            };
            if semantics.menu_listener.take_if(|_| !has_menu).is_some() {
                self.changes.touch(widget);
            }
            if semantics.expanded.take_if(|_| !expands).is_some() {
                self.mark(widget, Dirty::STYLE);
            }
        }
    }
}
