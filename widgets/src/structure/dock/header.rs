//! The tabs of one group.

use std::hash::Hash;

use tilepane_core::geometry::Axis;
use tilepane_core::input::{Key, PointerButton, PointerKind};
use tilepane_core::style::{Align, BehaviorFlags, Cursor, Role, TouchAction};
use tilepane_core::{
    Color, Dropping, Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui,
};

use super::landing::Nudge;
use super::layout::DockPlace;
use super::node::Group;
use crate::controls::roving::takes_focus_along;
use crate::structure::drag::parts::{LIFTED, goes_after, insertion_mark, preview_card};
use crate::structure::tabs::strip;
use crate::{Icon, Localized, Theme, Word, column, icon, label};

/// What the program says of a panel.
pub(super) struct Caption {
    pub(super) title: TextBuffer,
    pub(super) is_closable: bool,
    pub(super) hides_lone_tab: bool,
}

/// The payload of a tab. `dock` keeps it from other docks.
pub(super) struct Lifted<P> {
    pub(super) dock: u64,
    pub(super) panel: P,
}

/// What the user asked to be done with a panel.
pub(super) enum Command<P> {
    Show,
    Close,
    Place(DockPlace<P>),
    Nudge(Nudge),
}

/// What the headers of one dock share in a run.
pub(super) struct Headers<'a, P> {
    pub(super) theme: &'a Theme,
    pub(super) dock: u64,
    pub(super) lifted: Option<P>,
    /// The panel whose tab is to get the focus.
    pub(super) to_focus: Option<P>,
    /// The group that the focus is in, counted in reading order.
    pub(super) focused_group: Option<usize>,
    pub(super) is_dropped_in_panel: bool,
    pub(super) command: Option<(P, Command<P>)>,
}

