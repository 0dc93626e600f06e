//! What a title bar does: reading and changing where the window is, and handing the pointer to the window system.

use glam::{IVec2, Vec2};

use super::ui::Ui;
use crate::Scalar;
use crate::desktop::{FrameAction, WindowEdge, WindowFrame, WindowPlacement, WindowRelation};
use crate::input::PointerKind;
use crate::tree::{Reads, WindowState};

impl Ui<'_> {
    fn read_window(&mut self, reads: Reads) -> &WindowState {
        self.tree.listen().reads |= reads;
        &self.tree.window
    }

    /// Where the window is on the desktop. The view runs again when that changes, so at each step of a move.
    ///
    /// ```
    /// # use tilepane_core::{Ui, desktop::WindowPlacement};
    /// fn bookmark(saved: &mut Option<WindowPlacement>, go_back: bool, ui: &mut Ui) {
    ///     match *saved {
    ///         Some(placement) if go_back => ui.set_window_placement(placement),
    ///         Some(_) => {}
    ///         None => *saved = Some(ui.window_placement()),
    ///     }
    /// }
    /// ```
    pub fn window_placement(&mut self) -> WindowPlacement {
        self.read_window(Reads::PLACEMENT).placement()
    }

    /// Puts the window there, [as far as the monitors allow](WindowPlacement::fitted). Call it under an event. If the
    /// system refuses, [`window_placement`](Self::window_placement) soon says so.
    pub fn set_window_placement(&mut self, placement: WindowPlacement) {
        self.tree.place_window(placement);
    }

    /// Sets the [size](WindowPlacement::size) of the window's placement.
    #[track_caller]
    pub fn set_window_size(&mut self, width: impl Scalar, height: impl Scalar) {
        if let Some(size) = self.usable_size(Vec2::new(width.to_f32(), height.to_f32()), 1.0, "window_size") {
            self.set_window_placement(WindowPlacement { size, ..self.tree.window.placement() });
        }
    }

    /// Sets the [position](WindowPlacement::position) of the window's placement.
    pub fn set_window_position(&mut self, x: i32, y: i32) {
        let position = Some(IVec2::new(x, y));
        self.set_window_placement(WindowPlacement { position, ..self.tree.window.placement() });
    }

    /// Whether the window is maximised. The view runs again when that changes.
    pub fn is_maximized(&mut self) -> bool {
        self.read_window(Reads::WINDOW_MODE).placement().maximized
    }

    /// Maximises the window, or restores it.
    pub fn set_maximized(&mut self, maximized: bool) {
        self.tree.set_placement(WindowPlacement { maximized, ..self.tree.window.placement() });
    }

    /// Whether the window is minimised, which Wayland does not tell. The view runs again when that changes.
    pub fn is_minimized(&mut self) -> bool {
        self.read_window(Reads::WINDOW_MODE).is_minimized()
    }

    /// Minimises the window, or brings it back. Wayland does only the first.
    pub fn set_minimized(&mut self, minimized: bool) {
        self.tree.set_minimized(minimized);
    }

    /// Whether the window has the keyboard. The view runs again when that changes.
    pub fn is_window_active(&mut self) -> bool {
        self.read_window(Reads::WINDOW_MODE).focused
    }

    /// Whether the user can resize and maximise the window. The view runs again when that changes.
    pub fn is_window_resizable(&mut self) -> bool {
        !self.read_window(Reads::WINDOW_MODE).settings.fixed_size
    }

    /// Sets whether the user can resize and maximise the window. The program always can.
    pub fn set_window_resizable(&mut self, resizable: bool) {
        if std::mem::replace(&mut self.tree.window.settings.fixed_size, !resizable) == resizable {
            self.tree.notify(Reads::WINDOW_MODE);
        }
    }

    /// Who draws the window's title bar. After a change the view runs, and skips no memo.
    pub fn window_frame(&self) -> WindowFrame {
        self.tree.window.settings.frame
    }

    /// Sets who draws the window's title bar. On macOS, a window that is open keeps the frame that it has.
    #[track_caller]
    pub fn set_window_frame(&mut self, frame: WindowFrame) {
        if std::mem::replace(&mut self.tree.window.settings.frame, frame) != frame {
            self.tree.shared_version += 1;
            self.rerun();
        }
    }

    /// Whether macOS's three buttons lie over the window's top left corner, in place of a title bar's own. The view
    /// runs again when that changes.
    pub fn has_traffic_lights(&mut self) -> bool {
        self.read_window(Reads::WINDOW_MODE).has_traffic_lights()
    }

    /// How the window is tied to the one that declares it.
    pub fn window_relation(&self) -> WindowRelation {
        self.tree.window.settings.relation
    }

    /// Ties the window to the one that declares it. The system is told as the window opens, and input is blocked at
    /// once.
    pub fn set_window_relation(&mut self, relation: WindowRelation) {
        self.tree.window.settings.relation = relation;
    }

    /// Has the system move the window with the pointer. Call it when a drag
    /// [starts](crate::Response::drag_started), which then ends for the widget. It does nothing for a finger or a pen.
    pub fn start_window_move(&mut self) {
        self.hand_over_mouse(FrameAction::Move);
    }

    /// Has the system move this edge with the pointer, [likewise](Self::start_window_move). macOS cannot.
    pub fn start_window_resize(&mut self, edge: WindowEdge) {
        self.hand_over_mouse(FrameAction::Resize(edge));
    }

    /// For a finger's drag the system would take the mouse, if that were held somewhere.
    fn hand_over_mouse(&mut self, action: FrameAction) {
        if self.tree.gesture.kind == PointerKind::Mouse {
            self.tree.window.frame_action = Some(action);
        }
    }

    /// Shows the system's menu for the window at this point of it, on Windows and on Wayland.
    pub fn show_window_menu(&mut self, point: Vec2) {
        self.tree.window.frame_action = Some(FrameAction::Menu(point));
    }

    /// What the window is called. The view runs again when that changes.
    pub fn window_title(&mut self) -> &str {
        &self.read_window(Reads::TITLE).settings.title
    }
}
