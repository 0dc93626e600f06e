//! Makes up what a restless user does next, as a few moves that belong together.

use std::path::PathBuf;

use fastrand::Rng;
use tilepane_core::glam::{Vec2, vec2};
use tilepane_core::input::{Chord, Key, Mods, PointerButton};
use tilepane_core::ms;
use tilepane_core::style::{Interest, Role};
use tilepane_core::tree::WindowId;

use super::curiosity::{Curiosity, Target, weighted};
use super::moves::{Likeness, Move};
use super::samples::{self, pick};
use super::screen::Screen;
use crate::identify::query::Query;
use crate::script::{Spot, Step};

/// Longer text is entered at once, since each key runs the view.
const LONGEST_TYPED: usize = 40;
const LONGEST_FORM: usize = 8;
const REMEMBERED_TEXTS: usize = 6;
/// Waits are kept so short that the view runs about this often in one, at most.
const MOST_RUNS_IN_A_WAIT: usize = 300;
/// The share of the moves that may go to repeating errands.
const REPEATED_SHARE: f32 = 0.2;

type Gesture<'a, G> = &'a dyn Fn(&mut G) -> Option<()>;

/// What the monkey keeps from one gesture to the next.
pub(super) struct Mind {
    pub(super) rng: Rng,
    pub(super) curiosity: Curiosity,
    /// In milliseconds.
    longest_wait: u32,
    /// To enter again, as a duplicate or a confirmation.
    entered: Vec<String>,
    /// The main window's size and scale at the start.
    usual: (Vec2, f32),
    newest_window: WindowId,
    spare_repeats: f32,
}

impl Mind {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            curiosity: Curiosity::new(),
            longest_wait: u32::MAX,
            entered: Vec::new(),
            usual: (Vec2::ZERO, 1.0),
            newest_window: WindowId::MAIN,
            spare_repeats: 0.0,
        }
    }

    pub(super) fn restart(&mut self, screen: &Screen, is_biased: bool) {
        self.curiosity.restart(is_biased.then(|| self.rng.u64(..)));
        (self.usual, self.newest_window) = (screen.drivers.main().tree.system_viewport(), WindowId::MAIN);
    }

    /// Keeps waits short in a program whose timers tick fast.
    pub(super) fn waited(&mut self, milliseconds: u32, view_runs: usize) {
        if view_runs > MOST_RUNS_IN_A_WAIT {
            self.longest_wait = (milliseconds as usize * MOST_RUNS_IN_A_WAIT / view_runs) as u32;
        }
    }
}

pub(super) struct Gestures<'a, S> {
    mind: &'a mut Mind,
    screen: &'a Screen<'a>,
    targets: &'a [Target<'a>],
    moves: Vec<Move<S>>,
}

