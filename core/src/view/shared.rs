//! Values, such as the theme, that code anywhere in a window or a subtree can read.

use std::any::{Any, TypeId};
use std::rc::Rc;

use super::ui::Ui;
use crate::tree::SharedValue;

/// What a scope provided last, and the version that it got then.
struct Provided<T>(Option<(Rc<T>, u64)>);

impl Ui<'_> {
    /// The value of type `T` from the nearest [`with_shared`](Self::with_shared), or else the window's, which
    /// starts as the default.
    pub fn shared<T: Default + 'static>(&mut self) -> Rc<T> {
        let found = self.find_shared::<T>();
        found.and_then(|value| value.clone().downcast().ok()).unwrap_or_else(|| self.tree.shared())
    }

    #[inline]
    pub(super) fn find_shared<T: 'static>(&self) -> Option<&Rc<dyn Any>> {
        let provided = self.tree.builder.provided.iter().rev().find_map(|(value, _)| value.of_type::<T>());
        provided.or_else(|| self.tree.find_shared::<T>())
    }

    /// Replaces the window's value of type `T`. If it differs, the view runs again and skips no memo.
    #[track_caller]
    pub fn set_shared<T: PartialEq + 'static>(&mut self, value: T) {
        if self.input.pinned != Some((self.tree.window.id, TypeId::of::<T>()))
            && self.tree.find_shared::<T>().and_then(|old| old.downcast_ref()) != Some(&value)
        {
            self.tree.replace_shared(Rc::new(value));
            // Before the root, nothing has been declared with the old value.
            if !self.tree.builder.is_before_root() {
                self.rerun();
            }
        }
    }

    /// Makes `value` the shared value of its type inside `content`, which is a [`scope`](Self::scope). When it
    /// differs from the last, no memo inside is skipped.
    #[track_caller]
    pub fn with_shared<T: PartialEq + 'static, R>(
        &mut self,
        value: T,
        content: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        self.scope(|ui| {
            let mut last = ui.state_or(|| Provided::<T>(None));
            last.0.take_if(|(old, _)| **old != value);
            let (value, version) =
                last.0.get_or_insert_with(|| (Rc::new(value), ui.tree.builder.stamp)).clone();
            let version = version.max(ui.provided_version());
            ui.tree.builder.provided.push((SharedValue::new(value), version));
            let result = content(ui);
            ui.tree.builder.provided.pop();
            result
        })
    }

    /// Grows when any value that is provided around here changes.
    pub(super) fn provided_version(&self) -> u64 {
        self.tree.builder.provided.last().map_or(0, |(_, version)| *version)
    }
}
