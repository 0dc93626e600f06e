use std::fmt::Display;
use std::ops::RangeInclusive;

use super::element::Element;
use crate::input::{Mnemonic, PointerButton};
use crate::style::{BehaviorFlags, Condition, Count, Cursor, Interest, Property as P, Role, TouchAction};
use crate::{Scalar, TextBuffer};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn set<T: Interactive>(mut widget: T, method: &'static str, property: P) -> T {
    widget.interaction().push(method, Condition::empty(), property);
    widget
}

/// For a property that holds an integer, which would hide that `number` was NaN or out of `range`.
#[inline]
pub(super) fn set_whole<T: Interactive>(
    mut widget: T,
    method: &'static str,
    (number, range): (f32, RangeInclusive<f32>),
    property: impl FnOnce(f32) -> P,
) -> T {
    if range.contains(&number) {
        return set(widget, method, property(number));
    }
    widget.interaction().spec.rejected = Some(method);
    widget
}

/// A widget's default gives way to what its user said.
fn say<T: Interactive>(
    mut widget: T,
    slot: fn(&mut Element) -> &mut Option<TextBuffer>,
    text: impl Display,
) -> T {
    let element = widget.interaction();
    if slot(element).is_none() || !element.is_setting_defaults() {
        *slot(element) = Some(TextBuffer::new(text));
    }
    widget
}

/// A number too large to keep is left unsaid.
fn counted<T: Interactive>(widget: T, count: Count, number: usize) -> T {
    set(widget, "count", P::Count(count, number.try_into().unwrap_or(u32::MAX)))
}

/// The methods that say which input a widget takes and what it means. Every [`Styled`](crate::Styled) widget
/// has them, and so does a canvas's [`Shape`](crate::figures::Shape).
///
/// ```
/// # use tilepane_core::{Element, Interactive, Ui, style::Role};
/// fn tile(title: &str, ui: &mut Ui) -> bool {
///     let tile = Element::new().role(Role::Button).clickable().focusable().tooltip("Open");
///     tile.show(ui, |ui| ui.set_text(title)).clicked()
/// }
/// ```
pub trait Interactive: Sized {
    /// The element that the methods write to. A [`Styled`](crate::Styled) widget need not implement it.
    fn interaction(&mut self) -> &mut Element;

    /// Asks for clicks. A click on a descendant that does not ask for them counts too.
    #[inline]
    fn clickable(self) -> Self {
        set(self, "clickable", P::Interest(Interest::CLICK))
    }

    /// Asks for the clicks of one button, for [`clicked_with`](crate::Response::clicked_with). Those of the middle,
    /// back and forward buttons pass through every widget that has not asked for them.
    ///
    /// ```
    /// # use tilepane_core::{Element, Interactive, Ui, input::PointerButton::Back};
    /// fn page(history: &mut Vec<String>, ui: &mut Ui) {
    ///     if Element::new().clickable_with(Back).show(ui, |_| ()).clicked_with(Back) {
    ///         history.pop();
    ///     }
    /// }
    /// ```
    #[inline]
    fn clickable_with(self, button: PointerButton) -> Self {
        set(self, "clickable_with", P::Interest(Interest::clicks(button)))
    }

    /// Asks for the drags of one button. [`drag_button`](crate::Response::drag_button) tells them apart.
    #[inline]
    fn draggable_with(self, button: PointerButton) -> Self {
        set(self, "draggable_with", P::Interest(Interest::drags(button)))
    }

    /// Asks for drags. The widget then holds the pointer until the release, wherever that is.
    #[inline]
    fn draggable(self) -> Self {
        set(self, "draggable", P::Interest(Interest::DRAG))
    }

    /// Asks for drags that may [carry a payload](crate::Ui::start_drag). They start once the pointer has
    /// moved a little, so a click still reaches whatever is around the widget.
    #[inline]
    fn drag_source(self) -> Self {
        set(self, "drag_source", P::Interest(Interest::DRAG | Interest::CARRY))
    }

    /// Lets the user select and copy the text in the widget and all that is in it, but for the captions of controls.
    /// A selection goes on into selectable neighbours, and a click still reaches whatever is around.
    #[inline]
    fn selectable(self) -> Self {
        set(self, "selectable", P::Behavior(BehaviorFlags::SELECTABLE))
    }

    /// Leaves a part of a [selectable](Self::selectable) widget out, such as a line's number.
    #[inline]
    fn unselectable(self) -> Self {
        set(self, "unselectable", P::Behavior(BehaviorFlags::UNSELECTABLE))
    }

