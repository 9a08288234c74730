//! Generating rooms in the editor.

use cullery_core::rooms::*;
use cullery_core::scene::{Mesh, Node, Primitive, Scene, Topology, Transform};
use cullery_document::{Workspace, project};
use cullery_editor::Action;
use cullery_formats::{Sources, gltf};
use cullery_rooms::document::{Mark, Work};
use cullery_rooms::editor::*;
use cullery_rooms::files::{open_level, write_level};
use cullery_rooms::jobs::RoomsJob;
use glam::vec3;

use crate::designer::*;

fn generate(designer: &mut Designer) {
    let (ticket, result) = designer.run(RoomsJob::Generate);
    assert_eq!(designer.0.finish(ticket, result, 0.0), Ok(true));
}

#[test]
fn generating_is_one_undo_step_and_leaves_no_error() {
    let mut designer = Designer::with(Work::default());
    generate(&mut designer);
    let report = designer.state().generation.unwrap().report;
    assert!(report.rooms >= DUNGEON.work.layout.rooms.len() / 2 && report.no_gain.is_none(), "{report:?}");
    assert!(report.after.triangles < report.before.triangles * 0.7, "{report:?}");
    let mut problems = designer.problems();
    problems.retain(|code| code != "portal-budget");
    assert_eq!(problems, [""; 0]);

    designer.act(RoomsAction::ShowWorstView);
    assert!(designer.eye().abs_diff_eq(report.worst.eye.into(), 1e-3));
    designer.send(Action::Undo);
    assert_eq!((designer.layout(), designer.state().generation), (&Layout::default(), None));
}

#[test]
fn lines_are_drawn_with_every_room_that_they_reach() {
    let mut scene = Scene::clone(&DUNGEON.assets.scene);
    // From the first room to the great hall, with a pivot that is in neither.
    let edges = Mesh {
        positions: vec![vec3(2.0, 101.0, 3.0), vec3(39.0, 101.0, 3.0)],
        lines: vec![[0, 1]],
        primitives: vec![Primitive { topology: Topology::Lines, range: 0..1, material: 0 }],
        ..Mesh::default()
    };
    let transform = Transform { translation: vec3(0.0, -100.0, 0.0), ..Transform::default() };
    scene.nodes.push(Node { name: "Edges".into(), mesh: Some(scene.meshes.len()), transform, ..Node::default() });
    scene.meshes.push(edges.into());
    scene.roots.push(scene.nodes.len() - 1);
    let contents = Contents::of_scene(&scene, &[scene.nodes.len() - 1], |_, _| {});
    let mut layout = DUNGEON.work.layout.clone();
    layout.rule = Membership::Overlap;
    let level = Level::new(layout, contents.into());
    for x in [2.0, 39.0] {
        assert!(level.rooms_of(0).contains(&level.room_at(vec3(x, 1.0, 3.0)).unwrap()), "{x}");
    }
}

#[test]
fn locks_and_marks_survive_generating_saving_and_an_export() {
    let mut designer = Designer::correct();
    let id = designer.select_room("kitchen");
    designer.edit(RoomsEdit::Lock { locked: true });
    designer.act(RoomsAction::Select { subject: Subject::Object(3), add: false });
    designer.edit(RoomsEdit::MarkDoors { is_door: Some(false) });
    designer.edit(RoomsEdit::KeepWhole { keep_whole: true });
    let kitchen = designer.layout().room(id).cloned();
    generate(&mut designer);
    assert_eq!(designer.layout().room(id).cloned(), kitchen);
    assert!(designer.layout().rooms.iter().all(|room| room.is_locked || room.name.starts_with("room ")));

    let document = designer.0.document();
    let sources = Sources::single("level.glb", gltf::write(&document.assets.scene));
    let restored = project::restore::<Rooms>(&project::stored::<Rooms>(document).unwrap(), &sources, &mut |_| {});
    assert_eq!(restored.unwrap().work, document.work);
    let exported = write_level(&sources, &document.assets.scene, &document.work).unwrap();
    let reopened = open_level(&Sources::single("level.glb", exported), &mut |_| {}).unwrap();
    Rooms::validate(&reopened).unwrap();
    assert_eq!(Vec::from_iter(reopened.work.marks.into_values()), [Mark { is_door: Some(false), keep_whole: true }]);
    assert!(reopened.work.layout.rooms.iter().any(|room| room.name == "kitchen" && room.is_locked));
}
