//! Writes a file again without some of its triangles.
//!
//! The original JSON is patched, and everything that stays keeps its index: VRM and extensions
//! unknown to us refer to nodes, meshes, materials, accessors and views by number.

mod detach;
mod mesh;
mod split;

use std::collections::BTreeMap;

use cullery_core::geometry::TriangleSet;
use cullery_core::scene::NodeId;
use serde_json::Value;
pub use split::Region;

use self::mesh::SourceMesh;
use super::asset::Asset;
use super::schema::{checked, entry, index, items, push, set_extra, visit};
use super::sweep;
use crate::{Result, Sources};

/// What goes from one node.
#[derive(Clone, Debug, Default)]
pub struct Removal {
    pub triangles: TriangleSet,
    /// These triangles move to children of the node.
    pub regions: Vec<Region>,
    /// Its whole mesh goes, lines and points too. The node itself stays.
    pub is_everything: bool,
}

impl Removal {
    pub fn everything() -> Self {
        Self { is_everything: true, ..Self::default() }
    }
}

/// Makes the extras of a file, from the nodes that the regions of each node have become.
pub type Describe<'a> = &'a dyn Fn(&BTreeMap<NodeId, Vec<NodeId>>) -> Value;

/// The model as one GLB, less the `removals` and the vertices that only they used.
pub fn cull(sources: &Sources, removals: &BTreeMap<NodeId, Removal>, describe: Option<Describe>) -> Result<Vec<u8>> {
    let asset = Asset::unpack(sources)?;
    let mut out = asset.package.clone();
    let mut added = BTreeMap::<NodeId, Vec<NodeId>>::new();
    for (node, removal) in removals {
        let Some(original) = entry(&asset.root.nodes, *node, "node")?.mesh else { continue };
        let original = checked(&asset.root.meshes, original, "mesh")?;
        let mut source = SourceMesh::new(&asset, original)?;
        let mut hidden = removal.triangles.clone();
        for region in &removal.regions {
            let child = split::add_region(&mut source, &mut out, *node, *node, region)?;
            added.entry(*node).or_default().push(child);
            hidden.add(&region.triangles);
        }
        let trimmed = match removal.is_everything {
            true => None,
            false if hidden.is_empty() => continue,
            false => source.trim(
                &mut out,
                (0..source.triangle_count()).filter(|&triangle| !hidden.contains(triangle)),
                true,
            )?,
        };

        let users = items(&out.json, "nodes").iter().filter(|other| index(&other["mesh"]) == Some(original));
        match (trimmed, users.count() > 1) {
            (Some(mesh), true) => {
                let copy = push(&mut out.json, "meshes", mesh);
                out.json["nodes"][node]["mesh"] = copy.into();
                bind_vrm_0_copy(&mut out.json, original, copy);
            }
            (Some(mesh), false) => out.json["meshes"][original] = mesh,
            (None, shared) => {
                detach::mesh_from(&mut out.json, *node, (!shared).then_some(original));
                // A mesh may not be empty, so one triangle that no node draws holds its index.
                if !shared && let Some(stub) = source.trim(&mut out, 0..1, true)? {
                    out.json["meshes"][original] = stub;
                }
            }
        }
    }
    sweep::unused_data(&asset, &mut out)?;
    if let Some(describe) = describe {
        set_extra(&mut out.json, "cullery", Some(describe(&added)));
    }
    super::dequantize(out.into_glb())
}

/// VRM 0 binds expressions and first-person flags to meshes, so a copy needs its own.
fn bind_vrm_0_copy(json: &mut Value, original: usize, copy: usize) {
    let lists =
        ["extensions/VRM/blendShapeMaster/blendShapeGroups/*/binds", "extensions/VRM/firstPerson/meshAnnotations"];
    visit(json, &lists, &mut |list| {
        split::repeat(list, |bind| index(&bind["mesh"]) == Some(original), |bind| bind["mesh"] = copy.into());
    });
}