    /// Lets the widget take the keyboard focus, by a click or by Tab.
    #[inline]
    fn focusable(self) -> Self {
        set(self, "focusable", P::Interest(Interest::FOCUS))
    }

    /// Gives the widget the focus when it appears, as at the start of the program or of a dialog. A container
    /// passes it to its first Tab stop. It gives way to [`Ui::focus`](crate::Ui::focus).
    #[inline]
    fn autofocus(self) -> Self {
        set(self, "autofocus", P::Autofocus)
    }

    /// Sets a focusable widget's place in the Tab order. As in HTML, positive numbers come first, from the
    /// lowest; then 0, the default, in the order of declaration; and Tab passes over negative ones.
    #[inline]
    fn tab_index(self, index: impl Scalar) -> Self {
        set_whole(self, "tab_index", (index.to_f32(), f32::MIN..=f32::MAX), |index| P::TabIndex(index as i16))
    }

    /// Makes Tab pass over the widget and all that is in it, as over the rows of a table but the current one.
    #[inline]
    fn skips_tab(self, skips: bool) -> Self {
        if skips { set(self, "skips_tab", P::SkipsTab) } else { self }
    }

    /// Takes the focus when the widget appears, keeps it and every key inside, and gives it back when the
    /// widget goes.
    #[inline]
    fn traps_focus(self) -> Self {
        set(self, "traps_focus", P::TrapsFocus)
    }

    /// Has a press on the widget leave the focus where it is, as on a menu's title or a list of suggestions.
    /// A focusable widget inside it still takes the focus.
    #[inline]
    fn spares_focus(self) -> Self {
        set(self, "spares_focus", P::SparesFocus)
    }

    /// Has Alt with this letter click the widget, or give it the focus if it is typed in or dragged. In an open menu
    /// the bare letter does. A box that takes no input passes the focus to its first control, and a label to the next.
    ///
    /// The letter is underlined in the widget's text while Alt is held. macOS has no mnemonics.
    ///
    /// ```
    /// # use tilepane_core::{Element, Interactive, Ui};
    /// fn retry(ui: &mut Ui) -> bool {
    ///     Element::new().clickable().mnemonic('r').show_text(ui, "Retry").clicked()
    /// }
    /// ```
    #[inline]
    fn mnemonic(self, letter: impl Into<Mnemonic>) -> Self {
        set(self, "mnemonic", P::Mnemonic(letter.into()))
    }

    /// Turns the input method on while the widget has the focus. Its text comes as a
    /// [`Request`](crate::semantics::Request).
    #[inline]
    fn takes_composition(self) -> Self {
        set(self, "takes_composition", P::Interest(Interest::COMPOSITION))
    }

    /// Runs the view whenever the pointer moves over the widget or leaves it.
    #[inline]
    fn tracks_pointer(self) -> Self {
        set(self, "tracks_pointer", P::Interest(Interest::POINTER))
    }

    /// Runs the view when the pointer enters or leaves the widget, for
    /// [`is_hovered`](crate::Response::is_hovered).
    #[inline]
    fn tracks_hover(self) -> Self {
        set(self, "tracks_hover", P::Interest(Interest::HOVER))
    }

    /// Takes the wheel's turns over the widget, so that they scroll nothing around it.
    #[inline]
    fn tracks_wheel(self) -> Self {
        set(self, "tracks_wheel", P::Interest(Interest::WHEEL))
    }

    /// Runs the view for each finger and pen that comes down on the widget, wherever it then goes, for
    /// [`Ui::touches`](crate::Ui::touches) and [`Ui::touch_events`](crate::Ui::touch_events).
    #[inline]
    fn tracks_touches(self) -> Self {
        set(self, "tracks_touches", P::Interest(Interest::TOUCHES))
    }

    /// Asks for [pinches](crate::Response::pinch), of a screen or a touchpad.
    #[inline]
    fn pinchable(self) -> Self {
        set(self, "pinchable", P::Interest(Interest::PINCH))
    }

    /// Asks for [long presses](crate::Response::long_pressed), which then neither click nor open a context menu.
    #[inline]
    fn long_pressable(self) -> Self {
        set(self, "long_pressable", P::Interest(Interest::LONG_PRESS))
    }

    /// Says which swipes that start on the widget may scroll what is around it.
    #[inline]
    fn touch_action(self, action: TouchAction) -> Self {
        set(self, "touch_action", P::TouchAction(action))
    }

    /// Lets the pointer through the subtree to whatever is behind it.
    #[inline]
    fn ignores_pointer(self) -> Self {
        set(self, "ignores_pointer", P::PointerTransparent)
    }

