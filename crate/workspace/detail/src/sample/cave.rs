//! A passage and a chamber under a crag. The mouth is at the origin, and they run toward −Z.

use std::f32::consts::PI;

use cullery_core::math::{Rng, smoothstep};
use cullery_core::rooms::{Bound, End};
use cullery_core::scene::Transform;
use cullery_rooms::sample::carving::Object;
use glam::{Affine3A, UVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::builder::{TownBuilder, transform_at};
use super::layout::add_lantern;
use super::masonry::sheet;
use super::props::{BARREL, CHEST, COINS, CRATES, RACK, WARES};

/// How far from the mouth the passage ends, in metres.
const PASSAGE: f32 = 8.0;
/// How far from the mouth the chamber ends, in metres.
pub const DEPTH: f32 = 23.0;
const MOUTH: f32 = 2.6;
const ROCK: Vec3 = vec3(0.27, 0.25, 0.23);
const MOSS: Vec3 = vec3(0.1, 0.15, 0.04);

fn frame() -> Transform {
    transform_at(vec3(66.0, 0.0, 34.0), -0.25)
}

pub fn placement() -> Affine3A {
    frame().into()
}

pub fn add_cave(builder: &mut TownBuilder) {
    let node = Some(builder.group("Cave", frame()));
    builder.add_instance(node, ("Crag", crag), [0.0; 3], 0.0);
    builder.add_instance(node, ("Tunnel_Passage", |object| tunnel(object, 0.0, PASSAGE)), [0.0; 3], 0.0);
    builder.add_instance(node, ("Tunnel_Chamber", |object| tunnel(object, PASSAGE, DEPTH)), [0.0; 3], 0.0);
    let stores = [
        (CRATES, -3.3, -13.0),
        (BARREL, -4.3, -14.6),
        (BARREL, -4.4, -15.6),
        (CHEST, 0.8, -20.3),
        (CRATES, 3.4, -17.5),
        (BARREL, 1.5, -4.0),
        (RACK, -1.6, -20.4),
    ];
    for (model, x, z) in stores {
        builder.add_instance(node, model, [x, 0.0, z], x * 0.1);
    }
    for number in 0..9 {
        let at = Vec2::from_angle(number as f32 * 2.4) * 0.22 * (number as f32).sqrt();
        builder.add_instance(node, COINS, [1.9 + at.x, 0.0, -19.2 + at.y], number as f32);
        builder.add_instance(node, WARES[1], [-1.9 + at.x, 0.0, -11.3 + at.y], 0.0);
    }
    for at in [[-1.6, 0.0, -2.0], [4.0, 0.0, -14.8], [-3.0, 0.0, -18.6]] {
        add_lantern(builder, node, at);
    }

    let [passage, chamber] =
        [("the passage", 0.0, PASSAGE), ("the chamber", PASSAGE, DEPTH)].map(|(name, from, to)| {
            let rings = (0..=4).flat_map(|ring| {
                (0..=4).map(move |rib| vault(from + (to - from) * ring as f32 / 4.0, rib as f32 / 4.0, 0.6))
            });
            let points: Vec<_> = rings.map(|point| placement().transform_point3(point)).collect();
            End::Room(builder.layout.add_room(name, Bound::around(&points, frame().rotation)))
        });
    let size = vec2(MOUTH * 2.2, MOUTH * 1.4);
    builder.portal("the cave's mouth", frame(), Vec3::ZERO, size, [passage.clone(), End::Outside]);
    builder.portal("the end of the passage", frame(), Vec3::NEG_Z * PASSAGE, size, [chamber, passage]);
}

/// A point of the smooth vault, so deep and so far around from east to west, and `thick` metres into the rock.
fn vault(depth: f32, around: f32, thick: f32) -> Vec3 {
    let within = ((depth - PASSAGE) / (DEPTH - PASSAGE)).clamp(0.0, 1.0);
    let radius = MOUTH * (1.0 - smoothstep(0.8, 1.0, within)) + 3.9 * libm::sinf(within * PI).max(0.0).sqrt();
    let way = Vec2::from_angle(around * PI);
    vec3(way.x * (radius + thick), way.y * (2.0 * smoothstep(1.0, 0.85, within) + radius * 0.5 + thick) - 0.15, -depth)
}

fn roughness(point: Vec3, fineness: f32) -> f32 {
    Rng(2).fbm((point.xz() + point.y * 0.7) * fineness, 3, 0.55)
}

fn tunnel(object: &mut Object, from: f32, to: f32) {
    let facets = UVec2::new(((to - from) * 2.0) as u32, 26);
    let point = |at: UVec2| {
        let depth = from + at.x as f32 / 2.0;
        let around = 1.0 - at.y as f32 / facets.y as f32;
        vault(depth, around, (roughness(vault(depth, around, 0.0), 0.7) - 0.5) * 1.1 * smoothstep(0.0, 1.0, depth))
    };
    sheet(object, facets, point, |facet| {
        ROCK * (0.35 + roughness(point(facet), 1.3)) * (1.0 - 0.018 * point(facet).z.abs())
    });
}

fn crag(object: &mut Object) {
    let facets = UVec2::new(40, 30);
    let point = |at: UVec2| {
        let along = at.x as f32 / facets.x as f32;
        let around = at.y as f32 / facets.y as f32;
        let depth = along * along.sqrt() * (DEPTH + 5.0);
        let outline = vault(depth.min(DEPTH), around, 0.0).with_z(-depth);
        let swell = smoothstep(0.0, 0.22, along).sqrt() * smoothstep(1.0, 0.75, along).sqrt();
        vault(depth.min(DEPTH), around, swell * (1.6 + 6.5 * roughness(outline, 0.3) - outline.y * 0.15)).with_z(-depth)
    };
    let color = |facet: UVec2| {
        let slope =
            (point(facet + UVec2::X) - point(facet)).cross(point(facet + UVec2::Y) - point(facet)).normalize_or_zero();
        (ROCK * (0.6 + 0.8 * roughness(point(facet), 0.9))).lerp(MOSS, smoothstep(0.72, 0.9, slope.y.abs()))
    };
    sheet(object, facets, point, color);
}
