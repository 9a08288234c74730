use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use cullery_core::geometry::{Aabb, Bvh, Ray, r2_point};
use cullery_core::scene::{Influences, Mesh, MorphDelta, MorphTarget};
use cullery_proxies::*;
use glam::{Affine3A, IVec3, Quat, Vec2, Vec3, vec3};

const RED: Vec3 = vec3(0.6, 0.1, 0.1);

/// Closed, flat-shaded, and of radius one.
fn ball() -> Mesh {
    let at = |ring: usize, side: usize| {
        let down = PI * ring as f32 / 24.0;
        let around = TAU * (side % 48) as f32 / 48.0;
        let out = if ring.is_multiple_of(24) { 0.0 } else { down.sin() };
        vec3(out * around.sin(), down.cos(), out * around.cos()) + 0.0
    };
    let mut flat = FlatMesh::default();
    for (ring, side) in (0..24).flat_map(|ring| (0..48).map(move |side| (ring, side))) {
        let a = at(ring, side);
        let b = at(ring + 1, side);
        let c = at(ring + 1, side + 1);
        let d = at(ring, side + 1);
        for each in [[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != c && b != c) {
            flat.push(each, RED);
        }
    }
    Mesh { colors: Vec::new(), ..flat.to_mesh(0) }
}

fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    mesh.triangles.iter().map(|corners| corners.map(|vertex| mesh.positions[vertex as usize]))
}

fn quad(flat: &mut FlatMesh, [a, b, c, d]: [Vec3; 4], color: Vec3) {
    for each in [[a, b, c], [a, c, d]] {
        flat.push(each, color);
    }
}

/// Four white walls of 8 by 6 by 3 m with no floor, under a red gable roof that is 3 m higher.
fn house() -> FlatMesh {
    let mut flat = FlatMesh::default();
    let at = Aabb { min: vec3(-4.0, 0.0, -3.0), max: vec3(4.0, 3.0, 3.0) }.corners();
    for wall in [[4, 6, 2, 0], [1, 3, 7, 5], [2, 3, 1, 0], [4, 5, 7, 6]] {
        quad(&mut flat, wall.map(|each| at[each]), Vec3::ONE);
    }
    let [west, east] = [-4.0, 4.0].map(|x| vec3(x, 6.0, 0.0));
    for slope in [[at[6], at[7], east, west], [at[3], at[2], west, east]] {
        quad(&mut flat, slope, RED);
    }
    for gable in [[at[2], at[6], west], [at[7], at[3], east]] {
        flat.push(gable, Vec3::ONE);
    }
    flat
}

#[test]
fn a_flat_shaded_mesh_is_reduced_without_tears_and_stays_flat_shaded() {
    for fraction in [0.5, 0.25, 0.1] {
        let whole = ball();
        let kept = simplify(&ball(), fraction, None);
        assert!((kept.triangles.len() as f32 / whole.triangles.len() as f32 / fraction - 1.0).abs() < 0.05);
        assert!(geometric_error(&whole, &kept) < 0.08);
        let mut edges = BTreeMap::<_, i32>::new();
        for (points, normal) in corners(&kept).zip(kept.triangles.iter().map(|each| kept.normals[each[1] as usize])) {
            assert!(normal.dot((points[1] - points[0]).cross(points[2] - points[0]).normalize()) > 0.999);
            for edge in 0..3 {
                let [from, to] = [edge, (edge + 1) % 3].map(|end| points[end].to_array().map(f32::to_bits));
                *edges.entry((from.min(to), from.max(to))).or_default() += if from < to { 1 } else { -1 };
            }
        }
        assert!(edges.values().all(|&unmatched| unmatched == 0), "torn at {fraction}");
    }
}

