//! How the site's in-memory caches are set up.

use std::hash::Hash;

use moka::policy::EvictionPolicy;
use moka::sync::Cache;

/// The default policy would keep an old, much used value and turn the newest away.
pub fn lru<K, V>(capacity: u64) -> Cache<K, V>
where
    K: Hash + Eq + Send + Sync + 'static,
    V: Clone + Send + Sync + 'static,
{
    Cache::builder().max_capacity(capacity).eviction_policy(EvictionPolicy::lru()).build()
}
