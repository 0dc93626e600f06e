//! The groups of failures, one row for each cause.

use tilepane::prelude::*;
use tilepane::testing::review::FailureGroup;

use super::super::wording::{capitalized, counted};
use super::super::workspace::Workspace;
use super::parts::frameless;
use super::queue::Queue;

pub(super) fn show(ui: &mut Ui, queue: &mut Queue, workspace: &Workspace) {
    let theme = ui.theme();
    column().grow(1).min_height(0).background(theme.surface).show(ui, |ui| {
        column().padding_x(16).padding_top(12).gap(2).shrink(0).show(ui, |ui| {
            label("Snapshot review")
                .role(Role::Heading)
                .font_size(theme.font.title)
                .font_weight(600)
                .show(ui);
            let shown = queue.groups().iter().map(|group| group.failures.len()).sum::<usize>();
            let groups = counted(queue.groups().len(), "group");
            let tally = match queue.failures().len() {
                0 => "No failures".to_owned(),
                all if all == shown => format!("{} in {groups}", counted(all, "failure")),
                all => format!("{shown} of {}", counted(all, "failure")),
            };
            label(tally).muted().font_size(theme.font.caption).ellipsis().show(ui);
        });
        let filter = text_input(&mut queue.filter).hint("Filter by name, cause or file").name("Filter");
        let filter = filter.margin(12).margin_bottom(4).shrink(0).show(ui);
        if filter.changed() {
            queue.apply_filter(workspace);
            ui.rerun();
        }
        if ui.shortcut(Key::Char('/')) {
            ui.focus(&filter);
        }

        let before = queue.place().map(|(group, _)| group);
        let (groups, mut chosen) = (queue.groups(), before);
        let rows = list(groups.len()).selection(&mut chosen).scroll_to(before).name("Groups");
        let rows = frameless(rows).padding(8).gap(2).grow(1).basis(0);
        let rows = rows.show(ui, |ui, index| show_row(ui, &groups[index], workspace));
        // The letters are commands again once the focus has left the filter.
        if filter.submitted() {
            ui.focus_first_in(&rows);
        }
        if let Some(group) = chosen.filter(|_| chosen != before) {
            queue.go_to(group, 0);
            ui.rerun();
        }
    });
}

/// What changed, and how. The lines of code are left to the list of causes, which has room for them.
fn headline(group: &FailureGroup) -> (String, String) {
    let causes = group.failures[0].causes();
    let locations = causes.iter().take(8).filter_map(|cause| cause.location.as_ref());
    let title = locations.fold(group.title.clone(), |title, at| title.replacen(&format!(" at {at}"), "", 1));
    // A widget's name may have any sign in it.
    let start =
        causes.first().filter(|cause| title.starts_with(&cause.widget)).map_or(0, |cause| cause.widget.len());
    let end = [": ", ". ", ", "].iter().filter_map(|mark| title[start..].find(mark)).min();
    let (what, how) = end.map_or((&*title, ""), |end| (&title[..start + end], &title[start + end + 2..]));
    (capitalized(what), how.to_owned())
}

fn show_row(ui: &mut Ui, group: &FailureGroup, workspace: &Workspace) {
    let (theme, first) = (ui.theme(), &group.failures[0]);
    let (symbol, tone) = match first {
        _ if first.problem().is_some() => (Icon::TriangleAlert, theme.danger),
        _ if !first.has_baseline() => (Icon::CirclePlus, theme.success),
        _ if first.causes().first().is_some_and(|cause| cause.widget == "Theme") => {
            (Icon::Palette, theme.accent)
        }
        _ if first.is_text() => (Icon::FileText, theme.accent),
        _ => (Icon::Image, theme.accent),
    };
    row()
        .grow(1)
        .min_width(0)
        .padding_y(8)
        .gap(10)
        .tooltip(capitalized(&group.title))
        .align_items(Align::Start)
        .show(ui, |ui| {
            icon(symbol).color(tone).margin_top(2).show(ui);
            column().grow(1).basis(0).min_width(0).gap(1).show(ui, |ui| {
                let (what, how) = headline(group);
                row().gap(8).align_items(Align::Start).show(ui, |ui| {
                    label(what)
                        .grow(1)
                        .basis(0)
                        .min_width(0)
                        .font_weight(600)
                        .text_wrap(true)
                        .max_lines(2)
                        .show(ui);
                    badge(group.failures.len()).color(theme.text).shrink(0).show(ui)
                });
                if !how.is_empty() {
                    label(how).font_size(theme.font.caption).text_wrap(true).max_lines(2).show(ui);
                }
                let names = match group.failures.len() - 1 {
                    0 => workspace.name_of(first),
                    more => format!("{} and {more} more", workspace.name_of(first)),
                };
                label(names).muted().font_size(theme.font.caption).ellipsis_at(EllipsisAt::Middle).show(ui);
            });
        });
}
