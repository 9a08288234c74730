//! Each map on ground for which its model has a known answer.

use cullery_core::landscape::*;
use cullery_core::vegetation::*;
use glam::{Vec2, Vec3};

use crate::valley::*;

fn at(maps: &Maps, map: Map, x: f32, z: f32) -> f32 {
    maps[map].sample(maps.area.uv_of(Vec2::new(x, z)))
}

#[test]
fn slope_and_curvature_are_those_of_the_surface() {
    let plane = maps_of(&terrain(33, 64.0, |x, z| 0.6 * x + 0.8 * z), None);
    let bowl = maps_of(&terrain(65, 64.0, |x, z| 0.01 * (x * x + z * z)), None);
    assert!(plane[Map::Slope].values.iter().all(|slope| (slope - 45.0).abs() < 0.01));
    assert!(
        at(&plane, Map::Curvature, 3.0, 5.0).abs() < 1e-4 && (at(&bowl, Map::Curvature, 0.0, 0.0) - 0.04).abs() < 1e-3
    );
}

#[test]
fn a_valley_gathers_all_its_water_even_past_a_pit() {
    let maps =
        maps_of(&terrain(65, 64.0, |x, z| 0.3 * x.abs() - 0.05 * z - 3.0 * (-(x * x + z * z) / 9.0).exp()), None);
    let drained = 10f32.powf(at(&maps, Map::Flow, 0.0, 31.0));
    assert!((2500.0..4200.0).contains(&drained), "{drained}");
    assert!(at(&maps, Map::Wetness, 0.0, 20.0) > at(&maps, Map::Wetness, 20.0, 20.0) + 3.0);
}

#[test]
fn water_distance_is_signed_and_in_metres() {
    let maps = maps_of(&terrain(65, 128.0, |x, _| 0.1 * (x - 1.0)), Some(0.0));
    for x in [-30.0, -6.0, 8.0, 40.0] {
        assert!((at(&maps, Map::WaterDistance, x, 4.0) - (x - 1.0)).abs() < 0.3);
        assert!((at(&maps, Map::WaterDepth, x, 4.0) - (0.1 * (1.0 - x)).max(0.0)).abs() < 1e-3);
    }
}

#[test]
fn a_river_digs_its_bed_and_fills_it() {
    let mut ground = terrain(129, 64.0, |_, _| 5.0);
    let river = River { points: vec![Vec3::new(0.0, 4.8, -40.0), Vec3::new(0.0, 4.8, 40.0)], width: 8.0, depth: 1.0 };
    let water = Water { level: None, rivers: vec![river] };
    water.carve_rivers(&mut ground);
    let maps = Maps::bake(&ground, &water, Default::default(), Vec::new(), |_| {});
    assert!(
        (at(&maps, Map::WaterDepth, 0.0, 3.0) - 1.0).abs() < 0.01
            && (at(&maps, Map::WaterDistance, 20.0, 3.0) - 16.0).abs() < 0.5
    );
}

#[test]
fn a_cliff_is_bare_with_scree_below_it_and_soil_beyond() {
    let maps =
        maps_of(&terrain(129, 128.0, |x, _| if x < 0.0 { (-2.0 * x).min(40.0) } else { -0.5 * x.min(20.0) }), None);
    assert!(at(&maps, Map::Rock, -10.0, 0.0) > 0.9 && at(&maps, Map::SoilDepth, -10.0, 0.0) < 0.1);
    assert!(at(&maps, Map::Talus, 6.0, 0.0) > 0.3 && at(&maps, Map::Talus, -40.0, 0.0) == 0.0);
    assert!(at(&maps, Map::Rock, 55.0, 0.0) < 0.01 && at(&maps, Map::SoilDepth, 55.0, 0.0) > 0.5);
}

#[test]
fn climate_follows_height_latitude_and_wind() {
    let ridge = |along_x: bool| terrain(65, 8000.0, move |x, z| 1000.0 - 0.25 * if along_x { z } else { x }.abs());
    let bake = |terrain: &Terrain, climate| {
        Maps::bake(terrain, &Water::default(), (Default::default(), climate), Vec::new(), |_| {})
    };
    let usual = ClimateSettings::default();
    let [north, south] = [50.0, -50.0].map(|latitude| bake(&ridge(true), ClimateSettings { latitude, ..usual }));
    let rise = |maps: &Maps, map: Map| at(maps, map, 0.0, 0.0) - at(maps, map, 0.0, 4000.0);
    assert!((rise(&north, Map::Temperature) + usual.lapse_rate).abs() < 0.01);
    let winter = |maps: &Maps| at(maps, Map::JanuaryTemperature, 0.0, 0.0) < at(maps, Map::Temperature, 0.0, 0.0);
    let southern_gain = |maps: &Maps| at(maps, Map::Sunlight, 0.0, 2000.0) - at(maps, Map::Sunlight, 0.0, -2000.0);
    assert!(winter(&north) && !winter(&south) && southern_gain(&north) > 15.0 && southern_gain(&south) < -15.0);
    assert!((90.0..220.0).contains(&at(&north, Map::Sunlight, 0.0, 2000.0)));

    let westerly = bake(&ridge(false), usual);
    for map in [Map::Precipitation, Map::Aridity] {
        assert!(at(&westerly, map, -2000.0, 0.0) > 1.2 * at(&westerly, map, 2000.0, 0.0));
    }
}

#[test]
fn a_given_map_stands_in_for_the_baked_one_in_those_that_follow() {
    let given =
        vec![(Map::SoilDepth.key().to_owned(), Grid::filled(2, 2, 0.0)), ("Burnt".to_owned(), Grid::filled(2, 2, 7.0))];
    let maps = Maps::bake(&terrain(9, 64.0, |_, _| 0.0), &Water::default(), Default::default(), given, |_| {});
    assert_eq!((maps[Map::Rock].range(), maps.get("Burnt").map(Grid::range)), ([1.0; 2], Some([7.0; 2])));
    assert!(maps.iter().all(|(_, map)| map.values.iter().all(|value| value.is_finite())));
}

#[test]
fn a_crater_drains_into_its_own_bottom() {
    let maps = maps_of(&terrain(65, 640.0, |x, z| 60.0 - 0.3 * (x.hypot(z) - 200.0).abs()), None);
    let ring = [(100.0, 0.0), (-100.0, 0.0), (0.0, 100.0), (0.0, -100.0)].map(|(x, z)| at(&maps, Map::Flow, x, z));
    assert!(at(&maps, Map::Flow, 0.0, 0.0) > 5.0 && ring.iter().all(|flow| (flow - ring[0]).abs() < 0.02), "{ring:?}");
}