#[test]
fn a_crown_of_leaf_cards_keeps_its_coverage() {
    let mut flat = FlatMesh::default();
    for leaf in 0..500 {
        let mut rng = cullery_core::math::Rng(1).fork(leaf);
        let centre = Vec3::from([(); 3].map(|()| rng.between(-2.0, 2.0)));
        let facing = Quat::from_rotation_x(rng.between(0.0, TAU)) * Quat::from_rotation_y(rng.between(0.0, TAU));
        quad(&mut flat, [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|out| centre + facing * out * 0.15), RED);
    }
    let coverage = |mesh: &Mesh| {
        let bvh = Bvh::new(&mesh.positions, &mesh.triangles);
        let ray =
            |index: usize| Ray { origin: (r2_point(index + 1000) * 6.0 - 3.0).extend(9.0), direction: Vec3::NEG_Z };
        (0..20_000).filter(|&index| bvh.any_hit(ray(index), 20.0, |_| true)).count() as f32
    };
    for (fraction, limit) in [(0.25, None), (0.25, Some(0.01)), (0.1, None)] {
        let kept = simplify(&flat.to_mesh(0), fraction, limit);
        assert_eq!(kept.triangles.len(), (1000.0 * fraction) as usize);
        assert!((coverage(&kept) / coverage(&flat.to_mesh(0)) - 1.0).abs() < 0.12, "at {fraction}");
    }
}

#[test]
fn no_triangle_spans_two_cells_of_a_palette_however_few_are_left() {
    let mut mesh = ball();
    let cell = |[a, b, c]: [Vec3; 3]| [Vec2::splat(((a + b + c).y * 2.5).floor().rem_euclid(2.0)); 3];
    mesh.uvs[0] = corners(&mesh).flat_map(cell).collect();
    for fraction in [0.5, 0.1, 0.02] {
        let kept = simplify(&mesh, fraction, None);
        assert!(kept.triangles.len() as f32 <= 1.1 * fraction * mesh.triangles.len() as f32);
        assert!(
            kept.triangles
                .iter()
                .all(|each| each.iter().all(|&at| kept.uvs[0][at as usize] == kept.uvs[0][each[0] as usize]))
        );
    }
}

#[test]
fn materials_skin_and_morphs_follow_their_vertices() {
    let mut upper = ball();
    upper.primitives[0].material = 7;
    let mut mesh = merge([(&ball(), Affine3A::IDENTITY), (&upper, Affine3A::from_translation(Vec3::Y * 3.0))]);
    mesh.influences = mesh.positions.iter().map(|at| Influences::strongest([(u16::from(at.y > 1.5), 1.0)])).collect();
    let deltas =
        mesh.positions.iter().zip(0..).map(|(&position, vertex)| MorphDelta { vertex, position, normal: Vec3::ZERO });
    mesh.morphs = vec![MorphTarget { name: "Swell".into(), deltas: deltas.collect() }];
    let kept = simplify(&mesh, 0.2, None);
    for surface in &kept.primitives {
        for vertex in kept.triangles[surface.range.clone()].as_flattened().iter().map(|&vertex| vertex as usize) {
            assert_eq!(
                [surface.material == 7, kept.influences[vertex].joints[0] == 1],
                [kept.positions[vertex].y > 1.5; 2]
            );
            assert_eq!(kept.morphs[0].deltas[vertex].position, kept.positions[vertex]);
        }
    }
    assert_eq!(kept.primitives.len(), 2);
}

#[test]
fn an_error_limit_stops_the_reduction_and_degenerate_meshes_pass() {
    let [free, held] = [None, Some(0.01)].map(|limit| simplify(&ball(), 0.01, limit));
    assert!(held.triangles.len() > 4 * free.triangles.len() && geometric_error(&ball(), &held) < 0.05);
    for triangles in [0, 1, 100] {
        let point = Mesh::from_triangles(vec![[Vec3::ONE; 3]; triangles], 0);
        assert!(simplify(&point, 0.5, None).triangles.len() <= triangles);
        let flat = FlatMesh::from_mesh(&point, &[FlatMesh::material()], &[]);
        assert!(flat.hlod_proxy().triangles.is_empty() && geometric_error(&point, &point) == 0.0);
    }
}

