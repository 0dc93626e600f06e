//! What the gallery's monkey can do beyond the public one. Each event is fit for any state, so any of a list can be left out.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{Action, InputEvent};

use super::{Gallery, PAGES, USUAL_SIZE};

/// One action on the harness, which then draws a frame.
#[derive(Clone, Debug)]
pub(super) enum Event {
    /// Input that arrives between two frames.
    Input(Vec<InputEvent>),
    /// Milliseconds.
    Advance(u32),
    Resize(Vec2),
    Rescale(f32),
    /// Dark, reduced motion and the accent.
    SystemSettings(bool, bool, Option<Color>),
    /// Goes to the window at this place, counting round and round.
    SwitchWindow(usize),
    /// Chooses a file of this name in a new temporary folder, or cancels, if a dialog is open.
    AnswerDialog(Option<&'static str>),
    /// A screen reader acts on what is at a point.
    Assist(Vec2, Action),
    /// A screen reader takes what has changed, or stops listening.
    Listen(bool),
    /// The program shows the page at this place.
    OpenPage(usize),
    /// The program drops what the user has entered, and shows its first page as at the start. The window, its tree
    /// and every cache stay, so the memory in use now can be compared from round to round.
    StartOver,
}

impl Event {
    pub(super) fn apply(&self, app: &mut Harness<Gallery>) {
        match *self {
            Self::Input(ref events) => return app.send(events.iter().cloned()),
            Self::Advance(milliseconds) => return app.advance(ms(milliseconds)),
            Self::Resize(size) => return app.resize(size.x, size.y),
            Self::Rescale(scale) => return app.rescale(scale),
            Self::Assist(point, ref action) => {
                if let Some(mut widget) = app.widget_at(point.x, point.y) {
                    return widget.assist(action.clone());
                }
            }
            Self::AnswerDialog(name) if app.file_dialog().is_some() => {
                let folder = tempfile::tempdir().unwrap();
                return app.choose_files(name.map(|name| folder.path().join(name)));
            }
            Self::AnswerDialog(_) => {}
            Self::SystemSettings(dark, is_still, accent) => app.change_system_settings(|settings| {
                (settings.dark, settings.reduced_motion, settings.accent) = (dark, is_still, accent);
            }),
            Self::SwitchWindow(index) => app.switch_to_nth(index % app.windows().len()),
            Self::Listen(true) => _ = app.accessibility_update(),
            Self::Listen(false) => app.disconnect_screen_reader(),
            Self::OpenPage(page) => app.state_mut().page = page,
            Self::StartOver => {
                *app.state_mut() = Gallery::new(PAGES[0].name, None);
                app.resize(USUAL_SIZE.x, USUAL_SIZE.y);
                app.rescale(1);
                app.advance(ms(10_000));
            }
        }
        app.send([]);
    }
}
