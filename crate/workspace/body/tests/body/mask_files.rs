//! Masks as JSON and as PNGs. `tests/cli` reads the PNGs as other tools would.

use std::sync::Arc;

use cullery_body::document::{Document, from_scene};
use cullery_body::files::masks::{Imported, TexelRule, json, textures};
use cullery_core::body::{Mask, Mode, Pair, Role};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::*;
use cullery_document::Asset;
use cullery_formats::SourceFile;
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
    let mut document = from_scene("square.glb", scene, Vec::new());
    let auto = (40..100).collect();
    let painted = (100..120).collect();
    let kept = (0..2).collect();
    document.work.masks = vec![Mask { auto, painted, kept, ..Mask::empty(Pair { garment: 1, target: 0 }) }].into();
    document
}

fn hidden(document: &Document, imported: &Imported) -> TriangleSet {
    assert_eq!(imported.outfit, document.work.outfit);
    imported.masks.hidden(&imported.outfit, 0)
}

fn png_of(path: &str, side: u32, color: png::ColorType, texel: impl Fn(usize) -> Vec<u8>) -> SourceFile {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(color);
    let texels: Vec<_> = (0..(side * side) as usize).flat_map(texel).collect();
    encoder.write_header().and_then(|mut png| png.write_image_data(&texels)).expect("memory takes it");
    SourceFile { path: path.into(), bytes }
}

/// As an image editor would leave it: the same texels, and no label.
fn saved_again(file: &SourceFile, color: png::ColorType) -> SourceFile {
    let mut reader = png::Decoder::new(std::io::Cursor::new(&file.bytes)).read_info().expect("it is a PNG");
    let side = reader.info().width;
    let mut greys = vec![0; (side * side) as usize];
    reader.next_frame(&mut greys).expect("it is whole");
    png_of(&file.path, side, color, |texel| vec![greys[texel]; color.samples()])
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
    let sculpted = masked(|mesh| {
        for point in &mut mesh.positions {
            point.z = point.x * point.y;
        }
    });
    let imported = json::read(&sculpted, &file).unwrap();
    assert_eq!((&imported.masks, imported.problems.len()), (&document.work.masks, 0));

    let shuffled = masked(|mesh| mesh.triangles = (0..200).map(|index| mesh.triangles[index * 77 % 200]).collect());
    let imported = json::read(&shuffled, &file).unwrap();
    assert_eq!(
        hidden(&shuffled, &imported),
        (0..200).filter(|index| (40..120).contains(&(index * 77 % 200))).collect()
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
        let document = masked(|mesh| {
            for uv in &mut mesh.uvs[0] {
                *uv += offset;
            }
        });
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
    let document = masked(|mesh| {
        for uv in &mut mesh.uvs[0] {
            uv.y *= 2.0;
        }
    });
    let mut written = textures::write(&document, TexelRule::Centroid, 256).unwrap();
    let texture = written.textures.remove(0);
    assert!(written.problems[0].message.contains("overlap"), "{:?}", written.problems);
    let unlabelled = saved_again(&texture.file, png::ColorType::Rgb);
    let read = hidden(&document, &textures::read(&document, &[texture.file], None, None).unwrap());
    assert_eq!(read, (40..120).collect());
    let read = hidden(&document, &textures::read(&document, &[unlabelled], None, None).unwrap());
    assert!(read.iter().all(|triangle| (40..120).contains(&triangle)) && read.len() + texture.left.len() == 80);
}

#[test]
fn a_png_painted_on_a_clear_layer_reads_as_on_white() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 2);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[20, 20, 20, 255, 0, 0, 0, 0]).unwrap();
    let document = masked(|mesh| {
        for uv in &mut mesh.uvs[0] {
            *uv = *uv * 0.98 + 0.005;
        }
    });
    let imported = textures::read(&document, &[SourceFile { path: "Untitled.PNG".into(), bytes }], None, None).unwrap();
    // The first two have keep marks.
    assert_eq!(hidden(&document, &imported), (2..100).collect());
}

#[test]
fn json_keeps_a_mask_that_is_switched_off_and_tells_namesakes_apart() {
    let mut document = masked(|_| {});
    let mut scene = Scene::clone(&document.assets.scene);
    scene.nodes[0].name = "Shirt".into();
    document.assets.scene = Asset::new(scene);
    document.work.outfit.items[1].mode = Mode::None;
    assert_eq!(json::read(&document, &json::write(&document)).unwrap().masks, document.work.masks);
}

