//! A small cache for values that never change, such as Codex revisions.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// Holds the `capacity` values most recently used.
pub struct Cache<K, V> {
    capacity: usize,
    newest_first: Mutex<VecDeque<(K, Arc<V>)>>,
}

impl<K: PartialEq, V> Cache<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, newest_first: Mutex::default() }
    }

    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        let mut items = self.newest_first.lock().unwrap_or_else(PoisonError::into_inner);
        let position = items.iter().position(|(held, _)| held == key)?;
        let (key, value) = items.remove(position)?;
        items.push_front((key, Arc::clone(&value)));
        Some(value)
    }

    pub fn insert(&self, key: K, value: V) -> Arc<V> {
        let value = Arc::new(value);
        let mut items = self.newest_first.lock().unwrap_or_else(PoisonError::into_inner);
        items.retain(|(held, _)| *held != key);
        items.push_front((key, Arc::clone(&value)));
        items.truncate(self.capacity);
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_value_goes_first() {
        let cache = Cache::new(2);
        cache.insert(1, "one");
        cache.insert(2, "two");
        cache.get(&1);
        cache.insert(3, "three");
        let held = [1, 2, 3].map(|key| cache.get(&key).map(|value| *value));
        assert_eq!(held, [Some("one"), None, Some("three")]);
    }
}
