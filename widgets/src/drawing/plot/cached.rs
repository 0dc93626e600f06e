//! A result that is kept until what it came from changes.

pub(super) struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub(super) fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        // The new key is kept, since it may be quicker to compare with the next.
        let kept = self.0.take().filter(|(old, _)| *old == key);
        &mut self.0.insert((key, kept.map_or_else(make, |(_, value)| value))).1
    }
}

/// The item at `index`, which is made if the list is too short.
pub(super) fn slot<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    list.resize_with(list.len().max(index + 1), T::default);
    &mut list[index]
}
