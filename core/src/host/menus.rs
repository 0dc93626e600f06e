//! The menus that the system shows for a program, in its menu bar or its tray, as plain data.

use crate::Image;
use crate::input::{Chord, EditCommand};
use crate::tree::{NodeId, WindowId};

/// What an [unseen](crate::Ui::unseen) box is to the system. See [`Ui::set_native_part`](crate::Ui::set_native_part).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NativePart {
    /// A menu of the system's bar.
    BarMenu,
    /// The icon in the tray. The box's name is its tooltip, and what is in the box its menu.
    Tray(Image),
    /// An item in either.
    Item {
        /// The keys to show.
        shortcut: Option<Chord>,
        /// The command that it gives to the window with the keyboard.
        edit: Option<EditCommand>,
    },
}

/// One row of a menu that the system shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NativeItem {
    /// Its text, in which no character has a special meaning.
    pub label: String,
    /// The byte of that at which its mnemonic is.
    pub mnemonic: Option<usize>,
    /// What it is.
    pub kind: NativeItemKind,
    /// Whether it can be chosen.
    pub is_enabled: bool,
    /// The keys that are shown with it.
    pub shortcut: Option<Chord>,
    /// What choosing it does. It also tells the row from the others.
    pub choice: MenuChoice,
    /// A menu's rows.
    pub items: Vec<NativeItem>,
}

/// What a [`NativeItem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NativeItemKind {
    /// A plain command.
    Command,
    /// A command that is ticked or not.
    Check(bool),
    /// A line.
    Separator,
    /// A menu or a submenu.
    Menu,
}

/// What choosing a [`NativeItem`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuChoice {
    /// Nothing.
    Nothing,
    /// Clicks a widget of the view.
    Click(WindowId, NodeId),
    /// Gives a command to another window than the item's.
    Edit(WindowId, EditCommand),
    /// Asks the main window to close.
    Quit,
    /// The system hides the program.
    Hide,
    /// It hides the other programs.
    HideOthers,
    /// It shows them again.
    ShowAll,
}

impl NativeItem {
    /// An enabled row. Control characters become spaces: they would end a label, or be refused with the whole menu.
    pub fn new(kind: NativeItemKind, label: &str, choice: MenuChoice) -> Self {
        let label = label.replace(char::is_control, " ");
        Self { label, mnemonic: None, kind, is_enabled: true, shortcut: None, choice, items: Vec::new() }
    }

    /// The label for a system that has `mark` before a mnemonic, and doubles it where it is text.
    pub fn marked_label(&self, mark: char) -> String {
        let mut marked = String::new();
        for (at, letter) in self.label.char_indices() {
            marked.extend((letter == mark || self.mnemonic == Some(at)).then_some(mark));
            marked.push(letter);
        }
        marked
    }
}

/// A program's icon in the tray.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NativeTray {
    /// The picture.
    pub icon: Image,
    /// What shows while the pointer rests on it.
    pub tooltip: String,
    /// Its menu.
    pub items: Vec<NativeItem>,
    /// What a click on it does.
    pub choice: MenuChoice,
}
