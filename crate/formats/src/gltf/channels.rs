//! What an animation channel drives, by glTF's own target or by `KHR_animation_pointer`.

use cullery_core::scene::NodeId;
use serde_json::Value;

use super::schema::index;

/// Where a channel holds its pointer.
pub const POINTER: &str = "/target/extensions/KHR_animation_pointer/pointer";

/// The node that a channel animates, and whether it is that node's morph weights.
pub fn target_of(channel: &Value) -> Option<(NodeId, bool)> {
    if let Some(node) = index(&channel["target"]["node"]) {
        return Some((node, channel["target"]["path"] == "weights"));
    }
    let (node, property) = channel.pointer(POINTER)?.as_str()?.strip_prefix("/nodes/")?.split_once('/')?;
    Some((node.parse().ok()?, property.starts_with("weights")))
}
