//! What asks for too much is refused by name, before the memory is taken.

use cullery_formats::{Sources, builds, gltf, plugin};
use serde_json::json;

use crate::model;

fn refusal<T>(result: cullery_formats::Result<T>) -> String {
    result.err().map(|error| error.to_string()).unwrap_or_default()
}

#[test]
fn nbt_that_is_too_deep_or_too_long() {
    assert!(refusal(builds::read(&[10, 0, 0].repeat(100_000))).contains("more than 512 tags inside one another"));
    let list = |kind: u8, count: u32| [&[10, 0, 0, 9, 0, 1, b'a', kind][..], &count.to_be_bytes()].concat();
    assert!(
        refusal(builds::read(&[list(1, 1 << 30), vec![0; 21_000_000]].concat())).contains("more than 20000000 tags")
    );
    assert!(refusal(builds::read(&list(0, 1 << 30))).contains("its NBT is cut short"));
}

#[test]
fn json_with_too_many_values_or_too_deep() {
    let read = |text: String| refusal(gltf::read(&Sources::single("a.gltf", text.into()), |_| {}));
    assert!(read(format!("{{{}", ",".repeat(20_000_000))).contains("values in its JSON"));
    assert!(read("{\"a\":".repeat(200)).contains("recursion limit"));
}

#[test]
fn a_small_file_that_shows_a_mesh_without_end() {
    let mut json = model::json();
    json["accessors"] = json!([{ "componentType": 5126, "count": 300_000, "type": "VEC3" }]);
    json["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": 0 } }] }]);
    json["nodes"] = vec![json!({ "mesh": 0 }); 10_001].into();
    ["scene", "scenes", "skins", "animations"].iter().for_each(|key| _ = json.as_object_mut().unwrap().remove(*key));
    assert!(refusal(gltf::read(&model::sources(&json), |_| {})).contains("1000 million triangles"));
}

#[test]
fn a_plugin_with_too_many_masters() {
    let fields = b"MAST\x01\0a".repeat(256);
    let file = [&b"TES4"[..], &(fields.len() as u32).to_le_bytes(), &[0; 16], &fields].concat();
    assert!(refusal(plugin::masters(&file)).contains("more than 255 masters"));
}
