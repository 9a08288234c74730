use std::sync::Arc;

use cullery_core::geometry::r2_point;
use cullery_core::vegetation::{Clearing, Clearings, Field, GroundCover, Planting};
use glam::{Vec2, vec2};

use crate::valley::{on, species, terrain};

fn road_and_yard() -> Clearings {
    let square =
        |half: f32| [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|it| Vec2::from(it) * half + 60.0);
    let road = vec![vec2(-500.0, -30.0), vec2(-50.0, -30.0), vec2(-50.0, 500.0)];
    Clearings::new(vec![
        Clearing { paths: vec![road], is_polygon: false, width: 6.0, soft_edge: 4.0 },
        Clearing {
            paths: vec![square(30.0).into(), square(12.0).into()],
            is_polygon: true,
            width: 0.0,
            soft_edge: 4.0,
        },
    ])
}

/// How far a point is outside both, by their own shapes.
fn distance(at: Vec2) -> f32 {
    let to_box = |low: Vec2, high: Vec2| at.distance(at.clamp(low, high));
    let road =
        to_box(vec2(-500.0, -30.0), vec2(-50.0, -30.0)).min(to_box(vec2(-50.0, -30.0), vec2(-50.0, 500.0))) - 3.0;
    let yard = to_box(Vec2::splat(30.0), Vec2::splat(90.0)).max(12.0 - (at - 60.0).abs().max_element());
    road.min(yard)
}

#[test]
fn the_weight_rises_from_the_edge_of_a_line_or_of_a_polygon_with_a_hole() {
    let clearings = road_and_yard();
    // Whole metres meet corners and edges exactly.
    for at in (0..20_000).map(|index| r2_point(index) * 256.0 - 128.0).flat_map(|at| [at, at.round()]) {
        let share = (distance(at) / 4.0).clamp(0.0, 1.0);
        assert!((clearings.weight(at) - share * share * (3.0 - 2.0 * share)).abs() < 1e-3, "{at}");
    }
}

#[test]
fn clearing_a_planted_field_gives_what_planting_it_cleared_does_and_is_undone() {
    let all = [("tree", 5.0, 2.0), ("bush", 2.0, 0.6), ("herb", 1.5, 0.0)]
        .map(|(name, spacing, footprint)| species(name, spacing, footprint, &[]));
    let before = on(terrain(65, 256.0, |x, _| 0.1 * x), None, all.into());
    let cleared = Planting { clearings: Arc::new(road_and_yard()), ..before.clone() };
    let plants =
        |field: &Field| Vec::from_iter((0..3).flat_map(|species| field.plants(species)).map(|(_, it)| it.position));
    let grass_of = |cover: &mut GroundCover, field: &mut Field| {
        while !cover.update(field, usize::MAX) {}
        cover.grass.values.clone()
    };
    let mut field = Field::generated(before.clone());
    let mut cover = GroundCover::new(field.tiling.area);
    grass_of(&mut cover, &mut field);
    assert!(plants(&field).iter().any(|at| distance(vec2(at.x, at.z)) <= 0.0));
    for planting in [cleared.clone(), before] {
        field.set_planting(planting.clone());
        field.generate(usize::MAX);
        let mut fresh = Field::generated(planting);
        assert_eq!(plants(&field), plants(&fresh));
        assert_eq!(grass_of(&mut cover, &mut field), grass_of(&mut GroundCover::new(fresh.tiling.area), &mut fresh));
    }
    assert!(plants(&Field::generated(cleared)).iter().all(|at| distance(vec2(at.x, at.z)) > 0.0));
}
