//! Pieces that are hidden while in sight, and the advice on them.

use cullery_core::furniture::*;
use cullery_core::geometry::{Aabb, r2_point};
use glam::{Affine3A, IVec3, Quat, Vec2, Vec3, ivec3, vec2, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// One piece behind a wall at x = 4, and an eye before it.
struct Scene {
    blocks: Blocks,
    settings: CullingSettings,
    item: Item,
    model: Aabb,
    piece: Piece,
    eye: Vec3,
}

impl Scene {
    fn new(wall_height: i32, hitbox: Vec2, model: Aabb) -> Self {
        let mut blocks = Blocks::new(IVec3::splat(16));
        let boxes = vec![Aabb { min: Vec3::ZERO, max: Vec3::ONE }];
        let stone = BlockKind {
            state: "stone".into(),
            is_known: true,
            to_rays: Block::Occluding,
            boxes,
            is_opaque: true,
            is_solid: true,
        };
        let clear = |state: &str| BlockKind {
            state: state.into(),
            to_rays: Block::SeeThrough,
            is_opaque: false,
            ..stone.clone()
        };
        blocks.kinds.extend([stone.clone(), clear("glass"), clear("oak_leaves")]);
        for cell in cells_in(ivec3(4, 0, 0), ivec3(5, wall_height, 16)) {
            blocks.set(cell, 1);
        }
        let item = Item { hitbox: standing_box(Vec3::ZERO, hitbox), ..Item::default() };
        let piece = Piece::new("a", 0, vec3(6.0, 0.0, 8.0));
        let eye = vec3(-6.0, 1.62, 8.0);
        Self { blocks, settings: CullingSettings::default(), item, model, piece, eye }
    }

    fn is_hidden(&self) -> bool {
        let mut server = Server::new(self.settings, vec![self.item.clone()]);
        server.set_pieces(vec![self.piece.clone()]);
        server.join(self.eye, 0);
        !server.tick(&self.blocks.occluders()).packets.is_empty()
    }

    /// The fraction of points on the model's faces that the eye sees, by a test of each line against every stone.
    fn visible_fraction(&self, stones: &[IVec3]) -> f32 {
        let is_seen = |&sample: &usize| {
            let spread = r2_point(sample / 6);
            let mut along = [(sample % 2) as f32, spread.x, spread.y];
            along.rotate_right(sample / 2 % 3);
            let line = self.piece.position + self.model.min + self.model.size() * Vec3::from(along) - self.eye;
            !stones.iter().any(|stone| {
                let [a, b] = [0.0, 1.0].map(|side| (stone.as_vec3() + side - self.eye) / line);
                a.min(b).max_element().max(0.0) < a.max(b).min_element().min(1.0)
            })
        };
        (0..300).filter(is_seen).count() as f32 / 300.0
    }

    fn check(&self) -> CheckReport {
        self.check_from(&[self.eye])
    }

    fn check_from(&self, eyes: &[Vec3]) -> CheckReport {
        let model = vec![Affine3A::from_scale_rotation_translation(self.model.size(), Quat::IDENTITY, self.model.min)];
        let items = std::slice::from_ref(&self.item);
        let pieces = std::slice::from_ref(&self.piece);
        let scene =
            CheckScene { blocks: &self.blocks, settings: self.settings, items, models: &[model], pieces, world: 0 };
        scene.check(eyes, CheckSettings::default(), |_| {})
    }

    /// Each of the two ways that the advice gives must show the piece.
    fn assert_fixed_by_the_advice(mut self) {
        assert!(self.is_hidden());
        let Advice { items, plans, .. } = self.check().advice();
        let ItemChange::Size(size) = items[0].complete.change else { panic!("no size fixes it") };
        let padding = plans.iter().find_map(|plan| plan.padding).expect("a padding fixes it");
        let before = self.item.clone();
        self.item.display_width = size.x;
        self.item.display_height = size.y;
        assert!(!self.is_hidden());
        self.item = before;
        self.settings.padding_width = padding.x;
        self.settings.padding_height = padding.y;
        assert!(!self.is_hidden() && self.check().advice().plans.is_empty());
    }
}

#[test]
fn a_sofa_behind_a_slit_that_all_seven_rays_miss_is_hidden_and_reported() {
    let mut scene = Scene::new(16, vec2(6.0, 2.0), Aabb { min: vec3(-0.5, 0.0, -3.0), max: vec3(0.5, 2.0, 3.0) });
    scene.piece.position.x = 8.5;
    scene.eye.x = -40.0;
    for cell in cells_in(ivec3(4, 0, 9), ivec3(5, 16, 10)) {
        scene.blocks.set(cell, 0);
    }
    assert!(scene.is_hidden());
    let [MisCull { visible_fraction: fraction, .. }] = scene.check().mis_culls[..] else {
        panic!("it is not reported")
    };
    assert!((0.12..0.22).contains(&fraction), "{fraction}");
}

#[test]
fn a_model_that_rises_over_a_low_wall_is_reported_with_what_fixes_it() {
    Scene::new(2, Vec2::ONE, standing_box(Vec3::ZERO, vec2(1.0, 3.5))).assert_fixed_by_the_advice();
}

#[test]
fn a_tiny_box_on_a_large_model_is_reported_with_what_fixes_it() {
    let mut scene = Scene::new(2, Vec2::ZERO, standing_box(Vec3::ZERO, Vec2::splat(5.0)));
    scene.item.display_width = 0.1;
    scene.item.display_height = 0.1;
    scene.piece.position.x = 8.0;
    assert_eq!(scene.check().advice().items[0].complete.change, ItemChange::Size(Vec2::splat(5.0)));
    scene.assert_fixed_by_the_advice();
}

#[test]
fn a_piece_that_is_truly_out_of_sight_is_not_reported() {
    let scene = Scene::new(4, Vec2::ONE, standing_box(Vec3::ZERO, Vec2::ONE));
    assert_eq!(scene.check().advice().current, CullCounts { hidden: 1, mis_culls: 0 });
}

#[test]
fn six_blocks_of_glass_hide_nothing_from_an_eye_but_a_hedge_does() {
    let mis_culls = [2, 3].map(|kind| {
        let mut scene = Scene::new(0, Vec2::ONE, standing_box(Vec3::ZERO, Vec2::ONE));
        for cell in cells_in(ivec3(-3, 0, 0), ivec3(4, 4, 16)) {
            scene.blocks.set(cell, kind);
        }
        assert!(scene.is_hidden());
        let report = scene.check();
        (report.mis_culls.len(), report.by_sixth_block)
    });
    assert_eq!(mis_culls, [(1, 1), (0, 0)]);
}

#[test]
fn a_mis_cull_behind_stone_does_not_rest_on_the_sixth_block() {
    let report = Scene::new(2, Vec2::ONE, standing_box(Vec3::ZERO, vec2(1.0, 4.0))).check();
    assert_eq!((report.mis_culls.len(), report.by_sixth_block), (1, 0));
}

#[test]
fn a_size_is_recommended_only_if_it_stays_near_that_of_the_model() {
    let [low, high] = [3, 5].map(|glass_height| {
        let mut scene = Scene::new(0, Vec2::ONE, standing_box(Vec3::ZERO, Vec2::ONE));
        for cell in cells_in(ivec3(-3, 0, 0), ivec3(4, glass_height, 16)) {
            scene.blocks.set(cell, 2);
        }
        // As an earlier check may have left it. Four blocks more would reach over either.
        scene.item.display_height = 3.0;
        scene.eye.x = -40.0;
        let advice = scene.check().advice();
        assert!(advice.curve.iter().any(|counts| counts.mis_culls == 0));
        advice.items[0].complete.change
    });
    assert!(matches!(low, ItemChange::Size(size) if size.y <= 5.0), "{low:?}");
    assert_eq!(high, ItemChange::NeverCull);
}

/// A corner, a height, a length, and whether that runs along x.
type Wall = (IVec3, i32, i32, bool);

#[test]
fn a_check_finds_what_a_look_from_every_eye_finds() {
    let config =
        ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() };
    let cell = || (-8..8, 0..5, 0..16).prop_map(IVec3::from);
    let walls = prop::collection::vec((cell(), 1..6, 1..12, any::<bool>()), 1..6);
    let found = std::cell::Cell::new(0);
    let check = |(walls, eyes): (Vec<Wall>, Vec<IVec3>)| {
        let mut scene = Scene::new(0, Vec2::splat(0.5), standing_box(Vec3::Y * 0.05, Vec2::splat(2.9)));
        let cells_of = |&(corner, height, length, is_along_x): &Wall| {
            let size = if is_along_x { ivec3(length, height, 1) } else { ivec3(1, height, length) };
            cells_in(corner.with_y(0).max(IVec3::ZERO), (corner.with_y(0) + size).min(IVec3::splat(16)))
        };
        let is_free = |cell: &IVec3| (*cell - ivec3(6, 1, 8)).abs().max_element() > 2;
        let stones: Vec<_> = walls.iter().flat_map(cells_of).filter(is_free).collect();
        for &cell in &stones {
            scene.blocks.set(cell, 1);
        }
        let eyes: Vec<_> =
            eyes.iter().filter(|eye| !stones.contains(eye)).map(|eye| eye.as_vec3() + vec3(0.5, 0.62, 0.5)).collect();

        let mut fractions = Vec::new();
        for &eye in &eyes {
            scene.eye = eye;
            if scene.is_hidden() {
                fractions.push(scene.visible_fraction(&stones));
            }
        }
        // The two spread their points differently, and the threshold is 0.1.
        let [surely, perhaps] =
            [0.15, 0.05].map(|threshold| fractions.iter().filter(|&&fraction| fraction >= threshold).count());
        let viewpoints = scene.check_from(&eyes).mis_culls.first().map_or(0, |each| each.viewpoints);
        prop_assert!((surely..=perhaps).contains(&viewpoints), "{viewpoints} is not from {surely} to {perhaps}");
        found.set(found.get() + viewpoints);
        Ok(())
    };
    proptest::test_runner::TestRunner::new(config).run(&(walls, prop::collection::vec(cell(), 200)), check).unwrap();
    assert!(found.get() > 50, "only {} views were mis-culls", found.get());
}
