//! Writes a file again without some of its triangles.
//!
//! The original JSON is patched, and everything that stays keeps its index: VRM and extensions
//! unknown to us refer to nodes, meshes, materials, accessors and views by number.

mod detach;
mod mesh;
mod split;
mod sweep;

use cullery_core::geometry::TriangleSet;
use cullery_core::scene::NodeId;
use serde_json::Value;
pub use split::Region;

use super::asset::Asset;
use super::schema::{checked, entry, index, items, push, set_extra, visit};
use crate::{Result, Sources};

/// What goes from one node.
#[derive(Clone, Debug)]
pub enum Removal {
    Triangles(TriangleSet),
    /// These triangles move to children of the node.
    Regions(Vec<Region>),
    /// Its mesh. The node itself stays.
    Everything,
}

/// The model as one GLB, less the `removals` and the vertices that only they used. `table` goes into its extras.
pub fn cull(sources: &Sources, removals: &[(NodeId, Removal)], table: Option<Value>) -> Result<Vec<u8>> {
    let asset = Asset::unpack(sources)?;
    let mut out = asset.package.clone();
    for (node, removal) in removals {
        let Some(original) = entry(&asset.root.nodes, *node, "node")?.mesh else { continue };
        let original = checked(&asset.root.meshes, original, "mesh")?;
        let mut hidden = TriangleSet::default();
        match removal {
            Removal::Triangles(triangles) => hidden.add(triangles),
            Removal::Regions(regions) => {
                for region in regions {
                    split::add_region(&asset, &mut out, *node, original, region)?;
                    hidden.add(&region.triangles);
                }
            }
            Removal::Everything => {}
        }
        let trimmed = match removal {
            Removal::Everything => None,
            _ if hidden.is_empty() => continue,
            _ => mesh::trim(&asset, &mut out, original, |triangle| !hidden.contains(triangle))?,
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
                if !shared && let Some(stub) = mesh::trim(&asset, &mut out, original, |triangle| triangle == 0)? {
                    out.json["meshes"][original] = stub;
                }
            }
        }
    }
    sweep::unused_data(&asset, &mut out)?;
    if table.is_some() {
        set_extra(&mut out.json, "cullery", table);
    }
    Ok(out.into_glb())
}

/// VRM 0 binds expressions and first-person flags to meshes, so a copy needs its own.
fn bind_vrm_0_copy(json: &mut Value, original: usize, copy: usize) {
    let lists =
        ["extensions/VRM/blendShapeMaster/blendShapeGroups/*/binds", "extensions/VRM/firstPerson/meshAnnotations"];
    visit(json, &lists, &mut |list| {
        split::repeat(list, |bind| index(&bind["mesh"]) == Some(original), |bind| bind["mesh"] = copy.into());
    });
}
