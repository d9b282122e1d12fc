//! Keeps what is costly to make and is asked for again in every trial.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// A bounded store of results. When it is full it starts afresh, so only its speed depends on what came before.
pub struct Memo<K, V> {
    capacity: usize,
    kept: Mutex<BTreeMap<K, V>>,
}

impl<K: Ord, V: Clone> Memo<K, V> {
    pub const fn new(capacity: usize) -> Self {
        Self { capacity, kept: Mutex::new(BTreeMap::new()) }
    }

    pub fn get_or_make(&self, key: K, make: impl FnOnce(&K) -> V) -> V {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = kept.get(&key) {
            return value.clone();
        }
        if kept.len() >= self.capacity {
            kept.clear();
        }
        kept.entry(key).or_insert_with_key(make).clone()
    }
}

#[test]
fn a_result_is_made_once_until_too_many_others_push_it_out() {
    let (memo, mut made) = (Memo::new(2), Vec::new());
    for key in [1, 2, 1, 2, 3, 3, 1] {
        let make = |key: &i32| {
            made.push(*key);
            key * 10
        };
        assert_eq!(memo.get_or_make(key, make), key * 10);
    }
    assert_eq!(made, [1, 2, 3, 1]);
}
