//! The widget that is an embedded UI's host.

use std::sync::{Arc, Weak};
use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::host::Board;
use tilepane_core::input::{EditCommand, InputEvent, Key, KeyPress, Mods, PointerButton, PointerKind, Touch};
use tilepane_core::semantics::Request;
use tilepane_core::style::{Cursor, Interest, TouchAction};
use tilepane_core::{Color, Element, HostAccess, Image, ImageFit, Interactive, Response, Styled, Ui};
use tilepane_widgets::Localized;

use super::embedded::Embedded;
use super::wake::WakeSignal;
use crate::host::{Renderer, offer_locale};

/// How often the outer view runs while something in the inner one moves.
const FRAME: Duration = Duration::from_millis(16);
/// The picture is one image, so a larger box is filled only this far, in device pixels.
const LONGEST_SIDE: f32 = 8192.0;
const AUXILIARY: [PointerButton; 3] = [PointerButton::Middle, PointerButton::Back, PointerButton::Forward];

/// Another UI, shown as a widget. Made by [`nested`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Nested<'a, S> {
    element: Element,
    inner: &'a mut Embedded<S>,
}

impl<S> Styled for Nested<'_, S> {
    fn element(&mut self) -> &mut Element {
        &mut self.element
    }
}

/// Shows an independent UI, with its own tree, focus, theme and state. It has no size of its own.
///
/// ```
/// use tilepane::prelude::*;
/// use tilepane::{Embedded, nested};
///
/// let inner = Embedded::new(false, |on, ui| _ = switch(on, "Inner").show(ui)).theme(Theme::dark()).opaque();
/// let mut app = tilepane::testing::Harness::new(inner, |inner, ui| _ = nested(inner).size(200, 100).show(ui));
/// app.press(Key::Tab);
/// app.press(Key::Enter);
/// assert!(*app.state().state());
/// ```
pub fn nested<S>(inner: &mut Embedded<S>) -> Nested<'_, S> {
    Nested { element: Element::new(), inner }
}

/// What the box asks of the outer UI for the inner one.
#[derive(Clone, Copy, PartialEq)]
struct Needs {
    cursor: Cursor,
    wheel: bool,
    composition: bool,
    interest: Interest,
    touch_action: TouchAction,
}

/// What the inner UI was last told, and what it last drew.
#[derive(Default)]
struct Relay {
    /// Tells one inner UI from another that is later shown in the same place.
    owner: Weak<WakeSignal>,
    pointer: Option<Vec2>,
    is_focused: Option<bool>,
    picture: Option<Image>,
}

impl Needs {
    fn of<S>(inner: &Embedded<S>) -> Self {
        let tree = &inner.driver().tree;
        Self {
            cursor: inner.cursor(),
            wheel: tree.wants_wheel(),
            composition: tree.composer().is_some(),
            interest: tree.hovered_interest(),
            touch_action: tree.touch_action(),
        }
    }

    fn style(self, element: Element) -> Element {
        let element = element.clip().focusable().draggable().tracks_pointer().cursor(self.cursor);
        let element = element.tracks_touches().touch_action(self.touch_action);
        let element = element.when(self.interest.contains(Interest::PINCH), Interactive::pinchable);
        let wants =
            |&button: &_| self.interest.intersects(Interest::clicks(button) | Interest::drags(button));
        let element = AUXILIARY.into_iter().filter(wants).fold(element, Interactive::draggable_with);
        let element = element.when(self.interest.contains(Interest::SECONDARY_DRAG), |element| {
            element.draggable_with(PointerButton::Secondary)
        });
        let element = if self.wheel { element.tracks_wheel() } else { element };
        if self.composition { element.takes_composition() } else { element }
    }
}

impl<S> Nested<'_, S> {
    /// Declares the widget. The response is [`changed`](Response::changed) when the inner UI has used some input.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, inner } = self;
        let needs = Needs::of(inner);
        // The inner UI draws its own focus rings.
        element.defaults(|element| needs.style(element).focus_color(Color::TRANSPARENT)).show(ui, |ui| {
            let (mut relay, content, scale) = (ui.state::<Relay>(), ui.content_box(), ui.pixel_scale());
            let size = (content.size() * scale).round().min(Vec2::splat(LONGEST_SIDE)).as_uvec2();
            if size.min_element() == 0 {
                return;
            }
            let owner = Arc::downgrade(&inner.wake_signal);
            if !relay.owner.ptr_eq(&owner) {
                *relay = Relay { owner, ..Relay::default() };
            }
            let waker = ui.waker();
            inner.wake_signal.listen(move || waker.wake());
            inner.resize(size.x, size.y, scale);
            inner.set_time(ui.now());
            offer_locale(inner.tree_mut(), ui.locale());
            let outer = HostAccess::of(ui);
            outer.tree.sync_guest(inner.tree_mut());
            inner.drivers.host.input.clipboard = outer.input.clipboard.clone();
            inner.drivers.host.input.holds_pastes = outer.input.holds_pastes;
            relay.pass_focus(ui, inner);
            if pass_touches(ui, inner, content.min)
                | relay.pass_pointer(ui, inner, content.min)
                | pass_keys(ui, inner)
            {
                ui.mark_changed();
            }
            // A middle press does not move the focus here, but does into an input there.
            let response = ui.response();
            if response.drag_started() && !response.is_focused() && inner.wants_keyboard() {
                ui.focus(&response);
            }
            let has_changed = inner.redraw();
            pass_edits(ui, inner);
            if has_changed || relay.picture.is_none() {
                relay.picture = inner.image().inspect_err(|error| log::error!("{error}")).ok();
                if let Some((error, outer)) = inner.driver_mut().draw_error().zip(Renderer::of(ui)) {
                    outer.output.nested_errors.push((outer.window, error));
                }
            }
            HostAccess::of(ui).tree.sync_guest(&mut inner.driver_mut().tree);
            inner.drivers.take_file_requests().for_each(|(_, request)| ui.request_files(request));
            if let Some(delay) = inner.next_update() {
                ui.wake_after(if delay.is_zero() { FRAME } else { delay });
            }
            if Needs::of(inner) != needs {
                ui.rerun();
            }
            relay.picture.iter().for_each(|picture| show_picture(ui, picture, scale));
        })
    }
}

