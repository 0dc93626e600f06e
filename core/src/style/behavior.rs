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
    /// Edits text.
    TextInput,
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
        matches!(
            self,
            Label | Heading | Button | Checkbox | Switch | Slider | TextInput | Tab | Image | Tooltip
        )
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
}
