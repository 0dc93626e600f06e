//! Messages that come and go in a corner of the window.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Display;
use std::time::Duration;

use tilepane_core::geometry::Axis;
use tilepane_core::style::{Align, BehaviorFlags, Role};
use tilepane_core::tree::Dismissal;
use tilepane_core::{Color, Element, Interactive, Painted, Styled, Typeset, Ui, percent};

use crate::overlays::overlay::surface;
use crate::{Icon, Localized, Theme, Themed, Word, button, column, icon, label, row};

const WIDTH: f32 = 360.0;
/// The height of window that each toast on screen takes.
const ROOM: f32 = 96.0;
const MOST_SHOWN: usize = 4;
/// A longer text scrolls.
const MOST_LINES: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tone {
    Plain,
    Success,
    Warning,
    Danger,
}

/// A short message. Made by [`toast`].
#[must_use = "a toast does nothing until `.show(ui)`"]
pub struct Toast {
    text: String,
    tone: Tone,
    action: Option<(String, Box<dyn Any>)>,
    duration: Option<Duration>,
}

struct Posted {
    toast: Toast,
    serial: u64,
    right_to_left: bool,
    is_long: bool,
    left: Duration,
    /// When it goes, while its time is running.
    deadline: Option<Duration>,
}

/// A window's toasts, oldest first. It is one of that window's shared values.
#[derive(Default)]
pub struct ToastBoard {
    posted: RefCell<Vec<Posted>>,
    serials: Cell<u64>,
    /// The serial numbers of those without an action, and of some that have gone.
    repeatable: RefCell<HashMap<(String, Tone), u64>>,
    /// The value of the action that was just chosen.
    chosen: Cell<Option<Box<dyn Any>>>,
}

/// The serial number of the last toast whose action was chosen. Sharing another reopens every memo.
#[derive(PartialEq)]
struct Answered(u64);

/// A message that stays in the window's corner for five seconds, or ten if it has an action.
///
/// Show it once, under an event. Its time stops while the pointer or the focus is on it. It is spoken by
/// screen readers, never takes the focus, and stays above dialogs.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// struct Undo(String);
///
/// fn clear(note: &mut String, ui: &mut Ui) {
///     if button("Clear").show(ui).clicked() {
///         toast("Note cleared").action("Undo", Undo(std::mem::take(note))).show(ui);
///     }
///     if let Some(Undo(old)) = toast_action(ui) {
///         *note = old;
///     }
/// }
/// ```
pub fn toast(text: impl Display) -> Toast {
    Toast { text: text.to_string(), tone: Tone::Plain, action: None, duration: None }
}

/// Takes the value of the [action](Toast::action) that the user has just chosen, if it is a `T`.
/// [`toast`] has an example.
#[track_caller]
pub fn toast_action<T: 'static>(ui: &mut Ui) -> Option<T> {
    let board = ui.shared::<ToastBoard>();
    match board.chosen.take()?.downcast() {
        Ok(value) => {
            ui.rerun();
            Some(*value)
        }
        Err(other) => {
            board.chosen.set(Some(other));
            None
        }
    }
}

impl Toast {
    /// Marks it as news that something went well.
    pub fn success(self) -> Self {
        Self { tone: Tone::Success, ..self }
    }

    /// Marks it as news that something needs care.
    pub fn warning(self) -> Self {
        Self { tone: Tone::Warning, ..self }
    }

    /// Marks it as news that something failed.
    pub fn danger(self) -> Self {
        Self { tone: Tone::Danger, ..self }
    }

    /// Adds a button. Choosing it closes the toast and hands `value` to [`toast_action`].
    pub fn action(self, text: impl Display, value: impl Any) -> Self {
        Self { action: Some((text.to_string(), Box::new(value))), ..self }
    }

    /// Sets how long it stays. With `Duration::MAX` it stays until the user closes it.
    pub fn duration(self, duration: Duration) -> Self {
        Self { duration: Some(duration), ..self }
    }

    /// Adds it to the window's toasts. One that is there already, and has no action, starts its time again.
    pub fn show(self, ui: &mut Ui) {
        self.post(&ui.shared::<ToastBoard>(), ui.is_right_to_left());
    }

    fn post(self, board: &ToastBoard, right_to_left: bool) {
        let mut posted = board.posted.borrow_mut();
        let left = self.duration.unwrap_or(Duration::from_secs(if self.action.is_some() { 10 } else { 5 }));
        let serial = board.serials.replace(board.serials.get() + 1);
        if self.action.is_none() {
            let find = |serial: &u64| posted.binary_search_by_key(serial, |old| old.serial).ok();
            let mut repeatable = board.repeatable.borrow_mut();
            if repeatable.len() > 2 * posted.len() {
                repeatable.retain(|_, serial| find(serial).is_some());
            }
            let known = repeatable.entry((self.text.clone(), self.tone)).or_insert(serial);
            if let Some(index) = find(known) {
                (posted[index].left, posted[index].deadline) = (left, None);
                return;
            }
            *known = serial;
        }
        posted.push(Posted { toast: self, serial, right_to_left, is_long: false, left, deadline: None });
    }
}

