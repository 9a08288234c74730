//! The Detail workspace's sample: a walled town on a plain between wooded hills, with a cave beside it and armies before it.

mod cave;
mod goods;
mod land;
mod pieces;
mod plan;
mod relief;
mod soldiers;
mod wear;
mod yard;

use cullery_core::detail::{ClientOptions, Conflict, Quality, Rank};
use cullery_document::detail::{Deployment, DetailScene, DetailSection, District, Force, Side, StageSettings, Viewer};
use cullery_document::{Document, RoomsSection};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use yard::Yard;

/// It has no kit yet, and its maps are not baked.
pub fn town() -> Document {
    let mut yard = Yard::default();
    let footprints = plan::build(&mut yard);
    cave::dig(&mut yard);
    soldiers::enlist(&mut yard);
    let (mut scene, layout) = yard.finish();
    let settlement = DetailScene::read(&mut scene, |_| true, |_, _| None);
    let mut document = Document::of_settlement("Town.glb", scene, Vec::new(), settlement);
    let (land, ground) = land::land(&footprints);
    let detail = DetailSection {
        files: Vec::new(),
        terrain: Some("Town.tif".into()),
        rules: Default::default(),
        deployment: deployment(),
    };
    document.land = Some(land.into());
    document.work.vegetation = Some(ground);
    document.work.detail = Some(detail);
    document.work.rooms = Some(RoomsSection { layout, ..RoomsSection::default() });
    document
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
            Viewer::new("Innkeeper", plan::TAVERN + vec3(-2.2, 1.7, -2.4), plan::TAVERN + vec3(2.5, 1.0, 0.4)),
            Viewer { rank: Rank::Party, client: ClientOptions::default().at(Quality::Medium), ..in_party },
            Viewer::commander(vec3(22.0, 112.0, 128.0), vec3(10.0, 0.0, 32.0)),
        ],
        dead_area: vec2(-36.0, 52.0),
        settings: StageSettings::default(),
    }
}
