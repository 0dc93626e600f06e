//! Values, such as the theme, that every node of a window can read.

use std::any::{Any, TypeId};
use std::rc::Rc;

use super::Tree;

/// A value with its type beside it, since most widgets search for the theme in every run.
pub(crate) struct SharedValue {
    type_id: TypeId,
    value: Rc<dyn Any>,
}

impl SharedValue {
    pub(crate) fn new(value: Rc<dyn Any>) -> Self {
        Self { type_id: (*value).type_id(), value }
    }

    /// The value, if it is a `T`.
    #[inline]
    pub(crate) fn of_type<T: 'static>(&self) -> Option<&Rc<dyn Any>> {
        (self.type_id == TypeId::of::<T>()).then_some(&self.value)
    }
}

impl Tree {
    #[inline]
    pub(crate) fn find_shared<T: 'static>(&self) -> Option<&Rc<dyn Any>> {
        self.shared.iter().rev().find_map(SharedValue::of_type::<T>)
    }

    /// The window's one value of type `T`. It starts as the default.
    pub fn shared<T: Default + 'static>(&mut self) -> Rc<T> {
        self.find_shared::<T>().and_then(|value| value.clone().downcast().ok()).unwrap_or_else(|| {
            let value = Rc::new(T::default());
            self.shared.push(SharedValue::new(value.clone()));
            value
        })
    }

    /// Makes `value` the window's one value of its type, and asks for a run.
    pub fn share(&mut self, value: Rc<dyn Any>) {
        self.replace_shared(value);
        self.request_run();
    }

    pub(crate) fn replace_shared(&mut self, value: Rc<dyn Any>) {
        let value = SharedValue::new(value);
        self.shared.retain(|old| old.type_id != value.type_id);
        self.shared.push(value);
        self.shared_version += 1;
    }
}
