//! For `#[serde(with)]` on long lists of numbers. A binary format gets their bytes, in this machine's order, as one
//! copy.

use std::borrow::Cow;

use bytemuck::Pod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<T: Pod + Serialize, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    #[cfg(feature = "paging")]
    if crate::paging::is_active() {
        return crate::paging::numbers::serialize(values, serializer);
    }
    if serializer.is_human_readable() {
        values.serialize(serializer)
    } else {
        serializer.serialize_bytes(bytemuck::cast_slice(values))
    }
}

pub fn deserialize<'de, T: Pod + DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    #[cfg(feature = "paging")]
    if crate::paging::is_active() {
        return crate::paging::numbers::deserialize(deserializer);
    }
    if deserializer.is_human_readable() {
        Vec::deserialize(deserializer)
    } else {
        serde_bytes::deserialize(deserializer).map(|bytes: Cow<[u8]>| bytemuck::pod_collect_to_vec(&bytes))
    }
}

/// For `#[serde(with)]` on an array of two such lists.
pub mod pair {
    use super::*;

    #[derive(Serialize)]
    struct Borrowed<'a, T: Pod + Serialize>(#[serde(serialize_with = "super::serialize")] &'a [T]);

    #[derive(Deserialize)]
    #[serde(bound = "")]
    struct Owned<T: Pod + DeserializeOwned>(#[serde(deserialize_with = "super::deserialize")] Vec<T>);

    pub fn serialize<T: Pod + Serialize, S: Serializer>(lists: &[Vec<T>; 2], serializer: S) -> Result<S::Ok, S::Error> {
        lists.each_ref().map(|list| Borrowed(list)).serialize(serializer)
    }

    pub fn deserialize<'de, T: Pod + DeserializeOwned, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<[Vec<T>; 2], D::Error> {
        <[Owned<T>; 2]>::deserialize(deserializer).map(|lists| lists.map(|Owned(list)| list))
    }
}
