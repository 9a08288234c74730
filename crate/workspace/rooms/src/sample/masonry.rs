//! Walls, floors and ceilings.

use cullery_core::geometry::Aabb;
use glam::{Vec3, vec2, vec3};

use super::carving::{Finish, Object};
use super::plan::{CHAMBERS, Chamber, DOORWAYS, HALF, SHRINE, YARD};

pub const STONE: Vec3 = vec3(0.29, 0.3, 0.315);
const FLAGSTONE: Vec3 = vec3(0.25, 0.26, 0.28);
const MORTAR: Finish = Finish::Plain(vec3(0.058, 0.054, 0.052));
const GRASS: Vec3 = vec3(0.13, 0.24, 0.07);
const PLANKS: Vec3 = vec3(0.27, 0.17, 0.1);
/// What a wall shows where a view from above cuts through it.
const CROSS_SECTION: Finish = Finish::Plain(vec3(0.1, 0.104, 0.115));
/// How far stones stand out of their mortar.
const STONE_RELIEF: f32 = 0.004;

const SIDES: [(&str, Vec3); 4] = [("north", Vec3::Z), ("east", Vec3::NEG_X), ("south", Vec3::NEG_Z), ("west", Vec3::X)];

pub fn build_chambers() -> Vec<Object> {
    CHAMBERS.iter().flat_map(build_chamber).collect()
}

fn build_chamber(chamber: &Chamber) -> Vec<Object> {
    let title = chamber.name[..1].to_uppercase() + &chamber.name[1..];
    let walls = SIDES.map(|(side, inward)| wall(Object::new(format!("{title} {side} wall")), chamber, inward));
    let mut parts = vec![floor(Object::new(format!("{title} floor")), chamber)];
    parts.extend(walls);
    if chamber.name != YARD {
        parts.push(ceiling(Object::new(format!("{title} ceiling")), chamber));
    }
    if chamber.name == SHRINE {
        let faces = parts.into_iter().flat_map(|part| part.faces).collect();
        return vec![Object { faces, ..Object::new("Shrine niche") }];
    }
    parts
}

fn floor(mut floor: Object, chamber: &Chamber) -> Object {
    let Aabb { min, max } = chamber.bounds();
    let size = max - min;
    let top = chamber.floor - STONE_RELIEF;
    floor.solid(Aabb { min, max: max.with_y(top) }, |way| if way.y > 0.0 { MORTAR } else { CROSS_SECTION });
    let (tile, joint, color) = match chamber.name {
        YARD => (vec2(0.6, 0.6), 0.002, GRASS),
        _ if chamber.floor > 0.0 => (vec2(1.0, 0.25), 0.006, PLANKS * 1.3),
        _ => (vec2(0.7, 0.5), 0.012, FLAGSTONE),
    };
    floor.tile(vec3(min.x, chamber.floor, max.z), [Vec3::X * size.x, Vec3::NEG_Z * size.z], tile, joint, color);
    // High enough to stay in a bound that stops short of the floor.
    Object { pivot: Some(min.midpoint(max).with_y(chamber.floor + 0.5)), ..floor }
}

fn ceiling(mut ceiling: Object, chamber: &Chamber) -> Object {
    let Aabb { min, max } = chamber.bounds();
    let size = max - min;
    ceiling.solid(Aabb { min: min.with_y(chamber.ceiling + STONE_RELIEF), max }, |_| CROSS_SECTION);
    ceiling.tile(min.with_y(chamber.ceiling), [Vec3::X * size.x, Vec3::Z * size.z], vec2(1.4, 0.45), 0.008, PLANKS);
    let beams = (size.x / 2.0).round();
    for beam in 0..beams as usize {
        let x = min.x + size.x * (beam as f32 + 0.5) / beams;
        for part in 0..4 {
            let z = min.z + size.z * (part as f32 + 0.5) / 4.0;
            ceiling.block([x, chamber.ceiling - 0.22, z], [0.2, 0.22, size.z / 4.0], PLANKS * 0.7);
        }
    }
    ceiling
}

/// A wall, laid course by course, around the doorways.
fn wall(mut wall: Object, chamber: &Chamber, inward: Vec3) -> Object {
    let bounds = chamber.bounds();
    let along = Vec3::Y.cross(inward);
    let extent = |bounds: Aabb, way: Vec3| {
        [bounds.min.dot(way).min(bounds.max.dot(way)), bounds.min.dot(way).max(bounds.max.dot(way))]
    };
    let back = extent(bounds, inward)[0];
    let [start, end] = extent(bounds, along);
    // The walls to the north and the south take the corners.
    let [start, end] = if inward.x == 0.0 { [start, end] } else { [start + HALF, end - HALF] };
    let doorways =
        DOORWAYS.iter().filter(|doorway| doorway.between.contains(&chamber.name)).map(|doorway| doorway.bounds());
    let doorways: Vec<_> = doorways.filter(|&doorway| extent(doorway, inward) == [back, back]).collect();

    for course in 0..((chamber.ceiling - chamber.floor) / HALF).round() as usize {
        let [low, high] = [course, course + 1].map(|course| chamber.floor + course as f32 * HALF);
        let gaps = doorways.iter().filter(|doorway| (doorway.min.y..doorway.max.y).contains(&low.midpoint(high)));
        let mut cuts: Vec<_> = gaps.flat_map(|&doorway| extent(doorway, along)).chain([start, end]).collect();
        cuts.sort_by(f32::total_cmp);
        for &[from, to] in cuts.as_chunks().0 {
            let at = |run: f32, height: f32, depth: f32| along * run + Vec3::Y * height + inward * (back + depth);
            wall.solid(Aabb::around([at(from, low, 0.0), at(to, high, HALF - STONE_RELIEF)]), |way| match way {
                _ if way == inward => MORTAR,
                _ if way == -inward || way == Vec3::Y => CROSS_SECTION,
                _ => Finish::Matt(STONE * (0.85 + 0.2 * (course % 2) as f32)),
            });
            wall.tile(at(from, low, HALF), [along * (to - from), Vec3::Y * HALF], vec2(0.7, HALF), 0.007, STONE);
        }
    }
    wall
}
