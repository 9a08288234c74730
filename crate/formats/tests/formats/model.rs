use cullery_formats::{SourceFile, Sources};
use serde_json::{Value, json};

/// A skinned, morphed and animated square, drawn by two nodes.
pub fn json() -> Value {
    let accessor = |view: usize, component: u32, count: usize, kind: &str| json!({ "bufferView": view, "componentType": component, "count": count, "type": kind });
    let view = |offset: usize, length: usize| json!({ "buffer": 0, "byteOffset": offset, "byteLength": length });
    json!({
        "asset": { "version": "2.0" },
        "scene": 0,
        "scenes": [{ "nodes": [0, 1, 2] }],
        "nodes": [
            { "name": "Body", "mesh": 0, "skin": 0 },
            { "name": "Shirt", "mesh": 0, "translation": [0, 0, 0.01], "weights": [0.5] },
            { "name": "Hips", "children": [3] },
            { "name": "Spine", "rotation": [0, 0, 0, 1] },
        ],
        "skins": [{ "joints": [2, 3] }],
        "meshes": [{ "primitives": [{
            "attributes": { "POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3 },
            "targets": [{ "POSITION": 0 }], "indices": 1, "material": 0, "mode": 4,
        }] }],
        "materials": [{ "alphaMode": "MASK", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0, "texCoord": 0 } } }],
        "textures": [{ "source": 0, "sampler": 0 }],
        "samplers": [{ "wrapS": 33071 }],
        "images": [{ "uri": "maps\\fish%20net.png" }],
        "animations": [{
            "channels": [{ "sampler": 0, "target": { "node": 3, "path": "translation" } }],
            "samplers": [{ "input": 4, "output": 0, "interpolation": "LINEAR" }],
        }],
        "accessors": [
            accessor(0, 5126, 4, "VEC3"), accessor(1, 5121, 6, "SCALAR"), accessor(2, 5121, 4, "VEC4"),
            accessor(3, 5126, 4, "VEC4"), accessor(4, 5126, 4, "SCALAR"),
        ],
        "bufferViews": [view(0, 48), view(48, 6), view(56, 16), view(72, 64), view(136, 16)],
        "buffers": [{ "uri": "square.bin", "byteLength": 152 }],
    })
}

fn buffer() -> Vec<u8> {
    let floats = |floats: &[f32]| floats.iter().flat_map(|float| float.to_le_bytes()).collect::<Vec<_>>();
    let positions = floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0]);
    let indices = vec![0, 1, 2, 0, 2, 3, 0, 0];
    let joints = [0, 1, 0, 0].repeat(4);
    [positions, indices, joints, floats(&[0.5, 0.5, 0.0, 0.0]).repeat(4), floats(&[0.0, 1.0, 2.0, 3.0])].concat()
}

/// Two texels, the second of them clear.
fn texture() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .and_then(|mut image| image.write_image_data(&[9, 9, 9, 255, 9, 9, 9, 0]))
        .expect("it encodes");
    bytes
}

pub fn sources(json: &Value) -> Sources {
    let side_files = [("square.bin", buffer()), ("maps/fish net.png", texture())];
    Sources {
        side_files: side_files.map(|(path, bytes)| SourceFile { path: path.into(), bytes }).into(),
        ..Sources::single("square.gltf", json.to_string().into())
    }
}
