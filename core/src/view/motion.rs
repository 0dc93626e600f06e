//! How a view that builds only part of its content keeps the rest from animating as it comes and goes.

use glam::Vec2;

use super::response::Response;
use super::ui::Ui;
use crate::style::States;

impl Ui<'_> {
    /// How many frames the window has been through. All the runs of one frame get the same number.
    pub fn frame_number(&self) -> u64 {
        self.tree.frame_number()
    }

    /// Whether a widget has yet to be shown for the first time.
    pub fn is_new(&self, widget: &Response) -> bool {
        self.tree.nodes.get(widget.node).is_some_and(|node| node.fresh)
    }

    /// Whether a box around here is [folded](crate::Styled::folded), wholly or in part, so that the heights in it may
    /// be less than they will be.
    pub fn is_folded(&self) -> bool {
        self.tree.is_in_fold(self.current_node())
    }

    /// Whether a widget that the view has left out still lingers for its `exit`.
    pub fn is_leaving(&self, widget: &Response) -> bool {
        self.tree.is_lingering(widget.node)
    }

    /// The sizes of the siblings that [linger](Self::is_leaving) just before a widget, as the last run left them.
    pub fn sizes_leaving_before(&self, widget: &Response) -> impl Iterator<Item = Vec2> {
        self.tree.lingering_before(widget.node).filter_map(|id| self.tree.laid_out_size(id))
    }

    /// Whether a widget, or anything in it, has an [`enter`](crate::Styled::enter) style.
    pub fn has_enter(&self, widget: &Response) -> bool {
        self.tree.has_style_for(widget.node, States::ENTER)
    }

    /// Whether a widget, or anything in it, has an [`exit`](crate::Styled::exit) style.
    pub fn has_exit(&self, widget: &Response) -> bool {
        self.tree.has_style_for(widget.node, States::EXIT)
    }

    /// Keeps a widget and all in it from playing `enter` in this frame, as for old data that is built anew.
    ///
    /// ```
    /// # use tilepane_core::{Element, Painted, Styled, Ui, ms};
    /// fn message(text: &str, is_history: bool, ui: &mut Ui) {
    ///     let bubble = Element::new().enter(|s| s.opacity(0)).transition(ms(200)).show_text(ui, text);
    ///     if is_history {
    ///         ui.skip_enter(&bubble);
    ///     }
    /// }
    /// ```
    pub fn skip_enter(&mut self, widget: &Response) {
        self.tree.skip_enter(widget.node);
    }

    /// For a child of the enclosing node that this run leaves out: has it linger while everything in it plays its
    /// `exit`, however deep, or else go at once. The view runs again when one that lingered has gone.
    pub fn set_exit(&mut self, widget: &Response, plays: bool) {
        self.tree.set_exit(widget.node, plays);
    }

    /// Has the boxes inside the enclosing node go to their new places at once in this frame, in spite of
    /// [`animate_layout`](crate::Styled::animate_layout).
    pub fn skip_layout_animation(&mut self) {
        self.tree.skip_layout_animation(self.current_node());
    }
}
