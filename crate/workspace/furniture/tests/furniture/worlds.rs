//! Regions that are written tag by tag.

use std::io::Write;

use cullery_editor::{Action, Editor};
use cullery_formats::SourceFile;
use cullery_formats::builds::world::{Cutout, Region, WorldArea};
use cullery_furniture::Furniture;
use cullery_furniture::document::Document;
use cullery_furniture::editor::FurnitureAction;
use cullery_furniture::files::{self, world};
use fastnbt::{LongArray, Value, nbt};
use glam::{ivec3, vec3};

const STONE_AND_GLASS: [&str; 3] = ["air", "stone", "glass"];

/// Each chunk has its index in the region, its compression and its packed bytes.
fn region(chunks: &[(usize, u8, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = vec![0; 8192];
    for (index, compression, packed) in chunks {
        let location = (bytes.len() as u32 / 4096) << 8 | 1;
        bytes[index * 4..][..4].copy_from_slice(&location.to_be_bytes());
        bytes.extend((packed.len() as u32 + 1).to_be_bytes().into_iter().chain([*compression]).chain(packed.clone()));
        bytes.resize(bytes.len().next_multiple_of(4096), 0);
    }
    bytes
}

fn bytes_of(root: &Value) -> Vec<u8> {
    fastnbt::to_bytes(root).expect("it is NBT")
}

/// Stone at (1, -64, 0), and glass at (0, -63, 2). With 17 states an index takes five bits, twelve to a long.
fn chunk(status: &str, states: usize) -> Vec<u8> {
    let names = STONE_AND_GLASS.into_iter().chain(std::iter::repeat("dirt")).take(states);
    let palette: Vec<_> = names.map(|name| nbt!({ "Name": format!("minecraft:{name}") })).collect();
    let bits = if states > 16 { 5 } else { 4 };
    let mut longs = vec![0i64; 4096usize.div_ceil(64 / bits)];
    for (cell, index) in [(1, 1), (256 + 32, 2)] {
        longs[cell / (64 / bits)] |= index << (cell % (64 / bits) * bits);
    }
    bytes_of(&nbt!({ "Status": status, "sections": [
        { "Y": -5i8 },
        { "Y": -4i8, "block_states": { "palette": palette, "data": LongArray::new(longs) } },
        { "Y": -3i8, "block_states": { "palette": [{ "Name": "minecraft:air" }] } },
    ]}))
}

fn open(terrain: &[u8], entities: &[u8], area: Option<WorldArea>) -> cullery_formats::Result<Document> {
    let mut cutout = Cutout::new(area);
    cutout.add_terrain(&Region::open("r.-1.2.mca", terrain)?)?;
    cutout.survey.add_entities(&Region::open("r.-1.2.mca", entities)?);
    files::open(&SourceFile { path: "world.schem".into(), bytes: cutout.into_schematic()? })
}

fn messages(document: &Document) -> String {
    document.notices.iter().map(|notice| &*notice.message).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_compression_and_width_of_index_gives_the_same_blocks() {
    for nbt in [chunk("minecraft:full", 3), chunk("full", 17)] {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        let mut lz4 = Vec::new();
        gzip.write_all(&nbt).and(zlib.write_all(&nbt)).unwrap();
        lz4_java_wrc::Lz4BlockOutput::new(&mut lz4).write_all(&nbt).unwrap();
        for (compression, packed) in [(1, gzip.finish().unwrap()), (2, zlib.finish().unwrap()), (3, nbt), (4, lz4)] {
            let document = open(&region(&[(33, compression, packed)]), &[], None).unwrap();
            let blocks = &document.assets.blocks;
            let filled: Vec<_> = blocks.filled().map(|(cell, kind)| (cell, &*blocks.kinds[kind].state)).collect();
            assert_eq!(filled, [(ivec3(1, 0, 0), "stone"), (ivec3(0, 1, 2), "glass")]);
            assert!(messages(&document).starts_with("Positions count from -496, -64, 1040 "));
        }
    }
}

#[test]
fn an_area_keeps_its_own_furniture_and_names_each_chunk_that_it_lacks() {
    let old = bytes_of(&nbt!({ "Level": { "xPos": 0 } }));
    let terrain = [(0, 3, chunk("full", 3)), (1, 3, chunk("minecraft:carvers", 3)), (2, 2, vec![1, 2]), (3, 3, old)];
    let display = |x: f64| {
        nbt!({ "id": "minecraft:item_display", "Pos": [x, -62.5, 1025.5], "Rotation": [90f32, 0f32],
            "BukkitValues": { "nexo:furniture": "chair", "plugin:owner": "someone" } })
    };
    let entities = bytes_of(&nbt!({ "Entities": [display(-509.5), display(-511.5), { "id": "minecraft:pig" }] }));
    let area = WorldArea { x: [-440, -511], z: [1024, 1039], y: None };
    let document = open(&region(&terrain), &region(&[(0, 3, entities)]), Some(area)).unwrap();
    let pieces: Vec<_> = document.work.pieces.iter().map(|piece| (&*piece.item, piece.position, piece.yaw)).collect();
    assert_eq!(pieces, [("chair", vec3(1.5, 1.0, 1.5), 90.0)]);
    let said = messages(&document);
    for part in [
        "cannot be unpacked. By x and z: (-480, 1024)",
        "before Minecraft 1.18. By x and z: (-464, 1024)",
        "not finished generating them. By x and z: (-496, 1024)",
        "No region file holds them. By x and z: (-448, 1024)",
    ] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn the_player_starts_on_the_surface_and_a_piece_is_placed_as_the_game_would_say() {
    // Stone, with a cave in the second layer.
    let layers = (0..256).map(|long| if (16..64).contains(&long) { 0 } else { 0x1111_1111_1111_1111 });
    let palette = STONE_AND_GLASS.map(|name| nbt!({ "Name": format!("minecraft:{name}") })).to_vec();
    let rock = bytes_of(&nbt!({ "Status": "full", "sections": [
        { "Y": -4i8, "block_states": { "palette": palette, "data": LongArray::new(layers.collect()) } },
    ]}));
    let terrain = region(&[(0, 3, rock)]);
    let editor = Editor::<Furniture>::new(open(&terrain, &[], None).unwrap());
    assert_eq!(editor.describe().1.foot[1], 16.0);

    let chair = nbt!({ "id": "minecraft:item_display", "Pos": [-509.5, -62.5, 1025.5], "Rotation": [0f32, 0f32],
        "BukkitValues": { "nexo:furniture": "chair" } });
    let entities = region(&[(0, 3, bytes_of(&nbt!({ "Entities": [chair] })))]);
    let document = open(&terrain, &entities, None).unwrap();
    let select = FurnitureAction::Select { piece: document.work.pieces[0].id.to_string(), add: false };
    let mut editor = Editor::<Furniture>::new(document);
    editor.act(Action::Workspace { action: select }).unwrap();
    assert_eq!(editor.describe().1.piece.unwrap().in_world, Some([-510, -63, 1025]));
}

#[test]
fn a_file_that_is_cut_short_costs_only_its_own_chunks() {
    let full = region(&[(0, 3, chunk("full", 3))]);
    let document = open(&full, &full[..100], None).unwrap();
    assert!(messages(&document).contains("its furniture is lost, as it is cut short"));
}

#[test]
fn a_world_that_makes_no_build_says_why() {
    let full = region(&[(0, 3, chunk("full", 3))]);
    let area = |x, z| Some(WorldArea { x, z, y: Some([-64, 319]) });
    let cases = [
        (open(&full[..100], &[], None), "cut short"),
        (open(&full[..8200], &[], None), "cut short"),
        (open(&region(&[(0, 3, chunk("noise", 3))]), &[], None), "no block in a fully generated chunk."),
        (open(&full, &[], area([0, 9], [0, 9])), "in that area"),
        (open(&full, &[], area([-9999, 9999], [-9999, 9999])), "Choose a smaller area"),
        (open(&full, &[], area([i32::MIN, i32::MAX], [i32::MIN, i32::MAX])), "Choose a smaller area"),
    ];
    for (result, cause) in cases {
        let error = result.map(drop).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(Region::open("spawn.mca", &full).is_err());
}

#[test]
fn no_changed_byte_makes_a_region_panic() {
    let whole = region(&[(0, 3, chunk("full", 17))]);
    let length = chunk("full", 17).len();
    for at in (0..4).chain((8192..8192 + length).filter(|&at| whole[at] != 0 || at % 64 == 0)) {
        let mut bytes = whole.clone();
        bytes[at] = [0, 0x7f, 0x80, 0xff, 10][at % 5];
        _ = open(&bytes, &bytes, None);
    }
    let [terrain, entities] = [&whole[..], &[]].map(|bytes| Region::open("r.0.0.mca", bytes).unwrap());
    assert_eq!(world::draw_map(&terrain, &entities).chunks(4).filter(|pixel| pixel[3] > 0).count(), 2);
}
