use std::io::Write;

use cullery_core::geometry::{Aabb, Camera};
use cullery_core::rooms::*;
use cullery_document::project;
use cullery_formats::plugin::{Placement, Units};
use cullery_formats::{Result, SourceFile, Sources, plugin};
use cullery_rooms::Rooms;
use cullery_rooms::document::{Document, Move, build_level};
use cullery_rooms::files::{open_level, write_changes};
use flate2::write::ZlibEncoder;
use glam::{Vec3, vec3};

const UNIT: f32 = 0.0142875;
const CELL: u32 = 0x800;
const WEST: u32 = 0x801;
const EAST: u32 = 0x802;
const DOOR: u32 = 0x803;
const BARREL: u32 = 0x804;
const BARREL_BASE: u32 = 0x900;

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn field(signature: &str, data: &[u8]) -> Vec<u8> {
    match u16::try_from(data.len()) {
        Ok(size) => [signature.as_bytes(), &size.to_le_bytes(), data].concat(),
        Err(_) => [&field("XXXX", &bytes(&[data.len() as u32])), signature.as_bytes(), &[0, 0], data].concat(),
    }
}

fn floats(signature: &str, values: &[f32]) -> Vec<u8> {
    field(signature, &bytes(&values.iter().map(|value| value.to_bits()).collect::<Vec<_>>()))
}

fn record(signature: &str, flags: u32, id: u32, fields: &[Vec<u8>]) -> Vec<u8> {
    let mut data = fields.concat();
    if flags & 0x40000 != 0 {
        let mut packed = ZlibEncoder::new(bytes(&[data.len() as u32]), Default::default());
        packed.write_all(&data).expect("memory takes it");
        data = packed.finish().expect("memory takes it");
    }
    [signature.as_bytes(), &bytes(&[data.len() as u32, flags, id, 0, 0]), &data].concat()
}

fn group(label: u32, kind: u32, children: &[Vec<u8>]) -> Vec<u8> {
    [b"GRUP", &bytes(&[children.concat().len() as u32 + 24, label, kind, 0, 0])[..], &children.concat()].concat()
}

fn reference(id: u32, flags: u32, base: u32, data: [f32; 6], more: &[Vec<u8>]) -> Vec<u8> {
    record("REFR", flags, id, &[field("NAME", &bytes(&[base])), more.concat(), floats("DATA", &data)])
}

fn room(id: u32, x: f32, more: &[Vec<u8>]) -> Vec<u8> {
    reference(
        id,
        0,
        0x1f,
        [x, 0.0, 100.0, 0.0, 0.0, 0.0],
        &[floats("XPRM", &[200.0, 150.0, 100.0, 0.0, 0.0, 1.0, 0.2, 0.0]), more.concat()],
    )
}

/// It is thin along its own Y, and turned a quarter to face X.
fn door(rooms: [u32; 2]) -> Vec<u8> {
    let fields = [floats("XPRM", &[40.0, 1.0, 80.0, 0.0, 0.0, 0.0, 0.2, 0.0]), field("XPOD", &bytes(&rooms))];
    reference(DOOR, 0x400, 0x20, [0.0, 50.0, 80.0, 0.0, 0.0, 90f32.to_radians()], &fields)
}

fn file(
    name: &str,
    masters: &[&str],
    cell: u32,
    persistent: &[Vec<u8>],
    temporary: &[Vec<u8>],
    others: &[Vec<u8>],
) -> SourceFile {
    let masters: Vec<_> = masters.iter().map(|master| field("MAST", format!("{master}\0").as_bytes())).collect();
    let own = [
        field("TVDT", &[0; 70_000]),
        field("EDID", b"Crypt01\0"),
        field("FULL", b"Ysgramor\x92s Crypt\0"),
        field("DATA", &[1, 0]),
    ];
    let children = group(cell, 6, &[group(cell, 8, persistent), group(cell, 9, temporary)]);
    let cells = group(0, 0, &[group(0, 2, &[group(0, 3, &[record("CELL", 0x40000, cell, &own), children])])]);
    SourceFile { path: name.into(), bytes: [record("TES4", 0, 0, &masters), group(0, 0, others), cells].concat() }
}

