/// What a widget is, for tests and assistive technology.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A box that only arranges others.
    #[default]
    Group,
    /// The root of a window.
    Window,
    /// Text to read.
    Label,
    /// The title of a section.
    Heading,
    /// Does something when pressed.
    Button,
    /// On or off, shown with a tick.
    Checkbox,
    /// On or off, taking effect at once.
    Switch,
    /// Chooses a number in a range.
    Slider,
    /// Leads somewhere else.
    Link,
    /// Edits one line of text.
    TextInput,
    /// Edits several lines of text.
    TextArea,
    /// Edits a secret.
    PasswordInput,
    /// Chooses which page is shown.
    Tab,
    /// A picture.
    Image,
    /// A drawing.
    Canvas,
    /// Shows part of larger content.
    ScrollView,
    /// A sequence of items.
    List,
    /// One item of a list.
    ListItem,
    /// Floats above the window beside its anchor.
    Popup,
    /// Explains the widget under the pointer.
    Tooltip,
}

impl Role {
    /// Whether the widget reads as one thing, so that its children are only decoration.
    pub fn is_atomic(self) -> bool {
        use Role::*;
        self.edits_text()
            || matches!(
                self,
                Label | Heading | Button | Link | Checkbox | Switch | Slider | Tab | Image | Tooltip
            )
    }

    /// Whether the text in the widget is its value rather than its name.
    pub fn edits_text(self) -> bool {
        matches!(self, Role::TextInput | Role::TextArea | Role::PasswordInput)
    }
}

/// The shape of the pointer, with CSS's names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// The arrow.
    #[default]
    Default,
    /// A pointing hand.
    Pointer,
    /// The text bar.
    Text,
    /// A cross.
    Crosshair,
    /// An open hand.
    Grab,
    /// A closed hand.
    Grabbing,
    /// Arrows to the left and right.
    EwResize,
    /// Arrows up and down.
    NsResize,
    /// A forbidding sign.
    NotAllowed,
}

bitflags::bitflags! {
    /// The input that a node asked for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Interest: u8 {
        /// Clicks.
        const CLICK = 1;
        /// Drags.
        const DRAG = 1 << 1;
        /// The keyboard focus.
        const FOCUS = 1 << 2;
        /// Pointer moves.
        const POINTER = 1 << 3;
        /// Wheel turns.
        const WHEEL = 1 << 4;
        /// Text from an input method.
        const COMPOSITION = 1 << 5;
    }
}

/// How a node takes part in input and semantics.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Behavior {
    /// The input that it asked for.
    pub interest: Interest,
    /// What it is.
    pub role: Role,
    /// The pointer's shape over it.
    pub cursor: Option<Cursor>,
    /// Whether it or an ancestor is disabled.
    pub disabled: bool,
    /// Whether the pointer passes through it, because it or an ancestor asked for that or is leaving.
    pub pointer_transparent: bool,
    /// Whether its descendants take their hover, pressed and focused states from it.
    pub lends_states: bool,
    /// Its place in the Tab order, as in HTML.
    pub tab_index: i16,
    /// Whether it keeps the focus inside itself.
    pub traps_focus: bool,
    /// Whether it is selected, if it can be.
    pub selected: Option<bool>,
    /// Whether it is open, if it can be.
    pub expanded: Option<bool>,
    /// Whether its value was refused.
    pub invalid: bool,
    /// Whether a screen reader speaks its text when that changes.
    pub announced: bool,
}
