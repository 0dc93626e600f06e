//! One line of a test.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::{Chord, Mods, PointerButton};

use super::Spot;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Click(Spot, PointerButton),
    DoubleClick(Spot),
    Hover(Spot),
    Tap(Spot),
    /// By a distance.
    Drag(Spot, PointerButton, Vec2),
    /// Another step, with these keys held.
    Hold(Mods, Box<Step>),
    /// Where the pointer is.
    Scroll(Vec2),
    Type(String),
    Press(Chord),
    /// An input method's finished text.
    Commit(String),
    SetClipboard(String),
    Advance(Duration),
    Resize(Vec2),
    /// To the window with this title.
    SwitchTo(String),
    RequestClose,
    /// Answers a file dialog. With none, cancels it.
    ChooseFiles(Vec<PathBuf>),
    DropFiles(Vec<PathBuf>),
    LongPress(Spot),
    Swipe(Spot, Vec2),
    /// To the middle of the second.
    DragTo(Spot, Spot),
    ScrollIntoView(Spot),
    /// The primary button, where the pointer is.
    PointerDown,
    PointerUp,
    /// An input method's unfinished text.
    Compose(String),
    Rescale(f32),
    SetSystemDark(bool),
    SwitchToNth(usize),
    /// By the labels that lead to the item.
    ChooseInMenuBar(Vec<String>),
    ChooseInTray(Vec<String>),
}

/// The names of the keys, with that of shortcuts as `COMMAND` so that a test holds on every system.
fn mods_terms(mods: Mods) -> Vec<String> {
    let command = mods.contains(Mods::COMMAND).then_some("COMMAND");
    let others = (mods - Mods::COMMAND).iter_names().map(|(name, _)| name);
    command.into_iter().chain(others).map(|name| format!("Mods::{name}")).collect()
}

/// The expression for these keys.
pub(crate) fn mods_code(mods: Mods) -> String {
    if mods.is_empty() { "Mods::NONE".into() } else { mods_terms(mods).join(" | ") }
}

impl Step {
    /// The call, in a test whose harness is `app`.
    fn call(&self) -> String {
        use PointerButton::{Primary, Secondary};
        match self {
            Self::Click(spot, Primary) => format!("{spot}.click()"),
            Self::Click(spot, Secondary) => format!("{spot}.right_click()"),
            Self::Click(spot, button) => format!("{spot}.click_with(PointerButton::{button:?})"),
            Self::DoubleClick(spot) => format!("{spot}.double_click()"),
            Self::Hover(spot) => format!("{spot}.hover()"),
            Self::Tap(spot) => format!("{spot}.tap()"),
            Self::Drag(spot, Primary, Vec2 { x, y }) => format!("{spot}.drag_by({x}, {y})"),
            Self::Drag(spot, button, Vec2 { x, y }) => {
                format!("{spot}.drag_with(PointerButton::{button:?}, {x}, {y})")
            }
            Self::Hold(mods, step) => format!("app.hold({}, |app| {})", mods_code(*mods), step.call()),
            Self::Scroll(Vec2 { x, y }) => format!("app.scroll_by({x}, {y})"),
            Self::Type(text) => format!("app.type_text({text:?})"),
            Self::Press(Chord { mods, key }) => {
                format!(
                    "app.press({})",
                    [mods_terms(*mods), vec![format!("Key::{key:?}")]].concat().join(" + ")
                )
            }
            Self::Commit(text) => format!("app.commit({text:?})"),
            Self::SetClipboard(text) => format!("app.set_clipboard({text:?})"),
            Self::Advance(time) => format!("app.advance(ms({}))", time.as_millis()),
            Self::Resize(Vec2 { x, y }) => format!("app.resize({x}, {y})"),
            Self::SwitchTo(title) => format!("app.switch_to({title:?})"),
            Self::RequestClose => "app.request_close()".into(),
            Self::ChooseFiles(paths) if paths.is_empty() => "app.cancel_file_dialog()".into(),
            Self::ChooseFiles(paths) => format!("app.choose_files({paths:?})"),
            Self::DropFiles(paths) => format!("app.drop_files({paths:?})"),
            Self::LongPress(spot) => format!("{spot}.long_press()"),
            Self::Swipe(spot, Vec2 { x, y }) => format!("{spot}.swipe({x}, {y})"),
            Self::DragTo(spot, target) => format!("{spot}.drag_to({})", target.query.code()),
            Self::ScrollIntoView(spot) => format!("{spot}.scroll_into_view()"),
            Self::PointerDown => "app.pointer_down()".into(),
            Self::PointerUp => "app.pointer_up()".into(),
            Self::Compose(text) => format!("app.compose({text:?})"),
            Self::Rescale(scale) => format!("app.rescale({scale})"),
            Self::SetSystemDark(is_dark) => format!("app.set_system_dark({is_dark})"),
            Self::SwitchToNth(index) => format!("app.switch_to_nth({index})"),
            Self::ChooseInMenuBar(path) => format!("app.choose_in_menu_bar(&{path:?})"),
            Self::ChooseInTray(path) => format!("app.choose_in_tray(&{path:?})"),
        }
    }

    /// The widgets that it names, in the order of its code.
    pub(crate) fn spots_mut(&mut self) -> Vec<&mut Spot> {
        use Step::*;
        match self {
            Click(spot, _) | Drag(spot, ..) | Swipe(spot, _) => vec![spot],
            DoubleClick(spot) | Hover(spot) | Tap(spot) | LongPress(spot) | ScrollIntoView(spot) => {
                vec![spot]
            }
            DragTo(spot, target) => vec![spot, target],
            Hold(_, step) => step.spots_mut(),
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{};", self.call())
    }
}
