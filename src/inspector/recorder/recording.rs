//! One recording: which events, and how much of the time between them, a test needs.

use std::time::Duration;

use rustc_hash::FxHashMap;
use tilepane_core::glam::Vec2;
use tilepane_core::input::InputEvent;
use tilepane_core::semantics::Semantics;
use tilepane_core::tree::{NodeId, WindowId};

use super::checks::{self, Unchecked};
use super::desktop::Desktop;
use super::gesture::{Gesture, holding};
use super::keys;
use super::outside::Overheard;
use super::screen::{Change, Screen};
use super::stage::Stage;
use super::transcript::{Line, Transcript};
use crate::driver::Driver;
use crate::identify::query::Query;
use crate::probe::Probe;
use crate::script::{Spot, Step};

/// A longer pause between keys can end a search by typing or a step of undo, so a test makes it too, up to a length
/// that ends both.
const PAUSE: Duration = Duration::from_millis(800);
const LONG_PAUSE: Duration = Duration::from_millis(1100);
/// Turns of the wheel that come closer together go on scrolling the same box, whatever is under the pointer.
const SAME_SCROLL: Duration = Duration::from_millis(300);
const MOST_LINES: usize = 5000;

/// What the newest event was, until the windows have been looked at after it.
#[derive(Clone, PartialEq)]
enum Cause {
    Step,
    /// One whose changes are not worth checking, such as rows that scroll into view.
    Passive,
    Hover,
    /// One that needs this line only if it changed something.
    Unsure(Line),
}

#[derive(Default)]
pub(super) struct Recording {
    harness: String,
    transcript: Transcript,
    screens: FxHashMap<WindowId, Screen>,
    stage: Stage,
    desktop: Desktop,
    now: Duration,
    cause: Option<Cause>,
    pointer: Option<Vec2>,
    /// Where the pointer is, while the test has it somewhere else.
    hover: Option<(WindowId, Spot)>,
    /// The line of a hover that only made a widget say something, which the next hover or press outdoes.
    passing_hover: Option<usize>,
    gesture: Option<Gesture>,
    /// The last press that became one step, and the number of lines with it.
    last_press: Option<(Gesture, usize)>,
    last_key: Option<Duration>,
    last_turn: Option<Duration>,
    composed: String,
    /// What the harness's clipboard holds by now.
    clipboard: Option<String>,
    is_in_password: bool,
    unchecked: Unchecked,
}

impl Recording {
    pub(super) fn new(harness: String, program: &[Driver], is_used: bool) -> Self {
        let main = &program[0];
        let mut recording =
            Self { harness, now: main.tree.now(), pointer: main.probe.pointer, ..Self::default() };
        let lines = [
            (main.tree.system_settings().dark, "app.set_system_dark(true);"),
            (
                is_used,
                "// The program had been used before this. Give the harness the state that it had by then.",
            ),
        ];
        lines
            .into_iter()
            .filter(|(applies, _)| *applies)
            .for_each(|(_, code)| recording.transcript.push(Line::Code(code.into())));
        recording.settle(program);
        recording
    }

    /// The code that makes the harness.
    pub(super) fn harness(&self) -> String {
        self.harness.clone() + &self.desktop.setup()
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        let end = self.gesture.as_ref().map_or(self.transcript.lines.len(), |gesture| gesture.first_line);
        let full = self.is_full().then(|| format!("// The recording ends here, at {MOST_LINES} lines."));
        self.transcript.lines[..end].iter().map(Line::to_string).chain(full)
    }

    fn is_full(&self) -> bool {
        self.gesture.is_none() && self.transcript.lines.len() >= MOST_LINES
    }

    fn push(&mut self, window: WindowId, line: impl Into<Line>) {
        self.stage.catch_up(window, &mut self.transcript);
        self.transcript.push(line);
    }

