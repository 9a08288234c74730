use std::io::{Cursor, Write};

use cullery_body::Body;
use cullery_document::project;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::model;

/// Format 1 as it is released. This must open in every later release, so it is never edited.
fn format_1() -> Value {
    serde_json::from_str(include_str!("project-1.json")).expect("it is JSON")
}

fn zipped(manifest: &Value) -> Vec<u8> {
    zipped_in("", manifest)
}

fn zipped_in(folder: &str, manifest: &Value) -> Vec<u8> {
    let sources = model::sources(&model::json());
    let entries = [
        ("project.json", &manifest.to_string().into_bytes()),
        ("sources/0-square.gltf", &sources.model.bytes),
        ("sources/1-square.bin", &sources.side_files[0].bytes),
        ("sources/2-fish net.png", &sources.side_files[1].bytes),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(format!("{folder}{name}"), SimpleFileOptions::default()).expect("the name is new");
        zip.write_all(bytes).expect("memory takes it");
    }
    zip.finish().expect("memory takes it").into_inner()
}

#[test]
fn format_1_opens_whole_as_a_project_and_as_an_autosave() {
    let (document, sources) = project::load::<Body>(&zipped(&format_1()), &mut |_| {}).unwrap();
    assert_eq!(sources, model::sources(&model::json()));
    assert_eq!(document.work.hidden(0).iter().collect::<Vec<_>>(), [1]);
    let mut work = format_1()["work"].take();
    // All that format 2 added has its default.
    work["clips"] = json!([]);
    work["textures"] = json!([]);
    if let Some(stamp) = work["body"]["builtFrom"].as_object_mut() {
        stamp.insert("decidesFit".into(), false.into());
    }
    work["body"]["imported"] = Value::Null;
    work["body"]["masks"][0]["exposed"] = json!([]);
    for item in work["body"]["outfit"]["items"].as_array_mut().unwrap() {
        item["fit"] = json!("auto");
    }
    assert_eq!(serde_json::from_str::<Value>(&project::stored::<Body>(&document).unwrap()).unwrap()["work"], work);
    assert_eq!(project::restore::<Body>(&format_1().to_string(), &sources, &mut |_| {}).unwrap().work, document.work);
}

#[test]
fn a_saved_project_opens_as_it_was() {
    let (document, sources) = project::load::<Body>(&zipped(&format_1()), &mut |_| {}).unwrap();
    let (again, same) =
        project::load::<Body>(&project::save::<Body>(document.clone(), &sources).unwrap(), &mut |_| {}).unwrap();
    assert_eq!((again.work, same), (document.work, sources));
}

#[test]
fn a_project_that_cannot_open_says_why() {
    let with = |pointer: &str, value: Value| {
        let mut manifest = format_1();
        *manifest.pointer_mut(pointer).unwrap() = value;
        zipped(&manifest)
    };
    let cases = [
        (zipped(&format_1())[..200].to_vec(), "not a whole zip"),
        (with("/version", json!(3)), "newer Cullery"),
        (with("/sideFiles/0", json!("other.bin")), "other.bin cannot be read"),
        (with("/work/body/masks/0/auto", json!([0, 3])), "more triangles than Body"),
        (with("/work/body/outfit/items/1/node", json!(2)), "no mesh at node 2"),
        (with("/work/body/outfit/items/1/node", json!(0)), "listed twice"),
        (with("/work/body/probes/vertexCoverageProbeCount", json!(200)), "Probe count must be"),
    ];
    for (bytes, cause) in cases {
        let message =
            project::load::<Body>(&bytes, &mut |_| {}).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(cause), "“{message}” should say “{cause}”");
    }
}

#[test]
fn a_project_that_was_zipped_again_with_its_folder_opens() {
    assert_eq!(
        project::load::<Body>(&zipped_in("hero/", &format_1()), &mut |_| {}).unwrap().1,
        model::sources(&model::json())
    );
}
