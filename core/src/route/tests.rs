//! The route pass without layout: a test says which node is under the pointer.

use glam::{Vec2, vec2};

use super::{Hit, HitTest, InputQueue, Router};
use crate::fixture::{Fixture, View, named, run};
use crate::geometry::Rect;
use crate::input::{InputEvent, Key, KeyPress, Mods, PointerButton};
use crate::style::{BehaviorFlags, Role, Side, States};
use crate::tree::{NodeId, Tree};
use crate::{Element, Interactive, Response, Ui};

const DOWN: InputEvent = InputEvent::PointerDown { button: PointerButton::Primary, count: 1 };
const UP: InputEvent = InputEvent::PointerUp(PointerButton::Primary);

/// One node is at every point.
struct Screen(NodeId);

impl HitTest for Screen {
    fn hit(&self, _: &Tree, _: Vec2) -> Option<Hit> {
        Some(Hit { node: self.0, scrollbar: None })
    }

    fn to_local(&self, _: &Tree, _: NodeId, point: Vec2) -> Vec2 {
        point
    }

    fn to_window(&self, _: &Tree, _: NodeId, part: Rect) -> Option<Rect> {
        Some(part)
    }

    fn is_hidden(&self, _: NodeId) -> bool {
        false
    }
}

/// What the view has heard.
type Log = Vec<String>;

struct Window {
    fixture: Fixture<Log>,
    router: Router,
    screen: Screen,
    pointer: Vec2,
}

impl Window {
    fn new(view: View<Log>) -> Self {
        let fixture = Fixture::new(Log::new(), view);
        Self { screen: Screen(fixture.id("root")), fixture, router: Router::default(), pointer: Vec2::ZERO }
    }

    /// Says whether the event was used.
    fn send(&mut self, event: InputEvent) -> bool {
        let (mut queue, Fixture { tree, state, view }) = (InputQueue::default(), &mut self.fixture);
        queue.push(event, None);
        let event = queue.pop().expect("it was just pushed");
        let is_used = self.router.route(tree, &self.screen, event, &mut |tree| run(tree, state, *view));
        self.fixture.settle();
        is_used
    }

    /// Moves the pointer by `distance`, onto a node.
    fn move_to(&mut self, name: &str, distance: f32) {
        (self.screen.0, self.pointer.x) = (self.fixture.id(name), self.pointer.x + distance);
        self.send(InputEvent::PointerMoved(self.pointer));
    }

    fn click(&mut self, name: &str) {
        self.move_to(name, 100.0);
        self.send(DOWN);
        self.send(UP);
    }

    fn press(&mut self, key: Key) -> bool {
        self.send(InputEvent::Key(KeyPress::new(key)))
    }

    /// What was heard since the last call.
    fn heard(&mut self) -> String {
        std::mem::take(&mut self.fixture.state).join(", ")
    }

    fn focused(&self) -> Option<String> {
        self.fixture.tree.focused().map(|id| self.fixture.name(id))
    }

    fn is(&self, name: &str, state: States) -> bool {
        self.fixture.node(name).states.contains(state)
    }
}

/// Shows a box, and logs what happens to it.
#[track_caller]
fn show(log: &mut Log, ui: &mut Ui, element: Element, content: impl FnOnce(&mut Log, &mut Ui)) -> Response {
    let response = element.show(ui, |ui| content(log, ui));
    let events = [
        (response.clicked(), "clicked"),
        (response.drag_started(), "drag started"),
        (response.drag_ended(), "drag ended"),
        (response.dismissed(), "dismissed"),
    ];
    log.extend(
        events.iter().filter(|(is, _)| *is).map(|(_, what)| format!("{} {what}", ui.name_of(&response))),
    );
    response
}

#[track_caller]
fn leaf(log: &mut Log, ui: &mut Ui, element: Element) -> Response {
    show(log, ui, element, |_, _| ())
}

fn card(log: &mut Log, ui: &mut Ui) {
    show(log, ui, named("card").clickable(), |log, ui| {
        leaf(log, ui, named("text"));
        leaf(log, ui, named("off").clickable().focusable().disabled(true));
        leaf(log, ui, named("button").clickable().focusable());
        leaf(log, ui, named("handle").clickable().draggable().focusable());
    });
    leaf(log, ui, named("outside"));
}

#[test]
fn hover_follows_the_path_to_the_root_and_runs_no_view() {
    let mut window = Window::new(card);
    window.fixture.forget_work();
    let hovered =
        |window: &Window| ["root", "card", "text", "outside"].map(|name| window.is(name, States::HOVER));
    window.move_to("text", 1.0);
    assert_eq!(hovered(&window), [true, true, true, false]);
    window.move_to("outside", 1.0);
    assert_eq!(hovered(&window), [true, false, false, true]);
    window.send(InputEvent::PointerLeft);
    assert_eq!((hovered(&window), window.fixture.tree.stats.view_runs), ([false; 4], 0));
}

#[test]
fn a_click_goes_to_the_nearest_node_that_asks_and_a_disabled_one_swallows_it() {
    let mut window = Window::new(card);
    for (name, heard) in
        [("text", "card clicked"), ("button", "button clicked"), ("off", ""), ("outside", "")]
    {
        window.click(name);
        assert_eq!(window.heard(), heard);
    }
}

