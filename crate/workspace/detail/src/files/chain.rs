//! Gives every mesh node coarser siblings, from `Name_LOD1` on, and calls the node itself `Name_LOD0`.

use std::collections::BTreeMap;

use cullery_core::problem::Problem;
use cullery_core::scene::{Mesh, NodeId};
use cullery_formats::gltf::asset::Asset;
use cullery_formats::gltf::lod_names::{level_in, split_level};
use cullery_formats::gltf::room_names::is_fitting;
use cullery_formats::gltf::schema::{adopt, index, items, items_mut, push, remove, set_extra, take_extension};
use cullery_formats::gltf::{read, write_mesh};
use cullery_formats::{Error, Result, Sources};
use cullery_proxies::{build_lod, geometric_error};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

const MAX_LODS: usize = 8;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ChainOptions {
    /// The share of the original's triangles that each LOD keeps.
    pub ratios: Vec<f32>,
    /// The geometric error that LOD 1 may have, as a share of a mesh's size. LOD n may have n times that.
    pub error_limit: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ChainedModel {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub glb: Vec<u8>,
    /// One for each mesh, by the name of the first node that has it.
    pub meshes: Vec<ChainReport>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ChainReport {
    pub name: String,
    /// The count of each LOD, starting with the original.
    pub triangles: Vec<usize>,
    /// The geometric error of each LOD, in the mesh's units.
    pub errors: Vec<f32>,
}

/// Writes a model with a LOD chain for each mesh node, keeping the LODs that it has. `extras` gives a node's `cullery` extra.
pub fn write_chains(
    sources: &Sources,
    ChainOptions { ratios, error_limit }: &ChainOptions,
    extras: impl Fn(NodeId) -> Option<Value>,
    mut progress: impl FnMut(f32),
) -> Result<ChainedModel> {
    let is_valid = ratios.iter().all(|&ratio| ratio > 0.0 && ratio <= 1.0) && ratios.is_sorted_by(|a, b| a >= b);
    if !is_valid || !(1..=MAX_LODS).contains(&ratios.len()) {
        let wanted = "needs one to eight ratios, each above 0, at most 1, and no higher than the one before.";
        return Err(Error::Unsupported(wanted.into()));
    }
    let (scene, problems) = read(sources, |_| {})?;
    let mut out = Asset::unpack(sources)?.package;
    let parents = scene.parents();
    let materials = items(&out.json, "materials").len();
    let given = scene.shown_meshes().map(|(node, mesh)| ((parents[node], split_level(&scene.nodes[node].name)), mesh));
    let given: BTreeMap<_, _> = given.collect();
    let is_coarse = |node: NodeId| {
        std::iter::successors(Some(node), |&node| parents[node])
            .any(|node| level_in(&scene.nodes[node].name).is_some_and(|(_, level)| level > 0))
    };
    let originals = scene
        .shown_meshes()
        .filter(|&(node, mesh)| !mesh.triangles.is_empty() && !is_coarse(node) && !is_fitting(&scene.nodes[node].name));
    let originals: Vec<_> = originals.collect();
    if originals.is_empty() {
        return Err(Error::Unsupported("has no triangles to reduce.".into()));
    }

    let mut made = BTreeMap::new();
    let mut reports = BTreeMap::new();
    let mut siblings = BTreeMap::<usize, Vec<usize>>::new();
    for (done, &(node, mesh)) in originals.iter().enumerate() {
        progress(done as f32 / originals.len() as f32);
        let name = &scene.nodes[node].name;
        let source = scene.nodes[node].mesh.unwrap_or_default();
        let [stem, copy] = split_level(name).0;
        let report = reports.entry(source).or_insert_with(|| ChainReport {
            name: stem.into(),
            triangles: vec![mesh.triangles.len()],
            errors: vec![0.0],
        });
        out.json["nodes"][node]["name"] = format!("{stem}_LOD0{copy}").into();
        if let Some(extras) = extras(node) {
            set_extra(&mut out.json["nodes"][node], "cullery", Some(extras));
        }
        let mut note = |level: usize, coarse: &Mesh| {
            if report.triangles.len() == level {
                report.triangles.push(coarse.triangles.len());
                report.errors.push(geometric_error(mesh, coarse));
            }
        };
        let mut finer = mesh.clone();
        for (&ratio, level) in ratios.iter().zip(1..) {
            if let Some(&own) = given.get(&(parents[node], ([stem, copy], level))) {
                note(level, own);
                finer = own.clone();
                continue;
            }
            let name = format!("{stem}_LOD{level}{copy}");
            let (coarse, coarse_mesh) = made
                .entry((source, level))
                .or_insert_with(|| {
                    let own = build_lod(mesh, &finer, level, ratio, *error_limit);
                    let coarse = with_unit_normals(Mesh::clone(&own));
                    note(level, &coarse);
                    let mut json = write_mesh(&mut out, &coarse);
                    // The scene's last material is glTF's default, which a file does not list.
                    for each in items_mut(&mut json, "primitives").filter(|each| each["material"] == materials) {
                        remove(each, "material");
                    }
                    json["name"] = name.as_str().into();
                    if let Some(weights) = out.json["meshes"][source].get("weights") {
                        json["weights"] = weights.clone();
                    }
                    (push(&mut out.json, "meshes", json), own)
                })
                .clone();
            finer = coarse_mesh;
            let mut json = out.json["nodes"][node].clone();
            json["name"] = name.into();
            json["mesh"] = coarse.into();
            for key in ["children", "camera"] {
                remove(&mut json, key);
            }
            take_extension(&mut json, "KHR_lights_punctual");
            let sibling = push(&mut out.json, "nodes", json);
            adopt(&mut out.json, parents[node], sibling);
            siblings.entry(node).or_default().push(sibling);
        }
    }
    for clip in items_mut(&mut out.json, "animations") {
        copy_channels(clip, &siblings);
    }
    Ok(ChainedModel { glb: out.into_glb(), meshes: reports.into_values().collect(), problems })
}

/// Copies each animation channel of a node to that node's LOD siblings.
fn copy_channels(clip: &mut Value, siblings: &BTreeMap<usize, Vec<usize>>) {
    for mut channel in items(clip, "channels").to_vec() {
        for &sibling in index(&channel["target"]["node"]).and_then(|node| siblings.get(&node)).into_iter().flatten() {
            channel["target"]["node"] = sibling.into();
            push(clip, "channels", channel.clone());
        }
    }
}

/// glTF allows no normal of another length, and a primitive that had none has zeros.
fn with_unit_normals(mut mesh: Mesh) -> Mesh {
    let mut faces = vec![Vec3::ZERO; mesh.normals.len()];
    for corners in mesh.triangles.iter().filter(|_| !mesh.normals.is_empty()) {
        let [a, b, c] = corners.map(|vertex| mesh.positions[vertex as usize]);
        for &vertex in corners.iter() {
            faces[vertex as usize] += (b - a).cross(c - a);
        }
    }
    for (normal, face) in mesh.normals.iter_mut().zip(faces) {
        *normal = normal.normalize_or(face.normalize_or(Vec3::Y));
    }
    mesh
}
