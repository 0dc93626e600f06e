//! Cut, Copy, Paste and the like, in menus.

use tilepane_core::Ui;
use tilepane_core::input::EditCommand;

use super::item::{MenuItem, menu_item, menu_separator};
use super::level::Surroundings;

/// The item for a command of an Edit menu. It acts on the widget that had the focus, is disabled while that
/// cannot carry it out, and shows the platform's key, which it leaves to the widget.
///
/// ```
/// # use tilepane_core::{Ui, input::EditCommand};
/// # use tilepane_widgets::{edit_menu_item, prelude::*};
/// fn edit_menu(ui: &mut Ui) {
///     menu("Edit").show(ui, |ui| {
///         edit_menu_item(EditCommand::Copy).icon(Icon::Copy).show(ui);
///         edit_menu_item(EditCommand::Paste).icon(Icon::ClipboardPaste).show(ui)
///     });
/// }
/// ```
pub fn edit_menu_item(command: EditCommand) -> MenuItem<'static> {
    menu_item("").editing(command)
}

/// Declares an [`edit_menu_item`] for every command, in the usual groups.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::{edit_menu_items, prelude::*};
/// fn note(text: &mut String, ui: &mut Ui) {
///     let input = text_area(text).name("Note").show(ui);
///     context_menu(&input).show(ui, |ui| {
///         edit_menu_items(ui);
///         if menu_item("Sign").show(ui).clicked() {
///             text.push_str("Ada");
///         }
///     });
/// }
/// ```
#[track_caller]
pub fn edit_menu_items(ui: &mut Ui) {
    ui.scope(|ui| show_groups(ui, &EditCommand::ALL));
}

pub(super) fn show_groups(ui: &mut Ui, commands: &[EditCommand]) {
    let is_long = commands.contains(&EditCommand::Undo);
    for &command in commands {
        if is_long && matches!(command, EditCommand::Cut | EditCommand::SelectAll) {
            menu_separator().show(ui);
        }
        edit_menu_item(command).show(ui);
    }
}

/// Ends a program's menu with those of `commands` that it has no item for.
pub(super) fn show_missing(ui: &mut Ui, commands: &[EditCommand]) {
    let around = ui.shared::<Surroundings>();
    let covered = around.level.covered_edits.get();
    let missing: Vec<_> = commands.iter().copied().filter(|&command| !covered[command as usize]).collect();
    if !missing.is_empty() {
        menu_separator().show(ui);
        show_groups(ui, &missing);
    }
    around.level.covered_edits.set(covered);
}
