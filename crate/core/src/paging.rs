//! Encodes a large value as a head and a series of pages, so that a browser can decode it in short tasks and no buffer
//! ever holds it whole. It serves Cullery's studio, and is not a stable interface.
//!
//! The long lists of the value go into the pages, and the head holds all the rest. A field takes part through
//! `#[serde(with)]`. Serde gives such a field no context, so the value that is being coded is the thread's state.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;

use bytemuck::Pod;
use postcard::{Error, Result};
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// A page ends once it is this long.
const PAGE_BYTES: usize = 4 << 20;
/// A shorter list of numbers stays in the head.
const MIN_PAGED_BYTES: usize = 256 << 10;
/// A shorter list of other items stays in the head, and each item's own lists can then be paged.
const MIN_PAGED_ITEMS: usize = 64;

/// Takes each page as it is made.
pub type Emit = Box<dyn FnMut(&[u8])>;

enum Pass {
    Encoding(Emit),
    /// The head is decoded with its long lists empty, to learn their types.
    Surveying(Vec<PartialList>),
    /// The head is decoded again, and takes the lists in their order.
    Assembling(VecDeque<PartialList>),
}

thread_local! {
    static PASS: RefCell<Option<Pass>> = const { RefCell::new(None) };
}

/// What the head holds of a list that is paged.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Stub {
    length: usize,
    pages: usize,
}

/// Adds the items of a page to a `Vec`.
type Append = fn(&mut dyn Any, &[u8]) -> Result<()>;

struct PartialList {
    /// A `Vec` with room for all the items.
    items: Box<dyn Any>,
    missing_pages: usize,
    append: Append,
}

/// Runs `work` in a pass, or in none. Gives that pass back with the result.
fn during<T>(pass: Option<Pass>, work: impl FnOnce() -> T) -> (T, Option<Pass>) {
    let outer = PASS.replace(pass);
    let result = work();
    (result, PASS.replace(outer))
}

pub(crate) fn is_active() -> bool {
    PASS.with_borrow(Option::is_some)
}

/// Gives the head, and calls `emit` with each page in order.
pub fn encode(value: &impl Serialize, emit: Emit) -> Result<Vec<u8>> {
    during(Some(Pass::Encoding(emit)), || postcard::to_allocvec(value)).0
}

fn emit(page: &[u8]) {
    PASS.with_borrow_mut(|pass| {
        if let Some(Pass::Encoding(emit)) = pass {
            emit(page);
        }
    });
}

/// A value whose head has been read.
pub enum Decoding<T> {
    /// It had no pages.
    Done(T),
    /// It waits for its pages.
    Partial(Decoder),
}

/// Collects the pages of one value.
pub struct Decoder {
    head: Vec<u8>,
    lists: Vec<PartialList>,
}

/// Starts to decode what [`encode`] gave.
pub fn decode<T: DeserializeOwned>(head: Vec<u8>) -> Result<Decoding<T>> {
    match during(Some(Pass::Surveying(Vec::new())), || postcard::from_bytes(&head)) {
        (value, Some(Pass::Surveying(lists))) if !lists.is_empty() => {
            value.map(|_| Decoding::Partial(Decoder { head, lists }))
        }
        (value, _) => value.map(Decoding::Done),
    }
}

impl Decoder {
    /// Whether it has all its pages.
    pub fn is_complete(&self) -> bool {
        self.lists.iter().all(|list| list.missing_pages == 0)
    }

    /// Decodes the next page.
    pub fn push(&mut self, page: &[u8]) -> Result<()> {
        let list = self.lists.iter_mut().find(|list| list.missing_pages > 0).ok_or(Error::DeserializeBadEncoding)?;
        list.missing_pages -= 1;
        during(None, || (list.append)(&mut *list.items, page)).0
    }

    /// The value, once it is complete. `T` is the type that it was started with.
    pub fn finish<T: DeserializeOwned>(self) -> Result<T> {
        during(Some(Pass::Assembling(self.lists.into())), || postcard::from_bytes(&self.head)).0
    }
}

/// A list in the head: its stub if it is paged, and else its items.
#[derive(Serialize, Deserialize)]
enum Listed<Items> {
    Inline(Items),
    Paged(Stub),
}

/// An empty list while the head is surveyed, and the whole list when it is assembled.
fn take_list<T: 'static, E: de::Error>(stub: Stub, append: Append) -> std::result::Result<Vec<T>, E> {
    let list = PASS.with_borrow_mut(|pass| match pass {
        Some(Pass::Surveying(lists)) => {
            let items = Box::new(Vec::<T>::with_capacity(stub.length));
            lists.push(PartialList { items, missing_pages: stub.pages, append });
            Some(Box::default())
        }
        Some(Pass::Assembling(lists)) => lists.pop_front()?.items.downcast().ok(),
        _ => None,
    });
    list.map(|list| *list).ok_or_else(|| E::custom("a list is missing"))
}

