//! Masks as JSON. Triangle numbers mean nothing on another topology, so each mesh carries a hash of its own and the
//! centres of its masked triangles, by which they are found again.

use std::collections::BTreeMap;

use cullery_core::body::{Item, Mask, Pair};
use cullery_core::geometry::{Bvh, TriangleSet};
use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{NodeId, Pose, PosedMesh};
use cullery_document::Document;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Imported;
use crate::error::{damaged, ensure};
use crate::{Error, Result, versioned};

const FORMAT: &str = "cullery-masks";
const VERSION: u32 = 1;
/// How far a triangle's centre may have moved, in metres: enough for Draco's rounding.
const TOLERANCE: f32 = 0.0005;

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    meshes: Vec<Target>,
}

#[derive(Serialize, Deserialize)]
struct Target {
    name: String,
    triangles: usize,
    topology: String,
    masks: Vec<Entry>,
    /// At rest, in metres, for each triangle that a mask names.
    #[serde(default)]
    centres: BTreeMap<usize, [f32; 3]>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    garment: String,
    /// Which of the meshes of that name it is.
    #[serde(default)]
    namesake: usize,
    /// What goes while the garment is worn. It is all that an engine needs, and all that a script must write.
    hidden: Vec<usize>,
    #[serde(default)]
    auto: Vec<usize>,
    #[serde(default)]
    painted: Vec<usize>,
    #[serde(default)]
    kept: Vec<usize>,
}

pub fn write(document: &Document) -> Vec<u8> {
    let section = &document.work.body;
    let name = |node: NodeId| document.scene.nodes[node].name.clone();
    let target = |node: NodeId| {
        section.masks.on(node).next()?;
        let mesh = at_rest(document, node);
        let entry = |mask: &Mask| {
            let [hidden, auto, painted, kept] =
                [&section.outfit.effect(mask), &mask.auto, &mask.painted, &mask.kept].map(|set| set.iter().collect());
            let garment = name(mask.pair.garment);
            let namesake = named(document, &garment).iter().position(|&node| node == mask.pair.garment).unwrap_or(0);
            Entry { garment, namesake, hidden, auto, painted, kept }
        };
        let listed = section.masks.on(node).flat_map(Mask::sets).flat_map(TriangleSet::iter);
        let rounded = |triangle| (triangle, ((centre(mesh.corners(triangle)) * 1e5).round() / 1e5).to_array());
        let (masks, centres) = (section.masks.on(node).map(entry).collect(), listed.map(rounded).collect());
        Some(Target { name: name(node), triangles: mesh.triangles.len(), topology: topology(&mesh), masks, centres })
    };
    let meshes = section.outfit.items.iter().flat_map(Item::nodes).filter_map(target).collect();
    serde_json::to_vec(&File { format: FORMAT.into(), version: VERSION, meshes }).unwrap_or_default()
}

pub fn read(document: &Document, bytes: &[u8]) -> Result<Imported> {
    let json = versioned::parse(bytes, VERSION)?;
    if json["format"] != FORMAT {
        return Err(Error::Unsupported(format!("is not a mask file: its “format” is not “{FORMAT}”.")));
    }
    let file: File = serde_path_to_error::deserialize(json)
        .map_err(|cause| damaged!("{} is wrong ({})", cause.path(), cause.inner()))?;
    let (mut masks, mut problems) = (BTreeMap::new(), Vec::new());
    let mut warn = |code: &str, subject: &str, message: String| {
        problems.push(Problem::new(Severity::Warning, code, Some(subject), message))
    };

    for target in &file.meshes {
        let is_same = |&node: &NodeId| topology(&at_rest(document, node)) == target.topology;
        let mut namesakes = named(document, &target.name);
        // A mesh that has only been renamed is known by its topology.
        let alike =
            |&node: &NodeId| document.scene.mesh_of(node).is_some_and(|mesh| mesh.triangles.len() == target.triangles);
        let renamed = || nodes(document).filter(alike).find(is_same);
        namesakes.sort_by_cached_key(|node| !is_same(node));
        let Some(node) = namesakes.first().copied().or_else(renamed) else {
            warn(
                "unmatched-mesh",
                &target.name,
                format!("No mesh is called {}, so its masks were left out.", target.name),
            );
            continue;
        };

        let mut listed =
            target.masks.iter().flat_map(|entry| [&entry.hidden, &entry.auto, &entry.painted, &entry.kept]).flatten();
        ensure!(
            listed.clone().all(|&triangle| triangle < target.triangles),
            "a mask has more triangles than {}",
            target.name
        );
        let moved = (!is_same(&node) || !alike(&node)).then(|| rematch(&at_rest(document, node), &target.centres));
        if let Some(moved) = &moved {
            let all: std::collections::BTreeSet<_> = listed.by_ref().collect();
            let lost = all.iter().filter(|triangle| !moved.contains_key(triangle)).count();
            let message = format!(
                "{} has other triangles than when the masks were saved, so they were matched by position: {lost} of {} did not match.",
                target.name,
                all.len()
            );
            warn("rematched", &target.name, message);
        }
        let here = |triangles: &Vec<usize>| -> TriangleSet {
            match &moved {
                None => triangles.iter().copied().collect(),
                Some(moved) => triangles.iter().filter_map(|triangle| moved.get(triangle)).flatten().copied().collect(),
            }
        };
        for entry in &target.masks {
            let Some(&garment) = named(document, &entry.garment).get(entry.namesake) else {
                warn(
                    "unmatched-mesh",
                    &entry.garment,
                    format!("No garment is called {}, so its mask on {} was left out.", entry.garment, target.name),
                );
                continue;
            };
            let pair = Pair { garment, target: node };
            let [auto, painted, kept, hidden] = [&entry.auto, &entry.painted, &entry.kept, &entry.hidden].map(here);
            let mut expected = auto.clone();
            expected.add(&painted);
            expected.remove(&kept);
            // A script, or a culling mode, may have made `hidden` other than its parts. It has the last word.
            let (whole, empty) = (Mask { auto, painted, kept, ..Mask::empty(pair) }, Mask::empty(pair));
            let agrees = expected == hidden || document.work.body.outfit.effect(&whole) == hidden;
            masks.insert(pair, if agrees { whole } else { Mask { painted: hidden, ..empty } });
        }
    }
    if masks.is_empty() {
        let why = problems.last().map_or("", |problem| &problem.message);
        return Err(Error::Unsupported(format!("has no mask that fits this character. {why}")));
    }
    Ok(Imported {
        pairs: masks.keys().copied().collect(),
        masks: masks.into_values().collect::<Vec<_>>().into(),
        problems,
    })
}

