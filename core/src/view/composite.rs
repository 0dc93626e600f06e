//! What a widget needs to move the focus among others that it does not declare itself, as a menu does.

use super::response::Response;
use super::ui::Ui;
use crate::semantics;
use crate::style::{BehaviorFlags, Role};
use crate::tree::{NodeId, Tree};

/// A widget that can take the focus. See [`Ui::controls`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Control {
    /// What happened to it, if it has yet to be declared in this run.
    pub response: Response,
    /// What it is.
    pub role: Role,
    /// How it behaves.
    pub flags: BehaviorFlags,
    /// Whether it is open, if it can be.
    pub expanded: Option<bool>,
    /// Whether the pointer is over it.
    pub is_hovered: bool,
}

fn find_controls(tree: &Tree, parent: NodeId, found: &mut Vec<Control>) {
    for &id in tree.nodes[parent].children.iter().filter(|&&id| tree.nodes[id].anchor().is_none()) {
        if tree.can_focus(id) {
            let behavior = &tree.nodes[id].behavior;
            found.push(Control {
                response: Response::of(tree, id),
                role: behavior.role,
                flags: behavior.flags(),
                expanded: behavior.expanded,
                is_hovered: tree.hovered.contains(&id),
            });
        }
        find_controls(tree, id, found);
    }
}

/// These are for answering input: a change in what they read does not run the view.
impl Ui<'_> {
    /// The enabled, focusable widgets that the enclosing node last showed, in order, without those in popups.
    pub fn controls(&self) -> Vec<Control> {
        let mut found = Vec::new();
        find_controls(self.tree, self.enclosing_box(), &mut found);
        found
    }

    /// What a widget is called.
    pub fn name_of(&self, widget: &Response) -> String {
        let is_alive = self.tree.nodes.contains_key(widget.node);
        if is_alive { semantics::spoken_name(self.tree, widget.node) } else { String::new() }
    }

    /// Whether a widget, or anything around it in its window or dialog, was declared disabled.
    pub fn is_widget_disabled(&self, widget: &Response) -> bool {
        let mut around = self.tree.ancestry(widget.node).map(|id| &self.tree.nodes[id]);
        around
            .find(|node| node.declares.disabled || node.floats_free())
            .is_some_and(|node| node.declares.disabled)
    }

    /// The widget that has the keyboard focus.
    pub fn focused_widget(&self) -> Option<Response> {
        self.tree.focused().map(|id| Response::of(self.tree, id))
    }

    /// Whether to draw a widget as focused. That differs from [`Response::is_focused`] only in a snapshot of an
    /// interaction, which does not move the focus.
    pub fn looks_focused(&self, widget: &Response) -> bool {
        self.tree.forced_focus(widget.node).unwrap_or(widget.is_focused())
    }

    /// Whether the focus is where a press on `widget` would put it: on the widget, or on one around it.
    pub fn is_focus_around(&self, widget: &Response) -> bool {
        self.tree.ancestry(widget.node).any(|id| self.tree.focused() == Some(id))
    }

    /// Leaves the focus on a widget, such as the one that [had it](Self::focused_widget), or on nothing. It
    /// scrolls nothing and gives way to [`focus`](Self::focus), and to a new trap, which gives it back there.
    pub fn rest_focus(&mut self, widget: Option<Response>) {
        // A list in a folded section must not take the focus back from the section's title.
        let is_closed = |id| self.tree.nodes.get(id).is_some_and(|node| node.is_closed());
        if self.tree.focus.rested.is_none() || !widget.is_some_and(|widget| is_closed(widget.node)) {
            self.tree.focus.rested = Some(widget.map(|widget| widget.node));
        }
    }

    /// Says that a widget opens something and whether that is open, like
    /// [`expanded`](crate::Interactive::expanded), after the widget has been shown. Say it in each run.
    pub fn set_expanded(&mut self, widget: &Response, expanded: bool) {
        self.tree.claim_expanded(widget.node, expanded);
    }
}
