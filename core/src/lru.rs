use std::hash::Hash;

use lru::LruCache;
use rustc_hash::FxBuildHasher;

/// A cache that, when trimmed, drops what was used longest ago until it fits a budget in bytes. It is for
/// a widget that keeps what is slow to make, as `image` does its pictures.
///
/// ```
/// # use tilepane_core::Lru;
/// let mut thumbnails = Lru::new(2500);
/// for name in ["a", "b", "c"] {
///     thumbnails.get_or_insert_with(name, || (vec![0_u8; 1000], 1000));
///     thumbnails.trim();
/// }
/// assert!(thumbnails.get("a").is_none() && thumbnails.get("c").is_some());
/// ```
pub struct Lru<K, V> {
    /// Each value with its size.
    entries: LruCache<K, (V, usize), FxBuildHasher>,
    budget: usize,
    bytes: usize,
}

impl<K: Eq + Hash, V> Lru<K, V> {
    /// An entry's own fields, its two links and its two pointers in the table.
    const ENTRY_BYTES: usize = size_of::<(K, V, [usize; 5])>();

    /// An empty cache with a budget in bytes.
    pub fn new(budget: usize) -> Self {
        Self { entries: LruCache::unbounded_with_hasher(FxBuildHasher), budget, bytes: 0 }
    }

    /// `make` gives the value and its size in bytes.
    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> (V, usize)) -> &mut V {
        let counted = || {
            let (value, bytes) = make();
            self.bytes += bytes + Self::ENTRY_BYTES;
            (value, bytes + Self::ENTRY_BYTES)
        };
        &mut self.entries.get_or_insert_mut(key, counted).0
    }

    /// The value for `key`, which then counts as just used.
    pub fn get(&mut self, key: K) -> Option<&V> {
        self.entries.get(&key).map(|(value, _)| value)
    }

    /// Takes out the value for `key`.
    pub fn remove(&mut self, key: K) -> Option<V> {
        let (value, bytes) = self.entries.pop(&key)?;
        self.bytes -= bytes;
        Some(value)
    }

    /// Drops the values whose keys `keeps` refuses.
    pub fn retain(&mut self, keeps: impl Fn(&K) -> bool) {
        self.entries.retain(|key, _| keeps(key));
        self.bytes = self.entries.iter().map(|(_, (_, bytes))| bytes).sum();
    }

    /// The size of all the entries.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether a [`trim`](Self::trim) would drop anything.
    pub fn is_over_budget(&self) -> bool {
        self.bytes > self.budget
    }

    /// Goes well below the budget, so that the next few insertions need no trim. The newest entry stays.
    pub fn trim(&mut self) {
        if !self.is_over_budget() {
            return;
        }
        while self.bytes > self.budget / 4 * 3 && self.entries.len() > 1 {
            self.bytes -= self.entries.pop_lru().map_or(0, |(_, (_, bytes))| bytes);
        }
    }
}
