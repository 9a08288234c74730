//! Voxel rays against a test of every cell.

use cullery_core::furniture::{Block, Occluders, cells_in};
use cullery_core::geometry::r2_point;
use glam::{IVec3, Vec3, Vec3Swizzles, ivec3, vec2, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const MIN: IVec3 = ivec3(-5, -4, -3);
const SIZE: IVec3 = ivec3(9, 8, 7);

fn world() -> impl Strategy<Value = Occluders> {
    let block = |weight: u32| prop_oneof![30 => Just(Block::Air), weight => Just(Block::SeeThrough), 1 => Just(Block::Occluding)];
    (1..60u32)
        .prop_flat_map(move |weight| prop::collection::vec(block(weight), SIZE.element_product() as usize))
        .prop_map(|blocks| {
            let mut world = Occluders::new(MIN, SIZE);
            for (cell, block) in cells_in(MIN, MIN + SIZE).zip(blocks) {
                world.set(cell, block);
            }
            world
        })
}

/// Inside the box and outside it. Whole and half numbers make rays that run along faces and through edges and corners.
fn point() -> impl Strategy<Value = Vec3> {
    let triple = |part: BoxedStrategy<f32>| [part.clone(), part.clone(), part].prop_map(Vec3::from);
    let steps = |each: i32| (-6 * each..5 * each).prop_map(move |step| step as f32 / each as f32).boxed();
    prop_oneof![triple(steps(1)), triple(steps(2)), triple((-6.0..5.0f32).boxed())]
}

/// The cells between the ends, by clipping the segment to each cell in exact arithmetic. The ends are taken to the
/// middle of a 2048th, and the tie at an edge or a corner is broken by crossing z a hair before y, and y before x.
fn plain_cells(from: Vec3, to: Vec3) -> Vec<IVec3> {
    let exact = |point: Vec3| point.to_array().map(|part| (f64::from(part) * 2048.0).floor() as i128 * 2 + 1);
    let a = exact(from);
    let b = exact(to);
    let whole: i128 = (0..3).map(|axis| (b[axis] - a[axis]).abs().max(1)).product::<i128>() * 4;
    let entry = |cell: IVec3| {
        let mut enters = 0;
        let mut leaves = whole;
        for axis in 0..3 {
            let faces = [0, 1].map(|side| i128::from(cell[axis] + side) * 4096);
            let extent = b[axis] - a[axis];
            if extent == 0 {
                (faces[0]..faces[1]).contains(&a[axis]).then_some(())?;
                continue;
            }
            let [one, other] = faces.map(|face| (face - a[axis]) * (whole / extent) - axis as i128);
            enters = enters.max(one.min(other));
            leaves = leaves.min(one.max(other));
        }
        (enters < leaves).then_some((enters, cell))
    };
    let mut met: Vec<_> = cells_in(IVec3::splat(-7), IVec3::splat(6)).filter_map(entry).collect();
    met.sort_by_key(|&(enters, _)| enters);
    let ends = [from, to].map(|end| end.floor().as_ivec3());
    met.into_iter().map(|(_, cell)| cell).filter(|cell| !ends.contains(cell)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn rays_agree_with_a_test_of_every_cell(world in world(), ends in prop::collection::vec((point(), point()), 20), sixth: bool) {
        // Drawn in so that the packets take them, and as they are so that they are handed on.
        let inside = |point: Vec3| point.clamp(MIN.as_vec3(), (MIN + SIZE).as_vec3() - 0.5);
        let ends: Vec<_> = ends.iter().map(|&(from, to)| [from, to].map(inside)).chain(ends.iter().map(|&ends| ends.into())).collect();
        for &rays in ends.as_chunks().0 {
            let targets = rays.map(|[_, to]| to);
            for [eye, _] in rays {
                let each = targets.map(|to| world.is_clear(eye, to, sixth));
                prop_assert_eq!(world.are_clear(eye, targets, sixth), each, "{:?}", (eye, targets));
            }
        }
        for [from, to] in ends {
            let met: Vec<_> = plain_cells(from, to).into_iter().filter(|&cell| world.get(cell) != Block::Air).collect();
            let end = met.iter().enumerate().position(|(index, &cell)| index == 5 || world.get(cell) == Block::Occluding);
            let is_clear = end.is_none_or(|end| sixth && world.get(met[end]) == Block::SeeThrough);
            let trace = world.trace(from, to, sixth);
            prop_assert_eq!(&trace.passed[..], &met[..end.unwrap_or(met.len())], "{} to {}", from, to);
            prop_assert_eq!((trace.ended_at, trace.is_clear), (end.map(|end| met[end]), is_clear));
            prop_assert_eq!(world.is_clear(from, to, sixth), is_clear);
        }
    }
}

#[test]
fn five_see_through_blocks_are_passed_and_the_ends_own_cells_are_ignored() {
    let mut world = Occluders::new(IVec3::ZERO, ivec3(10, 1, 1));
    for x in [0, 9] {
        world.set(ivec3(x, 0, 0), Block::Occluding);
    }
    for x in 1..=5 {
        world.set(ivec3(x, 0, 0), Block::SeeThrough);
    }
    let from = Vec3::splat(0.5);
    let to = vec3(9.5, 0.5, 0.5);
    assert!(world.is_clear(from, to, false));
    world.set(ivec3(7, 0, 0), Block::SeeThrough);
    assert_eq!([false, true].map(|sixth| world.is_clear(from, to, sixth)), [false, true]);
}

#[test]
fn no_ray_slips_between_blocks_that_touch_at_an_edge_however_long_it_is() {
    let mut world = Occluders::new(IVec3::splat(-1), IVec3::splat(2));
    for cell in [ivec3(-1, 0, 0), ivec3(0, 0, -1)] {
        world.set(cell, Block::Occluding);
    }
    for reach in [0.5, 3.0, 900.0] {
        let from = vec3(-reach, 0.5, -reach);
        let to = vec3(reach, 0.5, reach);
        assert!(!world.is_clear(from, to, false) && !world.is_clear(to, from, false), "{reach}");
    }
}

#[test]
fn packets_agree_with_single_rays_up_to_their_longest_and_beyond() {
    let size = ivec3(260, 3, 260);
    let mut world = Occluders::new(IVec3::ZERO, size);
    let spot = |index: usize| (r2_point(index) * 260.0).extend(index as f32 * 0.37 % 3.0).xzy();
    for index in 0..900 {
        world.set(spot(index).as_ivec3(), Block::Occluding);
    }
    for index in 0..2000 {
        let eye = spot(index).with_x(5.5);
        let targets = [0, 1, 2, 3].map(|lane| spot(index * 7 + lane).with_x(257.0 + (index % 3) as f32));
        assert_eq!(world.are_clear(eye, targets, false), targets.map(|to| world.is_clear(eye, to, false)));
    }
}

#[test]
fn packets_agree_with_single_rays_where_a_build_is_too_long_for_them() {
    let mut world = Occluders::new(ivec3(-9, 0, 0), ivec3(5000, 3, 9));
    for x in (4000..4200).step_by(13) {
        world.set(ivec3(x, 1, x % 9), Block::Occluding);
    }
    for index in 0..500 {
        let spot = |index: usize| (r2_point(index) * vec2(200.0, 9.0) + vec2(4000.0, 0.0)).extend(1.5).xzy();
        let targets = [1, 2, 3, 4].map(|lane| spot(index * 5 + lane));
        let each = targets.map(|to| world.is_clear(spot(index), to, false));
        assert_eq!(world.are_clear(spot(index), targets, false), each);
    }
}
