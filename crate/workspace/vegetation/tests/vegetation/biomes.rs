use cullery_core::vegetation::{Channel, Form};
use cullery_vegetation::document::Preset;
use cullery_vegetation::files::biome::{read, write};
use glam::Vec2;

const FORMAT_1: &str = r##"{
  "version": 1, "name": "Heath", "rainfall": 640,
  "species": [{
    "name": "Gorse", "form": "bush", "color": "#c8b020", "models": ["gorse.glb"], "spacing": 2.5, "minScale": 0.5,
    "maskChannel": "green", "maskInvert": true, "patches": { "cover": 0.4 },
    "rules": { "soilDepth": { "min": 0.2, "fade": 0.1 }, "Burnt": { "max": 0.5 } }
  }],
  "grass": { "dryness": 0.5, "maskChannel": "none" }
}"##;

#[test]
fn format_1_opens_whole() {
    let (biome, rainfall) = read(FORMAT_1.as_bytes()).unwrap();
    assert_eq!(rainfall, Some(640.0));
    let gorse = &biome.species[0];
    let habitat = &biome.species[0].habitat;
    assert_eq!(
        (gorse.form, gorse.color, &gorse.models[..]),
        (Form::Bush, Some([200, 176, 32]), &["gorse.glb".to_owned()][..])
    );
    assert_eq!((gorse.settings.spacing, gorse.settings.min_scale, habitat.patches.cover), (2.5, 0.5, 0.4));
    assert_eq!(
        (habitat.mask_channel, habitat.mask_invert, biome.turf.mask_channel, biome.grass.dryness),
        (Some(Channel::Green), true, None, 0.5)
    );
    let rules: Vec<_> = habitat.rules.iter().map(|rule| (rule.map.as_str(), rule.min, rule.max, rule.fade)).collect();
    assert_eq!(rules, [("soilDepth", Some(0.2), None, 0.1), ("Burnt", None, Some(0.5), 0.0)]);
}

#[test]
fn what_is_written_is_read_back_and_has_short_numbers() {
    let presets =
        [Preset::Temperate, Preset::Alpine, Preset::Arid].map(|preset| preset.for_extent(Vec2::splat(5000.0)));
    for biome in presets.into_iter().chain([read(FORMAT_1.as_bytes()).unwrap().0]) {
        assert_eq!(read(&write(&biome, 160.0)).unwrap(), (biome.clone(), Some(160.0)));
        assert!(!String::from_utf8(write(&biome, 160.0)).unwrap().contains("000001"));
    }
}

#[test]
fn a_biome_as_people_type_it_is_the_same() {
    let typed = [
        ("minScale", "min_scale"),
        ("2.5", "\"2.5\""),
        (": 1,", ": 1.0,"),
        ("soilDepth", "Soil depth"),
        ("\"bush", "\"Bush"),
        ("\"green", "\"GREEN"),
        ("\"species", "\"Species"),
        ("#c8b020", "C8B020"),
        ("\n", "\r\n"),
    ];
    let text = typed.iter().fold(format!("\u{feff}{FORMAT_1}"), |text, (clean, typed)| text.replace(clean, typed));
    assert_eq!(read(text.as_bytes()), read(FORMAT_1.as_bytes()));
}

#[test]
fn an_error_is_named() {
    for (clean, typed, words) in [
        ("spacing", "spaceing", "in Gorse: “spaceing” is not one of its settings"),
        ("2.5", "\"wide\"", "in Gorse: spacing must be a number"),
        ("2.5", "null", "in Gorse: spacing must be a number"),
        ("\"bush", "\"shrub", "form must be one of conifer"),
        ("\"min\"", "\"low\"", "in the soilDepth rule of Gorse: “low”"),
        ("0.4 }", "0.4, }", "line 5"),
        ("\"version\": 1", "\"version\": 3", "newer Cullery"),
        ("\"species\"", "\"meshes\"", "is not a biome"),
    ] {
        let message = read(FORMAT_1.replace(clean, typed).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
