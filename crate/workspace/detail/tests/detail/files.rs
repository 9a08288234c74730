use cullery_core::detail::{DetailRole, Fate, GroupKind};
use cullery_detail::Detail;
use cullery_detail::document::{Document, ModelAssignment, Rules};
use cullery_detail::files::{self, policy};
use cullery_document::project;
use cullery_formats::{SourceFile, Sources, archive, gltf};
use serde_json::{Value, json};

use crate::model;

/// Each node that has no children is given a square of its own, one metre wide, unless it names one.
fn sources(mut nodes: Vec<Value>) -> Sources {
    let mut file = model::json();
    let count = nodes.len();
    let held: Vec<_> = nodes.iter().flat_map(|node| node["children"].as_array()).flatten().cloned().collect();
    for (index, node) in nodes.iter_mut().enumerate().filter(|(_, node)| node["children"].is_null()) {
        node["mesh"] = node["mesh"].as_u64().unwrap_or(index as u64).into();
        if node["translation"].is_null() {
            node["translation"] = json!([9 * index, 0, 0]);
        }
    }
    file["scenes"][0]["nodes"] = (0..count).filter(|&node| !held.contains(&node.into())).collect();
    file["meshes"] = vec![json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }); count].into();
    file["nodes"] = nodes.into();
    file["skins"] = json!([]);
    file["animations"] = json!([]);
    model::sources(&file)
}

fn open(nodes: Vec<Value>) -> Document {
    files::open(&sources(nodes), &[], &mut |_| {}).expect("it opens")
}

fn named(names: &[&str]) -> Vec<Value> {
    names.iter().map(|name| json!({ "name": name })).collect()
}

fn authored(document: &Document, name: &str) -> ModelAssignment {
    let own = &document.assets.scene;
    own.authored[own.model_index(name).expect("such a model")].clone()
}

#[test]
fn names_give_roles_and_damage_models_in_any_style() {
    for names in [
        ["wall", "wall_cracked", "wall_broken", "rubble_large", "shelves"],
        ["SM_Wall", "SM_Wall_Damage1", "SM_Wall_Damage2", "SM_Wall_Destroyed", "SM_Shelf"],
        ["StoneWall", "StoneWallDamaged", "StoneWallBreached", "StoneWallRubble", "WineRack"],
        ["WALL", "WALL DMG 1", "WALL DMG 2", "WALL DESTROYED", "BOOKCASE"],
    ] {
        let document = open(named(&names));
        let wall = authored(&document, names[0]);
        assert_eq!([wall.role, authored(&document, names[4]).role], [DetailRole::Piece, DetailRole::Container]);
        let models = wall.damage_models.each_ref().map(Option::as_deref);
        assert_eq!(models, [Some(names[1]), Some(names[2]), None, Some(names[3])]);
    }
}

#[test]
fn a_word_that_only_qualifies_another_gives_no_role() {
    use DetailRole::*;
    let names = ["Guard_Tower", "BookShelf", "Street_Lantern", "wall_shelves", "Dead_Tree", "Guard"];
    let document = open(named(&names));
    assert_eq!(names.map(|name| authored(&document, name).role), [Piece, Container, Ornament, Piece, Scenery, Unit]);
    assert_eq!(authored(&document, "wall_shelves").damage_models[3], None);
}

#[test]
fn copies_keep_the_numbers_of_their_models_and_their_own_levels() {
    let mut nodes =
        named(&["Wall_01_LOD0", "Wall_01_LOD0.001", "Wall_01_LOD1", "Wall_01_LOD1.001", "Wall_02", "Wall_02 (1)"]);
    nodes[1]["mesh"] = 0.into();
    nodes[5]["mesh"] = 4.into();
    let document = open(nodes);
    let own = &document.assets.scene;
    let instances: Vec<_> = own
        .instances
        .iter()
        .map(|instance| (own.name_of(instance.prototype), own.prototypes[instance.prototype].levels[0].is_some()))
        .collect();
    assert_eq!(instances, [("Wall_01", true), ("Wall_01", true), ("Wall_02", false), ("Wall_02", false)]);
}

