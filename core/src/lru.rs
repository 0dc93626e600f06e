use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A cache that, when trimmed, drops what was used longest ago until it fits a budget.
pub struct Lru<K, V> {
    entries: FxHashMap<K, Entry<V>>,
    budget: usize,
    bytes: usize,
    uses: u64,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    last_used: u64,
}

impl<K: Copy + Eq + Hash, V> Lru<K, V> {
    /// An empty cache with a budget in bytes.
    pub fn new(budget: usize) -> Self {
        Self { entries: FxHashMap::default(), budget, bytes: 0, uses: 0 }
    }

    /// `make` gives the value and its size in bytes.
    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> (V, usize)) -> &mut V {
        self.uses += 1;
        let entry = self.entries.entry(key).or_insert_with(|| {
            let (value, bytes) = make();
            let bytes = bytes + size_of::<(K, Entry<V>)>();
            self.bytes += bytes;
            Entry { value, bytes, last_used: 0 }
        });
        entry.last_used = self.uses;
        &mut entry.value
    }

    /// The value for `key`, which then counts as just used.
    pub fn get(&mut self, key: K) -> Option<&V> {
        self.uses += 1;
        let entry = self.entries.get_mut(&key)?;
        entry.last_used = self.uses;
        Some(&entry.value)
    }

    /// Drops the value for `key`.
    pub fn remove(&mut self, key: K) {
        self.bytes -= self.entries.remove(&key).map_or(0, |entry| entry.bytes);
    }

    /// Drops the values whose keys `keeps` refuses.
    pub fn retain(&mut self, keeps: impl Fn(&K) -> bool) {
        let dropped = self.entries.extract_if(|key, _| !keeps(key));
        self.bytes -= dropped.map(|(_, entry)| entry.bytes).sum::<usize>();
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
        let mut by_age: Vec<(u64, K)> =
            self.entries.iter().map(|(key, entry)| (entry.last_used, *key)).collect();
        by_age.sort_unstable_by_key(|(last_used, _)| *last_used);
        by_age.pop();
        for (_, key) in by_age {
            if self.bytes > self.budget / 4 * 3 {
                self.remove(key);
            }
        }
    }
}
