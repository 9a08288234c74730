//! Undo takes all work back, and a saved project holds all of it.

use std::cell::Cell;
use std::fmt::Debug;

use cullery_body::document::{OutfitChange, Stamp};
use cullery_body::editor::{Body, BodyAction, Reshape, Tool};
use cullery_core::body::Fit;
use cullery_core::detail::Rank;
use cullery_core::vegetation::Form;
use cullery_detail::editor::{DetailAction, DetailEdit, DetailTool, DetailTopic};
use cullery_document::{Workspace, project};
use cullery_editor::{Action, Editor, Phase, Pointer, WorkspaceEditor};
use cullery_furniture::editor::{FurnitureAction, FurnitureEdit, FurnitureTool};
use cullery_rooms::Rooms;
use cullery_rooms::document::build_level;
use cullery_rooms::editor::{RoomsAction, RoomsEdit, RoomsTool};
use cullery_vegetation::Vegetation;
use cullery_vegetation::document::Preset;
use cullery_vegetation::editor::{VegetationAction, VegetationEdit, VegetationTool};
use proptest::prelude::*;
use serde_json::Value;

use crate::exercise::{BUILD, CELL, LEVEL, Project, SCENE, TERRAIN, files_in};
use crate::seeded_runner;

const VIEWPORT: f32 = 400.0;

fn body_actions(n: usize, x: f32) -> Vec<BodyAction> {
    let tools = [Tool::Paint, Tool::Erase, Tool::Keep, Tool::Fill].map(|tool| BodyAction::SetTool { tool });
    let changes = [
        OutfitChange::Wear { node: n % 2, worn: x < 0.5 },
        OutfitChange::SetUnit { metres_per_unit: x },
        OutfitChange::UseManualMasks { used: x < 0.5 },
    ];
    let shapes = [Reshape::Clear, Reshape::Grow, Reshape::Invert].map(|how| BodyAction::Reshape { how });
    tools.into_iter().chain(shapes).chain(changes.map(|change| BodyAction::ChangeOutfit { change })).collect()
}

fn rooms_actions(n: usize, x: f32) -> Vec<RoomsAction> {
    use RoomsEdit::*;
    let tools = [RoomsTool::Move, RoomsTool::Resize, RoomsTool::Room, RoomsTool::Portal];
    let edits = [
        AddRoom,
        AddPortal,
        Fit { convex: x < 0.5 },
        Rename { name: format!("“{x}”") },
        Link { room: n as u32, linked: x < 0.7 },
        JoinByPosition,
        Duplicate,
        Delete,
    ];
    let all =
        tools.map(|tool| RoomsAction::SetTool { tool }).into_iter().chain(edits.map(|edit| RoomsAction::Edit { edit }));
    all.chain([RoomsAction::SelectMatching { search: String::new() }]).collect()
}

fn furniture_actions(n: usize, x: f32) -> Vec<FurnitureAction> {
    use FurnitureEdit::*;
    use FurnitureTool as With;
    let tools = [With::Move, With::Turn, With::Place, With::Scatter, With::Build, With::Break];
    let edits = [
        Interval { text: format!("{}t", n + 1) },
        Occlude { name: "mod:pane".into(), occludes: x < 0.5 },
        Place { position: [x * 20.0; 3], yaw: x * 360.0 },
        World { world: n.to_string() },
        Duplicate,
        Delete,
    ];
    let all = tools
        .map(|tool| FurnitureAction::SetTool { tool })
        .into_iter()
        .chain(edits.map(|edit| FurnitureAction::Edit { edit }));
    all.chain([FurnitureAction::Select { piece: "sofa-1".into(), add: false }]).collect()
}

