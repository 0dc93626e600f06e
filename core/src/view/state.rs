use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::ui::Ui;
use crate::tree::{NodeId, Tree};

/// Empty while a guard holds the value.
type Slot<T> = Cell<Option<Box<T>>>;

/// A node's private value, on loan. It does not borrow the [`Ui`], and goes back when dropped.
///
/// ```
/// # use tilepane_core::{Element, Interactive, Ui, style::Role};
/// fn spoiler(text: &str, ui: &mut Ui) {
///     Element::new().role(Role::Button).clickable().focusable().show(ui, |ui| {
///         let mut is_shown = ui.state::<bool>();
///         *is_shown ^= ui.response().clicked();
///         ui.set_text(if *is_shown { text } else { "Click to see" });
///     });
/// }
/// ```
pub struct State<T> {
    slot: Rc<Slot<T>>,
    /// Only `drop` empties this.
    value: Option<Box<T>>,
}

impl<T: 'static> State<T> {
    /// `None` if another guard holds the value.
    pub(super) fn borrow(tree: &mut Tree, id: NodeId, initial: impl FnOnce() -> T) -> Option<Self> {
        let slots = &mut tree.nodes[id].extras.get_or_insert_default().private_state;
        let found = slots.iter().find_map(|slot| slot.clone().downcast::<Slot<T>>().ok());
        let slot = found.unwrap_or_else(|| {
            let slot = Rc::new(Cell::new(Some(Box::new(initial()))));
            slots.push(slot.clone());
            slot
        });
        Some(Self { value: Some(slot.take()?), slot })
    }
}

impl<T> Deref for State<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_deref().expect("a guard holds its value until it is dropped")
    }
}

impl<T> DerefMut for State<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_deref_mut().expect("a guard holds its value until it is dropped")
    }
}

impl<T> Drop for State<T> {
    fn drop(&mut self) {
        self.slot.set(self.value.take());
    }
}

impl Ui<'_> {
    /// The enclosing node's or scope's private value of type `T`. It starts as the default and dies
    /// with the node.
    ///
    /// # Panics
    /// If the same node's `T` is already held.
    #[track_caller]
    pub fn state<T: Default + 'static>(&mut self) -> State<T> {
        self.state_or(T::default)
    }

    /// Like [`state`](Self::state), starting from `initial()`.
    ///
    /// # Panics
    /// If the same node's `T` is already held.
    #[track_caller]
    pub fn state_or<T: 'static>(&mut self, initial: impl FnOnce() -> T) -> State<T> {
        let Some(state) = State::borrow(self.tree, self.current_node(), initial) else {
            panic!(
                "this node's `{}` state is already held. Drop the first guard, or wrap one user in `ui.scope`",
                std::any::type_name::<T>()
            );
        };
        state
    }
}
