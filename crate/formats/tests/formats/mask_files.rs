//! Masks as JSON and as PNGs. `tests/cli` reads the PNGs as other tools would.

use std::sync::Arc;

use cullery_core::body::{Mask, Pair};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::*;
use cullery_document::Document;
use cullery_formats::SourceFile;
use cullery_formats::masks::{Imported, TexelRule, json, textures};
use glam::{Vec2, vec2};

const SIDE: u32 = 10;

/// A square of skin under a shirt. The mask is rows 2 to 5 of its cells.
fn masked(change: impl FnOnce(&mut Mesh)) -> Document {
    let mut mesh = Mesh::default();
    mesh.uvs[0] = (0..=SIDE).flat_map(|y| (0..=SIDE).map(move |x| vec2(x as f32, y as f32) / SIDE as f32)).collect();
    mesh.positions = mesh.uvs[0].iter().map(|uv| uv.extend(0.0)).collect();
    for a in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| y * (SIDE + 1) + x)) {
        mesh.triangles.extend([[a, a + 1, a + SIDE + 2], [a, a + SIDE + 2, a + SIDE + 1]]);
    }
    change(&mut mesh);
    mesh.primitives = vec![Primitive { topology: Topology::Triangles, range: 0..mesh.triangles.len(), material: 0 }];
    let nodes = ["Body", "Shirt"].map(|name| Node { name: name.into(), mesh: Some(0), ..Node::default() }).into();
    let materials = vec![Material { name: "Skin/Tan".into(), ..Material::default() }];
    let scene = Scene { nodes, roots: vec![0, 1], meshes: vec![Arc::new(mesh)], materials, ..Scene::default() };
    let mut document = Document::new("square.glb", scene, Vec::new());
    let (auto, painted, kept) = ((40..100).collect(), (100..120).collect(), (0..2).collect());
    document.work.body.masks = vec![Mask { auto, painted, kept, ..Mask::empty(Pair { garment: 1, target: 0 }) }].into();
    document
}

fn hidden(document: &Document, imported: &Imported) -> TriangleSet {
    imported.masks.hidden(&document.work.body.outfit, 0)
}

/// Format 1 as it is released. This must open in every later release, so it is never edited.
const FORMAT_1: &str = r#"{"format":"cullery-masks","version":1,"meshes":[{"name":"body.001","triangles":9,"topology":"0",
    "masks":[{"garment":"SHIRT","hidden":[4,8],"auto":[4,5],"painted":[8],"kept":[5]}],
    "centres":{"4":[0.06667,0.03333,0],"5":[0.03333,0.06667,0],"8":[5,5,5]}}]}"#;

#[test]
fn format_1_is_matched_by_position_and_counts_what_is_not() {
    let document = masked(|_| {});
    let imported = json::read(&document, format!("\u{feff}{FORMAT_1}").as_bytes()).unwrap();
    assert_eq!(hidden(&document, &imported), [0].into_iter().collect());
    assert!(imported.problems[0].message.ends_with("1 of 3 did not match."));
}

#[test]
fn json_applies_by_number_to_a_sculpted_body_and_by_position_to_a_shuffled_one() {
    let document = masked(|_| {});
    let file = json::write(&document);
    let sculpted = masked(|mesh| mesh.positions.iter_mut().for_each(|point| point.z = point.x * point.y));
    let imported = json::read(&sculpted, &file).unwrap();
    assert_eq!((&imported.masks, imported.problems.len()), (&document.work.body.masks, 0));

    let shuffled = masked(|mesh| mesh.triangles = (0..200).map(|place| mesh.triangles[place * 77 % 200]).collect());
    let imported = json::read(&shuffled, &file).unwrap();
    assert_eq!(
        hidden(&shuffled, &imported),
        (0..200).filter(|place| (40..120).contains(&(place * 77 % 200))).collect()
    );
    assert!(imported.problems[0].message.ends_with("0 of 82 did not match."));
}

#[test]
fn the_list_of_hidden_triangles_has_the_last_word() {
    let document = masked(|_| {});
    let imported = json::read(&document, FORMAT_1.replace("[4,8]", "[5]").as_bytes()).unwrap();
    assert_eq!(hidden(&document, &imported), [1].into_iter().collect());
}

#[test]
fn json_that_does_not_fit_says_why() {
    for (from, to, cause) in [
        ("\"version\":1", "\"version\":2", "newer Cullery"),
        ("cullery-masks", "other", "is not a mask file"),
        ("SHIRT", "Cape", "No garment is called Cape"),
        ("[8]", "[9]", "more triangles than"),
        ("[8]", "[\"x\"]", "painted[0] is wrong"),
    ] {
        let message = json::read(&masked(|_| {}), FORMAT_1.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn pngs_read_back_exactly_wherever_the_uvs_lie() {
    for offset in [Vec2::ZERO, vec2(-1.0, -3.0), vec2(2.0, 0.5)] {
        let document = masked(|mesh| mesh.uvs[0].iter_mut().for_each(|uv| *uv += offset));
        for rule in [TexelRule::All, TexelRule::Any, TexelRule::Centroid] {
            let mut written = textures::write(&document, rule, 256).unwrap();
            let texture = written.textures.remove(0);
            assert!(texture.file.path.starts_with("Shirt.Body.Skin_Tan."));
            assert_eq!((texture.left, written.problems), (Vec::new(), Vec::new()), "{rule:?} {offset}");
            let imported = textures::read(&document, &[texture.file], None, None).unwrap();
            assert_eq!(hidden(&document, &imported), (40..120).collect());
        }
    }
}

#[test]
fn overlapping_uvs_are_reported_and_open_no_hole() {
    let document = masked(|mesh| mesh.uvs[0].iter_mut().for_each(|uv| uv.y *= 2.0));
    let mut written = textures::write(&document, TexelRule::Centroid, 256).unwrap();
    let texture = written.textures.remove(0);
    assert!(written.problems[0].message.contains("overlap"), "{:?}", written.problems);
    let read = hidden(&document, &textures::read(&document, &[texture.file], None, None).unwrap());
    assert!(read.iter().all(|triangle| (40..120).contains(&triangle)) && read.len() + texture.left.len() == 80);
}

#[test]
fn a_png_painted_on_a_clear_layer_reads_as_on_white() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 2);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[20, 20, 20, 255, 0, 0, 0, 0]).unwrap();
    let document = masked(|mesh| mesh.uvs[0].iter_mut().for_each(|uv| *uv *= 0.99));
    let imported = textures::read(&document, &[SourceFile { path: "Untitled.PNG".into(), bytes }], None, None).unwrap();
    assert_eq!(hidden(&document, &imported), (0..100).collect());
}

#[test]
fn json_keeps_a_mask_that_is_switched_off_and_tells_namesakes_apart() {
    let mut document = masked(|_| {});
    Arc::make_mut(&mut document.scene).nodes[0].name = "Shirt".into();
    document.work.body.outfit.items[1].mode = cullery_core::body::Mode::None;
    assert_eq!(json::read(&document, &json::write(&document)).unwrap().masks, document.work.body.masks);
}
