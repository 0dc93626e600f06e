//! What a window remembers besides the model. It is either copied to a new window or dropped.

use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use tilepane::prelude::*;

use super::model::{EXITS, Kind, LOOPS, Model, PADDED, SCROLLS, TRAPS, style_of};

/// What a run of the view does besides declaring the widgets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Visit {
    #[default]
    Show,
    /// Notes the scroll offsets and the focus.
    Record,
    /// Puts them back.
    Restore,
}

impl Visit {
    pub(super) fn carry_scroll(self, offset: &mut Vec2, ui: &mut Ui) {
        match self {
            Self::Show => {}
            Self::Record => *offset = ui.scroll_offset(),
            Self::Restore => ui.scroll_to(*offset),
        }
    }
}

/// When a popup or a dialog opened. Each new one is greater than all before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Opened(u64);

impl Default for Opened {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    pub(super) visit: Visit,
    pub(super) scroll_offset: Vec2,
    /// Of a dialog.
    pub(super) is_open: Option<bool>,
    pub(super) opened: Option<Opened>,
    has_focus: bool,
}

impl History {
    pub(super) fn carry_focus(&mut self, widget: &Response, ui: &mut Ui) {
        if self.visit == Visit::Record {
            self.has_focus = widget.is_focused();
        }
        if self.visit != Visit::Show && self.has_focus {
            ui.rest_focus(Some(*widget));
        }
    }
}

impl Model {
    fn for_each(&mut self, act: &mut impl FnMut(&mut Self)) {
        act(self);
        self.children.iter_mut().for_each(|child| child.for_each(act));
    }

    pub(super) fn set_visit(&mut self, visit: Visit) {
        self.for_each(&mut |node| node.history.visit = visit);
    }

    pub(super) fn is_scrolled(&self) -> bool {
        self.history.scroll_offset != Vec2::ZERO || self.children.iter().any(Self::is_scrolled)
    }

    /// The view of the whole model. Unless a node claims the focus, a visit leaves it nowhere.
    pub(super) fn root_view(&mut self, ui: &mut Ui) {
        if self.history.visit != Visit::Show {
            ui.rest_focus(None);
        }
        self.for_each(&mut |node| node.history.opened = None);
        if ui.window_frame() == WindowFrame::Custom {
            title_bar().title(&self.text).show(ui, |ui| button(self.number).quiet().show(ui));
        }
        self.view(ui);
    }

    fn has_style(&self, arm: u8) -> bool {
        self.styles.iter().any(|&seed| seed != PADDED && style_of(seed).0 == arm)
    }

    /// Whether it keeps something that a view cannot read, such as a list's place or an editor's selection.
    fn has_private_state(&self) -> bool {
        use Kind::*;
        match self.kind {
            List | Table | Plot | PanZoom | Input | Area | Select | WithMenu => true,
            Label if self.checked => true,
            _ => self.has_style(SCROLLS) && !self.is_container(),
        }
    }

    /// Restyles whatever is meant to depend on the past: a loop has a phase, the newest trap holds the focus, and a
    /// gutter stays once it has opened.
    pub(super) fn drop_lasting_styles(&mut self) {
        self.for_each(&mut |node| {
            let is_renewed = node.has_private_state() || node.history.opened.is_some();
            node.styles.retain(|&seed| match style_of(seed).0 {
                LOOPS | TRAPS => false,
                EXITS => !is_renewed,
                _ => seed != PADDED,
            });
            if matches!(node.kind, Kind::Scroll | Kind::WithPopup) || node.has_style(SCROLLS) {
                node.styles.push(PADDED);
            }
            // An even number makes it an animation.
            if node.kind == Kind::Image {
                node.number = (node.number | 1).min(9);
            }
        });
    }

    /// Gives a new key to each widget whose state cannot be copied.
    pub(super) fn drop_private_state(&mut self, rng: &mut Rng) {
        self.rekey(Self::has_private_state, rng);
    }

    /// Popups stack in the order that they opened, so they open again unless that is the order of the model.
    pub(super) fn restack_popups(&mut self, rng: &mut Rng) {
        let mut opened = Vec::new();
        self.for_each(&mut |node| opened.extend(node.history.opened));
        if !opened.is_sorted() {
            self.rekey(|node| node.history.opened.is_some(), rng);
        }
    }

    fn rekey(&mut self, applies: impl Fn(&Self) -> bool, rng: &mut Rng) {
        self.for_each(&mut |node| {
            if applies(node) {
                // Its lowest byte says how the widget moves.
                node.key = (rng.u64(..) << 8) | (node.key & 0xff);
            }
        });
    }
}
