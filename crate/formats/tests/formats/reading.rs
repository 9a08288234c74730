use cullery_core::scene::{ImageAlpha, Pose};
use cullery_formats::{Error, Sources, gltf};

use crate::model;

#[test]
fn the_sample_reads_back_as_it_was_generated() {
    let generated = cullery_samples::character();
    let (read, notices) = gltf::read(&Sources::single("sample.glb", gltf::write(&generated)), |_| {}).unwrap();
    assert_eq!((notices, read.clips.len()), (Vec::new(), generated.clips.len()));

    let posed = |scene: &cullery_core::scene::Scene, node| {
        let mut pose = Pose::at(scene, &scene.clips[1], 0.4);
        pose.set_morph(scene, "Heavy", 0.7);
        pose.mesh(scene, node)
    };
    for (node, _) in generated.shown_meshes() {
        // Masks painted on the generated scene are applied to the file, so triangles must keep their order.
        let (expected, found) = (posed(&generated, node), posed(&read, node));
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