#[test]
fn large_nameless_parts_of_a_house_are_its_pieces() {
    let nodes = vec![json!({ "name": "Cube", "scale": [5, 5, 5] }), json!({ "name": "Guard_House", "children": [0] })];
    assert_eq!(open(nodes).assets.lod_set.clusters[0].kind, GroupKind::Building);
}

#[test]
fn a_lid_stays_on_its_chest_at_every_exported_level() {
    let sources = sources(vec![json!({ "name": "chest_lid" }), json!({ "name": "chest", "mesh": 0, "children": [0] })]);
    let document = files::open(&sources, &[], &mut |_| {}).unwrap();
    let glb =
        files::export_chains(&document.assets.scene, &document.work, &sources, Default::default(), |_| {}).unwrap().glb;
    let again = files::open(&Sources::single("levels.glb", glb), &[], &mut |_| {}).unwrap();
    assert_eq!(again.assets.lod_set.chains[0].lods.each_ref().map(|lod| lod.mesh.triangles.len()), [4; 4]);
}

#[test]
fn a_lid_belongs_to_the_chest_that_is_beside_it_under_one_parent() {
    let nodes = vec![
        json!({ "name": "chest_lid" }),
        json!({ "name": "chest" }),
        json!({ "name": "chest", "children": [0, 1] }),
    ];
    assert_eq!(open(nodes).assets.scene.instances.len(), 1);
}

#[test]
fn msft_lod_is_read_whatever_the_names_and_what_cullery_made_is_made_again() {
    let mut nodes = named(&["Gate", "Medium", "Low"]);
    nodes[0]["extensions"] = json!({ "MSFT_lod": { "ids": [1, 2, 0, 99] } });
    nodes[2]["extras"] = json!({ "cullery": { "generatedLod": true } });
    let scene = open(nodes).assets.scene;
    assert_eq!(scene.instances.len(), 1);
    assert_eq!(scene.prototypes[0].levels.each_ref().map(Option::is_some), [true, false, false]);
}

#[test]
fn extras_overrule_names_and_an_unknown_word_is_reported() {
    let extras = json!({ "Role": "Banner", "Damage 1": "rags", "fate": "Dead area" });
    let document = open(vec![
        json!({ "name": "Wall", "extras": extras }),
        json!({ "name": "Rags", "extras": { "cullery": { "role": "gizmo" } } }),
    ]);
    let wall = authored(&document, "Wall");
    assert_eq!((wall.role, wall.fate), (DetailRole::Ornament, Fate::DeadArea));
    assert_eq!(wall.damage_models, [Some("Rags".into()), None, None, None]);
    assert!(document.notices.iter().any(|notice| notice.message.starts_with("Rags has the role “gizmo”")));
}

#[test]
fn a_library_and_a_files_own_levels_are_models_and_no_objects() {
    let mut nodes = named(&["Gate_LOD0", "Gate_LOD2", "Gate_Broken"]);
    nodes.push(json!({ "name": "Library", "children": [2] }));
    let document = open(nodes);
    let own = &document.assets.scene;
    assert_eq!(own.instances.len(), 1);
    assert_eq!(own.prototypes[own.instances[0].prototype].levels.each_ref().map(Option::is_some), [false, true, false]);
    assert_eq!(authored(&document, "Gate").damage_models[1].as_deref(), Some("Gate_Broken"));
}

#[test]
fn a_house_is_a_building_and_bottles_that_stand_together_are_a_pile() {
    let bottle = |at: f32| json!({ "name": "Bottle", "mesh": 1, "translation": [at, 0, 0], "scale": [0.2, 0.2, 0.2] });
    let house = json!({ "name": "House", "children": [0, 1, 2, 3] });
    let lod_set = open(vec![json!({ "name": "Wall" }), bottle(0.0), bottle(0.2), bottle(0.4), bottle(50.0), house])
        .assets
        .lod_set;
    let clusters: Vec<_> = lod_set.clusters.iter().map(|each| (each.kind, each.parent, each.members.len())).collect();
    assert_eq!(clusters, [(GroupKind::Building, None, 4), (GroupKind::Pile, Some(0), 3)]);
}

