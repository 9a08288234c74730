//! The settings that stand for those of Character Creator start where its own do.

use cullery_body::Body;
use cullery_core::body::{Outfit, Slot};
use cullery_core::settings::Control;
use cullery_editor::WorkspaceEditor;

#[test]
fn defaults_and_minimums_are_those_of_the_originals() {
    let all: Vec<_> = Body::forms().into_iter().flat_map(|(_, fields)| fields).collect();
    let control = |key: &str| &all.iter().find(|field| field.key == key).unwrap_or_else(|| panic!("no {key}")).control;
    for (key, expected) in [
        ("bodyBlendshapePollInterval", &[0.2, 0.02][..]),
        ("continuousRebuildInterval", &[0.4, 0.05]),
        ("rebuildDebounceSeconds", &[0.05, 0.0]),
        ("insideDistanceEpsilon", &[0.0005]),
        ("surfaceDistanceThreshold", &[0.006]),
        ("vertexNormalRaycastDistance", &[0.035, 0.001]),
        ("vertexNormalRaycastBackstep", &[0.003]),
        ("vertexCoverageProbeRadius", &[0.015, 0.001]),
        ("vertexCoverageProbeCount", &[8.0, 4.0, 20.0]),
        ("vertexCoverageHitRatio", &[0.65, 0.1, 1.0]),
        ("requiredOccludedVerticesPerTriangle", &[2.0, 1.0, 3.0]),
        ("ghostOpacity", &[0.28, 0.05, 0.9]),
        ("radius", &[0.04, 0.002, 0.2]),
    ] {
        let &Control::Number { default, min, max, .. } = control(key) else { panic!("{key} is no number") };
        assert!([default, min, max].starts_with(expected), "{key}");
    }
    for (key, expected) in [
        ("autoRebuildOnEquipmentChanged", true),
        ("autoRebuildOnBodyBlendshapeChanges", true),
        ("autoRebuildContinuously", false),
        ("autoRelaxTriangleRequirementWhenNoHits", true),
    ] {
        assert!(matches!(control(key), &Control::Toggle { default } if default == expected), "{key}");
    }
    let outfit = Outfit::new(Vec::new(), 1.0);
    assert!(outfit.use_manual_masks_when_available && outfit.ignored_slots == [Slot::Hair, Slot::Face]);
}
