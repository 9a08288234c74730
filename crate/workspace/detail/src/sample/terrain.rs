//! The plain, the hills and the lake, and where nothing may grow.

use std::sync::Arc;

use cullery_core::landscape::{Area, Grid};
use cullery_core::math::{Rng, smoothstep};
use cullery_core::vegetation::{Channel, Dab};
use cullery_formats::heightmap::{Heightmap, Reading};
use cullery_vegetation::document::{Assets, Work};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::cave;
use super::layout::WALLS;

/// In metres.
const SIZE: f32 = 400.0;
const LAKE_LEVEL: f32 = -1.2;
const SAMPLES: usize = 201;

/// `houses` are the ends of their ridges. Trees follow the red channel of the mask, and grass the green.
pub fn build_terrain(houses: &[[Vec2; 2]]) -> (Assets, Work) {
    let area = Area::centred(Vec2::splat(SIZE));
    let cells = (SAMPLES - 1) as f32;
    let samples = Grid::from_fn(SAMPLES, SAMPLES, |x, y| height(area.point_at(vec2(x as f32, y as f32) / cells)));
    let heightmap = Heightmap::generated(samples, area.size() / cells);
    let mut work = Work::new(&heightmap, Reading::default(), area.size(), heightmap.span());
    work.ground.water.level = Some(LAKE_LEVEL);
    work.weather.hour = 10.0;
    work.weather.leaves = 400;
    Arc::make_mut(&mut work.biome).turf.mask_channel = Some(Channel::Green);

    let cave = [1.0, -cave::DEPTH].map(|z| cave::placement().transform_point3(Vec3::Z * z).xz());
    let across = |z: f32, inset: f32| [vec2(inset - WALLS.x, z), vec2(WALLS.x - inset, z)];
    let open = [(across(-14.0, 2.0), 36.0), (across(22.0, 0.0), 36.0), (across(66.0, 10.0), 42.0), (cave, 17.0)];
    let road = [
        vec2(0.0, -24.0),
        vec2(0.0, 48.0),
        vec2(-5.0, 72.0),
        vec2(-22.0, 100.0),
        vec2(-26.0, 140.0),
        vec2(-10.0, 200.0),
    ];
    let ways = road
        .windows(2)
        .map(|ends| ([ends[0], ends[1]], 4.6))
        .chain([([vec2(0.0, 44.0), cave[0] + vec2(-3.0, 9.0)], 2.0), (cave, 8.0)]);
    let lanes = [-21.7, -11.0, 11.5, 22.2].map(|z| (across(z, 5.0), 2.2));
    let bare = ways
        .chain(lanes)
        .chain([(across(-5.0, 30.0), 8.5), (across(6.0, 30.0), 8.5)])
        .chain(houses.iter().map(|&ridge| (ridge, 5.2)));
    let strokes = bare
        .flat_map(|stroke| [(stroke, Channel::Red), (stroke, Channel::Green)])
        .chain(open.map(|stroke| (stroke, Channel::Red)));
    work.mask.rows = vec![vec![[u8::MAX; 4]; SIZE as usize].into(); SIZE as usize];
    let before = work.mask.clone();
    for ((ends, radius), channel) in strokes {
        work.mask.paint(&before, Dab { ends, radius, softness: 0.25, strength: 1.0, channel, value: 0 });
    }
    let mut assets = Assets::new(heightmap);
    assets.bake(&work.ground, &mut |_| {});
    (assets, work)
}

fn height(at: Vec2) -> f32 {
    let noise = |key: u32, metres: f32, octaves: u32| Rng(key).fbm(at / metres, octaves, 0.5);
    let from_town = ((at - vec2(16.0, 16.0)).abs() - vec2(52.0, 42.0)).max(Vec2::ZERO).length() - 18.0;
    let ridges = 1.0 - (2.0 * noise(1, 110.0, 4) - 1.0).abs();
    let hills = smoothstep(0.0, 100.0, from_town)
        * (6.0 + 50.0 * ridges * ridges * noise(2, 150.0, 2))
        * (1.0 - 0.75 * smoothstep(-40.0, 110.0, at.y));
    let lake = smoothstep(52.0, 18.0, (at - vec2(-98.0, 10.0)).length() + 24.0 * (noise(3, 35.0, 2) - 0.5))
        * smoothstep(0.0, 14.0, from_town);
    hills * (1.0 - lake) - 4.5 * lake + smoothstep(0.0, 25.0, from_town) * 2.0 * noise(4, 22.0, 3) * (1.0 - lake)
}
