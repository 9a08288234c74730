use cullery_core::landscape::*;
use cullery_core::vegetation::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::valley::*;

fn positions(field: &Field, species: usize) -> Vec<Vec2> {
    plants(field, species).iter().map(|plant| plant.position.xz()).collect()
}

fn min_gap(these: &[Vec2], those: &[Vec2]) -> f32 {
    these
        .iter()
        .flat_map(|a| those.iter().filter(move |b| !std::ptr::eq(a, *b)).map(|b| a.distance(*b)))
        .fold(f32::MAX, f32::min)
}

fn all(field: &Field) -> Vec<Vec<Plant>> {
    (0..field.planting.biome.species.len()).map(|species| plants(field, species)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn spacing_and_footprints_hold_across_all_seams(seed: u32, spacing in 1.3f32..9.0, footprint in 0.0f32..2.0) {
        let field = Field::generated(with(&valley(seed), |all| {
            all[1].settings.spacing = spacing;
            all[1].settings.footprint = footprint;
        }));
        let [trees, bushes, ferns] = [0, 1, 2].map(|species| positions(&field, species));
        prop_assert!(trees.len() > 40 && bushes.len() > 10 && ferns.len() > 40);
        prop_assert!(min_gap(&trees, &trees) >= 5.0 - 1e-3 && min_gap(&bushes, &bushes) >= spacing - 1e-3);
        prop_assert!(min_gap(&trees, &bushes) >= 2.0 + footprint - 1e-3 && min_gap(&bushes, &ferns) >= footprint - 1e-3);
    }

    #[test]
    fn an_area_that_is_planted_alone_has_the_plants_of_the_whole(seed: u32, corners: [(u8, u8); 3]) {
        let whole = Field::generated(valley(seed));
        let mut partial = Field::new(whole.planting.clone());
        for (x, z) in corners {
            let min = whole.tiling.area.point_at(Vec2::new(x.into(), z.into()) / 300.0);
            let area = Area { min, max: min + 14.0 };
            partial.generate_area(area);
            for species in 0..3 {
                let inside = whole.plants(species).filter(|(_, plant)| area.contains(plant.position.xz()));
                prop_assert!(partial.plants_in(species, area).eq(inside));
            }
        }
        prop_assert!(partial.total() > 0 && !partial.is_complete());
    }

    #[test]
    fn no_plant_stands_where_a_rule_gives_it_no_weight(seed: u32) {
        let field = Field::generated(valley(seed));
        let maps = &field.planting.maps;
        let trees = positions(&field, 0);
        let value = |map: Map, at: Vec2| maps[map].sample(maps.area.uv_of(at));
        prop_assert!(trees.iter().all(|&at| value(Map::Slope, at) < 17.0 && value(Map::WaterDistance, at) > 3.0));
        prop_assert!(positions(&field, 2).iter().all(|fern| min_gap(&[*fern], &trees) < CROWN));
        for species in 0..3 {
            prop_assert!(positions(&field, species).iter().all(|&at| field.factors(species, at).iter().all(|factor| factor.weight > 0.0)));
        }
    }

    #[test]
    fn a_cleared_disc_moves_nothing_beyond_its_reach(seed: u32, x in -40f32..40.0, z in -40f32..40.0) {
        let centre = Vec2::new(x, z);
        let before = Field::generated(valley(seed));
        let after = Field::generated(cleared(&before.planting, centre, 5.0));
        // The mask is filtered over a texel, and a fern makes way for a bush that has taken a tree's place.
        for (species, reach) in [0.0, 2.6, CROWN].into_iter().enumerate() {
            let beyond = |field: &Field| plants(field, species).into_iter().filter(|plant| plant.position.xz().distance(centre) > 5.4 + reach).collect::<Vec<_>>();
            prop_assert_eq!(beyond(&before), beyond(&after));
            prop_assert!(min_gap(&[centre], &positions(&after, species)) > 4.6);
        }
    }

    #[test]
    fn edits_placed_bit_by_bit_give_what_is_placed_at_once(seed: u32, edits in prop::collection::vec((0..5, -40f32..40.0, 1..4000usize), 1..6)) {
        let mut field = Field::generated(valley(seed));
        let mut cover = GroundCover::new(valley(seed).terrain.area);
        for (kind, amount, budget) in edits {
            cover.update(&mut field, budget * 10);
            field.set_planting(match kind {
                0 => with(&field.planting, |all| all.rotate_left(1)),
                1 => with(&field.planting, |all| all[0].settings.density = amount.abs() / 40.0),
                2 => with(&field.planting, |all| all[0].settings.footprint = amount.abs() / 20.0),
                _ => cleared(&field.planting, Vec2::new(amount, amount * 0.3), 6.0),
            });
            field.generate(budget);
        }
        while !field.is_complete() {
            field.generate(1);
        }
        let mut at_once = Field::generated(field.planting.clone());
        let mut fresh = GroundCover::new(field.tiling.area);
        while !cover.update(&mut field, 3000) {}
        fresh.update(&mut at_once, usize::MAX);
        prop_assert!(all(&field) == all(&at_once) && cover.canopy == fresh.canopy && cover.grass == fresh.grass);
    }

    #[test]
    fn nothing_floats_over_a_steep_slope_or_a_saddle(alignment in 0f32..1.0, base_radius in 0.2f32..3.0, is_saddle: bool) {
        let ground = terrain(17, 32.0, |x, z| if is_saddle { (x * std::f32::consts::FRAC_PI_2).cos() * (z * std::f32::consts::FRAC_PI_2).cos() } else { x });
        let mut wide = species("Wide", 2.0, 0.0, &[]);
        wide.settings = SpeciesSettings { alignment, base_radius, min_scale: 1.0, max_scale: 1.0, ..wide.settings };
        let field = Field::generated(on(ground, None, vec![wide]));
        let terrain = &field.planting.terrain;
        for plant in plants(&field, 0) {
            let rim = (0..16).map(|step| Vec2::from_angle(step as f32 * 0.4) * base_radius).map(|out| plant.transform().transform_point3(Vec3::new(out.x, 0.0, out.y)));
            prop_assert!(rim.filter(|point| terrain.area.contains(point.xz())).all(|point| point.y <= terrain.height_and_gradient(point.xz()).0 + 1e-3));
        }
    }
}

#[test]
fn unrelated_species_keep_their_positions_when_others_come_or_move() {
    let loose = |name: &str| species(name, 3.0, 0.0, &[]);
    let planted = |names: &[&str]| {
        Field::generated(with(&valley(1), |all| *all = names.iter().map(|name| loose(name)).collect()))
    };
    let two = planted(&["A", "B"]);
    let three = planted(&["C", "B", "A"]);
    assert_eq!([plants(&two, 0), plants(&two, 1)], [plants(&three, 2), plants(&three, 1)]);
    assert_ne!(positions(&two, 0), positions(&two, 1));
    assert_ne!(positions(&Field::generated(valley(1)), 0), positions(&Field::generated(valley(2)), 0));
}

#[test]
fn plants_are_spread_evenly_and_do_not_repeat() {
    let mut grass = species("Grass", 1.0, 0.0, &[]);
    grass.settings.density = 1.0;
    let found = positions(&Field::generated(on(terrain(2, 200.0, |_, _| 0.0), None, vec![grass])), 0);
    let mut counts = [0; 400];
    for cell in found.iter().map(|at| ((at + 100.0) / 10.0).as_uvec2().min(glam::UVec2::splat(19))) {
        counts[(cell.y * 20 + cell.x) as usize] += 1;
    }
    assert!(counts.iter().all(|count| (52..=76).contains(count)), "{counts:?}");

    // No shift takes more than a small fraction of the plants onto others.
    let key = |at: Vec2| (at * 50.0).round().as_ivec2().to_array();
    let taken: std::collections::BTreeSet<_> = found.iter().map(|&at| key(at)).collect();
    let sample: Vec<_> = found.iter().filter(|at| at.abs().max_element() < 40.0).step_by(17).collect();
    for shift in found.iter().map(|other| other - sample[0]).filter(|shift| (0.5..60.0).contains(&shift.length())) {
        assert!(sample.iter().filter(|&&&at| taken.contains(&key(at + shift))).count() * 4 < sample.len());
    }
}

#[test]
fn cells_with_no_data_have_no_pit_and_no_plant() {
    let is_void = |x: f32, z: f32| x.hypot(z) < 10.0;
    let field = Field::generated(on(
        terrain(65, 64.0, |x, z| if is_void(x, z) { f32::NAN } else { 900.0 + x * 0.1 }),
        None,
        vec![species("Any", 1.0, 0.0, &[])],
    ));
    assert!(field.planting.terrain.heights.range()[0] > 896.0 && field.count(0) > 1000);
    assert!(positions(&field, 0).iter().all(|at| !is_void(at.x, at.y)));
    assert_eq!(field.factors(0, Vec2::ZERO)[0].cause, Cause::NoData);
}

#[test]
fn an_inverted_species_grows_only_where_its_channel_is_cleared() {
    let field = Field::generated(with(&cleared(&valley(1), Vec2::new(30.0, 0.0), 8.0), |all| {
        all[1].habitat.mask_invert = true
    }));
    assert!(field.count(1) > 10 && positions(&field, 1).iter().all(|at| at.distance(Vec2::new(30.0, 0.0)) < 8.4));
}

#[test]
fn a_species_with_no_plants_says_why() {
    let why = |rules: &[(Map, f32, f32, f32)]| {
        Field::generated(with(&valley(1), |all| *all = vec![species("Rare", 1.0, 0.0, rules)])).explain_no_plants(0)
    };
    let anywhere = (Map::Slope, 0.0, 90.0, 0.0);
    let wet = (Map::WaterDepth, 0.1, 9.0, 0.0);
    let high = (Map::Height, 5.0, 99.0, 0.0);
    assert_eq!(why(&[anywhere, wet]), None);
    assert_eq!(why(&[anywhere, (Map::Height, 50.0, 99.0, 0.0)]), Some(NoPlantsReason::Nowhere(Cause::Rule(1))));
    assert!(
        matches!(why(&[wet, anywhere, high]), Some(NoPlantsReason::Apart(causes)) if causes.len() == 2 && !causes.contains(&Cause::Rule(1)))
    );
}

#[test]
fn patches_hold_their_share_of_the_plants_and_one_seed_gives_one_pattern() {
    let patchy = |name: &str, cover: f32, seed: u32| {
        let mut own = species(name, 1.0, 0.0, &[]);
        own.habitat.patches = PatchSettings { cover, scale: 6.0, seed };
        own
    };
    let all = vec![patchy("All", 1.0, 0), patchy("Some", 0.4, 1), patchy("Twin", 0.4, 1), patchy("Other", 0.4, 2)];
    let field = Field::generated(on(terrain(9, 96.0, |_, _| 0.0), None, all));
    assert!((field.count(1) as f32 / field.count(0) as f32 - 0.4).abs() < 0.08);
    let welcome = |other: usize| {
        let is_open = |at: &&Vec2| field.factors(other, **at).iter().all(|factor| factor.weight > 0.0);
        positions(&field, 1).iter().filter(is_open).count() as f32 / field.count(1) as f32
    };
    assert!(welcome(2) == 1.0 && welcome(3) < 0.8);
}

#[test]
fn a_mask_thins_by_its_value_in_one_channel_and_only_within_its_area() {
    let mut green = species("Green", 1.0, 0.0, &[]);
    green.habitat.mask_channel = Some(Channel::Green);
    let whole = on(terrain(9, 96.0, |_, _| 0.0), None, vec![species("Red", 1.0, 0.0, &[]), green]);
    let before = Field::generated(whole.clone());
    let mut grey = whole.clone();
    let mut corner = whole;
    grey.mask.fill(Channel::Red, 128);
    let thinned = Field::generated(grey);
    assert!((thinned.count(0) as f32 / before.count(0) as f32 - 0.5).abs() < 0.04);
    assert_eq!(plants(&thinned, 1), plants(&before, 1));

    let area = Area { min: Vec2::ZERO, max: Vec2::splat(48.0) };
    corner.mask.area = area;
    corner.mask.fill(Channel::Green, 0);
    let outside: Vec<_> = positions(&before, 1).into_iter().filter(|&at| !area.contains(at)).collect();
    assert_eq!(positions(&Field::generated(corner), 1), outside);
}

#[test]
fn plants_keep_to_a_range_of_each_map_of_geology_and_climate() {
    use Map::*;
    let crags = on(terrain(97, 192.0, |x, z| 30.0 * (x / 12.0).tanh() + 9.0 * (z / 15.0).sin()), None, Vec::new());
    for map in [SoilDepth, Rock, Talus, Temperature, JanuaryTemperature, Precipitation, Aridity, Sunlight] {
        let grid = &crags.maps[map];
        let [low, high] = crags.maps[map].range();
        let middle = low.midpoint(high);
        let field =
            Field::generated(with(&crags, |all| all.push(species("Picky", 2.0, 0.0, &[(map, middle, high, 0.0)]))));
        let is_within = |at: &Vec2| grid.sample(crags.maps.area.uv_of(*at)) >= middle - (high - low) * 1e-3;
        assert!(low < high && field.count(0) > 0 && positions(&field, 0).iter().all(is_within), "{map:?}");
    }
}
