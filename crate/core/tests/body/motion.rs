//! The sweep and the check.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::body::*;
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::*;
use glam::{Vec3, vec3};

use crate::limb::*;

const QUICK: SweepSettings = SweepSettings {
    looks: 80,
    hole_weight: 1.0,
    poke_depth: 0.03,
    lowest_view: -50.0,
    highest_view: 80.0,
    glimpse_tolerance: 0.005,
};

fn with_motion<T>(scene: &Scene, varied: &[&str], run: impl FnOnce(Motion) -> T) -> T {
    let varied: BTreeSet<_> = varied.iter().map(|&name| name.to_owned()).collect();
    run(Motion { clips: &scene.clips, morphs: &BTreeMap::new(), varied: &varied })
}

fn swept(scene: &Scene, varied: &[&str], settings: SweepSettings) -> Masks {
    with_motion(scene, varied, |motion| sweep(scene, motion, &Outfit::guess(scene), &settings, |_| {}))
}

fn hidden_skin(scene: &Scene, settings: SweepSettings) -> TriangleSet {
    swept(scene, &[], settings).hidden(&Outfit::guess(scene), 0)
}

fn find_problems(scene: &Scene, masks: &Masks) -> Vec<MaskProblem> {
    with_motion(scene, &[], |motion| check(scene, motion, &Outfit::guess(scene), masks, &QUICK, |_| {}))
}

/// The shirt rides up by 10 cm.
fn riding_up() -> Scene {
    let mut scene = sleeved(0.002);
    let property = Property::Translation;
    let interpolation = Interpolation::Linear;
    let ride =
        Channel { node: 1, property, interpolation, times: vec![0.0, 1.0], values: vec![0.0, 0.0, 0.0, 0.0, 0.1, 0.0] };
    scene.clips.push(Clip { name: "Ride".into(), channels: vec![ride] });
    scene
}

/// Under a close shirt, the skin swells by 1 cm from 38 to 42 cm.
fn swollen() -> Scene {
    let mut scene = sleeved(0.002);
    let ring = AROUND as usize;
    for point in &mut Arc::make_mut(&mut scene.meshes[0]).positions[38 * ring..43 * ring] {
        *point *= vec3(1.1, 1.0, 1.1);
    }
    scene
}

#[test]
fn keeps_what_a_clip_uncovers_and_the_check_finds_the_hole_that_probes_leave_there() {
    let scene = riding_up();
    let masks = swept(&scene, &[], QUICK);
    let hidden = masks.hidden(&Outfit::guess(&scene), 0);
    // From steeply above, the rest pose shows a few centimetres of skin under the top hem.
    assert!(is_within(&band(32..54), &hidden) && is_within(&hidden, &band(29..60)));

    let probed = probe(&scene, &Pose::rest(&scene), &Outfit::guess(&scene), &ProbeSettings::default(), |_| {});
    let worst = &find_problems(&scene, &probed)[0];
    assert_eq!((worst.kind, worst.target, worst.moment.clip), (FindingKind::Hole, 0, Some(0)));
    assert!(worst.moment.time > 0.7 && is_within(&worst.triangles, &band(20..32)));
    // A band 9 cm high of a limb 20 cm wide, seen from the side.
    assert!((0.012..0.02).contains(&worst.worst_area), "{}", worst.worst_area);
    assert!(find_problems(&scene, &masks).iter().all(|problem| problem.worst_area < worst.worst_area / 10.0));
}

#[test]
fn hides_what_pokes_through_and_the_check_finds_it_unhidden() {
    let scene = swollen();
    let masks = swept(&scene, &[], QUICK);
    let mask = masks.iter().next().unwrap();
    assert!(is_within(&band(38..42), &mask.auto) && is_within(&band(38..42), &mask.pokes));
    assert!(is_within(&mask.pokes, &band(37..43)));

    let worst = &find_problems(&scene, &Masks::default())[0];
    assert_eq!((worst.kind, worst.garment), (FindingKind::Poke, Some(1)));
    assert!(is_within(&band(38..42), &worst.triangles));
    assert!(!is_within(&band(38..42), &hidden_skin(&scene, SweepSettings { poke_depth: 0.003, ..QUICK })));
}

