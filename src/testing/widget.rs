use std::ops::Range;
use std::panic::Location;

use tilepane_core::Scalar;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, PointerButton};
use tilepane_core::route::{Action, HitTest};
use tilepane_core::semantics;
use tilepane_core::style::Role;
use tilepane_core::tree::{NodeId, WindowId};

use super::dump;
use super::harness::Harness;
use super::input::clicks_at;
use super::locate::{aim, aim_at, lookup, require};
use super::session::{Session, or_panic};
use super::trace::{self, Detail};
use crate::capture::{Exported, Framing, Shot};
use crate::identify::query::Query;

/// A widget that a [`Harness`] found. Its actions go through real hit testing, at the middle of its
/// visible part, and panic if it is covered there or out of view.
///
/// ```
/// # use tilepane::{prelude::*, testing::Harness};
/// let mut app = Harness::new(false, |on, ui| _ = checkbox(on, "Sync").show(ui));
/// let mut sync = app.get("Sync");
/// sync.click();
/// assert_eq!(sync.value(), "true");
/// ```
pub struct Widget<'app, 'view, S> {
    pub(super) session: &'app mut Session<'view, S>,
    pub(super) node: NodeId,
    window: WindowId,
    /// Where actions aim, as shares of its width and height.
    at: Option<Vec2>,
}

impl<'view, S> Harness<'view, S> {
    /// The one widget that matches.
    ///
    /// # Panics
    /// If none or several do. The message lists what is on screen.
    #[track_caller]
    pub fn get(&mut self, query: impl Into<Query>) -> Widget<'_, 'view, S> {
        let session = self.caught_up();
        Widget {
            node: require(session.driver(), &query.into()),
            window: session.driver().id(),
            at: None,
            session,
        }
    }

    /// The topmost box at a point, as the pointer would find it.
    pub fn widget_at(&mut self, x: impl Scalar, y: impl Scalar) -> Option<Widget<'_, 'view, S>> {
        let session = self.caught_up();
        let hit = session
            .driver()
            .pipeline
            .placement
            .hit(&session.driver().tree, Vec2::new(x.to_f32(), y.to_f32()))?;
        Some(Widget { node: hit.node, window: session.driver().id(), at: None, session })
    }

    /// The one widget that matches, or `None`.
    ///
    /// # Panics
    /// If several do.
    #[track_caller]
    pub fn find(&mut self, query: impl Into<Query>) -> Option<Widget<'_, 'view, S>> {
        let session = self.caught_up();
        Some(Widget {
            node: lookup(session.driver(), &query.into())?,
            window: session.driver().id(),
            at: None,
            session,
        })
    }
}

impl<S> Widget<'_, '_, S> {
    #[track_caller]
    pub(super) fn living(&self) -> NodeId {
        assert!(
            self.session.driver().id() == self.window
                && self.session.driver().tree.nodes.contains_key(self.node),
            "the widget is no longer in the view"
        );
        self.node
    }

    /// Starts a step of the trace. In `pattern`, `{widget}` stands for it and `{}` for the detail.
    #[track_caller]
    pub(super) fn log(&mut self, pattern: &'static str, detail: Detail) -> &mut Self {
        let action = trace::Action { pattern, target: Some(self.node), detail };
        self.session.log_action(action, Some(Location::caller()));
        self
    }

    #[track_caller]
    pub(super) fn point(&mut self) -> Vec2 {
        self.session.wait_until_unfolded(self.node);
        match self.at {
            Some(share) => aim_at(self.session.driver(), self.living(), share),
            None => aim(self.session.driver(), self.living()),
        }
    }

    /// Aims its actions at a place in its box, from `(0, 0)` at the top left to `(1, 1)` at the bottom right.
    ///
    /// ```
    /// # use tilepane::{prelude::*, testing::Harness};
    /// let mut app = Harness::new(0, |level, ui| _ = slider(level, 0..=4).name("Level").show(ui));
    /// app.get("Level").at(0.75, 0.5).click();
    /// assert_eq!(*app.state(), 3);
    /// ```
    pub fn at(self, x: impl Scalar, y: impl Scalar) -> Self {
        Self { at: Some(Vec2::new(x.to_f32(), y.to_f32())), ..self }
    }

    #[track_caller]
    fn clicks(&mut self, button: PointerButton, clicks: u8) {
        let point = self.point();
        self.session.send(clicks_at(point, button, clicks));
    }

    /// A picture of it alone, as [`Export::widget`](crate::Export::widget) gives, with `scale` pixels to the
    /// logical one. Exporting is not an action.
    ///
    /// # Panics
    /// With the message of any [`ExportError`](crate::ExportError).
    #[track_caller]
    pub fn export(&mut self, scale: impl Scalar) -> Exported {
        let (node, framing) = (self.living(), Framing { scale: scale.to_f32(), ..Framing::default() });
        let _kept = self.session.driver_mut().tree.keep_near(node);
        self.session.update();
        or_panic(Shot::take(self.session.driver_mut(), node, framing).and_then(Shot::develop))
    }

    /// Clicks it. Two calls are two single clicks.
    ///
    /// # Panics
    /// If it is covered or out of view.
    #[track_caller]
    pub fn click(&mut self) {
        self.log("Click {widget}", Detail::None).clicks(PointerButton::Primary, 1);
    }

    /// Double-clicks it.
    ///
    /// # Panics
    /// If it is covered or out of view.
    #[track_caller]
    pub fn double_click(&mut self) {
        self.log("Double-click {widget}", Detail::None).clicks(PointerButton::Primary, 2);
    }

