//! The hierarchy, its skins and its instances.

use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{Node, NodeId, Scene, Skin, Transform};
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{self as schema, Index};
use serde_json::Value;

use super::name_or;
use crate::Result;
use crate::ensure;
use crate::gltf::asset::Asset;
use crate::gltf::schema::{checked, entry, index};

pub fn skins(asset: &Asset) -> Result<Vec<Skin>> {
    let read = |(index, skin): (usize, &schema::Skin)| {
        let joints = references(asset, &skin.joints)?;
        let matrices: Vec<[f32; 16]> = match skin.inverse_bind_matrices {
            Some(accessor) => asset.vectors(accessor, "the inverse bind matrices")?,
            None => vec![Mat4::IDENTITY.to_cols_array(); joints.len()],
        };
        ensure!(matrices.len() >= joints.len(), "skin {index} has fewer inverse bind matrices than joints");
        let inverse_bind = matrices[..joints.len()].iter().map(|m| Affine3A::from_mat4(Mat4::from_cols_array(m)));
        Ok(Skin { inverse_bind: inverse_bind.collect(), joints })
    };
    asset.root.skins.iter().enumerate().map(read).collect()
}

/// `scene` has its meshes and skins already.
pub fn nodes(asset: &Asset, scene: &Scene) -> Result<Vec<Node>> {
    let root = &asset.root;
    let highest_joints: Vec<_> =
        scene.meshes.iter().map(|mesh| mesh.influences.iter().flat_map(|each| each.joints).max()).collect();
    let read = |(id, node): (NodeId, &schema::Node)| {
        let mesh = node.mesh.map(|mesh| checked(&root.meshes, mesh, "mesh")).transpose()?;
        let source = mesh.map(|mesh| &root.meshes[mesh]);
        let name = name_or(node.name.as_ref().or(source.and_then(|mesh| mesh.name.as_ref())), "Node", id);

        let skin = node.skin.map(|skin| checked(&root.skins, skin, "skin")).transpose()?;
        let skinning = skin.zip(mesh.and_then(|mesh| highest_joints[mesh]));
        if let Some((skin, joint)) = skinning {
            let count = scene.skins[skin].joints.len();
            ensure!(usize::from(joint) < count, "{name} is weighted to joint {joint}, but its skin has only {count}");
        }

        let weights = node.weights.as_ref().or(source.and_then(|mesh| mesh.weights.as_ref()));
        let mut morph_weights = weights.cloned().unwrap_or_default();
        morph_weights.resize(mesh.map_or(0, |mesh| scene.meshes[mesh].morphs.len()), 0.0);
        let transform = transform(node);
        let finite = Affine3A::from(transform).is_finite() && morph_weights.iter().all(|weight| weight.is_finite());
        ensure!(finite, "the transform or the weights of {name} are out of range");

        Ok(Node {
            children: references(asset, node.children.as_deref().unwrap_or_default())?,
            instances: instances(asset, &asset.json()["nodes"][id]["extensions"]["EXT_mesh_gpu_instancing"])?,
            skin: skinning.map(|(skin, _)| skin),
            name,
            transform,
            mesh,
            morph_weights,
        })
    };
    root.nodes.iter().enumerate().map(read).collect()
}

