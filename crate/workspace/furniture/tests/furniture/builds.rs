//! Builds that are written tag by tag. The real ones are read in `tests/cli`.

use cullery_core::furniture::{Block, Blocks};
use cullery_document::project;
use cullery_formats::builds::{Placement, parse_block_kind};
use cullery_formats::{SourceFile, builds};
use cullery_furniture::document::{Cullable, ItemType};
use cullery_furniture::{Furniture, files, sample};
use fastnbt::{ByteArray, IntArray, LongArray, Value, nbt};
use glam::vec3;

fn read(root: Value) -> cullery_formats::Result<(Blocks, Vec<Placement>)> {
    builds::read(&fastnbt::to_bytes(&root).expect("it is NBT"))
}

fn filled(blocks: &Blocks) -> Vec<String> {
    blocks.filled().map(|(cell, kind)| format!("{} {cell}", blocks.kinds[kind].state)).collect()
}

fn chair(position: [f64; 3]) -> Value {
    nbt!({ "id": "minecraft:item_display", "Pos": position.to_vec(), "Rotation": [90f32, 0f32], "BukkitValues": { "nexo:furniture": "chair" } })
}

#[test]
fn every_format_gives_the_same_blocks_and_furniture() {
    // Of 2 × 2 × 3 cells. Glass is number 200, which takes two bytes.
    let data = || ByteArray::new(vec![0, 1, 0, 0, 0, 0, 0, 0, 0, 0, -56, 1, 0]);
    let palette = || nbt!({ "minecraft:air": 0, "minecraft:stone": 1, "minecraft:glass": 200 });
    let states = || ["air", "stone", "glass"].map(|name| nbt!({ "Name": format!("minecraft:{name}") })).to_vec();
    let inside = || chair([0.5, 0.5, 1.5]);
    let files = [
        nbt!({ "Version": 2, "Width": 2i16, "Height": 2i16, "Length": 3i16, "Palette": palette(), "BlockData": data(),
            "Offset": IntArray::new(vec![100, 64, -30]), "Entities": [chair([100.5, 64.5, -28.5])] }),
        nbt!({ "Schematic": { "Version": 3, "Width": 2i16, "Height": 2i16, "Length": 3i16,
            "Blocks": { "Palette": palette(), "Data": data() },
            "Entities": [{ "Id": "minecraft:item_display", "Pos": [0.5, 0.5, 1.5], "Data": chair([100.5, 64.5, -28.5]) }] } }),
        nbt!({ "Version": 6, "Regions": { "a": {
            "Position": { "x": 8, "y": 0, "z": 5 }, "Size": { "x": -2, "y": 2, "z": -3 }, "BlockStatePalette": states(),
            "BlockStates": LongArray::new(vec![1 << 2 | 2 << 20]), "Entities": [chair([-0.5, 0.5, -0.5])] } } }),
        nbt!({ "size": [2, 2, 3], "palettes": [states()], "blocks": [{ "pos": [1, 0, 0], "state": 1 }, { "pos": [0, 1, 2], "state": 2 }],
            "entities": [{ "pos": [0.5, 0.5, 1.5], "nbt": inside() }] }),
        nbt!({ "Materials": "Alpha", "Width": 2i16, "Height": 2i16, "Length": 3i16, "Data": ByteArray::new(vec![0; 12]),
            "Blocks": ByteArray::new(vec![0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 20, 0]), "Entities": [inside()] }),
    ];
    for (format, root) in files.into_iter().enumerate() {
        let (blocks, pieces) = read(root).unwrap();
        assert_eq!(filled(&blocks), ["stone [1, 0, 0]", "glass [0, 1, 2]"], "{format}");
        let pieces: Vec<_> = pieces.iter().map(|piece| (&*piece.item, piece.position, piece.yaw)).collect();
        assert_eq!(pieces, [("chair", vec3(0.5, 0.0, 1.5), 90.0)], "{format}");
    }
}

#[test]
fn only_a_full_opaque_cube_occludes() {
    let occludes = |state| parse_block_kind(state).to_rays == Block::Occluding;
    assert!(["minecraft:stone", "oak_log[axis=x]", "oak_slab[type=double]"].into_iter().all(occludes));
    assert!(
        !["glass", "oak_leaves", "barrier", "oak_slab[type=top]", "oak_stairs", "water", "create:casing"]
            .into_iter()
            .any(occludes)
    );
    assert!(!parse_block_kind("create:casing").is_known);
}

#[test]
fn a_build_that_cannot_open_says_why() {
    let sponge = |side: i16, data: Vec<i8>| nbt!({ "Width": side, "Height": side, "Length": side, "Palette": { "minecraft:stone": 0 }, "BlockData": ByteArray::new(data) });
    let cases = [
        (sponge(2, vec![0; 7]), "do not fit"),
        (sponge(1, vec![3]), "do not fit"),
        (sponge(-1, vec![]), "cells"),
        (nbt!({ "Data": { "LevelName": "world" } }), "is not a build"),
    ];
    for (root, cause) in cases {
        let message = read(root).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let whole = builds::write(&sample::house().assets.blocks).unwrap();
    assert!((0..whole.len() - 8).step_by(37).all(|end| builds::read(&whole[..end]).is_err()));
}

#[test]
fn the_sample_is_saved_as_files_that_open_as_the_same() {
    let house = sample::house();
    let saved = project::save::<Furniture>(house.clone(), &files::sample_sources(&house).unwrap()).unwrap();
    let (again, _) = project::load::<Furniture>(&saved, &mut |_| {}).unwrap();
    assert_eq!(
        (&again.work, filled(&again.assets.blocks), again.notices),
        (&house.work, filled(&house.assets.blocks), vec![])
    );
    for (before, after) in house.assets.catalogue.items.iter().zip(&again.assets.catalogue.items) {
        assert_eq!(
            (&after.id, after.to_server_item(after.properties)),
            (&before.id, before.to_server_item(before.properties))
        );
        let volume = |item: &ItemType| {
            let cube = cullery_core::geometry::Aabb { min: glam::Vec3::ZERO, max: glam::Vec3::ONE };
            item.model
                .iter()
                .map(|part| cube.transformed(part.transform))
                .map(|each| [each.min, each.max].map(|at| (at * 160.0).round()))
                .collect::<Vec<_>>()
        };
        assert_eq!(volume(after), volume(before), "{}", before.id);
    }
}

/// Format 1 as it is released. This must open in every later release, so it is never edited.
#[test]
fn format_1_opens_whole() {
    let sources = crate::nexo::sources(&[("items/a.yml", crate::nexo::CHAIR)]);
    let stored = include_str!("build-1.json");
    let document = project::restore::<Furniture>(stored, &sources, &mut |_| {}).unwrap();
    let work = &document.work;
    assert_eq!(
        serde_json::to_value(work).unwrap(),
        serde_json::from_str::<serde_json::Value>(stored).unwrap()["work"]["furniture"]
    );
    assert_eq!((work.items["chair"].cullable, document.assets.catalogue.items.len()), (Some(Cullable::False), 1));
    assert_eq!(filled(&document.assets.blocks_after(work)), ["glass [1, 0, 2]"]);
    let table = SourceFile { path: "a.csv".into(), bytes: b"id,item,x,y,z,yaw\n".to_vec() };
    assert!(files::add(document, &sources, &[], Some(&table)).unwrap().work.pieces.is_empty());
}
