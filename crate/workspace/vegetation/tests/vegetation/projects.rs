use cullery_document::project;
use cullery_formats::{Sources, gltf};
use cullery_vegetation::Vegetation;
use cullery_vegetation::document::{Document, UserMap};
use cullery_vegetation::files::{self, Additions, OpenOptions};
use cullery_vegetation::jobs::{self, Export, Origin, Target};

use crate::support::{ASC, file, fixture, grey_png, plant_glb};

fn open_with(sources: &Sources, additions: &Additions) -> Document {
    files::add(files::open(sources, OpenOptions::default()).expect("sound"), sources, additions).expect("sound")
}

#[test]
fn a_project_keeps_its_mask_its_maps_and_its_models() {
    let plant = file(".plants/1/plant.glb", plant_glb());
    let grey = file(".plants/1/grey.png", grey_png().bytes);
    let additions = Additions {
        mask: Some(grey.path.clone()),
        models: vec![plant.path.clone()],
        maps: vec![UserMap { name: "Soil Depth".into(), path: grey.path.clone(), range: [0.0, 2.0], verbatim: false }],
        ..Additions::default()
    };
    let sources = Sources { model: file("a.asc", ASC), side_files: vec![plant, grey] };
    let document = open_with(&sources, &additions);

    let saved = project::save::<Vegetation>(document.clone(), &sources).unwrap();
    let (Document { work, assets, .. }, _) = project::load::<Vegetation>(&saved, &mut |_| {}).unwrap();
    assert_eq!((&work, assets.models.len()), (&document.work, 1));
    assert!(work.biome.species.iter().any(|species| species.models == ["plant.glb"]));
    assert_eq!(assets.baked.unwrap().maps.get("soilDepth").unwrap().range(), [0.0, 2.0]);
}

#[test]
fn a_project_leaves_out_the_models_that_no_species_uses() {
    let sources = Sources { model: file("a.asc", ASC), side_files: vec![file(".added/1/plant.glb", plant_glb())] };
    let additions = Additions { models: vec![".added/1/plant.glb".into()], ..Additions::default() };
    let mut document = open_with(&sources, &additions);
    document.work.start_from(cullery_vegetation::document::Preset::Arid);
    let saved = project::save::<Vegetation>(document, &sources).unwrap();
    let (document, sources) = project::load::<Vegetation>(&saved, &mut |_| {}).unwrap();
    assert!(document.work.models.is_empty() && sources.side_files.is_empty());
}

#[test]
fn models_whose_names_are_alike_stay_apart_in_an_export() {
    let names = ["Tree.001.glb", "Tree.002.glb", "Tree 002.glb", "Oak_1.glb"];
    let sources = Sources { model: file("a.asc", ASC), side_files: names.map(|name| file(name, plant_glb())).into() };
    let document = open_with(&sources, &Additions { models: names.map(Into::into).into(), ..Additions::default() });
    let request =
        Export { target: Target::Models, origin: Origin::Centre, mesh_path: None, colliders: false, side: None };
    let glb = jobs::export(&document, &request, &mut |_| {}).unwrap().bytes;
    let (scene, _) = gltf::read(&Sources::single("a.glb", glb), |_| {}).unwrap();
    let count = |start: &str| {
        scene.nodes.iter().filter(|node| node.name.starts_with(start) && node.name.ends_with("_LOD0")).count()
    };
    assert_eq!([count("Tree_001"), count("Tree_002"), count("Oak_1")], [1, 2, 2]);
}

#[test]
fn a_project_of_format_1_keeps_the_heights_that_it_was_made_on() {
    for name in ["alpha.tif", "south-up.tif", "white-is-zero.tif"] {
        let sources = Sources::single(name, fixture(&format!("gdal/{name}")));
        let document = files::open(&sources, OpenOptions::default()).unwrap();
        let stored = serde_json::json!({ "version": 1, "model": name, "work": { "vegetation": document.work } });
        let assets = project::restore::<Vegetation>(&stored.to_string(), &sources, &mut |_| {}).unwrap().assets;
        let samples = &assets.heightmap.samples.values;
        let first = if name.starts_with("white") { 65535.0 - 400.0 } else { 400.0 };
        assert!(samples[0] == first && samples.iter().all(|sample| sample.is_finite()), "{name}");
    }
}

#[test]
fn the_projects_of_earlier_releases_open_with_all_their_files() {
    for path in ["format-1/terrain.cullery", "format-2/terrain.cullery"] {
        let (Document { assets, work, .. }, _) = project::load::<Vegetation>(&fixture(path), &mut |_| {}).unwrap();
        assert_eq!((assets.models.len(), assets.user_maps.len()), (work.models.len(), work.ground.user_maps.len()));
        assert!(assets.baked.as_ref().is_some_and(|baked| baked.fits(&assets, &work.ground)), "{path}");
    }
}