#[test]
fn an_error_limit_keeps_thin_beams() {
    let beam = |at: usize| {
        let size = vec3(0.015, 1.0, 0.015);
        let position = vec3(at as f32 * 0.4, 1.0, 0.0);
        Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, position)
    };
    let base = ball();
    let stick = simplify(&ball(), 0.01, None);
    let rack = merge((0..6).map(|at| (&stick, beam(at))).chain([(&base, Affine3A::from_scale(vec3(2.0, 0.2, 0.5)))]));
    let kept = simplify(&rack, 0.002, Some(0.04));
    let left = kept.triangles.len();
    let error = geometric_error(&rack, &kept);
    assert!(left < rack.triangles.len() / 4 && error < 0.4, "{left} triangles, off by {error}");
}

#[test]
fn an_hlod_proxy_has_the_shape_and_the_colours_of_its_house() {
    let proxy = house().hlod_proxy();
    assert!(proxy.triangles.len() <= 36, "{}", proxy.triangles.len());
    assert!(one_sided_error(&house().to_mesh(0), &proxy.to_mesh(0)) < 0.3);
    for (&[a, b, c], color) in proxy.triangles.iter().zip(&proxy.colors) {
        let normal = (b - a).cross(c - a).normalize();
        assert!(!(0.3..0.9).contains(&normal.y) || color.distance(RED) < 0.15);
        assert!(normal.x.abs() < 0.9 || color.distance(Vec3::ONE) < 0.15);
    }
    assert!(house().box_proxy().triangles.len() <= 12);
}

#[test]
fn a_pile_is_far_lighter_than_its_items_and_lies_where_they_did() {
    let item = FlatMesh::from_mesh(&simplify(&ball(), 0.02, None), &[FlatMesh::material()], &[]);
    let items: Vec<_> =
        (0..30).map(|at| (&item, Affine3A::from_translation((r2_point(at) * 9.0).extend(0.0)))).collect();
    let pile = FlatMesh::pile(&items);
    assert!(pile.triangles.len() < 3 * item.triangles.len() && pile.bounds().size().x > 9.0);
}

#[test]
fn walls_block_cells_and_rooms_do_not() {
    let cells = house().blocking_cells(0.5);
    assert!(
        (-8..8)
            .all(|x| (0..6).all(|y| cells.contains(&IVec3::new(x, y, 6)) && !cells.contains(&IVec3::new(x / 2, y, 0))))
    );
}

#[test]
fn a_coarser_lod_may_have_more_error_and_one_that_gains_nothing_is_the_same() {
    let simplifier = Simplifier::new(&ball(), &[], &[]);
    let targets = [1, 3, 1].map(|level| LodTarget::of_level(level, 0.01, Some(0.01), simplifier.size()));
    let lods: Vec<_> = build_lods(&simplifier, &targets).into_iter().flatten().collect();
    assert!(lods[1].mesh.triangles.len() < lods[0].mesh.triangles.len());
    assert!(lods[0].error <= 0.02 && (0.02..=0.06).contains(&lods[1].error));
    assert!(std::sync::Arc::ptr_eq(&lods[1], &lods[2]));
}

#[test]
fn the_error_is_that_of_a_dense_search() {
    let farthest = |from: &Mesh, to: &Mesh| {
        let bvh = Bvh::new(&to.positions, &to.triangles);
        let grid = || (0..=12).flat_map(|u| (0..=12 - u).map(move |v| (u as f32 / 12.0, v as f32 / 12.0)));
        let points = corners(from).flat_map(|[a, b, c]| grid().map(move |(u, v)| a + (b - a) * u + (c - a) * v));
        points.map(|point| bvh.nearest(point, 100.0).unwrap().point.distance(point)).fold(0.0, f32::max)
    };
    let [house, shell] = [house().to_mesh(0), house().box_proxy().to_mesh(0)];
    let pairs = [0.5, 0.1, 0.01].map(|fraction| (ball(), simplify(&ball(), fraction, None)));
    for (whole, coarse) in pairs.into_iter().chain([(house, shell)]) {
        let dense = farthest(&whole, &coarse).max(farthest(&coarse, &whole));
        let share = geometric_error(&whole, &coarse) / dense;
        assert!((0.9..1.1).contains(&share), "{share} of {dense}");
    }
}
