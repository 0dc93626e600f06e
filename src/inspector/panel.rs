//! The inspector's view: a bar, and under it one of four pages.

use tilepane_core::glam::Vec2;
use tilepane_core::input::{Key, Mods};
use tilepane_core::style::Align;
use tilepane_core::tree::NodeId;
use tilepane_core::{Interactive, Painted, Styled, Ui};
use tilepane_widgets::prelude::*;

use super::frames::FramesPage;
use super::layers::LayersPage;
use super::marks::{self, Marks};
use super::recorder::Recorder;
use super::test::TestPage;
use super::widgets::WidgetsPage;
use crate::driver::Driver;
use crate::identify::naming::widget_at;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Widgets,
    Layers,
    Frames,
    Test,
}

#[derive(Default)]
pub(super) struct Panel {
    page: Page,
    widgets: WidgetsPage,
    layers: LayersPage,
    frames: FramesPage,
    test: TestPage,
    was_picking: bool,
    /// The widget that a press would pick.
    aimed_at: Option<NodeId>,
}

impl Panel {
    pub(super) fn for_another_window(&self) -> Self {
        Self { page: self.page, ..Self::default() }
    }

    pub(super) fn shows_test(&self) -> bool {
        self.page == Page::Test
    }

    /// Takes in the frame that the subject last drew. Says whether the subject has changed.
    pub(super) fn record(&mut self, subject: &mut Driver) -> bool {
        let has_news = self.frames.history.record(subject);
        if has_news {
            self.widgets.outdate();
        }
        has_news
    }

    pub(super) fn pick(&mut self, subject: &Driver, point: Vec2) {
        if let Some(node) = widget_at(subject, point) {
            self.reveal(subject, node);
        }
    }

    fn reveal(&mut self, subject: &Driver, node: NodeId) {
        self.page = Page::Widgets;
        self.widgets.reveal(&subject.tree, node);
    }

    /// Follows the pointer in the subject's window. Says whether the view has to run for that.
    pub(super) fn follow(&mut self, subject: &Driver) -> bool {
        let probe = &subject.probe;
        let aimed_at = probe.pointer.filter(|_| probe.is_picking).and_then(|point| widget_at(subject, point));
        let has_changed = (self.aimed_at, self.was_picking) != (aimed_at, probe.is_picking);
        (self.aimed_at, self.was_picking) = (aimed_at, probe.is_picking);
        has_changed
    }

    /// What to lay over the subject's window.
    pub(super) fn marks(&self, subject: &Driver) -> Marks {
        match self.page {
            _ if subject.probe.is_picking => marks::box_model(subject, self.aimed_at),
            Page::Widgets => self.widgets.marks(subject),
            Page::Layers => self.layers.marks(subject),
            Page::Frames => self.frames.marks(),
            Page::Test => Marks::new(),
        }
    }

    pub(super) fn view(&mut self, ui: &mut Ui, subject: &mut Driver, recorder: &mut Recorder) {
        self.bar(ui, subject, recorder.is_recording());
        let wanted = match self.page {
            Page::Widgets => {
                self.widgets.view(ui, subject, self.aimed_at);
                None
            }
            Page::Layers => self.layers.view(ui, subject),
            Page::Frames => self.frames.view(ui, subject),
            Page::Test => {
                self.test.view(ui, recorder, &mut subject.probe);
                None
            }
        };
        if let Some(node) = wanted {
            self.reveal(subject, node);
        }
    }

    fn bar(&mut self, ui: &mut Ui, subject: &mut Driver, is_recording: bool) {
        let (theme, probe) = (ui.theme(), &mut subject.probe);
        let is_checking = is_recording && self.shows_test();
        if ui.shortcut(Key::F(12)) {
            ui.close();
        }
        if probe.is_picking && ui.shortcut(Key::Escape) {
            probe.is_picking = false;
        }
        let bar =
            row().align_items(Align::Center).gap(theme.space.medium).padding_x(theme.space.medium).shrink(0);
        bar.padding_y(theme.space.small).background(theme.surface).border_bottom(1, theme.border).show(
            ui,
            |ui| {
                let pick = button("Pick").icon(Icon::Crosshair).selected(probe.is_picking && !is_checking);
                let pick = pick.tooltip("Choose a widget in the window (Shift+F12)").show(ui);
                if pick.clicked() | ui.shortcut(Mods::SHIFT + Key::F(12)) {
                    probe.is_picking = !probe.is_picking || (is_checking && pick.clicked());
                    self.page = if is_checking && !pick.clicked() { Page::Test } else { Page::Widgets };
                }
                let pages = [
                    (Page::Widgets, "Widgets"),
                    (Page::Layers, "Layers"),
                    (Page::Frames, "Frames"),
                    (Page::Test, "Test"),
                ];
                segmented(&mut self.page, pages).name("Page").show(ui);
                row().grow(1).show(ui, |_| ());
                switch(&mut probe.shows_damage, "Show damage").show(ui);
            },
        );
    }
}
