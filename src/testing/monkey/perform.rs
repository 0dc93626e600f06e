//! Does to a harness what a step's line does in a test.

use tilepane_core::glam::Vec2;

use super::catch::Panic;
use crate::script::{Spot, Step};
use crate::testing::harness::Harness;
use crate::testing::widget::Widget;

/// Whether the harness refused a step, which is no fault of the program's. It blames its caller, which is this file.
pub(super) fn is_refusal(panic: &Panic) -> bool {
    panic.place.as_ref().is_some_and(|place| place.starts_with(&file!().replace('\\', "/")))
}

fn get<'app, 'view, S>(app: &'app mut Harness<'view, S>, spot: &Spot) -> Widget<'app, 'view, S> {
    let widget = app.get(spot.query.clone());
    match spot.at {
        Some(Vec2 { x, y }) => widget.at(x, y),
        None => widget,
    }
}

fn labels(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

pub(super) fn perform<S>(app: &mut Harness<S>, step: &Step) {
    match step {
        Step::Click(spot, button) => get(app, spot).click_with(*button),
        Step::DoubleClick(spot) => get(app, spot).double_click(),
        Step::Hover(spot) => get(app, spot).hover(),
        Step::Tap(spot) => get(app, spot).tap(),
        Step::LongPress(spot) => get(app, spot).long_press(),
        Step::Swipe(spot, by) => get(app, spot).swipe(by.x, by.y),
        Step::Drag(spot, button, by) => get(app, spot).drag_with(*button, by.x, by.y),
        Step::DragTo(spot, target) => get(app, spot).drag_to(target.query.clone()),
        Step::ScrollIntoView(spot) => _ = get(app, spot).scroll_into_view(),
        Step::PointerDown => app.pointer_down(),
        Step::PointerUp => app.pointer_up(),
        Step::Hold(mods, step) => app.hold(*mods, |app| perform(app, step)),
        Step::Scroll(by) => app.scroll_by(by.x, by.y),
        Step::Type(text) => app.type_text(text),
        Step::Press(chord) => app.press(*chord),
        Step::Compose(text) => app.compose(text),
        Step::Commit(text) => app.commit(text),
        Step::SetClipboard(text) => app.set_clipboard(text),
        Step::Advance(time) => app.advance(*time),
        Step::Resize(size) => app.resize(size.x, size.y),
        Step::Rescale(scale) => app.rescale(*scale),
        Step::SetSystemDark(is_dark) => app.set_system_dark(*is_dark),
        Step::SwitchTo(title) => app.switch_to(title),
        Step::SwitchToNth(index) => app.switch_to_nth(*index),
        Step::RequestClose => app.request_close(),
        Step::ChooseInMenuBar(path) => app.choose_in_menu_bar(&labels(path)),
        Step::ChooseInTray(path) => app.choose_in_tray(&labels(path)),
        Step::ChooseFiles(paths) => app.choose_files(paths),
        Step::DropFiles(paths) => app.drop_files(paths),
    }
}
