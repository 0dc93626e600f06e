//! The look, the keys and the scrolling that `tabs` and the dock's groups share.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::input::Key;
use tilepane_core::style::{Align, BehaviorFlags, Direction, Role, Shadow};
use tilepane_core::{Color, Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use crate::controls::roving::after_key;
use crate::{Icon, Localized, Theme, Themed, Word, button, label, row, scroll};

const WIDEST_TAB: f32 = 220.0;
/// The width of the buttons that scroll.
const TURN_BUTTONS: f32 = 52.0;
/// How much of its neighbour shows beside a tab that was scrolled to, as a hint that there are more.
const PEEK: f32 = 24.0;
/// The share of the strip that one of its buttons scrolls by.
const PAGE: f32 = 0.75;

pub(crate) fn height(theme: &Theme) -> f32 {
    theme.size.control + 4.0
}

pub(crate) fn styled(element: Element, theme: &Theme) -> Element {
    element.defaults(|e| {
        // A shadow rather than a border, so that the selected tab's line covers it.
        let line = Shadow::new(0, -1, 0, theme.control_border).inset();
        e.role(Role::TabList)
            .behavior(BehaviorFlags::TOOLBAR)
            .direction(Direction::Row)
            .min_height(height(theme))
            .min_width(0)
            .shadows([line])
    })
}

pub(crate) fn tab(theme: &Theme, is_selected: bool, is_stop: bool) -> Element {
    let (corner, line) = (theme.radius.control, if is_selected { theme.accent } else { Color::TRANSPARENT });
    let tab = row().role(Role::Tab).selected(is_selected).clickable().focusable();
    tab.tab_index(if is_stop { 0 } else { -1 })
        .shrink(0)
        .max_width(WIDEST_TAB)
        .padding_x(theme.space.medium)
        .gap(theme.space.tiny)
        .align_items(Align::Center)
        .radii([corner, corner, 0.0, 0.0])
        .padding_top(2)
        .border_bottom(2, line)
        .font_weight(500)
        .color(if is_selected { theme.text } else { theme.muted_text })
        .hover(|s| s.tint(theme.hover_tint).color(theme.text))
        .pressed(|s| s.tint(theme.pressed_tint))
        .keyboard_focused(|s| s.outline(2, -2, theme.accent))
        .when_disabled(|s| {
            s.color(theme.disabled_text).border_color(if is_selected { theme.disabled_text } else { line })
        })
}

/// The room for a tab, in a strip that is too narrow to show the widest whole.
#[derive(Default, PartialEq)]
struct TabRoom(Option<f32>);

/// What a tab takes besides its caption: its padding, and any close button.
#[derive(Default)]
struct BesideCaption(f32);

pub(crate) fn caption(ui: &mut Ui, text: &str, is_selected: bool) {
    ui.set_value(is_selected);
    let mut limit = ui.shared::<TabRoom>().0.map(|room| (room, ui.state::<BesideCaption>()));
    let widest = limit.as_ref().map(|(room, beside)| (room - beside.0).max(0.0));
    let caption = label(text).ellipsis().min_width(0);
    let caption = caption.when(widest.is_some(), |e| e.max_width(widest.unwrap_or_default())).show(ui);
    if let Some((_, beside)) = &mut limit
        && let Some(size) = ui.size_of(&caption)
    {
        let measured = (ui.size().x - size.x).round();
        if std::mem::replace(&mut beside.0, measured) != measured {
            ui.rerun();
        }
    }
}

/// The tab that an arrow, Home or End asks for. The arrows go round.
pub(crate) fn choose_by_key(
    ui: &mut Ui,
    from: usize,
    count: usize,
    is_enabled: impl Fn(usize) -> bool,
) -> Option<usize> {
    let right_to_left = ui.is_right_to_left();
    ui.take_key(|press| match press.key {
        Key::Up | Key::Down => None,
        _ => after_key(press, from, count, 1, right_to_left, is_enabled),
    })
}

#[derive(Default)]
struct Overflow {
    is_overflowing: bool,
    /// The share of the viewport that a button asked to scroll by.
    turn: f32,
    /// Where the selected tab was when it was last scrolled to, and how wide the viewport was.
    revealed: Option<(Rect, f32)>,
}

/// Fills the enclosing strip with `tabs`, which returns the selected one. That is kept in view, and buttons
/// appear when there is more than fits.
pub(crate) fn scrolling(ui: &mut Ui, tabs: impl FnOnce(&mut Ui) -> Option<Response>) {
    let (mut state, room) = (ui.state::<Overflow>(), ui.content_box().width());
    let viewport =
        scroll().horizontal().role(Role::Group).tab_index(-1).grow(1).scrollbar_color(Color::TRANSPARENT);
    let length = viewport.when(state.is_overflowing, Interactive::tracks_wheel).show_with(ui, |ui| {
        let widest = Some(room - TURN_BUTTONS).filter(|&widest| room > 0.0 && widest < WIDEST_TAB);
        let (selected, all) =
            row().shrink(0).show_with(ui, |ui| (ui.with_shared(TabRoom(widest), tabs), ui.response()));
        let (all, width) = (ui.bounds_of(&all).unwrap_or_default(), ui.size().x);
        let (offset, wheel) = (ui.scroll_offset().x, ui.response().wheel());
        let forwards = if ui.is_right_to_left() { -1.0 } else { 1.0 };
        let selected = selected.and_then(|tab| Some((ui.bounds_of(&tab)?.translated(all.min), width)));
        if std::mem::replace(&mut state.revealed, selected) != selected
            && let Some((tab, _)) = selected
        {
            let peek = ((width - tab.width()) / 2.0).clamp(0.0, PEEK);
            ui.scroll_to(Vec2::X * offset.max(tab.max.x + peek - width).min(tab.min.x - peek));
        } else if wheel != Vec2::ZERO {
            ui.scroll_to(Vec2::X * (offset + wheel.x + wheel.y * forwards));
        } else if state.turn != 0.0 {
            ui.glide_to(Vec2::X * (offset + std::mem::take(&mut state.turn) * width));
        }
        all.width()
    });
    if std::mem::replace(&mut state.is_overflowing, length > room + 0.5) != state.is_overflowing {
        ui.rerun();
    }
    if state.is_overflowing {
        state.turn += turn_buttons(ui);
    }
}

/// For the pointer alone: the keys scroll by choosing.
fn turn_buttons(ui: &mut Ui) -> f32 {
    let theme = ui.theme();
    let pair = row().right_to_left(false).shrink(0).align_items(Align::Center).color(theme.muted_text);
    pair.padding_x(2).show_with(ui, |ui| {
        let turns =
            [(Icon::ChevronLeft, Word::ScrollLeft, -PAGE), (Icon::ChevronRight, Word::ScrollRight, PAGE)];
        let mut clicked = |(symbol, name, _): &(Icon, Word, f32)| {
            let turner = button("").icon(*symbol).name(ui.say(*name)).quiet().padding(3);
            turner.tab_index(-1).behavior(BehaviorFlags::KEYBOARD_EQUIVALENT).show(ui).clicked()
        };
        turns.into_iter().filter(&mut clicked).map(|(.., turn)| turn).sum()
    })
}
