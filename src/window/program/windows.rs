//! Keeps a real window for each one that the view declares.

use std::time::Instant;

use tilepane_core::desktop::WindowRelation;
use tilepane_core::input::InputEvent;
use tilepane_core::tree::WindowId;

use super::Program;
use crate::window::messages::{Gone, Opened, Opening, Request, WindowReport};
use crate::window::open_window::{self, Asked, OpenWindow};
use crate::window::presenter::Presenter;

impl Program {
    /// Closes real windows and asks for new ones, to match those that are declared.
    pub(super) fn match_windows(&mut self) {
        while let Some(window) = self.windows.iter().find(|window| self.drivers.index_of(window.id).is_none())
        {
            self.close(window.id);
        }
        for driver in self.drivers.all() {
            let (id, state) = (driver.id(), &driver.tree.window);
            let mut real =
                self.windows.iter().map(|window| window.id).chain(self.opening.iter().map(|(id, _)| *id));
            if !state.settings.hidden && !real.any(|real| real == id) {
                let mut placement = state.placement();
                self.opening.push((id, Asked { title: state.settings.title.clone(), placement }));
                placement.size = placement.size.max(state.settings.min_size * driver.tree.zoom().factor);
                let (title, frame, relation) =
                    (state.settings.title.clone(), state.settings.frame, state.settings.relation);
                let owner =
                    state.owner.filter(|_| relation != WindowRelation::Independent).map(|(owner, _)| owner);
                let (is_placed, fonts) = (driver.tree.needs_fitting(), driver.tree.fonts.clone());
                let is_modal = relation == WindowRelation::Modal;
                (self.request)(Request::Open(Opening {
                    id,
                    title,
                    placement,
                    is_placed,
                    frame,
                    owner,
                    is_modal,
                    fonts,
                }));
            }
        }
    }

    /// The back end goes first, so that the event loop is the last to let go of the window.
    fn close(&mut self, id: WindowId) {
        self.windows.retain(|window| window.id != id);
        self.shared.presenters().0.retain(|presenter| presenter.id != id);
        self.drivers.get_mut(id).into_iter().for_each(open_window::release);
        (self.request)(Request::Close(id));
    }

    pub(super) fn follow_window(&mut self, id: WindowId, report: WindowReport) {
        let window = self.windows.iter_mut().find(|window| window.id == id);
        match (report, window.zip(self.drivers.get_mut(id))) {
            (WindowReport::Opened(opened), _) => self.adopt(id, *opened),
            (WindowReport::Gone(reason), _) => self.lose(id, reason),
            (_, None) => {}
            (WindowReport::Renderer(renderer), Some((_, driver))) => {
                if let Some(presenter) = self.shared.presenters().get(id) {
                    open_window::attach(renderer, driver, presenter);
                }
            }
            (WindowReport::Resized(size), Some((window, _))) => window.new_size = Some(size),
            (WindowReport::Fullscreen(is_on), Some((window, driver))) => {
                window.notice_fullscreen(driver, is_on)
            }
            (WindowReport::Placed(standing), Some((window, driver))) => {
                window.notice_standing(driver, standing)
            }
            (WindowReport::CaretUnknown, Some((window, _))) => {
                window.input_method.forget_caret();
                window.frame_wanted = true;
            }
            (WindowReport::ScreenReader(event), Some((_, driver))) => {
                open_window::serve_screen_reader(event, driver);
                self.woken = true;
            }
        }
    }

    fn stop_opening(&mut self, id: WindowId) -> Option<Asked> {
        self.opening.extract_if(.., |(opening, _)| *opening == id).next().map(|(_, asked)| asked)
    }

    fn adopt(&mut self, id: WindowId, opened: Opened) {
        let (Some(asked), Some(driver)) = (self.stop_opening(id), self.drivers.get_mut(id)) else {
            drop(opened);
            return self.close(id);
        };
        let started = *self.started.get_or_insert_with(Instant::now);
        let mut presenter =
            Presenter::new(id, driver.compositor.clone(), opened.surface, opened.system, started);
        open_window::attach(opened.renderer, driver, &mut presenter);
        self.shared.presenters().0.push(presenter);
        self.windows.push(OpenWindow::new(id, &asked, opened.system, opened.size));
    }

    fn lose(&mut self, id: WindowId, reason: Gone) {
        self.stop_opening(id);
        self.close(id);
        self.woken = true;
        let Some(driver) = self.drivers.get_mut(id) else { return };
        match reason {
            Gone::Withdrawn => {}
            Gone::Refused(error) if id == WindowId::MAIN => self.outcome = Some(Err(error)),
            Gone::Destroyed if id == WindowId::MAIN => self.outcome = Some(Ok(())),
            // The user's work in the other windows is worth more than this one.
            Gone::Refused(error) => {
                log::error!("{error}");
                driver.tree.window.settings.hidden = true;
                driver.push(InputEvent::CloseRequested);
            }
            // It is too late to ask, so it is dismissed as by `Ui::close`.
            Gone::Destroyed => {
                driver.tree.window.closing = true;
                driver.tree.request_run();
            }
        }
    }
}