#[test]
fn exported_levels_open_with_what_was_assigned() {
    let sources = sources(named(&["Wall", "Wall_Cracked", "Heap"]));
    let document = files::open(&sources, &[], &mut |_| {}).unwrap();
    let own = &document.assets.scene;
    let mut work = document.work.clone();
    let damage_models = [None, None, None, Some("Heap".into())];
    let wall =
        ModelAssignment { role: DetailRole::Effect, fate: Fate::Respawn, damage_models, ..authored(&document, "Wall") };
    work.rules.assign(wall.clone(), own);
    let glb = files::export_chains(own, &work, &sources, Default::default(), |_| {}).unwrap().glb;
    let again = files::open(&Sources::single("levels.glb", glb), &[], &mut |_| {}).unwrap();
    assert_eq!((authored(&again, "Wall"), again.assets.scene.instances.len()), (wall, 3));
}

#[test]
fn each_file_of_a_folder_is_exported_at_its_own_origin_with_its_clips_and_its_role() {
    let animated = model::json();
    let beside = |folder: &str, name: &str, file: Sources| {
        let model = SourceFile { path: name.into(), ..file.model };
        let files = std::iter::once(model).chain(file.side_files);
        files.map(|file| SourceFile { path: format!("{folder}/{}", file.path), ..file }).collect::<Vec<_>>()
    };
    let side_files =
        [beside("a", "hero.gltf", model::sources(&animated)), beside("b", "wall.gltf", sources(named(&["Cube"])))];
    let folder = Sources { side_files: side_files.concat(), ..Sources::single("props.glb", files::empty_model()) };
    let document = files::open(&folder, &["a/hero.gltf".into(), "b/wall.gltf".into()], &mut |_| {}).unwrap();
    let scene = &document.assets.scene;
    let mut work = document.work.clone();
    work.rules.assign(ModelAssignment { role: DetailRole::Effect, ..authored(&document, "wall") }, scene);

    let zip = files::export_chains_by_file(scene, &work, &folder, Default::default(), |_| {}).unwrap().bytes;
    let mut zip = archive::open(&zip).unwrap();
    assert_eq!(zip.len(), 2);
    let [hero, wall] = ["hero.glb", "wall.glb"].map(|name| {
        gltf::json(&Sources::single(name, archive::extract(&mut zip, name, &Default::default()).unwrap())).unwrap()
    });
    assert!(hero["animations"][0].is_object());
    assert_eq!(wall["nodes"].as_array().unwrap().len(), 1);
    assert_eq!(wall["nodes"][0]["translation"], json!([0, 0, 0]));
    assert_eq!(wall["nodes"][0]["extras"]["cullery"]["role"], "effect");

    let whole = files::export_chains(scene, &work, &folder, Default::default(), |_| {}).unwrap();
    assert!(whole.problems.iter().any(|problem| problem.code == "clips-left-out" && problem.subjects == ["hero.gltf"]));
}

const POLICY_1: &str = r#"{
  "version": 1,
  "policy": {
    "weights": { "siege": 4, "smallCrowd": 12 },
    "ladders": { "item": { "lods": [1, null, 3], "block": 4, "dropped": null } },
    "thresholds": { "shell": 7.5 }
  },
  "damage": { "first": 80 },
  "chain": { "errorLimit": 2 },
  "models": [{ "name": "Elsewhere", "role": "unit", "damageModels": ["Wall", null, null, null], "fate": "deadArea" }]
}"#;

fn read_policy(text: &str) -> cullery_formats::Result<Rules> {
    policy::read(text.as_bytes(), &open(named(&["Wall"])).assets.scene)
}

#[test]
fn policy_format_1_opens_whole_and_is_read_back_as_it_is_written() {
    let rules = read_policy(POLICY_1).unwrap();
    let Rules { policy: own, damage, chain, models } = &rules;
    assert_eq!([own.weights.siege, own.thresholds.shell, damage.first, chain.error_limit], [4.0, 7.5, 80.0, 2.0]);
    assert_eq!((own.weights.small_crowd, own.ladders.item.lods), (12, [Some(1.0), None, Some(3.0)]));
    assert_eq!((models[0].fate, models[0].damage_models[0].as_deref()), (Fate::DeadArea, Some("Wall")));
    let written = policy::write(&rules, &open(named(&["Wall"])).assets.scene).unwrap();
    assert_eq!(read_policy(&String::from_utf8(written).unwrap()).unwrap(), rules);
    assert_eq!(read_policy(&format!("\u{feff}{}", POLICY_1.replace('\n', "\r\n"))).unwrap(), rules);
}

