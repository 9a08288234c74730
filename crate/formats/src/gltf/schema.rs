//! Getting at a file's JSON: typed where glTF itself defines it, raw for extensions and for patching.

use gltf::json::validation::Checked;
use gltf::json::{Index, Root};
use serde_json::{Value, json};

use crate::Result;
use crate::damaged;

/// The typed view of `json`. The `gltf` crate refuses some valid files, so it is given a tidied copy.
pub fn typed(json: &Value) -> Result<Root> {
    let mut copy = tidied(json);
    remove(&mut copy, "cameras");
    for scene in items_mut(&mut copy, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    for animation in items_mut(&mut copy, "animations") {
        // Those of KHR_animation_pointer have no node.
        retain(animation, "channels", |channel| channel["target"].get("node").is_some());
    }
    serde_path_to_error::deserialize(copy).map_err(|cause| damaged!("{} is wrong ({})", cause.path(), cause.inner()))
}

/// Without extensions, extras and nulls, and with `3.0` as `3`, which JSON holds to be the same.
fn tidied(json: &Value) -> Value {
    match json {
        Value::Array(items) => items.iter().map(tidied).collect(),
        Value::Object(fields) => {
            let known =
                fields.iter().filter(|(key, value)| !value.is_null() && *key != "extras" && *key != "extensions");
            known.map(|(key, value)| (key.clone(), tidied(value))).collect()
        }
        _ => index(json).map_or_else(|| json.clone(), Value::from),
    }
}

/// Older VRM exporters write −1 for a reference that is absent.
pub fn drop_absent_references(json: &mut Value) {
    const OWNERS: [&str; 9] = [
        "nodes/*",
        "skins/*",
        "textures/*",
        "images/*",
        "meshes/*/primitives/*",
        "meshes/*/primitives/*/attributes",
        "meshes/*/primitives/*/targets/*",
        "materials/*",
        "materials/*/pbrMetallicRoughness",
    ];
    visit(json, &OWNERS, &mut |owner| {
        if let Some(fields) = owner.as_object_mut() {
            fields.retain(|key, value| *value != -1 && !(key.ends_with("Texture") && value["index"] == -1));
        }
    });
}

/// The entry of `list` that a file refers to; `what` is its kind, for the error.
pub fn entry<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| damaged!("it refers to {what} {index}, but has only {}", list.len()))
}

/// A reference as a number, once it is known to be in range.
pub fn checked<T>(list: &[T], index: Index<T>, what: &str) -> Result<usize> {
    entry(list, index.value(), what).map(|_| index.value())
}

/// The value of an enumeration; `what` names the field, for the error.
pub fn known<T: Clone>(value: &Checked<T>, what: std::fmt::Arguments) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(value.clone()),
        Checked::Invalid => Err(damaged!("{what} is not one that glTF defines")),
    }
}

/// A whole number that is not negative.
pub fn index(json: &Value) -> Option<usize> {
    let whole = |number: &f64| number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(number);
    json.as_f64().filter(whole).map(|number| number as usize)
}

/// An array of exactly `N` numbers.
pub fn numbers<const N: usize>(json: &Value) -> Option<[f32; N]> {
    json.as_array()?.iter().map(|item| item.as_f64().map(|n| n as f32)).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The array at `key`; empty if there is none.
pub fn items<'a>(json: &'a Value, key: &str) -> &'a [Value] {
    json[key].as_array().map_or(&[], Vec::as_slice)
}

pub fn items_mut<'a>(json: &'a mut Value, key: &str) -> std::slice::IterMut<'a, Value> {
    json.get_mut(key).and_then(Value::as_array_mut).map(Vec::as_mut_slice).unwrap_or_default().iter_mut()
}

/// Appends to the array at `key` of an object, and returns the new entry's index.
pub fn push(json: &mut Value, key: &str, item: Value) -> usize {
    match &mut json[key] {
        Value::Array(list) => list.push(item),
        absent => *absent = json!([item]),
    }
    items(json, key).len() - 1
}

/// Puts a node under another, or else into the scene that is shown.
pub fn adopt(json: &mut Value, parent: Option<usize>, child: usize) {
    let scene = index(&json["scene"]).unwrap_or(0);
    match parent {
        Some(parent) => _ = push(&mut json["nodes"][parent], "children", child.into()),
        // With no scenes, every node that has no parent is shown.
        None if scene >= items(json, "scenes").len() => {}
        None => _ = push(&mut json["scenes"][scene], "nodes", child.into()),
    }
}

pub fn retain(json: &mut Value, key: &str, keep: impl FnMut(&Value) -> bool) {
    if let Some(list) = json.get_mut(key).and_then(Value::as_array_mut) {
        list.retain(keep);
    }
}

pub fn remove(json: &mut Value, key: &str) -> Option<Value> {
    json.as_object_mut()?.shift_remove(key)
}

/// glTF allows no empty arrays, and has no use for empty objects.
pub fn remove_if_empty(json: &mut Value, key: &str) {
    if json[key] == json!([]) || json[key] == json!({}) {
        remove(json, key);
    }
}

/// Takes one extension off an object.
pub fn take_extension(json: &mut Value, name: &str) -> Option<Value> {
    let extension = remove(json.get_mut("extensions")?, name);
    remove_if_empty(json, "extensions");
    extension
}

/// Calls `found` for each value at `paths`, in which a star is every entry or field.
pub fn visit(json: &mut Value, paths: &[&str], found: &mut dyn FnMut(&mut Value)) {
    for path in paths {
        let (step, rest) = path.split_once('/').unwrap_or((path, ""));
        let mut descend = |child: &mut Value| if rest.is_empty() { found(child) } else { visit(child, &[rest], found) };
        match (step, &mut *json) {
            ("*", Value::Array(children)) => children.iter_mut().for_each(descend),
            ("*", Value::Object(children)) => children.values_mut().for_each(descend),
            (key, parent) => parent.get_mut(key).into_iter().for_each(&mut descend),
        }
    }
}

/// Sets or removes one of an object's extras. Extras may be of any type, and one that is no object is kept beside ours.
pub fn set_extra(owner: &mut Value, key: &str, value: Option<Value>) {
    match (value, owner.get_mut("extras")) {
        (Some(value), Some(extras)) if !extras.is_object() => {
            *extras = json!({ "original": extras.take(), key: value })
        }
        (Some(value), _) => owner["extras"][key] = value,
        (None, Some(extras)) => _ = remove(extras, key),
        (None, None) => {}
    }
    remove_if_empty(owner, "extras");
}
