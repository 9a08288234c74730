//! Masks as JSON. Triangle numbers mean nothing on another topology, so each mesh carries a hash of its own and the
//! centres of its masked triangles, by which they are found again.

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::body::{Mask, Pair};
use cullery_core::geometry::{Bvh, TriangleSet};
use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{NodeId, Pose, PosedMesh, Scene};
use cullery_formats::{Error, Result, damaged, ensure, versioned};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Imported, garments_named, named, namesake};
use crate::document::{Assets, Document, source_nodes};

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
    let Document { assets: Assets { scene, parts, .. }, work, .. } = document;
    let unsplit = document.assets.unsplit_scene();
    let target = |source: NodeId| {
        // For each garment: what is hidden, what Auto found, what is painted and what is kept.
        let mut by_garment = BTreeMap::<NodeId, [TriangleSet; 4]>::new();
        for mask in parts.nodes_of(source).into_iter().flat_map(|node| work.masks.on(node)) {
            let own = [&work.outfit.effect(mask), &mask.auto, &mask.painted, &mask.kept];
            if own.iter().any(|set| !set.is_empty()) {
                let sets = by_garment.entry(mask.pair.garment).or_default();
                for (set, own) in sets.iter_mut().zip(own) {
                    set.add(&parts.to_source(mask.pair.target, own));
                }
            }
        }
        by_garment.first_key_value()?;
        let entry = |(&node, sets): (&NodeId, &[TriangleSet; 4])| {
            let [hidden, auto, painted, kept] = sets.each_ref().map(|set| set.iter().collect());
            let garment = scene.nodes[node].name.clone();
            Entry {
                namesake: namesake(&garments_named(document, &garment), node),
                garment,
                hidden,
                auto,
                painted,
                kept,
            }
        };
        let mesh = at_rest(document, &unsplit, source);
        let rounded = |triangle| (triangle, ((mesh.centroid(triangle) * 1e5).round() / 1e5).to_array());
        Some(Target {
            name: scene.nodes[source].name.clone(),
            triangles: mesh.triangles.len(),
            topology: topology(&mesh),
            masks: by_garment.iter().map(entry).collect(),
            centres: by_garment.values().flatten().flat_map(TriangleSet::iter).map(rounded).collect(),
        })
    };
    let meshes = source_nodes(document).into_iter().filter_map(target).collect();
    serde_json::to_vec(&File { format: FORMAT.into(), version: VERSION, meshes }).unwrap_or_default()
}

pub fn read(document: &Document, bytes: &[u8]) -> Result<Imported> {
    let json = versioned::parse(bytes, VERSION)?;
    if json["format"] != FORMAT {
        return Err(Error::Unsupported(format!("is not a mask file: its “format” is not “{FORMAT}”.")));
    }
    let file: File = serde_path_to_error::deserialize(json)
        .map_err(|cause| damaged!("{} is wrong ({})", cause.path(), cause.inner()))?;
    let mut importer = Importer {
        document,
        unsplit: document.assets.unsplit_scene(),
        taken: BTreeSet::new(),
        masks: BTreeMap::new(),
        hiding: BTreeSet::new(),
        problems: Vec::new(),
    };
    for target in &file.meshes {
        importer.import(target)?;
    }
    if importer.masks.is_empty() {
        let why = importer.problems.last().map_or("", |problem| &problem.message);
        return Err(Error::Unsupported(format!("has no mask that fits this character. {why}")));
    }
    importer.warn_of_lost_keep_marks();
    Ok(Imported::new(document, importer.masks, &importer.hiding, importer.problems))
}

struct Importer<'a> {
    document: &'a Document,
    unsplit: Scene,
    /// The meshes that have been matched, so that twins of one name each get their own masks.
    taken: BTreeSet<NodeId>,
    masks: BTreeMap<Pair, Mask>,
    hiding: BTreeSet<Pair>,
    problems: Vec<Problem>,
}

