//! Skin and clothes in one mesh.

use std::sync::Arc;

use cullery_core::body::*;
use cullery_core::scene::*;

use crate::limb::*;

/// The limb and a sleeve in one mesh, with a material each or one between them.
fn merged(materials: &[&str]) -> Scene {
    let mut scene = dressed("Avatar", Vec::new());
    let mesh = Arc::make_mut(&mut scene.meshes[0]);
    let sleeve = tube(0.01, 20..60);
    let first = mesh.positions.len() as u32;
    let skin = mesh.triangles.len();
    mesh.triangles.extend(sleeve.triangles.iter().map(|corners| corners.map(|vertex| first + vertex)));
    mesh.positions.extend(sleeve.positions);
    mesh.normals.extend(sleeve.normals);
    mesh.uvs[0].clear();
    mesh.primitives.push(Primitive {
        range: skin..mesh.triangles.len(),
        material: materials.len() - 1,
        ..mesh.primitives[0]
    });
    scene.materials = materials.iter().map(|&name| Material { name: name.into(), ..Material::default() }).collect();
    scene
}

#[test]
fn a_mesh_is_split_by_its_materials_names_or_by_what_lies_over_what() {
    let whole = sleeved(0.01);
    let settings = ProbeSettings::default();
    let expected = probe(&whole, &Pose::rest(&whole), &Outfit::guess(&whole), &settings, |_| {});
    for materials in
        [&["Body_00_SKIN", "Tops_01_CLOTH"][..], &["肌", "うわぎ"], &["Material.001", "Material.002"], &["Atlas"]]
    {
        let mut scene = merged(materials);
        let list = guess_parts(&scene);
        let parts = Parts::split(&mut scene, list);
        let outfit = Outfit::guess_for(Rig { scene: &scene, humanoid: &Humanoid::default() }, &parts);
        let roles: Vec<_> = outfit.items.iter().map(|item| (item.node, item.role)).collect();
        assert_eq!(roles, [(1, Role::Body), (2, Role::Garment)], "{materials:?}");

        let hidden = probe(&scene, &Pose::rest(&scene), &outfit, &settings, |_| {}).hidden(&outfit, 1);
        assert_eq!(parts.to_source(1, &hidden), expected.hidden(&Outfit::guess(&whole), 0));
        let joined = parts.joined(&scene);
        assert_eq!((joined.nodes.len(), joined.meshes.len(), joined.nodes[0].mesh), (1, 1, Some(0)));
    }
}

#[test]
fn separate_meshes_are_left_whole() {
    assert!(guess_parts(&sleeved(0.01)).is_empty());
}
