//! Garments from files of their own, cut from the sample and then disguised.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use cullery_body::document::{self, Attachments, Document, Method, carry_work};
use cullery_body::{Body, files};
use cullery_core::body::{Mask, Pair, Role, SplitBy};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::{Clip, Node, Pose, Scene};
use cullery_document::{Workspace, project};
use cullery_formats::gltf::GarmentFile;
use cullery_formats::{SourceFile, Sources, gltf};
use glam::{Affine3A, Quat, Vec3};

static SAMPLE: LazyLock<Scene> = LazyLock::new(cullery_mannequin::character);

pub fn node(scene: &Scene, name: &str) -> usize {
    scene.nodes.iter().position(|node| node.name == name).expect("there is such a node")
}

/// The sample's skeleton with only these meshes.
pub fn only(names: &[&str]) -> Scene {
    let mut scene = SAMPLE.clone();
    for node in scene.nodes.iter_mut().filter(|node| !names.contains(&node.name.as_str())) {
        node.mesh = None;
        node.skin = None;
        node.morph_weights.clear();
    }
    scene
}

pub fn dressed(body: &Scene, garments: &[(&Scene, &[(&str, &str)])]) -> (Document, Sources) {
    let mut sources = Sources::single("body.glb", gltf::write(body));
    let mut wardrobe = Vec::new();
    for (index, (garment, corrections)) in garments.iter().enumerate() {
        let path = format!("{index}/garment.glb");
        sources.side_files.push(SourceFile { path: path.clone(), bytes: gltf::write(garment) });
        wardrobe.push(GarmentFile {
            path,
            bones: corrections.iter().map(|&(own, other)| (own.into(), other.into())).collect(),
        });
    }
    (files::open(&sources, Attachments { wardrobe, ..Default::default() }, |_| {}).expect("it opens"), sources)
}

/// How far the added jacket is from the sample's own, in mid-stride.
fn misfit(document: &Document) -> f32 {
    let corners = |scene: &Scene, node| {
        let mesh = Pose::at(scene, &scene.clips[1], 0.3).mesh(scene, node);
        (0..mesh.triangles.len()).flat_map(|triangle| mesh.corners(triangle)).collect::<Vec<_>>()
    };
    let own = corners(&SAMPLE, node(&SAMPLE, "Jacket"));
    let added = corners(&document.assets.scene, document.assets.bindings[0].nodes.start);
    own.iter().zip(added).map(|(a, b)| a.distance(b)).fold(0.0, f32::max)
}

fn transform_root(scene: &mut Scene, rotation: Quat, scale: f32) {
    let root = Node { children: std::mem::take(&mut scene.roots), ..Node::default() };
    scene.roots = vec![scene.nodes.len()];
    scene.nodes.push(root);
    let transform = &mut scene.nodes[scene.roots[0]].transform;
    transform.rotation = rotation;
    transform.scale = Vec3::splat(scale);
}

#[test]
fn a_garment_binds_despite_its_names_its_unit_and_its_facing() {
    let mut jacket = only(&["Jacket"]);
    for bone in jacket.bones() {
        let name = &mut jacket.nodes[bone].name;
        let side = [("Left", ".L"), ("Right", "_R")].into_iter().find(|(side, _)| name.starts_with(side));
        *name =
            format!("outfit:{}", side.map_or(name.clone(), |(side, mark)| name[side.len()..].to_lowercase() + mark));
    }
    // As a VRM 0 made in centimetres would be.
    transform_root(&mut jacket, Quat::from_rotation_y(PI), 100.0);
    let (document, _) = dressed(&only(&["Body"]), &[(&jacket, &[])]);
    assert!(document.assets.bindings[0].bones.iter().all(|bone| bone.matched.is_some()));
    assert!(misfit(&document) < 1e-3, "{}", misfit(&document));
}

#[test]
fn a_garment_in_another_rest_pose_is_bent_onto_the_body() {
    let mut jacket = only(&["Jacket"]);
    let arm = node(&jacket, "LeftUpperArm");
    jacket.nodes[arm].transform.rotation *= Quat::from_rotation_z(0.7);
    let misfit = misfit(&dressed(&only(&["Body"]), &[(&jacket, &[])]).0);
    // The arm's twist cannot be told from its joints, and that leaves a little.
    assert!(misfit < 0.01, "{misfit}");
}

#[test]
fn an_unknown_bone_follows_its_parent_until_the_table_matches_it() {
    let mut jacket = only(&["Jacket"]);
    let forearm = node(&jacket, "LeftLowerArm");
    jacket.nodes[forearm].name = "Sleeve".into();
    let (guessed, _) = dressed(&only(&["Body"]), &[(&jacket, &[])]);
    let row = guessed.assets.bindings[0].bones.iter().find(|bone| bone.name == "Sleeve").unwrap();
    assert_eq!((row.matched.as_deref(), row.follows.as_deref()), (None, Some("LeftUpperArm")));
    assert_eq!(
        guessed.assets.scene.parents()[node(&guessed.assets.scene, "Sleeve")],
        Some(node(&guessed.assets.scene, "LeftUpperArm"))
    );

    let (corrected, _) = dressed(&only(&["Body"]), &[(&jacket, &[("Sleeve", "LeftLowerArm")])]);
    assert!(misfit(&corrected) < 1e-3 && misfit(&guessed) > 0.01);
    assert_eq!(corrected.assets.bindings[0].nodes, guessed.assets.bindings[0].nodes);
}

