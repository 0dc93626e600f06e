//! How a widget reads its input from inside its own closure.

mod edits;
mod touches;

use glam::Vec2;

use super::response::Response;
use super::ui::Ui;
use crate::input::{Chord, KeyPress, Mods};
use crate::tree::{Phase, Reads, Signals};

impl Ui<'_> {
    /// What happened to the enclosing node.
    #[inline]
    pub fn response(&mut self) -> Response {
        if self.current_node() != self.enclosing_box() {
            self.tree.listen().reads |= Reads::SIGNALS;
        }
        Response::of(self.tree, self.enclosing_box())
    }

    /// Reports through [`Response::changed`] that the enclosing widget changed its value.
    pub fn mark_changed(&mut self) {
        self.report(Signals::CHANGED);
    }

    /// Reports through [`Response::submitted`] that the user confirmed the enclosing widget's value.
    pub fn mark_submitted(&mut self) {
        self.report(Signals::SUBMITTED);
    }

    /// Reports through [`Response::clicked`] that the enclosing widget was set off another way, as by a shortcut.
    pub fn mark_clicked(&mut self) {
        self.report(Signals::CLICKED);
    }

    fn report(&mut self, signals: Signals) {
        let id = self.enclosing_box();
        self.tree.nodes[id].signals |= signals;
        self.tree.reopen(self.current_node());
    }

    /// Every position that the pointer passed through in this event, in the enclosing node. Moves
    /// that come between two frames are merged into one event.
    pub fn pointer_samples(&self) -> impl Iterator<Item = Vec2> {
        let id = self.enclosing_box();
        let moved = self.tree.nodes[id].signals.intersects(Signals::POINTER_MOVED | Signals::DRAGGED);
        let samples = self.tree.gesture.pointer_samples.iter();
        samples.filter(move |(node, _)| moved && *node == id).map(|(_, position)| *position)
    }

    /// The turns that add up to the enclosing node's [`Response::wheel`].
    pub fn wheel_samples(&self) -> &[Vec2] {
        let turned = self.tree.nodes[self.enclosing_box()].signals.contains(Signals::WHEEL);
        if turned { &self.tree.gesture.wheel_samples } else { &[] }
    }

    /// The modifier keys that are held. A change alone does not run the view.
    pub fn modifiers(&self) -> Mods {
        self.tree.mods
    }

    /// Gives a [focusable](crate::Interactive::focusable) widget the keyboard focus, and scrolls it into view.
    /// Any other passes it to its first Tab stop, or keeps it if it has none and scrolls.
    pub fn focus(&mut self, widget: &Response) {
        self.tree.focus.requested = Some(widget.node);
    }

    /// Gives the focus to the first Tab stop in a container, if there is one.
    pub fn focus_first_in(&mut self, container: &Response) {
        let first = self.tree.nodes.get(container.node).and_then(|_| self.tree.first_stop_in(container.node));
        self.tree.focus.requested = first.or(self.tree.focus.requested);
    }

    /// Whether the focus is on the enclosing node, in it, or in a popup that belongs to something in it.
    pub fn holds_focus(&self) -> bool {
        self.tree.holds_focus(self.enclosing_box())
    }

    /// Whether nothing has the focus because the widget that had it, inside the enclosing node, has gone or was
    /// disabled. A composite widget then [gives](Self::focus) it to another of its parts.
    pub fn dropped_focus(&self) -> bool {
        self.tree.dropped_focus(self.enclosing_box())
    }

    /// Whether Tab would go on from inside the enclosing node: the focus is there, was lost there, or a press fell
    /// there on something that takes none.
    pub fn holds_tab_start(&self) -> bool {
        let id = self.enclosing_box();
        self.holds_focus() || self.tree.bookmark().is_some_and(|bookmark| self.tree.lies_in(bookmark, id))
    }

    /// Whether Tab last moved the focus backwards, for a widget that is [tabbed to](crate::Response::tabbed_to).
    pub fn tabbed_backwards(&self) -> bool {
        self.tree.focus.tabbed_backwards
    }

    /// Shows `handler` a key press that has reached the enclosing node, because the node has the focus
    /// or contains it. Returning `Some` takes the press; `None` lets it bubble on.
    pub fn take_key<T>(&mut self, handler: impl FnOnce(&KeyPress) -> Option<T>) -> Option<T> {
        self.tree.listen().reads |= Reads::KEYS;
        self.take_key_dispatch(Phase::Bubble, handler)
    }

    /// Whether this key has bubbled to the enclosing node, which then takes it.
    pub fn key_pressed(&mut self, chord: impl Into<Chord>) -> bool {
        self.take_key(|press| press.is(chord).then_some(())).is_some()
    }

    /// Whether this key was pressed with the focus inside the enclosing node. It is captured on its
    /// way down, before the focused widget sees it.
    pub fn intercept_key(&mut self, chord: impl Into<Chord>) -> bool {
        self.take_chord(Phase::Intercept, chord.into())
    }

    /// Whether this key was pressed anywhere in the window and no focused widget wanted it.
    ///
    /// Of several equal shortcuts one fires: the one declared nearest around the focus, or else the
    /// first. Those in disabled widgets never do.
    pub fn shortcut(&mut self, chord: impl Into<Chord>) -> bool {
        self.take_chord(Phase::Shortcut, chord.into())
    }

    /// Like [`shortcut`](Self::shortcut), for a key that is pressed in any of the program's windows. It comes after
    /// that window's own shortcuts, and never fires from behind a modal dialog or window.
    ///
    /// ```
    /// # use tilepane_core::{Ui, input::{Key, Mods}};
    /// fn view(is_playing: &mut bool, ui: &mut Ui) {
    ///     *is_playing ^= ui.app_shortcut(Mods::COMMAND + Key::Char('p'));
    /// }
    /// ```
    pub fn app_shortcut(&mut self, chord: impl Into<Chord>) -> bool {
        self.take_chord(Phase::AppShortcut, chord.into())
    }

    fn take_chord(&mut self, phase: Phase, chord: Chord) -> bool {
        self.tree.listen().chords.push((phase, chord));
        self.take_key_dispatch(phase, |press| press.is(chord).then_some(())).is_some()
    }

    fn take_key_dispatch<T>(
        &mut self,
        phase: Phase,
        handler: impl FnOnce(&KeyPress) -> Option<T>,
    ) -> Option<T> {
        let key_dispatch = self.tree.key_dispatch.as_ref().filter(|key_dispatch| {
            key_dispatch.phase == phase && key_dispatch.target == self.enclosing_box()
        })?;
        let taken = handler(&key_dispatch.press)?;
        self.tree.key_dispatch = None;
        self.tree.reopen(self.current_node());
        Some(taken)
    }
}
