use std::ops::Deref;
use std::sync::Arc;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::transfer;

/// Unique among all wasm instances. It fits a JavaScript number.
pub type AssetId = u64;

/// A large and immutable part of a document, such as a scene or a heightmap. A message holds only its id: its value is
/// encoded once, and travels apart. It cannot hold another asset.
#[derive(Debug)]
pub struct Asset<T> {
    id: AssetId,
    value: Arc<T>,
}

impl<T> Asset<T> {
    pub fn new(value: impl Into<Arc<T>>) -> Self {
        Self { id: new_id(), value: value.into() }
    }

    pub fn id(&self) -> AssetId {
        self.id
    }

    /// The value, for what shares it.
    pub fn arc(&self) -> &Arc<T> {
        &self.value
    }
}

impl<T> Clone for Asset<T> {
    fn clone(&self) -> Self {
        Self { id: self.id, value: self.value.clone() }
    }
}

impl<T> Deref for Asset<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Whether the two are the same asset.
impl<T> PartialEq for Asset<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T: Serialize + Send + Sync + 'static> Serialize for Asset<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        transfer::note_sent(self.id, self.value.clone());
        self.id.serialize(serializer)
    }
}

impl<'de, T: Serialize + DeserializeOwned + Send + Sync + 'static> Deserialize<'de> for Asset<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = AssetId::deserialize(deserializer)?;
        let value = transfer::resolve(id).ok_or_else(|| D::Error::custom("an asset is missing"))?;
        Ok(Self { id, value })
    }
}

/// Instances share no counter. An id never reaches a result, so chance does no harm here.
#[cfg(target_arch = "wasm32")]
fn new_id() -> AssetId {
    (js_sys::Math::random() * (1_u64 << 53) as f64) as AssetId
}

#[cfg(not(target_arch = "wasm32"))]
fn new_id() -> AssetId {
    use std::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