    /// Clicks it with the secondary button.
    ///
    /// # Panics
    /// If it is covered or out of view.
    #[track_caller]
    pub fn right_click(&mut self) {
        self.log("Right-click {widget}", Detail::None).clicks(PointerButton::Secondary, 1);
    }

    /// Clicks it with any button.
    ///
    /// # Panics
    /// If it is covered or out of view.
    #[track_caller]
    pub fn click_with(&mut self, button: PointerButton) {
        self.log("Click {widget} with the {} button", Detail::Button(button)).clicks(button, 1);
    }

    /// Moves the pointer onto it.
    ///
    /// # Panics
    /// If it is covered or out of view.
    #[track_caller]
    pub fn hover(&mut self) {
        self.log("Hover over {widget}", Detail::None).clicks(PointerButton::Primary, 0);
    }

    /// Presses it, moves by this much and releases.
    ///
    /// # Panics
    /// If it is covered or out of view.
    #[track_caller]
    pub fn drag_by(&mut self, dx: impl Scalar, dy: impl Scalar) {
        self.drag_with(PointerButton::Primary, dx, dy);
    }

    /// The same with any button.
    ///
    /// # Panics
    /// If it is covered or out of view.
    #[track_caller]
    pub fn drag_with(&mut self, button: PointerButton, dx: impl Scalar, dy: impl Scalar) {
        let distance = Vec2::new(dx.to_f32(), dy.to_f32());
        let to = self.log("Drag {widget} by {}", Detail::Vector(distance)).point() + distance;
        self.drag(button, to);
    }

    /// Presses it, moves onto another widget and releases.
    ///
    /// # Panics
    /// If it is covered or out of view, or `target` does not pick exactly one widget in view.
    #[track_caller]
    pub fn drag_to(&mut self, target: impl Into<Query>) {
        let target = require(self.session.driver(), &target.into());
        self.log("Drag {widget} onto {}", Detail::Widget(target));
        [self.node, target].into_iter().for_each(|node| self.session.wait_until_unfolded(node));
        let to = aim(self.session.driver(), target);
        self.drag(PointerButton::Primary, to);
    }

    #[track_caller]
    fn drag(&mut self, button: PointerButton, to: Vec2) {
        let press = [InputEvent::PointerMoved(self.point()), InputEvent::PointerDown { button, count: 1 }];
        self.session
            .send(press.into_iter().chain([InputEvent::PointerMoved(to), InputEvent::PointerUp(button)]));
    }

    /// Does to it what a screen reader can, without the pointer.
    #[track_caller]
    pub fn assist(&mut self, action: Action) {
        let node = self.log("Ask {widget} for {}", Detail::Assist(action.clone())).living();
        self.session.driver_mut().actions.push_back((node, action));
        self.session.send([]);
    }

    /// Scrolls whatever contains it just enough to show it.
    #[track_caller]
    pub fn scroll_into_view(mut self) -> Self {
        self.log("Scroll {widget} into view", Detail::None);
        self.session.wait_until_unfolded(self.node);
        self.session.driver_mut().tree.reveal(self.node);
        self.session.send([]);
        self
    }

    /// Its bounds in the window, after scrolling and transforms and before clipping.
    pub fn rect(&self) -> Rect {
        self.session
            .driver()
            .pipeline
            .placement
            .window_rect(&self.session.driver().tree, self.living())
            .unwrap_or_default()
    }

    /// Its accessible name.
    pub fn name(&self) -> String {
        semantics::describe(&self.session.driver().tree, self.living()).name
    }

    /// What it is.
    pub fn role(&self) -> Role {
        self.session.driver().tree.nodes[self.living()].behavior.role
    }

    /// What it holds: a field's or a label's text, a slider's number, or `true` or `false`.
    pub fn value(&self) -> String {
        semantics::describe(&self.session.driver().tree, self.living()).value
    }

    /// Like [`Harness::outline`], for it and the widgets in it.
    pub fn outline(&self) -> String {
        dump::outline(&self.session.driver().tree, Some(self.living()))
    }

    /// What a screen reader says after its name.
    pub fn description(&self) -> String {
        self.session.driver().tree.nodes[self.living()].description().unwrap_or_default().to_owned()
    }

    /// The selected bytes of its [`value`](Self::value), or the caret's place there. `None` if it has neither.
    pub fn selection(&self) -> Option<Range<usize>> {
        let [anchor, caret] = self.session.driver().tree.selection_in(self.living())?;
        Some(anchor.min(caret)..anchor.max(caret))
    }

    /// Selects all the selectable text in it, as [`Ui::select_all_text`](crate::Ui::select_all_text) does.
    #[track_caller]
    pub fn select_all_text(&mut self) {
        let node = self.log("Select the text in {widget}", Detail::None).living();
        self.session.driver_mut().tree.request_selection(Some(node));
        self.session.send([]);
    }

    /// Whether it says that it is selected.
    pub fn is_selected(&self) -> bool {
        self.session.driver().tree.nodes[self.living()].behavior.selected == Some(true)
    }

    /// Whether it says that it is open.
    pub fn is_expanded(&self) -> bool {
        self.session.driver().tree.nodes[self.living()].behavior.expanded == Some(true)
    }

    /// Whether it says that its value was refused.
    pub fn is_invalid(&self) -> bool {
        self.session.driver().tree.nodes[self.living()].behavior.invalid
    }

    /// Whether it has the keyboard focus.
    pub fn is_focused(&self) -> bool {
        self.session.driver().tree.focused() == Some(self.node)
    }

    /// Whether it or an ancestor is disabled.
    pub fn is_disabled(&self) -> bool {
        self.session.driver().tree.nodes[self.living()].behavior.disabled
    }
}
