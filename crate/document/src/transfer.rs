//! How values travel between wasm instances. These bytes have no version and are never stored.
//!
//! A message names its [`Asset`](crate::Asset)s by id. After [`encode`], the sender asks for [`sent_assets`] and
//! encodes those that have never been encoded. Before [`decode`], the receiver provides each [`missing_asset`].

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use postcard::ser_flavors::Size;
pub use postcard::{Error, Result, from_bytes as decode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::AssetId;

/// The value of an asset of any type.
pub(crate) trait Payload: Any + Send + Sync {
    fn encode(&self) -> Result<Vec<u8>>;
}

impl<T: Serialize + Send + Sync + 'static> Payload for T {
    fn encode(&self) -> Result<Vec<u8>> {
        // Growing a buffer of hundreds of megabytes would need up to three times that.
        let size = postcard::serialize_with_flavor(self, Size::default())?;
        postcard::to_extend(self, Vec::with_capacity(size))
    }
}

/// The assets that this instance has sent or received.
#[derive(Default)]
struct Store {
    known: BTreeMap<AssetId, Weak<dyn Payload>>,
    /// Those that stay alive with no document, until they are released.
    held: BTreeMap<AssetId, Arc<dyn Payload>>,
    /// The length of each that has been encoded or decoded here.
    sizes: BTreeMap<AssetId, usize>,
    /// Those of the message that is being encoded, or was last.
    sent: Vec<(AssetId, Weak<dyn Payload>)>,
    /// Bytes that wait for a message to tell their type.
    provided: Option<(AssetId, Vec<u8>)>,
    missing: Option<AssetId>,
}

thread_local! {
    static STORE: RefCell<Store> = RefCell::default();
}

pub(crate) fn note_sent(id: AssetId, value: Arc<dyn Payload>) {
    STORE.with_borrow_mut(|store| store.sent.push((id, Arc::downgrade(&value))));
}

pub(crate) fn resolve<T: Payload + DeserializeOwned>(id: AssetId) -> Option<Arc<T>> {
    let provided = STORE.with_borrow_mut(|store| store.provided.take_if(|(provided, _)| *provided == id));
    let known = STORE.with_borrow(|store| store.known.get(&id)?.upgrade());
    let value: Arc<dyn Payload> = match (known, &provided) {
        (Some(value), _) => value,
        (None, Some((_, bytes))) => Arc::new(decode::<T>(bytes).ok()?),
        (None, None) => {
            STORE.with_borrow_mut(|store| store.missing = Some(id));
            return None;
        }
    };
    STORE.with_borrow_mut(|store| {
        store.hold(id, value.clone());
        store.sizes.extend(provided.map(|(_, bytes)| (id, bytes.len())));
    });
    (value as Arc<dyn Any + Send + Sync>).downcast().ok()
}

impl Store {
    fn hold(&mut self, id: AssetId, value: Arc<dyn Payload>) {
        self.known.insert(id, Arc::downgrade(&value));
        self.held.insert(id, value);
    }
}

/// The message's assets stay alive until they are [released](release_assets).
pub fn encode(message: &impl Serialize) -> Result<Vec<u8>> {
    STORE.with_borrow_mut(|store| store.sent.clear());
    let bytes = postcard::to_allocvec(message)?;
    STORE.with_borrow_mut(|store| {
        let sent: Vec<_> = store.sent.iter().filter_map(|(id, value)| Some((*id, value.upgrade()?))).collect();
        for (id, value) in sent {
            store.hold(id, value);
        }
    });
    Ok(bytes)
}

/// The assets of the last message that was encoded.
pub fn sent_assets() -> Vec<AssetId> {
    STORE.with_borrow(|store| store.sent.iter().map(|&(id, _)| id).collect())
}

/// None, unless the asset has been sent or received and is still alive.
pub fn encode_asset(id: AssetId) -> Option<Vec<u8>> {
    let value = STORE.with_borrow(|store| store.known.get(&id)?.upgrade())?;
    let bytes = Payload::encode(&*value).ok()?;
    STORE.with_borrow_mut(|store| store.sizes.insert(id, bytes.len()));
    Some(bytes)
}