/// Two rooms that meet at X = 0, and a barrel in the eastern one.
fn master() -> SourceFile {
    let obnd: Vec<_> = [-10i16, -20, 0, 10, 20, 60].iter().flat_map(|end| end.to_le_bytes()).collect();
    let base = record("STAT", 0x40000, BARREL_BASE, &[field("EDID", b"Barrel01\0"), field("OBND", &obnd)]);
    let barrel = reference(BARREL, 0, BARREL_BASE, [200.0, 50.0, 0.0, 0.0, 0.0, 0.0], &[floats("XSCL", &[2.0])]);
    file(
        "Base.esm",
        &[],
        CELL,
        &[room(WEST, -200.0, &[field("EDID", b"West\0")]), room(EAST, 200.0, &[]), door([WEST, EAST])],
        &[barrel],
        &[base],
    )
}

/// It lists another master first, so that the same records have another top byte here.
fn patch(references: &[Vec<u8>]) -> SourceFile {
    file("Patch.esp", &["Other.esm", "BASE.ESM"], 1 << 24 | CELL, &[], references, &[])
}

fn extract(model: SourceFile, side_files: Vec<SourceFile>) -> Result<Sources> {
    Ok(plugin::cells(&Sources { model, side_files })?[0].to_sources().expect("it is JSON"))
}

fn open(model: SourceFile, side_files: Vec<SourceFile>) -> Document {
    open_level(&extract(model, side_files).expect("it is whole"), &mut |_| {}).expect("it opens")
}

fn codes(document: &Document) -> Vec<String> {
    let mut codes: Vec<_> =
        build_level(document).problems(&RoomSettings::default()).into_iter().map(|each| each.problem.code).collect();
    codes.dedup();
    codes
}

fn is_about(bounds: Aabb, min: [f32; 3], max: [f32; 3]) -> bool {
    bounds.min.distance(Vec3::from(min) * UNIT) < 1e-4 && bounds.max.distance(Vec3::from(max) * UNIT) < 1e-4
}

#[test]
fn a_cell_becomes_a_level_in_metres_with_y_up() {
    let document = open(master(), Vec::new());
    let level = build_level(&document);
    assert_eq!(level.layout().rooms.iter().map(|room| &room.name).collect::<Vec<_>>(), ["West", "Room 00000802"]);
    assert!(is_about(level.solid(1).bounds, [0.0, 0.0, -150.0], [400.0, 200.0, 150.0]));
    assert!(is_about(Aabb::around(level.portal_polygon(0).corners.clone()), [0.0, 0.0, -90.0], [0.0, 160.0, -10.0]));
    let barrel = &level.contents().objects()[0];
    assert!(barrel.name == "Barrel01 00000804" && is_about(barrel.bounds, [180.0, 0.0, -90.0], [220.0, 120.0, -10.0]));
    assert_eq!(level.view(&Camera::looking(vec3(-3.0, 1.0, -0.7), Vec3::X)).drawn, [0]);
    assert_eq!(codes(&document), ["not-run"]);
    let summary = plugin::cells(&Sources { model: master(), side_files: Vec::new() }).unwrap()[0].summary();
    assert_eq!(
        (summary.name.as_deref(), summary.rooms, summary.portals, summary.objects),
        (Some("Ysgramor’s Crypt"), 2, 1, 1)
    );
}

#[test]
fn a_turn_is_clockwise_about_x_then_y_then_z_and_reads_back_as_typed() {
    let typed = |rotation| Placement { position: vec3(1.0, 2.0, 3.0), rotation, size: vec3(4.0, 5.0, 6.0) };
    let creation_kit = Units::CreationKit;
    let north = Vec3::NEG_Z;
    assert!((creation_kit.transform(typed(vec3(0.0, 0.0, 90.0))).rotation * north).distance(Vec3::X) < 1e-6);
    assert!((creation_kit.transform(typed(vec3(90.0, 0.0, 90.0))).rotation * Vec3::X).distance(Vec3::Y) < 1e-6);
    for units in [creation_kit, Units::Metres] {
        let before = typed(vec3(20.0, 35.0, 140.0));
        let after = units.placement(units.transform(typed(vec3(20.0, 35.0, 140.0))));
        assert!(
            after.rotation.distance(before.rotation)
                + after.position.distance(before.position)
                + after.size.distance(before.size)
                < 1e-3
        );
    }
}

