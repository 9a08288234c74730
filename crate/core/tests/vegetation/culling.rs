use cullery_core::geometry::{Camera, Frustum};
use cullery_core::landscape::*;
use cullery_core::vegetation::*;
use glam::camera::rh::{proj, view};
use glam::{Vec3, Vec3Swizzles};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::valley::*;

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn tiles_are_culled_as_their_plants_would_be_one_by_one(eye in prop::array::uniform3(-60f32..60.0), target in prop::array::uniform3(-40f32..40.0), far in 20f32..200.0) {
        let field = Field::generated(valley(1));
        let eye = Vec3::from(eye);
        let to_clip = proj::opengl::perspective(0.9, 1.5, 0.1, 1000.0) * view::look_at_mat4(eye, target.into(), Vec3::Y);
        let frustum = Frustum::new(eye, to_clip);
        let lod_distances = [0.1, 0.3, 0.6, 1.0].map(|fraction| fraction * far);
        let params = CullParams { centre_height: 0.5, radius: 1.0, max_scale: 1.2, lod_distances };
        let mut visited = 0;
        let mut wrong = 0;
        field.cull(1, &frustum, &params, |verdict, _, stand, run| {
            for plant in &stand.plants[run] {
                let own = frustum.cull_plant(plant, &params);
                let clip = to_clip * plant.position.extend(1.0);
                let is_in_plain_view = clip.truncate().xy().abs().max_element() < clip.w && plant.position.distance(eye) < far;
                let is_drawn = |verdict| matches!(verdict, Verdict::Drawn(_));
                let is_wrong = if is_drawn(own) { verdict != own } else { is_drawn(verdict) || is_in_plain_view };
                if is_wrong {
                    wrong += 1;
                }
                visited += 1;
            }
        });
        prop_assert_eq!((visited, wrong), (field.count(1), 0));
    }

    #[test]
    fn patches_cover_the_terrain_once(x in -300f32..300.0, tolerance in 0f32..0.02) {
        let ground = terrain(150, 300.0, |x, z| 4.0 * (x * 0.1).sin() * (z * 0.07).cos());
        let eye = Vec3::new(x, 20.0, 0.0);
        let everything = proj::opengl::orthographic(-1e3, 1e3, -1e3, 1e3, -1e3, 1e3);
        let patches = PatchTree::new(&ground).select(&ground, &Frustum::new(eye, everything), tolerance);
        let cells = patches.iter().map(|patch| ((patch.first + patch.stride * PATCH_CELLS as u32).min(glam::UVec2::splat(149)) - patch.first).element_product());
        prop_assert_eq!(cells.sum::<u32>(), 149 * 149);
    }
}

#[test]
fn a_camera_sees_the_plants_that_its_matrix_does() {
    let field = Field::generated(valley(1));
    let camera = Camera::looking(Vec3::new(-20.0, 9.0, 5.0), Vec3::new(1.0, -0.3, 0.4));
    let projection = proj::opengl::perspective(60f32.to_radians(), 16.0 / 9.0, 0.1, 1000.0);
    let frusta = [
        Frustum::from_camera(&camera),
        Frustum::new(camera.eye, projection * view::look_to_mat4(camera.eye, camera.forward, Vec3::Y)),
    ];
    let params = CullParams { centre_height: 0.5, radius: 1.0, max_scale: 1.2, lod_distances: [99.0; 4] };
    let [own, other] = frusta
        .map(|frustum| plants(&field, 0).iter().map(|plant| frustum.cull_plant(plant, &params)).collect::<Vec<_>>());
    assert!(own == other && own.contains(&Verdict::OutOfView) && own.contains(&Verdict::Drawn(0)));
}

#[test]
fn grass_grows_round_the_camera_on_turf_alone_and_thins_with_distance() {
    let ground = terrain(9, 200.0, |_, _| 0.0);
    let grass_density = Grid::from_fn(201, 201, |column, _| u8::from(column >= 100));
    let frustum = Frustum::from_camera(&Camera::looking(Vec3::new(2.0, 1.7, 2.0), Vec3::Z));
    let meadow = Meadow::cull(&frustum, &ground, &grass_density, GrassSettings::default(), &Trail::default());
    let tufts = |tile: [i32; 2]| meadow.tufts.iter().filter(|tuft| tuft.tile.to_array() == tile).count();
    assert_eq!([tufts([0, 1]), tufts([0, 12]), tufts([0, 14]), tufts([0, -3]), tufts([-3, 6])], [28, 4, 0, 0, 0]);
}
