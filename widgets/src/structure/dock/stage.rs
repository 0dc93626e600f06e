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
use crate::{column, tab_panel};

#[derive(Hash)]
enum Part<'a, P> {
    Header(usize),
    Divider(usize),
    Panel(&'a P),
}

/// Fills the enclosing box, and says whether a split was resized. `captions` are in reading order.
pub(super) fn show<P: Clone + Eq + Hash + 'static>(
    ui: &mut Ui,
    layout: &mut DockLayout<P>,
    mut captions: &[Caption],
    headers: &mut Headers<P>,
    content: &mut dyn FnMut(&mut Ui, &P),
) -> bool {
    let whole = Rect::new(Vec2::ZERO, ui.size());
    let (mut groups, mut is_resized, mut last_title) = (Vec::new(), false, "");
    for (index, (rect, piece)) in arrange(&mut layout.root, whole).into_iter().enumerate() {
        match piece {
            Piece::Group(group) if group.panels.is_empty() => {}
            Piece::Group(group) => {
                let ([strip, body], own) = (strip_and_body(rect), &captions[..group.panels.len()]);
                captions = &captions[own.len()..];
                let mut has_focus =
                    headers.show(ui, placed(column(), strip).key(Part::<P>::Header(index)), group, own);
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
                groups.push((rect, &group.panels[group.shown]));
            }
            Piece::Divider { axis, room, share } => {
                let line = placed(column(), rect).key(Part::<P>::Divider(index));
                if let Some(asked) = divider(ui, line.name(format_args!("Resize {last_title}")), axis, *share)
                {
                    let new = room.adjusted(*share, asked, EVEN);
                    is_resized |= std::mem::replace(share, new) != new;
                }
            }
        }
    }
    receive(ui, whole, &groups, headers);
    is_resized
}

/// Takes the tabs that are dropped anywhere but on another tab. Each group comes with one of its panels.
fn receive<P: Clone + 'static>(ui: &mut Ui, whole: Rect, groups: &[(Rect, &P)], headers: &mut Headers<P>) {
    if headers.lifted.is_some() {
        // Cover the panels while a tab is dragged, so that they do not scroll when it nears their edges.
        for (group, _) in groups {
            placed(column(), strip_and_body(*group)[1]).z_index(1).show(ui, |_| ());
        }
    }
    let (dock, right_to_left) = (headers.dock, ui.is_right_to_left());
    let landing_at = |point: Vec2| {
        let point = if right_to_left { point.with_x(whole.max.x - point.x) } else { point };
        let (group, member) = groups.iter().find(|(group, _)| group.inflated(1.0).contains(point))?;
        Some(landing(
            point.clamp(group.min, group.max.max(group.min + 1.0) - 1.0),
            *group,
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