#[test]
fn a_release_away_from_the_press_is_no_click() {
    let mut window = Window::new(card);
    window.move_to("button", 0.0);
    assert!(window.send(DOWN) && window.is("button", States::PRESSED));
    window.move_to("outside", 100.0);
    assert!(!window.is("button", States::PRESSED) && !window.is("outside", States::HOVER));
    window.send(UP);
    assert_eq!(window.heard(), "");
}

#[test]
fn a_press_becomes_a_drag_past_the_threshold_and_holds_the_pointer() {
    let mut window = Window::new(card);
    for (distance, under, heard) in
        [(3.0, "handle", "handle clicked"), (5.0, "outside", "handle drag started, handle drag ended")]
    {
        window.move_to("handle", 0.0);
        window.send(DOWN);
        window.move_to(under, distance);
        window.send(UP);
        assert_eq!(window.heard(), heard);
    }
}

#[test]
fn losing_the_keyboard_ends_a_press_without_a_click() {
    let mut window = Window::new(card);
    window.move_to("button", 0.0);
    for event in [DOWN, InputEvent::WindowFocus(false), UP] {
        window.send(event);
    }
    assert_eq!((window.heard().as_str(), window.is("button", States::PRESSED)), ("", false));
}

#[test]
fn tab_goes_round_the_enabled_stops_and_enter_clicks() {
    let mut window = Window::new(card);
    for stop in ["button", "handle", "button"] {
        window.press(Key::Tab);
        assert_eq!(window.focused().as_deref(), Some(stop));
    }
    window.press(Key::Enter);
    assert_eq!(window.heard(), "button clicked");
}

#[test]
fn a_key_is_intercepted_then_bubbles_then_is_a_shortcut() {
    let mut window = Window::new(|log, ui| {
        let keys = [Key::Left, Key::Right, Key::Up, Key::Down];
        let mut listen = |name: &str, ui: &mut Ui, count, hears: fn(&mut Ui, Key) -> bool| {
            log.extend(keys[..count].iter().filter(|&&key| hears(ui, key)).map(|_| name.to_owned()));
        };
        named("shortcut").show(ui, |ui| listen("shortcut", ui, 4, |ui, key| ui.shortcut(key)));
        named("outer").show(ui, |ui| {
            listen("intercepted", ui, 1, |ui, key| ui.intercept_key(key));
            listen("outer", ui, 3, |ui, key| ui.key_pressed(key));
            named("inner").focusable().show(ui, |ui| listen("inner", ui, 2, |ui, key| ui.key_pressed(key)))
        });
    });
    window.click("inner");
    let used = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Delete].map(|key| window.press(key));
    assert_eq!(used, [true, true, true, true, false]);
    assert_eq!(window.heard(), "intercepted, inner, outer, shortcut");
}

fn popups(log: &mut Log, ui: &mut Ui) {
    let anchor = leaf(log, ui, named("anchor"));
    let popup = |name: &str| named(name).anchored(&anchor, Side::Below, 0, false);
    leaf(log, ui, popup("flagged").behavior(BehaviorFlags::TRANSIENT));
    leaf(log, ui, popup("with role").role(Role::Menu));
    leaf(log, ui, named("wheel").tracks_wheel());
}

#[test]
fn a_press_dismisses_the_popups_that_it_is_outside_and_escape_the_top_one() {
    let mut window = Window::new(popups);
    window.click("anchor");
    assert_eq!(window.heard(), "");
    window.click("with role");
    assert_eq!(window.heard(), "flagged dismissed");
    window.click("wheel");
    assert_eq!(window.heard(), "flagged dismissed, with role dismissed");
    window.press(Key::Escape);
    assert_eq!(window.heard(), "with role dismissed");
}

#[test]
fn a_flag_and_not_a_role_makes_a_popup_transient() {
    let mut window = Window::new(popups);
    window.move_to("wheel", 0.0);
    for event in [InputEvent::Wheel(Vec2::Y), InputEvent::WindowFocus(false)] {
        window.send(event);
        assert_eq!(window.heard(), "flagged dismissed");
    }
}

#[test]
fn a_press_on_a_toolbar_leaves_the_focus() {
    let mut window = Window::new(|log, ui| {
        leaf(log, ui, named("input").focusable());
        leaf(log, ui, named("flagged").behavior(BehaviorFlags::TOOLBAR));
        leaf(log, ui, named("with role").role(Role::Toolbar));
        leaf(log, ui, named("plain"));
    });
    window.click("input");
    for (name, focused) in [("flagged", Some("input")), ("with role", Some("input")), ("plain", None)] {
        window.click(name);
        assert_eq!(window.focused().as_deref(), focused);
    }
}

#[test]
fn only_consecutive_moves_and_turns_merge_in_the_queue() {
    use InputEvent::{Modifiers, PointerMoved, Wheel};
    let mut queue = InputQueue::default();
    let (near, far) = (PointerMoved(Vec2::X), PointerMoved(Vec2::ONE));
    let (turn, shift) = (Wheel(Vec2::Y), Modifiers(Mods::SHIFT));
    for event in [&near, &far, &PointerMoved(Vec2::NAN), &turn, &turn, &shift, &turn, &near] {
        queue.push(event.clone(), None);
    }
    let merged: Vec<_> = std::iter::from_fn(|| queue.pop()).map(|it| (it.event, it.samples.len())).collect();
    assert_eq!(merged, [(far, 2), (Wheel(vec2(0.0, 2.0)), 2), (shift, 0), (turn, 1), (near, 1)]);
}
