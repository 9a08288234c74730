//! From an unpacked file to a scene in which every reference is known to be valid.

mod clip;
mod material;
mod mesh;
mod node;

use std::collections::BTreeSet;
use std::sync::Arc;

use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{Humanoid, Scene};

use super::asset::Asset;
use super::schema::items;
use super::vrm;
use crate::limits::{MAX_NODES, MAX_SHOWN_MILLIONS, at_most};
use crate::{Result, Sources};

/// Reads the default scene, with notices about whatever is not shown as the file means it.
/// `progress` hears the share done, from 0 to 1.
pub fn read(sources: &Sources, mut progress: impl FnMut(f32)) -> Result<(Scene, Vec<Problem>)> {
    progress(0.0);
    read_unpacked(&Asset::unpack(sources)?, progress)
}

/// The same, with the humanoid of its skeleton.
pub fn read_rigged(sources: &Sources, mut progress: impl FnMut(f32)) -> Result<(Scene, Vec<Problem>, Humanoid)> {
    progress(0.0);
    let asset = Asset::unpack(sources)?;
    let (scene, notices) = read_unpacked(&asset, progress)?;
    let humanoid = vrm::humanoid(asset.json(), &scene);
    Ok((scene, notices, humanoid))
}

/// The same as [`read`], for a file that is unpacked already.
pub fn read_unpacked(asset: &Asset, mut progress: impl FnMut(f32)) -> Result<(Scene, Vec<Problem>)> {
    let mut notices = look_notices(asset);
    notices.extend(conversion_notices(asset));
    let mut scene = Scene { faces_backward: asset.json()["extensions"].get("VRM").is_some(), ..Scene::default() };

    at_most(asset.root.nodes.len(), MAX_NODES, "nodes")?;
    let mesh_count = asset.root.meshes.len();
    for index in 0..mesh_count {
        progress(0.2 + 0.5 * index as f32 / mesh_count as f32);
        scene.meshes.push(Arc::new(mesh::read(asset, index, &mut notices)?));
    }
    scene.skins = node::skins(asset)?;
    scene.nodes = node::nodes(asset, &scene)?;
    scene.roots = node::roots(asset, &mut scene.nodes)?;
    node::strip_invisible(asset, &mut scene, &mut notices);
    let millions = scene.triangle_count().div_ceil(1_000_000).min(u32::MAX.into()) as usize;
    at_most(millions, MAX_SHOWN_MILLIONS, "million triangles, with every copy counted")?;
    scene.clips = clip::read_all(asset, &scene)?;
    progress(0.8);
    scene.materials = material::materials(asset)?;
    scene.images = material::images(asset, &scene.materials, &mut notices)?;
    Ok((scene, notices))
}

fn look_notices(asset: &Asset) -> Vec<Problem> {
    let is_about_shading = |name: &&String| name.contains("_materials_") || name.contains("_techniques_");
    let unread = asset.root.extensions_required.iter().filter(is_about_shading);
    let unread = unread.filter(|name| !material::EXTENSIONS.contains(&name.as_str())).map(|name| {
        let message = format!("Materials are shown without {name}. The export keeps it.");
        Problem::new(Severity::Notice, "unshown-extension", Some(name), message)
    });
    let missing = asset.missing_images.iter().map(|path| {
        let message = format!(
            "The texture {path} did not come with the model, or is not an image. It is neither shown nor packed \
             into an export until you supply it."
        );
        Problem::new(Severity::Warning, "missing-texture", Some(path), message)
    });
    let variants = asset.json()["extensions"].get("KHR_materials_variants").map(|_| {
        let message =
            "Only the default materials are shown and masked. Under a see-through variant, a mask leaves holes.";
        Problem::new(Severity::Notice, "material-variants", None, message)
    });
    missing.chain(unread).chain(variants).collect()
}

/// What an FBX or an OBJ had besides. A mesh says so, since meshes go along when files are joined.
fn conversion_notices(asset: &Asset) -> impl Iterator<Item = Problem> {
    let notes = items(asset.json(), "meshes").iter().map(|mesh| &mesh["extras"]["cullery"]);
    let losses = notes.filter_map(|note| note["source"].as_str().zip(note["leftOut"].as_str()));
    losses.collect::<BTreeSet<_>>().into_iter().map(|(source, lost)| {
        Problem::new(Severity::Notice, "not-converted", Some(source), format!("{source} was read without: {lost}."))
    })
}

/// `name` if the file gives one, or else a kind and a number.
fn name_or(name: Option<&String>, kind: &str, index: usize) -> String {
    name.filter(|name| !name.is_empty()).cloned().unwrap_or_else(|| format!("{kind} {index}"))
}
