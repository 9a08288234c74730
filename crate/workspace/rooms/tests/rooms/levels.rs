use std::sync::Arc;

use cullery_core::geometry::{Aabb, Convex, upright_rotation};
use cullery_core::rooms::*;
use cullery_core::scene::{Material, Mesh, Node, Scene, Transform};
use cullery_document::project;
use cullery_formats::{Sources, gltf};
use cullery_rooms::Rooms;
use cullery_rooms::document::{Document, Move, Work, build_level};
use cullery_rooms::files::{open_level, write_level, write_visibility};
use glam::{Quat, Vec3, vec3};
use serde_json::{Value, json};

const CUBE: usize = 0;
const QUAD: usize = 1;

/// A GLB with these nodes, whose meshes are a unit cube and a unit square that faces X.
fn file(nodes: Value) -> Sources {
    let square = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[z, y]| vec3(0.0, y, z));
    let meshes = [
        Convex::cube().triangles().collect(),
        vec![[square[0], square[1], square[2]], [square[0], square[2], square[3]]],
    ];
    let meshes = meshes.map(|triangles: Vec<_>| Arc::new(Mesh::from_triangles(triangles, 0))).into();
    let glb = gltf::write(&Scene {
        meshes,
        materials: vec![Material::default()],
        nodes: vec![Node::default()],
        ..Scene::default()
    });
    let length = u32::from_le_bytes(glb[12..16].try_into().expect("it has a header")) as usize;
    let mut json: Value = serde_json::from_slice(&glb[20..20 + length]).expect("it is JSON");
    json.as_object_mut().expect("it is an object").retain(|key, _| !key.starts_with("scene"));
    json["nodes"] = nodes;
    json["buffers"][0]["uri"] = "level.bin".into();
    let binary = cullery_formats::SourceFile { path: "level.bin".into(), bytes: glb[28 + length..].into() };
    Sources { side_files: vec![binary], ..Sources::single("level.gltf", json.to_string().into()) }
}

/// A kitchen and a hall that meet at X = 4. The hall's node is turned and stretched, as an artist's often is.
fn house([kitchen, bound, hall, portal]: [&str; 4], extras: Value) -> Sources {
    let turn = Quat::from_rotation_y(90f32.to_radians());
    file(json!([
        { "name": kitchen, "children": [1, 2, 3] },
        { "name": bound, "mesh": CUBE, "translation": [2, 1.5, 0], "scale": [4, 3, 4] },
        { "name": portal, "mesh": QUAD, "translation": [4, 1, 0], "scale": [1, 2, 1], "extras": extras },
        { "name": "Table", "mesh": CUBE, "translation": [2, 0.5, 0], "children": [7] },
        { "name": hall, "children": [5, 6], "translation": [6, 0, 0], "rotation": turn, "scale": [2, 1, 4] },
        { "name": "hall-bound", "mesh": CUBE, "translation": [0, 1.5, 0], "scale": [2, 3, 1] },
        { "name": "Chair", "mesh": CUBE, "translation": [0, 0.5, 0], "scale": [0.2, 1, 0.1] },
        { "name": "Jug", "mesh": CUBE, "translation": [0, 0.6, 0], "scale": [0.2, 0.2, 0.2] },
    ]))
}

const PLAIN: [&str; 4] = ["kitchen-room", "kitchen-bound", "hall-room", "hall-portal"];

/// Asserts too that the file is taken for a level wherever it is dropped.
fn open(sources: &Sources) -> Document {
    assert!(gltf::names_rooms(&sources.model.bytes));
    open_level(sources, &mut |_| {}).expect("it opens")
}

/// All that matters of a level, to the millimetre and whatever its ids.
fn described(document: &Document) -> Vec<String> {
    let level = build_level(document);
    let layout = level.layout();
    let rounded = |point: Vec3| (point * 1000.0).round().as_ivec3();
    let extent = |bounds: Aabb| [bounds.min, bounds.max].map(rounded);
    let name = |id: &Id| layout.room(*id).map(|room| room.name.to_lowercase());
    let rooms = layout.rooms.iter().enumerate().map(|(index, room)| {
        let solid = level.solid(index);
        let links = room.links.iter().map(name).collect::<Vec<_>>();
        format!(
            "{:?} {:?} {} {:.2} {links:?}",
            name(&room.id),
            extent(solid.bounds),
            room.bound == Bound::Derived,
            solid.volume()
        )
    });
    let portals = layout.portals.iter().map(|portal| {
        let ends = portal
            .ends
            .each_ref()
            .map(|end| if let End::Room(id) = end { format!("{:?}", name(id)) } else { format!("{end:?}") });
        format!("{ends:?} {:?} {}", extent(Aabb::around(portal.polygon().corners)), portal.two_way)
    });
    let objects = level.contents().objects().iter().enumerate().map(|(index, object)| {
        format!("{} {} {:?} {:?}", object.name, rounded(object.pivot), extent(object.bounds), level.rooms_of(index))
    });
    rooms.chain(portals).chain(objects).chain([format!("{:?}", layout.rule)]).collect()
}