fn nodes(document: &Document) -> impl Iterator<Item = NodeId> {
    document.work.body.outfit.items.iter().flat_map(Item::nodes)
}

/// The meshes with this name or, failing that, with this name in any case and with or without Blender's `.001`.
fn named(document: &Document, wanted: &str) -> Vec<NodeId> {
    let plain = |name: &str| {
        name.rsplit_once('.')
            .filter(|(_, end)| end.parse::<u16>().is_ok())
            .map_or(name, |(stem, _)| stem)
            .to_lowercase()
    };
    let name = |node: NodeId| document.scene.nodes[node].name.as_str();
    let exact: Vec<_> = nodes(document).filter(|&node| name(node) == wanted).collect();
    if exact.is_empty() { nodes(document).filter(|&node| plain(name(node)) == plain(wanted)).collect() } else { exact }
}

/// In metres, facing +Z.
fn at_rest(document: &Document, node: NodeId) -> PosedMesh {
    let mut mesh = Pose::rest(&document.scene).mesh(&document.scene, node);
    let facing = if document.scene.faces_backward { Vec3::new(-1.0, 1.0, -1.0) } else { Vec3::ONE };
    mesh.positions.iter_mut().for_each(|point| *point *= facing * document.work.body.outfit.metres_per_unit);
    mesh
}

fn centre([a, b, c]: [Vec3; 3]) -> Vec3 {
    (a + b + c) / 3.0
}

/// CRC-32 of the corners in order, as 32-bit little-endian numbers. Corners that coincide are one, numbered as they
/// first appear. Sculpting and new seams leave it alone, and any other order of triangles changes it.
fn topology(mesh: &PosedMesh) -> String {
    let (mut numbers, mut hash) = (BTreeMap::new(), crc32fast::Hasher::new());
    for &vertex in mesh.triangles.as_flattened() {
        let next = numbers.len() as u32;
        let point = (mesh.positions[vertex as usize] + 0.0).to_array().map(f32::to_bits);
        hash.update(&numbers.entry(point).or_insert(next).to_le_bytes());
    }
    format!("{:08x}", hash.finalize())
}

/// For each saved triangle that has any, the triangles whose centre is nearest its own. There are two where a
/// surface is doubled to be seen from both sides.
fn rematch(mesh: &PosedMesh, centres: &BTreeMap<usize, [f32; 3]>) -> BTreeMap<usize, Vec<usize>> {
    let bvh = Bvh::new(&mesh.positions, &mesh.triangles);
    let find = |(&saved, &point): (&usize, &[f32; 3])| {
        let mut near = Vec::new();
        bvh.within(point.into(), TOLERANCE, |triangle, corners| {
            near.push((triangle, centre(corners).distance(point.into())))
        });
        let least = near.iter().map(|&(_, distance)| distance).reduce(f32::min).filter(|&least| least <= TOLERANCE)?;
        Some((
            saved,
            near.into_iter().filter(|&(_, distance)| distance <= least + 1e-6).map(|(triangle, _)| triangle).collect(),
        ))
    };
    centres.iter().filter_map(find).collect()
}
