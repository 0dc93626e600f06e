/// The shape of the pointer: any of CSS's, under its name there.
pub use cursor_icon::CursorIcon as Cursor;

use crate::geometry::Axis;
use crate::input::PointerButton;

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
    /// One of several choices, of which one is on.
    Radio,
    /// Holds radio buttons.
    RadioGroup,
    /// Edits a number as text, and steps it.
    SpinButton,
    /// Shows how far some work has got, or that it goes on.
    ProgressBar,
    /// Shows a colour, and opens a picker for it.
    ColorWell,
    /// Shows one choice, and opens a list of the others.
    Select,
    /// A text input that opens a list of choices.
    ComboBox,
    /// A list to choose from.
    ListBox,
    /// One choice of a list box.
    Option,
    /// A bar of buttons. A press between them leaves the focus where it is.
    Toolbar,
    /// A row of menus.
    MenuBar,
    /// A list of commands.
    Menu,
    /// A command, or what opens a menu.
    MenuItem,
    /// A command that is on or off.
    MenuCheckbox,
    /// Asks something in front of the window.
    Dialog,
    /// A message that is spoken when it appears.
    Alert,
    /// Holds tabs.
    TabList,
    /// What a tab shows.
    TabPanel,
    /// A line between groups, or one that is dragged to share out space.
    Separator,
    /// Rows and columns that the keys move through.
    Table,
    /// One row of a table.
    Row,
    /// One cell of a table.
    Cell,
    /// The title of a table's column.
    ColumnHeader,
    /// Items that hold other items.
    Tree,
    /// A table whose rows hold other rows.
    TreeGrid,
    /// One item of a tree.
    TreeItem,
}

impl Role {
    /// Whether the widget reads as one thing, so that its children are only decoration.
    pub fn is_atomic(self) -> bool {
        use Role::*;
        self.edits_text()
            || matches!(
                self,
                Label
                    | Heading
                    | Button
                    | Link
                    | Checkbox
                    | Switch
                    | Slider
                    | Tab
                    | Image
                    | Tooltip
                    | Radio
                    | ProgressBar
                    | ColorWell
                    | Select
                    | Option
                    | MenuItem
                    | MenuCheckbox
                    | Separator
                    | ColumnHeader
            )
    }

    /// Whether the text in the widget is its value rather than its name.
    pub fn edits_text(self) -> bool {
        matches!(
            self,
            Role::TextInput | Role::TextArea | Role::PasswordInput | Role::SpinButton | Role::ComboBox
        )
    }
}

bitflags::bitflags! {
    /// The input that a node asked for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Interest: u32 {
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
        /// The pointer's coming and going.
        const HOVER = 1 << 6;
        /// With `DRAG`: only drags that leave the press behind, to carry a payload.
        const CARRY = 1 << 7;
        /// Clicks of the middle button.
        const MIDDLE_CLICK = 1 << 8;
        /// Clicks of the back button.
        const BACK_CLICK = 1 << 9;
        /// Clicks of the forward button.
        const FORWARD_CLICK = 1 << 10;
        /// Drags with the secondary button.
        const SECONDARY_DRAG = 1 << 11;
        /// Drags with the middle button.
        const MIDDLE_DRAG = 1 << 12;
        /// Drags with the back button.
        const BACK_DRAG = 1 << 13;
        /// Drags with the forward button.
        const FORWARD_DRAG = 1 << 14;
        /// Each finger and pen.
        const TOUCHES = 1 << 15;
        /// Pinches.
        const PINCH = 1 << 16;
        /// Long presses.
        const LONG_PRESS = 1 << 17;
    }
}

impl Interest {
    /// That in a button's clicks.
    pub fn clicks(button: PointerButton) -> Self {
        match button {
            PointerButton::Primary | PointerButton::Secondary => Self::CLICK,
            PointerButton::Middle => Self::MIDDLE_CLICK,
            PointerButton::Back => Self::BACK_CLICK,
            PointerButton::Forward => Self::FORWARD_CLICK,
        }
    }

    /// That in a button's drags.
    pub fn drags(button: PointerButton) -> Self {
        match button {
            PointerButton::Primary => Self::DRAG,
            PointerButton::Secondary => Self::SECONDARY_DRAG,
            PointerButton::Middle => Self::MIDDLE_DRAG,
            PointerButton::Back => Self::BACK_DRAG,
            PointerButton::Forward => Self::FORWARD_DRAG,
        }
    }

    /// Whether a press stops at the node. A mere drag source leaves it to whatever is around.
    pub fn takes_presses(self) -> bool {
        self.contains(Self::CLICK) || self & (Self::DRAG | Self::CARRY) == Self::DRAG
    }
}

/// Which swipes of a finger a widget leaves to the scrollers around it, as in CSS. One that nothing around takes still
/// drags the widget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TouchAction {
    /// `None` for a widget that is [draggable](crate::Interactive::draggable) or
    /// [tracks touches](crate::Interactive::tracks_touches), but for text inputs and drag sources. Otherwise `Pan`.
    #[default]
    Auto,
    /// None of them.
    None,
    /// Those that go sideways, as an upright slider does.
    PanX,
    /// Those that go up or down, as a slider does.
    PanY,
    /// All of them.
    Pan,
}

impl TouchAction {
    /// That of a widget which keeps only the swipes along an axis.
    pub fn keeping(axis: Axis) -> Self {
        if axis == Axis::X { Self::PanY } else { Self::PanX }
    }

    pub(crate) fn keeps(self, axis: Axis) -> bool {
        self == Self::None || self == Self::keeping(axis)
    }
}

/// How a node takes part in input and semantics.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Behavior {
    /// The input that it asked for.
    pub interest: Interest,
    /// What it is.
    pub role: Role,
    pub(crate) declared_flags: super::BehaviorFlags,
    /// The pointer's shape over it.
    pub cursor: Option<Cursor>,
    pub(crate) touch_action: TouchAction,
    /// Whether it or an ancestor is disabled.
    pub disabled: bool,
    /// Whether the pointer passes through it, because it or an ancestor asked for that or is leaving.
    pub pointer_transparent: bool,
    /// Whether its descendants take their hover, pressed and focused states from it.
    pub(crate) lends_states: bool,
    /// Its place in the Tab order, as in HTML.
    pub tab_index: i16,
    /// Whether Tab passes over it and all that is in it.
    pub skips_tab: bool,
    /// Its place in a list, a table or a tree.
    pub collection_info: super::CollectionInfo,
    /// Whether several of its items can be selected at once.
    pub multiselectable: bool,
    /// Whether a table that is sorted by this column is in descending order.
    pub sorted: Option<bool>,
    /// Whether it keeps the focus inside itself.
    pub traps_focus: bool,
    /// Whether it takes the focus when it appears.
    pub autofocus: bool,
    /// Whether a press on it leaves the focus where it is.
    pub spares_focus: bool,
    /// The letter that sets it off.
    pub mnemonic: crate::input::Mnemonic,
    /// Whether it is selected, if it can be.
    pub selected: Option<bool>,
    /// Whether it is open, if it can be.
    pub expanded: Option<bool>,
    /// Whether tests and assistive technology pass over it.
    pub decorative: bool,
    /// Whether its value was refused.
    pub invalid: bool,
    /// Whether a screen reader speaks its text when that changes.
    pub announced: bool,
}
