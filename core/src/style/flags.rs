//! The properties that say how a widget behaves among others. The passes read these, and never a role.

use super::behavior::{Behavior, Interest, Role, TouchAction};

bitflags::bitflags! {
    /// How a widget behaves towards popups, the focus, scrollbars and screen readers. Add them with
    /// [`Interactive::behavior`](crate::Interactive::behavior).
    ///
    /// ```
    /// # use tilepane_core::{Element, Interactive, Response, Ui, style::{BehaviorFlags, Side}};
    /// fn suggestions(open: &mut bool, input: &Response, ui: &mut Ui) {
    ///     let panel = Element::new().anchored(input, Side::Below, 4, false);
    ///     let panel = panel.behavior(BehaviorFlags::TRANSIENT).spares_focus();
    ///     *open &= !panel.show(ui, |ui| ui.set_text("Lisbon")).dismissed();
    /// }
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BehaviorFlags: u32 {
        /// A popup that holds no work, as a menu does. It stays where it opened, and is dismissed when something
        /// else scrolls or the window loses the keyboard.
        const TRANSIENT = 1;
        /// A popup that its anchor's keys act on, as on the list of a combo box. It stays on screen while the anchor
        /// has the focus, even if that is scrolled out of view.
        const STEERED_BY_ANCHOR = 1 << 1;
        /// An item of a menu. It takes the focus when the pointer is on it, and the widget that had the focus before
        /// gets it back when the menu closes.
        const MENU_ITEM = 1 << 2;
        /// A click on it closes the menu that it is in, unless it is [expandable](crate::Interactive::expanded).
        const COMMAND = 1 << 3;
        /// Text is typed into it, so the pointer does not take the focus from it in a menu.
        const EDITS_TEXT = 1 << 4;
        /// A bar of buttons. A press between them leaves the focus where it is.
        const TOOLBAR = 1 << 5;
        /// A row or a cell. It runs on under a scrollbar, and with the keyboard on it, it shows the tooltip of a part.
        /// States that are [lent](crate::Styled::lend_states) to it go no further.
        const ROW = 1 << 6;
        /// A scrollbar makes room for it even if it spans the scroller, which otherwise makes it count as a row.
        const CLEAR_OF_SCROLLBAR = 1 << 7;
        /// A scroller that Tab stops at when there is no other stop in it, so that the keys can scroll it.
        const FOCUSABLE_SCROLLER = 1 << 8;
        /// A screen reader reads it after its siblings, as it does a link that lies over its text.
        const READ_LAST = 1 << 9;
        /// A screen reader is told that it stands upright, as a slider may.
        const VERTICAL = 1 << 10;
        /// A title bar. It is not dragged by a press on a widget in it that takes presses.
        const DRAGS_BY_BACKGROUND = 1 << 11;
        /// The keys of the [edit commands](crate::Ui::offer_edits) that it offers reach it only if nothing around it
        /// takes them, and no shortcut does.
        const TAKES_EDIT_KEYS_LAST = 1 << 12;
        /// The user can [select](crate::Interactive::selectable) the text in it.
        const SELECTABLE = 1 << 13;
        /// Its text is [left out](crate::Interactive::unselectable) of a selection around it.
        const UNSELECTABLE = 1 << 14;
        /// A pane. A selection of text that starts in it stays in it, and Select All takes no more.
        const CONTAINS_SELECTION = 1 << 15;
        /// Keys do what a click on it does, as a shortcut may, so an audit does not ask that Tab reach it.
        const KEYBOARD_EQUIVALENT = 1 << 16;
        /// The controls in it are small and close on purpose, as the cells of a seating plan are, so an audit does not
        /// ask that they be 24 pixels.
        const DENSE = 1 << 17;
    }
}

impl Behavior {
    /// The flags that were declared, and the four that come with a role.
    pub fn flags(&self) -> BehaviorFlags {
        use Role::*;
        self.declared_flags
            | match self.role {
                Group | ListItem | Label | Canvas => BehaviorFlags::empty(),
                Toolbar => BehaviorFlags::CLEAR_OF_SCROLLBAR | BehaviorFlags::TOOLBAR,
                Button => BehaviorFlags::CLEAR_OF_SCROLLBAR | BehaviorFlags::COMMAND,
                TabPanel => BehaviorFlags::CLEAR_OF_SCROLLBAR | BehaviorFlags::CONTAINS_SELECTION,
                _ => BehaviorFlags::CLEAR_OF_SCROLLBAR,
            }
    }

    /// Whether the text in it can be selected, unless that is inherited. A control's caption cannot.
    #[inline]
    pub(crate) fn selectability(&self) -> Option<bool> {
        use Role::{ColumnHeader, Heading, Label, Link};
        let is_prose = matches!(self.role, Label | Heading | Link | Role::Option | ColumnHeader)
            || !self.role.is_atomic();
        match self.declared_flags {
            flags if flags.intersects(BehaviorFlags::UNSELECTABLE | BehaviorFlags::EDITS_TEXT) => Some(false),
            flags if flags.contains(BehaviorFlags::SELECTABLE) => Some(!self.role.edits_text()),
            _ => (!is_prose).then_some(false),
        }
    }

    /// The swipes that it leaves to what is around it. It is never `Auto`.
    pub(crate) fn touch_action(&self) -> TouchAction {
        let holds_pointer = self.interest & (Interest::DRAG | Interest::CARRY) == Interest::DRAG
            && !self.has(BehaviorFlags::EDITS_TEXT);
        match self.touch_action {
            _ if self.disabled => TouchAction::Pan,
            TouchAction::Auto if holds_pointer || self.interest.contains(Interest::TOUCHES) => {
                TouchAction::None
            }
            TouchAction::Auto => TouchAction::Pan,
            declared => declared,
        }
    }

    /// Whether it has any of these [`flags`](Self::flags).
    pub fn has(&self, flags: BehaviorFlags) -> bool {
        self.flags().intersects(flags)
    }
}