    fn drop_passing_hover(&mut self) {
        if self.passing_hover.take() == Some(self.transcript.lines.len()) {
            self.transcript.lines.pop();
        }
    }

    fn push_hover(&mut self, is_passing: bool) {
        let Some((window, spot)) = self.hover.take() else { return };
        self.drop_passing_hover();
        self.push(window, Step::Hover(spot));
        self.passing_hover = is_passing.then_some(self.transcript.lines.len());
    }

    /// Looks at every window before an update.
    pub(super) fn resume(&mut self, program: &[Driver]) {
        for driver in program {
            for line in self.desktop.follow_system(&driver.tree) {
                if !self.is_full() {
                    self.gesture.iter_mut().for_each(|gesture| gesture.is_intricate = true);
                    self.push(driver.id(), line);
                    self.cause = Some(Cause::Passive);
                }
            }
        }
    }

    /// Looks at every window after an update.
    pub(super) fn settle(&mut self, program: &[Driver]) {
        self.stage.follow(program);
        program.iter().for_each(|driver| self.desktop.follow_program(&driver.tree));
        self.screens.retain(|window, _| self.stage.is_open(*window));
        self.hover.take_if(|(window, _)| !self.stage.is_open(*window));
        if !self.is_full() {
            self.look(program);
        }
    }

