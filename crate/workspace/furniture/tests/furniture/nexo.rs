//! Nexo's folder, as owners write it.

use cullery_core::furniture::{Blocks, CullingSettings, Item};
use cullery_core::geometry::Aabb;
use cullery_formats::{SourceFile, Sources, builds};
use cullery_furniture::document::{Catalogue, Cullable, Properties, ResolvedWork, Work};
use cullery_furniture::files::{self, nexo};
use glam::{IVec3, Vec3, vec2, vec3};

pub const CHAIR: &str = "chair:\n  Mechanics:\n    furniture:\n      hitbox:\n        barriers:\n        - 0,0,0\n      properties:\n        cullable: true\n        display_height: 1.5\n";
const CONFIG: &str = "furniture:\n  culling:\n    interval: 5s\n    distance: 2..48\n    enabled: false\n    ignore_width: 0.5\n    ignore_height: 0.75\n    padding_width: 0.25\n    force_culling: false\n  default_properties:\n    view_range: 2\n    display_height: 3\nnoteblock:\n  list:\n  -\n  - ~\n";

/// An empty build, with these files as one bundle.
pub fn sources(files: &[(&str, &str)]) -> Sources {
    let files: Vec<_> =
        files.iter().map(|&(path, text)| SourceFile { path: path.into(), bytes: text.into() }).collect();
    let bundle = SourceFile { path: "nexo-1.zip".into(), bytes: nexo::bundle(&files).expect("there are files").0 };
    Sources {
        side_files: vec![bundle],
        ..Sources::single("a.schem", builds::write(&Blocks::new(IVec3::splat(4))).expect("it is small"))
    }
}

fn read(files: &[(&str, &str)]) -> (Catalogue, Vec<String>) {
    let (catalogue, problems) = nexo::read(&sources(files), &["nexo-1.zip".into()]).expect("it is a bundle");
    (catalogue, problems.into_iter().map(|problem| problem.message).collect())
}

fn read_valid(files: &[(&str, &str)]) -> Catalogue {
    let (catalogue, problems) = read(files);
    assert_eq!(problems, [""; 0]);
    catalogue
}

fn items(catalogue: &Catalogue) -> Vec<Item> {
    ResolvedWork::new(catalogue, &Work::default()).items
}

#[test]
fn settings_and_default_properties_lie_under_an_items_own() {
    let catalogue = read_valid(&[("mechanics.yml", CONFIG), ("items/a.yml", CHAIR)]);
    let expected = CullingSettings {
        interval: 100,
        nearest: 2.0,
        farthest: 48.0,
        padding_width: 0.25,
        force_culling: false,
        enabled: false,
        ignore_width: 0.5,
        ignore_height: 0.75,
        ..Default::default()
    };
    let [chair] = &items(&catalogue)[..] else { panic!("there is one item") };
    assert_eq!(
        (catalogue.settings, chair.cullable, chair.view_range, chair.size(0.0)),
        (expected, Some(true), 2.0, vec2(1.0, 1.5))
    );
}

#[test]
fn yaml_as_people_save_it_reads_like_a_clean_file() {
    let variants: [fn(&str) -> String; 5] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| format!("# Ours\n---\n{}", text.replace('\n', "  # why\n\n")),
        |text| {
            text.replace("true", "TRUE")
                .replace("false", "'False'")
                .replace("Mechanics", "mechanics")
                .replace("5s", "5S")
        },
        |text| text.replace("1.5", "1,5").replace("0.25", "\"0,25\"").replace("2..48", "2 .. 48"),
        |text| text.replace("barriers:\n        - 0,0,0", "Barrier: 0, 0, 0"),
    ];
    let clean = read_valid(&[("mechanics.yml", CONFIG), ("a.yml", CHAIR)]);
    for vary in variants {
        assert_eq!(read_valid(&[("mechanics.yml", &vary(CONFIG)), ("a.yml", &vary(CHAIR))]), clean, "{}", vary(CHAIR));
    }
}

#[test]
fn each_kind_of_hitbox_has_its_box() {
    let cases = [
        ("barriers: ['0..1,0..2,0']", vec3(-0.5, 0.0, -0.5), vec3(1.5, 3.0, 0.5)),
        ("interaction: -1,0,0 1,2.25", vec3(-1.5, 0.0, -0.5), vec3(-0.5, 2.25, 0.5)),
        ("shulker: 1,0,0 2 1.5 EAST", vec3(0.0, 0.0, -1.0), vec3(3.0, 2.0, 1.0)),
        ("shulkers: 0,0,0 1 2 true", vec3(-0.5, 0.0, -0.5), vec3(0.5, 2.0, 0.5)),
        ("ghast: 0,1,0", vec3(-0.5, 1.0, -0.5), vec3(0.5, 2.0, 0.5)),
        ("ghasts: ['0,0,0 0.5 45 true']", vec3(-1.0, 0.0, -1.0), vec3(1.0, 2.0, 1.0)),
        (
            "barrier: 2,0,0\n        interaction: -1,0,0 1,1\n        shulker: 0,0,3 1 1\n        ghast: 0,4,0",
            vec3(-1.5, 0.0, -0.5),
            vec3(2.5, 5.0, 3.5),
        ),
    ];
    for (line, min, max) in cases {
        let text = format!("a:\n  Mechanics:\n    furniture:\n      hitbox:\n        {line}\n");
        assert_eq!(items(&read_valid(&[("a.yml", &text)]))[0].hitbox, Aabb { min, max }, "{line}");
    }
}

