//! The list that drops down from a select or a combo box.

use tilepane_core::style::{Align, BehaviorFlags, Side};
use tilepane_core::{Element, Interactive, Painted, Styled, Typeset, Ui};

use super::list::Dropdown;
use super::rows::Rows;
use crate::controls::options::Custom;
use crate::overlays::overlay::surface;
use crate::{Icon, Themed, icon, row};

const WIDEST: f32 = 480.0;
const CHECK: f32 = 16.0;
/// What the text of a closed control asks for, so that the control does not change with its value.
pub(super) const TEXT_WIDTH: f32 = 138.0;

pub(super) struct Popup<'a> {
    /// The option that is the control's value.
    pub(super) chosen: Option<usize>,
    /// Stands in for no rows.
    pub(super) note: &'a str,
    pub(super) flags: BehaviorFlags,
}

pub(super) enum Outcome {
    Open,
    Dismissed,
    /// With the index of the option.
    Chosen(usize),
}

impl Popup<'_> {
    /// Shows the list under the enclosing control.
    pub(super) fn show<T, D>(
        self,
        ui: &mut Ui,
        list: &mut Dropdown,
        rows: &Rows<T, D>,
        mut custom: Custom<T>,
    ) -> Outcome {
        let (theme, control, least_width) = (ui.theme(), ui.response(), ui.size().x);
        let (chosen, is_steered) = (rows.filter.row_of(self.chosen), list.is_steered);
        list.follow_value(chosen, rows);
        let panel = surface(Element::new(), &theme)
            .anchored(&control, Side::Below, 4, false)
            .clear_of_anchor()
            .behavior(BehaviorFlags::STEERED_BY_ANCHOR | self.flags)
            .min_width(list.width.max(least_width).min(ui.window_size().x))
            .max_width(WIDEST.max(least_width));
        let listed = list.show(ui, panel, rows, self.note, |ui, option, index, is_meant| {
            let is_chosen = chosen == Some(index);
            let option = option.key(rows.option(index)).selected(is_chosen);
            let option = option.when(is_steered && is_meant, |e| e.outline(2, -2, theme.accent));
            option.when(is_chosen, |e| e.background(theme.chosen)).show(ui, |ui| {
                let room = if is_chosen { 0.0 } else { CHECK + theme.space.small };
                if let Some(custom) = &mut custom {
                    let content = row().grow(1).min_width(0).margin_end(room).align_items(Align::Center);
                    content.gap(theme.space.small).show(ui, |ui| custom(ui, rows.value(index)));
                } else {
                    Element::new().grow(1).ellipsis().margin_end(room).show_text(ui, rows.text(index));
                }
                if is_chosen {
                    let check = icon(Icon::Check).width(CHECK).color(theme.accent);
                    check.when_disabled(|s| s.color(theme.disabled_text)).show(ui);
                }
            })
        });
        listed.active.inspect(|option| ui.set_active_descendant(option));
        match listed.clicked {
            _ if listed.list.dismissed() => Outcome::Dismissed,
            Some(row) => Outcome::Chosen(rows.option(row)),
            None => Outcome::Open,
        }
    }
}
