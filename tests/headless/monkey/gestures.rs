//! Makes up what a restless user does next, as a few events that belong together.

use fastrand::Rng;
use tilepane::InputEvent::{self, *};
use tilepane::PointerButton::{self, Back, Forward, Middle, Primary, Secondary};
use tilepane::prelude::*;
use tilepane::{Action, Chord, Key, KeyPress, PointerKind, Request, TouchPhase};

use super::samples::{self, pick};
use super::targets::{Target, shows_source, targets};
use super::{App, Event, PAGES, USUAL_SIZE};

const SIDEBAR_WIDTH: f32 = 224.0;

pub(super) struct Gestures {
    rng: Rng,
    pointer: Vec2,
    inspects: bool,
}

const INSPECTOR: &str = "Inspector";

fn one(event: InputEvent) -> Vec<Event> {
    vec![Event::Input(vec![event])]
}

fn press(chord: impl Into<Chord>) -> Event {
    let chord = chord.into();
    Event::Input(vec![Modifiers(chord.mods), InputEvent::Key(KeyPress::new(chord)), Modifiers(Mods::NONE)])
}

fn clicks(button: PointerButton, clicks: u8) -> impl Iterator<Item = InputEvent> {
    (1..=clicks).flat_map(move |count| [PointerDown { button, count }, PointerUp(button)])
}

impl Gestures {
    pub(super) fn new(rng: Rng, inspects: bool) -> Self {
        Self { rng, pointer: USUAL_SIZE / 2.0, inspects }
    }

    /// `page` is the one to be worked.
    pub(super) fn next(&mut self, app: &mut App, page: usize) -> Vec<Event> {
        if let Some(event) = self.way_back(app, page) {
            return vec![event];
        }
        match self.rng.u8(..120) {
            100..=116 => self.touch(app),
            117..=119 => self.touchpad(app),
            0..=19 => self.click(app),
            20..=27 => [self.click(app), self.keys(), self.keys()].concat(),
            28..=35 => self.drag(app),
            36..=38 => self.select(app),
            39..=45 => one(PointerMoved(self.aim(app, |_| true))),
            46..=51 => self.wheel(app),
            52..=54 => self.scroll_to_another_widget(app),
            55..=62 => self.keys(),
            63..=70 => self.edit(app),
            71..=72 => self.write(),
            73..=84 => vec![self.wait()],
            85..=89 => one(self.stray_input()),
            90..=92 => self.assist(app),
            _ => self.desktop(),
        }
    }

    /// Undoes before long what would keep the monkey from its page, or make every frame dear.
    fn way_back(&mut self, app: &mut App, page: usize) -> Option<Event> {
        let window = app.window();
        let is_cramped = window.size.cmplt(USUAL_SIZE * 0.6).any();
        let inspector = app.windows().iter().position(|title| title == INSPECTOR);
        let undoings = [
            (self.chance(3) && shows_source(app), 1, press(Key::Escape)),
            (app.state().page != page, 2, Event::OpenPage(page)),
            (!window.is_visible, 3, Event::Advance(2000)),
            (window.size != USUAL_SIZE, if is_cramped { 8 } else { 40 }, Event::Resize(USUAL_SIZE)),
            (window.scale != 1.0, if window.scale < 2.0 { 60 } else { 15 }, Event::Rescale(1.0)),
            (app.file_dialog().is_some(), 4, self.answer()),
            (self.inspects, if inspector.is_some() { 25 } else { 1 }, press(Mods::SHIFT + Key::F(12))),
            (
                inspector.is_some(),
                10,
                Event::SwitchWindow(inspector.filter(|_| window.title != INSPECTOR).unwrap_or(0)),
            ),
        ];
        let mut due = undoings.into_iter().filter(|(applies, odds, _)| *applies && self.rng.u8(..odds) == 0);
        due.next().map(|(.., event)| event)
    }

    fn answer(&mut self) -> Event {
        Event::AnswerDialog(pick(&mut self.rng, &[None, Some("a.png"), Some("missing/שלום")]))
    }