#[test]
fn names_as_people_save_them_give_the_same_level() {
    let clean = described(&open(&house(PLAIN, Value::Null)));
    assert!(clean.len() == 7 && clean[2].starts_with(r#"["Some(\"kitchen\")", "Some(\"hall\")"]"#), "{clean:#?}");
    let spellings = [
        (["Kitchen-ROOM", "KITCHEN-Bound", "Hall-Room", "HALL-Portal"], Value::Null),
        (["kitchen-room.001", "-bound.002", "hall*east wing-room", "hall*2-portal.013"], Value::Null),
        (["kitchen-room ", "Cube-bound", " hall-room", "hall.001-portal"], Value::Null),
        (["kitchen-room", "kitchen-bound", "hall-room", "-portal"], Value::Null),
        (["kitchen-room", "kitchen-bound", "hall-room", "*7-portal"], json!("a note")),
        (["kitchen-room", "kitchen-bound", "hall-room", "cellar-portal"], json!({ "rooms": ["kitchen", "hall"] })),
        (["kitchen-room", "kitchen-bound", "hall-room", "cellar-portal"], json!({ "rooms": ["Kitchen-room", "HALL"] })),
        (["kitchen-room", "kitchen-bound", "hall-room", "door-portal"], json!({ "rooms": "kitchen, hall" })),
        (["kitchen-room", "kitchen-bound", "hall-room", "door-portal"], json!({ "rooms": "['kitchen', 'hall']" })),
    ];
    for (names, extras) in spellings {
        assert_eq!(described(&open(&house(names, extras))), clean, "{names:?}");
    }
}

#[test]
fn a_portal_may_lead_outside_or_name_a_room_that_is_missing() {
    let end = |name: &str, extras| {
        open(&house([PLAIN[0], PLAIN[1], PLAIN[2], name], extras)).work.layout.portals[0].ends[1].clone()
    };
    assert_eq!(end("Outside-portal", Value::Null), End::Outside);
    assert_eq!(end("hall-portal", json!({ "rooms": ["kitchen", null] })), End::Outside);
    assert_eq!(end("hall-portal", json!({ "rooms": ["kitchen"] })), End::Unset);
    assert_eq!(end("cellar*3-portal", Value::Null), End::Missing("cellar".into()));
}

#[test]
fn what_is_named_but_cannot_be_used_is_told_of() {
    let document = open(&file(json!([
        { "name": "a-room", "extras": { "links": ["b"] } },
        { "name": "stray-bound", "mesh": CUBE },
        { "name": "empty-portal" },
        { "name": "thin-portal", "mesh": QUAD, "scale": [1, 0, 1] },
    ])));
    let subjects: Vec<_> = document.notices.iter().map(|notice| notice.subjects[0].as_str()).collect();
    assert_eq!(
        (subjects, document.assets.info.objects.len()),
        (vec!["stray-bound", "empty-portal", "a-room", "thin-portal"], 0)
    );
}

#[test]
fn every_edit_survives_an_export_and_a_project() {
    let edits: [fn(&mut Work); 9] = [
        |_| {},
        |work| work.layout.rooms[1].name = "great hall".into(),
        |work| {
            work.layout.rooms[1].bound =
                Bound::boxed(&[vec3(4.0, 0.0, -3.0), vec3(9.0, 4.0, 2.0)], Quat::from_rotation_y(0.3))
        },
        |work| {
            work.layout.rooms[0].bound =
                Bound::around(&[Vec3::ZERO, Vec3::X * 9.0, Vec3::Y * 9.0, Vec3::Z * 9.0], Quat::IDENTITY)
        },
        |work| work.layout.remove(0),
        |work| {
            work.layout.portals[0].transform.scale.x = 3.0;
            work.layout.portals[0].two_way = false;
            work.layout.rule = Membership::Overlap;
        },
        |work| {
            let cellar = work
                .layout
                .add_room("cellar", Bound::boxed(&[vec3(4.0, -3.0, -2.0), vec3(8.0, 0.0, 2.0)], Quat::IDENTITY));
            let hatch =
                Transform { translation: vec3(6.0, 0.0, 0.0), rotation: upright_rotation(Vec3::Y), scale: Vec3::ONE };
            work.layout.add_portal(Portal::new("cellar*4-portal", hatch, [End::Room(1), End::Room(cellar)]));
            work.layout.add_portal(Portal::new("outside*5-portal", Transform::default(), [End::Room(0), End::Outside]));
            work.layout.rooms[0].links.push(cellar);
        },
        |work| work.set_move(Move { node: 3, by: vec3(4.0, 0.0, 1.0), parent: Some(1), pivot: Vec3::ZERO }),
        |work| {
            work.layout.rooms[1].bound = Bound::Derived;
            for node in [3, 7] {
                work.set_move(Move { node, by: vec3(5.0, 0.0, 0.0), parent: Some(1), pivot: Vec3::ZERO });
            }
        },
    ];
    let sources = house(PLAIN, Value::Null);
    for (number, edit) in edits.into_iter().enumerate() {
        let mut document = open(&sources);
        edit(&mut document.work);
        let exported = write_level(&sources, &document.assets.scene, &document.work).unwrap();
        assert_eq!(described(&open(&Sources::single("out.glb", exported))), described(&document), "edit {number}");
        let (saved, _) =
            project::load::<Rooms>(&project::save::<Rooms>(document.clone(), &sources).unwrap(), &mut |_| {}).unwrap();
        assert_eq!((described(&saved), &saved.work), (described(&document), &document.work));
    }
}

/// Format 1 as it is released. This must open in every later release, so it is never edited.
#[test]
fn a_level_in_format_1_opens_whole() {
    let stored = include_str!("level-1.json");
    let document = project::restore::<Rooms>(stored, &house(PLAIN, Value::Null), &mut |_| {}).unwrap();
    let work = serde_json::to_string(&document.work).unwrap();
    let generator = serde_json::to_string(&RoomGeneratorSettings::default()).unwrap();
    let added_since =
        [",\"pivot\":[0.0,0.0,0.0]", ",\"isLocked\":false", &format!(",\"generator\":{generator},\"marks\":{{}}")];
    let as_released = added_since.iter().fold(work.clone(), |work, added| work.replace(added, ""));
    assert_eq!(as_released, serde_json::from_str::<Value>(stored).unwrap()["work"]["rooms"].to_string());
    assert_eq!(build_level(&document).rooms_of(0), [1]);
    let again: Value = serde_json::from_str(&project::stored::<Rooms>(&document).unwrap()).unwrap();
    assert_eq!(again["work"].to_string(), format!("{{\"rooms\":{work}}}"));
}

#[test]
fn the_json_for_engines_has_planes_members_and_what_each_room_sees() {
    let mut document = open(&house(PLAIN, Value::Null));
    document.work.layout.add_room("shed", Bound::boxed(&[Vec3::splat(20.0), Vec3::splat(22.0)], Quat::IDENTITY));
    let json: Value = serde_json::from_slice(
        &write_visibility(&build_level(&document), &document.assets.info, None, |_| {}).unwrap(),
    )
    .unwrap();
    let of_rooms =
        |key: &str| json["rooms"].as_array().unwrap().iter().map(|room| room[key].clone()).collect::<Value>();
    assert_eq!(json, serde_json::from_str::<Value>(include_str!("visibility-2.json")).unwrap());
    assert_eq!(of_rooms("visible"), json!([[0, 1], [0, 1], [2]]));
    assert_eq!(of_rooms("objects"), json!([["Table", "Jug"], ["Chair"], []]));
    assert_eq!(
        (&json["rooms"][2]["planes"][0], &json["portals"][0]["rooms"]),
        (&json!([1.0, 0.0, 0.0, 22.0]), &json!([0, 1]))
    );
}

#[test]
fn a_level_that_is_out_of_range_is_refused_by_name() {
    let far = file(
        json!([{ "name": "far-room", "children": [1] }, { "name": "-bound", "mesh": CUBE, "translation": [1e9, 0, 0] }]),
    );
    assert!(open_level(&far, &mut |_| {}).err().unwrap().to_string().contains("far must have a size"));
    let many = file((0..10_001).map(|_| json!({ "name": "a-room" })).collect());
    assert!(open_level(&many, &mut |_| {}).err().unwrap().to_string().contains("more than 10000 rooms"));
}

fn exported(document: &Document, sources: &Sources) -> Vec<u8> {
    write_level(sources, &document.assets.scene, &document.work).expect("it is written")
}

#[test]
fn rooms_with_awkward_or_equal_names_reopen_as_they_were() {
    for [first, second] in [["living-room-room", "living-room"], ["-room", "hall-room"], ["cell-room", "cell-room.001"]]
    {
        let sources = house([first, PLAIN[1], second, "-portal"], Value::Null);
        let mut document = open(&sources);
        document.work.layout.rooms[0].links.push(1);
        let reopened = |document: &Document| open(&Sources::single("level.glb", exported(document, &sources)));
        assert_eq!(described(&reopened(&document)), described(&document), "{first}");
        if first.starts_with("cell") {
            document.work.layout.remove(1);
            assert_eq!(reopened(&document).work.layout.portals[0].ends[1], End::Missing("cell (2)".into()));
        }
    }
}

#[test]
fn a_portal_is_exported_under_the_room_that_it_leads_from() {
    let sources = house(PLAIN, Value::Null);
    let mut document = open(&sources);
    document.work.layout.portals[0].ends.reverse();
    let scene = open(&Sources::single("level.glb", exported(&document, &sources))).assets.scene;
    assert!(scene.nodes[4].children.iter().any(|&child| scene.nodes[child].name.ends_with("-portal")));
}
