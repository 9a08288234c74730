use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// Keeps one value for each shared source, by identity, until that source is dropped.
pub struct Cache<Source, Value>(BTreeMap<usize, (Weak<Source>, Value)>);

impl<Source, Value> Default for Cache<Source, Value> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Source, Value> Cache<Source, Value> {
    pub fn get(&self, source: &Arc<Source>) -> Option<&Value> {
        self.0.get(&Arc::as_ptr(source).addr()).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, source: &Arc<Source>) -> Option<&mut Value> {
        self.0.get_mut(&Arc::as_ptr(source).addr()).map(|(_, value)| value)
    }

    pub fn remove(&mut self, source: &Arc<Source>) {
        self.0.remove(&Arc::as_ptr(source).addr());
    }

    pub fn get_or_try_insert<E>(
        &mut self,
        source: &Arc<Source>,
        make: impl FnOnce() -> Result<Value, E>,
    ) -> Result<&mut Value, E> {
        use std::collections::btree_map::Entry;
        // The weak pointer pins the allocation, so no other source can take this address.
        let (_, value) = match self.0.entry(Arc::as_ptr(source).addr()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert((Arc::downgrade(source), make()?)),
        };
        Ok(value)
    }

    /// The sources that still exist.
    pub fn sources(&self) -> impl Iterator<Item = Arc<Source>> {
        self.0.values().filter_map(|(source, _)| source.upgrade())
    }

    pub fn drop_unused(&mut self) {
        self.0.retain(|_, (source, _)| source.strong_count() > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_a_value_exactly_as_long_as_its_source() {
        let source = Arc::new(1);
        let twin = Arc::new(1);
        let value = Arc::new(());
        let mut cache = Cache::default();
        cache.get_or_try_insert(&source, || Ok::<_, ()>(value.clone())).unwrap();
        cache.drop_unused();
        assert!(cache.get_or_try_insert(&source, || Err(())).is_ok() && cache.get(&twin).is_none());
        drop(source);
        cache.drop_unused();
        assert_eq!(Arc::strong_count(&value), 1);
    }
}
