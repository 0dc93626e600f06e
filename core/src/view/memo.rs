use std::hash::Hash;
use std::panic::Location;

use super::element::Shown;
use super::state::State;
use super::ui::{Ui, hash_key};
use crate::diagnostics::Site;

/// A part of the view that is skipped while its dependencies stay equal. Made by [`memo`].
#[must_use = "a memo does nothing until `.show(ui, ..)`"]
pub struct Memo<D> {
    dependencies: D,
    key: Option<u64>,
}

/// What a memo last ran with: its dependencies, the versions of the shared values, and its call site,
/// which can change under one key.
struct LastRun<D>(Option<(D, [u64; 2], Site)>);

/// Keeps a subtree without running its closure for as long as `dependencies` stay equal.
///
/// The dependencies must cover all that the closure reads from your state. Input, a timer, a wake, a
/// size that it read and a new theme run it by themselves. A memo adds no box.
///
/// ```
/// # use tilepane_core::{Element, Interactive, Ui, memo, style::Role};
/// /// Whatever changes `lines` also adds one to `revision`.
/// fn log(lines: &[String], revision: u64, ui: &mut Ui) {
///     memo(revision).show(ui, |ui| {
///         for line in lines {
///             Element::new().role(Role::Label).show(ui, |ui| ui.set_text(line));
///         }
///     });
/// }
/// ```
pub fn memo<D: PartialEq + 'static>(dependencies: D) -> Memo<D> {
    Memo { dependencies, key: None }
}

impl<D: PartialEq + 'static> Memo<D> {
    /// Identifies the memo by `key` rather than by its place in the code.
    pub fn key(self, key: impl Hash) -> Self {
        Self { key: Some(hash_key(key)), ..self }
    }

    /// Declares the subtree, running `content` only if it has to.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
        let id = ui.tree.declare_scope(Location::caller(), self.key);
        let this_run =
            Some((self.dependencies, [ui.tree.shared_version, ui.provided_version()], Location::caller()));
        let reopened =
            ui.tree.nodes[id].open_until_run >= ui.tree.builder.run || ui.tree.builder.labelling.is_some();
        let last_run = State::borrow(ui.tree, id, || LastRun::<D>(None));
        if reopened || last_run.as_ref().is_none_or(|last_run| last_run.0 != this_run) {
            ui.inside(id, content);
            if let Some(mut last_run) = last_run {
                last_run.0 = this_run;
            }
        }
    }
}
