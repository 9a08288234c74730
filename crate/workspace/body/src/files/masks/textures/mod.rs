//! Masks as black-and-white PNGs, one for each garment and each material under it. Black is hidden.

mod import;
mod label;

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::body::Item;
use cullery_core::geometry::TriangleSet;
use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{NodeId, Scene};
use cullery_formats::{Error, Result, SourceFile, png_image};
use glam::Vec2;
pub use import::{is_zip_of_textures, read};
use label::Label;
use serde::Serialize;
use tsify::Tsify;

use super::texels::{Face, TexelRule, Texels};
use super::{garments_named, named, namesake};
use crate::document::{Document, source_nodes};

const RULES: [(TexelRule, &str); 3] =
    [(TexelRule::All, "all"), (TexelRule::Any, "any"), (TexelRule::Centroid, "centroid")];
const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(Default, Serialize, Tsify)]
pub struct Textures {
    pub textures: Vec<Texture>,
    pub problems: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
pub struct Texture {
    pub file: SourceFile,
    /// How many triangles it is meant to hide.
    pub hidden: usize,
    /// Those of them that the rule leaves in, as found by reading the image back.
    pub left: Vec<usize>,
}

/// One material of one of the files' meshes, under one garment.
#[derive(Clone, Copy)]
struct Slot<'a> {
    garment: &'a Item,
    source: NodeId,
    material: usize,
}

struct Slots<'a> {
    document: &'a Document,
    unsplit: Scene,
    /// Those that roles and layers allow, each with a name that is safe for a file and like no other's.
    list: Vec<(Slot<'a>, String)>,
}

impl<'a> Slots<'a> {
    fn new(document: &'a Document) -> Self {
        let outfit = &document.work.outfit;
        let mut slots = Self { document, unsplit: document.assets.unsplit_scene(), list: Vec::new() };
        let mut listed = BTreeSet::new();
        let mut uses = BTreeMap::<String, usize>::new();
        for target in super::nodes(document) {
            let source = document.assets.parts.source(target);
            let materials = materials_of(&document.assets.scene, target);
            for garment in outfit.covers_of(target) {
                for &material in materials.iter().filter(|&&material| listed.insert((garment.node, source, material))) {
                    let slot = Slot { garment, source, material };
                    let stem = slots.stem(&slot);
                    let number = *uses.entry(stem.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
                    slots.list.push((slot, if number > 1 { format!("{stem}-{number}") } else { stem }));
                }
            }
        }
        slots
    }

    /// `Garment.Mesh.Material`.
    fn stem(&self, slot: &Slot) -> String {
        let Scene { nodes, materials, .. } = &*self.document.assets.scene;
        [&nodes[slot.garment.node].name, &nodes[slot.source].name, &materials[slot.material].name]
            .map(|name| sanitize(name))
            .join(".")
    }

    /// The slot that a file's name, in lower case, starts with. Roles and layers need not allow it.
    fn named(&self, file: &str) -> Option<Slot<'a>> {
        let starts_with = |name: &str| file.starts_with(&format!("{}.", name.to_lowercase()));
        let listed = self.list.iter().find(|(_, name)| starts_with(name)).map(|&(slot, _)| slot);
        let items = self.document.work.outfit.items.iter();
        let garments = items.filter(|item| starts_with(&sanitize(&self.document.assets.scene.nodes[item.node].name)));
        let mut others = garments.flat_map(|garment| {
            source_nodes(self.document).into_iter().flat_map(move |source| {
                materials_of(&self.unsplit, source).into_iter().map(move |material| Slot { garment, source, material })
            })
        });
        listed.or_else(|| others.find(|slot| starts_with(&self.stem(slot))))
    }

    fn materials_named(&self, source: NodeId, name: &str) -> Vec<usize> {
        materials_of(&self.unsplit, source)
            .into_iter()
            .filter(|&each| self.unsplit.materials[each].name == name)
            .collect()
    }

    /// All that an engine applies the slot's texture to, whichever parts they are in.
    fn faces(&self, slot: &Slot) -> Vec<Face> {
        let Some(mesh) = self.unsplit.mesh_of(slot.source) else { return Vec::new() };
        let uv = |vertex: u32| mesh.uvs[0].get(vertex as usize).copied().unwrap_or(Vec2::ZERO);
        let surfaces = mesh.surfaces().filter(|surface| surface.material == slot.material);
        surfaces
            .flat_map(|surface| surface.range.clone())
            .map(|triangle| (triangle, mesh.triangles[triangle].map(uv)))
            .collect()
    }

