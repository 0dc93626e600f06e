//! The list of what changed in a picture.

use tilepane::prelude::*;
use tilepane::testing::Cause;
use tilepane::testing::review::Failure;

use super::parts::swatch;
use super::stage::{MARK, Outline, Stage};

const ROW: f32 = 30.0;
/// More rows than this scroll. Half of one shows that they do.
const MOST_ROWS: f32 = 4.5;

/// The places of the causes. Those of one widget share theirs, and so its number.
pub(super) fn outlines(failure: &Failure) -> Vec<Outline> {
    let places = failure.causes().chunk_by(|a, b| a.rect == b.rect);
    places.map(|same| Outline { rect: same[0].rect, is_in_baseline: same[0].property == "removed" }).collect()
}

pub(super) fn show(ui: &mut Ui, failure: &Failure, stage: &mut Stage) {
    let (theme, causes) = (ui.theme(), failure.causes());
    if causes.is_empty() && failure.remark().is_empty() {
        return;
    }
    let mut highlighted = None;
    let panel = column().shrink(0).padding_x(8).padding_y(6).background(theme.surface);
    panel.border_top(1, theme.border).font_size(theme.font.caption).show(ui, |ui| {
        let rows = list(causes.len()).key(failure).name("Causes");
        rows.height(ROW * (causes.len() as f32).min(MOST_ROWS)).show(ui, |ui, index| {
            let outline = causes[..=index].windows(2).filter(|pair| pair[0].rect != pair[1].rect).count();
            let row = show_row(ui, &causes[index], outline + 1);
            if row.clicked() {
                stage.zoom_to(causes[index].rect);
                ui.rerun();
            }
            highlighted = highlighted.or(row.is_hovered().then_some(outline));
        });
        if !failure.remark().is_empty() {
            label(failure.remark()).muted().padding_x(8).padding_y(4).max_lines(2).selectable().show(ui);
        }
    });
    if std::mem::replace(&mut stage.highlighted, highlighted) != highlighted {
        ui.rerun();
    }
}

fn show_row(ui: &mut Ui, cause: &Cause, number: usize) -> Response {
    let theme = ui.theme();
    let line = row().height(ROW).gap(4).align_items(Align::Center);
    line.show_with(ui, |ui| {
        let target =
            row().grow(1).basis(0).min_width(0).height(ROW).padding_x(8).gap(8).radius(theme.radius.small);
        let target =
            target.role(Role::Button).name(cause).tooltip(cause).clickable().focusable().tracks_hover();
        let target =
            target.hover(|s| s.tint(theme.hover_tint)).keyboard_focused(|s| s.outline(2, -2, theme.accent));
        let target = target.align_items(Align::Center).show(ui, |ui| {
            let tag =
                row().min_width(18).height(18).padding_x(4).radius(9).shrink(0).center().background(MARK);
            tag.show(ui, |ui| label(number).font_size(11).font_weight(600).color(Color::WHITE).show(ui));
            label(&cause.widget).font_weight(600).ellipsis().shrink(0).max_width(percent(35)).show(ui);
            if cause.count > 1 {
                badge(format_args!("and {} more", cause.count - 1)).shrink(0).show(ui);
            }
            label(&cause.property).text_wrap(false).shrink(0).show(ui);
            if cause.old != cause.new && !cause.new.is_empty() {
                show_value(ui, &cause.old);
                icon(Icon::ArrowRight).font_size(13).color(theme.muted_text).show(ui);
                show_value(ui, &cause.new);
            }
            if let Some(location) = &cause.location {
                let location = label(location).muted().monospace().font_size(12).text_align(TextAlign::End);
                location.grow(1).min_width(0).ellipsis_at(EllipsisAt::Start).show(ui);
            }
        });
        if let Some(location) = &cause.location {
            let copy = button("").icon(Icon::Copy).quiet().padding(5).color(theme.muted_text);
            if copy.tooltip("Copy the location").show(ui).clicked() {
                ui.clipboard().set_text(location);
            }
        }
        target
    })
}

#[track_caller]
fn show_value(ui: &mut Ui, value: &str) {
    let theme = ui.theme();
    let chip = row().min_width(0).gap(5).padding_x(6).padding_y(1).align_items(Align::Center);
    chip.radius(theme.radius.small).background(theme.sunken).show(ui, |ui| {
        let hex = value
            .strip_prefix('#')
            .and_then(|digits| Some((digits.len(), u32::from_str_radix(digits, 16).ok()?)));
        if let Some((length @ (6 | 8), number)) = hex {
            let [r, g, b, a] = if length == 6 { number << 8 | 0xff } else { number }.to_be_bytes();
            swatch(ui, Color::rgba(r, g, b, a));
        }
        label(value).monospace().font_size(12).min_width(0).ellipsis().show(ui);
    });
}