fn vegetation_actions(n: usize, x: f32) -> Vec<VegetationAction> {
    use VegetationEdit as Do;
    let tools = [VegetationTool::Clear, VegetationTool::Restore, VegetationTool::River];
    let edits = [
        Do::Preset { preset: Preset::Alpine },
        Do::Seed { seed: n as u32 },
        Do::AddSpecies { form: Form::Bush },
        Do::DuplicateSpecies { index: n },
        Do::MoveSpecies { index: n, to: 0 },
        Do::RemoveSpecies { index: n },
        Do::Rescale { width: 10.0 + x * 50.0, heights: [0.0, x * 9.0] },
        Do::WaterLevel { level: Some(x) },
        Do::RemoveMap { index: n },
        Do::FillMask { value: (x * 255.0) as u8 },
    ];
    let all = tools
        .map(|tool| VegetationAction::SetTool { tool })
        .into_iter()
        .chain(edits.map(|edit| VegetationAction::Edit { edit }));
    all.collect()
}

fn detail_actions(n: usize, x: f32) -> Vec<DetailAction> {
    use DetailEdit::*;
    let edits = [AddPlayer, KeepView, AddArea, AddForce { rank: Rank::Party }, Remove, Attack { attacking: x < 0.5 }];
    let topics =
        [DetailTopic::Area { index: n }, DetailTopic::Force { index: n }].map(|topic| DetailAction::Open { topic });
    let all = topics.into_iter().chain(edits.map(|edit| DetailAction::Edit { edit }));
    all.chain([DetailAction::SetTool { tool: DetailTool::Place }]).collect()
}

fn pointer<Own>(phase: Phase, at: [f32; 2]) -> Action<Own> {
    let at = at.map(|share| share * VIEWPORT);
    Action::Pointer(Pointer::mouse(phase, at))
}

