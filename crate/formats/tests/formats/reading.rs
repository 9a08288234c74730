use cullery_core::scene::{ImageAlpha, Pose};
use cullery_formats::{Error, Sources, gltf};
use serde_json::json;

use crate::model;

#[test]
fn the_sample_reads_back_as_it_was_generated() {
    let generated = cullery_mannequin::character();
    let (read, notices) = gltf::read(&Sources::single("sample.glb", gltf::write(&generated)), |_| {}).unwrap();
    assert_eq!((notices, read.clips.len()), (Vec::new(), generated.clips.len()));

    let posed = |scene: &cullery_core::scene::Scene, node| {
        let mut pose = Pose::at(scene, &scene.clips[1], 0.4);
        pose.set_morph(scene, "Heavy", 0.7);
        pose.mesh(scene, node)
    };
    for (node, _) in generated.shown_meshes() {
        // Masks painted on the generated scene are applied to the file, so triangles must keep their order.
        let expected = posed(&generated, node);
        let found = posed(&read, node);
        assert_eq!(found.triangles.len(), expected.triangles.len());
        for (a, b) in found.triangles.as_flattened().iter().zip(expected.triangles.as_flattened()) {
            assert!(found.positions[*a as usize].distance(expected.positions[*b as usize]) < 1e-4);
        }
    }
}

#[test]
fn side_files_are_named_as_they_lie_on_disk() {
    let sources = model::sources(&model::json());
    assert_eq!(gltf::side_files(&sources.model.bytes).unwrap(), ["maps/fish net.png", "square.bin"]);
    let (scene, _) = gltf::read(&sources, |_| {}).unwrap();
    assert!(matches!(&scene.images[0].alpha, ImageAlpha::Map(map) if map.texels == [255, 0]));
}

#[test]
fn a_missing_texture_warns_and_a_missing_buffer_refuses() {
    let mut sources = model::sources(&model::json());
    sources.side_files.pop();
    let (_, notices) = gltf::read(&sources, |_| {}).unwrap();
    assert_eq!((notices[0].code.as_str(), notices[0].subjects[0].as_str()), ("missing-texture", "maps/fish net.png"));

    sources.side_files.pop();
    let missing = vec!["square.bin".into(), "maps/fish net.png".into()];
    assert_eq!(gltf::read(&sources, |_| {}).err(), Some(Error::Missing(missing)));
}

#[test]
fn a_byte_order_mark_and_windows_line_endings_change_nothing() {
    let mut sources = model::sources(&model::json());
    sources.model.bytes = format!("\u{feff}\r\n{:#}", model::json()).replace('\n', "\r\n").into();
    assert_eq!(gltf::read(&sources, |_| {}).unwrap().0.triangle_count(), 4);
}

#[test]
fn a_side_file_that_is_no_image_is_not_packed() {
    let mut sources = model::sources(&model::json());
    sources.side_files[1].bytes = b"private notes".into();
    assert_eq!(gltf::read(&sources, |_| {}).unwrap().1[0].code, "missing-texture");
    assert!(!String::from_utf8_lossy(&gltf::cull(&sources, &[].into(), None).unwrap()).contains("private notes"));
}

#[test]
fn absent_references_and_unknown_animation_paths_are_passed_over() {
    let mut json = model::json();
    json["skins"][0]["skeleton"] = json!(-1);
    json["textures"][0]["sampler"] = json!(-1);
    json["materials"][0]["normalTexture"] = json!({ "index": -1 });
    json["animations"][0]["channels"][0]["target"]["path"] = json!("glow");
    let (scene, _) = gltf::read(&model::sources(&json), |_| {}).unwrap();
    assert!(scene.materials[0].normal_texture.is_none() && scene.clips[0].channels.is_empty());
}

#[test]
fn an_invisible_node_is_not_shown() {
    let mut json = model::json();
    json["nodes"][1]["extensions"] = json!({ "KHR_node_visibility": { "visible": false } });
    let (scene, notices) = gltf::read(&model::sources(&json), |_| {}).unwrap();
    assert_eq!((scene.triangle_count(), notices[0].code.as_str()), (2, "invisible"));
}

#[test]
fn a_vrm_0_expression_follows_a_mesh_that_culling_copies() {
    let mut json = model::json();
    json["extensions"] =
        json!({ "VRM": { "blendShapeMaster": { "blendShapeGroups": [{ "binds": [{ "mesh": 0 }] }] } } });
    let glb = gltf::cull(
        &model::sources(&json),
        &[(0, gltf::Removal { triangles: [0].into_iter().collect(), ..Default::default() })].into(),
        None,
    )
    .unwrap();
    assert!(String::from_utf8_lossy(&glb).contains(r#""binds":[{"mesh":0},{"mesh":1}]"#));
}
