//! Raw gestures: input that is spread over frames or crammed into one, interrupted, out of order, or from several
//! fingers or a screen reader. The public monkey makes the ordinary ones.

use fastrand::Rng;
use tilepane::InputEvent::{self, *};
use tilepane::PointerButton::{self, Back, Forward, Middle, Primary, Secondary};
use tilepane::prelude::*;
use tilepane::testing::{Turn, role};
use tilepane::{Action, Chord, Key, KeyPress, PointerKind, Request, TouchPhase};

use super::{Event, Gallery, PAGES, USUAL_SIZE};

const SIDEBAR_WIDTH: f32 = 224.0;

pub(super) struct Gestures<'a, 'turn, 'view> {
    turn: &'a mut Turn<'turn, 'view, Gallery>,
    rng: Rng,
    pointer: &'a mut Vec2,
}

fn pick<T: Clone>(rng: &mut Rng, options: &[T]) -> T {
    rng.choice(options).unwrap().clone()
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

impl<'a, 'turn, 'view> Gestures<'a, 'turn, 'view> {
    pub(super) fn new(turn: &'a mut Turn<'turn, 'view, Gallery>, pointer: &'a mut Vec2) -> Self {
        Self { rng: Rng::with_seed(turn.random(u64::MAX)), turn, pointer }
    }

    /// `page` is the one to be worked. With no events, the gesture is the public monkey's.
    pub(super) fn next(&mut self, page: usize, inspects: bool) -> Vec<Event> {
        if let Some(event) = self.way_back(page, inspects) {
            return vec![event];
        }
        match self.rng.u8(..120) {
            0..=13 => self.touch(),
            14..=16 => self.touchpad(),
            17..=24 => self.click(),
            25..=31 => self.drag(),
            32..=34 => self.select(),
            35..=39 => one(PointerMoved(self.aim())),
            40..=43 => self.wheel(),
            44..=46 => self.compose(),
            47..=52 => vec![self.wait()],
            53..=57 => one(self.stray_input()),
            58..=60 => self.assist(),
            61..=65 => self.desktop(),
            _ => Vec::new(),
        }
    }

    /// Undoes before long what would keep the monkey from its page, or make every frame dear.
    fn way_back(&mut self, page: usize, inspects: bool) -> Option<Event> {
        let (answer, app) = (self.answer(), self.turn.app());
        let shows_source = app.find(named("Source").within(role(Role::Dialog)).nth(0)).is_some();
        let window = app.window();
        let is_cramped = window.size.cmplt(USUAL_SIZE * 0.6).any();
        let inspector = app.windows().iter().position(|title| title == INSPECTOR);
        let undoings = [
            (shows_source, 3, press(Key::Escape)),
            (app.state().page != page, 2, Event::OpenPage(page)),
            (!window.is_visible, 3, Event::Advance(2000)),
            (window.size != USUAL_SIZE, if is_cramped { 8 } else { 40 }, Event::Resize(USUAL_SIZE)),
            (window.scale != 1.0, if window.scale < 2.0 { 60 } else { 15 }, Event::Rescale(1.0)),
            (app.file_dialog().is_some(), 2, answer),
            (inspects, if inspector.is_some() { 25 } else { 1 }, press(Mods::SHIFT + Key::F(12))),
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

    /// Mostly a point on a control of the page.
    fn aim(&mut self) -> Vec2 {
        let window = Rect::from_origin_size(Vec2::ZERO, self.turn.app().window().size);
        *self.pointer = match self.turn.point().filter(|_| !self.chance(6)) {
            Some(point) => point,
            None if self.chance(8) => self.within(window.inflated(20.0)),
            None => self.within(Rect::new(vec2(SIDEBAR_WIDTH, 0.0), window.max)),
        };
        *self.pointer
    }

    fn mods(&mut self) -> Mods {
        let any = Mods::from_bits_truncate(self.rng.u8(..));
        pick(&mut self.rng, &[Mods::SHIFT, Mods::COMMAND, any])
    }

    /// Spreads input over frames, sometimes with modifiers held, and sometimes with something else in its midst.
    fn paced(&mut self, mut input: Vec<InputEvent>) -> Vec<Event> {
        if self.chance(6) {
            input.insert(0, Modifiers(self.mods()));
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

    fn click(&mut self) -> Vec<Event> {
        let (button, count) = match self.rng.u8(..17) {
            0..=10 => (Primary, 1),
            11 | 12 => (Primary, 2),
            13 => (Primary, self.rng.u8(3..=5)),
            14 | 15 => (Secondary, 1),
            _ => (pick(&mut self.rng, &[Middle, Middle, Back, Forward]), 1),
        };
        let point = self.aim();
        self.paced([PointerMoved(point)].into_iter().chain(clicks(button, count)).collect())
    }

    fn drag(&mut self) -> Vec<Event> {
        let (button, count) =
            pick(&mut self.rng, &[[(Primary, 1); 3], [(Middle, 1), (Primary, 2), (Secondary, 1)]].concat());
        let mut input = vec![PointerMoved(self.aim()), PointerDown { button, count }];
        for _ in 0..self.rng.u8(1..=4) {
            *self.pointer = if self.chance(2) { self.aim() } else { *self.pointer + self.offset() };
            input.push(PointerMoved(*self.pointer));
        }
        input.push(PointerUp(button));
        self.paced(input)
    }

    /// One to three fingers land, may rest, move and lift. That makes taps, long presses, swipes, flings and pinches.
    fn touch(&mut self) -> Vec<Event> {
        let (first, count) = (self.aim(), pick(&mut self.rng, &[1, 1, 1, 2]));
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
            places[0] = if self.chance(4) { self.aim() } else { places[0] + self.offset() };
            places[1..].iter_mut().for_each(|place| *place += self.offset());
            input.extend(report(TouchPhase::Moved, &places));
        }
        input.extend(report(if self.chance(8) { TouchPhase::Cancelled } else { TouchPhase::Up }, &places));
        events.extend(self.paced(input));
        events.extend(self.chance(2).then(|| self.wait()));
        events
    }

    fn touchpad(&mut self) -> Vec<Event> {
        let (point, step) = (self.aim(), self.offset());
        let last = match self.chance(2) {
            true => Fling(step * 10.0),
            false => Pinch { scale: pick(&mut self.rng, &[0.5, 1.02, 3.0, 1e-30, 1e30]), rotation: step.x },
        };
        [self.paced(vec![PointerMoved(point), Wheel(step), last]), vec![self.wait()]].concat()
    }

    /// Drags, as over text, rests there with the button held, and goes on by key.
    fn select(&mut self) -> Vec<Event> {
        let from = self.aim();
        let down = PointerDown { button: Primary, count: pick(&mut self.rng, &[1, 1, 1, 2, 3]) };
        let to = from + self.offset();
        let mut events = self.paced(vec![PointerMoved(from), down, PointerMoved(to)]);
        events.extend([self.wait(), Event::Input(vec![PointerUp(Primary)])]);
        events.extend(self.keys());
        events
    }

    fn wheel(&mut self) -> Vec<Event> {
        let axes = pick(&mut self.rng, &[Vec2::Y, Vec2::Y, Vec2::X, Vec2::ONE, Vec2::Y * 10_000.0]);
        let distance = self.offset() * axes;
        let turn =
            if self.chance(2) { Wheel(distance) } else { WheelNotch((distance / 60.0).round() * 60.0) };
        let mut input = vec![PointerMoved(self.aim())];
        input.extend(vec![turn; self.rng.usize(1..=4)]);
        self.paced(input)
    }

    fn keys(&mut self) -> Vec<Event> {
        (0..self.rng.u8(1..=3)).map(|_| press(self.turn.key())).collect()
    }

    /// An input method works wherever the focus is, and may not finish.
    fn compose(&mut self) -> Vec<Event> {
        let mut input: Vec<_> = (0..self.rng.u8(1..=3)).map(|_| self.preedit()).collect();
        let ending = [Preedit { text: String::new(), selection: 0..0 }, Commit(self.turn.text())];
        input.extend(ending.into_iter().take(pick(&mut self.rng, &[0, 1, 2, 2])));
        self.paced(input)
    }

    /// Its selection may be backwards, inside a character or past the end.
    fn preedit(&mut self) -> InputEvent {
        let text = self.turn.text();
        let [start, end] = [(); 2].map(|()| self.rng.usize(..text.len() + 3));
        Preedit { selection: if self.chance(2) { start..end } else { text.len()..text.len() }, text }
    }

    fn wait(&mut self) -> Event {
        Event::Advance(pick(&mut self.rng, &[1, 16, 16, 16, 50, 50, 120, 300, 700, 700, 6000]))
    }

    /// One event without those that should come before or after it.
    fn stray_input(&mut self) -> InputEvent {
        let button = pick(&mut self.rng, &[Primary, Secondary, Middle]);
        let files = vec![self.turn.text().into(); self.rng.usize(..3)];
        match self.rng.u8(..16) {
            14 | 15 => {
                let phases = [TouchPhase::Down, TouchPhase::Moved, TouchPhase::Up, TouchPhase::Cancelled];
                let (phase, point) = (pick(&mut self.rng, &phases), *self.pointer + self.offset());
                Touch(tilepane::Touch::new(self.rng.u64(..3), phase, point, ms(self.rng.u32(..2000))))
            }
            0 => PointerDown { button, count: pick(&mut self.rng, &[1, 2, u8::MAX]) },
            1 => PointerUp(button),
            2 => PointerMoved(self.offset() * 10.0),
            3 => PointerLeft,
            4 => Wheel(self.offset()),
            5 => self.preedit(),
            6 => Commit(self.turn.text()),
            7 => FinishComposition,
            8 => Modifiers(self.mods()),
            9 => WindowFocus(false),
            10 | 11 => WindowFocus(true),
            12 => FilesHovered(files),
            _ => FilesDropped(files),
        }
    }

    fn assist(&mut self) -> Vec<Event> {
        let requests = [
            Request::Increment,
            Request::Decrement,
            Request::SetNumber(pick(&mut self.rng, &[0.5, -3.0, 1e300, f64::NAN, f64::NEG_INFINITY])),
            Request::SetText(self.turn.text()),
            Request::Select { anchor: self.rng.usize(..40), caret: self.rng.usize(..400) },
        ];
        let request = Action::Request(pick(&mut self.rng, &requests));
        let scroll = Action::ScrollBy(self.offset());
        let others = [Action::Click, Action::RightClick, Action::Focus, Action::ScrollIntoView, scroll];
        let action = if self.chance(2) { request } else { pick(&mut self.rng, &others) };
        vec![Event::Listen(true), Event::Assist(self.aim(), action), Event::Listen(!self.chance(4))]
    }

    /// Down to nothing, and not always a whole number.
    fn side(&mut self, usual: f32) -> f32 {
        let share = self.rng.f32();
        pick(&mut self.rng, &[0.0, share * 4.0, share * usual, usual * (0.6 + share), usual, usual])
    }

    fn desktop(&mut self) -> Vec<Event> {
        match self.rng.u8(..24) {
            0..=7 => vec![Event::Resize(vec2(self.side(USUAL_SIZE.x), self.side(USUAL_SIZE.y)))],
            8..=11 => vec![Event::Rescale(pick(&mut self.rng, &[1.0, 1.25, 1.25, 1.5, 2.0]))],
            12..=15 => {
                let accent = self.rng.bool().then(|| Color::hex(self.rng.u32(..1 << 24)));
                vec![Event::SystemSettings(self.rng.bool(), self.rng.u8(..4) == 0, accent)]
            }
            16..=19 => vec![Event::SwitchWindow(self.rng.usize(..2))],
            20 if self.chance(4) => vec![Event::OpenPage(self.rng.usize(..PAGES.len()))],
            _ => [one(WindowFocus(false)), vec![self.wait()], one(WindowFocus(true))].concat(),
        }
    }
}