#[test]
fn what_a_policy_leaves_out_stays_as_it_was() {
    let text = r#"{ "version": 1, "policy": { "ladders": { "item": { "dropped": 5 } } }, "models": [{ "name": "Wall", "fate": "respawn" }] }"#;
    let Rules { policy: own, models, .. } = read_policy(text).unwrap();
    let usual = Rules::default().policy;
    assert_eq!((own.ladders.item.lods, own.ladders.item.dropped), (usual.ladders.item.lods, Some(5.0)));
    assert_eq!((models[0].role, models[0].fate), (DetailRole::Piece, Fate::Respawn));
}

#[test]
fn a_mistake_in_a_policy_is_named() {
    for (clean, typed, words) in [
        ("siege", "seige", "policy.weights.seige"),
        ("4, \"small", "40, \"small", "Siege"),
        ("[1, null, 3]", "[3, null, 1]", "Item"),
        ("80", "40", "damage model"),
        ("\"unit", "\"goblin", "models[0].role"),
        ("\"version\": 1", "\"version\": 2", "newer Cullery"),
    ] {
        let message = read_policy(&POLICY_1.replace(clean, typed)).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_saved_scene_opens_as_it_was() {
    let sources = sources(named(&["Wall", "Barrel"]));
    let mut document = files::open(&sources, &[], &mut |_| {}).unwrap();
    document.work.rules = read_policy(POLICY_1).unwrap();
    document.work.replaces_lods = true;
    let file = project::save::<Detail>(document.clone(), &sources).unwrap();
    let (again, _) = project::load::<Detail>(&file, &mut |_| {}).unwrap();
    assert!(again.work == document.work && again.assets.has_lods_for(&again.work));
}

#[test]
fn a_file_takes_its_rooms_with_it_when_it_is_replaced() {
    let mut all = sources(named(&["well"]));
    let mut document = files::open(&all, &[], &mut |_| {}).unwrap();
    for (folder, names, rooms) in [("1", ["bed", "inn-room"], Some(1)), ("2", ["bed", "chair"], None)] {
        let own = sources(named(&names));
        let path = format!("{folder}/inn.gltf");
        let beside =
            own.side_files.into_iter().map(|file| SourceFile { path: format!("{folder}/{}", file.path), ..file });
        all.side_files.extend(beside.chain([SourceFile { path: path.clone(), ..own.model }]));
        document = files::add_files(document, &all, &[path], None, &mut |_| {}).unwrap();
        assert_eq!(document.work.rooms.as_ref().map(|rooms| rooms.layout.rooms.len()), rooms);
    }
}

#[test]
fn loading_a_policy_keeps_every_asset() {
    let mut all = sources(named(&["Wall"]));
    let before = files::open(&all, &[], &mut |_| {}).unwrap();
    all.side_files.push(SourceFile { path: "policy.json".into(), bytes: POLICY_1.into() });
    let Document { assets, work, .. } =
        files::add_files(before.clone(), &all, &[], Some("policy.json"), &mut |_| {}).unwrap();
    assert_eq!(work.rules, read_policy(POLICY_1).unwrap());
    assert!(
        assets.gltf == before.assets.gltf
            && assets.scene == before.assets.scene
            && assets.lod_set == before.assets.lod_set
    );
}

#[test]
fn the_sample_is_saved_and_opens_with_its_rooms_and_its_terrain() {
    let town = cullery_detail::sample::town();
    let file = project::save::<Detail>(town.clone(), &files::sample_sources(&town).unwrap()).unwrap();
    let (again, _) = project::load::<Detail>(&file, &mut |_| {}).unwrap();
    assert!(again.work == town.work && again.work.rooms.is_some() && again.assets.terrain.is_some());
}