/// `choices` gives the workspace's tools and edits, for an `n` from 0 to 2 and an `x` from 0 to 1. `in_use`
/// gives the part of the work that must be saved.
fn assert_random_work_is_kept<W: WorkspaceEditor<Action: Clone + Debug, Work: Debug>>(
    Project { document, sources, .. }: &Project<W>,
    choices: fn(usize, f32) -> Vec<W::Action>,
    in_use: fn(&W::Work) -> W::Work,
) {
    let steps = prop::collection::vec((0..999usize, 0..3usize, 0.1..0.9f32, 0.3..0.7f32), 1..30);
    let total = Cell::new(0);
    let outcome = seeded_runner(24).run(&steps, |steps| {
        let mut editor = Editor::<W>::new(document.clone());
        editor.act(Action::Resize { size: [VIEWPORT; 2], pixels: [64; 2] })?;
        let first = editor.document().work.clone();
        for &(choice, n, x, y) in &steps {
            let all = choices(n, x);
            let chosen = Action::Workspace { action: all[choice % all.len()].clone() };
            let drag = [pointer(Phase::Down, [x, y]), pointer(Phase::Move, [y, x]), pointer(Phase::Up, [y, x])];
            let after = match n {
                0 => &drag[..],
                _ if x > 0.85 => &[Action::Undo][..],
                _ => &[],
            };
            for action in [&chosen, &Action::EndGesture].into_iter().chain(after) {
                let before = editor.document().work.clone();
                let is_refused = editor.act(action.clone()).is_err();
                prop_assert!(
                    !is_refused || editor.document().work == before,
                    "{action:?} was refused, but took effect"
                );
            }
        }
        let last = editor.document().work.clone();
        let saved = project::save::<W>(editor.document().clone(), sources)?;
        let (reopened, saved_sources) = project::load::<W>(&saved, &mut |_| {})?;
        let mut pruned = editor.document().clone();
        let needed = W::prune(&mut pruned, sources)?;
        prop_assert_eq!((&reopened.work, &saved_sources), (&in_use(&last), &needed));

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

#[test]
fn random_work_on_a_character_is_saved_whole_and_undone_whole() {
    assert_random_work_is_kept(&Project::<Body>::load(1, "character"), body_actions, Clone::clone);
}

#[test]
fn random_work_on_a_level_is_saved_whole_and_undone_whole() {
    assert_random_work_is_kept(&LEVEL, rooms_actions, Clone::clone);
}

#[test]
fn random_work_on_a_cell_is_saved_whole_and_undone_whole() {
    assert_random_work_is_kept(&CELL, rooms_actions, Clone::clone);
}

#[test]
fn random_work_on_a_build_is_saved_whole_and_undone_whole() {
    assert_random_work_is_kept(&BUILD, furniture_actions, Clone::clone);
}

#[test]
fn random_work_on_a_terrain_is_saved_whole_and_undone_whole() {
    assert_random_work_is_kept(&TERRAIN, vegetation_actions, |work| {
        let mut in_use = work.clone();
        in_use.models = work.models_in_use().cloned().collect();
        in_use
    });
}

#[test]
fn random_work_on_a_scene_is_saved_whole_and_undone_whole() {
    assert_random_work_is_kept(&SCENE, detail_actions, Clone::clone);
}

/// Whether `now` has all that `then` has.
fn holds(now: &Value, then: &Value) -> bool {
    match then {
        Value::Object(fields) => fields.iter().all(|(key, then)| holds(&now[key], then)),
        Value::Array(all) => now
            .as_array()
            .is_some_and(|now| now.len() == all.len() && now.iter().zip(all).all(|(now, then)| holds(now, then))),
        _ => now == then,
    }
}

fn stored_work(file: &[u8]) -> Value {
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(file)).expect("it is a zip");
    let json = zip.by_name("project.json").expect("it is a project");
    serde_json::from_reader::<_, Value>(json).expect("it is JSON")["work"].take()
}

fn assert_opens_whole<W: Workspace>(Project { file, document, sources }: &Project<W>) {
    let mut then = stored_work(file);
    // Format 1 wrote a character's fields into every project. No other workspace could change them.
    let sections = then.as_object_mut().expect("the work is an object");
    for key in ["morphs", "body", "wardrobe"] {
        assert_eq!(sections.remove(key).as_ref(), stored_work(&LEVEL.file).get(key), "{key} of {}", document.model);
    }
    let saved = project::save::<W>(document.clone(), sources).expect("it can be saved");
    assert!(holds(&stored_work(&saved), &then), "{}", document.model);
}

/// These files are never saved again. A later format may add to what they hold, but must keep all of it.
#[test]
fn projects_of_format_1_open_whole() {
    assert_eq!(files_in("fixtures/format-1").len(), 6);
    let Project { file, document, sources } = Project::<Body>::load(1, "character");
    assert!(holds(&stored_work(&project::save::<Body>(document, &sources).unwrap()), &stored_work(&file)));
    assert_opens_whole(&BUILD);
    assert_opens_whole(&CELL);
    assert_opens_whole(&LEVEL);
    assert_opens_whole(&SCENE);
    assert_opens_whole(&TERRAIN);
}

#[test]
fn projects_of_format_2_open_with_their_pivots_and_their_heights() {
    let level = build_level(&Project::<Rooms>::load(2, "level").document);
    assert_eq!(level.contents().objects()[0].pivot.x, 2.0);
    let biome = Project::<Vegetation>::load(2, "terrain").document.work.biome;
    assert_eq!(biome.species.iter().find(|species| species.models == ["oak.glb"]).unwrap().height, Some(7.0));
}

#[test]
fn a_project_of_format_2_opens_with_its_late_textures() {
    let textured = Project::<Body>::load(2, "textured").document;
    assert!(textured.notices.is_empty() && textured.work.attachments.textures == [".textures/1/wool.png"]);
}

#[test]
fn a_project_of_format_2_opens_with_its_parts_its_clips_and_its_fits() {
    let document = Project::<Body>::load(2, "character").document;
    let work = &document.work;
    let items: Vec<_> =
        work.outfit.items.iter().map(|item| (document.assets.scene.nodes[item.node].name.as_str(), item.fit)).collect();
    assert_eq!(items, [("Body_SKIN", Fit::Auto), ("Tops_CLOTH", Fit::Finished)]);
    assert_eq!(document.assets.clips().last().unwrap().name, "wave");
    assert_eq!(work.hidden(work.outfit.items[0].node).len(), 574);
    assert_eq!(work.built_from, Some(Stamp::of(&document.work)));
}
