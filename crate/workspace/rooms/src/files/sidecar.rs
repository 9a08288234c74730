//! A level baked for the run-time library.

use cullery_core::rooms::Level;

use crate::document::Assets;

/// Each object is known by its glTF node.
pub fn write_sidecar(level: &Level, assets: &Assets) -> Vec<u8> {
    let pose = assets.pose();
    level.to_sidecar(|object| {
        let node = assets.info.objects[object].node;
        (node as u32, pose.world[node].matrix3.into())
    })
}