/// For lists of numbers, whose pages are their own bytes.
pub(crate) mod numbers {
    use serde_bytes::Bytes;

    use super::*;

    pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if size_of_val(values) < MIN_PAGED_BYTES {
            return Listed::Inline(Bytes::new(bytemuck::cast_slice(values))).serialize(serializer);
        }
        let pages = values.chunks(PAGE_BYTES / size_of::<T>());
        let stub = Stub { length: values.len(), pages: pages.len() };
        for page in pages {
            emit(bytemuck::cast_slice(page));
        }
        Listed::<()>::Paged(stub).serialize(serializer)
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Vec<T>, D::Error> {
        match Listed::<&Bytes>::deserialize(deserializer)? {
            Listed::Inline(bytes) => Ok(bytemuck::pod_collect_to_vec(bytes)),
            Listed::Paged(stub) => take_list(stub, append::<T>),
        }
    }

    fn append<T: Pod>(values: &mut dyn Any, page: &[u8]) -> Result<()> {
        let values: &mut Vec<T> = values.downcast_mut().ok_or(Error::DeserializeBadEncoding)?;
        values.append(&mut bytemuck::pod_collect_to_vec(page));
        Ok(())
    }
}

/// For lists of any other items.
pub(crate) mod items {
    use super::*;

    pub fn serialize<T: Serialize, S: Serializer>(items: &[T], serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if !is_active() {
            return items.serialize(serializer);
        }
        if items.len() < MIN_PAGED_ITEMS {
            return Listed::Inline(items).serialize(serializer);
        }
        let mut stub = Stub { length: items.len(), pages: 0 };
        let mut page = Vec::new();
        for (index, item) in items.iter().enumerate() {
            page = during(None, || postcard::to_extend(item, page)).0.map_err(ser::Error::custom)?;
            if page.len() >= PAGE_BYTES || index + 1 == items.len() {
                emit(&page);
                page.clear();
                stub.pages += 1;
            }
        }
        Listed::<()>::Paged(stub).serialize(serializer)
    }

    pub fn deserialize<'de, T, D>(deserializer: D) -> std::result::Result<Vec<T>, D::Error>
    where
        T: DeserializeOwned + 'static,
        D: Deserializer<'de>,
    {
        if !is_active() {
            return Vec::deserialize(deserializer);
        }
        match Listed::deserialize(deserializer)? {
            Listed::Inline(items) => Ok(items),
            Listed::Paged(stub) => take_list(stub, append::<T>),
        }
    }

    fn append<T: DeserializeOwned + 'static>(items: &mut dyn Any, mut page: &[u8]) -> Result<()> {
        let items: &mut Vec<T> = items.downcast_mut().ok_or(Error::DeserializeBadEncoding)?;
        while !page.is_empty() {
            let (item, rest) = postcard::take_from_bytes(page)?;
            items.push(item);
            page = rest;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::sync::Arc;

    use glam::Vec3;

    use super::*;
    use crate::scene::{Mesh, Node, Scene};

    /// The lengths of the head and of each page, if the scene comes back the same.
    fn round_trip(scene: &Scene) -> (usize, Vec<usize>) {
        let pages = Rc::new(RefCell::new(Vec::new()));
        let sink = pages.clone();
        let head = encode(scene, Box::new(move |page| sink.borrow_mut().push(page.to_vec()))).unwrap();
        let pages = pages.take();
        let decoded: Scene = match decode(head.clone()).unwrap() {
            Decoding::Done(scene) => scene,
            Decoding::Partial(mut decoder) => {
                for page in &pages {
                    assert!(!decoder.is_complete());
                    decoder.push(page).unwrap();
                }
                assert!(decoder.is_complete());
                decoder.finish().unwrap()
            }
        };
        assert!(postcard::to_allocvec(&decoded) == postcard::to_allocvec(scene));
        (head.len(), pages.iter().map(Vec::len).collect())
    }

    fn mesh(triangles: usize) -> Arc<Mesh> {
        let triangle = |index: usize| [Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner + index as f32);
        Arc::new(Mesh::from_triangles((0..triangles).map(triangle), 0))
    }

    #[test]
    fn a_small_scene_has_no_pages() {
        assert!(round_trip(&Scene { meshes: vec![mesh(10)], ..Scene::default() }).1.is_empty());
    }

    #[test]
    fn large_meshes_and_many_small_ones_both_leave_the_head_short() {
        let nodes = (0..1000).map(|index| Node { name: format!("node {index}"), ..Node::default() }).collect();
        let few = Scene { meshes: vec![mesh(3), mesh(300_000), mesh(30_000)], ..Scene::default() };
        let many = Scene { meshes: (0..400).map(mesh).chain([mesh(30_000)]).collect(), nodes, ..Scene::default() };
        for scene in [few, many] {
            let (head, pages) = round_trip(&scene);
            assert!(head < 1000 && pages.len() > 1, "{head} {pages:?}");
            assert!(pages.iter().all(|&length| length < 2 * PAGE_BYTES));
        }
    }
}
