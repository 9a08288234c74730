use std::sync::Arc;

use cullery_core::body::{Mask, Masks, Mode, Outfit, Pair, ProbeSettings, Slot, probe, problems};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::*;
use cullery_core::settings::Settings;
use glam::{Affine2, Vec3, vec3};

use crate::limb::*;

fn masked(scene: &Scene, settings: ProbeSettings) -> (Outfit, Masks) {
    let outfit = Outfit::guess(scene);
    let masks = probe(scene, &Pose::rest(scene), &outfit, &settings, |_| {});
    (outfit, masks)
}

fn hidden_skin(scene: &Scene, change: impl FnOnce(&mut ProbeSettings)) -> TriangleSet {
    let mut settings = ProbeSettings::default();
    change(&mut settings);
    let (outfit, masks) = masked(scene, settings);
    masks.hidden(&outfit, 0)
}

#[test]
fn hides_what_is_covered_and_nothing_past_the_hems() {
    for gap in [0.03, 0.005, 0.0, -0.005] {
        let hidden = hidden_skin(&sleeved(gap), |_| {});
        assert!(is_within(&band(22..58), &hidden) && is_within(&hidden, &band(20..60)), "gap {gap}");
    }
}

#[test]
fn each_distance_setting_extends_the_reach() {
    let loose = sleeved(0.05);
    let sunken = sleeved(-0.012);
    assert!(hidden_skin(&loose, |_| {}).is_empty() && hidden_skin(&sunken, |_| {}).is_empty());
    assert!(!hidden_skin(&loose, |s| s.vertex_normal_raycast_distance = 0.06).is_empty());
    assert!(!hidden_skin(&sunken, |s| s.surface_distance_threshold = 0.015).is_empty());
    assert!(!hidden_skin(&sunken, |s| s.vertex_normal_raycast_backstep = 0.015).is_empty());
}

#[test]
fn stricter_settings_widen_the_margin() {
    let scene = sleeved(0.01);
    let count = |change: fn(&mut ProbeSettings)| hidden_skin(&scene, change).len();
    let usual = count(|_| {});
    assert!(count(|s| s.vertex_coverage_hit_ratio = 0.3) > usual);
    assert!(count(|s| s.vertex_coverage_probe_radius = 0.06) < usual);
    assert!(count(|s| s.required_occluded_vertices_per_triangle = 3) < usual);
    assert!(count(|s| s.required_occluded_vertices_per_triangle = 1) > usual);
}

#[test]
fn skin_under_a_slit_is_inside_the_garment() {
    // The row of cloth from 40 to 41 cm is cut out, and its edges are moved to 39.99 and 40.01.
    let mut slit = tube(0.01, 20..60);
    let row = AROUND as usize;
    slit.triangles.drain(2 * 20 * row..2 * 21 * row);
    for point in &mut slit.positions[20 * row..21 * row] {
        point.y = 0.3999;
    }
    for point in &mut slit.positions[21 * row..22 * row] {
        point.y = 0.4001;
    }
    let scene = dressed("Body", vec![("Shirt", slit)]);
    let over_the_slit = band(39..41);
    assert!(is_within(&over_the_slit, &hidden_skin(&scene, |_| {})));
    assert!(!is_within(&over_the_slit, &hidden_skin(&scene, |s| s.inside_distance_epsilon = 0.02)));
}

#[test]
fn relaxes_only_when_nothing_passes() {
    // The band is so narrow that it covers a single ring of vertices.
    let scene = dressed("Body", vec![("Belt", tube(0.01, 49..51))]);
    let strict = |relax| {
        hidden_skin(&scene, |s| {
            s.vertex_coverage_probe_radius = 0.005;
            s.vertex_coverage_hit_ratio = 1.0;
            s.required_occluded_vertices_per_triangle = 3;
            s.auto_relax_triangle_requirement_when_no_hits = relax;
        })
    };
    assert!(strict(false).is_empty());
    assert_eq!(strict(true).len(), 2 * AROUND as usize);
}

#[test]
fn units_mirrors_and_winding_do_not_change_the_mask() {
    let expected = hidden_skin(&sleeved(0.01), |_| {});
    for scale in [Vec3::splat(100.0), Vec3::splat(0.01), vec3(-1.0, 1.0, 1.0)] {
        let mut scene = sleeved(0.01);
        for node in &mut scene.nodes {
            node.transform.scale = scale;
        }
        assert_eq!(hidden_skin(&scene, |_| {}), expected, "scale {scale}");
    }
    let mut inward = tube(0.01, 20..60);
    for corners in &mut inward.triangles {
        corners.swap(0, 1);
    }
    let mut scene = dressed("Body", vec![("Shirt", inward)]);
    scene.materials[1].double_sided = true;
    assert_eq!(hidden_skin(&scene, |_| {}), expected);
}

