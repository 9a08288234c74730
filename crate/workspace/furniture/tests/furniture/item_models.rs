//! The ways in which an item names its model and its textures.

use cullery_formats::{SourceFile, Sources, archive};
use cullery_furniture::document::Catalogue;
use cullery_furniture::files::nexo;
use glam::vec2;

use crate::nexo::sources;

const FURNITURE: &str = "Mechanics: {furniture: {properties: {display_transform: HEAD}}}";

/// A model that is told by how many boxes it has.
fn model(boxes: usize) -> String {
    format!(r#"{{"elements": [{}]}}"#, vec![r#"{"from": [0, 0, 0], "to": [8, 8, 8]}"#; boxes].join(","))
}

/// Reads some files, and checks that a saved project reads the same.
fn read(mut sources: Sources) -> Catalogue {
    let bundles = ["nexo-1.zip".into()];
    let (catalogue, problems) = nexo::read(&sources, &bundles).expect("it is a bundle");
    assert_eq!(problems, []);
    sources.side_files = nexo::redact_bundles(&sources, &bundles).expect("it is a bundle");
    assert_eq!(nexo::read(&sources, &bundles).expect("it is a bundle").0, catalogue);
    catalogue
}

fn bundled(files: &[(&str, &[u8])]) -> Sources {
    let files: Vec<_> =
        files.iter().map(|&(path, bytes)| SourceFile { path: path.into(), bytes: bytes.into() }).collect();
    let mut sources = sources(&[("a.yml", "")]);
    sources.side_files[0].bytes = nexo::bundle(&files).expect("there are files").0;
    sources
}

#[test]
fn every_way_to_name_a_model_finds_it() {
    let one = "{type: model, model: 'inn:one'}";
    let two = "{type: 'minecraft:model', model: 'inn:two'}";
    let cases = [
        ("Pack: {model: 'inn:two'}".to_owned(), 2),
        ("template: base".into(), 4),
        ("Components: {item_model: 'inn:defined'}".into(), 2),
        ("Components: {item_model: 'inn:<item_id>'}".into(), 5),
        ("Components: {item_model: 'nexo:sofa'}, Pack: {model: 'inn:one'}".into(), 1),
        (format!("ItemModel: {two}, Pack: {{model: 'inn:one'}}"), 2),
        (
            format!(
                "ItemModel: {{type: select, property: display_context, cases: [{{when: gui, model: {one}}}], fallback: {two}}}"
            ),
            2,
        ),
        (
            format!(
                "ItemModel: {{type: select, property: display_context, cases: [{{when: [gui, head], model: {one}}}], fallback: {two}}}"
            ),
            1,
        ),
        (format!("ItemModel: {{type: condition, on_true: {one}, on_false: {two}}}"), 2),
        (
            format!(
                "ItemModel: {{type: range_dispatch, property: count, entries: [{{threshold: 1, model: {two}}}, {{threshold: 2, model: {one}}}]}}"
            ),
            2,
        ),
        (format!("ItemModel: {{type: composite, models: [{one}, {two}]}}"), 3),
        ("Pack: {texture: 'inn:flat'}".into(), 1),
        ("Components: {item_model: 'inn:absent'}".into(), 0),
    ];
    for (keys, boxes) in cases {
        let items = format!("base: {{Pack: {{model: 'inn:by_id/<item_id>'}}}}\nsofa: {{{keys}, {FURNITURE}}}");
        let catalogue = read(sources(&[
            ("items/a.yml", &items),
            ("pack/assets/inn/models/one.json", &model(1)),
            ("pack/assets/inn/models/two.json", &model(2)),
            ("pack/assets/inn/models/by_id/sofa.json", &model(4)),
            ("pack/assets/inn/models/item/sofa.json", &model(5)),
            ("pack/assets/inn/items/defined.json", r#"{"model": {"type": "minecraft:model", "model": "inn:two"}}"#),
        ]));
        assert_eq!(catalogue.items[0].model.len(), boxes, "{keys}");
    }
}

#[test]
fn a_pack_that_is_zipped_inside_a_zip_of_the_folder_is_read() {
    let zip =
        |files: &[(&str, &[u8])]| archive::write(files.iter().map(|&(path, bytes)| (path.into(), bytes))).unwrap();
    let pack = zip(&[("assets/inn/models/two.json", model(2).as_bytes())]);
    let items = format!("sofa: {{Pack: {{model: 'inn:two'}}, {FURNITURE}}}");
    let folder = zip(&[("Nexo/items/a.yml", items.as_bytes()), ("Nexo/pack/external_packs/Default.zip", &pack)]);
    assert_eq!(read(bundled(&[("Nexo.zip", &folder)])).items[0].model.len(), 2);
}

#[test]
fn faces_take_their_part_of_their_texture_and_only_used_textures_are_kept() {
    let png = |height: u8| [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0".as_slice(), &[height]].concat();
    let parent = br##"{"elements": [{"from": [4, 0, 0], "to": [16, 8, 16], "faces": {
        "north": {"texture": "#side"}, "up": {"texture": "#fire", "uv": [0, 0, 8, 16], "rotation": 90}}}]}"##;
    let child = br##"{"parent": "inn:parent", "textures": {"side": "#wood", "wood": "inn:oak", "fire": "inn:fire"}}"##;
    let items = format!("sofa: {{Pack: {{model: 'inn:child'}}, {FURNITURE}}}");
    let catalogue = read(bundled(&[
        ("items/a.yml", items.as_bytes()),
        ("pack/assets/inn/models/parent.json", parent),
        ("pack/assets/inn/models/child.json", child),
        ("pack/assets/inn/textures/oak.png", &png(16)),
        ("pack/assets/inn/textures/unreleased.png", &png(32)),
        ("pack/assets/inn/textures/fire.png", &png(64)),
        ("pack/assets/inn/textures/fire.png.mcmeta", b"{}"),
    ]));
    assert_eq!(catalogue.textures.iter().map(|texture| texture.png.clone()).collect::<Vec<_>>(), [png(16), png(64)]);
    let [north, up] = catalogue.items[0].quads[..] else { panic!("it has two faces") };
    // Seen from the north, x runs from right to left.
    assert_eq!(north.uvs, [vec2(0.0, 0.5), vec2(0.75, 0.5), vec2(0.75, 1.0), vec2(0.0, 1.0)]);
    // The first of four frames, with its bottom left turned to the top left.
    assert_eq!(up.uvs, [vec2(0.0, 0.25), vec2(0.0, 0.0), vec2(0.5, 0.0), vec2(0.5, 0.25)]);
}
