//! Undo takes all work back, and a saved project holds all of it.

use std::cell::Cell;
use std::path::Path;

use cullery_body::document::{Document, OutfitChange, Stamp};
use cullery_body::editor::{Body, BodyAction, Reshape, Tool};
use cullery_core::body::Fit;
use cullery_document::{Workspace, project};
use cullery_editor::{Action, Button, Editor, Phase, Pointer};
use cullery_formats::Sources;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

const VIEWPORT: f32 = 400.0;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures").join(name))
        .expect("it is there")
}

fn load(name: &str) -> (Document, Sources) {
    project::load::<Body>(&fixture(name), &mut |_| {}).unwrap_or_else(|cause| panic!("{name} {cause}"))
}

/// The tools and the edits. `n` is from 0 to 2, and `x` from 0 to 1.
fn choices(n: usize, x: f32) -> Vec<Action<BodyAction>> {
    let tools = [Tool::Paint, Tool::Erase, Tool::Keep, Tool::Fill].map(|tool| BodyAction::SetTool { tool });
    let changes = [
        OutfitChange::Wear { node: n % 2, worn: x < 0.5 },
        OutfitChange::SetUnit { metres_per_unit: x },
        OutfitChange::UseManualMasks { used: x < 0.5 },
    ];
    let shapes = [Reshape::Clear, Reshape::Grow, Reshape::Invert].map(|how| BodyAction::Reshape { how });
    let all = tools.into_iter().chain(shapes).chain(changes.map(|change| BodyAction::ChangeOutfit { change }));
    all.map(|action| Action::Workspace { action }).collect()
}

fn pointer(phase: Phase, at: [f32; 2]) -> Action<BodyAction> {
    let at = at.map(|share| share * VIEWPORT);
    Action::Pointer(Pointer { phase, id: 1, at, button: Button::Primary, touch: false, shift: false, alt: false })
}

#[test]
fn random_work_is_saved_whole_and_undone_whole() {
    let steps = prop::collection::vec((0..999usize, 0..3usize, 0.1..0.9f32, 0.3..0.7f32), 1..30);
    let (document, sources) = &load("format-1/character.cullery");
    let config = ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let total = Cell::new(0);
    let outcome = TestRunner::new(config).run(&steps, |steps| {
        let mut editor = Editor::<Body>::new(document.clone());
        editor.act(Action::Resize { size: [VIEWPORT; 2], pixels: [64; 2] })?;
        let first = editor.document().work.clone();
        for &(choice, n, x, y) in &steps {
            let all = choices(n, x);
            let drag = [pointer(Phase::Down, [x, y]), pointer(Phase::Move, [y, x]), pointer(Phase::Up, [y, x])];
            let after = match n {
                0 => &drag[..],
                _ if x > 0.85 => &[Action::Undo][..],
                _ => &[],
            };
            for action in [&all[choice % all.len()], &Action::EndGesture].into_iter().chain(after) {
                let before = editor.document().work.clone();
                let is_refused = editor.act(action.clone()).is_err();
                prop_assert!(
                    !is_refused || editor.document().work == before,
                    "{action:?} was refused, but took effect"
                );
            }
        }
        let last = editor.document().work.clone();
        let saved = project::save::<Body>(editor.document().clone(), sources)?;
        let (reopened, same) = project::load::<Body>(&saved, &mut |_| {})?;
        prop_assert_eq!((&reopened.work, &same), (&last, &Body::prune(&mut editor.document().clone(), sources)?));

        let undone = std::iter::from_fn(|| editor.describe().0.undo.map(|_| editor.act(Action::Undo))).count();
        prop_assert_eq!(&editor.document().work, &first);
        (0..undone).try_for_each(|_| editor.act(Action::Redo))?;
        prop_assert_eq!(&editor.document().work, &last);
        total.set(total.get() + undone);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{}: {failure}", document.model));
    assert!(total.get() > 50, "little was done to {}", document.model);
}

/// This file is never saved again. A later format may add to what it holds, but must keep all of it.
#[test]
fn a_project_of_format_1_opens_whole() {
    fn holds(now: &serde_json::Value, then: &serde_json::Value) -> bool {
        match then {
            serde_json::Value::Object(fields) => fields.iter().all(|(key, then)| holds(&now[key], then)),
            serde_json::Value::Array(all) => now
                .as_array()
                .is_some_and(|now| now.len() == all.len() && now.iter().zip(all).all(|(now, then)| holds(now, then))),
            _ => now == then,
        }
    }
    let work = |bytes: &[u8]| {
        let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
        serde_json::from_reader::<_, serde_json::Value>(zip.by_name("project.json").unwrap()).unwrap()["work"].take()
    };
    let name = "format-1/character.cullery";
    let (document, sources) = load(name);
    assert!(holds(&work(&project::save::<Body>(document, &sources).unwrap()), &work(&fixture(name))));
}

#[test]
fn a_project_of_format_2_opens_with_its_late_textures() {
    let (textured, _) = load("format-2/textured.cullery");
    assert!(textured.notices.is_empty() && textured.work.attachments.textures == [".textures/1/wool.png"]);
}

#[test]
fn a_project_of_format_2_opens_with_its_parts_its_clips_and_its_fits() {
    let (document, _) = load("format-2/character.cullery");
    let work = &document.work;
    let items: Vec<_> =
        work.outfit.items.iter().map(|item| (document.assets.scene.nodes[item.node].name.as_str(), item.fit)).collect();
    assert_eq!(items, [("Body_SKIN", Fit::Auto), ("Tops_CLOTH", Fit::Finished)]);
    assert_eq!(document.assets.clips().last().unwrap().name, "wave");
    assert_eq!(work.hidden(work.outfit.items[0].node).len(), 574);
    assert_eq!(work.built_from, Some(Stamp::of(&document.work)));
}
