//! Lays the models of several files out in rows beside a first, as one glTF, whose own entries keep their indices.

use std::borrow::Cow;

use cullery_core::geometry::Aabb;
use cullery_core::scene::{Node, NodeId, Pose, Scene, Skin, Transform};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use super::asset::Asset;
use super::package::Package;
use super::read::read;
use super::schema::{adopt, index, items, push, visit};
use super::{append, json as json_of, lods, write};
use crate::limits::at_most;
use crate::{Error, Result, Sources};

const MAX_FILES: usize = 2000;
/// The room around a model, as a share of its size.
const MARGIN: f32 = 0.35;
const IMAGE_REFERENCES: [&str; 2] = ["textures/*/source", "textures/*/extensions/*/source"];

/// `paths` are among the side files. Their clips stay behind.
pub fn gather<'a>(sources: &'a Sources, paths: &[String]) -> Result<Cow<'a, Sources>> {
    if paths.is_empty() {
        return Ok(Cow::Borrowed(sources));
    }
    at_most(paths.len(), MAX_FILES, "model files")?;
    let first = read(sources, |_| {})?.0;
    let mut out = Asset::unpack(sources)?.package;
    let load = |path: &String| {
        let own = sources.nested(path)?;
        let scene = read_model(&own)?;
        Ok((Pose::rest(&scene).bounds(&scene), scene, Asset::unpack(&own)?.package))
    };
    let models: Vec<_> = paths.iter().map(|path| load(path).map_err(Error::in_file(path))).collect::<Result<_>>()?;
    let shifts = rows(Pose::rest(&first).bounds(&first), &models.iter().map(|model| model.0).collect::<Vec<_>>());
    for (((_, scene, package), path), shift) in models.into_iter().zip(paths).zip(shifts) {
        add(&mut out, &scene, package, &model_name(path), shift);
    }
    Ok(Cow::Owned(Sources::single(&sources.model.path, out.into_glb())))
}

/// For each of `paths`, the index that its first node has among those that [`gather`] joins.
pub fn first_gathered_nodes(sources: &Sources, paths: &[String]) -> Result<Vec<NodeId>> {
    let node_count = |file: &Sources| Ok::<_, Error>(items(&json_of(file)?, "nodes").len());
    let mut next = node_count(sources)?;
    let mut firsts = Vec::new();
    for path in paths {
        firsts.push(next);
        // The node that holds a file's nodes comes after them.
        next += node_count(&sources.nested(path)?)? + 1;
    }
    Ok(firsts)
}

/// A file's name without its folder and its extensions.
pub fn model_name(path: &str) -> String {
    let is_extension = |part: &&str| ["glb", "gltf", "vrm", "fbx", "obj"].contains(&part.to_lowercase().as_str());
    let mut parts = crate::names::file_name(path).split('.');
    parts.next().into_iter().chain(parts.take_while(|part| !is_extension(part))).collect::<Vec<_>>().join(".")
}

/// The scene of a file that must have a mesh in it.
pub fn read_model(sources: &Sources) -> Result<Scene> {
    let scene = read(sources, |_| {})?.0;
    if scene.shown_meshes().next().is_none() {
        return Err(Error::Unsupported("has no mesh in its scene. Export it with its meshes.".into()));
    }
    Ok(scene)
}

/// How far each must move to fill a square, in front of `taken`.
fn rows(taken: Aabb, models: &[Aabb]) -> Vec<Vec3> {
    let largest = models.iter().map(|bounds| bounds.size().max_element()).fold(0.0, f32::max);
    let plot = |bounds: &Aabb| bounds.size().xz() + (bounds.size().max_element() + largest * 0.1) * MARGIN;
    let width = models.iter().map(|bounds| plot(bounds).element_product()).sum::<f32>().sqrt() * 1.3;
    let start = Vec2::new(taken.centre().x - width / 2.0, taken.max.z.max(0.0) + largest * MARGIN);
    let mut corner = Vec2::ZERO;
    let mut depth = 0.0;
    let shift = |bounds: &Aabb| {
        if corner.x > 0.0 && corner.x + plot(bounds).x > width {
            corner = Vec2::new(0.0, corner.y + std::mem::take(&mut depth));
        }
        let middle = start + corner + plot(bounds) / 2.0;
        corner.x += plot(bounds).x;
        depth = plot(bounds).y.max(depth);
        (middle - bounds.centre().xz()).extend(0.0).xzy()
    };
    models.iter().map(shift).collect()
}

fn images(package: &Package) -> impl Iterator<Item = Option<&Vec<u8>>> {
    items(&package.json, "images").iter().map(|image| package.views.get(index(&image["bufferView"])?))
}

/// Under a node of the file's name, which a lone mesh takes too.
fn add(out: &mut Package, scene: &Scene, mut package: Package, name: &str, shift: Vec3) {
    let extras: Vec<_> = items(&package.json, "nodes").iter().map(|node| node.get("extras").cloned()).collect();
    let lods = lods::linked(&package.json);
    // The models of a kit share one atlas. A reference that is a text is none to `append`, which then leaves the copy behind.
    let twins: Vec<_> =
        images(&package).map(|own| own.and_then(|own| images(out).position(|other| other == Some(own)))).collect();
    visit(&mut package.json, &IMAGE_REFERENCES, &mut |source| {
        index(source).and_then(|own| *twins.get(own)?).into_iter().for_each(|twin| *source = twin.to_string().into())
    });
    let first_mesh = append::meshes(out, package);
    visit(&mut out.json, &IMAGE_REFERENCES, &mut |source| {
        source.as_str().and_then(|twin| twin.parse::<usize>().ok()).into_iter().for_each(|twin| *source = twin.into())
    });

    let [first_node, first_skin] = ["nodes", "skins"].map(|list| items(&out.json, list).len());
    let moved = |nodes: &[usize]| nodes.iter().map(|node| first_node + node).collect::<Vec<_>>();
    let is_lone = scene.shown_meshes().count() == 1;
    for (node, extras) in scene.nodes.iter().zip(extras) {
        let mut json = write::node(&Node {
            name: if is_lone && node.mesh.is_some() { name.into() } else { node.name.clone() },
            children: moved(&node.children),
            mesh: node.mesh.map(|mesh| first_mesh + mesh),
            skin: node.skin.map(|skin| first_skin + skin),
            ..node.clone()
        });
        extras.into_iter().for_each(|extras| json["extras"] = extras);
        if let Some(ids) = lods.get(&(items(&out.json, "nodes").len() - first_node)) {
            json["extensions"][lods::EXTENSION] = json!({ "ids": moved(ids) });
            out.declare(lods::EXTENSION, false);
        }
        let node_index = push(&mut out.json, "nodes", json);
        if !node.instances.is_empty() {
            let parts = node.instances.iter().map(|copy| copy.to_scale_rotation_translation());
            write::instance(
                out,
                node_index,
                parts.map(|(scale, rotation, translation)| Transform { translation, rotation, scale }),
            );
        }
    }
    for skin in &scene.skins {
        let json = write::skin(out, &Skin { joints: moved(&skin.joints), ..skin.clone() });
        push(&mut out.json, "skins", json);
    }
    let holder =
        push(&mut out.json, "nodes", json!({ "name": name, "translation": shift, "children": moved(&scene.roots) }));
    adopt(&mut out.json, None, holder);
}
