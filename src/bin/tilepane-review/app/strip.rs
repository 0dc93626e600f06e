//! The snapshots of the current group, and the verdicts on all of them.

use tilepane::prelude::*;
use tilepane::testing::review::Failure;

use super::super::workspace::{Verdict, Workspace};
use super::Intent;
use super::parts::{bar, frameless, small};
use super::queue::Queue;

pub(super) fn show(
    ui: &mut Ui,
    queue: &mut Queue,
    workspace: &Workspace,
    can_decide: bool,
) -> Option<Intent> {
    let (theme, (group, index), mut intent) = (ui.theme(), queue.place()?, None);
    let failures = &queue.groups()[group].failures;
    let (count, mut chosen) = (failures.len(), Some(index));
    if count == 1 {
        return None;
    }
    let met = queue.met_in_group().len();
    let which = if met == count { format!("all {count}") } else { format!("{met} of {count}") };
    column().shrink(0).background(theme.surface).border_top(1, theme.border).show(ui, |ui| {
        bar(&theme).height(36).gap(2).padding_end(8).font_size(theme.font.caption).show(ui, |ui| {
            label("In this group").font_weight(600).shrink(0).show(ui);
            label(format_args!("{} of {count}", index + 1)).muted().margin_start(6).grow(1).show(ui);
            let include =
                button(format_args!("Include {} that came since", count - met)).icon(Icon::RefreshCw);
            if met < count && small(include).color(theme.warning).tooltip("F5").show(ui).clicked() {
                intent = Some(Intent::Reload);
            }
            let reject = button(format_args!("Reject {which}")).icon(Icon::X).tooltip("Shift+R");
            if small(reject).disabled(!can_decide).show(ui).clicked() {
                intent = Some(Intent::DecideGroup(Verdict::Reject));
            }
            let accept = button(format_args!("Accept {which}")).icon(Icon::CheckCheck).tooltip("Shift+A");
            if small(accept).color(theme.accent).disabled(!can_decide).show(ui).clicked() {
                intent = Some(Intent::DecideGroup(Verdict::Accept));
            }
        });
        let cells = list(count).horizontal().selection(&mut chosen).scroll_to(Some(index)).name("Snapshots");
        let cells = frameless(cells).height(98).shrink(0).padding(10).padding_top(0).gap(2);
        cells.show(ui, |ui, index| show_cell(ui, &failures[index], workspace));
    });
    if let Some(chosen) = chosen.filter(|&chosen| chosen != index) {
        queue.go_to(group, chosen);
        ui.rerun();
    }
    intent
}

fn show_cell(ui: &mut Ui, failure: &Failure, workspace: &Workspace) {
    let (theme, name) = (ui.theme(), workspace.name_of(failure));
    column().width(120).gap(3).tooltip(&name).show(ui, |ui| {
        let frame = column().height(56).shrink(0).center().padding(3).clip().radius(theme.radius.small);
        frame.background(theme.sunken).border(1, theme.border).show(ui, |ui| match failure.is_text() {
            true => icon(Icon::FileText).font_size(22).color(theme.muted_text).show(ui),
            false => image(failure.new_path())
                .key(failure)
                .decorative()
                .size(112, 48)
                .fit(ImageFit::Contain)
                .show(ui),
        });
        label(&name).font_size(12).text_align(TextAlign::Center).ellipsis_at(EllipsisAt::Middle).show(ui)
    });
}