    fn chance(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    fn within(&mut self, rect: Rect) -> Vec2 {
        rect.min + rect.size() * vec2(self.rng.f32(), self.rng.f32())
    }

    fn offset(&mut self) -> Vec2 {
        let reach = Vec2::splat(pick(&mut self.rng, &[3.0, 30.0, 30.0, 200.0, 200.0, 3000.0]));
        self.within(Rect::new(-reach, reach))
    }

    /// Mostly a point on a control of the page, and often on one in a popup or near the pointer.
    fn aim(&mut self, app: &App, suits: impl Fn(&Target) -> bool) -> Vec2 {
        let window = Rect::from_origin_size(Vec2::ZERO, app.window().size);
        let mut all = if self.chance(6) { Vec::new() } else { targets(app) };
        if all.iter().any(|target| target.is_in_popup) && !self.chance(4) {
            all.retain(|target| target.is_in_popup);
        }
        let (takes_sidebar, takes_dull) = (self.chance(40), self.chance(4));
        all.retain(|it| suits(it) && (takes_sidebar || !it.is_in_sidebar));
        if !takes_dull && all.iter().any(|it| !it.is_dull) {
            all.retain(|it| !it.is_dull);
        }
        let mut shown: Vec<Rect> = all
            .iter()
            .map(|target| target.rect.intersection(window))
            .filter(|rect| !rect.is_empty())
            .collect();
        if self.chance(2) {
            let distance = |rect: &Rect| rect.center().distance(self.pointer);
            shown.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            shown.truncate(6);
        }
        self.pointer = match self.rng.choice(shown) {
            // Scrollbars, handles and dividers are at the edges.
            Some(rect) if self.chance(5) => {
                let (inside, edge) = (self.within(rect), rect.max - self.rng.f32() * 10.0 + 2.0);
                pick(&mut self.rng, &[inside.with_x(edge.x), inside.with_y(edge.y), rect.min])
            }
            Some(rect) => self.within(rect),
            None if takes_sidebar => self.within(window.inflated(20.0)),
            None => self.within(Rect::new(vec2(SIDEBAR_WIDTH, 0.0), window.max)),
        };
        self.pointer
    }

    /// Spreads input over frames, sometimes with modifiers held, and sometimes with something else in its midst.
    fn paced(&mut self, mut input: Vec<InputEvent>) -> Vec<Event> {
        if self.chance(6) {
            input.insert(0, Modifiers(samples::mods(&mut self.rng)));
            input.push(Modifiers(Mods::NONE));
        }
        let per_frame = pick(&mut self.rng, &[1, 1, 2, 100]);
        let mut events: Vec<_> = input.chunks(per_frame).map(|chunk| Event::Input(chunk.to_vec())).collect();
        if self.chance(4) {
            let interruption = match self.rng.u8(..8) {
                0..=3 => vec![self.wait()],
                4 => self.keys(),
                5 | 6 => one(self.stray_input()),
                _ => self.desktop(),
            };
            let place = self.rng.usize(..=events.len());
            events.splice(place..place, interruption);
        }
        events
    }

    fn click(&mut self, app: &App) -> Vec<Event> {
        let (button, count) = match self.rng.u8(..17) {
            0..=10 => (Primary, 1),
            11 | 12 => (Primary, 2),
            13 => (Primary, self.rng.u8(3..=5)),
            14 | 15 => (Secondary, 1),
            _ => (pick(&mut self.rng, &[Middle, Middle, Back, Forward]), 1),
        };
        let point = self.aim(app, |_| true);
        self.paced([PointerMoved(point)].into_iter().chain(clicks(button, count)).collect())
    }

    fn drag(&mut self, app: &App) -> Vec<Event> {
        let (button, count) =
            pick(&mut self.rng, &[[(Primary, 1); 3], [(Middle, 1), (Primary, 2), (Secondary, 1)]].concat());
        let mut input = vec![PointerMoved(self.aim(app, |_| true)), PointerDown { button, count }];
        for _ in 0..self.rng.u8(1..=4) {
            self.pointer =
                if self.chance(2) { self.aim(app, |_| true) } else { self.pointer + self.offset() };
            input.push(PointerMoved(self.pointer));
        }
        input.push(PointerUp(button));
        self.paced(input)
    }

    /// One to three fingers land, may rest, move and lift. That makes taps, long presses, swipes, flings and pinches.
    fn touch(&mut self, app: &App) -> Vec<Event> {
        let (first, count) = (self.aim(app, |_| true), pick(&mut self.rng, &[1, 1, 1, 2]));
        let kind = if self.chance(6) { PointerKind::Pen } else { PointerKind::Finger };
        let pressure = self.chance(2).then(|| self.rng.f32());
        let mut places = vec![first];
        places.extend((1..pick(&mut self.rng, &[1, 1, 1, 2, 2, 3])).map(|_| first + self.offset()));
        let (pause, mut time) = (pick(&mut self.rng, &[8, 8, 16, 200]), 0);
        let mut report = |phase, places: &[Vec2]| -> Vec<InputEvent> {
            time += pause;
            let touches =
                (0..).zip(places).map(|(id, &place)| tilepane::Touch::new(id, phase, place, ms(time)));
            touches.map(|touch| Touch(tilepane::Touch { kind, pressure, count, ..touch })).collect()
        };
        let mut events = self.paced(report(TouchPhase::Down, &places));
        events.extend(self.chance(4).then_some(Event::Advance(600)));
        let mut input = Vec::new();
        for _ in 0..pick(&mut self.rng, &[0, 0, 1, 2, 4]) {
            places[0] = if self.chance(4) { self.aim(app, |_| true) } else { places[0] + self.offset() };
            places[1..].iter_mut().for_each(|place| *place += self.offset());
            input.extend(report(TouchPhase::Moved, &places));
        }
        input.extend(report(if self.chance(8) { TouchPhase::Cancelled } else { TouchPhase::Up }, &places));
        events.extend(self.paced(input));
        events.extend(self.chance(2).then(|| self.wait()));
        events
    }

    fn touchpad(&mut self, app: &App) -> Vec<Event> {
        let (point, step) = (self.aim(app, |_| true), self.offset());
        let last = match self.chance(2) {
            true => Fling(step * 10.0),
            false => Pinch { scale: pick(&mut self.rng, &[0.5, 1.02, 3.0, 1e-30, 1e30]), rotation: step.x },
        };
        [self.paced(vec![PointerMoved(point), Wheel(step), last]), vec![self.wait()]].concat()
    }

    /// Drags from a text, rests there with the button held, and goes on by key.
    fn select(&mut self, app: &App) -> Vec<Event> {
        let from = self.aim(app, |target| target.is_text);
        let down = PointerDown { button: Primary, count: pick(&mut self.rng, &[1, 1, 1, 2, 3]) };
        let to = from + self.offset();
        let mut events = self.paced(vec![PointerMoved(from), down, PointerMoved(to)]);
        events.extend([self.wait(), Event::Input(vec![PointerUp(Primary)])]);
        events.extend((0..self.rng.u8(..4)).map(|_| press(samples::editing_chord(&mut self.rng))));
        events
    }

    fn wheel(&mut self, app: &App) -> Vec<Event> {
        let axes = pick(&mut self.rng, &[Vec2::Y, Vec2::Y, Vec2::X, Vec2::ONE, Vec2::Y * 10_000.0]);
        let distance = self.offset() * axes;
        let turn =
            if self.chance(2) { Wheel(distance) } else { WheelNotch((distance / 60.0).round() * 60.0) };
        let mut input = vec![PointerMoved(self.aim(app, |_| true))];
        input.extend(vec![turn; self.rng.usize(1..=4)]);
        self.paced(input)
    }

    /// Turns the wheel in the page's margin, so that all of a long page gets its turn.
    fn scroll_to_another_widget(&mut self, app: &App) -> Vec<Event> {
        let in_page: Vec<_> = targets(app).into_iter().filter(|target| !target.is_in_sidebar).collect();
        let middle = app.window().size.y / 2.0;
        let distance = self.rng.choice(in_page).map_or(0.0, |target| target.rect.center().y - middle);
        vec![Event::Input(vec![PointerMoved(vec2(SIDEBAR_WIDTH + 8.0, middle)), Wheel(Vec2::Y * distance)])]
    }

    fn keys(&mut self) -> Vec<Event> {
        let repeats = pick(&mut self.rng, &[1, 1, 1, 1, 2, 6]);
        let chords: Vec<_> = (0..self.rng.u8(1..=3)).map(|_| samples::chord(&mut self.rng)).collect();
        chords.into_iter().flat_map(|chord| vec![press(chord); repeats]).collect()
    }

    /// Clicks into an input, and works in it for a while.
    fn edit(&mut self, app: &App) -> Vec<Event> {
        if !targets(app).iter().any(|target| target.takes_text) {
            return self.click(app);
        }
        let point = self.aim(app, |target| target.takes_text);
        let mut events =
            vec![Event::Input([PointerMoved(point)].into_iter().chain(clicks(Primary, 1)).collect())];
        events.extend(self.chance(3).then(|| press(Mods::COMMAND + Key::Char('a'))));
        for _ in 0..self.rng.u8(1..=10) {
            let step = if self.chance(3) {
                self.write()
            } else {
                vec![press(samples::editing_chord(&mut self.rng))]
            };
            events.extend(step);
        }
        events.extend(self.chance(2).then(|| press(Key::Enter)));
        events
    }

    fn write(&mut self) -> Vec<Event> {
        match self.rng.u8(..3) {
            0 => {
                let text = samples::text(&mut self.rng);
                self.paced(
                    text.chars().take(10).map(|c| InputEvent::Key(KeyPress::new(Key::Char(c)))).collect(),
                )
            }
            1 => {
                vec![Event::Copy(samples::pasted_text(&mut self.rng)), press(Mods::COMMAND + Key::Char('v'))]
            }
            _ => {
                let mut input: Vec<_> = (0..self.rng.u8(1..=3)).map(|_| self.preedit()).collect();
                let ending =
                    [Preedit { text: String::new(), selection: 0..0 }, Commit(samples::text(&mut self.rng))];
                input.extend(ending.into_iter().take(pick(&mut self.rng, &[0, 1, 2, 2])));
                self.paced(input)
            }
        }
    }

    /// Its selection may be backwards, inside a character or past the end.
    fn preedit(&mut self) -> InputEvent {
        let text = samples::text(&mut self.rng);
        let [start, end] = [(); 2].map(|()| self.rng.usize(..text.len() + 3));
        Preedit { selection: if self.chance(2) { start..end } else { text.len()..text.len() }, text }
    }

    fn wait(&mut self) -> Event {
        Event::Advance(pick(&mut self.rng, &[1, 16, 16, 16, 50, 50, 120, 300, 700, 700, 6000]))
    }

    /// One event without those that should come before or after it.
    fn stray_input(&mut self) -> InputEvent {
        let button = pick(&mut self.rng, &[Primary, Secondary, Middle]);
        let files = vec![samples::text(&mut self.rng).into(); self.rng.usize(..3)];
        match self.rng.u8(..16) {
            14 | 15 => {
                let phases = [TouchPhase::Down, TouchPhase::Moved, TouchPhase::Up, TouchPhase::Cancelled];
                let (phase, point) = (pick(&mut self.rng, &phases), self.pointer + self.offset());
                Touch(tilepane::Touch::new(self.rng.u64(..3), phase, point, ms(self.rng.u32(..2000))))
            }
            0 => PointerDown { button, count: pick(&mut self.rng, &[1, 2, u8::MAX]) },
            1 => PointerUp(button),
            2 => PointerMoved(self.offset() * 10.0),
            3 => PointerLeft,
            4 => Wheel(self.offset()),
            5 => self.preedit(),
            6 => Commit(samples::pasted_text(&mut self.rng)),
            7 => FinishComposition,
            8 => Modifiers(samples::mods(&mut self.rng)),
            9 => WindowFocus(false),
            10 | 11 => WindowFocus(true),
            12 => FilesHovered(files),
            _ => FilesDropped(files),
        }
    }

    fn assist(&mut self, app: &App) -> Vec<Event> {
        let requests = [
            Request::Increment,
            Request::Decrement,
            Request::SetNumber(pick(&mut self.rng, &[0.5, -3.0, 1e300, f64::NAN, f64::NEG_INFINITY])),
            Request::SetText(samples::pasted_text(&mut self.rng)),
            Request::Select { anchor: self.rng.usize(..40), caret: self.rng.usize(..400) },
        ];
        let request = Action::Request(pick(&mut self.rng, &requests));
        let scroll = Action::ScrollBy(self.offset());
        let others = [Action::Click, Action::RightClick, Action::Focus, Action::ScrollIntoView, scroll];
        let action = if self.chance(2) { request } else { pick(&mut self.rng, &others) };
        vec![
            Event::Listen(true),
            Event::Assist(self.aim(app, |_| true), action),
            Event::Listen(!self.chance(4)),
        ]
    }

    fn desktop(&mut self) -> Vec<Event> {
        match self.rng.u8(..24) {
            0..=7 => vec![Event::Resize(samples::window_size(&mut self.rng))],
            8..=11 => vec![Event::Rescale(pick(&mut self.rng, &[1.0, 1.25, 1.25, 1.5, 2.0]))],
            12..=14 => {
                let accent = self.rng.bool().then(|| Color::hex(self.rng.u32(..1 << 24)));
                vec![Event::SystemSettings(self.rng.bool(), self.rng.u8(..4) == 0, accent)]
            }
            15..=18 => vec![Event::SwitchWindow(self.rng.usize(..2))],
            19 => vec![Event::CloseWindow],
            20 if self.chance(4) => vec![Event::OpenPage(self.rng.usize(..PAGES.len()))],
            _ => [one(WindowFocus(false)), vec![self.wait()], one(WindowFocus(true))].concat(),
        }
    }
}
