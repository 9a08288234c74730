//! Shadow casters, against rays from what is seen to the light.

use cullery_core::math::Rng;
use cullery_core::rooms::{Light, ShadowFilter};
use glam::{Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cameras::{any_shot, entry, first_hits, within};
use crate::culler::{Game, any_eye};
use crate::generated::plans;

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(21), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    /// Not only the first, since the game may have any of them cast no shadow.
    #[test]
    fn all_that_lies_between_a_visible_point_and_a_light_casts(plan in plans(), seed in any::<u32>()) {
        let mut rng = Rng(seed);
        let mut game = Game::new(&plan, false, &mut rng);
        let mut casters_in_all = 0;
        let mut shadowed = 0;
        for step in 0..40 {
            game.change(&plan, &mut rng);
            let eye = any_eye(&plan, &mut rng);
            let shot = any_shot(&mut rng, eye, game.frame);
            let is_sun = step % 2 == 0;
            let vector = if is_sun { within(&mut rng, Vec3::ONE) } else { vec3(9.0, 2.0, 9.0) + within(&mut rng, vec3(10.0, 3.0, 10.0)) };
            let range = if is_sun || step % 4 == 1 { f32::INFINITY } else { 9.0 };
            let light = if is_sun {
                Light::Directional { direction: game.frame.transform_vector3(vector) }
            } else {
                Light::Point { position: game.frame.transform_point3(vector), range }
            };
            game.culler.cull([shot.volume]);
            let casters = game.culler.cull_casters(light, ShadowFilter { margin: 0.002, spread: 0.0 });
            casters_in_all += casters.len();
            for &ray in &shot.rays {
                let Some((along, _)) = first_hits(ray, &game.boxes) else { continue };
                let point = ray[0].lerp(ray[1], along);
                let to_light = [point, if is_sun { point - vector.normalize() * 100.0 } else { vector }];
                for (object, bounds) in game.boxes.iter().enumerate().filter(|_| is_sun || point.distance(vector) < range) {
                    if bounds.is_some_and(|bounds| entry(to_light, bounds).is_some()) {
                        shadowed += 1;
                        prop_assert!(casters.contains(&(object as u32)), "step {step}: {object} on {point} from {light:?}");
                    }
                }
            }
        }
        prop_assert!(shadowed > 10_000 && casters_in_all * 2 < game.boxes.len() * 40, "{shadowed} {casters_in_all}");
    }
}
