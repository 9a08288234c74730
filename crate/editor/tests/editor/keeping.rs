//! In every workspace, undo takes all work back, and a saved project holds all of it.

use std::cell::Cell;

use cullery_core::body::Fit;
use cullery_core::detail::Rank;
use cullery_core::vegetation::Form;
use cullery_document::vegetation::Preset;
use cullery_document::{Stamp, WorkspaceId};
use cullery_editor::*;
use cullery_formats::project;
use proptest::prelude::*;

use crate::files::exercise::{PROJECTS, files_in};
use crate::files::runner;

const VIEWPORT: f32 = 400.0;

/// The tools and the edits of a workspace. `n` is from 0 to 2, and `x` from 0 to 1.
fn choices(workspace: WorkspaceId, n: usize, x: f32) -> Vec<Action> {
    match workspace {
        WorkspaceId::Body => {
            let tools = [Tool::Paint, Tool::Erase, Tool::Keep, Tool::Fill].map(|tool| BodyAction::SetTool { tool });
            let changes = [
                WardrobeChange::Wear { node: n % 2, worn: x < 0.5 },
                WardrobeChange::SetUnit { metres_per_unit: x },
                WardrobeChange::UseManualMasks { used: x < 0.5 },
            ];
            let shapes = [Reshape::Clear, Reshape::Grow, Reshape::Invert].map(|how| BodyAction::Reshape { how });
            let all = tools.into_iter().chain(shapes).chain(changes.map(|change| BodyAction::Wardrobe { change }));
            all.map(|action| Action::Body { action }).collect()
        }
        WorkspaceId::Rooms => {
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
            let all = tools
                .map(|tool| RoomsAction::SetTool { tool })
                .into_iter()
                .chain(edits.map(|edit| RoomsAction::Edit { edit }));
            all.chain([RoomsAction::SelectMatching { search: String::new() }])
                .map(|action| Action::Rooms { action })
                .collect()
        }
        WorkspaceId::Furniture => {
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
            all.chain([FurnitureAction::Select { piece: "sofa-1".into(), add: false }])
                .map(|action| Action::Furniture { action })
                .collect()
        }
        WorkspaceId::Vegetation => {
            use VegetationEdit as Do;
            let tools = [VegetationTool::Clear, VegetationTool::Restore, VegetationTool::River];
            let edits = [
                Do::Preset { preset: Preset::Alpine },
                Do::Seed { seed: n as u32 },
                Do::AddSpecies { form: Form::Bush },
                Do::DuplicateSpecies { place: n },
                Do::MoveSpecies { place: n, to: 0 },
                Do::RemoveSpecies { place: n },
                Do::Rescale { width: 10.0 + x * 50.0, heights: [0.0, x * 9.0] },
                Do::WaterLevel { level: Some(x) },
                Do::RemoveMap { place: n },
                Do::FillMask { value: (x * 255.0) as u8 },
            ];
            let all = tools
                .map(|tool| VegetationAction::SetTool { tool })
                .into_iter()
                .chain(edits.map(|edit| VegetationAction::Edit { edit }));
            all.map(|action| Action::Vegetation { action }).collect()
        }
        WorkspaceId::Detail => {
            use DetailEdit::*;
            let edits =
                [AddPlayer, KeepView, AddArea, AddForce { rank: Rank::Party }, Remove, Attack { attacking: x < 0.5 }];
            let topics = [DetailTopic::Area { place: n }, DetailTopic::Force { place: n }]
                .map(|topic| DetailAction::Open { topic });
            let all = topics.into_iter().chain(edits.map(|edit| DetailAction::Edit { edit }));
            all.chain([DetailAction::SetTool { tool: DetailTool::Place }])
                .map(|action| Action::Detail { action })
                .collect()
        }
    }
}

fn pointer(phase: Phase, at: [f32; 2]) -> Action {
    let at = at.map(|share| share * VIEWPORT);
    Action::Pointer(Pointer { phase, id: 1, at, button: Button::Primary, touch: false, shift: false, alt: false })
}

#[test]
fn random_work_is_saved_whole_and_undone_whole() {
    let steps = prop::collection::vec((0..999usize, 0..3usize, 0.1..0.9f32, 0.3..0.7f32), 1..30);
    for (document, sources) in PROJECTS.iter() {
        let total = Cell::new(0);
        let outcome = runner(24).run(&steps, |steps| {
            let mut editor = Editor::new(document.clone());
            editor.act(Action::Resize { size: [VIEWPORT; 2], pixels: [64; 2] })?;
            let first = editor.document().work.clone();
            for &(choice, n, x, y) in &steps {
                let all = choices(document.workspace(), n, x);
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
            let (reopened, same) = project::read(&project::write(editor.document().stored(), sources)?, |_| {})?;
            let mut in_use = last.clone();
            in_use
                .vegetation
                .iter_mut()
                .for_each(|section| section.models = section.models_in_use().cloned().collect());
            prop_assert_eq!((&reopened.work, &same), (&in_use, &project::needed(&last, sources)?));

            let undone = std::iter::from_fn(|| editor.state().undo.map(|_| editor.act(Action::Undo))).count();
            prop_assert_eq!(&editor.document().work, &first);
            (0..undone).try_for_each(|_| editor.act(Action::Redo))?;
            prop_assert_eq!(&editor.document().work, &last);
            total.set(total.get() + undone);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{}: {failure}", document.model));
        assert!(total.get() > 50, "little was done to {}", document.model);
    }
}

/// These files are never saved again. A later format may add to what they hold, but must keep all of it.
#[test]
fn projects_of_format_1_open_whole() {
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
    assert_eq!(PROJECTS.len(), 6);
    for ((name, bytes), (document, sources)) in files_in("fixtures/format-1").iter().zip(PROJECTS.iter()) {
        assert!(holds(&work(&project::write(document.stored(), sources).unwrap()), &work(bytes)), "{name}");
    }
}

fn format_2(wanted: &str) -> cullery_document::Document {
    let (_, bytes) =
        files_in("fixtures/format-2").into_iter().find(|(name, _)| name.ends_with(wanted)).expect("it is there");
    project::read(&bytes, |_| {}).unwrap_or_else(|cause| panic!("{wanted} {cause}")).0
}

#[test]
fn projects_of_format_2_open_with_their_pivots_their_heights_and_their_late_textures() {
    assert_eq!(format_2("level.cullery").level().unwrap().0.contents().objects()[0].pivot.x, 2.0);
    let species = format_2("terrain.cullery").work.vegetation.unwrap().biome.species.clone();
    assert_eq!(species.iter().find(|species| species.models == ["oak.glb"]).unwrap().height, Some(7.0));
    let textured = format_2("textured.cullery");
    assert!(textured.notices.is_empty() && textured.work.textures == [".textures/1/wool.png"]);
}

#[test]
fn a_project_of_format_2_opens_with_its_parts_its_clips_and_its_fits() {
    let document = format_2("character.cullery");
    let section = &document.work.body;
    let items: Vec<_> =
        section.outfit.items.iter().map(|item| (document.scene.nodes[item.node].name.as_str(), item.fit)).collect();
    assert_eq!(items, [("Body_SKIN", Fit::Auto), ("Tops_CLOTH", Fit::Finished)]);
    assert_eq!(document.clips().last().unwrap().name, "wave");
    assert_eq!(section.hidden(section.outfit.items[0].node).len(), 574);
    assert_eq!(section.built_from, Some(Stamp::of(&document.work)));
}
