//! How values travel between wasm instances. These bytes have no version and are never stored.
//!
//! A message names its [`Asset`](crate::Asset)s by id. After [`encode`], the sender asks for [`sent_assets`] and
//! encodes those that have never been encoded. Before [`decode`], the receiver provides each [`missing_page`].
//! An encoded asset is a list of pages, of which the first is its [head](paging).

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use cullery_core::paging::{self, Decoder, Decoding, Emit};
use postcard::ser_flavors::Size;
pub use postcard::{Error, Result, from_bytes as decode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::AssetId;

/// The value of an asset of any type.
pub(crate) trait Payload: Any + Send + Sync {
    /// Gives its head, and emits its other pages.
    fn encode(&self, emit: Emit) -> Result<Vec<u8>>;
}

impl<T: Serialize + Send + Sync + 'static> Payload for T {
    fn encode(&self, emit: Emit) -> Result<Vec<u8>> {
        paging::encode(self, emit)
    }
}

/// An asset of which some pages have been provided.
struct Arriving {
    stage: Stage,
    pages: usize,
    bytes: usize,
}

enum Stage {
    /// The head waits for a message to tell its type.
    Head(Vec<u8>),
    Lists(Decoder),
}

impl Arriving {
    /// The value if it is complete, and else itself.
    fn decode<T: DeserializeOwned>(self) -> Result<std::result::Result<T, Self>> {
        let decoding = match self.stage {
            Stage::Head(head) => paging::decode(head)?,
            Stage::Lists(decoder) if decoder.is_complete() => Decoding::Done(decoder.finish()?),
            Stage::Lists(decoder) => Decoding::Partial(decoder),
        };
        Ok(match decoding {
            Decoding::Done(value) => Ok(value),
            Decoding::Partial(decoder) => Err(Self { stage: Stage::Lists(decoder), ..self }),
        })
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
    arriving: BTreeMap<AssetId, Arriving>,
    /// The asset and the index of the page that the last decoding stopped for.
    missing: Option<(AssetId, usize)>,
}

thread_local! {
    static STORE: RefCell<Store> = RefCell::default();
}

pub(crate) fn note_sent(id: AssetId, value: Arc<dyn Payload>) {
    STORE.with_borrow_mut(|store| store.sent.push((id, Arc::downgrade(&value))));
}

pub(crate) fn resolve<T: Payload + DeserializeOwned>(id: AssetId) -> Option<Arc<T>> {
    let arriving = STORE.with_borrow_mut(|store| store.arriving.remove(&id));
    let known = STORE.with_borrow(|store| store.known.get(&id)?.upgrade());
    let value: Arc<dyn Payload> = match (known, arriving) {
        (Some(value), _) => value,
        (None, Some(arriving)) => {
            let bytes = arriving.bytes;
            match arriving.decode::<T>().ok()? {
                Ok(value) => {
                    STORE.with_borrow_mut(|store| store.sizes.insert(id, bytes));
                    Arc::new(value)
                }
                Err(arriving) => {
                    STORE.with_borrow_mut(|store| {
                        store.missing = Some((id, arriving.pages));
                        store.arriving.insert(id, arriving);
                    });
                    return None;
                }
            }
        }
        (None, None) => {
            STORE.with_borrow_mut(|store| store.missing = Some((id, 0)));
            return None;
        }
    };
    STORE.with_borrow_mut(|store| store.hold(id, value.clone()));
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

/// The pages of an asset, each as `copy` takes it out of this instance. None, unless the asset has been sent or
/// received and is still alive.
pub fn encode_asset<Page: 'static>(id: AssetId, copy: fn(&[u8]) -> Page) -> Option<Vec<Page>> {
    let value = STORE.with_borrow(|store| store.known.get(&id)?.upgrade())?;
    let pages = Rc::new(RefCell::new(Vec::new()));
    let bytes = Rc::new(Cell::new(0));
    let emit = {
        let pages = pages.clone();
        let bytes = bytes.clone();
        move |page: &[u8]| {
            bytes.set(bytes.get() + page.len());
            pages.borrow_mut().push(copy(page));
        }
    };
    let head = Payload::encode(&*value, Box::new(emit)).ok()?;
    STORE.with_borrow_mut(|store| store.sizes.insert(id, head.len() + bytes.get()));
    pages.borrow_mut().insert(0, copy(&head));
    Some(pages.take())
}

/// The first asset that this instance lacks of a message that starts with `Assets`, and the index of its next page.
pub fn missing_page<Assets: DeserializeOwned>(message: &[u8]) -> Option<(AssetId, usize)> {
    STORE.with_borrow_mut(|store| store.missing = None);
    decode::<Assets>(message).err()?;
    STORE.with_borrow(|store| store.missing)
}

/// A page that is not the next is ignored, since two receivers in one instance may both have asked for it.
pub fn provide_page(id: AssetId, index: usize, page: Vec<u8>) -> Result<()> {
    STORE.with_borrow_mut(|store| {
        if index == 0 {
            store.arriving.entry(id).or_insert(Arriving { pages: 1, bytes: page.len(), stage: Stage::Head(page) });
        } else if let Some(Arriving { stage: Stage::Lists(decoder), pages, bytes }) = store.arriving.get_mut(&id)
            && *pages == index
        {
            decoder.push(&page)?;
            *pages += 1;
            *bytes += page.len();
        }
        Ok(())
    })
}

/// From now on, each lives only as long as a document has it.
pub fn release_assets(ids: impl IntoIterator<Item = AssetId>) {
    STORE.with_borrow_mut(|store| {
        for id in ids {
            store.held.remove(&id);
            store.arriving.remove(&id);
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
    use cullery_core::landscape::Grid;

    use super::*;
    use crate::Asset;

    type Assets = (Asset<Vec<u32>>, Asset<String>);

    /// Each thread has a store of its own, as each wasm instance has.
    #[test]
    fn an_asset_crosses_once_and_is_then_known_by_its_id() {
        let assets: Assets = (Asset::new(vec![7; 10_000]), Asset::new("name".to_owned()));
        let message = encode(&(&assets, "work")).unwrap();
        let payloads: BTreeMap<_, _> =
            sent_assets().into_iter().map(|id| (id, encode_asset(id, <[u8]>::to_vec).unwrap())).collect();
        assert!(message.len() < 32 && payloads.len() == 2);

        let receive = move || {
            let mut provided = 0;
            for _ in 0..2 {
                while let Some((id, index)) = missing_page::<Assets>(&message) {
                    provide_page(id, index, payloads[&id][index].clone()).unwrap();
                    provided += 1;
                }
            }
            let ((numbers, name), work): (Assets, String) = decode(&message).unwrap();
            assert_eq!((numbers.len(), name.as_str(), work.as_str(), provided), (10_000, "name", "work", 2));

            let name_id = name.id();
            drop(name);
            release_assets(payloads.keys().copied());
            assert!(is_asset_alive(numbers.id()));
            assert_eq!(missing_page::<Assets>(&message), Some((name_id, 0)));
        };
        std::thread::spawn(receive).join().unwrap();
    }

    #[test]
    fn a_large_asset_arrives_whole_although_each_page_is_provided_twice() {
        let grid = Asset::new(Grid::from_fn(2000, 1500, |column, row| (column * 3 + row) as f32));
        let message = encode(&grid).unwrap();
        let pages = encode_asset(grid.id(), <[u8]>::to_vec).unwrap();
        assert_eq!(pages.len(), 4);
        let receive = move || {
            while let Some((id, index)) = missing_page::<Asset<Grid>>(&message) {
                for _ in 0..2 {
                    provide_page(id, index, pages[index].clone()).unwrap();
                }
            }
            assert!(*decode::<Asset<Grid>>(&message).unwrap() == *grid);
        };
        std::thread::spawn(receive).join().unwrap();
    }

    #[test]
    fn only_the_assets_that_are_not_shared_count() {
        let before: Assets = (Asset::new(vec![7; 10_000]), Asset::new("name".to_owned()));
        let after = (before.0.clone(), Asset::new("another".to_owned()));
        encode(&before).unwrap();
        for id in sent_assets() {
            encode_asset(id, <[u8]>::len);
        }
        assert_eq!(asset_bytes_beyond(&before, &after), "name".len() + 1);
    }
}
