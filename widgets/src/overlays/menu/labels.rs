//! The words for the edit commands.

use tilepane_core::input::EditCommand;

/// What the edit commands are called in menus. They are in English until a view shares others.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::EditLabels;
/// fn view(ui: &mut Ui) {
///     ui.set_shared(EditLabels(["Annuler", "Rétablir", "Couper", "Copier", "Coller", "Supprimer", "Tout sélectionner"]
///         .map(Into::into)));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditLabels(
    /// In the order of [`EditCommand::ALL`].
    pub [std::borrow::Cow<'static, str>; EditCommand::ALL.len()],
);

impl Default for EditLabels {
    fn default() -> Self {
        Self(["Undo", "Redo", "Cut", "Copy", "Paste", "Delete", "Select All"].map(Into::into))
    }
}

impl EditLabels {
    /// What a command is called.
    pub fn of(&self, command: EditCommand) -> &str {
        &self.0[command as usize]
    }
}