#[test]
fn only_a_ticked_morph_is_tried_through_its_range() {
    let mut scene = sleeved(0.002);
    let shirt = Arc::make_mut(&mut scene.meshes[1]);
    let lift = |vertex| MorphDelta { vertex, position: Vec3::Y * 0.1, normal: Vec3::ZERO };
    shirt.morphs =
        vec![MorphTarget { name: "Lift".into(), deltas: (0..shirt.positions.len() as u32).map(lift).collect() }];
    scene.nodes[1].morph_weights = vec![0.0];
    let hides_the_hem =
        |varied: &[&str]| is_within(&band(23..28), &swept(&scene, varied, QUICK).hidden(&Outfit::guess(&scene), 0));
    assert_eq!([hides_the_hem(&[]), hides_the_hem(&["Lift"])], [true, false]);
}

#[test]
fn views_and_weights_set_the_margin_under_a_loose_hem() {
    let scene = sleeved(0.03);
    let count = |settings| hidden_skin(&scene, settings).len();
    let usual = count(QUICK);
    assert!(count(SweepSettings { lowest_view: 0.0, ..QUICK }) > usual);
    assert!(count(SweepSettings { highest_view: 0.0, ..QUICK }) > usual);
    let tolerant = SweepSettings { glimpse_tolerance: 0.1, ..QUICK };
    assert!(count(tolerant) > usual && count(SweepSettings { hole_weight: 10.0, ..tolerant }) < count(tolerant));
}

#[test]
fn see_through_cloth_hides_nothing_but_is_hidden() {
    let mut scene = dressed("Body", vec![("Shirt", tube(0.003, 20..60)), ("Jacket", tube(0.006, 40..80))]);
    scene.materials[1] =
        Material { alpha_mode: AlphaMode::Blend, base_color: Vec3::ONE.extend(0.3), ..Material::default() };
    let masks = swept(&scene, &[], QUICK);
    let outfit = Outfit::guess(&scene);
    assert!(is_within(&masks.hidden(&outfit, 0), &band(40..80)) && is_within(&band(23..38), &masks.hidden(&outfit, 1)));
}

#[test]
fn each_garment_hides_the_same_alone_or_with_others() {
    let scene = dressed("Body", vec![("Shirt", tube(0.003, 20..60)), ("Jacket", tube(0.006, 40..80))]);
    let masks = swept(&scene, &[], QUICK);
    let mut outfit = Outfit::guess(&scene);
    outfit.items[2].worn = false;
    assert_eq!(masks.hidden(&outfit, 0), hidden_skin(&sleeved(0.003), QUICK));
    outfit.items[1].worn = false;
    assert!(masks.hidden(&outfit, 0).is_empty());
}

#[test]
fn units_mirrors_and_scaled_parents_change_next_to_nothing() {
    let expected = hidden_skin(&swollen(), QUICK);
    let mut in_centimetres = swollen();
    for node in &mut in_centimetres.nodes {
        node.transform.scale = Vec3::splat(100.0);
    }
    let under = |scale: Vec3| {
        let mut scene = swollen();
        let shirt = Arc::make_mut(&mut scene.meshes[1]);
        for point in &mut shirt.positions {
            *point /= scale;
        }
        if scale.x < 0.0 {
            for corners in &mut shirt.triangles {
                corners.swap(1, 2);
            }
        }
        scene.nodes[1].transform.scale = scale;
        scene
    };
    for scene in [in_centimetres, under(Vec3::splat(0.01)), under(vec3(-1.0, 1.0, 1.0))] {
        let mut difference = hidden_skin(&scene, QUICK);
        difference.toggle(&expected);
        // Rounding moves the odd sample across an edge at a hem.
        assert!(difference.len() <= 2, "{}", difference.len());
    }
}

#[test]
fn a_hole_is_fixable_unless_its_skin_would_poke_through_for_longer() {
    let fixable_with = |scene: &Scene| {
        let mask = Mask { auto: band(20..28), ..Mask::empty(Pair { garment: 1, target: 0 }) };
        let worst = find_problems(scene, &vec![mask].into())
            .into_iter()
            .find(|problem| problem.kind == FindingKind::Hole)
            .unwrap();
        assert!(is_within(&band(21..23), &worst.triangles));
        is_within(&band(21..23), &worst.fixable)
    };
    let mut scene = riding_up();
    assert!(fixable_with(&scene));
    // The shirt is too tight, and rides up only at the very end.
    for point in &mut Arc::make_mut(&mut scene.meshes[1]).positions {
        *point *= vec3(0.95, 1.0, 0.95);
    }
    scene.clips[0].channels[0].times = vec![0.8, 1.0];
    assert!(!fixable_with(&scene));
}