/// Out of the flow, so that it does not hold the box open, and sized so that its pixels are the screen's.
fn show_picture(ui: &mut Ui, picture: &Image, scale: f32) {
    let size = picture.size().as_vec2() / scale;
    Element::new().relative().size(0, 0).show(ui, |ui| {
        let frame = Element::new().absolute().inset_start(0).top(0).size(size.x, size.y).ignores_pointer();
        frame.show(ui, |ui| ui.set_image(picture, ImageFit::Fill))
    });
}

impl Relay {
    fn pass_focus<S>(&mut self, ui: &mut Ui, inner: &mut Embedded<S>) {
        let response = ui.response();
        let is_focused = response.is_focused();
        if self.is_focused.replace(is_focused) != Some(is_focused) {
            inner.route(InputEvent::WindowFocus(is_focused));
            if !is_focused {
                inner.tree_mut().release_focus();
            }
        }
        // This is no change of focus if the widget is the outer UI's only stop: Tab then leaves and comes back at once.
        if response.tabbed_to() {
            let mods = if ui.tabbed_backwards() { Mods::SHIFT } else { Mods::NONE };
            inner.route(InputEvent::Key(KeyPress { key: Key::Tab, mods, text: None, place: None }));
        }
    }

    fn pass_pointer<S>(&mut self, ui: &mut Ui, inner: &mut Embedded<S>, corner: Vec2) -> bool {
        let response = ui.response();
        let menu = ui.context_menu_request(&response);
        // The inner UI makes its own taps and drags of the touches.
        if ui.pointer_kind() != PointerKind::Mouse {
            self.pointer.take().inspect(|_| _ = inner.route(InputEvent::PointerLeft));
            return false;
        }
        let pointer = response.pointer().map(|pointer| pointer - corner);
        let mut events = Vec::new();
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            events.extend(ui.pointer_samples().map(|sample| InputEvent::PointerMoved(sample - corner)));
            events.push(pointer.map_or(InputEvent::PointerLeft, InputEvent::PointerMoved));
            events.dedup();
        }
        let moves = events.len();
        let button = response.drag_button().unwrap_or_default();
        if response.drag_started() {
            events.push(InputEvent::PointerDown { button, count: response.click_count() });
        }
        if response.drag_ended() {
            events.push(InputEvent::PointerUp(button));
        }
        if menu.is_some_and(|request| request.point.is_some()) {
            let button = PointerButton::Secondary;
            events.extend([InputEvent::PointerDown { button, count: 1 }, InputEvent::PointerUp(button)]);
        }
        if let Some(pinch) = response.pinch() {
            events.push(InputEvent::Pinch { scale: pinch.scale, rotation: pinch.rotation });
        }
        events.extend(ui.wheel_samples().iter().copied().map(InputEvent::Wheel));
        let counts = |index: usize| index >= moves || response.is_dragging();
        events
            .into_iter()
            .enumerate()
            .fold(false, |used, (index, event)| (inner.route(event) && counts(index)) | used)
    }
}

fn pass_touches<S>(ui: &mut Ui, inner: &mut Embedded<S>, corner: Vec2) -> bool {
    let events =
        ui.touch_events().into_iter().map(|touch| Touch { position: touch.position - corner, ..touch });
    events.fold(false, |used, touch| inner.route(InputEvent::Touch(touch)) | used)
}

/// A key that the inner UI does not use, such as Tab at its last stop, goes on in the outer one.
fn pass_keys<S>(ui: &mut Ui, inner: &mut Embedded<S>) -> bool {
    let mut is_used =
        ui.take_key(|press| inner.route(InputEvent::Key(press.clone())).then_some(())).is_some();
    while let Some(request) = ui.take_request() {
        is_used |= match request {
            Request::Compose { text, selection } => inner.route(InputEvent::Preedit { text, selection }),
            Request::Insert(text) => inner.route(InputEvent::Commit(text)),
            Request::Edit(command) => inner.tree_mut().order_edit(command, false),
            Request::PastePrimary => {
                let tree = inner.tree_mut();
                tree.focused().map(|id| tree.order_primary_paste(id, false)).is_some()
            }
            _ => false,
        };
    }
    is_used
}

/// Offers what the inner UI can do. A paste from one of its menus waits for the clipboard in the outer UI, and comes
/// back from there.
fn pass_edits<S>(ui: &mut Ui, inner: &mut Embedded<S>) {
    let tree = &mut inner.driver_mut().tree;
    ui.offer_edits(EditCommand::ALL.into_iter().filter(|&command| tree.can_edit(command)));
    match tree.cancel_paste() {
        Some(Board::Clipboard) => _ = ui.edit(EditCommand::Paste),
        Some(Board::Primary) => ui.paste_primary(),
        None => {}
    }
}