#[test]
fn a_mesh_with_no_skeleton_stays_put_and_can_be_tied_to_a_bone() {
    let mut mesh = (**SAMPLE.mesh_of(node(&SAMPLE, "Hair")).unwrap()).clone();
    mesh.influences = Default::default();
    mesh.morphs.clear();
    let nodes = vec![Node { name: "Wig".into(), mesh: Some(0), ..Node::default() }];
    let wig = Scene {
        nodes,
        roots: vec![0],
        meshes: vec![Arc::new(mesh)],
        materials: SAMPLE.materials.clone(),
        ..Scene::default()
    };
    let (document, _) = dressed(&only(&["Body"]), &[(&wig, &[("Wig", "Head")])]);
    let transform =
        |clip: &Clip| Pose::at(&document.assets.scene, clip, 1.0).world[document.assets.bindings[0].nodes.start];
    assert!(transform(&Clip::default()).abs_diff_eq(Affine3A::IDENTITY, 1e-4));
    assert!(!transform(&document.assets.scene.clips[2]).abs_diff_eq(Affine3A::IDENTITY, 0.05));
}

#[test]
fn work_follows_its_meshes_through_adding_saving_and_removing() {
    let body = only(&["Body"]);
    let shirt = only(&["Shirt", "Body"]);
    let jacket = only(&["Jacket"]);
    let (both, sources) = dressed(&body, &[(&shirt, &[]), (&jacket, &[])]);
    let mut document = carry_work(&dressed(&body, &[]).0, both).unwrap();
    let roles: Vec<_> = document.work.outfit.items.iter().map(|item| (item.role, item.worn)).collect();
    assert_eq!(roles, [(Role::Body, true), (Role::Other, false), (Role::Garment, true), (Role::Garment, true)]);

    let skin = node(&body, "Body");
    let painted = [3, 4].into_iter().collect();
    let pair = Pair { garment: document.assets.bindings[1].nodes.start, target: skin };
    document.work.masks = vec![Mask { painted, ..Mask::empty(pair) }].into();
    let (reopened, _) =
        project::load::<Body>(&project::save::<Body>(document.clone(), &sources).unwrap(), &mut |_| {}).unwrap();
    assert_eq!(reopened.work, document.work);

    let without_shirt = carry_work(
        &document,
        files::open(
            &sources,
            Attachments { wardrobe: document.work.attachments.wardrobe[1..].into(), ..Default::default() },
            |_| {},
        )
        .unwrap(),
    )
    .unwrap();
    assert_eq!((without_shirt.work.outfit.items.len(), without_shirt.work.hidden(skin).len()), (2, 2));
    assert_eq!(Body::validate(&without_shirt), Ok(()));
}

#[test]
fn a_second_garment_for_one_slot_takes_nothing_off() {
    let worn = only(&["Body", "Jacket"]);
    let jacket = only(&["Jacket"]);
    let document = carry_work(&dressed(&worn, &[]).0, dressed(&worn, &[(&jacket, &[])]).0).unwrap();
    let items = &document.work.outfit.items;
    assert!(items[2].displaces(&items[1]) && items.iter().all(|item| item.worn));
}

#[test]
fn parts_and_their_masks_follow_a_split_a_new_garment_and_saving() {
    let body = only(&["Body", "Boots"]);
    let jacket = only(&["Jacket"]);
    let [skin, boots] = ["Body", "Boots"].map(|name| node(&body, name));
    let mut document = dressed(&body, &[]).0;
    let count = body.mesh_of(boots).unwrap().triangles.len();
    let on_boots =
        Mask { painted: (0..count).step_by(7).collect(), ..Mask::empty(Pair { garment: skin, target: boots }) };
    document.work.masks = vec![on_boots.clone()].into();

    let split = document::split(&document, boots, SplitBy::Piece).unwrap();
    let (fresh, sources) = dressed(&body, &[(&jacket, &[])]);
    let carried = carry_work(&split, fresh).unwrap();
    let (reopened, _) =
        project::load::<Body>(&project::save::<Body>(carried.clone(), &sources).unwrap(), &mut |_| {}).unwrap();
    assert_eq!(reopened.work, carried.work);
    assert!(reopened.assets.parts.nodes_of(boots).len() > 1);
    let mut painted = TriangleSet::default();
    for mask in reopened.work.masks.iter() {
        painted.add(&reopened.assets.parts.to_source(mask.pair.target, &mask.painted));
    }
    assert_eq!(painted, on_boots.painted);
}

#[test]
fn each_part_of_a_split_garment_gets_the_triangles_under_it() {
    let scene = only(&["Body", "Boots"]);
    let [skin, boots] = ["Body", "Boots"].map(|name| node(&scene, name));
    let mut document = dressed(&scene, &[]).0;
    document.work.method = Method::Probes;
    document.work.masks = document::compute_masks(&document, &Default::default(), |_| {});
    let split = document::split(&document, boots, SplitBy::Piece).unwrap();
    assert_eq!(split.work.hidden(skin), document.work.hidden(skin));

    let rest = Pose::rest(&split.assets.scene);
    let body = rest.mesh(&split.assets.scene, skin);
    assert!(split.work.masks.on(skin).count() > 1);
    for mask in split.work.masks.on(skin) {
        let side = rest.bounds_of(&split.assets.scene, mask.pair.garment).centre().x;
        assert!(mask.auto.iter().all(|triangle| body.corners(triangle)[0].x * side > 0.0));
    }
}