#[test]
fn items_inherit_from_templates_in_other_files() {
    let heirs = "version: 3\nitems:\n  tall: {Mechanics: {furniture: {properties: {display_height: 4}}}}\n  throne: {templates: [chair, tall], Mechanics: {furniture: {properties: {cullable: not_set}}}}\n  sword: {material: STICK}\n";
    let catalogue = read_valid(&[("b.yml", heirs), ("a.yml", CHAIR)]);
    let throne = &items(&catalogue)[catalogue.find("throne").unwrap()];
    assert_eq!((catalogue.items.len(), throne.cullable, throne.size(0.0)), (3, None, vec2(1.0, 4.0)));
}

#[test]
fn a_bad_value_is_named_with_its_file_key_and_line_and_the_rest_loads() {
    let bad = CHAIR.replace("chair", "stool").replace("1.5", "tall");
    let (catalogue, problems) =
        read(&[("a.yml", CHAIR), ("b.yml", &bad), ("c.yml", "x: [\n"), ("d.yml", "loop: {template: loop}")]);
    assert_eq!(catalogue.items.len(), 2);
    for start in [
        "b.yml, line 9: stool.Mechanics.furniture.properties.display_height is “tall”",
        "c.yml ",
        "d.yml, line 1: loop.template",
    ] {
        assert!(problems.iter().any(|problem| problem.starts_with(start)), "{start} in {problems:?}");
    }
}

#[test]
fn a_model_is_placed_by_its_parents_its_display_and_the_items_properties() {
    let item = "post:\n  Pack: {model: 'town:posts/tall'}\n  Mechanics:\n    furniture:\n      properties: {display_transform: HEAD, scale: '1,2,1', translation: '0,1,0'}\n";
    let catalogue = read_valid(&[
        ("Nexo/items/a.yml", item),
        (
            "Nexo/pack/assets/town/models/posts/tall.json",
            r#"{"parent": "base", "display": {"head": {"scale": [2, 1, 1], "translation": [0, 8, 0]}}}"#,
        ),
        ("Nexo/pack/assets/minecraft/models/base.json", r#"{"elements": [{"from": [8, 0, 4], "to": [16, 16, 12]}]}"#),
    ]);
    let bounds = Aabb { min: Vec3::ZERO, max: Vec3::ONE }.transformed(catalogue.items[0].model[0].transform);
    assert!(
        bounds.min.abs_diff_eq(vec3(-1.0, 1.5, -0.25), 1e-5) && bounds.max.abs_diff_eq(vec3(0.0, 3.5, 0.25), 1e-5),
        "{bounds:?}"
    );
}

#[test]
fn only_what_changed_is_written_and_it_reads_back() {
    let catalogue = read_valid(&[("mechanics.yml", CONFIG), ("items/a.yml", CHAIR)]);
    let own = Properties { cullable: Some(Cullable::False), display_height: Some(1.5), ..Default::default() };
    let settings = CullingSettings { padding_height: 0.5, ..catalogue.settings };
    let yaml = nexo::write_changes(
        &catalogue,
        &Work { settings, items: [("chair".into(), own)].into(), ..Default::default() },
    );
    let expected = "# Merge into mechanics.yml\nfurniture:\n  culling:\n    padding_height: 0.5\n---\n# Merge into items/a.yml\nchair:\n  Mechanics:\n    furniture:\n      properties:\n        cullable: FALSE\n";
    assert_eq!(yaml, expected);
    let again = read_valid(&[("changes.yml", &yaml)]);
    assert_eq!((again.settings.padding_height, items(&again)[0].cullable), (0.5, Some(false)));
}

#[test]
fn a_file_that_cannot_be_read_keeps_its_problem_in_a_project_but_not_its_text() {
    let chair = format!("{CHAIR}  Pack:\n    model: chair\n");
    let files = [("a.yml", &*chair), ("settings.yml", "secret: [hunter2\nb: }"), ("chair.json", "{\"hunter2\": ")];
    let bundles = ["nexo-1.zip".to_owned()];
    let dropped = sources(&files);
    let saved = Sources { side_files: nexo::redact_bundles(&dropped, &bundles).unwrap(), ..dropped.clone() };
    let [before, after] = [&dropped, &saved].map(|sources| nexo::read(sources, &bundles).unwrap().1);
    assert_eq!(before.iter().filter(|problem| problem.code == "bad-file").count(), 2);
    assert_eq!(before, after);

    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(&saved.side_files[0].bytes)).unwrap();
    for index in 0..zip.len() {
        assert!(!std::io::read_to_string(zip.by_index(index).unwrap()).unwrap().contains("hunter2"));
    }
}

#[test]
fn new_files_change_only_the_settings_that_the_user_has_not() {
    let sources = sources(&[("mechanics.yml", CONFIG)]);
    let mut document = files::open(&sources.model).unwrap();
    document.work.settings.farthest = 20.0;
    document.work.settings.padding_width = 0.25;
    let added = files::add(document, &sources, &["nexo-1.zip".into()], None).unwrap();
    let CullingSettings { interval, nearest, farthest, padding_width, .. } = added.work.settings;
    assert_eq!((interval, nearest, farthest, padding_width), (100, 0.0, 20.0, 0.25));
    assert!(added.notices[0].message.ends_with(": distance."), "{:?}", added.notices);
}

#[test]
fn yaml_that_merges_without_end() {
    let keys: String = (0..2000).map(|key| format!("k{key}: 1, ")).collect();
    let text = format!("base: &base {{ {keys} }}\nall: {{ <<: [{}] }}", "*base, ".repeat(2000));
    let bundle = nexo::bundle(&[SourceFile { path: "items.yml".into(), bytes: text.into() }]).unwrap().0;
    let sources = Sources {
        side_files: vec![SourceFile { path: "a".into(), bytes: bundle }],
        ..Sources::single("b", Vec::new())
    };
    assert!(nexo::read(&sources, &["a".into()]).unwrap().1[0].message.contains("more than 2000000 keys and values"));
}