/// The first asset that this instance lacks, of a message that starts with `Assets`. It decodes what was last provided.
pub fn missing_asset<Assets: DeserializeOwned>(message: &[u8]) -> Option<AssetId> {
    STORE.with_borrow_mut(|store| store.missing = None);
    decode::<Assets>(message).err()?;
    STORE.with_borrow(|store| store.missing)
}

pub fn provide_asset(id: AssetId, bytes: Vec<u8>) {
    STORE.with_borrow_mut(|store| store.provided = Some((id, bytes)));
}

/// From now on, each lives only as long as a document has it.
pub fn release_assets(ids: impl IntoIterator<Item = AssetId>) {
    STORE.with_borrow_mut(|store| {
        for id in ids {
            store.held.remove(&id);
        }
        store.known.retain(|_, value| value.strong_count() > 0);
        store.sizes.retain(|id, _| store.known.contains_key(id));
    });
}

pub fn is_asset_alive(id: AssetId) -> bool {
    STORE.with_borrow(|store| store.known.get(&id).is_some_and(|value| value.strong_count() > 0))
}

/// The encoded length of the assets in `assets` that are not in `others`. One that has never travelled counts as nothing.
pub fn asset_bytes_beyond<Assets: Serialize>(assets: &Assets, others: &Assets) -> usize {
    let shared = with_ids(others, <[AssetId]>::to_vec);
    with_ids(assets, |own| {
        let own = own.iter().filter(|id| !shared.contains(id));
        STORE.with_borrow(|store| own.filter_map(|id| store.sizes.get(id)).sum())
    })
}

fn with_ids<T>(value: &impl Serialize, then: impl FnOnce(&[AssetId]) -> T) -> T {
    let before = STORE.with_borrow_mut(|store| std::mem::take(&mut store.sent));
    _ = postcard::serialize_with_flavor::<_, _, usize>(value, Size::default());
    let found = STORE.with_borrow_mut(|store| std::mem::replace(&mut store.sent, before));
    then(&found.into_iter().map(|(id, _)| id).collect::<Vec<_>>())
}

/// The CRC-32 of a value, in which an asset counts by its id. Stored work holds such checksums, so it must not change.
pub fn checksum(value: &impl Serialize) -> u32 {
    let before = STORE.with_borrow_mut(|store| std::mem::take(&mut store.sent));
    let bytes = postcard::to_allocvec(value).unwrap_or_default();
    STORE.with_borrow_mut(|store| store.sent = before);
    crc32fast::hash(&bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Asset;

    type Assets = (Asset<Vec<u32>>, Asset<String>);

    /// Each thread has a store of its own, as each wasm instance has.
    #[test]
    fn an_asset_crosses_once_and_is_then_known_by_its_id() {
        let assets: Assets = (Asset::new(vec![7; 10_000]), Asset::new("name".to_owned()));
        let message = encode(&(&assets, "work")).unwrap();
        let payloads: BTreeMap<_, _> = sent_assets().into_iter().map(|id| (id, encode_asset(id).unwrap())).collect();
        assert!(message.len() < 32 && payloads.len() == 2);

        let receive = move || {
            let mut provided = 0;
            for _ in 0..2 {
                while let Some(id) = missing_asset::<Assets>(&message) {
                    provide_asset(id, payloads[&id].clone());
                    provided += 1;
                }
            }
            let ((numbers, name), work): (Assets, String) = decode(&message).unwrap();
            assert_eq!((numbers.len(), name.as_str(), work.as_str(), provided), (10_000, "name", "work", 2));

            let name_id = name.id();
            drop(name);
            release_assets(payloads.keys().copied());
            assert!(is_asset_alive(numbers.id()));
            assert_eq!(missing_asset::<Assets>(&message), Some(name_id));
        };
        std::thread::spawn(receive).join().unwrap();
    }

    #[test]
    fn only_the_assets_that_are_not_shared_count() {
        let before: Assets = (Asset::new(vec![7; 10_000]), Asset::new("name".to_owned()));
        let after = (before.0.clone(), Asset::new("another".to_owned()));
        encode(&before).unwrap();
        sent_assets().into_iter().for_each(|id| drop(encode_asset(id)));
        assert_eq!(asset_bytes_beyond(&before, &after), "name".len() + 1);
    }
}
