//! What a host lends to a run of the view, and what the run asks of the host.
//!
//! The host owns one [`HostInput`] and one [`HostOutput`] for all its windows, and passes both to
//! [`run_view`](crate::run_view). Each ends in a field of the host's own type `R`, for what only a renderer can name.

mod clipboard;
mod files;
mod menus;
mod settings;

use std::any::{Any, TypeId};

pub use clipboard::{Board, HAS_PRIMARY_SELECTION, SharedClipboard};
pub use files::{FileDialogKind, FileReply, FileRequest};
pub use menus::{MenuChoice, NativeItem, NativeItemKind, NativePart, NativeTray};
pub use settings::SystemSettings;

use crate::tree::{Tree, WindowId};

/// What a host lends to its view.
#[derive(Default)]
pub struct HostInput<R: ?Sized = dyn Any> {
    /// Where copied text goes.
    pub clipboard: SharedClipboard,
    /// Whether the clipboard can be slow, so that a paste from a menu [waits](Tree::awaited_paste) for the host.
    pub holds_pastes: bool,
    /// Whether the system shows the menu bar, outside the windows.
    pub has_native_menu_bar: bool,
    /// Whether the system shows the program's tray icon.
    pub has_tray: bool,
    /// A window, and the type of its shared value that the view may not replace. A test pins the theme to try others.
    pub pinned: Option<(WindowId, TypeId)>,
    /// What the renderer lends, such as its GPU devices.
    pub renderer: R,
}

/// What the view has asked of its host, until the host takes it.
#[derive(Default)]
pub struct HostOutput<R: ?Sized = dyn Any> {
    /// The trees of newly declared windows.
    pub windows: Vec<Tree>,
    /// The file dialogs to show, each with the window that asked.
    pub file_dialogs: Vec<(WindowId, FileRequest)>,
    /// What is asked of the renderer, such as exports.
    pub renderer: R,
}
