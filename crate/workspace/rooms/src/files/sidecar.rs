//! A level baked for the run-time library.

use base64::prelude::{BASE64_STANDARD, Engine};
use cullery_core::rooms::Level;
use cullery_formats::gltf::asset::Asset;
use cullery_formats::gltf::schema::set_extra;
use cullery_formats::{Result, Sources};

use crate::document::Assets;

/// Each object is known by its glTF node.
pub fn write_sidecar(level: &Level, assets: &Assets) -> Vec<u8> {
    let pose = assets.pose();
    level.to_sidecar(|object| {
        let node = assets.info.objects[object].node;
        (node as u32, pose.world[node].matrix3.into())
    })
}

/// Puts a sidecar into the extras of its level's GLB, where the Godot add-on finds it.
pub fn embed_sidecar(glb: Vec<u8>, sidecar: &[u8]) -> Result<Vec<u8>> {
    let mut package = Asset::unpack(&Sources::single("level.glb", glb))?.package;
    let mut own = package.json["extras"].get("cullery").cloned().unwrap_or_default();
    own["sidecar"] = BASE64_STANDARD.encode(sidecar).into();
    set_extra(&mut package.json, "cullery", Some(own));
    Ok(package.into_glb())
}
