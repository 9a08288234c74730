//! Baking and adding files, as the editor takes them.

use cullery_core::vegetation::ClimateSettings;
use cullery_document::{AssetId, transfer};
use cullery_editor::Action;
use cullery_formats::Sources;
use cullery_formats::heightmap::Heightmap;
use cullery_vegetation::document::{Assets, Baked, UserMap};
use cullery_vegetation::editor::VegetationEdit;
use cullery_vegetation::files::Additions;
use cullery_vegetation::jobs::Job;

use crate::support::{User, file, grey_png, plant_glb};

const MODEL: &str = ".added/1/plant.glb";
const MAP: &str = ".added/2/burnt.png";

fn sources() -> Sources {
    Sources { side_files: vec![file(MODEL, plant_glb()), file(MAP, grey_png().bytes)], ..Sources::default() }
}

fn add_model() -> Job {
    Job::Add { additions: Additions { models: vec![MODEL.into()], ..Additions::default() } }
}

fn add_map() -> Job {
    let map = UserMap { name: "Burnt".into(), path: MAP.into(), range: [0.0, 1.0], verbatim: false };
    Job::Add { additions: Additions { maps: vec![map], ..Additions::default() } }
}

fn less_rain() -> VegetationEdit {
    VegetationEdit::Climate { settings: ClimateSettings { rainfall: 300.0, ..ClimateSettings::default() } }
}

fn asset_ids(user: &User) -> Vec<AssetId> {
    transfer::encode(user.0.document()).expect("sound");
    transfer::sent_assets()
}

#[test]
fn a_bake_is_dropped_only_if_the_ground_has_changed_since() {
    let mut user = User::new();
    user.edit(VegetationEdit::WaterLevel { level: Some(2.0) });
    let (ticket, result) = user.start(Job::Bake, &Sources::default());
    user.edit(VegetationEdit::WaterLevel { level: Some(3.0) });
    assert_eq!(user.0.finish(ticket, result, 0.0), Ok(false));
    assert!(user.0.due(0.0, false).is_some());

    let (ticket, result) = user.start(Job::Bake, &Sources::default());
    user.edit(VegetationEdit::Seed { seed: 7 });
    assert_eq!(user.0.finish(ticket, result, 0.0), Ok(true));
    let (shared, own) = user.0.describe();
    assert_eq!((own.needs_bake, own.seed, shared.undo), (false, 7, Some("changing the seed")));
}

#[test]
fn files_that_were_added_to_earlier_work_are_dropped() {
    let mut user = User::new();
    let (ticket, result) = user.start(add_model(), &sources());
    user.edit(VegetationEdit::Seed { seed: 7 });
    assert_eq!(user.0.finish(ticket, result, 0.0), Ok(false));
    assert!(user.0.document().assets.models.is_empty());
}

#[test]
fn a_job_keeps_the_assets_that_it_does_not_change() {
    let mut user = User::new();
    let before = asset_ids(&user);
    user.run(add_model(), &sources());
    let with_model = asset_ids(&user);
    assert!(with_model.len() == before.len() + 1 && before.iter().all(|id| with_model.contains(id)));

    user.edit(less_rain());
    user.state();
    let assets = &user.0.document().assets;
    let kept: Vec<_> = asset_ids(&user).into_iter().filter(|id| with_model.contains(id)).collect();
    let baked = assets.baked.as_ref().unwrap();
    assert_eq!(kept, [assets.heightmap.id(), assets.models[0].id(), baked.terrain.id(), baked.patches.id()]);
}

#[test]
fn a_bake_that_reuses_the_terrain_equals_one_from_scratch() {
    let mut user = User::new();
    let flood = |level: f32| VegetationEdit::WaterLevel { level: Some(level) };
    for edit in [less_rain(), flood(9.0), VegetationEdit::RemoveRiver { index: 0 }, flood(4.0)] {
        user.edit(edit);
        user.state();
        let document = user.0.document();
        let fresh =
            Baked::new(&Assets::new(Heightmap::clone(&document.assets.heightmap)), &document.work.ground, &mut |_| {});
        let baked = document.assets.baked.as_ref().unwrap();
        assert!(*baked.terrain == *fresh.terrain && baked.maps.iter().eq(fresh.maps.iter()));
    }
}

#[test]
fn undoing_an_added_map_brings_back_the_maps_without_a_bake() {
    let mut user = User::new();
    let has_map = |user: &User| user.0.describe().1.charts.iter().any(|chart| chart.key == "Burnt");
    user.run(add_map(), &sources());
    assert!(user.0.due(0.0, false).is_some());
    user.state();
    assert!(has_map(&user));
    user.0.act(Action::Undo).unwrap();
    assert!(user.0.due(0.0, false).is_none() && !has_map(&user));
    user.0.act(Action::Redo).unwrap();
    assert!(user.0.due(0.0, false).is_none() && has_map(&user));
}

#[test]
fn undoing_an_added_model_keeps_a_bake_that_came_after_it() {
    let mut user = User::new();
    user.edit(VegetationEdit::WaterLevel { level: Some(2.0) });
    user.run(add_model(), &sources());
    user.state();
    user.0.act(Action::Undo).unwrap();
    assert!(user.0.due(0.0, false).is_none());
    user.0.act(Action::Undo).unwrap();
    assert!(user.0.due(0.0, false).is_some());
}
