//! The window that code is running in, and the other windows that it declares.

use std::fmt::Display;
use std::panic::Location;
use std::path::PathBuf;

use glam::Vec2;

use super::response::Response;
use super::ui::Ui;
use crate::desktop::LONGEST_SIDE;
use crate::tree::{Reads, Signals, Tree};
use crate::{Image, Scalar, TextBuffer};

const FALLBACK_SIZE: Vec2 = Vec2::new(480.0, 360.0);

/// Runs the code of the window of `ui` in the middle of its owner's, and says whether it wants to close.
fn run_nested(owner: &mut Tree, ui: Ui, root: impl FnOnce(&mut Ui)) -> bool {
    let Ui { tree, other_windows, input, output } = ui;
    // A memo around the window has to open for what is passed on.
    owner.listen().reads |= Reads::MOTION;
    tree.follow_owner(&owner.window);
    std::mem::swap(&mut owner.builder.omissions, &mut tree.builder.omissions);
    Ui { tree, other_windows, input, output }.run_window(root);
    std::mem::swap(&mut owner.builder.omissions, &mut tree.builder.omissions);
    std::mem::take(&mut tree.window.closing)
}

impl Ui<'_> {
    /// Declares another window, which opens at `size` and stays for as long as it is declared. `root` runs at
    /// once in that window, and must show exactly one element. The `window` widget is made of this.
    ///
    /// The response is [`dismissed`](Response::dismissed) when the window asks to close.
    #[track_caller]
    pub fn declare_window(&mut self, size: Vec2, root: impl FnOnce(&mut Ui)) -> Response {
        let size = self.usable_size(size, 1.0, "size").unwrap_or(FALLBACK_SIZE);
        let site = Location::caller();
        if !self.tree.admits_window(site) {
            return Response::default();
        }
        self.scope(|ui| {
            let node = ui.current_node();
            let owner = Some((ui.tree.window.id, node));
            let is_this = |tree: &Tree| tree.window.owner == owner;
            let (mut open, other_windows): (Vec<_>, _) =
                ui.other_windows.iter_mut().map(|tree| &mut **tree).partition(|tree| is_this(tree));
            // A new window stays in the output until the host takes it, which can be several runs later.
            let mut new = ui.output.windows.extract_if(.., |tree| is_this(tree)).next();
            let tree =
                open.pop().unwrap_or_else(|| new.get_or_insert_with(|| ui.tree.new_window(node, size)));
            let is_closing =
                run_nested(ui.tree, Ui { tree, other_windows, input: ui.input, output: ui.output }, root);
            ui.output.windows.extend(new);
            ui.tree.nodes[node].signals.set(Signals::DISMISSED, is_closing);
            // The view needs another run to stop declaring the window, and this run may have had no event to ask for
            // one.
            if is_closing {
                ui.tree.request_rerun(node, site);
            }
            Response::of(ui.tree, node)
        })
    }

    #[track_caller]
    pub(super) fn usable_size(&mut self, size: Vec2, least: f32, method: &str) -> Option<Vec2> {
        let is_usable = size.to_array().iter().all(|side| (least..=LONGEST_SIDE).contains(side));
        if !is_usable {
            self.tree.report_bad_number(Location::caller(), method);
        }
        is_usable.then_some(size)
    }

    /// Renames the window. Like its other settings, the title stays until it is set again.
    pub fn set_window_title(&mut self, title: impl Display) {
        let title = TextBuffer::new(title);
        // Window systems end a string at a NUL.
        let title = title.split('\0').next().unwrap_or_default();
        if self.tree.window.settings.title != title {
            title.clone_into(&mut self.tree.window.settings.title);
            self.tree.root().into_iter().for_each(|root| self.tree.changes.touch(root));
            self.tree.notify(Reads::TITLE);
        }
    }

    /// Sets the picture in the title bar and the task bar. Windows that this one opens start with it too.
    pub fn set_window_icon(&mut self, icon: &Image) {
        self.tree.window.settings.icon = Some(icon.clone());
    }

    /// Sets the least that the window can be shrunk to, in logical pixels. A smaller one grows.
    #[track_caller]
    pub fn set_window_min_size(&mut self, width: impl Scalar, height: impl Scalar) {
        if let Some(size) = self.usable_size(Vec2::new(width.to_f32(), height.to_f32()), 0.0, "min_size") {
            self.tree.window.settings.min_size = size;
        }
    }

    /// Hides or shows the window. A hidden one draws nothing, but its view still runs for timers and wakes.
    pub fn set_window_visible(&mut self, visible: bool) {
        self.tree.window.settings.hidden = !visible;
        self.tree.native_menus.is_in_tray &= !visible;
    }

    /// Asks for the window to come to the front and get the keyboard.
    pub fn raise_window(&mut self) {
        self.tree.window.settings.raise();
    }

    /// Whether the window fills its monitor. The view runs again when that changes.
    pub fn is_fullscreen(&mut self) -> bool {
        self.tree.listen().reads |= Reads::WINDOW_MODE;
        self.tree.window.settings.fullscreen
    }

    /// Makes the window fill its monitor, or go back.
    #[track_caller]
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if self.tree.window.settings.fullscreen != fullscreen {
            self.tree.set_fullscreen(fullscreen);
            self.rerun();
        }
    }

    /// Whether the user has just asked to close the window, or one that it would close with. It closes unless
    /// the view calls [`keep_open`](Self::keep_open).
    pub fn close_requested(&mut self) -> bool {
        self.tree.listen().reads |= Reads::CLOSE_REQUEST;
        self.tree.window.close_requested
    }

    /// Asks the window to close as its close button does, so that the view [hears of it](Self::close_requested) and
    /// may refuse. Call it under an event.
    pub fn request_close(&mut self) {
        self.tree.window.asks_to_close = true;
    }

    /// Refuses a [request to close](Self::close_requested).
    pub fn keep_open(&mut self) {
        (self.tree.window.closing, self.tree.window.kept_open) = (false, true);
    }

    /// Closes the window. The main one ends the program after this frame, and any other reports that it is
    /// [`dismissed`](Response::dismissed).
    pub fn close(&mut self) {
        self.tree.window.closing = true;
    }

    /// The files that are being dragged over the window. The view runs again when they come or go.
    pub fn hovered_files(&mut self) -> &[PathBuf] {
        self.tree.listen().reads |= Reads::FILES;
        &self.tree.window.hovered_files
    }

    /// The files that were just dropped on the window, all in one run of the view. In other runs there are none,
    /// and neither are there inside a hidden widget, such as a tab that is not chosen.
    pub fn dropped_files(&mut self) -> Vec<PathBuf> {
        self.tree.listen().reads |= Reads::FILES;
        let is_closed = self.tree.nodes[self.enclosing_box()].is_closed();
        if is_closed { Vec::new() } else { self.tree.window.dropped_files.clone() }
    }
}