    /// Sets the pointer's shape over the widget.
    #[inline]
    fn cursor(self, cursor: Cursor) -> Self {
        set(self, "cursor", P::Cursor(cursor))
    }

    /// Stops the subtree from taking clicks, drags, keys and the focus. It still scrolls.
    #[inline]
    fn disabled(self, disabled: bool) -> Self {
        if disabled { set(self, "disabled", P::Disabled) } else { self }
    }

    /// Adds to the ways in which the widget behaves towards popups, the focus, scrollbars and screen readers.
    #[inline]
    fn behavior(self, flags: BehaviorFlags) -> Self {
        set(self, "behavior", P::Behavior(flags))
    }

    /// Says what the widget is, for tests and assistive technology.
    ///
    /// It does not make the widget [behave](Self::behavior) as one, apart from four flags: [`Role::Toolbar`] brings
    /// [`TOOLBAR`](BehaviorFlags::TOOLBAR), [`Role::Button`] brings [`COMMAND`](BehaviorFlags::COMMAND),
    /// [`Role::TabPanel`] brings [`CONTAINS_SELECTION`](BehaviorFlags::CONTAINS_SELECTION), and any role
    /// but a group, a list item, a label or a canvas brings [`CLEAR_OF_SCROLLBAR`](BehaviorFlags::CLEAR_OF_SCROLLBAR).
    #[inline]
    fn role(self, role: Role) -> Self {
        set(self, "role", P::Role(role))
    }

    /// Says what the widget is called, for tests and assistive technology.
    #[inline]
    fn name(self, name: impl Display) -> Self {
        say(self, |element| &mut element.spec.name, name)
    }

    /// Gives a screen reader something to say after the name, such as an instruction or an error.
    #[inline]
    fn description(self, text: impl Display) -> Self {
        say(self, |element| &mut element.spec.description, text)
    }

    /// Shows `text` beside the widget after the pointer or the keyboard has rested on it.
    #[inline]
    fn tooltip(self, text: impl Display) -> Self {
        say(self, |element| &mut element.spec.tooltip, text)
    }

    /// Says that the widget can be selected, and whether it is.
    #[inline]
    fn selected(self, selected: bool) -> Self {
        set(self, "selected", P::Selected(selected))
    }

    /// Says whether several of the widget's items can be selected at once.
    #[inline]
    fn multiselectable(self, multiselectable: bool) -> Self {
        if multiselectable { set(self, "multiselectable", P::Multiselectable) } else { self }
    }

    /// Says which item of its list the widget is, from 0, where not all of them are built.
    #[inline]
    fn position_in_set(self, index: usize) -> Self {
        counted(self, Count::Position, index)
    }

    /// Says how many items a list has. On an item of a tree, it counts the item and its siblings.
    #[inline]
    fn size_of_set(self, count: usize) -> Self {
        counted(self, Count::SetSize, count)
    }

    /// Says how deep an item is in its tree, from 0.
    #[inline]
    fn level(self, level: usize) -> Self {
        counted(self, Count::Level, level)
    }

    /// Says how many rows and columns a table has, built or not. Its header is a row.
    #[inline]
    fn table_size(self, rows: usize, columns: usize) -> Self {
        counted(counted(self, Count::Rows, rows), Count::Columns, columns)
    }

    /// Says which row of its table the widget is, or is in, from 0. A cell that does not say takes its parent's.
    #[inline]
    fn row_index(self, index: usize) -> Self {
        counted(self, Count::RowIndex, index)
    }

    /// Says which column of its table the widget is in, from 0.
    #[inline]
    fn column_index(self, index: usize) -> Self {
        counted(self, Count::ColumnIndex, index)
    }

    /// Says that a table is sorted by the column that the widget heads, and in which order.
    #[inline]
    fn sorted(self, descending: bool) -> Self {
        set(self, "sorted", P::Sorted(descending))
    }

    /// Says that the widget opens and closes, and whether it is open.
    #[inline]
    fn expanded(self, expanded: bool) -> Self {
        set(self, "expanded", P::Expanded(expanded))
    }

    /// Hides the box from tests and assistive technology, because another widget says or does the same. What
    /// is in it is not hidden.
    #[inline]
    fn decorative(self) -> Self {
        set(self, "decorative", P::Decorative)
    }

    /// Says whether the widget's value was refused.
    #[inline]
    fn invalid(self, invalid: bool) -> Self {
        if invalid { set(self, "invalid", P::Invalid) } else { self }
    }

    /// Has a screen reader speak the widget's text when it appears or changes, wherever the focus is.
    #[inline]
    fn announced(self) -> Self {
        set(self, "announced", P::Announced)
    }
}
