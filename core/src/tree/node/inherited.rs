use crate::Color;
use crate::style::States;
use crate::text::TextStyle;

/// What a node's children inherit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct InheritedStyle {
    pub(crate) text: TextStyle,
    pub(crate) color: Color,
    /// The colour at the end of any transition.
    pub(crate) target_color: Color,
    pub(crate) scrollbar_color: Color,
    pub(crate) focus_color: Color,
    pub(crate) selection_color: Color,
    pub(crate) selectable: bool,
    pub(crate) disabled: bool,
    pub(crate) inert: bool,
    pub(crate) hidden: bool,
    /// Hidden, or folding away.
    pub(crate) closed: bool,
    pub(crate) unseen: bool,
    pub(crate) pointer_transparent: bool,
    /// Whether a leaving scope stands for the children.
    pub(crate) leaving: bool,
    pub(crate) lent_states: Option<States>,
}

impl Default for InheritedStyle {
    fn default() -> Self {
        Self {
            text: TextStyle::default(),
            color: Color::BLACK,
            target_color: Color::BLACK,
            scrollbar_color: Color::GRAY,
            focus_color: Color::BLUE,
            selection_color: Color::BLUE.with_alpha(0.3),
            selectable: false,
            disabled: false,
            inert: false,
            hidden: false,
            closed: false,
            unseen: false,
            pointer_transparent: false,
            leaving: false,
            lent_states: None,
        }
    }
}