impl<P: Clone + Eq + Hash + 'static> Headers<'_, P> {
    /// Says whether one of the tabs has the focus.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        element: Element,
        group: &Group<P>,
        captions: &[Caption],
    ) -> bool {
        strip::styled(element.background(self.theme.background), self.theme).show_with(ui, |ui| {
            if let Some(index) = strip::choose_by_key(ui, group.shown, group.panels.len(), |_| true) {
                self.command = Some((group.panels[index].clone(), Command::Show));
            }
            let follows = takes_focus_along(ui, Some(group.shown));
            strip::scrolling(ui, |ui| {
                let mut shown = None;
                for (index, caption) in captions.iter().enumerate() {
                    let tab = self.tab(ui, group, index, caption);
                    shown = shown.or((index == group.shown).then_some(tab));
                }
                follows.then(|| ui.rest_focus(shown));
                shown
            });
            ui.holds_focus()
        })
    }

    fn tab(&mut self, ui: &mut Ui, group: &Group<P>, index: usize, caption: &Caption) -> Response {
        let (theme, panel, is_shown) = (self.theme, &group.panels[index], index == group.shown);
        let is_lifted = self.lifted.as_ref() == Some(panel);
        let element = strip::tab(theme, is_shown, is_shown)
            .key(panel)
            .description(ui.say(Word::MovePanelHint))
            .drag_source()
            .relative();
        let element = element.when(caption.is_closable, |e| {
            e.padding_end(theme.space.tiny + 2.0).clickable_with(PointerButton::Middle)
        });
        let tab = element.when(is_lifted, |e| e.opacity(LIFTED)).show(ui, |ui| {
            strip::caption(ui, &caption.title, is_shown);
            let closes = caption.is_closable
                && (close_button(ui, theme, caption) | ui.response().clicked_with(PointerButton::Middle));
            self.operate(ui, panel, caption, closes);
            self.receive(ui, group, index);
        });
        self.give_focus(ui, panel, &tab);
        tab
    }

    /// Stands in for a hidden tab, over the top edge of its panel, so that the panel can still be moved. Says whether
    /// it has the focus.
    pub(super) fn show_grip(&mut self, ui: &mut Ui, edge: Element, panel: &P, caption: &Caption) -> bool {
        let theme = self.theme;
        let grip = column()
            .role(Role::Button)
            .name(ui.say(Word::MovePanel.with("title", &*caption.title)))
            .description(ui.say(Word::MovePanelHint));
        let grip = grip.key(panel).focusable().drag_source().lend_states().cursor(Cursor::Grab);
        let grip = edge.z_index(1).align_items(Align::Center).show_with(ui, |ui| {
            grip.touch_action(TouchAction::None).size(64, 10).shrink(0).center().show(ui, |ui| {
                // A finger cannot find it by hovering.
                let has_mouse = ui.pointer_kind() == PointerKind::Mouse;
                let bar = column().size(32, 4).radius(2);
                let bar = bar.background(if has_mouse { Color::TRANSPARENT } else { theme.strong_border });
                let bar = bar.hover(|s| s.background(theme.strong_border));
                bar.keyboard_focused(|s| s.background(theme.accent)).show(ui, |_| ());
                self.operate(ui, panel, caption, false);
            })
        });
        self.give_focus(ui, panel, &grip);
        grip.is_focused()
    }

    /// Answers the input of the enclosing tab or grip.
    fn operate(&mut self, ui: &mut Ui, panel: &P, caption: &Caption, is_closed: bool) {
        let closes = is_closed | (caption.is_closable && ui.key_pressed(Key::Delete));
        let (response, right_to_left, theme) = (ui.response(), ui.is_right_to_left(), self.theme);
        let nudge = ui.take_key(|press| Nudge::of(press, right_to_left)).map(Command::Nudge);
        let asked = closes.then_some(Command::Close).or(response.clicked().then_some(Command::Show));
        if let Some(command) = asked.or(nudge) {
            self.command = Some((panel.clone(), command));
        }
        if response.drag_started() {
            ui.start_drag(Lifted { dock: self.dock, panel: panel.clone() });
        }
        if self.lifted.as_ref() == Some(panel) {
            let card = preview_card(theme).padding_x(theme.space.medium).padding_y(theme.space.tiny + 1.0);
            ui.drag_preview(card, |ui| label(&caption.title).ellipsis().show(ui));
        }
    }

    fn give_focus(&mut self, ui: &mut Ui, panel: &P, tab: &Response) {
        if self.to_focus.take_if(|wanted| wanted == panel).is_some() {
            ui.focus(tab);
        }
    }

    fn receive(&mut self, ui: &mut Ui, group: &Group<P>, index: usize) {
        let (dock, panel) = (self.dock, &group.panels[index]);
        let is_after = |ui: &mut Ui, lifted: &P, point| {
            goes_after(ui, Axis::X, point).unwrap_or(group.panels[..index].contains(lifted))
        };
        match (ui.drop_target(|lifted: &Lifted<P>| lifted.dock == dock), &self.lifted) {
            (Dropping::Over(point), Some(lifted)) if lifted != panel => {
                let after = is_after(ui, lifted, point);
                insertion_mark(ui, self.theme, Axis::X, after);
            }
            (Dropping::Dropped(lifted, point), _) => {
                let place =
                    if is_after(ui, &lifted.panel, point) { DockPlace::After } else { DockPlace::Before };
                self.command = Some((lifted.panel, Command::Place(place(panel.clone()))));
            }
            _ => {}
        }
    }
}

/// It is no Tab stop, since Delete closes the tab.
fn close_button(ui: &mut Ui, theme: &Theme, caption: &Caption) -> bool {
    let button =
        column().role(Role::Button).name(ui.say(Word::ClosePanel.with("title", &*caption.title))).clickable();
    button
        .behavior(BehaviorFlags::KEYBOARD_EQUIVALENT)
        .size(theme.size.mark + 2.0, theme.size.mark + 2.0)
        .shrink(0)
        .center()
        .radius(theme.radius.small)
        .color(theme.muted_text)
        .hover(|s| s.tint(theme.hover_tint).color(theme.text))
        .pressed(|s| s.tint(theme.pressed_tint))
        .when_disabled(|s| s.color(theme.disabled_text))
        .show(ui, |ui| icon(Icon::X).font_size(14).show(ui))
        .clicked()
}