#[test]
fn keep_marks_survive_a_png_and_json_in_every_mode() {
    let kept = |imported: Imported| imported.masks.iter().next().unwrap().kept.clone();
    let mut document = masked(|_| {});
    let pair = Pair { garment: 1, target: 0 };
    document.work.masks.toggle(&Mask { kept: (50..52).collect(), ..Mask::empty(pair) });
    let marks: TriangleSet = [0, 1, 50, 51].into_iter().collect();
    let black = png_of("black.png", 16, png::ColorType::Grayscale, |_| vec![0]);
    assert_eq!(kept(textures::read(&document, &[black], None, None).unwrap()), marks);

    let settings = [Mode::None, Mode::Manual, Mode::Auto].into_iter().flat_map(|mode| [(mode, true), (mode, false)]);
    let in_mode = |(mode, brushwork): (Mode, bool)| {
        let mut document = document.clone();
        document.work.outfit.items[1].mode = mode;
        document.work.outfit.use_manual_masks_when_available = brushwork;
        document
    };
    for (from, to) in settings.clone().flat_map(|from| settings.clone().map(move |to| (from, to))) {
        assert_eq!(kept(json::read(&in_mode(to), &json::write(&in_mode(from))).unwrap()), marks, "{from:?} {to:?}");
    }
}

#[test]
fn an_import_gives_its_meshes_the_roles_that_it_needs_and_says_so() {
    let file = json::write(&masked(|_| {}));
    let mut document = masked(|_| {});
    document.work.outfit.items[1].role = Role::Other;
    let imported = json::read(&document, &file).unwrap();
    assert_eq!(imported.masks.hidden(&imported.outfit, 0), (40..120).collect());
    assert!(imported.problems[0].message.starts_with("Shirt is now a garment"));
}

#[test]
fn a_png_for_other_uvs_and_a_colour_texture_are_warned_of_with_a_count() {
    let texture = textures::write(&masked(|_| {}), TexelRule::Centroid, 64).unwrap().textures.remove(0).file;
    let unwrapped_again = masked(|mesh| {
        for uv in &mut mesh.uvs[0] {
            *uv *= 0.5;
        }
    });
    let warning = &textures::read(&unwrapped_again, &[texture], None, None).unwrap().problems[0];
    assert!(warning.message.contains("other UVs") && warning.message.contains("hid 80 triangles"), "{warning:?}");

    let albedo = png_of("albedo.png", 16, png::ColorType::Rgb, |_| vec![110, 70, 40]);
    let imported = textures::read(&masked(|_| {}), &[albedo], None, None).unwrap();
    assert!(imported.pairs.is_empty() && imported.problems[0].message.contains("256 of its 256 texels are coloured"));
    let dark =
        png_of("leather.png", 16, png::ColorType::Rgb, |texel| vec![10 + texel as u8 % 16, 10 + texel as u8 / 16, 9]);
    assert!(textures::read(&masked(|_| {}), &[dark], None, None).unwrap().pairs.is_empty());
}

#[test]
fn a_uv_on_the_edge_of_a_texel_reads_as_in_unity_but_in_a_png_of_format_1() {
    // Every corner is on an edge. Rows 8 to 16 are black, and v = 0.4 lies between rows 7 and 8.
    let document = masked(|_| {});
    let rows = |color: png::ColorType| {
        let texel = |texel: usize| vec![if (8..17).contains(&(texel / 20)) { 0 } else { 255 }; color.samples()];
        let file = png_of("Shirt.Body.Skin_Tan.all.png", 20, color, texel);
        hidden(&document, &textures::read(&document, &[file], None, None).unwrap())
    };
    assert_eq!(rows(png::ColorType::Grayscale), (80..160).collect());
    assert_eq!(rows(png::ColorType::Rgb), (100..160).collect());
}

#[test]
fn json_counts_the_keep_marks_that_it_replaces() {
    let mut document = masked(|_| {});
    let file = json::write(&document);
    document.work.masks.toggle(&Mask { kept: (50..53).collect(), ..Mask::empty(Pair { garment: 1, target: 0 }) });
    assert!(json::read(&document, &file).unwrap().problems[0].message.starts_with("3 keep marks on Body"));
}
