//! The Detail workspace's sample: a walled town on a plain between wooded hills, with a cave beside it and armies before it.

mod builder;
mod cave;
mod damage;
mod layout;
mod masonry;
mod pieces;
mod props;
mod soldiers;
mod terrain;

use builder::TownBuilder;
use cullery_core::detail::{ClientOptions, Conflict, Quality, Rank};
use cullery_rooms::document::LevelInfo;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::document::{Assets, Deployment, DetailScene, District, Document, Force, Side, StageSettings, Viewer, Work};

pub fn town() -> Document {
    let (mut document, houses) = build_town();
    let (terrain, vegetation) = terrain::build_terrain(&houses);
    document.assets.terrain = Some(terrain);
    document.work.vegetation = Some(vegetation);
    document.work.terrain = Some("Town.tif".into());
    document
}

/// The town on level ground, which is quicker to make.
pub fn town_without_terrain() -> Document {
    build_town().0
}

/// Also gives the two ends of the ridge of each house, on the ground.
fn build_town() -> (Document, Vec<[Vec2; 2]>) {
    let mut builder = TownBuilder::default();
    let houses = layout::build(&mut builder);
    cave::add_cave(&mut builder);
    soldiers::add_soldiers(&mut builder);
    let (mut gltf, layout) = builder.finish();
    let scene = DetailScene::read(&mut gltf, &Default::default(), |_| true, |_, _| None);
    let rooms = cullery_rooms::document::Work { layout, ..Default::default() };
    let work = Work { deployment: deployment(), rooms: Some(rooms), ..Work::new(&scene) };
    let assets = Assets::new(gltf, scene, LevelInfo::default(), &work, |_| {});
    (Document { assets, model: "Town.glb".into(), notices: Vec::new(), work }, houses)
}

fn deployment() -> Deployment {
    let in_cave = |point: Vec3| cave::placement().transform_point3(point);
    let district =
        |name: &str, at: Vec2, radius: f32| District { name: name.into(), at, radius, conflict: Conflict::Peace };
    let force = |name: &str, rank: Rank, side: Side, count: u32, at: Vec2| {
        let model = Some(soldiers::NAMES[side as usize].into());
        Force { count, model, ..Force::new(name, rank, side, at) }
    };
    let in_party = Viewer::new("Miner", in_cave(vec3(0.3, 1.7, -6.0)), in_cave(vec3(0.0, 1.0, -14.0)));
    Deployment {
        districts: vec![
            district("Town", vec2(0.0, 10.0), 64.0),
            district("Cave", in_cave(Vec3::NEG_Z * 12.0).xz().round(), 14.0),
        ],
        forces: vec![
            force("Host", Rank::Army, Side::Monsters, 128, vec2(-4.0, 60.0)),
            force("Vanguard", Rank::Party, Side::Monsters, 18, vec2(27.0, 53.0)),
            force("Garrison", Rank::Army, Side::Players, 32, vec2(0.0, 6.5)),
            force("Watch", Rank::Party, Side::Players, 5, vec2(0.0, 29.0)),
            force("Lurkers", Rank::Party, Side::Monsters, 4, in_cave(vec3(-0.5, 0.0, -17.0)).xz().round()),
            force("Delvers", Rank::Party, Side::Monsters, 3, in_cave(vec3(2.0, 0.0, -13.0)).xz().round()),
        ],
        players: vec![
            Viewer::new("Traveller", vec3(36.0, 27.0, 100.0), vec3(4.0, 0.0, 32.0)),
            Viewer::new("Merchant", vec3(10.5, 2.2, 10.5), vec3(-2.0, 1.8, -6.0)),
            Viewer::new("Innkeeper", layout::TAVERN + vec3(-2.2, 1.7, -2.4), layout::TAVERN + vec3(2.5, 1.0, 0.4)),
            Viewer { rank: Rank::Party, client: ClientOptions::default().at(Quality::Medium), ..in_party },
            Viewer::commander(vec3(22.0, 112.0, 128.0), vec3(10.0, 0.0, 32.0)),
        ],
        dead_area: vec2(-36.0, 52.0),
        settings: StageSettings::default(),
    }
}
