//! What shows in the rest pose stays, unless it is clipping, and the comparison says when it has not.

use std::sync::Arc;

use cullery_core::body::*;
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::*;
use glam::vec3;

use crate::limb::*;

fn settings() -> SweepSettings {
    SweepSettings { looks: 80, ..SweepSettings::default() }
}

fn swept(scene: &Scene, fit: Fit) -> (Outfit, Masks) {
    let mut outfit = Outfit::guess(scene);
    for item in &mut outfit.items {
        item.fit = fit;
    }
    let masks = sweep(scene, Motion::of(&[]), &outfit, &settings(), |_| {});
    (outfit, masks)
}

/// The fractions of the figure that `hidden` changes, and in which it covers clipping.
fn compared(scene: &Scene, hidden: TriangleSet) -> (f32, f32, Comparison) {
    let masks = vec![Mask { painted: hidden, ..Mask::empty(Pair { garment: 1, target: 0 }) }].into();
    let found = compare_at_rest(scene, Motion::of(&[]), &Outfit::guess(scene), &masks, &settings());
    (found.changed as f32 / found.pixels as f32, found.fixed as f32 / found.pixels as f32, found)
}

fn scale_rings(scene: &mut Scene, mesh: usize, rings: std::ops::Range<usize>, factor: f32) {
    let points = &mut Arc::make_mut(&mut scene.meshes[mesh]).positions;
    let around = AROUND as usize;
    for point in &mut points[rings.start * around..rings.end * around] {
        *point *= vec3(factor, 1.0, factor);
    }
}

/// A shirt whose collar is closed by a lid that runs through the neck, at 59 to 60 cm.
fn capped() -> Scene {
    let mut scene = sleeved(0.01);
    scale_rings(&mut scene, 1, 40..41, 0.0);
    scene
}

/// The skin swells through the shirt from 38 to 42 cm.
fn clipping(mut scene: Scene) -> Scene {
    scale_rings(&mut scene, 0, 38..43, 1.16);
    scene
}

#[test]
fn a_neck_above_a_closed_collar_stays_even_where_the_shirt_clips_elsewhere() {
    for (scene, clips) in [(capped(), false), (clipping(capped()), true)] {
        let (outfit, masks) = swept(&scene, Fit::Auto);
        let hidden = masks.hidden(&outfit, 0);
        assert!(is_within(&band(26..58), &hidden) && is_within(&hidden, &band(20..59)), "{clips}");
        assert_eq!(masks.iter().any(Mask::fixes_clipping), clips);
    }
}

#[test]
fn a_boot_stays_over_trousers_that_are_tucked_into_it() {
    let scene = dressed("Body", vec![("Trousers", tube(0.005, 10..80)), ("Boots", tube(0.015, 0..30))]);
    let (mut outfit, _) = swept(&scene, Fit::Auto);
    // The wrong way round.
    outfit.items[2].layer = 1;
    let masks = sweep(&scene, Motion::of(&[]), &outfit, &settings(), |_| {});
    assert!(masks.hidden(&outfit, 2).is_empty() && !masks.hidden(&outfit, 0).is_empty());
}

#[test]
fn the_user_can_overrule_the_decision_either_way() {
    let hides = |scene: &Scene, fit, rings| {
        let (outfit, masks) = swept(scene, fit);
        band(rings).iter().any(|triangle| masks.hidden(&outfit, 0).contains(triangle))
    };
    assert!(!hides(&clipping(sleeved(0.01)), Fit::Finished, 38..42));
    assert!(hides(&capped(), Fit::Clipping, 59..61));
}

#[test]
fn a_toon_outline_covers_nothing() {
    let mut shell = tube(0.003, 0..100);
    for corners in &mut shell.triangles {
        corners.swap(1, 2);
    }
    let (outfit, masks) = swept(&dressed("Body", vec![("Suit", shell)]), Fit::Auto);
    assert!(masks.hidden(&outfit, 0).is_empty());
}

#[test]
fn the_comparison_tells_a_cut_neck_from_covered_clipping() {
    let (changed, fixed, found) = compared(&capped(), band(59..62));
    // Two or three centimetres of a metre.
    assert!((0.015..0.04).contains(&changed) && fixed == 0.0, "{changed} {fixed}");
    assert_eq!((found.problems[0].kind, &found.problems[0].triangles), (FindingKind::Changed, &band(59..62)));
    let image = found.image.unwrap();
    let mut rows = image.rgba.chunks(image.width as usize * 4).map(|row| row.split_at(row.len() / 2));
    assert!(rows.any(|(before, after)| before[4..] != after[4..]));

    let (changed, fixed, found) = compared(&clipping(sleeved(0.01)), band(30..50));
    assert!(changed < 1e-5 && fixed > 0.03 && found.problems.is_empty(), "{changed} {fixed}");
    let (changed, fixed, found) = compared(&capped(), band(30..50));
    assert_eq!((changed, fixed, found.image), (0.0, 0.0, None));
}

#[test]
fn the_check_does_not_offer_to_cut_the_neck() {
    let scene = capped();
    let (outfit, masks) = swept(&scene, Fit::Auto);
    let problems = check(&scene, Motion::of(&[]), &outfit, &masks, &settings(), |_| {});
    assert!(problems.iter().all(|problem| problem.kind != FindingKind::Poke), "{problems:?}");
}

#[test]
fn the_decision_does_not_depend_on_what_is_worn() {
    // The coat covers the clipping and the neck.
    let mut scene = clipping(dressed("Body", vec![("Shirt", tube(0.01, 20..60)), ("Coat", tube(0.03, 10..75))]));
    scale_rings(&mut scene, 1, 40..41, 0.0);
    let (mut outfit, masks) = swept(&scene, Fit::Auto);
    outfit.items[2].worn = false;
    assert_eq!(sweep(&scene, Motion::of(&[]), &outfit, &settings(), |_| {}), masks);
    let hidden = masks.hidden(&outfit, 0);
    assert!(is_within(&band(38..42), &hidden) && is_within(&hidden, &band(20..59)));
}
