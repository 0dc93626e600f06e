//! One command in the list.

use tilepane_core::input::Chord;
use tilepane_core::text::{SpanStyle, TextSpan};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use crate::controls::options::Property;
use crate::overlays::dropdown::rows::Rows;
use crate::overlays::overlay::{faint, show_shortcut};
use crate::{Icon, Localized, Theme, Themed, icon};

const ICON: f32 = 16.0;
/// From here on come scripts whose letters join, which a change of weight would part.
const JOINING: char = '\u{600}';

/// What a command has besides its text.
pub(super) struct Details<'a, T> {
    pub(super) icon: Property<'a, T, Option<Icon>>,
    pub(super) shortcut: Property<'a, T, Option<Chord>>,
}

impl<T> Details<'_, T> {
    pub(super) fn shortcut(&self, command: &T) -> Option<Chord> {
        self.shortcut.as_ref()?(command)
    }
}

pub(super) fn show_row<T, D>(
    ui: &mut Ui,
    option: Element,
    rows: &Rows<T, D>,
    row: usize,
    details: &Details<T>,
    is_lit: bool,
) -> Response {
    let (theme, command) = (ui.theme(), rows.value(row));
    let keys = details.shortcut(command).map(|chord| ui.locale().shortcut(chord));
    let heading = Some(rows.heading(row)).filter(|text| !text.is_empty() && rows.filter.sections.is_empty());
    let option = match (heading, keys.as_deref()) {
        (Some(heading), Some(keys)) => option.description(format_args!("{heading}, {keys}")),
        (heading, keys) => heading.or(keys).into_iter().fold(option, Interactive::description),
    };
    let option = option.selected(is_lit).padding_end(theme.space.medium);
    option.when(is_lit, |e| e.background(theme.chosen)).show(ui, |ui| {
        match details.icon.as_ref().map(|icon| icon(command)) {
            Some(Some(symbol)) => _ = faint(icon(symbol).width(ICON), &theme).show(ui),
            Some(None) => _ = Element::new().width(ICON).shrink(0).show(ui, |_| ()),
            None => {}
        }
        let text = Element::new().min_width(0).ellipsis();
        text.show(ui, |ui| ui.set_rich_text(rows.text(row), &marks(rows, row, &theme), None));
        // It takes the room that is left, and so is cut before the command's own text is.
        let group = faint(Element::new(), &theme).font_size(theme.font.caption - 1.0);
        group.grow(1).width(0).ellipsis().show_text(ui, heading.unwrap_or_default());
        keys.inspect(|keys| show_shortcut(ui, &theme, keys));
    })
}

fn marks<T, D>(rows: &Rows<T, D>, row: usize, theme: &Theme) -> Vec<TextSpan> {
    let pair = rows.filter.query.as_ref().zip(rows.filter.candidate(rows.option(row)));
    let ranges = pair.map(|(query, candidate)| query.marks(candidate)).unwrap_or_default();
    let mut style = SpanStyle::default();
    style.color = rows.is_enabled(row).then_some(theme.accent);
    // The colour alone would be lost on some eyes.
    style.underline = ranges.iter().any(|range| rows.text(row)[range.clone()].contains(|c| c >= JOINING));
    style.weight = (!style.underline).then_some(700);
    ranges.into_iter().map(|range| TextSpan { range, style }).collect()
}
