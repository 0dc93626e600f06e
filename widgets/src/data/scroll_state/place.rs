use tilepane_core::glam::Vec2;

/// How many keys a place has, so that it outlives the first few of its items.
pub(super) const KEYS_IN_PLACE: usize = 8;

/// Where a [`ScrollState`](crate::ScrollState) was: the first items in view, and how far into them.
///
/// It is restored to the first of those items that is still there, and by its index if none is. A place at the very
/// start stays at the start, and one at the end of a widget that sticks to its end stays at the end. With the `serde`
/// feature it can be saved, keys and all.
///
/// ```
/// # use tilepane_widgets::{ScrollAlign, ScrollPlace, ScrollState};
/// fn follow_link(scroll: &mut ScrollState<u64>, history: &mut Vec<ScrollPlace<u64>>, target: u64) {
///     history.push(scroll.place());
///     scroll.scroll_to_key(target, ScrollAlign::Center);
/// }
///
/// fn go_back(scroll: &mut ScrollState<u64>, history: &mut Vec<ScrollPlace<u64>>) {
///     if let Some(place) = history.pop() {
///         scroll.restore(place);
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ScrollPlace<K = usize> {
    pub(super) offset: Vec2,
    pub(super) is_at_end: bool,
    /// Of the first item in view.
    pub(super) index: usize,
    /// How far the view starts after that item does.
    pub(super) inside: f32,
    /// Of that item and the next, in a keyed list.
    pub(super) keys: Vec<K>,
    /// Hashes of those keys in a plain scroller, which does not know their type. They are short enough for any format.
    pub(super) key_ids: Vec<u32>,
}

/// Where a widget starts: at its start, or at its end if it sticks to that.
impl<K> Default for ScrollPlace<K> {
    fn default() -> Self {
        let (keys, key_ids) = Default::default();
        Self { offset: Vec2::ZERO, is_at_end: true, index: 0, inside: 0.0, keys, key_ids }
    }
}

impl<K> ScrollPlace<K> {
    /// The index to go to, given those that its items have now. One that `is_return` does what the widget would have
    /// done had it been shown, and so stays where it was if they were reordered.
    pub(super) fn index_among(&self, found: &[Option<usize>], is_return: bool) -> Option<usize> {
        let mut survivors = found.iter().flatten();
        let is_reordered = is_return && !survivors.clone().is_sorted();
        survivors.next().map(|&first| if is_reordered { self.index } else { first })
    }

    /// Whether it is at the very start, where a new first item is to be seen, unless the widget `sticks` to its end.
    pub(super) fn stays_at_start(&self, sticks: bool) -> bool {
        !sticks && self.index == 0 && self.inside <= 0.0
    }
}