impl Importer<'_> {
    fn warn(&mut self, code: &str, subject: &str, message: String) {
        self.problems.push(Problem::new(Severity::Warning, code, Some(subject), message));
    }

    fn warn_of_lost_keep_marks(&mut self) {
        let mut lost = BTreeMap::<NodeId, TriangleSet>::new();
        for old in self.document.work.masks.iter() {
            let Some(new) = self.masks.get(&old.pair) else { continue };
            let gone = old.kept.iter().filter(|&triangle| !new.kept.contains(triangle));
            for triangle in gone {
                lost.entry(old.pair.target).or_default().insert(triangle);
            }
        }
        for (target, triangles) in lost {
            let name = &self.document.assets.scene.nodes[target].name;
            let message = format!(
                "{} keep marks on {name} are not in the file, and are gone with the mask that it replaced.",
                triangles.len()
            );
            self.warn("keep-marks-replaced", name, message);
        }
    }

    fn import(&mut self, target: &Target) -> Result<()> {
        let name = &target.name;
        let lists = target.masks.iter().flat_map(|entry| [&entry.hidden, &entry.auto, &entry.painted, &entry.kept]);
        let listed: BTreeSet<usize> = lists.flatten().copied().collect();
        ensure!(listed.last().is_none_or(|&last| last < target.triangles), "a mask has more triangles than {name}");
        let Some((source, is_same)) = self.find(target) else {
            let message =
                format!("No mesh is called {name}, so its masks, of {} triangles, were left out.", listed.len());
            self.warn("unmatched-mesh", name, message);
            return Ok(());
        };
        self.taken.insert(source);

        let moved = (!is_same).then(|| rematch(&at_rest(self.document, &self.unsplit, source), &target.centres));
        if let Some(moved) = &moved {
            let lost = listed.iter().filter(|triangle| !moved.contains_key(triangle)).count();
            let message = format!(
                "{name} has other triangles than when the masks were saved, so they were matched by position: {lost} of {} did not match.",
                listed.len()
            );
            self.warn("rematched", name, message);
        }
        let here = |triangles: &Vec<usize>| -> TriangleSet {
            match &moved {
                None => triangles.iter().copied().collect(),
                Some(moved) => triangles.iter().filter_map(|triangle| moved.get(triangle)).flatten().copied().collect(),
            }
        };
        for entry in &target.masks {
            match garments_named(self.document, &entry.garment).get(entry.namesake) {
                Some(&garment) => {
                    self.add(garment, source, [&entry.hidden, &entry.auto, &entry.painted, &entry.kept].map(here))
                }
                None => {
                    let message =
                        format!("No garment is called {}, so its mask on {name} was left out.", entry.garment);
                    self.warn("unmatched-mesh", &entry.garment, message);
                }
            }
        }
        Ok(())
    }

    /// The mesh that `target` was saved from, and whether its triangles are as they were.
    fn find(&self, target: &Target) -> Option<(NodeId, bool)> {
        let is_same = |&node: &NodeId| {
            self.unsplit.mesh_of(node).is_some_and(|mesh| mesh.triangles.len() == target.triangles)
                && topology(&at_rest(self.document, &self.unsplit, node)) == target.topology
        };
        let all = source_nodes(self.document);
        let namesakes = named(self.document, &all, &target.name);
        let by_name = namesakes.into_iter().min_by_key(|node| (!is_same(node), self.taken.contains(node)));
        // A mesh that has only been renamed is known by its topology.
        let node = by_name.or_else(|| all.into_iter().find(is_same))?;
        Some((node, is_same(&node)))
    }

    /// `sets` are what is hidden, what Auto found, what is painted and what is kept.
    fn add(&mut self, garment: NodeId, source: NodeId, sets: [TriangleSet; 4]) {
        let Document { assets: Assets { parts, .. }, work, .. } = self.document;
        for target in parts.nodes_of(source) {
            let pair = Pair { garment, target };
            let [hidden, auto, painted, kept] = sets.each_ref().map(|set| parts.to_part(target, set));
            if !hidden.is_empty() {
                self.hiding.insert(pair);
            }
            let mut expected = auto.clone();
            expected.add(&painted);
            expected.remove(&kept);
            let mut mask = Mask { auto, painted, kept, ..Mask::empty(pair) };
            // A script, or a culling mode, may have made `hidden` other than its parts, and it has the last word.
            // Only brushwork that was switched off leaves a keep mark on a hidden triangle, and that mark stays.
            if expected != hidden && work.outfit.effect(&mask) != hidden {
                if mask.auto != hidden {
                    mask.kept.remove(&hidden);
                }
                mask.auto = TriangleSet::default();
                mask.painted = hidden;
                mask.painted.remove(&mask.kept);
            }
            self.masks.insert(pair, mask);
        }
    }
}

/// In metres, facing +Z.
fn at_rest(document: &Document, unsplit: &Scene, node: NodeId) -> PosedMesh {
    let mut mesh = Pose::rest(unsplit).mesh(unsplit, node);
    let facing = if document.assets.scene.faces_backward { Vec3::new(-1.0, 1.0, -1.0) } else { Vec3::ONE };
    for point in &mut mesh.positions {
        *point *= facing * document.work.outfit.metres_per_unit;
    }
    mesh
}

/// CRC-32 of the corners in order, as 32-bit little-endian numbers. Corners that coincide are one, numbered as they
/// first appear. Sculpting and new seams leave it alone, and any other order of triangles changes it.
fn topology(mesh: &PosedMesh) -> String {
    let mut numbers = BTreeMap::new();
    let mut hash = crc32fast::Hasher::new();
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
        bvh.visit_within(point.into(), TOLERANCE, |triangle, _| {
            near.push((triangle, mesh.centroid(triangle).distance(point.into())))
        });
        let nearest =
            near.iter().map(|&(_, distance)| distance).reduce(f32::min).filter(|&nearest| nearest <= TOLERANCE)?;
        Some((
            saved,
            near.into_iter()
                .filter(|&(_, distance)| distance <= nearest + 1e-6)
                .map(|(triangle, _)| triangle)
                .collect(),
        ))
    };
    centres.iter().filter_map(find).collect()
}