/// The roots of the default scene, once the nodes are known to form trees.
pub fn roots(asset: &Asset, nodes: &mut [Node]) -> Result<Vec<NodeId>> {
    let mut has_parent = vec![false; nodes.len()];
    for &child in nodes.iter().flat_map(|node| &node.children) {
        ensure!(!has_parent[child], "the node {} has two parents, or is its own ancestor", nodes[child].name);
        has_parent[child] = true;
    }
    let tops: Vec<_> = (0..nodes.len()).filter(|&node| !has_parent[node]).collect();
    let mut pending = tops.clone();
    let mut reached = vec![false; nodes.len()];
    while let Some(node) = pending.pop() {
        reached[node] = true;
        pending.extend(&nodes[node].children);
    }
    let cyclic = reached.iter().position(|reached| !reached);
    ensure!(cyclic.is_none(), "its nodes form a cycle at or above {}", nodes[cyclic.unwrap_or(0)].name);

    if asset.root.scenes.is_empty() {
        return Ok(tops);
    }
    let scene = entry(&asset.root.scenes, asset.root.scene.map_or(0, |scene| scene.value()), "scene")?;
    let mut roots = references(asset, &scene.nodes)?;
    // Some exporters list a node twice, or list children beside their parents.
    let mut is_covered = vec![false; nodes.len()];
    let mut pending: Vec<_> = roots.iter().flat_map(|&root| nodes[root].children.clone()).collect();
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut is_covered[node], true) {
            pending.extend(&nodes[node].children);
        }
    }
    roots.retain(|&node| !std::mem::replace(&mut is_covered[node], true));
    // UniGLTF gives a root a parent that is in no scene. Viewers ignore that parent.
    for (_, outsider) in nodes.iter_mut().enumerate().filter(|&(index, _)| !is_covered[index]) {
        outsider.children.retain(|&child| !is_covered[child]);
    }
    Ok(roots)
}

/// Takes the meshes off what KHR_node_visibility hides, so that they are not drawn and hide nothing.
pub fn strip_invisible(asset: &Asset, scene: &mut Scene, notices: &mut Vec<Problem>) {
    let is_off = |&node: &NodeId| asset.json()["nodes"][node]["extensions"]["KHR_node_visibility"]["visible"] == false;
    let mut pending: Vec<_> = (0..scene.nodes.len()).filter(is_off).collect();
    while let Some(node) = pending.pop() {
        let Node { name, mesh, children, morph_weights, .. } = &mut scene.nodes[node];
        pending.extend(children.iter().filter(|child| !is_off(child)));
        morph_weights.clear();
        if mesh.take().is_some() {
            let message = format!("{name} is invisible in the file, so it takes no part. The export keeps it.");
            notices.push(Problem::new(Severity::Notice, "invisible", Some(name), message));
        }
    }
}

fn references(asset: &Asset, nodes: &[Index<schema::Node>]) -> Result<Vec<NodeId>> {
    nodes.iter().map(|&node| checked(&asset.root.nodes, node, "node")).collect()
}

fn transform(node: &schema::Node) -> Transform {
    let (scale, rotation, translation) = match node.matrix {
        Some(matrix) => Mat4::from_cols_array(&matrix).to_scale_rotation_translation(),
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    Transform { translation, rotation: unit(rotation.into()), scale }
}

/// A matrix of zero scale has no rotation to find, and quantised rotations are only roughly of unit length.
fn unit(rotation: Vec4) -> Quat {
    Quat::from_vec4(rotation.normalize_or(Vec4::W))
}

fn instances(asset: &Asset, extension: &Value) -> Result<Vec<Affine3A>> {
    fn column<const N: usize, T: From<[f32; N]>>(asset: &Asset, reference: &Value) -> Result<Vec<T>> {
        index(reference).map_or(Ok(Vec::new()), |accessor| asset.vectors(Index::new(accessor as u32), "the instances"))
    }
    let attributes = &extension["attributes"];
    let translations: Vec<Vec3> = column::<3, _>(asset, &attributes["TRANSLATION"])?;
    let rotations: Vec<Vec4> = column::<4, _>(asset, &attributes["ROTATION"])?;
    let scales: Vec<Vec3> = column::<3, _>(asset, &attributes["SCALE"])?;
    let count = translations.len().max(rotations.len()).max(scales.len());
    asset.budget.spend(count as u64, size_of::<Affine3A>())?;
    let instance = |i: usize| Transform {
        translation: translations.get(i).copied().unwrap_or_default(),
        rotation: rotations.get(i).copied().map_or(Quat::IDENTITY, unit),
        scale: scales.get(i).copied().unwrap_or(Vec3::ONE),
    };
    Ok((0..count).map(|i| instance(i).into()).collect())
}
