use cullery_body::document::{Attachments, from_scene, motion};
use cullery_body::files;
use cullery_core::body;
use cullery_formats::gltf::{self, Removal};
use cullery_formats::{Result, Sources};
use serde_json::{Value, json};

use crate::model;

/// All that the product does with a file.
fn exercise(sources: &Sources) -> Result<Vec<u8>> {
    let (scene, notices) = gltf::read(sources, |_| {})?;
    let document = from_scene("model", scene, notices);
    let work = &document.work;
    for clip in [None, Some(0)] {
        let pose =
            motion(&document).pose(&document.assets.scene, &body::Moment { clip, time: 0.5, ..Default::default() });
        body::probe(&document.assets.scene, &pose, &work.outfit, &work.probes, |_| {});
    }
    let glance = body::SweepSettings { looks: 1, ..work.sweep };
    let masks = body::sweep(&document.assets.scene, motion(&document), &work.outfit, &glance, |_| {});
    body::check(&document.assets.scene, motion(&document), &work.outfit, &masks, &glance, |_| {});
    let removals = [Removal { triangles: [0].into_iter().collect(), ..Removal::default() }, Removal::everything()];
    gltf::cull(sources, &work.outfit.items.iter().map(|item| item.node).zip(removals).collect(), None)
}

fn with(pointer: &str, value: Value) -> Sources {
    let mut json = model::json();
    let (parent, key) = pointer.rsplit_once('/').expect("it is a pointer");
    match json.pointer_mut(parent).expect("the model has that place") {
        Value::Object(fields) => _ = fields.insert(key.into(), value),
        _ => {
            if let Some(element) = json.pointer_mut(pointer) {
                *element = value;
            }
        }
    }
    model::sources(&json)
}

fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(key, child)| (format!("{at}/{key}"), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, child)| (format!("{at}/{index}"), child)).collect()
        }
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(pointer, child)| pointers(child, &pointer).into_iter().chain([pointer])).collect()
}

#[test]
fn each_kind_of_damage_is_named() {
    let file = |bytes: &[u8]| Sources::single("model.glb", bytes.into());
    let glb = exercise(&model::sources(&model::json())).unwrap();
    let cases = [
        (file(b""), "is empty"),
        (file(b"version https://git-lfs.github.com/spec/v1"), "Git LFS pointer"),
        (file(b"<!doctype html>"), "is a web page, not a model"),
        (file(b"{\"asset\":"), "JSON is cut short"),
        (file(&glb[..glb.len() / 2]), "cut short"),
        (with("/asset/version", json!("1.0")), "is glTF 1.0"),
        (with("/extensionsRequired", json!(["ACME_voxels"])), "requires the extension ACME_voxels"),
        (with("/buffers/0/byteLength", json!(999)), "square.bin is cut short"),
        (with("/bufferViews/0/byteOffset", json!(150)), "buffer view 0 runs past"),
        (with("/accessors/0/count", json!(5)), "accessor 0 runs past"),
        (with("/accessors/0", json!({ "componentType": 5126, "count": 4e9 as u64, "type": "VEC3" })), "is too large"),
        (with("/accessors/1/bufferView", json!(3)), "vertex"),
        (with("/nodes/0/mesh", json!(7)), "refers to mesh 7"),
        (with("/nodes/3/children", json!([2])), "cycle"),
        (with("/skins/0/joints", json!([2])), "weighted to joint 1"),
        (with("/nodes/0/mesh", json!("body")), "nodes[0].mesh is wrong"),
    ];
    for (sources, cause) in cases {
        let message = exercise(&sources).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(cause), "“{message}” should say “{cause}”");
    }
}

#[test]
fn no_wrong_value_anywhere_panics_or_gives_an_unreadable_export() {
    let numbers = [0, 1, 2, 3, 5, 99, -1, 5123, i64::from(u32::MAX), i64::MAX].map(Value::from);
    let others = [json!(1e300), json!(1e38), json!(null), json!("x"), json!("MAT4"), json!([]), json!({})];
    for pointer in pointers(&model::json(), "") {
        for value in numbers.iter().chain(&others) {
            let sources = with(&pointer, value.clone());
            let outcome = std::panic::catch_unwind(|| exercise(&sources));
            let Ok(outcome) = outcome else { panic!("{pointer} = {value}") };
            let again = outcome.map(|glb| gltf::read(&Sources::single("culled.glb", glb), |_| {}).err());
            assert_eq!(again.unwrap_or_default(), None, "{pointer} = {value}");
        }
    }
}

#[test]
fn no_damaged_byte_of_a_glb_panics() {
    let glb = gltf::cull(&model::sources(&model::json()), &[].into(), None).unwrap();
    let refused = (0..glb.len()).filter(|&index| {
        let mut bytes = glb.clone();
        bytes[index] ^= 0x7f;
        exercise(&Sources::single("model.glb", bytes)).is_err()
    });
    assert!(refused.count() > 100);
}

#[test]
fn no_wrong_value_in_a_garment_file_panics() {
    let wardrobe = vec![gltf::GarmentFile { path: "coat.gltf".into(), bones: Default::default() }];
    let attached = Attachments { wardrobe, ..Default::default() };
    let opened = pointers(&model::json(), "").into_iter().flat_map(|pointer| {
        [json!(0), json!(2), json!(1e38), json!([])].map(|value| {
            let mut sources = model::sources(&model::json());
            sources
                .side_files
                .push(cullery_formats::SourceFile { path: "coat.gltf".into(), ..with(&pointer, value).model });
            files::open(&sources, attached.clone(), |_| {}).is_ok()
        })
    });
    assert!(opened.filter(|&opened| opened).count() > 20);
}