#[test]
fn see_through_cloth_hides_nothing_and_says_so() {
    let fishnet = ImageAlpha::Map(AlphaMap { size: [16, 16], texels: (0..256).map(|i| (i % 2 * 255) as u8).collect() });
    let cases = [
        (AlphaMode::Blend, 0.3, ImageAlpha::Opaque, Some("see-through")),
        (AlphaMode::Mask(0.5), 1.0, fishnet, Some("see-through")),
        (AlphaMode::Mask(0.5), 1.0, ImageAlpha::Unknown, Some("unreadable-alpha")),
        (AlphaMode::Mask(0.5), 0.6, ImageAlpha::Opaque, None),
    ];
    for (alpha_mode, factor, alpha, code) in cases {
        let mut scene = sleeved(0.01);
        scene.images.push(Arc::new(Image { name: "net".into(), encoded: Vec::new(), alpha }));
        let texture =
            Texture { image: 0, uv_set: 0, transform: Affine2::IDENTITY, wrap: [Wrap::Repeat; 2], nearest: false };
        let base_color = Vec3::ONE.extend(factor);
        scene.materials[1] =
            Material { alpha_mode, base_color, base_color_texture: Some(texture), ..Material::default() };
        assert_eq!(hidden_skin(&scene, |_| {}).is_empty(), code.is_some());
        assert_eq!(problems(&scene, &Outfit::guess(&scene)).first().map(|problem| problem.code.as_str()), code);
    }
}

#[test]
fn layers_and_wearing_decide_which_masks_apply() {
    let scene = dressed("Body", vec![("Shirt", tube(0.005, 20..60)), ("Jacket", tube(0.015, 40..80))]);
    let (mut outfit, masks) = masked(&scene, ProbeSettings::default());
    assert!(!masks.hidden(&outfit, 1).is_empty() && masks.hidden(&outfit, 2).is_empty());
    for layer in [0, 3] {
        outfit.items[1].layer = layer;
        assert!(masks.hidden(&outfit, 1).is_empty(), "layer {layer}");
    }
    outfit.items[2].worn = false;
    assert_eq!(masks.hidden(&outfit, 0), hidden_skin(&sleeved(0.005), |_| {}));
    outfit.items[1].worn = false;
    assert!(masks.hidden(&outfit, 0).is_empty());
}

#[test]
fn more_probes_find_a_gap_that_fewer_step_over() {
    // One column of cloth in 32 is cut out. Only a probe that lands on it misses.
    let mut slit = tube(0.01, 20..60);
    slit.triangles = slit
        .triangles
        .chunks(2)
        .enumerate()
        .filter(|(cell, _)| cell % 32 != 0)
        .flat_map(|(_, pair)| pair.to_vec())
        .collect();
    let scene = dressed("Body", vec![("Shirt", slit)]);
    let with = |count| {
        hidden_skin(&scene, |s| {
            s.vertex_coverage_probe_count = count;
            s.vertex_coverage_hit_ratio = 1.0;
            s.vertex_coverage_probe_radius = 0.06;
        })
    };
    assert!(with(20).len() < with(4).len());
}

#[test]
fn a_mode_governs_the_body_alone_and_an_ignored_slot_everything() {
    let scene = dressed("Body", vec![("Shirt", tube(0.005, 20..40)), ("Jacket", tube(0.015, 20..80))]);
    let (mut outfit, mut masks) = masked(&scene, ProbeSettings::default());
    let mut brushwork = Mask::empty(Pair { garment: 2, target: 0 });
    brushwork.painted = band(90..91);
    masks.toggle(&brushwork);
    let hides = |outfit: &Outfit| {
        [(0, 60), (0, 90), (1, 5)]
            .map(|(node, height)| is_within(&band(height..height + 1), &masks.hidden(outfit, node)))
    };

    for (mode, expected) in
        [(Mode::None, [false, false, true]), (Mode::Manual, [false, true, true]), (Mode::Auto, [true; 3])]
    {
        outfit.items[2].mode = mode;
        assert_eq!(hides(&outfit), expected, "{mode:?}");
    }
    outfit.use_manual_masks_when_available = false;
    assert_eq!(hides(&outfit), [true, false, true]);
    let on_the_shirt = Mask::empty(Pair { garment: 2, target: 1 });
    assert_eq!(outfit.uses(&on_the_shirt), (true, false));
    outfit.items[2].mode = Mode::Manual;
    assert_eq!(outfit.uses(&on_the_shirt), (true, true));
    outfit.ignored_slots.push(Slot::Torso);
    assert_eq!(hides(&outfit), [false; 3]);
}

#[test]
fn settings_know_their_names_and_ranges() {
    assert_eq!(ProbeSettings::fields()[0].key, "surfaceDistanceThreshold");
    let refusal = |settings: ProbeSettings| settings.check().err().map(|error| error.to_string());
    let usual = ProbeSettings::default();
    assert_eq!(refusal(usual), None);
    assert_eq!(
        refusal(ProbeSettings { vertex_coverage_probe_count: 3, ..usual }).unwrap(),
        "Probe count must be from 4 to 20."
    );
    assert!(refusal(ProbeSettings { vertex_coverage_hit_ratio: f32::NAN, ..usual }).is_some());
}