    /// Accounts for what has changed in these windows, by the newest event or else by time.
    fn look<'a>(&mut self, drivers: impl IntoIterator<Item = &'a Driver>) {
        let (cause, before, mut takes_time) = (self.cause.take(), self.now, false);
        for driver in drivers {
            let (window, screen) = (driver.id(), Screen::of(driver));
            self.now = self.now.max(driver.tree.now());
            if let Some(old) = self.screens.remove(&window) {
                let change = screen.since(&old);
                takes_time |= change.is_meant || change.has_moved || old.deadline.is_some();
                if change.is_meant && old.size == screen.size {
                    self.unchecked.remove(window, &change.widgets);
                    let by_timer = old.deadline.is_some_and(|due| due <= self.now);
                    match &cause {
                        Some(cause) => self.blame(cause, window, &change),
                        None => self.happened(driver, &screen, &change, by_timer),
                    }
                }
            }
            self.screens.insert(window, screen);
        }
        let passed = self.now - before;
        match &mut self.gesture {
            Some(gesture) => {
                self.transcript.owed += passed;
                gesture.owed += passed * u32::from(takes_time);
            }
            None => self.transcript.owed += passed * u32::from(takes_time),
        }
    }

    fn blame(&mut self, cause: &Cause, window: WindowId, change: &Change) {
        match cause {
            Cause::Step => self.unchecked.add(window, change),
            Cause::Passive => {}
            Cause::Hover => self.push_hover(!change.is_structural),
            Cause::Unsure(line) => self.push(window, line.clone()),
        }
    }

    /// Takes a change that no event made.
    fn happened(&mut self, driver: &Driver, screen: &Screen, change: &Change, by_timer: bool) {
        let (window, tree) = (driver.id(), &driver.tree);
        self.gesture.iter_mut().for_each(|gesture| gesture.is_intricate = true);
        if by_timer && change.is_structural {
            // A submenu opens where the pointer has rested, so the time is owed after the hover.
            let owed = std::mem::take(&mut self.transcript.owed);
            self.push_hover(false);
            self.transcript.owed = owed;
        }
        let is_gone = |(id, query): &mut (WindowId, Query)| {
            *id == window && query.select(tree, &screen.widgets).len() != 1
        };
        self.stage.awaited.take_if(is_gone);
        let is_gliding = self.last_turn.is_some_and(|time| self.now - time < PAUSE);
        let mut changed = change.widgets.iter().rev().filter_map(|&node| screen.widget(node));
        let is_telling =
            |widget: &&Semantics| !widget.name.is_empty() && !tree.nodes[widget.node].behavior.disabled;
        if let Some(widget) = changed.find(is_telling).filter(|_| !by_timer && !is_gliding) {
            self.stage.awaited = Some((window, Query::picking(tree, &screen.widgets, widget)));
        }
    }

    /// Takes an event that a window is about to get.
    pub(super) fn hear(&mut self, driver: &Driver, event: &InputEvent) {
        if self.is_full() {
            return;
        }
        self.look([driver]);
        self.is_in_password = keys::is_in_password(&driver.tree);
        if let InputEvent::PointerMoved(point) = *event {
            self.pointer = Some(point);
        }
        self.cause =
            if self.follow_gesture(driver, event) { Some(Cause::Step) } else { self.write(driver, event) };
    }

    /// Says whether the event belongs to a press.
    fn follow_gesture(&mut self, driver: &Driver, event: &InputEvent) -> bool {
        let window = driver.id();
        if self.gesture.is_none() {
            let Some(mut gesture) = Gesture::begin(driver, &self.screens[&window], event, self.pointer)
            else {
                return false;
            };
            self.drop_passing_hover();
            self.stage.catch_up(window, &mut self.transcript);
            gesture.first_line = self.transcript.lines.len();
            self.transcript.settle_time();
            gesture.first_step = self.transcript.lines.len();
            if !gesture.is_touch() {
                self.transcript.push(Step::Hover(gesture.exact.clone()));
            }
            (self.hover, self.gesture) = (None, Some(gesture));
        }
        let Some(gesture) = &mut self.gesture else { return false };
        let Some(lines) = gesture.follow(event, driver.tree.modifiers()) else { return false };
        lines.into_iter().for_each(|line| self.transcript.push(line));
        if let Some(gesture) = self.gesture.take_if(|gesture| gesture.has_ended()) {
            self.shorten(driver, gesture);
        }
        true
    }

    fn shorten(&mut self, driver: &Driver, gesture: Gesture) {
        let before = self.last_press.take().filter(|(_, lines)| *lines == gesture.first_line);
        let double = before.and_then(|(first, _)| first.doubled_by(&gesture));
        let kept = if double.is_some() { gesture.first_line - 1 } else { gesture.first_step };
        let Some(step) = double.or_else(|| gesture.as_step(driver)) else { return };
        self.transcript.lines.truncate(kept);
        self.transcript.lines.push(step.into());
        self.transcript.owed = gesture.owed;
        self.last_press = Some((gesture, kept + 1));
    }

    /// Writes any event but those of a press.
    fn write(&mut self, driver: &Driver, event: &InputEvent) -> Option<Cause> {
        let (tree, window, code) = (&driver.tree, driver.id(), |code: &str| Line::Code(code.into()));
        let line = match event {
            InputEvent::PointerMoved(point) => {
                let spot = Spot::of_point(driver, &self.screens[&window].widgets, *point, false);
                self.hover = spot.map(|(_, spot)| (window, spot));
                return Some(Cause::Hover);
            }
            InputEvent::PointerLeft => {
                return Some(Cause::Unsure(code("app.send([InputEvent::PointerLeft]);")));
            }
            InputEvent::WindowFocus(false) => {
                return Some(Cause::Unsure(code(
                    "app.send([InputEvent::WindowFocus(false), InputEvent::WindowFocus(true)]);",
                )));
            }
            InputEvent::Key(press) if Probe::request_of(event).is_some() => {
                return keys::line(tree, press).map(Cause::Unsure);
            }
            InputEvent::Key(press) => {
                let pause = self.last_key.replace(self.now).map(|last| self.now - last);
                if let Some(pause) = pause.filter(|pause| *pause >= PAUSE) {
                    self.transcript.owed = self.transcript.owed.max(pause.min(LONG_PAUSE));
                }
                keys::line(tree, press)?
            }
            InputEvent::Preedit { text, .. } => {
                self.composed.clone_from(text);
                return Some(Cause::Step);
            }
            InputEvent::Commit(text) => keys::commit(tree, text),
            InputEvent::FinishComposition if !self.composed.is_empty() => {
                keys::commit(tree, &std::mem::take(&mut self.composed))
            }
            InputEvent::Wheel(by) => holding(tree.modifiers(), Step::Scroll(*by)).into(),
            InputEvent::WheelNotch(by) if tree.modifiers().is_empty() => Line::Turn(*by),
            InputEvent::WheelNotch(by) => holding(tree.modifiers(), Step::Scroll(*by)).into(),
            InputEvent::Fling(Vec2 { x, y }) => Line::Code(format!("app.fling_touchpad({x}, {y});")),
            InputEvent::Pinch { scale, rotation } => {
                Line::Code(format!("app.pinch_touchpad({scale}, {rotation});"))
            }
            InputEvent::CloseRequested => Step::RequestClose.into(),
            InputEvent::FilesDropped(paths) => Step::DropFiles(paths.clone()).into(),
            _ => return Some(Cause::Passive),
        };
        let is_turn = event.is_passive();
        let goes_on =
            is_turn && self.last_turn.replace(self.now).is_some_and(|last| self.now - last < SAME_SCROLL);
        if (is_turn && !goes_on) || matches!(event, InputEvent::FilesDropped(_)) {
            self.push_hover(false);
        }
        self.gesture.iter_mut().for_each(|gesture| gesture.is_intricate = true);
        self.push(window, line);
        Some(if is_turn { Cause::Passive } else { Cause::Step })
    }

    pub(super) fn overhear(&mut self, overheard: Overheard) {
        let line = match overheard {
            _ if self.is_full() => return,
            Overheard::Copied(text) => return self.clipboard = Some(text),
            Overheard::Answer(answer) => {
                let failure = |cause| Line::Code(format!("app.fail_file_dialog({cause:?});"));
                self.cause = Some(Cause::Step);
                return self.push(
                    self.stage.current,
                    answer.map_or_else(failure, |paths| Step::ChooseFiles(paths).into()),
                );
            }
            _ if self.is_in_password => return,
            Overheard::Pasted(text) if self.clipboard.as_ref() == Some(&text) => return,
            Overheard::Pasted(text) => Step::SetClipboard(self.clipboard.insert(text).clone()).into(),
            Overheard::PastedPrimary(text) => Line::Code(format!("app.set_primary_selection({text:?});")),
            Overheard::PastedPicture => {
                Line::Code("// A picture was pasted. Give it to `app.set_clipboard_image`.".into())
            }
        };
        self.gesture.iter_mut().for_each(|gesture| gesture.is_intricate = true);
        self.transcript.insert_before_last(line);
    }

    pub(super) fn check_at(&mut self, driver: &Driver, point: Vec2) {
        let screen = self.screens.get(&driver.id());
        if let Some((node, _)) =
            screen.and_then(|screen| Spot::of_point(driver, &screen.widgets, point, false))
        {
            self.check(driver, node);
        }
    }

    fn check(&mut self, driver: &Driver, node: NodeId) {
        let (window, screen) = (driver.id(), self.screens.get(&driver.id()));
        let lines =
            screen.and_then(|screen| Some(checks::of(&driver.tree, &screen.widgets, screen.widget(node)?)));
        self.unchecked.remove(window, &[node]);
        if !self.is_full() {
            lines.into_iter().flatten().for_each(|code| self.push(window, Line::Code(code)));
        }
    }

    /// Checks what the user's input changed last.
    pub(super) fn finish(&mut self, program: &[Driver]) {
        if let Some(gesture) = self.gesture.take() {
            self.transcript.lines.truncate(gesture.first_line);
        }
        for (window, node) in self.unchecked.last(&self.screens) {
            program.iter().filter(|driver| driver.id() == window).for_each(|driver| self.check(driver, node));
        }
        self.stage.catch_up(self.stage.current, &mut self.transcript);
    }
}