    /// The garment, the mesh and the material, for a [`Label`].
    fn names(&self, slot: &Slot) -> [label::Name; 3] {
        let document = self.document;
        let [garment, mesh] = [slot.garment.node, slot.source].map(|node| &document.assets.scene.nodes[node].name);
        let material = &self.unsplit.materials[slot.material].name;
        [
            (garment.clone(), namesake(&garments_named(document, garment), slot.garment.node)),
            (mesh.clone(), namesake(&named(document, &source_nodes(document), mesh), slot.source)),
            (material.clone(), namesake(&self.materials_named(slot.source, material), slot.material)),
        ]
    }
}

fn materials_of(scene: &Scene, node: NodeId) -> BTreeSet<usize> {
    scene.mesh_of(node).into_iter().flat_map(|mesh| mesh.surfaces()).map(|surface| surface.material).collect()
}

fn sanitize(name: &str) -> String {
    let name: String =
        name.chars().take(24).map(|letter| if letter.is_alphanumeric() { letter } else { '_' }).collect();
    if name.is_empty() { "Default".into() } else { name }
}

/// A texture for each slot on which a garment, worn or not, hides anything.
pub fn write(document: &Document, rule: TexelRule, side: u32) -> Result<Textures> {
    if !SIDES.contains(&side) {
        return Err(Error::Unsupported(format!(
            "can have textures from {} to {} texels wide.",
            SIDES.start(),
            SIDES.end()
        )));
    }
    let mut textures = Vec::new();
    let mut losses = BTreeMap::<_, Vec<usize>>::new();
    let slots = Slots::new(document);
    for (slot, name) in &slots.list {
        let faces = slots.faces(slot);
        let mut hidden = document.work.hidden_in_source(&document.assets.parts, slot.garment, slot.source);
        hidden.retain(&faces.iter().map(|&(triangle, _)| triangle).collect());
        if hidden.is_empty() {
            continue;
        }
        let image = Texels::bake(&faces, &hidden, rule, side as i32);
        let count = hidden.len();
        hidden.remove(&image.read(&faces, rule));
        let suffix = RULES.iter().find(|(each, _)| *each == rule).map_or("", |(_, name)| name);
        let path = format!("{name}.{suffix}.png");
        if !hidden.is_empty() {
            losses.entry(explain_loss(&faces, &hidden, rule)).or_default().push(textures.len());
        }
        let [garment, mesh, material] = slots.names(slot);
        let label = Label {
            version: label::VERSION,
            garment,
            mesh,
            material,
            rule,
            uvs: label::checksum_of_uvs(&faces),
            texels: label::checksum_of_texels(&image),
            hidden: count,
            left: hidden,
        };
        let file = SourceFile { path, bytes: encode(&image, &label) };
        textures.push(Texture { file, hidden: count, left: label.left.iter().collect() });
    }
    let problem = |(cause, indices): (&str, Vec<usize>)| {
        let lossy = || indices.iter().map(|&index| &textures[index]);
        let left: usize = lossy().map(|each| each.left.len()).sum();
        let hidden: usize = lossy().map(|each| each.hidden).sum();
        let paths: Vec<_> = lossy().map(|each| each.file.path.clone()).collect();
        let which =
            if let [path] = &paths[..] { format!("{path} leaves") } else { format!("{} textures leave", paths.len()) };
        let message = format!("{which} in {left} of {hidden} hidden triangles. {cause}");
        Problem::new(Severity::Warning, "inexpressible", None, message).with_subjects(paths)
    };
    Ok(Textures { problems: losses.into_iter().map(problem).collect(), textures })
}

fn explain_loss(faces: &[Face], left: &TriangleSet, rule: TexelRule) -> &'static str {
    // At this size, only triangles that lie on one another share the texel at their centres.
    let by_centroid = Texels::bake(faces, left, TexelRule::Centroid, 4096).read(faces, TexelRule::Centroid);
    match rule {
        _ if faces.iter().all(|(_, corners)| *corners == [Vec2::ZERO; 3]) => {
            "The mesh has no UVs. Use the culled model instead."
        }
        _ if by_centroid.len() * 2 <= left.len() => {
            "Their UVs overlap those of triangles that stay. Use the culled model instead."
        }
        TexelRule::Centroid => "They are smaller than a texel. Use a larger texture.",
        _ => "They share their corners' texels with triangles that stay. The centroid rule can tell them apart.",
    }
}

fn encode(image: &Texels, label: &Label) -> Vec<u8> {
    let greys: Vec<_> = image.black.iter().map(|&black| if black { 0 } else { 255 }).collect();
    let text = serde_json::to_string(label).unwrap_or_default();
    png_image::write_labelled(image.size.to_array().map(|side| side as usize), &greys, label::KEYWORD, &text)
}