impl ToastBoard {
    /// Moves the toasts of a window that closes to another, and says whether there were any. Their actions go, since
    /// only the closed window's view knew them.
    pub fn hand_over(&self, to: &Self) -> bool {
        let posted = self.posted.take();
        let has_any = !posted.is_empty();
        for Posted { toast, right_to_left, .. } in posted {
            Toast { action: None, ..toast }.post(to, right_to_left);
        }
        has_any
    }
}

/// Declares the window's toasts, after its view.
pub(crate) fn show_toasts(ui: &mut Ui) {
    let (board, now) = (ui.shared::<ToastBoard>(), ui.now());
    // The view has just run, so an action that it did not take is dropped.
    board.chosen.take();
    let mut posted = board.posted.borrow_mut();
    posted.retain(|toast| toast.deadline.is_none_or(|deadline| deadline > now));
    let Some(right_to_left) = posted.last().map(|toast| toast.right_to_left) else { return };

    let (theme, window) = (ui.theme(), ui.window_size());
    let places = ((window.y / ROOM) as usize).clamp(1, MOST_SHOWN);
    let stack = column().anchored_in_window(1, 1, theme.space.large).dismissal(Dismissal::Never);
    let stack = stack.width(WIDTH.min(window.x - 2.0 * theme.space.large).max(0.0)).gap(theme.space.small);
    stack.right_to_left(right_to_left).spares_focus().tracks_pointer().show(ui, |ui| {
        let is_held = ui.response().pointer().is_some() || ui.holds_focus();
        for (index, toast) in posted.iter_mut().enumerate().take(MOST_SHOWN) {
            toast.keep_time(now, index < places && !is_held);
        }
        let deadlines = posted.iter().filter_map(|toast| toast.deadline);
        if let Some(next) = deadlines.min().filter(|next| *next < Duration::MAX) {
            ui.wake_after(next - now);
        }
        let shown = ..places.min(posted.len());
        posted.extract_if(shown, |toast| !toast.show(ui, &theme, &board)).for_each(drop);
        if posted.len() > places && show_backlog(ui, &theme, posted.len() - places) {
            posted.clear();
        }
    });
}

/// Tells how many toasts wait for a place. Says whether the user wants to be rid of them all.
fn show_backlog(ui: &mut Ui, theme: &Theme, count: usize) -> bool {
    let card = surface(row(), theme).align_self(Align::End).align_items(Align::Center).shrink(0);
    card.padding(theme.space.tiny).padding_start(theme.space.medium).gap(theme.space.small).show_with(
        ui,
        |ui| {
            label(ui.say(Word::MoreToasts.with("count", count))).muted().show(ui);
            button(ui.say(Word::DismissAll)).quiet().spares_focus().show(ui).clicked()
        },
    )
}

impl Tone {
    fn mark(self, theme: &Theme) -> Option<(Icon, Color)> {
        match self {
            Self::Plain => None,
            Self::Success => Some((Icon::CircleCheck, theme.success)),
            Self::Warning => Some((Icon::TriangleAlert, theme.warning)),
            Self::Danger => Some((Icon::CircleAlert, theme.danger)),
        }
    }
}

impl Posted {
    fn keep_time(&mut self, now: Duration, runs: bool) {
        if runs {
            self.deadline.get_or_insert(now.saturating_add(self.left));
        } else if let Some(deadline) = self.deadline.take() {
            self.left = deadline.saturating_sub(now);
        }
    }

    /// Says whether it stays.
    fn show(&mut self, ui: &mut Ui, theme: &Theme, board: &ToastBoard) -> bool {
        let (toast, space) = (&mut self.toast, theme.space);
        let card = surface(row(), theme).key(self.serial).role(Role::Alert).name(&toast.text).announced();
        let card = card.align_items(Align::Center).padding(space.small).padding_start(space.large);
        card.gap(space.tiny).show_with(ui, |ui| {
            if let Some((symbol, color)) = toast.tone.mark(theme) {
                icon(symbol).color(color).font_size(18).margin_end(space.tiny + 2.0).show(ui);
            }
            let most = (MOST_LINES * ui.text_style().line_advance()).ceil();
            let text = Element::new().grow(1).basis(0).min_width(0).margin_y(space.tiny).max_height(most);
            // A scroller is a layer of its own, which few texts need.
            let text = text.when(self.is_long, |e| {
                e.scrolling(&[Axis::Y])
                    .yielding()
                    .role(Role::ScrollView)
                    .behavior(BehaviorFlags::FOCUSABLE_SCROLLER)
                    .padding_end(space.medium)
            });
            let text =
                text.show_with(ui, |ui| Element::new().shrink(0).show(ui, |ui| ui.set_text(&toast.text)));
            if !self.is_long && ui.size_of(&text).is_some_and(|size| size.y > most) {
                self.is_long = true;
                ui.rerun();
            }
            let is_chosen = toast.action.as_ref().is_some_and(|(text, _)| {
                button(text)
                    .quiet()
                    .color(theme.accent)
                    .shrink(0)
                    .max_width(percent(50))
                    .spares_focus()
                    .show(ui)
                    .clicked()
            });
            if is_chosen {
                board.chosen.set(toast.action.take().map(|(_, value)| value));
                ui.set_shared(Answered(self.serial));
            }
            let close = button("").icon(Icon::X).quiet().name(ui.say(Word::Dismiss)).color(theme.muted_text);
            !(close.shrink(0).spares_focus().show(ui).clicked() || is_chosen)
        })
    }
}