#[test]
fn a_plugin_overrides_deletes_and_adds_to_its_masters() {
    let linked = room(1 << 24 | EAST, 210.0, &[field("XLRM", &bytes(&[2 << 24 | 0x10]))]);
    let assigned =
        reference(2 << 24 | 0x11, 0, 1 << 24 | BARREL_BASE, [0.0; 6], &[field("XMBR", &bytes(&[2 << 24 | 0x10]))]);
    let disabled = reference(2 << 24 | 0x12, 0x800, 7, [0.0; 6], &[]);
    let edits = patch(&[
        linked,
        room(2 << 24 | 0x10, 610.0, &[]),
        record("REFR", 0x20, 1 << 24 | BARREL, &[]),
        assigned,
        disabled,
    ]);
    let document = open(edits.clone(), vec![master()]);
    let whole = build_level(&document);
    assert_eq!((whole.layout().rooms.len(), &whole.layout().rooms[1].links), (3, &vec![2]));
    assert_eq!((whole.contents().objects().len(), whole.rooms_of(0)), (1, &[2][..]));
    assert!(
        whole.contents().objects()[0].name.starts_with("Barrel01") && codes(&document).contains(&"room-gap".into())
    );

    let alone = open(edits, Vec::new());
    assert!(
        build_level(&alone).contents().objects()[0].is_marker && alone.notices[0].subjects == ["Other.esm", "BASE.ESM"]
    );
}

#[test]
fn a_room_in_an_absent_master_is_no_missing_room() {
    let edits = patch(&[door([1 << 24 | WEST, 1 << 24 | 0x999])]);
    assert_eq!(codes(&open(edits.clone(), Vec::new())), ["no-rooms", "not-run"]);
    assert_eq!(codes(&open(edits, vec![master()])), ["portal-unlinked", "not-run"]);
}

#[test]
fn a_portal_with_one_room_leads_outside_only_where_there_is_an_outside() {
    let tree = reference(0x810, 0, 7, [900.0, 0.0, 0.0, 0.0, 0.0, 0.0], &[]);
    let is_unlinked = |more: &[Vec<u8>]| {
        codes(&open(file("a.esp", &[], CELL, &[room(WEST, -200.0, &[]), door([WEST, 0])], more, &[]), Vec::new()))
            .contains(&"portal-unlinked".into())
    };
    assert_eq!(
        [is_unlinked(&[]), is_unlinked(&[tree.clone(), room(EAST, 200.0, &[])]), is_unlinked(&[tree])],
        [true, true, false]
    );
}

#[test]
fn the_change_list_is_in_creation_kit_units_by_form_id() {
    let sources = extract(master(), Vec::new()).unwrap();
    let mut document = open(master(), Vec::new());
    let work = &mut document.work;
    let list =
        |work: &_| String::from_utf8(write_changes(&plugin::Cell::read(&sources).unwrap(), work).unwrap()).unwrap();
    assert_eq!(list(work), "\u{feff}Action,Form ID,File,Kind,Name,Field,From,To\r\n");

    work.layout.remove(0);
    let added = work
        .layout
        .add_room("=cellar", Bound::boxed(&[Vec3::ZERO, vec3(10.0, 20.0, 30.0) * UNIT], glam::Quat::IDENTITY));
    work.layout.portals[0].ends[0] = End::Room(added);
    work.layout.portals[0].transform.translation.z -= 8.0 * UNIT;
    work.set_move(Move { node: 0, by: Vec3::Y * 16.0 * UNIT, parent: None, pivot: Vec3::ZERO });
    let rows = list(work);
    let expected = [
        "Delete,0x00000801,Base.esm,Room,West,,,",
        "Change,0x00000803,Base.esm,Portal,Portal 00000803,Position Y,50,58",
        "Change,0x00000803,Base.esm,Portal,Portal 00000803,Origin room,0x00000801,'=cellar",
        "Add,,Base.esm,Room,'=cellar,Position X,,5",
        "Add,,Base.esm,Room,'=cellar,Position Y,,-15",
    ];
    assert_eq!(rows.lines().skip(1).take(5).collect::<Vec<_>>(), expected);
    assert!(
        rows.contains("Size Z,,20\r\n")
            && rows.ends_with("Change,0x00000804,Base.esm,Object,Barrel01 00000804,Position Z,0,16\r\n")
    );
    assert_eq!(
        project::load::<Rooms>(&project::save::<Rooms>(document.clone(), &sources).unwrap(), &mut |_| {})
            .unwrap()
            .0
            .work,
        document.work
    );
}

