//! Shows a layout. Every panel is a keyed child of one box and is placed absolutely, so that it keeps its
//! nodes, and with them its state, wherever it moves.

use std::hash::Hash;

use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::{Dropping, Interactive, Painted, Styled, Ui};

use super::arrange::{Piece, arrange, placed, strip_and_body};
use super::header::{Caption, Command, Headers, Lifted};
use super::landing::landing;
use super::layout::DockLayout;
use super::node::EVEN;
use crate::structure::drag::parts::landing_area;
use crate::structure::splitter::divider::divider;
use crate::structure::tabs::strip;
use crate::{Localized, Word, column, tab_panel};

#[derive(Hash)]
enum Part<'a, P> {
    Header(usize),
    Divider(usize),
    Panel(&'a P),
}

/// Fills the enclosing box, and resizes the splits of `layout` as the user asks. `captions` are in reading order.
pub(super) fn show<P: Clone + Eq + Hash + 'static>(
    ui: &mut Ui,
    layout: &mut DockLayout<P>,
    mut captions: &[Caption],
    headers: &mut Headers<P>,
    content: &mut dyn FnMut(&mut Ui, &P),
) {
    let whole = Rect::new(Vec2::ZERO, ui.size());
    let (mut groups, mut last_title) = (Vec::new(), "");
    for (index, (rect, piece)) in arrange(&mut layout.root, whole).into_iter().enumerate() {
        match piece {
            Piece::Group(group) if group.panels.is_empty() => {}
            Piece::Group(group) => {
                let own = &captions[..group.panels.len()];
                captions = &captions[own.len()..];
                let has_strip = !matches!(own, [Caption { hides_lone_tab: true, .. }]);
                let [strip, body] =
                    strip_and_body(rect, if has_strip { strip::height(headers.theme) } else { 0.0 });
                let header = placed(column(), strip).key(Part::<P>::Header(index));
                let mut has_focus = match has_strip {
                    true => headers.show(ui, header, group, own),
                    false => headers.show_grip(ui, header, &group.panels[0], &own[0]),
                };
                for (tab, (panel, caption)) in group.panels.iter().zip(own).enumerate() {
                    let page = tab_panel(tab == group.shown).key(Part::Panel(panel)).name(&caption.title);
                    placed(page, body).clip().z_index(0).show(ui, |ui| {
                        content(ui, panel);
                        has_focus |= ui.holds_focus();
                        // If the focus is lost inside a panel that is still shown, the panel's content recovers it.
                        headers.is_dropped_in_panel |= tab == group.shown && ui.dropped_focus();
                    });
                }
                headers.focused_group = headers.focused_group.or(has_focus.then_some(groups.len()));
                last_title = &own[group.shown].title;
                groups.push(([rect, body], &group.panels[group.shown]));
            }
            Piece::Divider { axis, room, share } => {
                let line = placed(column(), rect).key(Part::<P>::Divider(index));
                let line = line.name(ui.say(Word::ResizePanel.with("title", last_title)));
                if let Some(asked) = divider(ui, line, axis, *share) {
                    *share = room.adjusted(*share, asked, EVEN);
                }
            }
        }
    }
    receive(ui, whole, &groups, headers);
}

/// Takes the tabs that are dropped anywhere but on another tab. Each group comes as its rectangle, that of its
/// panels, and one of those.
fn receive<P: Clone + 'static>(
    ui: &mut Ui,
    whole: Rect,
    groups: &[([Rect; 2], &P)],
    headers: &mut Headers<P>,
) {
    if headers.lifted.is_some() {
        // Cover the panels while a tab is dragged, so that they do not scroll when it nears their edges.
        for ([_, body], _) in groups {
            placed(column(), *body).z_index(1).show(ui, |_| ());
        }
    }
    let (dock, right_to_left) = (headers.dock, ui.is_right_to_left());
    let landing_at = |point: Vec2| {
        let point = if right_to_left { point.with_x(whole.max.x - point.x) } else { point };
        let ([group, body], member) =
            groups.iter().find(|([group, _], _)| group.inflated(1.0).contains(point))?;
        Some(landing(
            point.clamp(group.min, group.max.max(group.min + 1.0) - 1.0),
            [*group, *body],
            whole,
            (*member).clone(),
        ))
    };
    match ui.drop_target(|lifted: &Lifted<P>| lifted.dock == dock) {
        Dropping::Over(point) if let Some((_, room)) = landing_at(point) => {
            placed(landing_area(headers.theme), room).radius(0).z_index(2).show(ui, |_| ());
        }
        Dropping::Dropped(lifted, point) if let Some((place, _)) = landing_at(point) => {
            headers.command = Some((lifted.panel, Command::Place(place)));
        }
        _ => {}
    }
}