fn one_if(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

fn takes_text(target: &Target) -> f32 {
    one_if(target.widget.role.edits_text())
}

/// In a folder that is not there, so that a program can neither read it nor harm anything by writing it.
fn missing_file() -> PathBuf {
    std::env::temp_dir().join("tilepane-monkey-missing").join("notes.txt")
}

impl<'a, S> Gestures<'a, S> {
    /// `actions` is how many the program has. `habit` is what the monkey did last, to do it again and again.
    pub(super) fn next(
        mind: &'a mut Mind,
        screen: &'a Screen<'a>,
        targets: &'a [Target<'a>],
        actions: usize,
        habit: &[Move<S>],
    ) -> Vec<Move<S>> {
        let mut this = Self { mind, screen, targets, moves: Vec::new() };
        if let Some(step) = this.way_back() {
            return vec![step.into()];
        }
        let has = |suits: fn(&Target) -> f32| one_if(targets.iter().any(|target| suits(target) > 0.0));
        let (has_inputs, has_popup) = (has(takes_text), has(|target| one_if(target.is_in_popup)));
        let drags = one_if(targets.iter().any(|target| this.is_draggable(target)));
        // Faults hide where data changes under a dialog or a menu.
        let is_ripe = has_popup > 0.0 || this.mind.curiosity.is_somewhere_new() || this.is_in_dialog();
        let gestures: [(f32, Gesture<Self>); 15] = [
            (60.0 + 200.0 * has_popup, &Self::click),
            (14.0, &Self::other_click),
            (12.0 * has_inputs, &Self::enter_and_submit),
            (has_inputs * if this.is_held_back() { 25.0 } else { 4.0 }, &Self::fill_in_form),
            (1.0 * has_inputs, &Self::edit),
            (3.0, &Self::keys),
            (4.0 * this.commands().iter().map(|(appeal, _)| appeal).sum::<f32>().sqrt(), &Self::command),
            (1.0 + 5.0 * drags, &Self::drag),
            (1.0, &Self::interrupted_press),
            (1.0, &Self::touch),
            (2.0, &Self::scroll),
            (7.0, &Self::wait),
            (3.0, &Self::desktop),
            (4.0 * one_if(screen.drivers.all().len() > 1), &Self::switch_window),
            (one_if(actions > 0) * if is_ripe { 25.0 } else { 5.0 }, &|this| this.act(actions)),
        ];
        let curiosity = &this.mind.curiosity;
        let biased = gestures.into_iter().enumerate().map(|(index, (weight, gesture))| {
            (if index > 0 && curiosity.neglects(index) { weight / 20.0 } else { weight }, gesture)
        });
        let gesture = weighted(&mut this.mind.rng, biased);
        if has_popup > 0.0 || this.repeat(habit).is_none() {
            gesture.and_then(|gesture| gesture(&mut this));
        }
        this.mind.spare_repeats += this.moves.len() as f32 * REPEATED_SHARE;
        this.moves
    }

    fn is_in_dialog(&self) -> bool {
        self.targets.iter().any(|target| target.widget.role == Role::Dialog)
    }

    /// Whether a dialog has a disabled button, which a valid form may enable.
    fn is_held_back(&self) -> bool {
        let is_disabled = |target: &Target| self.screen.tree.nodes[target.widget.node].behavior.disabled;
        self.is_in_dialog() && self.targets.iter().any(|it| it.widget.role == Role::Button && is_disabled(it))
    }

    fn chance(&mut self, odds: u8) -> bool {
        self.mind.rng.u8(..odds) == 0
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        pick(&mut self.mind.rng, options)
    }

    fn choose(&mut self, suits: impl Fn(&Target) -> f32) -> Option<Target<'a>> {
        self.mind.curiosity.choose(&mut self.mind.rng, self.targets, suits)
    }

    fn then(&mut self, step: Step) -> Option<()> {
        self.moves.push(step.into());
        Some(())
    }

    fn press(&mut self, chord: impl Into<Chord>) -> Option<()> {
        self.then(Step::Press(chord.into()))
    }

    fn likeness(&self, target: &Target) -> Likeness {
        Likeness::of(self.screen.tree, &self.screen.all, target.widget)
    }

    /// A step on a widget: anywhere in it if the place can matter, and else in its middle.
    fn on(&mut self, target: Target, step: impl FnOnce(Spot) -> Step) -> Option<()> {
        let role = target.widget.role;
        let is_area = matches!(role, Role::Slider | Role::Canvas | Role::Image) || !role.is_atomic();
        // Scrollbars, handles and dividers are at the edges.
        let share =
            |rng: &mut Rng| f32::from(if rng.u8(..4) == 0 { pick(rng, &[1, 99]) } else { rng.u8(1..=99) });
        let at = (is_area && !self.chance(3))
            .then(|| vec2(share(&mut self.mind.rng), share(&mut self.mind.rng)) / 100.0);
        self.moves.push(Move::Step(step(Spot { query: Query::default(), at }), vec![self.likeness(&target)]));
        Some(())
    }

    fn click_on(&mut self, target: Target) -> Option<()> {
        self.on(target, |spot| Step::Click(spot, PointerButton::Primary))
    }

    fn offset(&mut self) -> Vec2 {
        let reach = self.pick(&[10, 60, 60, 300, 3000]);
        let [x, y] = [(); 2].map(|()| self.mind.rng.i16(-reach..=reach).into());
        vec2(x, y)
    }

    /// Goes where the work is, and before long undoes what would keep the monkey from it.
    fn way_back(&mut self) -> Option<Step> {
        let (windows, window) = (self.screen.drivers.all(), &self.screen.tree.window);
        let newest = windows.iter().map(|driver| driver.id()).max()?;
        let is_new = newest > self.mind.newest_window;
        self.mind.newest_window = self.mind.newest_window.max(newest);
        let ((size, scale), (usual_size, usual_scale)) =
            (self.screen.tree.system_viewport(), self.mind.usual);
        let (is_main, files) = (window.id == WindowId::MAIN, self.pick(&[None, Some(missing_file())]));
        let undoings = [
            (is_new, 1, Step::SwitchToNth(self.screen.drivers.index_of(newest)?)),
            (
                window.is_blocked || window.settings.hidden,
                2,
                Step::SwitchToNth(self.mind.rng.usize(..windows.len())),
            ),
            (self.screen.awaits_files, 3, Step::ChooseFiles(files.into_iter().collect())),
            (size != usual_size && is_main, 5, Step::Resize(usual_size)),
            (size.min_element() < 60.0 && !is_main, 3, Step::Resize(usual_size)),
            (scale != usual_scale, 5, Step::Rescale(usual_scale)),
        ];
        undoings.into_iter().find(|(applies, odds, _)| *applies && self.chance(*odds)).map(|(.., step)| step)
    }

    fn click(&mut self) -> Option<()> {
        let target = self.choose(|target| 1.0 - 0.8 * takes_text(target))?;
        // It was hard to get here, so something else comes first.
        if target.is_way_out && !target.is_in_popup && !self.chance(3) {
            return None;
        }
        self.click_on(target)
    }

    fn other_click(&mut self) -> Option<()> {
        let target = self.choose(|target| if target.is_control { 1.0 } else { 3.0 })?;
        match self.mind.rng.u8(..16) {
            0..=6 => self.on(target, |spot| Step::Click(spot, PointerButton::Secondary)),
            7..=10 => self.on(target, Step::DoubleClick),
            11 | 12 => {
                let mods = self.pick(&[Mods::SHIFT, Mods::COMMAND]);
                self.on(target, |spot| Step::Hold(mods, Box::new(Step::Click(spot, PointerButton::Primary))))
            }
            13 => self.on(target, |spot| Step::Click(spot, PointerButton::Middle)),
            _ => self.on(target, Step::Hover).and(self.then(Step::Advance(ms(1000)))),
        }
    }

    fn write(&mut self, text: String) -> Option<()> {
        match text.chars().count() {
            0 => self.press(Key::Backspace),
            // As keys, a tab or a line break would leave the input.
            _ if text.contains(char::is_control) || self.chance(12) => {
                self.then(Step::SetClipboard(text)).and(self.press(Mods::COMMAND + Key::Char('v')))
            }
            1..=LONGEST_TYPED => self.then(Step::Type(text)),
            _ => self.then(Step::Commit(text)),
        }
    }

    /// A word that the program shows, and may therefore know.
    fn shown_word(&mut self) -> Option<String> {
        let name = &self.mind.rng.choice(&self.screen.all)?.name;
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let word = if name.len() < 30 && self.chance(2) { name } else { self.mind.rng.choice(words)? };
        Some(word.to_owned())
    }

    /// Replaces the text of an input.
    fn enter(&mut self, input: Target, means_well: bool) -> Option<()> {
        let (is_number, kind) = (input.widget.role == Role::SpinButton, self.mind.rng.u8(..10));
        let tries = if means_well { usize::MAX } else { self.mind.curiosity.try_with_last("text") };
        let known = match kind {
            _ if tries < 2 * samples::TELLING.len() || (!means_well && kind >= 7) => {
                let any = self.mind.rng.usize(..samples::TELLING.len());
                Some(samples::TELLING.get(tries / 2).unwrap_or(&samples::TELLING[any]).to_string())
            }
            0 => self.mind.rng.choice(&self.mind.entered).cloned(),
            1 if !means_well => self.shown_word(),
            _ => None,
        };
        let rng = &mut self.mind.rng;
        let text = known.unwrap_or_else(|| match means_well {
            true if is_number => rng.u8(1..20).to_string(),
            true => samples::plausible(rng, &input.widget.name),
            false if kind == 2 || (is_number && kind < 7) => samples::number(rng),
            false => samples::surprising(rng),
        });
        self.mind.entered.insert(0, text.clone());
        self.mind.entered.truncate(REMEMBERED_TEXTS);
        self.click_on(input);
        if !input.widget.value.is_empty() {
            self.press(Mods::COMMAND + Key::Char('a'));
        }
        self.write(text)
    }

    fn place_of(&self, target: &Target) -> usize {
        self.targets.iter().take_while(|other| other.widget.node != target.widget.node).count()
    }

    /// Presses Enter, or one of the next buttons, or both. The buttons may be disabled until the text is in.
    fn submit(&mut self, input: Target) -> Option<()> {
        let after = self.targets[self.place_of(&input)..].iter();
        let buttons: Vec<_> = after.filter(|target| target.widget.role == Role::Button).take(3).collect();
        match (self.mind.rng.u8(..8), self.mind.rng.choice(buttons)) {
            (0, _) => self.press(Key::Tab),
            (1..=2, Some(button)) => self.click_on(*button),
            (3..=6, Some(button)) => self.press(Key::Enter).and(self.click_on(*button)),
            _ => self.press(Key::Enter),
        }
    }

    fn enter_and_submit(&mut self) -> Option<()> {
        let (input, means_well) = (self.choose(takes_text)?, self.chance(4));
        self.enter(input, means_well);
        self.submit(input)
    }

    /// Fills in the inputs around one as the program would like, but perhaps for that one, and ticks the boxes.
    fn fill_in_form(&mut self) -> Option<()> {
        let (chosen, means_well) = (self.choose(takes_text)?, !self.chance(3));
        let is_field = |target: &Target| match target.widget.role {
            Role::Checkbox => target.widget.value == "false",
            role => role.edits_text(),
        };
        let mut fields: Vec<_> = self.targets.iter().enumerate().filter(|(_, it)| is_field(it)).collect();
        let middle = self.place_of(&chosen);
        fields.sort_by_key(|(place, _)| place.abs_diff(middle));
        fields.truncate(LONGEST_FORM);
        fields.sort_by_key(|(place, _)| *place);
        for &(place, &field) in &fields {
            match field.widget.role {
                Role::Checkbox if self.chance(4) => None,
                Role::Checkbox => self.click_on(field),
                _ => self.enter(field, means_well || place != middle),
            };
        }
        self.submit(*fields.last()?.1)
    }

    /// Works in an input for a while, and may leave an input method in the midst of a word.
    fn edit(&mut self) -> Option<()> {
        let input = self.choose(takes_text)?;
        self.click_on(input);
        for _ in 0..self.mind.rng.u8(1..=8) {
            let (text, chord) =
                (samples::pasted_text(&mut self.mind.rng), samples::editing_chord(&mut self.mind.rng));
            match self.mind.rng.u8(..10) {
                0 => self.then(Step::Compose(text)),
                1..=3 => self.write(text),
                _ => self.press(chord),
            };
        }
        Some(())
    }

    fn keys(&mut self) -> Option<()> {
        for _ in 0..self.mind.rng.u8(1..=3) {
            let chord = samples::chord(&mut self.mind.rng);
            (0..self.pick(&[1, 1, 1, 1, 2, 5])).for_each(|_| _ = self.press(chord));
        }
        Some(())
    }

    /// The shortcuts that the view listens for and the items of the system's menus, each with its appeal.
    fn commands(&self) -> Vec<(f32, Step)> {
        let keys = self.screen.tree.shortcuts().map(|(_, chord)| Step::Press(chord));
        let steps = self.screen.native_commands().into_iter().chain(keys);
        steps.map(|step| (self.mind.curiosity.appeal_of(&step), step)).collect()
    }

    fn command(&mut self) -> Option<()> {
        let commands = self.commands();
        let step = weighted(&mut self.mind.rng, commands)?;
        self.mind.curiosity.try_command(&step);
        self.then(step)
    }

    fn is_draggable(&self, target: &Target) -> bool {
        let tree = self.screen.tree;
        let drags = |id| tree.nodes[id].behavior.interest.intersects(Interest::DRAG | Interest::CARRY);
        !target.widget.role.edits_text() && tree.ancestry(target.widget.node).any(drags)
    }

    fn choose_draggable(&mut self) -> Option<Target<'a>> {
        let draggable = self.targets.iter().filter(|target| self.is_draggable(target));
        let nodes: rustc_hash::FxHashSet<_> = draggable.map(|target| target.widget.node).collect();
        self.choose(|target| match (nodes.contains(&target.widget.node), target.is_control) {
            (true, false) => 300.0,
            (true, true) => 30.0,
            _ => 1.0,
        })
    }

    fn drag(&mut self) -> Option<()> {
        let (from, by) = (self.choose_draggable()?, self.offset());
        if self.chance(2) {
            return self.on(from, |spot| Step::Drag(spot, PointerButton::Primary, by));
        }
        let (to, middle) =
            (self.mind.rng.choice(self.targets)?, || Spot { query: Query::default(), at: None });
        self.moves.push(Move::Step(
            Step::DragTo(middle(), middle()),
            vec![self.likeness(&from), self.likeness(to)],
        ));
        Some(())
    }

    /// Something else happens while the button is down.
    fn interrupted_press(&mut self) -> Option<()> {
        let (from, to) = (self.choose_draggable()?, *self.mind.rng.choice(self.targets)?);
        self.on(from, Step::Hover).and(self.then(Step::PointerDown)).and(self.on(to, Step::Hover));
        self.pick(&[Self::keys, Self::wait])(self);
        self.then(Step::PointerUp)
    }

    fn touch(&mut self) -> Option<()> {
        let (target, by) = (self.choose(|_| 1.0)?, self.offset());
        match self.mind.rng.u8(..3) {
            0 => self.on(target, Step::Tap),
            1 => self.on(target, Step::LongPress),
            _ => self.on(target, |spot| Step::Swipe(spot, by)),
        }
    }

    /// A long list builds only the rows in view, so only the wheel finds the others.
    fn scroll(&mut self) -> Option<()> {
        let tree = self.screen.tree;
        let scrolls = |id| tree.nodes[id].scroll.as_ref().is_some_and(|scroll| scroll.range != Vec2::ZERO);
        let target = self.choose(|target| if scrolls(target.widget.node) { 500.0 } else { 1.0 })?;
        let distance = self.pick(&[120.0, 120.0, 600.0, 600.0, 5000.0, 1e7]) * self.pick(&[1.0, 1.0, -1.0]);
        let by = if self.chance(5) { vec2(distance, 0.0) } else { vec2(0.0, distance) };
        self.on(target, Step::Hover).and(self.then(Step::Scroll(by)))
    }

    fn wait(&mut self) -> Option<()> {
        let time = self.pick(&[16, 16, 100, 100, 300, 300, 1000, 1000, 3000, 10_000, 10_000, 60_000]);
        self.then(Step::Advance(ms(time.min(self.mind.longest_wait))))
    }

    fn desktop(&mut self) -> Option<()> {
        let step = match self.mind.rng.u8(..12) {
            0..=5 => Step::Resize(samples::window_size(&mut self.mind.rng, self.mind.usual.0)),
            6 => Step::Rescale(self.pick(&[1.0, 1.25, 1.5, 2.0])),
            7 => Step::SetSystemDark(self.mind.rng.bool()),
            8 | 9 => Step::DropFiles(vec![missing_file()]),
            _ => Step::Press(Key::Escape.into()),
        };
        self.then(step)
    }

    fn switch_window(&mut self) -> Option<()> {
        if self.screen.tree.window.id != WindowId::MAIN && self.chance(2) {
            return self.then(Step::RequestClose);
        }
        let place = self.mind.rng.usize(..self.screen.drivers.all().len());
        self.then(Step::SwitchToNth(place))
    }

    /// One of the program's actions, sometimes while a widget is held.
    fn act(&mut self, actions: usize) -> Option<()> {
        let held = if self.chance(8) { self.choose_draggable() } else { None };
        held.and_then(|target| self.on(target, Step::Hover).and(self.then(Step::PointerDown)));
        self.moves.push(Move::Action(self.mind.rng.usize(..actions)));
        held.and_then(|_| self.then(Step::PointerUp))
    }

    /// Does the last errand again and again, as its share of the events allows, and most readily if it is a new one.
    /// That fills lists, empties them, and makes counters overflow.
    fn repeat(&mut self, habit: &[Move<S>]) -> Option<()> {
        let is_command = match habit.last()? {
            Move::Step(Step::Click(..), widgets) => matches!(widgets[0].role, Role::Button | Role::MenuItem),
            Move::Step(step, _) => matches!(step, Step::Press(_) | Step::ChooseInMenuBar(_)),
            _ => true,
        };
        if !is_command || self.mind.spare_repeats <= 0.0 || !self.chance(3) {
            return None;
        }
        let times = match self.mind.curiosity.try_with_last("repeat") {
            0 | 3 => 12,
            12 if habit.len() == 1 => 260,
            _ if self.chance(2) => self.pick(&[1, 1, 2, 3, 5, 12]),
            _ => return None,
        };
        self.moves.extend(habit.iter().cycle().take(habit.len() * times).cloned());
        self.mind.spare_repeats -= self.moves.len() as f32;
        Some(())
    }
}