/// Format 1 as it is released. This must open in every later release, so it is never edited.
#[test]
fn a_cell_in_format_1_opens_whole() {
    let sources = Sources::single("Base.Crypt01.cell", include_bytes!("cell-1.json").into());
    let stored = open_level(&sources, &mut |_| {}).unwrap();
    let fresh = open(master(), Vec::new());
    assert_eq!(
        (&stored.work, build_level(&stored).contents().objects()[0].bounds),
        (&fresh.work, build_level(&fresh).contents().objects()[0].bounds)
    );
}

/// An occlusion plane, a hazard and a grenade.
fn rarities() -> SourceFile {
    let plane =
        reference(0x810, 0, 0x17, [0.0; 6], &[floats("XOCP", &[70.0, 35.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0])]);
    let placed =
        |signature, id| record(signature, 0, id, &[field("NAME", &bytes(&[0x901])), floats("DATA", &[0.0; 6])]);
    file("Traps.esp", &[], CELL, &[room(WEST, 0.0, &[])], &[plane, placed("PHZD", 0x811), placed("PGRE", 0x812)], &[])
}

#[test]
fn hazards_and_grenades_are_objects_and_an_occlusion_plane_is_none() {
    let cell = plugin::cells(&Sources { model: rarities(), side_files: Vec::new() }).unwrap()[0].summary();
    assert_eq!((cell.objects, cell.occlusion_planes), (2, 1));
    let document = open(rarities(), Vec::new());
    assert_eq!(build_level(&document).contents().objects().len(), 2);
    let size = Aabb::around(document.assets.info.occlusion_planes[0].iter().copied()).size();
    assert!(size.distance(vec3(140.0, 70.0, 0.0) * UNIT) < 1e-4, "{size}");
}

#[test]
fn a_cell_of_version_2_opens_whole() {
    let sources = Sources::single("Traps.Crypt01.cell", include_bytes!("cell-2.json").into());
    let stored = open_level(&sources, &mut |_| {}).unwrap();
    let fresh = open(rarities(), Vec::new());
    assert_eq!(
        (&stored.work, &stored.assets.info.occlusion_planes),
        (&fresh.work, &fresh.assets.info.occlusion_planes)
    );
}

#[test]
fn damage_is_an_error_that_names_its_file_and_never_a_panic() {
    let whole = master();
    for at in 0..whole.bytes.len() {
        let cut = SourceFile { bytes: whole.bytes[..at].into(), ..whole.clone() };
        let mut flipped = whole.clone();
        flipped.bytes[at] ^= 0xff;
        for model in [cut, flipped] {
            for cell in plugin::cells(&Sources { model, side_files: Vec::new() }).unwrap_or_default() {
                assert!(
                    codes(&open_level(&cell.to_sources().unwrap(), &mut |_| {}).unwrap()).contains(&"not-run".into())
                );
            }
        }
    }
    let cut = SourceFile { bytes: whole.bytes[..200].into(), ..whole };
    assert!(extract(patch(&[]), vec![cut]).unwrap_err().to_string().starts_with("Base.esm is damaged"));
    let oblivion = SourceFile { path: "old.esp".into(), bytes: [b"TES4", &[0; 16][..], b"HEDR", &[0; 16]].concat() };
    assert!(extract(oblivion, Vec::new()).unwrap_err().to_string().contains("Oblivion"));
}
